"""Names the mode that asks each decision of Leyte Gulf."""

from straits.control.modes.game_controls import GameControls
from straits.control.modes.mode import Mode
from straits.control.naval.tracks import TracksMode
from straits.control.screen import Screen
from straits.games.leyte.control.battle_board import (
    FireMode,
    FormLineMode,
    LastRoundMode,
    PursueMode,
    add_battle,
)
from straits.games.leyte.control.map_marks import (
    RECAP,
    add_scoring_waters,
    enemy_reach,
    order_marks,
)
from straits.games.leyte.control.orders import LeyteOrdersMode
from straits.games.leyte.control.strike_scenes import strike_scenes
from straits.games.leyte.control.strikes import LaunchStrikesMode
from straits.games.leyte.control.wording import describe_action
from straits.hexmap import Board


def _add_to_every_screen(board: Board, screen: Screen) -> None:
    add_scoring_waters(board, screen)
    add_battle(board, screen)


MODES: dict[str, type[Mode]] = {
    "plot": LeyteOrdersMode,
    "sail": LeyteOrdersMode,
    "launch": LaunchStrikesMode,
    "stand": FormLineMode,
    "fire": FireMode,
    "pursue": PursueMode,
    "": TracksMode,
}
CONTROLS = GameControls(
    MODES,
    describe_action,
    _add_to_every_screen,
    recap=RECAP,
    strike_scenes=strike_scenes,
    battle_summary=LastRoundMode,
    enemy_reach=enemy_reach,
    order_marks=order_marks,
)
