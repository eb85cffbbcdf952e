"""The computer player of Singapore, for either side."""

from collections.abc import Iterator
from functools import partial

from straits.ai.player import SCRIPT, Advice, KnownGame, PlanningPlayer, PlayerFactory
from straits.ai.randomness import new_seed
from straits.games.singapore.ai import air, arrivals, battles, commonwealth, japan, supply_line
from straits.games.singapore.ai.context import Attacks, PlannedMove, SingaporeAiContext
from straits.games.singapore.ai.plans import PLANS, Plan, Retirement
from straits.games.singapore.rules.state import JAPAN
from straits.rules.engine.actions import EndPhase
from straits.rules.engine.components import GameData
from straits.rules.land.actions import MoveUnits
from straits.rules.land.arrivals import EntryDecision
from straits.rules.land.attack_resolution import AdvanceDecision, AirSupportDecision
from straits.rules.land.bases import DisplacementDecision
from straits.rules.land.combat import CombatDecision
from straits.rules.land.losses import LossDecision
from straits.rules.land.movement import MovementDecision
from straits.rules.land.retreat import RetreatDecision


class SingaporeScript(PlanningPlayer):
    """Plays either side of Singapore by rules of thumb, which a `Plan` weighs."""

    def __init__(self, ai: SingaporeAiContext, plan: Plan) -> None:
        """Takes a context that other scripts of the side may share, as each call renews it."""
        self._ai, self._plan = ai, plan
        self._attacks: Attacks = {}
        """The attacks for which the last move placed its units, and that are still to be made."""
        super().__init__()

    def plan(self, game: KnownGame) -> Iterator[Advice]:
        ai = self._ai
        ai.update(game.state)
        ai.plan = self._plan
        attacks = ai.side == JAPAN and game.decision_kind in ("movement", "combat")
        ai.supply_cuts = supply_line.cuts(ai) if attacks else {}
        match question := game.decision:
            case MovementDecision():
                yield from self._move(game)
            case CombatDecision():
                yield battles.attack(ai, self._attacks)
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
                yield arrivals.enter(ai, question, game.actions)
            case _:
                yield arrivals.force_z(ai, game.actions)

    def _move(self, game: KnownGame) -> Iterator[Advice]:
        ai = self._ai
        # A raid rolls a die, so the rest of the phase is planned when that is known.
        if raid := air.raid(ai):
            yield raid
            return
        # Every playout of a plan begins with the same move.
        state, known = ai.ctx.state, ai.moves.get(self._plan)
        if known is None or known.position != game.state:
            ai.random.seed(f"{self._plan.variant}/{state.turn}/{state.round}")
            known = PlannedMove(game.state.copy(), *self._orders())
            ai.remember(self._plan, known)
        self._attacks = dict(known.attacks)
        yield from known.orders

    def _orders(self) -> tuple[list[Advice], Attacks]:
        ai = self._ai
        orders = japan.advance(ai) if ai.side == JAPAN else commonwealth.defend(ai)
        advised = [*orders, *air.rebase(ai)]
        # Bring the copy up to the combat phase, in which those that came by rail do not attack.
        ai.ctx.state.attacked = []
        for move, _ in advised:
            for unit in move.units if isinstance(move, MoveUnits) and move.by == "rail" else ():
                ai.ctx.state.units[unit].busy = True
        attacks = battles.allot(ai)
        advised = [self._with_its_attack(advice, attacks) for advice in advised]
        return [*advised, Advice(EndPhase(), "Everything is where it should be.")], attacks

    def _with_its_attack(self, advice: Advice, attacks: Attacks) -> Advice:
        """Gives a move the attack that its units will make as its reason, if they will make one."""
        ctx, sentences = self._ai.ctx, []
        moving = advice.action.units if isinstance(advice.action, MoveUnits) else ()
        for hex, attack in attacks.items():
            if units := [unit for unit in moving if unit in attack.troops]:
                who = "It" if len(units) == len(moving) else ctx.names(units)
                verb = "joins" if len(units) in (1, len(moving)) else "join"
                sentences.append(f"{who} {verb} the attack on {ctx.board.name(hex)}.")
        return Advice(advice.action, " ".join(sentences) or advice.reason)


def _script(retires: Retirement, data: GameData, side: str, seed: str) -> SingaporeScript:
    ai, usual = SingaporeAiContext(data, side, seed), PLANS[side][0]
    plan = usual if side == JAPAN else usual._replace(retires=retires)
    return SingaporeScript(ai, plan._replace(variant=new_seed(ai.random)))


PLAYERS: dict[str, PlayerFactory] = {
    SCRIPT: partial(_script, "in time"),
    "fortress": partial(_script, "at once"),
    "stand-fast": partial(_script, "never"),
}
