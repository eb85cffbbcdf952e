"""Describes everything that the window shows, as plain data. No text in it is markup."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import ClassVar, Literal

from msgspec import Struct

from straits.control.commands import Command
from straits.control.strike_scene import StrikeScene
from straits.files.notes import Note
from straits.rules.engine.events import Event
from straits.rules.engine.views import CounterFace, SideInfo, UnitView, View

HighlightStyle = Literal["reach", "rail", "boat", "choice", "target", "focus"]
ArrowStyle = (
    Literal["move", "rail", "boat", "attack", "air", "ruler", "course", "track"]
    | Literal["trail", "retreat", "flight", "reported", "attacked", "note"]
)
AreaStyle = (
    Literal["arc", "chosen-arc", "searched", "possible", "range", "supply", "zone", "cover", "base"]
    | Literal["threat", "scoring", "note", "rain"]
)


class Button(Struct, frozen=True):
    """Describes a button. Pressing it calls the controller's `press` with `command`."""

    command: Command
    label: str
    tip: str = ""
    primary: bool = False
    enabled: bool = True
    checked: bool | None = None
    """Whether a switch is on. It is None for an ordinary button."""


class Highlight(Struct, frozen=True):
    """Lights a hex on the map. Styles differ in shape as well as in colour."""

    hex: str
    style: HighlightStyle
    label: str = ""


class Arrow(Struct, frozen=True):
    """Draws a line through hexes, with `label` at its head."""

    hexes: tuple[str, ...]
    style: ArrowStyle
    """A course is a standing order, drawn lightly. A track is where a force has been. A reported
    line joins two reports of one contact, whose way between them is not known."""
    label: str = ""
    waypoints: tuple[str, ...] = ()
    colour: str = ""
    """A side's colour, for a track, a replay's orders and the lines of a `MapRecap`."""


class Area(Struct, frozen=True):
    """Shades hexes as one shape, under the counters."""

    hexes: frozenset[str]
    style: AreaStyle
    """A threat is where an enemy can reach. A scoring area earns points."""
    label: str = ""
    label_hex: str = ""
    """Where the label goes, if not on the northern edge."""


class OrderMarks(Struct, frozen=True):
    """Holds what the map shows of the orders that a side has given, such as courses."""

    arrows: tuple[Arrow, ...] = ()
    areas: tuple[Area, ...] = ()


class Loss(Struct, frozen=True):
    """Says what one unit, or one kind of unit, has lost."""

    side: str
    name: str
    steps: int = 1
    outcome: str = ""
    """A word to show in place of the steps, such as "sunk" or "eliminated"."""
    wreck: CounterFace | None = None
    """Its counter, if it was destroyed."""
    hex: str = ""
    """Where to show it, if it was not lost in the battle that began last."""
    noun: str = ""
    """What `steps` counts, such as "ship" or "hit", if it is not the steps of one unit."""


class BattleMark(Struct, frozen=True):
    """Marks a hex where `side` attacked, or where something else of note happened."""

    hex: str
    side: str
    title: str
    die: int = 0
    losses: tuple[Loss, ...] = ()
    fought: bool = True
    """False for losses or news with no battle."""


class Wreck(Struct, frozen=True):
    """Marks where a unit was destroyed."""

    hex: str
    face: CounterFace


class MapRecap(Struct, frozen=True):
    """Holds what the map shows of some past events: who moved, who fought and what was lost."""

    trails: tuple[Arrow, ...] = ()
    moved: frozenset[str] = frozenset()
    battles: tuple[BattleMark, ...] = ()
    wrecks: tuple[Wreck, ...] = ()

    @property
    def hexes(self) -> tuple[str, ...]:
        """Lists where it all happened, the latest battle first."""
        ends = (
            trail.hexes[end] for trail in self.trails if trail.style != "flight" for end in (-1, 0)
        )
        return tuple(dict.fromkeys([*(mark.hex for mark in reversed(self.battles)), *ends]))


class Text(Struct, frozen=True):
    """Shows a line or a paragraph on the card."""

    text: str
    style: Literal["heading", "body", "quiet", "figure", "caption"] = "body"
    """A figure is large, as for odds."""
    rule: str = ""
    """A rulebook entry to link to."""


class Facts(Struct, frozen=True):
    """Shows rows of a name and a value on the card, such as die modifiers."""

    rows: tuple[tuple[str, str], ...]


class DieOutcome(Struct, frozen=True):
    """Holds one possible result of a die roll, and its chance."""

    code: str
    text: str
    faces: tuple[int, ...]
    """The die faces that give it."""
    chance: float
    happened: bool = False


class Chances(Struct, frozen=True):
    """Shows on the card each result that a die roll may give."""

    outcomes: tuple[DieOutcome, ...]
    dice: int = 1
    """With more than one, the outcomes' faces are totals."""

    @classmethod
    def by_face(cls, results: Sequence[tuple[str, str]]) -> "Chances":
        """Groups the faces of a die by the code and the words that each gives."""
        faces: dict[tuple[str, str], list[int]] = {}
        for face, result in enumerate(results, 1):
            faces.setdefault(result, []).append(face)
        rows = (DieOutcome(*key, tuple(on), len(on) / len(results)) for key, on in faces.items())
        return cls(tuple(rows))


class DiceRoll(Struct, frozen=True):
    """Shows on the card the dice that were rolled, and what came of them."""

    faces: tuple[int, ...]
    text: str
    need: int = 0
    """If not 0, the faces of this or more are hits."""


class Counters(Struct, frozen=True):
    """Shows a row of counters. Clicking one calls the controller's `pick` with its id."""

    units: tuple[UnitView, ...]
    chosen: frozenset[str] = frozenset()
    pickable: bool = True


