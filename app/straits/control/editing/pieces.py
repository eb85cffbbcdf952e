"""Every counter of a kit, where its setup puts it."""

from typing import Any

from msgspec.structs import replace

from straits.control.tray import in_the_tray
from straits.rules.core.components import Kit
from straits.rules.core.rules import Rules
from straits.rules.core.views import UnitView


def units(rules: Rules[Any], kit: Kit) -> tuple[UnitView, ...]:
    return tuple(_unit(rules, kit, id) for id in kit.counters)


def _unit(rules: Rules[Any], kit: Kit, id: str) -> UnitView:
    placement = kit.placements.get(id)
    unit = in_the_tray(rules, kit, id, turned=bool(placement and placement.lost))
    if placement is None:
        return unit
    ship = placement.at if placement.at in kit.placements else ""
    carried = kit.placements[ship] if ship else placement
    hexes, turn = kit.hexes(carried.at), max(placement.turn, carried.turn)
    notes = [placement.force, "Optional" * placement.optional]
    if ship:
        notes.append(f"Aboard {kit.counters[ship].name}")
    elif placement.at and (turn or placement.at not in kit.board):
        notes.append(f"{'Enters' if turn else 'Its owner sets it up'} at {placement.at}")
    # A unit with a choice of hexes is shown in the middle one.
    hex = hexes[len(hexes) // 2] if hexes and not turn else None
    return replace(
        unit,
        hex=hex,
        box="" if hex else "To arrive" if turn else "Off the map",
        arrives=turn or None,
        optional=placement.optional,
        notes=tuple(filter(None, notes)),
        within=ship if hex else "",
    )
