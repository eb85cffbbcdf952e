"""Finding the keys of a setup's errata that are well formed but would change nothing."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import Any, get_args

import msgspec

from straits.board.errata import Erratum, Part, overlay
from straits.rules.core.components import Kit
from straits.rules.core.words import suggestion
from straits.rules.games import GAMES

OWN = "own"
"""The id of the erratum that the editor and the spreadsheet import write."""


def idle_keys(kit: Kit) -> Iterator[str]:
    box = kit.components
    for number, erratum in enumerate(kit.setup.errata):
        found = (
            *_removals(kit, erratum, [*box.errata, *kit.setup.errata[:number]]),
            *_counters(kit, erratum),
            *_hexsides(kit, erratum),
            *_tables(kit, erratum),
        )
        for key, word, known in found:
            hint = suggestion(word, known)
            yield f"errata.{number + 1}.{key}: there is no {word!r}, so this changes nothing.{hint}"


_Idle = Iterator[tuple[str, str, Iterable[str]]]
"""The key, the word in it that names nothing, and the words that would."""


def _removals(kit: Kit, erratum: Erratum, earlier: list[Erratum]) -> _Idle:
    if not erratum.remove:
        return
    parts = {part: overlay(getattr(kit.components, part), part, earlier) for part in get_args(Part)}
    for path in erratum.remove:
        table: Any = parts
        # The editor clears a key before it sets it, whether or not there was one.
        for word in path[:1] if erratum.id == OWN else path:
            if not isinstance(table, dict) or word not in table:
                yield "remove", word, table if isinstance(table, dict) else ()
                break
            table = table[word]


def _counters(kit: Kit, erratum: Erratum) -> _Idle:
    printed = kit.components.counters.units.values()
    values = {name for counter in printed for name in counter.values}
    values = values.union(*GAMES[kit.setup.game].kinds.values())
    traits = {trait for counter in printed for trait in counter.traits}
    for id in erratum.counters.get("units", {}).keys() & kit.counters.keys():
        counter = kit.counters[id]
        for face, names in (("values", counter.values), ("reduced", counter.reduced)):
            yield from (
                (f"counters.units.{id}.{face}", n, values) for n in names if n not in values
            )
        for trait in counter.traits:
            if _is_slip(trait, traits):
                yield f"counters.units.{id}.traits", trait, traits


def _hexsides(kit: Kit, erratum: Erratum) -> _Idle:
    known = {feature for side in kit.components.map.hexsides.values() for feature in side}
    for side in erratum.map.get("hexsides", {}):
        for feature in kit.board.spec.hexsides.get(side, ()):
            if _is_slip(feature, known):
                yield f"map.hexsides.{side}", feature, known


def _tables(kit: Kit, erratum: Erratum) -> _Idle:
    def within(key: str, patch: Any, printed: Any) -> _Idle:
        for word, inner in patch.items() if isinstance(patch, dict) else ():
            if not isinstance(printed, dict):
                yield from within(f"{key}.{word}", inner, getattr(printed, word, None))
            elif word in printed:
                yield from within(f"{key}.{word}", inner, printed[word])
            elif word not in kit.board.spec.terrain and _is_slip(word, printed):
                yield key, word, printed

    if erratum.tables:
        tables = msgspec.convert(kit.components.tables, GAMES[kit.setup.game].tables)
        yield from within("tables", erratum.tables, tables)


def _is_slip(word: str, known: Iterable[str]) -> bool:
    """Whether a word, where new ones are allowed, is a known one misspelt."""
    names = [name for name in known if isinstance(name, str)]
    return word not in names and bool(get_close_matches(word.lower(), names, cutoff=0.8))
