"""Runs the order of play. Both sides give orders every turn, whatever has happened."""

from straits.games.indian_ocean.rules import (
    arming,
    defences,
    deployment,
    events,
    raiding,
    sailing,
    search,
    submarines,
    surface,
    victory,
    weather,
)
from straits.games.indian_ocean.rules.context import OceanContext
from straits.games.indian_ocean.rules.deployment import Reinforcements, SecretSetup
from straits.games.indian_ocean.rules.orders import OrdersDecision
from straits.games.indian_ocean.rules.strikes import AircraftRecovery, StrikeApproach
from straits.rules.engine.context import Step
from straits.rules.engine.events import ALLOWANCE
from straits.rules.naval.sides import ALLIES, ENEMY, JAPAN


def begin(ctx: OceanContext) -> None:
    deployment.create_state(ctx)
    ctx.log_event(events.TURN)
    weather.begin(ctx)
    for side in ENEMY:
        ctx.score(side, ALLOWANCE, ctx.terms.handicap[side])
    visits = (step(side) for side in (JAPAN, ALLIES) for step in (SecretSetup, OrdersDecision))
    ctx.schedule(Reinforcements(JAPAN), Reinforcements(ALLIES), *visits, StrikePhase())


class StrikePhase(Step[OceanContext], frozen=True, tag="strikes"):
    """Flies the air strikes that both sides have ordered."""

    def run(self, ctx: OceanContext) -> None:
        ctx.undo_barrier, ctx.state.alarm = True, False
        ctx.log_tracks()
        # In a fixed order, so that who sat down first makes no difference.
        raids = sorted(ctx.state.raids, key=lambda raid: raid.side)
        ctx.mark_carriers_engaged(id for raid in raids for id in raid.units)
        for id in (id for raid in raids for id in raid.units):
            arming.take_off(ctx, id)
        ctx.schedule(*map(StrikeApproach, raids), AircraftRecovery(), TurnEnd())


class TurnEnd(Step[OceanContext], frozen=True, tag="turn-end"):
    """Raids shipping and scores the turn, and then begins the next or gives the verdict."""

    def run(self, ctx: OceanContext) -> None:
        for side in ENEMY:
            raiding.raid(ctx, side)
        victory.score_turn(ctx)
        if ctx.state.turn >= ctx.data.setup.last_turn:
            victory.verdict(ctx)
            return
        state = ctx.state
        arming.finish_arming(ctx)
        state.radar = [track for track in state.radar if track[0] == state.turn]
        state.turn += 1
        oldest = state.turn - ctx.tables.search.memory
        for side, contacts in state.contacts.items():
            state.contacts[side] = [contact for contact in contacts if contact.turn >= oldest]
        ctx.log_event(events.TURN)
        weather.drift(ctx)
        ctx.schedule(Reinforcements(JAPAN), Reinforcements(ALLIES), MovementPhase())


class MovementPhase(Step[OceanContext], frozen=True, tag="steam"):
    """Runs movement, search and the meetings that follow, all by standing orders."""

    def run(self, ctx: OceanContext) -> None:
        state = ctx.state
        followed = sailing.sail(ctx)
        shadowers = [id for side in ENEMY for id in ctx.squadrons(side) if ctx.status(id).quarry]
        for side in ENEMY:
            search.search(ctx, side, followed)
        defences.attack_shadowers(ctx, shadowers)
        for side in ENEMY:
            submarines.attack_ships(ctx, side)
        surface.meet(ctx)
        for side in ENEMY:
            surface.shadow(ctx, side)
        if state.alarm or min(state.offers.get(side, 0) for side in ENEMY) <= state.turn:
            if len(state.offers) == 1:
                ctx.log_event(events.CLOCK_REFUSED)
            state.offers, first = {}, state.orders_first
            ctx.schedule(OrdersDecision(first), OrdersDecision(ENEMY[first]), StrikePhase())
        else:
            ctx.schedule(StrikePhase())
