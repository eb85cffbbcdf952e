"""Imports a spreadsheet's units into the setup that it came from."""

import re
from collections.abc import Callable
from functools import cache
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from straits.files import limits, scenarios
from straits.files.errors import FaultyFile, FileError
from straits.files.force_terms import update_force_terms
from straits.files.spreadsheets import cells, columns, unit_table
from straits.files.spreadsheets.unit_table import UnitRow
from straits.hexmap.errata import Erratum, apply_errata, difference, own_erratum
from straits.hexmap.search import find_hex, find_number, near_places, search_key
from straits.registry import GAMES
from straits.rules.engine.checks import MOST_FAULTS
from straits.rules.engine.components import Components, Counter, GameData, Id, Placement, Setup
from straits.rules.engine.words import id_from_name, listed, suggestion

_BLANK = Counter("", "", "", "", "", {})
_MOST_NAMED = 10
_NEEDED = ("name", "side", "kind")
_NEVER_BLANK = (*_NEEDED, "label", "formation")


def import_units(
    path: Path | str,
    base: Setup,
    encoding: str = "",
    note: Callable[[str], object] = lambda _: None,
    parts: Components | None = None,
) -> Setup:
    """Returns `base` with the file's units, or raises FileError with every fault.

    The setup may still break rules. `note` is told of any column that is left unread.
    `parts` are those of a setup that keeps its own map, counters or tables.
    """
    path = Path(path)
    data = columns.game_data_of(path, base, parts)
    rows = unit_table.read_rows(path, data, encoding, note)
    if data.placements and not rows:
        raise FileError(path, "", "there are no units under the header.")
    reader = _RowReader(data, rows)
    if reader.faults:
        raise FaultyFile(path, (text for _, text in sorted(reader.faults, key=itemgetter(0))))
    setup = replace(_placed(data, reader.placements), errata=_corrected(data, reader.counters))
    return update_force_terms(data, columns.game_data_of(path, setup, parts))


def _placed(data: GameData, placements: dict[str, Placement]) -> Setup:
    setup = data.setup
    gone = dict.fromkeys(id for id in data.placements if id not in placements)
    moved = {id: p for id, p in placements.items() if p != data.placements.get(id)}
    omit = [id for id in setup.omit if id not in moved]
    omit += [id for id in gone if setup.from_counters and data.counters[id].start]
    units = {id: placement for id, placement in setup.units.items() if id not in gone}
    return replace(setup, units=units | moved, omit=omit)


def _corrected(data: GameData, counters: dict[str, Counter]) -> list[Erratum]:
    """Returns the setup's errata, with the user's own saying how these counters have changed."""
    setup = data.setup
    changed = {id: counter for id, counter in counters.items() if counter != data.counters.get(id)}
    if not changed:
        return setup.errata
    own = own_erratum(setup.errata)
    others = [erratum for erratum in setup.errata if erratum is not own]
    earlier = [*data.published_errata, *others]
    before = apply_errata(data.components.counters, "counters", earlier)["units"]
    anew = {("counters", "units", id) for id in changed}
    remove = [path for path in own.remove if tuple(path[:3]) not in anew]
    units = dict(own.counters.get("units", {}))
    for id, counter in changed.items():
        old = msgspec.to_builtins(msgspec.convert(before[id], Counter)) if id in before else {}
        new, path = msgspec.to_builtins(counter), ["counters", "units", id]
        cleared: list[list[str]] = []
        units[id] = difference(old, new, path, cleared)
        # At most one path a counter keeps `remove` within the limit of a list.
        if cleared[1:] and id not in data.components.counters.units:
            units[id], cleared = new, [path]
        remove += cleared
    patch = own.counters | {"units": {id: unit for id, unit in units.items() if unit}}
    own = replace(own, remove=remove, counters={key: part for key, part in patch.items() if part})
    return [*others, own] if own.counters or own.remove or own.map or own.tables else others


