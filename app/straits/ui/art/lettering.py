"""Words drawn as outlines, so that they are the same at every zoom and in every export."""

from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QTransform

from straits.hexes import Point
from straits.ui import fonts
from straits.ui.art import inks
from straits.ui.art.marks import Mark, Stamp

_MEASURED_AT = 200


@dataclass(frozen=True, slots=True)
class Style:
    ink: str = inks.INK
    bold: bool = False
    italic: bool = False
    spacing: float = 0.0
    """Between letters, as a share of the size."""
    halo: float = 0.0
    """The opacity of the paper around each letter."""
    opacity: float = 1.0


@cache
def _font(style: Style) -> tuple[QFont, QFontMetricsF]:
    font = fonts.serif(_MEASURED_AT, style.bold, style.italic)
    if style.spacing:
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, style.spacing * _MEASURED_AT)
    return font, QFontMetricsF(font)


def width(text: str, style: Style, size: float) -> float:
    return (_font(style)[1].horizontalAdvance(text) / _MEASURED_AT - style.spacing) * size


def words(text: str, style: Style, size: float, degrees: float = 0.0) -> Stamp:
    """A line of text centred on the origin."""
    half = width(text, style, size) / 2

    def draw(painter: QPainter) -> None:
        outline = fonts.lettering(text, _font(style)[0], size).translated(-half, size * 0.33)
        painter.rotate(degrees)
        if style.halo:
            painter.strokePath(outline, inks.pen(inks.PAPER, size * 0.27, style.halo))
        painter.fillPath(outline, inks.colour(style.ink, style.opacity))

    box = QRectF(-half - size * 0.2, -size * 0.66, 2 * half + size * 0.4, size * 1.38)
    return Stamp(QTransform().rotate(degrees).mapRect(box), draw)


def flush_left(text: str, style: Style, size: float, at: Point) -> Mark:
    return words(text, style, size).at((at[0] + width(text, style, size) / 2, at[1]))
