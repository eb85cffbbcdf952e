"""Lists the map's layers in the order in which they are painted, and paints them."""

from collections.abc import Callable, Iterable, Iterator, Set
from copy import copy
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from straits.files.errors import FileError
from straits.files.scenery import MapScenery, shipped_scenery
from straits.hexmap import Board
from straits.ui.drawing.map import (
    boundaries,
    hex_grid,
    legend,
    margins,
    palette,
    places,
    routes,
    terrain,
)
from straits.ui.drawing.map.grid_geometry import GridGeometry
from straits.ui.drawing.map.paint_ops import Draw, PaintOp, deferred, edges_of, visible_ops
from straits.ui.drawing.map.scan_layer import ScanLayer
from straits.ui.drawing.map.sea_chart import chart_margins, sea_and_land, shipping
from straits.ui.drawing.picture_decoding import PictureError
from straits.ui.drawing.primitives import saved
from straits.ui.drawing.scans import Scan, begin_decoding, scan_if_ready

_Steps = tuple[tuple[str, Callable[[GridGeometry], Iterable[PaintOp]]], ...]

# Terrain overruns the shore and the sea is laid over it, which needs no clipping. Land that the
# traced coast does not know, being repainted or on a map with no coast, then goes over the sea.
_STEPS: _Steps = (
    ("", terrain.ground),
    ("terrain", terrain.textures),
    ("relief", partial(terrain.textures, is_relief=True)),
    ("rivers", boundaries.rivers),
    ("", terrain.sea),
    ("", terrain.new_ground),
    ("terrain", partial(terrain.textures, is_new=True)),
    ("relief", partial(terrain.textures, is_new=True, is_relief=True)),
    ("rivers", partial(boundaries.rivers, over_sea=True)),
    ("borders", boundaries.borders),
    ("grid", hex_grid.lines),
    ("", boundaries.hexsides),
    ("routes", routes.lines),
    ("numbers", hex_grid.numbers),
    ("places", places.draw_signs),
    ("", margins.frame),
    ("names", places.labels),
    ("legend", legend.key),
    ("legend", margins.title),
    ("legend", legend.panel),
)

# On a sea chart the land is laid over the sea, and hides any corner that a lane cuts.
_CHART_STEPS: _Steps = (
    ("", sea_and_land.ocean),
    ("terrain", sea_and_land.depths),
    ("", sea_and_land.reefs),
    ("routes", shipping.lines),
    ("", sea_and_land.ground),
    ("relief", sea_and_land.relief),
    ("rivers", sea_and_land.rivers_and_lakes),
    ("", terrain.shore),
    ("borders", boundaries.borders),
    ("", sea_and_land.repainted),
    ("grid", chart_margins.graticule),
    ("grid", hex_grid.lines),
    ("", shipping.barriers),
    ("", shipping.straits),
    ("routes", routes.lines),
    ("numbers", hex_grid.numbers),
    ("places", places.draw_signs),
    ("", chart_margins.border),
    ("names", places.labels),
    ("legend", chart_margins.key),
    ("legend", chart_margins.title),
)

LAYERS = tuple(dict.fromkeys(layer for layer, _ in _STEPS if layer))
"""The layers that `MapArt.paint` can leave out."""

_INSET_OVERHANG = 150

_SCENERY = {
    terrain.sea,
    boundaries.borders,
    sea_and_land.depths,
    sea_and_land.reefs,
    sea_and_land.ground,
    sea_and_land.relief,
    sea_and_land.rivers_and_lakes,
    terrain.shore,
    chart_margins.graticule,
    chart_margins.border,
}
"""The steps that read no hex, hexside, route or place, and so outlast an edit."""


def _ops(geo: GridGeometry, step: Callable[[GridGeometry], Iterable[PaintOp]]) -> list[PaintOp]:
    kept = geo.scenery.ops if step in _SCENERY else {}
    if step not in kept:
        make, box = partial(step, geo), margins.grown(geo.frame, _INSET_OVERHANG)
        kept[step] = [deferred(make, edges_of(box)) if geo.is_inset else deferred(make)]
    return kept[step]


class _GridArt(NamedTuple):
    """Holds what is painted for one grid: our layers, by name, and then any scan."""

    geo: GridGeometry
    layers: list[tuple[str, list[PaintOp]]]
    scan: ScanLayer | None = None


def _layers(geo: GridGeometry) -> list[tuple[str, list[PaintOp]]]:
    return [(layer, _ops(geo, step)) for layer, step in (_CHART_STEPS if geo.is_chart else _STEPS)]


