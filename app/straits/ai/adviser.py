"""Says what the computer would do in a game that somebody else is playing."""

from typing import NamedTuple

from straits.ai.kinds import create_player
from straits.ai.lookahead import LEVELS
from straits.ai.player import Player, ask
from straits.rules.engine.actions import Action
from straits.rules.engine.engine import Engine
from straits.rules.engine.errors import IllegalAction


class _Suggestion(NamedTuple):
    """Holds an action, the record at which it was suggested, and the player that chose it."""

    action: Action
    record: list[str]
    player: Player


class Adviser:
    """Keeps each side's player while its advice is taken, so that a turn is planned only once."""

    def __init__(self) -> None:
        self._latest: dict[tuple[str, str], _Suggestion] = {}

    def suggest(self, game: Engine, level: str) -> Action:
        if level not in LEVELS:
            raise ValueError(f"There is no level {level!r}. Levels: {', '.join(LEVELS)}.")
        if (side := game.active) is None:
            raise IllegalAction("The game is over.")
        last, record = self._latest.pop((side, level), None), game.record
        if not last or last.record != record:
            kept = last and _was_followed(last, game, side)
            player = last.player if last and kept else create_player(level, game, side)
            last = _Suggestion(ask(player, game).action, record, player)
        self._latest[side, level] = last
        return last.action


def _was_followed(suggestion: _Suggestion, game: Engine, side: str) -> bool:
    """Tells whether the suggested action was taken, and nobody has acted for the side since."""
    expected = [*suggestion.record, str(suggestion.action)]
    since = game.history.entries[len(expected) :]
    undisturbed = all(entry and entry.side != side for entry in since)
    refereed = game.context.state.refereed
    return game.record[: len(expected)] == expected and undisturbed and not refereed
