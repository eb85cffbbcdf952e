"""What a player is, and the simplest one."""

import random
from collections.abc import Callable, Sequence
from typing import Protocol

from straits.rules.core.actions import Action
from straits.rules.core.views import View


class Player(Protocol):
    def choose(self, look: Callable[[], View], actions: Sequence[Action]) -> Action:
        """One action. `look` gives the side's view, which takes time to build."""


class RandomPlayer:
    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed)

    def choose(self, look: Callable[[], View], actions: Sequence[Action]) -> Action:
        # Of the module's methods, only random() is promised to stay the same between versions.
        return actions[int(self._random.random() * len(actions))]


PLAYERS: dict[str, Callable[[str], Player]] = {"random": RandomPlayer}
