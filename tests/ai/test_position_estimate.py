from collections import Counter
from random import Random

import numpy as np
import pytest

import straits
from straits.ai.naval.hex_arrays import hex_arrays
from straits.ai.naval.position_estimate import PositionEstimate

HEXES = "2520", "2525"


@pytest.fixture
def estimate():
    grid = hex_arrays(straits.new_game("indian-ocean/easter-sunday", 0).data.board)
    return PositionEstimate(grid, HEXES, 1, 3)


def likelihood(estimate, weights):
    return np.array([weights.get(hex, 0.0) for hex in estimate.grid.hexes])


def test_hexes_are_sampled_by_their_odds(estimate):
    estimate.narrow(likelihood(estimate, {"2520": 3, "2525": 1, "2530": 9}))
    random = Random(0)
    drawn = Counter(estimate.sample(random) for _ in range(400))
    assert drawn.keys() == set(HEXES)
    assert drawn["2520"] == pytest.approx(300, abs=30)


def test_evidence_that_no_hex_explains_is_passed_over(estimate):
    estimate.narrow(likelihood(estimate, {"2530": 1}))
    assert list(estimate.odds()[estimate.grid.cells(HEXES)]) == [0.5, 0.5]


def test_a_copy_changes_apart(estimate):
    expected = estimate.copy().odds(1)
    other = estimate.copy()
    other.head_for(estimate.grid.cells(["1518"]))
    assert not np.array_equal(other.odds(1), expected)
    assert np.array_equal(estimate.odds(1), expected)
