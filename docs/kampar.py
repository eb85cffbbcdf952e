"""Plays Kampar between scripts, and prints the figures that docs/balance.md gives for it."""

from collections import Counter
from statistics import median

import straits
from straits.ai.kinds import create_player
from straits.ai.player import SCRIPT, ask
from straits.files.game import Game
from straits.rules.engine.actions import EndPhase

SEEDS = range(20000, 20100)
OBJECTIVES = "0415", "1203", "0906", "1310", "1412"


def play(seed: int, idle: str = "") -> Game:
    """Plays a game. An `idle` side ends each phase at once, and so never moves or attacks."""
    game = straits.new_game("land/kampar", seed)
    players = {side: create_player(SCRIPT, game, side) for side in game.sides}
    while side := game.active:
        if side == idle and EndPhase() in game.actions():
            game.apply(EndPhase())
        else:
            game.apply(ask(players[side], game).action)
    return game


def main() -> None:
    wins, captures = Counter[str](), {hex: list[int]() for hex in OBJECTIVES}
    for game in map(play, SEEDS):
        wins[game.result.winner] += 1
        log = (e for e in game.view("first").log if (e.kind, e.side) == ("capture", "first"))
        for hex, turn in {e.hexes[0]: e.turn for e in reversed(list(log))}.items():
            captures[hex].append(turn)
    print(f"Wins: {dict(wins)}")
    for hex, turns in captures.items():
        early = sum(turn <= 8 for turn in turns)
        print(f"{hex}: taken in {len(turns)}, by turn 8 in {early}, median turn {median(turns):g}")
    idle_wins = sum(play(seed, "second").result.winner == "second" for seed in SEEDS)
    print(f"An idle Commonwealth wins {idle_wins}")


if __name__ == "__main__":
    main()
