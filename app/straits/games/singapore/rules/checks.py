"""Finds what is wrong with a setup, or with a position, and the values that play would ignore."""

from collections.abc import Iterator
from itertools import pairwise

from straits.games.singapore.rules import sequence
from straits.games.singapore.rules.arrivals import entry_hexes
from straits.games.singapore.rules.context import SingaporeContext
from straits.games.singapore.rules.lookups import ANYWHERE
from straits.games.singapore.rules.state import AIR, ARMOUR, ENEMY, INFANTRY, JAPAN
from straits.rules.engine import ignored
from straits.rules.engine.checks import counter_fault
from straits.rules.engine.components import Counter, Placement
from straits.rules.engine.errors import Fault
from straits.rules.engine.ignored import CounterUses, IgnoredValue, no_effect, turns_not_played
from straits.rules.engine.words import counted
from straits.rules.land import checks
from straits.rules.land.combat_results import column_value

_GROUND = ("attack", "defence", "movement", "stacking")
VALUES = {INFANTRY: _GROUND, ARMOUR: _GROUND, AIR: ("attack", "defence", "range")}
LAND_ENTRY = "singapore.land-entry"


def setup_faults(ctx: SingaporeContext) -> list[Fault]:
    """Finds a setup's faults by laying it out on `ctx`, which must not be a game in progress."""
    faults = [*_table_faults(ctx), *_term_faults(ctx)]
    for id, counter in ctx.counters.items():
        if text := counter_fault(counter, VALUES):
            faults.append(Fault(f"{counter.name}: {text}", unit=id))
    if faults:
        return faults
    sequence.lay_out(ctx)
    for id in ctx.state.units:
        placement = ctx.data.placements[id]
        if found := list(_placement_faults(ctx, id, placement)):
            faults += found
        elif checks.is_fixed(ctx, placement):
            ctx.put([id], placement.at)
    for side in ENEMY:
        ctx.state.control |= {hex: side for hex in ctx.stacks(side) if hex in ctx.state.control}
    if ctx.state.control[singapore := ctx.tables.sites.singapore] == JAPAN:
        faults.append(Fault("Japan holds Singapore already.", "singapore.victory", singapore))
    return [*faults, *checks.stack_faults(ctx)]


def _table_faults(ctx: SingaporeContext) -> Iterator[Fault]:
    sites, boats = ctx.tables.sites, ctx.tables.boats
    for terrain in sorted(set(map(ctx.board.terrain, ctx.board.land)) - set(ctx.tables.terrain)):
        yield Fault(f"The tables give no cost for the terrain {terrain!r}.", "singapore.terrain")
    for hex in (*sites.land_entry, *boats.coast, *ctx.board.hexes_with("beach"), *ctx.bases):
        if hex not in ctx.board.land:
            yield Fault(f"{hex} is an entry, a beach or an airfield, but is not land.", hex=hex)
    for hex in (sites.singapore, sites.strait_staging, boats.found_at, *sites.milestones):
        if hex not in ctx.board.land or not ctx.board.places(hex):
            yield Fault(f"The tables need a named place on land at {hex}.")


def _term_faults(ctx: SingaporeContext) -> Iterator[Fault]:
    terms = ctx.terms
    island = ctx.board.spec.hexes.get(ctx.tables.sites.singapore)
    places = [*terms.objectives, *terms.round_objectives, *filter(None, [terms.reservoirs])]
    for hex in (*places, *terms.beaches, *terms.force_z, *terms.positions):
        if hex not in ctx.board.land:
            yield Fault(f"The terms name {hex}, which is not a land hex.")
        elif hex in places and not ctx.board.places(hex):
            yield Fault(f"The objective {hex} has no named place.", "singapore.victory", hex)
        elif hex in terms.beaches and island and ctx.board.spec.hexes[hex].region == island.region:
            text = f"The beach {hex} is on Singapore island."
            yield Fault(text, "singapore.historical-entry", hex)
    bridges = {x.hexside for ways in ctx.crossings.values() for x in ways.values() if x.bridged}
    for hexside in sorted(set(terms.blown) - bridges):
        yield Fault(f"There is no bridge at {hexside} to be blown.", "singapore.bridges")
    for side in sorted(terms.replacements.keys() - ENEMY.keys()):
        yield Fault(f"Replacements are given to {side!r}, which is not a side.")


