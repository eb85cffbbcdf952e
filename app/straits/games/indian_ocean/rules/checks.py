"""Finds what is wrong with an Indian Ocean setup, and the values that play would ignore."""

from collections.abc import Iterator

from straits.games.indian_ocean.rules import deployment, missions, raiding, strike_table
from straits.games.indian_ocean.rules.context import OceanContext
from straits.games.indian_ocean.rules.state import (
    AIR,
    BOMBERS,
    CONVOY,
    DESTROYERS,
    FREE_SEARCH,
    ROLES,
    SHIP_TYPES,
)
from straits.rules.engine import ignored
from straits.rules.engine.checks import counter_fault
from straits.rules.engine.components import Counter
from straits.rules.engine.errors import Fault
from straits.rules.engine.ignored import CounterUses, IgnoredValue, no_effect, unknown, unknown_keys
from straits.rules.engine.words import counted
from straits.rules.naval import deployment as naval
from straits.rules.naval import ignored as naval_ignored
from straits.rules.naval.context import is_squadron
from straits.rules.naval.sides import ALLIES, ENEMY
from straits.rules.naval.state import SUBMARINE

VALUES = {
    **dict.fromkeys(SHIP_TYPES, ("steps", "speed", "points")),
    **dict.fromkeys((AIR, FREE_SEARCH), ("steps", "range")),
}
RULE = deployment.RULE


def setup_faults(ctx: OceanContext) -> list[Fault]:
    """Lays the setup out on `ctx`, which must not be a game in progress."""
    if faults := [*_table_faults(ctx), *naval.counter_faults(ctx, _counter_fault)]:
        return faults
    deployment.create_state(ctx)
    faults += naval.unit_faults(ctx, RULE)
    for id in ctx.state.ships:
        search = ctx.tables.search
        fastest = search.fastest_submarine if ctx.type(id) == SUBMARINE else search.fastest
        if ctx.counter(id).values["speed"] > fastest:
            text = f"cannot be faster than {fastest}, the fastest speed in the search table."
            faults.append(Fault(f"{ctx.name(id)} {text}", "ocean.plot", unit=id))
    for side in ENEMY:
        for ships in naval.setup_forces(ctx, side):
            faults += _force_faults(ctx, ships)
    return [*faults, *_squadron_faults(ctx), *_term_faults(ctx)]


def _table_faults(ctx: OceanContext) -> Iterator[Fault]:
    spec = ctx.board.spec
    for id in ctx.tables.bases:
        if id not in spec.places:
            yield Fault(f"The tables name a base {id!r}, which is no place on the map.")
    for id in ctx.tables.lanes:
        if id not in spec.routes:
            yield Fault(f"The tables name a lane {id!r}, which is no route on the map.")
    for type in SHIP_TYPES:
        if type not in ctx.tables.surface.columns:
            yield Fault(f"The tables give no target column for {type}.")
    for role in ROLES[1:]:
        if role not in ctx.tables.air.attack:
            yield Fault(f"The tables have no air attack for {role} bombers.")
    if ctx.data.options[strike_table.OPTION] and ctx.host is None:
        yield Fault("The cards of Carrier strike are missing.", strike_table.RULE)


def _counter_fault(counter: Counter) -> str:
    if fault := counter_fault(counter, VALUES, ["dogfight"] if "fighter" in counter.traits else []):
        return fault
    furthest = max(counter.values.get("range", 0), counter.values.get("speed", 0))
    return "no speed or range is more than 30 hexes." if furthest > 30 else ""


def _force_faults(ctx: OceanContext, ships: tuple[str, ...]) -> Iterator[Fault]:
    first, name = ctx.data.placements[ships[0]], naval.force_name(ctx, ships[0])
    hexes = ctx.data.hexes(first.at)
    where = hexes[0] if hexes else ""
    yield from naval.force_faults(ctx, ships, RULE, "ocean.task-forces", "ocean.movement")
    if ctx.setup_hexes(ships[0]) and not deployment.start_hexes(ctx, ships):
        text = f"{name} cannot be set up where it could raid, at {ctx.board.name(where)}."
        yield Fault(text, raiding.BOATS, where, ships[0])
    for order, value in ctx.terms.orders.get(name, {}).items():
        if value not in ctx.orders_for(ships[0]).get(order, ()):
            text = f"{name} cannot have the standing order {order} = {value!r}."
            yield Fault(text, "ocean.orders", where, ships[0])


