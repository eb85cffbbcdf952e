"""Defines the keys of the Indian Ocean's tables.toml, and of the terms of a setup."""

import datetime
from typing import Annotated, Literal

import msgspec

from straits.hexmap.spec import StrictStruct
from straits.rules.engine.components import NOT_EMPTY, Count, Need, Positive, check_first_day
from straits.rules.naval.sides import BySide, Side

FIVE = msgspec.Meta(min_length=5, max_length=5)
Deed = Literal["port-hits", "merchants", "capital-steps", "carrier-steps", "air-steps", "guard"]


class HitNumbers(StrictStruct, frozen=True):
    """Holds the roll that hits each class of target."""

    battleship: Need
    cruiser: Need
    destroyer: Need
    shore: Need = 9


class NavalBase(StrictStruct, frozen=True):
    """Describes a port or airfield of one side."""

    side: Side
    complement: Count
    """Air steps."""
    worth: Count = 0
    """How many hits on its port score."""
    defence: Count = 0
    """The dice that it rolls at the bombers of each strike on it."""


class ShippingLane(StrictStruct, frozen=True):
    """Says whose merchant ships use a lane, and how many."""

    side: Side
    ships: Count


class SailingTable(StrictStruct, frozen=True):
    """Holds the numbers for speed and fuel."""

    cruise: Positive
    crawl: Positive
    """The speed of a ship that is out of fuel or water."""
    haste: Count
    """The extra fuel for each hex above cruising speed."""


class SearchTable(StrictStruct, frozen=True):
    """Holds the numbers for searches and contact reports."""

    arc: Annotated[int, msgspec.Meta(ge=1, le=360)]
    """Degrees for each step."""
    need: Annotated[list[Need], NOT_EMPTY]
    """To see a hex, by its distance; the last entry goes on."""
    night: int
    submarine: Need
    quality_submarine: int
    quality_night: int
    memory: Positive
    fastest: Positive
    fastest_submarine: Positive
    report: Literal["honest", "stronger", "weaker", "chance"] = "honest"
    """How a force that has no such order shapes the enemy's reports of it."""
    shadow: Need = 9
    """For aircraft to stay with ships. If no face is enough, aircraft do not shadow."""
    intercept: Need = 9
    """For a patrol to shoot down a step that is shadowing."""


class WeatherTable(StrictStruct, frozen=True):
    """Holds the numbers for rain squalls."""

    radius: Annotated[int, msgspec.Meta(ge=0, le=9)] = 0
    """The hexes from a squall's centre to its edge."""
    scatter: Annotated[int, msgspec.Meta(ge=0, le=30)] = 0
    """The hexes that each squall drifts before the first turn."""
    search: Count = 0
    """It is added to what a search needs to see a hex under a squall."""
    find: Count = 0
    """It is added to what a strike needs to find ships there."""


class AirTable(StrictStruct, frozen=True):
    """Holds the numbers for air strikes and relocation."""

    find: Annotated[list[Need], NOT_EMPTY]
    """For a strike to find ships at sea, by their distance."""
    find_night: int
    night_attack: int
    relocation: Positive
    overcrowding: Positive
    attack: dict[str, HitNumbers]
    choose_ships: bool = False
    """Whether a strike may name the class of ship that it attacks first."""
    wrong_arms: Count = 0
    """It is added to the need of bombers armed for the other target. With 0, none are armed."""
    turnaround: Count = 0
    """The turns after a strike on which its bombers cannot fly another."""
    sorties: BySide = BySide()
    """The strikes that each squadron can fly from a ship between visits to port. 0 is no limit."""
    deck_fire: Need = 9
    """For a squadron that is caught on deck to cost its carrier one more hit."""
    base_defence: Need = 9
    """For a die of a base's defence to destroy a step."""
    alert: Count = 0
    """The dice that a base's defence gains for each earlier turn on which it was raided."""


