"""Chooses the hexes in which the Commonwealth blocks each Japanese column, and with what."""

from collections.abc import Sequence, Set
from functools import cached_property
from math import fsum
from typing import NamedTuple

from straits.ai.land.move_planner import MovePlanner
from straits.games.singapore.ai.context import SingaporeAiContext
from straits.games.singapore.ai.prospects import most_air_support
from straits.games.singapore.ai.threats import Exposure, Threats
from straits.games.singapore.rules.state import COMMONWEALTH, JAPAN
from straits.rules.land import stacking

_HOLDING = 4
"""How many hexes of ground are saved when an attack fails."""
_COVERED = 3
"""How many hexes behind a line it keeps the enemy from, beyond his move."""
_BEHIND, _FLANKED = 9, 0.6
"""The chance of being cut off, if the enemy can come beside these hexes of the road behind."""
_SCREENED = 0.5
"""The chance that a stack behind another is attacked."""
_VARIETY = 0.6
"""The most that chance adds to a line's worth."""


class _Line(NamedTuple):
    """Holds a hex that could be blocked, the units for it, and what that would be worth."""

    worth: float
    hex: str
    units: Sequence[str]


class Lines:
    """Sets stacks across the way of each Japanese column, the most dangerous column first."""

    def __init__(self, ai: SingaporeAiContext, planner: MovePlanner, threats: Threats) -> None:
        self._ai, self._planner, self._threats = ai, planner, threats
        self.hexes: list[str] = []
        """The hexes that have been blocked, in order."""
        self._columns = [hex for hex in threats.columns if not ai.faces_island(hex)]
        self._defences: dict[str, int] = {}
        """By hex, the strength of the units that have orders to be there."""
        self._zone: set[str] = set()
        """The hexes that those control."""

    @cached_property
    def _able(self) -> dict[str, list[str]]:
        """Gives by hex the units that can get there."""
        able: dict[str, list[str]] = {}
        for unit in self._planner.free:
            for hex in self._planner.reach(unit):
                able.setdefault(hex, []).append(unit)
        return able

    def _note(self, hex: str) -> None:
        self._defences[hex] = self._ai.strength(self._planner.stacks[hex], "defence")
        self._zone |= self._ai.map.zones[hex]

    def form(self) -> None:
        """Sets one more stack against each column, until there is no hex worth blocking it in."""
        for hex in self._planner.stacks:
            self._note(hex)
        self._columns = [hex for hex in self._columns if self._planner.free and self._block(hex)]

    def _block(self, column: str) -> bool:
        """Sends units to the best hex on a column's way, and tells whether there was one."""
        ai, planner = self._ai, self._planner
        way = self._threats.way(column, self._defences, self._zone)
        lines = [line for at in range(len(way)) if (line := self._weigh(column, way, at))]
        best = max(lines, default=None)
        if best is None or best.worth <= 0:
            return False
        for unit in best.units:
            if planner.can_go(unit, best.hex):
                reason = f"It blocks the enemy's way at {ai.ctx.board.name(best.hex)}."
                planner.send(unit, best.hex, reason)
        self.hexes.append(best.hex)
        self._note(best.hex)
        self._threats.expect(column, planner.stacks, self._threats.allowance)
        return True

    def _is_open(self, hex: str) -> bool:
        ai = self._ai
        barred = hex in ai.map.abroad or hex in ai.map.inset or hex == ai.singapore
        return not barred and ai.plan.retires != "at once"

    def _weigh(self, column: str, way: Sequence[str], at: int) -> _Line | None:
        """Finds how many units are best sent to one hex of the way."""
        ai, ctx, planner, hex = self._ai, self._ai.ctx, self._planner, way[at]
        if hex in ctx.occupied(JAPAN) or not self._is_open(hex):
            return None
        near = ai.map.nearby(hex)
        able = [u for u in self._able.get(hex, ()) if u in planner.free and planner.can_go(u, hex)]
        if not able:
            return None
        # The strongest go first, and of those the ones that have least far to come.
        able.sort(key=lambda u: near.get(ctx.hex(u), 0) / 4 - ctx.value(u, "defence"))
        attack, risk = self._attack_on(column, way, at)
        stack = list(planner.stacks.get(hex, ()))
        screened = any(each in planner.stacks for each in way[:at])
        next_line = next((each for each in way[at + 1 :] if each in planner.stacks), "")
        covered = way[at + 1 : way.index(next_line) if next_line else at + 1 + _COVERED]
        limit = self._threats.allowance + _COVERED
        limit = min(limit, ai.depth[column] - ai.depth[next_line]) if next_line else limit
        stopping = ai.plan.ground * max(1, limit - (ai.depth[column] - ai.depth[hex]))
        stopping += fsum(ai.place_worth(each) for each in covered if each != ai.singapore) / 2
        holding = ai.plan.ground * _HOLDING + ai.place_worth(hex)
        air = most_air_support(ctx, COMMONWEALTH, hex, "defence") // 2

        def worth() -> float:
            defence, steps = ai.strength(stack, "defence") + air, sum(map(ctx.steps, stack))
            result = ai.prospects.of(attack.strength, defence, attack.die, steps, attack.room)
            lost = result.defender_steps + risk * (steps - result.defender_steps)
            losses = lost * ai.step_worth(COMMONWEALTH)
            losses -= min(result.attacker_steps, 1) * ai.step_worth(JAPAN) / 2
            return (stopping + holding * (1 - result.clears)) * (1 - risk / 2) - losses

        before, best = worth() if stack else 0, None
        chance = _VARIETY * ai.random.random()
        for count, unit in enumerate(able[: ctx.stacking.limit], 1):
            stack.append(unit)
            if stacking.excess(ctx, stack):
                break
            net = (worth() - before) * (_SCREENED if screened else 1) - ai.plan.unit * count
            if best is None or net + chance > best.worth:
                best = _Line(net + chance, hex, able[:count])
        return best

    def _attack_on(self, column: str, way: Sequence[str], at: int) -> tuple[Exposure, float]:
        """Returns the attack on one hex of the way, and the chance that the hex is cut off."""
        ai, threats, hex = self._ai, self._threats, way[at]
        held = {hex, *self._planner.stacks.keys() & ai.map.nearby(hex).keys()}
        starts = [each for each in threats.near(hex) if hex in ai.map.road(each)] or [column]
        reach = threats.reach(starts, held, set[str]().union(*map(ai.map.zones.__getitem__, held)))
        reach = reach | (threats.boat_landings - held)
        posts = [to for to in ai.ctx.crossings[hex] if to in reach] or way[max(0, at - 1) : at]
        return threats.exposure(hex, posts, held), self._risk(hex, reach)

    def _risk(self, hex: str, reach: Set[str]) -> float:
        """Returns the chance that the road behind a hex is cut, if the enemy has this reach."""
        map = self._ai.map
        behind = [each for each in map.home.road(hex)[1:_BEHIND] if each not in map.island]
        if self._threats.cuts_off(hex) or not reach.isdisjoint(behind):
            return 1
        return _FLANKED * any(not reach.isdisjoint(map.zones[each]) for each in behind)
