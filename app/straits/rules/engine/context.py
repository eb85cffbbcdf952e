"""Defines the context that every rule is given, its state, and the steps still to happen."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Self, TypeVar

import msgspec
from msgspec import field
from msgspec.structs import replace

from straits.rules.engine import dice
from straits.rules.engine.actions import Action
from straits.rules.engine.components import GameData
from straits.rules.engine.errors import IllegalAction
from straits.rules.engine.events import SCORED, Event, EventType, Fact, Roll, ScoreReason
from straits.rules.engine.views import Result, ScoreLine, totals


class BaseState(msgspec.Struct, kw_only=True):
    """Holds what every game's state has. State is plain data, and changes in place.

    Every field that a save holds declares its stored name, so Python's names are free to change.
    """

    turn: int = field(name="turn")
    dice_rolled: dict[str, int] = field(name="drawn", default={})
    """How many dice have been rolled this turn, by what they were for."""
    points: dict[str, dict[str, int]] = field(name="points", default={})
    """The points scored, by side and by the id of a ScoreReason."""
    counted: dict[str, dict[str, tuple[int, str]]] = field(name="counted", default={})
    """By side and reason, how many things earned the points and the noun for them."""
    refereed: bool = field(name="refereed", default=False)
    """The players have agreed to referee mode."""
    result: Result | None = field(name="result", default=None)

    large_tables: ClassVar[Mapping[str, str]] = {}
    """The stored name of each dict that grows with the size of the game, by its attribute.

    The history copies their rows shallowly, so a row may hold nothing that changes in place.
    """

    def copy(self) -> Self:
        """Returns a deep copy."""
        return msgspec.json.decode(msgspec.json.encode(self), type=type(self))


S = TypeVar("S", bound=BaseState)
A = TypeVar("A", bound=Action)
T = TypeVar("T", bound="GameContext[Any]")


class Step(msgspec.Struct, Generic[T], frozen=True, tag_field="step"):
    """A step is something still to happen. Saves know each subclass by its `tag`."""

    def run(self, ctx: T, /) -> None:
        raise NotImplementedError


class Decision(Step[T], frozen=True):
    """A decision is a step that waits for one side. It leaves the stack before `apply` runs."""

    side: str = field(name="side")
    rule: ClassVar[str]
    seen_by: ClassVar[str] = ""
    """If the decision is made in the open, both players look at this side's secret-free view."""

    @property
    def viewer(self) -> str:
        return self.seen_by or self.side

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    def cited_rule(self, ctx: T, /) -> str:
        """Returns `rule`. A decision that several games share takes it from the context."""
        return self.rule

    def prompt(self, ctx: T, /) -> str:
        raise NotImplementedError

    def actions(self, ctx: T, /) -> list[Action]:
        raise NotImplementedError

    def apply(self, ctx: T, action: Action, /) -> None:
        raise NotImplementedError

    def sole_answer(self, ctx: T, /) -> Action | None:
        """Returns the answer to give for a player who has no choice.

        A decision overrides this to be asked anyway: to leave room for undo, or to keep a secret.
        """
        actions = self.actions(ctx)
        return actions[0] if len(actions) == 1 else None

    def without_selection(self) -> "Decision[T] | None":
        """Returns the same question with nothing chosen, if the referee may step in at it."""
        return None

    def preview(self, ctx: T, action: Action, /) -> object:
        """Returns what `action` would come to, with no die drawn and nothing changed."""
        raise self.unexpected(ctx, action)

    def expect(self, ctx: T, action: Action, kind: type[A], /) -> A:
        """Returns the action if it is of the one kind that answers, and refuses any other."""
        if not isinstance(action, kind):
            raise self.unexpected(ctx, action)
        return action

    def unexpected(self, ctx: T, action: Action, /) -> IllegalAction:
        question, rule = self.prompt(ctx), self.cited_rule(ctx)
        return IllegalAction(f"'{action}' does not answer the question: {question}", rule)


