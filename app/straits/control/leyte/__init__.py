"""How the decisions of Leyte Gulf are asked."""

from straits.control.leyte.fighting import FireMode, PursueMode, StandMode
from straits.control.leyte.orders import OrdersMode
from straits.control.leyte.stage import stage
from straits.control.leyte.strikes import LaunchMode
from straits.control.leyte.wording import wording
from straits.control.mode import Mode
from straits.control.modes import Manner
from straits.control.naval.tracks import TracksMode

MODES: dict[str, type[Mode]] = {
    "plot": OrdersMode,
    "sail": OrdersMode,
    "launch": LaunchMode,
    "stand": StandMode,
    "fire": FireMode,
    "pursue": PursueMode,
    "": TracksMode,
}
MANNER = Manner(MODES, wording, stage)
