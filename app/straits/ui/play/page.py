"""Joins a controller to the map and the panels: input goes in, and screens come out."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QSplitter, QWidget

from straits.control.play import PlayController
from straits.control.screen import Buttons, Notice, Screen
from straits.rules.core.views import SideView
from straits.ui.book import RulebookPanel
from straits.ui.commands import Commands
from straits.ui.panels.prompt import PromptBar
from straits.ui.panels.track import TurnTrack
from straits.ui.play.desk import Desk
from straits.ui.play.side import SideColumn
from straits.ui.widgets.boxes import column
from straits.ui.widgets.focus import focus_along, focus_next
from straits.ui.widgets.plain import literal

NEAR = 2
"""The first sight of a game takes in the units within so many hexes of its question."""
DWELL_MS = 220
"""The pointer rests so long before the stack viewer leaves a stack, so it can be reached."""


class PlayPage(QWidget):
    """`controller` is there once `start` has been called, which is before the page is shown."""

    controller: PlayController
    changed = Signal()

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self._commands = commands
        self.prompt = PromptBar(commands.undo, commands.this_rule)
        self.book = RulebookPanel()
        self.desk = Desk(commands)
        self.map = self.desk.map
        self.side = SideColumn()
        self.track = TurnTrack()
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        for panel in self.book, self.desk, self.side:
            self.splitter.addWidget(panel)
        self.splitter.setStretchFactor(1, 1)
        self.splitter.setSizes([400, 620, 344])
        self.setLayout(column(self.prompt, self.splitter, self.track, grow=self.splitter))
        self._shown: Screen | None = None
        self._pointed = ""
        self._dwell = QTimer(self, singleShot=True, interval=DWELL_MS)
        self._dwell.timeout.connect(self._settle)
        self._connect_panels()
        self._connect_commands(commands)

    def _connect_panels(self) -> None:
        self.map.clicked.connect(lambda *where: self._order(self.controller.click, *where))
        self.map.drag_started.connect(lambda *what: self._order(self.controller.begin_drag, *what))
        self.map.dropped.connect(lambda hex: self._order(self.controller.drop, hex))
        self.map.cancelled.connect(self._cancel)
        self.map.hovered.connect(self._hover)
        for pressed in self.prompt.pressed, self.side.card.pressed:
            pressed.connect(self._press)
        for picked in self.side.card.picked, self.desk.stack.picked:
            picked.connect(self._pick)
        self.side.forces.picked.connect(self._find)
        self.side.log.hexes_asked.connect(self._point_out)
        for panel in self.side.card, self.side.log, self.desk.notice, self.desk.stack.about:
            panel.rule_asked.connect(self.book.show_rule)
        self.book.opened.connect(self._keep_question_in_sight, Qt.ConnectionType.QueuedConnection)
        self.book.closed.connect(self.map.setFocus)
        for answer in self.desk.confirm.no, self.desk.result.look:
            answer.clicked.connect(lambda: self.map.setFocus())
        self.desk.result.new_game_asked.connect(self._commands.new.trigger)

    def _connect_commands(self, commands: Commands) -> None:
        commands.undo.triggered.connect(lambda: self._order(self.controller.undo))
        commands.next_unit.triggered.connect(lambda: self._order(self.controller.next_unit))
        commands.go_on.triggered.connect(self._go_on)
        commands.draw.triggered.connect(self._offer_draw)
        commands.result.triggered.connect(self._show_result)
        commands.zoom_in.triggered.connect(lambda: self.map.zoom_in())
        commands.zoom_out.triggered.connect(lambda: self.map.zoom_out())
        commands.fit.triggered.connect(lambda: self.map.fit())
        commands.hide_counters.toggled.connect(lambda on: self.map.set_counters_visible(not on))
        for switch in commands.minimap, commands.animate:
            switch.setChecked(True)
        commands.minimap.toggled.connect(self.desk.inset.setVisible)
        commands.animate.toggled.connect(lambda on: setattr(self.map, "animated", on))
        commands.next_panel.triggered.connect(lambda: focus_next(self._panels()))
        commands.tables.triggered.connect(self.book.show_tables)
        commands.this_rule.triggered.connect(
            lambda: self.book.show_rule(self.controller.screen.view.rule)
        )
        for tab, action in enumerate((commands.log, commands.forces, commands.score)):
            action.triggered.connect(lambda _=False, tab=tab: self._show_records(tab))

    def start(self, controller: PlayController) -> None:
        self.controller, self._shown, self._pointed = controller, None, ""
        self._commands.hide_counters.setChecked(False)
        self._commands.resign.clear()
        for side in controller.screen.view.sides:
            resign = self._commands.resign.addAction(literal(f"{side.name} resigns…"))
            resign.triggered.connect(lambda _=False, side=side: self._offer_resignation(side))
        self.book.use_charts(controller.charts)
        self.desk.notice.dismiss()
        self.desk.confirm.hide()
        self.desk.result.hide()
        self.desk.shape_minimap(*controller.board.spec.size)
        self.map.set_board(controller.board)
        self.map.setFocus()
        controller.subscribe(self._present)
        self._present(controller.screen)
        self._look_at("")

    def frame(self) -> None:
        """Look at where play is. The page must have its size by now."""
        screen, distance = self.controller.screen, self.controller.board.distance
        asked = [*screen.focus] or [glow.hex for glow in screen.glows]
        held = [unit.hex for unit in screen.view.units if unit.hex]
        near = [hex for hex in held if any(distance(hex, other) <= NEAR for other in asked)]
        self.map.frame(asked + near or held)

    def warn(self, text: str) -> None:
        self.desk.notice.present(Notice(text))

    def enable_commands(self) -> None:
        screen, commands = self.controller.screen, self._commands
        playing = screen.view.result is None
        commands.undo.setEnabled(screen.can_undo)
        commands.next_unit.setEnabled(bool(screen.ready))
        commands.go_on.setEnabled(self._primary() is not None)
        commands.resign.menuAction().setEnabled(playing)
        commands.draw.setEnabled(playing)
        commands.result.setEnabled(not playing)

    def _present(self, screen: Screen) -> None:
        before, self._shown = self._shown, screen
        self.map.present(screen)
        self.prompt.present(screen)
        self.side.present(screen)
        self.track.present(screen.view)
        self.enable_commands()
        if screen.notice and (before is None or screen.notice is not before.notice):
            self.desk.notice.present(screen.notice)
        if before is None or screen.view is not before.view or screen.selected != before.selected:
            self._look_at(self.desk.stack.hex if before else "")
            self.changed.emit()
        if screen.view.result and not (before and before.view.result):
            self.desk.confirm.hide()
            self._show_result()

    def _order(self, method: Callable[..., None], *arguments: object) -> None:
        """Any deliberate input answers the last notice, and withdraws a question to confirm."""
        self.desk.notice.dismiss()
        self.desk.confirm.hide()
        had_focus = QApplication.focusWidget()
        method(*arguments)
        if had_focus and not (had_focus.isVisible() and had_focus.isEnabled()):
            self._home_focus()

    def _home_focus(self) -> None:
        (self.desk.result.look if self.desk.result.isVisible() else self.map).setFocus()

    def _press(self, key: str) -> None:
        self._order(self.controller.press, key)

    def _pick(self, unit: str) -> None:
        self._order(self.controller.pick, unit)

    def _cancel(self) -> None:
        self._order(self.controller.cancel)

    def _find(self, unit: str) -> None:
        units = self.controller.screen.view.units
        if hex := next((each.hex for each in units if each.id == unit), None):
            self._point_out((hex,))
        self._pick(unit)

    def _point_out(self, hexes: tuple[str, ...]) -> None:
        self.map.reveal(hexes)
        self.map.flash(hexes)

    def _keep_question_in_sight(self) -> None:
        screen = self.controller.screen
        chosen = [unit.hex for unit in screen.view.units if unit.id in screen.selected and unit.hex]
        marked = [glow.hex for glow in screen.glows if glow.style in ("target", "focus")]
        self.map.reveal(marked or chosen or screen.focus)

    def _primary(self) -> str | None:
        screen = self.controller.screen
        on_card = [b for block in screen.card if isinstance(block, Buttons) for b in block.buttons]
        return next((b.key for b in screen.buttons + on_card if b.primary and b.enabled), None)

    def _go_on(self) -> None:
        if key := self._primary():
            self._press(key)

    def _hover(self, hex: str) -> None:
        self._pointed = hex
        self.controller.hover(hex)
        if self.desk.stack.pieces:
            self._dwell.start()
        else:
            self._look_at(hex)

    def _settle(self) -> None:
        if not self.desk.stack.underMouse():
            self._look_at(self._pointed)

    def _look_at(self, hex: str) -> None:
        screen = self.controller.screen
        units = [unit for unit in screen.view.units if hex and unit.hex == hex]
        about = self.controller.describe(hex) if hex else []
        self.desk.stack.present(hex, about, units, screen.selected)
        if not self.desk.stack.underMouse():  # It must not jump away from a pointer that is on it.
            self.desk.lit = [glow.hex for glow in screen.glows]
        self.desk.place_stack()

    def _offer_resignation(self, side: SideView) -> None:
        question = f"{side.name} gives up, and the game ends. This cannot be undone."
        resign = partial(self._order, self.controller.resign, side.id)
        self.desk.confirm.ask(question, "Resign", resign)

    def _offer_draw(self) -> None:
        question = "Do both players agree to a draw? This cannot be undone."
        agree = partial(self._order, self.controller.agree_draw)
        self.desk.confirm.ask(question, "Agree a draw", agree)

    def _show_result(self) -> None:
        view = self.controller.screen.view
        if view.result:
            self._look_at("")
            self.desk.result.present(view, view.result)

    def _show_records(self, tab: int) -> None:
        self.side.records.setCurrentIndex(tab)
        self.side.records.currentWidget().setFocus()

    def _panels(self) -> tuple[QWidget, ...]:
        desk, side = self.desk, self.side
        slips = desk.result, desk.confirm, desk.notice
        return self.map, *slips, side.card, self.prompt, desk.stack, side.records, self.book

    def focusNextPrevChild(self, next: bool) -> bool:
        return focus_along(self._panels(), next) or super().focusNextPrevChild(next)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self.map.hasFocus() and self.desk.result.isHidden():
            self._cancel()
        else:
            self.desk.result.hide()
            self.desk.confirm.hide()
            self.map.setFocus()
