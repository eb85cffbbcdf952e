"""The rules for lines of supply."""

from msgspec import field

from straits.rules.engine.context import Step
from straits.rules.land import losses
from straits.rules.land.context import AnyLandContext


def supplied_hexes(ctx: AnyLandContext, side: str) -> set[str]:
    """Returns every hex in which a unit of the side would be in supply."""
    enemy = ctx.opponent(side)
    zone, friends = ctx.zone(enemy), ctx.stacks(side)
    held = {hex for hex in (*ctx.occupied(enemy), *ctx.state.control) if ctx.holds(enemy, hex)}
    barred = held | (zone - friends.keys())
    # A line always leads into a unit's own hex, though it may not lead on through it.
    dead_ends = set() if ctx.zones.friends_cancel else zone
    edge = [hex for hex in ctx.supply_sources(side) if hex not in barred]
    reached = set(edge)
    for hex in edge if ctx.supply.along_routes else ():
        for to in () if hex in dead_ends else ctx.route_neighbours.get(hex, ()):
            if to not in reached and to not in barred and to in ctx.crossings[hex]:
                reached.add(to)
                edge.append(to)
    rim = reached
    for _ in range(ctx.supply_range(side)):
        rim = {to for hex in rim - dead_ends for to in ctx.crossings[hex]} - barred - reached
        reached |= rim
    return reached


class SupplyPhase(Step[AnyLandContext], frozen=True, tag="supply"):
    """Marks a side's units that are cut off. With attrition, those still cut off lose a step."""

    side: str = field(name="side")

    def run(self, ctx: AnyLandContext) -> None:
        supplied, events = supplied_hexes(ctx, self.side), ctx.events
        if not supplied.issuperset(ctx.stacks(self.side)):
            ctx.log_event(events.supply_phase, self.side)
        for hex, units in list(ctx.stacks(self.side).items()):
            cut_off = [unit for unit in units if not ctx.state.units[unit].unsupplied]
            for unit in units:
                state = ctx.state.units[unit]
                if state.unsupplied and hex not in supplied and ctx.supply.attrition:
                    losses.lose_steps(ctx, unit, cause=events.supply_loss)
                state.unsupplied = hex not in supplied
            if cut_off and hex not in supplied:
                ctx.log_event(events.cut_off, self.side, hexes=[hex], units=cut_off)
