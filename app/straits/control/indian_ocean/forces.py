"""Orders for a force, and the aircraft at a base."""

from math import ceil

from straits.control.indian_ocean.pane import BACK, CHOSEN, Pane
from straits.control.mode import Seat
from straits.control.naval.display import DISPLAY, display
from straits.control.screen import Arrow, Block, Button, Buttons, Glow, Screen, Setting, Text
from straits.rules.core.words import counted
from straits.rules.indian_ocean.actions import Detach, Rejoin
from straits.rules.indian_ocean.state import FLOTILLA, SUBMARINE_ORDERS, SURFACE_ORDERS
from straits.rules.naval.orders import Assign, Course, Standing
from straits.rules.naval.views import ShipView

ORDERS = {
    "speed": ("Speed", "Full speed burns extra fuel."),
    "patrol": ("Repeat course", "Sail the waypoints round and round."),
    "meeting": ("On meeting", "What to do on meeting enemy ships."),
    "shadow": ("Shadow", "Try to follow any enemy located in the next hex."),
    "report": ("Appear", "How to shape a poor enemy report of this force."),
    "hunt": ("Attack", "What the boats may attack. They always report."),
}


def _aircraft(seat: Seat, squadrons: list[str]) -> list[Block]:
    searching = {squadron.id for squadron in seat.view.detail.squadrons if squadron.bearing}
    blocks: list[Block] = []
    for title, ids in (
        ("Searching: click one to aim its arc", [id for id in squadrons if id in searching]),
        ("Aircraft: click one to give it orders", [id for id in squadrons if id not in searching]),
    ):
        blocks += [Text(title, "quiet", "ocean.search"), seat.counters(ids)] if ids else []
    return blocks


def _neighbours(seat: Seat, id: str) -> list[Block]:
    """The pieces that share a hex with one, since the map shows only the top of a stack."""
    hex = seat.units[id].hex
    here = [u.id for u in seat.units.values() if u.hex == hex and u.kind in ("force", "base")]
    return [seat.counters(here, [id])] if len(here) > 1 else []


class BasePane(Pane):
    def dress(self, screen: Screen) -> None:
        base = self.seat.units[self.id]
        here = [unit.id for unit in self.seat.units.values() if unit.within == self.id]
        screen.prompt, screen.hint = "Which squadron?", "Click one beside the map."
        screen.selected = frozenset([self.id])
        screen.buttons = [BACK]
        screen.card = [
            *_neighbours(self.seat, self.id),
            Text(base.name, "heading"),
            Text(base.notes[0]),
            *_aircraft(self.seat, here),
        ]


class ForcePane(Pane):
    def __init__(self, seat: Seat, id: str) -> None:
        super().__init__(seat, id)
        self.force = next(force for force in self.detail.forces if force.id == id)

    def click(self, hex: str, unit: str, add: bool) -> None:
        course = Course(self.id, (*self.force.course, hex) if add else (hex,))
        self.seat.preview(course, list)
        if not add:
            self.leave()
            self.seat.memo.pop(DISPLAY, None)
        self.seat.apply(course)

    def assign(self, units: tuple[str, ...], squad: str) -> None:
        # Keep looking at this hex even if the force that was chosen is emptied.
        if set(units) >= {ship.id for ship in self.force.ships}:
            self.seat.memo[CHOSEN] = units[0]
        self.seat.apply(Assign(units, squad))

    def press(self, key: str) -> None:
        if key != DISPLAY:
            super().press(key)
        elif not self.seat.memo.pop(DISPLAY, None):
            self.seat.memo[DISPLAY] = "open"

    def _ship_button(self, ship: ShipView) -> Button | None:
        if ship.type == FLOTILLA and ship.steps > 1:
            return Button(str(Detach(ship.id)), "Detach", "Make one destroyer a unit of its own.")
        flotilla = self.seat.units.get(ship.id.rpartition("+")[0])
        if flotilla and flotilla.within == self.seat.units[ship.id].within:
            return Button(str(Rejoin(ship.id)), "Rejoin", f"Go back to {flotilla.name}.")
        return None

    def _settings(self) -> list[Block]:
        orders = SUBMARINE_ORDERS if self.force.submarine else SURFACE_ORDERS
        settings: list[Block] = []
        for order, values in orders.items():
            (label, tip), now = ORDERS[order], self.force.orders[order]
            buttons = (
                Button(str(Standing(self.id, order, v)), v.capitalize(), tip, checked=v == now)
                for v in values
            )
            settings.append(Setting(label, tuple(buttons)))
        return settings

    def dress(self, screen: Screen) -> None:
        seat, force, open = self.seat, self.force, DISPLAY in self.seat.memo
        ships = {ship.id for ship in force.ships}
        screen.prompt = f"Where does {force.name} sail?"
        screen.hint = "Click a hex, however far. Shift-click adds a waypoint; right-click lets go."
        screen.selected = frozenset([self.id])
        screen.buttons = [
            Button(DISPLAY, "Ships", "Open the task force display.", checked=open),
            BACK,
        ]
        stop = Button(str(Course(self.id)), "Stop here", enabled=bool(force.course))
        screen.card = [
            *_neighbours(seat, self.id),
            Text(force.name, "heading", "ocean.orders"),
            Text(f"{force.facts} · {counted(force.speed, 'hex', 'hexes')} a turn"),
            *self._settings(),
            Buttons((stop,)),
            *_aircraft(seat, [s.id for s in self.detail.squadrons if s.home in ships]),
        ]
        if open:
            screen.display = display(seat, force.hex, self.detail.forces, self._ship_button)
        turns = force.route[force.speed - 1 :: force.speed] if force.speed else ()
        screen.glows = [Glow(hex, "reach", f"+{n}") for n, hex in enumerate(turns[:6], 1)]
        if (
            self.hovered
            and force.speed
            and (route := seat.attempt(Course(self.id, (self.hovered,)), list))
        ):
            label = counted(ceil(len(route) / force.speed), "turn")
            screen.arrows.append(Arrow((force.hex, *route), "move", label))
