"""What the rules have to say to someone who studies the chart. None of it is the enemy's secret."""

from collections.abc import Iterator

from straits.rules.core.overlays import Overlay
from straits.rules.core.sides import ADJECTIVE
from straits.rules.core.words import counted
from straits.rules.indian_ocean import missions, search
from straits.rules.indian_ocean.ocean import Ocean


def overlays(c: Ocean, side: str) -> Iterator[Overlay]:
    longest: dict[str, int] = {}
    for id in c.squadrons(side):
        if (hex := c.station(id)) in c.board and search.deck_is_open(c, id):
            longest[hex] = max(longest.get(hex, 0), c.range(id))
    reach = {station: c.board.within(station, far) for station, far in longest.items()}
    yield Overlay.air_range(reach, search.RULE)
    own = (hex for hex in c.bases if c.owns(side, hex))
    room = {hex: missions.capacity(c, hex) - missions.housed(c, hex) for hex in own}
    yield Overlay.base_room(room, "air steps", missions.RELOCATION)


def effects(c: Ocean, hex: str) -> Iterator[tuple[str, str]]:
    yield "Ships", "1 hex of speed" if hex in c.board.sea else "Cannot enter"
    if base := c.bases.get(hex):
        yield "Base", ADJECTIVE[base.side]
        yield "Holds", counted(missions.capacity(c, hex), "air step")
        if base.worth:
            yield "Port hits that score", str(base.worth)
