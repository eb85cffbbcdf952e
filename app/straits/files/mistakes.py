"""Turning a validation error into the key that is wrong and what was probably meant."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import msgspec

from straits.rules.core.words import suggestion

_PLAIN = {
    "`str`": "text in quotes",
    "`int`": "a whole number",
    "`float`": "a number",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
    "Object missing required field": "missing key",
    "`date`": "a date, such as 1942-04-04",
    "`object | null`": "a table",
    "Expected": "expected",
    ">=": "of at least",
    "<=": "of at most",
}
_ID = "an id has up to 60 letters, digits, hyphens, dots and underscores, and no spaces."
_COLOUR = 'a colour is written as "#e9c65a".'


def explain(data: object, kind: Any, error: msgspec.ValidationError) -> tuple[str, str]:
    """The dotted key of the deepest value that does not fit, and the cause."""
    for key, value, inner in _parts(data, kind):
        try:
            msgspec.convert(value, inner)
        except msgspec.ValidationError as deeper:
            place, cause = explain(value, inner, deeper)
            return ".".join(filter(None, (key, place))), cause
    cause = str(error).partition(" - at ")[0]
    kind = _bare(kind)
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", cause, re.DOTALL):
        return unknown[1], "there is no such key." + suggestion(unknown[1], kind.__struct_fields__)
    if cause.startswith("Invalid enum value"):
        choices = ", ".join(repr(choice) for choice in get_args(kind) if choice)
        hint = suggestion(str(data), filter(None, map(str, get_args(kind))))
        return "", f"{data!r} is not one of {choices}.{hint}"
    if "`key` in" in str(error) and isinstance(data, dict):
        return _bad_key(data, get_args(kind)[0])
    if "matching regex" in cause:
        return "", f"{data!r} will not do: {_COLOUR if '^#' in cause else _as_id(str(data))}"
    for jargon, plain in _PLAIN.items():
        cause = cause.replace(jargon, plain)
    return "", f"{cause}.{_rewritten(data, kind)}"


def _bad_key(data: dict[str, object], kind: Any) -> tuple[str, str]:
    for key in data:
        try:
            msgspec.convert(key, kind)
        except msgspec.ValidationError:
            if _bare(kind) is not str:
                return key, f"{key!r} cannot be a key here."
            return key, _as_id(key)
    return "", "a key is of the wrong kind."


def _as_id(text: str) -> str:
    near = "-".join(re.findall(r"[a-z0-9]+", text.lower()))[:60]
    return _ID + (f" Did you mean {near!r}?" if near else "")


def _rewritten(data: object, kind: Any) -> str:
    """How a value of the wrong kind should have been typed."""
    if kind is str and type(data) in (int, float):
        return f' Write "{data}".'
    if kind is int and isinstance(data, str) and data.isdecimal():
        return " Leave out the quotes."
    if kind is str and isinstance(data, list) and data:
        return f' Write "{" ".join(map(str, data))}".'
    if get_origin(kind) is list and isinstance(data, str | int):
        return " Put it in [brackets]."
    return ""


def _bare(kind: Any) -> Any:
    """The type without its constraints, and without None as an alternative."""
    if get_origin(kind) is Annotated or type(None) in get_args(kind):
        return _bare(get_args(kind)[0])
    return kind


def _parts(data: object, kind: Any) -> Iterator[tuple[str, object, Any]]:
    kind = _bare(kind)
    if isinstance(data, dict) and hasattr(kind, "__struct_fields__"):
        hints = get_type_hints(kind, include_extras=True)
        yield from ((key, value, hints[key]) for key, value in data.items() if key in hints)
    elif isinstance(data, dict) and get_origin(kind) is dict:
        yield from ((key, value, get_args(kind)[1]) for key, value in data.items())
    elif isinstance(data, list) and get_origin(kind) is list:
        yield from ((str(n), value, get_args(kind)[0]) for n, value in enumerate(data, 1))
