"""The computer player of Leyte Gulf, for either side."""

from collections.abc import Iterator

from straits.ai.player import SCRIPT, Advice, KnownGame, PlanningPlayer, PlayerFactory
from straits.games.leyte.ai import allies, japan
from straits.games.leyte.ai.context import LeyteAiContext, damaged_ships
from straits.games.leyte.rules.actions import FightOn, FireAll, LetEnemyGo, Pursue, Withdraw
from straits.games.leyte.rules.battle import (
    FightOrWithdrawDecision,
    PursuitDecision,
    TargetDecision,
)
from straits.games.leyte.rules.orders import LaunchDecision
from straits.rules.engine.actions import EndPhase
from straits.rules.engine.components import GameData
from straits.rules.naval.orders import AssignShips
from straits.rules.naval.sides import ENEMY, JAPAN

_FIGHTING_ODDS = 0.6


class LeyteComputerPlayer(PlanningPlayer):
    """Plays either side of Leyte Gulf: its orders, its air strikes and its battles."""

    def __init__(self, data: GameData, side: str, seed: str) -> None:
        self._ai = LeyteAiContext(data, side, seed)
        super().__init__()
        self._deployed = False

    def plan(self, game: KnownGame) -> Iterator[Advice]:
        view, actions = game.view, game.actions
        ai = self._ai
        ai.update(view)
        match ai.detail.question:
            case LaunchDecision():
                yield allies.launch(ai, actions)
            case TargetDecision():
                yield Advice(FireAll(), "Each ship takes the shot that is worth most.")
            case FightOrWithdrawDecision():
                yield self._stand()
            case PursuitDecision() if self._odds() > 1:
                yield Advice(Pursue(), "We have the heavier guns.")
            case PursuitDecision():
                yield Advice(LetEnemyGo(), "The ships that can catch them are too few.")
            case _:
                yield from self._give_orders()

    def _give_orders(self) -> Iterator[Advice]:
        """Places and splits forces first. Courses are given from the next view."""
        ai, is_japan = self._ai, self._ai.side == JAPAN
        first = [] if self._deployed else list((japan if is_japan else allies).deploy(ai))
        self._deployed = True
        if not first and (not is_japan or ai.detail.spare_markers):
            reason = "Damaged ships would slow the rest to a hex a day."
            hurt = filter(None, map(damaged_ships, ai.detail.forces))
            first = [Advice(AssignShips(ships), reason) for ships in hurt][:1]
        if first:
            yield from first
            return
        yield from japan.courses(ai) if is_japan else allies.courses(ai)
        yield Advice(EndPhase(), "The orders that stand are good.")

    def _odds(self) -> float:
        """Compares our guns and hulls in the battle with the enemy's."""
        ai, battle = self._ai, self._ai.detail.battle
        afloat = {unit.id: unit for unit in ai.view.units if unit.hex}

        def might(side: str) -> float:
            ships = [ship for ship in battle.ships[side] if ship in afloat] if battle else []
            armed = [ship for ship in ships if ai.guns([ship])]
            return float((ai.guns(ships) * sum(2 - afloat[s].face.reverse for s in armed)) ** 0.5)

        return might(ai.side) / max(0.01, might(ENEMY[ai.side]))

    def _stand(self) -> Advice:
        detail = self._ai.detail
        at_beachhead = detail.battle and detail.battle.hex == detail.landing
        if at_beachhead and self._odds() > 0.3 * (self._ai.side == JAPAN):
            return Advice(FightOn(), "The transports are at stake.")
        if self._odds() < _FIGHTING_ODDS:
            return Advice(Withdraw(), "We are outgunned.")
        return Advice(FightOn(), "We have the guns to win.")


PLAYERS: dict[str, PlayerFactory] = {SCRIPT: LeyteComputerPlayer}
