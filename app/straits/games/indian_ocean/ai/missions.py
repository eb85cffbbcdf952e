"""Gives each surface force a mission, which says where it wants to be."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from straits.ai.naval.hex_arrays import UNREACHABLE, HexIndices, best_index
from straits.ai.player import Advice
from straits.games.indian_ocean.ai.context import OceanAiContext, gauge_left, steps
from straits.games.indian_ocean.ai.plans import HIDE, HUNT, WITHDRAW
from straits.games.indian_ocean.rules.state import CAPITAL_SHIPS, CARRIERS, DESTROYERS
from straits.rules.naval.orders import AssignShips
from straits.rules.naval.sides import ALLIES, JAPAN
from straits.rules.naval.views import ForceView

_RESERVE = 6
"""The fuel that a force keeps in hand."""
_NEAR_A_LANE = 5
_SHELTER_VARIETY = 4
_WATCHING = 0.6
"""The turns of cover that Japan's carriers deny the enemy by going to the guard zone."""
_HIDDEN_FLEET = 0.25
"""The share of its worth as a quarry that a fleet keeps, however long it has gone unseen."""
_RAIDED_WATERS = 8
"""How far from the guarded hex a port is no shelter."""
_FOUND_IN_TIME = 0.08
"""What it costs a port as a shelter to be a hex nearer those waters, for each turn to come."""
_PREFERRED = 5
"""How much more the enemy's fleet counts, for a plan that hunts it."""


class ForceMission(NamedTuple):
    """Says where a force should go, how much that matters, and why."""

    goal: HexIndices
    """Any of these hexes will do."""
    pull: float
    """The points that it is worth to be a hex nearer."""
    purpose: str
    """The words that follow the force's name in the reason given."""
    hunts: bool = False


def splits(ai: OceanAiContext) -> Iterator[Advice]:
    for force in ai.surface:
        decks = [ship for ship in force.ships if ship.type == "CV"]
        if decks and ai.side == ALLIES:
            pace = min(map(ai.ship_speed, decks))
            fuelled = (ship for ship in force.ships if gauge_left(ship, "Fuel") != 0)
            if slow := [ship.id for ship in fuelled if ai.ship_speed(ship) < pace]:
                reason = "The carriers need all their speed to get clear by dawn, so slower ships"
                yield Advice(AssignShips(tuple(slow)), f"{reason} part company.")
        elif not decks and ai.side == JAPAN:
            # Destroyers stay with a carrier, which can fuel them.
            stay = (*DESTROYERS, *CARRIERS) if force.has(*CARRIERS) else ()
            leaving = [ship for ship in force.ships[1::2] if ship.type not in stay]
            halves = [ship for ship in force.ships if ship not in leaving], leaving
            lanes = (hex for ships, hexes in ai.lanes() if ships > 3 for hex in hexes)
            near = (ai.grid.sea_distance(force.hex, hex) <= _NEAR_A_LANE for hex in lanes)
            if all(map(ai.can_raid, halves)) and any(near):
                reason = f"Split {force.name}: each group rolls for merchant ships on its own."
                yield Advice(AssignShips(tuple(ship.id for ship in leaving)), reason)


def mission(ai: OceanAiContext, force: ForceView) -> ForceMission:
    if ai.plan.aim == HIDE and ai.side == ALLIES and force.has(*CARRIERS, "BB"):
        return _hide(ai, force)
    bound = (ai.detail.destinations.get(ship.id) for ship in force.ships)
    if port := next((hex for hex in bound if hex), None):
        return ForceMission(ai.grid.cells([port]), 0.15, f"runs for {ai.board.name(port)}")
    if supply := _replenish(ai, force):
        return supply
    if ai.side == ALLIES:
        main = force is ai.main_force
        covers = ai.plan.aim != WITHDRAW if main else ai.plan.battleships_cover
        return _cover(ai, force) if covers else _shelter(ai, force)
    return _attack(ai, force) or _shelter(ai, force)


def _replenish(ai: OceanAiContext, force: ForceView) -> ForceMission | None:
    """Sends a force for fuel or water, if it would otherwise run out before the game ends."""
    cruise, here = ai.tables.sailing.cruise, ai.grid.cells([force.hex])
    port = min(ai.ports(force), key=lambda hex: ai.grid.sea_distance(force.hex, hex), default=None)
    for ship in force.ships:
        fuel, water = gauge_left(ship, "Fuel"), gauge_left(ship, "Water")
        low_fuel = fuel is not None and fuel < cruise * (ai.turns_left - 1)
        if ship.type in DESTROYERS and force.has(*CAPITAL_SHIPS):
            # A night is the cheapest turn to lose.
            if low_fuel and (fuel or 0) <= _RESERVE * (3 if ai.is_night(1) else 1):
                return ForceMission(here, 3, "stops for a turn to fuel its destroyers")
        elif port:
            far = ai.grid.sea_distance(force.hex, port)
            low_water = water is not None and water < ai.turns_left and water <= far / cruise + 1
            if low_water or (low_fuel and (fuel or 0) <= far + _RESERVE):
                purpose = f"needs {'water' if low_water else 'fuel'} from {ai.board.name(port)}"
                return ForceMission(ai.grid.cells([port]), 0.6, purpose)
    return None


