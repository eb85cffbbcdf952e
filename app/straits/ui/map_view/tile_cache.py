"""Caches the map's picture as tiles of device pixels. A tile is as large as what was missing."""

import math
import mmap
import time
from collections.abc import Iterator

from PySide6.QtCore import QPoint, QRect, QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QRegion, QTransform

from straits.ui.drawing.map.map_art import MapArt
from straits.ui.drawing.map.night import darken
from straits.ui.drawing.map.paint_ops import edges_of, visible_ops
from straits.ui.drawing.primitives import scaled_rect
from straits.ui.map_view.underlay import Underlay, changed_areas
from straits.ui.map_view.zoom import STEP, VisibleArea


class MapTile:
    """Paints part of the map a little at a time. Many small tiles would each trace the coast."""

    def __init__(
        self, art: MapArt, pixels: QRect, density: float, scale: float, hidden: frozenset[str]
    ) -> None:
        self.pixels, self.density = pixels, density
        self.is_done = False
        self.picture = _MappedImage(pixels.size())
        self.picture.fill(art.surround)
        self._copy: QImage | None = None
        """The picture by night or with an underlay, once it has had either."""
        self._night = False
        self._underlay: Underlay = {}
        self._area = scaled_rect(QRectF(pixels), 1 / density) & art.rect
        self._on_sheet = scaled_rect(self._area, density).translated(-pixels.topLeft())
        self._draw_calls = art.draw_calls(self._area, scale, hidden)

    def paint_until(self, until: float) -> None:
        """Paints until it is done, or `time.perf_counter` reaches `until`."""
        with QPainter(self.picture) as painter:
            self._use_map_units(painter)
            painter.setClipRect(self._area)
            for draw in self._draw_calls:
                draw(painter)
                if time.perf_counter() > until:
                    return
        self.is_done = True

    @property
    def size_in_bytes(self) -> int:
        return self.picture.sizeInBytes() * (1 if self._copy is None else 2)

    def shown(self, night: bool, underlay: Underlay) -> QImage:
        """Returns the finished picture, darkened or overlaid. Only what differs is painted."""
        if night != self._night or underlay is not self._underlay:
            stale = self.picture.rect() if night != self._night else QRect()
            for area in changed_areas(self._underlay, underlay):
                place = scaled_rect(area, self.density).toAlignedRect().adjusted(-1, -1, 1, 1)
                stale |= place.translated(-self.pixels.topLeft()) & self.picture.rect()
            self._night, self._underlay = night, underlay
            if not stale.isEmpty():
                self._repaint_copy(stale)
        return self.picture if self._copy is None else self._copy

    def drop_copy(self) -> None:
        self._copy, self._night, self._underlay = None, False, {}

    def _repaint_copy(self, stale: QRect) -> None:
        if self._copy is None:
            self._copy, stale = _MappedImage(self.picture.size()), self.picture.rect()
        box = QRectF(stale.translated(self.pixels.topLeft()))
        edges = edges_of(scaled_rect(box.adjusted(-2, -2, 2, 2), 1 / self.density))
        with QPainter(self._copy) as painter:
            painter.setClipRect(stale)
            painter.drawImage(0, 0, self.picture)
            if self._night:
                darken(painter, self._on_sheet)
            self._use_map_units(painter)
            for op in visible_ops(self._underlay.values(), self.density, edges):
                op.draw(painter)

    def _use_map_units(self, painter: QPainter) -> None:
        painter.translate(-self.pixels.topLeft())
        painter.scale(self.density, self.density)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)


class _MappedImage(QImage):
    """An image whose memory goes back to the system. In the heap it would leave a great hole."""

    def __init__(self, size: QSize) -> None:
        width, height = max(size.width(), 1), max(size.height(), 1)
        self._memory = memoryview(mmap.mmap(-1, 4 * width * height, access=mmap.ACCESS_COPY))
        super().__init__(self._memory, width, height, QImage.Format.Format_RGB32)


BUDGET = 20 * 2**20
"""So many bytes of tiles are kept, unless those in and near the view need more."""
_GRAIN, _AHEAD_GRAIN = 32, 256
"""A tile's edges are multiples of these. Those painted ahead of a pan are few and broad."""
_AHEAD = 96
_ONE = QPoint(1, 1)
_OVERVIEW = 600
_SLIGHT = 1.6
_TOO_FINE = frozenset({"names", "places", "grid"})


