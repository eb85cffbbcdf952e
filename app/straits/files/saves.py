"""Opens a game: a new one from a scenario or a setup, or a save of any version."""

import secrets
from collections import Counter
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from straits.files import (
    archives,
    disk,
    limits,
    parsing,
    pictures,
    saved_pictures,
    saves_v1,
    scenarios,
)
from straits.files.errors import FileError
from straits.files.game import Game
from straits.files.mail.correspondence import Correspondence
from straits.files.notes import Note
from straits.files.save_format import (
    COMPONENTS,
    GAME,
    MAIL,
    NOTES,
    NULL,
    PICTURES,
    STANDING_ORDERS,
    SavedHistoryEntry,
    SavedPresent,
    SaveSummary,
    history_member,
)
from straits.files.saved_pictures import SavedPicture
from straits.files.stored_positions import (
    check_position,
    check_versions,
    decode_exactly,
    migrate,
    report_damage,
    state_versions,
)
from straits.hexmap.picture import Picture
from straits.registry import GAMES
from straits.rules.engine.components import Components, GameData
from straits.rules.engine.engine import SavedGame
from straits.rules.engine.history import RUN, History, PastPosition
from straits.rules.engine.rules import Rules

T = TypeVar("T")

_SEEDS = 2**53
"""Whole numbers up to this survive every JSON reader."""


_TURN_FILE = "this is a file of a game by mail. Open it in the window, or use straits mail reply."


def fresh_seed() -> int:
    return secrets.randbelow(_SEEDS)


def new_game(
    scenario: str | Path, seed: int | None = None, options: Mapping[str, bool] | None = None
) -> Game:
    """Begins a scenario, given by its id or its setup file. With no seed, the dice are fresh."""
    if seed is None:
        seed = fresh_seed()
    if type(seed) is not int:
        raise ValueError(f"The seed is a whole number, not {seed!r}.")
    data = scenarios.load_game_data(scenario, options or {})
    return Game(GAMES[data.setup.game].rules, data, seed)


def open_game(name: str | Path, options: Mapping[str, bool] | None = None) -> Game:
    """Opens a save as it was left, or begins a scenario or setup under `options`."""
    path = Path(name)
    kind = parsing.load(path)[0] if path.exists() and not scenarios.is_scenario(name) else "setup"
    if kind == "game":
        raise FileError(path, "", "this is a shared game. Open it in the window to unpack it.")
    if kind == "turn":
        raise FileError(path, "", _TURN_FILE)
    if kind not in ("save", "setup"):
        raise FileError(path, "format", f"this is a {kind} file; only a save or a setup is played.")
    return read_game(path) if kind == "save" else new_game(name, options=options)


def read_summary(path: Path) -> SaveSummary:
    """Says where a save stands without opening the game, or raises FileError."""
    if not archives.is_archive(disk.first_bytes(path)):
        return saves_v1.read_summary(path)
    return _summary(path, archives.read_members(path, only=[archives.SUMMARY]))


def load_game(path: str | Path) -> Game:
    """Opens a save for a user's program, or raises FileError."""
    game = read_game(Path(path))
    if game.mail and game.result is None:
        cause = "until its verdict, a game by mail opens only in the window and the commands."
        raise FileError(path, "", cause)
    return game


def read_game(path: Path, with_pictures: bool = True) -> Game:
    """Opens a save. One that is only to be compared with another needs no pictures."""
    if not archives.is_archive(disk.first_bytes(path)):
        save = parsing.read(path, "save", saves_v1.Version1Save)
        limits.RECORD.check(len(save.record), path, "record")
        rules, game_data = _rules_and_data(path, save.components, save.options, {})
        saved = saves_v1.saved_game(path, save, rules)
        game = resume(path, game_data, saved, save.computer)
        game.history, game.rebuilt = saves_v1.rebuild_history(path, save, game)
        return game
    members = archives.read_members(path)
    if _summary(path, members).mail:
        from straits.files.mail.encryption import decrypted_save

        members = decrypted_save(path, members)
    summary, present = _summary(path, members), _read(path, members, GAME, SavedPresent)
    rules, game_data = read_game_data(path, members, present.options, with_pictures)
    check_versions(path, rules, present.state_versions, summary.release)
    entries = _read_history(path, members, present.actions)
    history, position = _history(path, entries), present.position
    if present.state_versions != state_versions(rules):
        with report_damage(path, "position"):
            upgrade = partial(migrate, rules, versions=present.state_versions)
            position = upgrade(position)
            history = History(
                entry and replace(entry, data=upgrade(history.position(n)), whole=True)
                for n, entry in enumerate(history.entries)
            )
    log = [*(event for entry in entries for event in entry.events), *present.events]
    record = [entry.action for entry in entries]
    saved = SavedGame(present.seed, position, log, record, present.undoable, present.earlier_seeds)
    game = resume(path, game_data, saved, summary.computer)
    game.level = summary.level or game.level
    _require_sides(path, "history", {entry.side for entry in history.entries if entry}, game)
    game.history, game.rebuilt, game.name = history, present.rebuilt, summary.name
    if NOTES in members:
        game.notes = _read(path, members, NOTES, tuple[Note, ...])
        _check_notes(path, game)
    if STANDING_ORDERS in members:
        game.standing_orders = _read(path, members, STANDING_ORDERS, dict[str, dict[str, str]])
        _require_sides(path, STANDING_ORDERS, set(game.standing_orders), game)
    if summary.mail:
        game.mail = _read(path, members, MAIL, Correspondence)
        _require_sides(path, MAIL, {game.mail.side}, game)
    return game


