"""Draws shaded areas: search arcs, ranges, supply, and where a lost contact could be."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial, reduce
from itertools import groupby
from operator import or_
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPixmapCache
from PySide6.QtWidgets import QGraphicsItem

from straits.control.screen import Area
from straits.hexmap import Board, Point
from straits.ui.drawing.map.paths import path
from straits.ui.drawing.primitives import DARK, RED, WHITE, cased, faded, pen, saved
from straits.ui.map_view.highlights import CHOICE, MOVE, PENCIL
from straits.ui.map_view.scene_items import FixedSizeLabel, VectorItem

_GAP_BETWEEN_AREAS = 2.0
_HATCH = 20
_LIFETIMES = {"arc": 1, "chosen-arc": 2, "range": 2, "threat": 2}
_CACHE_KB = 128 * 1024
"""Room in Qt's cache for a few pictures as large as the screen."""
_RUST = RED.darker(120)
_SLATE = QColor("#46566b")
_SUPPLY = QColor("#8a5a00")


class AreaOutline(NamedTuple):
    """Holds the outline of a set of hexes, and their centres."""

    outline: QPainterPath
    centres: list[QPointF]
    top: QPointF
    """The middle of its northern edge, where a label goes."""

    @property
    def bounds(self) -> QRectF:
        return self.outline.boundingRect().adjusted(-4, -4, 4, 4)


def split_by_lifetime(areas: Sequence[Area]) -> list[list[Area]]:
    """Parts areas, to cache them apart: those that last a turn, an order, and a hover."""
    return [[a for a in areas if _LIFETIMES.get(a.style, 0) == n] for n in range(3)]


class AreasItem(VectorItem):
    """Draws some areas as one cached picture, which a pan only slides."""

    def __init__(self, board: Board) -> None:
        super().__init__()
        self._board = board
        self._areas: list[Area] = []
        self._outlines: dict[Area, AreaOutline] = {}
        self._labels: dict[Area, FixedSizeLabel] = {}
        QPixmapCache.setCacheLimit(max(QPixmapCache.cacheLimit(), _CACHE_KB))
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def show_areas(self, areas: list[Area]) -> None:
        """Has only those parts of the picture painted again where an area has come or gone."""
        if areas == self._areas:
            return
        old, self._areas = self._outlines, areas
        shapes = ((area, outline_of(self._board, area.hexes)) for area in areas)
        self._outlines = {area: shape for area, shape in shapes if shape}
        for area in self._labels.keys() - self._outlines.keys():
            self.scene().removeItem(self._labels.pop(area))
        for area, shape in self._outlines.items():
            if area.label and area not in self._labels:
                self._labels[area] = self._label(area, shape)
        either = old | self._outlines
        changed = [either[area].bounds for area in old.keys() ^ self._outlines.keys()]
        # It does not shrink, since Qt throws the picture away when its size changes.
        self.setRect(reduce(or_, changed, self.rect()) if self._outlines else QRectF())
        for bounds in changed:
            self.update(bounds)

    def _label(self, area: Area, shape: AreaOutline) -> FixedSizeLabel:
        # A base's label keeps clear of the counters that stand on it.
        colour, drop = _STYLES[area.style].colour, -11 if area.style == "base" else 0
        label = FixedSizeLabel(area.label, colour, drop, self, small=True)
        label.setPos(QPointF(*self._board.centre(area.label_hex)) if area.label_hex else shape.top)
        return label

    def draw(self, painter: QPainter) -> None:
        wanted = painter.clipBoundingRect() if painter.hasClipping() else self.rect()
        for area, shape in self._outlines.items():
            if wanted.intersects(shape.bounds):
                _STYLES[area.style].paint(painter, shape)


def outline_of(board: Board, hexes: frozenset[str]) -> AreaOutline | None:
    return _outline_cache(board)(hexes)


@lru_cache(maxsize=2)
def _outline_cache(board: Board) -> Callable[[frozenset[str]], AreaOutline | None]:
    """Returns a board's own cache, so that old outlines do not keep old boards alive."""
    return lru_cache(maxsize=256)(partial(_shape, board))


