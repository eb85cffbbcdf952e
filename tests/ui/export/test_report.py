"""The after-action report, from the command and from the window."""

import re
from collections import Counter
from html.parser import HTMLParser
from pathlib import Path

import pytest

import straits
from straits.ai.kinds import COMPUTER
from straits.ai.simulation import play_out
from straits.cli import main
from straits.control.replay.report import gather_report
from straits.files.notes import Note
from straits.files.saves import read_game
from straits.ui.export.report import page
from tests.playing import played
from tests.twins import SECRET_GAMES, twin_pair

ISLAND, EASTER, LEYTE = "singapore/island", "indian-ocean/easter-sunday", "leyte/historical"
SAMPLES = Path(__file__).parents[2] / "samples"
SCRIPT = '<script>alert("x")</script> & {{ 1 + 1 }}'


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.addresses, self.text = Counter(), [], ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        self.tags[tag, found.get("class")] += 1
        self.addresses += [found[key] for key in ("src", "href") if key in found]

    def handle_data(self, data):
        self.text += data


@pytest.fixture(autouse=True)
def small_maps(monkeypatch):
    monkeypatch.setattr(page, "_MAP", page._MAP / 4)


@pytest.fixture
def report(tmp_path, qapp):
    def run(game, *options, status=0):
        game.save(tmp_path / "game.straits")
        with pytest.raises(SystemExit) as exit:
            main(["report", str(tmp_path / "game.straits"), "-o", str(run.out), *options])
        assert exit.value.code == status
        return None if status else Page(run.out)

    run.out = tmp_path / "report.html"
    return run


@pytest.mark.parametrize("scenario", [ISLAND, EASTER, LEYTE, "strike/hermes"])
def test_a_whole_game_is_one_page_with_its_verdict_maps_losses_score_and_dice(report, scenario):
    game = played(scenario, 1, None)
    read, told = report(game), gather_report(game)
    assert game.result.verdict in read.text
    assert all(address.startswith(("data:", "#")) for address in read.addresses)
    assert read.tags["img", "map"] == len(told.parts) + 1
    log = [event for event in game.context.log if event.kind == "turn"]
    assert {turn for part in told.parts for turn in part.turns} - {0} == {
        event.turn for event in log
    }
    assert all(event.text in read.text for part in told.parts for event in part.events)
    assert told.parts[-1].points == game.result.points
    assert read.tags["polyline", None] == len(game.sides)
    assert any(told.losses.values()) and "Dice rolled" in read.text


def test_the_losses_are_those_of_the_final_position():
    game = straits.new_game(ISLAND, 3)
    play_out(game, dict.fromkeys(game.sides, COMPUTER))
    told, units = gather_report(game), game.view("japan").units
    for side in game.sides:
        gone = [u.face.label for u in units if u.side == side and u.box == "Eliminated"]
        at_start = [u.face.label for u in told.start.units if u.box == "Eliminated"]
        wrecks = {loss.name for loss in told.losses[side] if loss.wreck}
        assert wrecks == set(gone) - set(at_start)
    assert any(loss.wreck for losses in told.losses.values() for loss in losses)


def test_each_sides_share_of_a_turn_has_its_own_map_with_its_battles():
    game = played(ISLAND, 1, None)
    parts = gather_report(game).parts
    assert len(parts) > 4
    for part in parts:
        battles = [event for event in part.events if event.kind == "combat"]
        assert {event.side for event in battles} <= {part.phase.side}
        fought = {event.hexes[0] for event in battles}
        assert {mark.hex for mark in part.recap.battles if mark.fought} == fought


def test_names_and_notes_stay_text_and_private_notes_need_their_side(report):
    game = played(ISLAND, 1, 20)
    game.name = SCRIPT
    game.notes = (
        Note("japan", 10, "arrow", ("3403", "3505"), f"Shared {SCRIPT}", shared=True),
        Note("japan", 10, text="Japan's own"),
        Note("commonwealth", 10, text="Percival's own"),
    )
    read = report(game)
    assert f"Shared {SCRIPT}" in read.text and not read.tags["script", None]
    assert not re.findall(r"\w+'s own", read.text)
    assert re.findall(r"\w+'s own", report(game, "--side", "japan").text) == ["Japan's own"]


