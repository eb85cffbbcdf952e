"""Keeps the shelf: a folder that holds the autosave of every game until the user removes it."""

import contextlib
import os
import secrets
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from platformdirs import user_data_path

from straits.control.storage.file_locks import FileLocks
from straits.files import disk, saved_pictures
from straits.files.errors import FileError
from straits.files.game import Game
from straits.files.save_format import SUFFIX, SaveSummary, origin
from straits.files.saves import read_game, read_summary
from straits.registry import GAMES

_MAIL = "mail-"


def default_folder() -> Path:
    return user_data_path("straits", appauthor=False) / "autosave"


def when(moment: datetime) -> str:
    """Returns a time as words that can follow a verb: "today at 21:05", "on 3 May 2026"."""
    if moment.date() == datetime.now().date():
        return f"today at {moment:%H:%M}"
    return f"on {moment.day} {moment:%B %Y}"


class ShelvedGame(Struct, frozen=True):
    """Describes one autosave for the list of the user's games."""

    path: Path
    played: datetime
    """When its file last changed."""
    summary: SaveSummary | None
    problem: str = ""
    """Why there is no summary."""
    answered: bool = False
    """Whether a reply to this game by mail is waiting in its shared folder."""

    @property
    def name(self) -> str:
        return (self.summary.name or self.summary.title) if self.summary else self.path.name

    @property
    def finished(self) -> bool:
        return bool(self.summary and self.summary.active is None)

    @property
    def progress(self) -> str:
        """Says how far the game has come and who is to move, or else how it ended."""
        if (summary := self.summary) is None:
            return self.problem
        if summary.active is None:
            return summary.verdict
        sides = GAMES[summary.game].sides if summary.game in GAMES else ()
        side = next((each.name for each in sides if each.id == summary.active), summary.active)
        if mail := summary.mail:
            theirs = "a reply has come" if self.answered else "waiting for your opponent"
            return f"Turn {summary.turn}, by mail: {theirs if mail.waiting else 'your move'}"
        computer = " (computer)" * (summary.active in summary.computer)
        return f"Turn {summary.turn}, {summary.active_name or side}{computer} to move"


class ShelfVersionsOfSave(NamedTuple):
    """Says what the shelf already holds of a game that has been read from a save."""

    same: ShelvedGame | None
    """A game that holds nothing more than the save does, so the save can take its place."""
    further: ShelvedGame | None
    """A game that has been played on beyond the save."""


class Shelf:
    """Lists, renames, removes and restores the autosaved games in a folder."""

    def __init__(self, folder: Path, locks: FileLocks | None = None) -> None:
        self.folder = folder
        self._removed = folder / "removed"
        self._locks = locks or FileLocks()
        self.answered: set[Path] = set()
        """The games by mail that were last seen to have a reply waiting."""
        self._read: dict[tuple[str, int, int], ShelvedGame] = {}

    def describe(self, path: Path) -> ShelvedGame:
        """Describes any save as the shelf would."""
        status = path.stat()
        key = str(path), status.st_mtime_ns, status.st_ctime_ns
        if key not in self._read:
            played = datetime.fromtimestamp(status.st_mtime)
            try:
                game = ShelvedGame(path, played, read_summary(path))
            except FileError as error:
                game = ShelvedGame(path, played, None, f"Cannot be opened: {error.cause}")
            self._read[key] = game
        return self._read[key]

    def games(self) -> list[ShelvedGame]:
        """Lists the games, the last played first."""
        games = self._list(self.folder)
        return [replace(game, answered=game.path in self.answered) for game in games]

    def removed(self) -> list[ShelvedGame]:
        return self._list(self._removed)

    def latest(self) -> ShelvedGame | None:
        """Returns the unfinished game that was played last, unless another copy has it open."""
        unfinished = (game for game in self.games() if game.summary and not game.finished)
        return next((game for game in unfinished if not self._locks.elsewhere(game.path)), None)

    def holds(self, path: Path) -> bool:
        return path.resolve().parent == self.folder.resolve()

    def new_path(self) -> Path:
        return self.folder / f"game-{secrets.token_hex(6)}{SUFFIX}"

    def mail_path(self, id: str) -> Path:
        """Returns the one place on the shelf for a game by mail."""
        return self.folder / f"{_MAIL}{id}{SUFFIX}"

    def mail_games(self) -> list[ShelvedGame]:
        return self._list(self.folder, _MAIL)

    def is_open_elsewhere(self, path: Path) -> bool:
        return self._locks.elsewhere(path)

    def recover(self, path: Path) -> None:
        """Puts a game back at `path`, if it was removed from there."""
        if not path.exists() and (removed := self._removed / path.name).exists():
            self.put_back(removed)

    def match(self, save: Game) -> ShelfVersionsOfSave:
        """Finds the shelved games that began as the save did, and compares their records."""
        wanted, record = origin(save.data.setup.title, save.seed), save.record
        same = further = diverged = None
        for shelved in self.games():
            if shelved.summary is None or shelved.summary.origin != wanted:
                continue
            with contextlib.suppress(FileError):
                game = read_game(shelved.path, with_pictures=False)
                if not _same_start(game, save):
                    continue
                theirs = game.record
                if record[: len(theirs)] == theirs and set(game.notes) <= set(save.notes):
                    same = same or shelved
                elif theirs[: len(record)] == record:
                    further = further or shelved
                else:  # Actions were taken back after the save, and others played.
                    diverged = diverged or shelved
        return ShelfVersionsOfSave(same, further or (None if same else diverged))

    def own_save(self, game: Game, files: Iterable[Path]) -> tuple[Path, bool] | None:
        """Finds among `files` a save of this very game, and says whether it is up to date."""
        wanted, record = origin(game.data.setup.title, game.seed), game.record
        for path in files:
            with contextlib.suppress(FileError):
                if path.suffix == SUFFIX and read_summary(path).origin == wanted:
                    save = read_game(path, with_pictures=False)
                    if _same_start(game, save) and record[: len(save.record)] == save.record:
                        return path, (len(save.record), save.notes) == (len(record), game.notes)
        return None

    def rename(self, path: Path, name: str) -> None:
        """Names a game, without changing when it was last played."""
        self._require_free(path)
        game = read_game(path)
        game.name, times = name, path.stat()
        saved_pictures.store_beside(path, game.data.pictures.values())
        disk.write(path, game.prepare_save()())
        with contextlib.suppress(OSError):
            os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))

    def remove(self, path: Path) -> Path:
        """Moves a game among the removed ones, and returns its new path."""
        self._require_free(path)
        return self._move(path, self._removed)

    def put_back(self, path: Path) -> Path:
        return self._move(path, self.folder)

    def _move(self, path: Path, folder: Path) -> Path:
        target = folder / path.name
        if target.exists():
            target = folder / self.new_path().name
        disk.move(path, target)
        return target

    def _require_free(self, path: Path) -> None:
        if self._locks.elsewhere(path):
            raise FileError(path, "", "it is open in another copy of Straits.")

    def _list(self, folder: Path, prefix: str = "") -> list[ShelvedGame]:
        games = []
        for path in folder.glob(f"{prefix}*{SUFFIX}"):
            with contextlib.suppress(OSError):  # Another copy may be moving it.
                games.append(self.describe(path))
        return sorted(games, key=lambda game: game.played, reverse=True)


def _same_start(one: Game, other: Game) -> bool:
    """Says whether two games have the same seed, options and components."""
    ours, theirs = ((game.seed, game.data.options, game.data.components) for game in (one, other))
    return ours == theirs
