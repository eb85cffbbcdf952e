"""Defines the contents of map.toml. Collections are keyed by id, so that errata can name them."""

from functools import lru_cache
from string import ascii_uppercase
from typing import Annotated, Literal

import msgspec

from straits.hexmap.grid import Cell, HexGrid, Point, Shifted

Extent = Annotated[int, msgspec.Meta(ge=1, le=400)]
Start = Annotated[int, msgspec.Meta(ge=0, le=9999)]
Latitude = Annotated[float, msgspec.Meta(ge=-90, le=90)]
Longitude = Annotated[float, msgspec.Meta(ge=-360, le=360)]


class StrictStruct(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Holds data that people type: a misspelt key is an error, not a silent default."""


class Axis(StrictStruct, frozen=True):
    """Says how a grid's columns, or its rows, are counted and written."""

    letters: Literal["", "AA", "AB"] = ""
    """Digits if empty. After Z come AA, BB and CC, or else AA, AB and AC."""
    digits: Annotated[int, msgspec.Meta(ge=1, le=6)] | None = None
    """The least digits. If it is left out, there are two, or more on a grid that runs past 99."""
    start: Annotated[int, msgspec.Meta(ge=-9999, le=9999)] | None = None
    """The count at the top left hex, with 1 for A. If it is left out, it is the grid's `first`."""
    descending: bool = False

    def count(self, first: int, steps: int) -> int:
        start = first if self.start is None else self.start
        return start - steps if self.descending else start + steps

    def label(self, count: int, digits: int) -> str:
        """Writes a count. There is no label for one below 0, or below A."""
        if count < (1 if self.letters else 0):
            return ""
        if not self.letters:
            return f"{count:0{self.digits or digits}}"
        rounds, letter = divmod(count - 1, len(ascii_uppercase))
        if self.letters == "AA":
            return ascii_uppercase[letter] * (rounds + 1)
        return self.label(rounds, digits) + ascii_uppercase[letter]


class Numbering(StrictStruct, frozen=True):
    """Says how a hex's number is made from its column and its row."""

    column: Axis = Axis()
    row: Axis = Axis()
    row_first: bool = False
    separator: Annotated[
        str,
        msgspec.Meta(
            pattern=r"^[-./,:_]?\Z", description="a separator is one of - . / , : _ or nothing."
        ),
    ] = ""
    slant: Literal[-1, 0, 1] = 0
    """Makes the rows (with pointed tops, the columns) diagonals, rising (1) or falling (-1)."""


class PictureFit(StrictStruct, frozen=True):
    """Pins a grid to a picture of the map."""

    file: str
    points: Annotated[list[tuple[str, float, float]], msgspec.Meta(min_length=3, max_length=3)]
    """The number of each of three hexes, and the x and y of its centre in the picture's pixels."""


class GridSpec(StrictStruct, frozen=True):
    """Describes the main grid, or an inset that counts as one of its hexes for distance."""

    columns: Extent
    rows: Extent
    origin: Point
    size: Annotated[float, msgspec.Meta(ge=5, le=500)] = 40.0
    first: tuple[Start, Start] = (1, 1)
    title: str = ""
    km: float = 0.0
    """The width of a hex on the ground."""
    counts_as: str = ""
    renumber: dict[str, str] = {}
    """Cells that bear a number from another grid, and so are that hex."""
    control: list[tuple[Latitude, Longitude, float, float]] = []
    """Latitude, longitude, x and y of the points that pin the grid to the earth."""
    pointed: bool = False
    shifted: Shifted = "even"
    """The columns that lie lower or, with pointed tops, the rows that lie further right."""
    stretch: Annotated[float, msgspec.Meta(ge=0.5, le=2)] = 1.0
    """A hex's height, as a share of a regular one's."""
    numbering: Numbering = Numbering()
    picture: PictureFit | None = None

    def __post_init__(self) -> None:
        if self.km and not 0.01 <= self.km <= 5000:
            raise ValueError("km is the width of a hex, from 0.01 to 5000")

    def to_grid(self) -> HexGrid:
        block = self.columns, self.rows, self.size, self.origin, self.first
        return HexGrid(*block, self.pointed, self.shifted, self.stretch)

    def numbers(self) -> dict[Cell, str]:
        """Returns each cell's number, such as 0719. One that counts below 0 or A has none."""
        block = self.columns, self.rows, 1, (0, 0), self.first  # Its size and place do not matter.
        printed = _printed_numbers(HexGrid(*block, self.pointed, self.shifted), self.numbering)
        return {cell: self.renumber.get(number, number) for cell, number in printed.items()}


@lru_cache(maxsize=12)  # Checking, loading and each edit of a map number all its grids again.
def _printed_numbers(grid: HexGrid, style: Numbering) -> dict[Cell, str]:
    axes = style.column, style.row
    steps = {cell: grid.steps_from_first(cell, style.slant) for cell in grid}
    counts = [
        {step: axis.count(grid.first[n], step) for step in {each[n] for each in steps.values()}}
        for n, axis in enumerate(axes)
    ]
    in_digits = (
        max(each.values()) for each, axis in zip(counts, axes, strict=True) if not axis.letters
    )
    digits = max(2, len(str(max(in_digits, default=0))))
    columns, rows = (
        {step: axis.label(count, digits) for step, count in each.items()}
        for each, axis in zip(counts, axes, strict=True)
    )
    labels = ((cell, (columns[column], rows[row])) for cell, (column, row) in steps.items())
    order = -1 if style.row_first else 1
    return {cell: style.separator.join(both[::order]) for cell, both in labels if all(both)}


class TerrainSpec(StrictStruct, frozen=True):
    """Names a kind of terrain, and says whether it is land, sea or both."""

    name: str
    land: bool = True
    sea: bool = False
    """Whether ships may enter. A coast is both; scenery out of play is neither."""
    colour: Annotated[
        str,
        msgspec.Meta(pattern=r"^(#[0-9a-fA-F]{6})?\Z", description='a colour is as "#e9c65a".'),
    ] = ""
    texture: str = ""
    """The pattern that it is drawn with. If it is left out, the terrain's id chooses one."""


class HexSpec(StrictStruct, frozen=True):
    """Gives one hex's terrain and region."""

    terrain: str
    region: str = ""
    """The country or state."""


class RouteSpec(StrictStruct, frozen=True):
    """Describes a road, railway or sea lane. Routes of a kind join in every hex that they share."""

    kind: Literal["road", "rail", "lane"]
    hexes: list[str]
    name: str = ""


class Place(StrictStruct, frozen=True):
    """Describes a city, town or site on the map."""

    name: str
    hex: str
    kind: Literal["city", "town", "site"] = "town"
    has: list[Literal["port", "airfield", "beach"]] = []
    also: list[str] = []
    """Modern names and other spellings."""
    lat: Latitude | None = None
    lon: Longitude | None = None


class MapSpec(StrictStruct, frozen=True):
    """Holds a whole map as its file gives it."""

    id: str
    title: str
    size: Point
    """Width and height of the whole sheet in map units, from (0, 0)."""
    grids: dict[str, GridSpec]
    terrain: dict[str, TerrainSpec]
    hexes: dict[str, HexSpec]
    hexsides: dict[str, list[str]] = {}
    """Features by hexside, such as "0316-0416" = ["closed"]; the lower number comes first."""
    links: list[tuple[str, str]] = []
    """Hexes that are adjacent although they lie on different grids."""
    routes: dict[str, RouteSpec] = {}
    unjoined: dict[str, list[str]] = {}
    """By hex, the routes that meet no other route there."""
    places: dict[str, Place] = {}


NO_MAP = MapSpec("", "", (0, 0), {}, {}, {})
"""For a game that is played without one."""
