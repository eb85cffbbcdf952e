"""Estimates where an unseen force is, and where it will be."""

from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from random import Random
from typing import Self

import numpy as np

from straits.ai.naval.hex_arrays import HexArrays, HexIndices, HexValues, best_index

_WANDER = 0.2
"""The chance that a force does something other than make for its goal."""
_NEGLIGIBLE = 3e-4


class PositionEstimate:
    """Holds, for each hex, the odds that an unseen force is there now and in the coming turns."""

    def __init__(self, grid: HexArrays, hexes: Sequence[str], turn: int, speed: int) -> None:
        self.grid, self.speed = grid, speed
        self._attraction = np.ones(len(grid.hexes))
        self.fix(hexes, turn)

    def fix(self, hexes: Sequence[str], turn: int) -> None:
        """Records that the force is known to be in one of these hexes."""
        self.last_hexes, self.last_turn, self.turn = hexes, turn, turn
        odds = np.zeros(len(self.grid.hexes))
        odds[self.grid.cells(hexes)] = 1 / len(hexes)
        self._set_odds(odds)
        self.trust = 1.0
        """It falls as searches come up empty where the force ought to have been."""

    def head_for(self, goal: HexIndices) -> None:
        """Supposes that the force wants to be in any of these hexes."""
        if len(goal):
            self._attraction = _attraction(self.grid, goal.astype(np.intp).tobytes())

    def copy(self) -> Self:
        """Returns an estimate that can be changed apart from this one."""
        other = copy(self)
        other._odds, other._cells = list(self._odds), dict(self._cells)
        return other

    def sample(self, random: Random) -> str:
        """Picks a hex by its present odds."""
        totals = self.odds().cumsum().round(9)
        return self.grid.hexes[int(totals.searchsorted(random.random() * totals[-1], "right"))]

    def narrow(self, likelihood: HexValues) -> None:
        """Weighs each hex by how well it explains something seen, unless none of them does."""
        odds = self._odds[0] * likelihood
        if odds.sum() > 0:
            self._set_odds(odds / odds.sum())

    def could_reach(self, hex: str, turn: int, speed: int) -> bool:
        nearest = min(self.grid.sea_distance(start, hex) for start in self.last_hexes)
        return nearest <= speed * (turn - self.last_turn)

    def odds(self, ahead: int = 0) -> HexValues:
        """Returns the odds for each hex, `ahead` turns from now."""
        while len(self._odds) <= ahead:
            self._odds.append(self._after_a_turn(len(self._odds) - 1))
        return self._odds[ahead]

    def likeliest(self, ahead: int = 0) -> str:
        """Returns the hex with the highest odds in and around it."""
        odds = self.odds(ahead)
        cells = self._likely(ahead)
        ends, real = (table[cells] for table in self.grid.moves(2))
        return self.grid.hexes[
            int(cells[best_index((odds[ends] * real).sum(axis=1) + odds[cells])])
        ]

    def least_distance(self, hex: str) -> int:
        return int(self.grid.by_air[self.grid.index[hex], self._likely(0)].min())

    def advance(self, turn: int) -> None:
        if turn > self.turn:
            self._set_odds(self.odds(turn - self.turn))
            self.turn = turn

    def rule_out(self, searched: HexIndices) -> None:
        odds = self._odds[0].copy()
        # Never to nothing, since a report may have been put down to the wrong force.
        odds[searched] *= 0.02
        self.trust *= float(odds.sum())
        self._set_odds(odds / odds.sum())

    def expect(self, cells: HexIndices, ahead: int, by_distance: Sequence[float]) -> HexValues:
        """Averages, for each of `cells`, a number that depends on how far off the force is."""
        if not by_distance:
            return np.zeros(len(cells))
        there, curve = self._likely(ahead), np.array([*by_distance, 0.0])
        far = self.grid.by_air.take(cells, axis=0).take(there, axis=1)
        mean: HexValues = curve.take(far, mode="clip") @ self.odds(ahead)[there]
        return mean

    def _likely(self, ahead: int) -> HexIndices:
        """Returns the hexes whose odds are worth counting."""
        if ahead not in self._cells:
            odds = self.odds(ahead)
            self._cells[ahead] = np.flatnonzero(odds >= min(_NEGLIGIBLE, odds.max()))
        return self._cells[ahead]

    def _set_odds(self, odds: HexValues) -> None:
        self._odds = [odds]
        self._cells: dict[int, HexIndices] = {}

    def _after_a_turn(self, ahead: int) -> HexValues:
        odds, starts = self._odds[ahead], self._likely(ahead)
        ends, real = (table[starts] for table in self.grid.moves(self.speed))
        drawn = self._attraction[ends] * real
        share = odds[starts] / odds[starts].sum()
        flow = drawn * ((1 - _WANDER) * share / drawn.sum(axis=1))[:, None]
        flow += real * (_WANDER * share / real.sum(axis=1))[:, None]
        return np.bincount(ends.ravel(), flow.ravel(), len(odds)).astype(float)


@lru_cache(maxsize=64)
def _attraction(grid: HexArrays, goal: bytes) -> HexValues:
    """Returns a weight for each hex that falls with its distance from the nearest of `goal`."""
    far = grid.by_sea[np.frombuffer(goal, np.intp)].min(axis=0)
    weights: HexValues = np.exp(-2.0 * far.clip(max=200))
    return weights
