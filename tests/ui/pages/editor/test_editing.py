"""Editing in the real window, from the start screen to the game."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from straits.registry import GAMES
from tests.ui.pages.editor.editor_user import CTRL, EditorUser, begin_as_asked

Key = Qt.Key
JITRA = "0205"
TRACK = "0403", "0404", "0405"
"""Into the jungle, which tanks enter only by road."""


@pytest.fixture
def user(window):
    return EditorUser(window).edit("singapore/historical")


def save_restart_and_begin(user, launch, answer, path):
    asked = answer("setup_to_save", path)
    user.key(Key.Key_S, CTRL)
    assert asked[0][1].parent == path.parent
    assert user.window.close()
    player = EditorUser(launch())
    assert player.window.start.editor_button is None
    player.click_on(player.window.start.own[str(path)])
    player.click_on(player.window.start.scenario_panel.begin)
    return player


def test_a_brigade_a_tank_and_a_road_are_played_after_a_restart(user, launch, answer, tmp_path):
    editor = user.editor
    user.type(editor.tray.filter, "12th Indian", then=None)
    target = user.hex(JITRA)
    user.pull(user.row("ind-12"), target)
    tank = user.add_counter("Japan", "Armour")
    user.type(editor.selection.counter.name, "99th Tank Regiment")
    user.type(editor.selection.counter.label, "99 Tk")
    user.type(editor.selection.counter.numbers["values", "movement"], "3")
    target = user.hex(TRACK[0])
    user.pull(user.row(tank), target)
    assert TRACK[1] not in editor.document.data.board.route_exits("road", TRACK[0])
    user.tab("Map")
    user.push("Road")
    for hex in TRACK:
        user.click(hex)
    user.key(Key.Key_Escape)
    player = save_restart_and_begin(user, launch, answer, tmp_path / "setups" / "jitra.toml")
    assert "ind-12" in player.units_in(JITRA)
    while player.screen.view.decision != "movement":
        player.window.controller.press(player.window.controller._game.actions()[0])
    player.drag(TRACK[0], TRACK[-1])
    assert player.units_in(TRACK[-1]) == {tank}
    moved = player.screen.view.log[-1]
    assert (moved.hexes, moved.text) == (TRACK, "99 Tk moved to hex 0405.")


def test_a_changed_task_force_sails_after_a_restart(window, launch, answer, tmp_path):
    user = EditorUser(window).edit("indian-ocean/raid")
    user.click_at(user.row("hermes"))
    user.click_at(user.row("vampire"), CTRL)
    user.type(user.editor.selection.force, "Force H")
    target = user.hex("1616")
    user.pull(user.row("hermes"), target)
    player = save_restart_and_begin(user, launch, answer, tmp_path / "setups" / "hermes.toml")
    while player.screen.curtain or player.screen.view.side != "allies":
        if player.screen.curtain:
            player.lift()
        else:
            game = player.window.controller._game
            last = next((a for a in game.actions() if str(a) == "end"), game.actions()[0])
            player.window.controller.press(last)
    units = player.screen.view.units
    force = next(unit for unit in units if unit.name == "Force H")
    assert force.hex == "1616"
    assert {u.id for u in units if u.within == force.id} >= {"hermes", "vampire"}


def test_a_counter_goes_round_the_map_the_track_and_the_tray(user):
    user.pull(user.row("ind-12"), user.hex("0412"))
    assert (user.placements["ind-12"].at, user.placements["ind-12"].turn) == ("0412", 0)
    user.pull(user.hex("0412"), user.turn(11))
    assert user.placements["ind-12"].turn == 11
    user.pull(user.on_track("ind-12"), user.row("ind-15"))
    assert "ind-12" not in user.placements
    for _ in range(3):
        user.key(Key.Key_Z, CTRL)
    assert not user.editor.document.unsaved
    user.click_on(user.editor.bar.redo)
    assert user.placements["ind-12"].at == "0412"
    assert user.window.commands.undo_edit.text() == "&Undo: Place 12th Indian Brigade"


def test_counters_are_found_placed_and_taken_off_by_keyboard(user):
    user.type(user.editor.tray.filter, "12TH ind")
    for key in Key.Key_Return, Key.Key_Down, Key.Key_Down:
        user.key(key)
    cursor = user.map.accessibleDescription()
    user.key(Key.Key_P)
    assert user.placements["ind-12"].at in cursor
    user.key(Key.Key_Delete)
    assert "ind-12" not in user.placements


def test_many_counters_are_made_optional_at_once(user):
    user.click_at(user.row("inf-11"))
    user.click_at(user.on_track("guard-5"), CTRL)
    user.click_on(user.editor.selection.optional)
    assert user.placements["inf-11"].optional
    assert user.placements["guard-5"].optional
    assert not user.placements["inf-41"].optional


def test_a_value_still_being_typed_goes_to_the_counter_it_was_typed_for(user):
    user.click_at(user.row("ind-12"))
    user.type(user.editor.selection.counter.numbers["reduced", "attack"], "1", then=None)
    user.click_at(user.on_track("inf-11"))
    counters = user.editor.document.data.counters
    assert counters["ind-12"].reduced == {"attack": 1, "defence": 3}
    assert counters["inf-11"] == user.editor.document.data.components.counters.units["inf-11"]


def test_quitting_asks_about_unsaved_changes(user, answer, tmp_path):
    user.tab("Scenario")
    user.type(user.editor.scenario.title, "Matador", then=None)
    asked = answer("ask_to_save", "cancel")
    assert not user.window.close()
    assert asked[0][1] == "Matador"
    answer("ask_to_save", "save")
    answer("setup_to_save", tmp_path / "no folder" / "matador.toml")
    assert not user.window.close()
    assert "not saved" in user.window.alerts.shown["saving a setup"].words.text()
    answer("ask_to_save", "discard")
    assert user.window.close()
    assert user.window.setups.drafts.latest() is None


def test_an_edit_is_recovered_after_a_crash(user, launch):
    user.pull(user.row("ind-12"), user.hex("0412"))
    user.window.write_monitor.close()  # As in a crash, its locks go and its draft stays.
    user.window.hide()
    user = EditorUser(launch())
    user.click_on(user.window.start.editor_button)
    assert user.placements["ind-12"].at == "0412"
    assert user.window.isWindowModified()


def test_a_fault_stops_play_and_its_line_jumps_to_it(user):
    user.click_at(user.row("ind-12"))
    user.type(user.editor.selection.at, "1003")  # Open sea.
    assert not user.editor.bar.play.isEnabled()
    assert "1 fault" in user.editor.bar.question.prompt
    user.click_at(user.row("inf-11"))
    user.map.frame(["1825"])
    lines = user.editor.faults.list
    user.click_on(lines.viewport(), lines.visualItemRect(lines.item(0)).center())
    assert user.editor.model.chosen == {"ind-12"}
    assert user.map.viewport().rect().contains(user.map.point_of("1003"))


def test_a_faulty_setup_is_saved_and_opens_in_the_editor(user, launch, answer, tmp_path):
    user.click_at(user.row("ind-12"))
    user.type(user.editor.selection.at, "1003")
    path = tmp_path / "setups" / "at-sea.toml"
    window = save_restart_and_begin(user, launch, answer, path).window
    assert (window.page, window.controller) == (window.editor, None)
    assert window.editor.document.path == path


def test_play_this_setup_and_come_back(user):
    user.pull(user.row("ind-12"), user.hex("0412"))
    user.click_on(user.editor.bar.play)
    begin_as_asked(user.window)
    assert "ind-12" in user.units_in("0412")
    assert not user.window.commands.undo_edit.isEnabled()
    scale = user.map.zoom.scale
    user.click_on(user.window.back)
    user.key(Key.Key_0)
    assert user.window.play.map.zoom.scale == scale
    assert not user.window.commands.undo.isEnabled()
    user.key(Key.Key_Z, CTRL)
    assert user.placements["ind-12"].at == "0821"
    assert "ind-12" in user.units_in("0412")


def test_each_game_with_a_map_can_be_begun_from_nothing(window):
    for action in (a for a in window.commands.new_setup.actions() if GAMES[a.data()].map):
        action.trigger()
        assert window.editor.document.setup.game == action.data()
        assert not window.editor.document.data.placements
        window.commands.play_setup.trigger()
        begin_as_asked(window)
        assert window.page is window.play


def test_a_map_is_studied_and_exported_with_no_game(window, answer, tmp_path):
    user = EditorUser(window)
    user.click_on(window.start.scenario_panel.study)
    scale = user.map.zoom.scale
    user.key(Key.Key_Plus)
    assert user.map.zoom.scale > scale
    answer("file_to_export", tmp_path / "map.png")
    user.key(Key.Key_E, CTRL)
    assert not QImage(str(tmp_path / "map.png")).isNull()


def test_units_go_to_a_spreadsheet_and_back_and_to_a_picture(user, answer, tmp_path):
    commands, before = user.window.commands, user.placements
    for dialog in "units_to_export", "units_to_import":
        answer(dialog, tmp_path / "units.csv")
    commands.export_units.trigger()
    user.pull(user.row("ind-12"), user.hex("0412"))
    commands.import_units.trigger()
    assert user.placements == before
    answer("file_to_export", tmp_path / "setup.png")
    commands.export.trigger()
    assert not QImage(str(tmp_path / "setup.png")).isNull()


def test_referee_mode_needs_both_players_to_agree(window):
    window.new_game("singapore/island", {}, seed=1)
    window.commands.referee.trigger()
    assert (window.controller.refereeing, window.commands.referee.isChecked()) == (False, False)
    EditorUser(window).click_on(window.play.area.confirm.yes)
    assert (window.controller.refereeing, window.commands.referee.isChecked()) == (True, True)
    window.commands.referee.trigger()
    assert not window.controller.refereeing
