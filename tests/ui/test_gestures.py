"""One gesture is one decision, and what should repeat still does."""

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from straits.games.strike.control.card_table import ClickOption
from straits.ui.widgets import dialogs
from tests.games.strike.test_control import keys
from tests.playing import order, played
from tests.ui.mouse import LEFT, Mouse

Key, PLAIN = Qt.Key, Qt.KeyboardModifier.NoModifier
ISLAND, FREE = "singapore/island", "singapore/free"


def hold(widget, key, text="", repeats=5):
    """Holds a key down in a widget's window."""
    window = widget.windowHandle()
    QTest.keyPress(window, key)
    for _ in range(repeats):
        for kind in QEvent.Type.KeyRelease, QEvent.Type.KeyPress:
            QApplication.sendEvent(window, QKeyEvent(kind, key, PLAIN, text, True))
        QApplication.processEvents()
    QTest.keyRelease(window, key)


def click_quickly(window, point, times=2):
    """Given a delay, QTest does not space its clicks out."""
    QTest.mouseMove(window.windowHandle(), point)
    for n in range(times):
        QTest.mousePress(window.windowHandle(), LEFT, PLAIN, point, 20 if n else 1000)
        QTest.mouseRelease(window.windowHandle(), LEFT, PLAIN, point, 20)
        QApplication.processEvents()


def middle(window, widget):
    for _ in range(3):
        QApplication.processEvents()
    return widget.mapTo(window, widget.rect().center())


def record(window):
    return window.controller._game.record


def setting_up(window):
    """Returns the mouse, with a brigade to be set up in one of the lit hexes."""
    window.new_game(FREE, {}, seed=1)
    assert window.controller.screen.view.decision == "arrive"
    return Mouse(window)


@pytest.mark.parametrize("key", [Key.Key_Return, Key.Key_Enter, Key.Key_Space])
def test_a_key_held_on_end_movement_ends_one_phase(window, key):
    window.new_game(ISLAND, {}, seed=1)
    Mouse(window).answers()["End movement"].setFocus()
    hold(window, key)
    assert record(window) == ["end"]
    assert window.controller.screen.buttons[-1].label == "End combat"


def test_repeats_that_x11_does_not_mark_are_known_by_their_time(window):
    window.new_game(ISLAND, {}, seed=1)
    Mouse(window).answers()["End movement"].setFocus()
    press, release = QEvent.Type.KeyPress, QEvent.Type.KeyRelease

    def send(*strokes):
        for kind, time in strokes:
            event = QKeyEvent(kind, Key.Key_Return, PLAIN, 36, 0, 0)
            event.setTimestamp(time)
            QApplication.sendEvent(window.windowHandle(), event)

    send((press, 100), (release, 700), (press, 700), (release, 760))
    assert window.controller.screen.buttons[-1].label == "End combat"
    send((press, 900))
    assert window.controller.screen.buttons[-1].label == "End anyway"


@pytest.mark.parametrize("times", [2, 3])
def test_quick_clicks_in_set_up_place_one_brigade(window, times):
    mouse = setting_up(window)
    click_quickly(window, mouse._point(mouse.screen.highlights[0].hex), times)
    assert len(record(window)) == 1
    click_quickly(window, mouse._point(mouse.screen.highlights[0].hex), times=1)
    assert len(record(window)) == 2


def test_enter_held_on_the_map_places_one_brigade(window):
    mouse = setting_up(window)
    window.play.map.show_cursor(mouse.screen.highlights[0].hex)
    hold(window, Key.Key_Return)
    assert len(record(window)) == 1


def test_a_double_click_cannot_answer_the_question_that_it_raised(window):
    window.new_game(ISLAND, {}, seed=1)
    mouse = Mouse(window)
    mouse.press("End movement")
    click_quickly(window, middle(window, mouse.answers()["End combat"]))
    assert "End anyway" in mouse.answers()


