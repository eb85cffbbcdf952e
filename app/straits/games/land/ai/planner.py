"""Proposes plans for a turn of any land game, from its objectives, and values where they lead."""

from collections.abc import Hashable, Iterator, Mapping
from math import tanh
from random import Random

from straits.ai.lookahead import EASY, HARD, NORMAL, Planner
from straits.ai.player import KnownGame, Player
from straits.ai.randomness import shuffled
from straits.games.land.ai.context import CustomAiContext
from straits.games.land.ai.moves import MovementOrders, PlannedMove, plan_move
from straits.games.land.ai.plans import Plan
from straits.games.land.ai.player import CustomComputerPlayer
from straits.games.land.rules.movement import CustomMovement
from straits.rules.engine.components import GameData
from straits.rules.engine.world import World

_UNIT_TURNS = {NORMAL: 420, HARD: 6300}
"""What a level may spend on one choice. A playout costs its units times its turns."""
_MOST_PLAYOUTS = {NORMAL: 24, HARD: 240}
_TURNS_AHEAD = {NORMAL: 2, HARD: 3}
_PLAYOUTS_A_PLAN = {NORMAL: 4, HARD: 9}
_MOST_GOALS, _MOST_TARGETS = 3, 4
_CARELESS = Plan(caution=0, daring=0.5, most_attackers=1, variety=6)
_ATTITUDES = (
    Plan(presses=True, caution=0.3, daring=0.2, garrison=0),
    Plan(presses=False, garrison=2, stands=True),
    Plan(presses=False, caution=4, daring=-0.3),
    Plan(presses=True, caution=3),
)


class CustomPlanner(Planner[Plan]):
    """Chooses the plan for each of a side's turns. A larger game gets fewer playouts."""

    head_start = 0.1

    def __init__(self, data: GameData, side: str, seed: str, level: str) -> None:
        super().__init__(data, side, seed, level)
        self._ai = CustomAiContext(data, side, seed)
        self._moves: dict[Plan, PlannedMove] = {}
        """By plan, this turn's move, with which each of its playouts begins."""

    def budget(self, game: KnownGame, plans: int) -> int:
        return self._playouts(game)

    def _playouts(self, game: KnownGame) -> int:
        if self.level == EASY:
            return 0
        troops = sum(unit.status == "map" for unit in game.state.units.values())
        turns = min(_TURNS_AHEAD[self.level], self.data.setup.last_turn - game.turn + 1)
        return min(_MOST_PLAYOUTS[self.level], _UNIT_TURNS[self.level] // max(1, troops * turns))

    def occasion(self, game: KnownGame) -> Hashable:
        return game.turn if isinstance(game.decision, CustomMovement) else None

    def plans(self, game: KnownGame, random: Random) -> list[Plan]:
        self._moves = {}
        if self.level == EASY:
            return [_CARELESS._replace(seed=str(random.random()))]
        distinct: dict[Hashable, Plan] = {}
        most, seed = self._playouts(game) // _PLAYOUTS_A_PLAN[self.level], str(random.random())
        if most < 2:
            return [Plan(seed=seed)]
        for plan in self._proposals(game, random):
            plan = plan._replace(seed=seed)
            distinct.setdefault(self._outline(game, plan), plan)
            if len(distinct) == most:
                break
        return list(distinct.values())

    def _proposals(self, game: KnownGame, random: Random) -> Iterator[Plan]:
        """Yields the usual play, then each single change to it, and then pairs of changes."""
        yield Plan()
        self._ai.update(game.state)
        self._ai.begin_turn(Plan())
        gains = MovementOrders(self._ai).gains()
        targets = sorted(gains, key=gains.__getitem__, reverse=True)[1:_MOST_TARGETS]
        others = [*_ATTITUDES, *self._plans_for_goals()]
        singles = [*others, *(Plan(target=hex) for hex in targets)]
        pairs = [plan._replace(target=hex) for plan in others for hex in targets]
        for plans in singles, pairs:
            yield from shuffled(random, plans)

    def _outline(self, game: KnownGame, plan: Plan) -> Hashable:
        """Returns where a plan would leave our units, and what they would attack."""
        ai = self._ai
        ai.update(game.state)
        self._moves[plan] = plan_move(ai, plan)
        return (*(unit.hex for unit in ai.ctx.state.units.values()), *sorted(ai.promised.items()))

    def _plans_for_goals(self) -> Iterator[Plan]:
        ai = self._ai
        goals = sorted(filter(ai.hex_worth, ai.ctx.terms.objectives), key=ai.hex_worth)[::-1]
        for goal in goals[:_MOST_GOALS]:
            yield Plan(presses=ai.ctx.state.control[goal] != self.side, goal=goal)

    def script(self, plan: Plan | None) -> Player:
        move = self._moves.get(plan) if plan else None
        return CustomComputerPlayer(self.data, self.side, self.seed, plan, move)

    def playout_scripts(self, plan: Plan, random: Random) -> Mapping[str, Player]:
        enemy, seed = self._ai.enemy, str(random.random())
        reply = Plan(caution=0.3 + 1.4 * random.random(), seed=seed)
        return {
            self.side: self.script(plan),
            enemy: CustomComputerPlayer(self.data, enemy, seed, reply),
        }

    def ends_playout(self, game: KnownGame, world: World) -> bool:
        due = world.context.state.turn >= game.turn + _TURNS_AHEAD[self.level]
        return due and world.active == self.side and isinstance(world.decision, CustomMovement)

    def value(self, world: World) -> float:
        """Returns about the chance of winning less that of losing, from -1 to 1."""
        ai = self._ai
        ai.update(world.context.state)
        ai.reconsider()
        lead = ai.lead() + (0 if world.result else ai.advantage_in_troops())
        spread = 2 * ai.usual_worth * (1 if world.result else ai.turns_left**0.5)
        if world.result and world.result.winner:
            won = 1 if world.result.winner == self.side else -1
            return (won + tanh((max if won > 0 else min)(0, lead) / spread)) / 2
        return tanh(lead / spread)
