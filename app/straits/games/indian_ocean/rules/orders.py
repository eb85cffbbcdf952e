"""Takes a side's orders: its strikes for this turn, and its courses and searches for the next."""

from collections.abc import Iterator
from itertools import count

from msgspec import field

from straits.games.indian_ocean.rules import (
    air_shadowing,
    arming,
    events,
    missions,
    sailing,
    search,
    strikes,
)
from straits.games.indian_ocean.rules.actions import (
    Arm,
    Detach,
    LaunchStrike,
    LetClockRun,
    OrderSearch,
    Recall,
    Rejoin,
    Relocate,
    SetPatrol,
    SetShadowing,
)
from straits.games.indian_ocean.rules.context import WATCHES, OceanContext
from straits.games.indian_ocean.rules.state import ARMS, FLOTILLA
from straits.rules.engine.actions import Action, Back, EndPhase
from straits.rules.engine.context import Decision
from straits.rules.engine.errors import IllegalAction, is_allowed
from straits.rules.naval.context import ORDERS_GIVEN
from straits.rules.naval.orders import (
    AssignShips,
    SelectUnit,
    SetCourse,
    SetStandingOrder,
    assign,
    courses,
    joinable,
    route_of,
)
from straits.rules.naval.sides import ENEMY
from straits.rules.naval.state import Ship

FLOTILLAS = "ocean.flotillas"
RULE, FORCES, CLOCK = "ocean.orders", "ocean.task-forces", "ocean.clock"


class OrdersDecision(Decision[OceanContext], frozen=True, tag="orders"):
    """Asks for orders, each given whole or after `select` has narrowed the choice."""

    rule = RULE
    selected: str = field(name="selected", default="")

    def prompt(self, ctx: OceanContext) -> str:
        if any(_strikes(ctx, self.side)):
            return "There is a target in range. What are your orders?"
        return "What are your orders?"

    def without_selection(self) -> "OrdersDecision":
        return OrdersDecision(self.side)

    def sole_answer(self, ctx: OceanContext) -> None:
        """Always asks, since a skipped hand-over would tell the enemy something."""

    def actions(self, ctx: OceanContext) -> list[Action]:
        side, id = self.side, self.selected
        if id in ctx.state.forces:
            return [*_for_force(ctx, side, id), Back()]
        if id:
            return [*_for_squadron(ctx, side, id), Back()]
        turn, day = ctx.state.turn, len(WATCHES)
        waits = {turn + day - (turn - 1) % day, turn + day, ctx.state.offers.get(ENEMY[side], 0)}
        waits = {until for until in waits if turn + 1 < until <= ctx.data.setup.last_turn}
        return [
            *map(SelectUnit, (*ctx.forces(side), *ctx.squadrons(side))),
            *_strikes(ctx, side),
            *(Recall(raid.units[0]) for raid in ctx.state.raids if raid.side == side),
            *map(LetClockRun, sorted(waits)),
            EndPhase(),
        ]

    def preview(self, ctx: OceanContext, action: Action) -> object:
        match action:
            case SetCourse():
                return route_of(ctx, self.side, action, sailing.RULE)
            case OrderSearch(unit, bearing):
                missions.check_search(ctx, self.side, action)
                return search.arc(ctx, unit, search.next_origin(ctx, unit), bearing)
            case Relocate():
                missions.check_relocation(ctx, self.side, action)
                return action
            case LaunchStrike():
                return strikes.forecast(ctx, missions.plan(ctx, self.side, action))
        raise self.unexpected(ctx, action)

    def apply(self, ctx: OceanContext, action: Action) -> None:
        side, selected = self.side, ""
        match action:
            case EndPhase() | LetClockRun():
                _end_orders(ctx, side, action.turn if isinstance(action, LetClockRun) else None)
                return
            case SelectUnit(selected):
                if selected not in ctx.forces(side):
                    ctx.require_squadron(side, selected)
            case Back() if self.selected:
                pass
            case SetCourse(id, waypoints):
                route_of(ctx, side, action, sailing.RULE)
                ctx.state.forces[id].course, ctx.state.forces[id].shadowing = list(waypoints), ""
            case SetStandingOrder():
                _set_standing_order(ctx, side, action)
            case AssignShips():
                assign(ctx, side, action, FORCES)
            case Detach(flotilla):
                detach(ctx, side, flotilla)
            case Rejoin(destroyer):
                rejoin(ctx, side, destroyer)
            case OrderSearch():
                missions.order_search(ctx, side, action)
            case SetShadowing():
                air_shadowing.order_shadowing(ctx, side, action)
            case Arm():
                arming.order_arms(ctx, side, action)
            case SetPatrol():
                missions.order_patrol(ctx, side, action)
            case Relocate():
                missions.relocate(ctx, side, action)
            case LaunchStrike():
                missions.order_strike(ctx, side, action)
            case Recall(unit):
                missions.recall(ctx, side, unit)
            case _:
                raise self.unexpected(ctx, action)
        ctx.schedule(OrdersDecision(side, selected))


def _end_orders(ctx: OceanContext, side: str, until: int | None) -> None:
    ctx.state.orders_first = side
    ctx.log_event(ORDERS_GIVEN, side, audience=side)
    if until is None:
        return
    if not ctx.state.turn + 1 < until <= ctx.data.setup.last_turn:
        raise IllegalAction("The clock can run to a turn after the next, up to the last.", CLOCK)
    ctx.state.offers[side] = until
    ctx.log_event(events.CLOCK_OFFER, side, until=until)


