"""Formats lists, counts and suggestions for sentences."""

import re
from collections.abc import Iterable
from itertools import groupby


def listed(names: Iterable[str], joint: str = "and") -> str:
    """Joins names as in "A, B and C"."""
    *most, last = list(names) or ["nothing"]
    return f"{', '.join(most)} {joint} {last}" if most else last


def counted(number: int, noun: str, plural: str = "") -> str:
    """Writes a number with its noun, as in "1 step" or "2 steps"."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def seems_plural(name: str) -> bool:
    """Guesses whether a side's name takes a plural verb, as "The Allies" does and "Axis" not."""
    return name.endswith("s") and not name.endswith(("is", "us", "ss"))


def with_count(reason: str, count: int, noun: str) -> str:
    """Adds any count to a reason for points, as in "Ports wrecked (3 hits)"."""
    return f"{reason} ({counted(count, noun) if noun else count})" if count else reason


def spans(numbers: Iterable[int]) -> str:
    """Writes rising numbers as in "2–4, 7"."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0]))
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def closest(word: str, known: Iterable[str], cutoff: int = 60) -> str | None:
    """Returns the known word most like `word`, if their likeness out of 100 reaches `cutoff`."""
    from rapidfuzz import fuzz, process  # Late, since launch does not need it.

    found = process.extractOne(word, list(known), scorer=fuzz.ratio, score_cutoff=cutoff)
    return found[0] if found else None


def suggestion(word: str, known: Iterable[str]) -> str:
    """Returns a space and a question that names the nearest known word, or ""."""
    by_lower = {name.lower(): name for name in known}
    near = closest(word.lower(), by_lower)
    return f" Did you mean {by_lower[near]!r}?" if near else ""


def id_from_name(name: str) -> str:
    """Makes a counter's id, such as "1st-guards", which may be taken already."""
    return "-".join(re.findall(r"[a-z0-9]+", name.lower()))[:50] or "unit"
