"""Parses a file of any of our formats, checks its format and version, and converts it to a type."""

import tomllib
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from straits.files import archives, disk, encodings, limits, picture_formats, shipped, toml_syntax
from straits.files.errors import FileError
from straits.files.value_errors import explain
from straits.rules.engine.words import suggestion
from straits.version import VERSION

T = TypeVar("T")

VERSIONS = {
    "map": 1,
    "errata": 1,
    "counters": 1,
    "tables": 1,
    "setup": 1,
    "save": 2,
    "game": 1,
    "turn": 1,
}
"""The newest version of each format."""
PREFIX = "straits-"


def read_text(path: Path) -> str:
    try:
        content = encodings.decode(disk.read(path), "utf-8" if shipped.holds(path) else "")
    except UnicodeError:
        raise FileError(path, "", "this is not a text file, so not one of ours.") from None
    if not content.strip():
        raise FileError(path, "", "the file is empty.")
    return content


def load(path: Path) -> tuple[str, dict[str, Any]]:
    """Returns a file's kind, and its contents less the header. A zip file gives its summary."""
    if archives.is_archive(start := disk.first_bytes(path)):
        if path.suffix.lower() == ".vmod":
            raise FileError(path, "", "this is a VASSAL module. Import it to make a game of it.")
        summary = archive_header(path, archives.read_members(path, only=[archives.SUMMARY]))
        return read_header(path, summary), summary
    if picture_formats.format_of(start):
        raise FileError(path, "", "this is a picture. Open it in the window to make a map of it.")
    content = read_text(path)
    is_json = content.lstrip().startswith("{")
    # Launch need not wait for the measuring of our own files.
    if foreign := not shipped.holds(path):
        (limits.check_json if is_json else limits.check_toml)(path, content)
    try:
        data: dict[str, Any] = msgspec.json.decode(content) if is_json else tomllib.loads(content)
    except msgspec.DecodeError as error:
        raise FileError(path, "", f"the file is damaged or cut short ({error}).") from None
    except ValueError as error:
        raise FileError(path, *toml_syntax.explain_error(content, error)) from None
    except RecursionError:
        raise limits.NESTING.error(path) from None
    version = data.get("version")
    kind = read_header(path, data)
    if kind == "save":
        if version != 1:
            raise FileError(path, "version", f"a version {version} save is a zip file, not text.")
        limits.check_values(path, data.get("components"), "components")
    elif foreign:
        limits.check_values(path, data)
    return kind, data


def archive_kind(path: Path) -> str:
    """Returns the kind of one of our zip files, or "" for any other file."""
    try:
        return load(path)[0] if archives.is_archive(disk.first_bytes(path)) else ""
    except FileError:
        return ""


def archive_header(path: Path, members: dict[str, bytes]) -> dict[str, Any]:
    """Returns the member of an archive that names its format."""
    if archives.SUMMARY not in members:
        raise FileError(path, "", "this is a zip file, but not a Straits save.")
    try:
        limits.check_json(path, content := members[archives.SUMMARY].decode())
        return msgspec.json.decode(content, type=dict[str, Any])
    except (ValueError, RecursionError):
        raise FileError(path, archives.SUMMARY, "it is damaged.") from None


def read_header(path: Path, data: dict[str, Any]) -> str:
    """Takes the format and the version out of `data`, checks them, and returns the file's kind."""
    name, version = data.pop("format", None), data.pop("version", None)
    kind = str(name).removeprefix(PREFIX)
    if kind not in VERSIONS:
        formats = [PREFIX + known for known in VERSIONS]
        cause = f'this is not a Straits file. A setup begins with format = "{PREFIX}setup".'
        raise FileError(path, "format", cause + suggestion(str(name)[:100], formats))
    if type(version) is not int or version < 1:
        raise FileError(path, "version", f"it needs a whole number, such as {VERSIONS[kind]}.")
    if version > VERSIONS[kind]:
        raise too_new(path, kind, version, VERSIONS[kind], str(data.get("release", "")))
    return kind


def too_new(path: Path, what: str, version: int, newest: int, release: str) -> FileError:
    writer = f"a newer Straits ({release[:20]})" if release else "a newer Straits"
    cause = (
        f"{writer} wrote this {what} in version {version} of its format. "
        f"This is Straits {VERSION}, which reads up to version {newest}. Upgrade to open it."
    )
    return FileError(path, "version", cause)


def read(path: Path, kind: str, into: type[T]) -> T:
    """Reads a file that must be of one kind, or raises FileError."""
    found, data = load(path)
    if found != kind:
        raise FileError(path, "format", f"this is a {found} file, where a {kind} file is needed.")
    return convert(path, data, into)


def convert(path: Path, data: dict[str, Any], into: type[T], under: str = "") -> T:
    """Converts `data`, which lies `under` a key of the file, to a type, or raises FileError."""
    try:
        return msgspec.convert(data, into)
    except msgspec.ValidationError as error:
        place, cause = explain(data, into, error)
        raise FileError(path, ".".join(filter(None, (under, place))), cause) from None
