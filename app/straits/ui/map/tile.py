"""A picture of part of the art, painted a little at a time."""

import time

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter, QPixmap

from straits.ui.art import MapArt


class Tile:
    """One large tile costs far less than many small ones, which would each trace the coast."""

    def __init__(
        self, art: MapArt, pixels: QRect, density: float, scale: float, hidden: frozenset[str]
    ) -> None:
        self.pixels, self.density = pixels, density
        self.is_done = False
        self.picture = QPixmap(pixels.size())
        self.picture.fill(art.surround)
        self._area = scaled(QRectF(pixels), 1 / density) & art.rect
        self._touches = art.touches(self._area, scale, hidden)

    def work(self, until: float) -> None:
        """Paints until it is done, or `time.perf_counter` reaches `until`."""
        with QPainter(self.picture) as painter:
            painter.translate(-self.pixels.topLeft())
            painter.scale(self.density, self.density)
            painter.setClipRect(self._area)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for touch in self._touches:
                touch(painter)
                if time.perf_counter() > until:
                    return
        self.is_done = True


def scaled(area: QRectF, factor: float) -> QRectF:
    return QRectF(area.topLeft() * factor, area.size() * factor)