def _shape(board: Board, hexes: frozenset[str]) -> AreaOutline | None:
    known = sorted(hex for hex in hexes if hex in board)
    if not known:
        return None
    rings: list[list[Point]] = []
    for grid, members in groupby(sorted(known, key=board.grid_of), board.grid_of):
        rings += board.grids[grid].borders(set(map(board.cell, members)), _GAP_BETWEEN_AREAS)
    outline = path(*rings, closed=True)
    centres = [QPointF(*board.centre(hex)) for hex in known]
    middle = outline.boundingRect().center().x()
    top = min(centres, key=lambda centre: centre.y() + 0.3 * abs(centre.x() - middle))
    return AreaOutline(outline, centres, top - QPointF(0, 0.82 * board.radius(known[0])))


def _arc(painter: QPainter, shape: AreaOutline) -> None:
    painter.strokePath(shape.outline, pen(faded(MOVE, 0.5), 2))


def _searched(painter: QPainter, shape: AreaOutline) -> None:
    painter.setPen(pen(faded(MOVE, 0.6), 2.6))
    tick = QPointF(-6, 0), QPointF(-2, 5), QPointF(7, -5.5)
    for centre in shape.centres:
        painter.drawPolyline([centre + point for point in tick])


def _rain(painter: QPainter, shape: AreaOutline) -> None:
    painter.setPen(pen(faded(_SLATE, 0.55), 2.2))
    streaks = [QLineF(x + 3, y - 6, x - 3, y + 6) for x, y in ((-15, 8), (0, 17), (15, 8))]
    painter.drawLines([each.translated(centre) for centre in shape.centres for each in streaks])


def _possible(painter: QPainter, shape: AreaOutline) -> None:
    painter.strokePath(shape.outline, pen(faded(_RUST, 0.7), 2.4, (9, 6)))
    box = shape.outline.boundingRect().toAlignedRect()
    top, bottom = box.top(), box.bottom()
    # The lines keep to one grid, so that they run on from one area into the next.
    first = (box.left() + top) // _HATCH * _HATCH
    sums = range(first, box.right() + bottom, _HATCH)
    painter.setClipPath(shape.outline, Qt.ClipOperation.IntersectClip)
    painter.setPen(pen(faded(_RUST, 0.28), 2))
    painter.drawLines([QLineF(n - top, top, n - bottom, bottom) for n in sums])


class _AreaStyle(NamedTuple):
    colour: QColor
    width: float = 0
    fill: QColor | None = None
    dashes: tuple[float, ...] = ()
    casing: QColor = WHITE
    extra: Callable[[QPainter, AreaOutline], None] | None = None

    def paint(self, painter: QPainter, shape: AreaOutline) -> None:
        with saved(painter):
            if self.fill:
                painter.fillPath(shape.outline, self.fill)
            if self.width:
                cased(painter, shape.outline, self.colour, self.width, self.dashes, self.casing)
            if self.extra:
                self.extra(painter, shape)


_STYLES = {
    "arc": _AreaStyle(MOVE, fill=faded(WHITE, 0.16), extra=_arc),
    "chosen-arc": _AreaStyle(CHOICE, 3.4, faded(CHOICE.lighter(150), 0.3), casing=DARK),
    "searched": _AreaStyle(MOVE, extra=_searched),
    "possible": _AreaStyle(_RUST, extra=_possible),
    "range": _AreaStyle(DARK, 2.6, dashes=(14, 6)),
    "supply": _AreaStyle(_SUPPLY, 3.4, faded(CHOICE.lighter(135), 0.4)),
    "zone": _AreaStyle(_RUST, 4, faded(RED, 0.24), extra=_possible),
    "threat": _AreaStyle(_RUST, 2.6, faded(RED, 0.16), (10, 5)),
    "scoring": _AreaStyle(_SUPPLY, 3, faded(CHOICE.lighter(150), 0.09), (3, 5), faded(WHITE, 0.35)),
    "rain": _AreaStyle(_SLATE, fill=faded(_SLATE, 0.26), extra=_rain),
    "note": _AreaStyle(PENCIL, 3.4, faded(PENCIL, 0.16)),
    "base": _AreaStyle(MOVE, 3),
    "cover": _AreaStyle(MOVE, 4, faded(MOVE, 0.14), (14, 6)),
}
