"""Draws shaded areas: search arcs, ranges, supply, and where a lost contact could be."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import groupby, pairwise
from typing import NamedTuple

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from straits.control.screen import Area
from straits.hexmap import Board, Point
from straits.ui.drawing.map.paint_ops import PaintOp, deferred, edges_of, paint_op, stroked
from straits.ui.drawing.map.paths import mix, path
from straits.ui.drawing.primitives import DARK, RED, WHITE, faded, pen
from straits.ui.map_view.highlights import CHOICE, MOVE, PENCIL
from straits.ui.map_view.scene_items import FixedSizeLabel

_GAP_BETWEEN_AREAS = 2.0
_HATCH = 20
_SIDES_IN_A_STROKE = 16
"""A border is stroked in short runs, so that a small part of the map is quick to paint."""
_RUST = RED.darker(120)
_SLATE = QColor("#46566b")
_SUPPLY = QColor("#8a5a00")


class AreaOutline(NamedTuple):
    """Holds the outline of a set of hexes, and their centres."""

    outline: QPainterPath
    rings: list[list[Point]]
    centres: list[Point]


def outline_of(board: Board, hexes: frozenset[str]) -> AreaOutline | None:
    if not (known := sorted(hex for hex in hexes if hex in board)):
        return None
    rings: list[list[Point]] = []
    for grid, members in groupby(sorted(known, key=board.grid_of), board.grid_of):
        rings += board.grids[grid].borders(set(map(board.cell, members)), _GAP_BETWEEN_AREAS)
    return AreaOutline(path(*rings, closed=True), rings, list(map(board.centre, known)))


def area_op(board: Board, area: Area) -> PaintOp | None:
    """Returns what paints an area, unless none of it is on the board."""
    return _op_cache(board)(area.hexes, area.style)


@lru_cache(maxsize=1)
def _op_cache(board: Board) -> Callable[[frozenset[str], str], PaintOp | None]:
    """Returns a board's own cache, so that old outlines do not keep old boards alive."""
    return lru_cache(maxsize=64)(partial(_op, board))


def _op(board: Board, hexes: frozenset[str], style: str) -> PaintOp | None:
    if (shape := outline_of(board, hexes)) is None:
        return None
    bounds = shape.outline.controlPointRect().adjusted(-4, -4, 4, 4)
    return deferred(partial(_STYLES[style].ops, shape), edges_of(bounds))


def area_label(board: Board, area: Area) -> FixedSizeLabel:
    """Makes an area's label, which unless it has a hex goes on the middle of the northern edge."""
    # A base's label keeps clear of the counters that stand on it.
    colour, drop = _STYLES[area.style].colour, -11 if area.style == "base" else 0
    label = FixedSizeLabel(area.label, colour, drop, None, small=True)
    if area.label_hex:
        label.setPos(*board.centre(area.label_hex))
        return label
    centres = {board.centre(hex): hex for hex in sorted(area.hexes) if hex in board}
    middle = (min(centres)[0] + max(centres)[0]) / 2
    x, y = top = min(centres, key=lambda centre: centre[1] + 0.3 * abs(centre[0] - middle))
    label.setPos(x, y - 0.82 * board.radius(centres[top]))
    return label


def _border(shape: AreaOutline, *pens: QPen) -> Iterator[PaintOp]:
    """Strokes the outline with each pen. Runs meet in mid-side, where no join is needed."""
    runs: list[tuple[QPainterPath, float]] = []
    for ring in shape.rings:
        corners, along = [ring[-1], *ring, ring[0]], 0.0
        for start in range(0, len(ring), _SIDES_IN_A_STROKE):
            before, *run, after = corners[start : start + _SIDES_IN_A_STROKE + 2]
            runs.append((path([mix(before, run[0]), *run, mix(run[-1], after)]), along))
            along += runs[-1][0].length()
    for each in pens:
        each.setCapStyle(Qt.PenCapStyle.FlatCap)
        for line, along in runs:
            if each.style() != Qt.PenStyle.SolidLine:
                each = QPen(each)
                each.setDashOffset(along / each.widthF())
            yield stroked(line, each)


def _ruled(lines: list[QLineF], ruler: QPen, painter: QPainter) -> None:
    painter.setPen(ruler)
    painter.drawLines(lines)


def _arc(shape: AreaOutline) -> Iterator[PaintOp]:
    return _border(shape, pen(faded(MOVE, 0.5), 2))


