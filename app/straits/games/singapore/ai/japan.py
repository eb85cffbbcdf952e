"""Moves Japan: it masses against what blocks the way, gets behind it, and sends the rest on."""

from collections.abc import Container, Iterator

from straits.ai.land.move_planner import MovePlanner
from straits.ai.player import Advice
from straits.games.singapore.ai import massing
from straits.games.singapore.ai.context import SingaporeAiContext
from straits.games.singapore.ai.distances import FAR
from straits.games.singapore.rules import engineering
from straits.games.singapore.rules.actions import Refit
from straits.games.singapore.rules.arrivals import entry_hexes
from straits.games.singapore.rules.state import ARMOUR, COMMONWEALTH, INFANTRY, JAPAN
from straits.rules.land import supply

_DETOUR = 7
"""The most movement points that a unit goes out of its way, for each point of a place's worth."""
_SUPPLY_ROAD = 1
"""The worth of a place that the enemy holds on the road behind the army."""
_OUT_OF_SUPPLY = 7
"""What ending a move out of supply is reckoned to cost, in movement points."""
_AIMING = 0.7
"""How far a plan's aim takes the place of Singapore, for the units that press on."""
_LANDING_SOON = 3
"""A place is left to a unit that can land there within so many turns."""
_RAID = 9
"""How many movement points an enemy unit is expected to go, to cut the army's supply."""
_SAFE_ODDS = 2
"""The odds up to which a garrison is expected to hold against such a raid."""
_CROWD = 0.3
"""What each friend in a hex is reckoned to cost, so that the army comes on abreast."""


def advance(ai: SingaporeAiContext) -> Iterator[Advice]:
    ctx, planner = ai.ctx, ai.move_planner()
    for unit in planner.free:
        if planner.can_go(unit, ai.singapore):
            planner.send(unit, ai.singapore, "Singapore is undefended.")
            yield from planner.moves()
            return
    for unit in list(planner.free):
        if not engineering.refit_refusal(ctx, unit):
            engineering.refit(ctx, unit)
            planner.send(unit, ctx.hex(unit), "")
            yield Advice(Refit(unit), "It is worth more at full strength.")
    supplied = _supply_after_the_move(ai)
    _ferry_tanks(ai, planner)
    _guard_the_way_in(ai, planner)
    _seize_places(ai, planner)
    if ai.plan.attacks:
        massing.mass(ai, planner, supplied)
    _press_on(ai, planner, supplied)
    yield from planner.moves()


def _supply_after_the_move(ai: SingaporeAiContext) -> Container[str]:
    """Returns the hexes that will be in supply once the empty towns on the way are taken."""
    ctx, control = ai.ctx, ai.ctx.state.control
    checked_soon = ctx.state.round >= ctx.terms.rounds - 1 or ai.map.inset.isdisjoint(
        ctx.occupied(JAPAN)
    )
    if ctx.state.turn == ctx.data.setup.last_turn or not checked_soon:
        return ctx.crossings
    beaches = ctx.board.hexes_with("beach")
    ctx.state.control = {hex: control[hex] for hex in beaches if hex in control}
    supplied = supply.supplied_hexes(ctx, JAPAN)
    ctx.state.control = control
    # A unit cancels the enemy's zone of control in its own hex, and so does each in a chain.
    zone = ctx.zone(COMMONWEALTH)
    for _ in range(2):
        supplied |= {hex for hex in zone if not supplied.isdisjoint(ctx.crossings[hex])}
    return supplied


def _ferry_tanks(ai: SingaporeAiContext, planner: MovePlanner) -> None:
    """Sends tanks over the strait first, while the infantry that they must join is on the shore."""
    ctx = ai.ctx
    for unit in list(planner.free):
        if ctx.counters[unit].kind == ARMOUR and (here := ctx.hex(unit)) in ai.map.shores:
            over = (to for to, crossing in ctx.crossings[here].items() if ctx.needs_boats(crossing))
            open = (to for to in over if to in ai.map.island and planner.can_go(unit, to))
            if here not in ai.map.island and (to := next(open, "")):
                planner.send(unit, to, "It is ferried over to join the infantry.")


def _guard_the_way_in(ai: SingaporeAiContext, planner: MovePlanner) -> None:
    """Garrisons Johore Bahru while an enemy on the mainland could cut all supply there."""
    ctx, town = ai.ctx, ai.ctx.tables.sites.strait_staging
    near = ai.map.nearby(town)
    raiders = [
        unit
        for unit, hexes in _enemy_starts(ai).items()
        if any(near.get(hex, FAR) <= _RAID and hex not in ai.map.island for hex in hexes)
    ]
    needed = ai.strength(raiders, "attack") / _SAFE_ODDS
    able = [unit for unit in planner.free if planner.can_go(unit, town)]
    able.sort(key=lambda unit: ctx.value(unit, "attack") - ctx.value(unit, "defence") / 2)
    for unit in able:
        is_short = ai.strength(planner.stacks.get(town, ()), "defence") < needed
        if is_short and planner.can_go(unit, town):
            planner.send(unit, town, f"It guards the army's supply at {ctx.board.name(town)}.")


