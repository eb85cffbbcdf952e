"""Runs the computer's thinking on a copy of the game, so that any thread can do it."""

import logging
from functools import partial

from straits.ai.kinds import create_player
from straits.ai.lookahead import NORMAL
from straits.ai.player import Advice, Cancelled, KnownGame, Player
from straits.files.game import Game
from straits.rules.engine.engine import Engine

MOST_ACTIONS = 2000
"""A side that gives more secret orders than this at once is going round in circles."""


class AiTask:
    """Works out one decision, or with `unseen` all of a side's secret orders up to an open one.

    It uses a copy, so a task that fails or is dropped leaves no mark on the game.
    The computer plays at the game's level, and suggests at normal.
    """

    def __init__(
        self, game: Game, side: str, player: Player | None, pause: float, unseen: bool
    ) -> None:
        self.side, self.player, self.unseen = side, player, unseen
        self._level = game.level if side in game.computer else NORMAL
        self.pause = pause
        """How long the last screen should be left to be read, a plain move being 1."""
        self.advice: list[Advice] = []
        self.error: Exception | None = None
        self.solved = self.dropped = False
        self._copy = partial(Engine, game.rules, game.data, game.saved_game())

    def solve(self) -> None:
        try:
            self._think(self._copy())
        except Cancelled:
            pass
        except Exception as error:
            logging.getLogger(__name__).exception("The computer could not choose.")
            self.error = error
        self.solved = True

    def _think(self, game: Engine) -> None:
        player = self.player = self.player or create_player(self._level, game, self.side)
        while game.active == self.side and not self.dropped:
            if len(self.advice) == MOST_ACTIONS:
                raise RuntimeError("It never ends its orders.")
            advice = player.choose(KnownGame(game, self.side, lambda: self.dropped))
            game.apply(advice.action)
            self.advice.append(advice)
            if not self.unseen or (game.decision and game.decision.seen_by):
                return


class ComputerPlayers:
    """Keeps the current `AiTask`, and each side's player for as long as its plan is good."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._players: dict[str, Player] = {}
        self.task: AiTask | None = None

    def start_task(self, side: str, pause: float = 0, unseen: bool = False) -> None:
        self.drop()
        self.task = AiTask(self._game, side, self._players.pop(side, None), pause, unseen)

    def drop(self) -> None:
        """Abandons the task, and its player too, which believes that its advice was taken."""
        if self.task:
            self.task.dropped = True
        self.task = None

    def followed(self, task: AiTask) -> None:
        if task.player:
            self._players[task.side] = task.player

    def forget_plans(self) -> None:
        self._players.clear()

    def overruled(self, side: str) -> None:
        self._players.pop(side, None)
