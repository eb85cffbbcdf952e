"""Builds the parts of a player's view that the land games share. Nothing in them is secret."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import msgspec

from straits.rules.engine.context import Decision
from straits.rules.engine.views import TurnView, UnitView
from straits.rules.engine.words import counted, listed
from straits.rules.land.context import AnyLandContext
from straits.rules.land.losses import LossDecision
from straits.rules.land.moving_stack import move_refusal, movement_left
from straits.rules.land.retreat import RetreatDecision
from straits.rules.land.state import AIR

_BOXES = {"waiting": "To arrive", "away": "Off the map", "lost": "Eliminated", "out": "Not in play"}


class LandDetail(msgspec.Struct, frozen=True):
    """Holds the part of a view that is particular to a land game."""

    question: Decision[Any] | None
    in_hand: dict[str, int]
    """What the side has left to use this turn."""
    air_points: int
    """How many abstract air points it can put into one battle."""
    reduced: dict[str, str]
    """By unit that may be asked for a step, the values that it would have left, if any."""
    position: Any
    """A copy of the state, from which the map works out who can move, and where."""

    def steps_left(self, unit: str) -> int:
        """Returns the steps of a unit that may be asked for one."""
        return 2 if unit in self.reduced else 1


def values_after_a_loss(ctx: AnyLandContext) -> dict[str, str]:
    """Returns `LandDetail.reduced`."""
    question = ctx.decision
    units = question.units if isinstance(question, LossDecision | RetreatDecision) else ()
    turned = {id: ctx.is_reduced(id, ctx.state.units[id].lost + 1) for id in units}
    return {id: ctx.faces[id][-turned[id]].values for id in units if ctx.steps(id) > 1}


def track(ctx: AnyLandContext, note: Callable[[int], str]) -> tuple[TurnView, ...]:
    """Returns the turn track, with each turn's arrivals after its `note`, which never changes."""
    if ctx.shown_track[0] != (units := list(ctx.state.units)):
        ctx.shown_track = units, tuple(_turns(ctx, note))
    return ctx.shown_track[1]


def _turns(ctx: AnyLandContext, note: Callable[[int], str]) -> Iterator[TurnView]:
    arrivals: dict[int, list[str]] = {}
    for id in ctx.state.units:
        arrivals.setdefault(ctx.data.placement(id).turn, []).append(id)
    for turn in range(ctx.data.setup.first_turn, ctx.data.setup.last_turn + 1):
        arriving = f" Arriving: {ctx.names(arrivals[turn])}." if turn in arrivals else ""
        yield TurnView(turn, ctx.date(turn), f"{note(turn)}{arriving}".strip())


def unit_view(ctx: AnyLandContext, id: str, box: str = "", notes: Sequence[str] = ()) -> UnitView:
    """Shows a unit. `box` takes the place of the usual one, and `notes` go before the others."""
    unit = ctx.state.units[id]
    # Most units look as they last did. What one that has moved can still do depends on the enemy.
    key = msgspec.structs.astuple(unit), unit.busy and ctx.state.phasing, box, notes
    if unit.spent or ctx.shown_units.get(id, (None,))[0] != key:
        ctx.shown_units[id] = key, _unit_view(ctx, id, box, notes)
    return ctx.shown_units[id][1]


def _unit_view(ctx: AnyLandContext, id: str, box: str, notes: Sequence[str]) -> UnitView:
    counter, unit, placement = ctx.counters[id], ctx.state.units[id], ctx.data.placement(id)
    waiting, on_map = unit.status == "waiting", unit.status == "map"
    badges = ["unsupplied"] if unit.unsupplied and on_map else []
    acting = on_map and counter.side == ctx.state.phasing
    if acting and (unit.busy or (unit.spent and move_refusal(ctx, id))):
        badges.append("done")
    turned = unit.flipped or (unit.lost and ctx.is_reduced(id, unit.lost))
    return UnitView(
        id,
        counter.name,
        counter.side,
        AIR if ctx.is_air(id) else ctx.kind_shown(id),
        unit.hex,
        ctx.faces[id][-1 if turned else 0],
        formation=ctx.data.sheet.formations[counter.formation].name,
        box=box or _BOXES.get(unit.status, ""),
        arrives=max(placement.turn, unit.delayed + 1) if waiting else None,
        optional=waiting and placement.optional and not unit.paid,
        notes=(*notes, *_notes(ctx, id)),
        badges=tuple(badges),
        strength=(ctx.value(id, "attack"), ctx.value(id, "defence")),
    )


def halved_out_of_supply(ctx: AnyLandContext) -> list[str]:
    supply = ctx.supply
    halved = supply.halves_attack, supply.halves_defence, supply.halves_movement
    return [name for name, on in zip(("attack", "defence", "movement"), halved, strict=True) if on]


def _notes(ctx: AnyLandContext, id: str) -> Iterator[str]:
    unit, placement = ctx.state.units[id], ctx.data.placement(id)
    if unit.status == "waiting":
        names = listed(map(ctx.entry_name, placement.at.split()), "or")
        by = f" by {placement.by}" if placement.by else ""
        yield f"Enters{by} at {names}" if placement.at else "Comes from off the map"
    if placement.leaves and unit.status not in ctx.gone:
        yield f"Withdrawn on turn {placement.leaves}"
    if unit.status not in ("map", "away"):
        return
    if ctx.is_air(id):
        yield "Has flown this turn" if unit.flipped else f"Range {ctx.value(id, 'range')} hexes"
        return
    yield f"{'Reduced' if unit.lost else 'Full strength'}, {counted(ctx.steps(id), 'step')}"
    if unit.unsupplied:
        halved = halved_out_of_supply(ctx)
        yield f"Out of supply: {listed(halved)} halved" if halved else "Out of supply"
    if unit.spent:
        left, full = ctx.points(movement_left(ctx, id)), ctx.points(ctx.allowance(id))
        yield f"{left} of {full} movement points left"
