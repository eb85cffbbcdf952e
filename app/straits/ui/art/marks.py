"""What a layer is made of: drawings that know their bounds and the zooms at which they show."""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPaintEngine, QPainter, QPainterPath, QPainterPathStroker, QPen

from straits.hexes import Point
from straits.ui.art import inks

Draw = Callable[[QPainter], object]

_KEPT_ZOOMS = 3
_LARGEST_IMAGE = 500_000


class Mark(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    draw: Draw
    least: float = 0.0
    most: float = math.inf

    def between(self, least: float, most: float = math.inf) -> "Mark":
        """The same, shown only at these scales."""
        return Mark(self.left, self.top, self.right, self.bottom, self.draw, least, most)


def mark(bounds: QRectF, draw: Draw, pad: float = 0.0) -> Mark:
    x, y = bounds.x(), bounds.y()
    return Mark(x - pad, y - pad, x + bounds.width() + pad, y + bounds.height() + pad, draw)


def filled(path: QPainterPath, ink: str, opacity: float = 1.0) -> Mark:
    colour = inks.colour(ink, opacity)
    return mark(path.controlPointRect(), lambda painter: painter.fillPath(path, colour))


def stroked(path: QPainterPath, pen: QPen) -> Mark:
    bounds, width = path.controlPointRect(), pen.widthF()
    if pen.style() == Qt.PenStyle.SolidLine:
        return mark(bounds, lambda painter: painter.strokePath(path, pen), width)
    # Qt cuts a line at the edge of a tile before it counts the dashes, which would shift them.
    dashes = cache(lambda: QPainterPathStroker(pen).createStroke(path))
    return mark(bounds, lambda painter: painter.fillPath(dashes(), pen.brush()), width)


class Stamp:
    """A drawing about the origin. On pixels it is drawn once a zoom and copied; else as curves."""

    def __init__(self, bounds: QRectF, draw: Draw) -> None:
        self.bounds = bounds
        self._draw = draw
        self._edges = bounds.left(), bounds.top(), bounds.right(), bounds.bottom()
        self._images: dict[float, QImage] = {}

    @classmethod
    def within(cls, radius: float, draw: Draw) -> "Stamp":
        return cls(QRectF(-radius, -radius, 2 * radius, 2 * radius), draw)

    def at(self, point: Point) -> Mark:
        x, y = point
        left, top, right, bottom = self._edges
        return Mark(x + left, y + top, x + right, y + bottom, lambda to: self.press(to, x, y))

    def press(self, painter: QPainter, x: float, y: float) -> None:
        left, top, right, bottom = self._edges
        device = painter.deviceTransform()
        zoom = device.m11()
        if (
            painter.paintEngine().type() != QPaintEngine.Type.Raster
            or zoom <= 0
            or not math.isclose(zoom, device.m22())
            or device.m12()
            or (right - left) * (bottom - top) * zoom**2 > _LARGEST_IMAGE
        ):
            painter.save()
            painter.translate(x, y)
            self._draw(painter)
            painter.restore()
            return
        # Whole pixels keep it sharp. The odd half stops neighbouring tiles rounding a tie apart.
        dx, dy = device.dx(), device.dy()
        across = math.floor(x * zoom + dx + 0.5013) + math.floor(left * zoom) - 1
        down = math.floor(y * zoom + dy + 0.5013) + math.floor(top * zoom) - 1
        painter.drawImage(QPointF((across - dx) / zoom, (down - dy) / zoom), self._image(zoom))

    def _image(self, zoom: float) -> QImage:
        if (image := self._images.get(zoom)) is None:
            size = self.bounds.size() * zoom
            width, height = math.ceil(size.width()) + 3, math.ceil(size.height()) + 3
            image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
            image.fill(0)
            with QPainter(image) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.translate(*(1 - math.floor(edge * zoom) for edge in self._edges[:2]))
                painter.scale(zoom, zoom)
                self._draw(painter)
            image.setDevicePixelRatio(zoom)
            self._images = dict([*self._images.items(), (zoom, image)][-_KEPT_ZOOMS:])
        return image
