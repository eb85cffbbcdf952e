"""Scores landings, supply and Japan's threats to them, and gives the verdict."""

from straits.games.leyte.rules import events, markers
from straits.games.leyte.rules.context import LeyteContext
from straits.games.leyte.rules.state import CARRIERS
from straits.rules.naval.sides import ALLIES, JAPAN


def check_landings(ctx: LeyteContext) -> None:
    state, points = ctx.state, ctx.tables.points
    if not state.landing and (site := next(iter(ctx.beachheads()), "")):
        state.landing = site
        ctx.milestone("Landing")
        ctx.log_event(events.LANDING, ALLIES, hexes=[site])
    for hex in (hex for hex in ctx.troop_beaches if not ctx.ships_at(ALLIES, hex)):
        for ship in ctx.ships_at(JAPAN, hex):
            # A ship has one load of troops, which it spends as a submarine does a shot.
            if ctx.has_trait(ship, "troops") and not state.ships[ship].shots:
                state.ships[ship].shots = 1
                ctx.log_event(events.TROOPS_LANDED, JAPAN, hexes=[hex], ship=ship)
                earned = points.troops_damaged if ctx.damaged(ship) else points.troops
                ctx.score(JAPAN, events.TROOP_POINTS, earned)


def decoy_hexes(ctx: LeyteContext) -> set[str]:
    """Returns the hexes in which Japan's carriers score at dusk."""
    transports = ctx.transport_hexes() if ctx.terms.decoy_points else ()
    near = (ctx.sea_routes.within(hex, ctx.terms.decoy_range) for hex in transports)
    return {hex for hexes in near for hex in hexes if hex in ctx.board.sea}


def breakthrough_hexes(ctx: LeyteContext) -> set[str]:
    """Returns the hexes in which Japan's battleships score."""
    transports = ctx.transport_hexes() if ctx.rewards_breakthrough else ()
    return ctx.sea_routes.spread(transports, 1)


def breakthrough_points(ctx: LeyteContext) -> int:
    """Returns what an undamaged battleship scores for a breakthrough today."""
    day = (ctx.state.turn - 1) // 2
    return [0, *ctx.terms.breakthrough_points[: day + 1]][-1]


def halved_if_damaged(ctx: LeyteContext, points: int, ships: list[str]) -> int:
    return sum(points // 2 if ctx.damaged(ship) else points for ship in ships)


def score_decoy(ctx: LeyteContext) -> None:
    for hex in sorted(decoy_hexes(ctx).intersection(ctx.state.shown.values())):
        at_sea = (ship for ship in ctx.ships_at(JAPAN, hex) if not ctx.force_with(ship).berthed)
        if carriers := [ship for ship in at_sea if ctx.type(ship) in CARRIERS]:
            ctx.log_event(events.DECOY, JAPAN, hexes=[hex])
            markers.identify(ctx, hex, "radio")
            earned = halved_if_damaged(ctx, ctx.terms.decoy_points, carriers)
            ctx.score(JAPAN, events.DECOY_POINTS, earned, len(carriers))


def score_breakthrough(ctx: LeyteContext) -> None:
    for hex in sorted(breakthrough_hexes(ctx).intersection(ctx.state.shown.values())):
        new = (ship for ship in ctx.ships_at(JAPAN, hex) if ship not in ctx.state.broke_through)
        if battleships := [ship for ship in new if ctx.type(ship) == "BB"]:
            ctx.state.broke_through += battleships
            ctx.log_event(events.BREAKTHROUGH, JAPAN, hexes=[hex], units=battleships)
            ctx.milestone("Breakthrough")
            markers.identify(ctx, hex, "lookouts")
            earned = halved_if_damaged(ctx, breakthrough_points(ctx), battleships)
            ctx.score(JAPAN, events.BREAKTHROUGH_POINTS, earned, len(battleships))


def score_day(ctx: LeyteContext) -> None:
    """Scores the transports at every beachhead where no surface battle was fought today."""
    for hex, each in ctx.sites.items():
        if hex in ctx.state.cut_off:
            ctx.log_event(events.CUT_OFF, hexes=[hex])
        elif transports := len(ctx.anchored_transports(hex)):
            ctx.log_event(events.SUPPLIED, ALLIES, hexes=[hex], groups=transports)
            ctx.score(ALLIES, events.TRANSPORT_POINTS, transports * each, transports)
    ctx.state.cut_off = []


def verdict(ctx: LeyteContext) -> None:
    fleet = (id for id in ctx.state.ships if ctx.side(id) == JAPAN)
    capital = [ctx.state.ships[id] for id in fleet if ctx.type(id) in ("BB", "CV")]
    if 2 * sum(not ship.steps for ship in capital) > len(capital):
        ctx.score(ALLIES, events.FLEET_POINTS, ctx.tables.points.fleet_sunk)
    afloat = (id for id in ctx.real_ships(ctx.forces(JAPAN)) if ctx.type(id) == "BB")
    if ctx.terms.idle_points and (idle := len(set(afloat).difference(ctx.state.broke_through))):
        ctx.score(ALLIES, events.IDLE_POINTS, idle * ctx.terms.idle_points, idle)
    ctx.finish_on_points(events.GAME_OVER)
