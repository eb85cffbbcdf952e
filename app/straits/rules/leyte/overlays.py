"""What the rules have to say to someone who studies the chart. None of it is the enemy's secret."""

from collections.abc import Iterator

from straits.rules.core.overlays import Overlay
from straits.rules.core.sides import ADJECTIVE
from straits.rules.leyte import air
from straits.rules.leyte.gulf import Gulf


def overlays(c: Gulf, side: str) -> Iterator[Overlay]:
    reach: dict[str, frozenset[str]] = {}
    for unit in c.squadrons(side):
        if (hex := c.station(unit)) in c.board:
            disc = c.seas.within(hex, air.reach(c, unit))
            reach[hex] = reach.get(hex, frozenset()).union(disc)
    yield Overlay.air_range(reach, air.RANGE)


def effects(c: Gulf, hex: str) -> Iterator[tuple[str, str]]:
    yield "Ships", "1 hex an impulse" if hex in c.board.sea else "Cannot enter"
    if hex in c.bases:
        yield "Base", ADJECTIVE[c.bases[hex]]
    if hex in c.sites:
        yield "Points a transport a day", str(c.sites[hex])
