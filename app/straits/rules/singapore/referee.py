"""The referee's hand on the counters. Nothing that it does scores."""

from straits.rules.core.actions import Referee
from straits.rules.core.errors import IllegalAction
from straits.rules.core.referee import RULE
from straits.rules.singapore import bases, stacking
from straits.rules.singapore.campaign import Campaign
from straits.rules.singapore.march import March
from straits.rules.singapore.state import ENEMY, JAPAN, Unit


def rule_on(c: Campaign, side: str, ruling: Referee) -> None:
    id = ruling.unit
    if id not in c.counters or (c.is_air(id) and not c.revised_air):
        raise IllegalAction(f"There is no unit {id!r}.", RULE)
    unit = c.state.units.setdefault(id, Unit("out"))
    if (unit.status == "map") == (ruling.deed == "add"):
        where = "on the map already" if unit.status == "map" else "not on the map"
        raise IllegalAction(f"{c.names([id])} is {where}.", RULE)
    if ruling.deed == "remove":
        c.put([id], None, "out")
    elif ruling.deed != "flip":
        if unit.status == "lost":
            unit.lost = 0
        _set_down(c, id, ruling.hex)
    elif c.is_air(id):
        unit.flipped = not unit.flipped
    elif c.counters[id].reduced:
        unit.lost = 1 - unit.lost
    else:
        raise IllegalAction(f"{c.names([id])} has no reverse.", RULE)
    _require_defenders(c)


def _require_defenders(c: Campaign) -> None:
    """An assault must be made, and cannot be made on an empty beach."""
    for unit in c.units(JAPAN, "offshore"):
        if (beach := c.hex(unit)) not in c.stacks(ENEMY[JAPAN]):
            reason = f"{c.names([unit])} is storming {c.board.name(beach)}. Deal with it first."
            raise IllegalAction(reason, RULE)


def _set_down(c: Campaign, id: str, hex: str) -> None:
    if c.is_air(id):
        bases.require_room(c, [id], hex)
    elif hex not in c.board.land or hex in c.stacks(ENEMY[c.side(id)]):
        raise IllegalAction(f"{c.board.name(hex)} is not land that is free of the enemy.", RULE)
    else:
        stacking.require_room(c, [id], hex)
        # As a march, so that it takes the place and startles aircraft like any other.
        c.then(March((id,), (hex,), "now stands at", "arrival"))
        c.put([id], None, "out")
        return
    c.put([id], hex)
