"""What a user does and reads in these tests."""

import contextlib
import os

from PySide6.QtWidgets import QApplication

import straits
from straits.control.editing.unit_edits import change_setup


def move(window, start="3403", end="3303"):
    window.controller.click(start)
    window.controller.click(end)


def rename(window, title):
    window.editor.model.do("Rename", change_setup, {"title": title})


def told(window):
    """The words of each alert, once the autosave has been heard from."""
    window.autosave.wait()
    QApplication.processEvents()
    return {topic: alert.words.text() for topic, alert in window.alerts.shown.items()}


def autosaved(window):
    """The open game as its autosave holds it."""
    window.autosave.wait()
    return straits.load_game(window.autosave.path)


@contextlib.contextmanager
def read_only(home):
    folders = [home, *(path for path in home.rglob("*") if path.is_dir())]
    for folder in folders:
        folder.chmod(0o555)
    if root := os.geteuid() == 0:  # Permissions do not bind root.
        os.seteuid(65534)  # The user called nobody.
    yield "read-only"
    if root:
        os.seteuid(0)
    for folder in folders:
        folder.chmod(0o755)
