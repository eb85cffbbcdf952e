"""Lays out the tables in force for reading."""

from collections.abc import Sequence

from straits.games.indian_ocean.rules.context import OceanContext
from straits.games.indian_ocean.rules.tables import HitNumbers
from straits.rules.engine.dice import chance, format_need
from straits.rules.engine.rules import ReferenceTable
from straits.rules.engine.words import counted
from straits.rules.naval.sides import ADJECTIVE, ALLIES, JAPAN

_COLUMNS = ("battleship", "cruiser", "destroyer")


def reference_tables(ctx: OceanContext) -> list[ReferenceTable]:
    t = ctx.tables
    air = {role.capitalize(): needs for role, needs in t.air.attack.items()}
    bonus = f"One die a step. Add the squadron's skill, and {t.air.night_attack} at night."
    guns = {**t.surface.gunnery, "Submarine": t.submarines.torpedo}
    return [
        _limits(ctx),
        _distances(ctx),
        _to_hit(ctx, "Air attack", air, (*_COLUMNS, "shore"), bonus),
        _to_hit(
            ctx,
            "Gunnery",
            guns,
            _COLUMNS,
            f"One die a step, for {counted(t.surface.rounds, 'round')}.",
        ),
        *_air_operations(ctx),
        _speeds(ctx),
        _raiding(ctx),
        _bases(ctx),
        _points(ctx),
    ]


def _limits(ctx: OceanContext) -> ReferenceTable:
    t = ctx.tables
    rows = (
        ("Cruising speed", t.sailing.cruise),
        ("Extra fuel for each hex above it", t.sailing.haste),
        ("Speed without fuel or water", t.sailing.crawl),
        ("Turns that a contact stays on the plot", t.search.memory),
        ("Depth charges sink a submarine on", format_need(t.submarines.depth_charge)),
    )
    return ReferenceTable.of("Limits", ("Limit", "Value"), rows)


def _air_operations(ctx: OceanContext) -> list[ReferenceTable]:
    """Lists the numbers of the rules for aircraft and weather, less any that are not in force."""
    air, search, weather = ctx.tables.air, ctx.tables.search, ctx.tables.weather

    def need(face: int) -> str:
        return format_need(face) if chance(face) else ""

    rows = [
        ("Bombers armed for the other target need", air.wrong_arms and f"{air.wrong_arms} more"),
        ("Turns between one strike and the next", air.turnaround),
        *((f"{word} sorties from a ship", air.sorties[side]) for side, word in ADJECTIVE.items()),
        ("Bombers on deck explode on", need(air.deck_fire)),
        ("A base's defence hits on", need(air.base_defence)),
        ("Its extra dice for each earlier raid", air.alert),
        ("Aircraft go on shadowing on", need(search.shadow)),
        ("A patrol shoots them down on", need(search.intercept)),
    ]
    if ctx.terms.squalls:
        rows += [
            ("Hexes from a squall's centre to its edge", weather.radius),
            ("Under a squall a search needs", f"{weather.search} more"),
            ("Under a squall a strike needs", f"{weather.find} more"),
        ]
    rows = [row for row in rows if row[1]]
    return [ReferenceTable.of("Air operations", ("Rule", "Value"), rows)] if rows else []


def _distances(ctx: OceanContext) -> ReferenceTable:
    see, find = ctx.tables.search, ctx.tables.air
    rows = (
        (far, format_need(see.need[:far][-1]), format_need(find.find[: far + 1][-1]))
        for far in range(1, max(len(see.need), len(find.find)) + 1)
    )
    note = (
        f"At night a search needs {see.night} more and a strike {find.find_night} more. "
        f"Each step searches {see.arc}°. "
        f"Anti-aircraft fire hits on {format_need(ctx.tables.flak.need)}."
    )
    return ReferenceTable.of("Search", ("Hexes away", "Search sees", "Strike finds"), rows, note)


def _to_hit(
    ctx: OceanContext, title: str, table: dict[str, HitNumbers], columns: Sequence[str], note: str
) -> ReferenceTable:
    types = {type: column for type, column in ctx.tables.surface.columns.items() if type != "SS"}
    heads = (", ".join(t for t in types if types[t] == column) or "Shore" for column in columns)
    rows = ((who, *(format_need(getattr(table[who], c)) for c in columns)) for who in table)
    return ReferenceTable.of(title, ("Attacker", *heads), rows, note)


def _speeds(ctx: OceanContext) -> ReferenceTable:
    table = ctx.tables.surface
    leads = ("2 or more slower", "1 slower", "Equal", "1 faster", "2 or more faster")
    rows = zip(leads, table.shadow, table.evade, strict=True)
    cells = tuple((lead, *(f"{n} or less" if n else "–" for n in needs)) for lead, *needs in rows)
    note = f"Two dice. At night evasion is {table.evade_night} easier."
    return ReferenceTable("Shadowing and evasion", ("Speed", "Shadows", "Evades"), cells, note)


def _raiding(ctx: OceanContext) -> ReferenceTable:
    rows, routes = enumerate(ctx.tables.raiding.sunk, 1), ctx.board.spec.routes
    lanes = (f"{routes[id].name or id} {lane.ships}" for id, lane in ctx.tables.lanes.items())
    note = f"Ships on each lane: {'; '.join(lanes)}."
    return ReferenceTable.of("Raiding", ("Die", "Merchant ships sunk"), rows, note)


def _bases(ctx: OceanContext) -> ReferenceTable:
    bases = ctx.bases.items()
    rows = (
        (ctx.board.name(h), ADJECTIVE[b.side], b.complement, b.worth, b.defence) for h, b in bases
    )
    return ReferenceTable.of("Bases", ("Base", "Side", "Air steps", "Port hits", "Defence"), rows)


def _points(ctx: OceanContext) -> ReferenceTable:
    points, guard = ctx.tables.points, ctx.terms.guard
    rows = [
        ("Each hit on a port", points.port_hit),
        ("Each Allied merchant ship", points.merchant[ALLIES]),
        ("Each Japanese merchant ship", points.merchant[JAPAN]),
        ("Each air step destroyed", points.air_step),
        ("Each Allied step that bombs a base", points.bombing),
        ("Each ship of a convoy brought in", points.delivered),
    ]
    if guard:
        where, turn = ctx.board.name(guard.hex), "day turn" if guard.by_day else "turn"
        rows.append((f"Each {turn} within {guard.always_within} of {where}", guard.points))
        if guard.near_carriers:
            near = f"Or within {guard.within}, and {guard.near_carriers} of enemy carriers"
            rows.append((near, guard.points))
    objectives = ctx.terms.objectives.values()
    rows += ((f"{ADJECTIVE[o.side]} objective: {o.title}", o.points) for o in objectives)
    rows += ((f"{ADJECTIVE[side]} allowance", ctx.terms.handicap[side]) for side in ADJECTIVE)
    ships = (id for id in ctx.data.placements if id in ctx.state.ships)
    rows += ((ctx.name(id), ctx.value(id, "points")) for id in ships)
    note = "Damage earns its share of a ship's points. Flotillas and convoys score by the ship."
    return ReferenceTable.of("Victory points", ("For", "Points"), rows, note)
