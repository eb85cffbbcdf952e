"""Makes the computer's random choices, so that they are the same in every version of Python.

Of the methods of `Random`, only `random()` is promised not to change.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import fsum
from random import Random
from typing import TypeVar

T = TypeVar("T")


def new_seed(random: Random) -> int:
    return int(random.random() * 2**53)


def choice(random: Random, items: Sequence[T]) -> T:
    return items[int(random.random() * len(items))]


def weighted_choice(random: Random, weights: Mapping[T, float]) -> T:
    left = random.random() * fsum(weights.values())
    for key, weight in weights.items():
        if (left := left - weight) < 0:
            return key
    return next(iter(weights))


def shuffled(random: Random, items: Iterable[T]) -> list[T]:
    return sorted(items, key=lambda _: random.random())
