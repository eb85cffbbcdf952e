"""Applies errata, which are corrections to a map, a counter sheet or the tables."""

from collections.abc import Collection, Iterable
from typing import Any, Literal, Self, TypeVar

import msgspec
from msgspec.structs import replace

from straits.hexmap.spec import StrictStruct

ComponentName = Literal["map", "counters", "tables"]
T = TypeVar("T")
OWN_ERRATUM_ID = "own"


class Erratum(StrictStruct, frozen=True):
    """Describes one correction. `map`, `counters` and `tables` hold the keys to set in each."""

    id: str
    title: str
    source: str = ""
    reason: str = ""
    rule: str = ""
    hexes: list[str] = []
    """Where to look for it."""
    remove: list[list[str]] = []
    """Keys to delete first, each a path such as ["map", "unjoined", "0820"]."""
    map: dict[str, Any] = {}
    counters: dict[str, Any] = {}
    tables: dict[str, Any] = {}
    ruling: str = ""
    """What had to be decided where the source does not say. `reason` keeps to the source."""

    def changes(self, part: ComponentName) -> bool:
        return bool(getattr(self, part)) or any(path[:1] == [part] for path in self.remove)

    def without(self, parts: Collection[ComponentName]) -> Self | None:
        """Returns the erratum with no changes to some parts, or None if that leaves it empty."""
        remove = [path for path in self.remove if not (path and path[0] in parts)]
        left = replace(self, remove=remove, **{part: {} for part in parts})
        return left if left == self or remove or left.map or left.counters or left.tables else None


def own_erratum(errata: Iterable[Erratum]) -> Erratum:
    """Returns the erratum that the editor and the spreadsheet import write to, or a blank one."""
    blank = Erratum(OWN_ERRATUM_ID, "Your corrections")
    return next((erratum for erratum in errata if erratum.id == blank.id), blank)


def corrected(base: T, part: ComponentName, errata: Iterable[Erratum]) -> T:
    """Returns `base` with the errata applied, or raises msgspec.ValidationError."""
    return msgspec.convert(apply_errata(base, part, errata), type(base))


def apply_errata(base: object, part: ComponentName, errata: Iterable[Erratum]) -> dict[str, Any]:
    """Returns `base` as plain, unchecked data, with the errata applied in order."""
    data: dict[str, Any] = msgspec.to_builtins(base)
    for erratum in errata:
        for path in erratum.remove:
            if path[:1] == [part]:
                _remove(data, path[1:])
        _merge(data, msgspec.to_builtins(getattr(erratum, part)))
    return data


def _remove(data: object, path: list[str]) -> None:
    if isinstance(data, dict) and len(path) == 1:
        data.pop(path[0], None)
    elif isinstance(data, dict) and path:
        _remove(data.get(path[0]), path[1:])


def _merge(data: dict[str, Any], patch: dict[str, Any]) -> None:
    for key, value in patch.items():
        if isinstance(value, dict) and isinstance(data.get(key), dict):
            _merge(data[key], value)
        else:
            data[key] = value


def difference(
    old: dict[str, Any], new: dict[str, Any], path: list[str], remove: list[list[str]]
) -> dict[str, Any]:
    """Returns the keys to set, and adds those to delete to `remove`."""
    remove += [[*path, key] for key in old if key not in new]
    patch = {}
    for key, value in new.items():
        if isinstance(value, dict) and isinstance(old.get(key), dict):
            if inner := difference(old[key], value, [*path, key], remove):
                patch[key] = inner
        elif value != old.get(key):
            patch[key] = value
    return patch
