"""Destroyers leaving their flotilla, and coming back to it."""

from itertools import count

from straits.rules.core.errors import IllegalAction
from straits.rules.indian_ocean.ocean import Ocean
from straits.rules.indian_ocean.state import DESTROYER, FLOTILLA
from straits.rules.naval.state import Ship

RULE = "ocean.flotillas"


def detach(c: Ocean, side: str, id: str) -> None:
    c.own_ships(side, [id])
    flotilla = c.state.ships[id]
    if c.type(id) != FLOTILLA or flotilla.steps < 2:
        raise IllegalAction("Only a flotilla of two or more detaches a destroyer.", RULE)
    flotilla.steps -= 1
    name = next(name for n in count(1) if (name := f"{id}+{n}") not in c.state.ships)
    c.state.ships[name] = Ship(id, 1, flotilla.force, flotilla.burnt, disturbed=flotilla.disturbed)
    c.forget()


def can_rejoin(c: Ocean, id: str) -> bool:
    ship = c.state.ships[id]
    return (
        c.type(id) == DESTROYER
        and ship.counter != id
        and c.state.ships[ship.counter].force == ship.force
    )


def rejoin(c: Ocean, side: str, id: str) -> None:
    c.own_ships(side, [id])
    if not can_rejoin(c, id):
        raise IllegalAction("A destroyer rejoins its own flotilla, in one force.", RULE)
    destroyer = c.state.ships.pop(id)
    flotilla = c.state.ships[destroyer.counter]
    flotilla.steps += 1
    flotilla.burnt = max(flotilla.burnt, destroyer.burnt)
    flotilla.disturbed = max(flotilla.disturbed, destroyer.disturbed)
    for squadron in c.state.squadrons.values():
        if squadron.home == id:
            squadron.home = destroyer.counter
    c.forget()
