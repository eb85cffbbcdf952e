"""Measures the empty map for the computer player, once for each game."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache

from straits.ai.land.distances import costs_from
from straits.games.singapore.rules.context import SingaporeContext
from straits.games.singapore.rules.lookups import STRAIT
from straits.rules.engine.components import GameData

FAR = 999
_STRAIT_COST = 3
_RAILWAY = 1
"""How much dearer than a road a railway is reckoned, as trains are few."""
_NEARBY = 12
"""The most movement points for which `nearby` gives a cost."""

Steps = Mapping[str, Sequence[tuple[str, int]]]
"""By hex, each hex that can be entered from it, with the cost."""


def _reversed(steps: Steps) -> Steps:
    into: dict[str, list[tuple[str, int]]] = {hex: [] for hex in steps}
    for hex, onward in steps.items():
        for to, cost in onward:
            into[to].append((hex, cost))
    return into


class Ways:
    """Gives the cheapest way to Singapore from each hex."""

    def __init__(self, steps: Steps, singapore: str) -> None:
        self._steps, self._roads = steps, dict[str, tuple[str, ...]]()
        self.depth = dict.fromkeys(steps, FAR) | costs_from(_reversed(steps), {singapore: 0}, FAR)
        """By hex, how far it is from Singapore."""

    def road(self, hex: str) -> tuple[str, ...]:
        """Returns the way from a hex, with both its ends."""
        if hex not in self._roads:
            hexes, depth = [hex], self.depth
            while 0 < depth[hexes[-1]] < FAR:
                hexes.append(min((cost + depth[to], to) for to, cost in self._steps[hexes[-1]])[1])
            self._roads[hex] = tuple(hexes)
        return self._roads[hex]


class Distances:
    """Gives what infantry pays to go between hexes of the empty map, in movement points."""

    def __init__(self, data: GameData) -> None:
        self._ctx = ctx = SingaporeContext(data)
        self.steps = {hex: self._steps(hex) for hex in ctx.crossings}
        self._into = _reversed(self.steps)
        self._to: dict[str, dict[str, int]] = {}
        self._nearby: dict[str, dict[str, int]] = {}
        ways = Ways(self.steps, ctx.tables.sites.singapore)
        self.depth, self.road = ways.depth, ways.road
        self.island = frozenset(filter(ctx.on_island, ctx.crossings))
        self.inset = frozenset(filter(ctx.board.on_inset, ctx.crossings))
        self.abroad = frozenset(data.hexes(ctx.terms.japan_holds))
        """The hexes that Japan holds from the start, such as those of Thailand."""
        self.zones = {
            hex: frozenset(to for to, crossing in ways.items() if crossing.controlled)
            for hex, ways in ctx.crossings.items()
        }
        """By hex, the hexes that a unit there controls."""
        self.shores = {h for h, zone in self.zones.items() if len(zone) < len(ctx.crossings[h])}
        """The hexes from which a strait or a ferry can be crossed."""

    def _steps(self, hex: str) -> list[tuple[str, int]]:
        ctx, roads = self._ctx, self._ctx.board.route_exits("road", hex)
        steps = []
        for to, crossing in ctx.crossings[hex].items():
            overland = ctx.terrain(to).cost + bool(crossing.feature)
            cost = ctx.tables.movement.road + ctx.terrain(to).winding if to in roads else overland
            steps.append((to, cost + _STRAIT_COST * (crossing.feature == STRAIT)))
        return steps

    @cached_property
    def home(self) -> "Ways":
        """Gives the Commonwealth's ways to Singapore, which use railways and avoid Thailand."""
        rails, by_rail = self._ctx.board.route_exits, self._ctx.tables.movement.road + _RAILWAY
        steps = {
            hex: [
                (to, min(cost, by_rail) if to in rails("rail", hex) else cost)
                for to, cost in steps
                if to not in self.abroad
            ]
            for hex, steps in self.steps.items()
        }
        return Ways(steps, self._ctx.tables.sites.singapore)

    def to(self, goal: str) -> dict[str, int]:
        """Returns how far every land hex is from a goal."""
        if goal not in self._to:
            self._to[goal] = dict.fromkeys(self.steps, FAR) | costs_from(self._into, {goal: 0}, FAR)
        return self._to[goal]

    def nearby(self, goal: str) -> dict[str, int]:
        """Returns how far the hexes round a goal are from it. It is quick on a map of any size."""
        if goal not in self._nearby:
            self._nearby[goal] = costs_from(self._into, {goal: 0}, _NEARBY)
        return self._nearby[goal]


@lru_cache(maxsize=4)
def distances(data: GameData) -> Distances:
    return Distances(data)
