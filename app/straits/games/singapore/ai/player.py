"""The computer player of Singapore, for either side."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from straits.ai.player import SCRIPT, Advice, KnownGame, PlanningPlayer, PlayerFactory
from straits.games.singapore.ai import air, battles, commonwealth, japan
from straits.games.singapore.ai.context import CommonwealthStrategy, SingaporeAiContext
from straits.games.singapore.rules.actions import SailForceZ
from straits.games.singapore.rules.state import INFANTRY, JAPAN
from straits.rules.engine.actions import Action, EndPhase
from straits.rules.engine.components import GameData
from straits.rules.land.actions import DeclineUnit, EnterUnit, StayAtBase
from straits.rules.land.arrivals import EntryDecision
from straits.rules.land.attack_resolution import AdvanceDecision, AirSupportDecision
from straits.rules.land.bases import DisplacementDecision
from straits.rules.land.combat import CombatDecision
from straits.rules.land.losses import LossDecision
from straits.rules.land.movement import MovementDecision
from straits.rules.land.retreat import RetreatDecision


class SingaporeComputerPlayer(PlanningPlayer):
    """Plays either side of Singapore. Only the Commonwealth has a choice of `strategy`."""

    def __init__(
        self,
        data: GameData,
        side: str,
        seed: str,
        strategy: CommonwealthStrategy = CommonwealthStrategy.NORMAL,
    ) -> None:
        strategy = CommonwealthStrategy.NORMAL if side == JAPAN else strategy
        self._ai = SingaporeAiContext(data, side, seed, strategy)
        self._phase: object = None
        super().__init__()

    def plan(self, game: KnownGame) -> Iterator[Advice]:
        ai = self._ai
        ai.update(game.state)
        state = ai.ctx.state
        if self._phase != (phase := (state.turn, state.round, state.phasing, state.phase)):
            self._phase, ai.attack_plans = phase, {}
        match question := game.decision:
            case MovementDecision():
                yield from self._move()
            case CombatDecision():
                yield battles.attack(ai)
            case AirSupportDecision():
                yield ai.support(question, game.actions)
            case LossDecision():
                yield ai.lose(question.units)
            case RetreatDecision():
                yield battles.withdraw(ai, question, game.actions)
            case AdvanceDecision():
                yield battles.advance(ai, question, game.actions)
            case DisplacementDecision():
                yield air.displace(ai, question.base, game.actions)
            case EntryDecision():
                yield self._arrive(question, game.actions)
            case _:
                yield self._force_z(game.actions)

    def _move(self) -> Iterator[Advice]:
        ai = self._ai
        # A raid rolls a die, so the rest of the phase is planned when that is known.
        if raid := air.raid(ai):
            yield raid
            return
        yield from japan.advance(ai) if ai.side == JAPAN else commonwealth.defend(ai)
        yield from air.rebase(ai)
        yield Advice(EndPhase(), "Everything is where it should be.")

    def _arrive(self, question: EntryDecision[Any], actions: Sequence[Action]) -> Advice:
        ai, ctx, unit = self._ai, self._ai.ctx, question.unit
        counter = ctx.counters[unit]
        if DeclineUnit(unit) in actions:
            worth = (counter.values["attack"] + counter.values["defence"]) / 3
            if worth * (0.5 + ai.random.random()) < ctx.tables.points.optional_unit[ai.side]:
                reason = "It would cost more points than it is likely to earn."
                return Advice(DeclineUnit(unit), reason)
        entries = [action for action in actions if isinstance(action, EnterUnit)]
        if ai.side != JAPAN:
            # Its counter's own post was chosen by people who knew the ground.
            posts = ctx.data.hexes(counter.start.at) if counter.start else []
            post = posts[0] if posts and posts[0] in ctx.board.land else ai.singapore
            best = min(entries, key=lambda entry: ai.roads.cost(entry.hex, post))
            return Advice(best, "It covers a road that the enemy must use.")

        def penalty(entry: EnterUnit) -> float:
            held = ai.strength(ctx.stacks(ai.enemy).get(entry.hex, ()), "defence")
            prize = entry.hex in ctx.terms.objectives and ctx.state.control[entry.hex] != JAPAN
            hopeless = held * 1.5 > counter.values["attack"] or (held and counter.kind != INFANTRY)
            return ai.depth(entry.hex) + 2 * held + 100 * bool(hopeless) - 20 * prize

        return Advice(min(entries, key=penalty), "It is the quickest way to the fighting.")

    def _force_z(self, actions: Sequence[Action]) -> Advice:
        ai, rows = self._ai, self._ai.ctx.tables.force_z
        gains = [row.points[ai.side] - row.points[ai.enemy] + 5 * row.closes for row in rows]
        sorties = [action for action in actions if isinstance(action, SailForceZ)]
        if sorties and sum(gains) / len(gains) + 3 * (ai.random.random() - 0.5) > 0:
            return Advice(sorties[0], "A landing that is delayed for a week is worth the risk.")
        return Advice(StayAtBase(), "The ships are more likely to be lost than to stop a landing.")


PLAYERS: dict[str, PlayerFactory] = {
    SCRIPT: SingaporeComputerPlayer,
    "fortress": partial(SingaporeComputerPlayer, strategy=CommonwealthStrategy.FORTRESS),
    "stand-fast": partial(SingaporeComputerPlayer, strategy=CommonwealthStrategy.STAND_FAST),
}
