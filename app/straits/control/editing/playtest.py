"""Tests a setup by having the computer play it against itself."""

import threading
from queue import SimpleQueue

from straits.ai import workers
from straits.ai.player import SCRIPT
from straits.ai.simulation import BrokenGame, GameOutcome, SimulationStatistics
from straits.rules.engine.components import GameData


class Playtest:
    """Plays games in the background, from when it is made. Seeds count from 0, as in `simulate`."""

    def __init__(self, data: GameData, games: int, kind: str = SCRIPT) -> None:
        self.components, self.games, self.kind = data.components, games, kind
        self.statistics = SimulationStatistics(data)
        self.running = True
        self.failure = ""
        self._arrived: SimpleQueue[GameOutcome] = SimpleQueue()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._play, args=(data,), daemon=True)
        self._thread.start()

    def collect(self) -> bool:
        """Brings `statistics` and `running` up to date, and says whether either changed."""
        before = self.running, self.statistics.games
        self.running = self._thread.is_alive()
        while not self._arrived.empty():
            self.statistics.outcomes.append(self._arrived.get())
        return before != (self.running, self.statistics.games)

    def stop(self) -> None:
        """Abandons the games in progress, without waiting."""
        self._stop.set()

    def _play(self, data: GameData) -> None:
        players = {side.id: self.kind for side in self.statistics.sides}
        try:
            for outcome in workers.simulate(data, range(self.games), players, stop=self._stop):
                self._arrived.put(outcome)
        except BrokenGame as broken:
            self.failure = f"A game failed. {broken}"
        except workers.LostWorker as lost:
            self.failure = str(lost)
