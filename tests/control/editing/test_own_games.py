import shutil

import pytest

import straits
from straits.control.editing import map_edits, unit_edits
from straits.control.editing.corrections import EditError
from straits.control.editing.document import SetupDocument
from straits.control.editing.setup_storage import DraftStore, own_setups
from straits.files import maps, spreadsheets
from straits.files.scenarios import offered_options
from straits.hexmap.spec import Axis, Numbering, TerrainSpec
from straits.rules.engine.components import Placement
from tests.own_games import add, own_game, with_counters
from tests.playing import random_actions


@pytest.fixture
def document(tmp_path):
    return with_counters(own_game(tmp_path / "games/ford", drafts=DraftStore(tmp_path / "drafts")))


def paint(document, hex, terrain="woods"):
    document.do("Paint", map_edits.paint_terrain, [hex], terrain)


def terrain_on_disk(document, hex):
    return maps.load_board(str(document.path.with_name("map.toml"))).terrain(hex)


def test_saving_writes_edits_into_the_games_own_files_and_keeps_their_comments(document):
    file = document.path.with_name("map.toml")
    file.write_text(file.read_text().replace("[hexes]", "# From my copy\n[hexes]"))
    document = SetupDocument.open(document.path)
    paint(document, "D4")
    assert terrain_on_disk(document, "D4") == "clear"
    document.save(document.path)
    assert terrain_on_disk(document, "D4") == "woods" and "# From my copy" in file.read_text()
    assert "errata" not in document.path.read_text() and not document.unsaved


def test_undo_goes_back_past_a_save_and_its_draft_is_recovered(document, tmp_path):
    paint(document, "D4")
    document.save(document.path)
    document.undo()
    paint(document, "E5", "hills")
    document.do("Delete", unit_edits.delete_counters, ["spare"])
    drafts = DraftStore(tmp_path / "drafts")
    recovered = SetupDocument.recover(drafts.latest().path, drafts)
    assert [recovered.data.board.terrain(hex) for hex in ("D4", "E5")] == ["clear", "hills"]
    assert "spare" not in recovered.data.counters
    assert recovered.unsaved and recovered.path == document.path


def test_a_change_to_the_map_on_the_disk_is_noticed(document):
    with document.path.with_name("map.toml").open("a") as file:
        file.write("# Mine\n")
    assert document.changed_on_disk


def test_the_errata_are_an_option_only_if_there_are_some(document):
    folder = document.path.parent
    assert not offered_options(own_setups(folder)[0])
    assert not document.rules.options_in(document.data)
    errata = 'format = "straits-errata"\nversion = 1\n[[errata]]\nid = "a"\ntitle = "A"\n'
    (folder / "errata.toml").write_text(errata + 'map.hexes.D4.terrain = "woods"\n')
    offered = offered_options(own_setups(folder)[0])
    assert [option.id for option in offered] == ["errata"]
    assert document.rules.options_in(SetupDocument.open(document.path).data) == list(offered)


def test_an_edit_wins_over_the_errata_beside_the_map(document):
    document.path.with_name("errata.toml").write_text(
        'format = "straits-errata"\nversion = 1\n'
        '[[errata]]\nid = "a"\ntitle = "A"\nmap.hexes.D4.terrain = "hills"\n'
    )
    document = SetupDocument.open(document.path)
    assert document.data.board.terrain("D4") == "hills"
    paint(document, "D4")
    document.save(document.path)
    assert SetupDocument.open(document.path).data.board.terrain("D4") == "woods"


@pytest.mark.parametrize("folder", ["games/ford", "games/other", "games"])
def test_save_as_changes_no_other_game_then_or_later(document, tmp_path, folder):
    own_game(tmp_path / "games/other", Numbering())
    before = {file: file.read_text() for file in tmp_path.glob("games/*/*.toml")}
    paint(document, "D4")
    document.save(path := tmp_path / folder / "mine.toml")
    document.undo()
    paint(document, "E5")
    document.save(path)
    assert {file: file.read_text() for file in before} == before
    for file in before:
        file.unlink()
    data = straits.new_game(path).data
    assert [data.board.terrain(hex) for hex in ("D4", "E5")] == ["clear", "woods"]
    assert data.placements["guards"].at == "B2"


def test_a_setup_is_not_saved_over_its_own_map(document):
    with pytest.raises(straits.FileError, match="setup's map"):
        document.save(document.path.with_name("map.toml"))


@pytest.mark.parametrize("name", ["../map.toml", "/tmp/map.toml", "C:/map.toml", "..\\\\map.toml"])
def test_paths_stay_inside_the_games_folder(document, name):
    shutil.copy(document.path.with_name("map.toml"), document.path.parents[1])
    document.path.write_text(document.path.read_text().replace('"map.toml"', f'"{name}"'))
    with pytest.raises(straits.FileError, match="not inside"):
        straits.new_game(document.path)


def test_a_game_in_a_folder_is_listed_once(document):
    assert [each.title for each in own_setups(document.path.parents[1])] == ["Ford"]


