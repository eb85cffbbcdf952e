"""Whole evenings with the shelf of games, through the real window."""

import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import straits
from straits.files import saves
from straits.ui.pages.start import position_pictures
from straits.ui.pages.start.shelf import PICTURE
from tests.paths import SAMPLES
from tests.playing import played
from tests.ui.mouse import Mouse

LAND, SEA, CARDS = "singapore/island", "indian-ocean/easter-sunday", "strike/colombo"
FIRST, SECOND, OTHER = ("3403", "3303"), ("3303", "3403"), ("3403", "3402")


def begin(window, scenario):
    mouse = Mouse(window)
    window.commands.new.trigger()
    mouse.click_on(window.start.scenarios[scenario])
    mouse.click_on(window.start.scenario_panel.begin)
    return mouse


def act(window):
    """Takes one action in whatever game is open."""
    play = window.controller
    if play.screen.curtain:
        Mouse(window).lift()
    with play._input():
        play._apply(play._game.actions()[0])
    return play._game.record


def names(window):
    return [game.name for game in window.start.shelf.cards.games]


def click_card(window, name):
    cards = window.start.shelf.cards
    index = cards.model().index(names(window).index(name))
    Mouse(window).click_on(cards.viewport(), cards.visualRect(index).center())


def click_tab(window, number):
    tabs = window.start.shelf.tabs
    Mouse(window).click_on(tabs, tabs.tabRect(number).center())


def shelved_records(window):
    window.autosave.wait()
    return sorted(straits.load_game(game.path).record for game in window.shelf.games())


def test_three_unfinished_games_are_all_there_after_quitting(launch, answer):
    asked, window, records = answer("ask_to_save", "cancel"), launch(), {}
    for scenario in LAND, SEA, CARDS:
        begin(window, scenario)
        act(window)
        records[window.controller.name] = act(window)
    assert window.close()
    window = launch()
    assert names(window) == list(reversed(records))
    for name, record in records.items():
        click_card(window, name)
        Mouse(window).click_on(window.start.shelf.open)
        assert window.page is window.play
        assert act(window)[:-1] == record
        window.commands.games.trigger()
        assert names(window)[0] == name
    assert (len(names(window)), asked) == (3, [])


def test_no_number_of_games_pushes_one_off_the_shelf(launch):
    window = launch()
    for _ in range(12):
        window.new_game(CARDS, {})
    assert window.close()
    assert len(names(launch())) == 12


@pytest.fixture
def evening(launch, tmp_path):
    """A save that was opened and played on before quitting. Returns it and the later record."""
    straits.new_game(LAND, 1).save(save := tmp_path / "ours.straits")
    window = launch()
    window.open(save)
    Mouse(window).drag(*FIRST)
    later = window.controller._game.record
    assert later and window.close()
    return save, later


def test_playing_on_from_an_older_save_makes_a_separate_game(launch, answer, evening):
    (save, later), window = evening, launch()
    asked = answer("ask_older_or_later", "older")
    window.open(save)
    assert (len(asked), window.controller._game.record) == (1, [])
    assert shelved_records(window) == [later], "Looking at it makes no new game."
    Mouse(window).drag(*OTHER)
    assert shelved_records(window) == sorted([later, window.controller._game.record])


def test_an_older_save_offers_the_later_game_which_saves_to_the_same_file(launch, answer, evening):
    (save, later), window = evening, launch()
    answer("ask_older_or_later", "cancel")
    window.open(save)
    assert window.controller is None
    answer("ask_older_or_later", "later")
    window.open(save)
    assert (window.controller._game.record, window.isWindowModified()) == (later, True)
    window.commands.save.trigger()
    asked = answer("ask_older_or_later", "cancel")
    window.open(save)
    assert (asked, straits.load_game(save).record) == ([], later)
    assert shelved_records(window) == [later]


def test_an_older_save_of_the_open_game_does_not_overwrite_it(window, answer, tmp_path):
    mouse = begin(window, LAND)
    window.controller.save(save := tmp_path / "ours.straits")
    mouse.drag(*FIRST)
    later = window.controller._game.record
    answer("ask_older_or_later", "older")
    window.open(save)
    mouse.drag(*OTHER)
    assert later in shelved_records(window)


