"""Starts the Qt application and its main window."""

import ctypes
import gc
import signal
import sys
from pathlib import Path

from platformdirs import user_documents_path
from PySide6.QtCore import QEvent, QSettings, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from straits.control.storage.shelf import Shelf, default_folder
from straits.files import parsing
from straits.files.game import Game
from straits.ui.window.error_reporter import ErrorReporter
from straits.ui.window.lock_files import QtFileLocks
from straits.ui.window.main_window import MainWindow

NAME = "straits"


def run(path: Path | None, game: Game | None = None) -> int:
    """Show the window, on a save or a setup if one is given, until it is closed.

    `game` is what the file holds, if it has been read already.
    """
    if path and not game and _passed_to_another_copy(path):
        return 0
    app = QApplication.instance() or Application([NAME])
    QApplication.setApplicationName(NAME)
    QApplication.setDesktopFileName(NAME)
    # Qt's loop never lets Python see Ctrl+C. The autosave makes it safe to stop at once.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    settings = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, NAME, NAME)
    setups = user_documents_path() / "Straits"
    window = MainWindow(settings, default_folder(), setups, (path, game) if path and game else None)
    if isinstance(app, Application):
        app.file_asked.connect(window.open)
    ErrorReporter(window.alerts, window.autosave.flush).catch_all()
    window.show()
    if path and not game:  # After the start screen is up, which would clear away a refusal.
        window.open(path)
    QTimer.singleShot(0, lambda: collect_garbage_from_now(window))
    return app.exec()


def _passed_to_another_copy(path: Path) -> bool:
    """Gives a turn file that was double-clicked to the running copy that has its game open."""
    if parsing.archive_kind(path) != "turn":
        return False
    from straits.control.mail.mailbox import Mailbox

    shelf = Shelf(default_folder(), QtFileLocks(default_folder() / "locks"))
    return Mailbox(shelf, Path()).pass_on(path)


def collect_garbage_from_now(window: MainWindow) -> None:
    """Turns garbage collection back on, leaving out all that launch has made."""
    gc.freeze()
    gc.enable()
    window.pages.deleted.connect(_free_memory)


def _free_memory() -> None:
    """Frees a deleted page's map and game, which Python might keep for many minutes."""
    gc.collect()
    if sys.platform == "linux":  # glibc keeps the gaps in its heap until it is asked.
        ctypes.CDLL("libc.so.6").malloc_trim(0)


class Application(QApplication):
    """The Qt application, which passes on the files that the desktop asks it to open."""

    file_asked = Signal(Path)
    """macOS hands over a double-clicked file as an event, and not as an argument."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_asked.emit(Path(event.file()))
            return True
        return super().event(event)
