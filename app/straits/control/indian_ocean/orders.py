"""The orders screen: the plot, and a pane for whatever is chosen on it."""

from straits.control.indian_ocean.forces import BasePane, ForcePane
from straits.control.indian_ocean.overview import Overview
from straits.control.indian_ocean.pane import BACK, CHOSEN, STRIKE_AT, Pane
from straits.control.indian_ocean.squadrons import SquadronPane
from straits.control.indian_ocean.strikes import StrikePane
from straits.control.mode import Mode, Seat, following
from straits.control.naval.display import DISPLAY
from straits.control.screen import Area, Arrow, Screen
from straits.rules.indian_ocean.actions import Strike
from straits.rules.indian_ocean.sight import Detail


class OrdersMode(Mode):
    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self.detail: Detail = seat.view.detail
        self.pieces = [
            unit for unit in seat.units.values() if unit.kind in ("force", "base") and unit.hex
        ]
        self._pane: Pane = Overview(seat)

    @property
    def pane(self) -> Pane:
        chosen = self.seat.memo.get(CHOSEN, "")
        if chosen != self._pane.id:
            self._pane = self._open(chosen)
            self.seat.memo[CHOSEN] = self._pane.id
        self._pane.hovered = self.hovered
        return self._pane

    def _open(self, id: str) -> Pane:
        seat, unit = self.seat, self.seat.units.get(id)
        hex = unit.hex if unit and unit.kind == "contact" else id.removeprefix(STRIKE_AT)
        if any(strike.hex == hex for strike in seat.offered(Strike)):
            return StrikePane(seat, f"{STRIKE_AT}{hex}")
        if unit is None or not unit.hex or unit.side != seat.view.side:
            return Overview(seat)
        if unit.kind in ("force", "base"):
            return (ForcePane if unit.kind == "force" else BasePane)(seat, id)
        if any(squadron.id == id for squadron in self.detail.squadrons):
            return SquadronPane(seat, id)
        return ForcePane(seat, unit.within)

    def click(self, hex: str, unit: str, add: bool) -> None:
        """A click on the chosen piece's own hex goes on to the next piece there."""
        pane, here = self.pane, [piece.id for piece in self.pieces if piece.hex == hex]
        if pane.id in here and not add:
            self.seat.memo[CHOSEN] = [*here, ""][here.index(pane.id) + 1]
        elif isinstance(pane, Overview | BasePane):
            hostile = not here or (unit in self.seat.units and unit not in here)
            self.seat.memo[CHOSEN] = STRIKE_AT + hex if hostile else unit or here[0]
        else:
            pane.click(hex, unit, add)

    def begin_drag(self, hex: str, unit: str) -> None:
        if self.pane.id not in (piece.id for piece in self.pieces if piece.hex == hex):
            self.seat.memo[CHOSEN] = unit

    def drop(self, hex: str) -> None:
        if isinstance(self.pane, ForcePane) and hex != self.pane.force.hex:
            self.pane.click(hex, "", False)

    def pick(self, unit: str) -> None:
        self.pane.pick(unit)

    def assign(self, units: tuple[str, ...], squad: str) -> None:
        self.pane.assign(units, squad)

    def press(self, key: str) -> None:
        if key == BACK.key:
            self.cancel()
        else:
            self.pane.press(key)

    def cancel(self) -> None:
        self.pane.cancel()
        self.pane.leave()
        self.seat.memo.pop(DISPLAY, None)

    def next_unit(self, after: str) -> str:
        id = self.seat.memo[CHOSEN] = following((piece.id for piece in self.pieces), self.pane.id)
        return (self.seat.units[id].hex or "") if id else ""

    def dress(self, screen: Screen) -> None:
        detail = self.detail
        screen.ready = frozenset(force.id for force in detail.forces)
        screen.areas = [
            Area(frozenset(detail.searched), "searched"),
            *(
                Area(frozenset(squadron.arc), "arc")
                for squadron in detail.squadrons
                if squadron.arc
            ),
            *(
                Area(frozenset(contact.could_be), "possible", contact.report.name)
                for contact in detail.contacts
                if contact.age and self._worth_shading(contact.age, contact.report.hex)
            ),
        ]
        screen.arrows = [
            *(
                Arrow((f.hex, *f.route), "course", waypoints=f.course)
                for f in detail.forces
                if f.route
            ),
            *(
                Arrow(tuple(filter(None, (raid.origin, raid.way_in, raid.hex))), "air", "strike")
                for raid in detail.raids
                if raid.origin != raid.hex
            ),
            *(Arrow(track, "attack", "radar") for track in detail.radar),
        ]
        self.pane.dress(screen)

    def _worth_shading(self, age: int, hex: str) -> bool:
        """An old contact could be almost anywhere, so it is shaded only when pointed at."""
        return age == 1 or hex == self.hovered
