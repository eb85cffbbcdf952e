"""Brings forces and squadrons into play, and takes each side's secret first choices."""

from msgspec import field

from straits.games.indian_ocean.rules import events, raiding
from straits.games.indian_ocean.rules.actions import ChooseObjective, Deploy
from straits.games.indian_ocean.rules.context import OceanContext
from straits.games.indian_ocean.rules.state import FOR_LAND, OceanState
from straits.rules.engine.actions import Action
from straits.rules.engine.context import Decision, Step
from straits.rules.engine.errors import IllegalAction
from straits.rules.naval.deployment import (
    add_units,
    bring_in_squadrons,
    force_name,
    place_force,
    setup_forces,
)
from straits.rules.naval.state import SUBMARINE

RULE = "ocean.set-up"


def create_state(ctx: OceanContext) -> None:
    """Creates the state before anything is on the map."""
    ctx.state = OceanState(turn=ctx.data.setup.first_turn)
    add_units(ctx, ctx.data.placements)
    for id, squadron in ctx.state.squadrons.items():
        squadron.bearing = ctx.terms.searches.get(id, 0)
        if id in ctx.terms.armed_for_land:
            ctx.set_status(id, arms=FOR_LAND, next_arms=FOR_LAND)


def start_hexes(ctx: OceanContext, ships: tuple[str, ...]) -> list[str]:
    """Returns the hexes where a force may begin."""
    placement, hexes = ctx.data.placements[ships[0]], ctx.setup_hexes(ships[0])
    if placement.turn > ctx.data.setup.first_turn or not ctx.data.options["submarine-raiding"]:
        return hexes
    boats = [ship for ship in ships if ctx.type(ship) == SUBMARINE]
    return [hex for hex in hexes if not any(raiding.is_hunting_ground(ctx, b, hex) for b in boats)]


def _deploy(ctx: OceanContext, ships: tuple[str, ...], hex: str) -> str:
    force = ctx.state.forces[id := place_force(ctx, ships, hex, ctx.terms.courses)]
    force.orders = dict(ctx.terms.orders.get(force.name, {}))
    return id


class Reinforcements(Step[OceanContext], frozen=True, tag="muster"):
    """Brings in a side's units. A force that arrives after the start has no choice of hex."""

    side: str = field(name="side")

    def run(self, ctx: OceanContext) -> None:
        turn, first = ctx.state.turn, ctx.data.setup.first_turn
        bring_in_squadrons(ctx, self.side)
        for ships in setup_forces(ctx, self.side, turn):
            hexes = start_hexes(ctx, ships)
            if turn > first:
                ctx.log_force_event(events.ARRIVED, _deploy(ctx, ships, hexes[0]))
            elif len(hexes) == 1:
                _deploy(ctx, ships, hexes[0])


class SecretSetup(Step[OceanContext], frozen=True, tag="prepare"):
    """Schedules a side's choices of objective and of starting hexes."""

    side: str = field(name="side")

    def run(self, ctx: OceanContext) -> None:
        aims = any(objective.side == self.side for objective in ctx.terms.objectives.values())
        steps: list[Step[OceanContext]] = [ObjectiveDecision(self.side)] if aims else []
        for ships in setup_forces(ctx, self.side, ctx.state.turn):
            if not ctx.force_of(ships[0]):
                steps.append(DeployDecision(self.side, ships))
        ctx.schedule(*steps)


class DeployDecision(Decision[OceanContext], frozen=True, tag="station"):
    """Asks in which hex a force begins."""

    rule = RULE
    ships: tuple[str, ...] = field(name="ships")

    def prompt(self, ctx: OceanContext) -> str:
        return f"Where will {force_name(ctx, self.ships[0])} begin?"

    def actions(self, ctx: OceanContext) -> list[Action]:
        return [Deploy(hex) for hex in start_hexes(ctx, self.ships)]

    def apply(self, ctx: OceanContext, action: Action) -> None:
        action = self.expect(ctx, action, Deploy)
        if action.hex not in start_hexes(ctx, self.ships):
            if action.hex in ctx.setup_hexes(self.ships[0]):
                raise IllegalAction("No submarine sets up where it could raid.", raiding.BOATS)
            name = force_name(ctx, self.ships[0])
            raise IllegalAction(f"{name} cannot begin at {ctx.board.name(action.hex)}.", RULE)
        _deploy(ctx, self.ships, action.hex)


class ObjectiveDecision(Decision[OceanContext], frozen=True, tag="objective"):
    """Asks a side for its secret objective."""

    rule = "ocean.objectives"

    def prompt(self, ctx: OceanContext) -> str:
        return "What is your secret objective?"

    def actions(self, ctx: OceanContext) -> list[Action]:
        objectives = ctx.terms.objectives.items()
        return [ChooseObjective(id) for id, aim in objectives if aim.side == self.side]

    def apply(self, ctx: OceanContext, action: Action) -> None:
        if not isinstance(action, ChooseObjective) or action not in self.actions(ctx):
            raise self.unexpected(ctx, action)
        ctx.state.objectives[self.side] = action.id
        ctx.log_event(events.OBJECTIVE_CHOSEN, self.side, audience=self.side, objective=action.id)
