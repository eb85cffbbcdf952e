"""Points, lines and curves."""

import math
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, starmap

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath, QPolygonF

from straits.hexes import Point


def path(*lines: Iterable[Point], closed: bool = False) -> QPainterPath:
    result = QPainterPath()
    for line in lines:
        result.addPolygon(QPolygonF(list(starmap(QPointF, line))))
        if closed:
            result.closeSubpath()
    return result


def disc(x: float, y: float, radius: float) -> QPainterPath:
    result = QPainterPath()
    result.addEllipse(QPointF(x, y), radius, radius)
    return result


def oblong(x: float, y: float, width: float, height: float) -> QPainterPath:
    result = QPainterPath()
    result.addRect(x, y, width, height)
    return result


def pieces(line: Sequence[Point], length: int) -> Iterator[Sequence[Point]]:
    """A long line in short runs, so that a tile strokes only those that touch it."""
    return (line[start : start + length + 1] for start in range(0, len(line) - 1, length))


def mix(a: Point, b: Point, share: float = 0.5) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def polar(degrees: float, distance: float, origin: Point = (0.0, 0.0)) -> Point:
    """Angles run clockwise from east, as Qt rotates."""
    angle = math.radians(degrees)
    return origin[0] + distance * math.cos(angle), origin[1] + distance * math.sin(angle)


def bearing(a: Point, b: Point) -> float:
    return math.degrees(math.atan2(b[1] - a[1], b[0] - a[0]))


def rounded(line: Sequence[Point], times: int = 2) -> Sequence[Point]:
    """The line with its corners cut off, keeping its ends."""
    for _ in range(times):
        cut = (mix(a, b, share) for a, b in pairwise(line) for share in (0.25, 0.75))
        line = [line[0], *cut, line[-1]]
    return line


def noise(key: object) -> float:
    """A number from -1 to 1 that depends on the key alone."""
    return zlib.crc32(repr(key).encode()) * 2654435761 % 2**32 / 2**31 - 1
