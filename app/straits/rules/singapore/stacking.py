"""How many ground units a hex holds."""

from collections.abc import Iterable, Sequence

from straits.rules.core.errors import IllegalAction
from straits.rules.singapore.campaign import Campaign
from straits.rules.singapore.state import INFANTRY

RULE = "singapore.stacking"


def excess(c: Campaign, units: Sequence[str]) -> str:
    """How a stack breaks the limit, or nothing."""
    limit = c.tables.stacking
    if not c.revised_stacking:
        points = sum(c.counters[unit].values["stacking"] for unit in units)
        over = points > limit.points
        return f"{points} stacking points, and the limit is {limit.points}" if over else ""
    if len(units) <= min(limit.infantry, limit.units):
        return ""
    infantry = sum(c.counters[unit].kind == INFANTRY for unit in units)
    if infantry > limit.infantry:
        return f"{infantry} infantry units, and the limit is {limit.infantry}"
    if len(units) > limit.units:
        return f"{len(units)} units, and the limit is {limit.units}"
    return ""


def excess_with(c: Campaign, units: Sequence[str], hex: str) -> str:
    there = c.stacks(c.side(units[0])).get(hex, ())
    return excess(c, [*units, *(unit for unit in there if unit not in units)] if there else units)


def fits(c: Campaign, units: Sequence[str], hex: str) -> bool:
    return not excess_with(c, units, hex)


def require_room(c: Campaign, units: Sequence[str], hex: str) -> None:
    if reason := excess_with(c, units, hex):
        raise IllegalAction(f"{c.board.name(hex)} would hold {reason}.", RULE)


def as_many_as_fit(c: Campaign, units: Iterable[str], hex: str) -> tuple[str, ...]:
    chosen: list[str] = []
    for unit in units:
        if fits(c, [*chosen, unit], hex):
            chosen.append(unit)
    return tuple(chosen)
