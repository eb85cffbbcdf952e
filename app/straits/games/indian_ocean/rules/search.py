"""Runs searches and makes contact reports. Dice are rolled whether or not anything is there."""

from collections import Counter
from collections.abc import Mapping
from functools import partial

from msgspec.structs import asdict

from straits.games.indian_ocean.rules import air_shadowing, arming, events, sailing, weather
from straits.games.indian_ocean.rules.context import OceanContext
from straits.games.indian_ocean.rules.state import DESTROYER, FLOTILLA, FREE_SEARCH, SHIP_TYPES
from straits.rules.engine.events import NOBODY, REFEREE
from straits.rules.naval import contact_reports
from straits.rules.naval.sides import ENEMY
from straits.rules.naval.state import SUBMARINE, Contact

RULE = "ocean.search"
HOURS = 12
CLASSES = ("CV", "BB", "CA", "CL", "DD")
READS_AS = {"CVL": "CV", "AMC": "CV", "BC": "BB", "convoy": "BB", "MON": "CA", "flotilla": "DD"}
_WORST_QUALITY = 9
"""It is the quality of a six that a submarine rolls at night."""
GUISES = ("honest", "stronger", "weaker")


def deck_is_open(ctx: OceanContext, squadron: str) -> bool:
    """Says whether a squadron can take off, which it cannot from a damaged ship."""
    home = ctx.state.squadrons[squadron].home
    damaged = home in ctx.state.ships and ctx.damaged(home)
    return ctx.counter(squadron).kind == FREE_SEARCH or not damaged


def searches_at_night(ctx: OceanContext, squadron: str) -> bool:
    home = ctx.state.squadrons[squadron].home
    return (
        ctx.counter(squadron).kind == FREE_SEARCH
        or ctx.has_trait(squadron, "night-search")
        or (home in ctx.state.ships and ctx.has_trait(home, "force-a"))
    )


def next_origin(ctx: OceanContext, squadron: str) -> str:
    """Returns the hex of a squadron's next search, which is flown after its ship has moved."""
    home = ctx.state.squadrons[squadron].home
    return sailing.next_hex(ctx, ctx.force_of(home)) if home in ctx.state.ships else home


def arc(ctx: OceanContext, squadron: str, origin: str, bearing: int) -> list[str]:
    if not bearing:
        return []
    width = ctx.tables.search.arc * ctx.state.squadrons[squadron].steps
    return ctx.sea_routes.arc(origin, bearing * 360 / HOURS, width, ctx.range(squadron))


def need(ctx: OceanContext, distance: int) -> int:
    """Returns the face that sees a hex in clear weather."""
    table = ctx.tables.search
    return table.need[min(distance, len(table.need)) - 1] + table.night * ctx.night


def search(ctx: OceanContext, side: str, followed: dict[str, str]) -> None:
    """Searches from air, sea and shore. `followed` gives the force that each shadower trailed."""
    forces, enemy = ctx.state.forces, ENEMY[side]
    rain = weather.rain(ctx)
    seen = dict.fromkeys(_fly(ctx, side, rain), "aircraft")
    lookouts = [
        *((forces[id].hex, "submarine") for id in ctx.forces(side, submarines=True)),
        *((hex, "lookouts") for hex in ctx.own_bases(side)),
        *((forces[id].hex, "ships") for id in ctx.forces(side, submarines=False)),
    ]
    for centre, source in lookouts:
        for hex in ctx.sea_routes.within(centre, 0 if ctx.night else 1):
            visible = hex in ctx.board.sea and (hex == centre or hex not in rain)
            if visible and (source != "submarine" or hex not in seen):
                seen[hex] = source
    ctx.log_event(contact_reports.SEARCHED, side, hexes=sorted(seen), audience=NOBODY)
    for pair in followed.items():
        for ours, theirs in (pair, pair[::-1]):
            near = ctx.board.distance(forces[ours].hex, forces[theirs].hex) <= 1
            if near and forces[ours].side == side:
                seen[forces[theirs].hex] = "ships"
    for hex in sorted({forces[id].hex for id in ctx.forces(enemy, submarines=False)} & seen.keys()):
        report_ships(ctx, side, ctx.surface_forces_at(enemy, hex), hex, seen[hex])


def _fly(ctx: OceanContext, side: str, rain: set[str]) -> set[str]:
    seen: set[str] = set()
    for id in ctx.squadrons(side):
        squadron, origin = ctx.state.squadrons[id], ctx.squadron_hex(id)
        if not squadron.bearing:
            air_shadowing.let_go(ctx, id)
            continue
        log = partial(ctx.log_event, hexes=[origin], audience=side, squadron=id)
        damaged = not deck_is_open(ctx, id)
        if damaged or (ctx.night and not searches_at_night(ctx, id)):
            log(events.CANNOT_SEARCH, side, damaged=damaged)
            air_shadowing.let_go(ctx, id)
            continue
        if arming.turns_to_wait(ctx, id):
            log(events.BEING_READIED, side)
            continue
        squadron.flown = ctx.state.turn
        if ctx.status(id).quarry:
            clear = air_shadowing.follow(ctx, id)
        else:
            hexes = arc(ctx, id, origin, squadron.bearing)
            roll = ctx.roll_each(side, "search", (f"{id}/{hex}" for hex in hexes))
            needs = [need(ctx, far) for far in range(ctx.range(id) + 1)]
            clear = [
                hex
                for hex, face in zip(hexes, roll.faces, strict=True)
                if face - ctx.tables.weather.search * (hex in rain)
                >= needs[ctx.board.distance(origin, hex)]
            ]
            log(events.AIR_SEARCH, side, rolls=[roll], seen=len(clear), searched=len(hexes))
        air_shadowing.take_up(ctx, id, clear)
        seen.update(clear)
    if seen and ctx.data.options["submarine-detection"]:
        _look_for_submarines(ctx, side, sorted(seen))
    return seen


