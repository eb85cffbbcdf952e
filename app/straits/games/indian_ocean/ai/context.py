"""What the Indian Ocean's computer player knows while it plans one turn."""

from collections.abc import Container, Iterable, Sequence
from functools import cached_property
from hashlib import sha256

import numpy as np
from msgspec.structs import replace

from straits.ai.naval.hex_arrays import HexValues
from straits.games.indian_ocean.ai.enemy_tracker import EnemyTracker
from straits.games.indian_ocean.ai.plans import Plan
from straits.games.indian_ocean.rules.state import BOMBERS, COVERING_SHIPS, GROUPS, WARSHIPS
from straits.games.indian_ocean.rules.views import OceanDetail, SquadronView
from straits.rules.engine.events import Event
from straits.rules.naval.sides import ALLIES
from straits.rules.naval.views import ForceView, ShipView

_RAIN_AT_THE_EDGE = (1, 0.55, 0.25, 0)
"""The chance of rain next turn: inside a squall, at its edge, a hex outside and further off."""


class OceanAiContext:
    """Holds what the side knows and plans, and answers the script's questions of them."""

    def __init__(
        self,
        turn: int,
        detail: OceanDetail,
        log: Sequence[Event],
        tracker: EnemyTracker,
        plan: Plan,
        seed: str,
    ) -> None:
        self.side, self.turn, self.detail, self.plan = tracker.side, turn, detail, plan
        self.tracker, self.grid, self._seed = tracker, tracker.grid, seed
        self.ctx = ctx = tracker.ctx
        self.data, self.board, self.tables = ctx.data, ctx.board, ctx.tables
        self.turns_left = ctx.data.setup.last_turn - turn
        tracker.update(turn, detail, log)
        self.enemies = tracker.enemies
        self.enemy_bases = {hex: b for hex, b in self.detail.bases.items() if b.side != self.side}
        self.enemy_ports = {h: b.worth for h, b in self.enemy_bases.items() if b.port and b.worth}
        """The hits that would still score, for each port that has any."""
        self.surface = [force for force in self.detail.forces if not force.submarine]
        self._aboard: dict[str, list[SquadronView]] = {}
        self.top_speed = {f.id: min(map(self.ship_speed, f.ships)) for f in self.surface}
        fighting = (force for force in self.surface if warships(force.ships))
        self.main_force = max(fighting, key=self._rank, default=None)
        """The side's most powerful force."""

    def _rank(self, force: ForceView) -> tuple[bool, int, int]:
        return force.has("CV", "BB"), steps(self.bombers(force)), worth(force)

    def random_for(self, about: str) -> float:
        """Returns a number from 0 to 1, which is always the same for the same subject."""
        return int.from_bytes(sha256(f"{self._seed}/{about}".encode()).digest()[:6]) / 2**48

    def sighted(self, force: ForceView) -> bool:
        """Tells whether the enemy has seen a force in this turn or the last."""
        return any(
            turn >= self.turn - 1 and self.board.distance(hex, force.hex) <= force.speed
            for turn, hex in self.tracker.sighted.values()
        )

    @cached_property
    def rain(self) -> HexValues:
        """Gives for each hex the chance that it is under a squall next turn."""
        if not self.detail.squalls:
            return np.zeros(len(self.grid.hexes))
        far = self.grid.by_air[self.grid.cells(self.detail.squalls)].min(axis=0)
        beyond = far - self.tables.weather.radius + 1
        return np.asarray(np.take(_RAIN_AT_THE_EDGE, beyond, mode="clip"))

    def can_cover(self, force: ForceView) -> bool:
        """Tells whether a force has the ships to score for the guard zone."""
        ships = sum(ship.type in COVERING_SHIPS for ship in force.ships)
        guard = self.detail.guard
        return self.side == ALLIES and guard is not None and ships >= guard.ships

    def rest(self, striking: Container[str]) -> None:
        """Notes that some squadrons strike this turn, and so will not be ready for a while."""
        wait = 1 + self.tables.air.turnaround
        squadrons = (
            replace(u, wait=wait) if u.id in striking else u for u in self.detail.squadrons
        )
        self.detail, self._aboard = replace(self.detail, squadrons=tuple(squadrons)), {}

    def is_night(self, ahead: int = 0) -> bool:
        return self.ctx.is_night(self.turn + ahead)

    def aboard(self, force: ForceView) -> list[SquadronView]:
        """Returns the squadrons that can fly from a force's ships."""
        if force.id not in self._aboard:
            whole = {ship.id for ship in force.ships if not gauge_used(ship, "Steps")}
            self._aboard[force.id] = [unit for unit in self.detail.squadrons if unit.home in whole]
        return self._aboard[force.id]

    def bombers(self, force: ForceView) -> list[SquadronView]:
        return [unit for unit in self.aboard(force) if unit.role in BOMBERS]

    def can_attack(self, unit: SquadronView, ahead: int = 0) -> bool:
        lit = not self.is_night(ahead) or (unit.night_attack and self.side == ALLIES)
        return lit and unit.wait <= ahead and unit.sorties != 0

    def ship_speed(self, ship: ShipView) -> int:
        counter = self.data.counters[ship.id.partition("+")[0]]
        values = counter.values | counter.reduced if gauge_used(ship, "Steps") else counter.values
        dry = 0 in (gauge_left(ship, "Fuel"), gauge_left(ship, "Water"))
        return min(values["speed"], self.tables.sailing.crawl) if dry else values["speed"]

    def can_raid(self, ships: Iterable[ShipView]) -> bool:
        return warships(ships) >= self.tables.raiding.warships

    def ports(self, force: ForceView) -> list[str]:
        """Returns the friendly ports that a force can sail to."""
        ours = (hex for hex, b in self.detail.bases.items() if b.side == self.side and b.port)
        return [hex for hex in ours if hex in self.ctx.sea_routes.distances(force.hex)]

    def lanes(self) -> list[tuple[int, list[str]]]:
        """Lists the enemy's lanes that still have ships: how many, and the hexes."""
        routes = self.board.spec.routes
        return [(n, list(routes[id].hexes)) for id, n in self.detail.shipping.items() if n]


def hulls(ship: ShipView) -> int:
    return ship.steps if ship.type in GROUPS else 1


def warships(ships: Iterable[ShipView]) -> int:
    return sum(hulls(ship) for ship in ships if ship.type in WARSHIPS)


def worth(force: ForceView) -> int:
    return sum(ship.points * hulls(ship) for ship in force.ships)


def steps(squadrons: Iterable[SquadronView]) -> int:
    return sum(unit.steps for unit in squadrons)


def gauge_left(ship: ShipView, gauge: str) -> int | None:
    """Returns what a ship has left of fuel, water or the like, or None if it has no such limit."""
    return next((now for name, now, _ in ship.gauges if name == gauge), None)


def gauge_used(ship: ShipView, gauge: str) -> int:
    return next((full - now for name, now, full in ship.gauges if name == gauge), 0)
