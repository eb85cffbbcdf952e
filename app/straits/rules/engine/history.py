"""Keeps every position of a game, so that a replay need not rerun the rules."""

from collections.abc import Iterable, Iterator
from copy import copy
from itertools import compress, count
from operator import ne
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Raw, field
from msgspec.structs import replace

StateT = TypeVar("StateT")
StepT = TypeVar("StepT")

RUN = 100
"""Every hundredth position stays whole, so that finding any other takes few changes."""

_LARGE = 50_000
"""A position of more bytes is kept as its changes at once, since a turn has hundreds of them."""

_SLICE = 48
"""How many rows of a large table are compared at once."""

_Change = tuple[tuple[str | int, ...], Raw]
"""A path of keys and indexes into a position, and the value that now stands there."""

_encode = msgspec.json.Encoder().encode
_members = msgspec.json.Decoder(dict[str, Raw] | list[Raw] | str | float | bool | None).decode


class Position(msgspec.Struct, Generic[StateT, StepT]):
    """Holds a game's state and the steps that are still to happen."""

    state: StateT = field(name="state")
    pending: list[StepT] = field(name="pending")


class PastPosition(msgspec.Struct, frozen=True):
    """Holds a position in which an action was taken."""

    side: str
    """The side that was to decide."""
    logged: int
    """The length of the log."""
    undoable: int
    """How many actions could be taken back."""
    data: Raw
    """JSON: the position if `whole`, or else its changes from the one before."""
    whole: bool = True


class History:
    """Holds the position before each action of the record, or None where that is not known."""

    def __init__(self, entries: Iterable[PastPosition | None] = ()) -> None:
        self.entries = list(entries)
        self.compacted = 0
        """How many of the first entries have stood unchanged since `compact` saw them."""
        self._latest: tuple[PastPosition, _PositionCopy] | None = None
        """The last entry that was made for a large position, and a copy of that position."""
        self._last_compacted: tuple[PastPosition, Raw] | None = None
        """The entry that `compact` made last, and its whole position, which the next one needs."""

    def append(self, position: Position[Any, Any], side: str, logged: int, undoable: int) -> None:
        """Adds a position as it stands now."""
        number = len(self.entries)
        previous = self.entries[-1] if number % RUN else None
        if self._latest and self._latest[0] is previous:
            # Taken out meanwhile, so that an error cannot leave a copy that is half up to date.
            (_, kept), self._latest = self._latest, None
            entry = PastPosition(side, logged, undoable, kept.update(position), whole=False)
            self._latest = entry, kept
        else:
            entry = PastPosition(side, logged, undoable, Raw(_encode(position)))
            if len(entry.data) > _LARGE and position.state.large_tables:
                entry = _as_changes(entry, self.position(number - 1)) if previous else entry
                self._latest = entry, _PositionCopy(position)
        self.entries.append(entry)

    def resize(self, length: int) -> None:
        """Drops the latest entries, or adds unknown ones."""
        del self.entries[length:]
        self.entries += [None] * (length - len(self.entries))
        self.compacted = min(self.compacted, length)

    def position(self, number: int) -> Raw:
        """Returns a known position as JSON."""
        if self._last_compacted and self._last_compacted[0] is self.entries[number]:
            return self._last_compacted[1]
        changes: list[Raw] = []
        while (entry := self.entries[number - len(changes)]) and not entry.whole:
            changes.append(entry.data)
        if entry is None:
            raise LookupError(f"Position {number} is not known.")
        if not changes:
            return entry.data
        position = msgspec.json.decode(entry.data)
        for data in reversed(changes):
            position = _changed(position, msgspec.json.decode(data))
        return Raw(_encode(position))

    def compact(self) -> None:
        """Replaces the positions that were added since the last call with their changes."""
        for number, entry in enumerate(self.entries[self.compacted :], self.compacted):
            if entry and entry.whole and number % RUN and self.entries[number - 1]:
                self.entries[number] = changes = _as_changes(entry, self.position(number - 1))
                self._last_compacted = changes, entry.data
        self.compacted = len(self.entries)


class _PositionCopy:
    """Holds a copy of a position, to find what changes in it without encoding its large tables.

    It compares every row, so no rule has to report what it changes.
    """

    def __init__(self, position: Position[Any, Any]) -> None:
        self._rest = _without_large_tables(position)
        state = position.state
        self._tables = {name: _copied(getattr(state, name)) for name in state.large_tables}

    def update(self, position: Position[Any, Any]) -> Raw:
        """Makes the copy the same as a position, and returns the changes as JSON."""
        rest = _without_large_tables(position)
        changes: list[tuple[object, object]] = list(_changes(self._rest, rest, ()))
        self._rest = rest
        for name, stored_name in position.state.large_tables.items():
            table, (keys, old) = getattr(position.state, name), self._tables[name]
            if list(table) != keys:
                changes.append((("state", stored_name), table))
                self._tables[name] = _copied(table)
                continue
            new = list(table.values())
            for n in _indexes_that_differ(old, new):
                changes.append((("state", stored_name, keys[n]), new[n]))
                old[n] = copy(new[n])
        return Raw(_encode(changes))


def _indexes_that_differ(old: list[Any], new: list[Any]) -> Iterator[int]:
    # Comparing slices is quicker than comparing row by row, and few of them differ.
    for start in range(0, len(new), _SLICE):
        end = start + _SLICE
        if old[start:end] != new[start:end]:
            yield from compress(count(start), map(ne, old[start:end], new[start:end]))


def _without_large_tables(position: Position[Any, Any]) -> Raw:
    state = replace(position.state, **dict.fromkeys(position.state.large_tables))
    return Raw(_encode(Position(state, position.pending)))


def _copied(table: dict[str, Any]) -> tuple[list[str], list[Any]]:
    """Returns a table's keys, and a copy of each row."""
    return list(table), list(map(copy, table.values()))


def _as_changes(entry: PastPosition, previous: Raw) -> PastPosition:
    return replace(entry, data=Raw(_encode(list(_changes(previous, entry.data, ())))), whole=False)


def _changes(old: Raw, new: Raw, path: tuple[str | int, ...]) -> Iterator[_Change]:
    if old == new:
        return
    before, after = _items(old), _items(new)
    # The rules go through a table in its order, so one that has lost or moved a key is replaced.
    if not before or list(before) != list(after)[: len(before)]:
        yield path, new
        return
    for key, value in after.items():
        if key not in before:
            yield (*path, key), value
        elif before[key] != value:
            yield from _changes(before[key], value, (*path, key))


def _items(value: Raw) -> dict[str | int, Raw]:
    """Returns the members of a JSON table or list, by key or index."""
    members = _members(value)
    if isinstance(members, list):
        return dict(enumerate(members))
    return members if isinstance(members, dict) else {}


def _changed(position: Any, changes: list[Any]) -> Any:
    root = [position]
    for path, value in changes:
        holder: Any = root
        last: Any = 0
        for key in path:
            holder, last = holder[last], key
        if isinstance(holder, list) and last == len(holder):
            holder.append(value)
        else:
            holder[last] = value
    return root[0]
