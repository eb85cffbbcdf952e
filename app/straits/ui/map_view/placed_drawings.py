"""Places drawings of stacks, markers and highlights on the map, for screen and paper alike."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol, Self

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from straits.hexmap import Board, Point
from straits.rules.engine.views import Marker, SideInfo
from straits.ui.drawing.counters.markers import MarkerDrawing
from straits.ui.drawing.primitives import scaled_rect, transformed

RADIUS = 40.0
"""The radius of the hex that drawings are designed for."""


class Drawing(Protocol):
    """Paints itself. It is frozen and equals only what looks the same, as it keys a cache."""

    @property
    def bounds(self) -> QRectF: ...

    def paint(self, painter: QPainter) -> None: ...


class PlacedDrawing(NamedTuple):
    """Holds a drawing with its position and size on the map."""

    drawing: Drawing
    at: Point
    size: float = 1.0
    """Map units to a unit of the drawing."""

    @property
    def area(self) -> QRectF:
        """Gives the part of the map that it may paint on."""
        return scaled_rect(self.drawing.bounds, self.size).translated(*self.at)

    def enlarged(self, factor: float) -> Self:
        return type(self)(self.drawing, self.at, self.size * factor)

    def paint(self, painter: QPainter) -> None:
        with transformed(painter, QPointF(*self.at), self.size):
            self.drawing.paint(painter)


def in_hex(board: Board, hex: str, drawing: Drawing, offset: Point = (0, 0)) -> PlacedDrawing:
    (x, y), size = board.centre(hex), board.radius(hex) / RADIUS
    return PlacedDrawing(drawing, (x + offset[0] * size, y + offset[1] * size), size)


def extent(board: Board, hexes: Iterable[str]) -> QRectF:
    """Returns the rectangle round some hexes, which is null if none is on the board."""
    area = QRectF()
    for hex in hexes:
        if hex in board:
            (x, y), radius = board.centre(hex), board.radius(hex)
            height = radius * max(1, board.grids[board.grid_of(hex)].stretch)
            area |= QRectF(x - radius, y - height, 2 * radius, 2 * height)
    return area


def marker_drawings(
    board: Board, markers: Iterable[Marker], sides: Sequence[SideInfo]
) -> list[PlacedDrawing]:
    looks = {side.id: (side.colour, rank) for rank, side in enumerate(sides)}
    drawings = []
    for marker in sorted(markers, key=lambda marker: marker.kind != "position"):
        if marker.hex in board:
            drawing = MarkerDrawing(marker.kind, marker.label, *(looks.get(marker.side) or ()))
            grid = board.grids[board.grid_of(marker.hex)]
            drawing = replace(drawing, pointed=grid.pointed, stretch=grid.stretch)
            drawings.append(in_hex(board, marker.hex, drawing, _hexside(board, marker)))
    return drawings


def _hexside(board: Board, marker: Marker) -> Point:
    """Returns the offset of the middle of the hexside that a marker lies on."""
    if marker.towards is None or marker.towards not in board:
        return 0, 0
    (x, y), (far_x, far_y) = board.centre(marker.hex), board.centre(marker.towards)
    way = complex(far_x - x, far_y - y)
    way *= RADIUS * 3**0.5 / 2 / (abs(way) or 1)
    return way.real, way.imag
