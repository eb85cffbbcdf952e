"""The replay viewer, through the real window."""

import json
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from straits.ui.widgets import dialogs
from tests.playing import played
from tests.ui.mouse import Mouse

LAND, SEA = "singapore/island", "indian-ocean/easter-sunday"


@pytest.fixture
def save(tmp_path):
    played(LAND, 2, 60).save(tmp_path / "game.straits")
    return tmp_path / "game.straits"


def test_a_save_is_stepped_scrubbed_and_played(window, save, monkeypatch, qtbot):
    monkeypatch.setattr(dialogs, "save_to_replay", lambda *_: save)
    window.commands.replay_save.trigger()
    page, mouse = window.replay, Mouse(window)
    bar, replay = page.playback, page.controller
    mouse.click_on(bar.on)
    assert bar.place.text() == "Step 1 of 60"
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_Comma)
    assert replay.step == 0
    bar.slider.setSliderDown(True)
    bar.slider.setValue(58)
    assert page.map.map_scene.position.units == replay.screen.view.units
    bar.slider.setSliderDown(False)
    qtbot.waitUntil(lambda: page.sidebar.log.events == replay.screen.view.log)
    bar.pace.setCurrentText("Fast")
    mouse.click_on(bar.play)
    qtbot.waitUntil(lambda: replay.step == 60)
    assert bar.play.text() == "Play"
    mouse.click_on(page.leave)
    assert window.page is window.start


def test_playing_on_leaves_the_save_and_its_autosave_alone(window, save):
    window.open(save)
    window.controller.agree_draw()
    window.autosave.wait()
    before = {path: path.read_bytes() for path in (save, *window.autosave.folder.glob("*.straits"))}
    mouse = Mouse(window)
    mouse.click_on(window.play.area.result.replay)
    mouse.click_on(window.replay.playback.later)
    view = window.replay.controller.screen.view
    mouse.click_on(window.replay.play_on)
    assert window.page is window.play
    assert window.controller.screen.view == view
    assert window.controller.path is None
    window.controller.agree_draw()
    window.autosave.wait()
    assert {path: path.read_bytes() for path in before} == before
    assert len(list(window.autosave.folder.glob("*.straits"))) == 2


def test_before_the_verdict_the_replay_shows_the_seated_side_and_no_other(window, tmp_path):
    played(SEA, 1, 30).save(tmp_path / "sea.straits")
    window.open(tmp_path / "sea.straits")
    mouse = Mouse(window)
    assert not window.commands.replay.isEnabled(), "Nobody is seated behind the curtain."
    mouse.lift()
    seated = mouse.screen.view.side
    window.commands.replay.trigger()
    page = window.replay
    assert {unit.side for unit in page.map.map_scene.position.units} == {seated}
    offered = [b.text() for b in page.findChildren(QPushButton) if b.isVisible() and b.isEnabled()]
    assert not {"Japan", "Allies", "Both sides", "Play on from here"}.intersection(offered)
    mouse.click_on(page.leave)
    assert window.page is window.play


def test_a_save_with_secrets_is_replayed_behind_a_curtain_for_the_side_to_move(window, tmp_path):
    (game := played(SEA, 1, 30)).save(tmp_path / "sea.straits")
    window.replay_save(tmp_path / "sea.straits")
    page = window.replay
    assert not page.map.isVisible()
    assert not window.commands.export.isEnabled()
    page.curtain.pause.timeout.emit()
    Mouse(window).click_on(page.curtain.confirm)
    assert {unit.side for unit in page.map.map_scene.position.units} == {game.active}


def test_after_the_verdict_it_is_seen_as_either_side_or_both(window):
    window.new_game(SEA, {}, 1)
    window.controller.agree_draw()
    window.commands.replay.trigger()
    page = window.replay
    for viewer, sides in ("japan", {"japan"}), ("both", {"japan", "allies"}):
        Mouse(window).click_on(page.viewers[viewer])
        assert {unit.side for unit in page.map.map_scene.position.units} == sides


def test_a_gap_and_a_bad_file_are_told(window, save):
    data = json.loads((Path(__file__).parents[1] / "samples/save-1-singapore.straits").read_bytes())
    data["record"][20] = "fly away"
    save.write_text(json.dumps(data), encoding="utf-8")
    window.replay_save(save)
    page = window.replay
    assert page.caveat.isVisible()
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_End)
    assert page.controller.step == 21
    assert len(page.sidebar.log.events) == len(data["log"])
    window.replay_save(save.with_name("missing.straits"))
    assert "cannot be replayed" in page.area.notice.words.text()


def test_a_click_on_the_slider_goes_to_that_step(window, save):
    window.replay_save(save)
    slider = window.replay.playback.slider
    Mouse(window).click_on(slider)
    assert window.replay.controller.step == 30


def test_a_replay_opens_on_the_fighting(window, save):
    window.replay_save(save)
    view = window.replay.map
    assert view.viewport().rect().contains(view.point_of("3707"))
    assert not view.viewport().rect().contains(view.point_of("0719"))  # Kuala Lumpur.
    assert view.point_of("4305").x() - view.point_of("3304").x() > view.width() / 2
