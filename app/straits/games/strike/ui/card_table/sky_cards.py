"""Paints what lies in the sky: elements, their news, their attacks and answers, and arrows."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from straits.games.strike.control.card_table import ActionCardFace, PlayedAttack, SkyElement
from straits.games.strike.ui.card_table import paint
from straits.games.strike.ui.card_table.cards import pictogram
from straits.games.strike.ui.card_table.paint import (
    BLUE,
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
from straits.ui.drawing.primitives import disc, faded, line, outlined, pen, transformed
from straits.ui.style.fonts import narrow

WIDTH, HEIGHT = 84, 66
"""The size of an element's card."""
_HEAD, _FOOT = 17, 14
_MOST_PIPS = 5
_BEND = 7
_SETTLED, PAST = QColor("#ddd8c8"), QColor("#4a5157")


def element_card(element: SkyElement, rightward: bool, painter: QPainter, rect: QRectF) -> None:
    face, colour = element.face, QColor(element.colour)
    fill, ink = (PAST, CREAM) if element.down else (QColor(face.fill), QColor(face.ink))
    card_stock(painter, rect, fill, 7)
    band = QRectF(0, 0, rect.width(), _HEAD)
    painter.fillPath(
        rounded(rect, 7) & rounded(band, 0), colour.darker(170 if element.down else 100)
    )
    write(painter, band.adjusted(3, 0, -3, 0), element.name, narrow(14, bold=True), IVORY)
    for n, hits in enumerate(element.hits):
        y, down = 35 + 17 * (n - (len(element.hits) - 1) / 2), hits >= element.toughness
        _plane(painter, element, QPointF(12, y), 1 if rightward else -1, ink, down)
        _hits(painter, QRectF(21, y - 7, 44, 14), hits, element.toughness, ink)
    if not element.down:
        hand = QRectF(66, 26, 13, 19)
        for card in hand.translated(2.5, -2), hand:
            outlined(painter, rounded(card, 2), colour, IVORY, 0.9)
        write(painter, hand, str(element.cards), narrow(13, bold=True), IVORY)
    foot = QRectF(3, rect.height() - _FOOT, rect.width() - 6, _FOOT - 1)
    write(painter, foot, element.status, narrow(12, bold=True), ink)


def _plane(
    painter: QPainter, element: SkyElement, middle: QPointF, way: int, ink: QColor, down: bool
) -> None:
    plan = AIRCRAFT.get(element.face.symbol, AIRCRAFT["fighter"])
    with transformed(painter, middle, 17 / plan.outline.boundingRect().width(), 90 * way):
        if down:
            painter.strokePath(plan.outline, pen(faded(ink, 0.45), 1.6, (3, 2)))
            return
        outlined(painter, plan.outline, ink, ink, 1)
        for x in -plan.roundel, plan.roundel:
            outlined(painter, disc(x, -3.8, 2.8), QColor(element.colour).lighter(125), CREAM, 0.9)


def _hits(painter: QPainter, row: QRectF, hits: int, toughness: int, ink: QColor) -> None:
    if hits >= toughness or toughness > _MOST_PIPS:
        words = "lost" if hits >= toughness else f"{hits} of {toughness}"
        write(painter, row, words, narrow(12, bold=True), ink, paint.LEFT)
        return
    for n in range(toughness):
        pip = disc(row.left() + 4.5 + 8.7 * n, row.center().y(), 3.6)
        outlined(painter, pip, RUST if n < hits else faded(IVORY, 0.7), ink, 0.9)


def tag(words: str, fill: QColor, painter: QPainter, rect: QRectF) -> None:
    outlined(painter, rounded(rect, 4), fill, faded(IVORY, 0.4), 0.6)
    write(painter, rect.adjusted(2, 0, -2, 0), words, narrow(12, bold=True), IVORY)


def attack_card(attack: PlayedAttack, painter: QPainter, rect: QRectF) -> None:
    """Paints an attack that has been played. An answer covers what it would have come to."""
    half = rect.height() / 2
    card_stock(painter, rect, _SETTLED if attack.settled else IVORY, 4)
    pictogram(painter, QPointF(13, half), 0.3, attack.card)
    name = QRectF(25, 1, rect.width() - 27, half - 2)
    write(painter, name, attack.card.name, narrow(13, bold=True), INK)
    if not attack.answer:
        foot = QRectF(25, half, name.width(), half - 2)
        painter.fillPath(rounded(foot, 3), RUST if attack.works else faded(QUIET, 0.2))
        write(painter, foot, attack.outcome, narrow(12, bold=True), IVORY if attack.works else INK)


def answer_card(card: ActionCardFace, painter: QPainter, rect: QRectF) -> None:
    """Paints an answer, lying aslant, with a cross for the attack that it stops."""
    with transformed(painter, rect.center(), degrees=-3):
        slip = rect.translated(-rect.center())
        card_stock(painter, slip, BLUE, 3)
        x = slip.left() + 7
        cross = line([(x - 3, -3), (x + 3, 3)], [(x - 3, 3), (x + 3, -3)])
        painter.strokePath(cross, pen(IVORY, 2))
        write(painter, slip.adjusted(12, 0, -2, 0), card.name, narrow(13, bold=True), IVORY)


def arrow(
    route: Sequence[QPointF], position: str, colour: str, painter: QPainter, rect: QRectF
) -> None:
    """Paints an arrow: broken for an attack alone, solid if advantaged, heavy if tailing."""
    legs = [QLineF(start, end) for start, end in pairwise(route)]
    path, last = QPainterPath(route[0]), legs[-1]
    for leg, after in pairwise(legs):
        bend = min(_BEND, leg.length() / 2, after.length() / 2)
        path.lineTo(leg.pointAt(1 - bend / max(leg.length(), 0.01)))
        path.quadTo(leg.p2(), after.pointAt(bend / max(after.length(), 0.01)))
    width, ink = {"": 2.2, "advantaged": 2.6}.get(position, 4.4), QColor(colour)
    path.lineTo(last.pointAt(max(0.5, 1 - 6 / max(last.length(), 0.01))))
    ink = ink.lighter(170) if paint.night() else ink.darker(125)
    painter.strokePath(path, pen(ink, width, () if position else (6, 3)))
    with transformed(painter, route[-1], degrees=-last.angle()):
        painter.fillPath(line([(0, 0), (-11, -6), (-11, 6)], closed=True), ink)
