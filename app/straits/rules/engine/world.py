"""A cheap copy of a game, in which a computer player tries out its plans."""

from collections.abc import Iterable
from typing import Any, Self

from straits.rules.engine.actions import Action
from straits.rules.engine.components import GameData
from straits.rules.engine.dice import Dice
from straits.rules.engine.engine import Engine
from straits.rules.engine.events import Event
from straits.rules.engine.history import Position
from straits.rules.engine.rules import Rules


class World(Engine):
    """Plays on from a position with dice of its own. It keeps no history and words no event.

    So it cannot undo, and must be thrown away if it refuses an action.
    """

    def __init__(
        self,
        rules: Rules[Any],
        data: GameData,
        position: Position[Any, Any],
        log: Iterable[Event],
        seed: int,
    ) -> None:
        """Takes a position that it may change, and the events that led to it."""
        self._position = position
        super().__init__(rules, data, Dice(seed))
        self.context.log = list(log)

    @classmethod
    def copy_of(cls, game: Engine, seed: int) -> Self:
        """Returns a game's position, secrets and all, with other dice."""
        ctx = game.context
        position = Position(ctx.state.copy(), list(ctx.pending))
        return cls(game.rules, game.data, position, ctx.log, seed)

    def _begin(self) -> None:
        ctx = self.context
        ctx.state, ctx.pending = self._position.state, self._position.pending
        ctx.words_events = False

    def apply(self, action: Action | str) -> None:
        self._answer(self._waiting(), self.checked(action) if isinstance(action, str) else action)
        self._run()