def _searched(shape: AreaOutline) -> Iterator[PaintOp]:
    tick, ink = [(-6, 0), (-2, 5), (7, -5.5)], pen(faded(MOVE, 0.6), 2.6)
    return (stroked(path([(x + a, y + b) for a, b in tick]), ink) for x, y in shape.centres)


def _rain(shape: AreaOutline) -> Iterator[PaintOp]:
    ruler = pen(faded(_SLATE, 0.55), 2.2)
    ruler.setCapStyle(Qt.PenCapStyle.FlatCap)  # Qt rules these several times as fast.
    for x, y in shape.centres:
        spots = (x - 15, y + 8), (x, y + 17), (x + 15, y + 8)
        streaks = [QLineF(a + 3.4, b - 6.8, a - 3.4, b + 6.8) for a, b in spots]
        yield PaintOp(x - 21, y - 1, x + 21, y + 26, partial(_ruled, streaks, ruler))


def _possible(shape: AreaOutline) -> Iterator[PaintOp]:
    yield from _border(shape, pen(faded(_RUST, 0.7), 2.4, (9, 6)))
    ruler = pen(faded(_RUST, 0.28), 2)
    ruler.setCapStyle(Qt.PenCapStyle.FlatCap)
    for a, b in _hatching(shape.rings):
        draw = partial(_ruled, [QLineF(*a, *b)], ruler)
        yield PaintOp(a[0] - 2, b[1] - 2, b[0] + 2, a[1] + 2, draw)


def _hatching(rings: list[list[Point]]) -> Iterator[tuple[Point, Point]]:
    """Yields diagonals within some rings, left end first. Clipping them would take Qt seconds.

    They keep to one grid, so that they run on from one area into the next.
    """
    crossings: dict[int, list[Point]] = {}
    for a, b in (side for ring in rings for side in pairwise([*ring, ring[0]])):
        start, end = sum(a) / _HATCH, sum(b) / _HATCH
        for n in range(math.ceil(min(start, end)), math.ceil(max(start, end))):
            crossings.setdefault(n, []).append(mix(a, b, (n - start) / (end - start)))
    for points in map(sorted, crossings.values()):
        yield from zip(points[::2], points[1::2], strict=True)


class _AreaStyle(NamedTuple):
    colour: QColor
    width: float = 0
    fill: QColor | None = None
    dashes: tuple[float, ...] = ()
    casing: QColor = WHITE
    extra: Callable[[AreaOutline], Iterator[PaintOp]] | None = None

    def ops(self, shape: AreaOutline) -> Iterator[PaintOp]:
        if fill := self.fill:
            bounds = shape.outline.controlPointRect()
            yield paint_op(bounds, lambda painter: painter.fillPath(shape.outline, fill))
        if self.width:
            casing = pen(faded(self.casing, 0.9), self.width + 2)
            yield from _border(shape, casing, pen(self.colour, self.width, self.dashes))
        if self.extra:
            yield from self.extra(shape)


_STYLES = {
    "arc": _AreaStyle(MOVE, fill=faded(WHITE, 0.16), extra=_arc),
    "chosen-arc": _AreaStyle(CHOICE, 3.4, faded(CHOICE.lighter(150), 0.3), casing=DARK),
    "searched": _AreaStyle(MOVE, extra=_searched),
    "possible": _AreaStyle(_RUST, extra=_possible),
    "range": _AreaStyle(DARK, 2.6, dashes=(14, 6)),
    "supply": _AreaStyle(_SUPPLY, 3.4, faded(CHOICE.lighter(135), 0.4)),
    "zone": _AreaStyle(_RUST, 4, faded(RED, 0.24), extra=_possible),
    "threat": _AreaStyle(_RUST, 2.6, faded(RED, 0.16), (10, 5)),
    "scoring": _AreaStyle(_SUPPLY, 3, faded(CHOICE.lighter(150), 0.09), (3, 5), faded(WHITE, 0.35)),
    "rain": _AreaStyle(_SLATE, fill=faded(_SLATE, 0.26), extra=_rain),
    "note": _AreaStyle(PENCIL, 3.4, faded(PENCIL, 0.16)),
    "base": _AreaStyle(MOVE, 3),
    "cover": _AreaStyle(MOVE, 4, faded(MOVE, 0.14), (14, 6)),
}
