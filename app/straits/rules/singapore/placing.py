"""What a drop in the editor means."""

from collections.abc import Sequence

from msgspec.structs import replace

from straits.rules.core.components import Kit, Placement
from straits.rules.singapore.arrivals import ANYWHERE
from straits.rules.singapore.state import AIR, JAPAN


def placed(kit: Kit, units: Sequence[str], at: str) -> dict[str, Placement]:
    """A unit put on the map is there from the start."""
    return {id: replace(kit.placement(id), at=at, turn=0, by="") for id in units}


def scheduled(kit: Kit, units: Sequence[str], turn: int) -> dict[str, Placement]:
    """A unit that was not yet a reinforcement enters the usual way for its kind."""
    return {
        id: replace(old if (old := kit.placement(id)).turn else _entry(kit, id), turn=turn)
        for id in units
    }


def _entry(kit: Kit, id: str) -> Placement:
    counter, old, sites = kit.counters[id], kit.placement(id), kit.tables["sites"]
    if counter.kind == AIR:
        return replace(old, at="")
    if counter.side != JAPAN:
        return replace(old, at=sites["singapore"], by="sea")
    if "guard" in counter.traits:
        return replace(old, at=" ".join(sites["land_entry"]), by="land")
    beaches = kit.board.having("beach")
    if old.at in beaches:
        return replace(old, by="sea")
    return replace(
        old, at=ANYWHERE if kit.setup.terms.get("beaches") else "".join(beaches[:1]), by="sea"
    )
