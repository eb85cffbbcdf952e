"""Builds what one side knows. The Allied view has no secret, so both players may look at it."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from straits.games.leyte.rules import air, counters, movement, orders, victory
from straits.games.leyte.rules.context import LeyteContext
from straits.games.leyte.rules.state import CARRIERS, IMPULSES, PACES, TARGETS, Raid, SurfaceBattle
from straits.rules.engine.context import Decision
from straits.rules.engine.views import Marker, Overlay, TurnView, ViewContent
from straits.rules.naval.sides import ADJECTIVE, ALLIES, JAPAN
from straits.rules.naval.state import SUBMARINE, Contact
from straits.rules.naval.views import (
    ForceTrack,
    ForceView,
    ShipView,
    air_range,
    force_tracks,
    force_view,
)

ATTACKS = "Attacks"
"""The name of a submarine's gauge."""


class AirUnitView(msgspec.Struct, frozen=True, kw_only=True):
    """Describes an air unit for its owner's orders."""

    id: str
    home: str
    hex: str
    range: int
    reach: int
    target: str
    sorties_left: int | None
    bases: tuple[str, ...]
    """The airfields that it could change to."""


class ScoringWaters(msgspec.Struct, frozen=True):
    """Says where Japanese ships of some types score, and how much each."""

    hexes: tuple[str, ...]
    points: int


class LeyteDetail(msgspec.Struct, frozen=True, kw_only=True):
    """Holds what Leyte Gulf adds to a view."""

    question: Decision[LeyteContext] | None
    night: bool
    impulse: int
    """0 to 3, through the full day."""
    schedule: dict[str, tuple[bool, ...]]
    """By speed, whether it moves in each impulse of today."""
    forces: tuple[ForceView, ...]
    enemy_forces: tuple[ForceView, ...]
    """Japan sees the Allied forces."""
    moves: dict[str, tuple[bool, ...]]
    """By force in sight, whether it can move in each impulse that is left of this turn."""
    stations: dict[str, tuple[str, ...]]
    """By own force, the hexes in which it may begin instead."""
    air: tuple[AirUnitView, ...]
    markers: dict[int, str]
    marker_numbers: dict[str, int]
    """For Japan, the number of each force's marker."""
    contacts: tuple[Contact, ...]
    spare_markers: int
    raids: tuple[Raid, ...]
    battle: SurfaceBattle | None
    battle_steps: dict[str, int]
    """By ship in the battle, the steps that it has left."""
    sites: dict[str, int]
    landing: str
    cut_off: tuple[str, ...]
    sorties: dict[str, int]
    """By carrier air unit in sight, the strikes that it has flown."""
    alerted: tuple[str, ...]
    broke_through: tuple[str, ...]
    decoy: ScoringWaters
    breakthrough: ScoringWaters
    tracks: tuple[ForceTrack, ...]


def build_view(ctx: LeyteContext, side: str) -> ViewContent:
    setup, state = ctx.data.setup, ctx.state
    turns, slow = range(setup.first_turn, setup.last_turn + 1), "Very slow ships move."
    return ViewContent(
        phase="Surface battle" if state.battle else IMPULSES[state.impulse],
        track=tuple(
            TurnView(n, ctx.date(n), slow if n in ctx.terms.marked else "", ctx.is_night(n))
            for n in turns
        ),
        units=tuple(counters.units(ctx, side)),
        markers=tuple(_markers(ctx)),
        scores=ctx.scores(),
        detail=_detail(ctx, side),
    )


def _markers(ctx: LeyteContext) -> Iterator[Marker]:
    yield from (Marker("control", hex, "Beachhead", ALLIES) for hex in ctx.beachheads())
    for hex, points in ctx.sites.items():
        label = f"The Allies score {points} a day for each transport group anchored here"
        yield Marker("objective", hex, label, ALLIES, worth=f"{points} a day")
    troops, damaged = ctx.tables.points.troops, ctx.tables.points.troops_damaged
    aboard = (ship for id, ship in ctx.state.ships.items() if ctx.has_trait(id, "troops"))
    # The Allies are told when troops land or sink, so this gives nothing away.
    if any(ship.steps and not ship.shots for ship in aboard):
        label = f"Japan scores {troops} for landing troops here, or {damaged} from damaged ships"
        for hex in ctx.troop_beaches:
            yield Marker("objective", hex, label, JAPAN, worth=f"troops {troops} VP")


