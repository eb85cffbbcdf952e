"""The turn tracks of a game of ninety turns."""

import pytest
from msgspec.structs import replace
from PySide6.QtTest import QTest

from straits.control.editing.unit_edits import change_setup
from tests.ui.mouse import LEFT
from tests.ui.pages.editor.editor_user import EditorUser, begin_as_asked
from tests.ui.painted_text import text_faults


@pytest.fixture
def user(window):
    user = EditorUser(window).edit("indian-ocean/easter-sunday")
    user.editor.model.do("Lengthen", change_setup, {"last_turn": 90})
    return user


def in_sight(track):
    return [turn.number for turn, _ in track.cells()]


def test_the_track_in_play_is_legible_and_follows_the_turn(user):
    user.window.commands.play_setup.trigger()
    begin_as_asked(user.window)
    user.window.controller.lift()
    track = user.window.play.track
    for turn in 1, 47, 90:
        track.present(replace(user.screen.view, turn=turn))
        assert turn in in_sight(track)
        assert text_faults(user.window) == []
    seen = set()
    while track.earlier.isEnabled():
        seen |= set(in_sight(track))
        user.click_on(track.earlier)
    assert seen | set(in_sight(track)) == set(range(1, 91))


def test_a_counter_is_dragged_to_the_last_turn_in_the_editor(user, qtbot):
    track, handle = user.editor.track, user.window.windowHandle()
    track._scrolling.setInterval(0)
    assert 90 not in in_sight(track)
    QTest.mousePress(handle, LEFT, pos=user.row("erebus"))
    for point in user.turn(3), track.later.mapTo(user.window, track.later.rect().center()):
        QTest.mouseMove(handle, point)
    qtbot.waitUntil(lambda: 90 in in_sight(track))
    QTest.mouseMove(handle, user.turn(90))
    QTest.mouseRelease(handle, LEFT, pos=user.turn(90))
    assert user.placements["erebus"].turn == 90
    assert text_faults(user.window) == []
    track.scroll_by(-90)
    user.editor.model.choose(())
    user.editor.model.choose(["erebus"])
    assert 90 in in_sight(track)