def test_a_game_is_named_whether_or_not_it_is_open(launch):
    window = launch()
    for scenario in LAND, CARDS:
        begin(window, scenario)
    window.commands.games.trigger()
    shelf = window.start.shelf
    for old, new in zip(names(window), ("<b>Open</b> & shut", "Percival"), strict=True):
        click_card(window, old)
        Mouse(window).click_on(shelf.rename)
        QTest.keyClicks(shelf.name, new)
        QTest.keyClick(shelf.name, Qt.Key.Key_Return)
    assert window.page is window.start
    QTest.keyClick(shelf.cards, Qt.Key.Key_F2)
    QTest.keyClicks(shelf.name, "Not kept")
    QTest.keyClick(shelf.name, Qt.Key.Key_Escape)
    window.start.continue_button.click()
    act(window)
    assert window.windowTitle().startswith("<b>Open</b> & shut")
    assert window.close()
    assert names(launch()) == ["<b>Open</b> & shut", "Percival"]


def test_removing_a_game_can_be_undone_at_once_or_on_another_evening(launch):
    window = launch()
    mouse = begin(window, LAND)
    record = act(window)
    window.commands.games.trigger()
    shelf = window.start.shelf
    mouse.click_on(shelf.remove)
    assert (names(window), window.controller, window.start.continue_button) == ([], None, None)
    mouse.click_on(shelf.undo)
    assert len(names(window)) == 1
    QTest.keyClick(shelf.cards, Qt.Key.Key_Delete)
    assert window.close()
    window = launch()
    Mouse(window).click_on(window.start.games)
    assert names(window) == []
    click_tab(window, 2)
    Mouse(window).click_on(window.start.shelf.open)
    Mouse(window).click_on(window.start.continue_button)
    assert window.controller._game.record == record


def test_finished_games_are_kept_apart_and_can_be_replayed(window):
    begin(window, LAND)
    window.controller.resign("japan")
    mouse = begin(window, CARDS)
    window.commands.games.trigger()
    assert names(window) == [window.controller.name]
    click_tab(window, 1)
    [finished] = window.start.shelf.cards.games
    assert "by resignation" in finished.progress
    mouse.click_on(window.start.shelf.replay)
    assert window.replay.controller.last == 1


def test_an_autosave_of_the_last_release_is_played_on_in_its_place(launch, tmp_path):
    (tmp_path / "autosave").mkdir()
    old = shutil.copy(SAMPLES / "save-1-leyte.straits", tmp_path / "autosave/autosave-1.straits")
    before, window = straits.load_game(old).record, launch()
    Mouse(window).click_on(window.start.shelf.open)
    assert shelved_records(window) == [before]
    assert [act(window)] == shelved_records(window)


def test_a_shelf_of_500_games_opens_none_but_those_that_it_pictures(launch, tmp_path, monkeypatch):
    (folder := tmp_path / "autosave").mkdir()
    played(CARDS, 1, 5).save(folder / "0.straits")
    for number in range(1, 500):
        shutil.copy(folder / "0.straits", folder / f"{number}.straits")
    opened, resume = [], saves.resume
    monkeypatch.setattr(saves, "resume", lambda *given: opened.append(given) or resume(*given))
    cards = launch().start.shelf.cards
    assert (len(cards.games), cards.isVisible()) == (500, True)
    while cards.draw_next():
        pass
    assert 4 <= len(opened) <= 16
    assert cards.picture(cards.games[0]).size() == PICTURE


@pytest.mark.parametrize("scenario", [SEA, "leyte/historical", CARDS])
def test_the_picture_of_a_game_with_secrets_does_not_depend_on_its_position(qapp, scenario):
    early, late = (position_pictures.draw_game(played(scenario, n, n), PICTURE) for n in (1, 45))
    assert early == late


def test_the_picture_of_an_open_game_shows_its_position(qapp):
    early, late = (position_pictures.draw_game(played(LAND, 1, n), PICTURE) for n in (0, 45))
    assert early != late
