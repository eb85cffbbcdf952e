import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from straits.files import maps
from straits.ui.drawing.map.textures import TEXTURES
from tests.own_games import own_game
from tests.ui.pages.editor.editor_user import EditorUser, begin_as_asked

pytestmark = pytest.mark.paints_terrain


def answered(window, button):
    button.click()
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)


def test_a_game_is_made_from_a_blank_grid_and_played(window, tmp_path):
    user = EditorUser(window)
    window.commands.new_map.trigger()
    dialog = QApplication.activeModalWidget()
    dialog.name.setText("Two <b>towns")
    dialog.tops.setCurrentIndex(dialog.tops.findData("pointed"))
    dialog.numbering.setCurrentText("Lettered rows (C2)")
    answered(window, dialog.blank)

    user.push("New terrain…")
    dialog = QApplication.activeModalWidget()
    dialog.name.setText("Orchard")
    answered(window, dialog.ok)
    orchard = user.editor.document.data.board.spec.terrain["orchard"]
    assert window.windowTitle().split("/")[1].startswith("setup.toml")
    assert orchard.colour != TEXTURES["clear"].colour
    user.click_at(user.hex("C3"))

    for side, lines in ("first", "Foot 4-4 B2"), ("second", "Horse 2-6 D5"):
        user.editor.tray.from_list.trigger()
        dialog = QApplication.activeModalWidget()
        assert dialog.side.currentData() == side
        dialog.lines.setPlainText(lines)
        dialog.reject()
        user.editor.tray.from_list.trigger()
        dialog = QApplication.activeModalWidget()
        assert dialog.lines.toPlainText() == lines
        answered(window, dialog.add)
    user.push("Save")
    assert maps.load_board(str(tmp_path / "setups/two-b-towns/map.toml")).terrain("C3") == "orchard"

    user.push("Play this setup")
    begin_as_asked(window)
    user.drag("B2", "C3")
    assert [unit.name for unit in window.controller.screen.view.units if unit.hex == "C3"] == [
        "Foot"
    ]
    window.show_start()
    assert [entry.title for entry in window.start.own.values()] == ["Two <b>towns"]


def test_opening_a_map_edits_its_setup_or_begins_a_game_on_a_copy(window, tmp_path):
    setup = own_game(tmp_path / "ford").path
    map = setup.with_name("map.toml")
    window.open(map)
    assert window.editor.document.path == setup
    setup.unlink()
    window.open(map)
    document = window.editor.document
    assert document.path == window.setups.folder / "ford/setup.toml"
    assert len(document.data.board.hexes) == 12 * 8 and not document.faults
