"""A strike's setup as a form shows it: the strike, the patrol, and what each may add."""

from dataclasses import dataclass

import msgspec

from straits.control.editing.strike_edits import terms_of
from straits.rules.core.components import Kit
from straits.rules.core.sides import ENEMY
from straits.rules.core.views import Face
from straits.rules.games import GAMES
from straits.rules.strike.duel import element_ids, method_for
from straits.rules.strike.state import FIGHTER
from straits.rules.strike.tables import ElementTerms, Tables

UNKNOWN = Face("?", "", "", "#d8d2c2", "#26292b", "#8a8474")


@dataclass(frozen=True)
class Aircraft:
    id: str
    name: str
    values: str
    face: Face


@dataclass(frozen=True)
class Entry:
    index: int
    """Its place among the setup's elements."""
    name: str
    aircraft: Aircraft
    terms: ElementTerms
    loads: tuple[str, ...]
    """Those that it may carry, and the one that it has."""
    usual: str
    """Its altitude if the setup gives none."""


@dataclass(frozen=True)
class Formation:
    side: str
    entries: tuple[Entry, ...]
    hangar: tuple[Aircraft, ...]


def formations(kit: Kit) -> tuple[Formation, Formation]:
    """The strike and the patrol. An aircraft that is not known is listed with the strike."""
    terms = terms_of(kit.setup)
    striker, defender = terms.striker, ENEMY[terms.striker]
    tables = msgspec.convert(kit.tables, Tables)
    patrol = {id for id, counter in kit.counters.items() if counter.side == defender}
    entries = [
        _entry(kit, tables, index, id, element, element.aircraft in patrol)
        for index, (id, element) in enumerate(element_ids(terms).items())
    ]
    strikers = (id for id, counter in kit.counters.items() if counter.side == striker)
    fighters = (id for id in kit.counters if id in patrol and kit.counters[id].kind == FIGHTER)
    return (
        Formation(
            striker,
            tuple(entry for entry in entries if entry.aircraft.id not in patrol),
            tuple(_aircraft(kit, id) for id in strikers),
        ),
        Formation(
            defender,
            tuple(entry for entry in entries if entry.aircraft.id in patrol),
            tuple(_aircraft(kit, id) for id in fighters),
        ),
    )


def _aircraft(kit: Kit, id: str) -> Aircraft:
    counter = kit.counters.get(id)
    if counter is None or counter.formation not in kit.sheet.formations:
        return Aircraft(id, id, "", UNKNOWN)
    values = " · ".join(f"{name} {value}" for name, value in counter.values.items())
    return Aircraft(id, counter.name, values, GAMES[kit.setup.game].faces(kit, id)[0])


def _entry(
    kit: Kit, tables: Tables, index: int, id: str, element: ElementTerms, on_patrol: bool
) -> Entry:
    counter = kit.counters.get(element.aircraft)
    fighter, traits = (counter.kind == FIGHTER, counter.traits) if counter else (True, ())
    allowed = {
        "": fighter,
        "bombs": not on_patrol,
        "torpedo": not on_patrol and "torpedo" in traits,
    }
    loads = tuple(load for load, may in allowed.items() if may or load == element.load)
    method = tables.methods.get(method_for(traits, element.load))
    usual = method.start if method and not fighter else "middle"
    name = f"{counter.label if counter else element.aircraft} {id.rpartition('-')[2]}"
    return Entry(index, name, _aircraft(kit, element.aircraft), element, loads, usual)
