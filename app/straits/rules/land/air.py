"""The rules for air missions: support and transfers."""

from collections.abc import Sequence

from straits.rules.engine.errors import IllegalAction
from straits.rules.engine.words import counted
from straits.rules.land import bases
from straits.rules.land.actions import OFF_MAP
from straits.rules.land.context import AnyLandContext


def _require_face_up(ctx: AnyLandContext, side: str, units: Sequence[str]) -> None:
    ctx.require_own(side, units)
    for unit in units:
        if not ctx.is_air(unit) or ctx.state.units[unit].status not in ("map", "away"):
            raise IllegalAction(
                f"{ctx.name(unit)} is not an air unit in play.", ctx.rule_ids.air_bases
            )
        if ctx.state.units[unit].flipped:
            reason = f"{ctx.name(unit)} has flown, and does nothing more this turn."
            raise IllegalAction(reason, ctx.rule_ids.air_availability)


def require_range(ctx: AnyLandContext, side: str, units: Sequence[str], hex: str) -> None:
    _require_face_up(ctx, side, units)
    for unit in units:
        if not ctx.hex(unit):
            reason = f"{ctx.name(unit)} is off the map, and takes no part in combat."
            raise IllegalAction(reason, ctx.rule_ids.air_bases)
        if (far := ctx.board.distance(ctx.hex(unit), hex)) > (range := ctx.value(unit, "range")):
            reason = f"{ctx.name(unit)} has a range of {range}, and {hex} is {far} hexes away."
            raise IllegalAction(reason, ctx.rule_ids.air_range)


def reaches(ctx: AnyLandContext, unit: str, hex: str) -> bool:
    """Tells whether an air unit is face up, and can fight over a hex."""
    state = ctx.state.units[unit]
    if state.flipped or not state.hex:
        return False
    return ctx.board.distance(state.hex, hex) <= ctx.value(unit, "range")


def in_range(ctx: AnyLandContext, side: str, hex: str) -> list[str]:
    """Returns the face-up aircraft that can fight over a hex."""
    aircraft = ctx.stacks(side, air=True).values()
    return [unit for units in aircraft for unit in units if reaches(ctx, unit, hex)]


def points_left(ctx: AnyLandContext, side: str) -> int:
    """Returns the abstract air points left this turn."""
    return ctx.air_points(side) - ctx.used(side, "air")


def usable_points(ctx: AnyLandContext, side: str) -> int:
    return min(points_left(ctx, side), ctx.air_support)


def require_support(
    ctx: AnyLandContext, side: str, hex: str, units: Sequence[str], points: int
) -> None:
    if units:
        require_range(ctx, side, units, hex)
    if max(len(units), points) > (limit := ctx.air_support):
        reason = f"At most {limit} air units or points support one attack or defence."
        raise IllegalAction(reason, ctx.rule_ids.air_support)
    left = points_left(ctx, side)
    if not 0 <= points <= left:
        raise IllegalAction(f"You have {counted(left, 'air point')} left.", ctx.rule_ids.air_points)


def commit(ctx: AnyLandContext, side: str, units: Sequence[str], points: int = 0) -> None:
    for unit in units:
        ctx.state.units[unit].flipped = True
    if points:
        ctx.use(side, "air", points)


def may_fly(ctx: AnyLandContext, side: str) -> list[str]:
    """Returns the aircraft that can be given a mission in this movement phase."""
    if ctx.state.phase != "movement":
        return []
    units = ctx.state.units
    ready = [id for id in ctx.air_units(side) if not units[id].flipped]
    return [id for wanted in ("map", "away") for id in ready if units[id].status == wanted]


def require_flight(ctx: AnyLandContext, side: str, units: Sequence[str]) -> None:
    _require_face_up(ctx, side, units)
    if ctx.state.phase != "movement":
        raise IllegalAction(
            "Aircraft are given missions in a movement phase.", ctx.rule_ids.air_transfer
        )


def transfers(ctx: AnyLandContext, units: Sequence[str]) -> list[str]:
    side = ctx.side(units[0])
    open = [base for base in bases.with_room(ctx, units) if not ctx.is_base_closed(side, base)]
    return [*open, OFF_MAP] if all(map(ctx.hex, units)) else open


def transfer(ctx: AnyLandContext, side: str, units: Sequence[str], base: str) -> None:
    require_flight(ctx, side, units)
    if base != OFF_MAP:
        bases.require_room(ctx, units, base)
        if ctx.is_base_closed(side, base):
            reason = f"{ctx.board.title(base)} is in an enemy zone of control."
            raise IllegalAction(reason, ctx.rule_ids.air_transfer)
    elif not all(map(ctx.hex, units)):
        raise IllegalAction("The aircraft are off the map already.", ctx.rule_ids.air_transfer)
    bases.fly(ctx, units, base, ctx.events.transferred)
