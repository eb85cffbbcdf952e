"""Reads scenarios and setup files, and assembles the data that a game is played with."""

import contextlib
import gc
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from straits.files import limits, maps, parsing, pictures, shipped
from straits.files.errors import FaultyFile, FileError
from straits.files.game_folder import SETUP, own_files, path_in_folder
from straits.files.ignored_values import ignored_faults
from straits.hexmap.checks import reference_faults
from straits.hexmap.errata import ComponentName, Erratum, apply_errata
from straits.hexmap.spec import NO_MAP, MapSpec
from straits.registry import GAMES, GameModule
from straits.rules.engine.checks import setup_faults
from straits.rules.engine.components import (
    ERRATA,
    Components,
    CounterSheet,
    GameData,
    OptionalRule,
    Setup,
    SubGameComponents,
)
from straits.rules.engine.errors import Fault
from straits.rules.engine.rules import Rules
from straits.rules.engine.views import SideInfo
from straits.rules.engine.words import suggestion

T = TypeVar("T")


class Scenario(msgspec.Struct, frozen=True):
    """What the start screen and `straits.scenarios` tell of a setup."""

    id: str
    title: str
    sides: tuple[str, ...]
    game: str
    game_title: str
    summary: str
    briefing: str
    duration: str


@cache
def _shipped() -> dict[str, tuple[Path, Setup]]:
    found: dict[str, tuple[Path, Setup]] = {}
    for game in GAMES:
        folder = shipped.game_folder(game) / "setups"
        # A scenario with files of its own has a folder, and is named after that.
        paths = {path.stem: path for path in folder.glob("*.toml")}
        paths |= {path.parent.name: path for path in folder.glob(f"*/{SETUP}")}
        setups = {f"{game}/{name}": (path, read_setup(path)) for name, path in paths.items()}
        found |= sorted(setups.items(), key=lambda entry: entry[1][1].order)
    return found


def describe(id: str, setup: Setup) -> Scenario:
    game = GAMES[setup.game]
    sides, story = tuple(side.id for side in game.sides), (setup.summary, setup.briefing)
    return Scenario(id, setup.title, sides, game.id, game.title, *story, setup.duration)


def offered_options(scenario: Scenario) -> list[OptionalRule]:
    """Lists a scenario's options. It loads the game's rules, which listing scenarios does not."""
    try:
        path, setup = find_setup(scenario.id)
    except FileError:  # Beginning it says what is wrong with it.
        return []
    rules = GAMES[setup.game].rules
    folders: list[Path | None]
    folders = [(path.parent / name).parent for name in own_files(setup).values()]
    folders += shipped.game_folder(setup.game), shipped.map_folders().get(setup.map or rules.map)
    has_errata = any(folder and (folder / "errata.toml").exists() for folder in folders)
    return [option for option in rules.options_for(setup) if has_errata or option.id != ERRATA.id]


def named_sides(scenario: Scenario) -> tuple[SideInfo, ...]:
    """Returns a scenario's sides. Its data is loaded only if that names them."""
    game = GAMES[scenario.game]
    if game.sides_in_tables:
        with contextlib.suppress(FileError):  # Beginning it says what is wrong with it.
            return game.rules.sides_in(well_formed(scenario.id))
    return game.sides


def scenarios() -> list[Scenario]:
    """Lists the scenarios that come with the program."""
    return [describe(id, setup) for id, (_, setup) in _shipped().items()]


def is_scenario(name: str | Path) -> bool:
    return isinstance(name, str) and name in _shipped()


def _game_of(path: Path, setup: Setup) -> GameModule:
    if setup.game not in GAMES:
        hint = suggestion(setup.game, GAMES) or f" Games: {', '.join(GAMES)}."
        raise FileError(path, "game", f"there is no game {setup.game!r}.{hint}")
    return GAMES[setup.game]


def rules_of(path: Path, setup: Setup) -> Rules[Any]:
    return _game_of(path, setup).rules


def read_setup(path: Path) -> Setup:
    setup = parsing.read(path, "setup", Setup)
    _game_of(path, setup)
    return setup


def find_setup(name: str | Path) -> tuple[Path, Setup]:
    """Returns the path and the setup of a scenario id or a setup file."""
    if not Path(name).suffix and (found := _shipped().get(str(name))):
        return found
    path = Path(name)
    if not path.suffix and not path.exists():
        hint = suggestion(str(name), _shipped()) or f" Scenarios: {', '.join(_shipped())}."
        raise FileError(path, "", f"there is no such scenario or file.{hint}")
    return path, read_setup(path)


@cache
def _counters_and_tables(game: str) -> tuple[CounterSheet, dict[str, Any], list[Erratum]]:
    folder = shipped.game_folder(game)
    return (
        parsing.read(folder / "counters.toml", "counters", CounterSheet),
        parsing.read(folder / "tables.toml", "tables", dict[str, Any]),
        maps.read_errata(folder / "errata.toml"),
    )


