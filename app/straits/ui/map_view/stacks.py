"""Groups the units in a hex into stacks, draws them, and finds the one under a point."""

import math
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cache, lru_cache

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from straits.hexmap import Board
from straits.rules.engine.views import CounterFace, UnitView
from straits.ui.drawing.counters.counter import (
    CONTACT,
    CORNER_SHARE,
    FACE_DOWN,
    badges_of,
    blank_colour,
    paint_badges,
    paint_blank,
    paint_counter,
    paint_total,
)
from straits.ui.drawing.primitives import (
    DARK,
    WHITE,
    disc,
    faded,
    line,
    outlined,
    pen,
    pill,
    rounded,
    scaled_rect,
    transformed,
)
from straits.ui.map_view.placed_drawings import Drawing, PlacedDrawing, in_hex

SIDE = 48.0
SELECTED = QColor("#0b6cf0")

MOVED = QColor("#c2410c")

_CHEVRONS = line([(-3.4, -3), (-0.4, 0), (-3.4, 3)], [(0.6, -3), (3.6, 0), (0.6, 3)])
_TOP = QRectF(-SIDE / 2, -SIDE / 2, SIDE, SIDE)
_SPREAD = 76.0
"""The width of a stack that is laid out side by side."""
_STEP = 2.0
_LIFT = 3.0
_DEEPEST = 4
_AT_SEA = "force", "base", CONTACT
_READABLE_SIDE_PIXELS = 40
_MOST_ENLARGED, _MOST_ENLARGED_IN_CROWD = 1.7, 1.25
_SURFACE, _AIR, _CONTACT = range(3)
_TIERS = {"air": _AIR, "base": _AIR, CONTACT: _CONTACT}
# The size and offset of each stack in a hex, by which stacks are there.
_ARRANGEMENTS = {
    (_SURFACE,): [(1.0, (0, 0))],
    (_AIR,): [(0.72, (10, -9))],
    (_CONTACT,): [(1.0, (0, 0))],
    (_SURFACE, _AIR): [(0.94, (-8, 5)), (0.6, (21, -17))],
    (_SURFACE, _CONTACT): [(0.78, (15, 12)), (0.78, (-16, -14))],
    (_AIR, _CONTACT): [(0.6, (21, -17)), (0.9, (-10, 7))],
    (_SURFACE, _AIR, _CONTACT): [(0.74, (2, 17)), (0.56, (21, -17)), (0.7, (-17, -18))],
}


class StackDrawing(Struct, frozen=True, cache_hash=True):
    """Draws a stack of counters, whose faces are given top first."""

    faces: tuple[CounterFace, ...]
    badges: tuple[str, ...] = ()
    ready: bool = False
    raised: int = 0
    """How many, from the top, are selected and so raised."""
    total: str = ""
    """The strength of the whole stack, or of those that are selected."""
    moved: bool = False

    @property
    def top_centre(self) -> QPointF:
        return self.body.topLeft() - _TOP.topLeft()

    @property
    def body(self) -> QRectF:
        """Returns the rectangle that the counters cover."""
        return _body(min(len(self.faces), _DEEPEST), self._raised_shown())

    @property
    def bounds(self) -> QRectF:
        return self.body.adjusted(-14, -10, 10, 10)

    def parts(self) -> Iterator[Drawing]:
        """Yields what it is made of, the lowest first. Each is drawn about `top_centre`."""
        is_contact = CONTACT in self.badges and FACE_DOWN not in self.badges
        colours = tuple(map(blank_colour, self.faces[1:_DEEPEST]))
        yield _UnderTop(colours, self._raised_shown(), self.ready, is_contact)
        unknown = CONTACT in self.badges or FACE_DOWN in self.badges
        yield _TopCounter(self.faces[0], self.badges if unknown else ())
        if self.badges and not unknown:
            yield _Badges(self.badges)
        if self.total:
            yield _Total(self.total)
        if self.moved or self.faces[1:]:
            yield _CornerMarks(len(self.faces), self.raised, self.moved)

    def paint(self, painter: QPainter) -> None:
        with transformed(painter, self.top_centre):
            for part in self.parts():
                part.paint(painter)

    def _raised_shown(self) -> int:
        """Returns how many counters are drawn raised; one stays down if any is unselected."""
        return min(self.raised, _DEEPEST - (self.raised < len(self.faces)))


