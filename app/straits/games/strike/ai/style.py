"""How closely a script keeps to its own estimates."""

from collections.abc import Hashable, Iterable, Sequence
from random import Random
from typing import NamedTuple

from straits.ai.player import Advice

FORGETS = 0.5
"""The chance that a careless script makes no answer for a fighter. For a bomber it never does."""


class Choice(NamedTuple):
    """Holds some actions that go together, with their worth in points."""

    worth: float
    advice: Sequence[Advice] = ()


class Style:
    """Makes a script vary, by adding a random error of up to `spread` points to its estimates.

    A `careless` script often forgets to answer, and overlooks some of its option cards.
    One that `keeps_bombing_cards` never plays those.
    """

    def __init__(
        self,
        random: Random | None = None,
        spread: float = 0,
        careless: bool = False,
        keeps_bombing_cards: bool = False,
    ) -> None:
        self._random, self._spread = random, spread
        self.careless, self.keeps_bombing_cards = careless, keeps_bombing_cards
        self._leanings: dict[Hashable, float] = {}

    def error(self) -> float:
        return self._spread * (2 * self._random.random() - 1) if self._random else 0

    def forgets_to_answer(self, for_fighter: bool) -> bool:
        if not (self.careless and self._random):
            return False
        return not for_fighter or self._random.random() < FORGETS

    def leaning(self, subject: Hashable) -> float:
        """Returns an error that is the same each time, so that elements can err together."""
        if subject not in self._leanings:
            self._leanings[subject] = self.error()
        return self._leanings[subject]

    def pick(self, choices: Iterable[Choice]) -> Sequence[Advice]:
        return max(choices, key=lambda choice: choice.worth + self.error() / 2).advice
