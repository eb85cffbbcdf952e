"""Events are the typed records of the log. Each game declares its own in `rules/events.py`."""

from collections.abc import Callable
from string import Formatter
from typing import Any, ClassVar

import msgspec
from msgspec import field
from msgspec.structs import replace

from straits.rules.engine.words import counted, listed, with_count

Fact = bool | int | str | tuple[int | str, ...]

REFEREE = "referee"
"""The audience of an event that both sides read only after the verdict."""
NOBODY = "nobody"
"""The audience of a record that is never a line of the log, such as a force's track."""
MOVES = frozenset({"move", "retreat", "advance"})
"""The kinds of event whose hexes are a path."""
BATTLES = frozenset({"combat", "battle"})
"""The kinds of event that begin a battle in their first hex."""
ROUTINE = frozenset({"move", "search", "signed", "clock", "draw", "flight", "handed-over"})
"""The kinds of event that the log folds away, and that a report leaves to its maps."""


class Roll(msgspec.Struct, frozen=True):
    """Holds the dice that one side rolled at once for one purpose."""

    side: str = field(name="side")
    purpose: str = field(name="purpose")
    faces: tuple[int, ...] = field(name="faces")
    need: int = field(name="need", default=0)
    """If not 0, each face of this or more is a hit."""

    @property
    def hits(self) -> int:
        return sum(face >= self.need for face in self.faces)


class Event(msgspec.Struct, frozen=True):
    """Records one thing that happened. It holds nothing that its audience may not know."""

    turn: int = field(name="turn")
    kind: str = field(name="kind")
    """Such as turn, phase, move, combat or loss. Turn and phase are headings."""
    text: str = field(name="text")
    """The sentence as it was worded then, in plain text. It is for showing, never for logic."""
    side: str = field(name="side", default="")
    """Who acted."""
    hexes: tuple[str, ...] = field(name="hexes", default=())
    """Where it happened; for a move, the whole path in order."""
    units: tuple[str, ...] = field(name="units", default=())
    rule: str = field(name="rule", default="")
    rolls: tuple[Roll, ...] = field(name="rolls", default=())
    audience: str = field(name="audience", default="")
    """The only side that may read it, or nothing if it is public."""
    points: int = field(name="points", default=0)
    """In an event of the kind score, what `side` has gained."""
    type: str = field(name="type", default="")
    """The id of its EventType. Events from a version 1 save have no type and no facts."""
    facts: dict[str, Fact] = field(name="facts", default={})
    """Its numbers and further ids, by name."""

    def __getitem__(self, fact: str) -> Any:
        return self.facts[fact]


class EventType(msgspec.Struct, frozen=True):
    """Declares one thing that can happen, and how the log words it."""

    id: str
    """Saves hold it. Like a rule's id it begins with the game, as in "leyte.ship-sunk"."""
    kind: str
    rule: str
    wording: str | Callable[[Any, Event], str]
    """A template for SentenceFormatter, or a function of the context and the event."""

    def sentence(self, ctx: Any, event: Event) -> str:
        if callable(self.wording):
            return self.wording(ctx, event)
        return SentenceFormatter(ctx, event).format(self.wording)

    def with_margin(self) -> "EventType":
        """Returns this ending of a game with who won on points, from `winner`, `high` and `low`."""

        def wording(ctx: Any, event: Event) -> str:
            margin = _VICTORY_ON_POINTS if event["winner"] else _DRAW_ON_POINTS
            return f"{self.sentence(ctx, event)} {SentenceFormatter(ctx, event).format(margin)}"

        return replace(self, wording=wording)


class ScoreReason(msgspec.Struct, frozen=True):
    """Declares one reason for scoring points, and how the score sheet words it."""

    id: str
    """The state holds it, followed by a colon and the subject if the points were given one."""
    wording: str
    """A template with the facts `subject` and `enemy`, who is the scoring side's opponent."""
    noun: str = ""
    """What is counted, such as "step", where the wording does not say."""
    secret: bool = False
    """Whether the enemy learns of these points only when the game is over."""

    by_id: ClassVar[dict[str, "ScoreReason"]] = {}

    def __post_init__(self) -> None:
        self.by_id[self.id] = self

    def sentence(self, ctx: Any, side: str, subject: str) -> str:
        event = Event(0, "", "", side, facts={"subject": subject, "enemy": ctx.opponent(side)})
        return SentenceFormatter(ctx, event).format(self.wording)


