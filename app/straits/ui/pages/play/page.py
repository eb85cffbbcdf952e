"""Shows a game in play."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QApplication, QStackedLayout, QWidget

from straits.control.commands import Command
from straits.control.guide import GuideStore
from straits.control.play.controller import PlayController
from straits.control.screen import Buttons, Curtain, Notice, Screen
from straits.registry import GAMES
from straits.ui.pages import Page
from straits.ui.pages.play.cameras import SideCameras
from straits.ui.pages.play.computer_runner import ComputerRunner
from straits.ui.pages.play.confirmed_commands import ConfirmedCommands
from straits.ui.pages.play.guide_presenter import GuidePresenter
from straits.ui.pages.play.map_aids import MapAidCommands
from straits.ui.pages.play.notes_panel import NotesPanel
from straits.ui.pages.play.play_area import PlayArea, StackViewerTracker
from straits.ui.pages.play.sidebar import Sidebar, SidebarStack
from straits.ui.panels.curtain import CurtainPage
from straits.ui.panels.inspector import InspectorPanel
from straits.ui.panels.prompt_bar import PromptBar
from straits.ui.panels.turn_track import TurnTrack
from straits.ui.widgets.layouts import column, container
from straits.ui.widgets.menu_commands import MenuCommands, connect_commands
from straits.ui.widgets.plain_text import hide_tip

if TYPE_CHECKING:
    from straits.control.mail.controller import MailController
    from straits.ui.panels.mail_bar import MailBar


class PlayPage(Page):
    """Shows each `Screen` of one game, and passes clicks, keys and commands to its controller."""

    controller: PlayController
    changed = Signal()

    def __init__(self, commands: MenuCommands) -> None:
        super().__init__(commands)
        self.prompt = PromptBar(commands.undo, commands.redo, commands.this_rule)
        self.area = PlayArea(commands)
        self.map = self.area.map
        self._sidebars = SidebarStack(self.map)
        self.track = TurnTrack()
        self.guide = GuidePresenter(self.prompt, commands, self._home_focus)
        # Below the log, the guide's card covers nothing and moves nothing that is clicked.
        beside = container(column(self._sidebars, self.guide.card, grow=self._sidebars))
        self.splitter = middle = self.area.between(self.book, beside)
        self._rows = column(self.prompt, middle, self.track, grow=middle)
        self._game_page = container(self._rows)
        self.mail_bar: MailBar | None = None
        self.curtain = CurtainPage()
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._game_page)
        self._pages.addWidget(self.curtain)
        self._cameras = SideCameras(self.map)
        self._confirmed = ConfirmedCommands(self, commands, self.area.confirm, self._send)
        self._computer = ComputerRunner(self, commands, self._send)
        self._aids = MapAidCommands(self, commands, self._send)
        self._was_asked = False
        """Whether the last screen put a question to a person."""
        self._shown: Screen | None = None
        """What the panels show, which behind the curtain is nothing."""
        self._allowed: object = None
        """What the menus were last set for as a whole, which few screens change."""
        self._stack_tracker = StackViewerTracker(self.area)
        self._connect_panels()
        self._connect_sidebars(self._sidebars)
        self._connect_commands(commands)

    @property
    def sidebar(self) -> Sidebar:
        return self._sidebars.sidebar

    @property
    def inspector(self) -> InspectorPanel:
        return self._sidebars.inspector

    @property
    def notes(self) -> NotesPanel:
        return self._sidebars.notes

    def start(self, controller: PlayController, store: GuideStore) -> None:
        self.controller = self._stack_tracker.controller = self._sidebars.controller = controller
        self._confirmed.start(controller)
        self._computer.start(controller)
        self._aids.start(controller)
        self.guide.start(controller, store)
        self.book.use_tables(controller.reference_tables, controller.data)
        self.area.start(controller.data)
        controller.subscribe(self._present)
        self._present(controller.screen)

    def add_mail_bar(self, controller: "MailController") -> None:
        """Readies the page for a game by mail. It comes before `start`."""
        from straits.ui.pages.play.mail_presenter import connected_mail_bar

        self.mail_bar = connected_mail_bar(self, controller, self._commands, self._send)
        self._rows.insertWidget(self._rows.indexOf(self.track), self.mail_bar)
        # The map gives up the room, so that the window still fits a small screen.
        self.area.setMinimumHeight(self.area.minimumHeight() - self.mail_bar.minimumHeight())

    def resume(self) -> None:
        """Takes the keyboard and the menus, on coming to the front."""
        self._allowed = None
        self._enable_commands()
        self._home_focus()

    def frame(self) -> None:
        """Aims the map at where play is. The page must have its size by now."""
        self._cameras.frame_start(self.controller.screen)
        self._cameras.frame_recap(self.controller.screen)
        self.map.zoom.finish_glide()

    def warn(self, text: str) -> None:
        (self.curtain if self.controller.screen.curtain else self.area).notice.present(Notice(text))

    def _enable_commands(self) -> None:
        screen, commands = self.controller.screen, self._commands
        if (allowed := (screen.curtain is not None, self.area.surface)) != self._allowed:
            self._allowed = allowed
            commands.allow(playing=True, curtained=screen.curtain is not None)
        commands.inspect.setChecked(self._sidebars.inspecting)
        commands.notes.setChecked(self._sidebars.noting)
        if screen.curtain:
            return
        playing = screen.view.result is None
        noting = self._sidebars.noting
        commands.undo.setEnabled(bool(self.notes.editor.deleted) if noting else screen.can_undo)
        commands.redo.setEnabled(screen.can_redo and not noting)
        self._aids.allow()
        targets = (lit.style == "target" for lit in screen.highlights)
        commands.next_unit.setEnabled(bool(screen.ready) or any(targets))
        commands.go_on.setEnabled(self._primary() is not None)
        self._confirmed.allow(playing)
        self._computer.allow(playing)
        commands.standing_orders.setEnabled(self.controller.can_give_orders)
        commands.standing_orders.setChecked(self.controller.giving_orders)
        commands.result.setEnabled(not playing)
        commands.guide.setEnabled(playing)
        self.area.restrict()

    def _primary(self) -> Command | None:
        screen = self.controller.screen
        on_card = [b for block in screen.card if isinstance(block, Buttons) for b in block.buttons]
        return next((b.command for b in screen.buttons + on_card if b.primary and b.enabled), None)

    def _present(self, screen: Screen) -> None:
        self._computer.start_new_task()
        if screen.curtain:
            self._draw_curtain(screen, screen.curtain)
            return
        self._fill_panels(screen)
        self._aids.pace_playback(self.area.scene.time_left)
        if self._pages.currentWidget() is self.curtain:
            self._pages.setCurrentWidget(self._game_page)
            self._cameras.restore(screen)
            self._cameras.frame_recap(screen)
            self._home_focus()

    def _draw_curtain(self, screen: Screen, curtain: Curtain) -> None:
        shown, self._shown = self._shown, None
        self._pages.setCurrentWidget(self.curtain)
        if shown:
            self._clear_panels()
            self._cameras.store(shown.view.side)
        self.guide.present(screen)
        self.curtain.present(curtain, self.controller.title)
        if screen.notice:
            self.curtain.notice.present(screen.notice)
        self._enable_commands()
        self.changed.emit()

    def _clear_panels(self) -> None:
        """Leaves no trace of the last player's view."""
        self._stack_tracker.hide_viewer()
        hide_tip()
        self._commands.hide_counters.setChecked(False)
        self.book.use_tables(self.controller.reference_tables, self.controller.data)
        self.prompt.clear()
        self.area.clear()
        self._sidebars.renew()

    def _fill_panels(self, screen: Screen) -> None:
        before, self._shown = self._shown, screen
        if screen.map_replaced and not (before and before.map_replaced):
            self._stack_tracker.hide_viewer()
            self._sidebars.setCurrentWidget(self.sidebar)
        if self.area.show_panels(screen) and self.area.below:
            self._keep_question_in_sight()
        inspecting, no_orders = self._sidebars.inspecting, self._sidebars.takes_clicks
        self.map.present(_unclickable(screen) if no_orders else screen)
        self.area.to_act.present(None if no_orders or screen.map_replaced else screen)
        asked, self._was_asked = (
            self._was_asked,
            not (self.controller.watching or self.controller.playing_back),
        )
        handed_back = not asked and not screen.highlights
        # At sea a turn can pass on the player's own order, and hexes are lit in most turns.
        fresh = not asked or (before and screen.recap != before.recap)
        due = handed_back or (fresh and _asks_for_courses(screen))
        if before and due and self._was_asked and self.controller.last_turn_shown:
            self._cameras.frame_recap(screen)
        if inspecting and (before is None or screen.view is not before.view):
            self.inspector.inspect(self.controller.inspected_map())
        if self._sidebars.noting and before and screen.view is not before.view:
            self.notes.present()
        self.prompt.present(screen)
        if not self.controller.playing_back:
            self.guide.present(screen, inspecting)
        self.sidebar.present(screen)
        self.track.present(screen.view)
        if self.mail_bar and screen.mail:
            self.mail_bar.present(screen.mail)
        self._enable_commands()
        if screen.notice and (before is None or screen.notice is not before.notice):
            self.area.notice.present(screen.notice)
        if before is None or screen.view is not before.view or screen.selected != before.selected:
            self._stack_tracker.refresh()
            self.changed.emit()
        if screen.view.result and not (before and before.view.result):
            self.area.confirm.hide()
            self._cameras.frame_tracks(screen)
            self.area.scene.when_played(self._show_result)
        # Or the map would have the panels painted before they are laid out, and again after.
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def _switch(self, panel: QWidget, on: bool) -> None:
        """Puts the inspector or the notes in the sidebar's place, or brings the sidebar back."""
        sidebars, panel = self._sidebars, panel if on else self.sidebar
        if self._shown is None or panel is sidebars.currentWidget():
            return
        self._stack_tracker.hide_viewer()
        if sidebars.noting:
            self.notes.cancel()
        if sidebars.inspecting or isinstance(panel, InspectorPanel):
            self.inspector.inspect(self.controller.inspected_map())
            self._aids.exchange_overlays(self.inspector.inspector, panel is self.inspector)
        sidebars.setCurrentWidget(panel)
        self.controller.hover("")
        self._fill_panels(self.controller.screen)
        (self.notes.text if sidebars.noting and self.map.isHidden() else self.map).setFocus()

    def _show_sidebar(self) -> None:
        self._switch(self.sidebar, True)

    def _show_result(self) -> None:
        view = self.controller.screen.view
        if view.result:
            self._stack_tracker.hide_viewer()
            self.area.result.present(view, view.result, GAMES[self.controller.data.setup.game])

    def _keep_question_in_sight(self) -> None:
        self._cameras.keep_question_in_sight(self.controller.screen)

    def _send(self, method: Callable[..., None], *arguments: object) -> None:
        """Calls a method of the controller, first putting away any notice or confirmation."""
        self.area.notice.dismiss()
        self.area.confirm.hide()
        had_focus = QApplication.focusWidget()
        method(*arguments)
        if had_focus and not (had_focus.isVisible() and had_focus.isEnabled()):
            self._home_focus()

    def _home_focus(self) -> None:
        if self.controller.screen.curtain:
            self.curtain.take_keyboard()
        else:
            (self.area.result.look if self.area.result.isVisible() else self.map).setFocus()

    def _connect_panels(self) -> None:
        self.map.clicked.connect(lambda *where: self._on_map(self.controller.click, *where))
        self.map.drag_started.connect(lambda *what: self._send(self.controller.begin_drag, *what))
        self.map.dropped.connect(lambda hex: self._send(self.controller.drop, hex))
        self.map.cancelled.connect(lambda: self._on_map(self.controller.cancel))
        self.area.panels.signals.cancelled.connect(self._cancel)
        self.map.hovered.connect(self._hover)
        display = self.area.display
        display.assigned.connect(lambda *what: self._send(self.controller.assign, *what))
        self.curtain.lifted.connect(lambda: self.controller.lift())
        for pressed in self.prompt.pressed, display.pressed, self.area.panels.signals.pressed:
            pressed.connect(self._press)
        for picked in self.area.stack.picked, display.picked, self.area.panels.signals.picked:
            picked.connect(self._pick)
        for panel in self.area.notice, self.area.stack.about, self.guide.card:
            panel.rule_asked.connect(self.book.show_rule)
        self.book.opened.connect(self._keep_question_in_sight, Qt.ConnectionType.QueuedConnection)
        self.book.closed.connect(self._close_book)
        for answer in self.area.confirm.no, self.area.result.look:
            answer.clicked.connect(lambda: self.map.setFocus())
        self.area.result.new_game_asked.connect(self._commands.new.trigger)

    def _connect_sidebars(self, sidebars: SidebarStack) -> None:
        sidebars.pressed.connect(self._press)
        sidebars.picked.connect(self._pick)
        sidebars.unit_asked.connect(self._find)
        sidebars.hexes_asked.connect(self._cameras.point_out)
        sidebars.rule_asked.connect(self.book.show_rule)
        sidebars.closed.connect(self._show_sidebar)

    def _connect_commands(self, commands: MenuCommands) -> None:
        records = enumerate((commands.log, commands.forces, commands.score))
        handlers: dict[QAction, Callable[[], object]] = {
            commands.undo: self._undo,
            commands.redo: lambda: self._send(self.controller.redo),
            commands.next_unit: self._next_unit,
            commands.go_on: self._go_on,
            commands.standing_orders: self._switch_orders,
            commands.result: self._show_result,
            **self.area.zoom_commands,
            commands.tables: self.book.show_tables,
            commands.inspect: lambda: self._switch(self.inspector, commands.inspect.isChecked()),
            commands.notes: lambda: self._switch(self.notes, commands.notes.isChecked()),
            commands.find: self._search,
            commands.next_panel: self._focus_next_panel,
            commands.this_rule: lambda: self.book.show_rule(self.controller.screen.view.rule),
            **{action: partial(self._show_records, tab) for tab, action in records},
        }
        connect_commands(self, handlers)

    def _on_map(self, method: Callable[..., None], *arguments: object) -> None:
        """Sends a click on the map to the controller, unless a panel is open that takes it."""
        if not self._sidebars.takes_clicks:
            self._send(method, *arguments)

    def _close_book(self) -> None:
        self.map.setFocus()
        self.splitter.refresh()
        self._cameras.fill_view()

    def _undo(self) -> None:
        self._send(self.notes.undo if self._sidebars.noting else self.controller.undo)

    def _switch_orders(self) -> None:
        on = not self.controller.giving_orders
        self._show_sidebar()
        self._send(self.controller.show_orders, on)

    def _next_unit(self) -> None:
        self._show_sidebar()
        self._send(self.controller.next_unit, self.map.hex_in_view())
        for hex in self.controller.screen.focus[:1]:
            self.map.move_cursor(hex)

    def _press(self, command: Command) -> None:
        """Sends a button's command. A task force display opened by keyboard takes the focus."""
        display = self.area.display
        follow = display.isHidden() and not self.map.hasFocus()
        self._send(self.controller.press, command)
        if follow and not display.isHidden():
            display.take_keyboard()

    def _pick(self, unit: str) -> None:
        self._send(self.controller.pick, unit)

    def _cancel(self) -> None:
        if not self._sidebars.takes_clicks:
            self._send(self.controller.cancel)
        elif not (self.notes if self._sidebars.noting else self.inspector).cancel():
            self._show_sidebar()

    def _find(self, unit: str) -> None:
        units = self.controller.screen.view.units
        if hex := next((each.hex for each in units if each.id == unit), None):
            self._cameras.point_out((hex,))
        if not self.controller.screen.spread:  # There, a pick costs a step.
            self._pick(unit)

    def _search(self) -> None:
        self._switch(self.inspector, True)
        if self.inspector.isVisible():
            self.inspector.focus_search()

    def _go_on(self) -> None:
        if command := self._primary():
            self._press(command)

    def _hover(self, hex: str) -> None:
        if self._shown and not self._sidebars.takes_clicks:
            self.controller.hover(hex)
            self._stack_tracker.point_at(hex)

    def _show_records(self, tab: int) -> None:
        self._show_sidebar()
        self.sidebar.records.setCurrentIndex(tab)
        self.sidebar.records.currentWidget().setFocus()

    def _panels(self) -> tuple[QWidget, ...]:
        if self._shown is None:
            return ()
        area, side = self.area, self.sidebar
        slips = area.result, area.confirm, area.notice
        asking = *filter(None, [area.below]), side.card, self.prompt, self.guide.card
        instead = [self._sidebars] if self._sidebars.takes_clicks else []
        return (
            area.surface,
            *slips,
            *asking,
            area.stack,
            side.records,
            *instead,
            *filter(None, [self.mail_bar]),
            self.book,
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape or self._shown is None:
            super().keyPressEvent(event)
        elif self.map.hasFocus() and self.area.result.isHidden():
            self._cancel()
        else:
            self.area.result.hide()
            self.area.confirm.hide()
            self.map.setFocus()


def _asks_for_courses(screen: Screen) -> bool:
    return any(unit.kind == "force" and unit.id in screen.ready for unit in screen.view.units)


def _unclickable(screen: Screen) -> Screen:
    """Returns the same screen with nothing to click or drag."""
    return replace(screen, highlights=[], ready=frozenset(), selected=frozenset())
