"""Paints the zones of the sky with their flak, and the targets."""

from random import Random
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from straits.games.strike.control.card_table import ShownTarget, SkyZone
from straits.games.strike.rules.state import ALTITUDES
from straits.games.strike.ui.card_table import paint
from straits.games.strike.ui.card_table.paint import (
    BRASS,
    CREAM,
    INK,
    RUST,
    SHADE,
    rounded,
    write,
)
from straits.rules.engine.words import counted
from straits.ui.drawing.counters.silhouettes import SHIPS, SHORE
from straits.ui.drawing.primitives import faded, line, pen, pill, transformed
from straits.ui.drawing.sky_and_sea import FLAME, flak_burst, flames, gradient, puff
from straits.ui.style.fonts import narrow, sans, serif

MARGIN, HEADING = 22, 24
"""The room for the names of the altitudes, and of the zones."""
TARGET_SIZE = 132, 92
_SHAPES = {
    "battleship": SHIPS["battleship"],
    "cruiser": SHIPS["heavy-cruiser"],
    "destroyer": SHIPS["destroyer"],
    "shore": SHORE["port"],
}


class ZoneGrid(NamedTuple):
    """Holds what is needed to paint the zones and altitudes."""

    zones: tuple[SkyZone, ...]
    widths: list[float]
    round: str
    homeward: bool


def zones(air: ZoneGrid, painter: QPainter, rect: QRectF) -> None:
    """Paints the zones, and the altitudes across them."""
    ink, top = CREAM if paint.night() else INK, float(HEADING)
    painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
    height = (rect.height() - HEADING) / len(ALTITUDES)
    for name in map(str.upper, reversed(ALTITUDES)):
        painter.strokePath(line([(0, top), (rect.width(), top)]), pen(faded(ink, 0.3), 1, (2, 4)))
        with transformed(painter, QPointF(MARGIN / 2, top + height / 2), degrees=-90):
            write(painter, QRectF(-30, -9, 60, 18), name, sans(10, bold=True), faded(ink, 0.85))
        top += height
    painter.fillRect(QRectF(0, 0, rect.width(), HEADING), faded(SHADE, 0.55))
    left = float(MARGIN)
    for n, (zone, width) in enumerate(zip(air.zones, air.widths, strict=True)):
        column, head = QRectF(left, HEADING, width, rect.height()), QRectF(left, 0, width, HEADING)
        if zone.flak:
            _flak(painter, column.adjusted(0, 0, 0, -HEADING), Random(n))
        name = zone.name + f" · {counted(zone.flak, 'flak card')}" * (zone.flak > 0 and width > 170)
        if zone.current:
            painter.fillRect(head, BRASS)
            name = f"{air.round} · {name}" if width > 300 else name
            name = f"‹ {name}" if air.homeward else f"{name} ›"
        painter.strokePath(line([(left, 0), (left, rect.height())]), pen(faded(ink, 0.3), 1))
        write(
            painter,
            head.adjusted(3, 0, -3, 0),
            name,
            serif(14, bold=True),
            INK if zone.current else CREAM,
        )
        left += width


def _flak(painter: QPainter, column: QRectF, chance: Random) -> None:
    painter.fillRect(column, gradient(column, faded(RUST, 0.03), faded(RUST, 0.16)))
    for _ in range(4 + round(column.width() / 30)):
        x = column.left() + 12 + chance.random() * (column.width() - 24)
        y = column.top() + 14 + chance.random() * (column.height() - 28)
        flak_burst(painter, QPointF(x, y), chance, 0.8)


def bombing_target(target: ShownTarget, painter: QPainter, rect: QRectF) -> None:
    """Paints a target, with its damage as fires, as a bar and as a number."""
    width, part = rect.width(), target.damage / target.strength
    painter.fillPath(rounded(rect), faded(SHADE, 0.28))
    with transformed(painter, QPointF(width / 2, 41)):
        painter.setClipRect(QRectF(-width / 2, -41, width, 42), Qt.ClipOperation.IntersectClip)
        if part >= 1 and target.kind != "shore":
            painter.rotate(14)
        painter.fillPath(_SHAPES[target.kind], faded(CREAM, 0.5 if part >= 1 else 0.95))
        for x in (-12, 16, -30, 30)[: -int(-4 * part // 1)]:
            for n in range(4):
                puff(painter, QPointF(x + 3 * n, -17 - 6 * n), 6 + n, 6 + n, SHADE, 0.6)
            flames(painter, x, -5)
    write(painter, QRectF(3, 44, width - 6, 17), target.name, serif(14, bold=True), CREAM)
    bar = QRectF(8, 65, width - 54, 7)
    painter.fillPath(rounded(bar, 2), faded(SHADE, 0.6))
    painter.fillPath(rounded(QRectF(8, 65, bar.width() * part, 7), 2), FLAME)
    count = f"{target.damage} of {target.strength}"
    write(painter, QRectF(width - 44, 61, 40, 14), count, narrow(12, bold=True), CREAM)
    write(painter, QRectF(3, 76, width - 6, 13), target.status, narrow(12), BRASS)
    if target.news:
        pill(painter, target.news, (width - 34, 13), 12, RUST)
