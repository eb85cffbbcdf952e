"""The rules for air bases, and for aircraft leaving them as the enemy comes near."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import field

from straits.rules.engine.actions import Action
from straits.rules.engine.context import Decision
from straits.rules.engine.errors import IllegalAction
from straits.rules.engine.events import EventType
from straits.rules.engine.words import counted
from straits.rules.land.actions import (
    OFF_MAP,
    FlyToBase,
    StayAtBase,
    StayForPhase,
    Units,
)
from straits.rules.land.context import AnyLandContext


def room(ctx: AnyLandContext, side: str, base: str) -> int:
    """Counts how many more of a side's air units a hex can take."""
    if ctx.state.control.get(base) != side or base not in ctx.bases:
        return 0
    return ctx.base_capacity - len(ctx.occupied(side, air=True).get(base, ()))


def with_room(ctx: AnyLandContext, units: Sequence[str]) -> list[str]:
    """Returns the other friendly bases that can take all of `units`."""
    side, here = ctx.side(units[0]), {ctx.hex(unit) for unit in units}
    held = [base for base in ctx.bases if ctx.state.control.get(base) == side and base not in here]
    return [base for base in held if room(ctx, side, base) >= len(units)]


def require_room(ctx: AnyLandContext, units: Sequence[str], base: str) -> None:
    ctx.require_hex(base)
    side, name, rule = ctx.side(units[0]), ctx.board.name(base), ctx.rule_ids.air_bases
    if base not in ctx.bases:
        raise IllegalAction(f"{name} has no airfield.", rule)
    if ctx.state.control[base] != side:
        holder = "The enemy" if ctx.state.control[base] else "Nobody"
        raise IllegalAction(f"{holder} holds the airfield at {name}.", rule)
    if any(ctx.hex(unit) == base for unit in units):
        raise IllegalAction(f"The aircraft are at {name} already.", rule)
    if (free := room(ctx, side, base)) < len(units):
        holds = counted(ctx.base_capacity, "air unit")
        raise IllegalAction(f"A base holds {holds}, and {name} has room for {free} more.", rule)


def fly(ctx: AnyLandContext, units: Sequence[str], base: str, event: EventType) -> None:
    """Moves aircraft and flips them."""
    away = base == OFF_MAP
    path = [hex for hex in (ctx.hex(units[0]), "" if away else base) if hex]
    ctx.put(units, None if away else base, "away" if away else "map")
    for unit in units:
        ctx.state.units[unit].flipped = True
    ctx.log_event(event, ctx.side(units[0]), hexes=path, units=units, base=base)


class BasesWithRoom(NamedTuple):
    """Previews the bases that displacing aircraft can fly to."""

    room: dict[str, int]
    """By each base that can take the aircraft, how many it has room for."""


class DisplacementDecision(Decision[AnyLandContext], frozen=True, tag="displace"):
    """Asks whether the aircraft at a base leave it, when an enemy unit comes next to it."""

    base: str = field(name="base")

    def cited_rule(self, ctx: AnyLandContext) -> str:
        return ctx.rule_ids.displacement

    def aircraft(self, ctx: AnyLandContext) -> Units:
        return tuple(ctx.occupied(self.side, air=True).get(self.base, ()))

    def prompt(self, ctx: AnyLandContext) -> str:
        name = ctx.board.name(self.base)
        return f"The enemy is at the airfield of {name}. Do its aircraft leave?"

    def actions(self, ctx: AnyLandContext) -> list[Action]:
        aircraft = self.aircraft(ctx)
        groups = dict.fromkeys([aircraft, *((unit,) for unit in aircraft)])
        flights = (
            FlyToBase(group, to) for group in groups for to in (*with_room(ctx, group), OFF_MAP)
        )
        return [*flights, StayAtBase(), StayForPhase()]

    def preview(self, ctx: AnyLandContext, action: Action) -> BasesWithRoom:
        units = self.expect(ctx, action, FlyToBase).units
        ctx.require_own(self.side, units)
        return BasesWithRoom({base: room(ctx, self.side, base) for base in with_room(ctx, units)})

    def apply(self, ctx: AnyLandContext, action: Action) -> None:
        match action:
            case FlyToBase(units, base):
                ctx.require_own(self.side, units)
                if not set(units) <= set(self.aircraft(ctx)):
                    reason = f"Only the aircraft at {ctx.board.name(self.base)} can displace now."
                    raise IllegalAction(reason, self.cited_rule(ctx))
                if base != OFF_MAP:
                    require_room(ctx, units, base)
                fly(ctx, units, base, ctx.events.displaced)
                if self.aircraft(ctx):
                    ctx.schedule(self)
            case StayAtBase() | StayForPhase():
                if isinstance(action, StayForPhase):
                    ctx.state.staying.append(self.base)
                ctx.log_event(ctx.events.stayed, self.side, hexes=[self.base])
            case _:
                raise self.unexpected(ctx, action)
