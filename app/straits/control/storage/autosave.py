"""Saves an open game: after every action, so that nothing is lost, and when the user asks."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from threading import Event

from straits.control.storage.file_locks import FileLocks
from straits.control.storage.shelf import Shelf
from straits.files import disk, saved_pictures
from straits.files.errors import FileError
from straits.files.game import Game

_PAUSE = 0.02
"""Seconds for which a write lets the window paint first, since the two share Python's lock."""


class Autosave:
    """Keeps the open game in a file of its own on the shelf.

    The disk is written on a thread, one save at a time, so it is never more than one behind.
    """

    def __init__(self, folder: Path, locks: FileLocks | None = None) -> None:
        self.folder = folder
        self.write_status = WriteStatus()
        self._locks = locks or FileLocks()
        self.shelf = Shelf(folder, self._locks)
        self.path: Path | None = None
        self._game: Game | None = None
        self._compress: Callable[[], bytes] | None = None
        self._pictures_stored = False
        self._writer = ThreadPoolExecutor(1, "autosave")
        self._writing: Future[None] | None = None
        self._awaited = Event()

    def follow(self, game: Game, shelved: Path | None = None) -> bool:
        """Starts to save a game, in its `shelved` file or a new one.

        Returns False if another copy has that file open. The game then gets a new one.
        """
        self.wait()
        self._game, self._compress, self._pictures_stored = game, None, False
        self.path = shelved or self.shelf.new_path()
        return self._lock()

    def release(self) -> None:
        """Lets go of the game and its file."""
        self.wait()
        self._game = self._compress = self.path = None
        self._locks.hold("autosave", None)

    def write(self, game: Game) -> None:
        """Returns once the save before is on the disk. `write_status` tells of a failure."""
        if game is not self._game:
            self.follow(game)
        compress = game.prepare_save()
        self.wait()
        self._compress = compress
        self._start()

    def retry(self) -> None:
        """Tries a failed write again, since the disk may have been put right."""
        if self.write_status.fault and (not self._writing or self._writing.done()):
            self.wait()
            self._start()

    def wait(self) -> None:
        writing, self._writing = self._writing, None
        if writing:
            self._awaited.set()
            writing.result()
            self._awaited.clear()

    def flush(self) -> bool:
        """Tries a failed write once more, and says whether the last action is on the disk."""
        self.wait()
        self.retry()
        self.wait()
        return not (self.write_status.fault and self._compress)

    def _lock(self) -> bool:
        if self._locks.hold("autosave", self.path):
            return True
        self.path = self.shelf.new_path()
        self._locks.hold("autosave", self.path)
        return False

    def _start(self) -> None:
        if self.write_status.fault:  # A disk that refused the save will have refused the claim.
            self._lock()
        if self.path and self._compress:
            self._writing = self._writer.submit(self._store, self.path, self._game, self._compress)

    def _store(self, path: Path, game: Game | None, compress: Callable[[], bytes]) -> None:
        self._awaited.wait(_PAUSE)
        try:
            # The pictures come first, so that no autosave is ever without them.
            if game and not self._pictures_stored:
                saved_pictures.store_beside(path, game.data.pictures.values())
                self._pictures_stored = True
            disk.write(path, compress(), make_folder=True)
        except FileError as error:
            self.write_status.note(f"{self.folder}: {error.cause}")
        except Exception as error:
            logging.getLogger(__name__).exception("The autosave could not be written.")
            self.write_status.note(f"The cause is unknown ({type(error).__name__}).")
        else:
            self.write_status.note("")


class WriteStatus:
    """Tells a listener once when a repeated write begins to fail, and once when it works again."""

    def __init__(self) -> None:
        self.fault = ""
        """Why the last write failed, if it did."""
        self.listener: Callable[[str], None] = lambda fault: None
        """Called on whichever thread did the writing."""

    def note(self, fault: str) -> None:
        was_failing, self.fault = bool(self.fault), fault
        if bool(fault) != was_failing:
            self.listener(fault)


class OpenGame:
    """Keeps a game with the user's own save of it and its autosave."""

    def __init__(self, game: Game, autosave: Autosave | None) -> None:
        self._game, self._autosave = game, autosave
        self.path: Path | None = None
        """The user's own save of the game, which Save writes."""
        self.unsaved = False
        self._fingerprint = ""

    @property
    def name(self) -> str:
        return self._game.name or self._game.data.setup.title

    def rename(self, name: str) -> None:
        self._game.name = name
        self._note_change()

    def use_file(self, path: Path, fingerprint: str) -> None:
        """Makes `path` the game's save. `fingerprint` is the file's when it was last read."""
        self.path, self._fingerprint = path, fingerprint

    def save(self, path: Path) -> None:
        self._game.save(path)
        self.unsaved = False
        self.use_file(path, disk.fingerprint(path))

    @property
    def changed_on_disk(self) -> bool:
        """Says whether something else has written its file, so that saving would undo that."""
        return disk.fingerprint(self.path) not in ("", self._fingerprint)

    def _note_change(self) -> None:
        self.unsaved = True
        if self._autosave:
            self._autosave.write(self._game)
