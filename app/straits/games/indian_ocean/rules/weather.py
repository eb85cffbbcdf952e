"""Moves the rain squalls, which both sides see and in which ships are hard to find."""

from straits.games.indian_ocean.rules import events
from straits.games.indian_ocean.rules.context import OceanContext
from straits.rules.naval.sides import ALLIES


def begin(ctx: OceanContext) -> None:
    ctx.state.squalls = list(ctx.terms.squalls)
    drift(ctx, ctx.tables.weather.scatter)


def drift(ctx: OceanContext, moves: int = 1) -> None:
    """Moves each squall so many hexes, with a die for the direction of each."""
    squalls, rolls = ctx.state.squalls, []
    if not squalls or not moves:
        return
    for number in range(len(squalls)):
        rolls.append(ctx.roll(ALLIES, "weather", str(number), moves))
        for face in rolls[-1].faces:
            # At the edge of the chart, the faces left over keep it where it is.
            ways = ctx.board.neighbours[squalls[number]]
            squalls[number] = ways[face - 1] if face <= len(ways) else squalls[number]
    ctx.log_event(events.WEATHER, hexes=squalls, rolls=rolls, centres=tuple(squalls))


def rain(ctx: OceanContext) -> set[str]:
    """Returns every hex that lies under a squall."""
    radius = ctx.tables.weather.radius
    return {hex for centre in ctx.state.squalls for hex in ctx.sea_routes.within(centre, radius)}
