"""Builds a player's view of the campaign. Nothing in it is secret."""

from collections.abc import Iterator

from straits.games.singapore.rules import sequence, victory
from straits.games.singapore.rules.context import SingaporeContext
from straits.games.singapore.rules.state import ADJECTIVE, COMMONWEALTH, JAPAN
from straits.rules.engine.views import Marker, UnitView, ViewContent
from straits.rules.engine.words import counted, signed
from straits.rules.land import air, views


def build_view(ctx: SingaporeContext, side: str) -> ViewContent:
    def worth(turn: int) -> str:
        cost = ctx.terms.round_cost
        later = f", and {cost} less with each round" if cost else ""
        return f"Singapore is worth {victory.fall_points(ctx, turn)} points to Japan{later}."

    in_hand, points = _in_hand(ctx, side), air.usable_points(ctx, side)
    reduced = views.values_after_a_loss(ctx)
    return ViewContent(
        phase=sequence.phase_name(ctx),
        track=views.track(ctx, worth),
        units=tuple(_unit(ctx, id) for id in ctx.state.units),
        markers=tuple(_markers(ctx)),
        scores=ctx.scores(),
        detail=views.LandDetail(ctx.decision, in_hand, points, reduced, ctx.state_for_view()),
    )


def _in_hand(ctx: SingaporeContext, side: str) -> dict[str, int]:
    tables = ctx.tables
    left = {"Rail moves": tables.movement.rail_units[side] - ctx.used(side, "rail")}
    if side == COMMONWEALTH:
        left["New positions"] = tables.works.positions - ctx.used(side, "positions")
        left["Demolitions"] = tables.works.demolitions - ctx.used(side, "demolitions")
    elif ctx.state.turn == 1:
        left["Rail moves"] = 0
    elif ctx.state.control.get(tables.boats.found_at) == side:
        left["Boat hooks"] = tables.boats.units - ctx.used(side, "boat")
    if ctx.state.round > 1 or ctx.state.phase != "movement":
        left = {what: left[what] for what in left if what == "Demolitions"}
    elif steps := ctx.state.replacements.get(side):
        left["Replacement steps"] = steps
    if not ctx.has_air_units:
        left["Air points"] = air.points_left(ctx, side)
    return left


def _markers(ctx: SingaporeContext) -> Iterator[Marker]:
    hexes = ctx.board.spec.hexes
    for hex, side in ctx.state.control.items():
        if (side == JAPAN) != (hexes[hex].region == "Thailand"):
            yield Marker("control", hex, f"In {ADJECTIVE[side]} hands", side)
    yield from _objectives(ctx)
    for beach in sorted({ctx.hex(unit) for unit in ctx.units(JAPAN, "offshore")}):
        offing = next((hex for hex in ctx.board.neighbours[beach] if hex in ctx.board.sea), beach)
        yield Marker("landing", offing, ctx.names(ctx.landing_at(JAPAN, beach)), JAPAN)
    for hex in ctx.state.positions:
        yield Marker("position", hex, "Prepared position", COMMONWEALTH)
    for hexside in ctx.state.blown:
        hex, towards = hexside.split("-")
        yield Marker("blown", hex, f"Blown: {ctx.bridge_name(hex, towards)}", towards=towards)


def _objectives(ctx: SingaporeContext) -> Iterator[Marker]:
    city, terms, state = ctx.tables.sites.singapore, ctx.terms, ctx.state
    points = victory.fall_points(ctx, state.turn, state.round)
    held = f"the Commonwealth {terms.holds} if it never falls"
    label = f"Japan scores {points} for taking it this {'round' if terms.round_cost else 'turn'}"
    label, worth = f"{label}, and {held}", f"{points} VP"
    if shells := ctx.shells_left:
        label += f". Japan has shells for {counted(shells, 'round')}, counting this one"
        worth += f", {counted(shells, 'round')} left"
    yield Marker("objective", city, label, worth=worth)
    for hex in dict.fromkeys([*terms.objectives, *terms.round_objectives, terms.reservoirs]):
        if hex != city and state.control.get(hex) == COMMONWEALTH:
            yield _place(ctx, hex)


def _place(ctx: SingaporeContext, hex: str) -> Marker:
    """Marks a place with all that the Commonwealth gains by holding it."""
    terms, labels = ctx.terms, []
    for period, places in (("turn", terms.objectives), ("round", terms.round_objectives)):
        if hex in places:
            scores = f"The Commonwealth scores {places[hex]}"
            labels.append(
                f"{scores} for each {period} that it holds this place{terms.proviso(hex)}"
            )
    if hex == terms.reservoirs:
        die = signed(ctx.tables.combat.modifiers.reservoirs)
        labels.append(f"If Japan takes it, its attacks on the island have {die} on the die")
    worth = "water"
    if hex in terms.objectives:
        worth = f"{terms.objectives[hex]} a turn"
    elif hex in terms.round_objectives:
        # The island is crowded, and a longer label would hide the next hex.
        worth = signed(terms.round_objectives[hex])
    return Marker("objective", hex, ". ".join(labels), worth=worth)


def _unit(ctx: SingaporeContext, id: str) -> UnitView:
    unit = ctx.state.units[id]
    if unit.beach:
        return views.unit_view(
            ctx, id, "Offshore", [f"About to storm {ctx.board.name(unit.beach)}"]
        )
    repulsed = unit.status == "waiting" and unit.delayed and ctx.data.placement(id).by == "sea"
    return views.unit_view(ctx, id, "Offshore" if repulsed else "")
