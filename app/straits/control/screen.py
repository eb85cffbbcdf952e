"""Everything that the window shows, as plain data. All text is plain, never markup."""

from dataclasses import dataclass, field
from typing import Literal

from straits.rules.core.events import Event
from straits.rules.core.views import UnitView, View


@dataclass(frozen=True, slots=True)
class Button:
    """Pressing it calls the controller's `press` with `key`."""

    key: str
    label: str
    tip: str = ""
    primary: bool = False
    enabled: bool = True
    checked: bool | None = None
    """Not None for a switch."""


@dataclass(frozen=True, slots=True)
class Glow:
    """A lit hex. Styles differ in shape as well as in colour."""

    hex: str
    style: Literal["reach", "rail", "boat", "choice", "target", "focus"]
    label: str = ""


@dataclass(frozen=True, slots=True)
class Arrow:
    """A line through hexes, with `label` at its head."""

    hexes: tuple[str, ...]
    style: Literal["move", "rail", "boat", "attack", "air"]
    label: str = ""
    waypoints: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Text:
    text: str
    style: Literal["heading", "body", "quiet", "figure"] = "body"
    """A figure is large, as for odds."""
    rule: str = ""
    """A rulebook entry to link to."""


@dataclass(frozen=True, slots=True)
class Facts:
    """Rows of a name and a value, such as die modifiers."""

    rows: tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Outcome:
    code: str
    text: str
    faces: tuple[int, ...]
    """The die faces that give it."""
    chance: float
    happened: bool = False


@dataclass(frozen=True, slots=True)
class Chances:
    outcomes: tuple[Outcome, ...]


@dataclass(frozen=True, slots=True)
class Dice:
    faces: tuple[int, ...]
    text: str


@dataclass(frozen=True, slots=True)
class Counters:
    """A row of counters. Clicking one calls the controller's `pick` with its id."""

    units: tuple[UnitView, ...]
    chosen: frozenset[str] = frozenset()
    pickable: bool = True


@dataclass(frozen=True, slots=True)
class Buttons:
    buttons: tuple[Button, ...]


Block = Text | Facts | Chances | Dice | Counters | Buttons


@dataclass(frozen=True, slots=True)
class Notice:
    """A refusal or a warning, with the rule behind it if there is one."""

    text: str
    rule: str = ""


@dataclass(slots=True)
class Screen:
    view: View
    prompt: str
    hint: str = ""
    """How to answer the prompt."""
    buttons: list[Button] = field(default_factory=list)
    """The few that belong in the prompt bar."""
    card: list[Block] = field(default_factory=list)
    """The question in full, beside the map."""
    ready: frozenset[str] = frozenset()
    """The units that can act."""
    selected: frozenset[str] = frozenset()
    glows: list[Glow] = field(default_factory=list)
    arrows: list[Arrow] = field(default_factory=list)
    notice: Notice | None = None
    can_undo: bool = False
    focus: tuple[str, ...] = ()
    """Hexes to bring into sight, when this differs from the last screen's."""
    news: tuple[Event, ...] = ()
    """What happened since the last screen, to animate."""
