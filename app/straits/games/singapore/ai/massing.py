"""Moves units up to attack: to the targets that gain most, and round them to cut off retreat."""

from collections.abc import Container
from heapq import heappop, heappush
from typing import NamedTuple

from straits.ai.land.move_planner import MovePlanner
from straits.games.singapore.ai.context import SingaporeAiContext
from straits.games.singapore.ai.prospects import OPEN_RETREAT, likely_die, most_air_support
from straits.games.singapore.ai.targets import Target, gain, targets
from straits.games.singapore.rules.lookups import STRAIT
from straits.games.singapore.rules.state import ARMOUR, JAPAN
from straits.rules.land import stacking
from straits.rules.land.odds import attack_strength

_MOST_UNITS = 9
_TURNING_BACK = 0.25
"""The share of its worth that is charged for each hex of progress that a unit gives up."""
_OUT_OF_SUPPLY = 1
"""What it is reckoned to cost for a unit to attack from a hex that is out of supply."""
_WRONG_WAY = 1.5
"""The worth of leaving the Commonwealth no retreat towards Singapore."""
_AIR_SHARE = 0.5
"""How much of the air support in range one attack can count on."""


class _Assault(NamedTuple):
    """Holds the hex from which each unit would attack a target, and what that would gain."""

    gain: float
    posts: dict[str, str]


def mass(ai: SingaporeAiContext, planner: MovePlanner, supplied: Container[str]) -> None:
    """Sends units against each target that is worth it, the best target first."""
    able = _able_units(ai, planner)
    queue: list[tuple[float, Target, _Assault]] = []

    def consider(target: Target) -> None:
        assault = _best_assault(ai, planner, target, able[target.hex], supplied)
        if assault.posts:
            heappush(queue, (-assault.gain, target, assault))

    barred = ai.out_of_bounds()
    for target in targets(ai, (hex for hex in able if hex not in barred)):
        chance = 1 + ai.plan.variety * (2 * ai.random.random() - 1)
        consider(target._replace(worth=target.worth * chance))
    while queue:
        _, target, assault = heappop(queue)
        if any(u not in planner.free or not planner.can_go(u, h) for u, h in assault.posts.items()):
            consider(target)
            continue
        for unit, hex in assault.posts.items():
            if planner.can_go(unit, hex):
                planner.send(unit, hex, f"It closes on {ai.ctx.board.name(target.hex)}.")


def _able_units(ai: SingaporeAiContext, planner: MovePlanner) -> dict[str, dict[str, list[str]]]:
    """Returns by target, and then by a hex beside it, the units that could attack from there."""
    ctx = ai.ctx
    enemies, zone = ctx.occupied(ai.enemy), ctx.zone(ai.enemy)
    able: dict[str, dict[str, list[str]]] = {}
    for unit in sorted(planner.free, key=lambda unit: -attack_strength(ctx, unit)):
        for hex, route in planner.reach(unit).items():
            beside = hex in zone or hex in ai.map.shores
            if beside and route.by != "rail" and (ai.side == JAPAN or hex not in ai.map.abroad):
                for target in ctx.crossings[hex]:
                    if target in enemies and _can_attack_from(ai, unit, hex, target):
                        able.setdefault(target, {}).setdefault(hex, []).append(unit)
    return able


def _can_attack_from(ai: SingaporeAiContext, unit: str, origin: str, target: str) -> bool:
    ctx = ai.ctx
    crossing = ctx.crossings[origin][target]
    if ctx.water_refusal(ai.side, crossing):
        return False
    if ctx.counters[unit].kind != ARMOUR:
        return True
    by_road = target in ctx.board.route_exits("road", origin)
    return not (ctx.needs_boats(crossing) or ctx.armour_refusal(crossing, by_road))


def _best_assault(
    ai: SingaporeAiContext,
    planner: MovePlanner,
    target: Target,
    able: dict[str, list[str]],
    supplied: Container[str],
) -> _Assault:
    """Adds units one at a time, and keeps as many as gain most for their price."""
    ctx, zones, hex = ai.ctx, ai.map.zones, target.hex
    enemies, around = ctx.occupied(ai.enemy), ctx.crossings[hex]
    waiting = {
        post: [unit for unit in units if unit in planner.free and planner.can_go(unit, post)]
        for post, units in able.items()
    }
    exits = {
        to
        for to, crossing in around.items()
        if (crossing.feature != STRAIT or ctx.has_bridge(crossing))
        and to not in planner.stacks
        and (to in enemies or zones[to].isdisjoint(planner.stacks))
    }
    attack = sum(attack_strength(ctx, unit) for unit in ctx.landing_at(ai.side, hex))
    attack += int(_AIR_SHARE * most_air_support(ctx, ai.side, hex, "attack"))
    cut_off = all(ctx.state.units[unit].unsupplied for unit in enemies[hex])
    wants_tanks = all(ctx.counters[unit].kind != ARMOUR for unit in enemies[hex])
    leanings = {post: 2 * ai.plan.variety * ai.random.random() for post in waiting}
    manned: dict[str, list[str]] = {}
    posts: dict[str, str] = {}
    best, price, tanks = _Assault(0, {}), 0.0, False

    def merit(post: str) -> float:
        drawbacks = bool(around[post].feature) + 2 * (post not in supplied)
        if not (manned and ai.plan.surrounds):
            behind = ai.depth[post] < ai.depth[hex]
            return leanings[post] - drawbacks - behind + len(waiting[post]) / 4
        closes = len(exits & zones[post]) + (post in exits)
        apart = any(post != other and post not in ctx.crossings[other] for other in manned)
        return leanings[post] + closes + (apart and post not in manned) - drawbacks

    while len(posts) < _MOST_UNITS and (open := [post for post in waiting if waiting[post]]):
        post = max(open, key=merit)
        unit = waiting[post][0]
        if posts and wants_tanks and not tanks:
            unit = next((u for u in waiting[post] if ctx.counters[u].kind == ARMOUR), unit)
        stack = [unit, *manned.get(post, ()), *planner.stacks.get(post, ())]
        if len(stack) > 1 and stacking.excess(ctx, stack):
            waiting[post].remove(unit)
            continue
        if planner.reach(unit)[post].by == "boat":
            # There may be room in the boats for no other unit.
            for each, units in waiting.items():
                units[:] = [u for u in units if planner.reach(u)[each].by != "boat"]
        for units in waiting.values():
            if unit in units:
                units.remove(unit)
        posts[unit] = post
        manned.setdefault(post, []).append(unit)
        exits -= {post, *(to for to in zones[post] if to not in enemies)}
        attack += attack_strength(ctx, unit)
        tanks |= wants_tanks and ctx.counters[unit].kind == ARMOUR
        price += ai.plan.unit + _OUT_OF_SUPPLY * (post not in supplied)
        if ai.side == JAPAN and not ai.plan.aim and hex not in ai.supply_cuts:
            back = ai.depth[hex] - min(map(ai.depth.__getitem__, planner.reach(unit)))
            price += _TURNING_BACK * ai.plan.ground * max(0, back)
        die = likely_die(ctx, ai.side, hex, manned, tanks)
        die += ctx.tables.combat.modifiers.unsupplied * cut_off
        net = gain(ai, target, attack, die, OPEN_RETREAT if exits else 0) - price
        if ai.side == JAPAN and all(ai.depth[to] >= ai.depth[hex] for to in exits):
            net += _WRONG_WAY * (net > 0)
        if net > best.gain:
            best = _Assault(net, dict(posts))
    return best
