"""Takes the orders for a selected force, base or squadron in the Indian Ocean."""

import math
from collections.abc import Container, Iterator

from straits.control.modes.mode import BACK, GameForSide
from straits.control.naval.orders import SelectedForceMode, SelectionMode, ToggleRelocating
from straits.control.screen import Area, Arrow, Button, Buttons, Highlight, Screen, Setting, Text
from straits.games.indian_ocean.rules.actions import (
    Arm,
    Detach,
    OrderSearch,
    Rejoin,
    Relocate,
    SetPatrol,
    SetShadowing,
)
from straits.games.indian_ocean.rules.search import HOURS
from straits.games.indian_ocean.rules.state import ARMS, FLOTILLA, SUBMARINE_ORDERS, SURFACE_ORDERS
from straits.games.indian_ocean.rules.views import OceanDetail, SquadronView
from straits.rules.engine.words import counted
from straits.rules.naval.orders import SetStandingOrder
from straits.rules.naval.views import ShipView

ORDERS = {
    "speed": ("Speed", "Full speed burns extra fuel."),
    "patrol": ("Repeat course", "Sail the waypoints round and round."),
    "meeting": ("On meeting", "What to do on meeting enemy ships."),
    "shadow": ("Shadow", "Try to follow any enemy located in the next hex."),
    "report": ("Appear", "How to shape a poor enemy report of this force."),
    "hunt": ("Attack", "What the boats may attack. They always report."),
}
_GROUPS = {
    "search": ("Searching: click one to aim its arc", "ocean.search"),
    "ships": ("To be armed for ships: click one to change", "ocean.arming"),
    "land": ("To be armed for land: click one to change", "ocean.arming"),
    "": ("Aircraft: click one to give it orders", "ocean.search"),
}
"""The headings under which squadrons are listed, each with its rule."""


def _list_aircraft(screen: Screen, game: GameForSide, homes: Container[str]) -> None:
    """Lists the squadrons of some ships or bases."""
    here = [unit for unit in game.view.detail.squadrons if unit.home in homes]
    for group, (title, rule) in _GROUPS.items():
        if ids := [unit.id for unit in here if _group(unit) == group]:
            screen.card += [Text(title, "quiet", rule), game.counters(ids)]


def _group(unit: SquadronView) -> str:
    return "search" if unit.bearing else unit.next_arms


class OceanBaseMode(SelectionMode[OceanDetail]):
    """Lists the squadrons at the selected base, so that one can be picked."""

    def fill_screen(self, screen: Screen) -> None:
        base = self.game.units[self.id]
        screen.prompt, screen.hint = "Which squadron?", "Click one beside the map."
        screen.selected = frozenset([self.id])
        screen.buttons = [BACK]
        screen.card = [*self.neighbours(), Text(base.name, "heading"), Text(base.notes[0])]
        _list_aircraft(screen, self.game, [base.hex or ""])


class OceanForceMode(SelectedForceMode[OceanDetail]):
    """Sets the selected force's course and standing orders, and lists its aircraft."""

    def ship_button(self, ship: ShipView) -> Button | None:
        if ship.type == FLOTILLA and ship.steps > 1:
            return Button(Detach(ship.id), "Detach", "Make one destroyer a unit of its own.")
        flotilla = self.game.units.get(ship.id.rpartition("+")[0])
        if flotilla and flotilla.within == self.game.units[ship.id].within:
            return Button(Rejoin(ship.id), "Rejoin", f"Go back to {flotilla.name}.")
        return None

    def _settings(self) -> Iterator[Setting]:
        orders = SUBMARINE_ORDERS if self.force.submarine else SURFACE_ORDERS
        for order, values in orders.items():
            (label, tip), now = ORDERS[order], self.force.orders[order]
            buttons = (
                Button(SetStandingOrder(self.id, order, v), v.capitalize(), tip, checked=v == now)
                for v in values
            )
            yield Setting(label, tuple(buttons))

    def fill_screen(self, screen: Screen) -> None:
        super().fill_screen(screen)
        force = self.force
        screen.card = [
            *self.neighbours(),
            Text(force.name, "heading", "ocean.orders"),
            Text(f"{force.facts} · {counted(force.speed, 'hex', 'hexes')} a turn"),
            *self._settings(),
            Buttons((self.stop_button(),)),
        ]
        _list_aircraft(screen, self.game, {ship.id for ship in force.ships})
        turns = force.route[force.speed - 1 :: force.speed] if force.speed else ()
        screen.highlights = [Highlight(hex, "reach", f"+{n}") for n, hex in enumerate(turns[:6], 1)]
        if force.speed and (route := self.route_to_pointer()):
            label = counted(math.ceil(len(route) / force.speed), "turn")
            screen.arrows.append(Arrow((force.hex, *route), "move", label))


