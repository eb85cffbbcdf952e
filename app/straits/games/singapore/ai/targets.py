"""Describes the enemy stacks as targets: how strong each is, and what its hex is worth."""

from collections.abc import Iterable
from typing import NamedTuple

from straits.games.singapore.ai.context import SingaporeAiContext
from straits.games.singapore.ai.prospects import most_air_support
from straits.games.singapore.rules.state import JAPAN

_IN_THE_WAY = 9
"""A stack is in the way if it is on the next so many hexes of a Japanese stack's road."""
_SPEARHEAD, _BLOCKING, _ASIDE = 3, 1.5, 0.3
"""How many hexes of ground it is worth to clear a hex that is ahead of the leading unit, one that
is in another unit's way, and any other."""
_INWARD = 1.5
"""How many times its worth a hex of the island adds."""
_AIMED, _OFF_THE_AIM = 8, 0.75
"""What a plan's aim adds to the worth of a hex, and what is left for each point from it."""
_CITY_STEP = 1.5
"""The further worth of each step that Singapore's garrison loses."""


class Target(NamedTuple):
    """Holds what an attack on one hex is up against."""

    hex: str
    defence: int
    """Its strength with all the aircraft that could join it."""
    steps: int
    worth: float
    """The worth of clearing it."""
    step_worth: float
    """The further worth of each step that it loses."""


def targets(ai: SingaporeAiContext, hexes: Iterable[str]) -> list[Target]:
    ctx, front, found = ai.ctx, ai.front(), []
    roads = {hex for stack in ctx.occupied(JAPAN) for hex in ai.map.road(stack)[:_IN_THE_WAY]}
    for hex in hexes:
        units, ground = ctx.occupied(ai.enemy)[hex], _ASIDE
        if ai.side != JAPAN:
            ground += _BLOCKING * (ai.depth[hex] == front and hex in ai.map.island)
        elif ai.depth[hex] < front and hex in roads:
            ground = _SPEARHEAD
        elif hex in roads:
            ground = _BLOCKING
        defence = ai.strength(units, "defence") + most_air_support(ctx, ai.enemy, hex, "defence")
        worth = ai.plan.ground * ground + ai.place_worth(hex) + ai.supply_cuts.get(hex, 0)
        if ai.side == JAPAN and hex in ai.map.island:
            worth += _INWARD * ai.island_worth(hex)
            if ai.plan.aim:
                worth = (worth + _AIMED) * _OFF_THE_AIM ** ai.map.to(ai.plan.aim)[hex]
        steps = sum(map(ctx.steps, units))
        found.append(Target(hex, defence, steps, worth, _CITY_STEP * (hex == ai.singapore)))
    return found


def gain(ai: SingaporeAiContext, target: Target, attack: int, die: int, room: int) -> float:
    """Returns what an attack can be expected to gain, if the defenders have `room` to retreat."""
    room = 0 if target.hex == ai.singapore else room
    prospect = ai.prospects.of(attack, target.defence, die, target.steps, room)
    return ai.attack_gain(prospect, target.worth) + target.step_worth * prospect.defender_steps
