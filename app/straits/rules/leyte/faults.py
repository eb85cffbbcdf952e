"""What can be wrong with a setup."""

from collections.abc import Iterator

from straits.rules.core.checks import lacking
from straits.rules.core.components import Counter
from straits.rules.core.errors import Fault
from straits.rules.core.sides import ALLIES, ENEMY, JAPAN
from straits.rules.leyte import markers, movement, sequence
from straits.rules.leyte.gulf import Gulf
from straits.rules.leyte.orders import FORCES, SET_UP
from straits.rules.leyte.state import AIR, CARRIERS, DUMMY, SHIP_TYPES, SPEEDS
from straits.rules.naval import muster
from straits.rules.naval.state import SUBMARINE

VALUES = {**dict.fromkeys(SHIP_TYPES, ("steps", "speed", "points")), AIR: ("steps", "range")}


def setup_faults(c: Gulf) -> list[Fault]:
    """Lays the setup out on `c`, which must not be a game in progress."""
    faults = list(_table_faults(c))
    for id, counter in c.kit.counters.items():
        faults += (Fault(f"{counter.name}: {text}", unit=id) for text in _counter_faults(counter))
    if faults:
        return faults
    sequence.lay_out(c)
    faults += muster.unit_faults(c, SET_UP)
    for side in ENEMY:
        for ships in muster.groups(c, side):
            faults += muster.force_faults(c, ships, SET_UP, FORCES, movement.RULE)
    surface = [ships for ships in muster.groups(c, JAPAN) if c.type(ships[0]) != SUBMARINE]
    if len(surface) > c.tables.markers:
        text = f"Japan has {len(surface)} surface forces, and only {c.tables.markers} markers."
        faults.append(Fault(text, markers.RULE))
    return [*faults, *_air_faults(c)]


def _table_faults(c: Gulf) -> Iterator[Fault]:
    tables = c.tables
    for id in (*tables.bases, *tables.points.sites, *tables.troops_land):
        if id not in c.board.spec.places:
            yield Fault(f"The tables name {id!r}, which is no place on the map.")
    for type in SHIP_TYPES:
        if type not in tables.columns:
            yield Fault(f"The tables give no target column for {type}.")
    for hex in (hex for course in c.terms.courses.values() for hex in course.split()):
        if hex not in c.board.sea:
            yield Fault(f"The terms name {hex}, which is not a sea hex.")


def _counter_faults(counter: Counter) -> Iterator[str]:
    values = counter.values
    if fault := lacking(counter, VALUES):
        yield fault
    elif (counter.kind == AIR) != ("range" in values):
        yield "only air units have a range."
    elif counter.kind != AIR and values["speed"] not in SPEEDS:
        yield "its speed is 1 (very slow) to 4 (fast)."
    elif values["steps"] not in (1, 2):
        yield "it has 1 or 2 steps."
    elif counter.kind == DUMMY and counter.side == ALLIES:
        yield "only Japan has dummies."


def _air_faults(c: Gulf) -> Iterator[Fault]:
    for id in c.state.squadrons:
        home, side = c.kit.placements[id].at, c.side(id)
        aboard = home in c.state.ships and c.side(home) == side and c.type(home) in CARRIERS
        if not aboard and not (home in c.airfields and c.owns(side, home)):
            text = f"{c.name(id)} is placed at {home!r}, which is no friendly airfield or carrier."
            yield Fault(text, SET_UP, home if home in c.board else "", id)
