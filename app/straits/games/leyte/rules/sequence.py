"""Runs the order of play: a day and a night, of two impulses each."""

from msgspec import field

from straits.games.leyte.rules import air, events, markers, movement, submarines, victory
from straits.games.leyte.rules.battle import BattleStartStep
from straits.games.leyte.rules.context import LeyteContext, private
from straits.games.leyte.rules.orders import LaunchDecision, PlotDecision, SailDecision
from straits.games.leyte.rules.state import IMPULSES, LeyteState
from straits.rules.engine.context import Step
from straits.rules.engine.events import ALLOWANCE
from straits.rules.naval import deployment
from straits.rules.naval.sides import ALLIES, ENEMY, JAPAN

SECOND_CARRIER = "second-carrier"


def create_state(ctx: LeyteContext) -> None:
    """Creates the state before anything is on the map."""
    unused = "one-carrier" if ctx.data.options[SECOND_CARRIER] else SECOND_CARRIER
    ctx.state = LeyteState(turn=ctx.data.setup.first_turn)
    deployment.add_units(ctx, (id for id in ctx.data.placements if not ctx.has_trait(id, unused)))


def begin(ctx: LeyteContext) -> None:
    create_state(ctx)
    for side in ENEMY:
        ctx.score(side, ALLOWANCE, ctx.terms.handicap[side])
    if ctx.data.options[SECOND_CARRIER]:
        ctx.score(ALLIES, events.SECOND_CARRIER_POINTS, ctx.tables.points.second_carrier)
    ctx.schedule(TurnStart(ctx.state.turn))


class TurnStart(Step[LeyteContext], frozen=True, tag="turn"):
    """Begins a turn with its replacements and arrivals."""

    number: int = field(name="number")

    def run(self, ctx: LeyteContext) -> None:
        first, second = movement.impulses(ctx, self.number)
        ctx.state.turn, ctx.state.impulse = self.number, first
        ctx.log_event(events.TURN)
        for force in ctx.state.forces.values():
            force.wake = []
        for side in ENEMY:
            _replace_aircraft(ctx, side)
            _reinforce(ctx, side)
        markers.show(ctx)
        ctx.schedule(PlotDecision(JAPAN), ImpulseStart(first), ImpulseStart(second), TurnEnd())


def _reinforce(ctx: LeyteContext, side: str) -> None:
    deployment.bring_in_squadrons(ctx, side)
    for ships in deployment.setup_forces(ctx, side, ctx.state.turn):
        id = deployment.place_force(ctx, ships, ctx.setup_hexes(ships[0])[0], ctx.terms.courses)
        if ctx.state.turn > ctx.data.setup.first_turn:
            ctx.log_force_event(events.ARRIVED, id, audience=private(side))


def _replace_aircraft(ctx: LeyteContext, side: str) -> None:
    """Returns lost units to where they began, if that is still afloat. Kamikazes stay lost."""
    due = next((turns for each, turns in ctx.terms.replacements.items() if each == side), [])
    lost = [
        id
        for id, squadron in ctx.state.squadrons.items()
        if ctx.side(id) == side and not squadron.steps and not ctx.has_trait(id, "kamikaze")
        if (home := ctx.data.placement(id).at) in ctx.bases
        or (home in ctx.state.ships and ctx.force_of(home))
    ]
    for id in lost[: due.count(ctx.state.turn)]:
        ctx.state.squadrons[id].steps, ctx.state.squadrons[id].home = 1, ctx.data.placement(id).at
        ctx.log_event(events.REPLACED, side, audience=private(side), air=id)


class ImpulseStart(Step[LeyteContext], frozen=True, tag="impulse"):
    """Begins an impulse. In a turn's second, the Allies are asked only if a marker is near."""

    number: int = field(name="number")

    def run(self, ctx: LeyteContext) -> None:
        state = ctx.state
        state.impulse, state.moved, state.found, state.launched = self.number, [], {}, []
        ctx.log_event(events.IMPULSE, impulse=self.number)
        asked = self.number % 2 == 0 or any(
            ctx.board.distance(state.forces[id].hex, hex) <= ctx.tables.alert
            for id in ctx.forces(ALLIES, submarines=False)
            if movement.can_move(ctx, id, state.turn, self.number)
            for hex in state.shown.values()
        )
        ctx.schedule(*([SailDecision(ALLIES)] if asked else []), MovementPhase())


class MovementPhase(Step[LeyteContext], frozen=True, tag="move"):
    """Moves both sides, and then runs submarine attacks and scouting."""

    def run(self, ctx: LeyteContext) -> None:
        ctx.undo_barrier = True
        for side in (ALLIES, JAPAN):
            movement.move(ctx, side)
        for side in (ALLIES, JAPAN):
            submarines.attack_ships(ctx, side)
        for hex in _shared_hexes(ctx):
            markers.identify(ctx, hex, "ships")
            markers.find(ctx, JAPAN, hex)
        victory.score_breakthrough(ctx)
        if ctx.night:
            ctx.schedule(SurfaceBattlePhase(), AirAttackPhase())
            return
        for side in (ALLIES, JAPAN):
            air.scout(ctx, side)
        air.launch_by_orders(ctx)
        ctx.schedule(LaunchDecision(ALLIES), SurfaceBattlePhase(), AirAttackPhase())


def _shared_hexes(ctx: LeyteContext) -> list[str]:
    return sorted({hex for hex in ctx.state.shown.values() if ctx.surface_forces_at(ALLIES, hex)})


class SurfaceBattlePhase(Step[LeyteContext], frozen=True, tag="battles"):
    """Resolves air attacks within their own hex, and then begins each surface battle."""

    def run(self, ctx: LeyteContext) -> None:
        # Even that no attack comes is news, and so is whether a secret die was rolled.
        ctx.undo_barrier = True
        for raid in ctx.state.raids:
            if not raid.distance:
                air.attack(ctx, raid)
        ctx.schedule(*map(BattleStartStep, _shared_hexes(ctx)))


class AirAttackPhase(Step[LeyteContext], frozen=True, tag="after-battles"):
    """Resolves the other air attacks, flies land air and checks for landings."""

    def run(self, ctx: LeyteContext) -> None:
        ctx.undo_barrier = True
        raids, ctx.state.raids = ctx.state.raids, []
        for raid in raids:
            air.attack(ctx, raid)
        air.alert_airfields(ctx, raids)
        if not ctx.night:
            air.fly_from_land(ctx, JAPAN)
        if IMPULSES[ctx.state.impulse] == "Afternoon":
            air.fly_from_land(ctx, ALLIES)
            victory.score_decoy(ctx)
        victory.check_landings(ctx)


class TurnEnd(Step[LeyteContext], frozen=True, tag="turn-end"):
    """Scores the day if it is over, and goes on to the next turn or the verdict."""

    def run(self, ctx: LeyteContext) -> None:
        ctx.log_tracks()
        if ctx.night:
            victory.score_day(ctx)
        if ctx.state.turn < ctx.data.setup.last_turn:
            ctx.schedule(TurnStart(ctx.state.turn + 1))
        else:
            victory.verdict(ctx)
