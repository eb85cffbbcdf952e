"""Finds the data files that come with the program."""

from pathlib import Path

from straits.registry import GAMES

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries them inside the package; a checkout keeps them beside app/.
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parents[1]


def folder(name: str) -> Path:
    """Returns one of the folders maps, counters and docs/rules."""
    return _ROOT / name


def game_folder(game: str) -> Path:
    """Returns where a game's counters, tables and setups are: its own `data`, or in counters."""
    own = GAMES[game].folder / "data"
    return own if own.is_dir() else folder("counters") / game


def map_folders() -> dict[str, Path]:
    """Returns the folder of each map, by its id. A game may keep its map with its other data."""
    found = {path.parent.name: path.parent for path in folder("maps").glob("*/map.toml")}
    own = ((game.map, game_folder(game.id) / "map") for game in GAMES.values())
    return dict(sorted((found | {id: path for id, path in own if path.is_dir()}).items()))


def holds(path: Path) -> bool:
    """Says whether a file is one of the maps' or the games' own."""
    folders = folder("maps"), folder("counters"), _PACKAGE / "games"
    return any(map(path.is_relative_to, folders)) and ".." not in path.parts


def lgpl_texts() -> list[Path]:
    """Returns the LGPL and the GPL that it rests on. Qt's wheels lack them, but a map has both."""
    return sorted(folder("maps").glob("*/*GPL-3.txt"), reverse=True)
