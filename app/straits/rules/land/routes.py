"""Finds where a stack can go by land or by rail, and why it cannot go elsewhere."""

from collections.abc import Sequence
from heapq import heappop, heappush
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from straits.hexmap.paths import cheapest_paths
from straits.rules.engine.errors import IllegalAction
from straits.rules.engine.words import counted, listed
from straits.rules.land.moving_stack import ENEMY_THERE, MovingStack, zones_stop
from straits.rules.land.rule_ids import Refusal
from straits.rules.land.state import MoveKind


class MoveRoute(Struct, frozen=True, gc=False):
    """Holds the path of one move, its cost in parts of a movement point, and how it is made."""

    hexes: tuple[str, ...]
    cost: int
    by: MoveKind = "land"


def by_land(stack: MovingStack, goal: str = "") -> dict[str, MoveRoute]:
    """Finds the cheapest path to each hex in reach, room to stop or not, until `goal` is found."""
    ctx = stack.ctx
    # A move usually follows the search that listed the stack's choices.
    asked = stack.hex, stack.left, stack.fresh, stack.came_from, stack.kinds, id(stack.zone)
    if (key := (asked, ctx.state.turn, *ctx.blown)) == ctx.last_search[0]:
        return ctx.last_search[1]
    best = _search(stack, goal)
    if not goal:
        ctx.last_search = key, best
    return best


def _search(stack: MovingStack, goal: str) -> dict[str, MoveRoute]:
    """Is `cheapest_paths` written out for speed. Ties go first to the path of fewest hexes."""
    ctx, start, left, zone, enemies = stack.ctx, stack.hex, stack.left, stack.zone, stack.enemies
    halts, stopping, unjoined = zones_stop(ctx), ctx.stopping_hexes, ctx.board.spec.unjoined
    known_steps = ctx.plain_steps(stack.side, stack.kinds)
    best: dict[str, MoveRoute] = {}
    least: dict[str, int] = {}
    settled: set[str | tuple[str, ...]] = set()
    queue: list[tuple[int, int, tuple[str, ...]]] = [(0, 0, (start,))]
    while queue:
        spent, length, path = heappop(queue)
        hex = path[-1]
        if (way_in := path[-2:] if hex in unjoined and hex != start else hex) in settled:
            continue
        settled.add(way_in)
        if length and hex not in best:
            best[hex] = MoveRoute(path, spent)
            if hex == goal:
                break
        in_zone = hex in zone
        if spent >= left or (in_zone and halts and length):
            continue
        free = not length and stack.fresh and ctx.movement.always_one_hex
        most = inf if free else left - spent
        if (steps := known_steps.get(hex)) is None:
            steps = known_steps[hex] = ctx.find_plain_steps(stack.side, stack.kinds, hex)
        roads = stack.roads(hex, path[-2:-1] or stack.came_from)
        for to, plain, crossing in steps:
            if to in settled or plain > most or to in enemies:
                continue
            cost = plain
            if not plain or in_zone or to in zone:
                asked = stack.cost(hex, crossing, to in roads)
                if isinstance(asked, Refusal) or asked > most:
                    continue
                cost = asked
            if to in stopping and to not in roads:
                cost += ctx.whole_move
            if (cost := cost + spent) <= least.get(to, cost) or to in unjoined:
                least[to] = cost
                heappush(queue, (cost, length + 1, (*path, to)))
    return best


def land_route(stack: MovingStack, waypoints: Sequence[str]) -> MoveRoute:
    """Finds the cheapest path through the waypoints in turn, or raises IllegalAction."""
    ctx, hexes, cost = stack.ctx, [stack.hex], 0
    for to in waypoints:
        if cost and stack.hex in stack.zone and zones_stop(ctx):
            reason = f"The move ends at {ctx.board.name(stack.hex)}, in an enemy zone of control."
            raise IllegalAction(reason, ctx.rule_ids.zones)
        if (leg := by_land(stack, to).get(to)) is None:
            raise IllegalAction(*_why_not(stack, to))
        hexes += leg.hexes[1:]
        cost += leg.cost
        left = max(0, stack.left - leg.cost)
        stack = replace(stack, hex=to, left=left, fresh=False, came_from=(hexes[-2],))
    return MoveRoute(tuple(hexes), cost)


