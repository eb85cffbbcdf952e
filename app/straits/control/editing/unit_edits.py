"""Edits the units and the terms. Each function takes the game's data and returns the new setup."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from straits.control.editing.corrections import EditError, set_correction, unused_id
from straits.files.value_errors import explain
from straits.registry import GAMES
from straits.rules.engine.components import Counter, Formation, GameData, Placement, Setup

T = TypeVar("T", bound=msgspec.Struct)

_PLAIN = Formation("", "#d9d9d9", "#222222", "#ffffff")


def _changed(old: T, changes: Mapping[str, Any]) -> T:
    data = msgspec.to_builtins(old) | msgspec.to_builtins(dict(changes))
    try:
        return msgspec.convert(data, type(old))
    except msgspec.ValidationError as error:
        raise EditError(": ".join(filter(None, explain(data, type(old), error)))) from None


def _with_placements(setup: Setup, placements: Mapping[str, Placement]) -> Setup:
    omit = [id for id in setup.omit if id not in placements]
    return replace(setup, units={**setup.units, **placements}, omit=omit)


def place_units(data: GameData, ids: Sequence[str], at: str) -> Setup:
    return _with_placements(data.setup, GAMES[data.setup.game].rules.placements_at(data, ids, at))


def schedule_units(data: GameData, ids: Sequence[str], turn: int) -> Setup:
    placements = GAMES[data.setup.game].rules.placements_on_turn(data, ids, turn)
    if not turn:  # A unit that is set up before play does not enter by any way.
        placements = {id: replace(placement, by="") for id, placement in placements.items()}
    return _with_placements(data.setup, placements)


def remove_units(data: GameData, ids: Sequence[str]) -> Setup:
    """Takes units out of play, with whatever they carry."""
    setup = data.setup
    gone = [*ids, *(id for id, placement in data.placements.items() if placement.at in ids)]
    omit = [*setup.omit, *(id for id in gone if setup.from_counters)]
    units = {id: placement for id, placement in setup.units.items() if id not in gone}
    return replace(setup, units=units, omit=list(dict.fromkeys(omit)))


def change_placements(data: GameData, ids: Sequence[str], changes: Mapping[str, Any]) -> Setup:
    if changes.get("turn") == 0:
        changes = {"by": "", **changes}
    return _with_placements(data.setup, {id: _changed(data.placement(id), changes) for id in ids})


def form_force(data: GameData, ids: Sequence[str], name: str) -> Setup:
    """Gathers ships where the force of that name is, or else where the first of them is."""
    ships, name = [id for id in ids if "speed" in data.counters[id].values], name.strip()
    sides = {data.counters[id].side for id in ships}
    if len(sides) != 1:
        raise EditError("A force is formed from ships of one side.")
    if not name:
        return change_placements(data, ships, {"force": ""})
    members = (id for id, placement in data.placements.items() if placement.force == name)
    leaders = [*(id for id in members if data.counters[id].side in sides), *ships]
    leader = next((data.placements[id] for id in leaders if id in data.placements), None)
    if not leader:
        raise EditError("Put one of the ships on the map first.")
    return change_placements(data, ships, {"force": name, "at": leader.at, "turn": leader.turn})


def change_counters(data: GameData, ids: Sequence[str], changes: Mapping[str, Any]) -> Setup:
    setup = data.setup
    for id in ids:
        old, new = data.counters[id], _changed(data.counters[id], changes)
        for key in (key for key in changes if getattr(new, key) != getattr(old, key)):
            value = msgspec.to_builtins(getattr(new, key))
            setup = set_correction(setup, "counters", ["units", id, key], value)
    return setup


def form_formation(data: GameData, ids: Sequence[str]) -> Setup:
    """Puts counters in a new formation, which begins with the colours of the first one's."""
    formations = data.sheet.formations
    model = formations.get(data.counters[ids[0]].formation) or _PLAIN
    id, value = unused_id("formation", formations), replace(model, name="New formation")
    setup = change_counters(data, ids, {"formation": id})
    return set_correction(setup, "counters", ["formations", id], msgspec.to_builtins(value))


def change_formation(data: GameData, id: str, key: str, value: str) -> Setup:
    return set_correction(data.setup, "counters", ["formations", id, key], value)


def _with_counter(data: GameData, stem: str, counter: Counter) -> Setup:
    taken = {*data.counters, *data.components.counters.units}
    id = unused_id(stem[:50], taken)
    value = msgspec.to_builtins(replace(counter, start=None))
    return set_correction(data.setup, "counters", ["units", id], value)


def copy_counter(data: GameData, id: str) -> Setup:
    counter = data.counters[id]
    return _with_counter(data, f"{id}-copy", replace(counter, name=f"{counter.name} (copy)"))


def add_counter(data: GameData, side: str, kind: str) -> Setup:
    stem = "new-" + re.sub(r"[^a-z0-9]", "", kind.lower())
    return _with_counter(data, stem, new_counter(data, side, kind))


def new_counter(data: GameData, side: str, kind: str) -> Counter:
    """Returns a counter with the values of the most similar printed one, but not its pictures."""
    printed = data.components.counters.units.values()
    model = max(printed, key=lambda each: (each.kind == kind, each.side == side), default=None)
    formation = data.sheet.formation_for(side, kind)
    needed = dict.fromkeys(GAMES[data.setup.game].rules.kinds_in(data).get(kind, ()), 1)
    counter = Counter(f"New {kind}", "New", side, kind, formation, needed)
    if model and model.kind == kind:
        counter = replace(model, name=counter.name, label="New", side=side, formation=formation)
    return replace(counter, start=None, front="", back="")


def delete_counters(data: GameData, ids: Sequence[str]) -> Setup:
    setup = remove_units(data, ids)
    setup = replace(setup, omit=[id for id in setup.omit if id not in ids])
    for id in ids:
        setup = set_correction(setup, "counters", ["units", id], None)
    return setup


def change_setup(data: GameData, changes: Mapping[str, Any]) -> Setup:
    return _changed(data.setup, changes)


def replace_setup(data: GameData, setup: Setup) -> Setup:
    if setup.game != data.setup.game:
        raise EditError(f"That is a setup of {setup.game}, not of {data.setup.game}.")
    return setup
