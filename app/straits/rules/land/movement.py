"""The movement phase: which units move, and where."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple, Self, TypeVar

from msgspec import field

from straits.rules.engine.actions import Action, Back, EndPhase
from straits.rules.engine.context import Decision
from straits.rules.engine.errors import IllegalAction
from straits.rules.land import air, routes, stacking
from straits.rules.land.actions import FlyToBase, MoveUnits, SelectUnits, Units
from straits.rules.land.context import LandContext
from straits.rules.land.follow_path import FollowPath
from straits.rules.land.moving_stack import MovingStack, move_refusal, require_ready
from straits.rules.land.routes import MoveRoute

C = TypeVar("C", bound=LandContext[Any])


class MoveOptions(NamedTuple):
    """Lists where the chosen units can go, and what else they can do."""

    destinations: dict[str, MoveRoute]
    others: list[Action]


@lru_cache(maxsize=1000)
def _selections(*units: str) -> tuple[Action, ...]:
    """Returns the ways of selecting from a stack: each unit, and all of them."""
    singly = tuple(SelectUnits((unit,)) for unit in units)
    return (*singly, SelectUnits(units)) if len(units) > 1 else singly


class MovementDecision(Decision[C], frozen=True, tag="movement"):
    """Asks for the next move, which can be given whole or after `select` has picked the units.

    A game's subclass adds its own orders and ways of travelling.
    """

    selected: Units = field(name="selected", default=())

    def cited_rule(self, ctx: C) -> str:
        return ctx.rule_ids.movement

    def prompt(self, ctx: C) -> str:
        if self.selected:
            return f"What are the orders for {ctx.names(self.selected)}?"
        return "Which units will you move?"

    def reach(self, ctx: C, stack: MovingStack) -> dict[str, MoveRoute]:
        """Returns a new dict of the hexes that a stack can get to by any means, room or not."""
        return routes.by_rail(stack) | routes.by_land(stack)

    def carried_route(self, ctx: C, stack: MovingStack, move: MoveUnits) -> MoveRoute:
        """Returns the route of a move that is not made by land, or raises IllegalAction."""
        if move.by != "rail" or len(move.hexes) != 1:
            reason = "Move by land through one hex or more, or be carried to one."
            raise IllegalAction(reason, ctx.rule_ids.movement)
        return routes.rail_route(stack, move.hexes[0])

    def orders_for(self, ctx: C, units: Units) -> Iterable[Action]:
        """Lists what some ground or air units can do besides moving."""
        return ()

    def orders_for_side(self, ctx: C) -> Iterable[Action]:
        """Lists the orders that need no unit to be selected."""
        return ()

    def obey(self, ctx: C, action: Action) -> None:
        """Carries out one of the game's own orders."""
        raise self.unexpected(ctx, action)

    def options(self, ctx: C, units: Units) -> MoveOptions:
        ctx.require_own(self.side, units)
        if ctx.is_air(units[0]):
            air.require_flight(ctx, self.side, units)
            flights = [FlyToBase(units, base) for base in air.transfers(ctx, units)]
            return MoveOptions({}, [*flights, *self.orders_for(ctx, units)])
        require_ready(ctx, units)
        ways = self.reach(ctx, MovingStack.of(ctx, units))
        for hex in ways.keys() & ctx.occupied(self.side).keys():
            if stacking.excess_with(ctx, units, hex):
                del ways[hex]
        return MoveOptions(ways, [*self.orders_for(ctx, units)])

    def route_for(self, ctx: C, move: MoveUnits) -> MoveRoute:
        """Returns the path that a move takes, or raises IllegalAction."""
        stack = MovingStack.ready(ctx, self.side, move.units)
        for hex in move.hexes:
            ctx.require_hex(hex)
        if move.by == "land" and move.hexes:
            route = routes.land_route(stack, move.hexes)
        else:
            route = self.carried_route(ctx, stack, move)
        stacking.require_room(ctx, move.units, move.hexes[-1])
        return route

    def actions(self, ctx: C) -> list[Action]:
        if self.selected:
            destinations, others = self.options(ctx, self.selected)
            moves = [MoveUnits(self.selected, (hex,), way.by) for hex, way in destinations.items()]
            return [*moves, *others, Back()]
        groups: dict[tuple[str, bool], list[str]] = {}
        for hex, stack in ctx.stacks(self.side).items():
            for unit in stack:
                if not move_refusal(ctx, unit):
                    groups.setdefault((hex, False), []).append(unit)
        for unit in air.may_fly(ctx, self.side):
            base = ctx.hex(unit) or ctx.counters[unit].formation
            groups.setdefault((base, True), []).append(unit)
        actions: list[Action] = []
        for group in groups.values():
            actions += _selections(*group)
        return [*actions, *self.orders_for_side(ctx), EndPhase()]

    def without_selection(self) -> Self:
        return type(self)(self.side)

    def sole_answer(self, ctx: C) -> None:
        """Never answers for the player, who may want to undo his last move."""

    def preview(self, ctx: C, action: Action) -> object:
        match action:
            case SelectUnits(units):
                return self.options(ctx, units)
            case MoveUnits():
                return self.route_for(ctx, action)
        raise self.unexpected(ctx, action)

    def apply(self, ctx: C, action: Action) -> None:
        if isinstance(action, EndPhase):
            return
        selected = action.units if isinstance(action, SelectUnits) else ()
        ctx.schedule(type(self)(self.side, selected))
        match action:
            case SelectUnits(units):
                ctx.require_own(self.side, units)
                if ctx.is_air(units[0]):
                    air.require_flight(ctx, self.side, units)
                else:
                    require_ready(ctx, units)
            case Back() if self.selected:
                pass
            case MoveUnits():
                self._move(ctx, action)
            case FlyToBase(units, base):
                air.transfer(ctx, self.side, units, base)
            case _:
                self.obey(ctx, action)

    def _move(self, ctx: C, move: MoveUnits) -> None:
        route = self.route_for(ctx, move)
        for id in move.units:
            unit = ctx.state.units[id]
            unit.spent += route.cost
            unit.came_from = route.hexes[-2]
            unit.busy = route.by == "rail"
        if route.by != "land":
            ctx.use(self.side, route.by, len(move.units))
        ctx.schedule(FollowPath(move.units, route.hexes[1:], route.by))
