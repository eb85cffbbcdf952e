"""The tables in force, laid out for reading."""

from straits.rules.core.dice import FACES
from straits.rules.core.rules import Chart
from straits.rules.core.sides import ADJECTIVE, ALLIES, JAPAN
from straits.rules.core.words import listed
from straits.rules.leyte import gunnery, movement
from straits.rules.leyte.gulf import Gulf
from straits.rules.leyte.state import IMPULSES

_COLUMNS = ("giant", "battleship", "cruiser", "carrier", "soft", "ground", "risk")


def charts(c: Gulf) -> list[Chart]:
    return [
        _schedule(c),
        *(_weapon(c, name) for name in c.tables.weapons),
        _surprise(c),
        _points(c),
    ]


def _schedule(c: Gulf) -> Chart:
    rows = tuple(
        (
            pace.capitalize(),
            *(
                "Moves" if n in getattr(c.tables.schedule, pace.replace(" ", "_")) else "–"
                for n in range(1, 5)
            ),
        )
        for pace in movement.PACES
    )
    detection = listed(f"{need}+ at {far}" for far, need in enumerate(c.tables.air.detection, 1))
    marked = listed(map(str, c.terms.marked))
    note = f"Very slow ships move only on turns {marked}. Scouts find on {detection}."
    return Chart("Movement", ("Speed", *IMPULSES), rows, note)


def _weapon(c: Gulf, name: str) -> Chart:
    lines = ((column, getattr(c.tables.weapons[name], column).split()) for column in _COLUMNS)
    rows = tuple(
        (column.capitalize(), *codes, "")[:8] for column, codes in lines if set(codes) != {"-"}
    )
    return Chart(f"Attack: {name.replace('-', ' ')}", ("Target", *"1234567"), rows)


def _surprise(c: Gulf) -> Chart:
    rows = tuple(
        (label, *(ADJECTIVE.get(gunnery.surprise(c, face, waiting), "–") for face in FACES))
        for label, waiting in (("Japan", JAPAN), ("Neither", ""), ("The Allies", ALLIES))
    )
    return Chart("Night surprise", ("Already there", *"123456"), rows)


def _points(c: Gulf) -> Chart:
    points = c.tables.points
    rows = [
        *((f"Each transport at {c.board.name(hex)}, a day", each) for hex, each in c.sites.items()),
        ("Japan takes the second carrier", points.second_carrier),
        ("Over half of Japan's battleships and CVs sink", points.fleet_sunk),
        ("Japanese troops land on Leyte", points.troops),
        ("The same, from a damaged ship", points.troops_damaged),
        ("Each air unit destroyed, kamikazes aside", points.air_unit),
        *((f"{ADJECTIVE[side]} allowance", c.terms.handicap[side]) for side in ADJECTIVE),
        *((c.name(id), c.value(id, "points")) for id in c.kit.placements if c.value(id, "points")),
    ]
    return Chart(
        "Victory points",
        ("For", "Points"),
        tuple((a, str(b)) for a, b in rows),
        "Damage earns half.",
    )
