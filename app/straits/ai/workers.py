"""Plays many games at once, in other processes.

The standard pools will not do: one cannot end a game in progress, and the other waits for ever on
a process that has been killed.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, NamedTuple

import msgspec

from straits.ai.simulation import BrokenGame, GameOutcome, play_out
from straits.registry import GAMES
from straits.rules.engine.components import Components, GameData
from straits.rules.engine.engine import Engine, SavedGame
from straits.rules.engine.history import History, PastPosition

POLL_INTERVAL = 0.05
"""The seconds between checks of whether to stop."""
MOST_WORKERS = 61
"""Windows cannot wait on many more pipes than this at once."""


class LostWorker(Exception):
    """A process could not start, or ended in the middle of a game."""


class _FailedGame(NamedTuple):
    """Carries a broken game from a worker process to its parent."""

    saved_game: bytes
    history: list[PastPosition | None]
    cause: str


def cores() -> int:
    """Counts the cores that this process may use."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def simulate(
    data: GameData,
    seeds: Iterable[int],
    players: Mapping[str, str],
    jobs: int | None = None,
    stop: threading.Event | None = None,
) -> Generator[GameOutcome, None, None]:
    """Yields what `simulation.simulate` would, in the same order, until `stop` is set.

    Each process imports the main module, so a script needs `if __name__ == "__main__"`.
    """
    seeds = list(seeds)
    count = min(jobs or cores(), len(seeds), MOST_WORKERS)
    settings = (msgspec.json.encode(data.components), data.options, dict(players))
    try:
        with ExitStack() as cleanup:
            with _ignore_interrupts():
                pipes = [_start_worker(cleanup) for _ in range(count)]
            for pipe in pipes:
                pipe.send(settings)
            for answer in _answers(pipes, seeds, stop or threading.Event()):
                if isinstance(answer, _FailedGame):
                    saved_game = msgspec.json.decode(answer.saved_game, type=SavedGame)
                    game = Engine(GAMES[data.setup.game].rules, data, saved_game)
                    game.history = History(answer.history)
                    raise BrokenGame(game, answer.cause)
                yield answer
    except (EOFError, OSError) as error:
        cause = str(error) or "it ended without a word"
        raise LostWorker(f"A process that plays the games failed: {cause}.") from error


def _answers(
    pipes: list[Any], seeds: list[int], stop: threading.Event
) -> Iterator[GameOutcome | _FailedGame]:
    """Gives each idle process the next seed, and holds back answers that come out of turn."""
    waiting = enumerate(seeds)
    busy: dict[Any, int] = {}
    early: dict[int, GameOutcome | _FailedGame] = {}

    def send_next_seed(pipe: Connection) -> None:
        if job := next(waiting, None):
            busy[pipe], seed = job
            pipe.send(seed)

    for pipe in pipes:
        send_next_seed(pipe)
    for due in range(len(seeds)):
        while due not in early:
            if stop.is_set():
                return
            ready: list[Any] = wait(list(busy), POLL_INTERVAL)
            for pipe in ready:
                early[busy.pop(pipe)] = pipe.recv()
                send_next_seed(pipe)
        yield early.pop(due)


def _start_worker(cleanup: ExitStack) -> Any:
    """Starts a process, which `cleanup` will end, and returns a pipe to it."""
    # Spawn everywhere: Windows has nothing else, and a fork of a window with threads is unsafe.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    cleanup.enter_context(ours)
    with theirs:
        process = context.Process(target=_work, args=(theirs,), daemon=True)
        process.start()
    cleanup.callback(process.join)
    cleanup.callback(process.terminate)
    return ours


@contextmanager
def _ignore_interrupts() -> Iterator[None]:
    """Ignores Ctrl+C. New processes inherit that, and so print no traceback while they load."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, ConnectionError):  # The parent has gone.
        components, options, players = pipe.recv()
        data = GameData(msgspec.json.decode(components, type=Components), options)
        while True:
            game = Engine(GAMES[data.setup.game].rules, data, pipe.recv())
            try:
                pipe.send(play_out(game, players))
            except BrokenGame as broken:
                saved_game = msgspec.json.encode(game.saved_game())
                pipe.send(_FailedGame(saved_game, game.history.entries, broken.cause))
