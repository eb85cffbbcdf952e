"""Making up a strike in the real window."""

import tomllib

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea

import straits
from straits.ui.export.print_and_play.dialog import PrintDialog
from straits.ui.widgets import dialogs
from tests.ui.mouse import Mouse
from tests.ui.pages.editor.editor_user import begin_as_asked

Key = Qt.Key
TYPED = """# Typed by hand.
format = "straits-setup"
version = 1
game = "strike"
title = "Dawn"
last_turn = 9

[terms]
striker = "japan" # From Akagi.
elements = [{ aircraft = "val", load = "bombs", needs = { shore = 2 } }, { aircraft = "fulmar" }]
targets.pier = { name = "<b>Pier</b>", kind = "shore", strength = 4 }

[[errata]]
id = "mine"
title = "Tougher Vals"
counters.units.val.values.toughness = 9
"""


class Planner(Mouse):
    @property
    def page(self):
        return self.window.page

    @property
    def terms(self):
        return self.page.document.setup.terms

    def click_on(self, widget, point=None):
        for _ in range(3):  # A new card takes some passes to be laid out.
            QApplication.processEvents()
        for area in self.page.findChildren(QScrollArea):
            if area.isAncestorOf(widget):
                area.ensureWidgetVisible(widget)
        super().click_on(widget, point)

    def type(self, field, text):
        self.click_on(field)
        field.selectAll()
        QTest.keyClicks(field, text)

    def select(self, choice, words):
        self.click_on(choice)
        menu = choice.view()
        line = menu.visualRect(menu.model().index(choice.findText(words), 0))
        QTest.mouseMove(menu.viewport(), line.center())
        menu.setCurrentIndex(menu.indexAt(line.center()))
        QTest.keyClick(menu, Key.Key_Return)
        self.window.activateWindow()

    def faults(self):
        listed = self.page.faults.list
        return [listed.item(n).text() for n in range(listed.count())]


@pytest.fixture
def planner(window):
    planner = Planner(window)
    planner.click_on(window.start.new_setup_buttons["strike"])
    return planner


@pytest.fixture
def typed(window, tmp_path):
    (tmp_path / "dawn.toml").write_text(TYPED)
    window.edit(tmp_path / "dawn.toml")
    return Planner(window)


def test_a_strike_is_made_up_saved_reopened_and_played(planner, launch, tmp_path, monkeypatch):
    page, path = planner.page, tmp_path / "setups" / "mine.toml"
    assert len(planner.faults()) == 2 and not page.bar.play.isEnabled()
    planner.select(page.raid.striker, "Allies")
    for panel, aircraft in (
        (page.strike, "albacore"),
        (page.strike, "martlet"),
        (page.patrol, "zero"),
    ):
        planner.click_on(panel.adders[aircraft])
    planner.select(page.strike.cards[1].load, "Bombs")
    planner.select(page.patrol.cards[0].planes, "One plane")
    planner.select(page.patrol.cards[0].altitude, "Starts high")
    assert planner.faults() == ["The strike has no target."]
    planner.click_on(page.targets.adders["battleship"])
    planner.type(page.targets.rows[0].name, "Kongo")
    planner.type(page.targets.rows[0].numbers["strength"], "11")
    planner.type(page.raid.attack_points, "2")
    planner.type(page.raid.flak, "7")
    planner.type(page.raid.allowances["allies"], "5")
    planner.type(page.scenario.title, "Night attack")
    monkeypatch.setattr(dialogs, "setup_to_save", lambda *_: path)
    planner.click_on(page.bar.save)
    assert planner.window.close()

    terms = tomllib.loads(path.read_text())["terms"]
    assert terms["elements"] == [
        {"aircraft": "albacore", "load": "torpedo"},
        {"aircraft": "martlet", "load": "bombs"},
        {"aircraft": "zero", "planes": 1, "altitude": "high"},
    ]
    assert (terms["striker"], terms["flak"], terms["handicap"]) == ("allies", 7, {"allies": 5})
    assert terms["attack_points"] == 2
    assert [(t["name"], t["strength"]) for t in terms["targets"].values()] == [("Kongo", 11)]

    again = Planner(launch())
    again.click_on(again.window.start.own[str(path)])
    again.click_on(again.window.start.scenario_panel.edit)
    assert [card.name.text() for card in again.page.strike.cards] == ["Albacore 1", "Martlet 1"]
    again.click_on(again.page.bar.play)
    begin_as_asked(again.window)
    assert again.window.page is again.window.play
    assert again.window.controller.data.setup.terms == terms
    again.click_on(again.window.back)
    assert again.window.page is again.page


