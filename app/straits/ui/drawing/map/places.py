"""Draws the signs of places, and all names. From afar names are larger and fewer. None touch."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, product
from typing import NamedTuple

from PySide6.QtCore import QRectF

from straits.hexmap import Point
from straits.hexmap.spec import Place
from straits.ui.drawing.map import margins, palette, symbols
from straits.ui.drawing.map.grid_geometry import GridGeometry
from straits.ui.drawing.map.lettering import TextDrawing, TextStyle
from straits.ui.drawing.map.paint_ops import CachedDrawing, Edges, PaintOp, deferred, filled_rect
from straits.ui.drawing.map.paths import bearing, mix, polar
from straits.ui.drawing.map.sea_chart import shipping

_FAR_BELOW = 0.62
_FAR_SIZE = 1.45
_SQUARE = 160


def shown(geo: GridGeometry) -> Iterator[Place]:
    """Yields the greatest place in each hex that has any, or all of them if there is room."""
    for hex in geo.cells:
        if geo.is_coarse:
            yield from geo.board.places(hex)
        elif found := geo.board.places(hex):
            yield min(found, key=lambda place: list(symbols.PLACES).index(place.kind))


def signs(geo: GridGeometry) -> Iterator[tuple[symbols.Sign, Point, int]]:
    """Yields each sign, where it stands and which way it faces."""
    for place in shown(geo):
        hex, centre = place.hex, geo.centres[place.hex]
        yield symbols.PLACES[place.kind], geo.position(place), 0
        if geo.board.grid_of(hex) != geo.name:
            continue
        sharing = [place] if geo.is_coarse else geo.board.places(hex)
        has = {facility for other in sharing for facility in other.has}
        seas = [geo.centres[near] for near in geo.neighbours(hex) if near and near in geo.water]
        seaward = 0 if sum(x - centre[0] for x, _ in seas) > 0 else 180
        harbour, field = (polar(seaward + turn, 31 * geo.unit, centre) for turn in (0, 180))
        if geo.is_chart and has:
            harbour, field = _beside_town(geo, place)
        if "port" in has:
            yield symbols.port, harbour, 0
        if "airfield" in has:
            yield symbols.airfield, field, 0
        if "beach" in has and geo.is_chart:
            yield symbols.beach, harbour, round(bearing(harbour, geo.position(place)))
        elif "beach" in has:
            # Not from due south if that can be helped, since the name is there.
            sea = min(seas, key=lambda p: (p[0] == centre[0], p[1]), default=polar(270, 1, centre))
            outward = bearing(centre, sea)
            yield symbols.beach, polar(outward, 43 * geo.unit, centre), round(outward + 180)


def _beside_town(geo: GridGeometry, place: Place) -> tuple[Point, Point]:
    """Returns a spot to seaward and one inland, for a chart whose towns are in true places."""
    town = geo.position(place)
    ring = [polar(degrees, 25 * geo.text_unit, town) for degrees in range(0, 360, 20)]
    water = [point for point in ring if not geo.is_dry(point)]
    seaward = 180.0
    if 0 < len(water) < len(ring):
        xs, ys = zip(*water, strict=True)
        seaward = bearing(town, (math.fsum(xs) / len(xs), math.fsum(ys) / len(ys)))
    gap = 17 * geo.text_unit
    field = polar(seaward + 180, gap, town)
    if geo.is_coarse and not geo.is_in_hex(place.hex, field):
        field = polar(bearing(town, geo.centres[place.hex]), gap, town)
    return polar(seaward, gap, town), field


def draw_signs(geo: GridGeometry) -> Iterator[PaintOp]:
    size = geo.text_unit
    for sign, point, degrees in signs(geo):
        yield symbols.cached(sign, size, degrees).at(point).at_scales(_FAR_BELOW)
        yield symbols.cached(sign, size * _FAR_SIZE, degrees).at(point).at_scales(0, _FAR_BELOW)


TIERS = ((0.0, 0.42, 25.0), (0.42, 0.62, 20.0), (0.62, 0.95, 14.5), (0.95, math.inf, 10.5))
"""Each tier has a least and a greatest scale, and the size of a town's name."""

