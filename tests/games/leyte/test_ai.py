import pytest

import straits
from straits.ai.kinds import create_player
from straits.ai.player import ask
from straits.ai.simulation import play_out
from tests.playing import check_invariants, played

BOTH = {"japan": "computer", "allies": "computer"}


@pytest.mark.parametrize("second_carrier", [False, True])
@pytest.mark.parametrize("scenario", ["leyte/historical", "leyte/free"])
def test_it_plays_legally_and_brings_the_fleets_to_battle(scenario, second_carrier):
    games = [
        straits.new_game(scenario, seed, {"second-carrier": second_carrier}) for seed in (0, 1)
    ]
    assert any(play_out(game, BOTH, check_invariants).decisions["fire"] for game in games)


@pytest.mark.parametrize("side", BOTH)
def test_it_beats_the_random_player(side):
    games = (straits.new_game("leyte/historical", seed) for seed in range(6))
    assert [play_out(game, {side: "computer"}).winner for game in games].count(side) >= 5


@pytest.mark.parametrize("actions", [3, 40, 111, 190])
def test_it_takes_over_at_any_moment(actions):
    game = played("leyte/free", actions, actions)
    assert play_out(game, BOTH, check_invariants).actions > 0


def test_the_allies_cannot_see_the_plot():
    def orders(plot):
        game = straits.new_game("leyte/historical", 1)
        for text in (*plot, "end"):
            game.apply(text)
        player = create_player("computer", game, "allies")
        given = [ask(player, game)]
        while given[-1].action.verb != "end":
            game.apply(given[-1].action)
            given.append(ask(player, game))
        return given

    assert orders(["course j:kurita 0808"]) == orders(["assign yamato j:nishimura"])