def _look_for_submarines(ctx: OceanContext, side: str, hexes: list[str]) -> None:
    roll = ctx.roll_each(side, "periscope", hexes, need=ctx.tables.search.submarine)
    certain = [hex for hex, face in zip(hexes, roll.faces, strict=True) if face >= roll.need]
    enemy = ENEMY[side]
    boats = [ctx.state.forces[id] for id in ctx.forces(enemy, submarines=True)]
    found = sorted({boat.hex for boat in boats}.intersection(certain))
    empty = [hex for hex in certain if hex not in found]
    ctx.log_event(
        events.NO_SUBMARINE, side, hexes=empty, rolls=[roll], audience=side, empty=len(empty)
    )
    for hex in found:
        ctx.state.alarm = True
        contact = report_unidentified(ctx, side, hex, "aircraft", submarine=True)
        ctx.log_event(events.SUBMARINE_FOUND, side, hexes=[hex], audience=side, name=contact.name)
        ctx.log_event(events.SUBMARINE_SEEN, enemy, hexes=[hex], audience=enemy)


def distort(truth: Mapping[str, int], quality: int, guise: str) -> tuple[tuple[str, ...], int]:
    """Returns the types and the total that a report of this quality gives."""
    types = [type for type in CLASSES if truth.get(type)]
    total, leeway = sum(truth.values()), max(0, min(quality - 2, 3))
    lean = {"honest": 0, "stronger": 1, "weaker": -1}[guise]
    if quality == 5 and lean < 0 and len(types) > 1:
        hidden = next((type for type in types if truth[type] == 1), None)
        types = [type for type in types if type != hidden]
    elif quality >= 6 and lean:
        few = 2 if quality == 6 else 3
        for type in types:
            passed_as = CLASSES.index(type) - lean
            if truth[type] <= few and 0 <= passed_as < len(CLASSES):
                types = sorted({*types, CLASSES[passed_as]} - {type}, key=CLASSES.index)
                break
    return tuple(types), max(len(types), total + lean * leeway)


def _reported_type(ctx: OceanContext, ship: str) -> str:
    reads_as = READS_AS if ctx.data.options["contact-quality"] else {FLOTILLA: DESTROYER}
    return reads_as.get(ctx.type(ship), ctx.type(ship))


def report_ships(ctx: OceanContext, side: str, forces: list[str], hex: str, source: str) -> None:
    """Reports enemy surface forces as one contact. Only a submarine goes unnoticed."""
    table = ctx.tables.search
    rolls, quality, truth = [], 1, Counter[str]()
    for ship in (ship for force in forces for ship in ctx.ships(force)):
        truth[_reported_type(ctx, ship)] += ctx.hulls(ship)
    if ctx.data.options["contact-quality"]:
        rolls = [ctx.roll(side, "contact", hex)]
        quality = rolls[0].faces[0] + table.quality_night * ctx.night
        quality += table.quality_submarine * (source == "submarine")
        quality = max(1, min(quality, _WORST_QUALITY))
        types, total = distort(truth, quality, _guise(ctx, side, ctx.most_valuable_force(forces)))
    else:
        types, total = tuple(type for type in SHIP_TYPES if truth[type]), truth.total()
    counts = tuple(truth[type] for type in types) if quality <= 1 else ()
    passing = all(ctx.state.forces[force].hex != hex for force in forces)
    in_port = not passing and all(ctx.state.forces[force].berthed for force in forces)
    turn = ctx.state.turn
    report = Contact("", hex, turn, source, types, total, counts, quality, in_port, passing)
    contact = contact_reports.file_contact(ctx, side, report, table.fastest)
    ctx.log_event(events.CONTACT, side, hexes=[hex], rolls=rolls, audience=side, **asdict(contact))
    if source != "submarine":
        ctx.state.alarm = True
        for force in forces:
            ctx.log_force_event(events.SIGHTED, force, hexes=[hex], source=source)


def _guise(ctx: OceanContext, side: str, force: str) -> str:
    if (order := ctx.order(force, "report")) != "chance":
        return order
    roll = ctx.roll(side, "guise", ctx.state.forces[force].hex)
    guise = GUISES[(roll.faces[0] - 1) // 2]
    name = ctx.state.forces[force].name
    ctx.log_event(events.GUISE, rolls=[roll], audience=REFEREE, force_name=name, guise=guise)
    return guise


def deduct_sunk(ctx: OceanContext, ship: str, sunk: int, hex: str) -> None:
    """Takes ships that have sunk at `hex` out of the enemy's report of them from this turn."""
    contacts = ctx.contacts(ENEMY[ctx.side(ship)])
    # Ships that were torpedoed on their way were reported either there or where they stopped.
    places = (hex, True), (ctx.ship_hex(ship), False)
    fresh = (k for k in contacts if k.turn == ctx.state.turn and k.total)
    if contact := next((k for k in fresh if (k.hex, k.passing) in places), None):
        contact_reports.deduct(contacts, contact, _reported_type(ctx, ship), sunk)


def report_unidentified(
    ctx: OceanContext, side: str, hex: str, source: str, submarine: bool
) -> Contact:
    """Reports a submarine, or raiders of whom nothing more is known."""
    table = ctx.tables.search
    report = Contact("", hex, ctx.state.turn, source, (SUBMARINE,) if submarine else ())
    known = (k for k in ctx.contacts(side) if (k.hex, k.turn) == (hex, report.turn))
    if better := next((k for k in known if (SUBMARINE in k.types) == submarine), None):
        return better
    speed = table.fastest_submarine if submarine else table.fastest
    return contact_reports.file_contact(ctx, side, report, speed)
