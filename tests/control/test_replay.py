"""The replay, without a window."""

import json
from pathlib import Path

import pytest

import straits
from straits.control.autosave import Autosave
from straits.control.replay import BOTH, ReplayController
from straits.control.replay.tally import Tally, tallies
from tests.playing import played, wander

LAND, SEA = "singapore/island", "indian-ocean/easter-sunday"
SAMPLES = sorted((Path(__file__).parents[1] / "samples").glob("*.straits"))


def screens(replay):
    for step in range(replay.last + 1):
        replay.go_to(step)
        yield replay.screen


def seen_as(game, viewer):
    replay = ReplayController(game)
    replay.look_as(viewer)
    return replay


def altered(game, folder, change):
    path = folder / "altered.straits"
    game.save(path)
    save = json.loads(path.read_text(encoding="utf-8"))
    change(save)
    path.write_text(json.dumps(save), encoding="utf-8")
    return straits.load_game(path)


def brisk_sea_game(turns, extra=0):
    """At each visit the Allies pick up a force `extra` times, and put it down again."""
    game, spare = straits.new_game(SEA, 3), extra
    while game.active and game.view("japan").turn < game.kit.setup.first_turn + turns:
        texts = [str(action) for action in game.actions()]
        if "end" in texts and game.active == "allies" and spare:
            game.apply(next(text for text in texts if text.startswith("select")))
            game.apply("back")
            spare -= 1
        else:
            game.apply("end" if "end" in texts else texts[0])
            spare = extra
    return game


def test_each_step_is_the_game_as_it_was_in_whatever_order_they_are_visited():
    game = straits.new_game(LAND, 2)
    views = [game.view(game.active) for _ in wander(game, 2, 40)]
    replay = ReplayController(game)
    assert not replay.departure
    for step in reversed(range(len(views))):
        replay.go_to(step)
        assert replay.screen.view == views[step]


def test_a_phase_step_goes_to_the_first_moment_of_each_phase():
    replay = ReplayController(played(LAND, 2, 120))
    headings = [sum(e.kind in ("turn", "phase") for e in s.view.log) for s in screens(replay)]
    starts = [n for n in range(1, replay.last) if headings[n] != headings[n - 1]]
    assert len(starts) > 2
    for step in *reversed(starts), 0, 0:
        replay.previous_phase()
        assert replay.step == step
    for step in *starts, replay.last, replay.last:
        replay.next_phase()
        assert replay.step == step


def test_before_the_verdict_nobody_sees_both_sides():
    replay = ReplayController(brisk_sea_game(1))
    assert replay.asking
    with pytest.raises(ValueError, match="japan or allies"):
        replay.look_as(BOTH)


def test_against_the_computer_only_the_human_looks_and_it_plays_on_too():
    game = brisk_sea_game(1)
    game.computer = ("japan",)
    replay = ReplayController(game)
    assert list(replay.viewers) == [replay.viewer] == ["allies"]
    assert replay.play_on().computer == ("japan",)


def test_a_side_cannot_tell_how_many_orders_the_enemy_gave():
    few, many = brisk_sea_game(1), brisk_sea_game(1, extra=3)
    assert len(many.record) > len(few.record)
    assert list(screens(seen_as(few, "japan"))) == list(screens(seen_as(many, "japan")))
    assert seen_as(many, "allies").last > seen_as(few, "allies").last


def test_after_the_verdict_both_fleets_are_seen_and_every_die_is_counted():
    game = brisk_sea_game(4)
    own = tallies(game.view("japan"))
    game.apply("agree-draw")
    replay = ReplayController(game)
    replay.go_to(replay.last - 1)
    forces = {unit.id for unit in replay.screen.view.units if unit.kind == "force"}
    assert forces == set(game.table.state.forces)
    drawn = game.table.state.drawn
    both = tallies(replay.screen.view)
    for tally in both:
        assert tally.dice == sum(n for key, n in drawn.items() if key.startswith(tally.side.id))
    replay.look_as("japan")
    assert tallies(replay.screen.view) == own
    assert own[1].dice < both[1].dice


@pytest.mark.parametrize(
    ("counts", "word"),
    [
        ((6, 6, 6, 6, 6, 6), "Ordinary"),
        ((0, 0, 6, 6, 12, 12), "Unusually high"),
        ((12, 12, 6, 6, 0, 0), "Unusually low"),
    ],
)
def test_the_tally_judges_by_the_spread_of_fair_dice(counts, word):
    # 1.96 standard deviations of 1.708, over the root of 36, is 0.56.
    judgement = Tally(None, counts, 0, 0).judgement()
    assert judgement.startswith(word)
    assert "2.94 to 4.06" in judgement


@pytest.mark.parametrize("scenario", [LAND, SEA])
def test_playing_on_again_and_again_gives_new_games_that_replay(scenario, tmp_path):
    game, autosave = played(scenario, 4, 60), Autosave(tmp_path / "auto")
    autosave.write(game)
    for n, share in enumerate((0.8, 0.9, 0.3, 0)):
        replay = ReplayController(game)
        replay.look_as(next(iter(replay.viewers)))
        assert not replay.departure
        replay.go_to(int(replay.last * share))
        branch, view = replay.play_on(), replay.screen.view
        assert branch.view(view.side) == view
        assert branch.seed != game.seed
        assert not branch.can_undo
        list(wander(branch, n, 40))
        autosave.write(branch)
        branch.save(tmp_path / "branch.straits")
        game = straits.load_game(tmp_path / "branch.straits")
    assert not ReplayController(game).departure
    assert autosave.flush()
    assert len(list(autosave.folder.iterdir())) == 5


def test_playing_on_rolls_the_dice_of_the_new_seed():
    game, twin = straits.new_game(LAND, 1), straits.new_game(LAND, 2)
    game.reseed(2)
    assert game.table.roll("japan", "combat", 20) == twin.table.roll("japan", "combat", 20)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda save: save["record"].__setitem__(30, "fly away"), "during turn"),
        (lambda save: save["log"][-3].update(text="Otherwise."), "during turn"),
        (lambda save: save["log"][0].update(text="Otherwise."), "from the start"),
        (lambda save: save.update(record=save["record"][:10]), "during turn"),
        (lambda save: save["position"]["state"].update(drawn={"a/b": 1}), "final position"),
    ],
)
def test_a_departure_is_told_and_only_the_truth_is_shown(change, words, tmp_path):
    game = altered(played(LAND, 2, 60), tmp_path, change)
    replay, stored = ReplayController(game), game.view(game.active)
    assert words in replay.departure
    views = [screen.view for screen in screens(replay)]
    assert all(view.log == stored.log[: len(view.log)] for view in views)
    assert views[-1] == stored
    assert replay.play_on().view(game.active) == stored


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_an_old_save_is_shown_to_its_end(path):
    game = straits.load_game(path)
    replay = ReplayController(game)
    replay.look_as(game.active if replay.asking else BOTH)
    replay.go_to(replay.last)
    assert replay.screen.view.units == game.view(replay.screen.view.side).units
