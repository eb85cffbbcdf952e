"""The tables in force, laid out for reading."""

from collections.abc import Mapping

from straits.rules.core.dice import in_writing
from straits.rules.core.rules import Chart
from straits.rules.core.sides import ADJECTIVE, ALLIES, JAPAN
from straits.rules.indian_ocean.ocean import Ocean
from straits.rules.indian_ocean.tables import Needs

_COLUMNS = ("battleship", "cruiser", "destroyer")


def charts(c: Ocean) -> list[Chart]:
    t = c.tables
    air = {role.capitalize(): needs for role, needs in t.air.attack.items()}
    bonus = f"One die a step. Add the squadron's skill, and {t.air.night_attack} at night."
    guns = {**t.surface.gunnery, "Submarine": t.submarines.torpedo}
    return [
        _limits(c),
        _distances(c),
        _to_hit(c, "Air attack", air, (*_COLUMNS, "shore"), bonus),
        _to_hit(c, "Gunnery", guns, _COLUMNS, f"One die a step, for {t.surface.rounds} rounds."),
        _speeds(c),
        _raiding(c),
        _bases(c),
        _points(c),
    ]


def _limits(c: Ocean) -> Chart:
    t = c.tables
    rows = (
        ("Cruising speed", t.sailing.cruise),
        ("Extra fuel for each hex above it", t.sailing.haste),
        ("Speed without fuel or water", t.sailing.crawl),
        ("Turns that a contact stays on the plot", t.search.memory),
        ("Depth charges sink a submarine on", in_writing(t.submarines.depth_charge)),
    )
    return Chart("Limits", ("Limit", "Value"), tuple((a, str(b)) for a, b in rows))


def _distances(c: Ocean) -> Chart:
    see, find = c.tables.search, c.tables.air
    rows = tuple(
        (
            str(n),
            in_writing(see.need[min(n, len(see.need)) - 1]),
            in_writing(find.find[min(n, len(find.find) - 1)]),
        )
        for n in range(1, max(len(see.need), len(find.find)) + 1)
    )
    note = (
        f"At night a search needs {see.night} more and a strike {find.find_night} more. "
        f"Each step searches {see.arc}°. "
        f"Anti-aircraft fire hits on {in_writing(c.tables.flak.need)}."
    )
    return Chart("Search", ("Hexes away", "Search sees", "Strike finds"), rows, note)


def _to_hit(
    c: Ocean, title: str, table: Mapping[str, Needs], columns: tuple[str, ...], note: str
) -> Chart:
    types = c.tables.surface.columns
    heads = (
        ", ".join(t for t in types if types[t] == column and t != "SS") or "Shore"
        for column in columns
    )
    rows = tuple(
        (who, *(in_writing(getattr(needs, col)) for col in columns)) for who, needs in table.items()
    )
    return Chart(title, ("Attacker", *heads), rows, note)


def _speeds(c: Ocean) -> Chart:
    table = c.tables.surface
    leads = ("2 or more slower", "1 slower", "Equal", "1 faster", "2 or more faster")
    rows = zip(leads, table.shadow, table.evade, strict=True)
    cells = tuple((lead, *(f"{n} or less" if n else "–" for n in needs)) for lead, *needs in rows)
    note = f"Two dice. At night evasion is {table.evade_night} easier."
    return Chart("Shadowing and evasion", ("Speed", "Shadows", "Evades"), cells, note)


def _raiding(c: Ocean) -> Chart:
    table = c.tables.raiding
    rows = tuple((str(face), str(sunk)) for face, sunk in enumerate(table.sunk, 1))
    names = c.board.spec.routes
    lanes = "; ".join(f"{names[id].name or id} {lane.ships}" for id, lane in c.tables.lanes.items())
    return Chart("Raiding", ("Die", "Merchant ships sunk"), rows, f"Ships on each lane: {lanes}.")


def _bases(c: Ocean) -> Chart:
    rows = tuple(
        (c.board.name(hex), ADJECTIVE[base.side], str(base.complement), str(base.worth))
        for hex, base in c.bases.items()
    )
    return Chart("Bases", ("Base", "Side", "Air steps", "Port hits"), rows)


def _points(c: Ocean) -> Chart:
    points, guard = c.tables.points, c.terms.guard
    rows = [
        ("Each hit on a port", points.port_hit),
        ("Each Allied merchant ship", points.merchant[ALLIES]),
        ("Each Japanese merchant ship", points.merchant[JAPAN]),
        ("Each air step destroyed", points.air_step),
        ("Each Allied step that bombs a base", points.bombing),
        ("Each ship of a convoy brought in", points.delivered),
        *(
            [(f"Each turn within {guard.within} of {c.board.name(guard.hex)}", guard.points)]
            if guard
            else []
        ),
        *(
            (f"{ADJECTIVE[o.side]} objective: {o.title}", o.points)
            for o in c.terms.objectives.values()
        ),
        *((f"{ADJECTIVE[side]} allowance", c.terms.handicap[side]) for side in ADJECTIVE),
        *((c.name(id), c.value(id, "points")) for id in c.kit.placements if id in c.state.ships),
    ]
    note = "Damage earns its share of a ship's points. Flotillas and convoys score by the ship."
    return Chart("Victory points", ("For", "Points"), tuple((a, str(b)) for a, b in rows), note)
