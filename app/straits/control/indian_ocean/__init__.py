"""How the decisions of the Indian Ocean game are asked."""

from straits.control.indian_ocean.orders import OrdersMode
from straits.control.indian_ocean.preparing import ObjectiveMode, StationMode
from straits.control.mode import Mode
from straits.control.naval.tracks import TracksMode
from straits.control.strike.mode import TableMode

MODES: dict[str, type[Mode]] = {
    "objective": ObjectiveMode,
    "orders": OrdersMode,
    "station": StationMode,
    "at-the-table": TableMode,
    "": TracksMode,
}
