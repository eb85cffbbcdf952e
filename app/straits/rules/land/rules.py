"""Gives the engine the parts that the land games share."""

from abc import abstractmethod
from typing import Any, TypeVar

from straits.rules.engine.actions import Action, Back, EndPhase
from straits.rules.engine.components import GameData
from straits.rules.engine.context import Step
from straits.rules.engine.rules import Rules, defined_in
from straits.rules.land import (
    actions,
    bases,
    follow_path,
    losses,
    overlays,
    retreat,
    standing_orders,
    supply,
)
from straits.rules.land.context import LandContext, StepLoss

C = TypeVar("C", bound=LandContext[Any])

ACTIONS: tuple[type[Action], ...] = (*defined_in(Action, actions), Back, EndPhase)
STEPS: tuple[type[Step[Any]], ...] = (
    *defined_in(Step, supply, follow_path, retreat, bases),
    losses.TakeLosses,
    losses.LossDecision,
)
"""The steps that every land game uses as they are. It derives its own from the others."""


class LandRules(Rules[C]):
    """Connects a land game to the engine, and its scoring to the shared rules."""

    route_cost_text = staticmethod(overlays.route_cost_text)
    standing_answer = staticmethod(standing_orders.standing_answer)
    standing_orders = staticmethod(standing_orders.standing_orders)
    overlays = staticmethod(overlays.overlays)

    def context(self, data: GameData, seed: int) -> C:
        ctx = super().context(data, seed)
        ctx.after_loss, ctx.after_entry = self.after_loss, self.after_entry
        return ctx

    def date(self, ctx: C, turn: int) -> str:
        return ctx.date(turn)

    @abstractmethod
    def after_loss(self, ctx: C, loss: StepLoss, /) -> None:
        """Scores for what a unit has just lost."""

    @abstractmethod
    def after_entry(self, ctx: C, side: str, hex: str, captured: bool, /) -> None:
        """Follows a side's entry into a hex, which it may have `captured`. It may end the game."""
