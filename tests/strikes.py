"""Settling the same strike of the Indian Ocean by its own tables and at the card table."""

from collections import Counter
from unittest import mock

import straits
from straits.ai.kinds import create_player
from straits.ai.player import SCRIPT, ask
from straits.ai.simulation import play_out
from straits.games.indian_ocean.rules import missions, strikes
from straits.games.indian_ocean.rules.state import Raid
from straits.rules.naval.sides import ALLIES, ENEMY, JAPAN

SCRIPTS = dict.fromkeys(ENEMY, SCRIPT)
MEASURES = "strike's steps lost", "patrol's steps lost", "hits"
REPLIES = {
    "Force A, escorted": ("sqn-888", "sqn-880", "sqn-827", "sqn-831", "sqn-818", "sqn-820"),
    "Force A, unescorted": ("sqn-827", "sqn-831", "sqn-818", "sqn-820"),
    "The Blenheims": ("sqn-11",),
}


def opposed_strikes(scenario, seed):
    """Each strike that meets fighters in a game between scripts, with the state that it met."""
    met, settle = [], strikes.resolve

    def watch(ctx, raid):
        if (
            missions.patrol(ctx, ENEMY[raid.side], raid.hex)
            and missions.raid_squadrons(ctx, raid).bombers
        ):
            met.append((scenario, ctx.state.copy(), raid))
        settle(ctx, raid)

    with mock.patch.object(strikes, "resolve", watch):
        play_out(straits.new_game(scenario, seed), SCRIPTS)
    return met


def replies(scenario, state, raid):
    """Allied strikes that could answer one of Japan's, on the carriers that launched it.

    The computer seldom flies them, since it does not like the odds.
    """
    ctx = straits.new_game(scenario, 0).context
    ctx.state = state
    ctx.clear_caches()
    if raid.side == JAPAN and missions.patrol(ctx, JAPAN, raid.origin):
        for name, squadrons in REPLIES.items():
            units = tuple(id for id in squadrons if state.squadrons[id].steps)
            reply = Raid(ALLIES, raid.origin, raid.origin, units, "ships")
            if missions.raid_squadrons(ctx, reply).bombers:
                yield name, (scenario, state, reply)


def at_ryujo():
    """The same strikes on Ryujo's force, as it stands when the raid begins."""
    ctx = straits.new_game("indian-ocean/raid", 0).context
    hex = ctx.ship_hex("ryujo")
    return replies("indian-ocean/raid", ctx.state, Raid(JAPAN, hex, hex, (), "ships"))


def settled(scenario, state, raid, seed, at_the_table):
    game = straits.new_game(scenario, seed, {"strike-table": at_the_table})
    ctx, players = game.context, {side: create_player(SCRIPT, game, side) for side in ENEMY}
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
