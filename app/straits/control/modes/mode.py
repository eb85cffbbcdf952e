"""Defines `Mode`, which puts one kind of decision to a player and turns clicks into an action."""

import math
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from msgspec import Struct

from straits.control.commands import Command, PlayCommand
from straits.control.modes.map_recap import enemy_phases
from straits.control.screen import (
    Button,
    Buttons,
    CardBlock,
    Counters,
    DiceRoll,
    Screen,
    Text,
    event_block,
)
from straits.rules.engine.actions import Action
from straits.rules.engine.engine import Engine
from straits.rules.engine.errors import IllegalAction
from straits.rules.engine.events import BATTLES, Event
from straits.rules.engine.words import listed

A = TypeVar("A", bound=Action)
T = TypeVar("T")
_MOST_IN_BAR = 3
_MOST_ATTACKS = 3
BACK = Button(PlayCommand.CANCEL, "Back")


class _Visited(Struct):
    """Remembers what the Next command has come to."""

    keys: list[str] = []


class GameForSide:
    """Gives a mode one side's view and legal actions, and nothing else of the game.

    While a decision is made in the open, the actions are those of whoever makes it.
    """

    def __init__(
        self,
        engine: Engine,
        side: str,
        apply: Callable[[Action], None],
        seen: int | None,
        remembered: dict[type, Any],
        kept: dict[type, Any],
    ) -> None:
        """Takes as `seen` the length of the side's log before the last action, if known."""
        self.board = engine.data.board
        self.view = engine.view(side)
        self.units = {unit.id: unit for unit in self.view.units}
        asked = engine.decision
        self.actions = engine.actions() if asked and side in (asked.side, asked.viewer) else []
        self.news: tuple[Event, ...] = () if seen is None else self.view.log[seen:]
        self.can_undo = engine.can_undo
        self.apply = apply
        self._remembered, self._kept = remembered, kept
        self._preview = engine.preview

    def remembered(self, kind: type[T]) -> T:
        """Returns the one `kind()` in which modes leave notes, until the other side's turn."""
        notes: T = self._remembered.setdefault(kind, kind())
        return notes

    def kept(self, kind: type[T]) -> T:
        """Returns the side's one `kind()` that outlasts the enemy's questions, but not a save."""
        notes: T = self._kept.setdefault(kind, kind())
        return notes

    def offered(self, kind: type[A]) -> list[A]:
        return [action for action in self.actions if isinstance(action, kind)]

    def preview(self, action: Action, kind: type[T]) -> T:
        """Returns what an action would come to, or raises IllegalAction."""
        preview = self._preview(action)
        assert isinstance(preview, kind)
        return preview

    def attempt(self, action: Action, kind: type[T]) -> T | None:
        """Returns what an action would come to, or None if the rules refuse it."""
        try:
            return self.preview(action, kind)
        except IllegalAction:
            return None

    def next_nearest(self, hexes: Mapping[str, str], near: str, last: Container[str] = ()) -> str:
        """Returns the key whose hex is nearest, among those that have not yet had their turn.

        Keys in `last` come after the rest. When all have had a turn, they begin again.
        """
        visited, centre = self.remembered(_Visited).keys, self.board.centre
        waiting = [key for key in hexes if key not in visited]
        if not waiting:
            waiting = [key for key in hexes if key not in visited[-1:]] or list(hexes)
            visited.clear()

        def rank(key: str) -> tuple[bool, float, str]:
            gap = math.dist(centre(near), centre(hexes[key])) if near in self.board else 0
            return key in last, gap, key

        visited.append(min(waiting, key=rank, default=""))
        return visited[-1]

    def unit_names(self, units: Iterable[str]) -> str:
        return listed(self.units[id].name if id in self.units else id for id in units)

    def unit_hexes(self, units: Iterable[str]) -> list[str]:
        hexes = (self.units[id].hex for id in units if id in self.units)
        return list(dict.fromkeys(hex for hex in hexes if hex))

    def counters(
        self, units: Iterable[str], chosen: Iterable[str] = (), pickable: bool = True
    ) -> Counters:
        return Counters(tuple(self.units[unit] for unit in units), frozenset(chosen), pickable)

    def last_roll(self) -> list[CardBlock]:
        """Shows the latest public die and the losses that followed it."""
        log = self.view.log
        start = next((n for n in reversed(range(len(log))) if log[n].rolls), None)
        if start is None:
            return []
        faces = tuple(face for roll in log[start].rolls for face in roll.faces)
        after = []
        for event in log[start + 1 :]:
            if event.kind in ("phase", "turn"):
                break
            if event.kind in ("loss", "retreat"):
                after.append(Text(event.text, "quiet"))
        return [DiceRoll(faces, log[start].text), *after]

    def enemy_battles(self) -> list[CardBlock]:
        """Shows the die and result of the enemy's latest attacks. The map has them all."""
        events = (self.view.log[n] for n in reversed(enemy_phases(self.view)))
        return [event_block(e) for e in events if e.kind in BATTLES and e.rolls][:_MOST_ATTACKS]

    def fresh_roll(self) -> list[CardBlock]:
        """Shows the latest die and its losses, but only if the last action rolled it."""
        return self.last_roll() if any(event.rolls for event in self.news) else []


class Mode:
    """Asks one decision, and is replaced after each action. This base offers a button for each.

    Any method may raise IllegalAction, which is shown as a refusal.
    """

    def __init__(self, game: GameForSide) -> None:
        self.game = game
        self.hovered = ""

    def fill_screen(self, screen: Screen) -> None:
        """Adds the question's buttons, card and highlights."""
        buttons = [Button(action, str(action)) for action in self.game.actions]
        if len(buttons) <= _MOST_IN_BAR:
            screen.buttons = buttons
        else:
            screen.card = [Buttons(tuple(buttons))]

    def click(self, hex: str, unit: str, add: bool) -> None:
        """Handles a click on the map. `add` says whether Shift was held."""

    def pick(self, unit: str) -> None:
        """Handles a click on a counter in a panel."""

    def assign(self, units: tuple[str, ...], force: str) -> None:
        """Handles ships that are dropped on a force in the task force display."""

    def begin_drag(self, hex: str, unit: str) -> None:
        """Handles the start of a drag of a counter on the map."""

    def drop(self, hex: str) -> None:
        self.click(hex, "", False)

    def press(self, command: Command) -> None:
        """Obeys a button. An action goes to the rules."""
        if isinstance(command, Action):
            self.game.apply(command)

    def prepared_answer(self) -> Action | None:
        """Returns the answer that the player has given in advance, if any. It is asked once."""
        return None

    def left_undone(self, action: Action) -> list[str]:
        """Says what an action would give up, if it ends the phase: a sentence for each thing."""
        return []

    def cancel(self) -> None:
        """Drops what has been chosen so far. The question stays."""

    def next_unit(self, near: str) -> str:
        """Turns to what needs an order nearest to the hex `near`, and returns its hex."""
        return ""


def toggled_stack(
    chosen: tuple[str, ...], stack: Sequence[str], allowed: Callable[[tuple[str, ...]], bool]
) -> tuple[str, ...]:
    """Returns a choice after a click on a stack, which takes all of it that can be added.

    If none can, the click takes out those that are in. Failing that, it asks for all of it.
    """
    more = chosen
    for unit in stack:
        if unit not in more and allowed((*more, unit)):
            more += (unit,)
    fewer = tuple(unit for unit in chosen if unit not in stack)
    return next((each for each in (more, fewer) if each != chosen), (*chosen, *stack))
