"""Finds the cheapest paths across a board."""

import heapq
from collections.abc import Callable, Iterable
from math import inf
from typing import NamedTuple

from straits.hexmap.board import Board

StepCost = Callable[[str | None, str], Iterable[tuple[str, float]]]
"""Given the hex a traveller came from and the hex he is in: each next hex, with its cost."""


class HexPath(NamedTuple):
    """Lists the hexes from a start to an end, with the cost of the whole."""

    hexes: tuple[str, ...]
    cost: float


def cheapest_paths(
    board: Board, start: str, steps: StepCost, limit: float = inf
) -> dict[str, HexPath]:
    """Finds the cheapest way to every hex that can be reached for at most `limit`, nearest first.

    Ties go to the lower hex numbers.
    """
    unjoined, found = board.spec.unjoined, dict[str, HexPath]()
    left: set[str | tuple[str, ...]] = set()
    queue: list[tuple[float, tuple[str, ...]]] = [(0, (start,))]
    while queue:
        cost, path = heapq.heappop(queue)
        # Where roads do not join, the way in decides the ways out, so each way in is tried.
        forks = (hex := path[-1]) in unjoined and hex != start
        if (way_in := path[-2:] if forks else hex) in left:
            continue
        left.add(way_in)
        if hex not in found:
            found[hex] = HexPath(path, cost)
        for to, step in steps(path[-2] if forks else None, hex):
            if to not in left and cost + step <= limit:
                heapq.heappush(queue, (cost + step, (*path, to)))
    return found


def steps_along(board: Board, kind: str, start: str = "") -> StepCost:
    """Returns steps of cost 1 by road, rail or sea. A ship cannot pass through an inland port."""

    def steps(came_from: str | None, hex: str) -> list[tuple[str, float]]:
        if kind == "sea" and hex not in board.sea and hex != start:
            return []
        onward = board.sea_exits(hex) if kind == "sea" else board.route_exits(kind, hex, came_from)
        return [(to, 1) for to in onward]

    return steps
