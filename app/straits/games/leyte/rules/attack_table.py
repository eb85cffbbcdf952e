"""Looks up and resolves a shot on the attack table. Previews use the same look-up."""

from functools import lru_cache
from statistics import fmean
from typing import Any, NamedTuple

from straits.games.leyte.rules import events, markers
from straits.games.leyte.rules.context import LeyteContext
from straits.games.leyte.rules.state import AIRFIELD
from straits.rules.naval.sides import ENEMY

RULE = "leyte.results"


class ShotOutcomes(NamedTuple):
    """Holds what one attack would do on each face of the die."""

    attacker: str
    target: str
    """A ship, or the airfield."""
    bonus: str
    """Why the die gains 1, or nothing."""
    factors: int
    results: tuple[str, ...]
    fatal: tuple[bool, ...]
    """For each face of the die: the result, and whether the attacker is destroyed."""


def weapon(ctx: LeyteContext, unit: str) -> str:
    """Returns the unit's row of the table, or nothing if it is unarmed."""
    for trait in ctx.counter(unit).traits:
        if trait in ctx.tables.weapons:
            return trait
    return ""


def column(ctx: LeyteContext, target: str) -> str:
    if target == AIRFIELD:
        return "ground"
    return "giant" if ctx.has_trait(target, "giant") else ctx.tables.columns[ctx.type(target)]


def shot(
    ctx: LeyteContext, attacker: str, target: str, bonus: str = "", factors: int = 1
) -> ShotOutcomes:
    row = ctx.tables.weapons[weapon(ctx, attacker)]
    results = results_by_face(getattr(row, column(ctx, target)), bool(bonus))
    return ShotOutcomes(attacker, target, bonus, factors, results, _fatal(row.risk, factors))


@lru_cache(maxsize=512)
def results_by_face(line: str, bonus: bool) -> tuple[str, ...]:
    return tuple(line.split()[1:] if bonus else line.split()[:-1])


@lru_cache(maxsize=512)
def _fatal(risk: str, factors: int) -> tuple[bool, ...]:
    # Each X is a factor that it takes to destroy the attacker.
    return tuple(code != "-" and len(code) <= factors for code in risk.split())


def steps_taken(steps: int, result: str) -> int:
    """Returns the steps that a result takes from a ship that has `steps` left."""
    return min(steps, {"S": steps, "DS": 1, "D": int(steps > 1)}.get(result, 0))


@lru_cache(maxsize=512)
def mean_steps_taken(steps: int, results: tuple[str, ...]) -> float:
    return fmean(steps_taken(steps, result) for result in results)


def step_points(ctx: LeyteContext, ship: str) -> float:
    values = ctx.counter(ship).values
    return values.get("points", 0) / values["steps"]


def worth(ctx: LeyteContext, shot: ShotOutcomes) -> float:
    """Returns the points that a shot is expected to score. Standing orders pick targets by it."""
    steps = ctx.state.ships[shot.target].steps
    return step_points(ctx, shot.target) * mean_steps_taken(steps, shot.results)


def roll(ctx: LeyteContext, shot: ShotOutcomes, purpose: str, hex: str, /, **firer: Any) -> str:
    """Rolls and logs a shot, and returns its result. An attacker that is destroyed still hits.

    `firer` is what the target's side sees of the attacker: a `ship`, `aircraft`, or nothing.
    """
    side = ctx.side(shot.attacker)
    die = ctx.roll(side, purpose, f"{shot.attacker}/{shot.target}")
    face = die.faces[0] - 1
    firer |= {"target": shot.target, "bonus": shot.bonus, "result": shot.results[face]}
    ctx.log_event(events.SHOT, side, hexes=[hex], rolls=[die], **firer)
    if shot.fatal[face] and shot.attacker in ctx.state.squadrons:
        destroy_air(ctx, shot.attacker, "attacking")
    elif shot.fatal[face]:
        hit(ctx, shot.attacker, "S")
    return shot.results[face]


def hit(ctx: LeyteContext, id: str, result: str) -> None:
    if not (lost := steps_taken(ctx.state.ships[id].steps, result)):
        return
    ship, side, full = ctx.state.ships[id], ctx.side(id), ctx.value(id, "steps")
    before, points = full - ship.steps, ctx.value(id, "points")
    ship.steps -= lost
    earned = points * (before + lost) // full - points * before // full
    outcome = events.SHIP_DAMAGED if ship.steps else events.SHIP_SUNK
    ctx.log_event(outcome, side, hexes=[ctx.ship_hex(id)], units=[id], steps=lost)
    ctx.score(ENEMY[side], events.SHIP_POINTS, earned, lost)
    if not ship.steps:
        markers.deduct_sunk(ctx, id)
        ctx.move_ships([id], "")
        markers.show(ctx)
        for unit in ctx.based_at(id):
            destroy_air(ctx, unit, "carrier")


def destroy_air(ctx: LeyteContext, unit: str, cause: str) -> None:
    squadron, side = ctx.state.squadrons[unit], ctx.side(unit)
    squadron.steps, squadron.home = 0, ""
    ctx.log_event(events.AIR_UNIT_LOST, side, cause=cause, aircraft=ctx.counter(unit).label)
    if not ctx.has_trait(unit, "kamikaze"):
        ctx.score(ENEMY[side], events.AIR_POINTS, ctx.tables.points.air_unit, 1)
