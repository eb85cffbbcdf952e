"""Paints the action cards in a hand, the option cards and the fate cards."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from straits.games.strike.control.card_table import (
    ActionCardFace,
    HandCard,
    OptionCardFace,
)
from straits.games.strike.ui.card_table import paint
from straits.games.strike.ui.card_table.paint import (
    BLUE,
    BRASS,
    CREAM,
    INK,
    IVORY,
    QUIET,
    RUST,
    card_stock,
    rounded,
    write,
)
from straits.ui.drawing.counters.silhouettes import AIRCRAFT
from straits.ui.drawing.primitives import disc, faded, line, outlined, pen, pill, transformed
from straits.ui.style.fonts import narrow, sans, serif

_KINDS = {"turn": "Turn", "shot": "Shot", "ambush": "Ambush"}
_SUN = QColor("#e3a52f")


def back(painter: QPainter, rect: QRectF, colour: str) -> None:
    radius = min(6, rect.width() / 9)
    card_stock(painter, rect, IVORY, radius)
    field = rect.adjusted(radius / 2, radius / 2, -radius / 2, -radius / 2)
    painter.fillPath(rounded(field, radius / 2), QColor(colour).darker(125))
    with transformed(painter, rect.center(), rect.width() / 100):
        painter.strokePath(disc(0, 0, 33), pen(faded(BRASS, 0.8), 2.5))
        painter.fillPath(AIRCRAFT["fighter"].outline, faded(CREAM, 0.9))


def _fighter(painter: QPainter, x: float, y: float, degrees: float, size: float = 0.58) -> None:
    with transformed(painter, QPointF(x, y), size, degrees):
        painter.fillPath(AIRCRAFT["fighter"].outline, INK)


def pictogram(painter: QPainter, middle: QPointF, size: float, card: ActionCardFace) -> None:
    """Paints an action card's picture, in a box of 76 by 40."""
    with transformed(painter, middle, size):
        if card.picture == "turn":
            trail = QPainterPath(QPointF(-32, 14))
            if card.strength > 1:
                trail.cubicTo(14, 22, 6, -18, -12, -16)
                trail.cubicTo(-30, -14, -22, 10, 12, 0)
            else:
                trail.cubicTo(-8, 22, -22, -4, 12, -3)
            painter.strokePath(trail, pen(RUST, 2.2, (5, 2.5)))
            _fighter(painter, 23, -3, 82)
        elif card.picture == "dodge":
            zigzag = line([(-34, 6), (-22, -8), (-10, 10), (2, -6), (12, 2)])
            painter.strokePath(zigzag, pen(BLUE, 2.2))
            _fighter(painter, 23, 5, 112)
        elif card.picture == "sense":
            for radius, opacity in (15, 0.9), (19.5, 0.45):
                painter.strokePath(disc(0, 0, radius), pen(faded(BLUE, opacity), 1.6))
            _fighter(painter, 0, 0, 90, 0.5)
        else:
            if card.picture == "ambush":
                painter.fillPath(disc(-22, -3, 11), _SUN)
                for ray in range(12):
                    with transformed(painter, QPointF(-22, -3), degrees=30 * ray):
                        painter.strokePath(line([(0, 13.5), (0, 17)]), pen(_SUN, 1.6))
            strokes = min(card.strength, 4)
            for y in (7 * (n - (strokes - 1) / 2) for n in range(strokes)):
                painter.strokePath(line([(-2, y), (36, y * 0.7)]), pen(RUST, 2.2, (7, 3)))
            _fighter(painter, -17, 0, 90)


def held(colour: str, wanted: str, each: HandCard, painter: QPainter, rect: QRectF) -> None:
    """Paints a card in a hand. The half whose use is `wanted` stands out."""
    if (card := each.card) is None:
        back(painter, rect, colour)
        return
    width = rect.width()
    card_stock(painter, rect, IVORY)
    write(painter, QRectF(3, 3, width - 6, 20), card.name, serif(15, bold=True), INK)
    pictogram(painter, QPointF(width / 2, 43), 0.92, card)
    halves = (
        ("attack", _KINDS.get(card.picture, "No attack"), card.attack, RUST, 64, 42),
        ("answer", "Answer" if card.answer else "No answer", card.answer, BLUE, 108, 29),
    )
    for use, title, words, ink, top, height in halves:
        box = QRectF(3, top, width - 6, height)
        counts = bool(words) and wanted == use
        painter.fillPath(rounded(box, 4), ink if counts else faded(ink if words else QUIET, 0.11))
        heading = QRectF(3, top + 1, width - 6, 12) if words else box
        ink = IVORY if counts else ink if words else QUIET
        write(painter, heading, title.upper(), sans(9, bold=True), ink)
        write(painter, box.adjusted(2, 13, -2, -2), words, narrow(13), IVORY if counts else INK)
    if each.leaving:
        pill(painter, "lost if kept", (width / 2, 54), 11, paint.PALE)


