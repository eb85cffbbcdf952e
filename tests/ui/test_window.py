"""Starting, saving, opening and closing."""

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QLabel, QMenu, QPlainTextEdit, QPushButton

import straits
from straits.files.scenarios import offered_options
from straits.ui.style import theme
from straits.ui.window import help
from tests.ui.mouse import Mouse

MOVED = {"inf-42", "inf-114"}


def after_a_move(window):
    window.new_game("singapore/island", {}, seed=1)
    mouse = Mouse(window)
    mouse.drag("3403", "3303")
    return mouse


def test_every_scenario_is_offered_with_its_briefing_and_options(window):
    mouse, briefing = Mouse(window), window.start.scenario_panel
    for scenario in straits.scenarios():
        mouse.click_on(window.start.scenarios[scenario.id])
        window.start.picture.draw()
        assert briefing.title.text() == scenario.title
        switches = {id: switch.isChecked() for id, switch in briefing.switches.items()}
        assert switches == {option.id: option.default for option in offered_options(scenario)}


def test_a_game_can_start_with_the_errata_off(window):
    mouse = Mouse(window)
    mouse.click_on(window.start.scenario_panel.switches["errata"])
    mouse.click_on(window.start.scenario_panel.begin)
    assert "1010" in window.controller.board.route_exits("rail", "1009")


def test_the_autosave_is_offered_at_the_next_start(launch, answer):
    asked, first = answer("ask_to_save", "cancel"), launch()
    assert first.start.continue_button is None
    after_a_move(first)
    assert first.close()
    mouse = Mouse(launch())
    assert "Turn 10" in mouse.window.start.continue_button.detail
    mouse.click_on(mouse.window.start.continue_button)
    assert mouse.units_in("3303") == MOVED
    assert (asked, mouse.window.controller.path) == ([], None)


def test_quitting_asks_to_save_when_the_autosave_has_failed(launch, answer, tmp_path):
    (tmp_path / "a file").write_text("")
    window = launch(autosave_folder=tmp_path / "a file" / "autosave")
    after_a_move(window)
    answer("ask_to_save", "cancel")
    assert not window.close()
    answer("ask_to_save", "save")
    answer("file_to_save", tmp_path / "kept.straits")
    assert window.close()
    assert straits.load_game(tmp_path / "kept.straits").can_undo


def test_a_game_that_could_not_be_autosaved_is_not_replaced_unless_the_player_agrees(
    launch, answer, tmp_path
):
    (tmp_path / "a file").write_text("")
    window = launch(autosave_folder=tmp_path / "a file" / "autosave")
    mouse = after_a_move(window)
    window.commands.new.trigger()
    answer("ask_to_save", "cancel")
    mouse.click_on(window.start.scenario_panel.begin)
    mouse.click_on(window.start.continue_button)
    assert window.page is window.play
    assert mouse.units_in("3303") == MOVED
    window.commands.new.trigger()
    answer("ask_to_save", "discard")
    mouse.click_on(window.start.scenario_panel.begin)
    mouse.click("3403")
    assert mouse.screen.selected == MOVED == mouse.units_in("3403")


def test_a_saved_game_is_among_the_recent_files_at_the_next_start(launch, answer, tmp_path):
    first = launch()
    after_a_move(first)
    assert first.isWindowModified()
    asked = answer("file_to_save", tmp_path / "ours.straits")
    first.commands.save.trigger()
    first.commands.save.trigger()
    assert (len(asked), first.isWindowModified()) == (1, False)
    first.close()
    mouse = Mouse(launch())
    mouse.window.commands.new.trigger()
    (entry,) = mouse.window.start.recent
    mouse.click_on(entry)
    assert mouse.units_in("3303") == MOVED


def test_a_failed_save_is_reported_and_the_game_is_still_unsaved(window, answer, tmp_path):
    after_a_move(window)
    answer("file_to_save", tmp_path / "gone" / "ours.straits")
    assert not window.save()
    assert "ours.straits" in window.alerts.shown["saving a game"].words.text()
    assert window.isWindowModified()


def test_a_bad_file_is_named_and_costs_nothing(window, answer, tmp_path):
    bad = tmp_path / "bad.straits"
    bad.write_text("{ not a save")
    window.open(bad)
    assert window.start.notice.isVisible()
    assert "bad.straits" in window.start.notice.words.text()
    mouse, asked = after_a_move(window), answer("ask_to_save", "discard")
    window.open(bad)
    assert (mouse.units_in("3303"), asked, window.preferences.recent()) == (MOVED, [], [])


def test_the_position_is_exported_as_a_picture(window, answer, tmp_path):
    after_a_move(window)
    answer("file_to_export", tmp_path / "map.png")
    window.commands.export.trigger()
    assert QImage(str(tmp_path / "map.png")).width() > 1000


def test_the_appearance_and_the_layout_are_remembered(launch):
    first = launch()
    after_a_move(first)
    first.play.splitter.moveSplitter(865, 2)
    first.commands.minimap.trigger()
    first.commands.appearances.actions()[-1].trigger()
    first.close()
    theme.apply("light")
    second = launch()
    after_a_move(second)
    assert theme.colours() is theme.DARK
    assert second.play.sidebar.width() == 500
    assert not second.play.area.minimap.isVisible()


def test_commands_of_play_wait_for_a_game(window):
    assert [a for a in window.commands.in_play if a.isEnabled()] == [window.commands.print]
    window.new_game("singapore/island", {}, seed=1)
    assert window.commands.save.isEnabled()
    assert not window.commands.undo.isEnabled()


def test_no_two_commands_share_a_key(window):
    menus = window.menuBar().findChildren(QMenu)
    keys = [key.toString() for menu in menus for a in menu.actions() for key in a.shortcuts()]
    for key in "Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+Y":  # The game's and the editor's take turns.
        keys.remove(key)
    assert len(keys) == len(set(keys)) > 20


def test_the_rulebook_is_searched_and_holds_the_games_tables(window):
    book = window.play.book
    window.new_game("singapore/island", {}, seed=1)
    window.commands.rulebook.trigger()
    book.search.setText("STACKING")
    book.search.returnPressed.emit()
    assert "stacking" in book.section.heading.lower()
    book.search.setText("zeppelin")
    assert book.contents.item(0).text().strip() == "No rule has those words."
    window.commands.tables.trigger()
    assert all(
        chart.title in book.reader.toPlainText() for chart in window.controller.reference_tables()
    )
    window.commands.this_rule.trigger()
    QApplication.processEvents()
    assert book.section.text.startswith(window.controller.screen.view.rule)
    assert book.reader.verticalScrollBar().value() > 0


def test_about_credits_the_games_designer(window):
    about = help.show_about(window)
    assert any("Charles T. Kamps" in each.text() for each in about.findChildren(QLabel))
    about.close()


def test_about_leads_to_the_licences_of_qt_and_geos(window):
    about = help.show_about(window)
    next(each for each in about.findChildren(QPushButton) if each.text() == "Licences").click()
    qt, geos, _ = sorted(about.findChildren(QPlainTextEdit), key=lambda t: t.parent().indexOf(t))
    assert "LESSER GENERAL PUBLIC LICENSE Version 3" in " ".join(qt.toPlainText().split())
    assert "Version 2.1" in geos.toPlainText()
    about.close()
