"""Sets up the painter of a widget that paints itself."""

from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPainter, QPen
from PySide6.QtWidgets import QWidget

from straits.ui.drawing.primitives import Colour
from straits.ui.style import fonts
from straits.ui.style.theme import colours

MIDDLE = Qt.AlignmentFlag.AlignVCenter
WRAPPED = Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap
_LEAST_SHARE = 0.75


def smooth_painter(widget: QWidget) -> QPainter:
    """Returns a painter on a widget, with antialiasing."""
    painter = QPainter(widget)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return painter


def clear_image(side: int, ratio: float) -> QImage:
    """Returns a transparent square, `side` logical pixels wide."""
    image = QImage(QSize(side, side) * ratio, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    return image


def set_colours(
    painter: QPainter, edge: Colour | None, fill: Colour | None, width: float = 1
) -> None:
    """Sets the edge and the fill of the shapes that follow. None leaves one out."""
    painter.setPen(Qt.PenStyle.NoPen if edge is None else QPen(QColor(edge), width))
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else QColor(fill))


def set_lettering(painter: QPainter, font: QFont, colour: Colour) -> None:
    painter.setFont(font)
    painter.setPen(QColor(colour))


def elided(painter: QPainter, text: str, width: int) -> str:
    """Returns text cut short, if need be, to fit a width in the painter's font."""
    return painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, width)


@lru_cache(maxsize=512)
def wrapped_height(text: str, font: QFont, width: int) -> int:
    room = QRect(0, 0, max(width, 1), 0)
    return QFontMetrics(font).boundingRect(room, WRAPPED, text).height() if text else 0


def draw_fitted(painter: QPainter, room: QRect, text: str, flags: int = MIDDLE) -> None:
    """Writes one line, in narrower and smaller letters if need be. Only then is it cut short."""
    font = painter.font()
    least = round(font.pixelSize() * _LEAST_SHARE)
    smaller = QFont(font)
    if font.family() == fonts.sans(1).family():
        smaller = fonts.narrow(font.pixelSize(), bold=font.bold())
    for size in range(font.pixelSize(), least - 1, -1):
        if painter.fontMetrics().horizontalAdvance(text) < room.width():
            break
        smaller.setPixelSize(size)
        painter.setFont(smaller)
    painter.drawText(room, flags, elided(painter, text, room.width()))
    painter.setFont(font)


def draw_focus_frame(painter: QPainter, where: QRectF) -> None:
    painter.setPen(QPen(QColor(colours().ink), 2, Qt.PenStyle.DotLine))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(where, 4, 4)
