"""Defines the keys of Leyte Gulf's tables.toml, and of the terms of a setup."""

import datetime
from typing import Annotated, Literal

import msgspec

from straits.hexmap.spec import StrictStruct
from straits.rules.engine.components import NOT_EMPTY, Count, Positive, check_first_day
from straits.rules.naval.sides import BySide, Side

Results = Annotated[
    str,
    msgspec.Meta(
        pattern=r"^((-|D|DS|S|G) ){6}(-|D|DS|S|G)\Z",
        description='write seven results, each -, D, DS, S or G, as in "- - - D DS DS S".',
    ),
]
"""For a modified die of 1 to 7."""
Risks = Annotated[
    str,
    msgspec.Meta(
        pattern=r"^((-|X+) ){5}(-|X+)\Z",
        description='write six entries, each - or a row of X, as in "X XX - - - -".',
    ),
]
"""For the unmodified die."""
ImpulseNumber = Annotated[int, msgspec.Meta(ge=1, le=4)]
Column = Literal["giant", "battleship", "cruiser", "carrier", "soft"]


class WeaponRow(StrictStruct, frozen=True):
    """Holds one weapon's results against each class of target."""

    giant: Results
    battleship: Results
    cruiser: Results
    carrier: Results
    soft: Results
    ground: Results = "- - - - - - -"
    risk: Risks = "- - - - - -"


class MovementSchedule(StrictStruct, frozen=True):
    """Lists the impulses of a full day in which ships of each speed move."""

    fast: list[ImpulseNumber]
    standard: list[ImpulseNumber]
    slow: list[ImpulseNumber]
    very_slow: list[ImpulseNumber]
    damaged: list[ImpulseNumber]
    submarine: list[ImpulseNumber]


class AirTable(StrictStruct, frozen=True):
    """Holds the numbers for air range and scouting."""

    extended: Count
    """Hexes beyond a unit's range."""
    extended_factors: Count
    detection: Annotated[list[Positive], NOT_EMPTY]
    """The face that finds a force 1, 2, 3 hexes away; the last entry goes on."""
    sorties: Count = 0
    """The strikes that each carrier air unit can fly in a game, or 0 for no limit."""
    alert_factors: Count = 0
    """The defence factors that an airfield gains once it has been attacked."""


class BattleTable(StrictStruct, frozen=True):
    """Holds the numbers for surface battles."""

    rounds: Positive
    japan_surprises: Count
    """On this face or less."""
    allies_surprise: Count
    """On this face or more."""
    shift: Count


class PointsTable(StrictStruct, frozen=True):
    """Holds the victory points."""

    sites: dict[str, Count]
    """By landing site, for each transport and full day."""
    second_carrier: Count
    fleet_sunk: Count
    troops: Count
    troops_damaged: Count
    air_unit: Count


class LeyteTables(StrictStruct, frozen=True):
    """Holds all of tables.toml."""

    markers: Annotated[int, msgspec.Meta(ge=1, le=20)]
    alert: Count
    bases: dict[str, Side]
    troops_land: list[str]
    schedule: MovementSchedule
    columns: dict[str, Column]
    weapons: dict[str, WeaponRow]
    air: AirTable
    report_fails: BySide
    battle: BattleTable
    points: PointsTable
    submarine_attacks: Count = 0
    """The attacks that each submarine can make in a game, or 0 for no limit."""


class LeyteTerms(StrictStruct, frozen=True):
    """Holds the terms of a setup."""

    first_day: datetime.date
    marked: list[Count] = []
    """The turns on which very slow ships move."""
    handicap: BySide = BySide()
    replacements: dict[Side, list[Count]] = {}
    """The turns on which a lost air unit comes back."""
    courses: dict[str, str] = {}
    """By the name of a force: the waypoints that it starts with."""
    decoy_points: Count = 0
    """For each Japanese carrier that is near the transports at dusk."""
    decoy_range: Count = 0
    """How near, in hexes."""
    breakthrough_points: list[Count] = []
    """For each Japanese battleship that comes up to the transports: by day, the last going on."""
    idle_points: Count = 0
    """To the Allies, for each Japanese battleship afloat at the end that never did so."""

    def __post_init__(self) -> None:
        check_first_day(self.first_day)
