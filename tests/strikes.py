"""Settling the same strike of the Indian Ocean by its own tables and at the card table."""

from collections import Counter
from functools import partial
from unittest import mock

import straits
from straits.players.roster import COMPUTER, hire
from straits.players.simulation import play_out
from straits.rules.core.sides import ENEMY
from straits.rules.indian_ocean import missions, strikes

COMPUTERS = dict.fromkeys(ENEMY, COMPUTER)
MEASURES = "strike's steps lost", "patrol's steps lost", "hits"


def opposed_strikes(scenario, seed):
    """Each strike that meets fighters in a game between computers, with the state that it met."""
    met, settle = [], strikes.settle

    def watch(c, raid):
        if missions.patrol(c, ENEMY[raid.side], raid.hex) and missions.wings(c, raid).bombers:
            met.append((scenario, c.state.copy(), raid))
        settle(c, raid)

    with mock.patch.object(strikes, "settle", watch):
        play_out(straits.new_game(scenario, seed), COMPUTERS)
    return met


def settled(scenario, state, raid, seed, at_the_table):
    game = straits.new_game(scenario, seed, {"strike-table": at_the_table})
    c, players = game.table, {side: hire(COMPUTER, game, side) for side in ENEMY}
    c.state, c.pending = state.copy(), []
    c.forget()
    patrol = missions.patrol(c, ENEMY[raid.side], raid.hex)
    # So that a patrol whose carrier sinks is not counted as shot down.
    with mock.patch("straits.rules.indian_ocean.damage.lose_deck"):
        before = _remaining(c, raid, patrol)
        strikes.settle(c, raid)
        game.take_up(game.progress())
        while side := game.active:
            game.apply(players[side].choose(partial(game.view, side), game.actions()).action)
    after = _remaining(c, raid, patrol)
    return Counter({name: a - b for name, a, b in zip(MEASURES, before, after, strict=True)})


def _remaining(c, raid, patrol):
    others = [id for id in c.state.squadrons if id not in (*raid.units, *patrol)]
    afloat = sum(ship.steps for ship in c.state.ships.values())
    targets = afloat + c.steps(others) - sum(c.state.wrecked.values())
    return c.steps(raid.units), c.steps(patrol), targets
