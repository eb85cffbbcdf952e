"""What can be wrong with a setup, and with a position."""

from collections.abc import Iterator

from straits.rules.core.checks import lacking
from straits.rules.core.components import Placement
from straits.rules.core.errors import Fault
from straits.rules.singapore import bases, sequence, stacking
from straits.rules.singapore.arrivals import ANYWHERE, RULE, entry_hexes
from straits.rules.singapore.campaign import Campaign
from straits.rules.singapore.march import March
from straits.rules.singapore.state import AIR, ARMOUR, COMMONWEALTH, ENEMY, INFANTRY, JAPAN

_GROUND = ("attack", "defence", "movement", "stacking")
VALUES = {INFANTRY: _GROUND, ARMOUR: _GROUND, AIR: ("attack", "defence", "range")}
LAND_ENTRY = "singapore.land-entry"


def setup_faults(c: Campaign) -> list[Fault]:
    """Lays the setup out on `c`, which must not be a game in progress."""
    faults = [*_table_faults(c), *_term_faults(c)]
    for id, counter in c.counters.items():
        if text := lacking(counter, VALUES):
            faults.append(Fault(f"{counter.name}: {text}", unit=id))
    if faults:
        return faults
    sequence.lay_out(c)
    for id in c.state.units:
        placement = c.kit.placements[id]
        found = list(_placement_faults(c, id, placement))
        faults += found
        if not found and not placement.turn and not placement.optional and placement.at in c.board:
            c.put([id], placement.at)
    for side in ENEMY:
        c.state.control.update({hex: side for hex in c.stacks(side) if hex in c.state.control})
    if c.state.control[singapore := c.tables.sites.singapore] == JAPAN:
        faults.append(Fault("Japan holds Singapore already.", "singapore.victory", singapore))
    return [*faults, *_stack_faults(c)]


def _table_faults(c: Campaign) -> Iterator[Fault]:
    sites, boats = c.tables.sites, c.tables.boats
    for terrain in sorted({c.board.terrain(hex) for hex in c.board.land} - set(c.tables.terrain)):
        yield Fault(f"The tables give no cost for the terrain {terrain!r}.", "singapore.terrain")
    for hex in (*sites.land_entry, *boats.coast, *c.board.having("beach"), *c.bases):
        if hex not in c.board.land:
            yield Fault(f"{hex} is an entry, a beach or an airfield, but is not land.", hex=hex)
    for hex in (sites.singapore, sites.strait_staging, boats.found_at, *sites.milestones):
        if hex not in c.board.land or not c.board.places(hex):
            yield Fault(f"The tables need a named place on land at {hex}.")


def _term_faults(c: Campaign) -> Iterator[Fault]:
    terms = c.terms
    island = c.board.spec.hexes.get(c.tables.sites.singapore)
    for hex in (*terms.objectives, *terms.beaches, *terms.force_z, *terms.positions):
        if hex not in c.board.land:
            yield Fault(f"The terms name {hex}, which is not a land hex.")
        elif hex in terms.objectives and not c.board.places(hex):
            yield Fault(f"The objective {hex} has no named place.", "singapore.victory", hex)
        elif hex in terms.beaches and island and c.board.spec.hexes[hex].region == island.region:
            text = f"The beach {hex} is on Singapore island."
            yield Fault(text, "singapore.historical-entry", hex)
    bridges = {x.hexside for ways in c.crossings.values() for x in ways.values() if x.bridged}
    for hexside in sorted(set(terms.blown) - bridges):
        yield Fault(f"There is no bridge at {hexside} to be blown.", "singapore.bridges")
    for side in sorted(terms.replacements.keys() - ENEMY.keys()):
        yield Fault(f"Replacements are given to {side!r}, which is not a side.")


