"""Shows the replay of a game."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QPushButton, QStackedLayout, QWidget

from straits.control.replay.controller import ReplayController
from straits.control.replay.dice_statistics import dice_statistics
from straits.control.screen import Notice
from straits.ui.pages import Page
from straits.ui.pages.play.cameras import SideCameras
from straits.ui.pages.play.play_area import PlayArea, StackViewerTracker
from straits.ui.pages.play.sidebar import Sidebar
from straits.ui.pages.replay.dice import DicePanel
from straits.ui.pages.replay.playback_bar import PlaybackBar
from straits.ui.panels.curtain import ReplayCurtain
from straits.ui.panels.prompt_bar import TitleBadge
from straits.ui.widgets.icons import WarningSign
from straits.ui.widgets.layouts import StyledFrame, column, container, row, scroll_area
from straits.ui.widgets.menu_commands import MenuCommands, connect_commands
from straits.ui.widgets.plain_text import button, caption, hide_tip, label, tip

SETTLE_MS = 120
"""While the slider is dragged only the map follows it; the log waits until it rests so long."""


class ReplayPage(Page):
    """Shows each `Screen` of a `ReplayController`, with the playback bar beneath."""

    controller: ReplayController
    play_asked = Signal()
    closed = Signal()

    def __init__(self, commands: MenuCommands) -> None:
        super().__init__(commands)
        self.sidebar = Sidebar()
        self.area = PlayArea(commands, playing=False)
        self.map = self.area.map
        self.dice, self.playback = DicePanel(), PlaybackBar(lambda: self.area.scene.playing)
        self.curtain = ReplayCurtain(self.closed.emit)
        self.sidebar.records.addTab(scroll_area(self.dice), "Dice")
        self._stack_tracker, self._cameras = StackViewerTracker(self.area), SideCameras(self.map)
        self._settle = QTimer(self, singleShot=True, interval=SETTLE_MS)
        self._bar, self._warning = self._top_bar(), self._warning_strip()
        splitter = self.area.between(self.book, self.sidebar)
        parts = self._bar, self._warning, splitter, self.playback
        self._game_page = container(column(*parts, grow=splitter))
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._game_page)
        self._pages.addWidget(self.curtain)
        self._connect(commands)

    def _top_bar(self) -> QWidget:
        self._badge, self._name = TitleBadge(), label(kind="heading")
        self._name.setMinimumWidth(1)
        self._seen_as, self._viewers = caption(""), row(gap=4)
        self.viewers: dict[str, QPushButton] = {}
        self.guesses = button("Computer's guess", self._show_guesses)
        self.guesses.setCheckable(True)
        self.guesses.setToolTip(tip("Show where the computer believed its enemy to be"))
        self.play_on = button("Play on from here", self.play_asked.emit)
        self.play_on.setToolTip(tip("Begin a new game at this step, with fresh dice"))
        self.leave = button("Close", self.closed.emit)
        words = column(None, self._seen_as, self._name, None)
        parts = self._badge, 8, words, self._viewers, 14, self.guesses, self.play_on, self.leave
        return container(row(*parts, gap=6, margins=(0, 0, 10, 0), grow=words), "bar")

    def _warning_strip(self) -> QWidget:
        self.caveat, strip = label(), StyledFrame("notice")
        parts = WarningSign(), self.caveat
        strip.setLayout(row(*parts, gap=8, margins=(14, 6, 6, 6), grow=self.caveat))
        return strip

    def _connect(self, commands: MenuCommands) -> None:
        self.playback.moved.connect(self._present)
        self._settle.timeout.connect(self._fill_sidebar)
        self.curtain.lifted.connect(lambda: self._look_as(*self.controller.viewers))
        self.map.hovered.connect(self._hover)
        self.sidebar.log.hexes_asked.connect(self._cameras.point_out)
        self.sidebar.forces.picked.connect(self._find)
        for panel in self.sidebar.log, self.area.stack.about:
            panel.rule_asked.connect(self.book.show_rule)
        self.book.closed.connect(self.map.setFocus)
        records = enumerate((commands.log, commands.forces, commands.score))
        self._handlers: dict[QAction, Callable[[], object]] = {
            **self.area.zoom_commands,
            commands.tables: self.book.show_tables,
            commands.next_panel: self._focus_next_panel,
            **{action: partial(self.sidebar.records.setCurrentIndex, n) for n, action in records},
        }
        connect_commands(self, self._handlers)

    def start(self, controller: ReplayController) -> None:
        """Shows a replay. The page must have its size by now."""
        self.controller = self.playback.controller = self._stack_tracker.controller = controller
        self._name.setText(controller.title)
        self.caveat.setText(controller.caveat)
        self._warning.setVisible(bool(controller.caveat))
        if controller.guarded and not controller.can_play_on:
            why_not = "Not before the verdict: it would show the enemy's secrets"
            self.play_on.setToolTip(tip(why_not))
        self._offer_viewers()
        self.guesses.setVisible(controller.has_guesses)
        self.area.start(controller.data)
        self.book.use_tables(controller.reference_tables, controller.data)
        self.area.clear()
        hide_tip()
        if controller.asking:
            self.curtain.present(controller.curtain, controller.title)
            self._pages.setCurrentWidget(self.curtain)
            self.resume()
        else:
            self._show_replay()

    def resume(self) -> None:
        """Takes the keyboard and the menus, on coming to the front."""
        self._enable_commands()
        (self.curtain.leave if self.controller.asking else self.playback.slider).setFocus()

    def _enable_commands(self) -> None:
        commands, asking = self._commands, self.controller.asking
        commands.allow(playing=False, curtained=asking)
        views = commands.hide_counters, commands.minimap, commands.animate
        for action in *self._handlers, *views, commands.export, commands.print:
            action.setEnabled(not asking)
        self.area.restrict()

    def warn(self, text: str) -> None:
        (self.curtain if self.controller.asking else self.area).notice.present(Notice(text))

    def _offer_viewers(self) -> None:
        controller = self.controller
        if not controller.guarded and len(controller.viewers) > 1:
            for viewer, name in controller.viewers.items():
                self.viewers[viewer] = button(name, partial(self._look_as, viewer))
                self.viewers[viewer].setCheckable(True)
                self._viewers.addWidget(self.viewers[viewer])

    def _look_as(self, viewer: str) -> None:
        was_asking = self.controller.asking
        self.controller.look_as(viewer)
        if was_asking:
            self._show_replay()
        else:
            self._present()

    def _show_guesses(self) -> None:
        self.controller.show_guesses(self.guesses.isChecked())
        self._present()

    def _show_replay(self) -> None:
        self._present()
        self._pages.setCurrentWidget(self._game_page)
        held = [unit.hex for unit in self.controller.screen.view.units if unit.hex]
        inset = list(filter(self.controller.data.board.on_inset, held))
        if 2 * len(inset) > len(held):
            self.map.frame(inset)
        else:
            self.map.frame(held, whole=True)
        self.resume()

    def _present(self) -> None:
        controller = self.controller
        surface = self.area.surface
        self.area.show_panels(controller.screen)
        if self.area.surface is not surface:
            self._stack_tracker.hide_viewer()
            self._enable_commands()
        self.map.present(controller.screen)
        self._badge.present(controller.screen.view)
        self.playback.present()
        self._stack_tracker.refresh()
        self.play_on.setEnabled(controller.can_play_on)
        self._seen_as.setText(f"Replay · {controller.viewers[controller.viewer]}".upper())
        for viewer, choice in self.viewers.items():
            choice.setChecked(viewer == controller.viewer)
        if self.playback.slider.isSliderDown():
            self._settle.start()
        else:
            self._fill_sidebar()

    def _fill_sidebar(self) -> None:
        self.sidebar.present(self.controller.screen)
        self.dice.present(dice_statistics(self.controller.screen.view))

    def _hover(self, hex: str) -> None:
        if not self.controller.asking:
            self._stack_tracker.point_at(hex)

    def _find(self, id: str) -> None:
        units = self.controller.screen.view.units
        self._cameras.point_out(tuple(unit.hex for unit in units if unit.id == id and unit.hex))

    def _panels(self) -> tuple[QWidget, ...]:
        if self.controller.asking:
            return (self.curtain,)
        return self.playback, self.map, self.area.notice, self.sidebar.records, self._bar, self.book

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.resume()
        elif self.controller.asking or not self.playback.press(event.key()):
            super().keyPressEvent(event)