def test_a_double_click_on_begin_gives_no_order_and_one_on_a_switch_turns_it_once(window):
    briefing = window.start.scenario_panel
    click_quickly(window, middle(window, briefing.switches["errata"]))
    assert not briefing.switches["errata"].isChecked()
    click_quickly(window, middle(window, briefing.begin))
    assert record(window) == []


def test_a_double_click_plays_one_card(window):
    window.new_game("strike/hermes", {}, seed=1)
    mouse = Mouse(window)
    mouse.lift()
    table = window.play.area.surface
    card = next(
        key for key in keys(mouse.screen.panel, "ready", ClickOption) if "joker" not in key.card
    )
    click_quickly(window, table.viewport().mapTo(window, table.point_of(card)), times=3)
    assert len(record(window)) == 1


def test_a_stack_can_be_dragged_straight_after_it_is_clicked(window):
    window.new_game(ISLAND, {}, seed=1)
    mouse, handle = Mouse(window), window.windowHandle()
    start, end = mouse._point("3403"), mouse._over("3303")
    click_quickly(window, start, times=1)
    QTest.mousePress(handle, LEFT, PLAIN, start, 20)
    for point in start + QPoint(1, 0), (start + end) / 2, end:
        QTest.mouseMove(handle, point, 20)
    QTest.mouseRelease(handle, LEFT, PLAIN, end)
    assert mouse.units_in("3303") == {"inf-42", "inf-114"}


def test_a_double_click_adds_one_element_in_the_builder_and_still_selects_a_word(window):
    window.new_setup("strike")
    page = window.editor
    click_quickly(window, middle(window, page.strike.adders["val"]))
    assert len(page.document.setup.terms["elements"]) == 1
    click_quickly(window, middle(window, page.scenario.title) - QPoint(80, 0))
    assert page.scenario.title.selectedText()


def test_a_held_enter_does_not_answer_a_dialog(window, qtbot):
    still_open = []

    def keep_holding():
        box = QApplication.activeModalWidget()
        qtbot.waitUntil(box.isActiveWindow)
        repeat = QKeyEvent(QEvent.Type.KeyPress, Key.Key_Return, PLAIN, "", True)
        QApplication.sendEvent(box.windowHandle(), repeat)
        still_open.append(box.isVisible())
        box.button(QMessageBox.StandardButton.Cancel).click()

    QTimer.singleShot(0, keep_holding)
    assert (dialogs.ask_to_save(window, "A setup", ""), still_open) == ("cancel", [True])


def test_only_the_shortcuts_that_look_about_repeat(window):
    commands = window.commands
    actions = [a for menu in window.menuBar().actions() for a in menu.menu().actions()]
    repeating = {action for action in actions if action.shortcuts() and action.autoRepeat()}
    assert repeating == {
        commands.zoom_in,
        commands.zoom_out,
        commands.next_unit,
        commands.next_panel,
    }


def test_arrows_typing_and_zoom_repeat(window):
    window.new_game(ISLAND, {}, seed=1)
    view, visited = window.play.map, []
    view.show_cursor("3303")
    view.hovered.connect(visited.append)
    hold(window, Key.Key_Left, repeats=2)
    assert len(visited) == 3
    zooms = []
    window.commands.zoom_out.triggered.connect(lambda: zooms.append(1))
    minus = window.play.area.tools.layout().itemAt(1).widget()
    click_quickly(window, middle(window, minus), times=3)
    assert len(zooms) == 3
    window.commands.find.trigger()
    hold(window, Key.Key_A, "a", repeats=3)
    assert window.play.inspector.search.text() == "aaaa"


def test_a_replay_steps_while_its_key_is_held_and_plays_once(window, tmp_path):
    played(ISLAND, 1, 12).save(tmp_path / "game.straits")
    window.open(tmp_path / "game.straits")
    order(window.controller, "resign japan")
    window.commands.replay.trigger()
    page = window.replay
    QTest.keyClick(window.windowHandle(), Key.Key_Home)
    hold(window, Key.Key_Period, repeats=3)
    click_quickly(window, middle(window, page.playback.on))
    assert page.controller.step == 6
    hold(window, Key.Key_K, repeats=1)
    assert page.playback.clock.isActive()
