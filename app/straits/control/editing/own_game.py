"""Begins a game of the user's own: a folder with a map, an empty counter sheet and tables."""

import contextlib
import re
from itertools import chain, count
from pathlib import Path

from msgspec.structs import replace

from straits.files import disk, maps, own_pictures, pictures, scenarios
from straits.files.errors import FileError
from straits.files.game_folder import SETUP, path_in_folder, write_game
from straits.hexmap.blank_map import STARTING_TERRAIN
from straits.hexmap.spec import MapSpec
from straits.registry import game_for_own_maps
from straits.rules.engine.components import CounterSheet, Formation, Setup

TURNS = 8
_INK, _ACCENT = "#fff6e6", "#f1e3bf"


def unused_folder(parent: Path, name: str) -> Path:
    names = chain([name], (f"{name}-{number}" for number in count(2)))
    return next(folder for each in names if not (folder := parent / each).exists())


def create_game(folder: Path, title: str, map: MapSpec, picture: Path | None = None) -> Path:
    """Writes the game with a copy of its map's picture, and returns the path of its setup."""
    if (game := game_for_own_maps()) is None:
        raise FileError(folder, "", "no game that is installed can be played on a new map.")
    setup = Setup(game.id, title, TURNS)
    tables = scenarios.components_for(folder, setup).tables
    formations = {side.id: Formation(side.name, side.colour, _INK, _ACCENT) for side in game.sides}
    if picture:
        disk.write_all({folder / picture.name: pictures.read_picture(picture).chunks()})
    map = replace(map, id=folder.name, title=title, terrain=STARTING_TERRAIN | map.terrain)
    return write_game(folder, setup, map, CounterSheet(formations, {}), tables)


def setup_beside(map_file: Path) -> Path | None:
    """Returns a setup in the folder of a map's file that uses it, if there is one."""
    others = map_file.with_name(SETUP), *sorted(map_file.parent.glob("*.toml"))
    for file in (file for file in dict.fromkeys(others) if file != map_file):
        with contextlib.suppress(FileError):
            if path_in_folder(file, scenarios.read_setup(file).map) == map_file:
                return file
    return None


def setup_for_map(path: Path, new_games: Path) -> Path:
    """Returns a setup beside a map's file that uses it, or else begins a game on a copy of it."""
    if setup := setup_beside(path):
        return setup
    spec = maps.load_board(str(path)).spec
    folder = unused_folder(new_games, "-".join(re.findall(r"[^\W_]+", spec.id))[:60] or "map")
    own_pictures.write_beside(folder / SETUP, maps.check_map(path, spec))
    return create_game(folder, spec.title, spec)
