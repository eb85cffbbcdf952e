"""Builds what one side knows: its own forces, its contacts, and the map's overlays."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial

import msgspec

from straits.games.indian_ocean.rules import (
    air_shadowing,
    arming,
    bombing,
    counters,
    missions,
    raiding,
    sailing,
    search,
    weather,
)
from straits.games.indian_ocean.rules.context import WATCHES, OceanContext
from straits.games.indian_ocean.rules.state import GROUPS, Raid
from straits.games.indian_ocean.rules.strike_table import StrikeTableDecision, host
from straits.games.indian_ocean.rules.tables import GuardZone, Objective
from straits.rules.engine.context import Decision
from straits.rules.engine.views import Marker, Overlay, TurnView, ViewContent
from straits.rules.engine.words import counted
from straits.rules.naval import contact_reports
from straits.rules.naval.sides import ADJECTIVE, ALLIES, ENEMY
from straits.rules.naval.state import SUBMARINE, Contact
from straits.rules.naval.views import (
    ForceTrack,
    ForceView,
    ShipView,
    air_range,
    force_tracks,
    force_view,
)


class SquadronView(msgspec.Struct, frozen=True, kw_only=True):
    """Describes a squadron for its owner's orders."""

    id: str
    home: str
    hex: str
    role: str
    steps: int
    range: int
    bearing: int
    origin: str
    """The hex of its next search: where its ship will be by then, or its base."""
    arc: tuple[str, ...]
    patrols: bool
    ready: bool
    night_search: bool
    night_attack: bool
    arms: str
    """What it is armed for, or nothing if it needs no arming."""
    next_arms: str
    wait: int
    """The turns until it is ready for another strike."""
    sorties: int | None
    """The strikes that it has left, if they are limited."""
    shadows: bool | None
    """Whether it has orders to shadow, if it may."""
    shadowing: str
    """The hex of the ships that it is shadowing."""


class ContactView(msgspec.Struct, frozen=True):
    """Gives a contact with its age in turns, and the hexes that it could be in by now."""

    report: Contact
    age: int
    could_be: tuple[str, ...]


class NavalBaseView(msgspec.Struct, frozen=True):
    """Describes a base as both sides know it."""

    side: str
    port: bool
    worth: int
    """The hits on its port that would still score."""
    airfield: bool = True
    raided: tuple[int, ...] = ()
    """The turns on which it has been attacked."""


class OceanDetail(msgspec.Struct, frozen=True, kw_only=True):
    """Holds what the Indian Ocean adds to a view."""

    question: Decision[OceanContext] | None
    night: bool
    forces: tuple[ForceView, ...]
    squadrons: tuple[SquadronView, ...]
    contacts: tuple[ContactView, ...]
    searched: tuple[str, ...]
    earlier_searches: dict[int, tuple[str, ...]]
    """The hexes seen clearly on each turn before this one."""
    raids: tuple[Raid, ...]
    radar: tuple[tuple[str, ...], ...]
    bases: dict[str, NavalBaseView]
    shipping: dict[str, int]
    """The enemy's merchant ships, by lane."""
    lanes_swept: dict[str, int]
    """The merchant ships that either side has lost, by lane."""
    merchant_points: int
    """What sinking one of them scores."""
    destinations: dict[str, str]
    guard: GuardZone | None
    objectives: dict[str, Objective]
    objective: str
    progress: int
    """How often the deed that the objective counts has been done."""
    deeds: dict[str, int]
    """How often each side has done each deed, by "side/deed", less the enemy's turns of cover."""
    squalls: tuple[str, ...]
    """The hex at the centre of each."""
    rain: tuple[str, ...]
    """Every hex under a squall."""
    choose_ships: bool
    """Whether a strike may name the class of ship that it attacks first."""
    offer: int
    """The turn to which the enemy will let the clock run."""
    tracks: tuple[ForceTrack, ...]


def build_view(ctx: OceanContext, side: str) -> ViewContent:
    setup, asked, guest = ctx.data.setup, ctx.decision, None
    turns = range(setup.first_turn, setup.last_turn + 1)
    if isinstance(asked, StrikeTableDecision):
        guest = host(ctx).game(asked.sub_game).view(side).detail
    return ViewContent(
        phase="Air strike" if guest else f"{WATCHES[(ctx.state.turn - 1) % len(WATCHES)]} orders",
        track=tuple(TurnView(n, ctx.date(n), night=ctx.is_night(n)) for n in turns),
        units=tuple(counters.units(ctx, side)),
        markers=tuple(_markers(ctx, side)),
        scores=ctx.scores(side),
        detail=build_detail(ctx, side),
        guest=guest,
    )


