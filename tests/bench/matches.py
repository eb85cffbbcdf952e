"""Plays a match between two kinds of player, and prints the wins with their 95% intervals.

    python -m tests.bench.matches leyte/historical normal do-nothing --games 40 --seed 20000

The kinds are given in the order of the game's sides. Each is one that `straits simulate` knows,
or one of the `CHEAP_PLANS` of the game's module in `cheap_plans`.
"""

import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from statistics import fmean

import typer

from straits.ai.simulation import play_out, wilson
from straits.files.scenarios import load_game_data
from straits.registry import GAMES
from straits.rules.engine.engine import Engine


def cheap_plans(game):
    """Returns a game's cheap plans: by side and then by name, a `PlayerFactory`."""
    module = f"tests.bench.cheap_plans.{game.replace('-', '_')}"
    return import_module(module).CHEAP_PLANS if find_spec(module) else {}


@cache
def _data(scenario):
    return load_game_data(scenario, {})


def play(scenario, kinds, seed):
    """Plays one game. Returns the winner's seat (0, 1 or None), the points and the CPU seconds."""
    data = _data(scenario)
    game, plans = Engine(GAMES[data.setup.game].rules, data, seed), cheap_plans(data.setup.game)
    players = {s: plans.get(s, {}).get(k, k) for s, k in zip(game.sides, kinds, strict=True)}
    began = time.process_time()
    outcome = play_out(game, players)
    seat = outcome.winner and game.sides.index(outcome.winner)
    return seat, [outcome.points[side] for side in game.sides], time.process_time() - began


def results(scenario, kinds, seeds, jobs=1):
    one = partial(play, scenario, kinds)
    if jobs == 1:
        return list(map(one, seeds))
    with ProcessPoolExecutor(jobs) as pool:
        return list(pool.map(one, seeds))


def match(scenario, kinds, seeds, both_seats=False, jobs=1):
    """Returns the wins of the first kind (0), the second (1) and neither (None), and a summary.

    With `both_seats`, the kinds change sides for the second half of the seeds.
    """
    half = len(seeds) // 2 if both_seats else len(seeds)
    games = results(scenario, kinds, seeds[:half], jobs) + [
        (None if seat is None else 1 - seat, points[::-1], seconds)
        for seat, points, seconds in results(scenario, kinds[::-1], seeds[half:], jobs)
    ]
    wins = Counter(seat for seat, _, _ in games)
    parts = []
    for seat, kind in enumerate(kinds):
        low, high = wilson(wins[seat], len(games))
        mean = fmean(points[seat] for _, points, _ in games)
        parts.append(f"{kind} {wins[seat]} ({low:.0%} to {high:.0%}; {mean:.1f} points)")
    seconds = fmean(seconds for _, _, seconds in games)
    where = f"{scenario}, seeds {seeds[0]} to {seeds[-1]}"
    return wins, f"{where}: {', '.join(parts)}, {wins[None]} drawn; {seconds:.2f} s a game"


def main(
    scenario: str,
    first: str,
    second: str,
    games: int = 40,
    seed: int = 0,
    both_seats: bool = False,
    jobs: int = 1,
):
    print(match(scenario, (first, second), range(seed, seed + games), both_seats, jobs)[1])


if __name__ == "__main__":
    main.__doc__ = __doc__
    typer.run(main)