_PLACES = {
    "city": TextStyle(bold=True, spacing=0.03, halo=0.92),
    "town": TextStyle(halo=0.92),
    "site": TextStyle(italic=True, halo=0.92),
}
_CAPTIONS = {
    "sea": TextStyle(palette.WATER_NAME, italic=True, spacing=0.3, opacity=0.7),
    "water": TextStyle(palette.WATER_NAME, italic=True, spacing=0.05, halo=0.8),
    "country": TextStyle("#5b3350", bold=True, spacing=0.45, halo=0.3, opacity=0.75),
    "state": TextStyle("#4a3a35", bold=True, spacing=0.35, halo=0.5, opacity=0.85),
    "island": TextStyle(palette.FADED, italic=True, spacing=0.05),
}
_LANE = TextStyle(shipping.INK, italic=True, spacing=0.08)
_MIN_CAPTION_PX = 8.5


class _Label(NamedTuple):
    drawing: CachedDrawing
    spots: Iterable[Point]
    """Where it may go, best first."""
    is_city: bool = False


def labels(geo: GridGeometry) -> Iterator[PaintOp]:
    ranked = sorted(
        shown(geo), key=lambda p: (p.kind != "city", -len(p.has), p.kind != "site", p.hex)
    )
    footprint = CachedDrawing.within(5 * geo.text_unit, lambda _: None)
    taken = [footprint.at(point) for _, point, _ in signs(geo)]
    taken += shipping.straits(geo) if geo.is_chart else ()
    captions = list(_captions(geo))
    # Every name on a coarse chart counts in play, so none grows until it crowds out another.
    largest = 18 if geo.is_coarse else math.inf

    def tier(max_scale: float, size: float) -> Iterator[PaintOp]:
        choices = [_place_label(geo, place, min(size, largest) * geo.text_unit) for place in ranked]
        choices += [label for label, tall in captions if tall * max_scale >= _MIN_CAPTION_PX]
        return _placed(geo, choices, taken)

    for min_scale, max_scale, size in TIERS:
        yield deferred(partial(tier, max_scale, size)).at_scales(min_scale, max_scale)


def _placed(geo: GridGeometry, labels: list[_Label], signs: list[PaintOp]) -> Iterator[PaintOp]:
    """Puts each label, in order, on its best free spot, and leaves out one that has none."""
    side = _SQUARE * max(geo.unit, geo.text_unit)
    panels, near_signs = list(_panels(geo)), _OpsBySquare(side, signs)
    near_labels = _OpsBySquare(side)
    left, right = geo.frame.left() - 8, geo.frame.right() + 8
    for label in labels:
        best = None
        for op in map(label.drawing.at, label.spots):
            taken = panels + near_labels.near(op[:4])
            if left <= op.left and op.right <= right and not _overlaps(op, taken):
                if not _overlaps(op, near_signs.near(op[:4])):
                    best = op
                    break
                if label.is_city:  # Its name would sooner cover a sign than be left out.
                    best = best or op
        if best:
            near_labels.add(best)
            yield best


