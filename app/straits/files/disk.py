"""Reads and writes files so that a failure harms nothing."""

import contextlib
import errno
import os
import re
import secrets
import shutil
import stat
import time
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from pathlib import Path
from typing import IO

from straits.files import limits
from straits.files.errors import FileError

LEFTOVER_SECONDS = 600
CHUNK = 4 * limits.MB
HOLD_WAITS = (0.05, 0.1, 0.2, 0.4)
"""The seconds between tries at a file that a virus scanner or a sync service may have open."""
WINDOWS = os.name == "nt"

_HELD = "another program has it open. Close it there, and try again"
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE)
_BARRED_SIGN = re.compile(r'[<>:"|?*]')

_READ_FAULTS = {errno.EACCES: f"permission is denied, or {_HELD}"} if WINDOWS else {}
_WRITE_FAULTS = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "your share of the disk is full",
    errno.EFBIG: "the disk has no room for a file of this size",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "the folder is read-only, or permission is denied",
    errno.ENOENT: "there is no such folder",
}


@contextlib.contextmanager
def reading(path: Path) -> Iterator[IO[bytes]]:
    """Opens a file, and turns any failure to read it into FileError."""
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise FileError(path, "", "this is a folder or a device, not a file.")
        with path.open("rb") as file:
            yield file
    except FileNotFoundError:
        raise FileError(path, "", "there is no such file.") from None
    except OSError as error:
        raise _failure(path, "read", error, _READ_FAULTS) from error


def read(path: Path, limit: limits.FileLimit = limits.FILE) -> bytes:
    with reading(path) as file:
        limit.check((length := size(path)) / limits.MB, path)
        return file.read(length)


def first_bytes(path: Path) -> bytes:
    """Returns enough of a file to tell its format by."""
    with reading(path) as file:
        return file.read(16)


def chunks(path: Path) -> Iterator[bytes]:
    with reading(path) as file:
        yield from iter(lambda: file.read(CHUNK), b"")


def size(path: Path) -> int:
    """Returns a file's length in bytes, or 0 if there is none."""
    with contextlib.suppress(OSError):
        return path.stat().st_size
    return 0


def stamp(path: Path) -> tuple[object, ...]:
    """Returns what changes whenever a file does, without reading it."""
    with reading(path) as file:
        status = os.fstat(file.fileno())
    return path.absolute(), status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def fingerprint(path: Path | None) -> str:
    """Returns a hash that shows whether a file has changed, or "" if it cannot be read."""
    if path:
        with contextlib.suppress(FileError), reading(path) as file:
            # Only a zip file is longer than this, and its end has a checksum of every member.
            file.seek(max(0, size(path) - limits.FILE.maximum * limits.MB))
            return sha256(file.read()).hexdigest()
    return ""


def write(path: Path, data: bytes, make_folder: bool = False) -> None:
    """Writes a file, leaving either the old one or the new one whole, whatever happens."""
    with replacing(path, make_folder) as file:
        file.write(data)


@contextlib.contextmanager
def replacing(path: Path, make_folder: bool = False) -> Iterator[IO[bytes]]:
    """Opens a new file, which takes the place of `path` once it is whole."""
    _check_name(path)
    folder = Path(os.path.realpath(path)).parent
    _clear_leftovers(folder)
    with _replacing(path, make_folder) as file:
        yield file
    sync_folder(folder)


def write_all(files: Mapping[Path, Iterable[bytes]]) -> None:
    """Writes files as `write` does, making their folders if need be."""
    for path in files:
        _check_name(path)
    folders = {path.parent for path in files}
    for each in folders:
        _clear_leftovers(each)
    for path, content in files.items():
        with _replacing(path, make_folder=True) as file:
            file.writelines(content)
    for each in folders:
        sync_folder(each)


@contextlib.contextmanager
def _replacing(path: Path, make_folder: bool) -> Iterator[IO[bytes]]:
    target = Path(os.path.realpath(path))
    # Beside the target, since a rename is atomic only within one disk.
    temporary = target.parent / f".straits-{secrets.token_hex(6)}.tmp"
    try:
        if make_folder:
            _make_folder(target.parent)
        # A rename would replace even a file that its owner has protected.
        if target.exists() and not os.access(target, os.W_OK):
            raise FileError(path, "", "it cannot be written: the file is read-only.")
        with temporary.open("x+b") as file:
            with contextlib.suppress(OSError):
                shutil.copymode(target, temporary)
            yield file
            file.flush()
            os.fsync(file.fileno())
        _replace(temporary, target)
    except (OSError, FileError) as error:
        with contextlib.suppress(OSError):
            temporary.unlink()
        if isinstance(error, FileError):
            raise
        raise write_failure(path, error) from error


def _replace(temporary: Path, target: Path) -> None:
    """Renames a new file over an old one, which Windows refuses while the old one is open."""
    if not WINDOWS or target.is_dir():
        temporary.replace(target)
        return
    for seconds in (0, *HOLD_WAITS):
        time.sleep(seconds)
        with contextlib.suppress(PermissionError):
            temporary.replace(target)
            return
    raise FileError(target, "", f"it cannot be written: {_HELD}.")


def _check_name(path: Path) -> None:
    """Refuses a name that Windows would take for a device, or for a stream of another file."""
    if WINDOWS and (device := _DEVICE.fullmatch(path.name)):
        fault = f'Windows keeps the name "{device[1]}" for a device'
    elif WINDOWS and (sign := _BARRED_SIGN.search(path.name)):
        fault = f"Windows allows no {sign[0]} in the name of a file"
    else:
        return
    raise FileError(path, "", f"it cannot be written: {fault}. Choose another name.")


def move(path: Path, target: Path) -> None:
    """Moves a file within one disk, making the target's folder if need be."""
    try:
        _make_folder(target.parent)
        path.rename(target)
    except OSError as error:
        raise _failure(path, "moved", error, _WRITE_FAULTS) from error
    sync_folder(target.parent)


def sync_folder(folder: Path) -> None:
    """Makes a new or renamed entry of the folder outlast a power cut."""
    # Windows cannot open a folder, and some file systems cannot sync one. The file is whole anyway.
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _make_folder(folder: Path) -> None:
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    for made in missing:
        sync_folder(made.parent)


def _clear_leftovers(folder: Path) -> None:
    """Deletes the temporary files of killed writes. A recent one may still be in use."""
    with contextlib.suppress(OSError):
        for path in folder.glob(f".straits-{'[0-9a-f]' * 12}.tmp"):
            if time.time() - path.stat().st_mtime > LEFTOVER_SECONDS:
                path.unlink()


def write_failure(path: Path, error: OSError) -> FileError:
    return _failure(path, "written", error, _WRITE_FAULTS)


def _failure(path: Path, done: str, error: OSError, known: dict[int, str]) -> FileError:
    reason = known.get(error.errno or 0) or (error.strerror or str(error)).lower()
    return FileError(path, "", f"it cannot be {done}: {reason}.")
