"""The odds of where an unseen force is, and of where it will be."""

from collections.abc import Sequence

import numpy as np

from straits.players.naval.chart import Cells, Chart, Field, best

_WHIM = 0.25
"""The chance that a force does something other than make for its goal."""
_NEGLIGIBLE = 2e-4


class Track:
    def __init__(self, chart: Chart, hexes: Sequence[str], turn: int, speed: int) -> None:
        self.chart, self.speed = chart, speed
        self._lure = np.ones(len(chart.hexes))
        self.fix(hexes, turn)

    def fix(self, hexes: Sequence[str], turn: int) -> None:
        """The force is known to be in one of these hexes."""
        self.last_hexes, self.last_turn, self.turn = hexes, turn, turn
        self._odds = [self.chart.spot(hexes)]

    def head_for(self, goal: Cells) -> None:
        """Supposes that the force wants to be in any of these hexes."""
        if len(goal):
            self._lure = np.exp(-self.chart.voyage[goal].min(axis=0).clip(max=200).astype(float))

    def could_reach(self, hex: str, turn: int, speed: int) -> bool:
        nearest = min(self.chart.sail(start, hex) for start in self.last_hexes)
        return nearest <= speed * (turn - self.last_turn)

    def odds(self, ahead: int = 0) -> Field:
        """For each hex, so many turns from now."""
        while len(self._odds) <= ahead:
            self._odds.append(self._sailed(self._odds[-1]))
        return self._odds[ahead]

    def likeliest(self, ahead: int = 0) -> str:
        """The hex with the most odds round about it."""
        odds = self.odds(ahead)
        cells = _likely(odds)
        near = (self.chart.flight[cells][:, cells] <= 2) @ odds[cells]
        return self.chart.hexes[cells[best(near + odds[cells])]]

    def advance(self, turn: int) -> None:
        if turn > self.turn:
            self._odds, self.turn = [self.odds(turn - self.turn)], turn

    def rule_out(self, searched: Cells) -> None:
        odds = self._odds[0].copy()
        # Never to nothing, since a report may have been put down to the wrong force.
        odds[searched] *= 0.02
        self._odds = [odds / odds.sum()]

    def expect(self, cells: Cells, ahead: int, by_distance: Sequence[float]) -> Field:
        """For each of `cells`, the mean of a number that depends on how far off the force is."""
        odds, curve = self.odds(ahead), np.array([*by_distance, 0.0])
        there = _likely(odds)
        far = self.chart.flight[cells][:, there]
        mean: Field = (curve.take(far, mode="clip") * odds[there]).sum(axis=1)
        return mean

    def _sailed(self, odds: Field) -> Field:
        starts = _likely(odds)
        ends, real = (table[starts] for table in self.chart.moves(self.speed))
        drawn = self._lure[ends] * real
        share = odds[starts] / odds[starts].sum()
        flow = drawn * ((1 - _WHIM) * share / drawn.sum(axis=1))[:, None]
        flow += real * (_WHIM * share / real.sum(axis=1))[:, None]
        return np.bincount(ends.ravel(), flow.ravel(), len(odds)).astype(float)


def _likely(odds: Field) -> Cells:
    return np.flatnonzero(odds >= min(_NEGLIGIBLE, odds.max()))