class TileCache:
    """Keeps one map's painted tiles, and stretches others over a part that is not yet painted."""

    def __init__(
        self, art: MapArt, hidden: frozenset[str] = frozenset(), like: "TileCache | None" = None
    ) -> None:
        """Begins empty, but shares the overview of any cache that it is `like`."""
        self.art, self._hidden = art, hidden
        self.night = False
        self.underlay: Underlay = {}
        self.overview: MapTile = self._overview() if like is None else like.overview
        """The whole map, small, for the minimap and to stand in for other tiles."""
        self._kept: list[MapTile] = []
        """The one longest unseen comes first."""
        self._begun: MapTile | None = None
        self._prepared_at = 0.0
        self._closer: Iterator[object] = iter(())

    @property
    def size_in_bytes(self) -> int:
        return sum(tile.size_in_bytes for tile in self._kept)

    def missing(self, visible: VisibleArea, ahead: bool = False) -> list[QRect]:
        """Returns the pixels wanted for `visible`, or with `ahead` for a pan from it."""
        gaps = QRegion(self._wanted(visible, ahead))
        for tile in self._kept:
            if tile.density == visible.density:
                gaps -= QRegion(tile.pixels)
        return _rects(gaps)

    def paint_until(
        self, gaps: list[QRect], visible: VisibleArea, ratio: float, until: float
    ) -> QRectF:
        """Paints towards what is `missing`. Returns the area of the map, if any, that is done."""
        tile, density = self._begun, visible.density
        if tile is None or tile.density != density or not any(map(tile.pixels.intersects, gaps)):
            largest = max(gaps, key=lambda gap: gap.width() * gap.height())
            tile = self._begun = MapTile(self.art, largest, density, density / ratio, self._hidden)
        tile.paint_until(until)
        if not tile.is_done:
            return QRectF()
        self._begun = None
        self._kept.append(tile)
        self._evict(self._wanted(visible, ahead=True), density, BUDGET)
        return scaled_rect(QRectF(tile.pixels), 1 / density)

    def prepare_next_zoom(self, visible: VisibleArea, ratio: float, until: float) -> bool:
        """Lays out, unpainted, the names and detail of one step closer. Says if there is more."""
        if visible.density != self._prepared_at:
            self._prepared_at = visible.density
            scale = STEP * visible.density / ratio
            self._closer = self.art.draw_calls(visible.area, scale, self._hidden)
        return any(time.perf_counter() > until for _ in self._closer)

    def shrink_to(self, visible: VisibleArea) -> None:
        """Keeps only the visible tiles, for a view that nobody is looking at."""
        self._begun = None
        self._evict(self._wanted(visible, ahead=False), visible.density, 0)
        for tile in self._kept:
            tile.drop_copy()

    def _evict(self, needed: QRect, density: float, budget: int) -> None:
        for tile in list(self._kept):
            is_needed = tile.density == density and tile.pixels.intersects(needed)
            if not is_needed and self.size_in_bytes > budget:
                self._kept.remove(tile)

    def paint(self, painter: QPainter, area: QRectF, ratio: float, in_motion: bool) -> None:
        """Fills `area` with what there is, never waiting for a tile to be drawn."""
        world = painter.worldTransform()
        density = world.m11() * ratio
        painter.save()
        origin = (math.floor(shift * ratio + 0.5) for shift in (world.dx(), world.dy()))
        painter.setWorldTransform(QTransform.fromScale(1 / ratio, 1 / ratio).translate(*origin))
        wanted = scaled_rect(area, density).toAlignedRect()
        bare = QRegion(wanted)
        for tile in [t for t in self._kept if t.density == density and t.pixels.intersects(wanted)]:
            self._kept.remove(tile)
            self._kept.append(tile)
            painter.drawImage(tile.pixels.topLeft(), tile.shown(self.night, self.underlay))
            bare -= QRegion(tile.pixels)
        if not bare.isEmpty():
            map_rect = QRegion(self._map_pixels(density))
            painter.setClipRegion(
                (bare - map_rect) | self._stretch_over(painter, bare & map_rect, density, in_motion)
            )
            painter.fillRect(bare.boundingRect(), self.art.surround)
        painter.restore()

    def _stretch_over(
        self, painter: QPainter, gaps: QRegion, density: float, in_motion: bool
    ) -> QRegion:
        """Stretches other tiles over `gaps`, and gives what they leave uncovered."""
        for tile in (*reversed(self._kept), self.overview):
            place = scaled_rect(QRectF(tile.pixels), density / tile.density)
            whole = QRect(place.topLeft().toPoint(), place.bottomRight().toPoint() - _ONE)
            if tile.is_done and gaps.intersects(whole):
                # Smoothing takes four times as long, and a slight stretch in motion needs none.
                is_rough = in_motion and density < _SLIGHT * tile.density
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not is_rough)
                for gap in _rects(gaps & QRegion(whole)):
                    painter.setClipRect(gap)  # Qt has a short cut for a plain rectangle.
                    painter.drawImage(whole, tile.shown(self.night, self.underlay))
                gaps -= QRegion(whole)
        return gaps

    def _wanted(self, visible: VisibleArea, ahead: bool) -> QRect:
        margin, grain = (_AHEAD, _AHEAD_GRAIN) if ahead else (1, _GRAIN)
        area = scaled_rect(visible.area, visible.density).adjusted(-margin, -margin, margin, margin)
        rounded = scaled_rect(QRectF(scaled_rect(area, 1 / grain).toAlignedRect()), grain).toRect()
        return rounded & self._map_pixels(visible.density)

    def _map_pixels(self, density: float) -> QRect:
        return scaled_rect(self.art.rect, density).toAlignedRect()

    def _overview(self) -> MapTile:
        density = _OVERVIEW / max(self.art.rect.width(), self.art.rect.height())
        return MapTile(
            self.art, self._map_pixels(density), density, density, self._hidden | _TOO_FINE
        )


def _rects(region: QRegion) -> list[QRect]:
    return [] if region.isEmpty() else list(region)  # type: ignore[call-overload]
