"""Draws boxes of text that point to a hex, and finds where each hides least."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from straits.hexmap import Board, Point
from straits.ui.drawing.map.paths import polar
from straits.ui.drawing.primitives import (
    DARK,
    PAPER,
    WHITE,
    cased,
    disc,
    faded,
    legible_on,
    line,
    outlined,
    pen,
    rounded,
    scaled_rect,
    words,
)
from straits.ui.map_view.placed_drawings import Drawing, PlacedDrawing, extent
from straits.ui.widgets.dice import draw_die

WRAP, MOST_ROWS = 30, 8
"""The most characters in a row, and the most rows."""
_ROW, _PAD, _LETTERS, _DIE, _SWATCH, _PICTURE = 17, 6, 13, 15, 12, 30
_DIRECTIONS = (330, 210, 30, 150, 0, 180, 300, 240, 60, 120, 270, 90)
_GAPS = (8, 36, 70, 110, 160)


class Obstacle(NamedTuple):
    """Gives a part of the map, and how much it matters if a callout hides it."""

    area: QRectF
    weight: float = 6.0


class Callout(Struct, frozen=True):
    """Draws a title, a die, small pictures and some lines of text in a box, joined to a hex."""

    titles: tuple[str, ...]
    colour: str
    rows: tuple[tuple[str, str], ...]
    """A side's colour, or nothing where a phrase runs on, and the words."""
    die: int = 0
    pictures: tuple[Drawing, ...] = ()
    towards: Point = (0, 0)
    """Where the line ends."""

    @property
    def box(self) -> QRectF:
        widths = [_width(title) + (_DIE + 4) * bool(self.die) for title in self.titles]
        widths += [_width(text) + self._indent for _, text in self.rows]
        width = max([*widths, len(self.pictures) * (_PICTURE + 4)]) + 2 * _PAD
        height = self._head + _ROW * len(self.rows) + 4 * bool(self.rows)
        height += (_PICTURE + 3) * bool(self.pictures)
        return QRectF(-width / 2, -height / 2, width, height)

    @property
    def bounds(self) -> QRectF:
        return (self.box | QRectF(*self.towards, 1, 1)).adjusted(-5, -5, 6, 6)

    @property
    def _indent(self) -> float:
        return _SWATCH * any(colour for colour, _ in self.rows)

    @property
    def _head(self) -> float:
        return _ROW * len(self.titles) + 4 * bool(self.titles)

    def paint(self, painter: QPainter) -> None:
        box, colour = self.box, QColor(self.colour)
        card = rounded(box.x(), box.y(), box.width(), box.height(), 5)
        cased(painter, line([(0, 0), self.towards]), colour, 2)
        outlined(painter, disc(*self.towards, 3.4), colour, WHITE, 1.2)
        painter.fillPath(card.translated(1, 2), faded(DARK, 0.3))
        painter.fillPath(card, PAPER)
        head = rounded(box.left(), box.top(), box.width(), self._head, 0)
        painter.fillPath(card.intersected(head), colour)
        painter.strokePath(card, pen(colour, 1.6))
        x, y = box.left() + _PAD, box.top() + 2
        for title in self.titles:
            painter.fillPath(_flush_left(title, x, y), legible_on(colour))
            y += _ROW
        if self.die:
            draw_die(painter, QRectF(box.right() - _DIE - 4, y - _ROW + 1, _DIE, _DIE), self.die)
        y = box.top() + self._head + 2
        for n, picture in enumerate(self.pictures):
            at = x + _PICTURE / 2 + n * (_PICTURE + 4), y + _PICTURE / 2 + 2
            PlacedDrawing(picture, at, _PICTURE / 54).paint(painter)
        y += (_PICTURE + 3) * bool(self.pictures)
        for side_colour, text in self.rows:
            if side_colour:
                painter.fillPath(rounded(x, y + 4.5, 8, 8, 1), QColor(side_colour))
            painter.fillPath(_flush_left(text, x + self._indent, y), DARK)
            y += _ROW


@lru_cache(maxsize=512)
def _width(text: str) -> float:
    return words(text, _LETTERS).boundingRect().width()


def _flush_left(text: str, x: float, top: float) -> QPainterPath:
    return words(text, _LETTERS).translated(x + _width(text) / 2, top + 13)


def place_callouts(
    board: Board,
    callouts: Iterable[tuple[str, Callout]],
    obstacles: Iterable[Obstacle],
    size: float,
    room: QRectF,
) -> list[PlacedDrawing]:
    """Puts each callout beside its hex, in `room` if the hex is. A pixel is `size` map units."""
    taken, drawings = list(obstacles), []
    for where, callout in callouts:
        hex = extent(board, [where])
        box = scaled_rect(callout.box, size)
        spots = [_beside(hex, box, degrees, gap * size) for gap in _GAPS for degrees in _DIRECTIONS]
        reach = hex.width() + box.width() + _GAPS[-1] * size
        around = hex.adjusted(-reach, -reach, reach, reach)
        near = [each for each in taken if each.area.intersects(around)]
        spot = _best(spots, hex, near, room, size)
        taken.append(Obstacle(spot.adjusted(-3 * size, -3 * size, 3 * size, 3 * size), 40.0))
        way = complex(hex.center().x() - spot.center().x(), hex.center().y() - spot.center().y())
        way *= (1 - 0.36 * hex.width() / abs(way)) / size
        joined = replace(callout, towards=(round(way.real), round(way.imag)))
        drawings.append(PlacedDrawing(joined, (spot.center().x(), spot.center().y()), size))
    return drawings


def _beside(hex: QRectF, box: QRectF, degrees: float, gap: float) -> QRectF:
    """Returns the box moved to one side of a hex."""
    x, y = polar(degrees, 1)
    across, down = (hex.width() + box.width()) / 2 + gap, (hex.height() + box.height()) / 2 + gap
    stretch = min(across / (abs(x) or 1e-9), down / (abs(y) or 1e-9))
    return box.translated(hex.center() + QPointF(x, y) * stretch)


def _best(
    spots: Sequence[QRectF], hex: QRectF, taken: Sequence[Obstacle], room: QRectF, size: float
) -> QRectF:
    """Returns the first of the places for a callout that cause the least nuisance."""
    best, least = spots[0], math.inf
    for spot in spots:
        total = 0.0
        for part in _nuisances(spot, hex, taken, room, size):
            if (total := total + part) >= least:
                break
        else:
            best, least = spot, total
    return best


def _nuisances(
    spot: QRectF, hex: QRectF, taken: Sequence[Obstacle], room: QRectF, size: float
) -> Iterator[float]:
    """Scores a place by how far off it is, and by what a callout and its pointer would hide."""

    def area(rect: QRectF) -> float:
        return rect.width() * rect.height() / size**2

    yield 6 * (spot.center() - hex.center()).manhattanLength() / size
    if room.intersects(hex):
        yield 20 * (area(spot) - area(spot & room))
    yield from (weight * area(spot & other) for other, weight in taken if spot.intersects(other))
    way = QLineF(spot.center(), hex.center())
    along = [
        p for n in range(1, 8) if not (hex.contains(p := way.pointAt(n / 8)) or spot.contains(p))
    ]
    yield from (60 * min(weight, 6) for other, weight in taken for p in along if other.contains(p))