def _set_standing_order(ctx: OceanContext, side: str, order: SetStandingOrder) -> None:
    force = ctx.require_force(side, order.force)
    known = ctx.standing_orders(order.force)
    if order.value not in known.get(order.order, ()):
        choices = "; ".join(f"{name} {'/'.join(values)}" for name, values in known.items())
        raise IllegalAction(f"The standing orders of {force.name} are: {choices}.", RULE)
    force.orders[order.order] = order.value
    if (order.order, order.value) == ("shadow", "no"):
        force.shadowing = ""


def _strikes(ctx: OceanContext, side: str) -> Iterator[LaunchStrike]:
    """Yields a strike by everything that can go, from each hex at each target."""
    stations: dict[str, list[str]] = {}
    for id in filter(ctx.role, ctx.squadrons(side)):
        stations.setdefault(ctx.squadron_hex(id), []).append(id)
    targets = missions.targets(ctx, side)
    for origin, squadrons in stations.items():
        reach = max((ctx.range(id) for id in squadrons if ctx.role(id) != "fighter"), default=-1)
        near = {h: far for h in targets if (far := ctx.board.distance(origin, h)) <= reach}
        ready = [s for s in squadrons if near and is_allowed(missions.require_armed, ctx, side, s)]
        for hex, far in near.items():
            units = [id for id in ready if ctx.range(id) >= far]
            if any(ctx.role(id) != "fighter" for id in units):
                for aim in missions.aims(ctx, side, hex):
                    yield missions.direct_strike(ctx.board, side, origin, hex, units, aim)


def _for_force(ctx: OceanContext, side: str, id: str) -> Iterator[Action]:
    """Offers a force's orders. Its courses go to nearby hexes, ports and contacts only."""
    ships, far = ctx.ships(id), {*ctx.ports, *(contact.hex for contact in ctx.contacts(side))}
    yield from courses(ctx, id, sailing.top_speed(ctx, id), far)
    for order, values in ctx.standing_orders(id).items():
        yield from (SetStandingOrder(id, order, v) for v in values if v != ctx.order(id, order))
    yield from (AssignShips(tuple(ships), other) for other in joinable(ctx, id))
    for ship in ships:
        if len(ships) > 1:
            yield AssignShips((ship,))
        if ctx.type(ship) == FLOTILLA and ctx.hulls(ship) > 1:
            yield Detach(ship)
        if can_rejoin(ctx, ship):
            yield Rejoin(ship)


def _for_squadron(ctx: OceanContext, side: str, id: str) -> Iterator[Action]:
    squadron = ctx.state.squadrons[id]
    if ctx.role(id) == "fighter":
        yield SetPatrol(id, "yes" if squadron.grounded else "no")
    else:
        hours = range(search.HOURS + 1)
        yield from (OrderSearch(id, hour) for hour in hours if hour != squadron.bearing)
    if air_shadowing.may_shadow(ctx, id):
        yield SetShadowing(id, "no" if ctx.status(id).shadows else "yes")
    if arming.may_arm(ctx, id):
        yield from (Arm(id, arms) for arms in ARMS if arms != ctx.status(id).next_arms)
    ships = (ship for force in ctx.forces(side) for ship in ctx.ships(force))
    decks = [ship for ship in ships if ctx.value(ship, "hangar")]
    for home in (*ctx.own_bases(side), *decks):
        if is_allowed(missions.check_relocation, ctx, side, Relocate(id, home)):
            yield Relocate(id, home)


def detach(ctx: OceanContext, side: str, id: str) -> None:
    ctx.require_ships(side, [id])
    flotilla = ctx.state.ships[id]
    if ctx.type(id) != FLOTILLA or flotilla.steps < 2:
        raise IllegalAction("Only a flotilla of two or more detaches a destroyer.", FLOTILLAS)
    flotilla.steps -= 1
    name = next(name for n in count(1) if (name := f"{id}+{n}") not in ctx.state.ships)
    ctx.state.ships[name] = Ship(
        id, 1, flotilla.force, flotilla.fuel_used, last_engaged=flotilla.last_engaged
    )
    ctx.clear_caches()


def can_rejoin(ctx: OceanContext, id: str) -> bool:
    flotilla = ctx.state.ships[id].counter
    return flotilla != id and ctx.force_of(flotilla) == ctx.force_of(id)


def rejoin(ctx: OceanContext, side: str, id: str) -> None:
    ctx.require_ships(side, [id])
    if not can_rejoin(ctx, id):
        raise IllegalAction("A destroyer rejoins its own flotilla, in one force.", FLOTILLAS)
    destroyer = ctx.state.ships.pop(id)
    flotilla = ctx.state.ships[destroyer.counter]
    flotilla.steps += 1
    flotilla.fuel_used = max(flotilla.fuel_used, destroyer.fuel_used)
    flotilla.last_engaged = max(flotilla.last_engaged, destroyer.last_engaged)
    for squadron in ctx.based_at(id):
        ctx.state.squadrons[squadron].home = destroyer.counter
    for squadron, status in ctx.state.statuses.items():
        if status.quarry == id:
            ctx.set_status(squadron, quarry=destroyer.counter)
    ctx.clear_caches()
