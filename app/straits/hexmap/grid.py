"""Lays out a block of hexes with flat or pointed tops, and finds their neighbours and distances."""

import math
from collections.abc import Iterator, Set
from itertools import product
from typing import Literal

from msgspec import Struct

Cell = tuple[int, int]
"""Column and row."""
Axial = tuple[int, int]
"""A cell's place along two of the grid's three axes, in which distance is simple."""
Point = tuple[float, float]
"""Map units: x runs right and y down."""
Shifted = Literal["even", "odd"]

ROOT3 = math.sqrt(3)
_CORNERS = {
    pointed: [(math.cos(a), math.sin(a)) for a in map(math.radians, range(first, first + 360, 60))]
    for pointed, first in ((False, 240), (True, 270))
}


def axial_distance(a: Axial, b: Axial) -> int:
    """Returns the distance in hexes."""
    across, down = b[0] - a[0], b[1] - a[1]
    return max(abs(across), abs(down), abs(across + down))


class HexGrid(Struct, frozen=True):
    """Places a block of hexes on the map. `origin` is the first one's centre, `size` its radius.

    The hexes stand in straight lines: columns if their tops are flat, and rows if they are pointed.
    """

    columns: int
    rows: int
    size: float = 40.0
    origin: Point = (0.0, 0.0)
    first: Cell = (1, 1)
    pointed: bool = False
    shifted: Shifted = "even"
    """The lines that lie half a hex further down or to the right."""
    stretch: float = 1.0
    """A hex's height, as a share of a regular one's."""

    def __iter__(self) -> Iterator[Cell]:
        column, row = self.first
        return product(range(column, column + self.columns), range(row, row + self.rows))

    def adjacent(self, cell: Cell) -> tuple[Cell, ...]:
        """Returns the six neighbours, clockwise from north or, with pointed tops, north-east."""
        line, place = self._line_and_place(cell)
        before = place - 1 + self._shift(line)
        around = (
            (line, place - 1),
            (line + 1, before),
            (line + 1, before + 1),
            (line, place + 1),
            (line - 1, before + 1),
            (line - 1, before),
        )
        return tuple(around[n][::-1] for n in (4, 3, 2, 1, 0, 5)) if self.pointed else around

    def axial(self, cell: Cell) -> Axial:
        line, place = self._line_and_place(cell)
        return line, place + (self._shift(line) - line) // 2

    def steps_from_first(self, cell: Cell, slant: int = 0) -> Cell:
        """Counts the columns and rows from the first cell.

        With a `slant` of 1 or -1, the count along the lines is the same all along a diagonal.
        """
        (line, place), (first_line, first_place) = map(self._line_and_place, (cell, self.first))
        lines, places = line - first_line, place - first_place
        if slant:
            places += (self._shift(line) - self._shift(first_line) + slant * lines) // 2
        return self._line_and_place((lines, places))

    def centre(self, cell: Cell) -> Point:
        (line, place), (first_line, first_place) = map(self._line_and_place, (cell, self.first))
        drop = (self._shift(line) - self._shift(first_line)) / 2
        across = 1.5 * self.size * (line - first_line)
        along = ROOT3 * self.size * (place - first_place + drop)
        x, y = (along, across) if self.pointed else (across, along)
        return self.origin[0] + x, self.origin[1] + y * self.stretch

    def corners(self, cell: Cell) -> list[Point]:
        """Lists them clockwise; corners i and i + 1 face neighbour i."""
        x, y = self.centre(cell)
        height = self.size * self.stretch
        return [(x + self.size * cos, y + height * sin) for cos, sin in _CORNERS[self.pointed]]

    def borders(self, cells: Set[Cell], inset: float) -> Iterator[list[Point]]:
        """Yields the corners of each ring that bounds some cells, `inset` within their sides."""
        around = {cell: self.adjacent(cell) for cell in sorted(cells)}
        sides = {
            (cell, n): near
            for cell, six in around.items()
            for n, near in enumerate(six)
            if near not in cells
        }
        share = inset / (self.size * ROOT3 / 2)
        while sides:
            (cell, n), ring = next(iter(sides)), []
            while outside := sides.pop((cell, n), None):
                n = (n + 1) % 6
                x, y = self.corners(cell)[n]
                if around[cell][n] in cells:  # The border turns away, round the cell outside.
                    (to_x, to_y), way = self.centre(outside), -share
                    cell, n = around[cell][n], (n - 2) % 6
                else:
                    (to_x, to_y), way = self.centre(cell), share
                ring.append((x + (to_x - x) * way, y + (to_y - y) * way))
            yield ring

    def cell_at(self, point: Point) -> Cell:
        """Returns the cell under a point, which may lie outside the block."""

        def unstretched_distance(cell: Cell) -> float:
            x, y = self.centre(cell)
            return math.hypot(x - point[0], (y - point[1]) / self.stretch)

        width, height = (ROOT3, 1.5) if self.pointed else (1.5, ROOT3)
        column = round((point[0] - self.origin[0]) / (width * self.size))
        row = round((point[1] - self.origin[1]) / (height * self.size * self.stretch))
        near = self.first[0] + column, self.first[1] + row
        return min((near, *self.adjacent(near)), key=unstretched_distance)

    def _line_and_place(self, cell: Cell) -> Cell:
        return (cell[1], cell[0]) if self.pointed else cell

    def _shift(self, line: int) -> int:
        """Returns 1 for a shifted line, or else 0."""
        return (line + (self.shifted == "even")) % 2