def _placement_faults(ctx: SingaporeContext, id: str, placement: Placement) -> Iterator[Fault]:
    counter, hexes = ctx.counters[id], entry_hexes(ctx, placement, ctx.data.setup.last_turn)

    def fault(text: str, hex: str = "") -> Fault:
        return Fault(f"{counter.name} {text}", LAND_ENTRY, hex, id)

    yield from checks.placement_faults(ctx, id, hexes, [ANYWHERE])
    if counter.side == JAPAN and placement.turn and not ctx.is_air(id):
        overland, sites = placement.by != "sea", ctx.tables.sites
        allowed = sites.land_entry if overland else ctx.board.hexes_with("beach")
        if overland and "guard" not in counter.traits:
            yield fault("is not of the Imperial Guard, so must enter by sea.")
        elif wrong := [hex for hex in hexes if hex not in allowed]:
            way = f"overland only at {', '.join(allowed)}" if overland else "by sea only at a beach"
            yield fault(f"enters {way}, not at {wrong[0]}.", wrong[0])


def state_faults(ctx: SingaporeContext) -> list[Fault]:
    places = {place.hex for place in ctx.board.spec.places.values()} & ctx.board.land
    faults = list(checks.unit_faults(ctx, places))
    for id, unit in ctx.state.units.items():
        if id in ctx.counters and (unit.beach in ctx.board.land) != (unit.status == "offshore"):
            faults.append(Fault(f"{ctx.name(id)} is off no proper beach.", unit=id))
    return faults or list(checks.stack_faults(ctx))


def ignored_values(ctx: SingaporeContext) -> Iterator[IgnoredValue]:
    yield from _in_terms(ctx)
    yield from checks.ignored_in_placements(ctx)
    for id, placement in () if ctx.terms.beaches else ctx.data.placements.items():
        if ANYWHERE in placement.at.split():
            cause = f"{ANYWHERE!r} means any of terms.beaches, and there are none."
            yield IgnoredValue(("units", id, "at"), cause, id)
    yield from ignored.in_counters(ctx.data, VALUES, _uses)
    yield from _in_tables(ctx)


def _uses(counter: Counter) -> CounterUses:
    values = VALUES[counter.kind]
    traits = ["fighter"] if counter.kind == AIR else ["guard"] if counter.side == JAPAN else []
    return CounterUses(values, [name for name in values if name != "stacking"], traits)


def _in_terms(ctx: SingaporeContext) -> Iterator[IgnoredValue]:
    terms, setup, board = ctx.terms, ctx.data.setup, ctx.board
    turns = setup.last_turn - setup.first_turn + 1
    # From turn 1, a longer list means what it seems to.
    if setup.first_turn > 1 and len(terms.fall) > turns:
        cause = f"its first entry is for turn {setup.first_turn}, and the game has only"
        yield IgnoredValue(("terms", "fall"), f"{cause} {counted(turns, 'turn')}.")
    regions = {hex.region for hex in board.spec.hexes.values() if len(hex.region.split()) == 1}
    for word in terms.japan_holds.split():
        keys = "terms", "japan_holds"
        if word in board and not (word in board.land and board.places(word)):
            yield IgnoredValue(keys, no_effect(f"{word} has no place to hold"), hex=word)
        elif word not in setup.zones and not ctx.data.hexes(word):
            yield ignored.unknown(keys, "hex, zone or region", word, [*setup.zones, *regions])
    for side, due in terms.replacements.items():
        yield from turns_not_played(("terms", "replacements", side), due, setup)
    used = any(ANYWHERE in placement.at.split() for placement in ctx.data.placements.values())
    for hex, opens in terms.beaches.items():
        if not used:
            cause = no_effect(f"no unit is placed at {ANYWHERE!r}")
            yield IgnoredValue(("terms", "beaches", hex), cause, leftover=True)
        elif opens > setup.last_turn:
            yield from turns_not_played(("terms", "beaches", hex), [opens], setup)
    for hex in terms.force_z:
        if hex in board.land and hex not in board.hexes_with("beach"):
            yield IgnoredValue(("terms", "force_z"), f"{board.title(hex)} has no beach.", hex=hex)


def _in_tables(ctx: SingaporeContext) -> Iterator[IgnoredValue]:
    land = [id for id, terrain in ctx.board.spec.terrain.items() if terrain.land]
    yield from ignored.unknown_keys(("tables", "terrain"), "land terrain", ctx.tables.terrain, land)
    for left, right in pairwise(ctx.tables.combat.columns):
        if column_value(left) >= column_value(right):
            cause = f"the odds rise from left to right, but {right} follows {left}."
            yield IgnoredValue(("tables", "combat", "columns"), cause)
