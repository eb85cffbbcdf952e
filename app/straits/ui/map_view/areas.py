"""Draws shaded areas: search arcs, ranges, supply, and where a lost contact could be."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import shapely
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPixmapCache
from PySide6.QtWidgets import QGraphicsItem

from straits.control.screen import Area
from straits.hexmap import Board
from straits.ui.drawing.map.paths import path
from straits.ui.drawing.primitives import DARK, RED, WHITE, cased, faded, pen, saved
from straits.ui.map_view.highlights import CHOICE, MOVE, PENCIL
from straits.ui.map_view.scene_items import FixedSizeLabel, VectorItem

_GAP_BETWEEN_AREAS = 2.0
_HATCH = 20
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


def split_by_lifetime(areas: Sequence[Area]) -> tuple[list[Area], list[Area]]:
    """Parts the areas that last a turn from those that follow the pointer, to cache them apart."""
    lively = [area for area in areas if area.style in ("chosen-arc", "range", "threat")]
    return [area for area in areas if area not in lively], lively


class AreasItem(VectorItem):
    """Draws some areas as one cached picture, which a pan only slides."""

    def __init__(self, board: Board) -> None:
        super().__init__()
        self._board = board
        self._areas: list[Area] = []
        self._outlines: list[tuple[str, AreaOutline]] = []
        self._labels: list[FixedSizeLabel] = []
        QPixmapCache.setCacheLimit(max(QPixmapCache.cacheLimit(), _CACHE_KB))
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def show_areas(self, areas: list[Area]) -> None:
        if areas == self._areas:
            return
        self.prepareGeometryChange()
        while self._labels:
            self.scene().removeItem(self._labels.pop())
        self._areas, self._outlines, self._bounds = areas, [], QRectF()
        for area in areas:
            if shape := outline_of(self._board, area.hexes):
                self._outlines.append((area.style, shape))
                self._bounds |= shape.outline.boundingRect().adjusted(-4, -4, 4, 4)
                if area.label:
                    # A base's label keeps clear of the counters that stand on it.
                    colour, drop = _STYLES[area.style].colour, -11 if area.style == "base" else 0
                    self._labels.append(FixedSizeLabel(area.label, colour, drop, self, small=True))
                    at = area.label_hex and QPointF(*self._board.centre(area.label_hex))
                    self._labels[-1].setPos(at or shape.top)
        # A bare update() keeps the old cached picture of an item that is partly out of sight.
        self.update(self._bounds)

    def draw(self, painter: QPainter) -> None:
        for style, shape in self._outlines:
            colour, width, fill, dashes, casing, extra = _STYLES[style]
            with saved(painter):
                if fill:
                    painter.fillPath(shape.outline, fill)
                if width:
                    cased(painter, shape.outline, colour, width, dashes, casing)
                if extra:
                    extra(painter, shape)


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
    # Grown a little first, so that rounding leaves no cracks between hexes.
    cells = shapely.polygons([board.corners(hex) for hex in known])
    whole = shapely.union_all(shapely.buffer(cells, 0.1, join_style="mitre"))
    whole = whole.buffer(-_GAP_BETWEEN_AREAS, join_style="mitre").simplify(0.3)
    rings = shapely.get_rings(shapely.get_parts(whole))
    outline = path(*(ring.coords for ring in rings), closed=True)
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
    painter.setClipPath(shape.outline)
    painter.setPen(pen(faded(_RUST, 0.28), 2))
    painter.drawLines([QLineF(n - top, top, n - bottom, bottom) for n in sums])


class _AreaStyle(NamedTuple):
    colour: QColor
    width: float = 0
    fill: QColor | None = None
    dashes: tuple[float, ...] = ()
    casing: QColor = WHITE
    extra: Callable[[QPainter, AreaOutline], None] | None = None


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
