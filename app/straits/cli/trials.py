"""The simulate command."""

import sys
import time
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import track

from straits.cli.refusal import Refusal
from straits.files import disk, saves, scenarios
from straits.players import simulation
from straits.players.roster import kinds
from straits.rules.games import GAMES


def _players(choices: list[str], sides: list[str], known: list[str]) -> dict[str, str]:
    players = dict(choice.partition("=")[::2] for choice in choices)
    for side, kind in players.items():
        if side not in sides or kind not in known:
            raise Refusal(
                f"--player takes SIDE=KIND, not {side}={kind}. "
                f"Sides: {', '.join(sides)}. Kinds: {', '.join(known)}."
            )
    return players


def simulate(source: str, games: int, seed: int, choices: list[str]) -> dict[str, Any]:
    kit = scenarios.load_kit(source, {})
    sides = [side.id for side in GAMES[kit.setup.game].sides]
    played = simulation.simulate(
        kit, range(seed, seed + games), _players(choices, sides, [*kinds(kit.setup.game)])
    )
    console, quiet = Console(stderr=True), not sys.stderr.isatty()
    began = time.perf_counter()
    try:
        outcomes = list(
            track(played, "Playing", games, console=console, transient=True, disable=quiet)
        )
    except simulation.BrokenGame as broken:
        path = Path(f"failed-{broken.game.seed}{saves.SUFFIX}")
        disk.write(path, saves.encode(broken.game))
        sys.exit(f"straits: a game failed, and is saved as {path}. {broken}")
    winners = [outcome.winner for outcome in outcomes]
    return {
        "games": games,
        "wins": {side: winners.count(side) for side in sides},
        "draws": winners.count(None),
        "actions": sum(outcome.actions for outcome in outcomes),
        "seconds": round(time.perf_counter() - began, 3),
        "milestones": simulation.median_milestones(outcomes),
    }
