"""Draws the arrows for paths, attacks, courses and tracks."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from straits.control.screen import Arrow
from straits.hexmap import Board
from straits.ui.drawing.primitives import DARK, RED, WHITE, disc, faded, line, outlined, pen
from straits.ui.map_view.highlights import BOAT, MOVE, PENCIL, RAIL
from straits.ui.map_view.placed_drawings import RADIUS, extent
from straits.ui.map_view.scene_items import FixedSizeLabel, VectorItem


class _ArrowStyle(NamedTuple):
    colour: QColor
    width: float
    dashes: tuple[float, ...] = ()
    short: float = 0
    """How far before the last hex's centre the head stops, to leave a counter readable."""
    bow: float = 0
    light: bool = False
    """A light arrow is drawn under the counters, with a thin casing and a small label."""


_STYLES = {
    "move": _ArrowStyle(MOVE, 5),
    "rail": _ArrowStyle(RAIL, 6, (10, 4)),
    "boat": _ArrowStyle(BOAT, 5, (3, 3)),
    "attack": _ArrowStyle(RED, 6.5, short=27),
    "air": _ArrowStyle(DARK, 3, (9, 3, 2, 3), short=32, bow=0.16, light=True),
    "course": _ArrowStyle(MOVE, 4.4, (11, 7), light=True),
    "ruler": _ArrowStyle(DARK, 4),
    "track": _ArrowStyle(DARK, 5, light=True),
    "attacked": _ArrowStyle(RED, 4, short=24),
    "note": _ArrowStyle(PENCIL, 5, short=14),
    "trail": _ArrowStyle(DARK, 4.4, short=27, light=True),
    "retreat": _ArrowStyle(DARK, 4.4, (6, 4), short=27, light=True),
    "reported": _ArrowStyle(DARK, 4.4, (2, 7), short=36, light=True),
    "flight": _ArrowStyle(DARK, 2.6, (9, 3, 2, 3), short=42, bow=0.16, light=True),
}


class ArrowShape:
    """Works out an arrow's lines, and paints them."""

    def __init__(self, board: Board, arrow: Arrow) -> None:
        look = _STYLES[arrow.style]
        self._look = look = look._replace(colour=QColor(arrow.colour or look.colour))
        if look.light and look.short:  # A trail must not pass for a road.
            self._look = look = look._replace(colour=look.colour.darker(140))
        hexes = [hex for hex, _ in groupby(arrow.hexes) if hex in board]
        self._size = board.radius(hexes[-1]) / RADIUS if hexes else 1.0
        start = hexes[:1] if look.light and look.short else []  # A trail shows where it began.
        self._stops = [board.centre(hex) for hex in (*start, *arrow.waypoints) if hex in board]
        self._shaft, self._heads, self._leap = QPainterPath(), QPainterPath(), QPainterPath()
        runs = [hexes] if look.bow else [list(run) for _, run in groupby(hexes, board.grid_of)]
        for number, run in enumerate(runs):
            points = [QPointF(*board.centre(hex)) for hex in run]
            if number and not (look.light and board.grid_of(hexes[0]) == board.grid_of(hexes[-1])):
                self._leap.addPath(line(map(board.centre, (runs[number - 1][-1], run[0]))))
            if len(points) > 1:
                if look.light and number < len(runs) - 1:
                    self._shaft.addPath(_curve(points))
                else:
                    self._draw_run(points, 0 if number or look.light else 22 * self._size)
        spread = 10 + self._shaft.length() * look.bow
        self.bounds = extent(board, hexes).adjusted(-spread, -spread, spread, spread)
        self._hexes = hexes

    def add_label(self, board: Board, text: str, parent: VectorItem) -> None:
        """Puts a label by its head, on the far side of the hex from the shaft."""
        if text and self._hexes:
            (x, y), look = board.centre(self._hexes[-1]), self._look
            side = 1 if board.centre(self._hexes[-2:][0])[1] < y else -1
            label = FixedSizeLabel(text, look.colour, side * 11, parent, small=look.light)
            label.setPos(x, y + side * (26 if look.short else 12) * self._size)

    def _draw_run(self, points: list[QPointF], clear: float) -> None:
        look = self._look
        if look.bow:
            chord = points[-1] - points[0]
            aside = QPointF(chord.y(), -chord.x()) * look.bow
            points = [points[0], points[0] + chord / 2 + aside, points[-1]]
        head = (9 + 1.1 * look.width) * self._size
        tip = _towards(points[-1], points[-2], look.short * self._size)
        base = _towards(tip, points[-2], head)
        points[0], points[-1] = _towards(points[0], points[1], clear), base
        self._shaft.addPath(_curve(points))
        wing = QPointF((tip - base).y(), -(tip - base).x()) * 0.64
        self._heads.addPolygon([tip, base + wing, base - wing])
        self._heads.closeSubpath()

    def draw(self, painter: QPainter) -> None:
        colour, width, size = self._look.colour, self._look.width * self._size, self._size
        casing, edge = (faded(WHITE, 0.85), 2.4 * size) if self._look.light else (WHITE, 3 * size)
        stop = (4.5 if self._look.light else 7) * size
        painter.strokePath(self._leap, pen(faded(colour, 0.8), 2, (6, 5)))
        painter.strokePath(self._shaft, pen(casing, width + edge))
        painter.strokePath(self._heads, pen(casing, edge))
        painter.strokePath(self._shaft, pen(colour, width, self._look.dashes))
        painter.fillPath(self._heads, colour)
        for x, y in self._stops:
            outlined(painter, disc(x, y, stop), WHITE, colour, edge)


class ArrowItem(VectorItem):
    """Shows an arrow as vectors, since it may cross the whole map and changes at every hover."""

    def __init__(self, board: Board, arrow: Arrow) -> None:
        self.arrow = ArrowShape(board, arrow)
        super().__init__(self.arrow.bounds)
        self.arrow.add_label(board, arrow.label, self)

    def draw(self, painter: QPainter) -> None:
        self.arrow.draw(painter)


def is_light(arrow: Arrow) -> bool:
    return _STYLES[arrow.style].light


def _towards(start: QPointF, end: QPointF, distance: float) -> QPointF:
    way = QLineF(start, end)
    return way.pointAt(distance / (way.length() or 1))


def _curve(points: Sequence[QPointF]) -> QPainterPath:
    """Returns a line through `points` with its corners cut; three points make one even bend."""
    path = QPainterPath(points[0])
    for i, corner in enumerate(points[1:-1], 1):
        if len(points) > 3:
            path.lineTo((points[i - 1] + corner) / 2)
        path.quadTo(corner, (corner + points[i + 1]) / 2 if len(points) > 3 else points[-1])
    path.lineTo(points[-1])
    return path
