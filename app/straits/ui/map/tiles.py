"""The map's art, cached as tiles of device pixels."""

import math
from collections import OrderedDict

from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QPainter, QPixmap, QRegion, QTransform

from straits.ui.art import MapArt
from straits.ui.map.zoom import Sight

SIDE = 256
BUDGET = 64 * 2**20
"""Bytes of tiles to keep, unless one screenful needs more."""
_ONE = QPoint(1, 1)
_OVERVIEW = 720
_STAND_INS = 3
"""How many earlier zooms may stand in for a tile that is not drawn yet."""

Key = tuple[float, int, int]
"""Density, column and row."""


class Tiles:
    def __init__(self, art: MapArt, hidden: frozenset[str] = frozenset()) -> None:
        self.art, self._hidden = art, hidden
        self._cache: OrderedDict[Key, QPixmap] = OrderedDict()
        self._overview: QPixmap | None = None

    def __len__(self) -> int:
        return len(self._cache)

    def overview(self) -> QPixmap:
        """The whole sheet, small."""
        if self._overview is None:
            sheet = self.art.rect
            density = _OVERVIEW / max(sheet.width(), sheet.height())
            self._overview = self._draw(_pixels(sheet, density).toAlignedRect(), density, density)
        return self._overview

    def missing(self, sight: Sight, margin: int = 0) -> list[Key]:
        """The tiles wanted for `sight` and `margin` pixels round it, nearest the middle first."""
        area = _pixels(sight.area, sight.density)
        keys = self._keys(area.adjusted(-margin, -margin, margin, margin), sight.density)
        middle = area.center().toPoint()
        return sorted(
            (key for key in keys if key not in self._cache),
            key=lambda key: (_rect(key).center() - middle).manhattanLength(),
        )

    def make(self, key: Key, sight: Sight, ratio: float) -> QRectF:
        """Draw one tile, and give the area of the sheet that it covers."""
        self._cache[key] = self._draw(_rect(key), key[0], key[0] / ratio)
        screen = _pixels(sight.area, sight.density)
        screenful = (screen.width() / SIDE + 4) * (screen.height() / SIDE + 4)
        while len(self._cache) > max(BUDGET / (4 * SIDE**2), screenful):
            self._cache.popitem(last=False)
        return _pixels(QRectF(_rect(key)), 1 / key[0])

    def paint(self, painter: QPainter, area: QRectF, ratio: float) -> None:
        """Fill `area` with what there is, never waiting for a tile to be drawn."""
        world = painter.worldTransform()
        density = world.m11() * ratio
        painter.save()
        origin = (math.floor(shift * ratio + 0.5) for shift in (world.dx(), world.dy()))
        painter.setWorldTransform(QTransform.fromScale(1 / ratio, 1 / ratio).translate(*origin))
        wanted = _pixels(area, density)
        bare, gaps = QRegion(wanted.toAlignedRect()), QRegion()
        for key in self._keys(wanted, density):
            if key in self._cache:
                self._cache.move_to_end(key)
                painter.drawPixmap(_rect(key).topLeft(), self._cache[key])
                bare -= QRegion(_rect(key))
            else:
                gaps += _rect(key)
        painter.setClipRegion(bare)
        painter.fillRect(bare.boundingRect(), self.art.surround)
        if not gaps.isEmpty():
            self._stand_in(painter, gaps & bare, density)
        painter.restore()

    def _stand_in(self, painter: QPainter, gaps: QRegion, density: float) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        recent = dict.fromkeys(key[0] for key in reversed(self._cache) if key[0] != density)
        for old in list(recent)[:_STAND_INS]:
            painter.setClipRegion(gaps)
            for key in self._keys(_pixels(QRectF(gaps.boundingRect()), old / density), old):
                if key in self._cache:
                    place = _pixels(QRectF(_rect(key)), density / old)
                    whole = QRect(place.topLeft().toPoint(), place.bottomRight().toPoint() - _ONE)
                    painter.drawPixmap(whole, self._cache[key])
                    gaps -= QRegion(whole)
            if gaps.isEmpty():
                return
        painter.setClipRegion(gaps)
        painter.drawPixmap(_pixels(self.art.rect, density).toRect(), self.overview())

    def _keys(self, pixels: QRectF, density: float) -> list[Key]:
        part = pixels & _pixels(self.art.rect, density)
        columns = range(math.floor(part.left() / SIDE), math.ceil(part.right() / SIDE))
        rows = range(math.floor(part.top() / SIDE), math.ceil(part.bottom() / SIDE))
        return [(density, column, row) for row in rows for column in columns]

    def _draw(self, pixels: QRect, density: float, scale: float) -> QPixmap:
        pixmap = QPixmap(pixels.size())
        pixmap.fill(self.art.surround)
        area = _pixels(QRectF(pixels), 1 / density) & self.art.rect
        with QPainter(pixmap) as painter:
            painter.translate(-pixels.topLeft())
            painter.scale(density, density)
            paint_art(painter, self.art, area, scale, self._hidden)
        return pixmap


def paint_art(
    painter: QPainter, art: MapArt, area: QRectF, scale: float, hidden: frozenset[str] = frozenset()
) -> None:
    hint = QPainter.RenderHint
    painter.save()
    painter.setClipRect(area)
    painter.setRenderHints(hint.Antialiasing | hint.TextAntialiasing | hint.SmoothPixmapTransform)
    art.paint(painter, area, scale, hidden)
    painter.restore()


def _rect(key: Key) -> QRect:
    return QRect(key[1] * SIDE, key[2] * SIDE, SIDE, SIDE)


def _pixels(area: QRectF, density: float) -> QRectF:
    return QRectF(area.topLeft() * density, area.size() * density)
