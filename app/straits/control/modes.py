"""Which mode asks which decision."""

from collections.abc import Callable

from straits.control import indian_ocean, singapore
from straits.control.indian_ocean.wording import wording as at_sea
from straits.control.mode import Mode, Seat
from straits.control.screen import Screen
from straits.control.singapore.wording import wording as on_land
from straits.control.suggesting import Wording

MODES: dict[str, dict[str, type[Mode]]] = {
    "singapore": singapore.MODES,
    "indian-ocean": indian_ocean.MODES,
}
"""By game and kind of decision, "" being after the verdict.

One that is missing is asked with a button for each action.
"""

WORDINGS: dict[str, Wording] = {"singapore": on_land, "indian-ocean": at_sea}
"""How each game's actions are put into words, for a suggestion."""

STAGES: dict[str, Callable[[Seat, Screen], None]] = {}
"""What a game adds to every screen, whoever is deciding."""
