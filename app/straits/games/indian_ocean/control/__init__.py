"""Names the mode that asks each decision of the Indian Ocean game."""

from straits.control.modes.game_controls import GameControls
from straits.control.modes.mode import Mode
from straits.control.naval.tracks import TracksMode
from straits.games.indian_ocean.control import map_marks
from straits.games.indian_ocean.control.orders import ObjectiveMode, OceanOrdersMode, StationMode
from straits.games.indian_ocean.control.strike_scenes import strike_scenes
from straits.games.indian_ocean.control.wording import describe_action

MODES: dict[str, type[Mode]] = {
    "objective": ObjectiveMode,
    "orders": OceanOrdersMode,
    "station": StationMode,
    "": TracksMode,
}
CONTROLS = GameControls(
    MODES,
    describe_action,
    map_marks.add_zones,
    recap=map_marks.RECAP,
    strike_scenes=strike_scenes,
    enemy_reach=map_marks.enemy_reach,
    order_marks=map_marks.order_marks,
)