def test_saving_keeps_what_the_form_does_not_show(typed, tmp_path):
    assert "toughness 9" in typed.page.strike.cards[0].entry.aircraft.values
    typed.select(typed.page.strike.cards[0].planes, "One plane")
    typed.click_on(typed.page.patrol.cards[0].remove)
    typed.click_on(typed.page.bar.save)
    text = (tmp_path / "dawn.toml").read_text()
    expected = tomllib.loads(TYPED)
    expected["terms"]["elements"] = [expected["terms"]["elements"][0] | {"planes": 1}]
    assert tomllib.loads(text) == expected
    assert text.startswith("# Typed by hand.") and '"japan" # From Akagi.' in text


def test_changing_who_strikes_names_the_faults_and_can_be_undone(typed):
    typed.select(typed.page.raid.striker, "Allies")
    assert "Val 1 is a bomber" in typed.faults()[0]
    assert [card.name.text() for card in typed.page.patrol.cards] == ["Val 1"]
    typed.click_on(typed.page.bar.undo)
    assert not typed.faults() and not typed.page.document.unsaved


def test_the_longest_approach_leaves_time_to_fly_home(typed):
    typed.select(typed.page.raid.approach, "4 zones")
    assert typed.page.document.setup.last_turn == 9 + 2 * (4 - 2)


def test_a_target_keeps_a_name(typed):
    name = typed.page.targets.rows[0].name
    typed.type(name, " ")
    QTest.keyClick(name, Key.Key_Return)
    assert name.text() == "<b>Pier</b>" and "needs a name" in typed.page.notice.words.text()


def test_a_file_with_an_unknown_aircraft_opens_to_be_mended(window, tmp_path):
    (tmp_path / "dawn.toml").write_text(TYPED.replace('"fulmar"', '"fullmar"'))
    window.open(tmp_path / "dawn.toml")
    planner = Planner(window)
    assert "fullmar" in planner.faults()[0]
    planner.click_on(planner.page.strike.cards[1].remove)
    assert not planner.faults()


def test_unsaved_work_is_asked_about_and_outlives_a_crash(planner, launch, monkeypatch):
    planner.click_on(planner.page.strike.adders["val"])
    monkeypatch.setattr(dialogs, "ask_to_save", lambda *_: "cancel")
    planner.click_on(planner.page.bar.leave)
    assert not planner.window.edit("singapore/island") and not planner.window.close()
    assert planner.window.page is planner.page
    planner.window.write_monitor.close()  # As in a crash, its locks go and its draft stays.
    again = Planner(launch())
    again.click_on(again.window.start.editor_button)
    assert again.terms == planner.terms


def test_the_builder_and_the_map_editor_take_turns(typed):
    window, commands = typed.window, typed.window.commands
    of_a_map = commands.export, commands.import_units, commands.inspect, commands.fit
    assert not any(action.isEnabled() for action in of_a_map)
    window.edit("singapore/island")
    assert window.page is window.editor and all(action.isEnabled() for action in of_a_map)
    next(a for a in commands.new_setup.actions() if a.text() == "Carrier strike").trigger()
    assert window.page is window.editor and typed.terms["elements"] == []


def test_only_a_game_with_a_map_offers_to_study_it(window):
    for id, has_map in ("strike/colombo", False), ("leyte/free", True):
        Mouse(window).click_on(window.start.scenarios[id])
        assert window.start.scenario_panel.study.isVisible() == has_map


def test_every_scenario_and_recent_file_is_in_sight_on_a_small_screen(window, tmp_path):
    for n in range(4):
        straits.new_game("singapore/island", n).save(tmp_path / f"{n}.straits")
        window.open(tmp_path / f"{n}.straits")
    window.resize(1366, 720)
    window.show_start()
    for _ in range(3):
        QApplication.processEvents()
    start = window.start
    assert len(start.recent) == 4
    for entry in (
        start.continue_button,
        *start.scenarios.values(),
        start.new_setup_buttons["strike"],
        *start.recent,
    ):
        assert entry.visibleRegion().boundingRect() == entry.rect()


def test_a_strike_in_play_is_exported_and_printed(window, tmp_path, monkeypatch):
    window.new_game("strike/colombo", {"open-hands": True}, seed=1)
    monkeypatch.setattr(dialogs, "file_to_export", lambda *_: tmp_path / "table.png")
    window.commands.export.trigger()
    assert (tmp_path / "table.png").read_bytes().startswith(b"\x89PNG")
    dialog = PrintDialog(window, window.pages.data())
    assert dialog.save.isEnabled() and not dialog.hex_mm.isVisibleTo(dialog)


def test_the_escorts_bombs_are_switched_off_and_on(planner):
    for allowed in False, True:
        planner.click_on(planner.page.raid.racks)
        assert planner.terms.get("racks", True) is allowed
