"""Declares what Singapore's tables.toml and the terms of a setup may hold."""

import datetime
from typing import Annotated

import msgspec

from straits.hexmap.spec import StrictStruct
from straits.rules.engine.components import NOT_EMPTY, Count, Positive, check_first_day

_CODE = r"(A[1-9]|D[1-9]|DE|EX)"
ResultCode = Annotated[
    str,
    msgspec.Meta(
        pattern=rf"^(-|{_CODE}( {_CODE})*)\Z",
        description='a result is "-", or some of A1 to A9, D1 to D9, DE and EX, as in "A1 D2".',
    ),
]
Column = Annotated[
    str,
    msgspec.Meta(pattern=r"^[1-9][0-9]?-[1-9][0-9]?\Z", description='odds are written as "3-2".'),
]
SIX = msgspec.Meta(min_length=6, max_length=6)


class SideNumbers(StrictStruct, frozen=True):
    """Holds one number for Japan and one for the Commonwealth."""

    japan: Count = 0
    commonwealth: Count = 0

    def __getitem__(self, side: str) -> int:
        return self.japan if side == "japan" else self.commonwealth


class TerrainRow(StrictStruct, frozen=True):
    """Gives one terrain's cost to enter and its effects."""

    cost: Positive
    die: int = 0
    armour: bool = True
    """Whether armour can enter off the road."""
    infiltration: bool = False
    winding: Count = 0
    """What it adds to the cost of entering by road."""


class MovementTable(StrictStruct, frozen=True):
    """Gives the movement costs and allowances that do not depend on terrain."""

    road: Positive
    river: Count
    ferry: Count
    leave_zone: Count
    exploitation: Count
    assault_round: Count
    rail_hexes: Count
    rail_units: SideNumbers


class StackingTable(StrictStruct, frozen=True):
    """Gives the most that one hex may hold."""

    units: Positive
    infantry: Positive
    points: Positive


class BoatTable(StrictStruct, frozen=True):
    """Gives where Japan finds its boats, how many there are, and where they go."""

    found_at: str
    units: Count
    range: Count
    coast: list[str]


class EngineeringTable(StrictStruct, frozen=True):
    """Limits the Commonwealth's new positions and demolitions in a turn."""

    positions: Count
    demolitions: Count
    demolition_range: Count


class SupplyTable(StrictStruct, frozen=True):
    """Gives how many hexes a line of supply may run off the road."""

    overland: SideNumbers


class DieModifierTable(StrictStruct, frozen=True):
    """Gives the number that each circumstance adds to an attack's die."""

    amphibious: int
    water: int
    position: int
    armour: int
    envelopment: int
    unsupplied: int
    reservoirs: int = 0


class CombatTable(StrictStruct, frozen=True):
    """Gives the result of an attack, by odds and modified die."""

    columns: Annotated[list[Column], NOT_EMPTY]
    lowest_roll: int
    results: Annotated[list[list[ResultCode]], NOT_EMPTY]
    modifiers: DieModifierTable

    def __post_init__(self) -> None:
        if any(len(row) != len(self.columns) for row in self.results):
            raise ValueError("every row of results needs one entry for each column")


class RaidRow(StrictStruct, frozen=True):
    """Gives one result of a raid on an airfield."""

    text: str
    destroyed: Count = 0
    grounded: bool = False
    raiders_lost: Count = 0


class AircraftTable(StrictStruct, frozen=True):
    """Gives the limits on aircraft, the results of raids, and the abstract air points."""

    base_capacity: Positive
    support: Count
    raiders: Count
    raid_lowest_roll: int
    raid: Annotated[list[RaidRow], NOT_EMPTY]
    points: Annotated[list[SideNumbers], NOT_EMPTY]
    """Abstract air points, by turn; the last entry goes on."""


class ForceZRow(StrictStruct, frozen=True):
    """Gives one result of a sortie by Force Z."""

    text: str
    closes: bool = False
    points: SideNumbers = SideNumbers()

    def __str__(self) -> str:
        gains = (("Japan", self.points.japan), ("Commonwealth", self.points.commonwealth))
        return self.text + "".join(f" ({side} +{points})" for side, points in gains if points)


class LossPointsTable(StrictStruct, frozen=True):
    """Gives what the enemy scores when a side loses or calls for something."""

    step: SideNumbers
    air_unit: SideNumbers
    optional_unit: SideNumbers


class KeyHexes(StrictStruct, frozen=True):
    """Names the hexes that the rules refer to."""

    singapore: str
    strait_staging: str
    land_entry: list[str]
    milestones: list[str]


class SingaporeTables(StrictStruct, frozen=True):
    """Holds all the numbers of Singapore's rules."""

    first_day: datetime.date
    days_a_turn: Annotated[int, msgspec.Meta(ge=1, le=31)]
    sites: KeyHexes
    terrain: dict[str, TerrainRow]
    movement: MovementTable
    stacking: StackingTable
    boats: BoatTable
    works: EngineeringTable
    supply: SupplyTable
    combat: CombatTable
    air: AircraftTable
    force_z: Annotated[list[ForceZRow], SIX]
    points: LossPointsTable

    def __post_init__(self) -> None:
        check_first_day(self.first_day)


class VictoryMargins(StrictStruct, frozen=True):
    """Gives the least lead that makes each degree of victory. Any smaller lead is narrow."""

    clear: Positive
    decisive: Positive

    def __post_init__(self) -> None:
        if self.decisive < self.clear:
            raise ValueError("a decisive victory needs at least the lead of a clear one")

    def degree(self, lead: int) -> str:
        return "decisive" if lead >= self.decisive else "clear" if lead >= self.clear else "narrow"


class SingaporeTerms(StrictStruct, frozen=True):
    """Holds what one Singapore scenario sets, apart from its units."""

    fall: Annotated[list[Count], NOT_EMPTY]
    """Japan's points for Singapore, by turn of the scenario; the last entry goes on."""
    round_cost: Count = 0
    """How much less Singapore is worth in each round of a turn after the first."""
    holds: Count = 0
    """The Commonwealth's points if it never falls."""
    objectives: dict[str, Count] = {}
    """The Commonwealth's points for each turn that ends with the hex in its hands."""
    objectives_need_supply: bool = False
    """Whether one of those scores only while a line of supply reaches it."""
    round_objectives: dict[str, Count] = {}
    """The Commonwealth's points for each round that ends with the hex in its hands."""
    margins: VictoryMargins | None = None
    """With none, a victory has no degree."""
    handicap: SideNumbers = SideNumbers()
    rounds: Annotated[int, msgspec.Meta(ge=1, le=12)] = 3
    """Rounds in a turn while the island is assailed."""
    shells: Count = 0
    """The most rounds in the game, counting each turn's first. With 0 there is no limit."""
    reservoirs: str = ""
    """The place from which the island has its water, if that counts in the scenario."""
    japan_holds: str = "Thailand"
    """Where Japan holds the towns at the start."""
    beaches: dict[str, Count] = {}
    """The turn from which each is open to a unit that may land anywhere."""
    force_z: list[str] = []
    """The landings that Force Z may sail against."""
    replacements: dict[str, list[Count]] = {}
    """By side, the turn on which each step comes."""
    positions: list[str] = []
    """Hexes that begin with a prepared position."""
    blown: list[str] = []
    """Hexsides whose bridge or causeway is down at the start."""

    def proviso(self, hex: str) -> str:
        """Returns the words to add to "holding" a scoring place, if that alone is not enough."""
        return " in supply" if self.objectives_need_supply and hex in self.objectives else ""
