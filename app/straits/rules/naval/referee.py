"""The referee's hand on one side's counters. Nothing that it does scores."""

from typing import Any

from straits.rules.core.actions import Referee
from straits.rules.core.errors import IllegalAction
from straits.rules.core.referee import RULE
from straits.rules.naval.fleets import Fleets, flies
from straits.rules.naval.state import Force, Ship, Squadron


def rule_on(c: Fleets[Any], side: str, ruling: Referee) -> None:
    id = ruling.unit
    if id in c.kit.counters and c.side(id) == side and flies(c.counter(id)):
        _require_arrived(c, id)
        _squadron(c, side, ruling)
    else:
        for gone in _ships(c, side, ruling):
            for aboard in [name for name, s in c.state.squadrons.items() if s.home == gone]:
                _stand_down(c, aboard)


def _stand_down(c: Fleets[Any], id: str) -> None:
    c.state.squadrons[id] = Squadron(0)
    c.call_off(id)


def _squadron(c: Fleets[Any], side: str, ruling: Referee) -> None:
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


def _require_arrived(c: Fleets[Any], id: str) -> None:
    if c.kit.placement(id).turn > c.state.turn:
        raise IllegalAction(f"{c.name(id)} has still to arrive.", RULE)


def _ships(c: Fleets[Any], side: str, ruling: Referee) -> list[str]:
    """Returns the ships that it has removed."""
    id, deed = ruling.unit, ruling.deed
    if deed in ("move", "add") and ruling.hex not in c.board.sea:
        raise IllegalAction(f"{c.board.name(ruling.hex)} is not sea.", RULE)
    if deed == "add":
        _launch(c, side, id, ruling.hex)
        return []
    ships = list(c.ships(id)) if id in c.forces(side) else [id]
    c.own_ships(side, ships)
    if deed == "remove":
        c.enrol(ships, "")
        for ship in ships:
            c.state.ships[ship].steps = 0
        return ships
    if deed == "flip":
        ship = c.state.ships[ships[0]]
        if ships != [id] or ship.counter != id or c.counter(id).values["steps"] < 2:
            raise IllegalAction("Only a ship of two steps or more can be flipped.", RULE)
        ship.steps = ship.steps - 1 or c.counter(id).values["steps"]
    elif ships == [id]:
        _sail_alone(c, side, id, ruling.hex)
    else:
        force = c.state.forces[id]
        force.hex, force.course, force.wake, force.berthed = ruling.hex, [], [], False
    return []


def _launch(c: Fleets[Any], side: str, id: str, hex: str) -> None:
    counter, ship = c.kit.counters.get(id), c.state.ships.get(id)
    if (
        counter is None
        or counter.side != side
        or "speed" not in counter.values
        or (ship and ship.force)
    ):
        raise IllegalAction(f"You have no ship {id!r} out of play.", RULE)
    _require_arrived(c, id)
    c.state.ships[id] = Ship(id, counter.values["steps"])
    _sail_alone(c, side, id, hex)


def _sail_alone(c: Fleets[Any], side: str, ship: str, hex: str) -> None:
    id = f"{side[0]}{c.serial(side, 'force')}"
    c.state.forces[id] = Force(side, c.name(ship), hex)
    c.enrol([ship], id)
