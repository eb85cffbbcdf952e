import gc
import os
from unittest import mock

import pytest
from hypothesis import settings

from straits.ai import lookahead
from straits.ai.lookahead import successive_halving

pytest_plugins = ["tests.window_fixtures"]

# Maps make many small objects, and by default collecting them takes a tenth of the suite's time.
gc.set_threshold(50_000, 20, 50)

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))


def pytest_addoption(parser):
    parser.addoption("--fuzz", type=int, default=3, help="spoilt files to try of each kind")
    parser.addoption("--numbers", type=int, default=3, help="numbers of a scenario to try")
    parser.addoption("--games", type=int, default=12, help="random games to play of each game")
    parser.addoption("--clicks", type=int, default=5, help="random steps from each place")
    parser.addoption("--text-actions", type=int, default=40, help="actions to check the text of")
    parser.addoption("--long", action="store_true", help="also run the cases in LONG")
    parser.addoption("--click-seed", type=int, default=1, help="the seed of those steps")


LONG = {
    "test_a_game_goes_as_it_is_stored[indian-ocean-raid-random]",
    "test_a_game_goes_as_it_is_stored[leyte-free-random]",
    "test_a_game_goes_as_it_is_stored[singapore-free-random]",
    "test_the_others_run_when_a_game_is_deleted[indian-ocean]",
    "test_the_others_run_when_a_game_is_deleted[leyte]",
    "test_the_others_run_when_a_game_is_deleted[land]",
    "test_a_game_goes_as_it_is_stored[singapore-free-computer]",
    "test_a_game_goes_as_it_is_stored[leyte-free-computer]",
    "test_a_game_goes_as_it_is_stored[indian-ocean-raid-computer]",
    "test_the_others_run_when_a_game_is_deleted[singapore]",
    "test_the_island_as_japan_takes_at_most_75_clicks_and_drags[102]",
    "test_a_scenario_is_played_to_its_verdict_with_two_hand_overs_a_round[strike/colombo]",
    *(
        f"{test}[{scenario}]"
        for test in (
            "test_an_action_undoes_to_an_equal_game_or_is_a_barrier",
            "test_the_record_replays_from_text",
        )
        for scenario in ("indian-ocean/raid", "leyte/free", "singapore/free")
    ),
    "test_drops_and_sharpness_hold_on_a_dense_screen[2]",
}
"""Slow cases of tests that run as well on another scenario or game."""


def pytest_collection_modifyitems(items):
    """Starts the longest test first, so that it does not leave a core idle at the end."""
    items.sort(key=lambda item: item.path.name != "test_random_use.py")


def pytest_runtest_setup(item):
    if item.name in LONG and not item.config.getoption("--long"):
        pytest.skip("It runs with --long.")


@pytest.fixture(scope="session", autouse=True)
def no_playouts():
    """Makes the computer take its first plan, since looking ahead would take most of the time."""
    with mock.patch.object(lookahead, "successive_halving", lambda *_: 0):
        yield


@pytest.fixture(autouse=True)
def playouts_if_marked(request, monkeypatch):
    if request.node.get_closest_marker("looks_ahead"):
        monkeypatch.setattr(lookahead, "successive_halving", successive_halving)