def test_a_new_terrain_is_painted_and_its_name_is_not_used_twice(document):
    orchard = TerrainSpec("Old orchard", colour="#aabb88", texture="plantation")
    document.do("Add", map_edits.set_terrain_kind, "", orchard)
    paint(document, "D4", "old-orchard")
    assert document.data.board.spec.terrain["old-orchard"] == orchard and not document.faults
    with pytest.raises(EditError, match="already"):
        document.do("Add", map_edits.set_terrain_kind, "", TerrainSpec("woods"))


@pytest.mark.parametrize(
    ("line", "name", "values", "reduced", "placement"),
    [
        ("2-18 Bn 3-2-4", "2-18 Bn", [3, 2, 4], {}, None),
        ("2/18 Bn\t4–6\td4", "2/18 Bn", [4, 4, 6], {}, Placement("D4")),
        ("7, 4-4-4 / 2-4-4, D04 Turn 3", "7", [4, 4, 4], {"attack": 2}, Placement("D4", 3)),
    ],
)
def test_a_listed_counter(document, line, name, values, reduced, placement):
    before = set(document.data.counters)
    add(document, "second", f"\n {line} \n")
    (id,) = document.data.counters.keys() - before
    counter = document.data.counters[id]
    assert (counter.name, [*counter.values.values()], counter.reduced) == (name, values, reduced)
    assert (counter.formation, document.data.placements.get(id)) == ("second", placement)


@pytest.mark.parametrize(
    ("line", "cause"),
    [("Horse", "give a name"), ("Horse 1-2-3-4", "is not attack"), ("Horse 1-2 Z9", "'Z9'")],
)
def test_a_bad_line_is_named_and_nothing_is_added(document, line, cause):
    with pytest.raises(EditError, match=f"Line 2: .*{cause}"):
        add(document, "first", f"Foot 1-2-3\n{line}")
    assert not document.unsaved


def test_a_spreadsheet_gives_values_to_counters_that_are_not_in_play(document, tmp_path):
    parts, sheet = document.data.components, tmp_path / "units.csv"
    spreadsheets.export_units(parts.setup, sheet, parts)
    assert spreadsheets.import_units(sheet, parts.setup, parts=parts) == parts.setup
    sheet.write_text("id,hex,attack\nspare,,9\nguards,b02,6\n")
    setup = spreadsheets.import_units(sheet, parts.setup, parts=parts)
    document.do("Import", unit_edits.replace_setup, setup)
    assert document.data.counters["spare"].values["attack"] == 9
    assert document.data.placements == {"guards": Placement("B2")}


def test_hexes_with_hyphens_are_played_on_and_saved(tmp_path):
    document = own_game(tmp_path / "g", Numbering(Axis(digits=1), Axis(digits=1), separator="-"))
    add(document, "first", "Guards 6-5-4 2-2")
    add(document, "second", "Militia 2-3-4 3-3")
    document.do("River", map_edits.set_hexside, "2-2", "3-2", "river", True)
    assert document.data.placements["guards"].at == "2-2"
    game = document.play(1)
    for _ in random_actions(game, 1):
        pass
    game.save(tmp_path / "a.straits")
    shutil.rmtree(tmp_path / "g")
    assert straits.load_game(tmp_path / "a.straits").result == game.result is not None


def test_a_dotted_hex_that_a_spreadsheet_may_have_shortened_is_refused(tmp_path):
    document = own_game(tmp_path / "g", Numbering(row_first=True, separator="."))
    add(document, "first", "Guards 6-5-4")
    parts, sheet = document.data.components, tmp_path / "units.csv"
    sheet.write_text("id,hex\nguards,3.1\n")
    with pytest.raises(straits.FileError, match=r"may be 03\.01 or 03\.10"):
        spreadsheets.import_units(sheet, parts.setup, parts=parts)


def test_a_change_that_would_spoil_another_setup_stays_in_this_one(document):
    first, second = document.path, document.path.with_name("second.toml")
    document = SetupDocument.open(shutil.copy(first, second))
    document.do("Delete", unit_edits.delete_counters, ["guards"])
    paint(document, "D4")
    document.save(second)
    assert "counters are for this setup alone, since setup.toml" in document.save_note
    other = SetupDocument.open(first)
    assert not other.faults and other.data.board.terrain("D4") == "woods"
    again = SetupDocument.open(second)
    assert "guards" not in again.data.counters and not (again.unsaved or document.unsaved)

    other.do("Remove", unit_edits.remove_units, ["guards"])
    other.save(first)
    again.save(second)
    assert not again.save_note and "errata" not in second.read_text()
    assert "guards" not in SetupDocument.open(first).data.counters


def test_a_hex_that_another_setup_uses_is_flooded_in_this_one_alone(document):
    first, second = document.path, document.path.with_name("second.toml")
    document = SetupDocument.open(shutil.copy(first, second))
    document.do("Move", unit_edits.place_units, ["guards"], "B3")
    paint(document, "B2", "sea")
    for _ in range(2):
        document.save(second)
        assert not SetupDocument.open(first).faults
        assert SetupDocument.open(second).data.board.terrain("B2") == "sea"
