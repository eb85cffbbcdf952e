"""The referee's hand on the counters of the side at the chart. Nothing that it does scores."""

from straits.rules.core.actions import Referee
from straits.rules.core.errors import IllegalAction
from straits.rules.core.referee import RULE
from straits.rules.indian_ocean.ocean import Ocean
from straits.rules.indian_ocean.state import AIR, FREE_SEARCH, Squadron
from straits.rules.naval import referee


def rule_on(c: Ocean, side: str, ruling: Referee) -> None:
    id = ruling.unit
    if id in c.kit.counters and c.side(id) == side and c.counter(id).kind in (AIR, FREE_SEARCH):
        referee.require_arrived(c, id)
        _squadron(c, side, ruling)
    else:
        for gone in referee.rule_on(c, side, ruling):
            for aboard in [name for name, s in c.state.squadrons.items() if s.home == gone]:
                _stand_down(c, aboard)


def _stand_down(c: Ocean, id: str) -> None:
    c.state.squadrons[id] = Squadron(0)
    c.state.raids = [raid for raid in c.state.raids if id not in raid.units]


def _squadron(c: Ocean, side: str, ruling: Referee) -> None:
    id, hex, full = ruling.unit, ruling.hex, c.counter(ruling.unit).values["steps"]
    squadron = c.state.squadrons.setdefault(id, Squadron(0))
    if bool(squadron.home) == (ruling.deed == "add"):
        raise IllegalAction(f"{c.name(id)} is {'' if squadron.home else 'not '}in play.", RULE)
    if ruling.deed == "remove":
        _stand_down(c, id)
    elif ruling.deed == "flip":
        squadron.steps = squadron.steps - 1 or full
    else:
        decks = (
            s for force in c.afloat_at(side, hex) for s in c.ships(force) if c.value(s, "hangar")
        )
        if not (home := hex if c.owns(side, hex) else next(decks, "")):
            raise IllegalAction(f"You have no base or deck at {c.board.name(hex)}.", RULE)
        squadron.home, squadron.steps = home, squadron.steps or full
