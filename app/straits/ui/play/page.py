"""Joins a controller to the map and the panels: input goes in, and screens come out."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QSplitter, QStackedLayout, QWidget

from straits.control.play import PlayController
from straits.control.screen import Buttons, Notice, Screen
from straits.ui.book import RulebookPanel
from straits.ui.commands import Commands
from straits.ui.inspector import InspectorPanel
from straits.ui.panels.curtain import CurtainPage
from straits.ui.panels.prompt import PromptBar
from straits.ui.panels.track import TurnTrack
from straits.ui.play.agreements import Agreements
from straits.ui.play.desk import Desk
from straits.ui.play.glass import Glass
from straits.ui.play.lookout import Lookout
from straits.ui.play.side import SideColumn
from straits.ui.play.wing import Wing
from straits.ui.widgets.boxes import column, holding
from straits.ui.widgets.focus import focus_along, focus_next
from straits.ui.widgets.plain import hide_tip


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
        self._wing = Wing(self.map)
        self.track = TurnTrack()
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        for panel in self.book, self.desk, self._wing:
            self.splitter.addWidget(panel)
        self.splitter.setStretchFactor(1, 1)
        self.splitter.setSizes([400, 620, 344])
        self._table = holding(column(self.prompt, self.splitter, self.track, grow=self.splitter))
        self.curtain = CurtainPage()
        self._leaves = QStackedLayout(self)
        self._leaves.addWidget(self._table)
        self._leaves.addWidget(self.curtain)
        self._lookout = Lookout(self.map)
        self._agreements = Agreements(commands, self.desk.confirm, self._order)
        self._shown: Screen | None = None
        """What the panels show, which behind the curtain is nothing."""
        self._glass = Glass(self.desk)
        self._connect_panels()
        self._connect_wing(self._wing)
        self._connect_commands(commands)

    @property
    def side(self) -> SideColumn:
        return self._wing.side

    @property
    def inspector(self) -> InspectorPanel:
        return self._wing.inspector

    def _connect_panels(self) -> None:
        self.map.clicked.connect(lambda *where: self._on_map(self.controller.click, *where))
        self.map.drag_started.connect(lambda *what: self._order(self.controller.begin_drag, *what))
        self.map.dropped.connect(lambda hex: self._order(self.controller.drop, hex))
        self.map.cancelled.connect(lambda: self._on_map(self.controller.cancel))
        self.map.hovered.connect(self._hover)
        display = self.desk.display
        display.assigned.connect(lambda *what: self._order(self.controller.assign, *what))
        self.curtain.lifted.connect(lambda: self.controller.lift())
        for pressed in self.prompt.pressed, display.pressed:
            pressed.connect(self._press)
        for picked in self.desk.stack.picked, display.picked:
            picked.connect(self._pick)
        for panel in self.desk.notice, self.desk.stack.about:
            panel.rule_asked.connect(self.book.show_rule)
        self.book.opened.connect(self._keep_question_in_sight, Qt.ConnectionType.QueuedConnection)
        self.book.closed.connect(self.map.setFocus)
        for answer in self.desk.confirm.no, self.desk.result.look:
            answer.clicked.connect(lambda: self.map.setFocus())
        self.desk.result.new_game_asked.connect(self._commands.new.trigger)

    def _connect_wing(self, wing: Wing) -> None:
        wing.pressed.connect(self._press)
        wing.picked.connect(self._pick)
        wing.unit_asked.connect(self._find)
        wing.hexes_asked.connect(self._lookout.point_out)
        wing.rule_asked.connect(self.book.show_rule)
        wing.inspector_closed.connect(lambda: self._inspect(False))

    def _connect_commands(self, commands: Commands) -> None:
        commands.undo.triggered.connect(lambda: self._order(self.controller.undo))
        commands.next_unit.triggered.connect(self._next_unit)
        commands.go_on.triggered.connect(self._go_on)
        commands.result.triggered.connect(self._show_result)
        commands.zoom_in.triggered.connect(lambda: self.map.zoom_in())
        commands.zoom_out.triggered.connect(lambda: self.map.zoom_out())
        commands.fit.triggered.connect(lambda: self.map.fit())
        for switch in commands.minimap, commands.animate:
            switch.setChecked(True)
        commands.inspect.triggered.connect(self._inspect)
        commands.find.triggered.connect(self._search)
        commands.next_panel.triggered.connect(lambda: focus_next(self._panels()))
        commands.tables.triggered.connect(self.book.show_tables)
        commands.this_rule.triggered.connect(
            lambda: self.book.show_rule(self.controller.screen.view.rule)
        )
        for tab, action in enumerate((commands.log, commands.forces, commands.score)):
            action.triggered.connect(lambda _=False, tab=tab: self._show_records(tab))

    def start(self, controller: PlayController) -> None:
        self.controller = self._glass.controller = controller
        self._lookout.forget()
        self._agreements.start(controller)
        self._clear_panels()
        self.desk.shape_minimap(*controller.board.spec.size)
        self.map.set_board(controller.board)
        controller.subscribe(self._present)
        self._present(controller.screen)

    def resume(self) -> None:
        """Takes the keyboard and the menus, on coming to the front."""
        self._enable_commands()
        self._home_focus()

    def frame(self) -> None:
        """Look at where play is. The page must have its size by now."""
        self._lookout.first_sight(self.controller.screen)

    def warn(self, text: str) -> None:
        (self.curtain if self.controller.screen.curtain else self.desk).notice.present(Notice(text))

    def _enable_commands(self) -> None:
        screen, commands = self.controller.screen, self._commands
        commands.allow(playing=True, curtained=screen.curtain is not None)
        commands.inspect.setChecked(self._wing.inspecting)
        if screen.curtain:
            return
        playing = screen.view.result is None
        commands.undo.setEnabled(screen.can_undo)
        commands.next_unit.setEnabled(bool(screen.ready))
        commands.go_on.setEnabled(self._primary() is not None)
        self._agreements.allow(playing)
        commands.result.setEnabled(not playing)

    def _present(self, screen: Screen) -> None:
        if screen.curtain:
            self._draw_curtain(screen)
            return
        self._fill_panels(screen)
        if self._leaves.currentWidget() is self.curtain:
            self._leaves.setCurrentWidget(self._table)
            self._lookout.seat(screen)
            self._home_focus()

    def _draw_curtain(self, screen: Screen) -> None:
        if self._shown:
            side = self._shown.view.side
            self._clear_panels()
            self._lookout.unseat(side)
        self._leaves.setCurrentWidget(self.curtain)
        self.curtain.present(screen, self.controller.title)
        self._enable_commands()
        self.changed.emit()

    def _clear_panels(self) -> None:
        """Leaves no trace of whoever sat here last."""
        self._shown = None
        self._glass.put_down()
        hide_tip()
        self._commands.hide_counters.setChecked(False)
        self.book.use_charts(self.controller.charts)
        self.prompt.clear()
        self.desk.clear()
        self._wing.renew()

    def _fill_panels(self, screen: Screen) -> None:
        before, self._shown = self._shown, screen
        if self.desk.show_display(screen.display, screen.selected) and screen.display:
            self._keep_question_in_sight()
        inspecting = self._wing.inspecting
        self.map.present(_out_of_reach(screen) if inspecting else screen)
        if inspecting and (before is None or screen.view is not before.view):
            self.inspector.inspect(self.controller.subject())
        self.prompt.present(screen)
        self.side.present(screen)
        self.track.present(screen.view)
        self._enable_commands()
        if screen.notice and (before is None or screen.notice is not before.notice):
            self.desk.notice.present(screen.notice)
        if before is None or screen.view is not before.view or screen.selected != before.selected:
            self._glass.refresh()
            self.changed.emit()
        if screen.view.result and not (before and before.view.result):
            self.desk.confirm.hide()
            self._lookout.frame_tracks(screen)
            self._show_result()

    def _order(self, method: Callable[..., None], *arguments: object) -> None:
        """Any deliberate input answers the last notice, and withdraws a question to confirm."""
        self.desk.notice.dismiss()
        self.desk.confirm.hide()
        had_focus = QApplication.focusWidget()
        method(*arguments)
        if had_focus and not (had_focus.isVisible() and had_focus.isEnabled()):
            self._home_focus()

    def _on_map(self, method: Callable[..., None], *arguments: object) -> None:
        """While the inspector is open, clicks on the map are its own."""
        if not self._wing.inspecting:
            self._order(method, *arguments)

    def _next_unit(self) -> None:
        self._inspect(False)
        self._order(self.controller.next_unit)

    def _home_focus(self) -> None:
        if self.controller.screen.curtain:
            self.curtain.take_keyboard()
        else:
            (self.desk.result.look if self.desk.result.isVisible() else self.map).setFocus()

    def _press(self, key: str) -> None:
        self._order(self.controller.press, key)

    def _pick(self, unit: str) -> None:
        self._order(self.controller.pick, unit)

    def _cancel(self) -> None:
        if not self._wing.inspecting:
            self._order(self.controller.cancel)
        elif not self.inspector.cancel():
            self._inspect(False)

    def _find(self, unit: str) -> None:
        units = self.controller.screen.view.units
        if hex := next((each.hex for each in units if each.id == unit), None):
            self._lookout.point_out((hex,))
        self._pick(unit)

    def _keep_question_in_sight(self) -> None:
        self._lookout.keep_question_in_sight(self.controller.screen)

    def _inspect(self, on: bool) -> None:
        """The menu's entries are shared with other pages."""
        if self.isVisible() and self._shown and on != self._wing.inspecting:
            self._glass.put_down()
            self.inspector.inspect(self.controller.subject())
            self._wing.show_inspector(on)
            self.controller.hover("")
            self._fill_panels(self.controller.screen)
            self.map.setFocus()

    def _search(self) -> None:
        self._inspect(True)
        if self.inspector.isVisible():
            self.inspector.start_finding()

    def _primary(self) -> str | None:
        screen = self.controller.screen
        on_card = [b for block in screen.card if isinstance(block, Buttons) for b in block.buttons]
        return next((b.key for b in screen.buttons + on_card if b.primary and b.enabled), None)

    def _go_on(self) -> None:
        if key := self._primary():
            self._press(key)

    def _hover(self, hex: str) -> None:
        if self._shown and not self._wing.inspecting:
            self.controller.hover(hex)
            self._glass.point_at(hex)

    def _show_result(self) -> None:
        view = self.controller.screen.view
        if view.result:
            self._glass.put_down()
            self.desk.result.present(view, view.result)

    def _show_records(self, tab: int) -> None:
        self._inspect(False)
        self.side.records.setCurrentIndex(tab)
        self.side.records.currentWidget().setFocus()

    def _panels(self) -> tuple[QWidget, ...]:
        desk, side = self.desk, self.side
        slips = desk.result, desk.confirm, desk.notice
        asking = desk.display, side.card, self.prompt
        return self.map, *slips, *asking, desk.stack, side.records, self.inspector, self.book

    def focusNextPrevChild(self, next: bool) -> bool:
        return focus_along(self._panels(), next) or super().focusNextPrevChild(next)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape or self._shown is None:
            super().keyPressEvent(event)
        elif self.map.hasFocus() and self.desk.result.isHidden():
            self._cancel()
        else:
            self.desk.result.hide()
            self.desk.confirm.hide()
            self.map.setFocus()


def _out_of_reach(screen: Screen) -> Screen:
    """The position, with nothing to click or drag."""
    return replace(screen, glows=[], ready=frozenset(), selected=frozenset())