class _OpsBySquare:
    """Finds the operations that lie in the same squares of the map as an area does."""

    def __init__(self, side: float, ops: Iterable[PaintOp] = ()) -> None:
        self._side = side
        self._held: dict[tuple[int, int], list[PaintOp]] = {}
        for op in ops:
            self.add(op)

    def add(self, op: PaintOp) -> None:
        for square in self._squares(op[:4]):
            self._held.setdefault(square, []).append(op)

    def near(self, area: Edges) -> list[PaintOp]:
        return [op for square in self._squares(area) for op in self._held.get(square, ())]

    def _squares(self, area: Edges) -> Iterator[tuple[int, int]]:
        left, top, right, bottom = (int(edge // self._side) for edge in area)
        return product(range(left, right + 1), range(top, bottom + 1))


def _overlaps(op: PaintOp, others: Iterable[PaintOp]) -> bool:
    left, top, right, bottom = op[:4]
    return any(
        o.left < right and o.right > left and o.top < bottom and o.bottom > top for o in others
    )


def _panels(geo: GridGeometry) -> Iterator[PaintOp]:
    """Yields what a chart's names must keep out of: its border, its key and its title."""
    if geo.is_chart:
        yield from margins.band(geo.frame, margins.grown(geo.frame, 50), palette.PAPER)
        for box in (geo.layout.legend, geo.layout.cartouche and geo.layout.cartouche.box):
            if box:
                yield filled_rect(margins.grown(QRectF(*box), 10), palette.PAPER)


def _place_label(geo: GridGeometry, place: Place, size: float) -> _Label:
    """Offers spots for a name: close up just below the counter, from afar beside its town."""
    is_city = place.kind == "city"
    drawing = TextDrawing(place.name, _PLACES[place.kind], size * (1.12 if is_city else 1))
    (x, y), (town_x, town_y) = geo.centres[place.hex], geo.position(place)
    half, below = drawing.bounds.right(), 24 * geo.unit + size * 0.42
    spots: list[Point] = [(x, y + below), (x - half / 2, y + below), (x + half / 2, y + below)]
    beside = half + 6 * geo.unit
    close = [
        (town_x, town_y + size * 0.7 + 6 * geo.unit),
        (town_x, town_y - size * 0.75 - 6 * geo.unit),
        (town_x + beside, town_y),
        (town_x - beside, town_y),
    ]
    label = partial(_Label, drawing, is_city=is_city)
    is_near = size < 18 * geo.unit
    if geo.is_chart:
        around = _round_town(geo, place, half, size)
        if geo.is_coarse:
            # A name in the next hex would seem to belong there.
            return label(_better_first(around, partial(geo.is_in_hex, place.hex)))
        # A base's name goes below its counters, if that is not far from the town.
        is_below = is_near and place.has and math.dist(spots[0], (town_x, town_y)) < 36 * geo.unit
        return label(chain(spots, around) if is_below else around)
    return label([*spots, *close] if is_near else close)


def _round_town(geo: GridGeometry, place: Place, half: float, size: float) -> Iterator[Point]:
    """Yields spots all round, nearest first, and inland before the sea unless it names waters."""
    x, y = geo.position(place)
    for gap in (6, 14, 25):
        across, down = half + gap * geo.text_unit, size * 0.72 + gap * geo.text_unit
        ring = [(x, y + down), (x, y - down), (x + across, y), (x - across, y)]
        ring += [(x + a * half, y + b * down) for b in (1, -1) for a in (1, -1)]
        yield from _better_first(ring, lambda spot: geo.is_dry(spot) != (place.kind == "site"))


def _better_first(spots: Iterable[Point], is_better: Callable[[Point], bool]) -> Iterator[Point]:
    """Yields the better spots first, judging no more of them than are asked for."""
    worse = []
    for spot in spots:
        if is_better(spot):
            yield spot
        else:
            worse.append(spot)
    yield from worse


def _captions(geo: GridGeometry) -> Iterator[tuple[_Label, float]]:
    """Yields a label for each caption, lane and river name, with its size."""
    frames = geo.layout.frames
    for caption in geo.layout.captions:
        holders = (name for name, box in frames.items() if QRectF(*box).contains(*caption.at))
        if min(holders, key=lambda name: frames[name][2], default="") == geo.name:
            style = _CAPTIONS[caption.kind]
            drawing = TextDrawing(caption.text, style, caption.size, caption.angle)
            spots = [(caption.at[0], caption.at[1] + shift) for shift in (0, -12, 12, -24, 24)]
            yield _Label(drawing, spots), caption.size
    for lane, stretch in shipping.named(geo) if geo.is_chart else ():
        yield _along(stretch, lane, _LANE, 11, gap=10)
    for a, b in geo.sides("river"):
        if name := geo.layout.rivers.get(f"{a}-{b}"):
            yield _along(geo.side(a, b), name, _CAPTIONS["water"], 8.5, gap=9.5)


def _along(
    line: tuple[Point, Point], text: str, style: TextStyle, size: float, gap: float
) -> tuple[_Label, float]:
    """Returns a label that runs upright along either side of a line, and its size."""
    degrees, middle = (bearing(*line) + 90) % 180 - 90, mix(*line)
    spots = [polar(degrees + turn, gap, middle) for turn in (-90, 90)]
    return _Label(TextDrawing(text, style, size, degrees), spots), size
