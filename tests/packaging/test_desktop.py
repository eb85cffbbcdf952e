"""A double click on a file, as each kind of desktop passes it on."""

import os
import subprocess
import sys

import pytest

from tests.paths import ROOT

SAVE = ROOT / "tests/samples/save-1-strike.straits"
# In a process of its own, since the tests' application is a plain one.
FINDER = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from straits.ui.window import app
from straits.ui.window.app import Application
from straits.ui.window.main_window import MainWindow

def double_click():
    window = next(w for w in qt.topLevelWidgets() if isinstance(w, MainWindow))
    qt.sendEvent(qt, QFileOpenEvent(sys.argv[1]))
    qt.exit(0 if window.controller else 1)

qt = Application([])
QTimer.singleShot(0, double_click)
sys.exit(app.run(None))
"""


LAUNCHER = """
import sys
from PySide6.QtWidgets import QApplication
from straits import cli
from straits.ui.window.main_window import MainWindow

def look(qt):
    window = next(w for w in qt.topLevelWidgets() if isinstance(w, MainWindow))
    return 0 if window.start.notice.isVisible() else 1

QApplication.exec = look
cli.main(["--window", sys.argv[1]])
"""
pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="Only Linux lets a test move the user's folders."
)


def status(script, file):
    variables = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    variables |= {"HOME": str(file.parent), "QT_QPA_PLATFORM": "offscreen"}
    variables["PYTHONPATH"] = str(ROOT / "app")
    return subprocess.call([sys.executable, "-c", script, file], env=variables, timeout=60)


def test_a_save_that_macos_hands_over_is_opened(tmp_path):
    save = tmp_path / SAVE.name
    save.write_bytes(SAVE.read_bytes())
    assert status(FINDER, save) == 0


def test_a_bad_file_from_a_launcher_is_refused_in_the_window(tmp_path):
    (tmp_path / "bad.straits").write_text("junk")
    assert status(LAUNCHER, tmp_path / "bad.straits") == 0
