"""Sends submarines inshore to sink merchant ships, or into the path of the enemy's fleet."""

from collections.abc import Iterator

from straits.ai.naval.hex_arrays import UNREACHABLE
from straits.ai.player import Advice
from straits.games.indian_ocean.ai.context import OceanAiContext, gauge_left
from straits.rules.naval.orders import SetCourse
from straits.rules.naval.sides import JAPAN
from straits.rules.naval.views import ForceView

_RAID_RANGE = 10
"""The furthest that a submarine goes to raid, in hexes."""


def orders(ai: OceanAiContext) -> Iterator[Advice]:
    for boat in ai.detail.forces:
        if boat.submarine and (station := _raiding_hex(ai, boat) or _ambush_hex(ai, boat)):
            hex, purpose = station
            course = () if hex == boat.hex else (hex,)
            if course != boat.course and ai.grid.sea_distance(boat.hex, hex) < UNREACHABLE:
                yield Advice(SetCourse(boat.id, course), f"The force {purpose}.")


def _raiding_hex(ai: OceanAiContext, boat: ForceView) -> tuple[str, str] | None:
    armed = [ship for ship in boat.ships if gauge_left(ship, "Torpedoes")]
    if not armed or not ai.data.options["submarine-raiding"]:
        return None
    if ai.side == JAPAN:
        near = ai.tracker.known.inshore
    elif any("dutch" in ai.data.counters[ship.id].traits for ship in armed):
        near = (ai.grid.by_air[ai.grid.cells(ai.enemy_bases)] == 1).any(axis=0)
    else:
        return None
    passage = ai.grid.by_sea[ai.grid.index[boat.hex]] + UNREACHABLE * ~near
    if passage.min() > _RAID_RANGE:
        return None
    return ai.grid.hexes[passage.argmin()], "goes inshore, where it can sink merchant ships"


def _ambush_hex(ai: OceanAiContext, boat: ForceView) -> tuple[str, str] | None:
    if not (fleets := ai.tracker.fleets):
        return None
    # With nothing new, a boat holds its course for a day rather than chase every guess.
    if ai.turn % 3 != 1 and all(enemy.position.last_turn != ai.turn for enemy in fleets):
        return None
    hexes = (enemy.position.likeliest(2) for enemy in fleets)
    hex = min(hexes, key=lambda hex: ai.grid.sea_distance(boat.hex, hex))
    return hex, "lies in wait where the enemy is expected"
