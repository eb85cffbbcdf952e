"""The differences between two states of a map, a counter sheet or the tables, in words."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from straits.rules.core.words import counted

Data = dict[str, Any]
NONE = "None"
_ROUTES = {"road": "Road", "rail": "Railway", "lane": "Lane"}


class Change(NamedTuple):
    what: str
    before: str
    after: str


def map_changes(old: Data, new: Data) -> Iterator[Change]:
    for hex, a, b in _differing(old, new, "hexes"):
        yield Change(f"Hex {hex}", _hex(old, a), _hex(new, b))
    for side, a, b in _differing(old, new, "hexsides"):
        yield Change(f"Hexside {side}", _plain(a), _plain(b))
    for _, a, b in _differing(old, new, "routes"):
        route = b or a
        stretches = _stretches(*((each or {}).get("hexes", ()) for each in (a, b)))
        yield Change(route.get("name") or _ROUTES.get(route.get("kind"), "Route"), *stretches)
    for hex, a, b in _differing(old, new, "unjoined"):
        yield Change(f"Routes in {hex}", *("Do not join" if each else "Join" for each in (a, b)))
    for _, a, b in _differing(old, new, "places"):
        yield Change(f"Place in {(b or a).get('hex')}", _place(a), _place(b))
    told = "hexes", "hexsides", "routes", "unjoined", "places"
    yield from table_changes(old | dict.fromkeys(told), new | dict.fromkeys(told))


def counter_changes(old: Data, new: Data) -> Iterator[Change]:
    for id, a, b in _differing(old, new, "units"):
        name = (b or a).get("name", id)
        if not (a and b):
            yield Change(name, *(_plain(each and each.get("values")) for each in (a, b)))
            continue
        if a.get("start") != b.get("start"):
            yield Change(f"{name}: start", _start(a.get("start")), _start(b.get("start")))
        yield from table_changes(a | {"start": None}, b | {"start": None}, f"{name}:")
    yield from table_changes(old | {"units": None}, new | {"units": None})


def table_changes(old: Any, new: Any, path: str = "") -> Iterator[Change]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            words = key.replace("_", " ")
            deeper = f"{path} {words}" if path else words.capitalize()
            yield from table_changes(old.get(key), new.get(key), deeper)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for n, pair in enumerate(zip(old, new, strict=True), 1):
            yield from table_changes(*pair, f"{path} [{n}]")
    elif _plain(old) != _plain(new):
        yield Change(path, _plain(old), _plain(new))


def _differing(old: Data, new: Data, key: str) -> Iterator[tuple[str, Any, Any]]:
    a, b = old.get(key, {}), new.get(key, {})
    for id in a | b:
        if (a.get(id) or None) != (b.get(id) or None):
            yield id, a.get(id), b.get(id)


def _plain(value: Any) -> str:
    if isinstance(value, dict):
        value = [f"{key} {_plain(each)}" for key, each in value.items()]
    if isinstance(value, list | tuple):
        return ", ".join(map(_plain, value)) or NONE
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return NONE if value in (None, "") else str(value)


def _hex(map: Data, hex: Data | None) -> str:
    if not hex:
        return NONE
    terrain = map["terrain"].get(hex.get("terrain"), {}).get("name")
    return _plain([each for each in (terrain, hex.get("region")) if each])


def _place(place: Data | None) -> str:
    if not place:
        return NONE
    return _plain([place.get("name"), place.get("kind", "town"), *place.get("has", ())])


def _stretches(a: Sequence[str], b: Sequence[str]) -> tuple[str, str]:
    """The part in which two routes differ, with a hex in common at each end."""
    head = max(0, _shared(a, b) - 1)
    tail = max(0, _shared(a[head:][::-1], b[head:][::-1]) - 1)
    old, new = (" › ".join(route[head : len(route) - tail]) or NONE for route in (a, b))
    return old, new


def _shared(a: Sequence[str], b: Sequence[str]) -> int:
    """How many hexes two routes begin with in common."""
    return sum(takewhile(bool, (x == y for x, y in zip(a, b, strict=False))))


def _start(start: Data | None) -> str:
    if start is None:
        return NONE
    words = (
        start.get("at"),
        start.get("turn") and f"turn {start['turn']}",
        start.get("by") and f"by {start['by']}",
        start.get("optional") and "optional",
        start.get("lost") and f"{counted(start['lost'], 'step')} lost",
        start.get("leaves") and f"leaves on turn {start['leaves']}",
        start.get("force"),
    )
    return _plain([word for word in words if word])
