"""Lays out the tables in force for reading."""

from msgspec.structs import astuple

from straits.games.leyte.rules import gunnery
from straits.games.leyte.rules.context import LeyteContext
from straits.games.leyte.rules.state import IMPULSES, PACES
from straits.rules.engine.dice import FACES
from straits.rules.engine.rules import ReferenceTable
from straits.rules.engine.words import counted, listed
from straits.rules.naval.sides import ADJECTIVE, ALLIES, JAPAN

_COLUMNS = ("giant", "battleship", "cruiser", "carrier", "soft", "ground", "risk")


def reference_tables(ctx: LeyteContext) -> list[ReferenceTable]:
    weapons = (_weapon(ctx, name) for name in ctx.tables.weapons)
    return [_schedule(ctx), *weapons, _surprise(ctx), _limits(ctx), _points(ctx)]


def _schedule(ctx: LeyteContext) -> ReferenceTable:
    moves = zip(PACES, astuple(ctx.tables.schedule), strict=True)
    rows = (
        (pace.capitalize(), *("Moves" if n in impulses else "–" for n in range(1, 5)))
        for pace, impulses in moves
    )
    detection = listed(f"{need}+ at {far}" for far, need in enumerate(ctx.tables.air.detection, 1))
    marked = listed(map(str, ctx.terms.marked))
    note = f"Very slow ships move only on turns {marked}. Scouts find on {detection}."
    return ReferenceTable.of("Movement", ("Speed", *IMPULSES), rows, note)


def _weapon(ctx: LeyteContext, name: str) -> ReferenceTable:
    lines = ((column, getattr(ctx.tables.weapons[name], column).split()) for column in _COLUMNS)
    rows = tuple(
        (column.capitalize(), *codes, "")[:8] for column, codes in lines if set(codes) != {"-"}
    )
    return ReferenceTable(f"Attack: {name.replace('-', ' ')}", ("Target", *"1234567"), rows)


def _surprise(ctx: LeyteContext) -> ReferenceTable:
    rows = tuple(
        (label, *(ADJECTIVE.get(gunnery.surprise(ctx, face, waiting), "–") for face in FACES))
        for label, waiting in (("Japan", JAPAN), ("Neither", ""), ("The Allies", ALLIES))
    )
    return ReferenceTable("Night surprise", ("Already there", *"123456"), rows)


def _limits(ctx: LeyteContext) -> ReferenceTable:
    air = ctx.tables.air
    rows = (
        ("Strikes by each carrier air unit", air.sorties or "No limit"),
        ("Attacks by each submarine", ctx.tables.submarine_attacks or "No limit"),
        ("Defence factors of an airfield", 1),
        ("The same, once it is on alert", 1 + air.alert_factors),
    )
    return ReferenceTable.of("Sorties and airfields", ("For", "Number"), rows)


def _points(ctx: LeyteContext) -> ReferenceTable:
    points, terms = ctx.tables.points, ctx.terms
    near = counted(terms.decoy_range, "hex", "hexes")
    threats = (
        (f"Each Japanese carrier within {near} of the transports, at dusk", terms.decoy_points),
        *(
            (f"Each Japanese battleship that breaks through, from turn {2 * day + 1}", each)
            for day, each in enumerate(terms.breakthrough_points)
            if terms.breakthrough_points[day - 1 : day] != [each]
        ),
        ("Each that is afloat at the end and never did, to the Allies", terms.idle_points),
    )
    rows = [
        *((f"Each transport at {ctx.board.name(hex)}, a day", n) for hex, n in ctx.sites.items()),
        ("Japan takes the second carrier", points.second_carrier),
        ("Over half of Japan's battleships and CVs sink", points.fleet_sunk),
        ("Japanese troops land on Leyte", points.troops),
        ("The same, from a damaged ship", points.troops_damaged),
        *((label, n) for label, n in threats if n),
        ("Each air unit destroyed, kamikazes aside", points.air_unit),
        *((f"{ADJECTIVE[side]} allowance", ctx.terms.handicap[side]) for side in ADJECTIVE),
        *((ctx.name(id), n) for id in ctx.data.placements if (n := ctx.value(id, "points"))),
    ]
    return ReferenceTable.of("Victory points", ("For", "Points"), rows, "Damage earns half.")
