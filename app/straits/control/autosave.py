"""A save after every action, so that a crash or a closed window loses nothing."""

import contextlib
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from pathlib import Path

from straits.files import disk
from straits.files.errors import FileError
from straits.files.saves import SUFFIX, Game, load_game

KEPT = 10


@dataclass(frozen=True, slots=True)
class Recovery:
    path: Path
    title: str
    when: datetime
    description: str


class Autosave:
    """Each game has a file of its own, so starting another never overwrites the last."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.failed = False
        """Whether the last write failed, so that quitting would lose play."""

    def write(self, game: Game) -> None:
        name = sha256(f"{game.kit.setup.title}/{game.seed}".encode()).hexdigest()[:12]
        # If the folder cannot be made, saving says so in the user's terms.
        with contextlib.suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
        self.failed = True
        game.save(self.folder / f"autosave-{name}{SUFFIX}")
        self.failed = False

    def latest(self) -> Recovery | None:
        """The unfinished game that was played last."""
        for changed, path in self._files()[:KEPT]:
            with contextlib.suppress(FileError):
                game = load_game(path)
                if game.active:
                    turn, side = game.view(game.active).turn, game.rules.side_name(game.active)
                    when = datetime.fromtimestamp(changed)
                    return Recovery(
                        path, game.kit.setup.title, when, f"Turn {turn}, {side} to play"
                    )
        return None

    def close(self) -> None:
        """Clears out all but the newest few."""
        for _, path in self._files()[KEPT:]:
            with contextlib.suppress(OSError):
                path.unlink()

    def _files(self) -> list[tuple[float, Path]]:
        return newest_first(self.folder, f"autosave-*{SUFFIX}")


def same_as(autosave: Path, others: Iterable[Path]) -> Path | None:
    """The first of `others` that holds exactly what an autosave does."""
    for other in others:
        with contextlib.suppress(FileError):
            if disk.read(other) == disk.read(autosave):
                return other
    return None


def newest_first(folder: Path, pattern: str) -> list[tuple[float, Path]]:
    """With the time of each one's last change. Another running copy may be deleting them."""
    found = []
    for path in folder.glob(pattern):
        with contextlib.suppress(OSError):
            found.append((path.stat().st_mtime, path))
    return sorted(found, reverse=True)
