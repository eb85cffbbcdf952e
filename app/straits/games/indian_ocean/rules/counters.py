"""Builds the counters that one side sees."""

from collections.abc import Iterator

from msgspec import UNSET
from msgspec.structs import replace

from straits.games.indian_ocean.rules import arming, missions, sailing
from straits.games.indian_ocean.rules.context import HOURS_A_TURN, OceanContext
from straits.games.indian_ocean.rules.state import CONVOY, DESTROYER, FLOTILLA, FREE_SEARCH
from straits.rules.engine.components import GameData
from straits.rules.engine.rules import PrintedMarkers
from straits.rules.engine.views import CounterFace, UnitView
from straits.rules.engine.words import counted
from straits.rules.naval import contact_reports
from straits.rules.naval.context import is_squadron
from straits.rules.naval.sides import ENEMY, SIDES
from straits.rules.naval.state import Contact
from straits.rules.naval.views import (
    SYMBOLS,
    base_counter,
    contact_face,
    course_note,
    face,
    force_face,
    squadron_view,
    unit_view,
)

_NOT_IN_PLAY = "Not on the chart"
_QUALITY = ("exact", "exact", "true types and total", "total within 1", "total within 2")


def faces(data: GameData, id: str) -> tuple[CounterFace, ...]:
    counter = data.counters[id]
    steps, last = counter.values.get("steps", 1), "range" if is_squadron(counter) else "speed"
    front = face(data, id, f"{steps}-{counter.values.get(last, 0)}")
    if steps < 2:
        return (front,)
    hurt = (counter.values | counter.reduced).get(last, 0)
    return front, face(data, id, f"{steps - 1}-{hurt}", reverse=True)


def _without_wrong_picture(data: GameData, id: str, shown: CounterFace) -> CounterFace:
    """Has a counter drawn, and not pictured, while its values are not those printed on it."""
    if not shown.picture or shown.values == faces(data, id)[-1 if shown.reverse else 0].values:
        return shown
    return replace(shown, pictures=UNSET)


def units(ctx: OceanContext, side: str) -> Iterator[UnitView]:
    yield from (_contact(ctx, side, contact) for contact in ctx.contacts(side))
    yield from (_force(ctx, id) for id in ctx.forces(side))
    yield from (_base(ctx, hex) for hex in ctx.own_bases(side) if ctx.based_at(hex))
    yield from (_ship(ctx, id) for id in ctx.state.ships if ctx.side(id) == side)
    yield from (_squadron(ctx, id) for id in ctx.state.squadrons if ctx.side(id) == side)


def _contact(ctx: OceanContext, side: str, contact: Contact) -> UnitView:
    age = (ctx.state.turn - contact.turn) * HOURS_A_TURN
    total = f"{'~' * (contact.quality > 2)}{contact.total} · " if contact.total else ""
    when = f"{age}h" if age else "now"
    shown = contact_face(ENEMY[side], contact.name, contact.types, total + when)
    seen = contact_reports.describe(contact)
    notes = [
        seen if contact.total else seen.capitalize(),
        f"By {contact.source}, {f'{age} hours ago' if age else 'this turn'}",
    ]
    if contact.passing:
        notes.append("Seen passing through")
    if quality := contact.quality:
        grade = _QUALITY[quality] if quality < len(_QUALITY) else "may mislead"
        notes.append(f"Quality {quality}: {grade}")
    id, name = contact_reports.contact_id(contact.name), f"Contact {contact.name}"
    counter = UnitView(id, name, ENEMY[side], "contact", contact.hex, shown)
    return replace(counter, notes=tuple(notes), badges=("stale",) if age else ())


def _force(ctx: OceanContext, id: str) -> UnitView:
    force, speed = ctx.state.forces[id], sailing.top_speed(ctx, id)
    hulls = sum(map(ctx.hulls, ctx.ships(id)))
    shown = force_face(ctx, id, f"{hulls}-{speed}")
    doing = "In port" if force.berthed and not force.course else course_note(ctx, force)
    notes = f"{counted(hulls, 'ship')}, speed {speed}", "Shadowing" if force.shadowing else doing
    counter = UnitView(id, force.name, force.side, "force", force.hex, shown)
    return replace(counter, notes=notes, strength=(hulls,))


