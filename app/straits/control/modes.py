"""Which mode asks which decision."""

from straits.control import indian_ocean, singapore
from straits.control.mode import Mode

MODES: dict[str, dict[str, type[Mode]]] = {
    "singapore": singapore.MODES,
    "indian-ocean": indian_ocean.MODES,
}
"""By game and kind of decision, "" being after the verdict.

One that is missing is asked with a button for each action.
"""