def _detail(ctx: LeyteContext, side: str) -> LeyteDetail:
    state, own = ctx.state, ctx.forces(side)
    asked = ctx.decision
    day = movement.full_day(ctx)
    left = [impulse for impulse in movement.impulses(ctx, state.turn) if impulse >= state.impulse]
    seen = state.forces if side == JAPAN else own
    lines = state.battle.ships.values() if state.battle else ()
    return LeyteDetail(
        question=asked if asked and (asked.side == side or asked.seen_by) else None,
        night=ctx.night,
        impulse=state.impulse,
        schedule={
            pace: tuple(movement.is_scheduled(ctx, pace, *time) for time in day) for pace in PACES
        },
        forces=tuple(_force(ctx, id, True) for id in own),
        enemy_forces=tuple(_force(ctx, id, False) for id in ctx.forces(ALLIES) if side == JAPAN),
        moves={id: _moves(ctx, id, [(state.turn, n) for n in left]) for id in seen},
        stations={id: tuple(hexes) for id in own if len(hexes := orders.start_hexes(ctx, id)) > 1},
        air=tuple(_air(ctx, id) for id in ctx.squadrons(side)),
        markers=dict(state.shown),
        marker_numbers=dict(state.markers) if side == JAPAN else {},
        contacts=tuple(state.contacts.get(ALLIES, ())),
        spare_markers=orders.spare_markers(ctx) if side == JAPAN else 0,
        raids=tuple(raid for raid in state.raids if ctx.side(raid.unit) == side),
        battle=msgspec.json.decode(msgspec.json.encode(state.battle), type=SurfaceBattle | None),
        battle_steps={id: state.ships[id].steps for ships in lines for id in ships},
        sites=dict(ctx.sites),
        landing=state.landing,
        cut_off=tuple(state.cut_off),
        sorties={id: n for id, n in state.sorties.items() if side in (JAPAN, ctx.side(id))},
        alerted=tuple(state.alerted),
        broke_through=tuple(state.broke_through),
        decoy=_waters(ctx, CARRIERS, ctx.terms.decoy_points, victory.decoy_hexes(ctx)),
        breakthrough=_waters(
            ctx, ("BB",), victory.breakthrough_points(ctx), victory.breakthrough_hexes(ctx)
        ),
        tracks=tuple(force_tracks(ctx)),
    )


def _moves(ctx: LeyteContext, force: str, times: list[tuple[int, int]]) -> tuple[bool, ...]:
    paces = movement.paces(ctx, force)
    return tuple(all(movement.is_scheduled(ctx, pace, *time) for pace in paces) for time in times)


def _waters(
    ctx: LeyteContext, types: tuple[str, ...], points: int, hexes: set[str]
) -> ScoringWaters:
    """Gives no hexes once every ship that could score has sunk, which both sides know."""
    afloat = (id for id, ship in ctx.state.ships.items() if ship.steps and ctx.side(id) == JAPAN)
    able = any(ctx.type(id) in types and id not in ctx.state.broke_through for id in afloat)
    return ScoringWaters(tuple(sorted(hexes)) if able else (), points)


def _air(ctx: LeyteContext, id: str) -> AirUnitView:
    squadron = ctx.state.squadrons[id]
    return AirUnitView(
        id=id,
        home=squadron.home,
        hex=ctx.squadron_hex(id),
        range=ctx.range(id),
        reach=air.reach(ctx, id),
        target=squadron.target or TARGETS[0],
        sorties_left=ctx.sorties_left(id),
        bases=tuple(orders.other_bases(ctx, id)) if ctx.side(id) == JAPAN else (),
    )


def _force(ctx: LeyteContext, id: str, own: bool) -> ForceView:
    # A turn may have no move in it, so here the speed is for the full day.
    speed = sum(_moves(ctx, id, movement.full_day(ctx)))
    harbour = " · in harbour" if ctx.state.forces[id].berthed else ""
    facts = counters.pace_note(ctx, id).capitalize() + harbour
    view = force_view(ctx, id, _ship, speed=speed, facts=facts, orders={})
    return view if own else replace(view, course=(), route=())


def _ship(ctx: LeyteContext, id: str) -> ShipView:
    type, steps = ctx.type(id), ctx.state.ships[id].steps
    gauges = [("Steps", steps, ctx.value(id, "steps"))]
    if type == SUBMARINE and (left := ctx.attacks_left(id)) is not None:
        gauges.append((ATTACKS, left, ctx.tables.submarine_attacks))
    facts = f"{type} · {ctx.pace(id)}"
    return ShipView(id, type, steps, ctx.value(id, "points"), tuple(gauges), facts)


def overlays(ctx: LeyteContext, side: str) -> Iterator[Overlay]:
    yield air_range(ctx, {id: air.reach(ctx, id) for id in ctx.squadrons(side)}, air.RANGE)


def hex_effects(ctx: LeyteContext, hex: str) -> Iterator[tuple[str, str]]:
    yield "Ships", "1 hex an impulse" if hex in ctx.board.sea else "Cannot enter"
    if hex in ctx.bases:
        yield "Base", ADJECTIVE[ctx.bases[hex]]
    if hex in ctx.sites:
        yield "Points a transport a day", str(ctx.sites[hex])
