"""How the decisions of the Indian Ocean game are asked."""

from straits.control.indian_ocean.orders import OrdersMode
from straits.control.indian_ocean.preparing import ObjectiveMode, StationMode
from straits.control.indian_ocean.wording import wording
from straits.control.mode import Mode
from straits.control.modes import Manner
from straits.control.naval.tracks import TracksMode
from straits.control.strike.mode import TableMode
from straits.control.strike.stage import stage

MODES: dict[str, type[Mode]] = {
    "objective": ObjectiveMode,
    "orders": OrdersMode,
    "station": StationMode,
    "at-the-table": TableMode,
    "": TracksMode,
}
MANNER = Manner(MODES, wording, stage)
