"""The real main window, offscreen, with settings and an autosave folder of its own."""

import pytest
from PySide6.QtCore import QSettings

from straits.ui.widgets import dialogs


@pytest.fixture
def launch(qtbot, tmp_path, bare_tiles):
    """Starts the program. Called again, it starts it again with the same settings.

    A `newcomer` has his own autosaves and settings, in which no guide has been dismissed.
    """
    from straits.registry import GAMES
    from straits.ui.window.main_window import MainWindow

    windows = []

    def start(autosave_folder=tmp_path / "autosave", newcomer=""):
        settings = QSettings(str(tmp_path / f"{newcomer}settings.ini"), QSettings.Format.IniFormat)
        window = MainWindow(settings, autosave_folder / newcomer, tmp_path / "setups")
        for game in () if newcomer else GAMES:
            window.preferences.set_switch(f"guide/{game}/dismissed", True)
        window.commands.animate.setChecked(False)
        window.showNormal()
        window.resize(1366, 768)
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        windows.append(window)
        return window

    yield start
    for window in windows:
        # Not closed, since closing may ask a question.
        window.mail.clock.stop()
        window.write_monitor.close()
        window.hide()
        window.deleteLater()


@pytest.fixture
def window(launch):
    return launch()


@pytest.fixture
def answer(monkeypatch):
    """Sets what the user says to a dialog, and returns a list of the times it was shown."""

    def say(dialog, reply):
        shown = []
        monkeypatch.setattr(dialogs, dialog, lambda *asked: shown.append(asked) or reply)
        return shown

    return say


@pytest.fixture
def bare_tiles(request, monkeypatch):
    """Leaves the terrain unpainted, which is slow, unless a test is marked `paints_terrain`."""
    from straits.ui.map_view.tile_cache import MapTile, TileCache

    def skip(tile, until):
        tile.is_done = True

    if not (
        request.config.getoption("--long") or request.node.get_closest_marker("paints_terrain")
    ):
        monkeypatch.setattr(MapTile, "paint_until", skip)
        monkeypatch.setattr(TileCache, "prepare_next_zoom", lambda *_: False)
