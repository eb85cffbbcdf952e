"""Arms the bombers, keeps a reserve of them, and moves squadrons between airfields."""

from collections.abc import Iterator, Mapping
from math import fsum

import numpy as np

from straits.ai.player import Advice
from straits.games.indian_ocean.ai.context import OceanAiContext, steps
from straits.games.indian_ocean.rules.actions import Arm, Relocate
from straits.games.indian_ocean.rules.state import BOMBERS, FOR_LAND, FOR_SHIPS, FREE_SEARCH
from straits.games.indian_ocean.rules.views import SquadronView
from straits.rules.naval.views import ForceView

_FLEET_NEAR = 0.1
"""The chance of having an enemy fleet within a day's reach, above which a reserve is kept."""
_WORTH_MOVING = 0.15
"""How much likelier a squadron must be to meet the enemy from another airfield."""


def reserve(ai: OceanAiContext, force: ForceView) -> list[SquadronView]:
    """Returns the bombers that a force keeps for the enemy's fleet."""
    bombers, here = ai.bombers(force), ai.grid.cells([force.hex])
    last_chance = not any(
        ai.can_attack(u, n + 1) for u in bombers for n in range(min(2, ai.turns_left))
    )
    if not bombers or last_chance or not ai.tables.air.turnaround + ai.tables.air.wrong_arms:
        return []
    near = [1.0] * (max(unit.range for unit in bombers) + 2 * ai.top_speed[force.id])
    fleets = (enemy for enemy in ai.tracker.fleets if enemy.fleet_carriers)
    if fsum(enemy.position.expect(here, 1, near)[0] for enemy in fleets) < _FLEET_NEAR:
        return []
    stocked = [unit for unit in reversed(bombers) if unit.sorties != 0]
    stocked.sort(key=lambda unit: (unit.wait > 1, unit.arms != FOR_SHIPS))
    return stocked[: round(ai.plan.reserve * len(bombers))]


def arms(ai: OceanAiContext, destinations: Mapping[str, str]) -> Iterator[Advice]:
    """Yields the arming orders. `destinations` gives the hex in which each ship ends its move."""
    for force in ai.surface:
        if not (bombers := [unit for unit in ai.bombers(force) if unit.arms]):
            continue
        kept, hex = reserve(ai, force), destinations[force.ships[0].id]
        reach = max(unit.range for unit in bombers) + ai.top_speed[force.id] * ai.is_night(1)
        port = next((p for p in ai.enemy_ports if ai.board.distance(hex, p) <= reach), "")
        for unit in bombers:
            if port and unit not in kept:
                wanted, why = FOR_LAND, f"{ai.board.name(port)} will soon be in range"
            else:
                held = "it is the reserve, in case the enemy's fleet is sighted"
                wanted, why = FOR_SHIPS, held if port else "no port worth bombing will be in range"
            if wanted != unit.next_arms and unit.wait <= 1 and unit.sorties != 0:
                yield Advice(Arm(unit.id, wanted), f"Arm it for {wanted}: {why}.")


def relocations(ai: OceanAiContext, busy: set[str]) -> Iterator[Advice]:
    """Moves fighters by night to the ports in danger, and bombers by day towards the enemy."""
    fields = [hex for hex, b in ai.detail.bases.items() if b.side == ai.side and b.airfield]
    ashore = [
        unit
        for unit in ai.detail.squadrons
        if unit.home in fields and ai.data.counters[unit.id].kind != FREE_SEARCH
    ]
    room = {
        hex: ai.ctx.bases[hex].complement * ai.tables.air.overcrowding
        - steps(unit for unit in ashore if unit.home == hex)
        for hex in fields
    }
    for unit in ashore:
        fighter = unit.role == "fighter"
        idle = ai.is_night() if fighter else unit.night_attack and ai.is_night(1)
        if not (idle and unit.role and unit.ready) or unit.id in busy:
            continue
        reach = unit.range * ai.tables.air.relocation
        homes = [h for h in fields if ai.board.distance(unit.hex, h) <= reach]
        homes = [unit.home, *(h for h in homes if h != unit.home and room[h] >= unit.steps)]
        use = _use_at(ai, unit, homes)
        if (best := int(use.round(6).argmax())) and use[best] > use[0] + _WORTH_MOVING:
            room[homes[best]] -= unit.steps
            why = "is likelier to be bombed" if fighter else "is likelier to have a target tonight"
            reason = f"{ai.board.title(homes[best])} {why} than {ai.board.name(unit.home)}."
            yield Advice(Relocate(unit.id, homes[best]), reason)


def _use_at(ai: OceanAiContext, unit: SquadronView, homes: list[str]) -> np.ndarray:
    """Returns for each airfield the chance that a squadron would have work there next turn."""
    cells, use = ai.grid.cells(homes), np.zeros(len(homes))
    for enemy in ai.tracker.fleets:
        reach = unit.range if unit.role in BOMBERS else enemy.reach
        if enemy.bombers:
            use += enemy.position.expect(cells, 1, [1.0] * (reach + 1))
    return use if unit.role in BOMBERS else use * [ai.detail.bases[h].worth > 0 for h in homes]
