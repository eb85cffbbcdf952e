"""Provides the bar above the map."""

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRect, QSize, Signal
from PySide6.QtGui import QAction, QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from straits.control.commands import PlayCommand
from straits.control.screen import Button, Screen
from straits.rules.engine.actions import EndPhase
from straits.rules.engine.views import View
from straits.ui.style import fonts
from straits.ui.style.text_size import (
    scaled,
    set_scaled_height,
    set_scaled_least_width,
    set_scaled_most_width,
)
from straits.ui.style.theme import colours, ink_on
from straits.ui.widgets.buttons import CommandButton, update_buttons
from straits.ui.widgets.icons import IconButton
from straits.ui.widgets.layouts import StyledFrame, row
from straits.ui.widgets.painting import (
    WRAPPED,
    draw_fitted,
    set_colours,
    set_lettering,
    smooth_painter,
    wrapped_height,
)
from straits.ui.widgets.plain_text import action_button, tip

HEIGHT = 68
END_WIDTH = 128
ROOMY = 1200
"""In a narrower bar, End is the only one of the phase's buttons that stays during a task."""


class PromptBar(StyledFrame):
    """Shows whose turn it is, one plain question, and the buttons that answer it.

    The button that ends the phase has a place that no other takes. During a task, such as an
    attack, the phase's buttons stay where they are, dimmed, and the task's come to their left.
    """

    pressed = Signal(object)

    def __init__(self, undo: QAction, redo: QAction, rule: QAction) -> None:
        super().__init__("bar", "Prompt bar")
        set_scaled_height(self, HEIGHT)
        self.badge = TitleBadge()
        self.question = PromptText()
        self._task, self._phase, self._end = (_ButtonRow(self) for _ in range(3))
        self._when: tuple[int, str, str | None] | None = None
        self._phase_buttons: list[Button] = []
        """The buttons of the phase `_when`, as they last were outside a task."""
        self._in_task = False
        self.undo = action_button("Undo", undo)
        self.undo.setToolTip(tip("Take back the last step, as far as the last die roll"))
        self.redo, book = IconButton.of("redo", redo), IconButton.of("book", rule)
        self.redo.on_bar = book.on_bar = True
        groups = self._task, self._phase, self._end
        parts = self.badge, 8, self.question, *groups, 4, self.undo, self.redo, book
        self.setLayout(row(*parts, gap=6, margins=(0, 0, 8, 0)))
        set_scaled_least_width(self._end, END_WIDTH)

    @property
    def answers(self) -> list[CommandButton]:
        """Returns the buttons that can be pressed."""
        widgets = *self._task.widgets, *self._phase.widgets, *self._end.widgets
        return [widget for widget in widgets if widget.isEnabled()]

    def clear(self) -> None:
        self.question.present("", "")
        self._phase_buttons = []
        for group in self._task, self._phase, self._end:
            group.present([])

    def present(self, screen: Screen) -> None:
        view, buttons = screen.view, screen.buttons
        self.badge.present(view)
        self.question.present(screen.prompt, screen.hint)
        if (phase := (view.turn, view.phase, view.side)) != self._when or view.result:
            self._when, self._phase_buttons = phase, []
        end = [each for each in buttons if _ends(each)]
        # "End anyway?" is a task too, though its answer takes End's place.
        self._in_task = not end or any(each.command is PlayCommand.DISMISS for each in buttons)
        if self._in_task:
            kept = [replace(each, enabled=False) for each in self._phase_buttons]
        else:
            kept = self._phase_buttons = list(buttons)
        self._task.present([each for each in buttons if self._in_task and not _ends(each)])
        self._phase.present([each for each in kept if not _ends(each)])
        self._end.present(end or [each for each in kept if _ends(each)])
        self._make_room()

    def _make_room(self) -> None:
        cramped = self._in_task and self.width() < scaled(ROOMY)
        self._phase.setVisible(bool(self._phase.buttons) and not cramped)
        self._task.setVisible(bool(self._task.buttons))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()


