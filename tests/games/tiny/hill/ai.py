"""The computer player, which walks to the hill and stays there."""

from straits.ai.player import SCRIPT, Advice, KnownGame
from straits.rules.engine.actions import EndPhase
from straits.rules.engine.components import GameData

from .rules import Move


class HillPlayer:
    """Takes the move that ends nearest the hill, unless it holds the hill already."""

    def __init__(self, data: GameData, side: str, seed: str) -> None:
        self._board, self._side = data.board, side
        self._hill = next(h for h, spec in data.board.spec.hexes.items() if spec.terrain == "hill")

    def choose(self, game: KnownGame) -> Advice:
        if any((u.side, u.hex) == (self._side, self._hill) for u in game.view.units):
            return Advice(EndPhase(), "It holds the hill.")
        moves = (action for action in game.actions if isinstance(action, Move))
        return Advice(min(moves, key=lambda move: self._board.distance(move.hex, self._hill)))


PLAYERS = {SCRIPT: HillPlayer}
