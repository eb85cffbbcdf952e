"""What a drop in the editor means for ships."""

from collections.abc import Sequence

from msgspec.structs import replace

from straits.rules.core.components import Kit, Placement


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