@cache
def _body(shown: int, raised: int) -> QRectF:
    shift = -_STEP * (shown - 1) / 2 - _LIFT * bool(raised)
    return (_TOP | _place(shown - 1, raised)).translated(shift, shift)


def _place(depth: int, raised: int) -> QRectF:
    """Returns where a counter of a stack lies, about the centre of the top one."""
    shift = _STEP * depth + 3 * _LIFT * (0 < raised <= depth)
    return _TOP.translated(shift, shift)


class _UnderTop(Struct, frozen=True):
    """Draws the counters under the top one, and the stack's shadow and frame."""

    colours: tuple[str, ...]
    raised: int
    ready: bool
    is_contact: bool

    @property
    def bounds(self) -> QRectF:
        return (_TOP | _place(len(self.colours), self.raised)).adjusted(-8, -8, 8, 8)

    def paint(self, painter: QPainter) -> None:
        places = [_place(depth, self.raised) for depth in range(len(self.colours) + 1)]
        for spread in () if self.is_contact else (2.4, 1.6, 0.8, 0.0):
            shadow = _outline([place.translated(0.8, 1.4) for place in places], spread)
            painter.fillPath(shadow, faded(DARK, 0.12))
        if self.ready and not self.raised:
            for spread, colour in ((7, faded(WHITE, 0.3)), (4.4, faded(DARK, 0.8)), (3.4, WHITE)):
                painter.fillPath(_outline(places, spread), colour)
        for depth in reversed(range(len(places))):
            if depth == self.raised - 1:
                for spread, colour in (6, WHITE), (4.8, SELECTED), (1, WHITE):
                    painter.fillPath(_outline(places[: self.raised], spread), colour)
            if depth and not self.is_contact:
                paint_blank(painter, places[depth], self.colours[depth - 1])


class _TopCounter(Struct, frozen=True):
    face: CounterFace
    badges: tuple[str, ...]

    @property
    def bounds(self) -> QRectF:
        return _TOP.adjusted(-1, -1, 1, 1)

    def paint(self, painter: QPainter) -> None:
        paint_counter(painter, _TOP, self.face, self.badges)


class _Badges(Struct, frozen=True):
    badges: tuple[str, ...]

    @property
    def bounds(self) -> QRectF:
        return _TOP.adjusted(-1, -1, 1, 1)

    def paint(self, painter: QPainter) -> None:
        with transformed(painter, _TOP.topLeft(), SIDE / 100):
            paint_badges(painter, self.badges)


class _Total(Struct, frozen=True):
    text: str

    @property
    def bounds(self) -> QRectF:
        return _TOP.adjusted(0, SIDE / 2, 0, 0)

    def paint(self, painter: QPainter) -> None:
        paint_total(painter, _TOP, self.text)


class _CornerMarks(Struct, frozen=True):
    """Draws how many counters there are, and the chevrons of a stack that has moved."""

    count: int
    raised: int
    moved: bool

    @property
    def bounds(self) -> QRectF:
        return _TOP.adjusted(-14, -10, 10, 10 - SIDE)

    def paint(self, painter: QPainter) -> None:
        if self.moved:
            with transformed(painter, _TOP.topRight() + QPointF(-1, 1)):
                outlined(painter, disc(0, 0, 7), MOVED, WHITE, 1.2)
                painter.strokePath(_CHEVRONS, pen(WHITE, 1.5))
        if self.count > 1:
            text = f"{self.raised}/" * (0 < self.raised < self.count) + str(self.count)
            at = _TOP.left() - 1, _TOP.top() + 1
            pill(painter, text, at, 10.5, SELECTED if self.raised else DARK)


class CounterStack(Struct, frozen=True):
    """Holds the surface units, the aircraft or the contacts in one hex, top first."""

    hex: str
    units: tuple[UnitView, ...]
    drawing: StackDrawing
    placed: PlacedDrawing
    enlargement: float = 1.0

    @property
    def area(self) -> QRectF:
        """Gives the part of the map that its counters cover."""
        return scaled_rect(self.drawing.body, self.placed.size).translated(*self.placed.at)

    def covers(self, point: QPointF) -> bool:
        return self.area.contains(point)