class _RowReader:
    """Gathers `counters` and `placements` from the rows, and every fault on the way."""

    def __init__(self, data: GameData, rows: list[UnitRow]) -> None:
        self.data = data
        self.counters: dict[str, Counter] = {}
        self.placements: dict[str, Placement] = {}
        self.faults: list[tuple[int, str]] = []
        """Each has the number of its row."""
        rules = GAMES[data.setup.game].rules
        self._choices = {
            "side": {side.id: side.name for side in rules.sides_in(data)},
            "kind": {kind: kind for kind in rules.kinds_in(data)},
            "formation": {id: formation.name for id, formation in data.sheet.formations.items()},
            "by": {"land": "road", "rail": "train", "sea": "ship"},
        }
        self._by_lower_id = {id.lower(): id for id in reversed(data.counters)}
        self._by_name: dict[str, dict[str, None]] = {}
        for id, counter in data.counters.items():
            self._by_name.setdefault(counter.name.casefold(), {})[id] = None
        self._formation = cache(data.sheet.formation_for)
        self._rows: dict[str, UnitRow] = {}
        self._numbered: dict[str, int] = {}
        # Rows that give an id come first, so that no other row takes it.
        for row in sorted(rows, key=lambda row: not row.cells.get("id")):
            try:
                self._rows[id := self._id(row)] = row
            except ValueError as error:
                self._fault(row, "", str(error))
            else:
                if id in data.counters:
                    del self._by_name[data.counters[id].name.casefold()][id]
        self._areas = dict.fromkeys(_areas(data, list(self._rows)))
        self._by_lower_area = {area.casefold(): area for area in reversed(self._areas)}
        for id, row in self._rows.items():
            if len(self.faults) >= MOST_FAULTS:
                self._fault(row, "", "this row and later ones were not read, after so many faults.")
                break
            self._read(id, row)

    def _fault(self, row: UnitRow, heading: str, cause: str) -> None:
        place = f"row {row.number}, {heading}" if heading else f"row {row.number}"
        self.faults.append((row.number, f"{place}: {cause}"))

    def _id(self, row: UnitRow) -> str:
        if row.fault:
            raise ValueError(row.fault)
        if not (id := cells.unescape(row.cells.get("id", ""))):
            return self._id_by_name(cells.unescape(row.cells.get("name", "")))
        if id not in self.data.counters:
            cells.refuse_damage(row.cells["id"], "")
            id = self._by_lower_id.get(id.lower(), id)
        if id in self._rows:
            raise ValueError(
                f"row {self._rows[id].number} is also {id!r}. "
                "For a new counter, give another id or none."
            )
        try:
            msgspec.convert(id, Id)
        except msgspec.ValidationError:
            raise ValueError(f"{id!r} is no id: use up to 60 letters, digits or hyphens.") from None
        return id

    def _id_by_name(self, name: str) -> str:
        if not name:
            raise ValueError("it has neither an id nor a name.")
        named = list(islice(self._by_name.get(name.casefold(), ()), _MOST_NAMED))
        if len(named) > 1:
            raise ValueError(f"{name!r} may be {listed(named, 'or')}. Give its id.")
        if named:
            return named[0]
        id = stem = id_from_name(name)
        while id in self.data.counters or id in self._rows:
            number = self._numbered[stem] = self._numbered.get(stem, 1) + 1
            id = f"{stem}-{number}"
        return id

    def _read(self, id: str, row: UnitRow) -> None:
        counter = self.data.counters.get(id, _BLANK)
        placement = self.data.placements.get(id, Placement())
        written = columns.row_of(id, counter, placement)
        if id in self.data.placements and (cut := [h for h in row.lacks if written.get(h)]):
            self._fault(row, "", f"it has too few cells, and stops short of {listed(cut)}.")
            return
        if counter is _BLANK and (blank := [h for h in _NEEDED if not row.cells.get(h)]):
            hint = suggestion(id, self.data.counters)
            self._fault(row, "", f"{id!r} is a new counter, so needs its {listed(blank)}.{hint}")
            return
        face: dict[str, Any] = msgspec.structs.asdict(counter)
        face |= {"values": dict(counter.values), "reduced": dict(counter.reduced)}
        where = msgspec.structs.asdict(placement)
        # A row that only calls up a counter by its id need not repeat what is on it.
        values = [row.cells[name] for name in counter.values if name in row.cells]
        is_brief = bool(values) and not any(values)
        for heading, cell in row.cells.items():
            if heading == "id" or cells.is_unchanged(cell, written.get(heading, "")):
                continue
            is_kept_if_blank = is_brief or heading in _NEVER_BLANK
            if not cell and heading not in columns.PLACING and is_kept_if_blank:
                continue
            try:
                cells.refuse_damage(cell, written.get(heading, ""))
                self._read_cell(heading, cells.unescape(cell), face, where)
            except ValueError as error:
                self._fault(row, heading, str(error))
        if placement.turn and not where["turn"] and where["by"] == placement.by:
            where["by"] = ""  # It went with the turn of arrival, which has been cleared.
        if counter is _BLANK:
            face["label"] = face["label"] or face["name"]
            face["formation"] = face["formation"] or self._formation(face["side"], face["kind"])
        self.counters[id], placed = Counter(**face), Placement(**where)
        # The sheet of a setup's own counters has rows for those that are not in play.
        if id in self.data.placements or placed != Placement() or not self.data.setup.counters:
            self.placements[id] = placed

    def _read_cell(
        self, heading: str, text: str, face: dict[str, Any], where: dict[str, Any]
    ) -> None:
        owner = where if heading in columns.PLACING else face
        if heading != "hex" and len(text) > limits.NAME.maximum:
            raise ValueError(f"it has more than the limit of {limits.NAME}.")
        match heading:
            case "hex":
                where["at"] = self._read_places(text)
            case "turn" | "lost" | "leaves":
                where[heading] = cells.read_count(text)
            case "optional":
                where[heading] = cells.read_flag(text)
            case "side" | "kind" | "formation" | "by":
                owner[heading] = text and cells.read_choice(text, self._choices[heading])
            case "traits":
                face[heading] = re.findall(r"[^\s,;]+", text.lower())
                if len(face[heading]) > limits.TRAITS.maximum:
                    raise ValueError(f"it has more than the limit of {limits.TRAITS}.")
            case "name" | "label" | "symbol" | "size" | "force":
                owner[heading] = text
            case _:
                name = heading.removeprefix(columns.REDUCED)
                values = face["values" if name == heading else "reduced"]
                if text:
                    values[name] = cells.read_count(text)
                else:
                    del values[name]

    def _read_places(self, text: str) -> str:
        if whole := self._find_place(text):
            return whole
        found: list[str] = []
        for part in filter(None, re.split(r" ?[,;] ?", text)):
            one = self._find_place(part)
            found += [one] if one else map(self._find_place, part.split())
            if not all(found):
                near = near_places(self.data.board, part)
                hint = f" Did you mean {listed(near, 'or')}?" if near else ""
                hint = hint or suggestion(part, self._areas)
                raise ValueError(f"there is no hex, place or zone {part!r}.{hint}")
        return " ".join(found)

    def _find_place(self, text: str) -> str:
        if text in self._areas:
            return text
        if hex := find_number(self.data.board, text):
            # A spreadsheet takes 10.10 for a decimal, and drops its last nought.
            other = re.fullmatch(r"\d+[.,]\d", text) and find_number(self.data.board, f"{text}0")
            if other and hex != text:
                raise ValueError(f"{text} may be {hex} or {other}. Put an apostrophe before it.")
            return hex
        if number := cells.hex_number(text):
            return find_hex(self.data.board, number) or ""
        # "Kuala Lumpur" is one place, but "north south" is two zones.
        area = self._by_lower_area.get(text.casefold())
        return area or (search_key(text) and find_hex(self.data.board, text)) or ""


def _areas(data: GameData, new_ids: list[str]) -> list[str]:
    """Lists what a placement may name besides a hex: zones, regions, ships and special words."""
    shipped = (s for s in scenarios.scenarios() if s.game == data.setup.game)
    setups = [data.setup, *(scenarios.find_setup(s.id)[1] for s in shipped)]
    used = [w for s in setups for p in s.units.values() for w in p.at.split() if w not in s.zones]
    regions = [hex.region for hex in data.board.spec.hexes.values() if " " not in hex.region]
    # A place comes before a unit that is named after it.
    ids = [id for id in (*data.counters, *new_ids) if not find_hex(data.board, id)]
    words = (*data.setup.zones, *regions, *used, *ids)
    return [word for word in dict.fromkeys(words) if word and not word.isdecimal()]
