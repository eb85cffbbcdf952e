"""The search, and the worlds in which it plays."""

import random

import pytest

import straits
from straits.ai.lookahead import successive_halving
from straits.ai.player import KnownGame
from straits.rules.engine.world import World


@pytest.mark.parametrize("choices", [1, 2, 3, 5, 8])
@pytest.mark.parametrize("budget", [0, 1, 2, 5, 8, 40])
def test_the_best_choice_in_reach_is_found_within_the_budget(choices, budget):
    calls = []

    def value(choice, trial):
        calls.append((choice, trial))
        return choice + 100 * (trial % 2)

    assert successive_halving(choices, budget, value) == max(0, min(choices, budget) - 1)
    assert len(calls) == len(set(calls)) <= budget


def test_the_first_choice_wins_a_tie_and_keeps_its_head_start():
    assert successive_halving(4, 16, lambda choice, trial: 0) == 0
    assert successive_halving(2, 4, lambda choice, trial: choice, head_start=2.5) == 0
    assert successive_halving(2, 6, lambda choice, trial: choice, head_start=2.5) == 1


@pytest.mark.parametrize("scenario", ["singapore/island", "leyte/historical", "strike/hermes"])
def test_a_world_with_the_same_dice_plays_as_the_game_does_and_leaves_it_alone(scenario):
    game, chance = straits.new_game(scenario, 5), random.Random(5)
    world = World.copy_of(game, game.seed)
    for _ in range(150):
        if not game.active:
            break
        action, before = chance.choice(game.actions()), game.snapshot()
        world.apply(action)
        assert game.snapshot() == before
        game.apply(action)
        assert world.context.pending == game.context.pending
    assert world.context.state.dice_rolled == game.context.state.dice_rolled
    assert [event.rolls for event in world.context.log] == [e.rolls for e in game.context.log]


def test_a_copys_dice_do_not_depend_on_the_real_ones():
    def rolls(real_seed, seed):
        game = straits.new_game("singapore/island", real_seed)
        return KnownGame(game, game.active).copy(seed).context.roll("japan", "combat", "", 20)

    assert rolls(1, 7) == rolls(2, 7) != rolls(1, 8)


def test_a_player_cannot_copy_or_read_a_game_with_secrets():
    game = straits.new_game("leyte/historical", 1)
    known = KnownGame(game, game.active)
    for look in (lambda: known.state, lambda: known.decision, lambda: known.copy(1)):
        with pytest.raises(PermissionError):
            look()
