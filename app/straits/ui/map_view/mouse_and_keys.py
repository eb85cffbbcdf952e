"""Handles clicks, drags, the wheel and the keys on the map. A touchpad pinch is in `TiledView`."""

import math
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QInputEvent,
    QKeyEvent,
    QMouseEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from straits.hexmap import Board
from straits.ui.map_view.placed_drawings import extent
from straits.ui.map_view.stacks import CounterStack
from straits.ui.map_view.tiled_view import TiledView
from straits.ui.map_view.zoom import STEP
from straits.ui.widgets.repeat_filter import DRAGGABLE
from straits.ui.widgets.scrolling import NOTCH, ScrollReader

_ADD = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
_CLICK_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
_REVEAL_MARGIN = 45
_SCROLL_MARGIN = 28
"""Pixels from the view's edge at which a dragged counter begins to scroll the map."""
_MAX_SCROLL_PX = 18
_TICK_MS = 16


class _Press(Struct):
    button: Qt.MouseButton
    at: QPointF
    stack: CounterStack | None
    doing: Literal["click", "pan", "drag", "stroke"] = "click"


class InteractiveView(TiledView):
    """Turns the mouse and the keyboard into signals about hexes and counters."""

    clicked = Signal(str, str, bool)
    """The hex, the unit hit (either may be ""), and whether Shift or Ctrl was held."""
    hovered = Signal(str)
    drag_started = Signal(str, str)
    dropped = Signal(str)
    """The hex, or "" if the drag ended off the grid or was given up."""
    cancelled = Signal()
    stroke_started = Signal(str)
    stroke_moved = Signal(str, bool)
    """The hex, or "" if there is none, and whether the stroke has ended."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.draws = False
        """Whether a drag with the left button is a stroke of a drawing."""
        self._pointer = QPointF()
        self._scroll_reader = ScrollReader()
        self._scrolling = QTimer(self, interval=_TICK_MS)
        self._scrolling.timeout.connect(self._scroll)
        self._reset_input()
        self.viewport().setMouseTracking(True)
        self.viewport().setProperty(DRAGGABLE, True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def _reset_input(self) -> None:
        self._press: _Press | None = None
        self._hex = ""
        """The hex under the pointer, or under the hex cursor."""
        self._last_hex = ""
        self._by_key = False
        self._scrolling.stop()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        event.accept()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._press is not None and self._press.button != event.button():
            self._cancel_press()
            return
        self.zoom.stop()
        stack = self.map_scene.stack_at(self._on_map(event))
        self._press = _Press(event.button(), event.position(), stack)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        press, point = self._press, self._on_map(event)
        if press is None:
            stack = self.map_scene.stack_at(point)
            able = stack is not None and self.map_scene.can_act(stack.units[0])
            self._shape(Qt.CursorShape.PointingHandCursor if able else Qt.CursorShape.ArrowCursor)
            self._hover(stack.hex if stack else self._hex_at(point))
            return
        travel = event.position() - press.at
        if press.doing == "click" and travel.manhattanLength() >= QApplication.startDragDistance():
            self._begin(press)
        if press.doing == "pan":
            press.at = event.position()
            self.zoom.pan(travel)
        elif press.doing == "stroke":
            self.stroke_moved.emit(self._hex_at(point), False)
        elif press.doing == "drag" and press is self._press:
            self._pointer = event.position()
            self._drag()
            if not self._scrolling.isActive():
                self._scrolling.start()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        press, hex = self._press, self._hex_at(self._on_map(event))
        if press is None or press.button != event.button():
            return
        self._end_press()
        if press.doing == "drag":
            inside = self.viewport().rect().contains(event.position().toPoint())
            self.dropped.emit(hex if inside else "")
        elif press.doing == "stroke":
            self.stroke_moved.emit(hex, True)
        elif press.doing == "click" and press.button == Qt.MouseButton.RightButton:
            self.cancelled.emit()
        elif press.doing == "click" and press.button == Qt.MouseButton.LeftButton:
            # A counter's corner may overhang the next hex.
            hit = (press.stack.hex, press.stack.units[0].id) if press.stack else (hex, "")
            self.clicked.emit(*hit, _adding(event))

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Zooms for a wheel, and pans for a touchpad unless Ctrl is held."""
        if (travel := self._scroll_reader.pan(event)) is not None:
            self.zoom.pan(travel)
        else:
            notches = event.angleDelta().y() / NOTCH
            glide = self._glides and notches.is_integer()
            self.zoom.by(STEP**notches, event.position(), glide=glide)
        event.accept()

    def _cancel_press(self) -> None:
        dragging = self._dragging
        self._end_press()
        if dragging:
            self.dropped.emit("")

    def leaveEvent(self, event: QEvent) -> None:
        if self._press is None and not self._by_key:
            self._hover("")

    def _wants(self, event: QKeyEvent) -> bool:
        """Says whether a key is for the map, before any shortcut of the window's."""
        if event.key() == Qt.Key.Key_Escape or not self.board.hexes:
            return self._dragging
        if event.key() in _CLICK_KEYS:
            return self._by_key and not event.modifiers() & Qt.KeyboardModifier.ControlModifier
        return event.key() in DIRECTIONS and not event.modifiers() & Qt.KeyboardModifier.AltModifier

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(wanted := self._wants(event))
        if not wanted:
            return
        if event.key() == Qt.Key.Key_Escape:
            self._cancel_press()
        elif event.key() in _CLICK_KEYS:
            self.clicked.emit(self._hex, self._unit_in(self._hex), _adding(event))
        else:
            direction = DIRECTIONS[event.key()]
            hex = next_hex(self.board, self._hex, direction) if self._by_key else self._start()
            self.show_cursor(hex)
            self.reveal([hex], centred=False)

    def move_cursor(self, hex: str) -> None:
        """Takes the hex cursor to `hex`, or starts it there when it next appears."""
        self._last_hex = hex
        if self._by_key:
            self.show_cursor(hex)

    def show_cursor(self, hex: str) -> None:
        """Shows the hex cursor on a hex. Setting a new board takes it away."""
        self._hover(hex, by_key=True)

    def event(self, event: QEvent) -> bool:
        asked = event.type() == QEvent.Type.ShortcutOverride
        if asked and isinstance(event, QKeyEvent) and self._wants(event):
            event.accept()
            return True
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        # The hex cursor is the only sign that the map has the keyboard.
        if self.board.hexes and event.reason() == Qt.FocusReason.TabFocusReason:
            self.show_cursor(self._hex if self._by_key else self._start())
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._cancel_press()
        super().focusOutEvent(event)

    def reveal(self, hexes: Iterable[str], centred: bool = True) -> None:
        """Pans if any of `hexes` is out of sight; the first is preferred if not all will fit."""
        if not (known := [hex for hex in hexes if hex in self.board]):
            return
        known = [hex for hex in known if self.board.grid_of(hex) == self.board.grid_of(known[0])]
        area, seen = extent(self.board, known), self.zoom.visible.area
        if centred:
            area.adjust(-_REVEAL_MARGIN, -_REVEAL_MARGIN, _REVEAL_MARGIN, _REVEAL_MARGIN)
        if area.width() > seen.width() or area.height() > seen.height():
            area = extent(self.board, known[:1])
        if seen.contains(area) or self.zoom.fitted:
            return
        if centred:
            centre = self.zoom.clamp_centre(area.center(), self.zoom.scale)
            self._hide_cursor_outside(seen.translated(centre - seen.center()))
        else:
            before, after = area.topLeft() - seen.topLeft(), area.bottomRight() - seen.bottomRight()
            centre = seen.center() + QPointF(
                min(0, before.x()) + max(0, after.x()), min(0, before.y()) + max(0, after.y())
            )
        self.zoom.look_at(centre, glide=self._glides)

    def _hide_cursor_outside(self, seen: QRectF) -> None:
        """Takes away a hex cursor that will be out of sight, once the screen has been drawn."""
        if self._by_key and not seen.contains(QPointF(*self.board.centre(hex := self._hex))):
            QTimer.singleShot(0, self.map_scene, lambda: self._hide_cursor(hex))

    def _hide_cursor(self, hex: str) -> None:
        if self._hex == hex:
            self._hover("")

    @property
    def _dragging(self) -> bool:
        return self._press is not None and self._press.doing == "drag"

    def _begin(self, press: _Press) -> None:
        self._shape(Qt.CursorShape.ClosedHandCursor)
        stack, left = press.stack, press.button == Qt.MouseButton.LeftButton
        if left and self.draws and (hex := self._hex_at(self.zoom.to_map(press.at))):
            press.doing = "stroke"
            self._shape(Qt.CursorShape.CrossCursor)
            self.stroke_started.emit(hex)
        elif left and stack is not None and self.map_scene.can_act(stack.units[0]):
            press.doing = "drag"
            self.drag_started.emit(stack.hex, stack.units[0].id)
        else:
            press.doing = "pan"

    def _drag(self) -> None:
        if self._press and (stack := self._press.stack):
            point = self.zoom.to_map(self._pointer)
            self._hover(self._hex_at(point))
            self.map_scene.show_drag(stack, point)

    def _scroll(self) -> None:
        """Scrolls towards the edge that the counter is at, while there is more map that way."""
        zoom, pointer = self.zoom, self._pointer
        size, map_rect = zoom.middle * 2, self.viewportTransform().mapRect(zoom.map_rect)
        shift = QPointF(
            _scroll_step(pointer.x(), -map_rect.left())
            - _scroll_step(size.x() - pointer.x(), map_rect.right() - size.x()),
            _scroll_step(pointer.y(), -map_rect.top())
            - _scroll_step(size.y() - pointer.y(), map_rect.bottom() - size.y()),
        )
        if shift.isNull():
            self._scrolling.stop()
        else:
            zoom.pan(shift)
            self._drag()

    def _end_press(self) -> None:
        self._press = None
        self._scrolling.stop()
        self.map_scene.end_drag()
        self._shape(Qt.CursorShape.ArrowCursor)

    def _start(self) -> str:
        """Returns where the hex cursor first appears: on the selection, or somewhere in view."""
        stacks = self.map_scene.stacks
        likely = [stack.hex for stack in stacks if stack.drawing.raised]
        likely += [self._last_hex] if self._last_hex else []
        likely += [stack.hex for stack in stacks if stack.drawing.ready]
        likely += [each.hex for each in self.map_scene.highlights]
        return self._first_in_sight(likely)

    def hex_in_view(self) -> str:
        """Returns the hex that the player last pointed at, or else one in the view's middle."""
        return (
            self._first_in_sight([self._last_hex] if self._last_hex else [])
            if self.board.hexes
            else ""
        )

    def _first_in_sight(self, hexes: Iterable[str]) -> str:
        seen = self.zoom.destination.area
        places = {hex: QPointF(*self.board.centre(hex)) for hex in self.board.hexes}
        nearest = min(places, key=lambda hex: (places[hex] - seen.center()).manhattanLength())
        return next((hex for hex in hexes if seen.contains(places[hex])), nearest)

    def _unit_in(self, hex: str) -> str:
        tops = [stack.units[0] for stack in self.map_scene.stacks if stack.hex == hex]
        tops.sort(key=lambda unit: (not self.map_scene.can_act(unit), unit.kind in ("air", "base")))
        tops.sort(key=lambda unit: unit.id not in self.map_scene.position.selected)
        return tops[0].id if tops else ""

    def _hover(self, hex: str, by_key: bool = False) -> None:
        if (hex, by_key) == (self._hex, self._by_key):
            return
        moved, self._hex, self._by_key = hex != self._hex, hex, by_key
        self._last_hex = hex or self._last_hex
        self.map_scene.point_at(hex, "cursor" if by_key else "hover")
        if by_key:
            self.setAccessibleDescription(self.board.title(hex))
        if moved:
            self.hovered.emit(hex)

    def _on_map(self, event: QMouseEvent) -> QPointF:
        return self.zoom.to_map(event.position())

    def _hex_at(self, point: QPointF) -> str:
        return self.board.hex_at((point.x(), point.y())) or ""

    def _shape(self, shape: Qt.CursorShape) -> None:
        if self.viewport().cursor().shape() != shape:
            self.viewport().setCursor(shape)