def _markers(ctx: OceanContext, side: str) -> Iterator[Marker]:
    """Yields the ports' damage, the points that they still hold, and the side's convoys' goals."""
    points = ctx.tables.points
    for hex, base in ctx.bases.items():
        if hits := ctx.state.port_hits.get(hex, 0):
            yield Marker("damage", hex, f"Port hits: {hits} of {base.worth}")
        if hex in ctx.ports and (worth := (base.worth - hits) * points.port_hit):
            raider = ENEMY[base.side]
            label = f"{ADJECTIVE[raider]} hits on this port can score {counted(worth, 'point')}"
            yield Marker("objective", hex, label, raider, worth=f"{worth} VP")
    for id, hex in ctx.terms.destinations.items():
        if id in ctx.state.ships and ctx.side(id) == side and ctx.ship_hex(id):
            worth = ctx.state.ships[id].steps * points.delivered
            label = f"{ctx.name(id)} will score {points.delivered} for each ship that gets here"
            yield Marker("objective", hex, label, side, worth=f"convoy {worth} VP")


def build_detail(ctx: OceanContext, side: str, shown: bool = True) -> OceanDetail:
    """Builds a side's detail. If it is not to be `shown`, it has no shading, arcs or captions."""
    state, table = ctx.state, ctx.tables.search
    searched = contact_reports.searches(ctx, side, 0 if shown else state.turn)
    # That decision holds both sides' cards.
    asked = None if isinstance(ctx.decision, StrikeTableDecision) else ctx.decision
    objective = ctx.terms.objectives.get(state.objectives.get(side, ""))
    counted_side = ENEMY[side] if objective and objective.enemy_at_most is not None else side

    convoys = ctx.terms.destinations.items()

    def contact(report: Contact) -> ContactView:
        if not shown:
            return ContactView(report, state.turn - report.turn, ())
        under = SUBMARINE in report.types
        speed = table.fastest_submarine if under else table.fastest
        ruled_out = {} if under else searched
        hexes = contact_reports.could_be(ctx.sea_routes, report, state.turn, speed, ruled_out)
        return ContactView(report, state.turn - report.turn, tuple(sorted(hexes)))

    afloat = ctx.forces(side, submarines=False)
    origins = {id: sailing.next_hex(ctx, id) for id in afloat} if shown else None
    return OceanDetail(
        question=asked if asked and asked.side == side else None,
        night=ctx.night,
        forces=tuple(_force(ctx, id, shown) for id in ctx.forces(side)),
        squadrons=tuple(_squadron(ctx, id, origins) for id in ctx.squadrons(side)),
        contacts=tuple(map(contact, state.contacts.get(side, ()))),
        searched=searched.get(state.turn, ()),
        earlier_searches={turn: hexes for turn, hexes in searched.items() if turn < state.turn},
        raids=tuple(raid for raid in state.raids if raid.side == side),
        radar=tuple(track[1:] for track in state.radar if side == ALLIES),
        bases={hex: _base(ctx, hex) for hex in ctx.bases},
        shipping=raiding.shipping(ctx, ENEMY[side]),
        lanes_swept={lane: sunk for lane, sunk in state.merchants_sunk.items() if sunk},
        merchant_points=raiding.merchant_points(ctx, ENEMY[side]),
        destinations={id: hex for id, hex in convoys if id in state.ships and ctx.side(id) == side},
        guard=ctx.terms.guard,
        objectives={id: aim for id, aim in ctx.terms.objectives.items() if aim.side == side},
        objective=state.objectives.get(side, ""),
        progress=ctx.deeds(counted_side, objective.deed) if objective else 0,
        deeds={key: n for key, n in state.deeds.items() if key != f"{ENEMY[side]}/guard"},
        squalls=tuple(state.squalls),
        rain=tuple(sorted(weather.rain(ctx))) if shown else (),
        choose_ships=ctx.tables.air.choose_ships,
        offer=state.offers.get(ENEMY[side], 0),
        tracks=tuple(force_tracks(ctx)),
    )


def _base(ctx: OceanContext, hex: str) -> NavalBaseView:
    worth = ctx.bases[hex].worth - ctx.state.port_hits.get(hex, 0)
    side, raided = ctx.bases[hex].side, tuple(ctx.state.raided.get(hex, ()))
    return NavalBaseView(side, hex in ctx.ports, worth, hex in ctx.airfields, raided)


def _force(ctx: OceanContext, id: str, shown: bool) -> ForceView:
    orders = {name: ctx.order(id, name) for name in ctx.standing_orders(id)}
    speed, facts = sailing.speed(ctx, id), _force_facts(ctx, id) if shown else ""
    return force_view(ctx, id, partial(_ship, shown=shown), speed=speed, facts=facts, orders=orders)


