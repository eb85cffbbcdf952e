"""Defines a game's components: its counters, tables and setup, with the map and the errata."""

import datetime
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

import msgspec

from straits.hexmap import Board
from straits.hexmap.errata import Erratum, corrected
from straits.hexmap.picture import Picture
from straits.hexmap.spec import MapSpec, StrictStruct
from straits.rules.engine.views import CounterFace

Id = Annotated[
    str,
    msgspec.Meta(
        pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]*\Z",
        max_length=60,
        description="an id has up to 60 letters, digits, hyphens, dots and underscores, "
        "and no spaces.",
    ),
]
Colour = Annotated[
    str,
    msgspec.Meta(pattern=r"^#[0-9a-fA-F]{6}\Z", description='a colour is written as "#e9c65a".'),
]
Count = Annotated[int, msgspec.Meta(ge=0, le=999)]
Positive = Annotated[int, msgspec.Meta(ge=1, le=999)]
Need = Annotated[int, msgspec.Meta(ge=1, le=9)]
"""The lowest face that succeeds. No die reaches more than 6 without a modifier."""
NOT_EMPTY = msgspec.Meta(min_length=1)


def check_first_day(first_day: datetime.date) -> None:
    """Refuses a date so late that the calendar could end before the turn track does."""
    if first_day.year > 9000:
        raise ValueError("first_day is no later than the year 9000")


class Placement(StrictStruct, frozen=True):
    """Says where and when a unit comes into play."""

    at: str = ""
    """Hexes and zones, parted by spaces. The owner picks one hex of them."""
    turn: Count = 0
    """The turn of arrival, or 0 for a unit that is set up before play."""
    by: Literal["", "land", "rail", "sea"] = ""
    optional: bool = False
    lost: Count = 0
    """Steps already lost."""
    leaves: Count = 0
    """The turn on which it is withdrawn, or 0."""
    force: str = ""


class Formation(StrictStruct, frozen=True):
    """Gives the name and the colours that a group of counters shares."""

    name: str
    fill: Colour
    ink: Colour
    accent: Colour


class Counter(StrictStruct, frozen=True):
    """Describes one printed counter."""

    name: str
    label: str
    side: str
    kind: str
    formation: str
    values: dict[str, Count]
    reduced: dict[str, Count] = {}
    """The values that differ on the reverse."""
    symbol: str = ""
    size: str = ""
    traits: list[str] = []
    start: Placement | None = None
    """The set-up hex or entry turn that the counter bears."""
    front: str = ""
    back: str = ""
    """Picture files, shown in place of our drawing."""


class CounterSheet(StrictStruct, frozen=True):
    """Holds all of a game's counters and their formations."""

    formations: dict[str, Formation]
    units: dict[Id, Counter]

    def formation_for(self, side: str, kind: str) -> str:
        """Returns a new counter's formation: that of one like it, or the one named as its side."""
        counters = self.units.values()
        likest = max(counters, key=lambda c: (c.side == side, c.kind == kind), default=None)
        if likest and (likest.side == side or side not in self.formations):
            return likest.formation
        return side


class Setup(StrictStruct, frozen=True):
    """Describes a scenario, shipped or a player's own."""

    game: Id
    title: str
    last_turn: Positive
    first_turn: Positive = 1
    map: str = ""
    summary: str = ""
    briefing: str = ""
    duration: str = ""
    order: int = 0
    """Its place among the game's scenarios on the start screen."""
    from_counters: bool = False
    """Whether units that `units` leaves out start as their counters say."""
    omit: list[str] = []
    options: dict[str, bool] = {}
    zones: dict[str, list[str]] = {}
    """Named sets of hexes and regions."""
    terms: dict[str, Any] = {}
    """What the game itself needs, such as victory points."""
    units: dict[Id, Placement] = {}
    errata: list[Erratum] = []
    """The author's own corrections, which apply after the published ones and always."""
    counters: str = ""
    tables: str = ""
    """Files beside the setup, in place of the game's own. `map` may name one too."""


class SubGameComponents(StrictStruct, frozen=True):
    """Holds the counters and tables of a game that is played inside another."""

    counters: CounterSheet
    tables: dict[str, Any]


class Components(StrictStruct, frozen=True):
    """Holds everything as printed, with the errata beside it. A save has a copy."""

    map: MapSpec
    counters: CounterSheet
    tables: dict[str, Any]
    setup: Setup
    errata: list[Erratum] = []
    guest: SubGameComponents | None = None


class OptionalRule(msgspec.Struct, frozen=True):
    """Describes an optional rule that players can turn on or off."""

    id: str
    title: str
    text: str
    default: bool = True


ERRATA = OptionalRule(
    "errata", "Published errata", "Correct the map and the counters as published."
)


class GameData:
    """Holds the components as they are played with, after options and errata."""

    def __init__(
        self,
        components: Components,
        options: Mapping[str, bool],
        pictures: Mapping[str, Picture] | None = None,
        picture_faults: Sequence[str] = (),
    ) -> None:
        self.pictures = dict(pictures or {})
        """The pictures of the map and the counters, by the names that those give them."""
        self.picture_faults = picture_faults
        """Why each of the others could not be read."""
        self.components = components
        self.options = dict(options)
        self.setup = setup = components.setup
        self.published_errata = components.errata if options[ERRATA.id] else []
        errata = [*self.published_errata, *setup.errata]
        self.board = Board(components.map, errata, self.pictures)
        self.sheet = corrected(components.counters, "counters", errata)
        self.tables = corrected(components.tables, "tables", errata)
        self.counters = self.sheet.units
        self._hexes: dict[str, list[str]] = {}
        self.placements = {
            id: placement
            for id, counter in self.counters.items()
            if (placement := setup.units.get(id, counter.start if setup.from_counters else None))
            and id not in setup.omit
        }

    def placement(self, unit: str) -> Placement:
        """Returns a unit's placement, or a blank one if the setup leaves it out."""
        return self.placements.get(unit) or Placement()

    def face(self, unit: str, values: str) -> CounterFace:
        """Returns a counter's front in its formation's colours, with `values` along the bottom."""
        counter = self.counters[unit]
        colours = self.sheet.formations[counter.formation]
        return CounterFace(
            counter.label,
            counter.symbol,
            values,
            colours.fill,
            colours.ink,
            colours.accent,
            pictures=self.face_pictures(unit),
        )

    def face_pictures(self, unit: str) -> tuple[str, str] | msgspec.UnsetType:
        """Returns a counter's `CounterFace.pictures`."""
        counter = self.counters[unit]
        front, back = (self.pictures.get(name) for name in (counter.front, counter.back))
        if not (front or back):
            return msgspec.UNSET
        return front.digest if front else "", back.digest if back else ""

    def hexes(self, at: str) -> list[str]:
        """Returns the hexes that a list of hexes, zones and regions stands for."""
        if at not in self._hexes:
            self._hexes[at] = self._find_hexes(at)
        return list(self._hexes[at])

    def _find_hexes(self, at: str) -> list[str]:
        names = [name for word in at.split() for name in self.setup.zones.get(word, [word])]
        found = [name for name in names if name in self.board]
        if regions := set(names).difference(found):
            found += [h for h in self.board.hexes if self.board.spec.hexes[h].region in regions]
        return list(dict.fromkeys(found))
