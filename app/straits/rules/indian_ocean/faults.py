"""What can be wrong with a setup, and with a position."""

from collections.abc import Iterator

from straits.rules.core.components import Counter
from straits.rules.core.errors import Fault
from straits.rules.indian_ocean import missions, muster, raiding
from straits.rules.indian_ocean.ocean import Ocean
from straits.rules.indian_ocean.state import AIR, CONVOY, FREE_SEARCH, ROLES, SHIP_TYPES
from straits.rules.naval.state import ENEMY, SUBMARINE

VALUES = {
    **dict.fromkeys(SHIP_TYPES, ("steps", "speed", "points")),
    **dict.fromkeys((AIR, FREE_SEARCH), ("steps", "range")),
}
RULE = muster.RULE


def setup_faults(c: Ocean) -> list[Fault]:
    """Lays the setup out on `c`, which must not be a game in progress."""
    faults = list(_table_faults(c))
    for id, counter in c.kit.counters.items():
        faults += (Fault(f"{counter.name}: {text}", unit=id) for text in _counter_faults(counter))
    if faults:
        return faults
    muster.lay_out(c)
    for id, placement in c.kit.placements.items():
        if placement.lost >= c.counter(id).values["steps"]:
            faults.append(Fault(f"{c.name(id)} has lost all its steps.", RULE, unit=id))
        under, search = c.counter(id).kind == SUBMARINE, c.tables.search
        fastest = search.fastest_submarine if under else search.fastest
        if c.counter(id).values.get("speed", 0) > fastest:
            text = f"{c.name(id)} is faster than {fastest}, the fastest speed in the search table."
            faults.append(Fault(text, "ocean.plot", unit=id))
        if placement.turn > c.kit.setup.last_turn:
            faults.append(Fault(f"{c.name(id)} arrives after the last turn.", RULE, unit=id))
        if placement.optional or placement.leaves:
            text = f"{c.name(id)}: this game has no optional or withdrawn units."
            faults.append(Fault(text, RULE, unit=id))
    for side in ENEMY:
        for ships in muster.groups(c, side):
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
    if counter.kind not in VALUES:
        yield f"its kind is {counter.kind!r}, not one of {', '.join(VALUES)}."
        return
    needed = (*VALUES[counter.kind], *(["dogfight"] if "fighter" in counter.traits else []))
    if missing := [name for name in needed if name not in counter.values]:
        yield f"it has no value for {', '.join(missing)}."
    elif max(counter.values.get("range", 0), counter.values.get("speed", 0)) > 30:
        yield "no speed or range is more than 30 hexes."


def _force_faults(c: Ocean, ships: tuple[str, ...]) -> Iterator[Fault]:
    first, name = c.kit.placements[ships[0]], muster.force_name(c, ships[0])
    hexes = c.kit.hexes(first.at)
    where = hexes[0] if hexes else ""

    def fault(text: str, rule: str = RULE, unit: str = ships[0]) -> Fault:
        return Fault(text, rule, where, unit)

    for ship in ships:
        if (c.kit.placements[ship].at, c.kit.placements[ship].turn) != (first.at, first.turn):
            yield fault(
                f"{c.name(ship)} is not with the rest of {name}.", "ocean.task-forces", ship
            )
    if len({c.type(ship) == SUBMARINE for ship in ships}) > 1:
        yield fault(f"{name} mixes submarines and surface ships.", "ocean.task-forces")
    if not hexes or not all(c.kit.hexes(word) for word in first.at.split()):
        yield fault(f"{name} is placed at {first.at!r}, which is no hex or zone.")
    elif c.board.sea.isdisjoint(hexes):
        yield fault(f"{name} is on land at {c.board.name(where)}.", "ocean.movement")
    elif not muster.stations(c, ships):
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


def state_faults(c: Ocean) -> list[Fault]:
    state, faults = c.state, []
    if not c.kit.setup.first_turn <= state.turn <= c.kit.setup.last_turn:
        faults.append(Fault(f"Turn {state.turn} is not on the turn track."))
    for id, ship in state.ships.items():
        force = state.forces.get(ship.force)
        if not 0 <= ship.steps <= c.counter(id).values["steps"] or (ship.force and not ship.steps):
            faults.append(Fault(f"{c.name(id)} has the wrong number of steps.", unit=id))
        elif ship.force and (force is None or force.side != c.side(id)):
            faults.append(Fault(f"{c.name(id)} is in no proper force.", unit=id))
    for id, force in state.forces.items():
        if force.hex not in c.board.sea or not c.ships(id):
            faults.append(Fault(f"{force.name} is aground or empty.", "ocean.movement"))
        elif not c.seas.distances(force.hex).keys() >= set(force.course):
            faults.append(Fault(f"{force.name} has an impossible course.", "ocean.movement"))
    for id, squadron in state.squadrons.items():
        housed = squadron.home in ("", *state.ships) or c.owns(c.side(id), squadron.home)
        if not housed or squadron.steps < 0 or (squadron.home and not squadron.steps):
            faults.append(Fault(f"{c.name(id)} has no proper home or strength.", unit=id))
    return faults
