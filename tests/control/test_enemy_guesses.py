"""The replay's picture of where the computer believed its enemy to be."""

import pytest

from straits.control.replay.controller import ReplayController
from tests.twins import twin_pair

SEA_GAMES = "indian-ocean/easter-sunday", "leyte/historical"


def guesses(game):
    """The labels that the last step before the verdict gains when the guesses are shown."""
    replay = ReplayController(game)
    replay.go_to(replay.last - 1)
    before = list(replay.screen.highlights)
    replay.show_guesses(True)
    return {lit.hex: lit.label for lit in replay.screen.highlights if lit not in before}


@pytest.mark.parametrize("scenario", SEA_GAMES)
def test_they_wait_for_the_verdict_and_come_from_what_the_computer_knew(scenario):
    twins = twin_pair(scenario, "allies")
    for game in twins:
        game.computer = ("allies",)
        assert not ReplayController(game).has_guesses
        assert not guesses(game)
        game.apply("agree-draw")
    first, second = map(guesses, twins)
    assert first
    assert first == second
    twins[0].computer = ()
    assert not ReplayController(twins[0]).has_guesses
