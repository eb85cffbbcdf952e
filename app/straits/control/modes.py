"""How each game is put to a player."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import NamedTuple

from straits.board import Board
from straits.control.mode import Mode
from straits.control.screen import Screen
from straits.control.suggesting import Wording, as_written


class Manner(NamedTuple):
    modes: Mapping[str, type[Mode]] = {}
    """By kind of decision, "" being after the verdict. Any other has a button for each action."""
    wording: Wording = as_written
    """Puts an action into words, for a suggestion."""
    stage: Callable[[Board, Screen], None] = lambda board, screen: None
    """Adds to every screen what is shown whoever is deciding."""


_BY_GAME = {
    "singapore": "straits.control.singapore",
    "indian-ocean": "straits.control.indian_ocean",
    "leyte": "straits.control.leyte",
    "strike": "straits.control.strike",
}
"""The package that has each game's MANNER. Only that of the game in hand is imported."""


def manner(game: str) -> Manner:
    return import_module(_BY_GAME[game]).MANNER if game in _BY_GAME else Manner()
