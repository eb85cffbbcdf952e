"""Draws a counter face up, face down or as a contact, on a square of 100 units.

Add a new symbol for its middle to `SYMBOLS`.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPixmap,
    QPixmapCache,
    QTransform,
)

from straits.rules.engine.views import CounterFace, UnitView
from straits.ui.drawing.counters.counter_images import CounterImage, counter_image
from straits.ui.drawing.counters.silhouettes import AIRCRAFT, SHIPS
from straits.ui.drawing.primitives import (
    DARK,
    PAPER,
    RED,
    WHITE,
    abbreviated,
    disc,
    faded,
    legible_on,
    line,
    outlined,
    pen,
    rounded,
    saved,
    transformed,
    words,
)

CORNER_SHARE = 0.1
CONTACT, FACE_DOWN = "contact", "face-down"

_SQUARE = QRectF(0, 0, 100, 100)
_CARD = rounded(0.8, 0.8, 98.4, 98.4, 100 * CORNER_SHARE)
# A ring to fill, since Qt writes a shaded pen to SVG as black.
_BEVEL = rounded(1.5, 1.5, 97, 97, 100 * CORNER_SHARE - 0.5)
_BEVEL.addPath(rounded(4.5, 4.5, 91, 91, 100 * CORNER_SHARE - 3.5))
_BAND = _CARD.intersected(rounded(0, 67, 100, 40, 0))
_MOST_DOTS = 6
LEFT, TOP, RIGHT, BOTTOM = 27.0, 35.0, 73.0, 62.0
MIDDLE = (TOP + BOTTOM) / 2
WATERLINE = 57.5
_CROSS = line([(LEFT, TOP), (RIGHT, BOTTOM)], [(LEFT, BOTTOM), (RIGHT, TOP)])
_CROSS_AND_TRACK = rounded(34, MIDDLE - 7, 32, 14, 7)
_CROSS_AND_TRACK.addPath(_CROSS)
_TRESTLE = line(
    [(37, MIDDLE + 5), (37, MIDDLE - 5), (63, MIDDLE - 5), (63, MIDDLE + 5)],
    [(50, MIDDLE - 5), (50, MIDDLE + 5)],
)
_WEDGE = line([(LEFT, TOP), (50, MIDDLE), (LEFT, BOTTOM)], closed=True)
_NONE = QPainterPath()


def badges_of(unit: UnitView) -> tuple[str, ...]:
    """Returns a unit's badges, with one more that tells a contact from a real unit."""
    return (*unit.badges, CONTACT) if unit.kind == CONTACT else unit.badges


def paint_counter(
    painter: QPainter, rect: QRectF, face: CounterFace, badges: Sequence[str] = ()
) -> None:
    with transformed(painter, rect.topLeft(), rect.width() / 100):
        if FACE_DOWN in badges:
            paint_face_down(painter, face)
        elif CONTACT in badges:
            paint_contact(painter, face, stale="stale" in badges)
        elif image := counter_image(face.picture):
            _paint_pictured_card(painter, image)
            paint_badges(painter, badges)
        else:
            _paint_card(painter, face)
            _paint_printing(painter, face)
            paint_badges(painter, badges)


def paint_uncut(painter: QPainter, rect: QRectF, face: CounterFace, bleed: float) -> None:
    """Draws a counter for paper: flat, with its colours running `bleed` beyond `rect`."""
    with transformed(painter, rect.topLeft(), rect.width() / 100):
        over = 100 * bleed / rect.width()
        if image := counter_image(face.picture):
            painter.fillRect(QRectF(-over, -over, 100 + 2 * over, 100 + 2 * over), image.edge)
            image.paint(painter, _SQUARE)
            return
        painter.fillRect(QRectF(-over, -over, 100 + 2 * over, 100 + 2 * over), QColor(face.fill))
        if face.reverse:
            painter.fillRect(QRectF(-over, 64, 100 + 2 * over, 36 + over), PAPER)
        # A little smaller, so that a cut which strays spares the figures.
        with transformed(painter, QPointF(3, 3), 0.94):
            _paint_printing(painter, face)


def paint_total(painter: QPainter, rect: QRectF, total: str) -> None:
    """Writes a stack's total strength, light on dark, over the values of its top counter."""
    with transformed(painter, rect.topLeft(), rect.width() / 100):
        painter.fillPath(_BAND, DARK)
        painter.fillPath(words(total, 32, 88).translated(50, 94.5), WHITE)


def blank_colour(face: CounterFace) -> str:
    image = counter_image(face.picture)
    return image.edge.name() if image else face.fill


def paint_blank(painter: QPainter, rect: QRectF, colour: str) -> None:
    """Draws a counter without its printing, as it shows from under another."""
    with transformed(painter, rect.topLeft(), rect.width() / 100):
        fill = QColor(colour)
        outlined(painter, _CARD, fill.darker(108), fill.darker(300), 1.6)