class SentenceFormatter(Formatter):
    """Fills in a template from an event.

    `{side}`, `{adjective}`, `{unit}`, `{units}`, `{hex}` and `{last_hex}` give the event's own by
    name. `{turn}` is its turn and `{roll}` its first roll. Any other is a fact, which may have
    a format: `{target:unit}`, `{to:hex}`, `{winner:side}`, `{enemy:adjective}`, `{lost:count step}`
    for "2 steps", or `{found:finds|misses}` for true and false. A tuple becomes "A, B and C".
    """

    def __init__(self, ctx: Any, event: Event) -> None:
        self._ctx, self._event = ctx, event

    def get_value(self, key: int | str, *_: object) -> object:
        event = self._event
        match key:
            case "side" | "adjective":
                return self.format_field(event.side, key)
            case "unit" | "units":
                return self.format_field(event.units[0] if key == "unit" else event.units, "unit")
            case "hex" | "last_hex":
                return self.format_field(event.hexes[0 if key == "hex" else -1], "hex")
            case "turn":
                return event.turn
            case "roll":
                return event.rolls[0]
        return event[str(key)]

    def format_field(self, value: Any, spec: str) -> str:
        if "|" in spec:
            return spec.split("|")[not value]
        if isinstance(value, tuple):
            return listed(self.format_field(each, spec) for each in value)
        match spec.partition(" "):
            case "unit", _, _:
                return str(self._ctx.name(value))
            case "hex", _, _:
                return str(self._ctx.board.name(value))
            case "side", _, _:
                return str(self._ctx.side_names[value])
            case "adjective", _, _:
                return str(self._ctx.side_adjectives[value])
            case "count", _, noun:
                return counted(value, *noun.split("/"))
        return format(value, spec)


def _scored(ctx: Any, event: Event) -> str:
    reason = ScoreReason.by_id[event["reason"]]
    label = with_count(
        reason.sentence(ctx, event.side, event["subject"]), event["count"], reason.noun
    )
    return f"{label}: {counted(event.points, 'point')} to {ctx.side_names[event.side]}."


def _ruling(ctx: Any, event: Event) -> str:
    counter, deed = ctx.data.counters.get(event["subject"]), event["deed"]
    joint = "to" if deed == "move" else "at"
    where = f" {joint} {ctx.board.name(event.hexes[0])}" if event.hexes else ""
    return f"The referee {RULINGS[deed]} {counter.name if counter else event['subject']}{where}."


def _hidden_ruling(_: Any, event: Event) -> str:
    return f"The referee {RULINGS[event['deed']]} an enemy counter."


RULINGS = {"move": "moved", "flip": "flipped", "add": "added", "remove": "removed"}
ALLOWANCE = ScoreReason("core.allowance", "Scenario allowance")
_VICTORY_ON_POINTS = "Victory for {winner:side}, {high} points to {low}."
_DRAW_ON_POINTS = "A draw, {high} all."

SCORED = EventType("core.score", "score", "", _scored)
DRAW_AGREED = EventType("core.draw-agreed", "result", "", "The players agree to a draw.")
RESIGNED = EventType("core.resigned", "result", "", "Victory for {winner_name}, by resignation.")
STANDING_ORDER = EventType(
    "core.standing-order",
    "standing-order",
    "core.standing-orders",
    "By the standing orders of {side}: {answer}.",
)
UNCHECKED = EventType(
    "core.unchecked",
    "unchecked",
    "core.mail",
    "The last file from {side} could not be checked, since the two copies have different rules.",
)
REFEREE_MODE = EventType(
    "core.referee-mode", "referee", "core.referee", "Referee mode is {on:on|off}."
)
REFEREE_ROLL = EventType(
    "core.referee-roll", "referee", "core.referee", "The referee rolled {roll.faces[0]}."
)
RULING = EventType("core.ruling", "referee", "core.referee", _ruling)
HIDDEN_RULING = EventType("core.hidden-ruling", "referee", "core.referee", _hidden_ruling)
