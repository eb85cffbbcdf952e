"""Marks on the Indian Ocean's map its battles, orders and scoring zones, and an enemy's reach."""

from collections.abc import Iterator
from functools import lru_cache

import msgspec

from straits.control.modes.map_recap import RecapReader
from straits.control.naval.map_marks import (
    course_arrows,
    longest_range,
    reach_areas,
    sea_trails,
    since_last_orders,
)
from straits.control.screen import Area, Arrow, BattleMark, Loss, OrderMarks, Screen
from straits.games.indian_ocean.rules import counters, events
from straits.games.indian_ocean.rules.state import CARRIERS, GROUPS, ROLES
from straits.games.indian_ocean.rules.tables import SearchTable
from straits.games.indian_ocean.rules.views import OceanDetail
from straits.hexmap import Board
from straits.rules.engine.components import GameData
from straits.rules.engine.events import Event
from straits.rules.engine.views import CounterFace, View
from straits.rules.naval.sea_routes import sea_routes_of
from straits.rules.naval.sides import ADJECTIVE, ENEMY
from straits.rules.naval.state import SUBMARINE

_MERCHANT = CounterFace("Merchant ship", "merchant", "", "#ffffff", "#000000", "#ffffff")
_SHIPS_HIT = events.SHIP_DAMAGED.id, events.SHIP_SUNK.id, events.SHIPS_SUNK.id


def _battle(event: Event) -> BattleMark:
    title = "Surface battle"
    if event.type == events.AIR_STRIKE.id:
        title = f"{ADJECTIVE[event.side]} air strike"
    elif event.type == events.SUBMARINE_ATTACK.id:
        title = f"{ADJECTIVE[event.side]} submarine attack"
    elif event.type == events.INTERCEPTION.id:
        title = f"{ADJECTIVE[event.side]} fighters attack a shadower"
    return BattleMark(event.hexes[0], event.side, title)


def _losses(data: GameData, event: Event) -> Iterator[Loss]:
    side, hex = event.side, "".join(event.hexes[:1])
    if event.type in _SHIPS_HIT:
        counter, face = data.counters[event.units[0]], counters.faces(data, event.units[0])[0]
        outcome, wreck = ("damaged", None) if event.type == _SHIPS_HIT[0] else ("sunk", face)
        noun = "ship" if counter.kind in GROUPS else ""
        yield Loss(side, counter.name, event["steps"], outcome, wreck, noun=noun)
    elif event.type == events.AIR_STEPS_LOST.id:
        for label, steps in zip(event["aircraft"], event["steps"], strict=True):
            yield Loss(side, label, steps, hex=hex)
    elif event.type == events.MERCHANTS_SUNK.id:
        yield Loss(side, "Merchant shipping", event["sunk"], "sunk", _MERCHANT, hex, "ship")
    elif event.type == events.PORT_HIT.id and event["hits"]:
        yield Loss(side, f"Port of {data.board.places(hex)[0].name}", event["hits"], noun="hit")


def _trails(board: Board, event: Event) -> list[Arrow]:
    if event.type == events.RADAR_TRACK.id:
        return [Arrow(event.hexes[:2], "flight"), Arrow(event.hexes[1:], "flight")]
    if event.type == events.STRIKE_SEARCH.id and not event["found"]:
        return [Arrow(event.hexes, "flight", "Strike found nothing")]
    return sea_trails(board, event)


RECAP = RecapReader(since_last_orders, _battle, _losses, _trails)


def order_marks(view: View) -> OrderMarks:
    """Returns a side's courses, the strikes that it has ordered and its next searches."""
    detail: OceanDetail = view.detail
    strikes = (
        Arrow(tuple(filter(None, (raid.origin, raid.way_in, raid.hex))), "air", "strike")
        for raid in detail.raids
        if raid.origin != raid.hex
    )
    arcs = (Area(frozenset(unit.arc), "arc") for unit in detail.squadrons if unit.arc)
    shadowers = (unit for unit in detail.squadrons if unit.shadowing not in ("", unit.hex))
    shadows = (Arrow((unit.hex, unit.shadowing), "air", "shadowing") for unit in shadowers)
    return OrderMarks((*course_arrows(view), *strikes, *shadows), tuple(arcs))


def add_zones(board: Board, screen: Screen) -> None:
    """Shades the squalls, the waters that the Allies guard, and the lanes that the side raids."""
    detail: OceanDetail | None = screen.view.detail
    if detail is None or screen.view.result:
        return
    zones, within = [], sea_routes_of(board).within
    taken = {unit.hex for unit in screen.view.units if unit.hex}
    crowded = {hex for at in taken for hex in within(at, 1)}
    if guard := detail.guard:
        labels = {
            guard.within: f"Allied fleet near carriers: {guard.points} VP",
            guard.always_within: f"Allied fleet: {guard.points} VP{' a turn' * (not guard.by_day)}",
        }
        for far, label in labels.items():
            hexes = _south_to_north(board, guard.hex, far)
            south = next((h for h in hexes if h in board.sea and h not in crowded), hexes[0])
            zones.append(Area(frozenset(hexes), "scoring", label, south))
    if detail.rain:
        zones.append(Area(frozenset(detail.rain), "rain"))
    for lane, ships in detail.shipping.items():
        if worth := ships * detail.merchant_points:
            route, label = board.spec.routes[lane].hexes, f"Shipping: {worth} VP"
            spots = _label_hexes(board, lane, tuple(detail.bases))
            spot = next((hex for hex in spots if hex not in crowded), "")
            zones.append(Area(frozenset(route), "scoring", label, spot))
    screen.areas = zones + screen.areas


@lru_cache(maxsize=4)
def _south_to_north(board: Board, centre: str, reach: int) -> list[str]:
    hexes = sea_routes_of(board).within(centre, reach)
    return sorted(hexes, key=lambda hex: board.centre(hex)[::-1], reverse=True)


@lru_cache(maxsize=8)
def _label_hexes(board: Board, lane: str, bases: tuple[str, ...]) -> list[str]:
    """Lists a lane's hexes but for its ends, those furthest from the bases' labels first."""
    route = board.spec.routes[lane].hexes

    def room(hex: str) -> int:
        return min((board.distance(hex, base) for base in bases), default=0)

    return sorted(route[2:-4] or route, key=room, reverse=True)


def enemy_reach(data: GameData, view: View, hex: str) -> Iterator[Area]:
    """Shades how far an enemy base can strike, and a contact can sail in a turn and strike.

    What aircraft are there is secret, so the range is the longest that the enemy's could have.
    """
    detail: OceanDetail = view.detail
    enemy, table = ENEMY[view.side], msgspec.convert(data.tables["search"], SearchTable)
    bombers = [
        counter
        for id, counter in data.counters.items()
        if counter.side == enemy and id in data.placements and set(ROLES[1:]) & set(counter.traits)
    ]
    seas, carried = sea_routes_of(data.board), [c for c in bombers if "carrier" in c.traits]
    sails_to: set[str] = set()
    ranges: dict[str, int] = {}
    for contact in (each for each in detail.contacts if each.report.hex == hex):
        types = contact.report.types
        speed = table.fastest_submarine if SUBMARINE in types else table.fastest
        sails_to |= seas.spread(contact.could_be, speed)
        if not set(CARRIERS).isdisjoint(types):
            ranges |= dict.fromkeys(contact.could_be, longest_range(carried))
    if (base := detail.bases.get(hex)) and base.side == enemy and base.airfield:
        ranges[hex] = longest_range(bombers)
    return reach_areas(data.board, view, sails_to, ranges)
