"""Keeps a save from spoiling the other setups that use the same map, counters or tables."""

import contextlib
from collections.abc import Iterator, Mapping
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from straits.files import pictures, scenarios
from straits.files.errors import FileError
from straits.files.game_folder import own_files, path_in_folder
from straits.hexmap.errata import ComponentName
from straits.hexmap.picture import Picture
from straits.rules.engine.components import Components
from straits.rules.engine.words import listed


class _OtherSetup(NamedTuple):
    """A setup as it is on the disk, and those of its parts that the save would change."""

    path: Path
    components: Components
    changed: list[ComponentName]
    faults: list[str]


def parts_to_write(
    path: Path, components: Components, added: Mapping[str, Picture]
) -> tuple[Components, str]:
    """Returns `components` with as few parts left as on the disk as gives no other setup a fault.

    Also returns a sentence that says which parts those are and why, or "" if there are none.
    """
    others = list(_other_setups(path, components, added))
    on_disk = {part: getattr(each.components, part) for each in others for part in each.changed}
    if not (harm := _first_harm(others, components, added)):
        return components, ""
    choices = (kept for size in range(1, len(on_disk)) for kept in combinations(on_disk, size))
    for kept in (*choices, tuple(on_disk)):
        written = replace(components, **{part: on_disk[part] for part in kept})
        if not _first_harm(others, written, added):
            break
    return written, f"Your changes to the {listed(kept)} are for this setup alone, since {harm}"


def _other_setups(
    path: Path, components: Components, added: Mapping[str, Picture]
) -> Iterator[_OtherSetup]:
    files = {part: path_in_folder(path, name) for part, name in own_files(components.setup).items()}
    for file in sorted(path.parent.glob("*.toml")) if files else ():
        if file == path or file in files.values():
            continue
        with contextlib.suppress(FileError):  # It is no setup, or is spoilt already.
            setup = scenarios.read_setup(file)
            shared = [
                p for p, n in own_files(setup).items() if path_in_folder(file, n) == files.get(p)
            ]
            if shared:
                theirs = scenarios.components_for(file, setup)
                if changed := [p for p in shared if getattr(theirs, p) != getattr(components, p)]:
                    yield _OtherSetup(file, theirs, changed, _faults(file, theirs, added))


def _first_harm(others: list[_OtherSetup], parts: Components, added: Mapping[str, Picture]) -> str:
    """Describes a fault that `parts` would add to one of the other setups, or returns ""."""
    for other in others:
        after = replace(other.components, **{part: getattr(parts, part) for part in other.changed})
        try:
            faults = _faults(other.path, after, added)
        except FileError as error:
            return f"{other.path.name} would no longer open: {error.cause}"
        # Counted, since a side's or a counter's new name rewords an old fault.
        if len(faults) > len(other.faults):
            new = next((fault for fault in faults if fault not in other.faults), faults[0])
            return f"{other.path.name} would have a fault: {new}"
    return ""


def _faults(path: Path, components: Components, added: Mapping[str, Picture]) -> list[str]:
    data = scenarios.assemble(path, components, {}, pictures.among(added, pictures.beside(path)))
    return [fault.text for fault in scenarios.new_game_faults(data)]