def components_for(path: Path, setup: Setup) -> Components:
    """Gathers the map, counters, tables and errata of a setup: its own, or else the game's."""
    rules = rules_of(path, setup)
    if setup.map and not rules.map:
        raise FileError(path, "map", f"{rules.title} is played without a map.")
    own = {part: path_in_folder(path, name, part) for part, name in own_files(setup).items()}
    spec, map_errata = NO_MAP, list[Erratum]()
    if "map" in own:
        spec = parsing.read(own["map"], "map", MapSpec)
    elif map_id := setup.map or rules.map:
        if map_id not in maps.map_ids():
            hint = suggestion(map_id, maps.map_ids()) or ' Name a file of your own as "map.toml".'
            raise FileError(path, "map", f"there is no map {map_id!r}.{hint}")
        spec, map_errata = maps.printed_map(map_id)
    sheet, tables, game_errata = _counters_and_tables(setup.game)
    if "counters" in own:
        sheet = parsing.read(own["counters"], "counters", CounterSheet)
    if "tables" in own:
        tables = parsing.read(own["tables"], "tables", dict[str, Any])
    errata = [*map_errata, *(kept for each in game_errata if (kept := each.without(own)))]
    for folder in dict.fromkeys(file.parent for file in own.values()):
        errata += maps.read_errata(folder / "errata.toml")
    guest = SubGameComponents(*_counters_and_tables(rules.guest.id)[:2]) if rules.guest else None
    return Components(spec, sheet, tables, setup, errata, guest)


def assemble(
    path: Path,
    components: Components,
    chosen: Mapping[str, bool],
    finder: pictures.PictureFinder | None = None,
) -> GameData:
    """Makes game data that is well formed, though its setup may break rules or lack pictures.

    With no `finder`, the pictures are read from the folder of `path`.
    """
    setup = components.setup
    rules = rules_of(path, setup)
    known = [option.id for option in rules.options_for(setup)]
    for name in setup.options:
        if name not in known:
            hint = suggestion(name, known) or f" Options: {', '.join(known)}."
            raise FileError(path, "options", f"There is no option {name!r}.{hint}")
    options = rules.option_values(setup, chosen)
    # A setup from the editor or a spreadsheet must be one that will open again.
    limits.check_values(path, msgspec.to_builtins(setup))
    limits.ERRATA.check(len(components.errata) + len(setup.errata), path, "errata")
    errata = [*(components.errata if options[ERRATA.id] else ()), *setup.errata]
    spec = _corrected(path, components, "map", errata, MapSpec)
    limits.check_map(path, spec)
    sheet = _corrected(path, components, "counters", errata, CounterSheet)
    limits.UNITS.check(max(len(sheet.units), len(setup.units)), path, "units")
    _corrected(path, components, "tables", errata, rules.tables)
    parsing.convert(path, setup.terms, rules.terms, "terms")
    if components.guest and rules.guest:
        parsing.convert(path, components.guest.tables, rules.guest.tables, "guest.tables")
    if (rules.map or spec != NO_MAP) and (faults := list(reference_faults(spec))):
        raise FaultyFile(path, (f"map.{fault}" for fault in faults))
    named = pictures.named_by_map(spec) | pictures.named_by_counters(sheet)
    found, lacking = pictures.gather(path, named, finder or pictures.beside(path))
    return GameData(components, options, found, lacking)


def _corrected(
    path: Path, components: Components, part: ComponentName, errata: list[Erratum], into: type[T]
) -> T:
    base = getattr(components, part)
    try:
        return parsing.convert(path, apply_errata(base, part, errata), into, part)
    except FileError as error:
        # A misspelt id makes a new entry, which then lacks its other keys.
        *keys, id = error.place.split(".")
        printed: Any = {part: apply_errata(base, part, ())}
        for key in keys:
            printed = printed.get(key) if isinstance(printed, dict) else None
        if error.cause.startswith("missing") and isinstance(printed, dict) and id not in printed:
            lacks = re.sub(r"^missing keys?", "lacks", error.cause)
            cause = f"{id!r} is new, and {lacks}{suggestion(id, printed)}"
            raise FileError(path, error.place, cause) from None
        raise


def playable(
    path: Path,
    components: Components,
    chosen: Mapping[str, bool],
    finder: pictures.PictureFinder | None = None,
) -> GameData:
    """Makes game data that breaks no rule, or raises FileError. Ignored values pass."""
    data = assemble(path, components, chosen, finder)
    if faults := setup_faults(GAMES[data.setup.game].rules, data):
        raise FaultyFile(path, faults)
    return data


def load_game_data(name: str | Path, chosen: Mapping[str, bool]) -> GameData:
    path, setup = find_setup(name)
    if is_scenario(name):
        options = GAMES[setup.game].rules.option_values(setup, chosen)
        return _shipped_data(str(name), tuple(options.items()))
    return _checked_data(path, setup, chosen)


@lru_cache(maxsize=2)
def _shipped_data(id: str, options: tuple[tuple[str, bool], ...]) -> GameData:
    """Caches the data of a scenario, which play never changes."""
    return _checked_data(*find_setup(id), dict(options))


def _checked_data(path: Path, setup: Setup, chosen: Mapping[str, bool]) -> GameData:
    with _collection_paused():
        data = assemble(path, components_for(path, setup), chosen)
        if faults := new_game_faults(data):
            raise FaultyFile(path, faults)
    return data


@contextmanager
def _collection_paused() -> Iterator[None]:
    """Pauses the garbage collector, which a large map's short-lived tables would set off."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def new_game_faults(data: GameData) -> list[Fault]:
    """Lists all that stops a new game: broken rules, ignored values and bad pictures."""
    ignored = ignored_faults(data, (setup for _, setup in _shipped().values()))
    return [
        *setup_faults(GAMES[data.setup.game].rules, data),
        *ignored,
        *map(Fault, data.picture_faults),
    ]


def well_formed(name: str | Path) -> GameData:
    """Loads the game data of a scenario or setup file that may still break rules."""
    path, setup = find_setup(name)
    return assemble(path, components_for(path, setup), {})
