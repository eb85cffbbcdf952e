"""Lays out the whole table: option cards above, the sky between, and the hands below."""

from collections.abc import Hashable, Iterator
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from straits.games.strike.control.card_table import (
    CardTable,
    FateCards,
    Hotspot,
    OptionCardFace,
)
from straits.games.strike.control.card_table_builder import card_table
from straits.games.strike.ui.card_table import cards, scenery
from straits.games.strike.ui.card_table.paint import (
    BRASS,
    CREAM,
    LEFT,
    PALE,
    RIGHT,
    Draw,
    Ring,
    TableItem,
    night,
    write,
)
from straits.games.strike.ui.card_table.sky_layout import SkyLayout
from straits.rules.engine.views import View
from straits.ui.drawing import sky_and_sea
from straits.ui.drawing.primitives import faded, transformed
from straits.ui.style.fonts import narrow, sans, serif
from straits.ui.style.theme import colours

LEAST = QSizeF(1000, 610)
"""The table is laid out at this size or longer one way, and then scaled."""
TOP, SHORE, FOOT, HARBOUR, EDGE = 62, 46, 184, 148, 14
CARD, OPTION, SMALL = QSizeF(100, 140), QSizeF(70, 98), QSizeF(34, 48)
FATE = QSizeF(20, 25)


def scale_for(size: QSizeF) -> float:
    return max(0.01, min(size.width() / LEAST.width(), size.height() / LEAST.height()))


def paint_table(painter: QPainter, rect: QRectF, view: View) -> None:
    """Paints the strike that is on the table in a view, as a picture with no hand of cards."""
    if (table := card_table(view)) is None:
        raise ValueError("No strike is on the table.")
    rect = QRectF(rect)
    scale = min(rect.width() / LEAST.width(), rect.height() / (LEAST.height() - FOOT))
    size = rect.size() / scale
    with transformed(painter, rect.topLeft(), scale):
        painter.setClipRect(QRectF(QPointF(), size), Qt.ClipOperation.IntersectClip)
        whole = QSizeF(size.width(), size.height() + FOOT)
        for item in *backdrop(whole), *lay_out(table, whole):
            if item.rect.top() < size.height():
                item.paint(painter)


def _air(size: QSizeF) -> QRectF:
    return QRectF(0, TOP, size.width() - HARBOUR, size.height() - TOP - SHORE - FOOT)


def backdrop(size: QSizeF) -> list[TableItem]:
    """Returns the items that no play changes."""
    whole = QRectF(0, 0, size.width(), size.height())
    return [
        TableItem(whole, lambda painter, rect: painter.fillRect(rect, QColor(colours().bar_deep))),
        TableItem(whole.adjusted(0, TOP, 0, -FOOT), sky_and_sea.sea),
        TableItem(_air(size), partial(sky_and_sea.sky, night=night())),
    ]


def lay_out(table: CardTable, size: QSizeF) -> list[TableItem]:
    """Returns the items on the table, in the order in which they are painted."""
    width, height, air = size.width(), size.height(), _air(size)
    hand = QPointF(EDGE + 2 * CARD.width(), height - FOOT / 2)
    flying = SkyLayout(table, air.adjusted(scenery.MARGIN, scenery.HEADING, 0, 0), hand)
    grid = scenery.ZoneGrid(table.zones, flying.widths, table.round, table.homeward)
    return [
        TableItem(air, partial(scenery.zones, grid)),
        *_targets(table, QRectF(air.right(), TOP, HARBOUR, air.height() + SHORE)),
        *_gone_and_fate_cards(table, QRectF(EDGE, air.bottom(), air.width() - EDGE, SHORE)),
        *_top(table, width),
        *_foot(table, QRectF(EDGE, height - FOOT, width - 2 * EDGE, FOOT)),
        *flying.items(),
    ]


def _label(
    rect: QRectF, text: str, font: QFont, ink: QColor, align: Qt.AlignmentFlag = LEFT
) -> TableItem:
    draw = partial(write, text=text, font=font, ink=ink, align=align)
    return TableItem(rect, draw, Hotspot(None, text))


def _caption(x: float, y: float, width: float, text: str) -> TableItem:
    return _label(QRectF(x, y, width, 14), text.upper(), sans(10, bold=True), PALE)


def _row(x: float, y: float, room: float, size: QSizeF, count: int, gap: float) -> list[QRectF]:
    """Places cards side by side, smaller if they must be, so that none covers another's words."""
    scale = min(1, room / max(1, count * (size.width() + gap) - gap))
    step, y = (size.width() + gap) * scale, y + size.height() * (1 - scale) / 2
    return [QRectF(QPointF(x + n * step, y), size * scale) for n in range(count)]


