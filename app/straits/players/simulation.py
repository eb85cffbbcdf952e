"""Playing whole games without people."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from statistics import median

from straits.players.roster import RANDOM, hire
from straits.rules.core.components import Kit
from straits.rules.core.engine import Engine
from straits.rules.games import GAMES

MAX_ACTIONS = 100_000


class BrokenGame(Exception):
    """A game crashed, stuck, ran on for ever or broke an invariant. `game` is as it stood."""

    def __init__(self, game: Engine, cause: str) -> None:
        super().__init__(f"Seed {game.seed}, after {len(game.record)} actions: {cause}")
        self.game = game


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: str | None
    actions: int
    milestones: dict[str, int]
    decisions: Counter[str]


def play_out(
    game: Engine, players: Mapping[str, str], watch: Callable[[Engine], None] | None = None
) -> Outcome:
    """Plays to the end. `players` names a kind for each side, and `watch` sees each position."""
    seats = {side: hire(players.get(side, RANDOM), game, side) for side in game.sides}
    decisions: Counter[str] = Counter()
    while decision := game.decision:
        if not (actions := game.actions()):
            raise BrokenGame(game, f"the decision {decision.kind} has no answer.")
        if decisions.total() >= MAX_ACTIONS:
            raise BrokenGame(game, "the game does not end.")
        decisions[decision.kind] += 1
        action = seats[decision.side].choose(partial(game.view, decision.side), actions).action
        try:
            game.apply(action)
        except Exception as error:
            raise BrokenGame(game, f"'{action}' raised {error!r}.") from error
        if watch:
            watch(game)
    if game.result is None:
        raise BrokenGame(game, "play stopped with no verdict.")
    milestones = game.rules.milestones(game.table)
    return Outcome(game.result.winner, decisions.total(), milestones, decisions)


def hold_invariants(game: Engine) -> None:
    """A `watch` that fails on a position that breaks the rules, or on undo past a roll."""
    if faults := game.faults():
        raise BrokenGame(game, "; ".join(map(str, faults)))
    if game.table.barrier and game.can_undo:
        raise BrokenGame(game, "a die roll can be undone.")


def simulate(kit: Kit, seeds: Iterable[int], players: Mapping[str, str]) -> Iterator[Outcome]:
    for seed in seeds:
        yield play_out(Engine(GAMES[kit.setup.game], kit, seed), players)


def median_milestones(outcomes: list[Outcome]) -> dict[str, float]:
    return {name: median(o.milestones[name] for o in outcomes) for name in outcomes[0].milestones}
