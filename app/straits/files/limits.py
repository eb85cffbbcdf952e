"""Limits how much a file may hold, so that none can hang the program. See docs/safety.md."""

import math
from pathlib import Path
from typing import Any, NamedTuple

from straits.files import toml_syntax
from straits.files.errors import FileError
from straits.hexmap.spec import MapSpec


class FileLimit(NamedTuple):
    """Sets the largest amount of something that a file may hold."""

    maximum: int
    unit: str

    def __str__(self) -> str:
        return f"{self.maximum:,} {self.unit}"

    def check(self, found: float, path: Path, place: str = "") -> None:
        if found > self.maximum:
            raise self.error(path, place)

    def error(self, path: Path, place: str = "") -> FileError:
        return FileError(path, place, f"it has more than the limit of {self}.")


MB = 1024 * 1024

FILE = FileLimit(32, "MB")
"""It does not hold for a picture, or for a save or shared game, which may have pictures in it."""
ARCHIVE = FileLimit(1_100, "MB in a save or a shared game")
ZIP_MEMBERS = FileLimit(15_000, "members in a zip file")
TOML = FileLimit(8, "MB of TOML")
"""With TOML_VALUES, this has room for the setup that the largest spreadsheet makes."""
JSON_VALUES = FileLimit(1_000_000, "values in JSON")
TOML_VALUES = FileLimit(300_000, "keys and values in TOML")
NESTING = FileLimit(32, "levels of nesting")
NAME = FileLimit(200, "characters in a name")
TEXT = FileLimit(50_000, "characters in a text")
NUMBER = FileLimit(1_000_000, "in a number")
ENTRIES = FileLimit(5_000, "entries in a list")

HEXES = FileLimit(30_000, "hexes")
GRID_CELLS = FileLimit(60_000, "cells in the grids")
GRIDS = FileLimit(16, "grids")
CONTROL_POINTS = FileLimit(200, "control points in a grid")
MAP_SIDE = FileLimit(30_000, "map units in a side of the map")
PLACES = FileLimit(3_000, "places")
ROUTE_HEXES = FileLimit(30_000, "hexes along routes")
UNITS = FileLimit(4_000, "units")
ERRATA = FileLimit(200, "errata")

PICTURE_FILE = FileLimit(500, "MB in a picture")
PICTURES = FileLimit(1_000, "MB of pictures in a game")
PICTURE_SIDE = FileLimit(32_000, "pixels in a side of a picture")
PIXELS = FileLimit(300, "million pixels in a picture")
COUNTER_PIXELS = FileLimit(16, "million pixels in a counter's picture")

SAVE_UNPACKED = FileLimit(128, "MB in an unpacked save")
LOG = FileLimit(100_000, "lines of log")
LOG_LINE = FileLimit(100_000, "characters in a line of log")
RECORD = FileLimit(100_000, "recorded actions")
NOTES = FileLimit(1_000, "notes of one side")
NOTE_TEXT = FileLimit(5_000, "characters in a note")
NOTE_HEXES = FileLimit(1_000, "hexes in a note")

TURN_UNPACKED = FileLimit(32, "MB in an unpacked turn")
MESSAGE = FileLimit(1_000, "characters in a message")
STANDING_ORDERS = FileLimit(20_000, "standing orders")

SHEET_TEXT = FileLimit(2, "MB of text in a spreadsheet")
SHEET_UNITS = FileLimit(3_000, "units in a spreadsheet")
"""It leaves room, within UNITS, for the counters that the base has besides."""
TRAITS = FileLimit(10, "traits in a cell")
WORKBOOK_UNPACKED = FileLimit(16, "MB in an unpacked workbook")
XML_TAGS = FileLimit(600_000, "XML tags")
SHEETS = FileLimit(20, "sheets")
ROWS = FileLimit(5_000, "rows")
COLUMNS = FileLimit(200, "columns")
"""Further columns are not read."""
CELL_LENGTH = FileLimit(2_000, "characters in a cell")
PASTED_TABLE = FileLimit(10_000, "characters in a pasted table")

