"""Finds every fault in a file of any kind, for `straits check`."""

import contextlib
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial, reduce
from pathlib import Path
from typing import Any, cast, get_args

import msgspec
from msgspec.structs import replace

from straits.files import limits, maps, parsing, scenarios, shared_games
from straits.files.errors import FaultyFile, FileError
from straits.files.game_folder import SETUP, own_files
from straits.files.saves import read_game
from straits.hexmap.errata import ComponentName, Erratum, apply_errata
from straits.hexmap.picture import Picture
from straits.hexmap.spec import MapSpec
from straits.registry import GAMES
from straits.rules.engine.components import Components, CounterSheet, GameData, Setup
from straits.rules.engine.rules import Rules


def check(name: str, decoding_fault: Callable[[Picture], str] = lambda picture: "") -> str:
    """Returns the kind of a sound file or scenario, or raises FileError with all its faults.

    A picture whose file is whole is then given to `decoding_fault`, since decoding needs Qt.
    """
    path, held = Path(name), dict[str, Picture]()
    kind, data = ("setup", {}) if scenarios.is_scenario(name) else parsing.load(path)
    match kind:
        case "setup":
            held = scenarios.load_game_data(name, {}).pictures
        case "game":
            with shared_games.unpacked(path) as setup:
                check(str(setup), decoding_fault)
        case "save":
            game = read_game(path)
            if game.data.picture_faults:
                raise FaultyFile(path, game.data.picture_faults)
            held = game.data.pictures
            for number, entry in enumerate(game.history.entries):
                if entry:
                    game.saved_game_at(number, to_play=False)
        case "turn":
            raise FileError(
                path, "", "a file of a game by mail is checked as its receiver opens it."
            )
        case "map":
            held = maps.check_map(path, parsing.convert(path, data, MapSpec))
        case "counters" | "tables" if owner := _owner(path):
            held = scenarios.load_game_data(owner, {}).pictures
        case "counters":
            sheet = parsing.convert(path, data, CounterSheet)
            limits.UNITS.check(len(sheet.units), path, "units")
            used = Counter(word for each in sheet.units.values() for word in (each.kind, each.side))
            rules = _game_of(path, lambda game: sum(used[word] for word in _counter_words(game)))
            held = _check_in_play(path, rules, counters=sheet).pictures
        case "tables":
            rules = _game_of(path, lambda game: len(data.keys() & game.tables.__struct_fields__))
            parsing.convert(path, data, rules.tables)
            _check_in_play(path, rules, tables=data)
        case "errata":
            errata = parsing.convert(path, data, maps.ErrataFile).errata
            limits.ERRATA.check(len(errata), path, "errata")
            if (beside := path.with_name("map.toml")).is_file():
                printed = parsing.read(beside, "map", MapSpec)
                corrected = apply_errata(printed, "map", errata)
                maps.check_map(path, spec := parsing.convert(path, corrected, MapSpec, "map"))
                if played := [game for game in GAMES.values() if game.map == spec.id]:
                    _check_in_play(path, played[0].rules, errata, map=printed)
            elif errata:
                _check_in_play(path, _game_of(path, partial(_keys_known, path, errata)), errata)
    if faults := [f"{n}: {fault}" for n, each in held.items() if (fault := decoding_fault(each))]:
        raise FaultyFile(path, faults)
    return kind


def _owner(part: Path) -> Path | None:
    """Returns the setup beside a file that names it, whose map and terms it may need."""
    path = part.with_name(SETUP)
    with contextlib.suppress(FileError):
        if part.name in own_files(scenarios.read_setup(path)).values():
            return path
    return None


def _counter_words(rules: Rules[Any]) -> list[str]:
    return [*rules.kinds, *(side.id for side in rules.sides)]


def _game_of(path: Path, likeness: Callable[[Rules[Any]], int]) -> Rules[Any]:
    """Finds the game of a file that does not name it: by its folder, or else by its contents."""
    named = GAMES.get(path.parent.name)
    return named.rules if named else max((game.rules for game in GAMES.values()), key=likeness)


def _components(path: Path, rules: Rules[Any]) -> Components:
    """Returns a game's shipped parts, with a setup that has no units and only required terms."""
    model = next(s for s in scenarios.scenarios() if s.game == rules.id)
    terms = scenarios.find_setup(model.id)[1].terms
    needed = {f.name: terms[f.name] for f in msgspec.structs.fields(rules.terms) if f.required}
    return scenarios.components_for(path, Setup(rules.id, "", 999, terms=needed))


def _keys_known(path: Path, errata: list[Erratum], rules: Rules[Any]) -> int:
    """Counts the keys that the errata set or remove and that the game already has."""

    def shared(patch: Any, printed: Any) -> int:
        both = isinstance(patch, dict) and isinstance(printed, dict)
        keys = patch.keys() & printed.keys() if both else ()
        return sum(1 + shared(patch[key], printed[key]) for key in keys)

    components = _components(path, rules)
    parts = {
        part: apply_errata(getattr(components, part), part, ()) for part in get_args(ComponentName)
    }
    patches = [{part: getattr(each, part) for part in parts} for each in errata]
    for keys in (keys for each in errata for keys in each.remove):
        patches.append(reduce(lambda inner, key: {key: inner}, reversed(keys), cast(Any, {})))
    return sum(shared(patch, parts) for patch in patches)


def _check_in_play(
    path: Path, rules: Rules[Any], errata: Sequence[Erratum] = (), **parts: Any
) -> GameData:
    """Refuses a part of a game that has faults among the parts beside it, or the shipped ones."""
    components = _components(path, rules)
    for part, kind in ("counters", CounterSheet), ("tables", dict[str, Any]):
        if part not in parts and (beside := path.with_name(f"{part}.toml")).is_file():
            parts[part] = parsing.read(beside, part, kind)
    # An erratum may correct the start that a counter bears.
    counters = components.counters.units.values()
    starts = any(each.counters for each in errata) and any(each.start for each in counters)
    setup = replace(components.setup, errata=list(errata), from_counters=starts)
    game_data = scenarios.assemble(path, replace(components, setup=setup, errata=[], **parts), {})
    if faults := scenarios.new_game_faults(game_data):
        raise FaultyFile(path, faults)
    return game_data
