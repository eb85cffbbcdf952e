"""A save after every action, so that a crash or a closed window loses nothing."""

import contextlib
import logging
import secrets
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from pathlib import Path

from straits.control.claims import Claims
from straits.control.health import Health
from straits.files import disk
from straits.files.errors import FileError
from straits.files.glance import glance
from straits.files.saves import SUFFIX, Game, encode

KEPT = 10


@dataclass(frozen=True, slots=True)
class Recovery:
    path: Path
    title: str
    when: datetime
    description: str


class Autosave:
    """Each game has a file of its own, so starting another never overwrites the last.

    The disk is written on a thread, one save at a time, so it is never more than one behind.
    """

    def __init__(self, folder: Path, claims: Claims | None = None) -> None:
        self.folder = folder
        self.health = Health()
        self._claims = claims or Claims()
        self._game: Game | None = None
        self._path = folder
        self._data = b""
        self._writer = ThreadPoolExecutor(1, "autosave")
        self._writing: Future[None] | None = None

    def follow(self, game: Game, recovered: Path | None = None) -> bool:
        """Chooses the game's file. False if another copy is playing the same game."""
        self.wait()
        name = sha256(f"{game.kit.setup.title}/{game.seed}".encode()).hexdigest()[:12]
        self._game, self._data = game, b""
        self._path = recovered or self.folder / f"autosave-{name}{SUFFIX}"
        return self._claim()

    def write(self, game: Game) -> None:
        """Returns once the save before this one is on the disk. `health` tells of a failure."""
        if game is not self._game:
            self.follow(game)
        data = encode(game, game.computer)
        self.wait()
        self._data = data
        self._start()

    def retry(self) -> None:
        """Tries a failed write again, since the disk may have been put right."""
        if self.health.fault and self._data and (not self._writing or self._writing.done()):
            self.wait()
            self._start()

    def wait(self) -> None:
        writing, self._writing = self._writing, None
        if writing:
            writing.result()

    def flush(self) -> bool:
        """Whether the last action is on the disk, after a last try."""
        self.wait()
        self.retry()
        self.wait()
        return not self.health.fault

    def _claim(self) -> bool:
        if self._claims.hold("autosave", self._path):
            return True
        self._path = self.folder / f"autosave-{secrets.token_hex(6)}{SUFFIX}"
        self._claims.hold("autosave", self._path)
        return False

    def _start(self) -> None:
        if self.health.fault:  # A disk that refused the save will have refused the claim.
            self._claim()
        self._writing = self._writer.submit(self._store, self._path, self._data)

    def _store(self, path: Path, data: bytes) -> None:
        try:
            disk.write(path, data, make_folder=True)
        except FileError as error:
            self.health.note(f"{self.folder}: {error.cause}")
        except Exception as error:
            logging.getLogger(__name__).exception("The autosave could not be written.")
            self.health.note(f"The cause is unknown ({type(error).__name__}).")
        else:
            self.health.note("")

    def latest(self) -> Recovery | None:
        """The unfinished game that was played last, unless another copy is playing it."""
        for changed, path in self._files()[:KEPT]:
            if seen := glance(path):
                where = f"Turn {seen.turn}, {seen.active} to play"
                return Recovery(path, seen.title, datetime.fromtimestamp(changed), where)
        return None

    def close(self) -> None:
        """Clears out all but the newest few."""
        for _, path in self._files()[KEPT:]:
            with contextlib.suppress(OSError):
                path.unlink()

    def _files(self) -> list[tuple[float, Path]]:
        self.wait()
        return newest_first(self.folder, f"autosave-*{SUFFIX}", self._claims)


def same_as(autosave: Path, others: Iterable[Path]) -> Path | None:
    """The first of `others` that holds exactly what an autosave does."""
    for other in others:
        with contextlib.suppress(FileError):
            if disk.read(other) == disk.read(autosave):
                return other
    return None


def newest_first(folder: Path, pattern: str, claims: Claims) -> list[tuple[float, Path]]:
    """Those that no other copy is using, with the time of each one's last change."""
    found = []
    for path in folder.glob(pattern):
        with contextlib.suppress(OSError):  # Another copy may be deleting it.
            if not claims.elsewhere(path):
                found.append((path.stat().st_mtime, path))
    return sorted(found, reverse=True)
