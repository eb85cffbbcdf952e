"""Tells the search the Indian Ocean's plans, its worlds and what a position is worth."""

from collections.abc import Hashable, Mapping, Sequence
from math import tanh
from random import Random

import numpy as np

from straits.ai.lookahead import EASY, HARD, NORMAL, Planner
from straits.ai.player import KnownGame, Player
from straits.ai.randomness import choice
from straits.games.indian_ocean.ai.context import OceanAiContext
from straits.games.indian_ocean.ai.enemy_tracker import EnemyTracker
from straits.games.indian_ocean.ai.plans import (
    Plan,
    other_plans,
    plan_for_level,
    usual_plan,
)
from straits.games.indian_ocean.ai.player import OceanScript
from straits.games.indian_ocean.ai.prospects import expected_points
from straits.games.indian_ocean.ai.worlds import WorldSampler
from straits.games.indian_ocean.rules.context import WATCHES, OceanContext
from straits.rules.engine.components import GameData
from straits.rules.engine.views import View
from straits.rules.engine.world import World
from straits.rules.naval.sides import ENEMY

_TURNS_AHEAD = 3
_FLEETS_NEAR = 0.25
"""The chance that the fleets can come to blows within two turns, above which it looks ahead."""
_TURNS_TO_THE_END = {NORMAL: 4, HARD: 6}
"""With no more turns than these left to play, a playout goes on to the verdict."""
_SURE_LEAD, _SWING_A_TURN = 8, 2
"""The lead in points that makes a win likely: at the end, and more for each turn to come."""
_NEGLIGIBLE = 0.002


class OceanPlanner(Planner[Plan]):
    """Chooses a plan each turn, and plays the plans out when the fleets are near each other."""

    playouts = {NORMAL: 12, HARD: 120}
    head_start = 0.8

    def __init__(self, data: GameData, side: str, seed: str, level: str) -> None:
        super().__init__(data, side, seed, level)
        self._tracker = EnemyTracker(OceanContext(data), side)
        self._usual = plan_for_level(level, side, Random(seed))
        self._followed = self._usual
        """The plan of the last turn, which stands unless another does clearly better."""
        self._sampler: WorldSampler | None = None
        self._next_search = 0
        """The normal level looks ahead once a day, and may do so again on this turn."""

    def occasion(self, game: KnownGame) -> Hashable:
        return game.turn if game.decision_kind == "orders" else None

    def plans(self, game: KnownGame, random: Random) -> Sequence[Plan]:
        view, self._sampler = game.view, None
        ai = OceanAiContext(view.turn, view.detail, view.log, self._tracker, self._usual, self.seed)
        if self.level == EASY or not _fleets_are_near(ai):
            return [self._usual]
        others = other_plans(self.side, self._usual)
        if self.level == NORMAL:
            if game.turn < self._next_search:
                return [self._followed]
            others, self._next_search = others[:2], game.turn + len(WATCHES)
        else:
            others += (self._followed._replace(hex=hex) for hex in _headings(ai))
        return list(dict.fromkeys([self._followed, self._usual, *others]))

    def script(self, plan: Plan | None) -> Player:
        self._followed = (plan or self._usual)._replace(hex="")
        return OceanScript(self._tracker, self.seed, plan or self._usual)

    def world(self, game: KnownGame, random: Random) -> World:
        self._sampler = self._sampler or WorldSampler(game, self._tracker)
        return self._sampler.sample(random)

    def playout_scripts(self, plan: Plan, random: Random) -> Mapping[str, Player]:
        assert self._sampler
        theirs = usual_plan(enemy := ENEMY[self.side], random)
        choices = [theirs] * 3 + other_plans(enemy, theirs)[:3]
        theirs = choice(random, choices)
        beliefs = self._sampler.enemy_tracker.for_playout()
        return {
            self.side: OceanScript(self._tracker.for_playout(), self.seed, plan),
            enemy: OceanScript(beliefs, str(random.random()), theirs),
        }

    def ends_playout(self, game: KnownGame, world: World) -> bool:
        turn: int = world.context.state.turn
        if self.data.setup.last_turn - game.turn < _TURNS_TO_THE_END[self.level]:
            return False
        # It never stops at dawn, when a force that struck by night has yet to pay for it.
        return turn >= game.turn + _TURNS_AHEAD and not self._tracker.ctx.is_night(turn - 1)

    def value(self, world: World) -> float:
        """Gives from -1 to 1 how likely a win is, so that it gambles only when it is behind."""
        ctx: OceanContext = world.context
        lead = expected_points(ctx, self.side) - expected_points(ctx, ENEMY[self.side])
        turns = 0 if world.result else ctx.data.setup.last_turn - ctx.state.turn + 1
        return round(tanh(lead / (_SURE_LEAD + _SWING_A_TURN * turns)), 6)

    def enemy_chances(self, view: View) -> Mapping[str, float]:
        tracker = EnemyTracker(self._tracker.ctx, self.side)
        tracker.update(view.turn, view.detail, view.log)
        absent = np.ones(len(tracker.grid.hexes))
        for enemy in tracker.enemies:
            absent *= 1 - enemy.position.odds()
        chances = zip(tracker.grid.hexes, (1 - absent).tolist(), strict=True)
        return {hex: chance for hex, chance in chances if chance >= _NEGLIGIBLE}


def _fleets_are_near(ai: OceanAiContext) -> bool:
    if not (force := ai.main_force) or not ai.turns_left:
        return False
    reach = max((unit.range for unit in ai.bombers(force)), default=0)
    here, near = ai.grid.cells([force.hex]), 0.0
    for enemy in (each for each in ai.tracker.fleets if each.fleet_carriers and each.bombers):
        within = max(reach, enemy.reach) + ai.top_speed[force.id] + 1
        near += enemy.position.expect(here, 1, [1.0] * within)[0]
    return near > _FLEETS_NEAR


def _headings(ai: OceanAiContext) -> list[str]:
    """Returns the furthest that the main force can sail in four directions."""
    assert ai.main_force
    hex, speed = ai.main_force.hex, ai.top_speed[ai.main_force.id]
    rim = np.flatnonzero(ai.grid.by_sea[ai.grid.index[hex]] == speed)
    bearings = ai.grid.bearings(hex, rim)
    off = (abs((bearings - way + 180) % 360 - 180) for way in range(45, 360, 90) if len(rim))
    return list(dict.fromkeys(ai.grid.hexes[rim[each.argmin()]] for each in off))
