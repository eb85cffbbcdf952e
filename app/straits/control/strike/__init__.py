"""How the decisions of Carrier strike are asked, on its own or inside a campaign."""

from straits.control.mode import Mode
from straits.control.modes import Manner
from straits.control.strike.mode import TableMode
from straits.control.strike.stage import stage
from straits.control.strike.wording import wording

MODES: dict[str, type[Mode]] = dict.fromkeys(("exchange", "fly", "respond", ""), TableMode)
MANNER = Manner(MODES, wording, stage)