def stack_drawing(
    units: Sequence[UnitView], ready: bool = False, raised: int = 0, moved: bool = False
) -> StackDrawing:
    strengths = [unit.strength for unit in units[: raised or None] if unit.strength]
    sums = map(sum, zip(*strengths, strict=False)) if len(strengths) > 1 else ()
    faces, total = tuple(unit.face for unit in units), "-".join(map(str, sums))
    return StackDrawing(faces, badges_of(units[0]), ready, raised, total, moved)


def at_sea(unit: UnitView) -> bool:
    return unit.kind in _AT_SEA


def enlargement_at(scale: float) -> float:
    """Returns how much to enlarge counters at sea, where play is zoomed out and they are few."""
    return round(min(max(_READABLE_SIDE_PIXELS / (SIDE * scale), 1.0), _MOST_ENLARGED), 1)


def stack_up(
    board: Board,
    units: Iterable[UnitView],
    ready: Set[str] = frozenset(),
    selected: Set[str] = frozenset(),
    enlargement: float = 1.0,
    moved: Set[str] = frozenset(),
    spread: Set[str] = frozenset(),
) -> list[CounterStack]:
    """Returns the stacks in drawing order. Those at sea are scaled by `enlargement`."""
    groups: dict[tuple[str, int], list[UnitView]] = {}
    for unit in units:
        if unit.hex is not None and unit.hex in board and not unit.within:
            groups.setdefault((unit.hex, _TIERS.get(unit.kind, _SURFACE)), []).append(unit)
    stacks: list[CounterStack] = []
    tiers: dict[str, list[int]] = {}
    for hex, tier in sorted(groups):
        tiers.setdefault(hex, []).append(tier)
    for (hex, tier), group in sorted(groups.items()):
        ids = frozenset(unit.id for unit in group)
        if len(ids) > 1 and not spread.isdisjoint(ids):
            stacks += _side_by_side(board, hex, group, ready, selected)
            continue
        ordered, drawing = _stacked(tuple(group), ids & ready, ids & selected, bool(ids & moved))
        size, (x, y) = _ARRANGEMENTS[tuple(tiers[hex])][tiers[hex].index(tier)]
        grown = 1.0
        if at_sea(ordered[0]):
            crowded = not tiers.keys().isdisjoint(board.neighbours[hex])
            grown = min(enlargement, _MOST_ENLARGED_IN_CROWD if crowded else _MOST_ENLARGED)
        placed = in_hex(board, hex, drawing, (x * grown, y * grown)).enlarged(size * grown)
        stacks.append(CounterStack(hex, ordered, drawing, placed, grown))
    return sorted(stacks, key=lambda s: s.drawing.raised > 0 or s.units[0].id in spread)


@lru_cache(maxsize=512)
def _stacked(
    units: tuple[UnitView, ...], ready: frozenset[str], selected: frozenset[str], moved: bool
) -> tuple[tuple[UnitView, ...], StackDrawing]:
    """Returns units top first, and their drawing. An action leaves most stacks as they were."""
    order = sorted(units, key=lambda unit: (unit.id not in selected, unit.id not in ready))
    return tuple(order), stack_drawing(order, order[0].id in ready, len(selected), moved)


def _side_by_side(
    board: Board, hex: str, units: Sequence[UnitView], ready: Set[str], selected: Set[str]
) -> Iterator[CounterStack]:
    """Lays each unit of a stack by itself, in rows that fill the hex."""
    columns = math.ceil(math.sqrt(len(units)))
    rows, pitch = math.ceil(len(units) / columns), _SPREAD / columns
    for n, unit in enumerate(units):
        row, column = divmod(n, columns)
        offset = (column - (columns - 1) / 2) * pitch, (row - (rows - 1) / 2) * pitch
        drawing = stack_drawing([unit], unit.id in ready, unit.id in selected)
        placed = in_hex(board, hex, drawing, offset).enlarged(0.9 * pitch / SIDE)
        yield CounterStack(hex, (unit,), drawing, placed)


def _outline(places: Iterable[QRectF], spread: float) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    side = SIDE + 2 * spread
    for place in places:
        x, y = place.x() - spread, place.y() - spread
        path.addPath(rounded(x, y, side, side, SIDE * CORNER_SHARE + spread))
    return path
