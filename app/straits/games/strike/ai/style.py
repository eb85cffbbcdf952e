"""How closely a script keeps to its own estimates."""

from collections.abc import Hashable, Iterable, Sequence
from random import Random
from typing import NamedTuple

from straits.ai.player import Advice


class Choice(NamedTuple):
    """Holds some actions that go together, with their worth in points."""

    worth: float
    advice: Sequence[Advice] = ()


class Style:
    """Makes a script vary, by adding a random error of up to `spread` points to its estimates.

    `overlooks` is the chance that it forgets to answer for an element, or to set a bomber's height.
    """

    def __init__(
        self, random: Random | None = None, spread: float = 0, overlooks: float = 0
    ) -> None:
        self._random, self._spread, self._overlooks = random, spread, overlooks
        self._leanings: dict[Hashable, float] = {}

    def error(self) -> float:
        return self._spread * (2 * self._random.random() - 1) if self._random else 0

    def overlooks(self) -> bool:
        """Tells by chance whether to leave an element without orders this time."""
        return bool(self._overlooks and self._random and self._random.random() < self._overlooks)

    def leaning(self, subject: Hashable) -> float:
        """Returns an error that is the same each time, so that elements can err together."""
        if subject not in self._leanings:
            self._leanings[subject] = self.error()
        return self._leanings[subject]

    def pick(self, choices: Iterable[Choice]) -> Sequence[Advice]:
        return max(choices, key=lambda choice: choice.worth + self.error() / 2).advice
