"""Provides the pens, paths and lettering that counters, the map and the widgets share."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QTransform

from straits.hexmap import Point
from straits.ui.style.fonts import lettering, narrow

Colour = QColor | str
DARK = QColor("#1d2227")
PAPER = QColor("#fbf7ea")
WHITE = QColor("#ffffff")
RED = QColor("#c62a1f")

_LEAST_SHRINK = 0.7
_ABBREVIATE = 0.72
"""A name is abbreviated sooner than be squeezed to less than this share of its width."""
_STEM = re.compile(r"([a-zA-Z]{2,}[b-df-hj-np-tv-z])[aeiouy][a-z]+\.?$")
"""Finds a word's letters as far as its last syllable."""


@contextmanager
def saved(painter: QPainter) -> Iterator[None]:
    """Turns on antialiasing, and afterwards leaves the painter as it was."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    try:
        yield
    finally:
        painter.restore()


@contextmanager
def transformed(
    painter: QPainter, origin: QPointF, scale: float = 1, degrees: float = 0
) -> Iterator[None]:
    """Does as `saved` does, with the painter moved to `origin`, scaled and turned."""
    with saved(painter):
        painter.translate(origin)
        painter.rotate(degrees)
        painter.scale(scale, scale)
        yield


def scaled_rect(area: QRectF, factor: float) -> QRectF:
    return QRectF(area.topLeft() * factor, area.size() * factor)


def faded(colour: Colour, opacity: float) -> QColor:
    thin = QColor(colour)
    thin.setAlphaF(opacity)
    return thin


def legible_on(ground: QColor) -> QColor:
    light = 0.3 * ground.redF() + 0.59 * ground.greenF() + 0.11 * ground.blueF()
    return DARK if light > 0.5 else WHITE


def pen(colour: QColor, width: float, dashes: Sequence[float] = ()) -> QPen:
    """Returns a pen. `dashes` are lengths on and off, in the same units as `width`."""
    cap = Qt.PenCapStyle.FlatCap if dashes else Qt.PenCapStyle.RoundCap
    made = QPen(colour, width, Qt.PenStyle.SolidLine, cap, Qt.PenJoinStyle.RoundJoin)
    if dashes:
        made.setDashPattern([length / width for length in dashes])
    return made


def line(*runs: Iterable[Point], closed: bool = False) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for run in runs:
        path.addPolygon([QPointF(*point) for point in run])
        if closed:
            path.closeSubpath()
    return path


def disc(x: float, y: float, radius: float) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(QPointF(x, y), radius, radius)
    return path


def rounded(x: float, y: float, width: float, height: float, radius: float) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(x, y, width, height, radius, radius)
    return path


def outlined(
    painter: QPainter, path: QPainterPath, fill: Colour, edge: Colour, width: float
) -> None:
    painter.fillPath(path, QColor(fill))
    painter.strokePath(path, pen(QColor(edge), width))


def cased(
    painter: QPainter,
    path: QPainterPath,
    colour: QColor,
    width: float,
    dashes: Sequence[float] = (),
    casing: QColor = WHITE,
) -> None:
    """Strokes a line over a wider one in the `casing` colour, so that it shows on any ground."""
    painter.strokePath(path, pen(faded(casing, 0.9), width + 2))
    painter.strokePath(path, pen(colour, width, dashes))


@lru_cache(maxsize=512)
def words(text: str, size: float, room: float = 1000) -> QPainterPath:
    """Returns bold text centred on x = 0 above its baseline, shrunk or elided to fit `room`."""
    font = narrow(size, bold=True)
    text = " ".join(text[:200].split())
    path = lettering(text, font, size)
    while text and (width := path.boundingRect().width()) * _LEAST_SHRINK > room:
        text = text[: min(len(text) - 1, int(len(text) * room / _LEAST_SHRINK / width) + 1)]
        path = lettering(text.rstrip() + "…", font, size)
    box = path.boundingRect()
    shrink = room / max(room, box.width())
    path = QTransform.fromScale(shrink, shrink**0.5).translate(-box.center().x(), 0).map(path)
    path.setFillRule(Qt.FillRule.WindingFill)
    return path


@lru_cache(maxsize=512)
def abbreviated(name: str, size: float, room: float) -> str:
    """Shortens a name's longest words until `words` can set it whole: "Subm. group 1"."""
    parts, font = name[:200].split(), narrow(size, bold=True)
    while lettering(name[:200], font, size).boundingRect().width() * _ABBREVIATE > room:
        # The end of a name is what tells it from its fellows, so the last word is kept.
        cuts = [(len(part), n, _STEM.match(part)) for n, part in enumerate(parts[:-1])]
        if not (possible := [(length, n, stem[1]) for length, n, stem in cuts if stem]):
            break
        _, n, short = max(possible)
        parts[n] = f"{short}."
        name = " ".join(parts)
    return name


def pill(painter: QPainter, text: str, at: Point, size: float, fill: QColor) -> None:
    """Draws a short label on a rounded tag centred on `at`."""
    letters = words(text, size, 16 * size)
    height = 1.36 * size
    width = max(height, letters.boundingRect().width() + 0.8 * size)
    tag = rounded(at[0] - width / 2, at[1] - height / 2, width, height, height / 2)
    ink = legible_on(fill)
    outlined(painter, tag, fill, ink, size / 12)
    painter.fillPath(letters.translated(at[0], at[1] + 0.355 * size), ink)