def _enemy_starts(ai: SingaporeAiContext) -> dict[str, list[str]]:
    """Returns by enemy ground unit the hex where it stands, or those where it enters this turn."""
    ctx, turn = ai.ctx, ai.ctx.state.turn
    starts = {unit: [hex] for hex, units in ctx.occupied(COMMONWEALTH).items() for unit in units}
    for unit in ctx.units(COMMONWEALTH, "waiting"):
        if not ctx.is_air(unit) and (placement := ctx.data.placement(unit)).turn <= turn:
            starts[unit] = entry_hexes(ctx, placement, turn)
    return starts


def _seize_places(ai: SingaporeAiContext, planner: MovePlanner) -> None:
    """Sends one unit towards each place that scores or cuts supply, if the army would miss it."""
    ctx, depth, front = ai.ctx, ai.depth, ai.front()
    goals = {hex: ai.place_worth(hex) for hex in (*ai.places, ctx.terms.reservoirs)}
    if ctx.state.turn < ctx.data.setup.last_turn:
        for hex in (
            ai.map.road(ctx.tables.sites.land_entry[0]) if ctx.tables.sites.land_entry else ()
        ):
            if depth[hex] > front and ctx.state.control.get(hex) == COMMONWEALTH:
                goals.setdefault(hex, _SUPPLY_ROAD)
    for unit in ctx.units(JAPAN, "waiting"):
        placement = ctx.data.placement(unit)
        if placement.turn <= ctx.state.turn + _LANDING_SOON and not placement.optional:
            goals |= dict.fromkeys(goals.keys() & entry_hexes(ctx, placement, placement.turn), 0)
    sent: set[str] = set()
    for goal in (hex for hex, worth in goals.items() if worth and hex != ai.singapore):
        away = ai.map.to(goal)
        costs = {
            unit: (2 * away[hex] - depth[hex], ctx.value(unit, "attack"))
            for hex, units in ctx.stacks(JAPAN).items()
            for unit in units
            if ctx.counters[unit].kind == INFANTRY and unit not in sent
        }
        if (unit := min(costs, key=costs.__getitem__, default="")) not in planner.free:
            continue
        here, reach, name = ctx.hex(unit), planner.reach(unit), ctx.board.name(goal)
        detour, passed = away[here] + depth[goal] - depth[here], front < depth[goal]
        if goal in ctx.occupied(COMMONWEALTH) and not reach.keys().isdisjoint(ctx.crossings[goal]):
            continue
        if detour > _DETOUR * goals[goal] * (1 + passed) or not (detour or passed):
            continue
        if goal in ai.map.island and (goal not in reach or goal in ai.out_of_bounds()):
            continue
        best = min(
            (hex for hex in reach if planner.can_go(unit, hex)), key=away.__getitem__, default=""
        )
        if best and away[best] < away[here]:
            sent.add(unit)
            planner.send(unit, best, f"It {'takes' if best == goal else 'makes for'} {name}.")


def _press_on(ai: SingaporeAiContext, planner: MovePlanner, supplied: Container[str]) -> None:
    ctx, depth = ai.ctx, ai.depth
    barred = ai.out_of_bounds()
    to_aim = ai.map.to(ai.plan.aim) if ai.plan.aim else {}

    def penalty(hex: str) -> float:
        crowd = _CROWD * len(planner.stacks.get(hex, ()))
        detour = (to_aim[hex] - depth[hex]) * _AIMING if to_aim and hex in ai.map.inset else 0
        return depth[hex] + detour + _OUT_OF_SUPPLY * (hex not in supplied) + crowd

    def tank_penalty(hex: str) -> float:
        if hex in ai.map.island or hex not in ai.map.inset:
            return penalty(hex)
        if any(to in planner.stacks and to in ai.map.island for to in ctx.crossings[hex]):
            return depth[staging] / 2
        return depth[staging] - 1 + (hex not in ai.map.road(staging)) + depth[hex] / FAR

    def order(unit: str) -> tuple[bool, int]:
        return ctx.counters[unit].kind == ARMOUR, depth[ctx.hex(unit)]

    staging = ctx.tables.sites.strait_staging
    for unit in sorted(planner.free, key=order):
        here, reach = ctx.hex(unit), planner.reach(unit)
        ranked = sorted(reach, key=tank_penalty if ctx.counters[unit].kind == ARMOUR else penalty)
        allowed = (hex for hex in ranked if hex not in barred)
        best = next((hex for hex in allowed if planner.can_go(unit, hex)), here)
        reason = "It presses on towards Singapore."
        if reach[best].by == "boat":
            reason = "The boats take it further than the road would."
        elif depth[best] >= depth[here]:
            regains = here not in supplied and best in supplied
            reason = "It returns to its line of supply." if regains else "It makes room for others."
        planner.send(unit, best, reason)
