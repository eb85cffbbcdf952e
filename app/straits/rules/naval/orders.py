"""Orders that any sea game gives: courses, and the forming of forces."""

from typing import Any

from straits.rules.core.actions import Action
from straits.rules.core.errors import IllegalAction
from straits.rules.naval.fleets import Fleets
from straits.rules.naval.state import SUBMARINE, Force

NEW = "new"
MAX_WAYPOINTS = 24


class Select(Action, frozen=True):
    """Narrows the list of actions to those of one force or squadron."""

    verb = "select"
    unit: str


class Course(Action, frozen=True):
    """With no waypoints, the force stops."""

    verb = "course"
    force: str
    waypoints: tuple[str, ...] = ()


class Standing(Action, frozen=True):
    verb = "order"
    force: str
    order: str
    value: str


class Assign(Action, frozen=True):
    """To another force in their hex, or to a new one."""

    verb = "assign"
    ships: tuple[str, ...]
    force: str = NEW


def route_of(c: Fleets[Any], side: str, course: Course, rule: str) -> list[str]:
    """The hexes that a course enters, or IllegalAction."""
    start = c.own_force(side, course.force).hex
    if len(course.waypoints) > MAX_WAYPOINTS:
        raise IllegalAction(f"A course has at most {MAX_WAYPOINTS} waypoints.", rule)
    for hex in course.waypoints:
        c.require_hex(hex)
        if hex not in c.seas.distances(start):
            raise IllegalAction(f"No ship can sail from {start} to {c.board.name(hex)}.", rule)
    return c.seas.route(start, course.waypoints)


def assign(c: Fleets[Any], side: str, action: Assign, rule: str) -> str:
    """Moves ships between forces, and returns the one that they are now in."""
    c.own_ships(side, action.ships)
    old: list[Force] = [c.state.forces[c.state.ships[ship].force] for ship in action.ships]
    fresh = action.force == NEW
    into = old[0] if fresh else c.own_force(side, action.force)
    if any(force.hex != into.hex for force in old):
        raise IllegalAction("Forces split and join only within one hex.", rule)
    company = [*action.ships, *(() if fresh else c.ships(action.force))]
    if len({c.type(ship) == SUBMARINE for ship in company}) > 1:
        raise IllegalAction("Submarines and surface ships do not sail in one force.", rule)
    id = action.force
    if fresh:
        number = c.serial(side, "force")
        id = f"{side[0]}{number}"
        c.state.forces[id] = Force(
            side, f"Force {number}", into.hex, [], dict(into.orders), list(into.wake), into.berthed
        )
    for shadower in c.state.forces.values():
        # Or a force could shake off its shadower by changing its name.
        if shadower.shadowing in c.state.forces and c.flagship(shadower.shadowing) in action.ships:
            shadower.shadowing = id
    c.enrol(action.ships, id)
    return id
