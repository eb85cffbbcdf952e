"""Lets a player give standing orders, to the whole side or to some of its units."""

from collections.abc import Callable, Sequence

from straits.control.commands import Command, PlayCommand, ScreenCommand
from straits.control.modes.mode import GameForSide
from straits.control.modes.waiting import IdleMode
from straits.control.screen import Area, Button, CardBlock, Screen, Setting, Text
from straits.rules.engine.actions import toggled
from straits.rules.engine.standing_orders import GivenOrders, StandingOrder, usual_orders
from straits.rules.engine.views import View

RULE = "core.standing-orders"


class SetOrder(ScreenCommand, frozen=True):
    """Sets one order for the chosen units, or with none chosen for the side."""

    order: str
    choice: str
    """Nothing, for units that are to do as the rest of their side."""


class SetAllOrders(ScreenCommand, frozen=True):
    """Replaces every order with the usual one, or with none."""

    usual: bool


class StandingOrdersMode(IdleMode):
    """Shows the side's orders on the card, or those of the stack that has been clicked."""

    def __init__(
        self,
        game: GameForSide,
        orders: Sequence[StandingOrder],
        given: GivenOrders,
        store: Callable[[dict[str, str]], None],
    ) -> None:
        super().__init__(game)
        self._orders, self._given, self._store = orders, dict(given), store
        self._units = [id for id in game.units if any(id in order.units for order in orders)]
        self.cancel()

    def cancel(self) -> None:
        self._stack: tuple[str, ...] = ()
        self._chosen: tuple[str, ...] = ()

    def click(self, hex: str, unit: str, add: bool) -> None:
        stack = tuple(id for id in self._units if self.game.units[id].hex == hex)
        self._stack = self._chosen = () if stack == self._stack else stack

    def next_unit(self, near: str) -> str:
        hexes = self.game.unit_hexes(self._units)
        self.cancel()
        self.click(hex := self.game.next_nearest({hex: hex for hex in hexes}, near), "", False)
        return hex

    def pick(self, unit: str) -> None:
        if unit in self._stack:
            whole = self._chosen == self._stack
            self._chosen = (unit,) if whole else toggled(self._chosen, unit) or self._stack

    def press(self, command: Command) -> None:
        match command:
            case SetAllOrders(usual):
                self._given = usual_orders(self._orders) if usual else {}
            case SetOrder(id, choice):
                order = next(order for order in self._orders if order.id == id)
                keys = [order.key(unit) for unit in self._subjects(order)] or [id]
                given = self._given | dict.fromkeys(keys, choice)
                self._given = {key: value for key, value in given.items() if value}
            case _:
                return
        self._store(self._given)

    def _subjects(self, order: StandingOrder) -> list[str]:
        return [unit for unit in self._chosen if unit in order.units]

    def fill_screen(self, screen: Screen) -> None:
        screen.prompt = "What are your standing orders?"
        screen.hint = "Click a stack to give it orders of its own."
        screen.can_undo = screen.can_redo = False
        screen.buttons = [
            Button(SetAllOrders(False), "Always ask me", "Clears every order."),
            Button(SetAllOrders(True), "Usual orders", "Gives every unit the usual orders."),
            Button(PlayCommand.CLOSE_ORDERS, "Done", primary=True),
        ]
        screen.ready, screen.selected = frozenset(self._units), frozenset(self._chosen)
        screen.card = self._stack_card() if self._stack else self._side_card()
        if self._stack:
            screen.hint = (
                "Click a counter on the card for that unit alone. Escape shows the side's."
            )

    def _side_card(self) -> list[CardBlock]:
        card: list[CardBlock] = [Text("Standing orders", "heading", RULE)]
        card.append(Text("They answer for you in the enemy's turn, and are secret.", "quiet"))
        for order in (order for order in self._orders if order.for_the_side):
            card.append(_setting(order, order.choice(self._given).id))
        return card

    def _stack_card(self) -> list[CardBlock]:
        game = self.game
        place = game.board.name(game.unit_hexes(self._stack)[0])
        card: list[CardBlock] = [
            Text(f"Orders at {place}", "heading", RULE),
            game.counters(self._stack, self._chosen),
        ]
        for order in filter(self._subjects, self._orders):
            own = order.own_choice(self._given, self._subjects(order))
            like_the_rest = Button(SetOrder(order.id, ""), "As the rest", checked=own is None)
            card.append(_setting(order, own.id if own else "", like_the_rest))
        return card


def _setting(order: StandingOrder, chosen: str, *first: Button) -> Setting:
    buttons = (
        Button(SetOrder(order.id, each.id), each.title, each.text, checked=each.id == chosen)
        for each in order.choices
    )
    return Setting(order.title, (*first, *buttons))


def standing_order_marks(
    view: View, orders: Sequence[StandingOrder], given: GivenOrders
) -> list[Area]:
    """Labels each hex whose units have orders of their own."""
    hexes = {unit.id: unit.hex for unit in view.units}
    words: dict[str, dict[str, None]] = {}
    for order in orders:
        for unit in order.units:
            if (hex := hexes.get(unit)) and (own := order.own_choice(given, [unit])):
                words.setdefault(hex, {})[own.mark or f"{order.title}: {own.title.lower()}"] = None
    labels = {hex: next(iter(said)) + " …" * (len(said) > 1) for hex, said in words.items()}
    return [Area(frozenset([hex]), "note", label) for hex, label in labels.items()]
