"""Defines the context that Leyte Gulf's rules are given."""

from collections.abc import Iterable

import msgspec

from straits.games.leyte.rules.state import DUMMY, PACES, SPEEDS, TRANSPORT, LeyteState
from straits.games.leyte.rules.tables import LeyteTables, LeyteTerms
from straits.rules.engine.components import Counter, GameData
from straits.rules.naval.context import NavalContext
from straits.rules.naval.sides import ALLIES, JAPAN
from straits.rules.naval.state import SUBMARINE


def private(side: str) -> str:
    """Returns the audience for an event of a side's own. Only Japan has secrets."""
    return side if side == JAPAN else ""


class LeyteContext(NavalContext[LeyteState]):
    """Adds the tables, bases and landing sites, and the questions that the rules ask."""

    watches = ("Day", "Night")

    def __init__(self, data: GameData, seed: int = 0) -> None:
        super().__init__(data, seed)
        self.tables = tables = msgspec.convert(data.tables, LeyteTables)
        self.terms = msgspec.convert(data.setup.terms, LeyteTerms)
        self.first_day = self.terms.first_day
        hexes = {id: place.hex for id, place in data.board.spec.places.items()}
        self.bases: dict[str, str] = {hexes[id]: s for id, s in tables.bases.items() if id in hexes}
        self.sites = {hexes[id]: each for id, each in tables.points.sites.items() if id in hexes}
        self.troop_beaches = [hexes[id] for id in tables.troops_land if id in hexes]
        lines = zip(PACES, msgspec.structs.astuple(tables.schedule), strict=True)
        self.moves_in = {pace: frozenset(n - 1 for n in impulses) for pace, impulses in lines}
        """By pace, the impulses in which it moves, counted from 0."""
        self.rewards_breakthrough = any([*self.terms.breakthrough_points, self.terms.idle_points])
        self.ports = data.board.hexes_with("port")
        self.airfields = [hex for hex in data.board.hexes_with("airfield") if hex in self.bases]
        # No counter here is ever split, so a unit's id is always that of its counter.
        self._counters = counters = data.counters
        self._types = {id: counter.kind for id, counter in counters.items()}
        allied = (id for id, counter in counters.items() if counter.side == ALLIES)
        self._transports = [id for id in allied if self._types[id] == TRANSPORT]

    def counter(self, unit: str) -> Counter:
        return self._counters[unit]

    def side(self, unit: str) -> str:
        return self._counters[unit].side

    def type(self, ship: str) -> str:
        return self._types[ship]

    def damaged(self, ship: str) -> bool:
        return self.state.ships[ship].steps < self._counters[ship].values["steps"]

    @property
    def dice_phase(self) -> str:
        battle = self.state.battle
        return f"{self.state.impulse}-{battle.round if battle else 0}"

    def owns(self, side: str, hex: str) -> bool:
        return self.bases.get(hex) == side

    def real_ships(self, forces: Iterable[str]) -> list[str]:
        types = self._types
        return [ship for force in forces for ship in self.ships(force) if types[ship] != DUMMY]

    def ships_at(self, side: str, hex: str) -> list[str]:
        """Returns a side's real surface ships in a hex."""
        return self.real_ships(self.surface_forces_at(side, hex))

    def pace(self, ship: str) -> str:
        """Returns a ship's line of the movement schedule."""
        if self._types[ship] == SUBMARINE:
            return "submarine"
        return "damaged" if self.damaged(ship) else SPEEDS[self._counters[ship].values["speed"]]

    def anchored(self, ship: str) -> bool:
        """Says whether a ship is in harbour, or lies off a landing site with the transports."""
        id, force = self.force_of(ship), self.force_with(ship)
        landing = force.hex in self.sites and not force.course
        return force.berthed or (landing and any(self.type(s) == TRANSPORT for s in self.ships(id)))

    def anchored_transports(self, hex: str) -> list[str]:
        here = (id for id in self._allied_transports() if self.ship_hex(id) == hex)
        return [ship for ship in here if self.anchored(ship)]

    def _allied_transports(self) -> list[str]:
        return [id for id in self._transports if id in self.state.ships and self.force_of(id)]

    def transport_hexes(self) -> list[str]:
        """Gives the hexes that hold Allied transports, at anchor or not."""
        return sorted(set(map(self.ship_hex, self._allied_transports())))

    def sorties_left(self, unit: str) -> int | None:
        """Gives the strikes that an air unit may still fly, or None if they have no limit."""
        most, aboard = self.tables.air.sorties, self.state.squadrons[unit].home in self.state.ships
        return max(0, most - self.state.sorties.get(unit, 0)) if most and aboard else None

    def attacks_left(self, boat: str) -> int | None:
        """Gives the attacks that a submarine may still make, or None if they have no limit."""
        most = self.tables.submarine_attacks
        return max(0, most - self.state.ships[boat].shots) if most else None

    def beachheads(self) -> list[str]:
        """Gives the landing sites at which Allied transports are anchored."""
        held = self.transport_hexes()
        return [hex for hex in self.sites if hex in held and self.anchored_transports(hex)]
