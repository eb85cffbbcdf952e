"""Takes Japan's secret plot, and the Allies' open orders to their ships and aircraft."""

from collections.abc import Iterator

from msgspec import field

from straits.games.leyte.rules import air, events, markers, movement
from straits.games.leyte.rules.actions import Deploy, LaunchStrike, PlaceDummy, Rebase, SetAirTarget
from straits.games.leyte.rules.attack_table import ShotOutcomes
from straits.games.leyte.rules.context import LeyteContext, private
from straits.games.leyte.rules.state import DUMMY, IMPULSES, TARGETS
from straits.rules.engine.actions import Action, Back, EndPhase
from straits.rules.engine.context import Decision
from straits.rules.engine.errors import IllegalAction
from straits.rules.engine.words import counted
from straits.rules.naval.context import ORDERS_GIVEN
from straits.rules.naval.orders import (
    NEW,
    AssignShips,
    SelectUnit,
    SetCourse,
    assign,
    courses,
    joinable,
    route_of,
)
from straits.rules.naval.sides import ALLIES, JAPAN
from straits.rules.naval.state import Ship

FORCES, SET_UP, AIR_ORDERS = "leyte.forces", "leyte.set-up", "leyte.air-orders"


def start_hexes(ctx: LeyteContext, id: str) -> list[str]:
    """Returns the hexes among which a force of the setup may still choose."""
    ships = ctx.ships(id)
    first = ctx.state.turn == ctx.data.setup.first_turn and ctx.state.impulse % 2 == 0
    if not first or any(ship not in ctx.data.placements for ship in ships):
        return []
    first_zone, *zones = map(ctx.setup_hexes, ships)
    return [hex for hex in first_zone if all(hex in zone for zone in zones)]


class _Orders(Decision[LeyteContext], frozen=True):
    """Takes the orders that both sides give to their forces."""

    selected: str = field(name="selected", default="")

    def without_selection(self) -> "_Orders":
        return type(self)(self.side)

    def sole_answer(self, ctx: LeyteContext) -> None:
        """Always asks, since skipping Japan would give away a secret."""

    def actions(self, ctx: LeyteContext) -> list[Action]:
        if self.selected:
            return [*self.for_selected(ctx, self.selected), Back()]
        return [*map(SelectUnit, self.choices(ctx)), EndPhase()]

    def choices(self, ctx: LeyteContext) -> list[str]:
        return ctx.forces(self.side)

    def for_selected(self, ctx: LeyteContext, id: str) -> Iterator[Action]:
        """Offers courses to nearby hexes and the landing sites. `apply` takes any other."""
        hex, ships = ctx.state.forces[id].hex, ctx.real_ships([id])
        yield from courses(ctx, id, 2, ctx.sites)
        yield from (Deploy(id, to) for to in start_hexes(ctx, id) if to != hex)
        yield from (AssignShips(tuple(ships), other) for other in joinable(ctx, id) if ships)
        if len(ships) > 1 and (self.side != JAPAN or ctx.is_submarine(id) or spare_markers(ctx)):
            yield from (AssignShips((ship,)) for ship in ships)

    def preview(self, ctx: LeyteContext, action: Action) -> list[str]:
        return route_of(ctx, self.side, self.expect(ctx, action, SetCourse), movement.RULE)

    def apply(self, ctx: LeyteContext, action: Action) -> None:
        selected = ""
        match action:
            case EndPhase():
                ctx.log_event(ORDERS_GIVEN, self.side, audience=self.side)
                markers.show(ctx)
                return
            case SelectUnit(selected):
                if selected not in self.choices(ctx):
                    raise IllegalAction(f"You have nothing called {selected!r} to give orders to.")
            case Back() if self.selected:
                pass
            case SetCourse(id, waypoints):
                self.preview(ctx, action)
                ctx.state.forces[id].course = list(waypoints)
            case Deploy(id, hex):
                force = ctx.require_force(self.side, id)
                if hex not in start_hexes(ctx, id):
                    where = ctx.board.name(hex)
                    raise IllegalAction(f"{force.name} cannot begin at {where}.", SET_UP)
                if force.course:
                    audience = private(self.side)
                    ctx.log_force_event(events.REDEPLOYED, id, hexes=(), audience=audience, to=hex)
                force.hex, force.course = hex, []
            case AssignShips():
                _assign(ctx, self.side, action)
            case _:
                self.apply_other(ctx, action)
        ctx.schedule(type(self)(self.side, selected))

    def apply_other(self, ctx: LeyteContext, action: Action) -> None:
        raise self.unexpected(ctx, action)


def spare_markers(ctx: LeyteContext) -> int:
    return max(0, ctx.tables.markers - len(ctx.forces(JAPAN, submarines=False)))