def _ends(button: Button) -> bool:
    return isinstance(button.command, EndPhase)


class _ButtonRow(QWidget):
    def __init__(self, bar: PromptBar) -> None:
        super().__init__()
        self._bar = bar
        self.buttons: list[Button] = []
        self.widgets: list[CommandButton] = []
        self._row = row(gap=6)
        self.setLayout(self._row)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)

    def present(self, buttons: list[Button]) -> None:
        if buttons != self.buttons:
            self.buttons = buttons
            for widget in update_buttons(self.widgets, buttons):
                widget.chosen.connect(self._bar.pressed)
                self._row.addWidget(widget)


class TitleBadge(QWidget):
    """Shows three lines on a colour: in play, the turn and date, the side to act and the phase."""

    WIDTH, POINT = 284, 14

    def __init__(self) -> None:
        super().__init__()
        set_scaled_height(self, HEIGHT)
        set_scaled_least_width(self, 180)
        set_scaled_most_width(self, self.WIDTH)
        self.lines = ("", "", "")
        self._colour = ""

    def sizeHint(self) -> QSize:
        return self.maximumSize()

    def present(self, view: View) -> None:
        side = next((side for side in view.sides if side.id == view.active), None)
        when = " · ".join(dict.fromkeys(filter(None, (f"Turn {view.turn}", view.date(view.turn)))))
        lines = (when, side.name, view.phase) if side else (when, "Game over", "")
        self.write(*lines, colour=side.colour if side else "")

    def write(self, above: str, name: str, below: str, colour: str = "") -> None:
        if (lines := (above, name, below)) != self.lines:
            self.lines, self._colour = lines, colour
            self.setAccessibleName(", ".join(filter(None, lines)))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = smooth_painter(self)
        fill = QColor(self._colour or colours().bar_raised)
        point, edge, foot = self.width(), self.width() - self.POINT, self.height()
        outline = ((0, 0), (edge, 0), (point, foot / 2), (edge, foot), (0, foot))
        set_colours(painter, None, fill)
        painter.drawPolygon([QPointF(x, y) for x, y in outline])
        lettering = (
            fonts.sans(scaled(12)),
            fonts.serif(scaled(20), bold=True),
            fonts.sans(scaled(13), bold=True),
        )
        for line, font, top in zip(self.lines, lettering, (1, 22, 41), strict=True):
            set_lettering(painter, font, ink_on(fill))
            draw_fitted(painter, QRect(14, scaled(top), edge - 16, scaled(26)), line)


class PromptText(QWidget):
    """Shows the prompt and its hint. Long ones are set smaller, to keep the bar's height."""

    SIZES = ((19, 13), (17, 13), (15, 13), (14, 12), (13, 11), (12, 10))

    def __init__(self) -> None:
        super().__init__()
        set_scaled_least_width(self, 184)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.prompt = self.hint = ""

    def sizeHint(self) -> QSize:
        """Asks for enough that the badge gives up some width in a narrow window."""
        return QSize(scaled(300), scaled(HEIGHT))

    def present(self, prompt: str, hint: str) -> None:
        if (prompt, hint) != (self.prompt, self.hint):
            self.prompt, self.hint = prompt, hint
            self.setAccessibleName(prompt)
            self.setAccessibleDescription(hint)
            self.setToolTip(tip(prompt, hint))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        room = self.rect()
        for large, small in self.SIZES:
            lettering = fonts.serif(scaled(large), bold=True), fonts.sans(scaled(small))
            upper, lower = (
                wrapped_height(text, font, room.width())
                for font, text in zip(lettering, (self.prompt, self.hint), strict=True)
            )
            if upper + lower <= self.height() - 4:
                break
        room.setTop(max(0, (self.height() - upper - lower) // 2))
        painter = QPainter(self)
        set_lettering(painter, lettering[0], colours().bar_ink)
        painter.drawText(room, WRAPPED, self.prompt)
        set_lettering(painter, lettering[1], colours().bar_quiet)
        painter.drawText(room.adjusted(0, upper, 0, 0), WRAPPED, self.hint)
