"""Plays whole games without people, and sums up their results."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Mapping
from math import sqrt
from statistics import NormalDist, fmean

from msgspec import Struct

from straits.ai.kinds import RANDOM, create_player
from straits.ai.player import PlayerFactory, ask
from straits.registry import GAMES
from straits.rules.engine.components import GameData
from straits.rules.engine.engine import Engine
from straits.rules.engine.views import totals

MAX_ACTIONS = 100_000
_Z = NormalDist().inv_cdf(0.975)


class BrokenGame(Exception):
    """A game crashed, stuck, ran on for ever or broke an invariant. `game` is as it stood."""

    def __init__(self, game: Engine, cause: str) -> None:
        super().__init__(f"Seed {game.seed}, after {len(game.record)} actions: {cause}")
        self.game, self.cause = game, cause


class GameOutcome(Struct, frozen=True):
    """Holds the result and the counts of one simulated game."""

    winner: str | None
    actions: int
    milestones: dict[str, int]
    decisions: Counter[str]
    points: dict[str, int]
    by_turn: dict[int, dict[str, int]]
    """Each side's points at the end of each turn that was played."""


def play_out(
    game: Engine,
    players: Mapping[str, str | PlayerFactory],
    watch: Callable[[Engine], None] | None = None,
) -> GameOutcome:
    """Plays to the end. `players` names a kind for each side, and `watch` sees each position."""
    seats = {side: create_player(players.get(side, RANDOM), game, side) for side in game.sides}
    decisions: Counter[str] = Counter()
    by_turn: dict[int, dict[str, int]] = {}
    turn = game.context.state.turn
    while decision := game.decision:
        if decisions.total() >= MAX_ACTIONS:
            raise BrokenGame(game, "the game does not end.")
        decisions[decision.kind] += 1
        try:
            action = ask(seats[decision.side], game).action
        except Exception as error:
            if not game.actions():
                raise BrokenGame(game, f"the decision {decision.kind} has no answer.") from error
            raise BrokenGame(game, f"the player of {decision.side} raised {error!r}.") from error
        try:
            game.apply(action)
        except Exception as error:
            raise BrokenGame(game, f"'{action}' raised {error!r}.") from error
        if (now := game.context.state.turn) != turn:
            by_turn |= dict.fromkeys(range(turn, now), totals(game.sides, game.context.scores()))
            turn = now
        if watch:
            watch(game)
    if game.result is None:
        raise BrokenGame(game, "play stopped with no verdict.")
    milestones, points = game.rules.milestones(game.context), game.result.points
    by_turn[min(turn, game.data.setup.last_turn)] = points
    return GameOutcome(
        game.result.winner, decisions.total(), milestones, decisions, points, by_turn
    )


def simulate(
    data: GameData, seeds: Iterable[int], players: Mapping[str, str]
) -> Generator[GameOutcome, None, None]:
    """Plays one game for each seed, in this process. `workers.simulate` uses every core."""
    for seed in seeds:
        yield play_out(Engine(GAMES[data.setup.game].rules, data, seed), players)


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Returns the 95% Wilson interval of a win rate, sound with few games and near 0 or 1."""
    if not games:
        return 0.0, 1.0
    middle = (wins + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return max(0.0, middle - reach), min(1.0, middle + reach)


class SimulationStatistics:
    """Collects the outcomes of simulated games, and gives their wins, points and milestones."""

    def __init__(self, data: GameData) -> None:
        self.sides = GAMES[data.setup.game].rules.sides_in(data)
        self.turns = range(data.setup.first_turn, data.setup.last_turn + 1)
        self.outcomes: list[GameOutcome] = []

    @property
    def games(self) -> int:
        return len(self.outcomes)

    @property
    def milestones(self) -> dict[str, list[int]]:
        """Gives each milestone's turn in every game: the last turn + 1 if it was never passed."""
        names = self.outcomes[0].milestones if self.outcomes else ()
        return {name: [outcome.milestones[name] for outcome in self.outcomes] for name in names}

    def wins(self, side: str | None) -> int:
        """Counts a side's wins, or the draws if `side` is None."""
        return sum(outcome.winner == side for outcome in self.outcomes)

    def mean_points(self, side: str) -> float:
        return fmean(outcome.points[side] for outcome in self.outcomes)

    def reached(self, milestone: str) -> float:
        """Returns the share of the games in which a milestone was passed."""
        return fmean(outcome.milestones[milestone] < self.turns.stop for outcome in self.outcomes)

    def leads(self, turn: int) -> list[int]:
        """Gives the first side's lead after a turn in each game, or its last if the game ended."""
        first, second = (side.id for side in self.sides)
        scores = (outcome.by_turn.get(turn, outcome.points) for outcome in self.outcomes)
        return [points[first] - points[second] for points in scores]