def counter_pixmap(
    face: CounterFace, side_px: float, device_pixel_ratio: float, badges: Sequence[str] = ()
) -> QPixmap:
    """Returns a counter `side_px` logical pixels square."""
    key = repr((face, side_px, device_pixel_ratio, tuple(badges)))
    pixmap = QPixmap()
    if not QPixmapCache.find(key, pixmap):
        side = max(1, round(side_px * device_pixel_ratio))
        pixmap = QPixmap(side, side)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            paint_counter(painter, QRectF(0, 0, side, side), face, badges)
        pixmap.setDevicePixelRatio(device_pixel_ratio)
        QPixmapCache.insert(key, pixmap)
    return pixmap


def _paint_card(painter: QPainter, face: CounterFace) -> None:
    fill = QColor(face.fill)
    sheen = QLinearGradient(0, 0, 30, 100)
    sheen.setStops([(0, fill.lighter(107)), (1, fill.darker(106))])
    painter.fillPath(_CARD, sheen)
    if face.reverse:
        painter.fillPath(_BAND, PAPER)
        painter.strokePath(line([(1, 67), (99, 67)]), pen(RED.darker(125), 2.4, (7, 3.1)))
    bevel = QLinearGradient(20, 0, 80, 100)
    lit = (0, faded(WHITE, 0.5)), (0.48, faded(WHITE, 0.12))
    bevel.setStops([*lit, (0.52, faded(DARK, 0.12)), (1, faded(DARK, 0.36))])
    painter.fillPath(_BEVEL, bevel)
    painter.strokePath(_CARD, pen(fill.darker(300), 1.6))


def _paint_pictured_card(painter: QPainter, image: CounterImage) -> None:
    painter.fillPath(_CARD, image.edge)
    image.paint(painter, _SQUARE.adjusted(0.8, 0.8, -0.8, -0.8), CORNER_SHARE)
    painter.strokePath(_CARD, pen(image.edge.darker(300), 1.6))


def _paint_printing(painter: QPainter, face: CounterFace) -> None:
    ink = QColor(face.ink)
    painter.fillPath(words(abbreviated(face.label, 21, 86), 21, 86).translated(50, 21.5), ink)
    SYMBOLS.get(face.symbol, _boxed)(painter, face)
    _paint_dots(painter, face, ink)
    values = words(face.values, 33, 86).translated(50, 93)
    painter.fillPath(values, RED.darker(125) if face.reverse else ink)


def _paint_dots(painter: QPainter, face: CounterFace, ink: QColor) -> None:
    count = face.dots
    if face.symbol in SHIPS or face.symbol in AIRCRAFT:
        # A silhouette fills the width, so they go beneath it.
        gap = min(7, 32 / max(1, count))
        for dot in range(count):
            painter.fillPath(disc(11 + gap * dot, 65, gap / 3), ink)
    elif count > _MOST_DOTS:
        painter.fillPath(words(str(count), 18, 18).translated(15, MIDDLE + 6), ink)
    else:
        gap = min(9.5, 34 / max(1, count))
        for dot in range(count):
            painter.fillPath(disc(15, MIDDLE + gap * (dot - (count - 1) / 2), gap / 3), ink)


def paint_badges(painter: QPainter, badges: Sequence[str]) -> None:
    if "done" in badges or "lost" in badges:
        painter.fillPath(_CARD, QColor(120, 124, 128, 95))
    if "done" in badges:
        outlined(painter, disc(86, MIDDLE, 11), DARK, WHITE, 1.6)
        tick = line([(80.5, MIDDLE), (84.5, MIDDLE + 4.5), (91.5, MIDDLE - 4.5)])
        painter.strokePath(tick, pen(WHITE, 3.2))
    if "unsupplied" in badges:
        outlined(painter, line([(17, 32), (32, 62), (2, 62)], closed=True), RED, WHITE, 2.4)
        painter.fillPath(words("!", 24).translated(17, 59), WHITE)


_CONTACT_OUTLINE = rounded(2.5, 2.5, 95, 95, 16)
_SLANT = QTransform().shear(-0.16, 0)


def paint_contact(painter: QPainter, face: CounterFace, stale: bool) -> None:
    """Draws a contact in the face's darker colour. A stale one is faint, with a dotted edge."""
    pencil = min(QColor(face.ink), QColor(face.fill), key=QColor.lightness)
    painter.fillPath(_CONTACT_OUTLINE, faded(PAPER, 0.72 if stale else 0.9))
    painter.setOpacity(0.72 if stale else 1)
    painter.strokePath(_CONTACT_OUTLINE, pen(pencil, 3.6, (3.6, 6.3) if stale else (13, 6.6)))
    sketch = replace(face, ink=pencil.name(), accent="transparent")
    SYMBOLS.get(face.symbol, _boxed)(painter, sketch)
    label = words(abbreviated(face.label, 20, 76), 20, 76)
    painter.fillPath(_SLANT.map(label).translated(49, 24), pencil)
    painter.fillPath(_SLANT.map(words(face.values, 27, 80)).translated(48, 87), DARK)


