"""The computer's strength and each scenario's balance, on seeds that tuning has not seen.

The whole file takes several hours, so it runs only with `--long`. Choose a part with `-k`.
"""

import pytest

import straits
from straits.ai.workers import cores
from tests.bench.matches import cheap_plans, match

FIRST_SEED = 50000
SHORTEST = [
    *("singapore/island", "indian-ocean/easter-sunday", "leyte/historical"),
    *("strike/blenheims", "land/bridgehead"),
]
TRICKED = [
    *("singapore/island", "singapore/historical", "indian-ocean/easter-sunday"),
    *("indian-ocean/raid", "leyte/historical", "strike/colombo"),
]
SIDES = {scenario.id: scenario.sides for scenario in straits.scenarios()}
CHEAP_PLANS = [
    (scenario, side, plan)
    for scenario in TRICKED
    for side, plans in cheap_plans(scenario.partition("/")[0]).items()
    for plan in plans
]


@pytest.fixture
def wins(figure, pytestconfig):
    if not pytestconfig.getoption("--long"):
        pytest.skip("It runs with --long.")

    def play(scenario, kinds, games, both_seats=False):
        seeds = range(FIRST_SEED, FIRST_SEED + games)
        won, summary = match(scenario, kinds, seeds, both_seats, cores())
        figure(summary, games, "games")
        return won

    return play


@pytest.mark.parametrize(("scenario", "side", "plan"), CHEAP_PLANS)
def test_no_cheap_plan_wins_more_than_12_of_40(wins, scenario, side, plan):
    kinds = [plan if each == side else "normal" for each in SIDES[scenario]]
    assert wins(scenario, kinds, 40)[SIDES[scenario].index(side)] <= 12


@pytest.mark.parametrize("scenario", SHORTEST)
@pytest.mark.parametrize(
    ("better", "worse", "share"),
    [("hard", "normal", 0.62), ("normal", "easy", 0.7), ("easy", "random", 0.9)],
)
def test_each_level_beats_the_one_below(wins, scenario, better, worse, share):
    assert wins(scenario, (better, worse), 60, both_seats=True)[0] >= 60 * share


@pytest.mark.parametrize("scenario", SIDES)
def test_normal_wins_40_to_60_of_100_on_each_side(wins, scenario):
    won = wins(scenario, ("normal", "normal"), 100)
    assert 40 <= won[0] <= 60
    assert 40 <= won[1] <= 60