def _squadron_faults(ctx: OceanContext) -> Iterator[Fault]:
    for id, squadron in ctx.state.squadrons.items():
        home, side = ctx.data.placements[id].at, ctx.side(id)
        aboard = home in ctx.state.ships and ctx.side(home) == side and ctx.type(home) != SUBMARINE
        if aboard or ctx.owns(side, home):
            squadron.home = home
        else:
            text = f"cannot be placed at {home!r}, which is no friendly base or ship in play."
            yield Fault(f"{ctx.name(id)} {text}", RULE, home if home in ctx.board else "", id)
        if aboard and ctx.role(id) and not ctx.has_trait(id, "carrier"):
            yield Fault(f"{ctx.name(id)} cannot fly from a ship.", missions.RELOCATION, unit=id)
        if squadron.bearing and ctx.role(id) == "fighter":
            yield Fault(f"{ctx.name(id)} cannot search, being fighters.", "ocean.search", unit=id)
    for home in sorted({squadron.home for squadron in ctx.state.squadrons.values()} - {""}):
        ashore = home in ctx.bases
        hangar = 0 if ashore else ctx.counter(home).values.get("hangar", 0)
        limit = missions.capacity(ctx, home) if ashore else hangar
        if (steps := missions.steps_based(ctx, home)) > limit:
            name = ctx.board.title(home) if ashore else ctx.name(home)
            text = f"{name} can hold {counted(limit, 'air step')}, not {steps}."
            yield Fault(text, missions.RELOCATION, home if ashore else "", "" if ashore else home)


def _term_faults(ctx: OceanContext) -> Iterator[Fault]:
    terms = ctx.terms
    waypoints = (hex for course in terms.courses.values() for hex in course.split())
    guard = [terms.guard.hex] if terms.guard else []
    for hex in (*waypoints, *terms.destinations.values(), *guard):
        if hex not in ctx.board.sea:
            yield Fault(f"The terms name hex {hex}, which is not a sea hex.")
    for hex in terms.squalls:
        if hex not in ctx.board:
            yield Fault(f"A squall cannot be at {hex!r}, which is no hex.", "ocean.weather")
    for id in terms.destinations:
        if id in ctx.state.ships and ctx.type(id) != CONVOY:
            text = f"{ctx.name(id)} cannot have a destination, not being a convoy."
            yield Fault(text, "ocean.convoys", unit=id)


_NEVER = 9
"""The need against the shore, where a table gives none."""


def ignored_values(ctx: OceanContext) -> Iterator[IgnoredValue]:
    yield from _in_terms(ctx)
    yield from naval_ignored.in_placements(ctx.data)
    yield from _in_squadrons(ctx)
    yield from ignored.in_counters(ctx.data, VALUES, _uses)
    yield from _in_tables(ctx)


def _uses(counter: Counter) -> CounterUses:
    needed, allied = VALUES[counter.kind], counter.side == ALLIES
    if counter.kind not in SHIP_TYPES:
        role = next((role for role in ROLES if role in counter.traits), "")
        values = ["dogfight"] if role == "fighter" else ["skill"] if role else []
        night = ["night-search", "night-attack"] if allied else ["night-search"]
        traits = [*([role] if role else ROLES), "carrier", *night]
        return CounterUses((*needed, *values), (), tuple(traits))
    if counter.kind == SUBMARINE:
        changing = ["fuel", "water", "shots"]
        values, traits = changing, ["ace", "dutch"] if allied else ["ace"]
    else:
        changing = ["fuel", "water", "torpedo"]
        values, traits = [*changing, "hangar"], ["force-a"]
    reduced = ("speed", *changing) if counter.values.get("steps", 0) > 1 else ()
    return CounterUses((*needed, *values), reduced, (*traits, "house-points"))


