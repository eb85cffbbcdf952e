"""Sums up forces for the computer's scripts, and gives the orders that both sides use."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from straits.ai.player import Advice
from straits.games.leyte.rules import attack_table, movement
from straits.games.leyte.rules.context import LeyteContext
from straits.games.leyte.rules.state import CARRIERS, TRANSPORT
from straits.rules.naval.orders import SetCourse
from straits.rules.naval.state import SUBMARINE

FAR = 99
"""The distance to a hex that cannot be reached by sea."""
_TOUGHNESS = {"giant": 1.5, "battleship": 1.0, "cruiser": 0.8}
"""How long a step lasts under gunfire, against a battleship's."""
_FRAIL = 0.5


class Strength(NamedTuple):
    """Estimates what some ships are worth in a surface battle."""

    guns: float = 0
    """The steps that they take from battleships in a round."""
    hull: float = 0
    """The steps of those that are armed, allowing for armour."""

    @property
    def rating(self) -> float:
        """Gives one number, which is equal for two fleets that are evenly matched."""
        return float((self.guns * self.hull) ** 0.5)

    def share(self, chance: float) -> "Strength":
        return Strength(self.guns * chance, self.hull * chance)


def total(strengths: Iterable[Strength]) -> Strength:
    guns = hull = 0.0
    for each in strengths:
        guns, hull = guns + each.guns, hull + each.hull
    return Strength(guns, hull)


def strength_of(ctx: LeyteContext, ship: str) -> Strength:
    if not (weapon := attack_table.weapon(ctx, ship)):
        return Strength()
    line, column = ctx.tables.weapons[weapon].battleship, attack_table.column(ctx, ship)
    return _strength(line, column, ctx.state.ships[ship].steps)


@lru_cache(maxsize=256)
def _strength(line: str, column: str, steps: int) -> Strength:
    results = attack_table.results_by_face(line, bonus=False)
    guns = fsum(attack_table.mean_steps_taken(left, results) for left in (1, 2)) / 2
    return Strength(guns, steps * _TOUGHNESS.get(column, _FRAIL))


def steps_a_strike(ctx: LeyteContext, unit: str) -> float:
    """Returns the steps that an air unit is expected to take from an undamaged battleship."""
    line = ctx.tables.weapons[attack_table.weapon(ctx, unit)].battleship
    return attack_table.mean_steps_taken(2, attack_table.results_by_face(line, bonus=False))


class Fleet:
    """Sums up one force as it stands."""

    def __init__(self, ctx: LeyteContext, id: str) -> None:
        force = ctx.state.forces[id]
        self.id, self.hex, self.course, self.ships = id, force.hex, force.course, ctx.ships(id)
        self.types = {ctx.type(ship) for ship in self.ships}
        self.submarine = SUBMARINE in self.types
        self.has_carriers = not self.types.isdisjoint(CARRIERS)
        self.has_transports = TRANSPORT in self.types
        self.damaged = tuple(ship for ship in self.ships if ctx.damaged(ship))
        self.crippled = len(self.damaged) == len(self.ships)
        armed = () if self.submarine else self.ships
        self.strength = total(strength_of(ctx, ship) for ship in armed)
        self._ctx, self._paces = ctx, movement.paces(ctx, id)

    def can_move(self, turn: int, impulse: int) -> bool:
        return all(movement.is_scheduled(self._ctx, pace, turn, impulse) for pace in self._paces)

    def moves(self, turn: int) -> int:
        """Counts the hexes that it can sail in a turn, or in what is left of the present one."""
        state = self._ctx.state
        first = state.impulse if turn == state.turn else 0
        left = (n for n in movement.impulses(self._ctx, turn) if n >= first)
        return sum(self.can_move(turn, impulse) for impulse in left)


def fleets_of(ctx: LeyteContext, side: str) -> list[Fleet]:
    return [Fleet(ctx, id) for id in ctx.forces(side)]


def sea_distance(ctx: LeyteContext, start: str, goal: str) -> int:
    return ctx.sea_routes.distances(goal).get(start, FAR)


def steer(ctx: LeyteContext, fleet: Fleet, waypoints: Iterable[str], why: str) -> Iterator[Advice]:
    """Yields an order for a course, unless the force has that course or cannot sail it."""
    course: list[str] = []
    for hex in waypoints:
        if hex != (course[-1] if course else fleet.hex):
            course.append(hex)
    if course != fleet.course and all(sea_distance(ctx, fleet.hex, hex) < FAR for hex in course):
        yield Advice(SetCourse(fleet.id, tuple(course)), why)


def dusks_left(ctx: LeyteContext) -> int:
    """Counts the days whose afternoon is not over."""
    return (ctx.data.setup.last_turn + 1) // 2 - ctx.state.turn // 2
