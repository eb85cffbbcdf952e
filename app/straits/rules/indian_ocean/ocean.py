"""The table of an Indian Ocean game, with the questions that every rule asks of it."""

from collections.abc import Iterable, Mapping, Sequence

import msgspec

from straits.rules.core.components import Kit
from straits.rules.core.errors import IllegalAction
from straits.rules.indian_ocean.state import (
    CONVOY,
    DESTROYER,
    FLOTILLA,
    ROLES,
    SUBMARINE_ORDERS,
    SURFACE_ORDERS,
    WARSHIPS,
    Squadron,
    State,
)
from straits.rules.indian_ocean.tables import Needs, Tables, Terms
from straits.rules.naval.fleets import Fleets

WATCHES = ("Morning", "Afternoon", "Night")


def is_night(turn: int) -> bool:
    return turn % len(WATCHES) == 0


class Ocean(Fleets[State]):
    def __init__(self, kit: Kit, seed: int = 0) -> None:
        super().__init__(kit, seed)
        self.tables = msgspec.convert(kit.tables, Tables)
        self.terms = msgspec.convert(kit.setup.terms, Terms)
        places = kit.board.spec.places
        self.bases = {
            places[id].hex: base for id, base in self.tables.bases.items() if id in places
        }
        self.ports = set(kit.board.having("port")).intersection(self.bases)
        self._roles = {
            id: role
            for role in reversed(ROLES)
            for id, counter in kit.counters.items()
            if role in counter.traits
        }

    @property
    def night(self) -> bool:
        return is_night(self.state.turn)

    def owns(self, side: str, hex: str) -> bool:
        return hex in self.bases and self.bases[hex].side == side

    def has(self, unit: str, trait: str) -> bool:
        return trait in self.counter(unit).traits

    def type(self, ship: str) -> str:
        return DESTROYER if self.state.ships[ship].counter != ship else self.counter(ship).kind

    def name(self, unit: str) -> str:
        name = self.counter(unit).name
        detached = unit in self.state.ships and self.state.ships[unit].counter != unit
        return f"Destroyer {unit.rpartition('+')[2]} of {name}" if detached else name

    def hulls(self, ship: str) -> int:
        """A step of a flotilla or a convoy is a whole ship."""
        return self.state.ships[ship].steps if self.type(ship) in (FLOTILLA, CONVOY) else 1

    def warships(self, force: str) -> int:
        return sum(self.hulls(ship) for ship in self.ships(force) if self.type(ship) in WARSHIPS)

    def need(self, needs: Needs, target: str) -> int:
        """The face that hits a ship, from its column of a table."""
        need: int = getattr(needs, self.tables.surface.columns[self.type(target)])
        return need

    def by_worth(self, ships: Iterable[str]) -> list[str]:
        return sorted(ships, key=lambda ship: -self.value(ship, "points"))

    def orders_for(self, submarine: bool) -> Mapping[str, tuple[str, ...]]:
        return SUBMARINE_ORDERS if submarine else SURFACE_ORDERS

    def standing_orders(self, force: str) -> Mapping[str, tuple[str, ...]]:
        return self.orders_for(self.is_submarine(force))

    def order(self, force: str, order: str) -> str:
        usual = self.standing_orders(force).get(order, ("",))[0]
        return self.state.forces[force].orders.get(order, usual)

    def role(self, squadron: str) -> str:
        """Fighter, dive, torpedo or level; nothing for aircraft that only search."""
        return self._roles.get(squadron, "")

    def range(self, squadron: str) -> int:
        return self.counter(squadron).values["range"]

    def station(self, squadron: str) -> str:
        """The hex that a squadron flies from, or nothing if it is not in play."""
        home = self.state.squadrons[squadron].home
        if home not in self.state.ships:
            return home
        force = self.state.forces.get(self.state.ships[home].force)
        return force.hex if force else ""

    def squadrons(self, side: str, hex: str | None = None) -> list[str]:
        """A side's squadrons in play, or those of them in a hex."""
        counters = self.kit.counters
        ours = ((id, self.station(id)) for id in self.state.squadrons if counters[id].side == side)
        return [id for id, station in ours if station and hex in (None, station)]

    def steps(self, squadrons: Iterable[str]) -> int:
        return sum(self.state.squadrons[squadron].steps for squadron in squadrons)

    def own_squadron(self, side: str, id: str) -> Squadron:
        if id not in self.state.squadrons or self.side(id) != side or not self.station(id):
            raise IllegalAction(f"You have no squadron {id!r} in play.")
        return self.state.squadrons[id]

    def disturb(self, ships: Sequence[str]) -> None:
        for ship in ships:
            self.state.ships[ship].disturbed = self.state.turn

    def count(self, side: str, deed: str, times: int = 1) -> None:
        self.state.tally[f"{side}/{deed}"] = self.done(side, deed) + times

    def done(self, side: str, deed: str) -> int:
        return self.state.tally.get(f"{side}/{deed}", 0)

    def milestone(self, name: str) -> None:
        self.state.firsts.setdefault(name, self.state.turn)