class GameContext(Generic[S]):
    """Holds a game in progress for its rules. Each game's subclass adds what they look up."""

    state: S
    side_names: Mapping[str, str] = {}
    """Each side's name as it stands in a sentence. If left empty, `Rules` fills it in."""
    side_adjectives: Mapping[str, str] = {}
    words_events = True
    """It is off in a world that nobody reads, whose events have no sentences."""

    def __init__(self, data: GameData, seed: int = 0) -> None:
        self.data = data
        self.board = data.board
        self.pending: list[Step[Any]] = []
        self.log: list[Event] = []
        self.undo_barrier = False
        """It is set when a die is rolled or a secret is shown, since undo must stop there."""
        self.dice = dice.Dice(seed)
        self._reason_sentences: dict[tuple[str, str], str] = {}

    @property
    def decision(self) -> Decision[Any] | None:
        """Gives the decision that waits for an answer, if there is one."""
        step = self.pending[-1] if self.pending else None
        return step if isinstance(step, Decision) else None

    def clear_caches(self) -> None:
        """Drops anything worked out from the state, which has changed."""

    def schedule(self, *steps: Step[Any]) -> None:
        """Makes these happen next, in this order."""
        self.pending.extend(reversed(steps))

    @property
    def dice_phase(self) -> str:
        """Tells the parts of a turn apart, so that each has dice of its own."""
        return ""

    def roll(
        self, side: str, purpose: str, subject: str, count: int = 1, sides: int = 6, need: int = 0
    ) -> Roll:
        """Rolls dice for one `subject`, such as the hex that is attacked.

        The faces follow from the turn, the phase, the side, the purpose and the subject. So one
        roll tells nothing of another, and a secret roll shifts no other.
        """
        rolled, turn = self.state.dice_rolled, f"{self.state.turn}/"
        if not next(iter(rolled), turn).startswith(turn):
            rolled.clear()
        occasion = self._occasion(subject)
        key = f"{occasion}/{side}/{purpose}"
        first = rolled.get(key, 0)
        rolled[key] = first + count
        self.undo_barrier = True
        faces = (self.dice.face(side, purpose, occasion, first + n, sides) for n in range(count))
        return Roll(side, purpose, tuple(faces), need)

    def roll_each(self, side: str, purpose: str, subjects: Iterable[str], need: int = 0) -> Roll:
        """Rolls one die for each of many subjects, none of which is rolled for twice in a phase."""
        self.undo_barrier = True
        faces = (self.dice.face(side, purpose, self._occasion(each), 0, 6) for each in subjects)
        return Roll(side, purpose, tuple(faces), need)

    def _occasion(self, subject: str) -> str:
        return f"{self.state.turn}/{self.dice_phase}/{subject}"

    def name(self, unit: str) -> str:
        return self.data.counters[unit].name

    def log_event(
        self,
        type: EventType,
        side: str = "",
        /,
        *,
        hexes: Sequence[str] = (),
        units: Sequence[str] = (),
        rolls: Sequence[Roll] = (),
        audience: str = "",
        rule: str = "",
        **facts: Fact,
    ) -> None:
        """Logs and words something that `side` did. `rule` takes the place of the type's own."""
        common = side, tuple(hexes), tuple(units), rule or type.rule, tuple(rolls), audience
        self._log(type, Event(self.state.turn, type.kind, "", *common, type=type.id, facts=facts))

    def _log(self, type: EventType, event: Event) -> None:
        if self.words_events:
            event = replace(event, text=type.sentence(self, event))
        self.log.append(event)

    def require_hex(self, hex: str) -> None:
        if hex not in self.board:
            raise IllegalAction(f"There is no hex {hex!r} on the map.")

    def score(
        self, side: str, reason: ScoreReason, points: int, count: int = 0, *, subject: str = ""
    ) -> None:
        """Gives a side points for `count` things, and says so in the log.

        Each `subject`, such as the name of a town, has its own line on the score sheet.
        """
        state, key = self.state, f"{reason.id}:{subject}" if subject else reason.id
        counts = state.counted.get(side, {})
        # Points that were saved with no count stay without one, rather than get too low a one.
        if count and (key in counts or key not in state.points.get(side, ())):
            before, _ = counts.get(key, (0, ""))
            state.counted[side] = counts | {key: (before + count, reason.noun)}
        if not points:
            return
        scored = state.points.setdefault(side, {})
        scored[key] = scored.get(key, 0) + points
        facts: dict[str, Fact] = {"reason": reason.id, "subject": subject, "count": count}
        audience = side if reason.secret else ""
        event = Event(state.turn, SCORED.kind, "", side, audience=audience, points=points)
        self._log(SCORED, replace(event, type=SCORED.id, facts=facts))

    def scores(self, viewer: str = "") -> tuple[ScoreLine, ...]:
        """Returns the score sheet: all of it, or as much as the side `viewer` may know."""
        counts = self.state.counted
        return tuple(
            ScoreLine(
                side, self._worded(side, key), points, *counts.get(side, {}).get(key, (0, ""))
            )
            for side, scored in sorted(self.state.points.items())
            for key, points in scored.items()
            if viewer in ("", side) or self.state.result or not _is_secret(key)
        )

    def state_for_view(self) -> S:
        """Returns a copy of the state with its score reasons worded, for a game with no secrets."""
        state = self.state.copy()
        tables: tuple[dict[str, Any], ...] = state.points, state.counted
        for table in tables:
            for side, by_key in table.items():
                table[side] = {self._worded(side, key): value for key, value in by_key.items()}
        return state

    def _worded(self, side: str, score_key: str) -> str:
        if (side, score_key) not in self._reason_sentences:
            id, _, subject = score_key.partition(":")
            reason = ScoreReason.by_id.get(id)
            sentence = reason.sentence(self, side, subject) if reason else score_key
            self._reason_sentences[side, score_key] = sentence
        return self._reason_sentences[side, score_key]

    def opponent(self, side: str) -> str:
        first, second = self.side_names
        return second if side == first else first

    def finish_on_points(self, outcome: EventType, **facts: Any) -> None:
        """Ends the game in favour of the higher total, which the verdict gives after `outcome`."""
        points = totals(self.side_names, self.scores())
        low, high = sorted(points.values())
        winner = None if low == high else max(points, key=points.__getitem__)
        self.finish(outcome.with_margin(), winner, high=high, low=low, **facts)

    def finish(self, outcome: EventType, winner: str | None = None, **facts: Any) -> None:
        """Ends the game. The sentence of the event `outcome` is the verdict."""
        self.log_event(outcome, winner=winner or "", **facts)
        scores, verdict = self.scores(), self.log[-1].text
        self.state.result = Result(winner, totals(self.side_names, scores), verdict, scores)
        self.pending.clear()


def _is_secret(score_key: str) -> bool:
    reason = ScoreReason.by_id.get(score_key.partition(":")[0])
    return reason is not None and reason.secret
