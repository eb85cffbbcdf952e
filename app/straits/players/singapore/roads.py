"""How far it is, in movement points, on the empty map."""

from functools import lru_cache

from straits.board.paths import Way, ways
from straits.rules.core.components import Kit
from straits.rules.singapore.campaign import Campaign
from straits.rules.singapore.ground import STRAIT

FAR = 999
_STRAIT_COST = 3


class Roads:
    def __init__(self, kit: Kit) -> None:
        self._c = Campaign(kit)
        self._ways: dict[str, dict[str, Way]] = {}

    def _steps(self, came_from: str | None, hex: str) -> list[tuple[str, float]]:
        c, roads = self._c, self._c.board.along("road", hex)
        return [
            (
                to,
                (c.tables.movement.road if to in roads else c.terrain(hex).cost + bool(way.water))
                + _STRAIT_COST * (way.water == STRAIT),
            )
            for to, way in c.crossings[hex].items()
        ]

    def _to(self, goal: str) -> dict[str, Way]:
        if goal not in self._ways:
            self._ways[goal] = ways(self._c.board, goal, self._steps)
        return self._ways[goal]

    def cost(self, hex: str, goal: str) -> float:
        way = self._to(goal).get(hex)
        return way.cost if way else FAR

    def path(self, hex: str, goal: str) -> tuple[str, ...]:
        """From `hex`, which it includes."""
        way = self._to(goal).get(hex)
        return way.hexes[::-1] if way else (hex,)


@lru_cache(maxsize=4)
def roads_of(kit: Kit) -> Roads:
    return Roads(kit)