def _scan(geo: GridGeometry, wait: bool) -> Scan | None:
    if (picture := geo.board.picture(geo.name)) is None or geo.spec.picture is None:
        return None
    try:
        return begin_decoding(picture).result() if wait else scan_if_ready(picture)
    except PictureError as error:
        raise FileError(geo.spec.picture.file, "", str(error)) from None


class MapArt:
    """Paints a board. Any part can be painted alone, and parts meet without a seam."""

    def __init__(self, board: Board, outlines: MapScenery | None = None) -> None:
        self.rect = QRectF(0, 0, *board.spec.size)
        self.surround = QColor(palette.SURROUND)
        if outlines is None:
            outlines = shipped_scenery(board.id)
            # A map that only borrows a shipped map's id would not fit its scenery.
            if outlines.layout.size != board.spec.size:
                from straits.ui.drawing.map.made_scenery import make_scenery  # It needs numpy.

                outlines = make_scenery(board)
        geos = [GridGeometry(board, name, outlines) for name in board.grids]
        self._geos = sorted(geos, key=lambda geo: geo.is_inset)
        self._kept: list[Scan | None] = []
        self._grids = [_GridArt(geo, _layers(geo)) for geo in self._geos]

    def with_scans(self, opacity: float = 1.0, wait: bool = True) -> "MapArt":
        """Returns a copy that shows each grid's scan, or raises FileError for a damaged one.

        Unless it may `wait`, it leaves out a large scan that is not decoded yet, or a damaged one.
        """
        scans = [_scan(grid.geo, wait) if opacity else None for grid in self._grids]
        art = self._with(
            grid._replace(scan=ScanLayer(grid.geo, scan, opacity) if scan else None)
            for grid, scan in zip(self._grids, scans, strict=True)
        )
        art._kept = scans if wait else []  # A view's ScanWatcher keeps its own.
        return art

    def with_doubled(self, *layers: str) -> "MapArt":
        """Returns a copy that paints these layers twice, which darkens their faint colours."""
        return self._with(
            grid._replace(
                layers=[(name, ops * (1 + (name in layers))) for name, ops in grid.layers]
            )
            for grid in self._grids
        )

    def _with(self, grids: Iterable[_GridArt]) -> "MapArt":
        art = copy(self)
        art._grids = list(grids)
        return art

    def split_by_grid(self) -> Iterator[tuple[QRectF, "MapArt", "MapArt"]]:
        """Yields each grid's frame, its terrain, and what lies over the terrain.

        Where there is a scan, everything counts as terrain.
        """
        for grid in self._grids:
            names = [name for name, _ in grid.layers]
            geo, split = grid.geo, names.index("places" if grid.scan else "rivers")
            above, nothing = self._with([_GridArt(geo, grid.layers[split:])]), self._with([])
            if grid.scan:
                yield QRectF(), nothing, above  # The margins lie outside the frame.
                yield geo.frame, self._with([grid]), nothing
            else:
                yield geo.frame, self._with([_GridArt(geo, grid.layers[:split])]), above

    def draw_calls(
        self, area: QRectF, scale: float, hidden: Set[str] = frozenset()
    ) -> Iterator[Draw]:
        """Yields the calls that `paint` makes, for a caller that paints a little at a time."""
        # Smoothed edges reach a pixel or two beyond a mark's bounds.
        reach = margins.grown(area, 2 / scale)
        for grid in self._grids:
            if not (seen := grid.scan.uncovered(reach) if grid.scan else reach).isEmpty():
                shown = (op for layer, ops in grid.layers if layer not in hidden for op in ops)
                yield from (op.draw for op in visible_ops(shown, scale, edges_of(seen)))
            if grid.scan:
                drawing = self._with([grid._replace(scan=None)])
                paint = partial(drawing.paint, scale=scale, hidden={*hidden, "names", "legend"})
                yield from grid.scan.draw_calls(reach, scale, paint)

    def paint(
        self, painter: QPainter, area: QRectF, scale: float, hidden: Set[str] = frozenset()
    ) -> None:
        """Paints `area`, in map units, with the detail that suits `scale` pixels to the unit."""
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
            for draw in self.draw_calls(area, scale, hidden):
                draw(painter)

    def paint_clipped(self, painter: QPainter, area: QRectF, scale: float) -> None:
        with saved(painter):
            painter.setClipRect(area)
            self.paint(painter, area, scale)
