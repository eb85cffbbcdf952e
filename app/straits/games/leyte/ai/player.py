"""The script that follows one plan at Leyte Gulf, for either side."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from straits.ai.player import SCRIPT, Advice, KnownGame, PlanningPlayer, PlayerFactory
from straits.games.leyte.ai import battles, strikes, worlds
from straits.games.leyte.ai.allies import AlliedOrders
from straits.games.leyte.ai.intelligence import Intelligence
from straits.games.leyte.ai.japan import JapaneseOrders
from straits.games.leyte.ai.plans import AlliedPlan, JapanesePlan, Plan
from straits.games.leyte.rules.actions import FireAll
from straits.games.leyte.rules.context import LeyteContext
from straits.rules.engine.actions import EndPhase
from straits.rules.engine.components import GameData
from straits.rules.naval.sides import JAPAN


class LeyteScript(PlanningPlayer):
    """Gives a side's orders, air strikes and choices in battle, by rules of thumb.

    It reads a whole position: that of a playout, or else one that it builds from its view.
    """

    def __init__(
        self,
        data: GameData,
        side: str,
        seed: str,
        plan: Plan | None = None,
        intelligence: Intelligence | None = None,
        deploys: bool = True,
    ) -> None:
        """In a playout, `intelligence` is what the Allies knew when it began."""
        super().__init__()
        self._data, self._side, self._seed, self._deploys = data, side, seed, deploys
        self._plan = plan or (JapanesePlan() if side == JAPAN else AlliedPlan())
        self._intelligence, self._events_read = intelligence, 0

    def position(self, game: KnownGame) -> tuple[LeyteContext, Intelligence]:
        if game.world and self._intelligence:
            ctx: LeyteContext = game.world.context
            if self._side != JAPAN:
                self._intelligence.read(ctx, ctx.log[self._events_read :])
                self._events_read = len(ctx.log)
            return ctx, self._intelligence
        ctx = LeyteContext(self._data)
        intelligence = worlds.set_known_state(ctx, game.view)
        if self._side != JAPAN:
            worlds.guess_japan(ctx, intelligence, Random(self._seed))
        return ctx, intelligence

    def plan(self, game: KnownGame) -> Iterator[Advice]:
        if (question := game.decision_kind) == "fire":
            yield Advice(FireAll(), "Each ship takes the shot that is worth most.")
            return
        ctx, intelligence = self.position(game)
        if question == "launch" and isinstance(self._plan, AlliedPlan):
            yield from strikes.launches(ctx, self._plan, intelligence, game.actions)
        elif question == "stand":
            yield battles.fight_or_withdraw(ctx, self._side, self._plan)
        elif question == "pursue":
            yield battles.pursue_or_not(ctx)
        else:
            yield from self._orders(ctx, intelligence)

    def _orders(self, ctx: LeyteContext, intelligence: Intelligence) -> Iterator[Advice]:
        """Places and regroups forces first. Courses are given from the position after that."""
        orders = (
            JapaneseOrders(ctx, self._plan)
            if isinstance(self._plan, JapanesePlan)
            else AlliedOrders(ctx, self._plan, intelligence)
        )
        deployments = list(orders.deployments()) if self._deploys else []
        self._deploys = False
        if first := deployments or list(islice(orders.regroupings(), 1)):
            yield from first
        else:
            yield from orders.courses()
            yield Advice(EndPhase(), "Every force has its orders.")


PLAYERS: dict[str, PlayerFactory] = {SCRIPT: LeyteScript}
