"""Lays out the tables in force for the rulebook."""

from straits.games.singapore.rules import victory
from straits.games.singapore.rules.context import SingaporeContext
from straits.games.singapore.rules.tables import SideNumbers
from straits.rules.engine.rules import ReferenceTable
from straits.rules.engine.words import signed

_SIDES = "Japan", "Commonwealth"


def reference_tables(ctx: SingaporeContext) -> list[ReferenceTable]:
    tables = _combat, _modifiers, _terrain, _limits, _raids, _force_z, _points
    return [table(ctx) for table in tables]


def _rolls(lowest: int, count: int) -> list[str]:
    ends = {0: " or less", count - 1: " or more"}
    return [f"{lowest + line}{ends.get(line, '')}" for line in range(count)]


def _combat(ctx: SingaporeContext) -> ReferenceTable:
    table = ctx.tables.combat
    rows = zip(_rolls(table.lowest_roll, len(table.results)), table.results, strict=True)
    note = (
        "A1, A2: the attacker loses that many steps. D1, D2 and so on: the defender gives that "
        "many hexes or steps. EX: each side loses a step. DE: the defender is eliminated."
    )
    columns = "Die", *table.columns
    return ReferenceTable.of("Combat results", columns, ((r, *row) for r, row in rows), note)


def _modifiers(ctx: SingaporeContext) -> ReferenceTable:
    values = ctx.tables.combat.modifiers
    rows = [
        ("Any attacker makes an amphibious assault", values.amphibious),
        ("All attack across a river, strait or ferry", values.water),
        ("Prepared position", values.position),
        ("Tanks attack a hex with none", values.armour),
        ("Attack from two hexes that do not touch", values.envelopment),
        ("All defenders are out of supply", values.unsupplied),
    ]
    if ctx.terms.reservoirs:
        rows.append(("Japan attacks on the island, holding the reservoirs", values.reservoirs))
    return ReferenceTable.of("Die modifiers", ("Case", "Die"), ((c, signed(n)) for c, n in rows))


def _terrain(ctx: SingaporeContext) -> ReferenceTable:
    move, names = ctx.tables.movement, ctx.board.spec.terrain
    armour, infiltration = ("By road", "Yes"), ("No", "Yes")
    rows = (
        (
            names[id].name,
            t.cost,
            move.road + t.winding,
            signed(t.die),
            armour[t.armour],
            infiltration[t.infiltration],
        )
        for id, t in ctx.tables.terrain.items()
        if id in names
    )
    note = (
        f"Unbridged river: +{move.river}. Ferry: +{move.ferry}. "
        f"Leaving a zone of control: +{move.leave_zone}. The strait: a whole move."
    )
    columns = "Terrain", "Cost", "Road", "Die", "Armour", "Infiltration"
    return ReferenceTable.of("Terrain", columns, rows, note)


def _row(name: str, japan: int = 0, commonwealth: int = 0) -> tuple[str, ...]:
    return name, str(japan or "–"), str(commonwealth or "–")


def _both(name: str, values: SideNumbers) -> tuple[str, ...]:
    return _row(name, values.japan, values.commonwealth)


def _limits(ctx: SingaporeContext) -> ReferenceTable:
    t = ctx.tables
    move, stack = t.movement, t.stacking
    revised = {"Units in a hex": stack.units, "Infantry in a hex": stack.infantry}
    shared = {
        **(revised if ctx.stacking.by == "units" else {"Stacking points in a hex": stack.points}),
        "Air units at a base": t.air.base_capacity,
        "Air support in a battle": t.air.support,
        "Hexes by rail": move.rail_hexes,
        "Movement points in an assault round": move.assault_round,
    }
    rows = (
        *(_row(name, limit, limit) for name, limit in shared.items()),
        _both("Units by rail each turn", move.rail_units),
        _both("Hexes of supply off the road", t.supply.overland),
        _row("Movement points in exploitation", japan=move.exploitation),
        _row("Units by boat each turn", japan=t.boats.units),
        _row("Hexes by boat", japan=t.boats.range),
        _row("New positions each turn", commonwealth=t.works.positions),
        _row("Demolitions each turn", commonwealth=t.works.demolitions),
    )
    return ReferenceTable("Limits", ("Limit", *_SIDES), rows)


def _raids(ctx: SingaporeContext) -> ReferenceTable:
    table = ctx.tables.air
    if not ctx.has_air_units:
        rows = tuple(_both(str(turn), points) for turn, points in enumerate(table.points, 1))
        return ReferenceTable("Air points", ("Turn", *_SIDES), rows)
    rolls = _rolls(table.raid_lowest_roll, len(table.raid))
    rows = tuple((roll, row.text) for roll, row in zip(rolls, table.raid, strict=True))
    note = "Add 1 for each raider. Subtract 1 for each fighter unit at the base."
    return ReferenceTable("Airfield raids", ("Die", "Result"), rows, note)


def _force_z(ctx: SingaporeContext) -> ReferenceTable:
    rows = tuple((str(n), *_both(r.text, r.points)) for n, r in enumerate(ctx.tables.force_z, 1))
    return ReferenceTable("Force Z", ("Die", "Result", *_SIDES), rows, "Points as shown.")


def _points(ctx: SingaporeContext) -> ReferenceTable:
    setup, terms, points = ctx.data.setup, ctx.terms, ctx.tables.points
    rows = [
        _row(f"Singapore falls on turn {n} ({ctx.date(n)})", japan=victory.fall_points(ctx, n))
        for n in range(setup.first_turn, setup.last_turn + 1)
    ]
    if terms.round_cost:
        rows.append(_row("Less, for each round after the first", japan=terms.round_cost))
    rows.append(_row("Singapore never falls", commonwealth=terms.holds))
    for period, places in (("turn", terms.objectives), ("round", terms.round_objectives)):
        for hex, worth in places.items():
            name = f"Each {period} ended holding {ctx.board.name(hex)}{terms.proviso(hex)}"
            rows.append(_row(name, commonwealth=worth))
    for name, table in (
        ("Each step that the enemy loses", points.step),
        ("Each air unit that the enemy loses", points.air_unit),
        ("Each optional unit that the enemy calls for", points.optional_unit),
    ):
        rows.append(_row(name, table.commonwealth, table.japan))
    rows.append(_both("Scenario allowance", terms.handicap))
    note = "The higher total wins."
    if terms.shells:
        note += f" Japan has shells for {terms.shells} rounds in all."
    if margins := terms.margins:
        note += f" A lead of {margins.clear} is a clear victory, and of {margins.decisive} a"
        note += " decisive one. Any less is narrow."
    return ReferenceTable.of("Victory points", ("For", *_SIDES), rows, note)
