"""Draws a stack of counters, in parts that many stacks have in common."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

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
    transformed,
)
from straits.ui.map_view.placed_drawings import Drawing

SIDE = 48.0
SELECTED = QColor("#0b6cf0")

MOVED = QColor("#c2410c")

_CHEVRONS = line([(-3.4, -3), (-0.4, 0), (-3.4, 3)], [(0.6, -3), (3.6, 0), (0.6, 3)])
_TOP = QRectF(-SIDE / 2, -SIDE / 2, SIDE, SIDE)
_STEP = 2.0
_LIFT = 3.0
_DEEPEST = 4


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


def stack_drawing(
    units: Sequence[UnitView], ready: bool = False, raised: int = 0, moved: bool = False
) -> StackDrawing:
    strengths = [unit.strength for unit in units[: raised or None] if unit.strength]
    sums = map(sum, zip(*strengths, strict=False)) if len(strengths) > 1 else ()
    faces, total = tuple(unit.face for unit in units), "-".join(map(str, sums))
    return StackDrawing(faces, badges_of(units[0]), ready, raised, total, moved)


def _outline(places: Iterable[QRectF], spread: float) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    side = SIDE + 2 * spread
    for place in places:
        x, y = place.x() - spread, place.y() - spread
        path.addPath(rounded(x, y, side, side, SIDE * CORNER_SHARE + spread))
    return path
