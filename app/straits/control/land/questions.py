"""Asks the questions that interrupt a phase: arrivals and threatened bases."""

from msgspec.structs import replace

from straits.control.modes.mode import GameForSide, Mode
from straits.control.screen import Arrow, Button, Buttons, Highlight, Screen, Text
from straits.rules.engine.actions import toggled
from straits.rules.land.actions import (
    OFF_MAP,
    DeclineUnit,
    EnterUnit,
    FlyToBase,
    StayAtBase,
    StayForPhase,
)
from straits.rules.land.bases import BasesWithRoom

_LISTED = 5
"""The most hexes that are offered as buttons too."""


class ArriveMode(Mode):
    """Asks where a unit is set up or enters the map."""

    def __init__(self, game: GameForSide) -> None:
        super().__init__(game)
        self.unit = game.units[game.view.detail.question.unit]

    def click(self, hex: str, unit: str, add: bool) -> None:
        self.game.apply(EnterUnit(self.unit.id, hex))

    def fill_screen(self, screen: Screen) -> None:
        game, entries = self.game, self.game.offered(EnterUnit)
        held = {u.hex for u in game.units.values() if u.side != self.unit.side and u.kind != "air"}
        lit = Highlight("", "choice", "here") if len(entries) <= _LISTED else Highlight("", "reach")
        screen.hint = "Click a lit hex."
        screen.focus = (entries[0].hex,)
        screen.highlights = [
            Highlight(e.hex, "target", "assault") if e.hex in held else replace(lit, hex=e.hex)
            for e in entries
        ]
        screen.card = [
            *game.fresh_roll(),
            Text(self.unit.name, "heading"),
            game.counters([self.unit.id], pickable=False),
            Text(self.unit.formation, "quiet", game.view.rule),
        ]
        if len(entries) <= _LISTED:
            screen.focus = tuple(entry.hex for entry in entries)
            buttons = (Button(e, f"Enter at {game.board.name(e.hex)}") for e in entries)
            screen.card.append(Buttons(tuple(buttons)))
        # The choice that costs points is never where a habitual click would land.
        for decline in game.offered(DeclineUnit):
            screen.hint = (
                "Click a lit hex to call for it. If you do without, it is not offered again."
            )
            screen.buttons.append(Button(decline, "Do without"))


class DisplaceMode(Mode):
    """Asks whether aircraft leave a threatened base, and where to."""

    def __init__(self, game: GameForSide) -> None:
        super().__init__(game)
        self.base: str = game.view.detail.question.base
        self.aircraft = game.offered(FlyToBase)[0].units
        self.cancel()

    def cancel(self) -> None:
        self.chosen = self.aircraft

    def click(self, hex: str, unit: str, add: bool) -> None:
        if hex != self.base:
            self.game.apply(FlyToBase(self.chosen, hex))

    def pick(self, unit: str) -> None:
        if unit in self.aircraft:
            self.chosen = toggled(self.chosen, unit) or self.aircraft

    def fill_screen(self, screen: Screen) -> None:
        game, board = self.game, self.game.board
        leave = FlyToBase(self.chosen, OFF_MAP)
        havens = game.preview(leave, BasesWithRoom).room
        flee = "Click a lit base." if havens else "No other base is open."
        screen.hint = f"{flee} Aircraft that stay are lost if this one is taken."
        screen.selected = frozenset(self.chosen)
        screen.highlights = [
            Highlight(self.base, "focus"),
            *(Highlight(base, "choice", f"room {room}") for base, room in havens.items()),
        ]
        nearest = sorted(havens, key=lambda base: board.distance(base, self.base))[:_LISTED]
        screen.focus = (self.base, *nearest[:2])
        if self.hovered in havens:
            screen.arrows = [Arrow((self.base, self.hovered), "air")]
        screen.buttons = [
            Button(StayAtBase(), "Stay", "You are asked again if another unit comes."),
            Button(StayForPhase(), "Stay this phase", "You are not asked again this phase."),
            Button(leave, "Leave the map", "They can return on a later turn."),
        ]
        buttons = (Button(FlyToBase(self.chosen, to), f"Fly to {board.name(to)}") for to in nearest)
        screen.card = [
            game.counters(self.aircraft, self.chosen),
            Text("Aircraft that leave do nothing more this turn.", "quiet", game.view.rule),
            Buttons(tuple(buttons)),
        ]
