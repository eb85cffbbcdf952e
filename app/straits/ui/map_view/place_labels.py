"""Draws over the counters the names of the places that they stand on, and of objectives."""

from collections.abc import Container, Iterable, Sequence
from functools import lru_cache

from msgspec import Struct
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from straits.hexmap import Board
from straits.rules.engine.views import Marker
from straits.ui.drawing.counters.markers import GOLD, star
from straits.ui.drawing.map.places import TIERS
from straits.ui.drawing.primitives import DARK, PAPER, faded, outlined, rounded, words
from straits.ui.map_view.placed_drawings import RADIUS, PlacedDrawing, in_hex
from straits.ui.map_view.stack_drawing import SIDE
from straits.ui.map_view.stacks import CounterStack
from straits.ui.style import fonts

_LETTERS = 10.5
_LONGEST = 24
_ALL_NAMES_UP_TO = 15
"""Where the map's names are larger than this, they would hide the counters next door."""


class PlaceLabel(Struct, frozen=True):
    """Draws a place's name on a slip. An objective's is gold, and gives its worth."""

    name: str
    worth: str = ""

    @property
    def bounds(self) -> QRectF:
        width = _lettering(self.name, self.worth).boundingRect().width() + 9
        return QRectF(-width / 2 - 1, -7.5, width + 2, 15)

    def paint(self, painter: QPainter) -> None:
        width = self.bounds.width() - 2
        fill, edge = (GOLD, DARK) if self.worth else (PAPER, faded(DARK, 0.4))
        outlined(painter, rounded(-width / 2, -6.2, width, 12.4, 3), fill, edge, 0.7)
        painter.fillPath(_lettering(self.name, self.worth), QColor(DARK))


@lru_cache(maxsize=128)
def _lettering(name: str, worth: str) -> QPainterPath:
    path = QPainterPath()
    if worth:
        path.addPath(star(5).translated(-7, -3.4))
    path.addPath(fonts.lettering(name, fonts.serif(_LETTERS, bold=bool(worth)), _LETTERS))
    if worth:
        points = words(worth, _LETTERS - 1)
        path.addPath(
            points.translated(path.boundingRect().right() + 4 - points.boundingRect().x(), 0)
        )
    return path.translated(-path.boundingRect().center().x(), 3.3)


def name_size(scale: float) -> float:
    """Returns the size of the map's own names at a scale, which a label must cover."""
    return next(size for _, most, size in TIERS if scale < most)


def place_labels(
    board: Board,
    stacks: Sequence[CounterStack],
    markers: Iterable[Marker],
    size: float,
    left_out: Container[str] = (),
) -> list[PlacedDrawing]:
    """Labels every objective, and the places under stacks: from afar only cities and bases."""
    worth: dict[str, str] = {}
    for marker in (marker for marker in markers if marker.worth and marker.hex in board):
        worth[marker.hex] = " · ".join(filter(None, (worth.get(marker.hex), marker.worth)))
    # A base's counter bears its name.
    grown = {stack.hex: stack.enlargement for stack in stacks if stack.units[0].kind != "base"}
    drawings = []
    for hex in (hex for hex in grown | worth if hex not in left_out):
        if not (places := board.places(hex)) and hex not in worth:
            continue
        chief = min(places, key=lambda place: place.kind != "city", default=None)
        major = chief and (chief.kind == "city" or (chief.has and hex in board.sea))
        if hex in worth or (chief and (major or size <= _ALL_NAMES_UP_TO)):
            label = PlaceLabel(chief.name[:_LONGEST] if chief else "", worth.get(hex, ""))
            factor = size / _LETTERS * RADIUS / board.radius(hex)
            drop = SIDE / 2 * grown.get(hex, 1) + 0.55 * _LETTERS * factor
            drawings.append(in_hex(board, hex, label, (0, drop)).enlarged(factor))
    return drawings
