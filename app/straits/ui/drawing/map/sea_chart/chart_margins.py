"""Draws a chart's graticule and graduated border, and its title, scale, compass rose and key."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from straits.files.scenery import Contour
from straits.hexmap import Point
from straits.hexmap.grid import ROOT3
from straits.ui.drawing.map import boundaries, legend, margins, palette, symbols
from straits.ui.drawing.map.grid_geometry import GridGeometry
from straits.ui.drawing.map.lettering import TextDrawing, TextStyle, flush_left, width
from straits.ui.drawing.map.paint_ops import CachedDrawing, PaintOp, filled, filled_rect, stroked
from straits.ui.drawing.map.paths import bearing, mix, path, polar, rectangle, segments
from straits.ui.drawing.map.sea_chart import sea_and_land, shipping
from straits.ui.drawing.map.sea_chart.sea_and_land import LAND, SEA, tint
from straits.ui.drawing.primitives import disc, faded

_KM_A_MILE = 1.852
_TITLE = TextStyle(bold=True, spacing=0.14)
_ITALIC = TextStyle(italic=True)
_STEP_DEGREES = 5
_LATITUDE, _LONGITUDE = 0, 1
_LINE, _EQUATOR = palette.pen("#4d7384", 0.7, 0.42), palette.pen("#4d7384", 1.2, 0.55)


def graticule(geo: GridGeometry) -> Iterator[PaintOp]:
    if not (projection := geo.board.projections.get(geo.name)):
        return
    rim = [mix(*edge, share) for edge in _edges(geo.frame) for share in (0, 0.5)]
    earth = projection.to_earth(rim)
    spans = [range(math.floor(min(axis)), math.ceil(max(axis)) + 1) for axis in earth.T]
    for axis in (_LATITUDE, _LONGITUDE):
        for degrees in (degrees for degrees in spans[axis] if degrees % _STEP_DEGREES == 0):
            line = [(along, degrees) if axis else (degrees, along) for along in spans[1 - axis]]
            pen = _EQUATOR if (axis, degrees) == (_LATITUDE, 0) else _LINE
            for piece in segments(projection.to_sheet(line).tolist(), 4):
                yield stroked(path(piece), pen)


def border(geo: GridGeometry) -> Iterator[PaintOp]:
    box = geo.frame
    yield from margins.band(box, QRectF(0, 0, *geo.board.spec.size), palette.PAPER)
    for gap, weight in (-0.6, 1.2), (6, 0.9), (38, 3), (44, 0.9):
        inner = margins.grown(box, gap)
        yield from margins.band(inner, margins.grown(inner, weight), palette.INK)
    if geo.name not in geo.board.projections:
        return
    for edge, axis in zip(_edges(box), (_LONGITUDE, _LATITUDE) * 2, strict=True):
        outward = bearing(*edge) - 90
        ticks = _ticks(geo, edge, axis)
        for (degrees, start), (_, end) in pairwise(ticks):
            if degrees % 2:
                bar = QRectF(QPointF(*polar(outward, 2, start)), QPointF(*polar(outward, 4.6, end)))
                yield filled_rect(bar.normalized(), palette.INK)
        for degrees, point in ticks:
            if degrees % _STEP_DEGREES == 0:
                yield stroked(path([point, polar(outward, 11, point)]), palette.pen(palette.INK, 1))
                name = f"{abs(degrees)}° {('NS', 'EW')[axis][degrees < 0]}" if degrees else "0°"
                label = TextDrawing(name, TextStyle(), 20, 0 if axis else outward + 90)
                yield label.at(polar(outward, 23, point))


def _edges(box: QRectF) -> list[tuple[Point, Point]]:
    """Returns a box's edges, clockwise from the top."""
    left, top, right, bottom = box.left(), box.top(), box.right(), box.bottom()
    return list(pairwise([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]))


def _ticks(geo: GridGeometry, edge: tuple[Point, Point], axis: int) -> list[tuple[int, Point]]:
    """Returns where each whole degree meets an edge of the frame."""
    import numpy as np  # Late, so that a land map does without it.

    shares = np.linspace(0, 1, 24)
    along = geo.board.projections[geo.name].to_earth([mix(*edge, s) for s in shares])[:, axis]
    order = np.argsort(along)
    return [
        (degrees, mix(*edge, float(np.interp(degrees, along[order], shares[order]))))
        for degrees in range(math.ceil(along.min()), math.floor(along.max()) + 1)
    ]


def title(geo: GridGeometry) -> Iterator[PaintOp]:
    if geo.layout.compass:
        yield from _compass(geo.layout.compass)
    if not (cartouche := geo.layout.cartouche):
        return
    box = QRectF(*cartouche.box)
    x, y = box.center().x(), box.top()
    yield from margins.panel(box)
    yield from margins.band(margins.grown(box, -10), margins.grown(box, -9.2), palette.RED)
    size = min(64, (box.width() - 70) / max(width(cartouche.title, _TITLE, 1), 1))
    yield TextDrawing(cartouche.above, TextStyle(palette.RED, spacing=0.4), 16).at((x, y + 42))
    yield TextDrawing(cartouche.title, _TITLE, size).at((x, y + 92))
    half = min(200, box.width() / 2 - 40)
    yield stroked(path([(x - half, y + 132), (x + half, y + 132)]), palette.pen(palette.INK, 0.9))
    yield filled(path([polar(a, 5, (x, y + 132)) for a in (0, 90, 180, 270)]), palette.RED)
    for row, line in enumerate(cartouche.below):
        yield TextDrawing(line, _ITALIC, 20).at((x, y + 157 + 25 * row))
    for row, line in enumerate(reversed(cartouche.credits)):
        yield TextDrawing(line, margins.NOTE, 10).at((x, box.bottom() - 24 - 13 * row))
    if geo.spec.km:
        yield from _scale_bar(geo, (x, box.bottom() - 76), box.width() * 0.7)


