"""Finds what cuts Japan's units off from supply."""

from collections import Counter

from straits.ai.land.distances import costs_from
from straits.games.singapore.ai.context import SingaporeAiContext
from straits.games.singapore.rules.state import COMMONWEALTH, JAPAN

_BARRED = 8
"""How many hexes of open road are reckoned as good as one that must be cleared."""


def cuts(ai: SingaporeAiContext) -> Counter[str]:
    """Returns the enemy's hexes on each cut-off stack's best line, with the steps at stake.

    There are none until the army has reached the Strait: to turn back sooner costs more in time
    than it saves in steps.
    """
    ctx, found = ai.ctx, Counter[str]()
    starving = {
        hex: steps
        for hex, units in ctx.stacks(JAPAN).items()
        if (steps := sum(ctx.steps(unit) for unit in units if ctx.state.units[unit].unsupplied))
    }
    at_the_strait = ai.front() <= ai.depth[ctx.tables.sites.strait_staging]
    if not starving or not at_the_strait or ctx.state.turn == ctx.data.setup.last_turn:
        return found
    roads, enemies = ctx.route_neighbours, ctx.occupied(COMMONWEALTH)
    held = {hex for hex in roads if ctx.holds(COMMONWEALTH, hex)}
    barred = held | (ctx.zone(COMMONWEALTH) - ctx.occupied(JAPAN).keys())
    costs = {hex: [(to, 1 + _BARRED * (to in barred)) for to in roads[hex]] for hex in roads}
    sources = (hex for hex in ctx.supply_sources(JAPAN) if hex in roads and hex not in held)
    away = costs_from(costs, {hex: _BARRED * (hex in barred) for hex in sources})
    for stack, at_stake in starving.items():
        near = ai.map.nearby(stack)
        joins = (hex for hex in near if hex in away)
        hex = min(joins, key=lambda hex: _BARRED * near[hex] + away[hex], default="")
        cutting: dict[str, None] = {}
        while hex:
            if hex in held:
                cutting[hex] = None
            elif hex in barred:
                cutting |= dict.fromkeys(to for to in ctx.crossings[hex] if to in enemies)
            nearer = (to for to in roads[hex] if away[to] < away[hex])
            hex = min(nearer, key=away.__getitem__, default="")
        found.update(dict.fromkeys(cutting, at_stake))
    return found
