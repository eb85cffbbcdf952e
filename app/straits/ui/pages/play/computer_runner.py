"""Lets the computer play while the window stays responsive."""

import sys
from collections.abc import Callable
from functools import partial
from threading import Thread

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QWidget

from straits.control.play.computer import AiTask
from straits.control.play.controller import PlayController
from straits.ui.widgets.menu_commands import MenuCommands, connect_commands
from straits.ui.widgets.plain_text import escape_ampersands

POLL_MS = 10
SWITCH_SECONDS = 0.001
"""How long each event waits for the thinking thread. At Python's 5 ms, the map drops frames."""
SECRET_TURN_MS = 1000
"""Secret orders end only on a multiple of this, so that their length tells nothing."""


class ComputerRunner(QObject):
    """Solves the controller's `AiTask` on a thread, paces it, and keeps the computer's menus."""

    _controller: PlayController

    def __init__(self, page: QWidget, commands: MenuCommands, send: Callable[..., None]) -> None:
        super().__init__(page)
        sys.setswitchinterval(SWITCH_SECONDS)
        self._page, self._commands, self._send = page, commands, send
        self._task: AiTask | None = None
        self._clock = QTimer(self, singleShot=True)
        self._clock.timeout.connect(self._poll)
        connect_commands(page, {commands.suggest: lambda: send(self._controller.suggest)})
        levels = commands.levels.actions()
        connect_commands(page, {entry: partial(self._set_level, entry) for entry in levels})

    def start(self, controller: PlayController) -> None:
        self._controller = controller
        self.destroyed.connect(lambda: _stop_thinking(controller))
        self._commands.computer.clear()
        for side in controller.screen.view.sides:
            entry = self._commands.computer.addAction(escape_ampersands(side.name))
            entry.setCheckable(True)
            entry.setData(side.id)
            connect_commands(self._page, {entry: partial(self._give, entry)})

    def _give(self, entry: QAction) -> None:
        self._send(self._controller.give, entry.data(), entry.isChecked())

    def _set_level(self, entry: QAction) -> None:
        self._send(self._controller.set_level, entry.data())

    def allow(self, playing: bool) -> None:
        commands, controller = self._commands, self._controller
        commands.suggest.setEnabled(controller.can_suggest)
        commands.computer.menuAction().setEnabled(playing and controller.has_computer)
        commands.level_menu.menuAction().setEnabled(playing and controller.has_computer)
        for entry in commands.levels.actions():
            entry.setChecked(entry.data() == controller.level)
        for entry in commands.computer.actions():
            entry.setChecked(entry.data() in controller.computer_sides)

    def start_new_task(self) -> None:
        """Sets to work on the controller's task, if that is a new one."""
        if (task := self._controller.task) is self._task:
            if task and not (task.pause or task.unseen) and self._clock.remainingTime() > POLL_MS:
                self._clock.start(POLL_MS)  # The rest of the pause has been skipped.
            return
        self._task = task
        self._clock.stop()
        if task:
            # A daemon, so that quitting never waits for it.
            Thread(target=task.solve, name="computer", daemon=True).start()
            pause = round(task.pause * self._commands.speeds.checkedAction().data())
            self._clock.start(SECRET_TURN_MS if task.unseen else max(pause, POLL_MS))

    def _poll(self) -> None:
        if (task := self._task) is None:
            return
        if not self._page.isVisible() or QApplication.activeModalWidget():
            self._clock.start(SECRET_TURN_MS)  # Nobody is watching, so the game waits.
        elif task.solved:
            self._controller.answer(task)
        else:
            self._clock.start(SECRET_TURN_MS if task.unseen else POLL_MS)


def _stop_thinking(controller: PlayController) -> None:
    if task := controller.task:
        task.dropped = True
