"""Adds raids, boats, engineering and demolitions to the movement phase."""

from collections.abc import Iterator

from straits.control.commands import Command, ScreenCommand
from straits.control.land.moving import MoveMode
from straits.control.modes.mode import GameForSide, Mode
from straits.control.screen import Arrow, Button, Buttons, Highlight, Screen, Text
from straits.games.singapore.control.wording import raid_card
from straits.games.singapore.rules import boats
from straits.games.singapore.rules.actions import BlowBridge, DigIn, RaidAirfield, Refit
from straits.games.singapore.rules.context import SingaporeContext
from straits.games.singapore.rules.raids import RaidOdds
from straits.games.singapore.rules.state import AIR
from straits.hexmap.board import hexside, hexside_ends
from straits.rules.engine.actions import Action, EndPhase


class BridgeMode(Mode):
    """Asks which bridge to blow, as a submode of `MoveMode`."""

    def __init__(self, game: GameForSide) -> None:
        super().__init__(game)
        self.bridges = [hexside_ends(blow.hexside) for blow in game.offered(BlowBridge)]
        self.bank = ""
        """The hex that was clicked, if it has more bridges than one."""

    def click(self, hex: str, unit: str, add: bool) -> None:
        here = [bridge for bridge in self.bridges if hex in bridge]
        chosen = [bridge for bridge in here if self.bank in bridge and self.bank != hex] or here
        self.bank = hex if here else ""
        if len(chosen) == 1:
            self.game.apply(BlowBridge(hexside(*chosen[0])))

    def fill_screen(self, screen: Screen) -> None:
        name = self.game.board.name
        bridges = [bridge for bridge in self.bridges if not self.bank or self.bank in bridge]
        screen.prompt = "Which bridge will you blow?"
        screen.hint = "Click the far bank." if self.bank else "Click a hex at one end of it."
        screen.ready = frozenset()
        banks = sorted({hex for bridge in bridges for hex in bridge})
        screen.highlights = [Highlight(hex, "choice") for hex in banks]
        screen.arrows = [Arrow(bridge, "attack") for bridge in bridges if self.hovered in bridge]
        buttons = (Button(BlowBridge(hexside(a, b)), f"{name(a)} – {name(b)}") for a, b in bridges)
        screen.card = [
            Text("A blown bridge stops tanks and trains.", "quiet", "singapore.bridges"),
            Buttons(tuple(buttons)),
        ]


class ToggleBridges(ScreenCommand, frozen=True):
    """Begins or abandons the choice of a bridge to blow."""


class SingaporeMoveMode(MoveMode):
    """Moves stacks, sends raids, and gives the orders to dig, refit and blow bridges."""

    rule_ids, point = SingaporeContext.rule_ids, SingaporeContext.point
    legend = {
        "boat": Text("Far hexes on the coast are by boat: a whole move.", "quiet", boats.RULE)
    }
    flight_hint = "Click a base to move there, or an enemy base to raid it."

    def cancel(self) -> None:
        super().cancel()
        self.demolition: BridgeMode | None = None

    def order(self, hex: str) -> Action:
        enemy = (u for u in self.game.units.values() if u.side != self.game.view.side)
        if self.is_air(self.selected[0]) and any(u.hex == hex and u.kind == AIR for u in enemy):
            return RaidAirfield(self.selected, hex)
        return super().order(hex)

    def click(self, hex: str, unit: str, add: bool) -> None:
        if self.demolition:
            self.demolition.click(hex, unit, add)
        else:
            super().click(hex, unit, add)

    def press(self, command: Command) -> None:
        if command == ToggleBridges():
            demolition = None if self.demolition else BridgeMode(self.game)
            self.cancel()
            self.demolition = demolition
        else:
            super().press(command)

    def left_undone(self, action: Action) -> list[str]:
        standing = action == EndPhase() and self.game.offered(BlowBridge)
        return super().left_undone(action) + (["A bridge can still be blown."] if standing else [])

    def fill_screen(self, screen: Screen) -> None:
        if self.game.offered(BlowBridge):
            blowing = bool(self.demolition)
            screen.buttons.append(Button(ToggleBridges(), "Blow a bridge", checked=blowing))
        super().fill_screen(screen)
        if self.demolition:
            screen.focus, self.demolition.hovered = (), self.hovered
            self.demolition.fill_screen(screen)

    def order_buttons(self) -> Iterator[Button]:
        return (
            Button(action, f"{self.game.units[action.unit].face.label}: {label}", tip)
            for kind, label, tip in (
                (DigIn, "prepare a position", "Its whole move. Attacks here will be harder."),
                (Refit, "take replacements", "Its whole move. It regains its lost step."),
            )
            for action in self.reach.others
            if isinstance(action, kind)
        )

    def show_flight(self, screen: Screen) -> None:
        super().show_flight(screen)
        game, hovered = self.game, self.hovered
        raids = [order.base for order in self.reach.others if isinstance(order, RaidAirfield)]
        screen.highlights += [Highlight(base, "target", "raid") for base in raids]
        if hovered in raids:
            odds = game.preview(RaidAirfield(self.selected, hovered), RaidOdds)
            screen.arrows = [Arrow((self.origin, hovered), "air")]
            screen.card = [Text(f"Raid on {game.board.name(hovered)}", "heading"), *raid_card(odds)]