MODULE = FileLimit(2_000, "MB in a VASSAL module")
MODULE_MEMBERS = FileLimit(60_000, "files in a module")
MODULE_UNPACKED = FileLimit(2_000, "MB read from a module")
BUILD_FILE = FileLimit(64, "MB in a module's build file")
MODULE_BOARDS = FileLimit(2_000, "boards")
MODULE_ZONES = FileLimit(31_000, "zones on a board")
MODULE_CELLS = FileLimit(600_000, "hexes in a board's zones")
MODULE_PIECES = FileLimit(30_000, "pieces")
PIECE_TRAITS = FileLimit(2_000, "traits in a piece")
MODULE_TRAITS = FileLimit(200, "MB of traits, with the prototypes filled in")
SVG = FileLimit(64, "MB in an SVG picture")

_NAME_KEYS = {"name", "label", "title", "id", "force", "symbol", "size", "region", "kind", "side"}
_NAME_KEYS |= {"formation", "traits", "also", "game", "terrain", "duration", "aircraft", "omit"}


def check_json(path: Path, content: str) -> None:
    """Refuses JSON that would take too much memory to decode."""
    JSON_VALUES.check(sum(map(content.count, ",[{")), path)


def check_toml(path: Path, content: str) -> None:
    """Refuses TOML that would take too long to parse."""
    TOML.check(len(content) / MB, path)
    masked = toml_syntax.mask(content)
    TOML_VALUES.check(sum(map(masked.count, "=,[.")), path)
    # Parsing so many hexes takes a second. Each has this key, and one more may list the terrain.
    HEXES.check(masked.count("terrain =") - 1, path, "hexes")
    # tomllib's time grows as the square of the dots in a key.
    keys = masked.replace("=", "\n").replace(",", "\n").split("\n")
    NESTING.check(max(key.count(".") for key in keys) + 1, path)


def check_values(path: Path, data: Any, place: str = "", key: str = "", depth: int = 0) -> None:
    """Checks each text, list and number in the plain data of a map, counters, tables or setup."""
    if depth > NESTING.maximum:
        raise NESTING.error(path)
    if type(data) is dict:
        for inner, item in data.items():
            if len(inner) > NAME.maximum:
                raise NAME.error(path, f"{place}.{inner[:60]}".lstrip("."))
            # Most of a file is short text, which is not worth a call.
            if type(item) is not str or len(item) > NAME.maximum:
                check_values(path, item, f"{place}{place and '.'}{inner[:60]}", inner, depth + 1)
    elif isinstance(data, list | tuple):
        ENTRIES.check(len(data), path, place)
        for number, item in enumerate(data, 1):
            if type(item) is not str or len(item) > NAME.maximum:
                check_values(path, item, f"{place}.{number}", key, depth + 1)
    elif isinstance(data, str):
        (NAME if key in _NAME_KEYS else TEXT).check(len(data), path, place)
    elif isinstance(data, float) and math.isnan(data):
        raise FileError(path, place, "it is not a number.")
    elif isinstance(data, int | float):
        NUMBER.check(abs(data), path, place)


def check_map(path: Path, spec: MapSpec) -> None:
    grids = spec.grids.values()
    HEXES.check(len(spec.hexes), path, "map.hexes")
    GRIDS.check(len(grids), path, "map.grids")
    GRID_CELLS.check(sum(grid.columns * grid.rows for grid in grids), path, "map.grids")
    CONTROL_POINTS.check(max((len(grid.control) for grid in grids), default=0), path, "map.grids")
    MAP_SIDE.check(max(spec.size), path, "map.size")
    PLACES.check(len(spec.places), path, "map.places")
    ROUTE_HEXES.check(sum(len(route.hexes) for route in spec.routes.values()), path, "map.routes")
