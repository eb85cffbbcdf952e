"""Moves the Commonwealth: it blocks each road on good ground, and leaves before it is cut off."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from straits.ai.land.move_planner import MovePlanner
from straits.ai.player import Advice
from straits.games.singapore.ai import massing
from straits.games.singapore.ai.context import SingaporeAiContext
from straits.games.singapore.ai.distances import FAR
from straits.games.singapore.ai.island import IslandDefence
from straits.games.singapore.ai.lines import Lines
from straits.games.singapore.ai.threats import Threats
from straits.games.singapore.rules import engineering
from straits.games.singapore.rules.actions import BlowBridge, DigIn, Refit
from straits.games.singapore.rules.lookups import STRAIT
from straits.games.singapore.rules.state import COMMONWEALTH, JAPAN
from straits.hexmap.board import hexside

_GARRISONS = (1, 4), (3, 2), (FAR, 1)
"""With the enemy this near to Singapore, so many units are kept in it."""
_EXPOSED = 4
"""How far out of its way a reserve goes, to keep from where the enemy will come."""
_BEHIND = 4
"""How many hexes behind the main line the reserves gather."""
_LOOK_AHEAD = 7
"""How many hexes of the enemy's road are considered for demolitions."""
_SLOW = 6
"""A unit with less movement than this is no use in a long retreat."""


def defend(ai: SingaporeAiContext) -> Iterator[Advice]:
    planner, threats = ai.move_planner(), Threats(ai)
    _garrison_singapore(ai, planner)
    if ai.plan.retires == "never":
        _stand_fast(ai, planner)
    if ai.plan.attacks and not ai.map.island.isdisjoint(threats.attack):
        massing.mass(ai, planner, ai.map.island)
    if any(map(ai.faces_island, threats.attack)):
        IslandDefence(ai, planner, threats).deploy()
    lines = Lines(ai, planner, threats)
    _garrison_towns(ai, planner, threats)
    lines.form()
    _man_positions(ai, planner, threats)
    lines.form()  # The second line has only the units that the places can spare.
    _gather_reserves(ai, planner, threats, lines.hexes)
    yield from planner.moves()
    yield from _demolish(ai, threats.columns)
    yield from _refit_and_dig(ai, threats.columns, lines.hexes)


def _garrison_singapore(ai: SingaporeAiContext, planner: MovePlanner) -> None:
    """Keeps a unit in the city, and fills it as the enemy comes near."""
    ctx, city, front = ai.ctx, ai.singapore, ai.front()
    wanted = next((units for depth, units in _GARRISONS if front <= depth), 1)

    def rank(unit: str) -> tuple[int, ...]:
        if wanted > 2:
            return -ctx.steps(unit), -ctx.value(unit, "defence"), ai.depth[ctx.hex(unit)]
        return ai.depth[ctx.hex(unit)], ctx.value(unit, "defence")

    for unit in sorted((u for u in planner.free if ctx.hex(u) in ai.map.island), key=rank):
        if len(planner.stacks.get(city, ())) < wanted and planner.can_go(unit, city):
            planner.send(unit, city, "If Singapore falls the game is over.")


def _stand_fast(ai: SingaporeAiContext, planner: MovePlanner) -> None:
    front = ai.front()
    for unit in list(planner.free):
        if ai.depth[here := ai.ctx.hex(unit)] > front - _LOOK_AHEAD:
            planner.send(unit, here, "")


def _is_safe(ai: SingaporeAiContext, threats: Threats, hex: str) -> bool:
    """Tells whether a unit in a hex can expect to keep its road home."""
    if hex in ai.map.island:
        return True
    if ai.plan.retires == "at once" or hex in ai.map.abroad or hex in ai.map.inset:
        return False
    return not threats.cuts_off(hex)


def _send_weakest(ai: SingaporeAiContext, planner: MovePlanner, hex: str, reason: str) -> None:
    ctx, near = ai.ctx, ai.map.nearby(hex)
    able = [unit for unit in planner.free if ctx.hex(unit) in near and planner.can_go(unit, hex)]
    if able:
        unit = min(able, key=lambda unit: (ctx.hex(unit) != hex, ctx.value(unit, "defence")))
        planner.send(unit, hex, reason)


def _garrison_towns(ai: SingaporeAiContext, planner: MovePlanner, threats: Threats) -> None:
    """Leaves in each scoring town a unit that is too slow for the line, or guards its beach."""
    ctx = ai.ctx
    for unit in list(planner.free) if ai.plan.retires != "at once" else ():
        here = ctx.hex(unit)
        if here in ctx.terms.objectives and here not in planner.stacks:
            slow, beach = ctx.value(unit, "movement") < _SLOW, here in ctx.board.hexes_with("beach")
            safe = _is_safe(ai, threats, here)
            if (slow and (safe or ctx.steps(unit) == 1)) or (beach and safe):
                planner.send(unit, here, "")


