"""Estimates the score with which a side will end a game that was played out only in part."""

from straits.games.indian_ocean.rules import raiding, victory
from straits.games.indian_ocean.rules.context import WATCHES, OceanContext
from straits.games.indian_ocean.rules.state import COVERING_SHIPS
from straits.rules.naval.sides import ALLIES, ENEMY

_TURNS_COVERED = 0.4
"""The share of the turns that could score for cover on which the Allies usually do."""
_PORT_HITS_A_DAY = 4
_WITHIN_REACH = 0.6
"""The share of the ports' and the lanes' remaining points that Japan can count on."""
_MERCHANTS_A_TURN = 0.5


def expected_points(ctx: OceanContext, side: str) -> float:
    points = float(sum(ctx.state.points.get(side, {}).values()))
    if ctx.state.result:
        return points
    turns = range(ctx.state.turn, ctx.data.setup.last_turn + 1)
    cover = _cover_to_come(ctx, turns)
    if side == ALLIES:
        points += cover * (ctx.terms.guard.points if ctx.terms.guard else 0)
    else:
        points += _raids_to_come(ctx, len(turns))
    return points + (_objective_worth(ctx, side, cover) if side in ctx.state.objectives else 0)


def _cover_to_come(ctx: OceanContext, turns: range) -> float:
    guard = ctx.terms.guard
    fleets = (map(ctx.type, ctx.ships(force)) for force in ctx.forces(ALLIES))
    if not guard or not any(sum(t in COVERING_SHIPS for t in f) >= guard.ships for f in fleets):
        return 0
    return _TURNS_COVERED * sum(not (guard.by_day and ctx.is_night(turn)) for turn in turns)


def _raids_to_come(ctx: OceanContext, turns: int) -> float:
    """Returns the points that Japan can still expect from ports and merchant ships."""
    state, points = ctx.state, ctx.tables.points
    hits = sum(ctx.bases[hex].worth - state.port_hits.get(hex, 0) for hex in ctx.own_bases(ALLIES))
    ships = sum(raiding.shipping(ctx, ALLIES).values())
    hits_to_come = min(_WITHIN_REACH * hits, _PORT_HITS_A_DAY * turns / len(WATCHES))
    ships_to_come = min(_WITHIN_REACH * ships, _MERCHANTS_A_TURN * turns)
    return hits_to_come * points.port_hit + ships_to_come * points.merchant[ALLIES]


def _objective_worth(ctx: OceanContext, side: str, cover_to_come: float) -> float:
    """Returns a share of an objective's points that grows as it comes nearer to being met."""
    aim = ctx.terms.objectives[ctx.state.objectives[side]]
    if aim.enemy_at_most is not None and ctx.deeds(ENEMY[side], aim.deed) > aim.enemy_at_most:
        return 0
    if victory.achieved(ctx, side):
        return aim.points
    cover = min(aim.cover, ctx.deeds(ALLIES, "guard") + cover_to_come)
    done = min(aim.at_least, ctx.deeds(side, aim.deed)) + cover
    return 0.8 * aim.points * done / max(1, aim.at_least + aim.cover)
