"""Finds a hex from what a person types."""

import re
import unicodedata
from functools import lru_cache

from straits.hexmap.board import Board
from straits.hexmap.spec import Place


def search_key(text: str) -> str:
    """Returns the text without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if letter.isalnum())


def find_number(board: Board, text: str) -> str | None:
    """Returns the hex with this number, in any case and with or without its leading zeros."""
    text = text.strip().upper()
    if text in board:
        return text
    found = _numbers(board).get(_without_zeros(text), [])
    return found[0] if len(found) == 1 else None


def _without_zeros(number: str) -> str:
    return re.sub(r"(?<!\d)0+(?=\d)", "", number)


@lru_cache(maxsize=2)
def _numbers(board: Board) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for hex in board.hexes:
        found.setdefault(_without_zeros(hex), []).append(hex)
    return found


def find_hex(board: Board, text: str) -> str | None:
    """Returns the hex with this number, or with a place of this name, old or new."""
    place = _names(board).get(search_key(text))
    return find_number(board, text) or (place.hex if place else None)


def near_places(board: Board, text: str) -> list[str]:
    """Returns the names of the three places that are most like `text`."""
    names = _names(board)
    from rapidfuzz import fuzz, process  # Late, since launch does not need it.

    found = process.extract(
        search_key(text), list(names), scorer=fuzz.WRatio, score_cutoff=75, limit=None
    )
    return list(dict.fromkeys(names[name].name for name, *_ in found))[:3]


@lru_cache(maxsize=2)
def _names(board: Board) -> dict[str, Place]:
    places = board.spec.places.values()
    names = {search_key(name): place for place in places for name in place.also}
    return names | {search_key(place.name): place for place in places}


def match_score(typed: str, name: str) -> float:
    """Scores typed text: 1 for the name, less for its start, its words or a near spelling, or 0."""
    asked, whole = search_key(typed), search_key(name)
    if not asked or not whole:
        return 0
    share = min(1, len(asked) / len(whole))
    if whole.startswith(asked):
        return 0.9 + 0.1 * share
    words = [search_key(word) for word in name.split()]
    if all(any(word.startswith(search_key(each)) for word in words) for each in typed.split()):
        return 0.8 + 0.1 * share
    if len(asked) < 4 or asked.isdigit():
        return 0
    from rapidfuzz import fuzz

    near = max(fuzz.ratio(asked, part) for part in (whole, whole[: len(asked)], *words))
    return 0.008 * near if near >= 75 else 0
