"""What a drop in the editor means."""

from collections.abc import Sequence

from msgspec.structs import replace

from straits.rules.core.components import Kit, Placement
from straits.rules.naval.fleets import flies


def _mates(kit: Kit, ship: str) -> list[str]:
    force, side = kit.placement(ship).force, kit.counters[ship].side
    together = (id for id, other in kit.placements.items() if force and other.force == force)
    return [id for id in together if kit.counters[id].side == side]


def moved(kit: Kit, ships: Sequence[str], at: str | None, turn: int) -> dict[str, Placement]:
    """A force that is moved whole stays a force. Ships that are taken from one sail alone."""
    changed = {}
    for id in ships:
        old = kit.placement(id)
        new = replace(old, at=old.at if at is None else at, turn=turn)
        stays = new == old or set(_mates(kit, id)) <= set(ships)
        changed[id] = new if stays else replace(new, force="")
    return changed


def placed(kit: Kit, units: Sequence[str], at: str) -> dict[str, Placement]:
    """A squadron goes to the base in the hex, or else to the ship there that has most room."""
    squadrons = [id for id in units if flies(kit.counters[id])]
    changed = moved(kit, [id for id in units if id not in squadrons], at, 0)
    for id in (id for id in squadrons if kit.placement(id).at not in units):
        placements = kit.placements | changed
        decks = [
            ship
            for ship, placement in placements.items()
            if placement.at == at
            and not flies(kit.counters[ship])
            and kit.counters[ship].side == kit.counters[id].side
        ]
        ashore = not decks or at in kit.board.having("airfield")
        home = at if ashore else max(decks, key=lambda ship: _room(kit, placements, ship))
        changed[id] = replace(kit.placement(id), at=home, turn=0)
    return changed


def _room(kit: Kit, placements: dict[str, Placement], ship: str) -> tuple[bool, int]:
    """A carrier, however full, comes before a ship with one floatplane."""
    hangar = kit.counters[ship].values.get("hangar", 0)
    aboard = (kit.counters[id] for id, placement in placements.items() if placement.at == ship)
    return hangar > 1, hangar - sum(
        each.values.get("steps", 0) for each in aboard if each.kind == "air"
    )


def scheduled(kit: Kit, units: Sequence[str], turn: int) -> dict[str, Placement]:
    return moved(kit, units, None, turn)
