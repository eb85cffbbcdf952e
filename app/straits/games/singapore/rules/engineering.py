"""The rules for preparing positions, refitting, and blowing and repairing bridges."""

from collections.abc import Set

from straits.games.singapore.rules import events
from straits.games.singapore.rules.context import SingaporeContext
from straits.games.singapore.rules.lookups import STRAIT
from straits.games.singapore.rules.state import COMMONWEALTH, ENEMY, INFANTRY, JAPAN
from straits.hexmap.board import hexside_ends
from straits.rules.engine.context import Step
from straits.rules.engine.errors import IllegalAction
from straits.rules.engine.events import EventType
from straits.rules.land.moving_stack import move_refusal
from straits.rules.land.rule_ids import Refusal

POSITIONS, REPLACEMENTS = "singapore.positions", "singapore.replacements"
BRIDGES = "singapore.bridges"


def _spend_move_refusal(ctx: SingaporeContext, unit: str, rule: str) -> Refusal | None:
    state = ctx.state.units[unit]
    if not ctx.in_first_movement_phase:
        return Refusal("That is done only in the turn's first movement phase.", rule)
    if state.spent or move_refusal(ctx, unit):
        return Refusal("That takes the whole move of a ground unit on the map.", rule)
    if state.unsupplied or state.hex in ctx.zone(ENEMY[ctx.side(unit)]):
        return Refusal("The unit must be in supply and clear of enemy zones of control.", rule)
    return None


def _spend_move(ctx: SingaporeContext, unit: str, event: EventType) -> None:
    state, hex = ctx.state.units[unit], ctx.hex(unit)
    state.spent, state.busy = ctx.whole_move, True
    ctx.log_event(event, ctx.side(unit), hexes=[hex], units=[unit])


def dig_refusal(ctx: SingaporeContext, unit: str) -> Refusal | None:
    if ctx.side(unit) != COMMONWEALTH or ctx.counters[unit].kind != INFANTRY:
        return Refusal("Only Commonwealth infantry prepares positions.", POSITIONS)
    if ctx.hex(unit) in ctx.state.positions:
        return Refusal("There is a position in the hex already.", POSITIONS)
    if ctx.used(COMMONWEALTH, "positions") >= (limit := ctx.tables.works.positions):
        return Refusal(f"The limit of {limit} new positions a turn is reached.", POSITIONS)
    return _spend_move_refusal(ctx, unit, POSITIONS)


def dig(ctx: SingaporeContext, unit: str) -> None:
    if refusal := dig_refusal(ctx, unit):
        raise IllegalAction(*refusal)
    ctx.use(COMMONWEALTH, "positions")
    ctx.state.positions.append(ctx.hex(unit))
    _spend_move(ctx, unit, events.DUG_IN)


def refit_refusal(ctx: SingaporeContext, unit: str) -> Refusal | None:
    if not ctx.state.units[unit].lost:
        return Refusal("The unit is at full strength.", REPLACEMENTS)
    if not ctx.state.replacements.get(ctx.side(unit)):
        return Refusal("There are no replacements in hand.", REPLACEMENTS)
    return _spend_move_refusal(ctx, unit, REPLACEMENTS)


def refit(ctx: SingaporeContext, unit: str) -> None:
    if refusal := refit_refusal(ctx, unit):
        raise IllegalAction(*refusal)
    ctx.state.replacements[ctx.side(unit)] -= 1
    ctx.state.units[unit].lost -= 1
    _spend_move(ctx, unit, events.REFITTED)


def demolitions(ctx: SingaporeContext, side: str) -> list[str]:
    """Returns the hexsides whose bridges the side can blow now."""
    works = ctx.tables.works
    if side != COMMONWEALTH or ctx.used(side, "demolitions") >= works.demolitions:
        return []
    found, troops = [], ctx.occupied(side).keys()
    for crossing, ends, around in ctx.demolition_sites:
        if not troops.isdisjoint(around) and ctx.has_bridge(crossing) and _can_reach(ctx, ends):
            found.append(crossing.hexside)
    return found


def _can_reach(ctx: SingaporeContext, hexes: Set[str]) -> bool:
    """Tells whether Commonwealth troops are in range of some hexes, with no enemy on the way."""
    troops = ctx.occupied(COMMONWEALTH).keys()
    for _ in range(ctx.tables.works.demolition_range):
        if not troops.isdisjoint(hexes):
            break
        hexes = {to for hex in hexes if not ctx.holds(JAPAN, hex) for to in ctx.crossings[hex]}
    return not troops.isdisjoint(hexes)


def demolish(ctx: SingaporeContext, side: str, hexside: str) -> None:
    if hexside not in demolitions(ctx, side):
        limit = ctx.tables.works.demolitions
        reason = f"The Commonwealth blows up to {limit} standing bridges a turn, near its units."
        raise IllegalAction(reason, BRIDGES)
    ctx.use(side, "demolitions")
    ctx.state.blown.append(hexside)
    ctx.log_event(events.BRIDGE_BLOWN, side, hexes=hexside_ends(hexside))


class BridgeRepairs(Step[SingaporeContext], frozen=True, tag="repairs"):
    """Repairs each bridge that has a Japanese unit nearer than any enemy, at both ends."""

    def run(self, ctx: SingaporeContext) -> None:
        for hexside in list(ctx.state.blown):
            ends = hexside_ends(hexside)
            if all(_nearest_side(ctx, end) == JAPAN for end in ends):
                ctx.state.blown.remove(hexside)
                ctx.log_event(events.BRIDGE_REPAIRED, JAPAN, hexes=ends)


def _nearest_side(ctx: SingaporeContext, hex: str) -> str | None:
    """Says whose ground unit is nearest overland. The Commonwealth wins ties."""
    rim, seen = {hex}, {hex}
    while rim:
        for side in (COMMONWEALTH, JAPAN):
            if not rim.isdisjoint(ctx.stacks(side)):
                return side
        rim = {to for near in rim for to, x in ctx.crossings[near].items() if x.feature != STRAIT}
        rim -= seen
        seen |= rim
    return None
