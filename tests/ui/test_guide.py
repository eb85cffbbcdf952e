"""The guided first turn, in the real window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import straits
from straits.control.guide import lessons
from tests.ui.guided_player import GuidedPlayer
from tests.ui.mouse import Mouse

ISLAND = "singapore/island"
FIRST_GAMES = ISLAND, "indian-ocean/easter-sunday", "leyte/historical", "strike/colombo"


def begin(window, scenario=ISLAND):
    window.new_game(scenario, {}, seed=1)
    QApplication.processEvents()
    return window.play.guide.card


@pytest.mark.parametrize("scenario", FIRST_GAMES)
def test_both_players_reach_the_end_by_doing_what_each_lesson_says(launch, scenario):
    game, window = straits.new_game(scenario, 1), launch(newcomer="both")
    player = GuidedPlayer(window, game)
    left = {(s, e.id) for s in game.sides for e in lessons(game.rules.id) if e.side in ("", s)}
    while left:
        assert game.active, left
        if showing := player.card.showing:
            assert player.card.isVisible()
            left.remove((game.active, showing.lesson.id))
        player.follow()
    assert player.card.isHidden()
    window.controller.unsaved = False
    begin(window, scenario)
    window.controller.lift()
    assert player.card.isHidden()


def test_a_dismissal_is_remembered_for_that_game_until_help_is_asked_for(launch):
    first = launch(newcomer="one")
    Mouse(first).click_on(begin(first).dismiss)
    assert first.play.guide.card.isHidden()
    second = launch(newcomer="one")
    assert begin(second, "singapore/historical").isHidden()
    card = begin(second, "leyte/historical")
    Mouse(second).lift()
    assert card.isVisible()
    card = begin(second)
    second.commands.guide.trigger()
    assert card.count.text() == "LESSON 1 OF 7"
    assert begin(second).isVisible()


def test_the_card_leaves_the_map_its_place_and_the_keyboard(launch):
    window = launch(newcomer="one")
    card, play = begin(window), window.play
    place = play.map.geometry(), play.map.point_of("1826")
    while card.isVisible():
        Mouse(window).click_on(card.next)
        assert play.map.hasFocus()
        assert (play.map.geometry(), play.map.point_of("1826")) == place


def test_the_card_is_worked_by_keys_and_hands_the_keyboard_back(launch):
    window = launch(newcomer="one")
    card, handle = begin(window), window.windowHandle()
    for _ in range(3):
        if not card.next.hasFocus():
            window.commands.next_panel.trigger()
    for _ in range(2):
        QTest.keyClick(handle, Qt.Key.Key_Backtab, Qt.KeyboardModifier.ShiftModifier)
    QTest.keyClick(handle, Qt.Key.Key_Return)
    assert window.play.book.isVisible()
    card.link.setFocus()
    for key in Qt.Key.Key_Tab, Qt.Key.Key_Tab, Qt.Key.Key_Return:
        QTest.keyClick(handle, key)
    assert card.showing.number == 2
    for _ in range(card.showing.total):
        if card.isVisible():
            QTest.keyClick(handle, Qt.Key.Key_Return)
    assert card.isHidden()
    assert window.play.map.hasFocus()


def test_the_card_is_put_away_for_the_inspector_and_a_replay(launch):
    window = launch(newcomer="one")
    card = begin(window)
    for open in True, False:
        window.commands.inspect.trigger()
        assert card.isHidden() == open
    window.commands.replay.trigger()
    assert not card.isVisible()
    assert not window.commands.guide.isEnabled()
