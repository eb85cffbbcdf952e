"""Asks the questions that follow a combat's die: losses, retreats and advances."""

from msgspec import Struct

from straits.control.modes.mode import GameForSide, Mode, toggled_stack
from straits.control.screen import Arrow, Button, Facts, Highlight, Screen, Text
from straits.rules.engine.actions import Action, toggled
from straits.rules.engine.errors import IllegalAction
from straits.rules.engine.words import counted
from straits.rules.land.actions import AdvanceUnits, LoseStep, RetreatTo

_MOST_LISTED = 4


class LossMode(Mode):
    """Asks which unit loses a step, with the stacks spread out so that each can be clicked."""

    def __init__(self, game: GameForSide) -> None:
        super().__init__(game)
        self.units: tuple[str, ...] = game.view.detail.question.units
        self.chosen = ""
        """The unit that the keyboard has come to."""

    def click(self, hex: str, unit: str, add: bool) -> None:
        self.pick(unit)

    def pick(self, unit: str) -> None:
        if unit in self.units:
            self.game.apply(LoseStep(unit))

    def cancel(self) -> None:
        self.chosen = ""

    def next_unit(self, near: str) -> str:
        hexes = {unit: self.game.units[unit].hex or "" for unit in self.units}
        self.chosen = self.game.next_nearest({id: hex for id, hex in hexes.items() if hex}, near)
        return hexes.get(self.chosen, "")

    def fill_screen(self, screen: Screen) -> None:
        game, reduced = self.game, self.game.view.detail.reduced
        screen.hint = "Click the counter that loses it."
        screen.ready = screen.spread = frozenset(self.units)
        screen.selected = frozenset(filter(None, [self.chosen]))
        screen.focus = tuple(sorted(game.unit_hexes(self.units)))
        units = [game.units[id] for id in self.units]
        if len(units) > _MOST_LISTED:
            units = [unit for unit in units if unit.hex == self.hovered or unit.id == self.chosen]
        after = ((u, reduced.get(u.id, "eliminated")) for u in units)
        rows = tuple(
            (f"{unit.face.label or unit.name}, now {unit.face.values}", then)
            for unit, then in after
        )
        screen.card = [game.counters(self.units, screen.selected), *game.last_roll(), Facts(rows)]


class RetreatMode(LossMode):
    """Asks where to retreat, or which unit loses a step instead."""

    def __init__(self, game: GameForSide) -> None:
        super().__init__(game)
        paths = {action.hex: game.preview(action, tuple) for action in game.offered(RetreatTo)}
        detail = game.view.detail
        steps = sum(map(detail.steps_left, self.units))
        self.fatal = {
            hex for hex, path in paths.items() if detail.question.owed - len(path) >= steps
        }
        """The hexes so near that the steps still owed would eliminate every unit."""
        self.paths = {hex: path for hex, path in paths.items() if hex not in self.fatal}
        self.origin = game.units[self.units[0]].hex or ""
        self.may_stand = bool(game.offered(LoseStep))

    def pick(self, unit: str) -> None:
        if self.may_stand:
            super().pick(unit)

    def click(self, hex: str, unit: str, add: bool) -> None:
        if hex == self.origin:
            self.pick(unit)
        elif hex in self.fatal:
            reason = "That is not far enough: the steps still owed would eliminate them all."
            raise IllegalAction(reason, self.game.view.rule)
        else:
            self.game.apply(RetreatTo(hex))

    def _price(self, hex: str) -> str:
        short = max(0, self.game.view.detail.question.owed - len(self.paths[hex]))
        return f"−{counted(short, 'step')}" if short else ""

    def fill_screen(self, screen: Screen) -> None:
        super().fill_screen(screen)
        if self.paths:
            screen.hint = "Click a lit hex to retreat there, or a counter to stand and lose a step."
        screen.highlights = [Highlight(hex, "choice", self._price(hex)) for hex in self.paths]
        screen.focus += tuple(self.paths)
        screen.card.insert(-1, Text("Each step lost is one hex less.", "quiet", screen.view.rule))
        if not self.may_stand:
            screen.hint = "Click a lit hex to retreat there."
            screen.spread, screen.selected = frozenset(), frozenset(self.units)
            screen.card = [self.game.counters(self.units, pickable=False), *self.game.last_roll()]
        if self.hovered in self.paths:
            screen.arrows = [Arrow((self.origin, *self.paths[self.hovered]), "move")]


class AdvanceOrder(Struct):
    """Remembers that an attack was ordered with an advance, should it clear the hex."""

    logged: int | None = None
    """The length of the log when it was ordered."""
    units: tuple[str, ...] = ()
    """The units to advance. If there are none, as many go as fit."""


class AdvanceMode(Mode):
    """Asks which attackers advance into the emptied hex."""

    def __init__(self, game: GameForSide) -> None:
        super().__init__(game)
        self.hex: str = game.view.detail.question.hex
        self.units: tuple[str, ...] = game.view.detail.question.units
        self.cancel()

    def cancel(self) -> None:
        self.chosen = self.game.offered(AdvanceUnits)[0].units

    def prepared_answer(self) -> Action | None:
        order = self.game.kept(AdvanceOrder)
        logged, order.logged = order.logged, None  # So that after Undo the question is asked.
        if logged is None or sum(e.kind == "combat" for e in self.game.view.log[logged:]) != 1:
            return None
        units = tuple(unit for unit in order.units or self.chosen if unit in self.units)
        return AdvanceUnits(units) if units and self._fit(units) else None

    def _fit(self, units: tuple[str, ...]) -> bool:
        return self.game.attempt(AdvanceUnits(units), tuple) is not None

    def _choose(self, units: tuple[str, ...]) -> None:
        self.chosen = self.game.preview(AdvanceUnits(units), tuple)

    def click(self, hex: str, unit: str, add: bool) -> None:
        if hex == self.hex:
            self.game.apply(AdvanceUnits(self.chosen))
        elif stack := self._stack(hex):
            self._choose(toggled_stack(self.chosen, stack, self._fit))

    def _stack(self, hex: str) -> tuple[str, ...]:
        return tuple(id for id in self.units if self.game.units[id].hex == hex)

    def begin_drag(self, hex: str, unit: str) -> None:
        landing = tuple(id for id in self.chosen if not self.game.units[id].hex)
        if stack := self._stack(hex):
            self._choose(toggled_stack(landing, stack, self._fit))

    def drop(self, hex: str) -> None:
        if hex == self.hex:
            self.click(hex, "", False)

    def pick(self, unit: str) -> None:
        if unit in self.units:
            self._choose(toggled(self.chosen, unit))

    def fill_screen(self, screen: Screen) -> None:
        game = self.game
        origins = sorted(game.unit_hexes(self.chosen))
        screen.hint = "Click the lit hex to advance. Click a stack to add it or leave it behind."
        screen.ready, screen.selected = frozenset(self.units), frozenset(self.chosen)
        screen.point_out([self.hex], "choice")
        screen.arrows = [Arrow((hex, self.hex), "move") for hex in origins]
        screen.card = [*game.last_roll(), game.counters(self.units, self.chosen)]
        if AdvanceUnits(()) in game.actions:
            screen.buttons.append(Button(AdvanceUnits(()), "Stay"))
        advance = AdvanceUnits(self.chosen)
        screen.buttons.append(Button(advance, "Advance", primary=True, enabled=bool(self.chosen)))
