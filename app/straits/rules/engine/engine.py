"""Runs a game: it applies and undoes actions, and gives each side its view."""

import operator
from collections.abc import Mapping
from functools import cache, reduce
from typing import Any

import msgspec
from msgspec import field

from straits.rules.engine import referee
from straits.rules.engine.actions import Action, AgreeDraw, Referee, Resign, parse
from straits.rules.engine.components import GameData
from straits.rules.engine.context import Decision, GameContext
from straits.rules.engine.dice import Dice
from straits.rules.engine.errors import Fault, IllegalAction
from straits.rules.engine.events import DRAW_AGREED, REFEREE, RESIGNED, STANDING_ORDER, Event
from straits.rules.engine.history import History, Position
from straits.rules.engine.rules import ReferenceTable, Rules
from straits.rules.engine.standing_orders import GivenOrders, StandingAnswer
from straits.rules.engine.views import Result, View

_encode = msgspec.json.Encoder().encode


class Snapshot(msgspec.Struct, frozen=True):
    """Holds a position as JSON, with the lengths that the log and the record had then."""

    position: msgspec.Raw
    logged: int
    recorded: int


class EarlierSeed(msgspec.Struct, frozen=True):
    """Records a seed that rolled the dice until the record reached the length `until`."""

    seed: int = field(name="seed")
    until: int = field(name="until")


class SavedGame(msgspec.Struct, frozen=True):
    """Holds how far a game has come: all that play needs besides its GameData."""

    seed: int
    position: msgspec.Raw
    log: list[Event]
    record: list[str]
    undoable: int = 0
    earlier_seeds: tuple[EarlierSeed, ...] = ()


@cache
def position_type(rules: type[Rules[Any]]) -> Any:
    """Returns the type of a game's stored positions."""
    position: Any = Position
    return position[rules.state, reduce(operator.or_, rules.steps)]


@cache
def _decoder(rules: type[Rules[Any]]) -> "msgspec.json.Decoder[Position[Any, Any]]":
    return msgspec.json.Decoder(position_type(rules))