@pytest.mark.parametrize("scenario", [EASTER, LEYTE, "strike/colombo"])
def test_before_the_verdict_a_game_with_secrets_needs_a_side(report, scenario, capsys):
    game = played(scenario, 1, 10)
    report(game, status=2)
    assert "--side japan" in capsys.readouterr().err and not report.out.exists()
    with pytest.raises(ValueError, match="one side"):
        gather_report(game, "allies", private=["japan"])


@pytest.mark.parametrize(("scenario", "side"), SECRET_GAMES)
def test_games_that_differ_only_in_secrets_give_the_same_report(report, scenario, side):
    pages = []
    for n, game in enumerate(twin_pair(scenario, side)):
        enemy = next(each for each in game.sides if each != side)
        game.notes = (Note(enemy, 1, text="A secret plan"),) * n
        report(game, "--side", side)
        pages.append(report.out.read_bytes())
    assert pages[0] == pages[1]


def test_the_turn_in_progress_is_not_merged_with_the_one_before():
    game = straits.new_game(EASTER, 1)
    while game.view("japan").turn < 4:
        game.apply("end" if "end" in map(str, game.actions()) else game.actions()[0])
    assert [list(part.turns) for part in gather_report(game, "japan").parts] == [[1], [2], [3], [4]]


def test_a_note_is_told_with_the_part_in_which_it_was_made():
    game = played(ISLAND, 1, None)
    game.notes = (Note("japan", 10, text="Late", shared=True, actions=len(game.record) - 1),)
    parts = gather_report(game).parts
    assert [len(part.notes) for part in parts] == [0] * (len(parts) - 1) + [1]


def test_a_report_never_replaces_a_file_of_another_kind(tmp_path, capsys):
    played(ISLAND, 1, 3).save(save := tmp_path / "game.straits")
    with pytest.raises(SystemExit):
        main(["report", str(save), "-o", str(save)])
    assert "must end in .html" in capsys.readouterr().err
    assert len(straits.load_game(save).record) == 3


def test_the_window_asks_about_private_notes_and_keeps_to_the_viewer(window, answer, tmp_path):
    game = played(EASTER, 1, 40)
    game.notes = tuple(Note(side, 1, text=f"Plan of {side}") for side in game.sides)
    game.save(tmp_path / "game.straits")
    window.open(tmp_path / "game.straits")
    assert not window.commands.report.isEnabled()
    window.controller.lift()
    asked = answer("ask_whose_notes", (game.active,))
    answer("report_to_save", out := tmp_path / "mine.html")
    window.commands.report.trigger()
    assert list(asked[0][1]) == [game.active]
    assert re.findall(r"Plan of (\w+?)\b", Page(out).text) == [game.active]
    assert "mine.html" in window.alerts.shown["report"].words.text()


@pytest.mark.parametrize("scenario", [EASTER, LEYTE])
def test_a_turns_map_has_the_forces_where_their_trails_end(scenario):
    parts, checked = gather_report(played(scenario, 2, None), "japan").parts, 0
    for part in parts:
        assert part.view.turn == part.turns[-1]
        ends = {e.units[0]: e.hexes[-1] for e in part.events if e.kind == "move" and e.units}
        for force in (unit for unit in part.view.units if unit.id in ends and unit.hex):
            checked += force.hex == ends[force.id]
            assert force.hex == ends[force.id] or part.recap.battles
    assert checked > 5


@pytest.mark.parametrize(
    "path", sorted(SAMPLES.rglob("save-*.straits")), ids=lambda path: path.stem
)
def test_a_save_of_any_version_has_a_report(report, path):
    game = read_game(path)
    side = game.mail.side if game.mail else game.sides[0]
    assert game.view(side).log[-1].text in report(game, "--side", side).text
