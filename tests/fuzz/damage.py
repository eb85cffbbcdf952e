"""Ways to spoil a file: its bytes, or one value of what it holds."""

import copy
import datetime
import re

NUMBERS = (0, 1, -1, 2, 5, 13, 99, 999, 1000, -999, 10**6, 10**9, 2**63, -(10**30))
FRACTIONS = (0.5, -0.5, 1e-9, 1e9, 1e308, float("nan"), float("inf"), float("-inf"))
TEXTS = ("", " ", "nobody", "9999", "a b", "a,b", "-", "../x", "\x00", "\x1b[2J\n", "\ud800")
TEXTS += ("\u202e\U0001f6a2", "<b>&", "{0}%s", "W" * 150, "x " * 5000, "y" * 200_000)
DAYS = (datetime.date.min, datetime.date.max)
OTHERS = (None, True, [], {}, [[]], [""], {"": {}}, 7, "7")
ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "utf-32-be", "cp1252", "cp037", "utf-7")


def spoil_bytes(data, chance, other):
    """`other` is a file of some other kind."""
    at, span = chance.randrange(len(data)), chance.choice((1, 2, 20, 500))
    before, after = data[:at], data[at + span :]
    way = chance.choice(("cut", "flip", "gap", "noise", "repeat", "splice", "other", "encode"))
    if way == "encode":
        return way, data.decode(errors="replace").encode(chance.choice(ENCODINGS), "replace")
    return f"{way} at {at}", {
        "cut": before,
        "flip": before + bytes([data[at] ^ 1 << chance.randrange(8)]) + data[at + 1 :],
        "gap": before + after,
        "noise": before + chance.randbytes(span) + after,
        "repeat": before + data[at : at + span] * 3 + after,
        "splice": before + other[at:],
        "other": other,
    }[way]


def spoil_value(data, chance, under=()):
    """Changes one value in place, and says how. Each sort of value is as likely as another."""
    top = data
    for key in under:
        top = top[key]
    sorts = {}
    for path, holder in _places(top, under):
        sorts.setdefault(_sort(path), []).append((path, holder))
    path, holder = chance.choice(chance.choice(list(sorts.values())))
    key, old = path[-1], holder[path[-1]]
    elsewhere = chance.choice(chance.choice(list(sorts.values())))
    kin = chance.choice(sorts[_sort(path)])
    way = chance.choice(("drop", "swap", "kin", "retype", "rename", "like", "like", "like"))
    if way == "drop":
        del holder[key]
        return f"drop {path}"
    if way == "rename" and isinstance(holder, dict):
        new = chance.choice((*TEXTS, str(elsewhere[0][-1])))
        holder[new] = holder.pop(key)
        return f"rename {path} {new!a:.60}"
    if way in ("swap", "kin"):
        there, other = elsewhere if way == "swap" else kin
        new = other[there[-1]]
    else:
        new = chance.choice(OTHERS + FRACTIONS if way == "retype" else _like(old))
    holder[key] = copy.deepcopy(new)
    return f"set {path} {new!a:.60}"


def _like(old):
    if isinstance(old, bool):
        return (not old,)
    if isinstance(old, int | float):
        return (*NUMBERS, old + 1, old - 1, *(FRACTIONS if isinstance(old, float) else ()))
    if isinstance(old, list):
        return [], old[:1], old[::-1], old * 2, old[:1] * 3000, [*old, "nobody"]
    if isinstance(old, dict):
        return {}, dict(list(old.items())[:1]), dict(reversed(old.items()))
    if re.fullmatch(r"\d{4}-\d\d-\d\d", str(old)):
        return tuple(map(str, DAYS))
    return ("0101", "1010", "japan", "allies", "commonwealth", *TEXTS)


def _places(data, path):
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield (*path, key), data
            yield from _places(data[key], (*path, key))


def _sort(path):
    """A path without its ids, so that a thousand hexes count as one."""
    keyed = ("hexes", "units", "places", "routes", "ships", "squadrons", "forces", "hexsides")
    keyed += ("control", "formations", "elements", "bases", "drawn", "captured", "renumber")
    steps = zip(("", *path), path, strict=False)
    return tuple("*" if isinstance(key, int) or above in keyed else key for above, key in steps)
