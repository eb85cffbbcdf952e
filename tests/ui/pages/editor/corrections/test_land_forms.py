"""The rules and terms of a land game, set in the window."""

import msgspec
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from straits.control.editing import table_edits
from straits.control.editing.corrections import set_correction
from straits.control.editing.document import SetupDocument
from straits.control.editing.form_hints import rule_sets
from straits.control.editing.own_game import create_game
from straits.games.land.rules.tables import CustomTables, SideNumbers
from straits.hexmap.blank_map import blank_map
from straits.hexmap.spec import GridSpec
from straits.ui.pages.editor.corrections.form_model import TablesModel, TermsModel
from straits.ui.pages.editor.corrections.form_types import parse_value
from tests.ui.pages.editor.editor_user import CTRL, EditorUser

BRIDGEHEAD = "land/bridgehead"


@pytest.fixture
def user(window):
    return EditorUser(window).edit(BRIDGEHEAD)


def section(user, tab, title):
    user.tab(tab)
    form = user.editor.tables if tab == "Tables" else user.editor.terms
    user.click_on(next(made for made in form.section_buttons if made.text() == title))
    return form


def model_of(kind=TablesModel):
    model, refusals = kind(), []
    model.edit(SetupDocument.open(BRIDGEHEAD))
    model.refused.connect(refusals.append)
    model.stale.connect(model.reload)
    model.reload()
    return model, refusals


def tables(document):
    return msgspec.convert(document.data.tables, CustomTables)


@pytest.mark.parametrize("kind", [TablesModel, TermsModel])
def test_every_hint_names_a_field(kind):
    model, _ = model_of(kind)
    for keys, hint in model.hints.fields.items():
        *owner, last = ["first" if key == "*" else key for key in keys.split(".")]
        assert keys.endswith("*") or (*owner, last) in model.members(tuple(owner))
        allowed = getattr(model.kind_at((*owner, last)), "values", ()) if hint.words else ()
        assert not allowed or set(allowed) == set(hint.words)


def test_one_number_of_a_pair_that_the_file_leaves_out_keeps_the_other():
    model, _ = model_of()
    model.change(("rail", "units", "first"), 5)
    assert tables(model.document).rail.units == SideNumbers(5, 2)
    model.put_back(("rail", "units", "first"))
    assert not model.document.unsaved


@pytest.mark.parametrize("rules", rule_sets("land"), ids=lambda rules: rules.title)
def test_ready_made_rules_are_sound_and_keep_the_sides(rules):
    model, refusals = model_of()
    model.change(("sides", "first", "name"), "France")
    model.start_from(rules)
    assert (refusals, model.has(rules), model.document.sides[0].name) == ([], True, "France")
    assert tables(model.document).combat.results == rules.tables["combat"]["results"]
    # Two units are set up together, which some of these rules forbid.
    assert {fault.rule for fault in model.document.faults} <= {"land.stacking"}


def test_a_kind_or_a_feature_is_renamed_wherever_it_is_named():
    model, refusals = model_of()
    model.change(("stacking", "kinds", "armour"), 1)
    model.change(("kinds", "armour", "road_only"), ["river"])
    model.rename(("kinds", "armour"), "tanks")
    model.rename(("hexsides", "river"), "canal")
    document, now = model.document, tables(model.document)
    assert (now.stacking.kinds, now.kinds["tanks"].road_only) == ({"tanks": 1}, ["canal"])
    assert document.data.counters["red-tanks"].kind == "tanks"
    assert document.data.board.features("0604", "0704") == ["canal"]
    assert (now.hexsides["canal"].defence, document.faults, refusals) == (2, [], [])


def test_a_kind_or_a_feature_that_is_in_use_cannot_be_removed():
    model, refusals = model_of()
    for path in ("kinds", "cavalry"), ("hexsides", "river"), ("hexsides", "ford"):
        model.rename(path, "")
    assert ["Red Horse" in refusals[0], "0501-0601" in refusals[1], len(refusals)] == [1, 1, 2]
    assert {"river", "ford"} & set(tables(model.document).hexsides) == {"river"}


def test_setting_the_tables_keeps_the_other_corrections():
    document = SetupDocument.open(BRIDGEHEAD)
    keys = ["units", "red-1", "name"]
    document.do("Name", lambda data: set_correction(data.setup, "counters", keys, "Guards"))
    document.do("Same", table_edits.set_tables, tables(document))
    assert (document.undo_label, document.data.counters["red-1"].name) == ("Name", "Guards")


