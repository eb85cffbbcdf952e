"""Settling the same strike of the Indian Ocean by its own tables and at the card table."""

from collections import Counter
from unittest import mock

import straits
from straits.ai.kinds import COMPUTER, create_player
from straits.ai.player import ask
from straits.ai.simulation import play_out
from straits.games.indian_ocean.rules import missions, strikes
from straits.rules.naval.sides import ENEMY

COMPUTERS = dict.fromkeys(ENEMY, COMPUTER)
MEASURES = "strike's steps lost", "patrol's steps lost", "hits"


def opposed_strikes(scenario, seed):
    """Each strike that meets fighters in a game between computers, with the state that it met."""
    met, settle = [], strikes.resolve

    def watch(ctx, raid):
        if (
            missions.patrol(ctx, ENEMY[raid.side], raid.hex)
            and missions.raid_squadrons(ctx, raid).bombers
        ):
            met.append((scenario, ctx.state.copy(), raid))
        settle(ctx, raid)

    with mock.patch.object(strikes, "settle", watch):
        play_out(straits.new_game(scenario, seed), COMPUTERS)
    return met


def settled(scenario, state, raid, seed, at_the_table):
    game = straits.new_game(scenario, seed, {"strike-table": at_the_table})
    ctx, players = game.context, {side: create_player(COMPUTER, game, side) for side in ENEMY}
    ctx.state, ctx.pending = state.copy(), []
    ctx.clear_caches()
    patrol = missions.patrol(ctx, ENEMY[raid.side], raid.hex)
    # So that a patrol whose carrier sinks is not counted as shot down.
    with mock.patch("straits.games.indian_ocean.rules.damage.lose_deck"):
        before = _remaining(ctx, raid, patrol)
        strikes.resolve(ctx, raid)
        game.restore(game.saved_game())
        while side := game.active:
            game.apply(ask(players[side], game).action)
    after = _remaining(ctx, raid, patrol)
    return Counter({name: a - b for name, a, b in zip(MEASURES, before, after, strict=True)})


def _remaining(ctx, raid, patrol):
    others = [id for id in ctx.state.squadrons if id not in (*raid.units, *patrol)]
    afloat = sum(ship.steps for ship in ctx.state.ships.values())
    targets = afloat + ctx.steps(others) - sum(ctx.state.port_hits.values())
    return ctx.steps(raid.units), ctx.steps(patrol), targets
