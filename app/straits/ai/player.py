"""The interface of a player that is not a person, and what such a player is given."""

import random
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from straits.ai.randomness import choice
from straits.rules.engine.actions import Action
from straits.rules.engine.components import GameData
from straits.rules.engine.context import Decision
from straits.rules.engine.engine import Engine
from straits.rules.engine.rules import Rules
from straits.rules.engine.views import View
from straits.rules.engine.world import World

SCRIPT = "script"
"""The kind of player that follows a game's rules of thumb, and does not look ahead."""


class Advice(NamedTuple):
    """An action that a player has chosen, with its reason in words."""

    action: Action
    reason: str = ""


class Cancelled(Exception):
    """Nobody wants the player's answer any longer."""


class KnownGame:
    """Gives a player what its side may know at one decision, and never the dice.

    The view and the actions take time, so each is worked out only if it is read.
    """

    def __init__(self, game: Engine, side: str, cancelled: Callable[[], bool] = bool) -> None:
        self._game, self.side, self._cancelled = game, side, cancelled
        self.rules: Rules[Any] = game.rules
        self.turn: int = game.context.state.turn

    @cached_property
    def view(self) -> View:
        return self._game.view(self.side)

    @cached_property
    def actions(self) -> Sequence[Action]:
        return self._game.actions()

    @property
    def decision_kind(self) -> str:
        """Gives what `view.decision` would, with no view built."""
        decision = self._game.decision
        return decision.kind if decision and decision.side == self.side else self.view.decision

    @property
    def state(self) -> Any:
        """Gives the state of a game with no secrets. A player must copy it to change it."""
        return self._without_secrets().context.state

    @property
    def decision(self) -> Decision[Any] | None:
        """Gives the question that a game with no secrets asks."""
        return self._without_secrets().decision

    @property
    def world(self) -> World | None:
        """Gives the world of a playout, whose secrets are guesses, or None in the real game."""
        return self._game if isinstance(self._game, World) else None

    def copy(self, seed: int) -> World:
        """Returns a game with no secrets as it stands, but with other dice."""
        return World.copy_of(self._without_secrets(), seed)

    def check_cancelled(self) -> None:
        if self._cancelled():
            raise Cancelled

    def _without_secrets(self) -> Engine:
        if self._game.secrets:
            raise PermissionError("In a game with secrets, a player has only its view.")
        return self._game


class Player(Protocol):
    """Chooses actions, knowing only the game's data and what its side may know.

    It may plan a whole phase at once, so it is replaced when anyone else acts for its side.
    """

    def choose(self, game: KnownGame) -> Advice:
        """Returns one of `game.actions`, or a whole action that they offer in steps."""


PlayerFactory = Callable[[GameData, str, str], Player]
"""Makes a player from the game's data, its side, and a seed for its own random choices."""


class RandomPlayer:
    """Picks any legal action with equal chance."""

    def __init__(self, data: GameData, side: str, seed: str) -> None:
        self._random = random.Random(seed)

    def choose(self, game: KnownGame) -> Advice:
        return Advice(choice(self._random, game.actions))


class PlanningPlayer:
    """A base for players that work out several actions at once, and then give them in turn."""

    def __init__(self) -> None:
        self._planned: deque[Advice] = deque()

    def choose(self, game: KnownGame) -> Advice:
        if not self._planned:
            self._planned.extend(self.plan(game))
        return self._planned.popleft()

    def plan(self, game: KnownGame) -> Iterator[Advice]:
        """Yields one action or more. It is called again when they have all been given."""
        raise NotImplementedError


class PlayerWithSubGame:
    """Uses one player for a campaign, and another for the game that is played inside it."""

    def __init__(self, host: Player, guest: Player) -> None:
        self._host, self._guest = host, guest

    def choose(self, game: KnownGame) -> Advice:
        return (self._guest if game.view.guest else self._host).choose(game)


def ask(player: Player, game: Engine) -> Advice:
    """Returns a player's choice for the side that is to decide."""
    return player.choose(KnownGame(game, game.active or ""))
