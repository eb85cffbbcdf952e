"""Random play through the public interface, and what a click costs in the real window."""

import random
import time
from collections import defaultdict
from statistics import median, quantiles

import pytest
from PySide6.QtWidgets import QApplication

import straits
from straits.control.watching import GO_ON
from tests.playing import played, wander
from tests.ui.conftest import launch  # noqa: F401

FRAME = 16
ACTIONS_A_SECOND = 4000
LONG_GAMES = "singapore/historical", "indian-ocean/raid", "leyte/historical", "strike/colombo"
SELECTING = "movement", "orders", "plot", "sail"
SAMPLED = 60
"""Actions that are timed at each end of a game."""


@pytest.mark.parametrize("scenario", ["singapore/historical", "singapore/island", "singapore/free"])
def test_random_play(figure, scenario):
    straits.new_game(scenario)
    rates = []
    for batch in range(5):
        actions, began = 0, time.perf_counter()
        for seed in range(4 * batch, 4 * batch + 4):
            actions += sum(1 for _ in wander(straits.new_game(scenario, seed), seed))
        rates.append(actions / (time.perf_counter() - began))
    figure(f"Random play of {scenario}", median(rates), "actions/s", ACTIONS_A_SECOND)
    assert median(rates) >= ACTIONS_A_SECOND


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
    if any(button.key == GO_ON for button in window.controller.screen.buttons):
        window.controller.press(GO_ON)
    if window.controller.screen.curtain:
        window.controller.lift()
    window.play.map.sharpen()
    QApplication.processEvents()


def idle_stack(window, chance):
    """Lets go of whatever is chosen, and finds a stack of the side's own."""
    window.controller.cancel()
    settle(window)
    screen = window.controller.screen
    own = [u for u in screen.view.units if u.hex and u.side == screen.view.side and not u.within]
    own = [unit for unit in own if unit.id in screen.ready] or own
    return chance.choice(own).hex if own else None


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
        times["action"].append(milliseconds(window.play.prompt.pressed.emit, str(action)))
        if controller.screen.notice:
            pytest.fail(f"{action}: {controller.screen.notice}")
    controller.unsaved = False
    return times


@pytest.mark.parametrize("scenario", LONG_GAMES)
@pytest.mark.parametrize("when", ["early", "late"])
def test_a_click_and_an_action(launch, figure, tmp_path, scenario, when):  # noqa: F811
    window = launch()
    window.resize(1920, 1080)
    length = len(played(scenario, 1, None).record)
    game = played(scenario, 1, max(0, length - 3 * SAMPLED) if when == "late" else 0)
    times = timed_play(window, game, tmp_path)
    for what, each in times.items():
        title = {"click": "A stack clicked", "action": "An action shown"}[what]
        slow = quantiles(each, n=10)[-1]
        figure(f"{title}, {when} in {scenario} (9 in 10: {slow:.0f} ms)", median(each), "ms", FRAME)
    assert max(map(median, times.values())) < FRAME