def _scroll_step(gap: float, hidden: float) -> int:
    """Returns the pixels to scroll, `gap` from an edge that has `hidden` of the map beyond it."""
    return max(0, int(min(_MAX_SCROLL_PX * (1 - gap / _SCROLL_MARGIN), _MAX_SCROLL_PX, hidden)))


def _adding(event: QInputEvent) -> bool:
    return bool(event.modifiers() & _ADD)


DIRECTIONS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


def next_hex(board: Board, hex: str, direction: tuple[int, int]) -> str:
    """Returns the next hex in the row or column, or at a grid's edge the end of a link."""
    (column, row), grid = board.cell(hex), board.grid_of(hex)
    ahead = column + direction[0], row + direction[1]
    for near in board.neighbours[hex]:
        if board.grid_of(near) == grid and board.cell(near) == ahead:
            return near
    # Where that hex is missing, one beside it will do.
    for near in board.neighbours[hex]:
        across, down = board.cell(near)[0] - column, board.cell(near)[1] - row
        if board.grid_of(near) == grid and across * direction[0] + down * direction[1] > 0:
            crosses_lines = bool(direction[1] if board.grids[grid].pointed else direction[0])
            if crosses_lines:
                return near
    # Every edge of an inset leads out, so that nobody has to hunt for the linked hex.
    exits = [
        (math.dist(board.centre(hex), board.centre(here)), there)
        for link in board.spec.links
        for here, there in (link, link[::-1])
        if board.grid_of(here) == grid != board.grid_of(there)
        and (here == hex or board.on_inset(hex))
    ]
    return min(exits)[1] if exits else hex
