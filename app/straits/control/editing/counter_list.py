"""Makes counters from lines of text, such as "1st Guards 6-5-8/3-2-8 0405"."""

import re
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from straits.control.editing.corrections import EditError, set_correction, unused_id
from straits.hexmap.search import find_hex
from straits.registry import GAMES
from straits.rules.engine.components import Counter, GameData, Placement, Setup
from straits.rules.engine.words import id_from_name

MOST_LINES = 500
_VALUES = r"\d{1,3}(?:[-–]\d{1,3})+"
_AFTER_THE_NAME = re.compile(
    rf"[\s,;]+(?P<front>{_VALUES})(?:\s*/\s*(?P<back>{_VALUES}))?"
    r"(?:[\s,;]+(?P<where>.*))?"
)
_TURN = re.compile(r"(?:^|[\s,;]+)turn\s+(\d{1,3})$", re.I)


def add_listed_counters(data: GameData, side: str, kind: str, text: str) -> Setup:
    """Adds a counter for each line, and places those that give a hex."""
    lines = [(n, line) for n, raw in enumerate(text.splitlines(), 1) if (line := raw.strip())]
    if len(lines) > MOST_LINES:
        raise EditError(f"Add at most {MOST_LINES} counters at a time.")
    blank = Counter("", "", side, kind, data.sheet.formation_for(side, kind), {})
    setup, taken, placed = data.setup, {*data.counters, *data.components.counters.units}, {}
    for number, line in lines:
        try:
            counter, placement = _read_line(data, blank, " ".join(line.split())[:1000])
        except EditError as error:
            raise EditError(f"Line {number}: {error}") from None
        stem = id_from_name(counter.name)
        taken.add(id := unused_id(stem, taken) if stem in taken or stem.isdecimal() else stem)
        setup = set_correction(setup, "counters", ["units", id], msgspec.to_builtins(counter))
        if placement:
            placed[id] = placement
    return replace(setup, units=setup.units | placed)


def _read_line(data: GameData, blank: Counter, line: str) -> tuple[Counter, Placement | None]:
    names = GAMES[data.setup.game].rules.kinds_in(data)[blank.kind]
    readings = [found for n in range(len(line)) if (found := _AFTER_THE_NAME.fullmatch(line, n))]
    if not readings:
        raise EditError(f"give a name, then {'-'.join(names)}.")
    # A name may hold numbers, as "2-18 Bn" does, and so may a hex.
    fitting = [each for each in readings if not each["where"] or _placement(data, each["where"])]
    if not fitting:
        raise EditError(f"there is no hex or place {readings[-1]['where']!r}.")
    read = fitting[0]
    front = _values(names, read["front"])
    back = _values(names, read["back"]) if read["back"] else {}
    reduced = {name: value for name, value in back.items() if value != front[name]} or back
    name = line[: read.start("front")].strip(" ,;")
    counter = replace(blank, name=name, label=name, values=front, reduced=reduced)
    return counter, _placement(data, read["where"]) if read["where"] else None


def _values(names: Sequence[str], text: str) -> dict[str, int]:
    numbers = [int(number) for number in re.split("[-–]", text)]
    # Many games print one strength for both attack and defence.
    if len(numbers) == len(names) - 1:
        numbers.insert(0, numbers[0])
    if len(numbers) != len(names):
        raise EditError(f"{text} is not {'-'.join(names)}.")
    return dict(zip(names, numbers, strict=True))


def _placement(data: GameData, text: str) -> Placement | None:
    turn = _TURN.search(text)
    hex = find_hex(data.board, text[: turn.start()] if turn else text)
    return Placement(hex, int(turn[1]) if turn else 0) if hex else None