class Buttons(Struct, frozen=True):
    """Shows a group of buttons on the card."""

    buttons: tuple[Button, ...]


class Setting(Struct, frozen=True):
    """Shows a label and a few buttons on one line, of which one is checked."""

    label: str
    buttons: tuple[Button, ...]


class SliderSetting(Struct, frozen=True):
    """Shows a slider. Moving it calls the controller's `press` with `command(value)`."""

    command: Callable[[int], Command]
    label: str
    value: int
    low: int
    high: int


class Timetable(Struct, frozen=True):
    """Shows a grid of what moves when, with the present column marked."""

    columns: tuple[str, ...]
    rows: tuple[tuple[str, tuple[bool, ...]], ...]
    now: tuple[int, ...] = ()


CardBlock = (
    Text | Facts | Chances | DiceRoll | Counters | Buttons | Setting | SliderSetting | Timetable
)


def event_block(event: Event) -> CardBlock:
    """Shows a line of the log on the card, with its dice if it has any."""
    if faces := tuple(face for roll in event.rolls for face in roll.faces):
        return DiceRoll(faces, event.text, event.rolls[0].need)
    return Text(event.text, "heading", event.rule) if event.kind == "battle" else Text(event.text)


class ShipGauge(Struct, frozen=True):
    """Shows how much a ship has left of something, such as steps or fuel."""

    name: str
    value: int
    full: int


class DisplayedShip(Struct, frozen=True):
    """Describes a ship on the task force display."""

    unit: UnitView
    gauges: tuple[ShipGauge, ...] = ()
    facts: str = ""
    aboard: tuple[UnitView, ...] = ()
    button: Button | None = None


class DisplayedForce(Struct, frozen=True):
    """Describes a force on the display. Dropping ships on it calls the controller's `assign`."""

    id: str
    title: str
    facts: str
    ships: tuple[DisplayedShip, ...]


class TaskForceDisplay(Struct, frozen=True):
    """Describes the forces in one hex. Ships dropped on the empty one form a new force."""

    title: str
    forces: tuple[DisplayedForce, ...]
    close: Button


class GamePanel(Struct, frozen=True):
    """Is the base of what a game shows in a widget of its own; see `GameModule.panels`."""

    replaces_map: ClassVar[bool] = False
    """Whether it takes the map's place. Otherwise it lies below the map."""
    noun: ClassVar[str] = "panel"
    """What hints call it, if it replaces the map."""

    @property
    def has_ready_piece(self) -> bool:
        """Tells the guide whether something on the panel can act."""
        return False


class Curtain(Struct, frozen=True):
    """Hides everything until the next player confirms, which calls the controller's `lift`."""

    side: SideInfo
    text: str


class Notice(Struct, frozen=True):
    """Holds a refusal or a warning, with the rule behind it if there is one."""

    text: str
    rule: str = ""


class MailStatus(Struct, frozen=True):
    """Holds what the window shows of the exchange of files in a game by mail."""

    our_move: bool
    waiting: bool
    """Whether the latest file is ours."""
    lines: tuple[str, ...]
    """The conversation so far."""
    draft: str
    file: Path | None
    """Our latest file, while it waits for an answer."""
    folder: str
    consents: tuple[str, ...]


class Screen(Struct):
    """Holds all that the window shows of a game at one moment."""

    view: View
    prompt: str
    hint: str = ""
    """How to answer the prompt."""
    buttons: list[Button] = []
    """The few buttons that belong in the prompt bar."""
    card: list[CardBlock] = []
    """The question in full, beside the map."""
    ready: frozenset[str] = frozenset()
    """The units that can act."""
    to_act: frozenset[str] = frozenset()
    """The units that have still to act, which are counted and pointed to."""
    selected: frozenset[str] = frozenset()
    spread: frozenset[str] = frozenset()
    """Units whose stacks are laid out side by side, so that each counter can be clicked."""
    recap: MapRecap = MapRecap()
    notes: tuple[Note, ...] = ()
    scenes: tuple[StrikeScene, ...] = ()
    """The air strikes of the last turn, or of one step of a replay."""
    replayed: bool = False
    """Whether it is a step of a replay, whose scenes are played even if they have been seen."""
    highlights: list[Highlight] = []
    arrows: list[Arrow] = []
    areas: list[Area] = []
    display: TaskForceDisplay | None = None
    panel: GamePanel | None = None
    curtain: Curtain | None = None
    """While there is one, the rest of the screen holds nothing that either side may not know."""
    notice: Notice | None = None
    mail: MailStatus | None = None
    can_undo: bool = False
    can_redo: bool = False
    focus: tuple[str, ...] = ()
    """Hexes to bring into sight, when this differs from the last screen's."""
    news: tuple[Event, ...] = ()
    """What happened since the last screen, to animate."""

    @classmethod
    def behind_curtain(cls, view: View, notice: Notice | None) -> "Screen":
        """Builds the curtain from only the turn and whose it is, which both sides know."""
        side = next(side for side in view.sides if side.id == view.side)
        bare = View(
            side=side.id, sides=view.sides, turn=view.turn, active=view.active, track=view.track
        )
        curtain = Curtain(side, f"Turn {view.turn} · {view.date(view.turn)}")
        return cls(bare, "", curtain=curtain, notice=notice)

    def point_out(self, hexes: Iterable[str], style: HighlightStyle) -> None:
        """Lights some hexes and brings them into sight."""
        self.focus = tuple(hexes)
        self.highlights = [Highlight(hex, style) for hex in self.focus]

    @property
    def map_replaced(self) -> bool:
        return self.panel is not None and self.panel.replaces_map

    @property
    def surface(self) -> str:
        """Names what is played on, for a hint: the map, or the panel that replaces it."""
        return self.panel.noun if self.panel and self.panel.replaces_map else "map"