def _base(ctx: OceanContext, hex: str) -> UnitView:
    here, name = ctx.based_at(hex), ctx.board.places(hex)[0].name
    steps = missions.steps_based(ctx, hex)
    note = f"{counted(steps, 'air step')}, of {missions.capacity(ctx, hex)} at most"
    if free := sum(ctx.counter(id).kind == FREE_SEARCH for id in here):
        note += f", and {counted(free, 'free search', 'free searches')}"
    return base_counter(ctx.data, here[0], hex, name, steps, note)


def _ship(ctx: OceanContext, id: str) -> UnitView:
    ship = ctx.state.ships[id]
    hurt = ctx.type(id) not in (FLOTILLA, CONVOY, DESTROYER) and ctx.damaged(id)
    values = f"{ship.steps}-{sailing.ship_speed(ctx, id)}"
    shown = face(ctx.data, ship.counter, values, reverse=hurt)
    if ship.counter != id:
        shown = replace(
            shown, symbol=SYMBOLS[DESTROYER], label=f"DD {id.rpartition('+')[2]}", pictures=UNSET
        )
    shown = _without_wrong_picture(ctx.data, ship.counter, shown)
    gone = _NOT_IN_PLAY if ship.steps else "Sunk"
    return unit_view(ctx, id, shown, ship.force, gone, *(["Damaged"] if hurt else []))


def _squadron(ctx: OceanContext, id: str) -> UnitView:
    squadron = ctx.state.squadrons[id]
    flown = squadron.flown == ctx.state.turn and ctx.counter(id).kind != FREE_SEARCH
    resting = arming.turns_to_wait(ctx, id) > 0
    if over := ctx.status(id).over:
        duty = f"Shadows the ships at {ctx.board.name(over)}"
    elif squadron.bearing:
        duty = f"Searches towards {squadron.bearing} o'clock"
    elif ctx.role(id) == "fighter":
        duty = "Stays on the ground" if squadron.grounded else "Flies patrol"
    elif resting:
        duty = f"Can strike again on turn {ctx.status(id).ready_on}"
    else:
        duty = "Stands ready" if ctx.role(id) else "No search ordered"
    shown = face(ctx.data, id, f"{squadron.steps}-{ctx.range(id)}", reverse=flown or resting)
    shown = _without_wrong_picture(ctx.data, id, shown)
    gone = _NOT_IN_PLAY if squadron.steps else "Destroyed"
    strength = f"{counted(squadron.steps, 'step')}, range {ctx.range(id)}"
    return squadron_view(ctx, id, shown, gone, strength, duty, *_arms_notes(ctx, id))


def _arms_notes(ctx: OceanContext, id: str) -> Iterator[str]:
    if arming.may_arm(ctx, id):
        status = ctx.status(id)
        change = f", and from next turn for {status.next_arms}"
        yield f"Armed for {status.arms}{change * (status.arms != status.next_arms)}"
    if (left := arming.sorties_left(ctx, id)) is not None:
        yield f"{counted(left, 'sortie')} left"


def printed_markers(data: GameData) -> list[PrintedMarkers]:
    placed = ((data.counters[id].side, at.force) for id, at in data.placements.items())
    forces = [PrintedMarkers(name, 1, side) for side, name in dict.fromkeys(placed) if name]
    forces += [PrintedMarkers(f"Force/{n}", 1, side.id) for side in SIDES for n in range(1, 7)]
    return [
        *forces,
        *(PrintedMarkers("Contact", 8, side.id, "Old/contact") for side in SIDES),
        PrintedMarkers("1 step/lost", 24, back="2 steps/lost"),
        PrintedMarkers("1 port/hit", 8, back="3 port/hits"),
    ]
