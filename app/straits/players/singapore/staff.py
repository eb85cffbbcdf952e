"""A general's own copy of the position, on which he tries out his orders."""

import random
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto

from straits.players.player import Advice
from straits.players.singapore.roads import FAR, roads_of
from straits.rules.core.components import Kit
from straits.rules.core.errors import IllegalAction
from straits.rules.singapore import movement, stacking, transport
from straits.rules.singapore.actions import Move
from straits.rules.singapore.campaign import Campaign
from straits.rules.singapore.marching import Journey, marches
from straits.rules.singapore.party import Party, halted
from straits.rules.singapore.state import ENEMY, JAPAN, State


class Plan(Enum):
    SOUND = auto()
    FORTRESS = auto()
    """Run everything to Singapore at once."""
    STAND_FAST = auto()
    """Never give up a hex."""


class Staff:
    def __init__(self, kit: Kit, side: str, seed: str, plan: Plan) -> None:
        self.c = Campaign(kit)
        self.side, self.enemy, self.plan = side, ENEMY[side], plan
        self.roads = roads_of(kit)
        self.whim = random.Random(seed)
        self.singapore = self.c.tables.sites.singapore

    def study(self, position: State) -> None:
        """Takes a copy, since a view may be on the screen while orders are tried out."""
        self.c.state = position.copy()
        self.c.log.clear()
        self.c.forget()

    def depth(self, hex: str) -> float:
        """How far a hex is from Singapore."""
        return self.roads.cost(hex, self.singapore)

    def front(self) -> float:
        """The depth of the leading Japanese unit."""
        return min(map(self.depth, self.c.stacks(JAPAN)), default=FAR)

    def on_island(self, hex: str) -> bool:
        hexes = self.c.board.spec.hexes
        return hexes[hex].region == hexes[self.singapore].region

    def strength(self, units: Iterable[str], value: str) -> int:
        return sum(self.c.value(unit, value) for unit in units)


class Orders:
    """Where each unit that has not yet moved is to go."""

    def __init__(self, staff: Staff) -> None:
        self.c = c = staff.c
        self.side = staff.side
        units = [unit for stack in c.stacks(self.side).values() for unit in stack]
        self.free = [u for u in units if not c.state.units[u].spent and not halted(c, u)]
        self.stacks: dict[str, list[str]] = {}
        """As they will be, counting only the units that have their orders."""
        for unit in (unit for unit in units if unit not in self.free):
            self.stacks.setdefault(c.hex(unit), []).append(unit)
        self._given: dict[str, tuple[str, str, str]] = {}
        self._reach: dict[tuple[str, int, str], dict[str, Journey]] = {}
        self._rides = {"rail": 0, "boat": 0}

    def reach(self, unit: str) -> dict[str, Journey]:
        """Its own hex included. Like units in one hex share the answer."""
        party = Party.of(self.c, [unit])
        key = party.hex, party.left, self.c.counters[unit].kind
        if key not in self._reach:
            rides = transport.by_boat(party) | transport.by_rail(party)
            self._reach[key] = rides | marches(party) | {party.hex: Journey((party.hex,), 0)}
        return self._reach[key]

    def can_go(self, unit: str, hex: str, journey: Journey | None) -> bool:
        if journey is None:
            return False
        if journey.by != "land":
            tables = self.c.tables
            limit = (
                tables.boats.units
                if journey.by == "boat"
                else tables.movement.rail_units[self.side]
            )
            if self._rides[journey.by] + self.c.used(self.side, journey.by) >= limit:
                return False
        return hex not in self.stacks or not stacking.excess(self.c, [unit, *self.stacks[hex]])

    def send(self, unit: str, hex: str, reason: str) -> None:
        by = self.reach(unit)[hex].by
        self._rides[by] = self._rides.get(by, 0) + 1
        self.free.remove(unit)
        self.stacks.setdefault(hex, []).append(unit)
        self._given[unit] = hex, by, reason

    def moves(self) -> Iterator[Advice]:
        """Legal moves in a workable order. A unit that is blocked twice stays where it is."""
        groups: dict[tuple[str, str, str, str], list[str]] = {}
        for unit, (hex, by, reason) in self._given.items():
            if hex != self.c.hex(unit):
                groups.setdefault((self.c.hex(unit), hex, by, reason), []).append(unit)
        blocked = []
        for (_, hex, by, reason), units in groups.items():
            if self._try(units, hex, by):
                yield Advice(Move(tuple(units), (hex,), by), reason)
            else:
                blocked += [(unit, hex, by, reason) for unit in units]
        for unit, hex, by, reason in blocked:
            if self._try([unit], hex, by):
                yield Advice(Move((unit,), (hex,), by), reason)

    def _try(self, units: Sequence[str], hex: str, by: str) -> bool:
        c = self.c
        try:
            journey = movement.plan(c, self.side, Move(tuple(units), (hex,), by))
        except IllegalAction:
            return False
        c.put(units, hex)
        c.use(self.side, by, len(units))
        c.state.control.update({h: self.side for h in journey.hexes if h in c.state.control})
        for unit in units:
            c.state.units[unit].spent += journey.cost
        return True
