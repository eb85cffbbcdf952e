"""Checks and carries out orders to aircraft: searches, patrols, relocation and strikes."""

from collections.abc import Sequence
from typing import NamedTuple

from straits.games.indian_ocean.rules import air_shadowing, arming, search
from straits.games.indian_ocean.rules.actions import LaunchStrike, OrderSearch, Relocate, SetPatrol
from straits.games.indian_ocean.rules.context import OceanContext
from straits.games.indian_ocean.rules.state import (
    AIMS,
    CARRIERS,
    FINEST,
    FREE_SEARCH,
    SHIP_CLASSES,
    Raid,
)
from straits.hexmap import Board
from straits.rules.engine.errors import IllegalAction
from straits.rules.engine.words import counted
from straits.rules.naval.sides import ALLIES, ENEMY, JAPAN
from straits.rules.naval.state import SUBMARINE

STRIKES, RELOCATION, RADAR = "ocean.air-strikes", "ocean.relocation", "ocean.radar"
PRIORITY = "ocean.target-priority"


def check_search(ctx: OceanContext, side: str, order: OrderSearch) -> None:
    ctx.require_squadron(side, order.unit)
    if ctx.role(order.unit) == "fighter":
        raise IllegalAction("Fighters do not search.", search.RULE)
    if not 0 <= order.bearing <= search.HOURS:
        raise IllegalAction("A bearing is 1 to 12 by the clock, or 0 for no search.", search.RULE)


def order_search(ctx: OceanContext, side: str, order: OrderSearch) -> None:
    check_search(ctx, side, order)
    ctx.state.squadrons[order.unit].bearing = order.bearing
    air_shadowing.let_go(ctx, order.unit)


def order_patrol(ctx: OceanContext, side: str, order: SetPatrol) -> None:
    squadron = ctx.require_squadron(side, order.unit)
    if ctx.role(order.unit) != "fighter" or order.value not in ("yes", "no"):
        raise IllegalAction("Only fighters fly patrol: say yes or no.", "ocean.air-combat")
    squadron.grounded = order.value == "no"


def _require_ready(ctx: OceanContext, side: str, id: str, rule: str) -> None:
    if ctx.require_squadron(side, id).flown == ctx.state.turn:
        raise IllegalAction(f"There is a mission for {ctx.name(id)} already this turn.", rule)
    if not search.deck_is_open(ctx, id):
        raise IllegalAction(f"{ctx.name(id)} cannot fly from a damaged ship.", "ocean.damage")


def capacity(ctx: OceanContext, home: str) -> int:
    """Returns the air steps that a ship or base can take in."""
    if home in ctx.bases:
        return ctx.bases[home].complement * ctx.tables.air.overcrowding
    return 0 if ctx.damaged(home) else ctx.value(home, "hangar")


def steps_based(ctx: OceanContext, home: str) -> int:
    return ctx.steps(id for id in ctx.based_at(home) if ctx.counter(id).kind != FREE_SEARCH)


def check_relocation(ctx: OceanContext, side: str, order: Relocate) -> None:
    id, home = order.unit, order.home
    squadron = ctx.require_squadron(side, id)
    if not ctx.owns(side, home):
        if home in ctx.board:
            raise IllegalAction(f"You have no base at {ctx.board.name(home)}.", RELOCATION)
        ctx.require_ships(side, [home])
    afloat = home not in ctx.bases
    if home == squadron.home:
        raise IllegalAction(f"That is already the home of {ctx.name(id)}.", RELOCATION)
    if ctx.counter(id).kind == FREE_SEARCH:
        if afloat and ctx.type(home) == SUBMARINE:
            raise IllegalAction("A free search starts from a base or a surface ship.", search.RULE)
        return
    _require_ready(ctx, side, id, RELOCATION)
    if not afloat and home not in ctx.airfields:
        raise IllegalAction(f"{ctx.board.title(home)} has no airfield.", RELOCATION)
    if afloat and not (ctx.has_trait(id, "carrier") and ctx.type(home) in CARRIERS):
        raise IllegalAction(f"{ctx.name(id)} cannot land on {ctx.name(home)}.", RELOCATION)
    hex = ctx.ship_hex(home) if afloat else home
    reach = ctx.range(id) * ctx.tables.air.relocation
    if (far := ctx.board.distance(ctx.squadron_hex(id), hex)) > reach:
        most = counted(reach, "hex", "hexes")
        raise IllegalAction(f"{ctx.name(id)} can relocate up to {most}, not {far}.", RELOCATION)
    if steps_based(ctx, home) + squadron.steps > capacity(ctx, home):
        name = ctx.name(home) if afloat else ctx.board.title(home)
        most = counted(capacity(ctx, home), "air step")
        raise IllegalAction(f"{name} can hold at most {most}.", RELOCATION)


def relocate(ctx: OceanContext, side: str, order: Relocate) -> None:
    check_relocation(ctx, side, order)
    squadron = ctx.state.squadrons[order.unit]
    squadron.home, squadron.flown = order.home, ctx.state.turn


def _sighted(ctx: OceanContext, side: str) -> set[str]:
    fresh = (k for k in ctx.contacts(side) if k.turn == ctx.state.turn)
    return {k.hex for k in fresh if SUBMARINE not in k.types and not k.passing}


