"""Reads the pictures that a map and its counters name, and finds one again by its digest."""

import contextlib
import io
import tempfile
import threading
import weakref
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import IO

from straits.files import disk, limits, picture_formats
from straits.files.errors import FileError
from straits.files.game_folder import path_in_folder
from straits.hexmap.picture import Picture
from straits.hexmap.spec import MapSpec
from straits.rules.engine.components import CounterSheet

PictureFinder = Callable[[str], Picture]
"""Returns the picture of a name, or raises FileError."""

_KEPT_IN_MEMORY = 4 * limits.MB

_by_digest = weakref.WeakValueDictionary[str, Picture]()
_by_file = weakref.WeakValueDictionary[tuple[object, ...], Picture]()


def find(digest: str) -> Picture | None:
    """Returns the picture that a counter's face names, while any game's data holds it."""
    return _by_digest.get(digest)


def register(picture: Picture) -> Picture:
    """Returns the one object that stands for this content, which `find` then knows."""
    return _by_digest.setdefault(picture.digest, picture)


def is_picture(path: Path) -> bool:
    """Says whether a file is meant as a picture, by its name or else by its first bytes."""
    if path.suffix.lower() in (*picture_formats.SUFFIXES, ".tif", ".tiff", ".bmp", ".heic"):
        return True
    with contextlib.suppress(FileError):
        return bool(picture_formats.format_of(disk.first_bytes(path)))
    return False


def read_picture(path: Path) -> Picture:
    """Reads a picture's file, unless that is unchanged since it was read, or raises FileError."""
    stamp = disk.stamp(path)
    if (picture := _by_file.get(stamp)) is None:
        picture = _by_file[stamp] = picture_from(disk.read(path, limits.PICTURE_FILE), path)
    return picture


def is_in(picture: Picture, path: Path) -> bool:
    """Says whether a file holds this very picture."""
    with contextlib.suppress(FileError):
        return disk.size(path) == picture.size and read_picture(path) is picture
    return False


def picture_from(content: bytes, path: Path, place: str = "") -> Picture:
    """Makes a picture of what was read at `place` in `path`, or raises FileError."""
    limits.PICTURE_FILE.check(len(content) / limits.MB, path, place)
    try:
        header = picture_formats.read_header(content)
    except ValueError as error:
        raise FileError(path, place, str(error)) from None
    check_size(header.width, header.height, path, place)
    is_large = len(content) > _KEPT_IN_MEMORY
    chunks: Callable[[], Iterator[bytes]]
    chunks = _LargeContent(content).chunks if is_large else partial(iter, (content,))
    picture = register(Picture(sha256(content).hexdigest(), *header, len(content), chunks))
    picture.chunks = chunks  # One from the shelf has so far depended on its file there.
    return picture


def check_size(width: int, height: int, path: Path, place: str = "") -> None:
    measured = (limits.PICTURE_SIDE, max(width, height)), (limits.PIXELS, width * height / 1e6)
    for limit, found in measured:
        if found > limit.maximum:
            cause = f"at {width:,} by {height:,} it has more than the limit of {limit}."
            raise FileError(path, place, f"{cause} Scan it at a lower resolution, or shrink it.")


def check_counter_size(picture: Picture, path: Path) -> None:
    limits.COUNTER_PIXELS.check(picture.width * picture.height / 1e6, path)


class _LargeContent:
    """Keeps a copy that outlasts its file, and soon moves it from memory to a file with no name."""

    def __init__(self, content: bytes) -> None:
        self._source: IO[bytes] = io.BytesIO(content)
        self._size, self._lock = len(content), threading.Lock()
        threading.Thread(target=self._move, args=(content,), daemon=True).start()

    def _move(self, content: bytes) -> None:
        with contextlib.suppress(OSError):  # If the disk is full, it stays in memory.
            file = tempfile.TemporaryFile()  # noqa: SIM115
            weakref.finalize(self, file.close)
            file.write(content)
            file.flush()
            with self._lock:
                self._source = file

    def chunks(self) -> Iterator[bytes]:
        for offset in range(0, self._size, disk.CHUNK):
            with self._lock:
                self._source.seek(offset)
                chunk = self._source.read(disk.CHUNK)
            yield chunk


def beside(file: Path) -> PictureFinder:
    """Returns what finds pictures in the folder of a setup or a map, and nowhere else."""
    return lambda name: read_picture(path_in_folder(file, name))


def named_by_map(spec: MapSpec) -> dict[str, str]:
    """Returns the name of each picture of a map, with a place that names it."""
    fits = ((id, grid.picture) for id, grid in spec.grids.items())
    return {fit.file: f"map.grids.{id}.picture" for id, fit in fits if fit}


def named_by_counters(sheet: CounterSheet) -> dict[str, str]:
    return {
        name: f"counters.units.{id}.{side}"
        for id, counter in sheet.units.items()
        for side, name in (("front", counter.front), ("back", counter.back))
        if name
    }


def among(held: Mapping[str, Picture], otherwise: PictureFinder | None = None) -> PictureFinder:
    """Returns what finds pictures that are already read, before it looks `otherwise`."""

    def find(name: str) -> Picture:
        if name in held:
            return held[name]
        if otherwise is None:
            raise FileError(name, "", "there is no such picture.")
        return otherwise(name)

    return find


def gather(
    path: Path, named: Mapping[str, str], finder: PictureFinder
) -> tuple[dict[str, Picture], list[str]]:
    """Returns the pictures that can be had, by name, and a fault for each of the others."""
    found, faults, total = dict[str, Picture](), [], 0
    for name, place in named.items():
        try:
            picture = finder(name)
            if place.startswith("counters"):
                check_counter_size(picture, path)
        except FileError as error:
            about = "" if repr(name) in error.cause else f"{name}: "
            faults.append(f"{place}: {about}{error.cause}")
        else:
            found[name], total = picture, total + picture.size
            limits.PICTURES.check(total / limits.MB, path)
    return found, faults
