"""Holds the colours and painting helpers that everything on the card table uses."""

from collections.abc import Callable, Hashable
from functools import lru_cache, partial

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath

from straits.games.strike.control.card_table import Hotspot, HotspotRole
from straits.ui.drawing.primitives import faded, line, pen, pill, transformed
from straits.ui.style.theme import DARK, LIGHT, colours
from straits.ui.widgets.painting import set_lettering

IVORY, INK, QUIET = QColor(LIGHT.raised), QColor(LIGHT.ink), QColor(LIGHT.quiet)
BRASS, RUST, BLUE = QColor(LIGHT.brass_bright), QColor("#a5321f"), QColor("#2b5876")
CREAM, PALE, SHADE = QColor(LIGHT.bar_ink), QColor(LIGHT.bar_quiet), QColor("#0b1216")
"""Cards are ivory and the baize is dark, in both appearances. Only the sky changes."""

LEFT, CENTRE = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter
RIGHT = Qt.AlignmentFlag.AlignRight
_WRAPPED = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap
_SMALLEST = 0.75


Draw = Callable[[QPainter, QRectF], None]


class Ring(Struct, frozen=True):
    """Says how an item shows the role of its hotspot."""

    radius: float = 6
    flag: bool = False
    """Whether it gets a "!" while it is ready to act."""


class TableItem(Struct, frozen=True):
    """Places one thing on the table. `draw` paints it at the origin, to be scaled into `rect`."""

    rect: QRectF
    draw: Draw
    hotspot: Hotspot | None = None
    scale: float = 1
    key: Hashable = None
    """What it stands for, if it should be seen to move from its place on the last table."""
    source: QPointF | None = None
    """Where it is played from, when it is new to the table."""
    ring: Ring | None = None

    def layers(self) -> list[Draw]:
        """Returns what paints it, and then its ring, which changes far more often."""
        if self.ring and (spot := self.hotspot) and (spot.role or spot.note):
            return [self.draw, partial(_ring, self.ring, spot.role, spot.note)]
        return [self.draw]

    def paint(self, painter: QPainter) -> None:
        with transformed(painter, self.rect.topLeft(), self.scale):
            for draw in self.layers():
                draw(painter, QRectF(QPointF(), self.rect.size() / self.scale))


def recipe(draw: Draw) -> object:
    """Returns what is equal for functions that paint alike, as two partials never are.

    Hotspots are left out, since only a ring shows them.
    """
    if not isinstance(draw, partial):
        return draw
    arguments = [replace(a, hotspot=None) if hasattr(a, "hotspot") else a for a in draw.args]
    return draw.func, arguments, draw.keywords


def night() -> bool:
    return colours() is DARK


def rounded(rect: QRectF, radius: float = 6) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(rect, radius, radius)
    return path


def write(
    painter: QPainter,
    rect: QRectF,
    text: str,
    font: QFont,
    ink: QColor,
    align: Qt.AlignmentFlag = CENTRE,
) -> None:
    """Writes wrapped text, smaller if it must be. What still does not fit is cut short."""
    text, font = _fitted(text, font, rect.width(), rect.height())
    set_lettering(painter, font, ink)
    painter.drawText(rect, align | _WRAPPED | Qt.TextFlag.TextDontClip, text)


@lru_cache(maxsize=512)
def _fitted(text: str, font: QFont, width: float, height: float) -> tuple[str, QFont]:
    font, full = QFont(font), font.pixelSize()
    for size in range(full, round(full * _SMALLEST) - 1, -1):
        font.setPixelSize(size)
        needed = QFontMetricsF(font).boundingRect(QRectF(0, 0, width, height), _WRAPPED, text)
        if needed.width() <= width + 1 and needed.height() <= height + 4:
            return text, font
    one_line = " ".join(text.split())
    return QFontMetricsF(font).elidedText(one_line, Qt.TextElideMode.ElideRight, width), font


def card_stock(painter: QPainter, rect: QRectF, fill: QColor, radius: float = 6) -> None:
    """Paints a blank card, with its shadow."""
    for drop, opacity in (3, 0.1), (1.5, 0.2):
        painter.fillPath(rounded(rect.translated(0, drop), radius), faded(SHADE, opacity))
    painter.fillPath(rounded(rect, radius), fill)
    painter.strokePath(rounded(rect, radius), pen(faded(SHADE, 0.4), 0.8))


def _ring(ring: Ring, role: HotspotRole, note: str, painter: QPainter, rect: QRectF) -> None:
    """Paints a solid ring if chosen or a broken one if lit, and any note on the top edge."""
    if role == "dim":
        painter.fillPath(rounded(rect, ring.radius), faded(QColor(LIGHT.bar), 0.42))
    elif role in ("chosen", "lit"):
        path = rounded(rect.adjusted(-2.5, -2.5, 2.5, 2.5), ring.radius + 2)
        painter.strokePath(path, pen(RUST if role == "lit" else INK, 5))
        painter.strokePath(path, pen(BRASS, 3, (7, 4) if role == "lit" else ()))
    if note:
        fill = RUST if role == "lit" else PALE if role == "dim" else BRASS
        pill(painter, note, (rect.center().x(), rect.top() - 6), 12, fill)
    if ring.flag and role == "ready":
        pill(painter, "!", (rect.right() + 1, rect.top() - 2), 12, BRASS)


def keyboard_cursor(painter: QPainter, rect: QRectF) -> None:
    """Paints the keyboard's cursor as four corners, so that it is never taken for a ring."""
    box, arm = rect.adjusted(-4, -4, 4, 4), 16
    corners = [
        [(x + arm * across, y), (x, y), (x, y + arm * down)]
        for x, across in ((box.left(), 1), (box.right(), -1))
        for y, down in ((box.top(), 1), (box.bottom(), -1))
    ]
    for ink, width in (SHADE, 7), (IVORY, 3.5):
        painter.strokePath(line(*corners), pen(ink, width))