def _in_squadrons(ctx: OceanContext) -> Iterator[IgnoredValue]:
    for id, placement in ctx.data.placements.items():
        counter, hex = ctx.data.counters[id], placement.at
        needs_airfield = is_squadron(counter) and counter.kind != FREE_SEARCH
        if needs_airfield and hex in ctx.bases.keys() - ctx.airfields:
            cause = f"{counter.name} cannot fly from {ctx.board.name(hex)}, which has no airfield."
            yield IgnoredValue(("units", id, "at"), cause, id, hex)


def _in_terms(ctx: OceanContext) -> Iterator[IgnoredValue]:
    terms, data = ctx.terms, ctx.data
    yield from naval_ignored.in_courses(ctx, terms.courses)
    yield from unknown_keys(("terms", "orders"), "force", terms.orders, naval_ignored.forces(data))
    squadrons = dict.fromkeys(id for id, counter in data.counters.items() if is_squadron(counter))
    convoys = dict.fromkeys(id for id, counter in data.counters.items() if counter.kind == CONVOY)
    for key, what, named, known in (
        ("searches", "squadron", terms.searches, squadrons),
        ("destinations", "convoy", terms.destinations, convoys),
    ):
        yield from unknown_keys(("terms", key), what, named, known)
        for id in (id for id in named if id in known and id not in data.placements):
            cause = no_effect(f"{data.counters[id].name} is not in play")
            yield IgnoredValue(("terms", key, id), cause, id, leftover=True)
    bombers = [id for id in squadrons if ctx.role(id) in BOMBERS]
    for id in (id for id in terms.armed_for_land if id not in bombers):
        yield unknown(("terms", "armed_for_land"), "squadron of bombers", id, bombers)
    for id, objective in terms.objectives.items():
        keys = "terms", "objectives", id
        if objective.cover and not terms.guard:
            yield IgnoredValue((*keys, "cover"), "cover is counted only with terms.guard.")
        if not (objective.at_least or objective.cover) and objective.enemy_at_most is None:
            yield IgnoredValue(keys, "with neither at_least nor enemy_at_most, it is always met.")
            continue
        own, limits_enemy = objective.side == ALLIES, objective.enemy_at_most is not None
        counts_japan = limits_enemy if own else objective.at_least
        if objective.deed == "guard" and (counts_japan or not terms.guard):
            cause = "the deed 'guard' is counted only for the Allies, and only with terms.guard."
            yield IgnoredValue((*keys, "deed"), cause)


def _in_tables(ctx: OceanContext) -> Iterator[IgnoredValue]:
    tables, spec = ctx.tables, ctx.board.spec
    yield from naval_ignored.in_bases(ctx.data, tables.bases)
    for id, base in tables.bases.items():
        if base.worth and id in spec.places and spec.places[id].hex not in ctx.ports:
            cause = no_effect(f"{spec.places[id].name} has no port to hit")
            yield IgnoredValue(("tables", "bases", id, "worth"), cause, leftover=True)
    afloat = [type for type in SHIP_TYPES if type != SUBMARINE]
    flak = tables.flak.quarters
    by_steps = [type for type in afloat if type not in DESTROYERS]
    for keys, what, named, known in (
        (("air", "attack"), "kind of bomber", tables.air.attack, ROLES[1:]),
        (("flak", "quarters"), "type with flak by its steps called", flak, by_steps),
        (("surface", "columns"), "type of ship", tables.surface.columns, SHIP_TYPES),
        (("surface", "gunnery"), "type of surface ship", tables.surface.gunnery, afloat),
    ):
        yield from unknown_keys(("tables", *keys), what, named, known)
    rows = {("surface", "gunnery", type): row for type, row in tables.surface.gunnery.items()}
    for row, needs in (*rows.items(), (("submarines", "torpedo"), tables.submarines.torpedo)):
        if needs.shore != _NEVER:
            cause = no_effect("ships never fire at the shore")
            yield IgnoredValue(("tables", *row, "shore"), cause)
    regions = sorted({hex.region for hex in spec.hexes.values()} - {""})
    for region in (region for region in tables.raiding.regions if region not in regions):
        yield unknown(("tables", "raiding", "regions"), "region", region, regions)
