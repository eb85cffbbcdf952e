"""The sea games and the card table, for a player who has no mouse."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from straits.games.strike.control.card_table import ClickHandCard
from straits.ui.widgets.icons import IconButton
from tests.games.indian_ocean.test_window import EASTER, force, prepare_japan
from tests.games.strike.test_control import OPEN, keys
from tests.ui.mouse import Mouse

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier


def tap(window, *presses, held=Qt.KeyboardModifier.NoModifier):
    for key in presses:
        QTest.keyClick(window.windowHandle(), key, held)
        QApplication.processEvents()


def nagumos_ships(window):
    window.new_game(EASTER, {}, seed=1)
    mouse = Mouse(window)
    prepare_japan(mouse)
    nagumo = force(mouse, "Nagumo")
    while nagumo.id not in mouse.screen.selected:
        tap(window, Key.Key_N)
    tap(window, Key.Key_F6, Key.Key_F6, Key.Key_Space)
    return mouse


def test_the_display_takes_the_keyboard_and_a_ship_leaves_her_force(window):
    mouse = nagumos_ships(window)
    display = window.play.area.display
    assert display.rows["akagi"].hasFocus()
    tap(window, Key.Key_Space, *[Key.Key_Right] * 6, Key.Key_Return)
    assert ["akagi"] in [[ship.id for ship in f.ships] for f in mouse.screen.view.detail.forces]
    tap(window, Key.Key_Escape)
    assert display.isHidden()
    assert window.play.map.hasFocus()


def test_the_display_cuts_no_tool_in_half(window):
    nagumos_ships(window)
    area = window.play.area
    assert area.display.isVisible()
    assert area.tools.geometry().bottom() < area.display.y()
    tap(window, Key.Key_Escape)
    assert all(tool.isVisible() for tool in area.tools.findChildren(IconButton))


def test_closing_the_rulebook_leaves_no_bare_desk_beside_the_chart(window):
    window.new_game("indian-ocean/raid", {}, seed=1)
    mouse, zoom = Mouse(window), window.play.map.zoom
    mouse.lift()
    tap(window, Key.Key_F1)
    zoom.look_at(zoom.clamp_centre(zoom.map_rect.bottomRight(), 2 * zoom.scale), 2 * zoom.scale)
    window.play.book.dismiss()
    QApplication.processEvents()
    assert zoom.visible.area.right() <= zoom.map_rect.right() + 2 / zoom.scale


def test_n_goes_to_a_target_of_the_allied_carriers(window):
    window.new_game("leyte/historical", {}, seed=2)
    mouse = Mouse(window)
    while mouse.screen.view.decision != "launch":
        mouse.lift() if mouse.screen.curtain else tap(window, Key.Key_Return, held=CONTROL)
    tap(window, Key.Key_N)
    assert "Launch the strike" in mouse.answers()


def test_the_tables_cursor_never_lags_on_a_card_that_cannot_be_played(window):
    window.new_game("strike/colombo", OPEN, seed=1)
    view, play, offered = window.play.area.surface, window.controller, 0
    tap(window, Key.Key_Right)
    while not play.screen.view.result:
        if bright := keys(play.screen.panel, "ready", ClickHandCard) + keys(
            play.screen.panel, "lit"
        ):
            assert view.cursor_command in bright
            offered += 1
            tap(window, Key.Key_Return)
        else:
            tap(window, Key.Key_Return, held=CONTROL)
    assert offered > 5
