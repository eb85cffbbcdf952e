"""Provides the task force display, on which ships are moved between the forces in a hex."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QApplication, QScrollArea, QSizePolicy, QWidget

from straits.control.screen import DisplayedForce, DisplayedShip, ShipGauge, TaskForceDisplay
from straits.ui.drawing.counters.counter import badges_of, counter_pixmap
from straits.ui.style import fonts
from straits.ui.style.text_size import scaled
from straits.ui.style.theme import colours
from straits.ui.widgets.buttons import BORDER, CommandButton, CounterButton, DraggedCounter
from straits.ui.widgets.layouts import StyledFrame, column, discard, one_for_each, row
from straits.ui.widgets.painting import (
    MIDDLE,
    draw_fitted,
    draw_focus_frame,
    set_colours,
    set_lettering,
    smooth_painter,
)
from straits.ui.widgets.plain_text import button, label, tip
from straits.ui.widgets.repeat_filter import DRAGGABLE, is_drag

NARROWEST, WIDEST = 172, 250
ROW, COUNTER, ABOARD, GAUGE = 46, 40, 32, 12
INDENT = COUNTER + 9
PITCH = ABOARD + 2 * BORDER
ABREAST = (NARROWEST - INDENT) // PITCH
MOST_PIPS = 6
LOW = 1 / 3


class ShipRow(QWidget):
    """Shows a ship's counter, state and aircraft, and reports the mouse to the panel."""

    toggled = Signal(str, bool)
    """The ship, and whether Shift was held."""
    dragged = Signal(str, QPoint)
    dropped = Signal(QPoint)
    picked = Signal(str)
    pressed = Signal(object)

    def __init__(self, ship: DisplayedShip, parent: QWidget) -> None:
        super().__init__(parent, focusPolicy=Qt.FocusPolicy.TabFocus)
        self.setProperty(DRAGGABLE, True)
        self.ship, self.chosen = ship, False
        self._pieces: list[CounterButton] = []
        self._button = CommandButton()
        self._button.setParent(self)
        self._button.chosen.connect(self.pressed)
        self._press: QPoint | None = None
        self._dragging = False
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.OpenHandCursor)

    def present(self, ship: DisplayedShip, selected: frozenset[str]) -> None:
        self.ship = ship
        state = [ship.facts, *(f"{g.name} {g.value} of {g.full}" for g in ship.gauges)]
        self.setAccessibleName(ship.unit.name)
        self.setToolTip(tip(ship.unit.name, *dict.fromkeys((*state, *ship.unit.notes))))
        for piece in one_for_each(self._pieces, ship.aboard, partial(CounterButton, side=ABOARD)):
            piece.setParent(self)
            piece.picked.connect(self.picked)
        top = scaled(ROW + GAUGE * (max(0, len(ship.gauges) - 1) // 2))
        top = bottom = max(top, ROW)
        for n, (piece, unit) in enumerate(zip(self._pieces, ship.aboard, strict=True)):
            down, along = divmod(n, ABREAST)
            piece.present(unit, chosen=unit.id in selected)
            piece.setGeometry(INDENT - BORDER + along * PITCH, top - 2 + down * PITCH, PITCH, PITCH)
            piece.show()
            bottom = piece.geometry().bottom() + 2
        self._button.setVisible(ship.button is not None)
        if ship.button:
            self._button.present(ship.button)
            size = self._button.sizeHint()
            self._button.setGeometry(
                INDENT, bottom, min(size.width(), scaled(NARROWEST) - INDENT), scaled(20)
            )
            bottom += scaled(23)
        self.setFixedHeight(bottom)
        self.update()

    def choose(self, chosen: bool) -> None:
        self.chosen = chosen
        self.setAccessibleDescription(("Chosen. " if chosen else "") + self.ship.facts)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._press, self._dragging = event.position().toPoint(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._press is not None:
            self._dragging |= is_drag(self._press, event)
            if self._dragging:
                self.dragged.emit(self.ship.unit.id, event.globalPosition().toPoint())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._press is None or event.button() != Qt.MouseButton.LeftButton:
            return
        self._press = None
        if self._dragging:
            self.dropped.emit(event.globalPosition().toPoint())
        else:
            self._toggle(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._toggle(event)
        else:
            super().keyPressEvent(event)

    def _toggle(self, event: QMouseEvent | QKeyEvent) -> None:
        shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        self.toggled.emit(self.ship.unit.id, shifted)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, scheme, unit = smooth_painter(self), colours(), self.ship.unit
        whole = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        if self.chosen or self.underMouse():
            edge = scheme.accent if self.chosen else scheme.line
            set_colours(painter, edge, scheme.chosen if self.chosen else scheme.paper, 1.5)
            painter.drawRoundedRect(whole, 4, 4)
        pixmap = counter_pixmap(unit.face, COUNTER, self.devicePixelRatioF(), badges_of(unit))
        painter.drawPixmap(3, 3, pixmap)
        room = QRect(INDENT, 2, self.width() - INDENT - 3, scaled(16))
        set_lettering(painter, fonts.sans(scaled(13), bold=True), scheme.ink)
        draw_fitted(painter, room, ("✓ " if self.chosen else "") + unit.name)
        set_lettering(painter, fonts.sans(scaled(11)), scheme.quiet)
        draw_fitted(painter, room.translated(0, scaled(15)), self.ship.facts)
        half = (self.width() - INDENT) // 2
        for n, gauge in enumerate(self.ship.gauges):
            down, along = divmod(n, 2)
            room = QRect(INDENT + along * half, scaled(31 + down * GAUGE), half - 6, scaled(GAUGE))
            _paint_gauge(painter, gauge, room)
        if self.hasFocus():
            draw_focus_frame(painter, whole)


def _paint_gauge(painter: QPainter, gauge: ShipGauge, room: QRect) -> None:
    """Paints a box for each of a few things, such as steps, or a bar for many."""
    scheme = colours()
    set_lettering(painter, fonts.sans(scaled(10)), scheme.quiet)
    painter.drawText(room, MIDDLE, gauge.name)
    indent = painter.fontMetrics().horizontalAdvance(gauge.name) + 4
    bar = QRectF(room).adjusted(indent + 0.5, 3.5, 0.5, -2.5)
    share = min(1, max(0, gauge.value) / max(1, gauge.full))
    if gauge.full <= MOST_PIPS:
        pitch = min(9, (bar.width() + 4) // max(1, gauge.full))
        bar.setWidth(max(1, pitch - 3))
        boxes = [(bar.translated(n * pitch, 0), float(n < gauge.value)) for n in range(gauge.full)]
    else:
        boxes = [(bar, share)]
    colour = QColor(scheme.warning if share <= LOW else scheme.quiet)
    set_colours(painter, colour, None)
    for box, filled in boxes:
        painter.fillRect(QRectF(box.x(), box.y(), box.width() * filled, box.height()), colour)
        painter.drawRect(box)


HEAD, FOOT, EDGE = 44, 28, 3
EMPTY_WIDTH = 112
ARROWS: dict[int, QPoint] = {
    Qt.Key.Key_Left: QPoint(-1, 0),
    Qt.Key.Key_Right: QPoint(1, 0),
    Qt.Key.Key_Up: QPoint(0, -1),
    Qt.Key.Key_Down: QPoint(0, 1),
}


class ForceColumn(QWidget):
    """Shows a force's heading and its ships, in as many columns as they need."""

    move_asked = Signal(str)
    """The chosen ships are wanted in this force."""

    def __init__(self, force: DisplayedForce, parent: QWidget) -> None:
        super().__init__(parent)
        self.force = force
        self.rows: list[ShipRow] = []
        self._aimed_at = False
        self.move_here = button("Move here", lambda: self.move_asked.emit(self.force.id), "primary")
        self.move_here.setParent(self)
        self.move_here.installEventFilter(self)
        self.move_here.hide()

    def present(self, force: DisplayedForce, rows: Sequence[ShipRow]) -> None:
        self.force, self.rows = force, list(rows)
        self.setAccessibleName(force.title)
        self.setToolTip(tip(force.title, force.facts))
        self.move_here.setAccessibleName(f"Move to {force.title}")
        self.update()

    def ship_columns(self, height: int) -> list[list[ShipRow]]:
        ship_columns: list[list[ShipRow]] = []
        room = height - scaled(HEAD + FOOT)
        for line in self.rows:
            if not ship_columns or sum(r.height() for r in (*ship_columns[-1], line)) > room:
                ship_columns.append([])
            ship_columns[-1].append(line)
        return ship_columns

    def width_for(self, height: int, column_width: int) -> int:
        count = len(self.ship_columns(height))
        return count * column_width + 2 * EDGE if count else scaled(EMPTY_WIDTH)

    def arrange(self, left: int, height: int, column_width: int) -> None:
        for n, rows in enumerate(self.ship_columns(height)):
            y = scaled(HEAD)
            for line in rows:
                line.setGeometry(EDGE + n * column_width, y, column_width, line.height())
                y += line.height()
        self.setGeometry(left, 0, self.width_for(height, column_width), height)
        self.move_here.setGeometry(
            6, height - scaled(FOOT) + 1, self.width() - 12, scaled(FOOT - 6)
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Keeps arrow keys from the button, which would take them for Tab and leave the display."""
        if isinstance(event, QKeyEvent) and event.key() in ARROWS:
            event.ignore()
            return True
        return False

    def aim(self, aimed_at: bool) -> None:
        """Shows that ships dropped now would join it."""
        if aimed_at != self._aimed_at:
            self._aimed_at = aimed_at
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, scheme = smooth_painter(self), colours()
        style = Qt.PenStyle.SolidLine if self.rows or self._aimed_at else Qt.PenStyle.DashLine
        edge = scheme.accent if self._aimed_at else scheme.line if self.rows else scheme.quiet
        painter.setPen(QPen(QColor(edge), 3 if self._aimed_at else 1, style))
        painter.setBrush(QColor(scheme.raised if self.rows else scheme.paper))
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5), 4, 4)
        room = QRect(9, 5, self.width() - 16, scaled(20))
        set_lettering(painter, fonts.serif(scaled(16), bold=True), scheme.ink)
        draw_fitted(painter, room, self.force.title)
        set_lettering(painter, fonts.sans(scaled(12)), scheme.quiet)
        if self.rows:
            draw_fitted(painter, room.translated(0, scaled(17)), self.force.facts)
            painter.fillRect(8, scaled(HEAD) - 2, self.width() - 16, 1, QColor(scheme.line))
        else:
            words = self.force.facts or "Drop ships here."
            painter.drawText(room.adjusted(0, scaled(21), 0, 200), Qt.TextFlag.TextWordWrap, words)


TOP, BAR, GAP = 36, 12, 4
"""The height of the heading, the room kept for a scroll bar, and the gap between forces."""
SCROLL_MARGIN, SCROLL_STEP = 36, 14
"""Ships carried so near an end scroll the forces along, by so many pixels at a time."""
HINT = "Drag a ship to another force, or choose some by click or Space and press Move here."


class _ForcesScrollArea(QScrollArea):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Ignores keys, since the arrows go from ship to ship and do not scroll."""
        event.ignore()


class TaskForcePanel(StyledFrame):
    """Shows the forces side by side, and lets ships be chosen and dragged between them."""

    assigned = Signal(tuple, str)
    picked = Signal(str)
    pressed = Signal(object)

    def __init__(self) -> None:
        super().__init__("bottom-panel", "Task force display")
        self.columns: dict[str, ForceColumn] = {}
        self.rows: dict[str, ShipRow] = {}
        self.chosen: tuple[str, ...] = ()
        self._shown: tuple[TaskForceDisplay | None, frozenset[str]] = None, frozenset()
        self._dragged_to: QPoint | None = None
        self._title, hint = label(kind="heading", wrap=False), label(HINT, "quiet")
        hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._close = CommandButton()
        self._close.chosen.connect(self.pressed)
        self._content = QWidget()
        self.area = _ForcesScrollArea()
        self.area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.area.setWidget(self._content)
        self._content.setAutoFillBackground(False)
        head = row(self._title, hint, self._close, gap=14, margins=(6, 0, 2, 0), grow=hint)
        head.addStrut(TOP)
        self.setLayout(column(head, self.area, margins=(GAP, 0, GAP, 0), grow=self.area))
        self._dragged_counter = DraggedCounter(self)
        self._scroll_timer = QTimer(self, interval=16)
        self._scroll_timer.timeout.connect(self._scroll_along)
        self.hide()

    def present(
        self, display: TaskForceDisplay | None, selected: frozenset[str] = frozenset()
    ) -> None:
        if (display, selected) == self._shown or not (display or self._shown[0]):
            return
        self._shown = display, selected
        self._end_drag()
        forces = display.forces if display else ()
        old_columns, self.columns, old_rows, self.rows = self.columns, {}, self.rows, {}
        for force in forces:
            home = old_columns.pop(force.id, None) or self._new_column(force)
            self.columns[force.id] = home
            for ship in force.ships:
                line = old_rows.pop(ship.unit.id, None) or self._new_row(ship, home)
                self.rows[ship.unit.id] = line
                if line.parent() is not home:
                    line.setParent(home)
                line.present(ship, selected)
                line.show()
            home.present(force, [self.rows[ship.unit.id] for ship in force.ships])
            home.show()
        for gone in *old_rows.values(), *old_columns.values():
            discard(gone)
        if display:
            self._title.setText(display.title)
            self._close.present(display.close)
        else:
            self.area.horizontalScrollBar().setValue(0)
        self._choose(tuple(ship for ship in self.chosen if ship in self.rows))
        self._arrange()
        self.setVisible(display is not None)

    def take_keyboard(self) -> None:
        next(iter(self.rows.values()), self._close).setFocus(Qt.FocusReason.TabFocusReason)

    def sizeHint(self) -> QSize:
        """Asks for enough height to show every force in one column."""
        ship_columns = (sum(line.height() for line in each.rows) for each in self.columns.values())
        return QSize(0, scaled(TOP + HEAD + FOOT) + max(100, *ship_columns, 0) + BAR)

    def _new_column(self, force: DisplayedForce) -> ForceColumn:
        made = ForceColumn(force, self._content)
        made.move_asked.connect(self._send)
        return made

    def _new_row(self, ship: DisplayedShip, home: ForceColumn) -> ShipRow:
        made = ShipRow(ship, home)
        made.toggled.connect(self._toggle)
        made.dragged.connect(self._drag)
        made.dropped.connect(self._drop)
        made.picked.connect(self.picked)
        made.pressed.connect(self.pressed)
        return made

    def _arrange(self) -> None:
        left, height = 0, self.height() - scaled(TOP) - BAR
        columns = self.columns.values()
        spare = self.width() - 2 * GAP - sum(each.width_for(height, 0) + GAP for each in columns)
        ship_columns = sum(len(each.ship_columns(height)) for each in columns)
        width = min(max(spare // max(1, ship_columns), scaled(NARROWEST)), scaled(WIDEST))
        for each in columns:
            each.arrange(left, height, width)
            left += each.width() + GAP
        self._content.resize(max(0, left - GAP), height)

    def _choose(self, ships: tuple[str, ...]) -> None:
        self.chosen = ships
        for ship, line in self.rows.items():
            line.choose(ship in ships)
        for each in self.columns.values():
            each.move_here.setVisible(bool(self._chosen_outside(each.force.id)))

    def _chosen_outside(self, force: str) -> tuple[str, ...]:
        """Returns the chosen ships that are not yet in a force."""
        return tuple(s for s in self.chosen if self.rows[s] not in self.columns[force].rows)

    def _toggle(self, ship: str, through: bool) -> None:
        ships = list(self.rows)
        if through and self.chosen:
            first, last = sorted((ships.index(self.chosen[-1]), ships.index(ship)))
            self._choose(tuple(dict.fromkeys((*self.chosen, *ships[first : last + 1]))))
        elif ship in self.chosen:
            self._choose(tuple(other for other in self.chosen if other != ship))
        else:
            self._choose((*self.chosen, ship))

    def _send(self, force: str) -> None:
        ships, by_key = self._chosen_outside(force), self.columns[force].move_here.hasFocus()
        self._choose(())
        if ships:
            self.assigned.emit(ships, force)
            if by_key and ships[0] in self.rows:
                self.rows[ships[0]].setFocus()

    def _drag(self, ship: str, point: QPoint) -> None:
        if self._dragged_to is None:
            if ship not in self.chosen:
                self._choose((ship,))
            self._dragged_counter.take(self.rows[ship].ship.unit, COUNTER)
            self._dragged_counter.show()
            self._scroll_timer.start()
        self._dragged_to = point
        self._dragged_counter.follow(point)
        self._aim(self._column_at(point))

    def _scroll_along(self) -> None:
        if self._dragged_to is not None:
            x, bar = self.area.mapFromGlobal(self._dragged_to).x(), self.area.horizontalScrollBar()
            way = (x > self.area.width() - SCROLL_MARGIN) - (x < SCROLL_MARGIN)
            bar.setValue(bar.value() + SCROLL_STEP * way)
            self._aim(self._column_at(self._dragged_to))

    def _drop(self, point: QPoint) -> None:
        self._end_drag()
        if force := self._column_at(point):
            self._send(force.force.id)
        else:
            self._choose(())

    def _end_drag(self) -> None:
        self._dragged_to = None
        self._scroll_timer.stop()
        self._dragged_counter.hide()
        self._aim(None)

    def _aim(self, target: ForceColumn | None) -> None:
        for each in self.columns.values():
            each.aim(each is target and bool(self._chosen_outside(each.force.id)))

    def _column_at(self, point: QPoint) -> ForceColumn | None:
        if not self.area.rect().contains(self.area.mapFromGlobal(point)):
            return None
        place = self._content.mapFromGlobal(point)
        return next((c for c in self.columns.values() if c.geometry().contains(place)), None)

    def _step(self, here: QWidget, way: QPoint) -> None:
        """Takes the keyboard to the nearest ship or Move here in a direction."""

        def offset(stop: QWidget) -> tuple[int, int]:
            apart = stop.mapTo(self, QPoint()) - here.mapTo(self, QPoint())
            ahead = QPoint.dotProduct(apart, way)
            return ahead, (apart - way * ahead).manhattanLength()

        buttons = [c.move_here for c in self.columns.values() if c.move_here.isVisible()]
        stops = [stop for stop in (*self.rows.values(), *buttons) if offset(stop)[0] > 10]
        if stops:
            stop = min(stops, key=lambda stop: offset(stop)[0] + 2 * offset(stop)[1])
            stop.setFocus(Qt.FocusReason.TabFocusReason)
            self.area.ensureWidgetVisible(stop)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS and (here := QApplication.focusWidget()):
            self._step(here, ARROWS[event.key()])
        elif event.key() == Qt.Key.Key_Escape and self.chosen:
            self._choose(())
        elif event.key() == Qt.Key.Key_Escape:
            self._close.click()
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self.rows:
            for line in self.rows.values():
                line.present(line.ship, self._shown[1])
            self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
