"""Works out where things lie on one of a map's grids, for the layers that draw it."""

import math
from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from PySide6.QtCore import QRectF

from straits.files.scenery import BorderLines, CoastShapes, MapScenery, SeaChartShapes
from straits.hexmap import Board, Cell, Point
from straits.hexmap.board import hexside, hexside_ends
from straits.hexmap.spec import Place
from straits.ui.drawing.map.paint_ops import PaintOp
from straits.ui.drawing.map.paths import noise

STANDARD_RADIUS = 40.0
"""Textures and symbols are designed for a hex of this size."""
_COARSE_KM = 150


class HexShape(NamedTuple):
    """Says how a grid's hexes differ from the flat-topped one that drawings are designed for."""

    unit: float = 1.0
    pointed: bool = False
    stretch: float = 1.0


class GridGeometry:
    """Gives the positions of one grid's hexes, hexsides, towns and frame."""

    def __init__(self, board: Board, name: str, outlines: MapScenery) -> None:
        self.board = board
        self.name = name
        self.grid = board.grids[name]
        self.spec = board.spec.grids[name]
        self.is_inset = bool(self.spec.counts_as)
        self.unit = self.grid.size / STANDARD_RADIUS
        self.shape = HexShape(self.unit, self.grid.pointed, self.grid.stretch)
        self.layout = outlines.layout
        self.coast = outlines.coasts.get(name, CoastShapes(land=[]))
        self.borders = outlines.borders.get(name, BorderLines())
        self.is_chart = name in outlines.charts
        self.is_coarse = self.is_chart and (self.spec.km or 0) > _COARSE_KM
        """Whether a hex is so wide that it holds whole islands and several places."""
        self.text_unit = 1.0 if self.is_coarse else self.unit
        """The scale of places' signs and names."""
        self.chart = outlines.charts.get(name, SeaChartShapes())
        self.scenery = _scenery_of((name, board.spec.size, self.spec, outlines), self.coast)
        self.is_dry = self.scenery.is_dry
        numbers = board.numbers[name].items()
        self.cells: dict[str, Cell] = {hex: cell for cell, hex in numbers if hex in board}
        """Every hex shown here, with any that stands for an inset."""
        self.centres = {hex: self.grid.centre(cell) for hex, cell in self.cells.items()}
        self.water = (board.sea - board.land) & self.cells.keys()
        self.ashore = frozenset(self.coast.ashore)
        self.new_land = self.cells.keys() - self.water - self.ashore
        self._hexes = {cell: hex for hex, cell in self.cells.items()}
        self._neighbours: dict[str, list[str | None]] = {}

    @cached_property
    def frame(self) -> QRectF:
        if box := self.layout.frames.get(self.name):
            return QRectF(*box)
        if not self.is_inset:
            return QRectF(0, 0, *self.board.spec.size)
        xs, ys = zip(*map(self.grid.centre, self.grid), strict=True)
        pad = 1.3 * self.grid.size
        inner = QRectF(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
        return inner.adjusted(-pad, -pad, pad, pad)

    def is_added(self, feature: str, side: tuple[str, str]) -> bool:
        """Says whether a correction put a feature on a hexside."""
        return feature not in self.board.printed.hexsides.get(hexside(*side), ())

    def neighbours(self, hex: str) -> list[str | None]:
        """Returns the six hexes drawn around one, clockwise."""
        if hex not in self._neighbours:
            self._neighbours[hex] = list(map(self._hexes.get, self.grid.adjacent(self.cells[hex])))
        return self._neighbours[hex]

    def anchor(self, hex: str) -> Point:
        """Returns where a hex's town stands and its roads meet."""
        if hex in self.coast.anchors:
            return self.coast.anchors[hex]
        x, y = self.centres[hex]
        if self.board.places(hex):
            # Nearer to its own name than to that of the hex above, and clear of the hex's number.
            return x + 3 * (noise(hex) - 1) * self.unit, y + 10 * self.unit
        return x, y

    def is_in_hex(self, hex: str, point: Point) -> bool:
        return self.grid.cell_at(point) == self.cells[hex]

    def position(self, place: Place) -> Point:
        """Returns a place's position: on a coarse chart, the true one if that is in its hex."""
        projection = self.board.projections.get(self.name) if self.is_coarse else None
        if projection and place.lat is not None and place.lon is not None:
            x, y = projection.to_sheet([place.lat, place.lon])[0].tolist()
            if self.is_in_hex(place.hex, (x, y)):
                return x, y
        return self.anchor(place.hex)

    def side(self, a: str, b: str) -> tuple[Point, Point]:
        """Returns the ends of the side between two hexes."""
        corners, index = self.grid.corners(self.cells[a]), self.neighbours(a).index(b)
        return corners[index], corners[(index + 1) % 6]

    def sides(self, feature: str) -> list[tuple[str, str]]:
        """Returns the pairs of hexes here that have a feature between them."""
        hexsides = self.board.spec.hexsides.items()
        pairs = (hexside_ends(name) for name, has in hexsides if feature in has)
        return [(a, b) for a, b in pairs if a in self.cells and b in self.neighbours(a)]

    def link_end(self, hex: str, to: str) -> Point:
        """Returns the point to which a link from `hex` to another grid is drawn."""
        stand_in = self.board.spec.grids[self.board.grid_of(to)].counts_as
        if stand_in in self.centres:
            return self.centres[stand_in]
        (x, y), frame = self.centres[hex], self.frame
        edges = (x, frame.top()), (x, frame.bottom()), (frame.left(), y), (frame.right(), y)
        return min(edges, key=lambda edge: math.dist(edge, (x, y)))


_KEPT = 2
"""A map and its inset are cached, and no more, since a chart's paths come to ten megabytes."""


class SceneryCache:
    """Keeps what is drawn from a grid's outlines alone, which no correction can change."""

    def __init__(self, coast: CoastShapes) -> None:
        self._coast = coast
        self.ops: dict[object, list[PaintOp]] = {}
        self.is_dry = lru_cache(maxsize=8192)(self._is_dry)

    @cached_property
    def _contains(self) -> Callable[[float, float], object]:
        # Imported late: a land map seldom asks, and they would take a tenth of launch.
        import numpy as np
        import shapely

        rings = (np.reshape(ring[: len(ring) // 2 * 2], (-1, 2)) for ring in self._coast.land)
        islands = [shapely.polygons(ring.cumsum(0) / 10) for ring in rings if len(ring) > 2]
        land = shapely.MultiPolygon(islands)
        shapely.prepare(land)
        return partial(shapely.contains_xy, land)

    def _is_dry(self, point: Point) -> bool:
        return bool(self._contains(*point))


_recent: list[tuple[object, SceneryCache]] = []


def _scenery_of(key: object, coast: CoastShapes) -> SceneryCache:
    # A list, since outlines cannot be hashed.
    found = next((scenery for known, scenery in _recent if known == key), None)
    if found is None:
        found = SceneryCache(coast)
        _recent[:] = [(key, found), *_recent][:_KEPT]
    return found
