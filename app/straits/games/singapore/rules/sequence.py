"""The order of play."""

from typing import Any

from msgspec import field

from straits.games.singapore.rules import events, victory
from straits.games.singapore.rules.arrivals import SingaporeArrivals
from straits.games.singapore.rules.combat import SingaporeCombat
from straits.games.singapore.rules.context import SingaporeContext
from straits.games.singapore.rules.engineering import BridgeRepairs
from straits.games.singapore.rules.force_z import ForceZDecision
from straits.games.singapore.rules.movement import SingaporeMovement
from straits.games.singapore.rules.state import (
    COMMONWEALTH,
    JAPAN,
    Phase,
    SingaporeState,
    UnitState,
)
from straits.rules.engine.context import Step
from straits.rules.engine.events import ALLOWANCE
from straits.rules.land.arrivals import withdraw
from straits.rules.land.supply import SupplyPhase


def phase_name(ctx: SingaporeContext) -> str:
    return events.phase_name(ctx, ctx.state.phasing, ctx.state.phase, _assault_round(ctx))


def _assault_round(ctx: SingaporeContext) -> int:
    """Returns the round, or 0 if the fight for the island has not begun."""
    return ctx.state.round if ctx.state.round > 1 or _island_is_assailed(ctx) else 0


def lay_out(ctx: SingaporeContext) -> None:
    """Creates the state as it is before any unit is set up."""
    terms, japanese = ctx.terms, set(ctx.data.hexes(ctx.terms.japan_holds))
    places = sorted({place.hex for place in ctx.board.spec.places.values()} & ctx.board.land)
    ctx.state = SingaporeState(
        turn=ctx.data.setup.first_turn,
        units={
            id: UnitState(lost=placement.lost)
            for id, placement in ctx.data.placements.items()
            if ctx.has_air_units or not ctx.is_air(id)
        },
        control={hex: JAPAN if hex in japanese else COMMONWEALTH for hex in places},
        positions=list(terms.positions),
        blown=list(terms.blown),
    )
    ctx.clear_caches()


def begin(ctx: SingaporeContext) -> None:
    lay_out(ctx)
    for side in (JAPAN, COMMONWEALTH):
        ctx.score(side, ALLOWANCE, ctx.terms.handicap[side])
    setting_up = map(SingaporeArrivals, (COMMONWEALTH, JAPAN))
    ctx.schedule(*setting_up, SingaporeTurnStart(ctx.state.turn))


class SingaporeTurnStart(Step[SingaporeContext], frozen=True, tag="turn"):
    """Opens a turn with its withdrawals and replacements, and schedules its phases."""

    number: int = field(name="number")

    def run(self, ctx: SingaporeContext) -> None:
        state = ctx.state
        state.turn, state.round, state.used, state.closed = self.number, 1, {}, []
        state.phase = "arrivals"
        ctx.log_event(ctx.events.turn)
        for unit in state.units.values():
            unit.flipped = False
        withdraw(ctx)
        for side, turns in ctx.terms.replacements.items():
            if steps := turns.count(self.number):
                state.replacements[side] = state.replacements.get(side, 0) + steps
                ctx.log_event(events.REPLACEMENTS, side, steps=steps)
        sails = self.number == ctx.data.setup.first_turn and ctx.terms.force_z
        ctx.schedule(
            *([ForceZDecision(COMMONWEALTH)] if sails else []),
            BridgeRepairs(),
            *_player_turn(JAPAN),
            PhaseStart(JAPAN, "exploitation"),
            PhaseStart(JAPAN, "pursuit"),
            *_player_turn(COMMONWEALTH),
            AssaultRound(2),
        )


def _player_turn(side: str) -> list[Step[Any]]:
    phases: tuple[Phase, ...] = ("arrivals", "movement", "combat")
    return [SupplyPhase(side), *(PhaseStart(side, phase) for phase in phases)]


class PhaseStart(Step[SingaporeContext], frozen=True, tag="begin"):
    """Opens a phase. One in which nobody could act is skipped, and not logged."""

    side: str = field(name="side")
    phase: Phase = field(name="phase")

    def run(self, ctx: SingaporeContext) -> None:
        state, side = ctx.state, self.side
        state.phasing, state.phase, state.attacked, state.staying = side, self.phase, [], []
        exploiting = self.phase in ("exploitation", "pursuit")
        for unit in state.units.values():
            unit.spent, unit.came_from = 0, None
            unit.busy &= self.phase == "combat"
            unit.exploits &= exploiting and unit.status == "map"
        if self.phase == "arrivals":
            ctx.schedule(SingaporeArrivals(side))
            return
        fighting = self.phase in ("combat", "pursuit")
        if fighting and not SingaporeCombat(side).has_target(ctx):
            return
        if exploiting and not any(unit.exploits for unit in state.units.values()):
            return
        ctx.log_event(events.PHASE, side, phase=self.phase, round=_assault_round(ctx))
        ctx.schedule(SingaporeCombat(side) if fighting else SingaporeMovement(side))


class AssaultRound(Step[SingaporeContext], frozen=True, tag="assault-round"):
    """Scores a round. Then it starts another if the island is assailed, or ends the turn."""

    number: int = field(name="number")

    def run(self, ctx: SingaporeContext) -> None:
        victory.score_round(ctx)
        if has_round_after(ctx):
            ctx.state.round = self.number
            ctx.state.assault_rounds += 1
            phases: tuple[Phase, ...] = ("movement", "combat")
            steps = (PhaseStart(side, phase) for side in (JAPAN, COMMONWEALTH) for phase in phases)
            ctx.schedule(*steps, AssaultRound(self.number + 1))
            return
        victory.score_turn(ctx)
        if ctx.shells_left == 1:
            ctx.log_event(events.SHELLS_SPENT, JAPAN)
            victory.singapore_holds(ctx)
        elif ctx.state.turn < ctx.data.setup.last_turn:
            ctx.schedule(SingaporeTurnStart(ctx.state.turn + 1))
        else:
            victory.singapore_holds(ctx)


def has_round_after(ctx: SingaporeContext) -> bool:
    """Tells whether this turn has another assault round, as things stand."""
    return ctx.state.round < ctx.last_round and _island_is_assailed(ctx)


def _island_is_assailed(ctx: SingaporeContext) -> bool:
    boats_are_up = ctx.state.captured.get(ctx.tables.sites.strait_staging) != ctx.state.turn
    return any(
        ctx.on_island(hex) or (boats_are_up and ctx.board.on_inset(hex))
        for hex in ctx.occupied(JAPAN)
    )
