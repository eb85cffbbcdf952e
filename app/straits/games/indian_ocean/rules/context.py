"""Defines the context that the Indian Ocean's rules are given."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec

from straits.games.indian_ocean.rules.state import (
    DESTROYER,
    GROUPS,
    ROLES,
    SUBMARINE_ORDERS,
    SURFACE_ORDERS,
    WARSHIPS,
    OceanState,
    SquadronStatus,
)
from straits.games.indian_ocean.rules.tables import HitNumbers, NavalBase, OceanTables, OceanTerms
from straits.rules.engine.components import GameData
from straits.rules.engine.rules import Rules
from straits.rules.naval.context import NavalContext
from straits.rules.naval.state import SUBMARINE
from straits.rules.naval.sub_game import SubGameHost

WATCHES = ("Morning", "Afternoon", "Night")
HOURS_A_TURN = 24 // len(WATCHES)
_USUAL_STATUS = SquadronStatus()


class OceanContext(NavalContext[OceanState]):
    """Adds the tables, bases and calendar, and the questions that the rules ask."""

    watches = WATCHES

    def __init__(self, data: GameData, seed: int = 0, guest: Rules[Any] | None = None) -> None:
        super().__init__(data, seed)
        components = data.components.guest
        self.host = SubGameHost(self, guest, components) if guest and components else None
        self.tables = msgspec.convert(data.tables, OceanTables)
        self.terms = msgspec.convert(data.setup.terms, OceanTerms)
        self.first_day, places = self.terms.first_day, data.board.spec.places
        self.bases: dict[str, NavalBase] = {
            places[id].hex: base for id, base in self.tables.bases.items() if id in places
        }
        self.ports = set(data.board.hexes_with("port")).intersection(self.bases)
        self.airfields = set(data.board.hexes_with("airfield")).intersection(self.bases)
        self._roles = {
            id: role
            for role in reversed(ROLES)
            for id, counter in data.counters.items()
            if role in counter.traits
        }

    def owns(self, side: str, hex: str) -> bool:
        return hex in self.bases and self.bases[hex].side == side

    def type(self, ship: str) -> str:
        return DESTROYER if self.state.ships[ship].counter != ship else self.counter(ship).kind

    def name(self, unit: str) -> str:
        name = self.counter(unit).name
        detached = unit in self.state.ships and self.state.ships[unit].counter != unit
        return f"Destroyer {unit.rpartition('+')[2]} of {name}" if detached else name

    def hulls(self, ship: str) -> int:
        return self.state.ships[ship].steps if self.type(ship) in GROUPS else 1

    def warships(self, force: str) -> int:
        return sum(self.hulls(ship) for ship in self.ships(force) if self.type(ship) in WARSHIPS)

    def need(self, needs: HitNumbers, target: str) -> int:
        """Returns the face that hits a ship, from its column of a table."""
        need: int = getattr(needs, self.tables.surface.columns[self.type(target)])
        return need

    def orders_for(self, ship: str) -> Mapping[str, tuple[str, ...]]:
        """Returns the standing orders that a ship's force can have."""
        return SUBMARINE_ORDERS if self.type(ship) == SUBMARINE else SURFACE_ORDERS

    def standing_orders(self, force: str) -> Mapping[str, tuple[str, ...]]:
        return self.orders_for(self.ships(force)[0])

    def order(self, force: str, order: str) -> str:
        usual = self.standing_orders(force).get(order, ("",))[0]
        if order == "report" and usual:
            usual = self.tables.search.report
        return self.state.forces[force].orders.get(order, usual)

    def role(self, squadron: str) -> str:
        """Returns fighter, dive, torpedo or level, or "" for aircraft that only search."""
        return self._roles.get(squadron, "")

    def status(self, squadron: str) -> SquadronStatus:
        return self.state.statuses.get(squadron, _USUAL_STATUS)

    def set_status(self, squadron: str, **changes: object) -> None:
        self.state.statuses[squadron] = msgspec.structs.replace(self.status(squadron), **changes)

    def cancel_strike(self, squadron: str) -> None:
        self.state.raids = [raid for raid in self.state.raids if squadron not in raid.units]

    def mark_engaged(self, ships: Sequence[str]) -> None:
        for ship in ships:
            self.state.ships[ship].last_engaged = self.state.turn

    def mark_carriers_engaged(self, squadrons: Iterable[str]) -> None:
        """Marks the forces from which these squadrons fly as having fought this turn."""
        for home in (self.state.squadrons[id].home for id in squadrons):
            if home in self.state.ships and (force := self.force_of(home)):
                self.mark_engaged(self.ships(force))

    def add_deeds(self, side: str, deed: str, times: int = 1) -> None:
        self.state.deeds[f"{side}/{deed}"] = self.deeds(side, deed) + times

    def deeds(self, side: str, deed: str) -> int:
        return self.state.deeds.get(f"{side}/{deed}", 0)