def _man_positions(ai: SingaporeAiContext, planner: MovePlanner, threats: Threats) -> None:
    """Puts a unit in each scoring place and prepared position that the enemy could walk into."""
    ctx = ai.ctx
    places = [hex for hex in (*ai.places, ctx.terms.reservoirs) if ai.place_worth(hex)]
    for hex in (*places, *ctx.state.positions):
        if hex not in planner.stacks and threats.near(hex) and _is_safe(ai, threats, hex):
            what = "" if hex in places else "the position at "
            _send_weakest(ai, planner, hex, f"It holds {what}{ctx.board.name(hex)}.")


def _gather_reserves(
    ai: SingaporeAiContext, planner: MovePlanner, threats: Threats, lines: Sequence[str]
) -> None:
    """Gathers the other units behind the main line, or on the island once that is threatened."""
    ctx = ai.ctx
    lead = min(ctx.stacks(JAPAN), key=ai.depth.__getitem__, default=ai.singapore)
    road = ai.map.road(lines[0] if lines else lead)
    post = road[min(_BEHIND, len(road) - 1)]
    if on_island := ai.plan.retires == "at once" or post in ai.map.inset:
        post = next((hex for hex in road[1:] if hex in ai.map.island), ai.singapore)
    away = ai.map.nearby(post)

    def penalty(hex: str, here: str) -> float:
        if hex in ai.map.abroad:
            return 3 * FAR
        if not _is_safe(ai, threats, hex) or (on_island and hex not in ai.map.island):
            return FAR + ai.map.home.depth[hex]
        crowd = len(planner.stacks.get(hex, ())) * (1.5 if on_island else 0.5)
        distance = away[hex] if hex in away else FAR / 2 + _off_course(ai, hex, post)
        exposed = hex in ctx.zone(JAPAN) or threats.comes_to(hex)
        good = hex in ctx.state.positions or hex in ai.places
        return distance + crowd - good - (hex == here) + _EXPOSED * exposed

    for unit in list(planner.free):
        here = ctx.hex(unit)
        fortress_troops = here in ai.map.island and ctx.value(unit, "movement") < _SLOW
        if fortress_troops and not on_island and planner.can_go(unit, here):
            planner.send(unit, here, "")
            continue
        ranked = sorted(planner.reach(unit), key=lambda hex: penalty(hex, here))
        best = next((hex for hex in ranked if planner.can_go(unit, hex)), here)
        reason = "It goes before it is cut off."
        if ctx.state.units[unit].unsupplied:
            reason = "It tries to break out."
        elif _is_safe(ai, threats, here):
            reason = "It joins the reserve."
        planner.send(unit, best, reason)


def _off_course(ai: SingaporeAiContext, hex: str, post: str) -> int:
    """Returns how far a hex is from a post, by their roads to Singapore."""
    theirs = ai.map.road(post)
    junction = next((each for each in ai.map.road(hex) if each in theirs), ai.singapore)
    return min(FAR // 2, ai.depth[hex] + ai.depth[post] - 2 * ai.depth[junction])


def _demolish(ai: SingaporeAiContext, columns: Sequence[str]) -> Iterator[Advice]:
    """Blows the bridges between each column and the first of our units on its road."""
    ctx = ai.ctx
    ours, open = ctx.occupied(COMMONWEALTH), engineering.demolitions(ctx, COMMONWEALTH)
    stragglers = not ai.map.island.issuperset(ours) and ai.map.inset.isdisjoint(ctx.occupied(JAPAN))
    for column in columns if open else ():
        for a, b in pairwise(ai.map.road(column)[: _LOOK_AHEAD + 1]):
            if a in ours:
                break
            if hexside(a, b) in open and not (stragglers and ctx.crossings[a][b].feature == STRAIT):
                engineering.demolish(ctx, COMMONWEALTH, hexside(a, b))
                open = engineering.demolitions(ctx, COMMONWEALTH)
                yield Advice(BlowBridge(hexside(a, b)), "Tanks cannot cross without the bridge.")


def _refit_and_dig(
    ai: SingaporeAiContext, columns: Sequence[str], lines: Sequence[str]
) -> Iterator[Advice]:
    """Uses the units that have not moved: those on the line first, then the furthest forward."""
    ctx = ai.ctx
    if not ctx.in_first_movement_phase:
        return
    roads = {hex for column in columns for hex in ai.map.road(column)}
    idle = [unit for unit in ctx.units(COMMONWEALTH, "map") if not ctx.state.units[unit].spent]
    for unit in sorted(idle, key=lambda u: (ctx.hex(u) not in lines, -ai.depth[ctx.hex(u)])):
        if not engineering.refit_refusal(ctx, unit):
            engineering.refit(ctx, unit)
            yield Advice(Refit(unit), "It has time to regain its strength.")
        elif ctx.hex(unit) in roads and not engineering.dig_refusal(ctx, unit):
            engineering.dig(ctx, unit)
            yield Advice(DigIn(unit), "It is on the enemy's road to Singapore.")
