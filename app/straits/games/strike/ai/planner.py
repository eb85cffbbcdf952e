"""Tells the search how to plan a visit to the table, and how far to play each plan out."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from straits.ai.lookahead import EASY, HARD, NORMAL, Planner
from straits.ai.player import Advice, KnownGame, Player
from straits.games.strike.ai.context import StrikeAiContext
from straits.games.strike.ai.player import DONE, StrikeComputerPlayer, rehearse, visit
from straits.games.strike.ai.style import Style
from straits.games.strike.ai.value import strikers_lead
from straits.games.strike.ai.worlds import WorldSampler
from straits.games.strike.rules.views import StrikeDetail
from straits.rules.engine.actions import Action
from straits.rules.engine.world import World
from straits.rules.naval.sides import ENEMY

Plan = tuple[Advice, ...]
"""All of a side's actions at one visit."""


class Effort(NamedTuple):
    """Says how hard a level thinks."""

    plans: Mapping[str, int]
    """The most plans, by the kind of decision. Any other kind is left to the script."""
    playouts: int
    """For each plan that is found."""
    rounds: int
    """The length of a playout."""


EFFORTS = {
    NORMAL: Effort({"fly": 6}, playouts=8, rounds=1),
    HARD: Effort({"fly": 24, "respond": 4}, playouts=40, rounds=2),
}
USUAL_ELEMENTS = 8
"""A strike with more elements than this has fewer plans, since its playouts take longer."""
TRIES = 3
"""How many variations are tried for each plan that is wanted. Many come out alike."""
PLAN_SPREAD, ENEMY_SPREAD, EASY_SPREAD = 3.0, 0.5, 1.0
"""The largest error in points: of a variation, of the enemy in a playout, and of the easy level."""


class PlayoutScript:
    """Plays one side of a world: first a plan, if it is given one, and then the script."""

    def __init__(self, ai: StrikeAiContext, style: Style, plan: Plan = ()) -> None:
        self._ai, self._style = ai, style
        self._visit: Iterator[Advice] | None = iter(plan) if plan else None

    def choose(self, game: KnownGame) -> Advice:
        if self._visit is None:
            self._visit = visit(
                self._ai.reading(game.state), game.side, game.decision_kind, self._style
            )
        if (advice := next(self._visit, DONE)) is DONE:
            self._visit = None
        return advice


class StrikePlanner(Planner[Plan]):
    """Proposes the script's visit and variations on it, and values each a round or two later."""

    head_start = 1.0
    _sampler: WorldSampler
    """It samples the visit for which `plans` was last called."""

    def budget(self, game: KnownGame, plans: int) -> int:
        return EFFORTS[self.level].playouts * plans if self.level in EFFORTS else 0

    def occasion(self, game: KnownGame) -> Hashable:
        detail = _detail(game)
        # A side is asked the same thing twice in a round only after an option card of the enemy's.
        return game.turn, detail.round, detail.asks, sum(s.side != self.side for s in detail.shown)

    def plans(self, game: KnownGame, random: Random) -> Sequence[Plan]:
        detail, self._sampler = _detail(game), WorldSampler(self.data, game.view)
        if self.level == EASY:
            return [rehearse(self._sampler, Style(random, EASY_SPREAD, careless=True))]
        most = EFFORTS[self.level].plans.get(detail.asks, 1)
        # With fighters on one side only, more playouts gain too little to set hard above normal.
        handicapped = self.level == NORMAL and self._a_side_has_no_fighters()
        wanted = max(1, most * USUAL_ELEMENTS // max(USUAL_ELEMENTS, len(detail.elements)))
        found: dict[tuple[Action, ...], Plan] = {}
        for number in range(TRIES * wanted):
            # The first has no error, and the errors then grow, so the likelier plans come first.
            spread = PLAN_SPREAD * (number / TRIES / wanted) ** 0.5
            plan = rehearse(self._sampler, Style(random, spread, keeps_bombing_cards=handicapped))
            found.setdefault(tuple(advice.action for advice in plan), plan)
            if len(found) == wanted:
                break
        return list(found.values())

    def _a_side_has_no_fighters(self) -> bool:
        ai = self._sampler.context
        return len({ai.side(id) for id in ai.roster if ai.is_fighter(id)}) < len(ENEMY)

    def script(self, plan: Plan | None) -> Player:
        return StrikeComputerPlayer(self.data, self.side, self.seed, planned=plan or ())

    def playout_scripts(self, plan: Plan, random: Random) -> Mapping[str, Player]:
        ai = self._sampler.context
        return {
            self.side: PlayoutScript(ai, Style(), plan),
            ENEMY[self.side]: PlayoutScript(ai, Style(random, ENEMY_SPREAD)),
        }

    def world(self, game: KnownGame, random: Random) -> World:
        return self._sampler.sample(random)

    def ends_playout(self, game: KnownGame, world: World) -> bool:
        if world.context.state.turn < _detail(game).round + EFFORTS[self.level].rounds:
            return False
        return (asked := world.decision) is None or (asked.side, asked.kind) == (self.side, "fly")

    def value(self, world: World) -> float:
        ai = self._sampler.context.reading(world.context.state)
        lead = strikers_lead(ai, world.context.log)
        return lead if self.side == ai.striker else -lead


def _detail(game: KnownGame) -> StrikeDetail:
    detail: StrikeDetail = game.view.guest or game.view.detail
    return detail
