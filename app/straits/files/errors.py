"""How a file is refused."""

from collections.abc import Iterable
from pathlib import Path

from straits.files.text import printable

_LONGEST = 2000


class FileError(Exception):
    """A file that cannot be read or written: which, where in it, and why."""

    def __init__(self, path: Path | str, place: str, cause: str) -> None:
        super().__init__(path, place, cause)
        self.path = Path(path)
        self.place = place
        self.cause = cause

    def __str__(self) -> str:
        parts = str(self.path), self.place, self.cause
        lines = ": ".join(part for part in parts if part).split("\n")
        # A cause may quote a value of any length.
        short = (line if len(line) <= _LONGEST else line[:_LONGEST] + "..." for line in lines)
        return printable("\n".join(short))


class FaultyFile(FileError):
    """A file that reads well but breaks rules. It names every fault."""

    def __init__(self, path: Path | str, faults: Iterable[object]) -> None:
        self.faults = [str(fault) for fault in faults]
        many = len(self.faults) > 1
        heading = [f"it has {len(self.faults)} faults."] if many else []
        super().__init__(path, "", "\n  ".join(heading + self.faults))
