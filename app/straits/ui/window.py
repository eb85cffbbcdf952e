"""The main window: it turns the pages, and opens and saves games."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QAction, QCloseEvent, QIcon
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget

import straits
from straits.control.autosave import Autosave
from straits.control.play import PlayController
from straits.files.opening import open_game
from straits.files.saves import SUFFIX, Game
from straits.ui import dialogs, help, theme
from straits.ui.commands import Commands
from straits.ui.play import PlayPage
from straits.ui.preferences import Preferences
from straits.ui.render import render
from straits.ui.start import StartPage
from straits.ui.widgets.plain import literal


class MainWindow(QMainWindow):
    def __init__(self, settings: QSettings, autosave_folder: Path) -> None:
        super().__init__()
        self.preferences = Preferences(settings)
        self.autosave = Autosave(autosave_folder)
        self.controller: PlayController | None = None
        self._dress()
        self.setWindowIcon(QIcon(str(Path(__file__).with_name("icon.svg"))))
        self.commands = Commands(self)
        self.start = StartPage(self.commands)
        self.play = PlayPage(self.commands)
        self.pages = QStackedWidget()
        self.pages.addWidget(self.start)
        self.pages.addWidget(self.play)
        self.setCentralWidget(self.pages)
        self._connect()
        self._restore_layout()
        self.show_start()

    def _connect(self) -> None:
        commands = self.commands
        for action, method in (
            (commands.new, self.show_start),
            (commands.open, self._choose_and_open),
            (commands.save, self.save),
            (commands.save_as, self.save_as),
            (commands.export, self._export),
            (commands.quit, self.close),
            (commands.full_screen, self._toggle_full_screen),
            (commands.rulebook, lambda: self.page.book.show_contents()),
            (commands.keys, lambda: help.show_keys(self)),
            (commands.about, lambda: help.show_about(self)),
        ):
            action.triggered.connect(lambda _=False, method=method: method())
        commands.recent.aboutToShow.connect(self._list_recent)
        commands.appearances.triggered.connect(self._choose_appearance)
        QApplication.styleHints().colorSchemeChanged.connect(self._dress)
        self.start.briefing.begun.connect(self.new_game)
        self.start.opened.connect(self.open)
        self.start.recovered.connect(self.recover)
        self.start.resumed.connect(self._show_play)
        self.play.changed.connect(self._name_window)

    @property
    def page(self) -> StartPage | PlayPage:
        return self.play if self.pages.currentWidget() is self.play else self.start

    def show_start(self) -> None:
        self.pages.setCurrentWidget(self.start)
        playing = self.controller.title if self.controller else ""
        recovery = None if playing else self.autosave.latest()
        self.start.offer(playing, recovery, self.preferences.recent())
        self.commands.allow(playing=False)
        self._name_window()

    def _show_play(self) -> None:
        self.pages.setCurrentWidget(self.play)
        self.play.resume()
        self._name_window()

    def _name_window(self) -> None:
        controller = self.controller if self.page is self.play else None
        if controller is None:
            self.setWindowTitle("Straits")
            return
        name = controller.path.name if controller.path else controller.title
        self.setWindowTitle(f"{name}[*] – Straits")
        self.setWindowModified(controller.unsaved)

    def new_game(self, scenario: str, options: dict[str, bool], seed: int | None = None) -> None:
        self._take_up(lambda: straits.new_game(scenario, seed, options), None)

    def open(self, path: Path) -> None:
        """A save or a setup. Saving never writes over a setup."""
        home = path if path.suffix.lower() == SUFFIX else None
        if self._take_up(lambda: open_game(path), home):
            self.preferences.note_recent(path)

    def recover(self, path: Path) -> None:
        self._take_up(lambda: straits.load_game(path), path)

    def _take_up(self, load: Callable[[], Game], path: Path | None) -> bool:
        try:
            game = load()
        except straits.FileError as error:
            self.page.warn(f"That cannot be opened. {error}")
            return False
        if not self._may_leave("The start screen offers to continue only the latest game."):
            return False
        self.controller = PlayController(game, self.autosave, path)
        self.pages.setCurrentWidget(self.play)
        self.play.start(self.controller)
        self._show_play()
        self.play.frame()
        return True

    def _may_leave(self, why: str) -> bool:
        controller = self.controller
        if controller is None or not controller.unsaved or controller.screen.view.result:
            return True
        answer = dialogs.ask_to_save(self, controller.title, why)
        return self.save() if answer == "save" else answer == "discard"

    def save(self) -> bool:
        path = self.controller.path if self.controller else None
        return self._save_to(path) if path else self.save_as()

    def save_as(self) -> bool:
        path = dialogs.file_to_save(self, self._suggestion(SUFFIX))
        return path is not None and self._save_to(path)

    def _save_to(self, path: Path) -> bool:
        try:
            self.play.controller.save(path)
        except straits.FileError as error:
            self.page.warn(f"The game was not saved. {error}")
            return False
        self.preferences.note_recent(path)
        self._name_window()
        return True

    def _suggestion(self, suffix: str) -> Path:
        controller = self.play.controller
        if controller.path:
            return controller.path.with_suffix(suffix)
        name = "-".join(re.findall(r"\w+", controller.title.lower())) or "game"
        return self.preferences.folder() / f"{name}{suffix}"

    def _choose_and_open(self) -> None:
        if path := dialogs.file_to_open(self, self.preferences.folder()):
            self.open(path)

    def _export(self) -> None:
        controller = self.play.controller
        if path := dialogs.file_to_export(self, self._suggestion("")):
            try:
                render(controller.board, path, controller.screen.view)
            except straits.FileError as error:
                self.play.warn(f"The picture was not exported. {error}")

    def _list_recent(self) -> None:
        menu = self.commands.recent
        menu.clear()
        for path in self.preferences.recent():
            action = menu.addAction(literal(path.name))
            action.triggered.connect(lambda _=False, path=path: self.open(path))
        if menu.isEmpty():
            menu.addAction("No files yet").setEnabled(False)

    def _choose_appearance(self, action: QAction) -> None:
        self.preferences.appearance = action.data()
        self._dress()

    def _dress(self) -> None:
        theme.apply(self.preferences.appearance)

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _restore_layout(self) -> None:
        preferences, commands = self.preferences, self.commands
        if not self.restoreGeometry(preferences.layout("window")):
            self.resize(self.screen().availableSize() * 0.85)
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.play.splitter.restoreState(preferences.layout("columns"))
        commands.minimap.setChecked(preferences.switch("minimap", True))
        commands.animate.setChecked(preferences.switch("animate", True))
        for action in commands.appearances.actions():
            action.setChecked(action.data() == preferences.appearance)

    def _remember_layout(self) -> None:
        self.preferences.set_layout("window", self.saveGeometry())
        self.preferences.set_layout("columns", self.play.splitter.saveState())
        self.preferences.set_switch("minimap", self.commands.minimap.isChecked())
        self.preferences.set_switch("animate", self.commands.animate.isChecked())

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.autosave.failed and not self._may_leave("It could not be autosaved."):
            event.ignore()
            return
        self._remember_layout()
        self.autosave.close()
        event.accept()
