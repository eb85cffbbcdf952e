"""Tells the search which plans each side of Singapore has, and how to judge them."""

from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from random import Random

from straits.ai.lookahead import EASY, HARD, NORMAL, Planner
from straits.ai.player import KnownGame, Player
from straits.ai.randomness import choice, new_seed, shuffled
from straits.games.singapore.ai import outlook
from straits.games.singapore.ai.context import SingaporeAiContext
from straits.games.singapore.ai.plans import EASY_PLAN, PLANS, Plan, for_the_assault
from straits.games.singapore.ai.player import SingaporeScript
from straits.games.singapore.rules.state import COMMONWEALTH, ENEMY, JAPAN, SingaporeState
from straits.rules.engine.world import World

_PLANS = {NORMAL: 4, HARD: 12}
"""By level, how many plans are compared."""
_AIMS = 7
"""The most hexes of the island that Japan considers as its aim."""
_AIMED_VARIETY = 0.3
_ROUND_SHARE = 2
"""A turn's playouts are divided by this for one round of the fight for the island."""
_USUAL_ARMIES = 45
"""With more ground units than this in the game, playouts are fewer, as each takes longer."""


class SingaporePlanner(Planner[Plan]):
    """Chooses a plan for each turn or assault round, by playing on to the side's next move."""

    playouts = {NORMAL: 16, HARD: 200}
    head_start = 1

    @cached_property
    def _contexts(self) -> dict[str, SingaporeAiContext]:
        return {side: SingaporeAiContext(self.data, side, self.seed) for side in ENEMY}

    def budget(self, game: KnownGame, plans: int) -> int:
        ctx, units = self._contexts[self.side].ctx, game.state.units
        troops = sum(bool(unit.hex) and not ctx.is_air(id) for id, unit in units.items())
        playouts = super().budget(game, plans) * _USUAL_ARMIES // max(_USUAL_ARMIES, troops)
        return playouts // _ROUND_SHARE if self._is_assault(game) else playouts

    def _is_assault(self, game: KnownGame) -> bool:
        ai, units = self._contexts[self.side], game.state.units
        near = (id for id, unit in units.items() if unit.hex in ai.map.inset)
        return any(ai.ctx.side(id) == JAPAN and not ai.ctx.is_air(id) for id in near)

    def occasion(self, game: KnownGame) -> Hashable:
        state = game.state
        moving = game.decision_kind == "movement" and state.phase == "movement"
        return (state.turn, state.round) if moving else None

    def plans(self, game: KnownGame, random: Random) -> Sequence[Plan]:
        """Takes the usual plan and then the others in turn, each with a variant of its own."""
        usual, *others = [EASY_PLAN] if self.level == EASY else PLANS[self.side]
        others = shuffled(random, others)
        if others and (aims := self._aims(game)):
            others = [usual._replace(aim=hex, variety=_AIMED_VARIETY) for hex in aims] + others
        count = _PLANS.get(self.level, 1)
        plans = ([usual, *others] * count)[:count]
        if self.level == HARD and self._is_assault(game):
            plans = [for_the_assault(plan) for plan in plans]
        return [plan._replace(variant=new_seed(random)) for plan in plans]

    def _aims(self, game: KnownGame) -> list[str]:
        """Returns the hexes of the island on which Japan could concentrate, the best first."""
        ai = self._contexts[self.side]
        ai.update(game.state)
        if self.side != JAPAN or ai.map.inset.isdisjoint(ai.ctx.occupied(JAPAN)):
            return []
        ai.plan, front = Plan(), ai.front()
        held = (hex for hex in ai.ctx.stacks(COMMONWEALTH) if hex in ai.map.island)
        ahead = [hex for hex in held if ai.depth[hex] <= front + 2]
        return sorted(ahead, key=lambda hex: -ai.place_worth(hex) - ai.island_worth(hex))[:_AIMS]

    def script(self, plan: Plan | None) -> Player:
        return SingaporeScript(self._contexts[self.side], plan or PLANS[self.side][0])

    def playout_scripts(self, plan: Plan, random: Random) -> Mapping[str, Player]:
        enemy = ENEMY[self.side]
        theirs = choice(random, PLANS[enemy])
        theirs = theirs._replace(variant=new_seed(random))
        return {self.side: self.script(plan), enemy: SingaporeScript(self._contexts[enemy], theirs)}

    def ends_playout(self, game: KnownGame, world: World) -> bool:
        now: SingaporeState = world.context.state
        later = (now.turn, now.round) > (game.turn, game.state.round)
        return later and now.phasing == self.side and now.phase == "movement"

    def value(self, world: World) -> float:
        lead = outlook.japans_lead(world.context)
        return lead if self.side == JAPAN else -lead
