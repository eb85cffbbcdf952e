"""A game that is open, with the file that it is saved in and its autosave."""

from pathlib import Path

from straits.control.autosave import Autosave
from straits.files import disk
from straits.files.saves import Game


class OpenGame:
    def __init__(
        self, game: Game, autosave: Autosave | None, path: Path | None, fingerprint: str | None
    ) -> None:
        """`fingerprint` is the file's when the game was read from it, if that was a while ago."""
        self._game, self._autosave = game, autosave
        recovered = bool(path and autosave and path.parent == autosave.folder)
        self.path = None if recovered else path
        self.unsaved = recovered
        self._fingerprint = disk.fingerprint(self.path) if fingerprint is None else fingerprint
        self.shared = bool(autosave and not autosave.follow(game, path if recovered else None))
        """Whether another running copy had this game first."""

    def save(self, path: Path) -> None:
        self._game.save(path)
        self.path, self.unsaved, self._fingerprint = path, False, disk.fingerprint(path)

    @property
    def changed_on_disk(self) -> bool:
        """Whether something else has written its file, so that saving would undo that."""
        return disk.fingerprint(self.path) not in ("", self._fingerprint)

    def _note_change(self) -> None:
        self.unsaved = True
        if self._autosave:
            self._autosave.write(self._game)