def _cover(ai: OceanAiContext, force: ForceView) -> ForceMission:
    guard = ai.detail.guard
    if not guard or not (ai.can_cover(force) or force.has("CV")):
        return _shelter(ai, force)
    near = ai.grid.around(guard.hex, guard.always_within)
    at_sea = np.setdiff1d(near, ai.grid.cells(ai.ports(force)))
    purpose = f"keeps the sea within reach of {ai.board.name(guard.hex)}"
    return ForceMission(at_sea, 0.4, purpose, hunts=True)


def _shelter(ai: OceanAiContext, force: ForceView) -> ForceMission:
    """Picks the nearest port that the enemy's carriers have little reason or chance to visit."""
    ports = ai.ports(force) or [force.hex]
    cells = ai.grid.cells(ports)
    cost = ai.grid.by_sea[ai.grid.index[force.hex], cells] * 0.3
    cost += [_SHELTER_VARIETY * ai.random_for(port) for port in ports]
    for enemy in ai.tracker.fleets:
        if enemy.bombers and ai.side == ALLIES:
            nearness = np.linspace(1, 0, enemy.reach + 9) * enemy.bombers
            cost += enemy.position.expect(_on_the_way(ai, force, cells), 2, nearness.tolist())
    if ai.side == ALLIES and (guard := ai.detail.guard):
        far = ai.grid.by_air[ai.grid.index[guard.hex], cells]
        cost += 8 * (far <= _RAIDED_WATERS)
        cost += _FOUND_IN_TIME * ai.turns_left * np.maximum(0, 2 * _RAIDED_WATERS - far)
    for id, lane in ai.tables.lanes.items():
        if lane.side == ai.side:
            hexes = ai.board.spec.routes[id].hexes
            cost += np.array([hex in hexes for hex in ports]) * lane.ships / 2
    port = ports[best_index(-cost)]
    purpose = f"shelters at {ai.board.name(port)}, out of harm's way"
    return ForceMission(ai.grid.cells([port]), 0.5, purpose)


def _on_the_way(ai: OceanAiContext, force: ForceView, ports: HexIndices) -> HexIndices:
    """Returns for each port where a force that made for it would be in three turns."""
    near = np.flatnonzero(ai.grid.by_sea[ai.grid.index[force.hex]] <= 3 * ai.top_speed[force.id])
    nearest: HexIndices = ai.grid.by_sea.take(ports, axis=0).take(near, axis=1).argmin(axis=1)
    return near[nearest]


def _attack(ai: OceanAiContext, force: ForceView) -> ForceMission | None:
    """Picks whatever promises the most points for the time that it takes to get there."""
    here, speed = ai.grid.index[force.hex], max(1, ai.top_speed[force.id])

    def rate(offer: tuple[float, ForceMission]) -> float:
        points, task = offer
        turns = int(ai.grid.by_sea[here, task.goal].min(initial=UNREACHABLE)) / speed
        return points / (turns + 2) if turns <= ai.turns_left else 0

    offer = max(_offers(ai, force), key=rate, default=None)
    return offer[1] if offer and rate(offer) else None


def _offers(ai: OceanAiContext, force: ForceView) -> Iterator[tuple[float, ForceMission]]:
    grid, bombers = ai.grid, ai.bombers(force)
    if ai.can_raid(force.ships):
        for ships, hexes in ai.lanes():
            raid = ForceMission(grid.cells(hexes), 0.5, "raids the shipping lane", hunts=True)
            yield ships * (0.3 if force.has("CV") else 1), raid
    if (guard := ai.detail.guard) and force.has("CV"):
        purpose = f"watches the waters off {ai.board.name(guard.hex)}, where the enemy would score"
        waters = grid.around(guard.hex, guard.always_within)
        yield guard.points * _WATCHING, ForceMission(waters, 0.4, purpose, hunts=True)
    if not (bombers := [unit for unit in bombers if unit.sorties != 0]):
        return
    reach, punch = min(unit.range for unit in bombers), steps(bombers)
    for hex, hits in ai.enemy_ports.items():
        points = min(hits, punch / 2) * (1 + ai.random_for(hex)) * ai.tables.points.port_hit
        purpose = f"stands in to strike {ai.board.name(hex)}"
        yield points, ForceMission(grid.around(hex, reach), 0.6, purpose, hunts=True)
    for enemy in ai.enemies if force.has("CV") else ():
        hex = enemy.position.likeliest(1)
        odds = float(enemy.position.odds(1)[grid.around(hex, reach)].sum())
        fresh = 1 / (1 + ai.turn - min(ai.turn, enemy.position.last_turn))
        eagerness = 0.3 + ai.random_for("hunter") / 2
        points = min(enemy.worth, 3 * punch) * odds * eagerness
        points *= (
            _PREFERRED if ai.plan.aim == HUNT else max(_HIDDEN_FLEET, fresh * enemy.position.trust)
        )
        purpose = f"hunts the ships thought to be near {ai.board.name(hex)}"
        yield points, ForceMission(grid.around(hex, reach - 2), 0.6, purpose, hunts=True)


def _hide(ai: OceanAiContext, force: ForceView) -> ForceMission:
    """Sends the Allied fleet as far as it can go from the enemy and from his targets."""
    feared = [hex for hex, base in ai.detail.bases.items() if base.side != ai.side or base.worth]
    room = ai.grid.by_air[ai.grid.cells(feared or [force.hex])].min(axis=0).astype(float)
    for hex in ai.enemy_bases:
        room += ai.grid.by_air[ai.grid.index[hex]] * 0.3
    corner = best_index(room * (ai.grid.by_sea[ai.grid.index[force.hex]] < UNREACHABLE))
    return ForceMission(np.array([corner]), 1, "hides in a far corner")
