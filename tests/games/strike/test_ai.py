import pytest

import straits
from straits.ai.kinds import create_player
from straits.ai.player import ask
from straits.ai.simulation import play_out
from tests.playing import check_invariants, option_sets, played

SCENARIOS = [scenario for scenario in straits.scenarios() if scenario.game == "strike"]
BOTH = {"japan": "computer", "allies": "computer"}


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario.id)
def test_it_plays_legally_under_every_option_and_takes_over_at_any_moment(scenario):
    for seed, options in enumerate(option_sets(scenario)):
        assert play_out(
            straits.new_game(scenario.id, seed, options), BOTH, check_invariants
        ).actions
        game = played(scenario.id, seed, 9 * seed)
        play_out(game, BOTH, check_invariants)
        assert game.result


def test_it_beats_the_random_player_in_three_games_of_four():
    won = [
        play_out(straits.new_game(scenario.id, seed), {side: "computer"}).winner == side
        for scenario in SCENARIOS
        for side in BOTH
        for seed in range(4)
    ]
    assert sum(won) >= 0.75 * len(won)


@pytest.mark.parametrize(("plan", "jettisons"), [("bomb", False), ("jettison", True)])
def test_the_cheap_plans_hang_bombs_on_the_escort(plan, jettisons):
    game = straits.new_game("strike/colombo", 1)
    play_out(game, {"japan": plan})
    assert {"arm zero-1", "arm zero-2"} <= {*game.record}
    first_round = game.record[: game.record.index("jettison zero-2")] if jettisons else []
    assert not any(action.startswith("attack zero") for action in first_round)


def test_it_cannot_see_the_enemys_hand():
    def choice(swap):
        game = played("strike/colombo", 2, 30)
        side, state = game.active, game.context.state
        for id in game.context.in_play() if swap else ():
            if (owner := game.context.side(id)) != side:
                hand, deck = state.elements[id].hand, state.packs[owner].deck
                hand[:], deck[: len(hand)] = deck[: len(hand)], hand[:]
        return ask(create_player("computer", game, side), game)

    assert choice(swap=True) == choice(swap=False)


def test_it_plays_a_campaign_with_its_strikes_at_the_table():
    game = straits.new_game("indian-ocean/easter-sunday", 1, {"strike-table": True})
    assert play_out(game, BOTH, check_invariants).decisions["at-the-table"]
