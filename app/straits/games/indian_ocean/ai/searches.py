"""Aims next turn's air searches where the enemy is most likely to be."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from straits.ai.naval.hex_arrays import HexArrays, HexIndices, HexValues, best_index
from straits.ai.player import Advice
from straits.games.indian_ocean.ai.context import OceanAiContext
from straits.games.indian_ocean.rules.actions import OrderSearch, Relocate, SetShadowing
from straits.games.indian_ocean.rules.state import BOMBERS, FREE_SEARCH
from straits.games.indian_ocean.rules.views import SquadronView

_WORTH_A_BOMBER = 0.06
"""The chance of a sighting for which a bomber gives up its strike."""
_LOST_IN_RAIN = 0.55
_WORTH_THE_RISK = 11
"""How near our fleet must be to the enemy's for a scout to shadow it in the face of fighters."""
_BACKGROUND = 1e-4
"""Any sea may hold something that has not been reported."""


def embark(ai: OceanAiContext) -> Iterator[Advice]:
    """Puts one free search aboard the main force."""
    free = [unit for unit in ai.detail.squadrons if ai.data.counters[unit.id].kind == FREE_SEARCH]
    main, homes = ai.main_force, {unit.home for unit in free}
    if main and free and homes.isdisjoint(ship.id for ship in main.ships):
        reason = "The main force needs a search of its own, by night as well as by day."
        yield Advice(Relocate(free[0].id, main.ships[0].id), reason)


def orders(ai: OceanAiContext, destinations: Mapping[str, str]) -> Iterator[Advice]:
    """Yields the search orders. `destinations` gives the hex in which each ship ends its move."""
    wanted = ai.grid.sea * _BACKGROUND
    for enemy in ai.enemies:
        weight = 1 if enemy.fleet_carriers else min(0.6, enemy.worth / 100)
        wanted += enemy.position.odds(1) * weight
    wanted *= 1 - _LOST_IN_RAIN * ai.rain
    flying = [unit for unit in ai.detail.squadrons if unit.night_search or not ai.is_night(1)]
    flying = [unit for unit in flying if unit.wait <= 1]
    for unit in (
        unit for unit in ai.detail.squadrons if unit.shadows is not None and not unit.role
    ):
        shadows, reason = _should_shadow(ai, unit)
        if shadows != unit.shadows:
            yield Advice(SetShadowing(unit.id, "yes" if shadows else "no"), reason)
        if shadows and unit.shadowing and unit in flying:
            flying.remove(unit)
    spare = list(_spare_bombers(ai, flying)) if ai.plan.bombers_search else []
    # Those on ships choose first, since what they find can be struck.
    scouts = [unit for unit in flying if not unit.role]
    scouts.sort(key=lambda unit: unit.home not in destinations)
    for unit in (*scouts, *(unit for unit in flying if unit.role in BOMBERS)):
        bearing, reason = 0, "A squadron that searches cannot strike, and this one need not search."
        if not unit.role or unit in spare:
            origin, width = destinations.get(unit.home, unit.hex), ai.tables.search.arc * unit.steps
            arc = best_arc(ai.grid, wanted, origin, width, unit.range, unit.bearing)
            if not unit.role or arc.gain > _WORTH_A_BOMBER:
                wanted[arc.cells] *= 0.3
                bearing, likely = arc.bearing, arc.gain > _WORTH_A_BOMBER
                why = "the enemy may well be there" if likely else "that sea needs watching"
                reason = f"Search towards {bearing} o'clock: {why} next turn."
        if bearing != unit.bearing:
            yield Advice(OrderSearch(unit.id, bearing), reason)


def _should_shadow(ai: OceanAiContext, unit: SquadronView) -> tuple[bool, str]:
    if not unit.shadowing:
        return True, "If it finds ships, it should be ready to stay with them."
    seen = (enemy for enemy in ai.tracker.fleets if enemy.position.last_turn == ai.turn)
    if not (enemy := next((e for e in seen if unit.shadowing in e.position.last_hexes), None)):
        return False, "These ships are not the enemy's fleet, so go back to searching."
    main = ai.main_force
    near = main and ai.board.distance(main.hex, unit.shadowing) <= _WORTH_THE_RISK
    if enemy.fighters and not (near or ai.is_night(1)):
        return False, "Its fighters would attack by day, and our fleet is too far off to profit."
    return True, "It should stay with the enemy's fleet."


def _spare_bombers(ai: OceanAiContext, flying: list[SquadronView]) -> Iterator[SquadronView]:
    """Picks the bombers that cannot strike next turn, and enough others to make up a quarter."""
    for force in ai.surface:
        bombers = sorted(ai.bombers(force), key=lambda unit: (-unit.range, unit.steps))
        bombers = [unit for unit in bombers if unit in flying]
        idle = [unit for unit in bombers if not ai.can_attack(unit, 1)]
        yield from idle
        ready = [unit for unit in bombers if unit not in idle]
        yield from ready[: max(0, len(bombers) // 4 - len(idle))]


_HOURS = np.arange(1, 13)
_KEEP_BEARING = 1.3


class SearchArc(NamedTuple):
    """A sector that one squadron could search, and the chance that it finds something."""

    bearing: int
    """The direction, as an hour on a clock face."""
    gain: float
    cells: HexIndices


def best_arc(
    grid: HexArrays, wanted: HexValues, origin: str, width: int, reach: int, now: int
) -> SearchArc:
    """Finds the arc that covers most of `wanted`, but keeps the bearing `now` if nearly as good."""
    cells = grid.around(origin, reach)
    cells = cells[cells != grid.index[origin]]
    off = grid.bearings(origin, cells) - _HOURS[:, None] * 30
    covered = abs((off + 180) % 360 - 180) <= width / 2
    gains = (covered * wanted[cells]).sum(axis=1)
    choice = best_index(gains * np.where(now == _HOURS, _KEEP_BEARING, 1))
    return SearchArc(int(_HOURS[choice]), float(gains[choice]), cells[covered[choice]])
