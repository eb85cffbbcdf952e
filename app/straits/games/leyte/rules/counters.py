"""Builds the counters that one side sees."""

from collections.abc import Iterator

from msgspec.structs import replace

from straits.games.leyte.rules import air, markers
from straits.games.leyte.rules.context import LeyteContext
from straits.games.leyte.rules.markers import marker_id
from straits.games.leyte.rules.state import AIR, DUMMY, PACES, SPEEDS, TARGETS
from straits.rules.engine.components import GameData
from straits.rules.engine.rules import PrintedMarkers
from straits.rules.engine.views import CounterFace, UnitView
from straits.rules.engine.words import counted
from straits.rules.naval import contact_reports
from straits.rules.naval.sides import ALLIES, JAPAN
from straits.rules.naval.state import SUBMARINE
from straits.rules.naval.views import (
    base_counter,
    contact_face,
    course_note,
    face,
    force_face,
    squadron_view,
    unit_view,
)


def _short(pace: str, letters: int = 8) -> str:
    """Abbreviates a speed to fit a counter."""
    short = {"standard": "std", "very slow": "v.slow", "damaged": "dmg"}
    return short.get(pace, pace) if len(pace) > letters else pace


def faces(data: GameData, id: str) -> tuple[CounterFace, ...]:
    counter = data.counters[id]
    if counter.kind == AIR:
        return (face(data, id, f"range {counter.values.get('range', 0)}"),)
    pace = _short(SPEEDS.get(counter.values.get("speed", 0), ""))
    front = face(data, id, counter.kind if counter.kind in (SUBMARINE, DUMMY) else pace)
    if counter.values.get("steps", 0) < 2:
        return (front,)
    return front, damaged_face(front)


def damaged_face(front: CounterFace) -> CounterFace:
    return replace(front, values="damaged", reverse=True)


def units(ctx: LeyteContext, side: str) -> Iterator[UnitView]:
    """Yields all Allied units, and Japan's to Japan. The Allies see those in battle or sunk."""
    state = ctx.state
    known = (JAPAN, ALLIES) if side == JAPAN else (ALLIES,)
    if side == ALLIES:
        yield from (_marker(ctx, number, hex) for number, hex in state.shown.items())
    for owner in known:
        yield from (_force(ctx, id) for id in ctx.forces(owner))
        yield from (_base(ctx, hex) for hex in ctx.own_bases(owner) if ctx.based_at(hex))
    fighting = state.battle.ships[JAPAN] if state.battle else []
    for id, ship in state.ships.items():
        if ctx.side(id) in known:
            if ship.force or ctx.type(id) != DUMMY:
                yield _ship(ctx, id, ship.force)
        elif id in fighting or (not ship.steps and ctx.type(id) != DUMMY):
            yield _ship(ctx, id, marker_id(state.markers[ship.force]) if ship.force else "")
    yield from (_air_unit(ctx, id) for id in state.squadrons if ctx.side(id) in known)


def _marker(ctx: LeyteContext, number: int, hex: str) -> UnitView:
    name, values, notes = f"Marker {number}", "?", ["Not identified"]
    if known := markers.report_on(ctx, number):
        # The chief type and how many others there are, as in "5 BB +2".
        others = known.total - known.counts[0]
        values = f"{known.counts[0]} {known.types[0]}" + (f" +{others}" if others else "")
        notes = [contact_reports.describe(known), f"By {known.source}, {ctx.date(known.turn)}"]
    shown = contact_face(JAPAN, name, known.types if known else (), values)
    counter = UnitView(marker_id(number), name, JAPAN, "contact", hex, shown)
    return replace(counter, notes=tuple(notes), badges=("face-down",))


def _slowest(ctx: LeyteContext, force: str) -> str:
    paces = {ctx.pace(ship) for ship in ctx.ships(force)}
    return max(paces, key=PACES.index)


def pace_note(ctx: LeyteContext, force: str) -> str:
    """Says how fast a force is, as in "fast", or "slowed by 1 damaged counter"."""
    damaged = sum(map(ctx.damaged, ctx.ships(force)))
    return f"slowed by {counted(damaged, 'damaged counter')}" if damaged else _slowest(ctx, force)


def _force(ctx: LeyteContext, id: str) -> UnitView:
    force, ships = ctx.state.forces[id], ctx.real_ships([id])
    values = ctx.type(ctx.flagship(id))
    afloat = () if ctx.is_submarine(id) else (len(ships),)
    if ships and afloat:
        damaged = sum(map(ctx.damaged, ships))
        count = f"{damaged}/{len(ships)}" if 0 < damaged < len(ships) else len(ships)
        values = f"{count} {_short(_slowest(ctx, id), 4)}"
    notes = [f"{counted(len(ships), 'counter')}, {pace_note(ctx, id)}" if ships else "A dummy"]
    notes.append(course_note(ctx, force))
    if ctx.is_submarine(id) and ctx.tables.submarine_attacks:
        attacks = sum(ctx.attacks_left(boat) or 0 for boat in ships)
        notes.append(f"{counted(attacks, 'attack')} left")
    if number := ctx.state.markers.get(id):
        notes.append(f"The Allies see marker {number}")
    counter = UnitView(id, force.name, force.side, "force", force.hex, force_face(ctx, id, values))
    return replace(counter, notes=tuple(notes), strength=afloat)


def _base(ctx: LeyteContext, hex: str) -> UnitView:
    here = ctx.based_at(hex)
    name = next(place.name for place in ctx.board.places(hex) if "airfield" in place.has)
    note = counted(len(here), "air unit")
    return base_counter(ctx.data, here[0], hex, name, len(here), note)


def _ship(ctx: LeyteContext, id: str, within: str) -> UnitView:
    shown = faces(ctx.data, id)[-1 if ctx.damaged(id) else 0]
    note = f"{ctx.pace(id).capitalize()}, {counted(ctx.value(id, 'points'), 'point')}"
    return unit_view(ctx, id, shown, within, "Sunk", note)


def _air_unit(ctx: LeyteContext, id: str) -> UnitView:
    squadron, ashore = ctx.state.squadrons[id], air.is_ashore(ctx, id)
    flown = squadron.flown == ctx.state.turn if ashore else id in ctx.state.launched
    notes = [f"Range {ctx.range(id)}, extended {air.reach(ctx, id)}"]
    if ctx.side(id) == JAPAN:
        notes.append(f"Attacks: {squadron.target or TARGETS[0]}")
    shown = replace(faces(ctx.data, id)[0], reverse=flown)
    if (left := ctx.sorties_left(id)) is not None:
        notes.append(f"{counted(left, 'sortie')} left" if left else "It can only scout now")
        shown = replace(shown, values=counted(left, "sortie"))
    return squadron_view(ctx, id, shown, "Destroyed", *notes)


def printed_markers(data: GameData) -> list[PrintedMarkers]:
    return [
        *(PrintedMarkers(f"Marker/{n}", 1, JAPAN) for n in range(1, data.tables["markers"] + 1)),
        *(PrintedMarkers(f"Force/{n}", 1, ALLIES) for n in range(1, 9)),
        PrintedMarkers("Beach-/head", 1, ALLIES),
    ]
