"""The counters that one side sees."""

from collections.abc import Iterator

from msgspec.structs import replace

from straits.rules.core.components import Kit
from straits.rules.core.rules import Stock
from straits.rules.core.sides import ALLIES, JAPAN
from straits.rules.core.views import Face, UnitView
from straits.rules.core.words import counted
from straits.rules.leyte import air, movement
from straits.rules.leyte.gulf import Gulf
from straits.rules.leyte.state import AIR, DUMMY, SPEEDS, TARGETS
from straits.rules.naval import plot
from straits.rules.naval.state import SUBMARINE, Contact
from straits.rules.naval.views import (
    base_counter,
    base_id,
    contact_face,
    course_note,
    face,
)


def _short(pace: str, letters: int = 8) -> str:
    """As a counter has room for it."""
    short = {"standard": "std", "very slow": "v.slow", "damaged": "dmg"}
    return short.get(pace, pace) if len(pace) > letters else pace


def faces(kit: Kit, id: str) -> tuple[Face, ...]:
    counter = kit.counters[id]
    if counter.kind == AIR:
        return (face(kit, counter, f"range {counter.values.get('range', 0)}"),)
    pace = _short(SPEEDS.get(counter.values.get("speed", 0), ""))
    front = face(kit, counter, counter.kind if counter.kind in (SUBMARINE, DUMMY) else pace)
    if counter.values.get("steps", 0) < 2:
        return (front,)
    return front, face(kit, counter, "damaged", reverse=True)


def units(c: Gulf, side: str) -> Iterator[UnitView]:
    """The Allies hide nothing. They see Japan's ships only in battle, or once sunk."""
    state = c.state
    known = (JAPAN, ALLIES) if side == JAPAN else (ALLIES,)
    if side == ALLIES:
        yield from (_marker(c, number, hex) for number, hex in state.shown.items())
    for owner in known:
        yield from (_force(c, id) for id in c.forces(owner))
        homes = {state.squadrons[id].home for id in c.squadrons(owner)}
        yield from (_base(c, owner, hex) for hex in c.bases if hex in homes)
    fighting = state.battle.ships[JAPAN] if state.battle else []
    for id, ship in state.ships.items():
        if c.side(id) in known:
            if ship.force or c.type(id) != DUMMY:
                yield _ship(c, id, ship.force)
        elif id in fighting or (not ship.steps and c.type(id) != DUMMY):
            yield _ship(c, id, marker_id(state.markers[ship.force]) if ship.force else "")
    yield from (_air_unit(c, id) for id in state.squadrons if c.side(id) in known)


def marker_id(number: int) -> str:
    return f"marker:{number}"


def _tally(known: Contact) -> str:
    """The chief type, and how many others: 5 BB +2."""
    others = known.total - known.counts[0]
    return f"{known.counts[0]} {known.types[0]}" + (f" +{others}" if others else "")


def _marker(c: Gulf, number: int, hex: str) -> UnitView:
    known = next((k for k in c.state.contacts.get(ALLIES, ()) if k.name == str(number)), None)
    types, values = (known.types, _tally(known)) if known else ((), "?")
    notes = (
        (plot.describe(known), f"By {known.source}, {c.when(known.turn)}")
        if known
        else ("Not identified",)
    )
    return UnitView(
        marker_id(number),
        f"Marker {number}",
        JAPAN,
        "contact",
        hex,
        contact_face(JAPAN, f"Marker {number}", types, values),
        notes=notes,
        badges=("face-down",),
    )


def slowest(c: Gulf, force: str) -> str:
    paces = {c.pace(ship) for ship in c.ships(force)}
    return max(paces, key=movement.PACES.index)


def _force(c: Gulf, id: str) -> UnitView:
    force, ships = c.state.forces[id], c.real_ships([id])
    values = (
        f"{len(ships)} {_short(slowest(c, id), 4)}"
        if ships and not c.is_submarine(id)
        else c.type(c.flagship(id))
    )
    notes = [f"{counted(len(ships), 'counter')}, {slowest(c, id)}" if ships else "A dummy"]
    notes.append(course_note(c, force))
    if number := c.state.markers.get(id):
        notes.append(f"The Allies see marker {number}")
    shown = face(c.kit, c.counter(c.flagship(id)), values, force.name)
    return UnitView(id, force.name, force.side, "force", force.hex, shown, notes=tuple(notes))


def _base(c: Gulf, side: str, hex: str) -> UnitView:
    here = [id for id in c.squadrons(side, hex) if air.is_ashore(c, id)]
    name = next(place.name for place in c.board.places(hex) if "airfield" in place.has)
    note = counted(len(here), "air unit")
    return base_counter(c.kit, c.counter(here[0]), hex, name, len(here), note)


def _unit(c: Gulf, id: str, shown: Face, hex: str, within: str, gone: str, *notes: str) -> UnitView:
    counter, turn = c.counter(id), c.kit.placement(id).turn
    due = not hex and turn > c.state.turn
    return UnitView(
        id,
        counter.name,
        counter.side,
        counter.kind,
        hex or None,
        shown,
        formation=c.kit.sheet.formations[counter.formation].name,
        box="" if hex else "To arrive" if due else gone,
        arrives=turn if due else None,
        notes=notes if hex else (),
        within=within,
    )


def _ship(c: Gulf, id: str, within: str) -> UnitView:
    force = c.state.forces.get(c.force_of(id))
    shown = faces(c.kit, id)[-1 if c.damaged(id) else 0]
    note = f"{c.pace(id).capitalize()}, {counted(c.value(id, 'points'), 'point')}"
    return _unit(c, id, shown, force.hex if force else "", within, "Sunk", note)


def _air_unit(c: Gulf, id: str) -> UnitView:
    squadron, hex = c.state.squadrons[id], c.station(id)
    ashore = air.is_ashore(c, id)
    flown = squadron.flown == c.state.turn if ashore else id in c.state.launched
    notes = [f"Range {c.range(id)}, extended {air.reach(c, id)}"]
    if c.side(id) == JAPAN:
        notes.append(f"Attacks: {squadron.target or TARGETS[0]}")
    within = "" if not hex else base_id(hex) if ashore else squadron.home
    return _unit(
        c, id, replace(faces(c.kit, id)[0], reverse=flown), hex, within, "Destroyed", *notes
    )


def stock(kit: Kit) -> list[Stock]:
    """The markers for play on paper."""
    return [
        *(Stock(f"Marker/{n}", 1, JAPAN) for n in range(1, kit.tables["markers"] + 1)),
        *(Stock(f"Force/{n}", 1, ALLIES) for n in range(1, 9)),
        Stock("Beach-/head", 1, ALLIES),
    ]
