"""Chooses the Allied carriers' strikes."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

from straits.ai.player import Advice
from straits.games.leyte.ai.fleets import dusks_left, sea_distance, steps_a_strike
from straits.games.leyte.ai.intelligence import Intelligence
from straits.games.leyte.ai.plans import AlliedPlan
from straits.games.leyte.rules import air, attack_table, victory
from straits.games.leyte.rules.actions import LaunchStrike
from straits.games.leyte.rules.context import LeyteContext
from straits.games.leyte.rules.state import AIRFIELD, CARRIERS, Raid
from straits.rules.engine.actions import Action, EndPhase
from straits.rules.naval.sides import JAPAN

_PARKED_UNIT = 2.0
"""What it is worth to destroy an air unit on the ground: its point, and its attacks."""
_OCCUPIED = 0.75
"""The least number of air units that an airfield must be likely to hold."""
_SLOWED = 1.0
"""What it is worth to slow a battleship that is making for the transports."""


def launches(
    ctx: LeyteContext, plan: AlliedPlan, intelligence: Intelligence, actions: Iterable[Action]
) -> Iterator[Advice]:
    """Yields the strikes that are worth their cost, or else ends the launching."""
    parked = cache(lambda: intelligence.parked(ctx))
    options: dict[str, list[Raid]] = {}
    for offer in actions:
        if isinstance(offer, LaunchStrike) and len(offer.units) == 1:
            if offer.aim == AIRFIELD and parked().get(offer.hex, 0) < _OCCUPIED:
                continue
            far = ctx.board.distance(ctx.squadron_hex(offer.units[0]), offer.hex)
            raid = Raid(offer.units[0], offer.hex, offer.aim, far)
            options.setdefault(raid.unit, []).append(raid)
    sent = Counter((raid.hex, raid.aim) for raid in ctx.state.raids)
    strikes: dict[tuple[str, str], list[str]] = {}
    for unit, raids in options.items():
        gains = {raid: _gain(ctx, plan, raid, sent[raid.hex, raid.aim]) for raid in raids}
        if gains[best := max(gains, key=gains.__getitem__)] > 0:
            sent[best.hex, best.aim] += 1
            strikes.setdefault((best.hex, best.aim), []).append(unit)
    for (hex, aim), units in strikes.items():
        reason = "Aircraft should be there." if aim == AIRFIELD else "It is their best target."
        yield Advice(LaunchStrike(hex, tuple(units), aim), reason)
    if not strikes:
        yield Advice(EndPhase(), "No other strike is worth its risk and its sortie.")


def _gain(ctx: LeyteContext, plan: AlliedPlan, raid: Raid, already_sent: int) -> float:
    """Estimates the points that a raid gains, less the risk to it and the sortie that it spends."""
    if (shot := air.best_bombs(ctx, raid)) is None:
        return 0
    if raid.aim == AIRFIELD:
        hits = shot.results.count("G") / len(shot.results)
        gain = hits * _PARKED_UNIT * (1 - hits) ** already_sent
    else:
        hits = attack_table.mean_steps_taken(ctx.state.ships[shot.target].steps, shot.results)
        steps = sum(ctx.state.ships[ship].steps for ship in ctx.ships_at(JAPAN, raid.hex))
        needed = min(1, max(0.2, steps - hits * already_sent))
        gain = hits * needed * _step_worth(ctx, shot.target, raid.hex)
    sortie = plan.sortie_worth * steps_a_strike(ctx, raid.unit)
    later = 2 * dusks_left(ctx) - 1 - ctx.state.impulse
    left = ctx.sorties_left(raid.unit)
    kept = later if left is None else min(later, left - 1)
    loss = sum(shot.fatal) / len(shot.fatal) * (ctx.tables.points.air_unit + kept * sortie)
    return gain - loss - sortie * (left is not None and left <= later)


def _step_worth(ctx: LeyteContext, ship: str, hex: str) -> float:
    """Returns the points for a step of a ship, with those that Japan will then not score."""
    points = attack_table.step_points(ctx, ship)
    if ctx.type(ship) in CARRIERS:
        return points + ctx.terms.decoy_points / 2 * dusks_left(ctx)
    if ctx.has_trait(ship, "troops") and not ctx.state.ships[ship].shots:
        return points + ctx.tables.points.troops_damaged
    near = any(sea_distance(ctx, hex, there) <= 3 for there in ctx.transport_hexes())
    coming = near and ctx.type(ship) == "BB" and ship not in ctx.state.broke_through
    return points + coming * (_SLOWED + victory.breakthrough_points(ctx) / 2)
