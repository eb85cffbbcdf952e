"""Groups the units in a hex into stacks, places them, and finds the one under a point."""

import math
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import lru_cache

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF

from straits.hexmap import Board
from straits.rules.engine.views import UnitView
from straits.ui.drawing.counters.counter import (
    CONTACT,
)
from straits.ui.drawing.primitives import (
    scaled_rect,
)
from straits.ui.map_view.placed_drawings import PlacedDrawing, in_hex
from straits.ui.map_view.stack_drawing import SIDE, StackDrawing, stack_drawing

_SPREAD = 76.0
"""The width of a stack that is laid out side by side."""
_AT_SEA = "force", "base", CONTACT
_READABLE_SIDE_PIXELS = 40
_MOST_ENLARGED, _MOST_ENLARGED_IN_CROWD = 1.7, 1.25
_SURFACE, _AIR, _CONTACT = range(3)
_TIERS = {"air": _AIR, "base": _AIR, CONTACT: _CONTACT}
# The size and offset of each stack in a hex, by which stacks are there.
_ARRANGEMENTS = {
    (_SURFACE,): [(1.0, (0, 0))],
    (_AIR,): [(0.72, (10, -9))],
    (_CONTACT,): [(1.0, (0, 0))],
    (_SURFACE, _AIR): [(0.94, (-8, 5)), (0.6, (21, -17))],
    (_SURFACE, _CONTACT): [(0.78, (15, 12)), (0.78, (-16, -14))],
    (_AIR, _CONTACT): [(0.6, (21, -17)), (0.9, (-10, 7))],
    (_SURFACE, _AIR, _CONTACT): [(0.74, (2, 17)), (0.56, (21, -17)), (0.7, (-17, -18))],
}


class CounterStack(Struct, frozen=True):
    """Holds the surface units, the aircraft or the contacts in one hex, top first."""

    hex: str
    units: tuple[UnitView, ...]
    drawing: StackDrawing
    placed: PlacedDrawing
    enlargement: float = 1.0

    @property
    def area(self) -> QRectF:
        """Gives the part of the map that its counters cover."""
        return scaled_rect(self.drawing.body, self.placed.size).translated(*self.placed.at)

    def covers(self, point: QPointF) -> bool:
        return self.area.contains(point)


def at_sea(unit: UnitView) -> bool:
    return unit.kind in _AT_SEA


def enlargement_at(scale: float) -> float:
    """Returns how much to enlarge counters at sea, where play is zoomed out and they are few."""
    return round(min(max(_READABLE_SIDE_PIXELS / (SIDE * scale), 1.0), _MOST_ENLARGED), 1)


def stack_up(
    board: Board,
    units: Iterable[UnitView],
    ready: Set[str] = frozenset(),
    selected: Set[str] = frozenset(),
    enlargement: float = 1.0,
    moved: Set[str] = frozenset(),
    spread: Set[str] = frozenset(),
) -> list[CounterStack]:
    """Returns the stacks in drawing order. Those at sea are scaled by `enlargement`."""
    groups: dict[tuple[str, int], list[UnitView]] = {}
    for unit in units:
        if unit.hex is not None and unit.hex in board and not unit.within:
            groups.setdefault((unit.hex, _TIERS.get(unit.kind, _SURFACE)), []).append(unit)
    stacks: list[CounterStack] = []
    tiers: dict[str, list[int]] = {}
    for hex, tier in sorted(groups):
        tiers.setdefault(hex, []).append(tier)
    for (hex, tier), group in sorted(groups.items()):
        ids = frozenset(unit.id for unit in group)
        if len(ids) > 1 and not spread.isdisjoint(ids):
            stacks += _side_by_side(board, hex, group, ready, selected)
            continue
        ordered, drawing = _stacked(tuple(group), ids & ready, ids & selected, bool(ids & moved))
        size, (x, y) = _ARRANGEMENTS[tuple(tiers[hex])][tiers[hex].index(tier)]
        grown = 1.0
        if at_sea(ordered[0]):
            crowded = not tiers.keys().isdisjoint(board.neighbours[hex])
            grown = min(enlargement, _MOST_ENLARGED_IN_CROWD if crowded else _MOST_ENLARGED)
        placed = in_hex(board, hex, drawing, (x * grown, y * grown)).enlarged(size * grown)
        stacks.append(CounterStack(hex, ordered, drawing, placed, grown))
    return sorted(stacks, key=lambda s: s.drawing.raised > 0 or s.units[0].id in spread)


@lru_cache(maxsize=512)
def _stacked(
    units: tuple[UnitView, ...], ready: frozenset[str], selected: frozenset[str], moved: bool
) -> tuple[tuple[UnitView, ...], StackDrawing]:
    """Returns units top first, and their drawing. An action leaves most stacks as they were."""
    order = sorted(units, key=lambda unit: (unit.id not in selected, unit.id not in ready))
    return tuple(order), stack_drawing(order, order[0].id in ready, len(selected), moved)


def _side_by_side(
    board: Board, hex: str, units: Sequence[UnitView], ready: Set[str], selected: Set[str]
) -> Iterator[CounterStack]:
    """Lays each unit of a stack by itself, in rows that fill the hex."""
    columns = math.ceil(math.sqrt(len(units)))
    rows, pitch = math.ceil(len(units) / columns), _SPREAD / columns
    for n, unit in enumerate(units):
        row, column = divmod(n, columns)
        offset = (column - (columns - 1) / 2) * pitch, (row - (rows - 1) / 2) * pitch
        drawing = stack_drawing([unit], unit.id in ready, unit.id in selected)
        placed = in_hex(board, hex, drawing, offset).enlarged(0.9 * pitch / SIDE)
        yield CounterStack(hex, (unit,), drawing, placed)
