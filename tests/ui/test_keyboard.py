"""What a player with no mouse can reach, and whether he can see where he is."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from straits.ui.export.print_and_play import dialog
from straits.ui.style import theme

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier


def press(window, key, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.keyClick(window.windowHandle(), key, modifier)
    QApplication.processEvents()


def contrast(one, other):
    """As WCAG 2 defines it."""

    def luminance(colour):
        parts = QColor(colour).getRgbF()[:3]
        linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
        return sum(w * c for w, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True)) + 0.05

    darker, lighter = sorted(map(luminance, (one, other)))
    return lighter / darker


@pytest.fixture
def island(window):
    window.new_game("singapore/island", {}, 1)
    return window


def test_a_scenario_is_chosen_and_begun_with_enter(window):
    """The list begins with the shelf, and then the island."""
    for key in Key.Key_F6, Key.Key_Down, Key.Key_Down, Key.Key_Return, Key.Key_Return:
        press(window, key)
    assert window.controller.title == "The Malayan campaign"


def test_the_chosen_scenario_is_printed_from_the_start_screen(window, monkeypatch):
    printed = []
    monkeypatch.setattr(dialog, "ask_and_print", lambda _, data: printed.append(data.setup.title))
    press(window, Key.Key_P, CTRL)
    assert printed == ["The fall of the island"]


@pytest.mark.parametrize("key", [Key.Key_F1, Key.Key_F2])
def test_escape_closes_the_book_that_a_key_opened(island, key):
    press(island, key)
    assert island.play.book.isVisible()
    press(island, Key.Key_Escape)
    assert island.play.book.isHidden()
    assert island.play.map.hasFocus()


def test_next_unit_visits_troops_first_and_takes_the_cursor_along(island):
    pointed, kinds = [], []
    island.play.map.hovered.connect(pointed.append)
    press(island, Key.Key_Down)
    for _ in range(9):  # Seven stacks on the shore, and two airfields.
        press(island, Key.Key_N)
        screen = island.controller.screen
        unit = next(unit for unit in screen.view.units if unit.id in screen.selected)
        assert pointed[-1] == unit.hex
        kinds.append(unit.kind == "air")
    assert kinds == [False] * 7 + [True] * 2


def test_a_cursor_that_the_map_leaves_behind_takes_its_card_with_it(island, qtbot):
    press(island, Key.Key_Down)
    assert island.play.area.stack.isVisible()
    island.play.map.reveal(["0205"])
    qtbot.waitUntil(island.play.area.stack.isHidden)


def test_the_map_shows_its_cursor_when_tab_reaches_it(island):
    pointed = []
    island.play.map.hovered.connect(pointed.append)
    press(island, Key.Key_Tab)
    press(island, Key.Key_Backtab, Qt.KeyboardModifier.ShiftModifier)
    assert island.play.map.hasFocus()
    assert pointed


def test_the_edit_menu_has_one_undo_for_a_game_and_for_a_setup(island):
    def undo():
        menu = island.menuBar().actions()[1].menu()
        (entry,) = (a for a in menu.actions() if a.isVisible() and "Undo" in a.text())
        return entry

    press(island, Key.Key_Return, CTRL)
    undo().trigger()
    assert "movement" in island.controller.screen.view.phase
    island.edit("singapore/island")
    assert undo() is island.commands.undo_edit


def test_no_two_entries_of_a_menu_share_a_letter(window):
    for menu in window.menuBar().findChildren(QMenu):
        titles = " ".join(action.text() for action in menu.actions() if action.isVisible())
        letters = re.findall(r"&(\w)", titles.lower())
        assert len(letters) == len(set(letters)), titles


@pytest.mark.parametrize("scheme", [theme.LIGHT, theme.DARK])
def test_words_stand_out_from_their_paper(scheme):
    for ground in scheme.paper, scheme.raised:
        for ink in scheme.ink, scheme.quiet, scheme.accent:
            assert contrast(ink, ground) >= 4.5
        assert contrast(scheme.faint, ground) >= 3
    assert contrast(scheme.quiet, scheme.chosen) >= 4.5


@pytest.mark.parametrize("key", [Key.Key_Down, Key.Key_F6])
def test_the_keyboard_begins_on_the_answer(window, key):
    window.new_game("singapore/historical", {}, 1)
    press(window, key)
    press(window, Key.Key_Return)
    units = window.controller.screen.view.units
    assert next(unit.hex for unit in units if unit.name == "20th Indian Brigade") == "0205"


def test_a_search_of_the_rules_says_which_game_each_belongs_to(island):
    press(island, Key.Key_F, CTRL)
    book = island.play.book
    QTest.keyClicks(book.search, "supply")
    found = [book.contents.item(n).text().strip() for n in range(book.contents.count())]
    assert found[0] == "Supply · Singapore"
    assert len(found) == len(set(found))