class SquadronMode(SelectionMode[OceanDetail]):
    """Aims a squadron's search arc, sets its patrol, or moves it to a new home."""

    takes_map_clicks = True

    def __init__(self, game: GameForSide, id: str) -> None:
        super().__init__(game, id)
        self.squadron = next(squadron for squadron in self.detail.squadrons if squadron.id == id)
        self.fighter = self.squadron.role == "fighter"

    def _bearing(self, hex: str) -> int:
        # The hex that the search starts from stands for straight ahead.
        start = self.squadron.hex if hex == self.squadron.origin else self.squadron.origin
        (x0, y0), (x1, y1) = map(self.game.board.centre, (start, hex))
        return round(math.atan2(x1 - x0, y0 - y1) / math.tau * HOURS) % HOURS or HOURS

    def click(self, hex: str, unit: str, add: bool) -> None:
        if self.relocating:
            self.game.apply(Relocate(self.id, hex))
        elif not self.fighter and hex != self.squadron.hex:
            self.leave()
            self.game.apply(OrderSearch(self.id, self._bearing(hex)))
        else:
            self.selection.chosen = unit

    def _homes(self) -> dict[str, str]:
        """Returns the name of each base or ship that the squadron could move to, by id."""
        game = self.game
        names = {hex: game.board.name(hex) for hex in self.detail.bases}
        for force in self.detail.forces:
            decks = force.ships[:1] if game.units[self.id].kind == "search" else force.ships
            names |= {ship.id: game.units[ship.id].name for ship in decks}
        return {
            h: name for h, name in names.items() if game.attempt(Relocate(self.id, h), Relocate)
        }

    def _show_patrol(self, screen: Screen) -> None:
        screen.prompt, screen.hint = "Do these fighters fly patrol?", "Choose beside the map."
        fly = Button(SetPatrol(self.id, "yes"), "Fly", checked=self.squadron.patrols)
        rest = Button(SetPatrol(self.id, "no"), "Stand down", checked=not self.squadron.patrols)
        screen.card.append(Setting("Patrol", (fly, rest)))

    def _settings(self) -> Iterator[Setting]:
        squadron = self.squadron
        if squadron.arms:
            tip = "It takes effect next turn. The wrong arms hit less often."
            arms = (
                Button(
                    Arm(self.id, each), each.capitalize(), tip, checked=each == squadron.next_arms
                )
                for each in ARMS
            )
            yield Setting("Arm for", tuple(arms))
        if squadron.shadows is not None:
            tip = "Stay with any ships found, and go on reporting them. Fighters may attack it."
            answers = (
                Button(SetShadowing(self.id, word), word.capitalize(), tip, checked=checked)
                for word, checked in (("no", not squadron.shadows), ("yes", squadron.shadows))
            )
            yield Setting("Shadow", tuple(answers))

    def _show_search(self, screen: Screen) -> None:
        squadron, arc = self.squadron, self.squadron.arc
        screen.prompt = "Which way does it search?"
        screen.hint = "Point to aim the arc, and click to fix it. It is flown from next turn on."
        note = "It searches by day and night." if squadron.night_search else "It searches by day."
        if squadron.role:
            note += " It cannot strike on a turn when it has searched."
        searching = bool(squadron.bearing)
        stop = Button(OrderSearch(self.id, 0), "Call off the search", enabled=searching)
        screen.card += [*self._settings(), Text(note, "quiet", "ocean.search"), Buttons((stop,))]
        if self.hovered not in ("", squadron.hex):
            arc = tuple(self.game.preview(OrderSearch(self.id, self._bearing(self.hovered)), list))
        screen.areas.append(Area(frozenset(arc), "chosen-arc"))
        if squadron.origin != squadron.hex:
            screen.highlights = [Highlight(squadron.origin, "reach", "from here")]

    def fill_screen(self, screen: Screen) -> None:
        game, squadron, unit = self.game, self.squadron, self.game.units[self.id]
        mates = [other.id for other in self.detail.squadrons if other.hex == squadron.hex]
        screen.buttons = [Button(ToggleRelocating(), "Relocate", checked=self.relocating), BACK]
        screen.card = [
            game.counters(mates, [self.id]),
            Text(unit.name, "heading"),
            Text(". ".join(unit.notes) + "."),
        ]
        if self.relocating:
            homes = self._homes()
            screen.prompt = f"Where will {unit.name} go?"
            screen.hint = "Click a lit base, or choose beside the map. It takes their turn."
            screen.highlights = [Highlight(home, "choice") for home in homes if home in game.board]
            buttons = tuple(Button(Relocate(self.id, home), name) for home, name in homes.items())
            none = Text("Nowhere is open to them this turn.", "quiet", "ocean.relocation")
            screen.card.append(Buttons(buttons) if buttons else none)
            return
        if self.fighter:
            self._show_patrol(screen)
        else:
            self._show_search(screen)
