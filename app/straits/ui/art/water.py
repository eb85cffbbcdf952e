"""The sea, deepening from a water-lined shore, and lakes."""

from collections.abc import Iterator, Sequence

from PySide6.QtGui import QPen

from straits.files.outlines import points
from straits.hexes import Point
from straits.ui.art import inks
from straits.ui.art.marks import Mark, filled, mark, stroked
from straits.ui.art.pane import Pane
from straits.ui.art.shapes import path, pieces

_WATERLINES_FROM = 0.6


def sea(pane: Pane) -> Iterator[Mark]:
    coast, frame = pane.coast, pane.frame
    if not coast.land:
        deep = inks.colour(inks.DEPTHS[-1])
        yield mark(frame, lambda painter: painter.fillRect(frame, deep))
        return
    for ring in coast.scenery:
        yield filled(path(points(ring)), inks.OUT_OF_PLAY)
    shore = [points(ring) for ring in coast.land]
    waterlines = [[points(ring) for ring in rings] for rings in coast.waterlines]
    for rings, ink in zip([shore, *waterlines], (inks.SHALLOWS, *inks.DEPTHS), strict=False):
        beyond = path(*rings, closed=True)
        beyond.addRect(frame)
        yield filled(beyond, ink)
    for rings, width in zip(waterlines, (0.45, 0.35, 0.25), strict=False):
        for line in _strokes(rings, inks.pen(inks.WATERLINE, width)):
            yield line.between(_WATERLINES_FROM)
    for line in _strokes(shore, inks.pen(inks.SHORE, 0.8)):
        yield line.between(_WATERLINES_FROM)
    for line in _strokes(shore, inks.pen(inks.SHORE, 1.5)):
        yield line.between(0, _WATERLINES_FROM)
    for ring in pane.layout.lakes:
        lake = path(points(ring), closed=True)
        if frame.contains(lake.controlPointRect()):
            yield filled(lake, inks.DEPTHS[1])
            yield stroked(lake, inks.pen(inks.SHORE, 0.6))


def _strokes(rings: Sequence[Sequence[Point]], pen: QPen) -> Iterator[Mark]:
    return (stroked(path(piece), pen) for ring in rings for piece in pieces(ring, 48))