class FlakTable(StrictStruct, frozen=True):
    """Holds the numbers for anti-aircraft fire."""

    need: Need
    quarters: dict[str, Count]
    """Quarters of a factor for each step, by type."""
    flotilla: Count
    detached: Count
    port: Count


class SurfaceTable(StrictStruct, frozen=True):
    """Holds the numbers for shadowing, evasion and gunnery."""

    rounds: Positive
    shadow: Annotated[list[Count], FIVE]
    evade: Annotated[list[Count], FIVE]
    """The highest total of two dice that succeeds, from 2 slower to 2 faster."""
    evade_night: int
    columns: dict[str, Literal["battleship", "cruiser", "destroyer"]]
    gunnery: dict[str, HitNumbers]


class SubmarineTable(StrictStruct, frozen=True):
    """Holds the numbers for submarine attacks."""

    ace: int
    torpedo: HitNumbers
    depth_charge: Need


class RaidingTable(StrictStruct, frozen=True):
    """Holds the numbers for sinking merchant ships."""

    warships: Positive
    sunk: Annotated[list[Count], NOT_EMPTY]
    """By the die, from 1 or less upward."""
    submarine: int
    ace: int
    coast: Count
    regions: list[str]


class PointsTable(StrictStruct, frozen=True):
    """Holds the victory points."""

    air_step: Count
    bombing: Count
    port_hit: Count
    merchant: BySide
    """For sinking one of this side's."""
    delivered: Count


class OceanTables(StrictStruct, frozen=True):
    """Holds all of tables.toml."""

    bases: dict[str, NavalBase]
    lanes: dict[str, ShippingLane]
    sailing: SailingTable
    search: SearchTable
    air: AirTable
    flak: FlakTable
    surface: SurfaceTable
    submarines: SubmarineTable
    raiding: RaidingTable
    points: PointsTable
    weather: WeatherTable = WeatherTable()


class Objective(StrictStruct, frozen=True):
    """Describes a secret objective that a side may choose."""

    side: Side
    title: str
    text: str
    deed: Deed
    points: Count
    at_least: Count = 0
    enemy_at_most: Count | None = None
    """If given, it is the enemy's tally of the deed that counts."""
    cover: Count = 0
    """The turns for which the Allies must also have scored for the guard zone."""


class GuardZone(StrictStruct, frozen=True):
    """Scores for the Allies each turn that a carrier or battleship is at sea near a hex."""

    hex: str
    within: Count
    points: Count
    ships: Positive = 1
    """How many fleet carriers or battleships it takes, in one hex."""
    by_day: bool = False
    """Whether only the turns of daylight score."""
    undisturbed: bool = False
    """Whether a hex scores nothing on a turn when a ship in it has fought or been attacked."""
    near_carriers: Count = 0
    """If not 0, they must be this close to enemy carriers located this turn, or else inshore."""
    inshore: Count = 0
    """How close to the hex they score with no enemy near, if they otherwise need one."""

    @property
    def always_within(self) -> int:
        """Gives the distance from the hex at which ships score wherever the enemy is."""
        return min(self.inshore, self.within) if self.near_carriers else self.within


class OceanTerms(StrictStruct, frozen=True):
    """Holds the terms of a setup."""

    first_day: datetime.date
    """Turn 1 is its morning."""
    handicap: BySide = BySide()
    guard: GuardZone | None = None
    objectives: dict[str, Objective] = {}
    destinations: dict[str, str] = {}
    """By convoy."""
    courses: dict[str, str] = {}
    """By the name of a force: the waypoints that it starts with."""
    orders: dict[str, dict[str, str]] = {}
    searches: dict[str, Annotated[int, msgspec.Meta(ge=0, le=12)]] = {}
    """By squadron: the bearing that it starts with."""
    armed_for_land: list[str] = []
    """The bombers that do not start armed for ships."""
    squalls: Annotated[list[str], msgspec.Meta(max_length=40)] = []
    """The hexes from which the squalls are scattered."""

    def __post_init__(self) -> None:
        check_first_day(self.first_day)
