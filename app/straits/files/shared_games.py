"""Packs a setup with its map, counters, tables and pictures in one file, and unpacks one."""

import filecmp
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import msgspec

from straits.files import archives, disk, limits, parsing, picture_formats, pictures, scenarios
from straits.files.errors import FaultyFile, FileError
from straits.files.game_folder import SETUP, own_files, path_in_folder
from straits.files.save_format import SUFFIX
from straits.hexmap.picture import Picture
from straits.rules.engine.components import Setup
from straits.version import VERSION

KIND = "game"
_FOLDER = "game/"
"""The folder of the archive that holds the game's files."""


def share(source: str | Path, out: Path) -> None:
    """Writes a scenario or a setup, with every file that it names, or raises FileError."""
    if out.suffix.lower() != SUFFIX:
        raise FileError(out, "", f"a shared game's name must end in {SUFFIX}.")
    path, data = scenarios.find_setup(source)[0], scenarios.well_formed(source)
    if data.picture_faults:
        raise FaultyFile(path, data.picture_faults)
    texts = {_member(path, name): file for name, file in _parts(path, data.setup) if file.exists()}
    if texts.setdefault(_FOLDER + SETUP, path) != path:
        raise FileError(path, "", f"its map, counters or tables cannot be called {SETUP}.")
    summary = {
        "format": parsing.PREFIX + KIND,
        "version": parsing.VERSIONS[KIND],
        "release": VERSION,
        "title": data.setup.title,
    }
    # As UTF-8, since the friend's computer may guess another encoding differently.
    members = {name: parsing.read_text(file).encode() for name, file in texts.items()}
    base = archives.pack({archives.SUMMARY: msgspec.json.encode(summary), **members})
    held = {_member(path, name): each.chunks() for name, each in data.pictures.items()}
    archives.write(out, base, held)


def is_shared_game(path: Path) -> bool:
    return parsing.archive_kind(path) == KIND


def receive(path: Path, setups: Path) -> Path:
    """Unpacks a shared game into a new folder in `setups`, and returns its setup's path.

    A game that is there already, and unchanged, is not unpacked again.
    """
    with unpacked(path, setups) as setup:
        words = "-".join(re.findall(r"[^\W_]+", scenarios.read_setup(setup).title.lower()))
        stem, staged = words[:60] or "game", setup.parent
        for folder in (setups / (f"{stem}-{n}" if n > 1 else stem) for n in count(1)):
            if not os.path.lexists(folder):
                disk.move(staged, folder)
                break
            files = [str(f.relative_to(staged)) for f in staged.rglob("*") if f.is_file()]
            if filecmp.cmpfiles(staged, folder, files, shallow=False)[0] == files:
                break
    return folder / SETUP


@contextmanager
def unpacked(path: Path, within: Path | None = None) -> Iterator[Path]:
    """Yields the setup of a shared game, in a temporary folder, or raises FileError."""
    if (kind := parsing.load(path)[0]) != KIND:
        raise FileError(path, "format", f"this is a {kind} file, not a shared game.")
    try:
        if within:
            within.mkdir(parents=True, exist_ok=True)
        temporary = tempfile.TemporaryDirectory(prefix=".straits-", dir=within)
    except OSError as error:
        raise FileError(path, "", f"it cannot be unpacked: {error.strerror}.") from error
    with temporary as name:
        setup = Path(name, KIND, SETUP)
        try:
            with archives.opened(path) as archive:
                _extract(archive, setup)
            yield setup
        except FileError as error:
            if not error.path.is_relative_to(setup.parent):
                raise
            place = ": ".join(filter(None, (error.path.name, error.place)))
            raise FileError(path, place, error.cause) from None


def _extract(archive: archives.Archive, setup: Path) -> None:
    """Writes only the files that the setup names, so nothing else in the archive is ever used."""

    def write(name: str, file: Path) -> None:
        if (member := _member(setup, name)) in archive:
            disk.write(file, archive.read(member, limits.FILE), make_folder=True)

    def find(name: str) -> Picture:
        if (member := _member(setup, name)) not in archive:
            raise FileError(setup, "", "there is no such picture.")
        return pictures.picture_from(archive.read(member), setup)

    write(SETUP, setup)
    for name, file in _parts(setup, found := scenarios.read_setup(setup)):
        write(name, file)
    data = scenarios.assemble(setup, scenarios.components_for(setup, found), {}, find)
    if data.picture_faults:
        raise FaultyFile(setup, data.picture_faults)
    disk.write_all(
        {path_in_folder(setup, name): each.chunks() for name, each in data.pictures.items()}
    )


def _parts(path: Path, setup: Setup) -> Iterator[tuple[str, Path]]:
    """Yields the name and path of each of a setup's own parts, and of the errata beside each."""
    for part, name in own_files(setup).items():
        own = path_in_folder(path, name, part)
        for file in own, own.with_name("errata.toml"):
            yield file.relative_to(path.parent).as_posix(), file


def _member(setup: Path, name: str) -> str:
    """Returns where a file goes in the archive, if it is of a kind that can do no harm."""
    relative = path_in_folder(setup, name).relative_to(setup.parent)
    if relative.suffix.lower() not in (".toml", *picture_formats.SUFFIXES) or ":" in name:
        endings = ".toml, .png, .jpg, .webp or .gif"
        raise FileError(setup, "", f"{name!r} must end in {endings}, and have no colon.")
    return _FOLDER + relative.as_posix()
