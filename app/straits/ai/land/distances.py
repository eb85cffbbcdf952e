"""Measures how far hexes are from each other, with nobody in the way."""

from collections.abc import Mapping, Sequence
from heapq import heapify, heappop, heappush
from math import inf
from typing import TypeVar

Cost = TypeVar("Cost", int, float)


def costs_from(
    steps: Mapping[str, Sequence[tuple[str, Cost]]], starts: Mapping[str, Cost], limit: float = inf
) -> dict[str, Cost]:
    """Returns the least cost of each hex within `limit`, given the costs of the `starts`.

    `steps` gives by hex each hex that can be entered from it, with the cost.
    """
    costs, queue = dict(starts), [(cost, hex) for hex, cost in starts.items()]
    heapify(queue)
    while queue:
        cost, hex = heappop(queue)
        if cost == costs[hex]:
            for to, step in steps[hex]:
                if (total := cost + step) <= limit and total < costs.get(to, inf):
                    costs[to] = total
                    heappush(queue, (total, to))
    return costs