def _targets(table: CardTable, room: QRectF) -> Iterator[TableItem]:
    (width, height), count = scenery.TARGET_SIZE, max(1, len(table.targets))
    columns = 1 if count < 8 else 2
    pitch = (room.height() - 8) / -(-count // columns)
    scale = min(1 / columns, pitch / (height + 12))
    for n, target in enumerate(table.targets):
        place = QRectF(0, 0, width * scale, height * scale)
        x = room.left() + room.width() * (n % columns + 0.5) / columns
        place.moveCenter(QPointF(x, room.top() + 6 + pitch * (n // columns + 0.5)))
        draw = partial(scenery.bombing_target, target)
        yield TableItem(place, draw, target.hotspot, scale, ring=Ring())


def _gone_and_fate_cards(table: CardTable, room: QRectF) -> Iterator[TableItem]:
    """Lists the elements that have gone home, and as many of the latest fate cards as fit."""
    gone = 250 * bool(table.gone)
    if gone:
        place = QRectF(room.left(), room.top() + 3, gone - 10, SHORE - 6)
        yield _label(place, table.gone, narrow(13), CREAM)
    right, metrics = room.right(), QFontMetricsF(narrow(12))
    for fate in reversed(table.fates):
        width = max(metrics.horizontalAdvance(fate.title), len(fate.cards) * (FATE.width() + 3))
        right -= width + 14
        if right < room.left() + gone:
            break
        tip = f"{fate.title}: " + ", ".join(f"{face}, {result}" for face, result in fate.cards)
        place = QRectF(right, room.top(), width + 2, SHORE)
        yield TableItem(place, partial(_fate, fate), Hotspot(None, tip))


def _fate(fate: FateCards, painter: QPainter, rect: QRectF) -> None:
    write(painter, QRectF(0, 1, rect.width(), 14), fate.title, narrow(12), CREAM, LEFT)
    places = _row(0, 17, rect.width(), FATE, len(fate.cards), 3)
    for place, card in zip(places, fate.cards, strict=True):
        cards.fate(painter, place, *card)


def _top(table: CardTable, width: float) -> Iterator[TableItem]:
    far, x = table.far, float(EDGE)
    yield _label(QRectF(x, 8, 66, 46), f"{far.side.name}: option cards", sans(11), PALE)
    gap = 3 if any(card.rank for card in far.hand) else -18
    places = _row(x + 70, 7, 190, SMALL, len(far.hand), gap)
    yield from map(_small_option, places, far.hand)
    x = (places[-1].right() if places else x + 70) + 24
    if not places:
        yield _label(QRectF(x - 24, 8, 36, 46), "none", sans(11), PALE)
        x += 24
    yield TableItem(QRectF(x - 12, 10, 1, TOP - 20), _divider)
    places = _row(x, 7, 300, SMALL, len(table.shown), 3)
    for place, card in zip(places, table.shown, strict=True):
        yield _small_option(place, card, card.hotspot.command)
    x = places[-1].right() + 14 if places else x
    room = width - HARBOUR - x - 10
    yield _caption(x, 7, room, "Net effect")
    yield _label(QRectF(x, 22, room, 32), table.net_effect, serif(18, bold=True), BRASS)
    yield _label(QRectF(width - HARBOUR, 8, 44, 46), "Cards to draw", sans(11), PALE, RIGHT)
    for n, owner in enumerate((far, table.near)):
        place = QRectF(width - 96 + 44 * n, 7, SMALL.width(), SMALL.height())
        tip = f"{owner.side.name}: {owner.deck} to draw"
        yield TableItem(place, partial(_deck, owner.side.colour, owner.deck), Hotspot(None, tip))


def _small_option(place: QRectF, card: OptionCardFace, key: Hashable = None) -> TableItem:
    draw, scale = partial(cards.small_option_card, card), place.width() / SMALL.width()
    ring = Ring(4) if card.rank and not card.cancelled else None
    return TableItem(place, draw, card.hotspot, scale, key, ring=ring)


def _divider(painter: QPainter, rect: QRectF) -> None:
    painter.fillRect(rect, faded(PALE, 0.3))


def _deck(colour: str, count: int, painter: QPainter, rect: QRectF) -> None:
    cards.back(painter, rect, colour)
    foot = rect.adjusted(2, 15, -2, -15)
    painter.fillRect(rect.adjusted(3, 8, -3, -8), QColor(colour).darker(125))
    write(painter, foot, str(count), serif(16, bold=True), CREAM)


def _foot(table: CardTable, room: QRectF) -> Iterator[TableItem]:
    """Places the viewer's cards. Before take-off the option cards have all the room."""
    hand, options, top = table.hand, table.near.hand, room.top() + 30
    size = OPTION if hand else QSizeF(124, CARD.height())
    wide = len(options) * (size.width() + 7) - 7
    left = room.right() - wide if hand else room.center().x() - wide / 2
    if options:
        x = min(left, room.right() - 124)
        yield _caption(x, room.top() + 2, room.right() - x, "Your option cards")
    for place, option in zip(_row(left, top, wide, size, len(options), 7), options, strict=True):
        yield _lifted(place, partial(cards.option_card, option), option.hotspot, size)
    if hand is None:
        return
    font = serif(16, bold=True)
    name = min(240, QFontMetricsF(font).horizontalAdvance(hand.title) + 10)
    yield _label(QRectF(room.left(), room.top() + 4, name, 20), hand.title, font, CREAM)
    yield _label(QRectF(room.left() + name, room.top() + 5, 320, 20), hand.facts, sans(12), PALE)
    places = _row(room.left(), top, left - room.left() - 20, CARD, len(hand.cards), 8)
    for place, held in zip(places, hand.cards, strict=True):
        yield _lifted(place, partial(cards.held, hand.colour, hand.use, held), held.hotspot, CARD)
    if not places:
        yield _label(QRectF(room.left(), top, 300, 40), "No cards in hand.", sans(13), PALE)


def _lifted(place: QRectF, draw: Draw, hotspot: Hotspot, size: QSizeF) -> TableItem:
    """Places a card a little higher if it can be played, and lower if it cannot."""
    drop, scale = {"dim": 2, "ready": -2}.get(hotspot.role, 0), place.width() / size.width()
    return TableItem(place.translated(0, drop), draw, hotspot, scale, ring=Ring())
