"""The rules for raids on airfields."""

from collections.abc import Sequence
from typing import NamedTuple

from straits.games.singapore.rules import events
from straits.games.singapore.rules.context import SingaporeContext
from straits.games.singapore.rules.state import ENEMY
from straits.games.singapore.rules.tables import RaidRow
from straits.rules.engine.dice import FACES
from straits.rules.engine.errors import IllegalAction
from straits.rules.land import losses
from straits.rules.land.air import commit, reaches, require_flight, require_range

RAIDS = "singapore.air-raids"


class RaidOdds(NamedTuple):
    """Previews an airfield raid."""

    raiders: int
    fighters: int
    rows: tuple[RaidRow, ...]
    """What each face of the die gives."""


def raid_targets(ctx: SingaporeContext, units: Sequence[str]) -> list[str]:
    side = ctx.side(units[0])
    if len(units) > ctx.tables.air.raiders:
        return []
    return [
        base
        for base in ctx.stacks(ENEMY[side], air=True)
        if base not in ctx.state.attacked and all(reaches(ctx, unit, base) for unit in units)
    ]


def raid_odds(ctx: SingaporeContext, side: str, units: Sequence[str], base: str) -> RaidOdds:
    require_flight(ctx, side, units)
    ctx.require_hex(base)
    table = ctx.tables.air
    if not (parked := ctx.occupied(ENEMY[side], air=True).get(base)):
        raise IllegalAction(f"There are no enemy aircraft at {ctx.board.name(base)}.", RAIDS)
    require_range(ctx, side, units, base)
    if len(units) > table.raiders or base in ctx.state.attacked:
        reason = f"A base is raided once a phase, by at most {table.raiders} air units."
        raise IllegalAction(reason, RAIDS)
    fighters = sum("fighter" in ctx.counters[unit].traits for unit in parked)
    lines = (face + len(units) - fighters - table.raid_lowest_roll for face in FACES)
    rows = tuple(table.raid[max(0, min(line, len(table.raid) - 1))] for line in lines)
    return RaidOdds(len(units), fighters, rows)


def raid(ctx: SingaporeContext, side: str, units: Sequence[str], base: str) -> None:
    odds = raid_odds(ctx, side, units, base)
    roll = ctx.roll(side, "raid", base)
    row = odds.rows[roll.faces[0] - 1]
    commit(ctx, side, units)
    ctx.state.attacked.append(base)
    ctx.log_event(
        events.RAIDED,
        side,
        hexes=[base],
        units=units,
        rolls=[roll],
        modifier=odds.raiders - odds.fighters,
        row=ctx.tables.air.raid.index(row),
        grounded=row.grounded,
    )
    # Bombers are lost first, on the ground and in the air.
    parked, raiders = (
        sorted(group, key=lambda unit: "fighter" in ctx.counters[unit].traits)
        for group in (ctx.occupied(ENEMY[side], air=True)[base], units)
    )
    if row.grounded:
        commit(ctx, ENEMY[side], parked)
    losses.eliminate(ctx, parked[: row.destroyed], events.BOMBED_LOSS)
    losses.eliminate(ctx, raiders[: row.raiders_lost], events.RAIDER_LOSS)
