"""Which mode asks which decision."""

from collections.abc import Callable

from straits.board import Board
from straits.control import indian_ocean, leyte, singapore, strike
from straits.control.indian_ocean.wording import wording as at_sea
from straits.control.leyte.stage import stage
from straits.control.leyte.wording import wording as at_leyte
from straits.control.mode import Mode
from straits.control.screen import Screen
from straits.control.singapore.wording import wording as on_land
from straits.control.strike.stage import stage as card_table
from straits.control.strike.wording import wording as in_the_air
from straits.control.suggesting import Wording

MODES: dict[str, dict[str, type[Mode]]] = {
    "singapore": singapore.MODES,
    "indian-ocean": indian_ocean.MODES,
    "leyte": leyte.MODES,
    "strike": strike.MODES,
}
"""By game and kind of decision, "" being after the verdict.

One that is missing is asked with a button for each action.
"""

WORDINGS: dict[str, Wording] = {
    "singapore": on_land,
    "indian-ocean": at_sea,
    "leyte": at_leyte,
    "strike": in_the_air,
}
"""How each game's actions are put into words, for a suggestion."""

STAGES: dict[str, Callable[[Board, Screen], None]] = {
    "leyte": stage,
    "strike": card_table,
    "indian-ocean": card_table,
}
"""What a game adds to every screen, whoever is deciding."""
