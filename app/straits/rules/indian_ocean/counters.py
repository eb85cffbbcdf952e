"""The counters that one side sees."""

from collections.abc import Iterator

from msgspec.structs import replace

from straits.rules.core.components import Kit
from straits.rules.core.rules import Stock
from straits.rules.core.sides import ENEMY, SIDES
from straits.rules.core.views import Face, UnitView
from straits.rules.core.words import counted
from straits.rules.indian_ocean import clock, missions, sailing
from straits.rules.indian_ocean.ocean import Ocean
from straits.rules.indian_ocean.state import CONVOY, DESTROYER, FLOTILLA, FREE_SEARCH
from straits.rules.naval import plot
from straits.rules.naval.fleets import flies
from straits.rules.naval.state import Contact
from straits.rules.naval.views import (
    SYMBOLS,
    base_counter,
    base_id,
    contact_face,
    course_note,
    face,
)

_QUALITY = ("exact", "exact", "true types and total", "total within 1", "total within 2")


def faces(kit: Kit, id: str) -> tuple[Face, ...]:
    counter = kit.counters[id]
    steps, last = counter.values.get("steps", 1), "range" if flies(counter) else "speed"
    front = face(kit, counter, f"{steps}-{counter.values.get(last, 0)}")
    if steps < 2:
        return (front,)
    hurt = (counter.values | counter.reduced).get(last, 0)
    return front, face(kit, counter, f"{steps - 1}-{hurt}", reverse=True)


def units(c: Ocean, side: str) -> Iterator[UnitView]:
    yield from (_contact(c, side, contact) for contact in c.state.contacts.get(side, ()))
    yield from (_force(c, id) for id in c.forces(side))
    homes = {c.state.squadrons[id].home for id in c.squadrons(side)}
    yield from (_base(c, side, hex) for hex in c.bases if hex in homes)
    yield from (_ship(c, id) for id in c.state.ships if c.side(id) == side)
    yield from (_squadron(c, id) for id in c.state.squadrons if c.side(id) == side)


def _contact(c: Ocean, side: str, contact: Contact) -> UnitView:
    age = (c.state.turn - contact.turn) * clock.HOURS_A_TURN
    total = f"{'~' * (contact.quality > 2)}{contact.total} · " if contact.total else ""
    when = f"{age}h" if age else "now"
    shown = contact_face(ENEMY[side], contact.name, contact.types, total + when)
    notes = [
        plot.describe(contact).capitalize() if not contact.total else plot.describe(contact),
        f"By {contact.source}, {f'{age} hours ago' if age else 'this turn'}",
    ]
    if contact.passing:
        notes.append("Seen passing through")
    if quality := contact.quality:
        grade = _QUALITY[quality] if quality < len(_QUALITY) else "may mislead"
        notes.append(f"Quality {quality}: {grade}")
    return UnitView(
        f"contact:{contact.name}",
        f"Contact {contact.name}",
        ENEMY[side],
        "contact",
        contact.hex,
        shown,
        notes=tuple(notes),
        badges=("stale",) if age else (),
    )


def _force(c: Ocean, id: str) -> UnitView:
    force, ships = c.state.forces[id], c.by_worth(c.ships(id))
    hulls, speed = sum(map(c.hulls, ships)), sailing.top_speed(c, id)
    shown = face(c.kit, c.counter(ships[0]), f"{hulls}-{speed}", force.name)
    if force.shadowing:
        doing = "Shadowing"
    elif force.berthed and not force.course:
        doing = "In port"
    else:
        doing = course_note(c, force)
    notes = f"{counted(hulls, 'ship')}, speed {speed}", doing
    return UnitView(id, force.name, force.side, "force", force.hex, shown, notes=notes)


def _base(c: Ocean, side: str, hex: str) -> UnitView:
    here = [id for id in c.squadrons(side, hex) if c.state.squadrons[id].home == hex]
    name = c.board.places(hex)[0].name
    note = f"{counted(missions.housed(c, hex), 'air step')}, of {missions.capacity(c, hex)} at most"
    return base_counter(c.kit, c.counter(here[0]), hex, name, c.steps(here), note)


def _off_the_map(c: Ocean, id: str, steps: int, gone: str) -> tuple[str, int | None]:
    """The box that a unit is in, and the turn on which it will arrive."""
    turn = c.kit.placement(id).turn
    if not steps:
        return gone, None
    return ("To arrive", turn) if turn > c.state.turn else ("Not on the chart", None)


def _ship(c: Ocean, id: str) -> UnitView:
    ship, counter, type = c.state.ships[id], c.counter(id), c.type(id)
    hurt = type not in (FLOTILLA, CONVOY, DESTROYER) and c.damaged(id)
    shown = face(c.kit, counter, f"{ship.steps}-{sailing.ship_speed(c, id)}", reverse=hurt)
    if ship.counter != id:
        shown = replace(shown, symbol=SYMBOLS[DESTROYER], label=f"DD {id.rpartition('+')[2]}")
    force = c.state.forces.get(ship.force)
    box, arrives = ("", None) if force else _off_the_map(c, id, ship.steps, "Sunk")
    return UnitView(
        id,
        c.name(id),
        counter.side,
        type,
        force.hex if force else None,
        shown,
        formation=c.kit.sheet.formations[counter.formation].name,
        box=box,
        arrives=arrives,
        notes=("Damaged",) if hurt and force else (),
        within=ship.force,
    )


def _squadron(c: Ocean, id: str) -> UnitView:
    squadron, counter, hex = c.state.squadrons[id], c.counter(id), c.station(id)
    free, flown = counter.kind == FREE_SEARCH, squadron.flown == c.state.turn
    box, arrives = ("", None) if hex else _off_the_map(c, id, squadron.steps, "Destroyed")
    if squadron.bearing:
        duty = f"Searches towards {squadron.bearing} o'clock"
    elif c.role(id) == "fighter":
        duty = "Stays on the ground" if squadron.grounded else "Flies patrol"
    else:
        duty = "Stands ready" if c.role(id) else "No search ordered"
    return UnitView(
        id,
        counter.name,
        counter.side,
        counter.kind,
        hex or None,
        face(c.kit, counter, f"{squadron.steps}-{c.range(id)}", reverse=flown and not free),
        formation=c.kit.sheet.formations[counter.formation].name,
        box=box,
        arrives=arrives,
        notes=(f"{counted(squadron.steps, 'step')}, range {c.range(id)}", duty) if hex else (),
        within="" if not hex else base_id(hex) if squadron.home in c.bases else squadron.home,
    )


def stock(kit: Kit) -> list[Stock]:
    """The markers for play on paper."""
    placed = ((kit.counters[id].side, at.force) for id, at in kit.placements.items())
    forces = [Stock(name, 1, side) for side, name in dict.fromkeys(placed) if name]
    forces += [Stock(f"Force/{n}", 1, side.id) for side in SIDES for n in range(1, 7)]
    return [
        *forces,
        *(Stock("Contact", 8, side.id, "Old/contact") for side in SIDES),
        Stock("1 step/lost", 24, back="2 steps/lost"),
        Stock("1 port/hit", 8, back="3 port/hits"),
    ]