def _why_not(stack: MovingStack, to: str) -> Refusal:
    ctx, name, rules = stack.ctx, stack.ctx.board.name(to), stack.ctx.rule_ids
    title = ctx.board.title(to)
    if to == stack.hex:
        return Refusal(f"They are at {name} already.", rules.movement)
    if to not in ctx.crossings:
        return Refusal(f"{title} is not land that is in play.", rules.terrain)
    if to in stack.enemies:
        return Refusal(ENEMY_THERE, rules.movement)
    if crossing := ctx.crossings[stack.hex].get(to):
        step = stack.cost(stack.hex, crossing, to in stack.roads(stack.hex, stack.came_from))
        if isinstance(step, Refusal):
            return step
    elif ctx.board.features(stack.hex, to):
        reason = f"The hexside from {stack.hex} to {to} is closed to land movement."
        return Refusal(reason, rules.closed_hexsides)
    if to in stack.zone and (refusal := ctx.zone_entry_refusal()):
        return refusal
    if to in by_land(replace(stack, zone=set()), to):
        return Refusal(f"An enemy zone of control stops the move short of {name}.", rules.zones)
    tireless = replace(stack, left=3 * ctx.whole_move)
    if far := by_land(tireless, to).get(to):
        if far.cost >= ctx.whole_move * (1 + (to in ctx.stopping_hexes)):
            return ctx.must_stop
        costs, left = ctx.movement_points(far.cost % ctx.whole_move), ctx.points(stack.left)
        reason = f"{title} costs {costs} to reach, with {left} left to spend."
        return Refusal(reason, rules.movement)
    if to in by_land(replace(tireless, kinds=frozenset()), to):
        barred = [k for k in stack.kinds if to not in by_land(replace(tireless, kinds={k}), to)]
        who = listed(sorted(barred or stack.kinds), "or").capitalize()
        return Refusal(f"{who} has no road or bridge to {name}.", rules.terrain)
    return Refusal(f"No open way leads to {name}.", rules.movement)


def whole_move_refusal(stack: MovingStack, by: str, limit: int, rule: str) -> Refusal | None:
    """Says why a stack cannot be carried, by a means that takes `limit` units in a turn."""
    ctx = stack.ctx
    if not ctx.in_first_movement_phase:
        return Refusal(f"Units go by {by} only in the turn's first movement phase.", rule)
    if not stack.fresh:
        return Refusal(f"Going by {by} is a unit's whole move.", rule)
    if stack.hex in ctx.zone(ctx.opponent(stack.side)):
        return Refusal(f"Units cannot set out by {by} from an enemy zone of control.", rule)
    if any(ctx.state.units[unit].unsupplied for unit in stack.units):
        return Refusal(f"Units out of supply cannot go by {by}.", rule)
    if (free := limit - ctx.used(stack.side, by)) < len(stack.units):
        return Refusal(f"There is room by {by} for {counted(free, 'more unit')} this turn.", rule)
    return None


def rail_refusal(stack: MovingStack) -> Refusal | None:
    ctx = stack.ctx
    if isinstance(limit := ctx.rail_units(stack.side), Refusal):
        return limit
    if not ctx.board.route_exits("rail", stack.hex):
        return Refusal(f"{ctx.board.title(stack.hex)} is not on a railway.", ctx.rule_ids.rail)
    return whole_move_refusal(stack, "rail", limit, ctx.rule_ids.rail)


def by_rail(stack: MovingStack) -> dict[str, MoveRoute]:
    if rail_refusal(stack):
        return {}
    ctx = stack.ctx
    enemy, blown = ctx.opponent(stack.side), ctx.blown
    zone, holds = ctx.zone(enemy), ctx.holds

    def steps(came_from: str | None, hex: str) -> list[tuple[str, float]]:
        return [
            (to, 1)
            for to in ctx.board.route_exits("rail", hex, came_from)
            if (crossing := ctx.crossings[hex].get(to))
            and to not in zone
            and crossing.hexside not in blown
            and not holds(enemy, to)
        ]

    paths = cheapest_paths(ctx.board, stack.hex, steps, ctx.rail_hexes).items()
    return {hex: MoveRoute(way.hexes, ctx.whole_move, "rail") for hex, way in paths if way.cost}


def rail_route(stack: MovingStack, to: str) -> MoveRoute:
    """Finds the route to a hex by rail, or raises IllegalAction."""
    ctx = stack.ctx
    if refusal := rail_refusal(stack):
        raise IllegalAction(*refusal)
    if route := by_rail(stack).get(to):
        return route
    raise IllegalAction(
        f"No open line leads to {ctx.board.name(to)} within "
        f"{counted(ctx.rail_hexes, 'hex', 'hexes')}. {ctx.what_closes_railways}",
        ctx.rule_ids.rail,
    )
