"""The hex grid and its numbers."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from straits.ui import fonts
from straits.ui.art import inks
from straits.ui.art.marks import Mark, mark
from straits.ui.art.pane import Pane
from straits.ui.art.shapes import path

_BLOCK = 3
_NUMBERS_FROM = 0.8
_LAND, _SEA = "#3d3a26", "#2f5a70"


def lines(pane: Pane) -> Iterator[Mark]:
    blocks: dict[tuple[int, int, bool], list[QLineF]] = {}
    for hex, cell in pane.cells.items():
        corners = pane.grid.corners(cell)
        for index, other in enumerate(pane.beside(hex)):
            if other is None or index < 3:
                in_play = hex in pane.board.land or other in pane.board.land
                block = blocks.setdefault((cell[0] // _BLOCK, cell[1] // _BLOCK, in_play), [])
                block.append(QLineF(*corners[index], *corners[(index + 1) % 6]))
    pens = {True: inks.pen(_LAND, 0.6, 0.42), False: inks.pen(_SEA, 0.6, 0.24)}
    if pane.is_chart:
        pens = {True: inks.pen(_LAND, 0.6, 0.2), False: inks.pen(_SEA, 0.6, 0.26)}
    if pane.is_coarse:
        pens = dict.fromkeys(pens, inks.pen(_SEA, 1.0, 0.36))
    for (_, _, in_play), sides in blocks.items():
        ends = [end for side in sides for end in ((side.x1(), side.y1()), (side.x2(), side.y2()))]
        yield mark(path(ends).controlPointRect(), partial(_rule, pens[in_play], sides), 1)


def numbers(pane: Pane) -> Iterator[Mark]:
    font = fonts.sans(7 * (pane.unit + pane.type_unit) / 2)
    digit = QFontMetricsF(font).horizontalAdvance("0")
    colours = {True: inks.colour(_LAND, 0.72), False: inks.colour(_SEA, 0.5)}
    if pane.is_chart:
        colours = {True: inks.colour(_LAND, 0.5), False: inks.colour(_SEA, 0.45)}
    for hex, (x, y) in pane.centres.items():
        onward = (to for kind in ("road", "rail") for to in pane.board.along(kind, hex))
        if any(to == pane.beside(hex)[0] or to not in pane.cells for to in onward):
            x += 11.5 * pane.unit  # clear of the route
        half, base = digit * len(hex) / 2, y - 26.5 * pane.unit
        draw = partial(_write, font, colours[hex in pane.board.land], QPointF(x - half, base), hex)
        yield mark(QRectF(x - half, base - 2 * digit, 2 * half, 2 * digit), draw, 1).between(
            _NUMBERS_FROM / pane.unit
        )


def _rule(pen: QPen, sides: list[QLineF], painter: QPainter) -> None:
    painter.setPen(pen)
    painter.drawLines(sides)


def _write(font: QFont, colour: QColor, at: QPointF, text: str, painter: QPainter) -> None:
    painter.setFont(font)
    painter.setPen(colour)
    painter.drawText(at, text)
