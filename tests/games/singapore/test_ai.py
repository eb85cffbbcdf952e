import pytest

import straits
from straits.ai.kinds import create_player
from straits.ai.player import ask
from straits.ai.simulation import play_out
from tests.playing import check_invariants, option_sets, played, write_setup

BOTH = {"japan": "computer", "commonwealth": "computer"}
SCENARIOS = [scenario for scenario in straits.scenarios() if scenario.game == "singapore"]


def advice(game):
    return ask(create_player("computer", game, game.active), game)


def play_phase(game):
    player, side = create_player("computer", game, game.active), game.active
    while (action := ask(player, game).action).verb != "end":
        game.apply(action)
    return {unit.id: unit.hex for unit in game.view(side).units}


@pytest.mark.parametrize("seed", range(8))
def test_it_plays_legally_to_the_end_under_every_option(seed):
    scenario = SCENARIOS[seed % len(SCENARIOS)]
    game = straits.new_game(scenario.id, seed, option_sets(scenario)[seed])
    play_out(game, BOTH, check_invariants)
    assert game.result


@pytest.mark.parametrize("side", BOTH)
def test_it_beats_the_random_player(side):
    games = (straits.new_game("singapore/historical", seed) for seed in range(3))
    assert [play_out(game, {side: "computer"}).winner for game in games] == [side] * 3


@pytest.mark.parametrize("actions", [7, 41, 90, 160, 333])
def test_it_takes_over_at_any_moment_and_gives_reasons(actions):
    game = played("singapore/historical", actions, actions)
    before = game.saved_game()
    assert advice(game).reason
    assert game.saved_game() == before
    assert play_out(game, BOTH).actions > 0


def test_it_cannot_see_the_dice():
    """The same position under another seed has other dice to come, and gets the same orders."""
    games = [straits.new_game("singapore/island", seed) for seed in (1, 2)]
    players = [create_player("computer", games[0], "japan") for _ in games]
    first, second = (ask(player, game) for player, game in zip(players, games, strict=True))
    assert first == second


def test_it_masses_for_good_odds(tmp_path):
    units = "".join(f'inf-{n} = {{ at = "0302" }}\n' for n in (11, 41)) + 'ind-15 = { at = "0205" }'
    game = straits.new_game(write_setup(tmp_path, units), 1)
    play_phase(game)
    game.apply("end")
    assert set(advice(game).action.units) == {"inf-11", "inf-41"}


def test_it_withdraws_before_the_enemy_gets_behind_it(tmp_path):
    game = straits.new_game(
        write_setup(tmp_path, 'inf-11 = { at = "0508" }\nind-15 = { at = "0207" }'), 1
    )
    for text in ("move inf-11 0509", "end"):
        game.apply(text)
    # The Grik road comes out on the trunk road at 0312.
    assert play_phase(game)["ind-15"] in ("0312", "0411", "0412")


def test_it_takes_a_city_whose_garrison_has_no_defence(tmp_path):
    units = """
        inf-55 = { at = "3707" }
        ssvf = { at = "1826" }
        [[errata]]
        id = "own"
        title = "The SSVF has no defence"
        counters.units.ssvf.values.defence = 0
    """
    game = straits.new_game(write_setup(tmp_path, units, head="last_turn = 1"), 1)
    assert play_out(game, BOTH).winner == "japan"
