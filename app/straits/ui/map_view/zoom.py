"""Controls which part of the map a view shows, and how large."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QEasingCurve, QObject, QPointF, QRectF, Signal
from PySide6.QtGui import QTransform
from PySide6.QtWidgets import QGraphicsView

from straits.ui.widgets.animation import Animation

STEP = 1.25
LARGEST = 3.5
_BORDER = 10
_GLIDE_MS, _STEP_MS = 150, 100
"""These time a glide across the map, and one that only zooms about a point."""
_MOST_SHARE_OFF_MAP = 0.9


class VisibleArea(NamedTuple):
    """Holds the visible part of the map in map units, and the device pixels to a unit."""

    area: QRectF
    density: float


class ZoomAndPan(QObject):
    """Zooms and pans a view, at once or in a glide. `scale` is logical pixels to a map unit."""

    changed = Signal(float)
    """The scale has changed, or a glide has set off."""
    moved = Signal()

    def __init__(self, view: QGraphicsView, pace: Callable[[], float]) -> None:
        super().__init__(view)
        self._view, self._pace = view, pace
        self.map_rect = QRectF(0, 0, 1, 1)
        self.scale = 1.0
        self.fitted = True
        """Whether the whole map is shown, and should stay so when the view is resized."""
        self._goal = 1.0
        # A point of the map and where it is in the viewport. Scrolling is by whole pixels, so
        # the pair is remembered and not measured, or a long zoom would drift.
        self._held = QPointF(), QPointF()
        self._glide = Animation(self, self._glided)
        self._glide.moves = view.viewport()
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._glide_ends = (1.0, QPointF()), (1.0, QPointF())

    @property
    def visible(self) -> VisibleArea:
        port = QRectF(self._view.viewport().rect())
        area = QRectF(self.to_map(port.topLeft()), port.size() / self.scale)
        return VisibleArea(area, self.scale * self._view.devicePixelRatioF())

    @property
    def goal(self) -> float:
        """Returns the scale at the end of the glide, if there is one."""
        return self._goal if self.gliding else self.scale

    @property
    def destination(self) -> VisibleArea:
        """Returns what will be visible at the end of the glide, if there is one."""
        if not self.gliding:
            return self.visible
        (scale, point), size = self._glide_ends[1], self._view.viewport().size().toSizeF()
        area = QRectF(point - self._held[1] / scale, size / scale)
        return VisibleArea(area, scale * self._view.devicePixelRatioF())

    @property
    def middle(self) -> QPointF:
        return QRectF(self._view.viewport().rect()).center()

    @property
    def gliding(self) -> bool:
        return self._glide.running

    def to_map(self, point: QPointF) -> QPointF:
        return self._view.viewportTransform().inverted()[0].map(point)

    def scale_for(self, area: QRectF) -> float:
        """Returns the scale at which `area` just fills the viewport."""
        port = self._view.viewport()
        width, height = (max(50, side - 2 * _BORDER) for side in (port.width(), port.height()))
        return min(width / area.width(), height / area.height(), LARGEST)

    def fit(self) -> None:
        self.look_at(self.map_rect.center(), self.scale_for(self.map_rect))
        self.fitted = True

    def by(self, factor: float, about: QPointF | None = None, glide: bool = False) -> None:
        """Zooms, holding still the point of the viewport `about`."""
        about = self.middle if about is None else about
        point = self._held[0] if about == self._held[1] else self.to_map(about)
        scale = self.goal * factor
        self._go(scale, point, about, _STEP_MS if glide else 0)

    def look_at(self, point: QPointF, scale: float | None = None, glide: bool = False) -> None:
        """Brings a point of the map to the middle."""
        self._go(scale or self.scale, point, self.middle, _GLIDE_MS if glide else 0)

    def pan(self, pixels: QPointF) -> None:
        """Slides the map across the viewport."""
        point, at = self._held
        self._go(self.scale, point, at + pixels, glide_ms=0)

    def clamp_centre(self, centre: QPointF, scale: float) -> QPointF:
        """Returns the centre nearest to `centre` that shows the least beyond the map's edge."""
        slack = self.map_rect.bottomRight() - self.map_rect.center() - self.middle / scale
        across, down = max(0.0, slack.x()), max(0.0, slack.y())
        off = centre - self.map_rect.center()
        return self.map_rect.center() + QPointF(
            min(max(off.x(), -across), across), min(max(off.y(), -down), down)
        )

    def resized(self, keep_middle: bool) -> None:
        point, at = self._held
        if self.fitted:
            self.fit()
        elif keep_middle:
            self.look_at(point)
        else:
            self._place(self.scale, point, at)

    def finish_glide(self) -> None:
        self._glide.skip()

    def stop(self) -> None:
        self._glide.stop()

    def _go(self, scale: float, point: QPointF, at: QPointF, glide_ms: int) -> None:
        self.stop()
        self.fitted = False
        smallest = min(self.scale, 0.8 * self.scale_for(self.map_rect))
        self._goal = min(max(scale, smallest), LARGEST)
        if glide_ms:
            self._glide_ends = (self.scale, self.to_map(at)), (self._goal, point)
            self._held = self._glide_ends[0][1], at
            self._glide.play(glide_ms, self._pace())
            self.changed.emit(self.scale)  # So that work for the goal need not wait for a frame.
        else:
            self._place(self._goal, point, at)

    def _glided(self, share: float) -> None:
        if self.gliding:
            (scale, point), (goal, end) = self._glide_ends
            now = goal if share >= 1 else scale * (goal / scale) ** share
            self._place(now, point + (end - point) * share, self._held[1])

    def _place(self, scale: float, point: QPointF, at: QPointF) -> None:
        view, rescaled = self._view, scale != self.scale
        self.scale = scale
        updates = view.viewportUpdateMode()
        if rescaled:
            # Otherwise each scroll bar would shift pixels that are all about to be repainted.
            view.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
            view.setTransform(QTransform.fromScale(scale, scale))
        room = self.middle * 2 * _MOST_SHARE_OFF_MAP / scale
        view.setSceneRect(self.map_rect.adjusted(-room.x(), -room.y(), room.x(), room.y()))
        corner = (point * scale - at).toPoint()
        view.horizontalScrollBar().setValue(corner.x())
        view.verticalScrollBar().setValue(corner.y())
        view.setViewportUpdateMode(updates)
        reached = self.to_map(at)
        stopped_short = (reached - point).manhattanLength() * scale > 2
        self._held = reached if stopped_short else point, at
        if rescaled:
            self.changed.emit(scale)
        self.moved.emit()
