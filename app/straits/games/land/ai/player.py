"""The computer player of a land game, for either side."""

from collections.abc import Iterator, Sequence

from straits.ai.player import SCRIPT, Advice, KnownGame, PlanningPlayer, PlayerFactory
from straits.games.land.ai import air, battles
from straits.games.land.ai.context import CustomAiContext
from straits.games.land.ai.moves import PlannedMove, plan_move
from straits.games.land.ai.plans import Plan
from straits.games.land.rules.combat import CustomCombat
from straits.rules.engine.actions import Action
from straits.rules.engine.components import GameData
from straits.rules.land.actions import DeclineUnit, EnterUnit
from straits.rules.land.arrivals import EntryDecision
from straits.rules.land.attack_resolution import AdvanceDecision, AirSupportDecision
from straits.rules.land.losses import ExchangeDecision, LossDecision
from straits.rules.land.movement import MovementDecision
from straits.rules.land.retreat import RetreatDecision


class CustomComputerPlayer(PlanningPlayer):
    """Plays either side of any land game: one turn by the `plan` given, and then as usual."""

    def __init__(
        self,
        data: GameData,
        side: str,
        seed: str,
        plan: Plan | None = None,
        move: PlannedMove | None = None,
    ) -> None:
        """Takes the plan's `move`, if that has been worked out already."""
        super().__init__()
        self._plan, self._move = plan or Plan(), move
        self._ai, self._phase = CustomAiContext(data, side, seed), (0, "", "")

    def plan(self, game: KnownGame) -> Iterator[Advice]:
        ai = self._ai
        ai.update(game.state)
        if self._phase != (phase := (game.turn, game.state.phasing, game.state.phase)):
            self._phase = phase
            ai.reconsider()
        match question := game.decision:
            case MovementDecision():
                if self._move:
                    ai.begin_turn(self._plan)
                orders, ai.promised = self._move or plan_move(ai, self._plan)
                self._plan, self._move = Plan(), None
                yield from orders
            case CustomCombat():
                yield battles.attack(ai, question)
            case AirSupportDecision():
                yield ai.support(question, game.actions)
            case ExchangeDecision():
                yield battles.pay(ai, question)
            case LossDecision():
                yield ai.lose(question.units)
            case RetreatDecision():
                yield battles.withdraw(ai, question)
            case AdvanceDecision():
                yield battles.advance(ai, question, game.actions)
            case EntryDecision():
                yield self._arrive(question.unit, game.actions)
            case _:
                yield air.displace(ai, game.actions)

    def _arrive(self, unit: str, actions: Sequence[Action]) -> Advice:
        ai, ctx = self._ai, self._ai.ctx
        if DeclineUnit(unit) in actions and ai.worth([unit]) / 2 < ctx.optional_unit_price(ai.side):
            return Advice(DeclineUnit(unit), "It would cost more points than it is likely to earn.")

        def penalty(entry: EnterUnit) -> float:
            hex, crowd = entry.hex, len(ctx.stacks(ai.side).get(entry.hex, ()))
            prize = 0 if crowd else ai.hex_worth(hex)
            exposed = 3 * (hex in ctx.zone(ai.enemy))
            merit = prize + ai.cover(hex) + ai.random.random() - crowd - exposed
            return ai.distance_to_goal(unit, hex) - merit

        best = min((entry for entry in actions if isinstance(entry, EnterUnit)), key=penalty)
        return Advice(best, "It is the nearest to where it is needed.")


PLAYERS: dict[str, PlayerFactory] = {SCRIPT: CustomComputerPlayer}
