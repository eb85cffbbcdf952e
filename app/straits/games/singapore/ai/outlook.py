"""Estimates the final score from a position, by how long Singapore is likely to hold."""

from math import floor
from statistics import fmean

from straits.games.singapore.ai.distances import distances
from straits.games.singapore.rules import victory
from straits.games.singapore.rules.context import SingaporeContext
from straits.games.singapore.rules.state import COMMONWEALTH, JAPAN

_LEADERS = 6
"""Japan's progress is the mean of so many of its leading units."""
_PACE = 4.3
"""The movement points that they gain in a turn on the mainland."""
_MAINLAND_STRENGTH = 0.08
"""The worth of a point of strength, for each turn that the mainland has still to be fought over."""
_UNSUPPLIED = 0.5
"""The share of a unit that is given up for lost when it is out of supply."""
_PASSED, _PASSED_AND_CUT_OFF = 2, 1
"""How many more turns a town is expected to score once the enemy has gone past it, and how many
if it needs supply to score."""
_HELD = 0.7
"""The share of the remaining rounds for which a place on the island is expected to score."""
_SPREAD, _SPREAD_A_TURN = 1.3, 0.3
"""The error of the estimate: in rounds, and in turns for each turn on the mainland."""
_QUANTILES = -1.3, -0.5, 0, 0.5, 1.3

# The assault rounds that are still needed, fitted to games of the script against itself.
_ROUNDS = {JAPAN: -0.5, COMMONWEALTH: 0.9}
"""By the side that is to move."""
_A_POINT_AWAY, _WITHOUT_WATER, _AN_ATTACK_POINT = 0.45, -0.75, -0.015
_DEFENCE_AHEAD, _DEFENCE_PASSED, _DEFENCE_IN_THE_CITY = 0.08, 0.045, 0.15


def japans_lead(ctx: SingaporeContext) -> float:
    """Returns the lead in points with which Japan can be expected to end the game."""
    state, terms, depth = ctx.state, ctx.terms, distances(ctx.data).depth
    lead = sum(state.points.get(JAPAN, {}).values()) - sum(
        state.points.get(COMMONWEALTH, {}).values()
    )
    depths = sorted(depth[hex] for hex, units in ctx.occupied(JAPAN).items() for _ in units)
    if state.result or not depths:
        return lead - terms.holds * (not state.result)
    away, shore = fmean(depths[:_LEADERS]), depth[ctx.tables.sites.strait_staging]
    turns = max(0, (away + depths[0]) / 2 - shore) / _PACE
    rounds = max(0, _rounds_needed(ctx, min(away, shore), depths[0]))
    now = (state.turn - ctx.data.setup.first_turn) * terms.rounds + state.round - 1
    spread = _SPREAD + _SPREAD_A_TURN * turns * terms.rounds
    falls = now + rounds + turns * terms.rounds
    shells, error = ctx.shells_left, _SPREAD + _SPREAD_A_TURN * turns
    future = fmean(
        -terms.holds
        if shells and turns + rounds + error * each > shells
        else _city_points(ctx, max(now, falls + spread * each))
        for each in _QUANTILES
    )
    passed = _PASSED_AND_CUT_OFF if terms.objectives_need_supply else _PASSED
    for hex, points in terms.objectives.items():
        if state.control[hex] == COMMONWEALTH:
            ahead = depth[hex] <= depths[0]
            future -= points * (0.5 + (depths[0] - depth[hex]) / _PACE if ahead else passed)
    held = (points for hex, points in terms.round_objectives.items() if state.control[hex] != JAPAN)
    future -= _HELD * sum(held) * min(rounds + 1, terms.rounds - state.round + 1)
    for side, sign in (JAPAN, 1), (COMMONWEALTH, -1):
        future += sign * _army_worth(ctx, side, turns)
    return lead + future


def _rounds_needed(ctx: SingaporeContext, away: float, front: int) -> float:
    depth, city = distances(ctx.data).depth, ctx.tables.sites.singapore
    rounds = _ROUNDS[ctx.state.phasing] + _A_POINT_AWAY * away
    rounds += _WITHOUT_WATER * ctx.tables.combat.modifiers.reservoirs * ctx.lacks_water(city)
    for units in ctx.occupied(JAPAN).values():
        rounds += _AN_ATTACK_POINT * sum(ctx.supplied_value(u, "attack", True) for u in units)
    for hex, units in ctx.occupied(COMMONWEALTH).items():
        each = _DEFENCE_AHEAD if depth[hex] <= max(2, front) else _DEFENCE_PASSED
        each = _DEFENCE_IN_THE_CITY if hex == city else each
        rounds += each * sum(ctx.value(unit, "defence") for unit in units)
    return rounds


def _city_points(ctx: SingaporeContext, rounds: float) -> float:
    """Returns what Singapore adds to Japan's lead, if it falls so many rounds into the game."""

    def after(whole: int) -> int:
        turn, round = divmod(whole, ctx.terms.rounds)
        turn += ctx.data.setup.first_turn
        late = turn > ctx.data.setup.last_turn
        return -ctx.terms.holds if late else victory.fall_points(ctx, turn, round + 1)

    part = rounds - floor(rounds)
    return (1 - part) * after(floor(rounds)) + part * after(floor(rounds) + 1)


def _army_worth(ctx: SingaporeContext, side: str, turns: float) -> float:
    """Returns the worth of a side's strength on the mainland, less the steps that may starve."""
    worth, value = 0.0, "attack" if side == JAPAN else "defence"
    for units in ctx.occupied(side).values():
        for unit in units:
            cut_off = _UNSUPPLIED * ctx.state.units[unit].unsupplied * bool(turns)
            worth += _MAINLAND_STRENGTH * turns * ctx.value(unit, value) * (1 - cut_off)
            worth -= cut_off * ctx.steps(unit) * ctx.tables.points.step[side]
    return worth
