"""Supplies the map inspector with Singapore's terrain effects and costs."""

from collections.abc import Iterable, Iterator

from straits.games.singapore.rules import boats, sequence
from straits.games.singapore.rules.context import SingaporeContext
from straits.games.singapore.rules.lookups import FERRY, RIVER, STRAIT
from straits.games.singapore.rules.state import COMMONWEALTH, JAPAN
from straits.hexmap.paths import StepCost
from straits.rules.engine.views import UnitView
from straits.rules.engine.words import counted, signed
from straits.rules.land import overlays, routes


def set_preview_state(ctx: SingaporeContext, units: Iterable[UnitView]) -> None:
    sequence.lay_out(ctx)
    overlays.place_for_preview(ctx, units)


def reach_next_turn(ctx: SingaporeContext, side: str, hex: str) -> Iterator[str]:
    """Yields where the troops in a hex could go in their next move. The context must be a copy."""
    # The Commonwealth moves after Japan in the same round, and Japan in the next one.
    if side == JAPAN:
        ctx.state.round = ctx.state.round + 1 if sequence.has_round_after(ctx) else 1
    for stack in overlays.freshened(ctx, side, hex):
        yield from (hex, *routes.by_land(stack), *boats.by_boat(ctx, stack))


def hex_effects(ctx: SingaporeContext, hex: str) -> Iterator[tuple[str, str]]:
    row = ctx.tables.terrain.get(ctx.board.terrain(hex))
    if row is None or hex not in ctx.board.land:
        yield "Ground units", "Cannot enter"
        return
    move, die = ctx.tables.movement, ctx.tables.combat.modifiers
    yield "Cost to enter", counted(row.cost, "point")
    if ctx.board.route_exits("road", hex):
        yield "Along the road", counted(move.road + row.winding, "point")
    crossings = ctx.crossings[hex].values()
    unbridged = {crossing.feature for crossing in crossings if not crossing.bridged}
    for water, name, cost in (
        (RIVER, "Over unbridged river", signed(move.river)),
        (FERRY, "By the ferry", signed(move.ferry)),
        (STRAIT, "Over the strait", "A whole move"),
    ):
        if water in unbridged:
            yield name, cost
    yield "Armour", "May enter" if row.armour else "By road only"
    if row.infiltration:
        yield "Japanese infantry", "Ignore zones of control"
    yield "Attacker's die", signed(row.die)
    if any(crossing.feature for crossing in crossings):
        yield "If all attack across water", signed(die.water)
    if hex == ctx.terms.reservoirs:
        yield "Japan's die on the island, if it holds this", signed(die.reservoirs)
    if hex in ctx.bases and ctx.has_air_units:
        yield "The airfield holds", counted(ctx.tables.air.base_capacity, "air unit")


def step_cost(ctx: SingaporeContext) -> StepCost:
    """Gives the costs of movement for Commonwealth infantry, with nobody else on the map."""
    sequence.lay_out(ctx)
    return overlays.step_cost(ctx, COMMONWEALTH)
