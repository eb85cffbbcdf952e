"""Scores the points that are secret until the end, and gives the verdict."""

from collections import Counter

from straits.games.indian_ocean.rules import damage, events, sailing, weather
from straits.games.indian_ocean.rules.context import OceanContext
from straits.games.indian_ocean.rules.state import CARRIERS, COVERING_SHIPS
from straits.games.indian_ocean.rules.tables import GuardZone
from straits.rules.naval.sides import ALLIES, ENEMY


def covers(ctx: OceanContext, guard: GuardZone) -> bool:
    """Says whether the Allies earn this turn's points for cover. It uses only what they know."""
    if guard.by_day and ctx.night:
        return False
    at_sea = Counter(
        ctx.state.forces[id].hex
        for id in ctx.forces(ALLIES)
        if not ctx.state.forces[id].berthed
        for ship in ctx.ships(id)
        if ctx.type(ship) in COVERING_SHIPS and not sailing.is_dry(ctx, ship)
    )
    for id, ship in ctx.state.ships.items() if guard.undisturbed else ():
        if ship.last_engaged == ctx.state.turn and ctx.side(id) == ALLIES:
            del at_sea[ctx.ship_hex(id)]
    located = (k for k in ctx.contacts(ALLIES) if k.turn == ctx.state.turn and not k.passing)
    carriers = [k.hex for k in located if guard.near_carriers and set(CARRIERS) & set(k.types)]
    zones = [(guard.hex, guard.always_within), *((hex, guard.near_carriers) for hex in carriers)]
    waters = (hex for hex in at_sea if ctx.board.distance(hex, guard.hex) <= guard.within)
    fleets = {hex for hex in waters if at_sea[hex] >= guard.ships} - weather.rain(ctx)
    return any(ctx.board.distance(hex, centre) <= far for hex in fleets for centre, far in zones)


def score_turn(ctx: OceanContext) -> None:
    if (guard := ctx.terms.guard) and covers(ctx, guard):
        ctx.add_deeds(ALLIES, "guard")
        ctx.score(ALLIES, events.GUARD_POINTS, guard.points, 1)
    for id, hex in ctx.terms.destinations.items():
        if (convoy := ctx.state.ships.get(id)) and ctx.ship_hex(id) == hex:
            side = ctx.side(id)
            ctx.log_event(events.CONVOY_SAFE, side, hexes=[hex], audience=side, convoy=id)
            points = convoy.steps * ctx.tables.points.delivered
            ctx.score(side, events.CONVOY_POINTS, points, convoy.steps)
            damage.remove_ship(ctx, id)


def achieved(ctx: OceanContext, side: str) -> bool:
    objective = ctx.terms.objectives[ctx.state.objectives[side]]
    most = objective.enemy_at_most
    denied = most is None or ctx.deeds(ENEMY[side], objective.deed) <= most
    covered = ctx.deeds(ALLIES, "guard") >= objective.cover
    return denied and covered and ctx.deeds(side, objective.deed) >= objective.at_least


def verdict(ctx: OceanContext) -> None:
    for side, id in ctx.state.objectives.items():
        objective, met = ctx.terms.objectives[id], achieved(ctx, side)
        ctx.log_event(events.OBJECTIVE_SHOWN, side, objective=id, title=objective.title, met=met)
        ctx.score(side, events.OBJECTIVE_POINTS, objective.points * met, subject=objective.title)
    ctx.finish_on_points(events.GAME_OVER)
