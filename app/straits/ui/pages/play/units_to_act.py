"""Shows how many units have still to act, and points to those that are out of sight."""

import math
from collections import Counter

from PySide6.QtCore import QEvent, QObject, QPointF, QRect, Qt
from PySide6.QtGui import QAction, QColor, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from straits.control.screen import Screen
from straits.rules.engine.words import counted
from straits.ui.drawing.primitives import WHITE, disc, line, outlined, transformed, words
from straits.ui.map_view.view import MapView
from straits.ui.panels.map_area import EDGE
from straits.ui.widgets.painting import smooth_painter
from straits.ui.widgets.plain_text import action_button, tip

SIZE = 40
_DIRECTIONS = 8
_CLEAR_OF_EDGE = 12
"""A hex whose middle is nearer than this to the map's edge counts as out of sight."""


class EdgePointer(QAbstractButton):
    """Points from the map's edge to some units. A click brings the nearest into sight."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.hex = ""
        self._look = 0, 0.0, ""
        self.setFixedSize(SIZE, SIZE)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.hide()

    def present(self, hex: str, count: int, degrees: float, colour: str) -> None:
        self.hex = hex
        if (count, degrees, colour) != self._look:
            self._look = count, degrees, colour
            self.setAccessibleName(f"{counted(count, 'unit')} to act, out of sight")
            self.setToolTip(tip(self.accessibleName()))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        (count, degrees, colour), painter = self._look, smooth_painter(self)
        middle = SIZE / 2
        with transformed(painter, QPointF(middle, middle), 1, degrees):
            shape = disc(0, 0, 11).united(line([(19, 0), (6, -9), (6, 9)], closed=True))
            outlined(painter, shape, QColor(colour), WHITE, 1.6)
        painter.fillPath(words(str(count), 14, 18).translated(middle, middle + 5), WHITE)


class UnitsToAct(QObject):
    """Keeps the count, which is a button for the next unit, and the pointers up to date."""

    def __init__(self, area: QWidget, map_view: MapView, next_unit: QAction) -> None:
        super().__init__(area)
        self._map = map_view
        self._hexes: Counter[str] = Counter()
        self._colour = ""
        self.count = action_button("", next_unit)
        self.count.setParent(area)
        self.count.setObjectName("still-to-act")
        self.count.setToolTip(tip("Go to the nearest (N)"))
        self.count.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.count.hide()
        self.pointers = [EdgePointer(area) for _ in range(_DIRECTIONS)]
        for pointer in self.pointers:
            pointer.clicked.connect(lambda _=False, each=pointer: map_view.centre_on(each.hex))
        self.obstacles: list[QWidget] = []
        """Widgets over the map that the pointers keep clear of."""
        map_view.zoom.moved.connect(self.place)
        area.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and self.count.size() != self.count.sizeHint():
            # The size of text has changed.
            self.place()
        return False

    def present(self, screen: Screen | None) -> None:
        units = [u for u in screen.view.units if u.id in screen.to_act and u.hex] if screen else []
        before, self._hexes = self._hexes, Counter(unit.hex for unit in units if unit.hex)
        if self._hexes == before:
            return
        if screen and units:
            self._colour = next(s.colour for s in screen.view.sides if s.id == units[0].side)
            self.count.setText(f"{len(units)} still to act")
            self.count.setAccessibleName(self.count.text())
        self.count.setVisible(bool(units))
        self.place()

    def place(self) -> None:
        room = self._map.geometry()
        self.count.adjustSize()
        self.count.move(
            room.center().x() - self.count.width() // 2, room.bottom() - 6 - self.count.height()
        )
        seen = room.adjusted(_CLEAR_OF_EDGE, _CLEAR_OF_EDGE, -_CLEAR_OF_EDGE, -_CLEAR_OF_EDGE)
        ways: dict[int, list[tuple[complex, str]]] = {}
        for hex in self._hexes:
            if not seen.contains(point := self._map.point_of(hex)):
                way = complex(point.x() - room.center().x(), point.y() - room.center().y())
                turn = math.atan2(way.imag / room.height(), way.real / room.width()) / math.tau
                ways.setdefault(round(turn * _DIRECTIONS) % _DIRECTIONS, []).append((way, hex))
        for direction, pointer in enumerate(self.pointers):
            if found := ways.get(direction):
                way, hex = min(found, key=lambda each: abs(each[0]))
                degrees = round(math.degrees(math.atan2(way.imag, way.real)) / 5) * 5
                pointer.present(hex, sum(self._hexes[h] for _, h in found), degrees, self._colour)
                pointer.setGeometry(self._at_edge(room, way))
            pointer.setVisible(bool(found))

    def _at_edge(self, room: QRect, way: complex) -> QRect:
        across, down = (room.width() - SIZE) / 2 - 2, (room.height() - SIZE) / 2 - 2
        way *= min(across / (abs(way.real) or 1e-9), down / (abs(way.imag) or 1e-9))
        place = QRect(0, 0, SIZE, SIZE)
        place.moveCenter(room.center() + QPointF(way.real, way.imag).toPoint())
        for other in (
            each.geometry() for each in (*self.obstacles, self.count) if each.isVisible()
        ):
            if place.intersects(other) and place.right() > room.right() - EDGE:
                place.moveTop(other.bottom() + 2)
            elif place.intersects(other):
                place.moveRight(other.left() - 2)
        return place
