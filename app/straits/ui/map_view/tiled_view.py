"""Provides the base of the map view, which paints its tiles in idle time."""

import math
import time
from collections.abc import Callable

from PySide6.QtCore import QEvent, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QNativeGestureEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QGraphicsView, QWidget

from straits.hexmap import Board
from straits.hexmap.spec import NO_MAP
from straits.ui.map_view.scene import MapScene
from straits.ui.map_view.scene_items import DrawingItem
from straits.ui.map_view.tile_cache import TileCache
from straits.ui.map_view.zoom import STEP, VisibleArea, ZoomAndPan

_RENDER_SLICE_SECONDS = 0.012
_OFF_SCREEN_DENSITY = 0.75
_SETTLE_MS = 20
_STREAM = 0.1
"""Zooms closer than so many seconds are one gesture, and no tile is painted until it ends."""


class TiledView(QGraphicsView):
    """Shows a map that can be panned and zoomed, and never waits for its tiles."""

    overview_drawn = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.animated = True
        self.tiles: TileCache | None = None
        self.pace: Callable[[], float] = lambda: 1
        """Gives how long animations take, by the speed setting."""
        self._night = False
        self.zoom = ZoomAndPan(self, lambda: self.pace())
        self.map_scene = MapScene(Board(NO_MAP), self.zoom, self)
        self._painted = False
        self._zoomed_at = -math.inf
        self._idle = QTimer(self, singleShot=True)
        self._idle.timeout.connect(self._render_a_little)
        self.zoom.changed.connect(self._wait_to_settle)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.SmartViewportUpdate)
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.setInteractive(False)

    @property
    def board(self) -> Board:
        """Gives the board, which has no hexes until one is set."""
        return self.map_scene.board

    def set_night(self, night: bool) -> None:
        if night != self._night:
            self._night = night
            self.viewport().update()

    def fit(self) -> None:
        self.zoom.fit()

    def zoom_in(self) -> None:
        self.zoom.by(STEP, glide=self._glides)

    def zoom_out(self) -> None:
        self.zoom.by(1 / STEP, glide=self._glides)

    def render_now(self) -> None:
        """Paints at once all that is visible, as before taking a picture of the view."""
        while self._render_visible(self.zoom.visible) or self._render_overview(math.inf):
            pass

    @property
    def is_rendered(self) -> bool:
        """Says whether the view is at rest, with all that is visible painted for its scale."""
        return not (self.zoom.gliding or self._is_outdated(self.zoom.visible))

    def _is_outdated(self, visible: VisibleArea) -> bool:
        missing = self.tiles and self.tiles.missing(visible)
        return bool(missing or self.map_scene.outdated(visible))

    @property
    def _glides(self) -> bool:
        return self.animated and self.isVisible()

    def _set_tiles(self, tiles: TileCache) -> None:
        self.tiles, self._painted = tiles, False
        # Tiles cover every pixel, so Qt need not clear them first.
        self.viewport().setAutoFillBackground(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().update()

    def _wait_to_settle(self) -> None:
        before, self._zoomed_at = self._zoomed_at, time.perf_counter()
        # A glide's end is known, so its tiles are painted on the way there.
        is_unsettled = self._zoomed_at - before < _STREAM and not self.zoom.gliding
        if self.isVisible():
            self._idle.start(_SETTLE_MS if is_unsettled else 0)

    def _render_a_little(self) -> None:
        if not self.isVisible():
            return
        visible, until = self.zoom.destination, time.perf_counter() + _RENDER_SLICE_SECONDS
        rough = min(visible.density, _OFF_SCREEN_DENSITY)
        if self._is_outdated(visible) or self.zoom.gliding:
            while self._render_visible(visible, until) and time.perf_counter() < until:
                pass
            # The sharp picture reaches the screen before any work on what is out of sight.
            self._idle.start(0 if self._is_outdated(visible) else _SETTLE_MS)
        elif self.tiles and (
            self._render_items(self.map_scene.undrawn(), rough, until)
            or self._render_overview(until)
            or self._render_tiles(visible, until, ahead=True)
            or self.tiles.prepare_next_zoom(visible, self.devicePixelRatioF(), until)
        ):
            self._idle.start(0)

    def _render_visible(self, visible: VisibleArea, until: float = math.inf) -> bool:
        """Does some of the work and says whether there was any, as the next three do."""
        # Items come first: each asks for a repaint, which during a glide is coming anyway.
        drew = self._render_items(self.map_scene.outdated(visible), visible.density, until)
        return drew or self._render_tiles(visible, until)

    def _render_items(self, items: list[DrawingItem], density: float, until: float) -> bool:
        for item in items:
            item.draw_for(density)
            if time.perf_counter() > until:
                break
        return bool(items)

    def _render_tiles(self, visible: VisibleArea, until: float, ahead: bool = False) -> bool:
        if self.tiles is None or not (gaps := self.tiles.missing(visible, ahead)):
            return False
        if done := self.tiles.paint_until(gaps, visible, self.devicePixelRatioF(), until):
            self.viewport().update(self.mapFromScene(done).boundingRect().adjusted(-1, -1, 1, 1))
        return True

    def _render_overview(self, until: float) -> bool:
        if self.tiles is None or self.tiles.overview.is_done:
            return False
        self.tiles.overview.paint_until(until)
        if self.tiles.overview.is_done:
            self.overview_drawn.emit()
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        # There is nothing yet to stand in, and a first sight should not be a blur.
        if not self.map_scene.is_painted:
            self.map_scene.is_painted, visible = True, self.zoom.visible
            self._render_items(self.map_scene.outdated(visible), visible.density, math.inf)
        if not self._painted:
            self._painted = True
            while self._render_visible(self.zoom.visible):
                pass
        super().paintEvent(event)
        if not self._idle.isActive():
            self._idle.start(0)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if self.tiles is not None:
            self.tiles.night, self.tiles.underlay = self._night, self.map_scene.underlay
            self.tiles.paint(painter, QRectF(rect), self.devicePixelRatioF(), self.zoom.gliding)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._idle.stop()
        if self.tiles is not None:
            self.tiles.shrink_to(self.zoom.visible)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.zoom.resized(keep_middle=not self._painted)

    def viewportEvent(self, event: QEvent) -> bool:
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self.zoom.by(max(0.1, 1 + event.value()), event.position())
            return True
        return super().viewportEvent(event)
