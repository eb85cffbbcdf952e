"""Random play through the public interface, and what a click costs in the real window."""

import gc
import random
import time
from collections import defaultdict
from itertools import takewhile
from statistics import median, quantiles

import pytest
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

import straits
from straits.control.commands import PlayCommand
from straits.rules.engine.actions import Back
from straits.rules.land.actions import SelectTarget, SelectUnits, ToggleAttacker
from straits.rules.naval.orders import SelectUnit
from straits.ui.widgets.animation import Animation
from tests.bench.test_map_pan import plain_frame
from tests.playing import played, random_actions

SHARE_OF_CHESS = 0.4
"""The target for random play, as a share of python-chess's random moves in a second."""
LONG_GAMES = "singapore/historical", "indian-ocean/raid", "leyte/historical", "strike/colombo"
SEEDS = 1, 2, 3
SELECTING = "movement", "orders", "plot", "sail"
STEPS = SelectUnits, SelectUnit, SelectTarget, ToggleAttacker, Back
SAMPLED = 60
"""Actions that are timed at each end of a game."""


@pytest.fixture(autouse=True)
def as_after_launch():
    """The program sets aside what launch has made, and earlier benchmarks leave much more."""
    gc.collect()
    gc.freeze()
    yield
    gc.unfreeze()


def chess_moves_a_second(games=20, most_moves=300):
    chess = pytest.importorskip("chess", reason="The baseline needs `pip install chess`.")
    count, began = 0, time.process_time()
    for seed in range(games):
        board, chance = chess.Board(), random.Random(seed)
        while board.ply() < most_moves and (moves := list(board.legal_moves)):
            board.push(chance.choice(moves))
        count += board.ply()
    return count / (time.process_time() - began)


@pytest.mark.parametrize("scenario", ["singapore/historical", "singapore/island", "singapore/free"])
def test_random_play(figure, scenario):
    straits.new_game(scenario)
    rates, baselines = [], []
    for batch in range(5):
        actions, began = 0, time.process_time()
        for seed in range(4 * batch, 4 * batch + 4):
            actions += sum(1 for _ in random_actions(straits.new_game(scenario, seed), seed))
        rates.append(actions / (time.process_time() - began))
        baselines.append(chess_moves_a_second())
    rate, baseline = median(rates), median(baselines)
    figure(f"Random play of {scenario}", rate, "a second", f"{SHARE_OF_CHESS} of chess", baseline)
    assert rate >= SHARE_OF_CHESS * baseline


def milliseconds(deed, *arguments):
    """Until all that it changed has been painted."""
    began = time.perf_counter()
    deed(*arguments)
    QApplication.sendPostedEvents()
    QApplication.sendPostedEvents()
    return 1000 * (time.perf_counter() - began)


def settle(window):
    """What the window does while the player thinks."""
    window.autosave.flush()
    for animation in [each for each in Animation.all if isValid(each)]:
        animation.skip()
    if any(button.command == PlayCommand.GO_ON for button in window.controller.screen.buttons):
        window.controller.press(PlayCommand.GO_ON)
    if window.controller.screen.curtain:
        window.controller.lift()
    window.play.map.render_now()
    QApplication.processEvents()


def idle_stack(window, chance):
    """Lets go of whatever is chosen, and finds a stack of the side's own."""
    window.controller.cancel()
    settle(window)
    screen = window.controller.screen
    own = [u for u in screen.view.units if u.hex and u.side == screen.view.side and not u.within]
    own = [unit for unit in own if unit.id in screen.ready] or own
    return chance.choice(own).hex if own else None


def timed_play(window, game, tmp_path, seed, frame):
    """Yields what was timed and how long it took. The baseline takes turns with the actions."""
    game.save(tmp_path / "game.straits")
    window.open(tmp_path / "game.straits")
    controller, chance = window.controller, random.Random(seed)
    for count in takewhile(lambda _: game.active, range(SAMPLED)):
        for _ in range(0 if count % 5 else 3):
            yield "plain", milliseconds(frame)
        settle(window)
        if (hex := idle_stack(window, chance)) and game.decision.kind in SELECTING:
            yield "click", milliseconds(window.play.map.clicked.emit, hex, "", False)
            settle(window)
        # The window makes a choice whole, with none of the steps that `actions()` offers.
        while isinstance(action := chance.choice(game.actions()), STEPS):
            game.apply(action)
        game.apply(action)
        yield "action", milliseconds(window.play.prompt.pressed.emit, action)
        if window.controller.screen.prompt.endswith("End anyway?"):
            yield "action", milliseconds(window.play.prompt.pressed.emit, action)
        if controller.screen.notice:
            pytest.fail(f"{action}: {controller.screen.notice}")
    controller.unsaved = False


def started(scenario, seed, when):
    length = len(played(scenario, seed, None).record)
    return played(scenario, seed, max(0, length - 3 * SAMPLED) if when == "late" else 0)


@pytest.mark.parametrize("scenario", [*LONG_GAMES, "land/bridgehead"])
@pytest.mark.parametrize("when", ["early", "late"])
def test_a_click_and_an_action(launch, qtbot, figure, tmp_path, scenario, when):
    window, frame, times = launch(), plain_frame(qtbot), defaultdict(list)
    window.resize(1920, 1080)
    window.commands.animate.setChecked(True)
    for seed in SEEDS:
        for what, taken in timed_play(window, started(scenario, seed, when), tmp_path, seed, frame):
            times[what].append(taken)
    plain, usual, slow = (
        median(times["plain"]),
        median(times["action"]),
        quantiles(times["action"], n=10)[-1],
    )
    where = f"{when} in {scenario}"
    if times["click"]:
        figure(f"A stack clicked, {where}", median(times["click"]), "ms", None, plain)
    figure(f"An action shown, {where}", usual, "ms", "0.5 of a plain frame", plain)
    figure(f"The same, 9 in 10, {where}", slow, "ms", "1 plain frame", plain)
    assert usual <= plain / 2
    assert slow <= plain