def _placement_faults(c: Campaign, id: str, placement: Placement) -> Iterator[Fault]:
    counter = c.counters[id]

    def fault(text: str, rule: str = RULE, hex: str = "") -> Fault:
        return Fault(f"{counter.name} {text}", rule, hex, id)

    if c.steps(id) < 1:
        yield fault("has lost all its steps.")
    if placement.turn > c.kit.setup.last_turn:
        yield fault(f"arrives on turn {placement.turn}, after the last.")
    if not placement.at and not c.is_air(id):
        yield fault("has no hex to enter at.")
    for word in placement.at.split():
        if word in c.board and word not in c.board.land:
            yield fault(f"is placed at {word}, which is not land.", "singapore.terrain", word)
        elif word != ANYWHERE and not c.kit.hexes(word):
            yield fault(f"is placed at {word!r}, which is no hex, zone or region.")
    hexes = entry_hexes(c, placement, c.kit.setup.last_turn)
    if c.is_air(id):
        if hexes and set(hexes).isdisjoint(c.bases):
            yield fault(f"has no airfield at {placement.at}.", bases.RULE, hexes[0])
    elif counter.side == JAPAN and placement.turn:
        overland, sites = placement.by != "sea", c.tables.sites
        allowed = sites.land_entry if overland else c.board.having("beach")
        if overland and "guard" not in counter.traits:
            yield fault("is not of the Imperial Guard, so must enter by sea.", LAND_ENTRY)
        elif wrong := [hex for hex in hexes if hex not in allowed]:
            way = f"overland only at {', '.join(allowed)}" if overland else "by sea only at a beach"
            yield fault(f"enters {way}, not at {wrong[0]}.", LAND_ENTRY, wrong[0])


def _stack_faults(c: Campaign) -> Iterator[Fault]:
    passing = {unit for step in c.pending if isinstance(step, March) for unit in step.units}
    for side in ENEMY:
        for hex, units in c.stacks(side).items():
            excess = stacking.excess(c, [unit for unit in units if unit not in passing])
            # A game can be given up while a unit is passing through a full hex.
            if excess and not c.state.result:
                yield Fault(f"{c.board.name(hex)} holds {excess}.", stacking.RULE, hex)
            if side == JAPAN and hex in c.stacks(COMMONWEALTH):
                yield Fault(f"Both sides have units at {c.board.name(hex)}.", stacking.RULE, hex)
        for hex, units in c.stacks(side, air=True).items():
            name, limit = c.board.name(hex), c.tables.air.base_capacity
            if hex not in c.bases or c.state.control[hex] != side:
                yield Fault(f"The aircraft at {name} have no friendly base.", bases.RULE, hex)
            elif len(units) > limit:
                text = f"{name} holds {len(units)} air units, and the limit is {limit}."
                yield Fault(text, bases.RULE, hex)


def state_faults(c: Campaign) -> list[Fault]:
    faults = []
    if not c.kit.setup.first_turn <= c.state.turn <= c.kit.setup.last_turn:
        faults.append(Fault(f"Turn {c.state.turn} is not on the turn track."))
    places = {place.hex for place in c.board.spec.places.values()} & c.board.land
    faults += (Fault(f"Nobody holds {hex}.") for hex in sorted(places - c.state.control.keys()))
    for id, unit in c.state.units.items():
        if id not in c.counters:
            faults.append(Fault(f"The unit {id!r} has no counter."))
        elif (unit.hex in c.board.land) != (unit.status == "map") or (
            unit.hex and unit.status != "map"
        ):
            faults.append(Fault(f"{c.names([id])} is in no proper place.", unit=id))
        elif (unit.beach in c.board.land) != (unit.status == "offshore"):
            faults.append(Fault(f"{c.names([id])} is off no proper beach.", unit=id))
        elif unit.lost < 0 or (c.steps(id) < 1) != (unit.status == "lost"):
            faults.append(Fault(f"{c.names([id])} has the wrong number of steps.", unit=id))
    return faults or list(_stack_faults(c))
