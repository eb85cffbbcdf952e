import subprocess
import sys

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from straits.ui.pages.start import picture_cache, position_pictures
from straits.ui.pages.start.scenario_panel import PAUSE_MS


@pytest.fixture
def drawn(monkeypatch, tmp_path):
    """The scenarios whose pictures have had to be drawn."""
    monkeypatch.setattr(picture_cache, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    asked, draw = [], position_pictures.draw
    monkeypatch.setattr(
        position_pictures, "draw", lambda id, room: asked.append(id) or draw(id, room)
    )
    return asked


def picture(launch, qtbot):
    shown = launch().start.picture
    qtbot.waitUntil(lambda: shown.is_drawn)
    qtbot.wait(2 * PAUSE_MS)  # It is stored once it is on the screen.
    return shown.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)


def test_a_second_launch_shows_the_same_picture_without_drawing_it(launch, qtbot, drawn):
    assert picture(launch, qtbot) == picture(launch, qtbot)
    assert drawn == ["singapore/island"]


@pytest.mark.parametrize("change", ["another edition", "a spoilt file"])
def test_a_picture_that_cannot_be_trusted_is_drawn_again(
    launch, qtbot, drawn, monkeypatch, tmp_path, change
):
    first = picture(launch, qtbot)
    if change == "another edition":
        monkeypatch.setattr(picture_cache, "_code_digest", lambda: "next")
    else:
        (kept,) = (tmp_path / "cache").glob("*.png")
        kept.write_bytes(kept.read_bytes()[:2000])
    assert picture(launch, qtbot) == first
    assert len(drawn) == 2


def test_launch_builds_only_the_page_that_it_shows(launch):
    assert launch().pages.count() == 1


def test_a_land_game_is_shown_without_numpy(tmp_path):
    script = (
        "import sys; from straits.cli import main\n"
        "try: main(['render', 'singapore/island', '-o', sys.argv[1]])\n"
        "finally: import straits.ui.pages.play.page; print('numpy' in sys.modules)"
    )
    out = subprocess.check_output([sys.executable, "-c", script, tmp_path / "map.png"], text=True)
    assert out.endswith("False\n")


def test_a_game_that_is_replaced_leaves_no_widget_behind(window):
    def widgets_after_a_new_game():
        window.new_game("leyte/historical", {}, 1)
        window.controller.lift()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        return set(QApplication.topLevelWidgets())

    before = widgets_after_a_new_game()
    new = widgets_after_a_new_game() - before
    assert not [widget for widget in new if widget.parent() is None]
