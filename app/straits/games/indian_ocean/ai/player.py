"""The Indian Ocean's script, which gives a turn's orders by a plan, and its first choices."""

from collections.abc import Iterator
from functools import partial
from random import Random

from straits.ai.player import SCRIPT, Advice, KnownGame, PlanningPlayer, PlayerFactory
from straits.games.indian_ocean.ai import (
    courses,
    missions,
    searches,
    squadrons,
    strikes,
    submarines,
)
from straits.games.indian_ocean.ai.context import OceanAiContext
from straits.games.indian_ocean.ai.enemy_tracker import EnemyTracker
from straits.games.indian_ocean.ai.plans import HIDE, Plan, usual_plan
from straits.games.indian_ocean.rules.actions import (
    ChooseObjective,
    Deploy,
    LaunchStrike,
    LetClockRun,
)
from straits.games.indian_ocean.rules.context import OceanContext
from straits.games.indian_ocean.rules.tables import Objective
from straits.games.indian_ocean.rules.views import build_detail
from straits.rules.engine.actions import EndPhase
from straits.rules.engine.components import GameData
from straits.rules.naval.state import SUBMARINE
from straits.rules.naval.views import ForceView


class OceanScript(PlanningPlayer):
    """Works out all of a turn's orders from one view.

    It gives only orders that change something, so planning afresh always comes to an end.
    """

    def __init__(self, tracker: EnemyTracker, seed: str, plan: Plan) -> None:
        self._tracker, self._seed, self._plan = tracker, seed, plan
        super().__init__()

    def context(self, game: KnownGame) -> OceanAiContext:
        if world := game.world:
            detail, log = build_detail(world.context, game.side, shown=False), world.context.log
        else:
            detail, log = game.view.detail, game.view.log
        return OceanAiContext(game.turn, detail, log, self._tracker, self._plan, self._seed)

    def plan(self, game: KnownGame) -> Iterator[Advice]:
        ai = self.context(game)
        if game.decision_kind == "objective":
            yield _choose_objective(ai)
        elif game.decision_kind == "station":
            yield _choose_start(ai, [a.hex for a in game.actions if isinstance(a, Deploy)])
        elif game.world:
            yield from _orders(ai, in_brief=True)
            self._plan = self._plan._replace(hex="")
        elif changes := list(missions.splits(ai)) or list(searches.embark(ai)):
            # New forces have no names yet, so the rest waits for the next view.
            yield from changes
        else:
            yield from _orders(ai)


def _orders(ai: OceanAiContext, in_brief: bool = False) -> Iterator[Advice]:
    """Yields a turn's orders. For a playout it leaves out those that seldom decide a battle."""
    attacks = list(strikes.orders(ai))
    yield from attacks
    if ai.turns_left:
        away = {id for raid in ai.detail.raids for id in raid.units}
        away.update(id for a, _ in attacks if isinstance(a, LaunchStrike) for id in a.units)
        ai.rest(away)
        forces = (force for force in ai.surface if not in_brief or _matters(ai, force))
        moves = [courses.plan_move(ai, force, missions.mission(ai, force)) for force in forces]
        for move in moves:
            yield from courses.orders(ai, move)
        destinations = {ship.id: move.hex for move in moves for ship in move.force.ships}
        yield from squadrons.arms(ai, destinations)
        yield from searches.orders(ai, destinations)
        if not in_brief:
            yield from submarines.orders(ai)
            yield from squadrons.relocations(ai, away)
    yield _end_orders(ai)


def _matters(ai: OceanAiContext, force: ForceView) -> bool:
    covers = ai.plan.battleships_cover and ai.can_cover(force)
    return force is ai.main_force or bool(ai.bombers(force)) or covers


def _end_orders(ai: OceanAiContext) -> Advice:
    until = min(ai.detail.offer, ai.turn + _quiet_turns(ai)) if ai.detail.offer else 0
    if until > ai.turn + 1:
        return Advice(LetClockRun(until), "Nothing needs orders until then, so let the clock run.")
    return Advice(EndPhase(), "Every force has its orders.")


def _quiet_turns(ai: OceanAiContext) -> int:
    """Counts the turns for which standing orders will do. A sighting stops the clock anyway."""
    if ai.detail.raids or any(SUBMARINE not in k.report.types for k in ai.detail.contacts):
        return 0
    turns = ai.turns_left
    ports = [hex for hex, base in ai.enemy_bases.items() if base.worth]
    for force in ai.surface:
        reach = max((unit.range for unit in ai.bombers(force)), default=0)
        for hex in ports if reach else ():
            turns = min(turns, (ai.board.distance(force.hex, hex) - reach) // max(1, force.speed))
    return turns


_USUAL_DEEDS = {
    "port-hits": (6, 0.5),
    "merchants": (0, 0.6),
    "capital-steps": (0.8, 0.03),
    "carrier-steps": (0.4, 0),
    "air-steps": (3, 0.25),
    "guard": (0, 0.35),
}
"""Roughly how much of each deed a side does: so much in any game, and so much more a turn."""


def _choose_objective(ai: OceanAiContext) -> Advice:
    if not ai.plan.weighs_objectives:
        id, aim = max(ai.detail.objectives.items(), key=lambda each: each[1].points)
        return Advice(ChooseObjective(id), f"“{aim.title}” offers the most points.")

    def expected_points(id: str) -> float:
        aim = ai.detail.objectives[id]
        return aim.points * _odds(ai, aim) * (1 + ai.random_for(id))

    id = max(ai.detail.objectives, key=expected_points)
    reason = f"“{ai.detail.objectives[id].title}” offers good points for the chance of meeting it."
    return Advice(ChooseObjective(id), reason)


def _odds(ai: OceanAiContext, aim: Objective) -> float:
    hides = ai.plan.aim == HIDE
    if aim.enemy_at_most is not None:
        return 1 if hides else 0.5 if aim.cover else 0.7
    anyway, a_turn = _USUAL_DEEDS[aim.deed]
    usual = anyway + a_turn * (ai.turns_left + 1)
    return min(0.9, 0.7 * usual / max(1, aim.at_least)) * (0.3 if hides else 1)


def _choose_start(ai: OceanAiContext, hexes: list[str]) -> Advice:
    guard = ai.detail.guard

    def merit(hex: str) -> float:
        far = ai.board.distance(hex, guard.hex) if guard else 0
        variety = 8 * ai.random_for(f"{hex}/{len(ai.detail.forces)}")
        return variety - far - 9 * (hex in ai.detail.bases)

    hex = max(hexes, key=merit)
    return Advice(Deploy(hex), f"{ai.board.title(hex)} is a good start for the waters that matter.")


def script(data: GameData, side: str, seed: str, plan: Plan | None = None) -> OceanScript:
    tracker = EnemyTracker(OceanContext(data), side)
    return OceanScript(tracker, seed, plan or usual_plan(side, Random(seed)))


PLAYERS: dict[str, PlayerFactory] = {SCRIPT: script, "hide": partial(script, plan=Plan(HIDE))}
