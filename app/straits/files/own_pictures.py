"""Names the pictures that a user adds to a setup, and copies them into its folder."""

import contextlib
import os
import re
from collections.abc import Container, Mapping
from pathlib import Path

from straits.files import disk, pictures
from straits.files.errors import FileError
from straits.files.game_folder import path_in_folder
from straits.hexmap.picture import Picture

FOLDER = "pictures"


def new_name(picture: Picture, stem: str) -> str:
    """Returns a name in a game's folder that no other picture will have."""
    words = "-".join(re.findall(r"[^\W_]+", stem.lower()))[:40] or "picture"
    suffix = "jpg" if picture.format == "jpeg" else picture.format
    return f"{FOLDER}/{words}-{picture.digest[:8]}.{suffix}"


def name_beside(setup: Path | None, file: Path) -> str:
    """Returns how a setup names a file that is in its folder already, or else ""."""
    if setup:
        with contextlib.suppress(ValueError):
            name = file.resolve().relative_to(setup.parent.resolve()).as_posix()
            return "" if "\\" in name or ":" in name else name
    return ""


def to_copy(setup: Path, named: Mapping[str, Picture], there: Container[str]) -> dict[str, Picture]:
    """Returns the pictures that a setup's folder lacks, or raises FileError if a name is taken.

    Those named in `there` came from that folder, so a file that has changed since is left alone.
    """
    lacking = {}
    for name, picture in named.items():
        if not os.path.lexists(target := path_in_folder(setup, name)):
            lacking[name] = picture
        elif name not in there and not pictures.is_in(picture, target):
            raise FileError(setup, "", f"this folder has another {name}. Choose an empty folder.")
    return lacking


def write_beside(setup: Path, named: Mapping[str, Picture]) -> None:
    files = {path_in_folder(setup, name): picture.chunks() for name, picture in named.items()}
    disk.write_all(files)
