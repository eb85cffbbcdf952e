"""Random play through the public interface, and what a click costs in the real window."""

import gc
import random
import time
from collections import defaultdict
from statistics import median, quantiles

import pytest
from PySide6.QtWidgets import QApplication

import straits
from straits.control.commands import PlayCommand
from tests.bench.maps import laid, look, shown
from tests.bench.test_map_pan import milliseconds as median_milliseconds
from tests.bench.test_map_pan import panning_plainly
from tests.playing import played, random_actions

FRAME = 16
SHARE_OF_CHESS = 0.4
"""The target for random play, as a share of python-chess's random moves in a second."""
LONG_GAMES = "singapore/historical", "indian-ocean/raid", "leyte/historical", "strike/colombo"
SELECTING = "movement", "orders", "plot", "sail"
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


def plain_frame(qtbot):
    """The baseline: a plain scene of Malaya, close up."""
    view = shown(qtbot, laid("Malaya"))
    look(view, laid("Malaya"), "close")
    return median_milliseconds(panning_plainly(qtbot, view))[0]


def timed_play(window, game, tmp_path):
    game.save(tmp_path / "game.straits")
    window.open(tmp_path / "game.straits")
    controller, chance, times = window.controller, random.Random(1), defaultdict(list)
    while len(times["action"]) < SAMPLED and game.active:
        settle(window)
        if (hex := idle_stack(window, chance)) and game.decision.kind in SELECTING:
            times["click"].append(milliseconds(window.play.map.clicked.emit, hex, "", False))
            settle(window)
        # The window makes a choice whole, with none of the steps that `actions()` offers.
        while (action := chance.choice(game.actions())).verb in ("select", "back"):
            game.apply(action)
        game.apply(action)
        times["action"].append(milliseconds(window.play.prompt.pressed.emit, action))
        if window.controller.screen.prompt.endswith("End anyway?"):
            times["action"].append(milliseconds(window.play.prompt.pressed.emit, action))
        if controller.screen.notice:
            pytest.fail(f"{action}: {controller.screen.notice}")
    controller.unsaved = False
    return times


@pytest.mark.parametrize("scenario", LONG_GAMES)
@pytest.mark.parametrize("when", ["early", "late"])
def test_a_click_and_an_action(launch, qtbot, figure, tmp_path, scenario, when):
    window = launch()
    window.resize(1920, 1080)
    length = len(played(scenario, 1, None).record)
    game = played(scenario, 1, max(0, length - 3 * SAMPLED) if when == "late" else 0)
    times = timed_play(window, game, tmp_path)
    plain = plain_frame(qtbot)
    for what, each in times.items():
        title = {"click": "A stack clicked", "action": "An action shown"}[what]
        slow = quantiles(each, n=10)[-1]
        figure(
            f"{title}, {when} in {scenario} (9 in 10: {slow:.0f} ms)",
            median(each),
            "ms",
            FRAME,
            plain,
        )
    assert max(map(median, times.values())) < FRAME