def _scale_bar(geo: GridGeometry, middle: Point, room: float) -> Iterator[PaintOp]:
    a_hex = geo.spec.km / _KM_A_MILE
    a_mile = geo.grid.size * ROOT3 / a_hex
    miles = next((n for n in (200, 100, 50, 20, 10, 5) if 3 * n * a_mile <= room), 1)
    step = miles * a_mile
    left, y = middle[0] - 1.5 * step, middle[1]
    for index in range(4):
        yield TextDrawing(str(index * miles), TextStyle(), 13).at((left + index * step, y - 10))
    for start, length in (0, 0.2), (0.4, 0.2), (0.8, 0.2), (2, 1):
        yield filled_rect(QRectF(left + start * step, y, length * step, 5), palette.INK)
    yield stroked(rectangle(left, y, 3 * step, 5), palette.pen(palette.INK, 0.8))
    yield TextDrawing(f"Nautical miles: {a_hex:.0f} to a hex", _ITALIC, 14).at((middle[0], y + 19))


def _compass(at: Point) -> Iterator[PaintOp]:
    yield CachedDrawing.within(92, _compass_dial).at(at)
    yield CachedDrawing.within(80, margins.compass).at(at)
    for degrees in range(30, 360, 30):
        figure = TextDrawing(str(degrees), TextStyle(palette.WATER_NAME), 8, degrees)
        yield figure.at(polar(degrees - 90, 82.5, at))
    yield TextDrawing("N", TextStyle(palette.WATER_NAME, bold=True), 13).at(polar(-90, 83, at))


def _compass_dial(painter: QPainter) -> None:
    painter.fillPath(disc(0, 0, 90), faded(palette.PAPER, 0.8))
    ticks = ([polar(a, 76), polar(a, 72 if a % 10 else 67)] for a in range(0, 360, 2))
    painter.strokePath(path(*ticks), palette.pen(palette.WATER_NAME, 0.45))
    for radius in (76, 90):
        painter.strokePath(disc(0, 0, radius), palette.pen(palette.WATER_NAME, 0.8))


def key(geo: GridGeometry) -> Iterator[PaintOp]:
    if not geo.layout.legend:
        return
    box = QRectF(*geo.layout.legend)
    yield from margins.panel(box)
    yield TextDrawing("REFERENCE", margins.HEADING, 19).at((box.center().x(), box.top() + 28))
    entries = _entries(geo)
    rows = max((len(entries) + 1) // 2, 1)
    for index, (name, sample) in enumerate(entries):
        x = box.left() + 38 + index // rows * box.width() * 0.43
        y = box.top() + 50 + (index % rows + 0.5) * (box.height() - 190) / rows
        yield from sample((x, y))
        yield flush_left(name, TextStyle(), 18, (x + 32, y))
    ramp = QRectF(box.left() + 24, box.bottom() - 106, box.width() - 48, 14)
    yield from _ramp("Depths in fathoms", geo.chart.depths, SEA, ramp)
    yield from _ramp("Heights in feet", geo.chart.heights, LAND, ramp.translated(0, 62))


def _entries(geo: GridGeometry) -> list[legend.LegendEntry]:
    places, chart = geo.board.spec.places.values(), geo.chart
    has: set[str] = {id for place in places for id in (place.kind, *place.has)}
    has |= {route.kind for route in geo.board.spec.routes.values()}
    line = partial(legend.line, size=0.65)
    closed = symbols.barrier if geo.is_coarse else symbols.no_passage
    entries: list[tuple[object, str, legend.DrawSample]] = [
        ("city" in has, "Base", partial(legend.sign, symbols.city, 1.5)),
        ("town" in has, "Town", partial(legend.sign, symbols.town, 1.5)),
        ("site" in has, "Waters", partial(legend.sign, symbols.site, 1.5)),
        ("port" in has, "Port", partial(legend.sign, symbols.port, 1.6)),
        ("airfield" in has, "Airfield", partial(legend.sign, symbols.airfield, 1.6)),
        ("beach" in has, "Beach", partial(legend.sign, symbols.beach, 1.6)),
        (chart.rivers, "River", partial(line, [boundaries.CHART_RIVER])),
        ("lane" in has, "Shipping lane", partial(line, [shipping.PEN])),
        (geo.sides("land"), "No passage", partial(legend.sign, closed, 1.1)),
        (geo.sides("strait"), "Open strait", partial(legend.sign, symbols.strait, 1.8)),
        (chart.atolls or chart.shoals, "Reef or shoal", partial(line, sea_and_land.REEF)),
        (geo.borders.countries, "Frontier", partial(line, boundaries.FRONTIER)),
    ]
    return [(name, sample) for is_shown, name, sample in entries if is_shown]


def _ramp(
    name: str, contours: list[Contour], colours: Sequence[str], box: QRectF
) -> Iterator[PaintOp]:
    step = box.width() / (len(contours) + 1)
    yield TextDrawing(name, _ITALIC, 15).at((box.center().x(), box.top() - 12))
    for index, level in enumerate([0, *(contour.level for contour in contours)]):
        left = box.left() + index * step
        yield filled_rect(QRectF(left, box.top(), step, box.height()), tint(colours, index))
        yield TextDrawing(f"{level:,}", TextStyle(), 13).at((left, box.bottom() + 10))
    edge = rectangle(box.x(), box.y(), box.width(), box.height())
    yield stroked(edge, palette.pen(palette.INK, 0.7))
