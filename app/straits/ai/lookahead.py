"""Chooses among a game's plans by playing each of them out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from math import ceil, fsum, log2
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from straits.ai.player import Advice, KnownGame, Player
from straits.ai.randomness import new_seed
from straits.rules.engine.components import GameData
from straits.rules.engine.views import View
from straits.rules.engine.world import World

EASY, NORMAL, HARD = LEVELS = "easy", "normal", "hard"

Plan = TypeVar("Plan")


class Planner(ABC, Generic[Plan]):
    """Holds all that the search needs to know of one game, for one side at one level."""

    playouts: ClassVar[Mapping[str, int]]
    """By level, how many playouts one choice may take. A level that is left out has none."""
    head_start: ClassVar[float] = 0
    """It is added to the first plan's total, so that one lucky playout does not outweigh it."""

    def __init__(self, data: GameData, side: str, seed: str, level: str) -> None:
        self.data, self.side, self.seed, self.level = data, side, seed, level

    def budget(self, game: KnownGame, plans: int) -> int:
        """Returns the playouts for so many plans. Never a time, or a seed's game would vary."""
        return self.playouts.get(self.level, 0)

    @abstractmethod
    def occasion(self, game: KnownGame) -> Hashable:
        """Names the part of the game that one plan covers, such as the turn.

        A plan is chosen whenever this changes. None stands for a question that is not worth a
        search, which the present script answers.
        """

    @abstractmethod
    def plans(self, game: KnownGame, random: Random) -> Sequence[Plan]:
        """Proposes distinct plans, the most promising first. With no playouts, that is taken."""

    @abstractmethod
    def script(self, plan: Plan | None) -> Player:
        """Returns a player that follows a plan in the real game, or that has none yet."""

    @abstractmethod
    def playout_scripts(self, plan: Plan, random: Random) -> Mapping[str, Player]:
        """Returns a new player for each side: ours to follow the plan, and a likely enemy."""

    def world(self, game: KnownGame, random: Random) -> World:
        """Returns a world in which to play. A game with secrets samples one from its view."""
        return game.copy(new_seed(random))

    @abstractmethod
    def ends_playout(self, game: KnownGame, world: World) -> bool:
        """Says whether a world that began as `game` stands has gone far enough to be valued."""

    @abstractmethod
    def value(self, world: World) -> float:
        """Returns how good a world is for our side. It may have a result."""

    def enemy_chances(self, view: View) -> Mapping[str, float]:
        """Returns by hex the chance, as the computer reckons it, that a hidden enemy is there."""
        return {}


class LookaheadPlayer:
    """Plays out its planner's plans at each occasion, and follows the best."""

    def __init__(self, planner: Planner[Any]) -> None:
        self._planner, self._script = planner, planner.script(None)
        self._occasion: Hashable = None

    def choose(self, game: KnownGame) -> Advice:
        occasion = self._planner.occasion(game)
        if occasion is not None and occasion != self._occasion:
            self._script = self._planner.script(best_plan(self._planner, game, occasion))
            self._occasion = occasion
        return self._script.choose(game)


def best_plan(planner: Planner[Plan], game: KnownGame, occasion: Hashable) -> Plan:
    """Compares the plans in the same worlds, with the same dice and the same enemy."""
    seed = f"{planner.seed}/{occasion}"
    plans = planner.plans(game, Random(seed))

    def value(plan: int, world: int) -> float:
        return _playout(planner, game, plans[plan], f"{seed}/{world}")

    budget = planner.budget(game, len(plans))
    return plans[successive_halving(len(plans), budget, value, planner.head_start)]


def successive_halving(
    choices: int, budget: int, value: Callable[[int, int], float], head_start: float = 0
) -> int:
    """Returns the best choice, calling `value(choice, trial)` at most `budget` times.

    The budget is shared among rounds, and each round drops the worse half. The earlier of equal
    choices wins, and those that the budget cannot reach are not tried.
    """
    totals = dict.fromkeys(range(max(1, min(choices, budget))), 0.0) | {0: head_start}
    trials = 0
    while len(totals) > 1:
        share = budget // ceil(log2(len(totals))) // len(totals)
        more = max(share, budget >= len(totals))
        for choice in totals:
            totals[choice] += fsum(value(choice, trial) for trial in range(trials, trials + more))
        trials, budget = trials + more, budget - more * len(totals)
        ranked = sorted(totals, key=lambda choice: (-totals[choice], choice))
        totals = {choice: totals[choice] for choice in ranked[: ceil(len(ranked) / 2)]}
    return next(iter(totals))


def _playout(planner: Planner[Plan], game: KnownGame, plan: Plan, seed: str) -> float:
    world = planner.world(game, Random(f"{seed}/world"))
    scripts = planner.playout_scripts(plan, Random(f"{seed}/scripts"))
    while (side := world.active) and not planner.ends_playout(game, world):
        game.check_cancelled()
        world.apply(scripts[side].choose(KnownGame(world, side)).action)
    return planner.value(world)
