"""Finds and writes the files that a user's game keeps beside its setup."""

import os
from pathlib import Path, PureWindowsPath
from typing import Any

from msgspec.structs import replace

from straits.files.errors import FileError
from straits.hexmap.errata import ComponentName
from straits.hexmap.spec import MapSpec
from straits.rules.engine.components import CounterSheet, Setup

SETUP = "setup.toml"


def path_in_folder(file: Path, relative: str, place: str = "") -> Path:
    """Returns the path that `file` names at `place`, and refuses one outside its folder."""
    # A Windows path takes both kinds of slash, and knows a drive.
    named = PureWindowsPath(relative)
    path = file.parent.joinpath(*named.parts)
    if (
        named.anchor
        or "\0" in relative
        or not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(file.parent))
    ):
        raise FileError(file, place, f"{relative!r} is not inside this file's folder.")
    return path


def short_name(path: Path) -> str:
    """Returns a file's name, with its folder's if it is the name that every game's setup has."""
    return f"{path.absolute().parent.name}/{SETUP}" if path.name == SETUP else path.name


def own_files(setup: Setup) -> dict[ComponentName, str]:
    """Returns the path of each part that a setup keeps beside it."""
    own_map = setup.map if setup.map.lower().endswith(".toml") else ""
    named: dict[ComponentName, str]
    named = {"map": own_map, "counters": setup.counters, "tables": setup.tables}
    return {part: name for part, name in named.items() if name}


def write_game(
    folder: Path,
    setup: Setup,
    map: MapSpec,
    counters: CounterSheet,
    tables: dict[str, Any] | None = None,
) -> Path:
    """Writes a game's files, making the folder if need be, and returns the path of its setup."""
    from straits.files.toml_writing import Contents, save_toml  # Late, as launch writes no TOML.

    setup = replace(setup, map="map.toml", counters="counters.toml")
    parts: dict[str, Contents] = {"map": map, "counters": counters}
    if tables is not None:
        setup, parts["tables"] = replace(setup, tables="tables.toml"), tables
    for kind, part in (*parts.items(), ("setup", setup)):
        save_toml(folder / f"{kind}.toml", part, make_folder=True)
    return folder / SETUP
