"""How the decisions of Carrier strike are asked, on its own or inside a campaign."""

from straits.control.mode import Mode
from straits.control.strike.mode import TableMode

MODES: dict[str, type[Mode]] = dict.fromkeys(("exchange", "fly", "respond", ""), TableMode)