_FIELD = rounded(7, 7, 86, 86, 5)
_DARK_RED = QColor("#8f2a22")


@cache
def _waves() -> QPainterPath:
    path = QPainterPath()
    for row in range(11):
        for column in range(6):
            x, y = 20 * column - 10 * (row % 2), 10 * row
            for radius in 10, 6:
                path.arcMoveTo(x - radius, y - radius, 2 * radius, 2 * radius, 10)
                path.arcTo(x - radius, y - radius, 2 * radius, 2 * radius, 10, 160)
    return path


def paint_face_down(painter: QPainter, face: CounterFace) -> None:
    """Draws a force's back: its number in a roundel, or a label of the ships seen in it."""
    outlined(painter, _CARD, _DARK_RED, _DARK_RED.darker(250), 1.6)
    with saved(painter):
        painter.setClipPath(_FIELD)
        painter.strokePath(_waves(), pen(faded(PAPER, 0.25), 1.3))
    painter.strokePath(_FIELD, pen(faded(PAPER, 0.8), 1.8))
    number = face.label.rpartition(" ")[2]
    if face.symbol not in SHIPS:
        outlined(painter, disc(50, 50, 27), PAPER, _DARK_RED.darker(200), 1.6)
        painter.fillPath(words(number, 44, 44).translated(50, 65), DARK)
        return
    painter.fillPath(words(number, 27, 70).translated(50, 31), PAPER)
    painter.fillPath(rounded(4, 36, 92, 60, 6), PAPER)
    painter.fillPath(SHIPS[face.symbol].translated(50, 66), DARK)
    painter.fillPath(words(face.values, 25, 84).translated(50, 90), DARK)


def _boxed(
    painter: QPainter, face: CounterFace, drawn: QPainterPath = _NONE, solid: QPainterPath = _NONE
) -> None:
    accent, ink = QColor(face.accent), QColor(face.ink)
    box = rounded(LEFT, TOP, RIGHT - LEFT, BOTTOM - TOP, 0.5)
    painter.fillPath(box, accent)
    painter.strokePath(drawn, pen(legible_on(accent), 2.4))
    painter.fillPath(solid, legible_on(accent))
    painter.strokePath(box, pen(ink, 2.6))
    painter.fillPath(words(" ".join(face.size), 11.5, 40).translated(50, TOP - 2.2), ink)


def _unknown(painter: QPainter, face: CounterFace) -> None:
    painter.fillPath(words("?", 46).translated(50, 62), QColor(face.ink))


def _aircraft(painter: QPainter, face: CounterFace) -> None:
    ink, silhouette = QColor(face.ink), AIRCRAFT[face.symbol]
    outlined(painter, silhouette.outline.translated(50, 45), ink, ink, 1)
    for x in (-silhouette.roundel, silhouette.roundel):
        outlined(painter, disc(50 + x, 41.4, 3), QColor(face.accent), ink, 0.8)


def _ship(painter: QPainter, face: CounterFace) -> None:
    painter.fillPath(SHIPS[face.symbol].translated(50, WATERLINE), QColor(face.ink))
    painter.fillPath(rounded(7, WATERLINE + 0.8, 86, 3, 1.5), QColor(face.accent))


def _search(painter: QPainter, face: CounterFace) -> None:
    """Draws the fan that a search flies."""
    ink, fan = QColor(face.ink), line([(50, 63)])
    fan.arcTo(15, 28, 70, 70, 40, 100)
    fan.closeSubpath()
    outlined(painter, fan, faded(QColor(face.accent), 0.7), ink, 2.4)
    painter.strokePath(line([(40, 36), (50, 63), (60, 36)]), pen(ink, 1.8, (4, 3)))


def _base(painter: QPainter, face: CounterFace) -> None:
    """Draws an aeroplane in the ring that marks an airfield."""
    ink, accent = QColor(face.ink), QColor(face.accent)
    outlined(painter, disc(50, 45.5, 19), accent, ink, 2.4)
    plane = QTransform.fromTranslate(50, 46).scale(0.64, 0.7).map(AIRCRAFT["fighter"].outline)
    painter.fillPath(plane, legible_on(accent))


SYMBOLS: dict[str, Callable[[QPainter, CounterFace], None]] = {
    "infantry": partial(_boxed, drawn=_CROSS),
    "armour": partial(_boxed, drawn=rounded(34, MIDDLE - 7, 32, 14, 7)),
    "machine-gun": partial(_boxed, drawn=_CROSS, solid=_WEDGE),
    "cavalry": partial(_boxed, drawn=line([(LEFT, BOTTOM), (RIGHT, TOP)])),
    "artillery": partial(_boxed, solid=disc(50, MIDDLE, 5.5)),
    "mechanised": partial(_boxed, drawn=_CROSS_AND_TRACK),
    "engineer": partial(_boxed, drawn=_TRESTLE),
    **dict.fromkeys(AIRCRAFT, _aircraft),
    **dict.fromkeys(SHIPS, _ship),
    "search": _search,
    "base": _base,
    "unknown": _unknown,
}