def _pip(suit: str) -> QPainterPath:
    """Returns a suit's symbol, in a box of 20 about the origin. A joker's is a star."""
    if suit == "D":
        return line([(0, -10), (7.5, 0), (0, 10), (-7.5, 0)], closed=True)
    stem = line([(0, 1), (3.5, 10), (-3.5, 10)], closed=True)
    if suit == "C":
        leaves = disc(0, -5, 4.6) | disc(-5, 2, 4.6) | disc(5, 2, 4.6)
        return leaves | disc(0, 0, 2.5) | stem
    if suit in ("H", "S"):
        way, depth = (1, 9) if suit == "H" else (-1, 7)
        heart = QPainterPath(QPointF(0, 10 * way))
        heart.cubicTo(-17, -3 * way, -5, -(depth + 5) * way, 0, (4 - depth) * way)
        heart.cubicTo(5, -(depth + 5) * way, 17, -3 * way, 0, 10 * way)
        return heart if suit == "H" else heart | stem
    half = [(0, -10), (2.6, -3.4), (9.5, -3), (4, 1.5), (6, 8.5), (0, 4.5)]
    return line([*half, *((-x, y) for x, y in reversed(half))], closed=True)


def _suit(painter: QPainter, card: OptionCardFace, x: float, y: float, size: float) -> QColor:
    ink = RUST if card.suit in ("H", "D", "red") else INK
    with transformed(painter, QPointF(x, y), size):
        painter.fillPath(_pip(card.suit), ink)
    return ink


def small_option_card(card: OptionCardFace, painter: QPainter, rect: QRectF) -> None:
    """Paints an option card along the top. A cancelled one is turned over and crossed."""
    if card.cancelled or not card.rank:
        back(painter, rect, card.colour)
        if card.cancelled:
            painter.fillPath(rounded(rect, 4), faded(paint.SHADE, 0.5))
            box = rect.adjusted(7, 12, -7, -12)
            cross = [(box.left(), box.top()), (box.right(), box.bottom())]
            other = [(box.left(), box.bottom()), (box.right(), box.top())]
            painter.strokePath(line(cross, other), pen(CREAM, 2.4))
        return
    card_stock(painter, rect, IVORY, 4)
    ink = _suit(painter, card, rect.width() / 2, 29, 0.75)
    size = 16 if len(card.rank) < 3 else 11
    write(painter, QRectF(0, 2, rect.width(), 18), card.rank, serif(size, bold=True), ink)
    stripe = QRectF(3, rect.height() - 7, rect.width() - 6, 4)
    painter.fillPath(rounded(stripe, 2), QColor(card.colour))


def option_card(card: OptionCardFace, painter: QPainter, rect: QRectF) -> None:
    """Paints an option card in the hand. One that is wide enough also says what it means."""
    width, roomy = rect.width(), rect.width() > 90
    card_stock(painter, rect, IVORY)
    ink = _suit(painter, card, width / 2, 39, 1.5 if roomy else 1.2)
    write(painter, QRectF(6, 3, width, 20), card.rank, serif(17, bold=True), ink, paint.LEFT)
    write(painter, QRectF(3, 58, width - 6, 32), card.words, narrow(14, bold=True), INK)
    if roomy:
        painter.strokePath(line([(14, 92), (width - 14, 92)]), pen(faded(QUIET, 0.4), 0.8))
        write(painter, QRectF(5, 95, width - 10, 42), card.meaning, sans(11), QUIET)


def fate(painter: QPainter, rect: QRectF, face: int, result: str) -> None:
    """Paints a fate card. One that is not a miss is red, with a dot on its corner."""
    tells = result != "miss"
    card_stock(painter, rect, RUST if tells else IVORY, 3)
    write(painter, rect, str(face), serif(17, bold=True), IVORY if tells else INK)
    if tells:
        outlined(painter, disc(rect.right() - 2, rect.top() + 2, 3), BRASS, INK, 0.6)
