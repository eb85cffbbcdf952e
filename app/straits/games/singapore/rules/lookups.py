"""Holds Singapore's data and settings, and looks up its units, terrain and bridges."""

import datetime
from collections.abc import Collection, Iterable, Mapping, Set
from functools import cached_property, lru_cache

import msgspec

from straits.games.singapore.rules.counters import faces
from straits.games.singapore.rules.state import (
    ADJECTIVE,
    AIR,
    COMMONWEALTH,
    INFANTRY,
    JAPAN,
    NAME,
    SingaporeState,
)
from straits.games.singapore.rules.tables import SingaporeTables, SingaporeTerms, TerrainRow
from straits.hexmap import Board
from straits.hexmap.board import hexside, hexside_ends
from straits.rules.engine.components import GameData
from straits.rules.engine.views import CounterFace
from straits.rules.land.actions import Units
from straits.rules.land.context import HexsideCrossing, LandContext
from straits.rules.land.events import LandEvents
from straits.rules.land.rule_ids import RuleIds
from straits.rules.land.settings import Combat, Movement, Retreats, Stacking, Supply, Zones

RIVER, STRAIT, FERRY = "river", "strait", "ferry"
ANYWHERE = "anywhere"
_IMPASSABLE = {"closed", "sea"}

RULE_IDS = RuleIds(
    movement="singapore.movement",
    terrain="singapore.terrain",
    closed_hexsides="singapore.hexside-exception",
    zones="singapore.zones-of-control",
    stacking="singapore.stacking",
    rail="singapore.rail",
    combat="singapore.combat",
    results="singapore.combat-results",
    retreat="singapore.retreat",
    advance="singapore.advance",
    supply="singapore.supply",
    reinforcements="singapore.reinforcements",
    optional_units="singapore.optional-units",
    withdrawals="singapore.air-units",
    air_bases="singapore.air-bases",
    air_transfer="singapore.air-transfer",
    air_support="singapore.air-support",
    air_range="singapore.air-range",
    air_availability="singapore.air-availability",
    air_points="singapore.air-points",
    displacement="singapore.air-displacement",
)


@lru_cache(maxsize=2)
def _find_crossings(board: Board) -> dict[str, dict[str, HexsideCrossing]]:
    """Finds the ways out of each land hex, by neighbour."""
    found: dict[str, dict[str, HexsideCrossing]] = {}
    for hex in sorted(board.land):
        routes = {*board.route_exits("road", hex), *board.route_exits("rail", hex)}
        found[hex] = {}
        for to in board.neighbours[hex]:
            features = board.features(hex, to)
            water = next((w for w in (FERRY, STRAIT, RIVER) if w in features), "")
            if to in board.land and (water == FERRY or _IMPASSABLE.isdisjoint(features)):
                bridged, narrow = water in (RIVER, STRAIT) and to in routes, water in ("", RIVER)
                found[hex][to] = HexsideCrossing(to, hexside(hex, to), water, bridged, narrow)
    return found


@lru_cache(maxsize=2)
def _find_demolition_sites(
    board: Board, reach: int
) -> list[tuple[HexsideCrossing, Set[str], Set[str]]]:
    crossings, sites = _find_crossings(board), list[tuple[HexsideCrossing, Set[str], Set[str]]]()
    bridges = {x.hexside: x for ways in crossings.values() for x in ways.values() if x.bridged}
    for side in sorted(bridges):
        around = ends = set(hexside_ends(side))
        for _ in range(reach):
            around = around.union(*(crossings[hex] for hex in around))
        sites.append((bridges[side], ends, around))
    return sites


