"""How long the computer thinks, and how the window behaves meanwhile."""

from collections import Counter
from itertools import pairwise
from statistics import fmean, median, quantiles
from time import perf_counter, process_time

import pytest
from PySide6.QtCore import QEventLoop, Qt, QTimer

import straits
from straits.ai.kinds import create_player
from straits.ai.player import ask
from straits.control.commands import PlayCommand

SECONDS_A_TURN = {"normal": 0.5, "hard": 5}
TURNS = 3
SCENARIOS = [
    *("singapore/island", "singapore/historical", "indian-ocean/easter-sunday"),
    *("leyte/historical", "strike/colombo", "land/kampar"),
]


@pytest.mark.parametrize("level", SECONDS_A_TURN)
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_whole_turn(figure, scenario, level):
    """An assault round on the island counts as a turn."""
    game, seconds = straits.new_game(scenario, 1), Counter()
    players = {side: create_player(level, game, side) for side in game.sides}
    while side := game.active:
        turn = game.context.state.turn, getattr(game.context.state, "round", 0)
        if len({turn, *(earlier for _, earlier in seconds)}) > TURNS:
            break
        began = process_time()
        game.apply(ask(players[side], game).action)
        seconds[side, turn] += process_time() - began
    mean, target = fmean(seconds.values()), SECONDS_A_TURN[level]
    figure(
        f"A turn of {scenario}, {level} (longest {max(seconds.values()):.2f})", mean, "s", target
    )
    assert mean < 2 * target


def frames(window, count=60):
    """Pans the map in Qt's own loop, and returns the milliseconds from each step to the next."""
    times, bar, loop = [], window.play.map.horizontalScrollBar(), QEventLoop()

    def step():
        times.append(perf_counter())
        bar.setValue(bar.value() + (7 if len(times) % 20 < 10 else -7))
        window.play.map.viewport().update()
        if len(times) > count:
            loop.quit()

    timer = QTimer(interval=16, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(step)
    timer.start()
    loop.exec()
    timer.stop()
    return [1000 * (later - earlier) for earlier, later in pairwise(times)]


def test_the_window_while_the_computer_thinks(launch, qtbot, figure):
    window = launch()
    window.resize(1920, 1080)
    window.new_game("land/kampar", {}, 1, (), "hard")
    window.commands.zoom_in.trigger()
    frames(window)
    idle = frames(window)
    window.controller.give(window.controller.screen.view.active, True)
    task = window.controller.task
    busy = frames(window)
    assert not task.solved
    began = perf_counter()
    window.controller.press(PlayCommand.STOP_COMPUTER)
    qtbot.waitUntil(lambda: task.solved)
    stop = 1000 * (perf_counter() - began)
    window.controller.unsaved = False
    slow = quantiles(busy, n=10)[-1]
    figure(
        f"A frame while it thinks (9 in 10: {slow:.0f} ms)", median(busy), "ms", 20, median(idle)
    )
    figure("From Stop to the end of the search", stop, "ms", 100)
    assert median(busy) < 20
    assert stop < 100
