"""Defines standing orders, by which a side answers its interruptions ahead of time."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from straits.rules.engine.actions import Action

GivenOrders = Mapping[str, str]
"""One side's choices, by an order's id, or by that and a unit's as in "retreat/ind-15"."""


class OrderChoice(NamedTuple):
    """Describes one way in which a standing order can be set."""

    id: str
    title: str
    text: str
    mark: str = ""
    """Its label on the map, if that is shorter than the order's title and its own."""


ASK = OrderChoice("ask", "Ask me", "Play waits for your answer.")


class StandingOrder(NamedTuple):
    """Describes one thing that a side can settle ahead of time."""

    id: str
    title: str
    choices: tuple[OrderChoice, ...]
    """The usual one comes first."""
    units: tuple[str, ...] = ()
    """Those that can be given a choice of their own."""
    for_the_side: bool = True

    def key(self, unit: str) -> str:
        return f"{self.id}/{unit}"

    def own_choice(self, given: GivenOrders, units: Iterable[str]) -> OrderChoice | None:
        """Returns what any of some units has been told. If they differ, the last listed counts."""
        told = {given.get(self.key(unit)) for unit in units}
        return next((choice for choice in reversed(self.choices) if choice.id in told), None)

    def choice(self, given: GivenOrders, units: Iterable[str] = ()) -> OrderChoice:
        """Returns the choice in force for some units. A side that has made none is asked."""
        unset = ASK if ASK in self.choices else self.choices[0]
        general = next((each for each in self.choices if each.id == given.get(self.id)), unset)
        return self.own_choice(given, units) or general


class StandingAnswer(NamedTuple):
    """Holds the action that a standing order gives, and a few words for the log."""

    action: Action
    words: str


def usual_orders(orders: Iterable[StandingOrder]) -> dict[str, str]:
    """Returns the choices that answer every interruption in the usual way."""
    return {order.id: order.choices[0].id for order in orders if order.for_the_side}