def read_game_data(
    path: Path, members: dict[str, bytes], options: dict[str, bool], with_pictures: bool = True
) -> tuple[Rules[Any], GameData]:
    """Reads the components and pictures that a save or an invitation holds."""
    plain = _read(path, members, COMPONENTS, dict[str, Any])
    limits.check_values(path, plain, "components")
    components = parsing.convert(path, plain, Components, "components")
    held = {}
    if with_pictures and PICTURES in members:
        listed = _read(path, members, PICTURES, dict[str, SavedPicture])
        held = saved_pictures.read_all(path, listed)
    return _rules_and_data(path, components, options, held)


def _check_notes(path: Path, game: Game) -> None:
    written = Counter(note.side for note in game.notes)
    _require_sides(path, NOTES, set(written), game)
    limits.NOTES.check(max(written.values(), default=0), path, NOTES)
    for note in game.notes:
        limits.NOTE_TEXT.check(len(note.text), path, NOTES)
        limits.NOTE_HEXES.check(len(note.hexes), path, NOTES)
        if off_map := [hex for hex in note.hexes if hex not in game.data.board]:
            raise FileError(path, NOTES, f"there is no hex {off_map[0]!r}.")


def _summary(path: Path, members: dict[str, bytes]) -> SaveSummary:
    if (kind := parsing.read_header(path, parsing.archive_header(path, members))) != "save":
        cause = _TURN_FILE if kind == "turn" else f"this is a {kind} file, where a save is needed."
        raise FileError(path, "format", cause)
    summary = _read(path, members, archives.SUMMARY, SaveSummary)
    limits.check_values(path, msgspec.to_builtins(summary), "summary")
    return summary


def _read(path: Path, members: dict[str, bytes], name: str, into: type[T]) -> T:
    """Decodes a member that must have every key of its type, and no other."""
    if name not in members:
        raise FileError(path, name, "this part of the save is missing.")
    limits.check_json(path, members[name].decode(errors="replace"))
    return decode_exactly(path, name, members[name], into)


def _read_history(path: Path, members: dict[str, bytes], count: int) -> list[SavedHistoryEntry]:
    limits.RECORD.check(count, path, "actions")
    entries: list[SavedHistoryEntry] = []
    logged = 0
    for number in range(count // RUN + 1):
        run = _read(path, members, name := history_member(number), list[SavedHistoryEntry])
        if len(run) != min(RUN, count - len(entries)):
            raise FileError(path, name, f"it does not fit a game of {count} actions.")
        logged += sum(len(entry.events) for entry in run)
        limits.LOG.check(logged, path, "log")
        entries += run
    return entries


def _history(path: Path, entries: list[SavedHistoryEntry]) -> History:
    history, logged = History(), 0
    for number, entry in enumerate(entries):
        logged += len(entry.events)
        whole = entry.position != NULL
        if not whole and entry.changes == NULL:
            history.entries.append(None)
        elif whole or (number % RUN and history.entries[-1]):
            data = entry.position if whole else entry.changes
            history.entries.append(PastPosition(entry.side, logged, entry.undoable, data, whole))
        else:
            raise FileError(path, "history", f"entry {number} has no position to change.")
    history.compacted = len(entries)
    return history


def _rules_and_data(
    path: Path, components: Components, options: dict[str, bool], held: dict[str, Picture]
) -> tuple[Rules[Any], GameData]:
    try:
        game_data = scenarios.playable(path, components, options, pictures.among(held))
    except ValueError as error:
        raise FileError(path, "options", str(error)) from None
    return GAMES[game_data.setup.game].rules, game_data


def resume(path: Path, data: GameData, saved: SavedGame, computer: tuple[str, ...]) -> Game:
    """Checks the position and the log, and returns a game that stands there."""
    rules, log = GAMES[data.setup.game].rules, saved.log
    limits.LOG.check(len(log), path, "log")
    limits.LOG_LINE.check(max((len(event.text) for event in log), default=0), path, "log")
    if off_map := [hex for event in log for hex in event.hexes if hex not in data.board]:
        raise FileError(path, "log", f"there is no hex {off_map[0]!r}.")
    check_position(path, "position", rules, data, saved.position)
    game = Game(rules, data, saved)
    _require_sides(path, "log", {event.side for event in log} - {""}, game)
    _require_sides(path, "computer", set(computer), game)
    with report_damage(path, "log"):
        for side in game.sides:
            game.view(side)
    game.computer, game.source = computer, path
    return game


def _require_sides(path: Path, place: str, named: set[str], game: Game) -> None:
    if unknown := sorted(named.difference(game.sides)):
        raise FileError(path, place, f"there is no side {unknown[0]!r}.")
