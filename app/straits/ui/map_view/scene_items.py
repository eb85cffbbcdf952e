"""Provides the items of the map's scene, and animations that decorate a change already made."""

import math
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Sequence

from PySide6.QtCore import QEasingCurve, QObject, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPixmapItem, QGraphicsRectItem, QGraphicsScene

from straits.hexmap import Board
from straits.rules.engine.events import MOVES, Event
from straits.rules.engine.views import UnitView
from straits.ui.drawing.primitives import pill, saved, scaled_rect
from straits.ui.map_view.placed_drawings import Drawing, PlacedDrawing
from straits.ui.map_view.stack_drawing import StackDrawing
from straits.ui.map_view.zoom import VisibleArea
from straits.ui.widgets.animation import Animation

_KEPT_PIXELS = 1_500_000

_Pixmap = tuple[QPixmap, QPoint]
"""A drawing's pixmap, and the place of its top left corner."""


class DrawingItem(QGraphicsPixmapItem):
    """Shows a placed drawing as a pixmap, which at its own density is copied pixel for pixel."""

    def __init__(self, placed: PlacedDrawing, visible: VisibleArea) -> None:
        super().__init__()
        self.placed = placed
        self.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
        self.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
        self.setPos(*placed.at)
        self.area = placed.area
        self.density = 0.0
        """What it has been drawn for. Until it comes into sight, it may not have been."""
        if visible.density and visible.area.intersects(self.area):
            self.draw_for(visible.density)

    def draw_for(self, density: float) -> None:
        self.density = density
        pixmap, corner = _pixmaps.of(self.placed.drawing, density * self.placed.size)
        self.setPixmap(pixmap)
        self.setOffset(corner)
        self.setScale(1 / density)


class ItemLayer:
    """Holds the items at one height. Only those that differ from the last ones are made anew."""

    def __init__(self, scene: QGraphicsScene, height: float) -> None:
        self._scene, self._height = scene, height
        self._visible = True
        self.items: dict[PlacedDrawing, DrawingItem] = {}

    def show(self, drawings: Iterable[PlacedDrawing], visible: VisibleArea) -> None:
        """Shows drawings, the lowest first. Those that stay keep their order."""
        old, self.items = self.items, {}
        added: list[DrawingItem] = []
        for placed in dict.fromkeys(drawings):
            if item := old.pop(placed, None):
                # Not by z values, since Qt would repaint every item whose value changed.
                for below in added:
                    below.stackBefore(item)
                added.clear()
            else:
                added.append(item := DrawingItem(placed, visible))
                item.setVisible(self._visible)
                item.setZValue(self._height)
                self._scene.addItem(item)
            self.items[placed] = item
        for item in old.values():
            self._scene.removeItem(item)

    def set_visible(self, visible: bool) -> None:
        self._visible = visible
        for item in self.items.values():
            item.setVisible(visible)

    def outdated(self, visible: VisibleArea) -> Iterator[DrawingItem]:
        for item in self.items.values():
            if item.density != visible.density and visible.area.intersects(item.area):
                yield item


class _PixmapCache:
    """Keeps the pixmaps last asked for, so that drawings that look alike are painted once."""

    def __init__(self) -> None:
        self._kept: OrderedDict[tuple[Drawing, float], _Pixmap] = OrderedDict()
        self._pixels = 0

    def of(self, drawing: Drawing, density: float) -> _Pixmap:
        if isinstance(drawing, StackDrawing):
            return self._of_stack(drawing, density)
        if (kept := self._kept.pop((drawing, density), None)) is None:
            kept = pixmap, corner = _blank(drawing.bounds, density)
            with QPainter(pixmap) as painter:
                PlacedDrawing(drawing, (-corner.x(), -corner.y()), density).paint(painter)
            self._pixels += pixmap.width() * pixmap.height()
        self._kept[drawing, density] = kept
        while self._pixels > _KEPT_PIXELS:
            _, (old, _) = self._kept.popitem(last=False)
            self._pixels -= old.width() * old.height()
        return kept

    def _of_stack(self, stack: StackDrawing, density: float) -> _Pixmap:
        """Puts a stack together from its parts, most of which other stacks have had."""
        pixmap, corner = _blank(stack.bounds, density)
        origin = (stack.top_centre * density).toPoint() - corner
        with QPainter(pixmap) as painter:
            for part in stack.parts():
                picture, at = self.of(part, density)
                painter.drawPixmap(origin + at, picture)
        return pixmap, corner


def _blank(bounds: QRectF, density: float) -> _Pixmap:
    box = scaled_rect(bounds, density).toAlignedRect()
    pixmap = QPixmap(box.size())
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap, box.topLeft()


_pixmaps = _PixmapCache()


class VectorItem(QGraphicsRectItem):
    """Paints afresh with `draw`, within its `rect`, where a `DrawingItem` keeps a pixmap.

    It is a rectangle item so that Qt need not ask Python for its bounds, as it would at each frame.
    """

    def paint(self, painter: QPainter, option: object, widget: object = None) -> None:
        with saved(painter):
            self.draw(painter)

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError


class FixedSizeLabel(VectorItem):
    """Shows a label that keeps its size at any zoom, `drop` pixels below its position."""

    def __init__(
        self,
        text: str,
        colour: QColor,
        drop: float,
        parent: QGraphicsItem | None,
        *,
        small: bool = False,
    ) -> None:
        super().__init__(parent)
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
        self._text, self._colour, self._drop = text, colour, drop
        self._pixels = 12 if small else 14
        self.setRect(-9 * self._pixels, drop - 13, 18 * self._pixels, 26)
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def draw(self, painter: QPainter) -> None:
        pill(painter, self._text, (0, self._drop), self._pixels, self._colour)


HexPath = tuple[str, ...]


def moved_units(
    board: Board, units: Iterable[UnitView], news: Iterable[Event]
) -> dict[HexPath, list[UnitView]]:
    """Returns the units that `news` brought to where they stand, by the path that they took."""
    paths: dict[str, HexPath] = {}
    for event in news:
        if event.kind in MOVES and all(hex in board for hex in event.hexes):
            for id in event.units:
                paths[id] = paths.get(id, ())[:-1] + event.hexes
    found: dict[HexPath, list[UnitView]] = {}
    for unit in units:
        if len(path := paths.get(unit.id, ())) > 1 and path[-1] == unit.hex and not unit.within:
            found.setdefault(path, []).append(unit)
    return found


def move_animation(
    board: Board, columns: Sequence[tuple[DrawingItem, HexPath]], pace: float, parent: QObject
) -> Animation:
    def step(share: float) -> None:
        for item, path in columns:
            done = share * (len(path) - 1)
            leg = min(int(done), len(path) - 2)
            here, there, part = path[leg], path[leg + 1], done - leg
            if board.grid_of(here) != board.grid_of(there):
                part = round(part)
            start, end = QPointF(*board.centre(here)), QPointF(*board.centre(there))
            item.setPos(start + (end - start) * part)

    longest = max(len(path) for _, path in columns)
    animation = Animation(parent, step)
    animation.setEasingCurve(QEasingCurve.Type.InOutSine)
    animation.play(min(520, 80 + 60 * longest), pace)
    return animation


def blink_animation(items: Sequence[DrawingItem], pace: float, parent: QObject) -> Animation:
    def step(share: float) -> None:
        for item in items:
            item.setOpacity(math.cos(1.5 * math.pi * share) ** 2)

    animation = Animation(parent, step)
    animation.play(800, pace)
    return animation
