"""Keeps a user's corrections in the map, counters and tables that their setup owns."""

import datetime
from collections.abc import Mapping
from itertools import chain, count
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from straits.files import disk, own_pictures, parsing
from straits.files.errors import FileError
from straits.files.game_folder import own_files, path_in_folder
from straits.files.toml_writing import refuse_shipped, save_toml
from straits.hexmap.errata import OWN_ERRATUM_ID, ComponentName, corrected, difference, own_erratum
from straits.hexmap.picture import Picture
from straits.rules.engine.components import Components, Setup


def fold_corrections(components: Components) -> Components:
    """Moves the user's corrections out of their erratum, into the parts that the setup owns.

    A part that another erratum changes is left, since the user's must apply after that one.
    """
    setup = components.setup
    own, others = own_erratum(setup.errata), [e for e in setup.errata if e.id != OWN_ERRATUM_ID]
    parts = [
        part
        for part in own_files(setup)
        if own.changes(part) and not any(e.changes(part) for e in (*components.errata, *others))
    ]
    if not parts:
        return components
    folded = {part: corrected(getattr(components, part), part, [own]) for part in parts}
    left = own.without(parts)
    kept = [replace(left, hexes=[]) if "map" in parts else left] if left else []
    return replace(components, setup=replace(setup, errata=[*others, *kept]), **folded)


def as_corrections(components: Components, base: Components) -> Setup:
    """Returns a setup that gives the same game when it is played on the parts of `base`."""
    setup = components.setup
    own = before = own_erratum(setup.errata)
    for part in own_files(setup):
        old, new = getattr(base, part), getattr(components, part)
        if old != new:
            remove = list(own.remove)
            patch = difference(_plain(old), _plain(new), [part], remove)
            own = replace(own, remove=remove, **{part: patch})
    if own is before:
        return setup
    return replace(setup, errata=[*(e for e in setup.errata if e.id != OWN_ERRATUM_ID), own])


def _plain(part: object) -> dict[str, Any]:
    return dict(msgspec.to_builtins(part, builtin_types=[datetime.date]))


def fingerprint(path: Path | None, setup: Setup) -> str:
    """Returns a hash of a setup's file and of its own parts, or "" if the setup cannot be read."""
    if not (path and (first := disk.fingerprint(path))):
        return ""
    return first + "".join(disk.fingerprint(path.parent / n) for n in own_files(setup).values())


def save_with_parts(
    path: Path,
    components: Components,
    source: Path | None,
    text: str,
    pictures: Mapping[str, Picture],
) -> Setup:
    """Writes a setup, its own parts and `pictures`. It came from the file `source`, with `text`.

    Each file keeps its comments. Under another name the setup gets its own copies of its parts,
    so that no other game changes. Returns the setup, which names them.
    """
    source, setup = source or path, components.setup
    files = own_files(setup)
    sources = {part: path_in_folder(source, name, part) for part, name in files.items()}
    if any(path.resolve() == each.resolve() for each in sources.values()):
        raise FileError(path, "", "this name is that of the setup's map, counters or tables.")
    if path.resolve() != source.resolve():
        files = {part: _name_of_copy(path, part, sources[part]) for part in files}
        setup = replace(setup, **files)
    targets = {part: path_in_folder(path, name, part) for part, name in files.items()}
    errata = {
        targets[part].with_name("errata.toml"): sources[part].with_name("errata.toml")
        for part in files
    }
    for target, origin in errata.items():
        if target.exists() and disk.fingerprint(target) != disk.fingerprint(origin):
            cause = "this folder has another game's errata.toml. Choose an empty folder."
            raise FileError(path, "", cause)
    refuse_shipped(path)
    own_pictures.write_beside(path, pictures)
    for part, target in targets.items():
        old = parsing.read_text(sources[part]) if sources[part].exists() else ""
        save_toml(target, getattr(components, part), old, make_folder=True)
    for target, origin in errata.items():
        if origin.exists() and not target.exists():
            disk.write(target, disk.read(origin))
    save_toml(path, setup, text)
    return setup


def _name_of_copy(path: Path, part: ComponentName, source: Path) -> str:
    """Returns a name for a part beside the setup `path` that no other file has."""
    numbered = (f"{path.stem}-{part}-{number}.toml" for number in count(2))
    names = chain([source.name, f"{path.stem}-{part}.toml"], numbered)
    return next(name for name in names if name != path.name and not path.with_name(name).exists())
