import multiprocessing
import threading
from unittest.mock import Mock

import pytest

from straits.ai import simulation, workers
from straits.ai.player import RandomPlayer
from straits.files.scenarios import load_game_data


@pytest.fixture(scope="module")
def data():
    return load_game_data("singapore/island", {})


def test_other_processes_play_the_same_games_in_the_same_order(data):
    seeds = 7, 3, 5
    assert [*workers.simulate(data, seeds, {}, jobs=2)] == [*simulation.simulate(data, seeds, {})]
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("scenario", ["singapore/island", "indian-ocean/raid"])
def test_points_are_kept_for_each_turn_and_end_with_the_verdicts(scenario):
    data = load_game_data(scenario, {})
    (outcome,) = simulation.simulate(data, [0], {})
    turns = [*outcome.by_turn]
    assert turns == [*range(data.setup.first_turn, data.setup.last_turn + 1)][: len(turns)]
    assert outcome.by_turn[turns[-1]] == outcome.points


def test_stopping_leaves_no_process(data):
    stop = threading.Event()
    played = workers.simulate(data, range(1000), {}, jobs=1, stop=stop)
    next(played)
    stop.set()
    assert not [*played]
    assert not multiprocessing.active_children()


def test_a_killed_process_is_reported_and_not_waited_for(data):
    played = workers.simulate(data, range(1000), {}, jobs=1)
    next(played)
    (process,) = multiprocessing.active_children()
    process.kill()
    with pytest.raises(workers.LostWorker):
        list(played)


def test_a_player_that_crashes_is_a_broken_game_that_can_be_saved(data, monkeypatch):
    monkeypatch.setattr(RandomPlayer, "choose", lambda *asked: 1 / 0)
    with pytest.raises(simulation.BrokenGame, match="ZeroDivisionError") as broken:
        list(simulation.simulate(data, [4], {}))
    assert broken.value.game.seed == 4


def test_no_more_processes_are_started_than_windows_can_wait_on(data, monkeypatch):
    started, stopped = [], threading.Event()
    monkeypatch.setattr(workers, "_start_worker", lambda _: started.append(Mock()) or started[-1])
    stopped.set()
    assert not [*workers.simulate(data, range(200), {}, jobs=128, stop=stopped)]
    assert 60 <= len(started) <= 63