@pytest.mark.parametrize(
    ("path", "text", "value"),
    [
        *((("movement", "road"), text, 0.5) for text in ("1/2", "½", "0,5", ".5")),
        (("movement", "road"), "1½", 1.5),
        (("terrain", "woods", "defence"), "×2", 2),
        (("terrain", "woods", "shift"), "−1", -1),
        (("calendar", "first_day"), "18th June 1815", "1815-06-18"),
        (("calendar", "first_day"), "Jun 18, 1815", "1815-06-18"),
        (("calendar", "night_turns"), "3 4, 9", [3, 4, 9]),
        (("calendar", "names"), "June 6 1944, June 7 1944", ["June 6 1944", "June 7 1944"]),
        (("calendar", "names"), "June 6, dawn; June 6, noon", ["June 6, dawn", "June 6, noon"]),
    ],
)
def test_values_are_read_as_charts_print_them(path, text, value):
    model = TablesModel()
    model.struct = msgspec.inspect.type_info(CustomTables)
    assert parse_value(text, model.kind_at(path)) == value


def test_the_charts_follow_the_map_and_the_switches(user):
    document = user.editor.document
    form = section(user, "Tables", "Terrain")
    rows = {path[1] for path in form.section.fields}
    assert rows == {"clear", "woods", "hills", "marsh", "town"}
    keys, orchard = ["terrain", "orchard"], {"name": "Orchard"}
    document.do("Add", lambda data: set_correction(data.setup, "map", keys, orchard))
    user.type(form.section.fields["terrain", "orchard", "cost"].control, "1 1/2")
    assert tables(document).terrain["orchard"].cost == 1.5

    section(user, "Tables", "Unit kinds")
    user.type(form.section.adders["kinds",], "Militia")
    user.click_on(form.section.ticks[("kinds", "militia", "road_only"), "orchard"])
    user.type(form.section.fields["kinds", "militia", "costs", "woods"].control, "4")
    militia = tables(document).kinds["militia"]
    assert (militia.road_only, militia.costs) == (["orchard"], {"woods": 4})

    fields = section(user, "Tables", "Supply").section.fields
    assert not fields["supply", "overland"].control.isVisible()
    user.click_on(fields["supply", "on"].control)
    assert fields["supply", "overland"].control.isVisible()


def test_a_combat_table_is_pasted_and_typed(user):
    table = section(user, "Tables", "Combat table").section.grids[0].table
    QApplication.clipboard().setText("Die\t1:1\t2:1\n1-3\tAR\tDR\n4-6\t•\tDE\n")
    user.click_on(table.viewport(), table.visualItemRect(table.item(1, 0)).center())
    user.key(Qt.Key.Key_V, CTRL)
    for text, key in ("-", Qt.Key.Key_Tab), ("1/2", Qt.Key.Key_Return), ("ex", Qt.Key.Key_Return):
        for letter in text:
            QTest.keyClick(QApplication.focusWidget(), letter)
        user.key(key)
    combat = tables(user.editor.document).combat
    assert combat.columns == ["1-1", "2-1"]
    assert combat.results == [["-", "A1 D2"], ["Ar", "Ex"], ["Ar", "Dr"], *[["-", "De"]] * 3]


def test_objectives_and_exits_are_picked_on_the_map_or_named(user):
    document, form = user.editor.document, section(user, "Terms", "Objectives")
    user.type(form.section.adders["objectives",], "westgate")
    user.push("Pick on the map")
    for hex in "0505", "0704":
        user.click_at(user.hex(hex))
    assert list(document.setup.terms["objectives"]) == ["0808", "1105", "0204", "0505"]

    section(user, "Terms", "Red")
    assert not form.picker.path
    exits = form.section.fields["first", "exits"].control
    user.type(exits, "101,102, Easton east-edge")
    assert document.setup.terms["first"]["exits"] == "0101 0102 1105 east-edge"
    user.type(exits, "0101 9999")
    assert exits.text() == "0101 0102 1105 east-edge"


def test_what_is_being_typed_is_entered_before_a_row_is_removed(user):
    form = section(user, "Tables", "Hexsides")
    for feature in "stream", "ferry":
        user.type(form.section.fields["hexsides", feature, "cost"].control, "7", then=None)
        user.click_on(form.section.removers["hexsides", "ford" if feature == "stream" else feature])
    hexsides = tables(user.editor.document).hexsides
    assert (hexsides["stream"].cost, {"ford", "ferry"} & set(hexsides)) == (7, set())


def test_a_sides_verb_follows_its_name_unless_the_user_has_chosen():
    model, _ = model_of()
    steps = ("name", "The Turks", True), ("name", "Axis", False), ("plural", True, True)
    for key, value, plural in (*steps, ("name", "The French", True)):
        model.reload()
        model.change(("sides", "first", key), value)
        assert model.document.sides[0].plural == plural


def test_a_new_games_counters_follow_their_side_and_its_chart_has_only_its_terrain(tmp_path):
    model = TablesModel()
    map = blank_map("", "", GridSpec(4, 4, (0, 0)))
    model.edit(SetupDocument.open(create_game(tmp_path / "game", "Mine", map)))
    for key, value in ("name", "Austria"), ("colour", "#ffffff"):
        model.reload()
        model.change(("sides", "second", key), value)
    formation = model.document.data.sheet.formations["second"]
    assert (formation.name, formation.fill) == ("Austria", "#ffffff")
    assert QColor(formation.ink).lightness() < 64
    assert list(model.names("terrain")) == ["clear"]
