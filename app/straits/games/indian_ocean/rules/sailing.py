"""Moves every force at once by its orders, and burns its fuel."""

from straits.games.indian_ocean.rules import arming, events
from straits.games.indian_ocean.rules.context import OceanContext
from straits.games.indian_ocean.rules.state import CAPITAL_SHIPS, DESTROYERS
from straits.rules.naval.context import SAILED
from straits.rules.naval.sides import ALLIES, ENEMY, JAPAN
from straits.rules.naval.state import Force

RULE = "ocean.movement"
_FEWEST_IMPULSES = 12


def is_dry(ctx: OceanContext, ship: str) -> bool:
    """Says whether a ship is out of fuel, or of the water that some old ships could not make."""
    state, fuel, water = ctx.state.ships[ship], ctx.value(ship, "fuel"), ctx.value(ship, "water")
    return 0 < fuel <= state.fuel_used or 0 < water <= state.at_sea


def ship_speed(ctx: OceanContext, ship: str) -> int:
    speed = ctx.value(ship, "speed")
    return min(speed, ctx.tables.sailing.crawl) if is_dry(ctx, ship) else speed


def top_speed(ctx: OceanContext, force: str) -> int:
    return min(ship_speed(ctx, ship) for ship in ctx.ships(force))


def speed(ctx: OceanContext, force: str) -> int:
    top = top_speed(ctx, force)
    return top if ctx.order(force, "speed") == "full" else min(top, ctx.tables.sailing.cruise)


def next_hex(ctx: OceanContext, id: str) -> str:
    """Returns where a force's orders will take it in its next move, if it meets no enemy."""
    force, pace = ctx.state.forces[id], speed(ctx, id)
    if force.shadowing:  # Its move depends on the enemy's.
        return force.hex
    laps = pace if ctx.order(id, "patrol") == "yes" else 1
    return [force.hex, *ctx.sea_routes.route(force.hex, force.course * laps)][: pace + 1][-1]


def sail(ctx: OceanContext) -> dict[str, str]:
    """Moves all forces hex by hex in step, and returns the force that each shadower trailed.

    They stop where they run into enemy surface ships.
    """
    forces = ctx.state.forces
    quarry = {id: force.shadowing for id, force in forces.items() if force.shadowing in forces}
    paces = {id: speed(ctx, id) for id in forces if id not in quarry}
    following = dict(quarry)
    starts = {id: force.hex for id, force in forces.items()}
    bound = [id for id, force in forces.items() if force.course]
    for force in forces.values():
        force.wake, force.shadowing = [], ""
    impulses = max([_FEWEST_IMPULSES, *paces.values()])
    for impulse in range(1, impulses + 1):
        due = [id for id in paces if impulse * paces[id] // impulses > len(forces[id].wake)]
        held = _swapping_places(ctx, due)
        for id in [id for id in due if id not in held and _step(ctx, id)]:
            there = ctx.surface_forces_at(ENEMY[forces[id].side], forces[id].hex)
            met = [enemy for enemy in there if not _in_port(forces[enemy])]
            if met and not ctx.is_submarine(id):
                for halted in (id, *met):
                    paces.pop(halted, None)
                    following.pop(halted, None)
    while following:
        # A shadower that is itself shadowed moves before its own shadower does.
        id = min(following, key=lambda id: following[id] in following)
        _follow(ctx, id, forces[following.pop(id)])
    for id, enemy in quarry.items():
        ctx.mark_engaged([*ctx.ships(id), *ctx.ships(enemy)])
    for id, force in forces.items():
        if force.wake:
            ctx.log_force_event(SAILED, id, hexes=[starts[id], *force.wake], units=[id])
            if id in bound and not force.course:
                ctx.log_force_event(events.COURSE_ENDED, id)
        _end_move(ctx, id)
    return quarry


def _in_port(force: Force) -> bool:
    return force.berthed and not force.wake


def _swapping_places(ctx: OceanContext, due: list[str]) -> set[str]:
    """Returns the Allied forces that would swap hexes with a Japanese one, and so wait."""
    moves = {}
    for id in due:
        force = ctx.state.forces[id]
        goal = next((hex for hex in force.course if hex != force.hex), "")
        if goal and not ctx.is_submarine(id) and not _in_port(force):
            moves[id] = force.side, force.hex, ctx.sea_routes.ahead(force.hex, goal)
    japanese = {(there, here) for side, here, there in moves.values() if side == JAPAN}
    return {id for id, move in moves.items() if move[0] == ALLIES and move[1:] in japanese}


def _step(ctx: OceanContext, id: str) -> bool:
    force = ctx.state.forces[id]
    if all(hex == force.hex for hex in force.course):
        force.course = []
        return False
    _reach_waypoints(ctx, id)
    force.hex = ctx.sea_routes.ahead(force.hex, force.course[0])
    force.wake.append(force.hex)
    if any(hex != force.hex for hex in force.course):
        _reach_waypoints(ctx, id)
    else:
        force.course = []
    return True


def _reach_waypoints(ctx: OceanContext, id: str) -> None:
    force = ctx.state.forces[id]
    while force.course[0] == force.hex:
        reached = force.course.pop(0)
        if ctx.order(id, "patrol") == "yes":
            force.course.append(reached)


def _follow(ctx: OceanContext, id: str, quarry: Force) -> None:
    """Moves a shadower to a hex astern of its quarry, or onto it if ordered to engage."""
    force = ctx.state.forces[id]
    route = ctx.sea_routes.route(force.hex, [quarry.hex])
    if ctx.order(id, "meeting") != "engage":
        route = route[:-1]
    # The shadowing table has already allowed for speed, so it may cut one corner.
    force.wake = route[: min(top_speed(ctx, id) + 1, ctx.tables.search.fastest)]
    force.hex = force.wake[-1] if force.wake else force.hex


def _end_move(ctx: OceanContext, id: str) -> None:
    force, table = ctx.state.forces[id], ctx.tables.sailing
    force.berthed = ctx.is_home_port(force.side, force.hex) and not force.course
    moved, ships = len(force.wake), ctx.ships(id)
    oiler = any(ctx.type(ship) in CAPITAL_SHIPS for ship in ships)
    for name in ships:
        ship, was_dry = ctx.state.ships[name], is_dry(ctx, name)
        ship.fuel_used += moved + table.haste * max(0, moved - table.cruise)
        ship.at_sea += 1
        if not moved and force.berthed:
            ship.fuel_used = ship.at_sea = 0
            if ctx.value(name, "hangar"):
                arming.restock(ctx, name)
        elif not moved and oiler and ctx.type(name) in DESTROYERS:
            ship.fuel_used = 0
        if is_dry(ctx, name) and not was_dry:
            ctx.log_force_event(events.RAN_DRY, id, ship=name, speed=table.crawl)
