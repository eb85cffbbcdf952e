"""Draws dice."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from straits.ui.drawing.primitives import saved
from straits.ui.style import fonts
from straits.ui.widgets.painting import clear_image, set_colours, set_lettering

_CORNERS = ((-1, -1), (1, 1), (-1, 1), (1, -1))
_PIPS = {
    1: ((0, 0),),
    2: _CORNERS[2:],
    3: (*_CORNERS[2:], (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}
_IVORY, _EDGE, _PIP = QColor("#fffdf5"), QColor("#6d6452"), QColor("#22201c")
_HIT = QColor("#a82a1c")


def draw_die(painter: QPainter, where: QRectF, face: int, hit: bool = False) -> None:
    """Draws a die. A face above six is shown as its number, and a hit is light on dark."""
    ground, pip = (_HIT, _IVORY) if hit else (_IVORY, _PIP)
    side = where.width()
    with saved(painter):
        set_colours(painter, _EDGE, ground)
        painter.drawRoundedRect(where.adjusted(0.5, 0.5, -0.5, -0.5), side * 0.18, side * 0.18)
        if face in _PIPS:
            set_colours(painter, None, pip)
            for x, y in _PIPS[face]:
                centre = where.center() + QPointF(x, y) * side * 0.24
                painter.drawEllipse(centre, side * 0.095, side * 0.095)
        else:
            set_lettering(painter, fonts.sans(round(side * 0.65), bold=True), pip)
            painter.drawText(where, Qt.AlignmentFlag.AlignCenter, str(face))


def die_image(face: int, side: int, ratio: float, hit: bool = False) -> QImage:
    image = clear_image(side, ratio)
    with QPainter(image) as painter:
        draw_die(painter, QRectF(0, 0, side, side), face, hit)
    return image
