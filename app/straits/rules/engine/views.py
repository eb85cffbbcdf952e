"""Defines what one side may know of a game, in terms that suit any game."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

import msgspec
from msgspec import field

from straits.rules.engine.events import Event
from straits.rules.engine.words import with_count


class CounterFace(msgspec.Struct, frozen=True, cache_hash=True):
    """Describes what is printed on one side of a counter."""

    label: str
    symbol: str
    """The picture, such as infantry, armour or fighter."""
    values: str
    """The bottom line, such as 6-5-8."""
    fill: str
    ink: str
    accent: str
    """The formation's colour, behind the symbol."""
    size: str = ""
    """The echelon mark: II, III or X."""
    dots: int = 0
    """Stacking points."""
    reverse: bool = False
    """Whether this is the back, as for a reduced unit or aircraft that have flown."""
    pictures: tuple[str, str] | msgspec.UnsetType = msgspec.UNSET
    """The digests of the counter's own pictures, front and back, with "" for one that it lacks."""

    @property
    def picture(self) -> str:
        """Returns the digest of the picture that shows in place of our drawing, or ""."""
        return "" if self.pictures is msgspec.UNSET else self.pictures[self.reverse]


class UnitView(msgspec.Struct, frozen=True, cache_hash=True):
    """Describes a unit as one side sees it."""

    id: str
    name: str
    side: str
    kind: str
    hex: str | None
    face: CounterFace
    formation: str = ""
    box: str = ""
    """Where a unit off the map is, as a heading: "To arrive", "Offshore", "Eliminated"."""
    arrives: int | None = None
    optional: bool = False
    notes: tuple[str, ...] = ()
    """Short phrases for the stack viewer, such as "3 of 8 movement points left"."""
    badges: tuple[str, ...] = ()
    """Marks on the counter: done, unsupplied, stale."""
    within: str = ""
    """The unit that stands for it on the map: a ship's force, a squadron's ship or base."""
    strength: tuple[int, ...] = ()
    """What it adds to the total that its stack shows, such as its attack and its defence."""


class Marker(msgspec.Struct, frozen=True):
    """Describes something on the map that is not a unit, such as control or a blown bridge."""

    kind: str
    hex: str
    label: str
    side: str = ""
    towards: str | None = None
    """The hex across the hexside, for a marker that lies on one."""
    worth: str = ""
    """For the kind objective, a few letters to show beside the place's name, such as "15 VP"."""


class SideInfo(msgspec.Struct, frozen=True, omit_defaults=True):
    """Gives a side's id, name and colour."""

    id: str
    name: str
    colour: str
    plural: bool = False
    """Whether a name from a game's tables takes a plural verb."""


class TurnView(msgspec.Struct, frozen=True):
    """Describes one box of the turn track."""

    number: int
    date: str
    note: str = ""
    night: bool = False

    @property
    def title(self) -> str:
        return f"Turn {self.number}, {self.date}" if self.date else f"Turn {self.number}"


class ScoreLine(msgspec.Struct, frozen=True):
    """A score is one line of the score sheet."""

    side: str = field(name="side")
    reason: str = field(name="reason")
    points: int = field(name="points")
    count: int = field(name="count", default=0)
    """How many things earned the points, or 0 if they were not earned by the piece."""
    noun: str = field(name="noun", default="")
    """What was counted, such as "step", where the reason does not say."""

    @property
    def label(self) -> str:
        return with_count(self.reason, self.count, self.noun)


class Result(msgspec.Struct, frozen=True):
    """Says how a game ended."""

    winner: str | None = field(name="winner")
    points: dict[str, int] = field(name="points")
    verdict: str = field(name="verdict")
    """A sentence that says who won and why."""
    scores: tuple[ScoreLine, ...] = field(name="scores", default=())


def totals(sides: Iterable[str], scores: Sequence[ScoreLine]) -> dict[str, int]:
    return {side: sum(score.points for score in scores if score.side == side) for side in sides}


class ViewContent(msgspec.Struct, frozen=True, kw_only=True):
    """Holds the parts of a view that a game builds itself."""

    phase: str = ""
    track: tuple[TurnView, ...] = ()
    units: tuple[UnitView, ...] = ()
    markers: tuple[Marker, ...] = ()
    scores: tuple[ScoreLine, ...] = ()
    detail: Any = None
    """What the game adds."""
    guest: Any = None
    """While another game is being played inside this one, what that game adds."""


class View(ViewContent, frozen=True, kw_only=True):
    """Holds what `side` may know. It is built up, and is never a copy with the secrets cut out."""

    side: str
    sides: tuple[SideInfo, ...]
    turn: int
    active: str | None
    decision: str = ""
    """The kind of the pending decision, or nothing if it is over or secret."""
    prompt: str = ""
    rule: str = ""
    """The rulebook entry for the pending decision."""
    log: tuple[Event, ...] = ()
    result: Result | None = None
    refereed: bool = False

    def date(self, turn: int) -> str:
        """Names a turn as the turn track does, or returns "" for one that is not on it."""
        return next((each.date for each in self.track if each.number == turn), "")

    def is_night(self, turn: int) -> bool:
        return any(each.night for each in self.track if each.number == turn)

    def to_dict(self) -> dict[str, Any]:
        """Returns the view as JSON would hold it."""
        return msgspec.json.decode(msgspec.json.encode(self), type=dict[str, Any])


class Overlay(msgspec.Struct, frozen=True):
    """Describes hexes that the map can shade for one side, such as its air range."""

    kind: Literal["supply", "zones", "range", "room"]
    title: str
    text: str
    """How to read it."""
    rule: str
    hexes: frozenset[str] = frozenset()
    labels: dict[str, str] = {}
    """A word or two to write in a hex."""
    parts: dict[str, frozenset[str]] = {}
    """By hex, the share of `hexes` that is due to it: the reach of one base."""

    @classmethod
    def air_range(cls, reach: dict[str, frozenset[str]], rule: str) -> "Overlay":
        text = "Where its aircraft can reach. Click their hex to see those alone."
        return cls("range", "Air range", text, rule, frozenset().union(*reach.values()), {}, reach)

    @classmethod
    def base_room(cls, room: dict[str, int], what: str, rule: str) -> "Overlay":
        labels = {hex: f"{free} free" if free > 0 else "Full" for hex, free in room.items()}
        text = f"How many more {what} each of its bases can take."
        return cls("room", "Base room", text, rule, labels=labels)
