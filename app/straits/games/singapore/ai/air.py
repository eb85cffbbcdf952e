"""Keeps aircraft in range of the front and away from the enemy, and orders their raids."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from straits.ai.player import Advice
from straits.games.singapore.ai.context import SingaporeAiContext
from straits.games.singapore.rules.actions import RaidAirfield
from straits.games.singapore.rules.state import JAPAN
from straits.rules.engine.actions import Action
from straits.rules.land import air, bases
from straits.rules.land.actions import OFF_MAP, FlyToBase

_SAFE = 9
"""How many movement points behind the front a Commonwealth base is out of danger."""
_MARGIN = 2
"""How many hexes of range Japan's aircraft keep in hand for the advance."""


def raid(ai: SingaporeAiContext) -> Advice | None:
    """Orders a raid by aircraft that the ground fighting can spare."""
    ctx = ai.ctx
    spare = len(air.may_fly(ctx, ai.side)) - 2 * ctx.tables.air.support
    for base in ctx.stacks(ai.enemy, air=True) if spare > 2 else ():
        if base in ctx.state.attacked:
            continue
        able = sorted(air.in_range(ctx, ai.side, base), key=lambda unit: -ctx.value(unit, "range"))
        if len(units := tuple(able[: min(spare, ctx.tables.air.raiders)])) > 2:
            return Advice(RaidAirfield(units, base), "The ground fighting can spare them.")
    return None


def rebase(ai: SingaporeAiContext) -> Iterator[Advice]:
    ctx = ai.ctx
    if not (troops := ctx.stacks(JAPAN)):
        return
    lead = min(troops, key=ai.depth.__getitem__)
    to_front = cache(partial(ctx.board.distance, lead))
    safe: list[str] | None = None
    for unit in air.may_fly(ctx, ai.side):
        here = ctx.hex(unit)
        useful = here and to_front(here) <= ctx.value(unit, "range") - _MARGIN * (ai.side == JAPAN)
        if here and _is_safe(ai, here, lead) and (useful or ai.side != JAPAN):
            continue
        if safe is None:
            held = (base for base in ctx.bases if ctx.state.control.get(base) == ai.side)
            open = (base for base in held if not ctx.is_base_closed(ai.side, base))
            safe = sorted((base for base in open if _is_safe(ai, base, lead)), key=to_front)
        best = next((base for base in safe if bases.room(ctx, ai.side, base)), here)
        if best != here and (not here or ai.side != JAPAN or to_front(best) < to_front(here) - 1):
            bases.fly(ctx, [unit], best, ctx.events.transferred)
            yield Advice(FlyToBase((unit,), best), "It is the nearest safe base with room.")


def _is_safe(ai: SingaporeAiContext, base: str, lead: str) -> bool:
    """Tells whether a base is out of danger, while the leading Japanese unit is at `lead`."""
    return ai.side == JAPAN or base in ai.map.island or ai.depth[base] < ai.depth[lead] - _SAFE


def displace(ai: SingaporeAiContext, base: str, actions: Sequence[Action]) -> Advice:
    board = ai.ctx.board
    lead = min(ai.ctx.stacks(JAPAN), key=ai.depth.__getitem__, default=base)

    def penalty(flight: FlyToBase) -> tuple[int, int]:
        if flight.base == OFF_MAP:
            return 1, -len(flight.units)
        near_enemy = any(board.distance(flight.base, hex) < 2 for hex in ai.ctx.stacks(ai.enemy))
        unsafe = near_enemy or not _is_safe(ai, flight.base, lead)
        return 2 * unsafe, board.distance(base, flight.base) - 20 * len(flight.units)

    best = min((action for action in actions if isinstance(action, FlyToBase)), key=penalty)
    return Advice(best, "Aircraft that stay are lost with the base.")