def _force_facts(ctx: OceanContext, id: str) -> str:
    force, ships, submarine = ctx.state.forces[id], ctx.ships(id), ctx.is_submarine(id)
    facts = [
        f"Speed {sailing.top_speed(ctx, id)}",
        "" if submarine else f"AA {bombing.flak_of_ships(ctx, ships, port=force.berthed)}",
        "in port" if force.berthed else "",
        "shadowing" if force.shadowing else "",
    ]
    return " · ".join(filter(None, facts))


def _ship(ctx: OceanContext, id: str, shown: bool) -> ShipView:
    ship, type = ctx.state.ships[id], ctx.type(id)
    facts = f"{type} · speed {sailing.ship_speed(ctx, id)}" if shown else ""
    if shown and (quarters := bombing.flak_quarters(ctx, id)):
        facts += f" · AA {Fraction(quarters, 4)}"
    return ShipView(id, type, ship.steps, ctx.value(id, "points"), tuple(_gauges(ctx, id)), facts)


def _gauges(ctx: OceanContext, id: str) -> Iterator[tuple[str, int, int]]:
    ship = ctx.state.ships[id]
    full = ctx.value(id, "steps") if ship.counter == id else 1
    yield "Ships" if ctx.type(id) in GROUPS else "Steps", ship.steps, full
    for name, value, used in (
        ("Fuel", "fuel", ship.fuel_used),
        ("Water", "water", ship.at_sea),
        ("Torpedoes", "shots", ship.shots),
    ):
        if full := ctx.value(id, value):
            yield name, max(0, full - used), full


def _squadron(ctx: OceanContext, id: str, origins: Mapping[str, str] | None) -> SquadronView:
    """Describes a squadron. `origins` has the next hex of each force, if arcs are wanted."""
    squadron, open = ctx.state.squadrons[id], search.deck_is_open(ctx, id)
    status, armed = ctx.status(id), arming.may_arm(ctx, id)
    origin = hex = ctx.squadron_hex(id)
    if origins and squadron.home in ctx.state.ships:
        origin = origins[ctx.force_of(squadron.home)]
    wait = arming.turns_to_wait(ctx, id)
    has_arc = origins is not None and open and not status.over and wait <= 1
    return SquadronView(
        id=id,
        home=squadron.home,
        hex=hex,
        role=ctx.role(id),
        steps=squadron.steps,
        range=ctx.range(id),
        bearing=squadron.bearing,
        origin=origin,
        arc=tuple(search.arc(ctx, id, origin, squadron.bearing)) if has_arc else (),
        patrols=ctx.role(id) == "fighter" and not squadron.grounded,
        ready=open and squadron.flown != ctx.state.turn,
        night_search=search.searches_at_night(ctx, id),
        night_attack=ctx.has_trait(id, "night-attack"),
        arms=status.arms if armed else "",
        next_arms=status.next_arms if armed else "",
        wait=wait,
        sorties=arming.sorties_left(ctx, id),
        shadows=status.shadows if air_shadowing.may_shadow(ctx, id) else None,
        shadowing=status.over,
    )


def overlays(ctx: OceanContext, side: str) -> Iterator[Overlay]:
    flying = (id for id in ctx.squadrons(side) if search.deck_is_open(ctx, id))
    yield air_range(ctx, {id: ctx.range(id) for id in flying}, search.RULE)
    own = ctx.own_bases(side)
    room = {hex: missions.capacity(ctx, hex) - missions.steps_based(ctx, hex) for hex in own}
    yield Overlay.base_room(room, "air steps", missions.RELOCATION)


def hex_effects(ctx: OceanContext, hex: str) -> Iterator[tuple[str, str]]:
    yield "Ships", "1 hex of speed" if hex in ctx.board.sea else "Cannot enter"
    if base := ctx.bases.get(hex):
        yield "Base", ADJECTIVE[base.side]
        yield "Holds", counted(missions.capacity(ctx, hex), "air step")
        if base.defence:
            yield "Defence", counted(base.defence, "die", "dice")
        if base.worth:
            yield "Port hits that score", str(base.worth)


def home_patrol(detail: OceanDetail, hex: str) -> list[SquadronView]:
    """Picks the third of a hex's fighters that should stay to guard it, shortest range first."""
    fighters = [unit for unit in detail.squadrons if unit.hex == hex and unit.role == "fighter"]
    return sorted(fighters, key=lambda unit: (not unit.ready, unit.range))[
        : (len(fighters) + 2) // 3
    ]
