"""The symbol in the middle of a counter 100 units square. Add a symbol by adding a painter."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QColor, QPainter, QPainterPath

from straits.hexes import Point
from straits.rules.core.views import Face
from straits.ui.counters.strokes import (
    disc,
    legible_on,
    line,
    outlined,
    pen,
    rounded,
    words,
)

LEFT, TOP, RIGHT, BOTTOM = 27.0, 35.0, 73.0, 62.0
MIDDLE = (TOP + BOTTOM) / 2

# The starboard half of each aircraft, from nose to tail.
_FIGHTER = (
    (0, -19), (1.4, -17.2), (3, -16.6), (3.5, -10.5), (21, -8), (24, -6.8), (25, -4.8),
    (24, -2.8), (21, -1.6), (5, 1.2), (3, 3), (1.5, 12), (8.4, 14), (9.4, 15.6), (8.4, 17.2),
    (1.2, 17.6), (0, 19.5),
)  # fmt: skip
_BOMBER = (
    (0, -19.5), (1.8, -18.4), (2.9, -15), (3.1, -8.6), (8, -8.2), (8.2, -13.6), (10.5, -16),
    (12.8, -13.6), (13, -7.7), (31, -4.8), (33, -3.4), (33, -1.8), (31, -0.6), (12.2, 1.6),
    (10.5, 4), (8.8, 2), (3, 2.8), (1.8, 12.6), (10, 14), (10.2, 12.4), (11.8, 12.4),
    (11.8, 18.8), (10.2, 18.8), (10, 17.6), (1.2, 17.8), (0, 19.5),
)  # fmt: skip


def paint_symbol(painter: QPainter, face: Face) -> None:
    SYMBOLS.get(face.symbol, _unknown)(painter, face)


def _boxed(
    painter: QPainter, face: Face, drawn: QPainterPath, solid: QPainterPath | None = None
) -> None:
    accent, ink = QColor(face.accent), QColor(face.ink)
    box = rounded(LEFT, TOP, RIGHT - LEFT, BOTTOM - TOP, 0.5)
    painter.fillPath(box, accent)
    painter.strokePath(drawn, pen(legible_on(accent), 2.4))
    if solid is not None:
        painter.fillPath(solid, legible_on(accent))
    painter.strokePath(box, pen(ink, 2.6))
    painter.fillPath(words(" ".join(face.size), 11.5, 40).translated(50, TOP - 2.2), ink)


def _saltire() -> QPainterPath:
    return line([(LEFT, TOP), (RIGHT, BOTTOM)], [(LEFT, BOTTOM), (RIGHT, TOP)])


def _infantry(painter: QPainter, face: Face) -> None:
    _boxed(painter, face, _saltire())


def _armour(painter: QPainter, face: Face) -> None:
    _boxed(painter, face, rounded(34, MIDDLE - 7, 32, 14, 7))


def _machine_gun(painter: QPainter, face: Face) -> None:
    wedge = line([(LEFT, TOP), (50, MIDDLE), (LEFT, BOTTOM)], closed=True)
    _boxed(painter, face, _saltire(), wedge)


def _unknown(painter: QPainter, face: Face) -> None:
    _boxed(painter, face, QPainterPath())


def _aircraft(half: Sequence[Point]) -> Callable[[QPainter, Face], None]:
    outline = [*half, *((-x, y) for x, y in reversed(half))]
    span = max(x for x, _ in half)

    def paint(painter: QPainter, face: Face) -> None:
        ink = QColor(face.ink)
        outlined(painter, line(outline, closed=True).translated(50, 45), ink, ink, 1)
        for x in (-0.68 * span, 0.68 * span):
            outlined(painter, disc(50 + x, 41.4, 3), QColor(face.accent), ink, 0.8)

    return paint


SYMBOLS: dict[str, Callable[[QPainter, Face], None]] = {
    "infantry": _infantry,
    "armour": _armour,
    "machine-gun": _machine_gun,
    "fighter": _aircraft(_FIGHTER),
    "bomber": _aircraft(_BOMBER),
}