def _assign(ctx: LeyteContext, side: str, action: AssignShips) -> None:
    ctx.require_ships(side, action.ships)
    if any(ctx.type(ship) == DUMMY for ship in action.ships):
        raise IllegalAction("A dummy is a marker with no ships.", markers.RULE)
    before = len(ctx.forces(JAPAN, submarines=False))
    id = assign(ctx, side, action, FORCES)
    # Ships that join a dummy make it a real force.
    ctx.move_ships([ship for ship in ctx.ships(id) if ctx.type(ship) == DUMMY], "")
    grown = len(ctx.forces(JAPAN, submarines=False)) > max(before, ctx.tables.markers)
    if action.force == NEW and grown:
        raise IllegalAction(
            f"Japan has only {counted(ctx.tables.markers, 'marker')}.", markers.RULE
        )


class SailDecision(_Orders, frozen=True, tag="sail"):
    """Asks the Allies where their forces sail in this impulse."""

    rule = movement.RULE

    def prompt(self, ctx: LeyteContext) -> str:
        return f"{IMPULSES[ctx.state.impulse]}: where do your forces sail?"


class PlotDecision(_Orders, frozen=True, tag="plot"):
    """Asks Japan for its secret orders for the turn."""

    rule = "leyte.plot"

    def prompt(self, ctx: LeyteContext) -> str:
        return f"What is your plot for the {'night' if ctx.night else 'day'}?"

    def choices(self, ctx: LeyteContext) -> list[str]:
        return [*ctx.forces(JAPAN), *(() if ctx.night else ctx.squadrons(JAPAN))]

    def for_selected(self, ctx: LeyteContext, id: str) -> Iterator[Action]:
        if id in ctx.state.forces:
            yield from super().for_selected(ctx, id)
            if spare_dummies(ctx) and not ctx.is_submarine(id):
                yield PlaceDummy(id)
            return
        target = ctx.state.squadrons[id].target or TARGETS[0]
        yield from (SetAirTarget(id, value) for value in TARGETS if value != target)
        yield from (Rebase(id, hex) for hex in other_bases(ctx, id))

    def apply_other(self, ctx: LeyteContext, action: Action) -> None:
        match action:
            case PlaceDummy(id):
                _decoy(ctx, id)
            case SetAirTarget(unit, value):
                squadron = ctx.require_squadron(JAPAN, unit)
                if value not in TARGETS:
                    raise IllegalAction(f"A target is one of: {', '.join(TARGETS)}.", AIR_ORDERS)
                squadron.target = value
            case Rebase(unit, hex):
                squadron = ctx.require_squadron(JAPAN, unit)
                if hex not in other_bases(ctx, unit):
                    reason = (
                        "Land air changes to another Japanese airfield, as its mission for a day."
                    )
                    raise IllegalAction(reason, AIR_ORDERS)
                squadron.home, squadron.flown = hex, ctx.state.turn
            case _:
                raise self.unexpected(ctx, action)


def other_bases(ctx: LeyteContext, unit: str) -> list[str]:
    squadron = ctx.state.squadrons[unit]
    if ctx.night or not air.is_ashore(ctx, unit) or squadron.flown == ctx.state.turn:
        return []
    return [hex for hex in ctx.airfields if ctx.owns(JAPAN, hex) and hex != squadron.home]


def spare_dummies(ctx: LeyteContext) -> list[str]:
    dummies = (id for id, counter in ctx.data.counters.items() if counter.kind == DUMMY)
    idle = (id for id in dummies if id not in ctx.state.ships or not ctx.force_of(id))
    arrived = [id for id in idle if ctx.data.placement(id).turn <= ctx.state.turn]
    return arrived if spare_markers(ctx) else []


def _decoy(ctx: LeyteContext, beside: str) -> None:
    hex = ctx.require_force(JAPAN, beside).hex
    if ctx.is_submarine(beside) or not (spare := spare_dummies(ctx)):
        reason = "A dummy needs a spare marker, and starts beside another."
        raise IllegalAction(reason, markers.RULE)
    # The impulses in which a marker moves would give away a dummy of another speed.
    speed = min(ctx.value(ship, "speed") for ship in ctx.ships(beside))
    dummy = min(spare, key=lambda id: abs(ctx.value(id, "speed") - speed))
    ctx.state.ships[dummy] = Ship(dummy, 1)
    ctx.sail_alone(dummy, hex)


class LaunchDecision(Decision[LeyteContext], frozen=True, tag="launch"):
    """Asks what the Allied carriers strike. It is skipped if there is no target."""

    rule = air.RULE
    seen_by = ALLIES

    def prompt(self, ctx: LeyteContext) -> str:
        return f"{IMPULSES[ctx.state.impulse]}: what do your carriers strike?"

    def actions(self, ctx: LeyteContext) -> list[Action]:
        return [*air.offers(ctx), EndPhase()]

    def preview(self, ctx: LeyteContext, action: Action) -> list[ShotOutcomes]:
        """Returns each unit's shot as things stand. Scouts have seen the ships that it names."""
        raids = air.plan(ctx, self.expect(ctx, action, LaunchStrike))
        return [shot for raid in raids if (shot := air.best_bombs(ctx, raid))]

    def apply(self, ctx: LeyteContext, action: Action) -> None:
        if not isinstance(action, EndPhase):
            for raid in air.plan(ctx, self.expect(ctx, action, LaunchStrike)):
                air.launch(ctx, raid)
            ctx.schedule(self)
