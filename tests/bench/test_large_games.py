"""What ten times Malaya's hexes and units costs to load and to play for a turn."""

import gc
import time
import tracemalloc
from statistics import median

import pytest

import straits
from straits.ai.kinds import create_player
from straits.ai.player import ask
from straits.hexmap.spec import _printed_numbers
from tests.bench import large_games

COPIES, RUNS = (1, 10), 9


def computers_turn(game):
    players = {side: create_player("script", game, side) for side in game.sides}
    while game.active and game.context.state.turn == large_games.TURN:
        game.apply(ask(players[game.active], game).action)


def after_a_turn(path):
    computers_turn(game := straits.new_game(path, 1))
    return game


def give_orders(game, record):
    for action in record:
        game.apply(action)


def forget_earlier_runs():
    _printed_numbers.cache_clear()
    gc.collect()  # It empties Python's free lists, whose reuse tracemalloc would not count.


def timed(work, *arguments):
    forget_earlier_runs()
    began = time.process_time()
    result = work(*arguments)
    return 1000 * (time.process_time() - began), result


def milliseconds(path):
    """Loading; the computer's turn for both sides; and its orders alone, given to a new game."""
    load, game = timed(straits.new_game, path, 1)
    computer, _ = timed(computers_turn, game)
    orders, _ = timed(give_orders, straits.new_game(path, 1), game.record)
    return load, orders, load + orders, computer


def peak_megabytes(path):
    game = after_a_turn(path)
    forget_earlier_runs()
    tracemalloc.start()
    give_orders(straits.new_game(path, 1), game.record)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


@pytest.fixture(params=["singapore", "land"])
def paths(request, tmp_path):
    return [large_games.write(tmp_path / f"{request.param}-{n}", request.param, n) for n in COPIES]


def test_time(paths, figure):
    runs = [[milliseconds(path) for path in paths] for _ in range(RUNS)]
    small, large = (
        [median(each) for each in zip(*size, strict=True)] for size in zip(*runs, strict=True)
    )
    names = "Loading", "A turn's orders", "Loading and a turn", "The computer's turn"
    for name, one, ten in zip(names, small, large, strict=True):
        figure(f"{name}, {paths[1].parent.name}", ten, "ms", "10 times", one)
    few, many = (len(after_a_turn(path).record) for path in paths)
    figure(f"Orders, {paths[1].parent.name}", many, "orders", baseline=few)
    assert large[2] <= 10 * small[2]


def test_memory(paths, figure):
    one, ten = map(peak_megabytes, paths)
    figure(f"Memory to load and play a turn, {paths[1].parent.name}", ten, "MB", "10 times", one)
    assert ten <= 10 * one
