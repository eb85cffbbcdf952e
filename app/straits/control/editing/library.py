"""Where the user's setups are kept, and the drafts that outlive a crash."""

import contextlib
import secrets
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

from straits.control.autosave import Recovery, newest_first
from straits.control.claims import Claims
from straits.files import disk, scenarios
from straits.files.errors import FileError
from straits.files.scenarios import Scenario


class Library:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def scenarios(self, also: Iterable[Path] = ()) -> list[Scenario]:
        """The setups in the folder and among `also`. Other files are passed over."""
        found = []
        for path in dict.fromkeys(
            p.resolve() for p in (*sorted(self.folder.glob("*.toml")), *also)
        ):
            if path.suffix.lower() == ".toml":
                with contextlib.suppress(FileError):
                    found.append(scenarios.describe(str(path), scenarios.read_setup(path)))
        return found


class Drafts:
    """Each document keeps its unsaved state here, and clears it away when it is saved or closed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def new_path(self) -> Path:
        return self.folder / f"draft-{secrets.token_hex(6)}.toml"

    def write(self, path: Path, text: str) -> None:
        with contextlib.suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
        disk.write(path, text.encode())

    def latest(self) -> Recovery | None:
        for changed, path in newest_first(self.folder, "draft-*.toml", Claims()):
            with contextlib.suppress(FileError):
                title = scenarios.read_setup(path).title
                return Recovery(path, title, datetime.fromtimestamp(changed), "Unsaved changes")
        return None
