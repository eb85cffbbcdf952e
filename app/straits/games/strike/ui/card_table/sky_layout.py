"""Lays out the sky, so that no card and no climb moves any other element.

Each element owns a column of its zone at all three altitudes. The cards that it plays lie in that
column, on the side that has more room, and its arrows leave from the other.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor

from straits.games.strike.control.card_table import CardTable, PlayedAttack, SkyElement
from straits.games.strike.rules.state import ALTITUDES, LOW
from straits.games.strike.ui.card_table import sky_cards
from straits.games.strike.ui.card_table.paint import RUST, SHADE, Ring, TableItem
from straits.games.strike.ui.card_table.sky_cards import HEIGHT, WIDTH

PITCH, WIDEST_PITCH, EMPTY_ZONE = WIDTH + 9, WIDTH + 50, 48
TAG, LAID, LEAST_LAID, GAP = 14, 38, 26, 2
"""The heights of a tag, of an attack card at its fullest and its least, and between those."""
TIER = HEIGHT + TAG + 3
LANE = 9
SCALES = [1.08 * 0.98**n for n in range(140)]
_ROOM_ABOVE = 0.2, 0.65, 0.8
"""By altitude, the share of its spare height that lies above an element."""

_Column = list[SkyElement]
"""One fighter, or in a crowd several bombers, which play no cards and so need no room for any."""


class _Arrow(NamedTuple):
    by: SkyElement
    on: SkyElement
    position: str


class SkyLayout:
    """Places the elements, their cards and their arrows in `sky`, as large as fits."""

    def __init__(self, table: CardTable, sky: QRectF, hand: QPointF) -> None:
        """Takes as `hand` the point from which the viewer's own cards are played."""
        self._table, self._sky, self._hand = table, sky, hand
        self._band = sky.height() / len(ALTITUDES)
        for self._scale in SCALES:
            tiers = max(1, int(self._band / (TIER * self._scale)))
            zones = [_columns(table, n, tiers) for n in range(len(table.zones))]
            least = [max(EMPTY_ZONE, (len(zone) * PITCH + 8) * self._scale) for zone in zones]
            if sum(least) <= sky.width():
                break
        shares = [len(zone) + 0.01 for zone in zones]
        spare = (sky.width() - sum(least)) / sum(shares)
        self.widths = [width + spare * share for width, share in zip(least, shares, strict=True)]
        """The widths of the zones, from the left."""
        self._places: dict[str, QRectF] = {}
        self._tiered: set[str] = set()
        for n, zone in enumerate(zones):
            self._place(zone, sky.left() + sum(self.widths[:n]), self.widths[n])

    def items(self) -> Iterator[TableItem]:
        """Yields what is in the sky, in the order in which it is painted."""
        yield from self._arrows()
        for element in self._table.elements:
            draw = partial(sky_cards.element_card, element, self._faces_right(element))
            place, ring = self._places[element.id], Ring(7, flag=True)
            yield TableItem(place, draw, element.hotspot, self._scale, element.id, ring=ring)
        beside = (item for element in self._table.elements for item in self._beside(element))
        # Cards that are played come last, to fly over the rest, and answers last of all.
        yield from sorted(
            beside, key=lambda item: 0 if item.source is None else 1 if item.hotspot else 2
        )

    def _place(self, columns: Sequence[_Column], left: float, width: float) -> None:
        scale, band = self._scale, self._band
        pitch = min(WIDEST_PITCH * scale, width / max(1, len(columns)))
        left += (width - pitch * len(columns) + pitch - WIDTH * scale) / 2
        for n, column in enumerate(columns):
            for tier, element in enumerate(column):
                top = self._sky.bottom() - band * (element.altitude + 1)
                if len(column) == 1:
                    top += (band - HEIGHT * scale) * _ROOM_ABOVE[element.altitude]
                else:
                    top += band * (tier + 0.5) / len(column) - HEIGHT * scale / 2
                    top -= _away(element) * TAG * scale / 2
                    self._tiered.add(element.id)
                corner = QPointF(left + n * pitch, top)
                self._places[element.id] = QRectF(corner, QSizeF(WIDTH, HEIGHT) * scale)

    def _faces_right(self, element: SkyElement) -> bool:
        foes = [element.quarry, *(card.on for card in self._table.played if card.by == element.id)]
        if foe := next(filter(None, map(self._places.get, foes)), None):
            return foe.x() > self._places[element.id].x()
        return element.striking != self._table.homeward

    def _beside(self, element: SkyElement) -> Iterator[TableItem]:
        """Places an element's news and the attacks that it has played, going away from it."""
        place, scale, way = self._places[element.id], self._scale, _away(element)
        edge = place.bottom() if way > 0 else place.top()

        def take(height: float, width: float = place.width()) -> QRectF:
            nonlocal edge
            start, edge = edge + way * GAP * scale, edge + way * (height + GAP * scale)
            return QRectF(place.center().x() - width / 2, min(start, edge), width, height)

        news = [
            (words, fill) for words, fill in ((element.deed, SHADE), (element.harm, RUST)) if words
        ]
        for words, fill in news[-1:] if element.id in self._tiered else news:
            box = take(TAG * scale)
            if not (way < 0 and element.hotspot.note):  # That lies across the same edge.
                draw = partial(sky_cards.tag, words, fill)
                yield TableItem(box, draw, scale=scale, key=(element.id, words))
        table = self._table
        if not (attacks := [a for a in (*table.played, *table.settled) if a.by == element.id]):
            return
        fill = sky_cards.PAST if attacks[0].settled else QColor(element.colour)
        draw = partial(sky_cards.tag, attacks[0].heading, fill)
        yield TableItem(take(TAG * scale), draw, scale=scale, key=(element.id, "attacks"))
        edge += way * GAP * scale  # For the ring round a chosen card.
        room = abs((self._sky.bottom() if way > 0 else self._sky.top()) - edge) - 2
        height = min(LAID * scale, room / len(attacks) - GAP * scale)
        small = min(scale, height / LEAST_LAID)
        for n, attack in enumerate(attacks):
            yield from self._attack(element, n, attack, take(height, WIDTH * small), small)

    def _attack(
        self, by: SkyElement, number: int, attack: PlayedAttack, place: QRectF, scale: float
    ) -> Iterator[TableItem]:
        key, ours = (by.id, number, attack.card.name), by.colour == self._table.near.side.colour
        source = self._hand if ours else self._places[by.id].center()
        draw = partial(sky_cards.attack_card, attack)
        played_from, ring = None if attack.settled else source, Ring(4, flag=True)
        yield TableItem(place, draw, attack.hotspot, scale, key, played_from, ring)
        if attack.answer:
            across = place.adjusted(12 * scale, place.height() * 0.47, 3 * scale, scale)
            source = self._places.get(attack.on, place).center() if ours else self._hand
            draw = partial(sky_cards.answer_card, attack.answer)
            yield TableItem(across, draw, None, scale, (*key, attack.answer.name), source)

    def _arrows(self) -> Iterator[TableItem]:
        """Joins pursuers to their quarries and attackers to their targets, each in a free lane."""
        elements = {element.id: element for element in self._table.elements}
        pairs = {(card.by, card.on): "" for card in self._table.played}
        pairs |= {
            (each.id, each.quarry): each.position for each in elements.values() if each.quarry
        }
        arrows = [_Arrow(elements[by], elements[on], how) for (by, on), how in pairs.items()]
        lanes: dict[_Arrow, int] = {}
        for arrow in sorted(arrows, key=lambda arrow: self._span(arrow).width()):
            crossed = (
                lane
                for other, lane in lanes.items()
                if other.by.altitude == arrow.by.altitude
                if self._span(other).intersects(self._span(arrow))
            )
            lanes[arrow] = max(crossed, default=0) + 1
        for arrow, lane in lanes.items():
            most = max(n for other, n in lanes.items() if other.by.altitude == arrow.by.altitude)
            points = self._route(arrow, lane, most)
            xs, ys = [point.x() for point in points], [point.y() for point in points]
            box = QRectF(QPointF(min(xs), min(ys)), QPointF(max(xs), max(ys)))
            route = tuple((point - box.topLeft()) / self._scale for point in points)
            draw = partial(sky_cards.arrow, route, arrow.position, arrow.by.colour)
            yield TableItem(box, draw, scale=self._scale, key=(arrow.by.id, box.getRect()))

    def _span(self, arrow: _Arrow) -> QRectF:
        """Returns a strip from the middle of one end of an arrow to the middle of the other."""
        a, b = sorted(self._places[end.id].center().x() for end in arrow[:2])
        return QRectF(a - 1, 0, b - a + 2, 1)

    def _route(self, arrow: _Arrow, lane: int, lanes: int) -> list[QPointF]:
        start, end = self._places[arrow.by.id], self._places[arrow.on.id]
        scale, up = self._scale, _away(arrow.by) > 0
        right = 1 if end.x() > start.x() else -1
        edge = start.top() if up else start.bottom()
        room = abs(edge - (self._sky.top() if up else self._sky.bottom())) - 3
        rise = min(LANE * scale * (lane + 1), room * (lane + 1) / (lanes + 1))
        y, x = edge + (-rise if up else rise), start.center().x() + right * 24 * scale
        points = [QPointF(x, edge), QPointF(x, y)]
        if arrow.on.id in self._tiered:  # It comes in from the side, past the others in the column.
            side, middle = end.right() if right < 0 else end.left(), end.center().y()
            x = side - right * 5 * scale
            return [*points, QPointF(x, y), QPointF(x, middle), QPointF(side, middle)]
        x = end.center().x() - right * 8 * scale
        return [*points, QPointF(x, y), QPointF(x, end.top() - 2 if up else end.bottom() + 2)]


def _away(element: SkyElement) -> int:
    """Returns 1 if an element's cards lie below it, and -1 if above."""
    return -1 if element.altitude == LOW else 1


def _columns(table: CardTable, zone: int, tiers: int) -> list[_Column]:
    """Orders a zone's elements from the left: the bombers, their escort, and the patrol."""
    here = [element for element in table.elements if element.column == zone]
    bombers = [element for element in here if not element.fighter]
    fighters = sorted((e for e in here if e.fighter), key=lambda element: not element.striking)
    return [bombers[n : n + tiers] for n in range(0, len(bombers), tiers)] + [[f] for f in fighters]
