"""Places Japan's force markers, and records what the Allies learn of them."""

from collections import Counter
from functools import partial

from msgspec.structs import asdict, replace

from straits.games.leyte.rules import events
from straits.games.leyte.rules.context import LeyteContext
from straits.games.leyte.rules.state import SHIP_TYPES
from straits.rules.naval import contact_reports
from straits.rules.naval.sides import ALLIES, JAPAN
from straits.rules.naval.state import Contact

RULE = "leyte.markers"


def show(ctx: LeyteContext) -> None:
    """Lays the markers on the map. Each force that has none draws one unseen."""
    state, forces = ctx.state, ctx.forces(JAPAN, submarines=False)
    state.markers = {id: number for id, number in state.markers.items() if id in forces}
    for id in (id for id in forces if id not in state.markers):
        numbers = range(1, max(ctx.tables.markers, len(forces)) + 1)
        spare = [number for number in numbers if number not in state.markers.values()]
        roll = ctx.roll(JAPAN, "marker", "", sides=len(spare))
        state.markers[id] = number = spare[roll.faces[0] - 1]
        ctx.log_force_event(events.MARKER_DRAWN, id, hexes=(), marker=number)
        _forget(ctx, {number})
    before = state.shown
    state.shown = dict(sorted((n, state.forces[id].hex) for id, n in state.markers.items()))
    if before or state.turn > ctx.data.setup.first_turn:
        _log_changes(ctx, before)
    _forget(ctx, {int(known.name) for known in ctx.contacts(ALLIES)} - state.shown.keys())


def marker_id(number: int) -> str:
    """Returns the id of a marker's counter."""
    return f"marker:{number}"


def _log_changes(ctx: LeyteContext, before: dict[int, str]) -> None:
    """Tells the Allies which markers have come, moved or gone, from what they saw and now see."""
    for number in sorted(before | ctx.state.shown):
        old, new = before.get(number, ""), ctx.state.shown.get(number, "")
        log = partial(ctx.log_event, units=[marker_id(number)], audience=ALLIES, marker=number)
        if not new:
            log(events.MARKER_GONE, JAPAN, hexes=[old])
        elif old in ctx.sea_routes.ways[new]:
            log(events.MARKER_MOVED, JAPAN, hexes=[old, new])
        elif old != new:
            log(events.MARKER_LAID, JAPAN, hexes=[new])


def _forget(ctx: LeyteContext, numbers: set[int]) -> None:
    known = ctx.contacts(ALLIES)
    known[:] = [contact for contact in known if int(contact.name) not in numbers]


def identify(ctx: LeyteContext, hex: str, source: str) -> None:
    """Tells the Allies what every marker in a hex holds. A dummy leaves the map."""
    for id in sorted(ctx.surface_forces_at(JAPAN, hex), key=ctx.state.markers.__getitem__):
        number, tally = ctx.state.markers[id], Counter(map(ctx.type, ctx.real_ships([id])))
        types = tuple(type for type in SHIP_TYPES if tally[type])
        counts = tuple(tally[type] for type in types)
        contact = Contact(str(number), hex, ctx.state.turn, source, types, tally.total(), counts, 1)
        known = ctx.state.contacts.setdefault(ALLIES, [])
        if all(replace(old, source=source) != contact for old in known):
            ctx.log_event(events.IDENTIFIED, ALLIES, hexes=[hex], **asdict(contact))
        _forget(ctx, {number})
        if types:
            known.append(contact)
            find(ctx, ALLIES, hex)
        else:
            ctx.move_ships(list(ctx.ships(id)), "")
    show(ctx)


def report_on(ctx: LeyteContext, number: int | None) -> Contact | None:
    return next((known for known in ctx.contacts(ALLIES) if known.name == str(number)), None)


def deduct_sunk(ctx: LeyteContext, ship: str) -> None:
    """Takes a ship that is sinking out of the report on its marker, if there is one."""
    if contact := report_on(ctx, ctx.state.markers.get(ctx.force_of(ship))):
        contact_reports.deduct(ctx.contacts(ALLIES), contact, ctx.type(ship), 1)


def spot(ctx: LeyteContext, side: str, hex: str, source: str) -> None:
    """Lets a side see the enemy in a hex. Japan knows already what the Allied forces hold."""
    if side == ALLIES:
        identify(ctx, hex, source)
    else:
        find(ctx, JAPAN, hex)


def find(ctx: LeyteContext, side: str, hex: str) -> None:
    if hex not in (found := ctx.state.found.setdefault(side, [])):
        found.append(hex)
