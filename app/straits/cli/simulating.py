"""Runs `straits simulate`, which plays games without people and sums up the results."""

import sys
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import Any

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from straits.ai import simulation, workers
from straits.ai.kinds import player_kinds
from straits.ai.simulation import SimulationStatistics
from straits.cli.errors import CommandError
from straits.files import scenarios
from straits.files.game import Game
from straits.files.save_format import SUFFIX
from straits.registry import GAMES
from straits.rules.engine.components import GameData

INTERRUPTED = 130
"""The status that shells expect after Ctrl+C."""


def play(
    data: GameData, seeds: range, players: dict[str, str], jobs: int | None = None
) -> SimulationStatistics:
    """Plays the games, with a progress bar. A failed game or Ctrl+C ends the program."""
    jobs = min(jobs or workers.cores(), len(seeds))
    played = (
        workers.simulate(data, seeds, players, jobs)
        if jobs > 1
        else simulation.simulate(data, seeds, players)
    )
    statistics = SimulationStatistics(data)
    bar = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
    )
    try:
        with bar, closing(played):
            for outcome in bar.track(played, len(seeds), description="Playing"):
                statistics.outcomes.append(outcome)
    except simulation.BrokenGame as broken:
        path = Path(f"failed-{broken.game.seed}{SUFFIX}")
        game = Game(broken.game.rules, data, broken.game.saved_game())
        game.history = broken.game.history
        game.save(path)
        sys.exit(f"straits: a game failed, and is saved as {path}. {broken}")
    except workers.LostWorker as lost:
        sys.exit(f"straits: {lost}")
    except KeyboardInterrupt:
        print(f"straits: stopped after {statistics.games} of {len(seeds)} games.", file=sys.stderr)
        sys.exit(INTERRUPTED)
    return statistics


def simulate(
    source: str,
    games: int,
    seed: int,
    choices: list[str],
    jobs: int | None = None,
    by_name: bool = False,
) -> dict[str, Any]:
    """Returns the facts to print. With `by_name`, sides that the tables name are given so."""
    data = scenarios.load_game_data(source, {})
    game = GAMES[data.setup.game]
    sides = {
        side.id: side.name if game.sides_in_tables else side.id
        for side in game.rules.sides_in(data)
    }
    ids = {name.casefold(): id for id, name in sides.items()} | {id: id for id in sides}
    shown = sides if by_name else {id: id for id in sides}
    known = player_kinds(data.setup.game)
    players = {}
    for side, kind in (choice.partition("=")[::2] for choice in choices):
        if side.casefold() not in ids or kind not in known:
            raise CommandError(
                f"--player takes SIDE=KIND, not {side}={kind}. "
                f"Sides: {', '.join(sides.values())}. Kinds: {', '.join(known)}."
            )
        players[ids[side.casefold()]] = kind
    began = time.perf_counter()
    statistics = play(data, range(seed, seed + games), players, jobs)
    return {
        "games": games,
        "wins": {shown[side]: statistics.wins(side) for side in sides},
        "draws": statistics.wins(None),
        "points": {shown[side]: round(statistics.mean_points(side), 2) for side in sides},
        "actions": sum(outcome.actions for outcome in statistics.outcomes),
        "seconds": round(time.perf_counter() - began, 3),
        "milestones": {name: median(turns) for name, turns in statistics.milestones.items()},
        "reached": {name: round(statistics.reached(name), 4) for name in statistics.milestones},
    }
