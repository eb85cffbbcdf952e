"""Marks on Leyte Gulf's map its battles, courses and scoring waters, and an enemy's reach."""

from collections.abc import Iterator
from typing import NamedTuple

from straits.control.modes.map_recap import RecapReader
from straits.control.naval.map_marks import (
    course_arrows,
    longest_range,
    reach_areas,
    sea_trails,
    since_last_orders,
)
from straits.control.screen import Area, BattleMark, Loss, OrderMarks, Screen
from straits.games.leyte.rules import counters, events
from straits.games.leyte.rules.context import LeyteContext
from straits.games.leyte.rules.state import AIR, CARRIERS
from straits.games.leyte.rules.views import LeyteDetail
from straits.hexmap import Board
from straits.rules.engine.components import Counter, GameData
from straits.rules.engine.events import Event
from straits.rules.engine.views import View
from straits.rules.naval.sea_routes import sea_routes_of
from straits.rules.naval.sides import ADJECTIVE, ALLIES, JAPAN
from straits.rules.naval.views import base_id

_ATTACKS = {events.AIR_ATTACK.id: "air attack", events.SUBMARINE_ATTACK.id: "submarine attack"}
_HEADLINES = {
    events.TROOPS_LANDED.id: "Japanese troops landed",
    events.DECOY.id: "Japanese carriers at large",
    events.BREAKTHROUGH.id: "Japanese battleships broke through",
}


def _battle(event: Event) -> BattleMark:
    attack = _ATTACKS.get(event.type)
    title = f"{ADJECTIVE[event.side]} {attack}" if attack else "Surface battle"
    return BattleMark(event.hexes[0], event.side, title)


def _losses(data: GameData, event: Event) -> Iterator[Loss]:
    if event.type in (events.SHIP_DAMAGED.id, events.SHIP_SUNK.id):
        id, sunk = event.units[0], event.type == events.SHIP_SUNK.id
        outcome, wreck = ("sunk", counters.faces(data, id)[0]) if sunk else ("damaged", None)
        yield Loss(event.side, data.counters[id].name, event["steps"], outcome, wreck)
    elif event.type == events.AIR_UNIT_LOST.id:
        yield Loss(event.side, event["aircraft"], 1, "lost", noun="air unit")


def _headline(event: Event) -> str:
    return _HEADLINES.get(event.type, "")


RECAP = RecapReader(since_last_orders, _battle, _losses, sea_trails, _headline)


def order_marks(view: View) -> OrderMarks:
    return OrderMarks(course_arrows(view))


def add_scoring_waters(board: Board, screen: Screen) -> None:
    """Shades where Japan's carriers and battleships score."""
    detail: LeyteDetail | None = screen.view.detail
    if detail is None or detail.battle or screen.view.result:
        return
    held = {unit.hex for unit in screen.view.units}
    labels = {"Carriers at dusk": detail.decoy, "Breakthrough": detail.breakthrough}
    areas = []
    for label, waters in labels.items():
        if waters.hexes:
            # Just to the east, since counters crowd round the transports.
            near = sorted(sea_routes_of(board).spread(waters.hexes, 1))
            east = max(board.centre(hex)[0] for hex in near)
            edge = [hex for hex in near if board.centre(hex)[0] == east]
            clear = [hex for hex in edge if hex not in held] or edge
            spot = clear[len(clear) // 2]
            text = f"{label}: {waters.points} VP"
            areas.append(Area(frozenset(waters.hexes), "scoring", text, spot))
    screen.areas = areas + screen.areas


def enemy_reach(data: GameData, view: View, hex: str) -> Iterator[Area]:
    """Shades where the enemy in a hex can sail in what is left of the turn, and strike by day."""
    ctx = LeyteContext(data)
    moves, afloat, ashore = (_allied if view.side == JAPAN else _japanese)(ctx, view, hex)
    extended = ctx.tables.air.extended
    sails_to = ctx.sea_routes.spread([hex], moves) if moves else set()
    ranges = dict.fromkeys(sails_to, afloat) | {hex: max(afloat, ashore)}
    reaches = {at: far + extended for at, far in ranges.items() if far}
    return reach_areas(data.board, view, sails_to, reaches)


class _Reach(NamedTuple):
    """Holds the moves of the enemy's ships in a hex, and the ranges of its aircraft there."""

    moves: int
    afloat: int
    ashore: int


def _allied(ctx: LeyteContext, view: View, hex: str) -> _Reach:
    """Reads the Allied forces and aircraft, which Japan sees."""
    detail: LeyteDetail = view.detail
    moves = (sum(detail.moves[force.id]) for force in detail.enemy_forces if force.hex == hex)
    air = [unit for unit in view.units if (unit.side, unit.kind, unit.hex) == (ALLIES, AIR, hex)]
    afloat = (ctx.data.counters[unit.id] for unit in air if unit.within != base_id(hex))
    ashore = (ctx.data.counters[unit.id] for unit in air if unit.within == base_id(hex))
    return _Reach(max(moves, default=0), longest_range(afloat), longest_range(ashore))


def _japanese(ctx: LeyteContext, view: View, hex: str) -> _Reach:
    """Assumes the worst of markers and airfields, short of what a report has ruled out."""
    detail: LeyteDetail = view.detail
    reports = {int(contact.name): contact.types for contact in detail.contacts}
    held = [reports.get(number, CARRIERS) for number, at in detail.markers.items() if at == hex]
    # Strikes and battles come after the impulse's move.
    first = detail.impulse + (view.decision not in ("sail", ""))
    left = slice(first, detail.impulse // 2 * 2 + 2)
    moves = max(sum(impulses[left]) for impulses in detail.schedule.values()) if held else 0
    afloat: list[Counter] = []
    ashore: list[Counter] = []
    for id, placement in ctx.data.placements.items():
        if (counter := ctx.data.counters[id]).side == JAPAN and counter.kind == AIR:
            (afloat if placement.at in ctx.data.counters else ashore).append(counter)
    has_carrier = any(type in CARRIERS for types in held for type in types)
    has_airfield = hex in ctx.airfields and ctx.owns(JAPAN, hex)
    return _Reach(moves, longest_range(afloat) * has_carrier, longest_range(ashore) * has_airfield)