class SingaporeLookups(LandContext[SingaporeState]):
    """Is the part of `SingaporeContext` that only looks things up."""

    side_names = NAME | {COMMONWEALTH: "the Commonwealth"}
    side_adjectives = ADJECTIVE
    rule_ids, events = RULE_IDS, LandEvents("singapore", RULE_IDS)
    retreats = Retreats(steps_instead=True)
    supply = Supply(on=True, attrition=True)

    def __init__(self, data: GameData, seed: int = 0) -> None:
        super().__init__(data, seed, air_kinds=[AIR])
        self.tables = tables = msgspec.convert(data.tables, SingaporeTables)
        self.terms = msgspec.convert(data.setup.terms, SingaporeTerms)
        self.crossings = _find_crossings(data.board)
        self.has_air_units = data.options["revised-air"]
        self.air_support, self.base_capacity = tables.air.support, tables.air.base_capacity
        move, limits, combat = tables.movement, tables.stacking, tables.combat
        self.movement, self.rail_hexes = Movement(move.road), move.rail_hexes
        self.zones = Zones(
            leave_cost=move.leave_zone, zone_to_zone="to a friend", friends_cancel=True
        )
        self.stacking = Stacking("points", limits.points)
        if data.options["revised-stacking"]:
            self.stacking = Stacking("units", limits.units, {INFANTRY: limits.infantry})
        self.combat = Combat(
            combat.columns,
            combat.results,
            lowest_roll=combat.lowest_roll,
            defender_numbers="hexes",
            exchange="one step each",
        )

    @cached_property
    def ground(self) -> dict[str, TerrainRow]:
        """Gives each land hex's terrain. It waits for play, as a faulty setup may lack one."""
        return {hex: self.terrain(hex) for hex in self.crossings}

    @cached_property
    def demolition_sites(self) -> list[tuple[HexsideCrossing, Set[str], Set[str]]]:
        """Gives each bridge with its two hexes, and those within range of it on the empty map."""
        return _find_demolition_sites(self.board, self.tables.works.demolition_range)

    @cached_property
    def infiltration_hexes(self) -> set[str]:
        """Gives the hexes in which Japanese infantry ignores zones of control."""
        return {hex for hex, terrain in self.ground.items() if terrain.infiltration}

    @property
    def dice_phase(self) -> str:
        return f"{self.state.round}-{self.state.phase}"

    @property
    def blown(self) -> Collection[str]:
        return self.state.blown

    def counter_faces(self, unit: str) -> tuple[CounterFace, ...]:
        return faces(self.data, unit)

    def name(self, unit: str) -> str:
        return self.counters[unit].label

    def entry_name(self, word: str) -> str:
        return "any open beach" if word == ANYWHERE else super().entry_name(word)

    def bridge_name(self, a: str, b: str) -> str:
        if self.crossings[a][b].feature == STRAIT:
            return "the Causeway"
        return f"the bridge between {self.board.name(a)} and {self.board.name(b)}"

    def date(self, turn: int) -> str:
        day = self.tables.first_day + datetime.timedelta(self.tables.days_a_turn * (turn - 1))
        return f"{day.day} {day:%b %Y}"

    def hex(self, unit: str) -> str:
        """Returns where a unit stands, or the beach that it assaults."""
        state = self.state.units[unit]
        return state.hex or state.beach or ""

    def terrain(self, hex: str) -> TerrainRow:
        return self.tables.terrain[self.board.terrain(hex)]

    def on_island(self, hex: str) -> bool:
        hexes = self.board.spec.hexes
        return hexes[hex].region == hexes[self.tables.sites.singapore].region

    def needs_boats(self, crossing: HexsideCrossing) -> bool:
        return crossing.feature in (STRAIT, FERRY) and not self.has_bridge(crossing)

    def infiltrates(self, unit: str) -> bool:
        counter = self.counters[unit]
        return counter.side == JAPAN and counter.kind == INFANTRY

    def clear_caches(self) -> None:
        super().clear_caches()
        self._zone_felt: Set[str] | None = None

    def zone_felt_by_infiltrators(self) -> Set[str]:
        if self._zone_felt is None:
            zone, ignored = self.zone(COMMONWEALTH), self.infiltration_hexes
            self._zone_felt = {hex for hex in zone if hex not in ignored}
        return self._zone_felt

    def find_distant_attackers(self, side: str) -> Mapping[str, Units]:
        return self.by_hex(self.units(side, "offshore"))

    def landing_at(self, side: str, hex: str) -> Units:
        return self.distant_attackers(side).get(hex, ())

    def put(self, units: Iterable[str], hex: str | None, status: str = "map") -> None:
        super().put(units := tuple(units), hex, status)
        for unit in units:
            self.state.units[unit].beach = None
            if self.side(unit) == COMMONWEALTH:
                self._zone_felt = None
