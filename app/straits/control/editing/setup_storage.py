"""Finds the user's setups, and keeps the drafts that outlive a crash."""

import contextlib
import json
import secrets
import shutil
from collections.abc import Iterable, Mapping
from datetime import datetime
from pathlib import Path
from typing import NamedTuple, get_args

from straits.control.storage.autosave import WriteStatus
from straits.control.storage.file_locks import FileLocks
from straits.files import disk, own_pictures, parsing, scenarios
from straits.files.errors import FileError
from straits.files.game_folder import SETUP
from straits.files.pictures import read_picture
from straits.files.scenarios import Scenario
from straits.hexmap.errata import ComponentName
from straits.hexmap.picture import Picture

_ORIGIN = "# Draft of "
_PARTS = get_args(ComponentName)


def own_setups(folder: Path, also: Iterable[Path] = ()) -> list[Scenario]:
    """Lists the user's setups in a folder, in its folders and among `also`."""
    found = []
    paths = *sorted(folder.glob("*.toml")), *sorted(folder.glob("*/*.toml")), *also
    for path in dict.fromkeys(path.resolve() for path in paths):
        # A game's map is not a setup, and may take a second to read.
        is_part = path.stem in _PARTS and (path.parent / SETUP).exists()
        if path.suffix.lower() == ".toml" and not is_part:
            with contextlib.suppress(FileError):
                found.append(scenarios.describe(str(path), scenarios.read_setup(path)))
    return found


class DraftOrigin(NamedTuple):
    """Names the file that a draft is a change to, with its fingerprint when it was last seen."""

    path: Path | None = None
    fingerprint: str = ""
    scenario: str = ""
    """With no path, the scenario that it began as. The program's folder may have moved since."""


class SetupDraft(NamedTuple):
    """Describes an unsaved setup that can be recovered."""

    path: Path
    title: str
    when: datetime


class DraftStore:
    """Keeps a draft of each unsaved setup on the disk, until the setup is saved or closed.

    A draft is a setup file whose first line, a comment, gives its origin. Pictures that are not
    yet beside the setup are in a folder of the same name.
    """

    def __init__(self, folder: Path, locks: FileLocks | None = None) -> None:
        self.folder = folder
        self.write_status = WriteStatus()
        self._locks = locks or FileLocks()
        self._unwritten: tuple[Path, str, DraftOrigin, Mapping[str, Picture]] | None = None

    def new_path(self) -> Path:
        return self.folder / f"draft-{secrets.token_hex(6)}.toml"

    def write(
        self, path: Path, text: str, origin: DraftOrigin, added: Mapping[str, Picture]
    ) -> None:
        """Writes a draft. A failure is recorded for the window to report, and is not raised."""
        self._locks.hold("draft", path)
        file = [str(origin.path.absolute()), origin.fingerprint] if origin.path else None
        note = json.dumps(file) if file else origin.scenario
        try:
            folder = path.with_suffix("")
            new = {n: each for n, each in added.items() if disk.size(folder / n) != each.size}
            own_pictures.write_beside(folder / path.name, new)
            disk.write(path, f"{_ORIGIN}{note}\n{text}".encode(), make_folder=True)
        except FileError as error:
            self._unwritten = path, text, origin, added
            self.write_status.note(f"{self.folder}: {error.cause}")
        else:
            self._unwritten = None
            self.write_status.note("")

    def retry(self) -> None:
        if self._unwritten:
            self.write(*self._unwritten)

    def take(self, path: Path) -> tuple[str, DraftOrigin]:
        """Locks a draft that was left behind, and gives its text and origin."""
        if self._locks.elsewhere(path):
            raise FileError(path, "", "another copy of Straits has recovered it.")
        text = parsing.read_text(path)
        self._locks.hold("draft", path)
        if not text.startswith(_ORIGIN):
            return text, DraftOrigin()
        note, _, text = text.removeprefix(_ORIGIN).partition("\n")
        with contextlib.suppress(ValueError, TypeError):
            name, fingerprint = json.loads(note)
            return text, DraftOrigin(Path(name), fingerprint)
        return text, DraftOrigin(scenario=note)

    def pictures(self, path: Path) -> dict[str, Picture]:
        """Returns the pictures that were added to a draft's setup, by name."""
        folder, found = path.with_suffix(""), {}
        for file in folder.rglob("[!.]*"):
            with contextlib.suppress(FileError):  # The editor lists any that is missing.
                found[file.relative_to(folder).as_posix()] = read_picture(file)
        return found

    def discard(self, path: Path) -> None:
        if self._unwritten and self._unwritten[0] == path:
            self._unwritten = None
        with contextlib.suppress(OSError):
            path.unlink()
        shutil.rmtree(path.with_suffix(""), ignore_errors=True)

    def latest(self) -> SetupDraft | None:
        """Returns the newest draft that no other copy is using."""
        found = []
        for path in self.folder.glob("draft-*.toml"):
            with contextlib.suppress(FileError, OSError):  # Another copy may be deleting it.
                if not self._locks.elsewhere(path):
                    changed = datetime.fromtimestamp(path.stat().st_mtime)
                    found.append(SetupDraft(path, scenarios.read_setup(path).title, changed))
        return max(found, key=lambda draft: draft.when, default=None)