def aims(ctx: OceanContext, side: str, hex: str) -> list[str]:
    """Returns what a side knows there is to attack in a hex."""
    sighted = hex in _sighted(ctx, side)
    base = ctx.owns(ENEMY[side], hex)
    port, field = base and hex in ctx.ports, base and hex in ctx.airfields
    return [aim for aim, there in zip(AIMS, (sighted or port, port, field), strict=True) if there]


def targets(ctx: OceanContext, side: str) -> list[str]:
    bases = (hex for hex, base in ctx.bases.items() if base.side != side and aims(ctx, side, hex))
    return sorted({*bases, *_sighted(ctx, side)})


def require_armed(ctx: OceanContext, side: str, id: str) -> None:
    """Refuses a squadron that could not join a strike even on something in range."""
    _require_ready(ctx, side, id, STRIKES)
    if not ctx.role(id):
        raise IllegalAction(f"{ctx.name(id)} can only search.", STRIKES)
    if ctx.night and not (side == ALLIES and ctx.has_trait(id, "night-attack")):
        raise IllegalAction("Only Swordfish and Albacores attack at night.", "ocean.night-flying")
    arming.require_readied(ctx, id)


def direct_strike(
    board: Board, side: str, origin: str, hex: str, units: Sequence[str], aim: str
) -> LaunchStrike:
    way = min(board.neighbours[hex], key=lambda near: board.distance(origin, near))
    return LaunchStrike(hex, tuple(units), aim, *((way, way) if side == JAPAN else ()))


def plan(ctx: OceanContext, side: str, strike: LaunchStrike) -> Raid:
    """Returns the raid that a strike order would be, or refuses it. It uses no secret."""
    hex, units = strike.hex, strike.units
    ctx.require_hex(hex)
    if not units or len(set(units)) < len(units):
        raise IllegalAction("Name one squadron or more, each once.", STRIKES)
    for id in units:
        ctx.require_squadron(side, id)
    origin = ctx.squadron_hex(units[0])
    if any(ctx.squadron_hex(id) != origin for id in units):
        raise IllegalAction("The squadrons of one strike start from one hex.", STRIKES)
    where = ctx.board.name(hex)
    if strike.aim not in aims(ctx, side, hex):
        raise IllegalAction(f"You know of no {strike.aim} to attack at {where} this turn.", STRIKES)
    _check_first(ctx, strike)
    ways = (strike.way_in, strike.way_out) if side == JAPAN else ()
    if not ways and (strike.way_in or strike.way_out):
        raise IllegalAction("Only Japanese strikes name a way in and out.", RADAR)
    if not set(ways) <= set(ctx.board.neighbours[hex]):
        raise IllegalAction(f"Name the hexes next to {where} by which it comes and goes.", RADAR)
    far = ctx.board.distance(origin, hex)
    flight = sum(ctx.board.distance(origin, way) + 1 for way in ways)
    for id in units:
        require_armed(ctx, side, id)
        name, range = ctx.name(id), ctx.range(id)
        if far > range:
            reason = f"The range of {name} is {range}, and {where} is {far} away."
            raise IllegalAction(reason, STRIKES)
        if flight > 2 * range:
            reason = f"That way is {flight} hexes out and back, and {name} can fly {2 * range}."
            raise IllegalAction(reason, RADAR)
    if all(ctx.role(id) == "fighter" for id in units):
        raise IllegalAction("A strike needs bombers.", STRIKES)
    return Raid(side, origin, hex, units, strike.aim, strike.way_in, strike.way_out, strike.first)


def _check_first(ctx: OceanContext, strike: LaunchStrike) -> None:
    if strike.first == FINEST:
        return
    if not ctx.tables.air.choose_ships:
        raise IllegalAction("In this game a strike attacks the finest ships first.", PRIORITY)
    if strike.aim != "ships" or strike.first not in SHIP_CLASSES:
        choices = ", ".join(SHIP_CLASSES)
        raise IllegalAction(f"Only a strike on ships names a class: {choices}.", PRIORITY)


def order_strike(ctx: OceanContext, side: str, strike: LaunchStrike) -> None:
    ctx.state.raids.append(plan(ctx, side, strike))
    for id in strike.units:
        ctx.state.squadrons[id].flown = ctx.state.turn


def recall(ctx: OceanContext, side: str, unit: str) -> None:
    ctx.require_squadron(side, unit)
    if not (raid := next((raid for raid in ctx.state.raids if unit in raid.units), None)):
        raise IllegalAction(f"No strike by {ctx.name(unit)} has been ordered.", STRIKES)
    ctx.state.raids.remove(raid)
    for id in raid.units:
        ctx.state.squadrons[id].flown = 0


class RaidSquadrons(NamedTuple):
    """Splits a raid's squadrons into fighters and bombers."""

    escorts: list[str]
    bombers: list[str]


def raid_squadrons(ctx: OceanContext, raid: Raid) -> RaidSquadrons:
    """Returns the squadrons of a raid that are still flying."""
    left = [id for id in raid.units if ctx.state.squadrons[id].steps]
    escorts = [id for id in left if ctx.role(id) == "fighter"]
    return RaidSquadrons(escorts, [id for id in left if id not in escorts])


def patrol(ctx: OceanContext, side: str, hex: str) -> list[str]:
    """Returns the fighters that defend a hex."""
    return [
        id
        for id in ctx.squadrons(side, hex)
        if ctx.role(id) == "fighter"
        and not (ctx.night or ctx.state.squadrons[id].grounded)
        and ctx.state.squadrons[id].flown != ctx.state.turn
        and search.deck_is_open(ctx, id)
    ]
