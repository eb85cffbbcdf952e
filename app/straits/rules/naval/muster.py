"""A setup's ships and squadrons: how they come into play, and what can be wrong with them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from straits.rules.core.errors import Fault
from straits.rules.core.views import UnitView
from straits.rules.naval.fleets import Fleets, flies, force_id
from straits.rules.naval.state import SUBMARINE, Force, Ship, Squadron


def enlist(c: Fleets[Any], units: Iterable[str]) -> None:
    """Enters units in the state, not yet on the chart."""
    for id in units:
        counter = c.kit.counters[id]
        steps = counter.values["steps"] - c.kit.placement(id).lost
        if flies(counter):
            c.state.squadrons[id] = Squadron(steps)
        else:
            c.state.ships[id] = Ship(id, steps)
    c.forget()


def house(c: Fleets[Any], side: str) -> None:
    """Brings in the squadrons that are due this turn."""
    turn, first = c.state.turn, c.kit.setup.first_turn
    for id, squadron in c.state.squadrons.items():
        placement = c.kit.placement(id)
        if c.side(id) == side and max(placement.turn, first) == turn:
            sunk = placement.at in c.state.ships and not c.state.ships[placement.at].steps
            squadron.home, squadron.steps = ("", 0) if sunk else (placement.at, squadron.steps)


def force_name(c: Fleets[Any], ship: str) -> str:
    """A ship that the setup puts in no force sails alone."""
    return c.kit.placements[ship].force or c.name(ship)


def groups(c: Fleets[Any], side: str, turn: int | None = None) -> list[tuple[str, ...]]:
    """The ships of each of a side's forces in the setup: all, or those that arrive on a turn."""
    found: dict[str, list[str]] = {}
    for id, placement in c.kit.placements.items():
        due = turn in (None, max(placement.turn, c.kit.setup.first_turn))
        if id in c.state.ships and c.side(id) == side and due:
            found.setdefault(force_id(side, force_name(c, id)), []).append(id)
    return [tuple(ships) for ships in found.values()]


def commission(
    c: Fleets[Any], ships: tuple[str, ...], hex: str, courses: Mapping[str, str]
) -> Force:
    """Puts a force of the setup on the chart. `courses` gives first waypoints, by its name."""
    side, name = c.side(ships[0]), force_name(c, ships[0])
    course = [to for to in courses.get(name, "").split() if to in c.seas.distances(hex)]
    id = force_id(side, name)
    force = c.state.forces[id] = Force(side, name, hex, course, berthed=c.is_home_port(side, hex))
    c.enrol(ships, id)
    return force


def unit_faults(c: Fleets[Any], rule: str) -> Iterator[Fault]:
    for id, placement in c.kit.placements.items():
        if placement.lost >= c.counter(id).values["steps"]:
            yield Fault(f"{c.name(id)} has lost all its steps.", rule, unit=id)
        if placement.turn > c.kit.setup.last_turn:
            yield Fault(f"{c.name(id)} arrives after the last turn.", rule, unit=id)
        if placement.optional or placement.leaves:
            yield Fault(
                f"{c.name(id)}: this game has no optional or withdrawn units.", rule, unit=id
            )


def force_faults(
    c: Fleets[Any], ships: tuple[str, ...], set_up: str, forces: str, movement: str
) -> Iterator[Fault]:
    """The last three are the game's rule ids."""
    first, name = c.kit.placements[ships[0]], force_name(c, ships[0])
    hexes = c.kit.hexes(first.at)
    where = hexes[0] if hexes else ""
    for ship in ships:
        if (c.kit.placements[ship].at, c.kit.placements[ship].turn) != (first.at, first.turn):
            yield Fault(f"{c.name(ship)} is not with the rest of {name}.", forces, where, ship)
    if len({c.type(ship) == SUBMARINE for ship in ships}) > 1:
        yield Fault(f"{name} mixes submarines and surface ships.", forces, where, ships[0])
    if not hexes or not all(c.kit.hexes(word) for word in first.at.split()):
        text = f"{name} is placed at {first.at!r}, which is no hex or zone."
        yield Fault(text, set_up, where, ships[0])
    elif c.board.sea.isdisjoint(hexes):
        yield Fault(f"{name} is on land at {c.board.name(where)}.", movement, where, ships[0])


def state_faults(c: Fleets[Any]) -> list[Fault]:
    state, faults = c.state, []
    if not c.kit.setup.first_turn <= state.turn <= c.kit.setup.last_turn:
        faults.append(Fault(f"Turn {state.turn} is not on the turn track."))
    for id, ship in state.ships.items():
        force = state.forces.get(ship.force)
        if not 0 <= ship.steps <= c.counter(id).values["steps"] or (ship.force and not ship.steps):
            faults.append(Fault(f"{c.name(id)} has the wrong number of steps.", unit=id))
        elif ship.force and (force is None or force.side != c.side(id)):
            faults.append(Fault(f"{c.name(id)} is in no proper force.", unit=id))
    for id, force in state.forces.items():
        if force.hex not in c.board.sea or not c.ships(id):
            faults.append(Fault(f"{force.name} is aground or empty."))
        elif not c.seas.distances(force.hex).keys() >= set(force.course):
            faults.append(Fault(f"{force.name} has an impossible course."))
    for id, squadron in state.squadrons.items():
        housed = squadron.home in ("", *state.ships) or c.owns(c.side(id), squadron.home)
        if not housed or squadron.steps < 0 or (squadron.home and not squadron.steps):
            faults.append(Fault(f"{c.name(id)} has no proper home or strength.", unit=id))
    return faults


def pose(c: Fleets[Any], units: Iterable[UnitView]) -> None:
    """Each ship is a force of its own, since only where it lies matters here."""
    state = c.state
    for unit in units:
        if unit.hex and (placement := c.kit.placements.get(unit.id)):
            counter = c.kit.counters[unit.id]
            steps = counter.values.get("steps", 0) - placement.lost
            if "speed" in counter.values:
                state.ships[unit.id] = Ship(unit.id, steps, force=unit.id)
                state.forces[unit.id] = Force(unit.side, unit.name, unit.hex)
            elif flies(counter):
                state.squadrons[unit.id] = Squadron(steps, home=placement.at)
    c.forget()
