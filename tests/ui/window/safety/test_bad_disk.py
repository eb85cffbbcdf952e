"""A full disk and a read-only folder, which really refuse: a child process is limited."""

import contextlib
import errno
import multiprocessing
import os
import signal
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication

import straits
from straits.files import scenarios
from straits.ui.export.print_and_play.dialog import PrintDialog
from straits.ui.widgets import dialogs
from tests.kills import PRELOADED, start
from tests.ui.window.safety.user import autosaved, move, read_only, rename, told

resource = pytest.importorskip("resource", reason="Windows cannot limit the size of files.")
ASKED_FOR = "saving a game", "picture", "saving a setup", "units"
STRIKE = next(each.id for each in straits.scenarios() if each.game == "strike")


@contextlib.contextmanager
def full(home):
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20, limits[1]))
    yield "the disk has no room"
    resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def contents(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}


def write_everything(window, home, step):
    """Each kind of file once. Returns what the print dialog says, if it stays open."""
    window.show_play()
    window.controller.undo() if window.controller.screen.can_undo else move(window)
    window.commands.save.trigger()
    window.commands.export.trigger()
    window.commands.back_to_editor.trigger()
    rename(window, step)
    window.commands.save.trigger()
    window.commands.export_units.trigger()
    window.preferences.appearance = "light" if step == "first" else "dark"
    printing = PrintDialog(window, straits.new_game(STRIKE).data)
    printing._choose_file = lambda: home / "print.pdf"
    printing._print()
    return "" if printing.written else printing.summary.text()


def go_through(trouble, home):
    QApplication([])
    dialogs.file_to_save = lambda *_: home / "ours.straits"
    dialogs.setup_to_save = lambda *_: home / "ours.toml"
    dialogs.file_to_export = lambda *_: home / "map.svg"
    dialogs.units_to_export = lambda *_: home / "units.csv"
    window = start(home)
    window.edit("singapore/island")
    window.new_game("singapore/island", {}, seed=1)
    assert write_everything(window, home, "first") == ""
    assert told(window) == {}
    before = contents(home)
    with trouble(home) as cause:
        assert cause in write_everything(window, home, "second")
        warnings = told(window)
        assert warnings.keys() == {"autosave", "draft", "settings", *ASKED_FOR}
        assert "the disk is full, or the folder is read-only" in warnings.pop("settings")
        assert all(cause in words for words in warnings.values()), warnings
        for alert in list(window.alerts.shown.values()):
            alert.dismiss.click()
        move(window)
        rename(window, "third")
        window.write_monitor.retry()
        assert told(window) == {}
    assert contents(home) == before
    window.write_monitor.retry()
    assert [" again" in words for words in told(window).values()] == [True] * 3
    assert autosaved(window).record == window.controller._game.record
    assert scenarios.read_setup(window.setups.drafts.latest().path).title == "third"
    assert "appearance=dark" in (home / "settings.ini").read_text()
    assert window.save()
    assert "is saved" in told(window)["saving a setup"]
    return "done"


@pytest.mark.parametrize("trouble", [full, read_only])
def test_no_file_is_harmed_and_the_user_is_told_once(trouble):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(PRELOADED)
    # Not tmp_path, which only its owner may enter.
    with tempfile.TemporaryDirectory() as home, ProcessPoolExecutor(1, context) as child:
        assert child.submit(go_through, trouble, Path(home)).result(120) == "done"


def test_a_disk_that_fills_at_the_last_moment_is_named(window, monkeypatch):
    def refuse(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    window.new_game("singapore/island", {}, seed=1)
    monkeypatch.setattr(os, "fsync", refuse)
    move(window)
    assert "the disk is full" in told(window)["autosave"]
    monkeypatch.undo()
    assert window.close(), "Quitting tries once more, and has nothing to ask."
    assert autosaved(window).can_undo
