"""Says whether ground units may move, and what each step costs a stack of them."""

from collections.abc import Collection, Sequence, Set

from msgspec import Struct

from straits.rules.engine.errors import IllegalAction
from straits.rules.land.context import AnyLandContext, HexsideCrossing
from straits.rules.land.rule_ids import Refusal

ENEMY_THERE = "The enemy is there. Attack it in the combat phase."
_ZONE_TO_ZONE = {
    "never": "A unit cannot go from one enemy zone of control straight to another.",
    "to a friend": "A unit goes from one enemy zone of control straight to another only to join "
    "a friend.",
}


def is_mobile(ctx: AnyLandContext, unit: str) -> bool:
    """Tells whether a unit ever leaves its hex, even to retreat or advance."""
    return ctx.value(unit, "movement") > 0


def movement_left(ctx: AnyLandContext, unit: str) -> int:
    """Returns what a unit can still spend in this phase, in parts of a point."""
    spent: int = ctx.state.units[unit].spent
    return max(0, ctx.allowance(unit) - spent)


def zones_stop(ctx: AnyLandContext) -> bool:
    return ctx.zones.effect in ("stop", "lock")


def move_refusal(ctx: AnyLandContext, unit: str) -> Refusal | None:
    """Says why a ground unit cannot move any further in this phase, if it cannot."""
    state, rules = ctx.state.units[unit], ctx.rule_ids
    if state.status != "map" or ctx.is_air(unit):
        return Refusal("It is not a ground unit on the map.", rules.movement)
    if refusal := ctx.phase_refusal(unit):
        return refusal
    if ctx.allowance(unit) <= state.spent:
        return Refusal("It has no movement points left.", rules.movement)
    held = zones_stop(ctx) if state.spent else ctx.zones.effect == "lock"
    near = held and state.hex in ctx.zone(ctx.opponent(ctx.side(unit)))
    if not (near and state.hex in ctx.zones_felt([unit])):
        return None
    if state.spent:
        return Refusal("It has entered an enemy zone of control, and must stop.", rules.zones)
    return Refusal("It is in an enemy zone of control, and leaves only by combat.", rules.zones)


def require_ready(ctx: AnyLandContext, units: Sequence[str]) -> None:
    """Raises IllegalAction unless some units of one side may move together."""
    for unit in units:
        if refusal := move_refusal(ctx, unit):
            raise IllegalAction(f"{ctx.name(unit)} cannot move. {refusal.reason}", refusal.rule)
    if len(units) > 1 and len({ctx.hex(unit) for unit in units}) > 1:
        raise IllegalAction("Units move together only from one hex.", ctx.rule_ids.movement)


class MovingStack(Struct):
    """Holds ground units that move together, with the movement that they have left."""

    ctx: AnyLandContext
    units: tuple[str, ...]
    side: str
    hex: str = ""
    left: int = 0
    fresh: bool = False
    """None of them has moved."""
    came_from: tuple[str | None, ...] = ()
    kinds: Set[str] = frozenset()
    zone: Set[str] = frozenset()
    enemies: Collection[str] = ()
    """The hexes that enemy units hold."""

    @classmethod
    def of(cls, ctx: AnyLandContext, units: Sequence[str]) -> "MovingStack":
        side, hex = ctx.side(units[0]), ctx.hex(units[0])
        lefts, fresh, came_from, kinds = [], True, [], []
        for unit in units:
            state = ctx.state.units[unit]
            lefts.append(movement_left(ctx, unit))
            fresh = fresh and not state.spent
            came_from.append(state.came_from)
            kinds.append(ctx.counters[unit].kind)
        around = ctx.zones_felt(units), ctx.occupied(ctx.opponent(side))
        values = min(lefts), fresh, tuple(came_from), frozenset(kinds), *around
        return cls(ctx, tuple(units), side, hex, *values)

    @classmethod
    def ready(cls, ctx: AnyLandContext, side: str, units: Sequence[str]) -> "MovingStack":
        """Returns the stack if it may move, or raises IllegalAction."""
        ctx.require_own(side, units)
        require_ready(ctx, units)
        return cls.of(ctx, units)

    def roads(self, hex: str, came_from: Sequence[str | None]) -> Collection[str]:
        """Returns the hexes to which all its units can go on by road."""
        if (roads := self.ctx.roads.get(hex)) is not None:
            return roads
        along = self.ctx.board.route_exits
        first, *others = (along("road", hex, last) for last in came_from)
        return set(first).intersection(*others)

    def cost(self, hex: str, crossing: HexsideCrossing, by_road: bool) -> int | Refusal:
        """Returns what one step costs, or why it cannot be taken."""
        ctx, to = self.ctx, crossing.to
        if to in self.enemies:
            return Refusal(ENEMY_THERE, ctx.rule_ids.movement)
        leaving, entering = hex in self.zone, to in self.zone
        if entering and (refusal := self._zone_refusal(to, leaving)):
            return refusal
        cost = ctx.terrain_cost(self.side, self.kinds, crossing, by_road)
        if not (leaving or entering) or isinstance(cost, Refusal) or cost >= ctx.whole_move:
            return cost
        return cost + ctx.parts(ctx.zones.leave_cost * leaving + ctx.zones.enter_cost * entering)

    def _zone_refusal(self, to: str, leaving: bool) -> Refusal | None:
        ctx, when = self.ctx, self.ctx.zones.zone_to_zone
        allowed = when == "always" or (when == "to a friend" and to in ctx.occupied(self.side))
        if leaving and not allowed:
            return Refusal(_ZONE_TO_ZONE[when], ctx.rule_ids.zones)
        return ctx.zone_entry_refusal()
