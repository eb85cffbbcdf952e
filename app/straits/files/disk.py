"""Bytes to and from the disk, so that a failure harms nothing."""

import contextlib
import os
import secrets
import stat
from pathlib import Path

from straits.files.errors import FileError

MAX_BYTES = 32 * 1024 * 1024


def read(path: Path) -> bytes:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise FileError(path, "", "this is a folder or a device, not a file.")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise FileError(path, "", "there is no such file.") from None
    except OSError as error:
        raise FileError(path, "", f"it cannot be read: {_reason(error)}.") from error
    if len(data) > MAX_BYTES:
        raise FileError(path, "", f"it is larger than the limit of {MAX_BYTES >> 20} MB.")
    return data


def write(path: Path, data: bytes) -> None:
    """Leaves the old file or the new one, whole, whatever happens."""
    target = Path(os.path.realpath(path))
    # Beside the target, since a rename is atomic only within one disk.
    draft = target.parent / f".straits-{secrets.token_hex(6)}.tmp"
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise FileError(path, "", f"it cannot be written: {_reason(error)}.") from error


def _reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
