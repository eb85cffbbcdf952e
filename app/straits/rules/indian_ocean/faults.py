"""What can be wrong with a setup, and with a position."""

from collections.abc import Iterator

from straits.rules.core.checks import lacking
from straits.rules.core.components import Counter
from straits.rules.core.errors import Fault
from straits.rules.core.sides import ENEMY
from straits.rules.indian_ocean import missions, muster, raiding, strike_table
from straits.rules.indian_ocean.ocean import Ocean
from straits.rules.indian_ocean.state import AIR, CONVOY, FREE_SEARCH, ROLES, SHIP_TYPES
from straits.rules.naval.muster import force_faults, force_name, groups, unit_faults
from straits.rules.naval.state import SUBMARINE

VALUES = {
    **dict.fromkeys(SHIP_TYPES, ("steps", "speed", "points")),
    **dict.fromkeys((AIR, FREE_SEARCH), ("steps", "range")),
}
RULE = muster.RULE


def setup_faults(c: Ocean) -> list[Fault]:
    """Lays the setup out on `c`, which must not be a game in progress."""
    faults = list(_table_faults(c))
    if c.kit.options[strike_table.OPTION] and c.host is None:
        faults.append(Fault("The cards of Carrier strike are missing.", strike_table.RULE))
    for id, counter in c.kit.counters.items():
        faults += (Fault(f"{counter.name}: {text}", unit=id) for text in _counter_faults(counter))
    if faults:
        return faults
    muster.lay_out(c)
    faults += unit_faults(c, RULE)
    for id in c.state.ships:
        search = c.tables.search
        fastest = search.fastest_submarine if c.type(id) == SUBMARINE else search.fastest
        if c.counter(id).values["speed"] > fastest:
            text = f"{c.name(id)} is faster than {fastest}, the fastest speed in the search table."
            faults.append(Fault(text, "ocean.plot", unit=id))
    for side in ENEMY:
        for ships in groups(c, side):
            faults += _force_faults(c, ships)
    return [*faults, *_squadron_faults(c), *_term_faults(c)]


def _table_faults(c: Ocean) -> Iterator[Fault]:
    spec = c.board.spec
    for id in c.tables.bases:
        if id not in spec.places:
            yield Fault(f"The tables name a base {id!r}, which is no place on the map.")
    for id in c.tables.lanes:
        if id not in spec.routes:
            yield Fault(f"The tables name a lane {id!r}, which is no route on the map.")
    for type in SHIP_TYPES:
        if type not in c.tables.surface.columns:
            yield Fault(f"The tables give no target column for {type}.")
    for role in ROLES[1:]:
        if role not in c.tables.air.attack:
            yield Fault(f"The tables have no air attack for {role} bombers.")


def _counter_faults(counter: Counter) -> Iterator[str]:
    if fault := lacking(counter, VALUES, ["dogfight"] if "fighter" in counter.traits else []):
        yield fault
    elif max(counter.values.get("range", 0), counter.values.get("speed", 0)) > 30:
        yield "no speed or range is more than 30 hexes."


def _force_faults(c: Ocean, ships: tuple[str, ...]) -> Iterator[Fault]:
    first, name = c.kit.placements[ships[0]], force_name(c, ships[0])
    hexes = c.kit.hexes(first.at)
    where = hexes[0] if hexes else ""

    def fault(text: str, rule: str = RULE, unit: str = ships[0]) -> Fault:
        return Fault(text, rule, where, unit)

    yield from force_faults(c, ships, RULE, "ocean.task-forces", "ocean.movement")
    if not c.board.sea.isdisjoint(hexes) and not muster.stations(c, ships):
        yield fault(f"{name} is set up where it could raid, at {where}.", raiding.BOATS)
    for order, value in c.terms.orders.get(name, {}).items():
        if value not in c.orders_for(c.type(ships[0]) == SUBMARINE).get(order, ()):
            yield fault(
                f"{name} cannot have the standing order {order} = {value!r}.", "ocean.orders"
            )


def _squadron_faults(c: Ocean) -> Iterator[Fault]:
    for id, squadron in c.state.squadrons.items():
        home, side = c.kit.placements[id].at, c.side(id)
        aboard = home in c.state.ships and c.side(home) == side and c.type(home) != SUBMARINE
        if aboard or c.owns(side, home):
            squadron.home = home
        else:
            text = f"{c.name(id)} is placed at {home!r}, which is no friendly base or ship in play."
            yield Fault(text, RULE, home if home in c.board else "", id)
        if aboard and c.role(id) and not c.has(id, "carrier"):
            yield Fault(f"{c.name(id)} cannot fly from a ship.", missions.RELOCATION, unit=id)
        if squadron.bearing and c.role(id) == "fighter":
            yield Fault(f"{c.name(id)} are fighters, and do not search.", "ocean.search", unit=id)
    for home in sorted({squadron.home for squadron in c.state.squadrons.values()} - {""}):
        ashore = home in c.bases
        limit = missions.capacity(c, home) if ashore else c.counter(home).values.get("hangar", 0)
        if (steps := missions.housed(c, home)) > limit:
            name = c.board.name(home) if ashore else c.name(home)
            text = f"{name} holds {steps} air steps, and the limit is {limit}."
            yield Fault(text, missions.RELOCATION, home if ashore else "", "" if ashore else home)


def _term_faults(c: Ocean) -> Iterator[Fault]:
    terms = c.terms
    waypoints = (hex for course in terms.courses.values() for hex in course.split())
    for hex in (
        *waypoints,
        *terms.destinations.values(),
        *([terms.guard.hex] if terms.guard else []),
    ):
        if hex not in c.board.sea:
            yield Fault(f"The terms name {hex}, which is not a sea hex.")
    for id in terms.destinations:
        if id in c.state.ships and c.type(id) != CONVOY:
            yield Fault(
                f"{c.name(id)} has a destination, but is no convoy.", "ocean.convoys", unit=id
            )
