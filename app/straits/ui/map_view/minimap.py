"""Provides the minimap."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QImage,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPixmap,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from straits.ui.drawing.counters.counter import CONTACT
from straits.ui.drawing.primitives import (
    DARK,
    PAPER,
    WHITE,
    cased,
    disc,
    faded,
    line,
    outlined,
    rounded,
    saved,
)
from straits.ui.map_view.scene import MapScene
from straits.ui.map_view.tile_cache import TileCache
from straits.ui.map_view.view import MapView
from straits.ui.widgets.painting import clear_image

# Sides differ in shape as well as in colour.
_PIPS = (
    disc(0, 0, 3.2),
    rounded(-2.8, -2.8, 5.6, 5.6, 0.5),
    line([(0, -4), (3.6, 3), (-3.6, 3)], closed=True),
)
_PIP_MIDDLE = QPointF(6, 6)


class MiniMap(QWidget):
    """Shows the whole map, small, with the units and the part in view. A click goes there."""

    let_go = Signal()

    def __init__(self, view: MapView, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._view = view
        self.is_held = False
        self._picture: QPixmap | None = None
        self._ground = 0, QSize(), QImage()
        self._pips: object = None
        view.shown_changed.connect(self._follow)
        view.overview_drawn.connect(self._forget)
        view.zoom.moved.connect(self.update)
        self.setAccessibleName("Overview of the map")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMinimumSize(60, 60)

    def sizeHint(self) -> QSize:
        return QSize(180, 200)

    def paintEvent(self, event: QPaintEvent) -> None:
        tiles, scene = self._view.tiles, self._view.map_scene
        if tiles is None:
            return
        from_map, ratio = self._from_map(), self.devicePixelRatioF()
        if self._picture is None or self._picture.size() != self.size() * ratio:
            self._picture = self._draw(tiles, scene)
        map_rect = from_map.mapRect(self._view.zoom.map_rect)
        inside = map_rect.adjusted(1.5, 1.5, -1.5, -1.5)
        seen = from_map.mapRect(self._view.zoom.visible.area) & inside
        with QPainter(self) as painter, saved(painter):
            painter.drawPixmap(0, 0, self._picture)
            frame, veil = QPainterPath(), QPainterPath()
            frame.addRect(seen)
            veil.addRect(map_rect)
            veil.addPath(frame)
            painter.fillPath(veil, faded(DARK, 0.22))
            cased(painter, frame, DARK, 1.2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.is_held = True
        self.mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.is_held = False
        self.let_go.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        zoom = self._view.zoom
        point = self._from_map().inverted()[0].map(event.position())
        zoom.look_at(zoom.clamp_centre(point, zoom.scale))

    def _follow(self) -> None:
        """Redraws only if a pip has moved, which selecting a stack does not cause."""
        stacks = self._view.map_scene.stacks
        pips = {(stack.hex, stack.units[0].side, stack.units[0].kind) for stack in stacks}
        if (self._view.tiles, pips) != self._pips:
            self._pips = self._view.tiles, pips
            self._forget()

    def _forget(self) -> None:
        self._picture = None
        self.update()

    def _from_map(self) -> QTransform:
        """Returns the transform from the map to this widget."""
        map_rect = self._view.zoom.map_rect
        scale = min(self.width() / map_rect.width(), self.height() / map_rect.height())
        corner = QRectF(self.rect()).center() - map_rect.center() * scale
        return QTransform(scale, 0, 0, scale, corner.x(), corner.y())

    def _shrunk(self, whole: QImage, size: QSize) -> QImage:
        if self._ground[:2] != (whole.cacheKey(), size):
            smooth = Qt.TransformationMode.SmoothTransformation
            self._ground = whole.cacheKey(), size, whole.scaled(size, mode=smooth)
        return self._ground[2]

    def _draw(self, tiles: TileCache, scene: MapScene) -> QPixmap:
        from_map, ratio = self._from_map(), self.devicePixelRatioF()
        picture = QPixmap(self.size() * ratio)
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        place = from_map.mapRect(tiles.art.rect).toRect()
        sides = {side.id: (rank, side.colour) for rank, side in enumerate(scene.position.sides)}
        with QPainter(picture) as painter, saved(painter):
            if not tiles.overview.is_done:
                painter.fillRect(place, PAPER)
            else:
                painter.drawImage(place, self._shrunk(tiles.overview.picture, place.size() * ratio))
            for stack in scene.stacks:
                unit = stack.units[0]
                rank, colour = sides.get(unit.side, (0, unit.face.fill))
                at = from_map.map(QPointF(*scene.board.centre(stack.hex)))
                painter.drawImage(at - _PIP_MIDDLE, _pip(rank, colour, unit.kind == CONTACT, ratio))
        return picture


@lru_cache(maxsize=16)
def _pip(rank: int, colour: str, hollow: bool, ratio: float) -> QImage:
    image, shape = clear_image(round(2 * _PIP_MIDDLE.x()), ratio), _PIPS[rank % len(_PIPS)]
    with QPainter(image) as painter, saved(painter):
        painter.translate(_PIP_MIDDLE)
        if hollow:
            outlined(painter, shape, WHITE, colour, 1.4)
        else:
            outlined(painter, shape, colour, WHITE, 1)
    return image
