"""Which mode asks which decision."""

from straits.control import singapore
from straits.control.mode import Mode

MODES: dict[str, dict[str, type[Mode]]] = {"singapore": singapore.MODES}
"""By game and kind of decision. One that is missing is asked with a button for each action."""
