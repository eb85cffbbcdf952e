"""How many files a game by mail takes with the usual standing orders, and how large they are."""

from statistics import median

import pytest

import straits
from straits.ai.kinds import create_player
from straits.ai.player import ask
from straits.rules.engine.standing_orders import usual_orders
from tests.bench import large_games
from tests.mail import copies, correspond

GAMES = 60


def files_needed(scenario, seed):
    """Counts the turns, the invitation, and an acceptance for an inviter who moves first."""
    game, files = straits.new_game(scenario, seed), 2
    players = {side: create_player("script", game, side) for side in game.sides}
    orders = {s: usual_orders(game.rules.standing_orders(game.context, s)) for s in game.sides}
    while side := game.active:
        away = game.context.opponent(side)
        while game.active == side:
            game.apply(ask(players[side], game).action)
            game.follow_standing_orders({away: orders[away]})
        files += 1
    return files


@pytest.mark.parametrize("scenario", [each.id for each in straits.scenarios()])
def test_files_in_a_game(figure, scenario):
    counts = [
        files_needed(scenario, seed) for seed in range(GAMES if "singapore" in scenario else 10)
    ]
    figure(
        f"{scenario}: {min(counts)} to {max(counts)}, median",
        median(counts),
        "files",
    )
    assert max(counts) <= {"singapore/island": 16}.get(scenario, 40)


def test_size_of_a_turn_in_a_very_large_game(figure, tmp_path):
    inviter, friend = copies(tmp_path)
    setup = large_games.write(tmp_path, "land", 10)
    _, *turns = correspond(inviter, friend, inviter.invite(setup, "second"), 2)
    size = max(path.stat().st_size for path in turns)
    figure(f"A turn of a game of {len(friend.game.context.state.units)} units", size / 1000, "KB")
    assert size < 100_000
