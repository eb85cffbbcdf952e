"""The computer player of a land game."""

import pytest

import straits
from straits.ai.kinds import create_player
from straits.ai.player import ask

JOINS = "It joins the attack on "


@pytest.mark.parametrize("level", ["easy", "normal"])
@pytest.mark.parametrize(("scenario", "seed"), [("land/bridgehead", 1), ("land/kampar", 2)])
def test_a_unit_that_joins_an_attack_makes_it(scenario, seed, level):
    game = straits.new_game(scenario, seed)
    players = {side: create_player(level, game, side) for side in game.sides}
    promised, made = set(), set()
    while game.active:
        turn, (action, reason) = game.context.state.turn, ask(players[game.active], game)
        if reason.startswith(JOINS):
            promised |= {(turn, unit, reason.removeprefix(JOINS)[:-1]) for unit in action.units}
        elif action.verb == "attack":
            made |= {(turn, unit, game.data.board.name(action.hex)) for unit in action.units}
        game.apply(action)
    assert promised
    assert promised <= made


def test_its_play_varies_from_game_to_game():
    def opening(seed):
        game = straits.new_game("land/bridgehead", seed)
        while game.context.state.turn == 1:
            game.apply(game.suggest("easy"))
        return tuple(action for action in game.record if action.startswith("move red"))

    assert len({opening(seed) for seed in range(4)}) > 1