class Engine:
    """Plays one game, which always waits on one decision of one side until it is over."""

    def __init__(self, rules: Rules[Any], data: GameData, start: int | Dice | SavedGame) -> None:
        """Begins a game from a seed or from dice, or resumes a saved one."""
        self.rules = rules
        self.data = data
        self.named_sides = rules.sides_in(data)
        self.seed = start if isinstance(start, int) else start.seed
        self.context = rules.context(data, self.seed)
        self._record: list[str] = []
        self.history = History()
        self.earlier_seeds: tuple[EarlierSeed, ...] = ()
        self.undoable = 0
        """How many of the latest actions can be taken back."""
        self._undone: list[str] = []
        """The actions that undo has taken back, the next to do again last."""
        self._actions: list[Action] | None = None
        self._readable: dict[tuple[str, ...], tuple[int, tuple[Event, ...]]] = {}
        """By audiences, how much of the log has been looked through, and what they may read."""
        if isinstance(start, Dice):
            self.context.dice = start
        if isinstance(start, SavedGame):
            self.restore(start)
        else:
            self._begin()

    def _begin(self) -> None:
        self.rules.begin(self.context)
        self._run()

    @property
    def sides(self) -> tuple[str, ...]:
        return tuple(side.id for side in self.rules.sides)

    def side_name(self, side: str) -> str:
        return next(known.name for known in self.named_sides if known.id == side)

    @property
    def secrets(self) -> bool:
        """Says whether the sides know different things."""
        return self.rules.keeps_secrets(self.data)

    @property
    def decision(self) -> Decision[Any] | None:
        ctx: GameContext[Any] = self.context
        return ctx.decision

    @property
    def active(self) -> str | None:
        """Gives the side to decide, or None once the game is over."""
        return decision.side if (decision := self.decision) else None

    @property
    def result(self) -> Result | None:
        result: Result | None = self.context.state.result
        return result

    @property
    def record(self) -> list[str]:
        """Lists the actions so far, as text."""
        return list(self._record)

    @property
    def can_undo(self) -> bool:
        return self.undoable > 0 and any(self.history.entries[-1:])

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def actions(self) -> list[Action]:
        """Returns what the active side may do. Big choices come in steps."""
        if self._actions is None:
            self._actions = decision.actions(self.context) if (decision := self.decision) else []
        return list(self._actions)

    def apply(self, action: Action | str) -> None:
        """Does the action whole, or raises IllegalAction and changes nothing."""
        self._apply(action)

    def standing_answer(self, orders: Mapping[str, GivenOrders]) -> StandingAnswer | None:
        """Returns what answers the pending decision, from the standing orders of some sides."""
        if (decision := self.decision) is None or decision.side not in orders:
            return None
        return self.rules.standing_answer(self.context, decision, orders[decision.side])

    def apply_standing_answer(self, answer: StandingAnswer) -> None:
        """Does what a standing order says, with a line in the log. It cannot be undone."""
        self._apply(answer.action, answer.words)
        self.undoable = 0

    def follow_standing_orders(self, orders: Mapping[str, GivenOrders]) -> None:
        """Plays on until a decision is one that those sides' orders leave to a player."""
        while answer := self.standing_answer(orders):
            self.apply_standing_answer(answer)

    def _apply(self, action: Action | str, standing_order: str = "") -> None:
        decision = self._waiting()
        action = self.checked(action)
        logged, recorded = len(self.context.log), len(self._record)
        position = Position(self.context.state, self.context.pending)
        self.history.append(position, decision.side, logged, self.undoable)
        self.context.undo_barrier = False
        try:
            if standing_order:
                self.context.log_event(STANDING_ORDER, decision.side, answer=standing_order)
            if isinstance(action, Resign | AgreeDraw):
                self._concede(action)
            elif isinstance(action, Referee):
                self._actions = None
                referee.apply_ruling(self.rules, self.context, decision, action)
                self._run()
            else:
                self._answer(decision, action)
                self._run()
        except BaseException:
            self._go_back(Snapshot(self.history.position(recorded), logged, recorded))
            raise
        self._record.append(str(action))
        if self._undone and self._undone.pop() != self._record[-1]:
            self._undone.clear()
        final = self.context.undo_barrier or self.active != decision.side
        self.undoable = 0 if final else self.undoable + 1

    def preview(self, action: Action | str) -> object:
        """Returns what an action would come to, or refuses it. It rolls and changes nothing."""
        return self._waiting().preview(self.context, self.checked(action))

    def undo(self) -> None:
        """Takes back the last action, if no die, reveal or change of side has come since."""
        if not self.can_undo or (past := self.history.entries[-1]) is None:
            reason = "Undo goes back only to the last die roll, reveal or change of side."
            raise IllegalAction(reason, "core.undo")
        recorded, action = len(self._record) - 1, self._record[-1]
        self._go_back(Snapshot(self.history.position(recorded), past.logged, recorded))
        self._undone.append(action)
        self.undoable -= 1

    def redo(self) -> None:
        """Does again the action that `undo` last took back, if no other has been taken since."""
        if not self._undone:
            raise IllegalAction("There is nothing to redo.", "core.undo")
        self.apply(self._undone[-1])

    def view(self, side: str) -> View:
        """Returns all that `side` may know."""
        if side not in self.sides:
            raise ValueError(f"There is no side {side!r}. Sides: {', '.join(self.sides)}.")
        content = self.rules.build_view(self.context, side)
        kind = prompt = rule = ""
        if (decision := self.decision) is None:
            prompt = self.result.verdict if self.result else ""
        elif decision.side == side or decision.seen_by or not self.secrets:
            kind, prompt = decision.kind, decision.prompt(self.context)
            rule = decision.cited_rule(self.context)
        else:
            prompt = f"Waiting for {self.side_name(decision.side)}."
        return View(
            side=side,
            sides=self.named_sides,
            turn=self.context.state.turn,
            active=self.active,
            decision=kind,
            prompt=prompt,
            rule=rule,
            log=self._log_for(("", *self.sides, REFEREE) if self.result else ("", side)),
            result=self.result,
            refereed=self.context.state.refereed,
            **msgspec.structs.asdict(content),
        )

    def _log_for(self, audiences: tuple[str, ...]) -> tuple[Event, ...]:
        log, (read, events) = self.context.log, self._readable.get(audiences, (0, ()))
        events += tuple(event for event in log[read:] if event.audience in audiences)
        self._readable[audiences] = len(log), events
        return events

    def reference_tables(self) -> list[ReferenceTable]:
        return self.rules.reference_tables(self.context)

    def faults(self) -> list[Fault]:
        """Returns every broken invariant of the position."""
        faults = self.rules.state_faults(self.context)
        if not (faults or self.result or (self.active in self.sides and self.actions())):
            faults.append(Fault("The game is not over, but nobody can act."))
        return faults

    def snapshot(self) -> Snapshot:
        position = _encode(Position(self.context.state, self.context.pending))
        return Snapshot(msgspec.Raw(position), len(self.context.log), len(self._record))

    def saved_game(self) -> SavedGame:
        log, record = list(self.context.log), list(self._record)
        position = self.snapshot().position
        return SavedGame(self.seed, position, log, record, self.undoable, self.earlier_seeds)

    def restore(self, saved: SavedGame) -> None:
        """Puts the game back as it was saved."""
        if saved.seed != self.seed:
            self.seed, self.context = saved.seed, self.rules.context(self.data, saved.seed)
        self.context.log, self._record = list(saved.log), list(saved.record)
        self.undoable, self.earlier_seeds = saved.undoable, saved.earlier_seeds
        self._undone.clear()
        self._go_back(Snapshot(saved.position, len(saved.log), len(saved.record)))

    def reseed(self, seed: int) -> None:
        """Rolls other dice from here on. The old seed is kept for the earlier positions."""
        earlier = *self.earlier_seeds, EarlierSeed(self.seed, len(self._record))
        changes = {"seed": seed, "undoable": 0, "earlier_seeds": earlier}
        self.restore(msgspec.structs.replace(self.saved_game(), **changes))

    def _waiting(self) -> Decision[Any]:
        if (decision := self.decision) is None:
            raise IllegalAction("The game is over.")
        return decision

    def checked(self, action: Action | str) -> Action:
        """Returns an action, or the one that some text stands for, if it is well formed."""
        if isinstance(action, str):
            guests = self.rules.guest.actions if self.rules.guest else ()
            return parse(action, (*guests, *self.rules.actions, Resign, AgreeDraw, Referee))
        if not isinstance(action, Action):
            raise IllegalAction(f"{action!r} is neither an action nor the text of one.")
        try:
            return msgspec.convert(msgspec.structs.asdict(action), type(action))
        except msgspec.ValidationError as error:
            raise IllegalAction(f"'{action.verb}' has a wrong argument.") from error

    def _answer(self, decision: Decision[Any], action: Action) -> None:
        self._actions = None
        self.context.pending.pop()
        decision.apply(self.context, action)

    def _run(self) -> None:
        """Plays on until somebody has a choice to make."""
        while self.context.pending:
            if (decision := self.decision) is None:
                self.context.pending.pop().run(self.context)
            elif (answer := decision.sole_answer(self.context)) is not None:
                self._answer(decision, answer)
            else:
                return

    def _concede(self, action: Resign | AgreeDraw) -> None:
        if isinstance(action, AgreeDraw):
            self.context.finish(DRAW_AGREED)
        elif action.side in self.sides:
            winner = self.context.opponent(action.side)
            self.context.finish(RESIGNED, winner, winner_name=self.side_name(winner))
        else:
            raise IllegalAction(f"There is no side {action.side!r}.", "core.ending")
        self._actions = None

    def _go_back(self, snapshot: Snapshot) -> None:
        position = _decoder(type(self.rules)).decode(snapshot.position)
        self.context.state, self.context.pending = position.state, position.pending
        del self.context.log[snapshot.logged :]
        del self._record[snapshot.recorded :]
        self.history.resize(snapshot.recorded)
        self.context.clear_caches()
        self._readable = {}
        self._actions = None
