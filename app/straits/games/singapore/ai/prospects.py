"""Estimates quickly what an attack would come to, before its units are in place."""

from bisect import bisect_right
from collections.abc import Collection
from typing import NamedTuple

from straits.games.singapore.rules.context import SingaporeContext
from straits.games.singapore.rules.state import JAPAN
from straits.rules.land import air, combat_results

OPEN_RETREAT = 9
"""The room to retreat that is enough for any result."""


class Prospect(NamedTuple):
    """Holds the mean result of an attack over the faces of the die."""

    clears: float
    """The chance that the hex is left empty."""
    hexes: float
    """How far the defenders retreat."""
    defender_steps: float
    attacker_steps: float


class Prospects:
    """Reads the combat results table, and remembers what it has read."""

    def __init__(self, ctx: SingaporeContext) -> None:
        self._ctx = ctx
        self._odds = [float(combat_results.column_value(each)) for each in ctx.combat.columns]
        self._known: dict[tuple[int, int, int, int], Prospect] = {}

    def of(self, attack: float, defence: float, die: int, steps: int, room: int) -> Prospect:
        """Returns the prospect of an attack on so many `steps`, with `room` hexes to retreat."""
        ratio = attack / defence if defence else attack * self._odds[-1]
        key = max(0, bisect_right(self._odds, ratio) - 1), die, steps, room
        if key not in self._known:
            self._known[key] = self._mean(*key)
        return self._known[key]

    def _mean(self, column: int, die: int, steps: int, room: int) -> Prospect:
        faces = []
        for code in combat_results.column_results(self._ctx.combat, column, die):
            result = self._ctx.combat_result(code)
            hexes = min(result.retreat, room)
            lost = min(steps, result.defender_steps + result.retreat - hexes)
            lost = steps if result.eliminated else lost
            faces.append((hexes > 0 or lost == steps, hexes, lost, result.attacker_steps))
        return Prospect(*(sum(each) / len(faces) for each in zip(*faces, strict=True)))


def likely_die(
    ctx: SingaporeContext, side: str, hex: str, origins: Collection[str], tanks: bool
) -> int:
    """Returns the die modifier of a side's attack from some hexes, on defenders in supply."""
    values, die = ctx.tables.combat.modifiers, ctx.ground[hex].die
    crossings = [ctx.crossings[hex][origin] for origin in origins]
    if wet := [crossing for crossing in crossings if crossing.feature]:
        die += values.water * (len(wet) == len(crossings))
        die += values.amphibious * any(map(ctx.needs_boats, wet))
    if side == JAPAN:
        die += values.position * (hex in ctx.state.positions)
        die += values.reservoirs * ctx.lacks_water(hex)
    if len(origins) > 1:
        die += values.envelopment * ctx.envelops(origins)
    return die + values.armour * tanks


def most_air_support(ctx: SingaporeContext, side: str, hex: str, value: str) -> int:
    """Returns the most attack or defence strength that a side's aircraft can add at a hex."""
    strengths = sorted((ctx.value(u, value) for u in air.in_range(ctx, side, hex)), reverse=True)
    return sum(strengths[: ctx.air_support]) + air.usable_points(ctx, side)
