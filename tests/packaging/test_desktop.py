"""A double click on a file, as each kind of desktop passes it on."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from straits import cli

ROOT = Path(__file__).parents[2]
SAVE = ROOT / "tests/samples/save-1-strike.straits"
# In a process of its own, since the tests' application is a plain one.
FINDER = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from straits.ui import app
from straits.ui.application import Application
from straits.ui.window import MainWindow

def double_click():
    window = next(w for w in qt.topLevelWidgets() if isinstance(w, MainWindow))
    qt.sendEvent(qt, QFileOpenEvent(sys.argv[1]))
    qt.exit(0 if window.controller else 1)

qt = Application([])
QTimer.singleShot(0, double_click)
sys.exit(app.run(None))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the user's folders are moved as Linux does")
def test_a_save_that_macos_hands_over_is_opened(tmp_path):
    variables = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    variables |= {"HOME": str(tmp_path), "QT_QPA_PLATFORM": "offscreen"}
    variables["PYTHONPATH"] = str(ROOT / "app")
    save = tmp_path / SAVE.name
    save.write_bytes(SAVE.read_bytes())
    assert subprocess.call([sys.executable, "-c", FINDER, save], env=variables, timeout=60) == 0


@pytest.mark.parametrize("files", [[], ["no such.straits"]])
def test_a_launcher_leaves_even_a_bad_file_to_the_window(qapp, monkeypatch, files):
    shown = []
    monkeypatch.setattr("gc.disable", lambda: None)
    monkeypatch.setattr("straits.ui.app.run", lambda path: shown.append(path) or 0)
    with pytest.raises(SystemExit, match="0"):
        cli.main(["--window", *files])
    assert shown == [Path(files[0]) if files else None]
