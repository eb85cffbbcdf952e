"""What the rules have to say to someone who studies the chart. None of it is the enemy's secret."""

from collections.abc import Iterable, Iterator

from straits.rules.core.overlays import Overlay
from straits.rules.core.views import UnitView
from straits.rules.core.words import counted
from straits.rules.indian_ocean import missions, search
from straits.rules.indian_ocean.ocean import Ocean
from straits.rules.indian_ocean.state import AIR, FREE_SEARCH, Squadron, State
from straits.rules.naval.state import ADJECTIVE, Force, Ship


def pose(c: Ocean, units: Iterable[UnitView]) -> None:
    """Each ship is a force of its own, since only where it lies matters here."""
    state = c.state = State(turn=c.kit.setup.first_turn)
    for unit in units:
        if unit.hex and (placement := c.kit.placements.get(unit.id)):
            counter = c.kit.counters[unit.id]
            steps = counter.values.get("steps", 0) - placement.lost
            if counter.kind not in (AIR, FREE_SEARCH):
                state.ships[unit.id] = Ship(unit.id, steps, force=unit.id)
                state.forces[unit.id] = Force(unit.side, unit.name, unit.hex)
            elif "range" in counter.values:
                state.squadrons[unit.id] = Squadron(steps, home=placement.at)
    c.forget()


def overlays(c: Ocean, side: str) -> Iterator[Overlay]:
    longest: dict[str, int] = {}
    for id in c.squadrons(side):
        if (hex := c.station(id)) in c.board and search.deck_is_open(c, id):
            longest[hex] = max(longest.get(hex, 0), c.range(id))
    reach = {
        station: frozenset(hex for hex in c.board.hexes if c.board.distance(station, hex) <= far)
        for station, far in longest.items()
    }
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
