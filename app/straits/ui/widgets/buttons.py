"""Provides the buttons for a controller's commands, and counters that work as buttons."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from straits.control.commands import Command
from straits.control.screen import Button
from straits.rules.engine.views import UnitView
from straits.ui.drawing.counters.counter import badges_of, counter_pixmap
from straits.ui.style import fonts
from straits.ui.style.text_size import scaled
from straits.ui.style.theme import colours
from straits.ui.widgets.layouts import one_for_each
from straits.ui.widgets.painting import (
    WRAPPED,
    draw_focus_frame,
    set_colours,
    set_lettering,
    smooth_painter,
)
from straits.ui.widgets.plain_text import KeyButton, escape_ampersands, set_kind, tip


class CommandButton(KeyButton):
    """Shows one of a screen's buttons, and signals its command when it is pressed."""

    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.command: Command | None = None
        self.clicked.connect(lambda: self.chosen.emit(self.command))

    def present(self, button: Button) -> None:
        self.command = button.command
        self.setText(escape_ampersands(button.label))
        self.setAccessibleName(button.label)
        self.setToolTip(tip(button.tip))
        self.setEnabled(button.enabled)
        self.setCheckable(button.checked is not None)
        self.setChecked(bool(button.checked))
        set_kind(self, "primary" if button.primary else "plain")

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.isChecked():  # In a corner, since a tick in its words would move its neighbours.
            _paint_tick(smooth_painter(self), QPointF(self.width() - 4.5, 4.5), 4.5)

    def nextCheckState(self) -> None:
        """Does nothing, since the controller and not the click decides whether it is checked."""


def update_buttons(widgets: list[CommandButton], buttons: Sequence[Button]) -> list[CommandButton]:
    """Makes `widgets` show `buttons` and returns the new ones. Reuse keeps the keyboard's place."""
    added = one_for_each(widgets, buttons, lambda _: CommandButton())
    for widget, button in zip(widgets, buttons, strict=True):
        widget.present(button)
    return added


BORDER = 3
"""Room around a counter for the frame that shows it is chosen."""


class CounterButton(QAbstractButton):
    """Shows one counter as a button. A chosen one has a frame and a tick."""

    picked = Signal(str)

    def __init__(self, unit: UnitView, side: int) -> None:
        super().__init__()
        self.unit = unit
        self.chosen = False
        self._pickable = True
        self._presented: object = None
        self._side = side
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(self._pick)

    def present(self, unit: UnitView, *, chosen: bool, pickable: bool = True) -> None:
        if (unit, chosen, pickable) == self._presented:
            return
        self._presented = unit, chosen, pickable
        self.unit, self.chosen, self._pickable = unit, chosen, pickable
        self.setAccessibleName(f"{unit.name}, {unit.face.values}{', chosen' if chosen else ''}")
        self.setAccessibleDescription("; ".join(unit.notes))
        self.setToolTip(tip(unit.name, unit.formation, *unit.notes))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if pickable else Qt.FocusPolicy.NoFocus)
        shapes = Qt.CursorShape
        self.setCursor(shapes.PointingHandCursor if pickable else shapes.ArrowCursor)
        self.update()

    def _pick(self) -> None:
        if self._pickable:
            self.picked.emit(self.unit.id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def sizeHint(self) -> QSize:
        return QSize(self._side + 2 * BORDER, self._side + 2 * BORDER)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, scheme = smooth_painter(self), colours()
        whole = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        if self.chosen or (self.underMouse() and self._pickable):
            edge = scheme.accent if self.chosen else scheme.line
            set_colours(painter, edge, scheme.chosen if self.chosen else scheme.sunken, 2)
            painter.drawRoundedRect(whole, 4, 4)
        ratio = self.devicePixelRatioF()
        pixmap = counter_pixmap(self.unit.face, self._side, ratio, badges_of(self.unit))
        painter.drawPixmap(BORDER, (self.height() - self._side) // 2, pixmap)
        self._paint_words(painter)
        if self.chosen:
            # Half way down, where it covers neither the name nor the values.
            _paint_tick(painter, QPointF(self.width() - 6.5, self.height() / 2), 6.5)
        if self.hasFocus():
            draw_focus_frame(painter, whole)

    def _paint_words(self, painter: QPainter) -> None:
        """Paints nothing, since a bare counter has no words beside it."""


def _paint_tick(painter: QPainter, centre: QPointF, radius: float) -> None:
    set_colours(painter, None, colours().accent)
    painter.drawEllipse(centre, radius, radius)
    painter.setPen(QPen(QColor(colours().raised), 1.6))
    corners = (-0.46, 0), (-0.15, 0.37), (0.46, -0.37)
    painter.drawPolyline([centre + QPointF(x, y) * radius for x, y in corners])


class DraggedCounter(QLabel):
    """Shows a counter under the pointer while it is dragged over a widget."""

    def __init__(self, over: QWidget) -> None:
        super().__init__(over, textFormat=Qt.TextFormat.PlainText)
        self._over = over
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def take(self, unit: UnitView, side: int) -> None:
        self.setPixmap(counter_pixmap(unit.face, side, self.devicePixelRatioF()))
        self.adjustSize()

    def follow(self, on_screen: QPoint) -> None:
        self.move(self._over.mapFromGlobal(on_screen) - self.rect().center())


class NamedCounterButton(CounterButton):
    """Shows a counter with its name and notes beside it."""

    def __init__(self, unit: UnitView, side: int, width: int) -> None:
        super().__init__(unit, side)
        self._words = QRect(side + 10, 5, width - side - 22, 400)
        self._width = width

    def _notes(self) -> str:
        """Returns the notes on one line if they fit, or else on a line each."""
        line = " · ".join(self.unit.notes) or self.unit.formation
        if self.unit.face.picture:  # What is played with may differ from what the picture shows.
            line = " · ".join(filter(None, (self.unit.face.values, line)))
        fits = QFontMetrics(fonts.sans(scaled(12))).horizontalAdvance(line) <= self._words.width()
        return line if fits else line.replace(" · ", "\n")

    def _notes_box(self) -> QRect:
        metrics = QFontMetrics(fonts.sans(scaled(13), bold=True))
        name = metrics.boundingRect(self._words, WRAPPED, self.unit.name)
        return self._words.translated(0, name.height() + 1)

    def sizeHint(self) -> QSize:
        metrics = QFontMetrics(fonts.sans(scaled(12)))
        notes = metrics.boundingRect(self._notes_box(), WRAPPED, self._notes())
        return QSize(self._width, max(super().sizeHint().height(), notes.bottom() + 5))

    def _paint_words(self, painter: QPainter) -> None:
        set_lettering(painter, fonts.sans(scaled(13), bold=True), colours().ink)
        painter.drawText(self._words, WRAPPED, self.unit.name)
        set_lettering(painter, fonts.sans(scaled(12)), colours().quiet)
        painter.drawText(self._notes_box(), WRAPPED, self._notes())
