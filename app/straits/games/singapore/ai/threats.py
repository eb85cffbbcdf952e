"""Works out, for the Commonwealth, where Japan can go next and which hexes it can cut off."""

from collections.abc import Collection, Mapping, Sequence, Set
from functools import cached_property
from heapq import heapify, heappop, heappush
from math import ceil
from typing import NamedTuple

from straits.games.singapore.ai.context import SingaporeAiContext
from straits.games.singapore.ai.distances import FAR
from straits.games.singapore.ai.prospects import OPEN_RETREAT, likely_die, most_air_support
from straits.games.singapore.rules import sequence
from straits.games.singapore.rules.arrivals import entry_hexes
from straits.games.singapore.rules.lookups import STRAIT
from straits.games.singapore.rules.state import ARMOUR, COMMONWEALTH, JAPAN

_ENEMY_PACE, _OWN_PACE = 4.5, 5
"""The movement points that Japan gains in a turn against opposition, and that we retire."""
_STRONG, _LONE_PACE = 10, 3
"""A column with less attack strength than this is expected to gain only so much."""
_COLUMN = 3
"""Stacks this many movement points apart, or fewer, are one column."""
_OVERWHELMING, _PUSHED = 1.5, 3
"""At these odds the enemy is expected to get so many movement points past a line in a turn."""
_UNBLOCKED = 5
"""How far a column is expected to get if no line has been set against it yet."""
_ATTACK_A_HEX, _ISLAND_ATTACK = 30, 40
"""The most strength that is expected from one hex, and in an attack on the island's line."""
_HORIZON = 10
"""How many movement points of the enemy's way are considered for a line."""
_ZONE_DELAY, _STACK_DELAY, _DEFENCE_DELAY = 1.5, 2, 0.3
"""What the enemy loses by a zone of control, a stack and each point of its defence."""


class Exposure(NamedTuple):
    """Describes the attack that Japan could make on a hex."""

    strength: int
    die: int
    room: int
    """How far the defenders could retreat."""


class Threats:
    """Holds the Japanese stacks, and the landings that can come next turn, as they stand."""

    def __init__(self, ai: SingaporeAiContext) -> None:
        self._ai, ctx = ai, ai.ctx
        self.new_turn = not sequence.has_round_after(ctx)
        """Whether Japan's next move is the first of a turn."""
        self.units = {
            hex: units
            for hex, units in ctx.stacks(JAPAN).items()
            if self.new_turn or hex in ai.map.inset
        }
        self.landings = self._landings() if self.new_turn else {}
        self.units |= self.landings
        self.attack = {hex: ai.strength(units, "attack") for hex, units in self.units.items()}
        self.tanks = {
            hex
            for hex, units in self.units.items()
            if any(ctx.counters[unit].kind == ARMOUR for unit in units)
        }
        fastest = max((ctx.value(u, "movement") for s in self.units.values() for u in s), default=0)
        self.allowance = fastest if self.new_turn else ctx.tables.movement.assault_round
        self._near: dict[str, list[str]] = {}
        self._attacks: dict[tuple[str, ...], tuple[int, int]] = {}
        self.columns: list[str] = []
        """The leading hex of each column, the most dangerous first."""
        self._arrivals: dict[str, dict[str, int]] = {}
        """By hex and then by each column whose road it is on, in how many turns that comes."""
        led: set[str] = set()
        for hex in sorted(self.attack, key=lambda h: (h in self.landings, ai.depth[h])):
            if hex not in led:
                self.columns.append(hex)
                self.expect(hex, ctx.occupied(COMMONWEALTH), _UNBLOCKED)
                led |= {near for near, cost in ai.map.nearby(hex).items() if cost <= _COLUMN}

    def _landings(self) -> dict[str, list[str]]:
        ai, ctx, turn = self._ai, self._ai.ctx, self._ai.ctx.state.turn + 1
        front = ai.front()
        landings: dict[str, list[str]] = {}
        for unit in ctx.units(JAPAN, "waiting"):
            placement = ctx.data.placement(unit)
            if placement.turn <= turn and placement.by == "sea" and not ctx.is_air(unit):
                for hex in entry_hexes(ctx, placement, turn):
                    matters = ai.depth[hex] < front + _ENEMY_PACE or ai.place_worth(hex)
                    if matters and hex not in ctx.occupied(JAPAN):
                        landings.setdefault(hex, []).append(unit)
        return landings

    def near(self, hex: str) -> list[str]:
        """Returns the threats that could be next to a hex after one move over an empty map."""
        if hex not in self._near:
            most = self.allowance + self._ai.ctx.ground[hex].cost + 1
            costs = self._ai.map.nearby(hex)
            self._near[hex] = [at for at in costs if at in self.attack and costs[at] <= most]
        return self._near[hex]

    def exposure(self, hex: str, posts: Sequence[str], held: Set[str]) -> Exposure:
        """Describes an attack on a hex from `posts`, while our stacks are in the hexes `held`."""
        ai, key = self._ai, (hex, *posts)
        if key not in self._attacks:
            self._attacks[key] = self._attack(hex, posts)
        zones = ai.map.zones
        retreats = hex != ai.singapore and any(
            to in held or (to not in posts and zones[to].isdisjoint(posts)) for to in zones[hex]
        )
        return Exposure(*self._attacks[key], OPEN_RETREAT * retreats)

    def _attack(self, hex: str, posts: Sequence[str]) -> tuple[int, int]:
        ai, ctx, near = self._ai, self._ai.ctx, self.near(hex)
        strength = sum(map(self.attack.__getitem__, near)) or _ATTACK_A_HEX
        strength = min(strength, _ATTACK_A_HEX * max(1, len(posts)))
        if hex in ai.map.island and hex != ai.singapore:
            strength = min(strength, _ISLAND_ATTACK)
        strength += most_air_support(ctx, JAPAN, hex, "attack") // 2
        dry = not all(ctx.crossings[hex][post].feature for post in posts)
        tanks = dry and not self.tanks.isdisjoint(near)
        return strength, likely_die(ctx, JAPAN, hex, posts, tanks)

    @cached_property
    def boat_landings(self) -> Set[str]:
        ctx, boats = self._ai.ctx, self._ai.ctx.tables.boats
        if not (self.new_turn and boats.units) or ctx.state.control[boats.found_at] != JAPAN:
            return set()
        ports = [hex for hex in boats.coast if hex in ctx.occupied(JAPAN)]
        near = ctx.board.distance
        return {hex for hex in boats.coast for port in ports if near(port, hex) <= boats.range}

    def reach(self, starts: Collection[str], held: Set[str], zone: Set[str]) -> Set[str]:
        """Returns the hexes that infantry can enter from `starts`, past our stacks and zones."""
        ctx, steps, limit = self._ai.ctx, self._ai.map.steps, self.allowance
        zone, shores = zone - ctx.infiltration_hexes, self._ai.map.shores
        costs = {hex: 0 for hex in starts if hex not in held}
        queue = [(0, hex) for hex in costs]
        heapify(queue)
        while queue:
            cost, hex = heappop(queue)
            leaving = hex in zone
            if cost > costs[hex] or (cost and leaving):
                continue
            for to, step in steps[hex]:
                total = cost + step + leaving
                if hex in shores and ctx.needs_boats(crossing := ctx.crossings[hex][to]):
                    total = limit + cost if crossing.feature == STRAIT else total
                elif not cost:
                    total = min(total, limit)
                barred = to in held or (leaving and to in zone)
                if not barred and total < costs.get(to, limit + 1):
                    costs[to] = total
                    heappush(queue, (total, to))
        return costs.keys()

    def way(self, start: str, defences: Mapping[str, int], zone: Set[str]) -> list[str]:
        """Returns the start of the enemy's best way to Singapore, through or round our stacks."""
        steps, depth = self._ai.map.steps, self._ai.depth
        goal = max(0, depth[start] - _HORIZON)
        came_from, queue = dict[str, str](), [(0.0, 0.0, start, "")]
        hex = start
        while queue and depth[hex] > goal and depth[start] < FAR:
            _, cost, next_hex, before = heappop(queue)
            if next_hex in came_from:
                continue
            hex, came_from[next_hex] = next_hex, before
            for to, step in steps[hex]:
                if to not in came_from:
                    total = cost + step
                    if to in defences:
                        total += _STACK_DELAY + _DEFENCE_DELAY * defences[to]
                    elif to in zone:
                        total += _ZONE_DELAY * (1 + (hex in zone))
                    heappush(queue, (total + depth[to], total, to, hex))
        way = [hex]
        while before := came_from.get(way[-1], ""):
            way.append(before)
        return way[::-1]

    def expect(self, column: str, ours: Mapping[str, Sequence[str]], most: int) -> None:
        """Reckons how far a column gets next turn, against our stacks and within `most` points."""
        ai, road, depth = self._ai, self._ai.map.road(column), self._ai.depth
        attack = sum(self.attack.get(hex, 0) for hex in (column, *ai.map.zones[column]))
        pace = _ENEMY_PACE if attack >= _STRONG else _LONE_PACE
        end = depth[column] - most
        if line := next((hex for hex in road if hex in ours), ""):
            stronger = attack >= _OVERWHELMING * ai.strength(ours[line], "defence")
            end = max(end, depth[line] - _PUSHED if stronger else depth[line] + 1)
        for hex in road:
            turns = 1 + max(0, ceil((end - depth[hex]) / pace))
            self._arrivals.setdefault(hex, {})[column] = turns

    def comes_to(self, hex: str) -> bool:
        """Tells whether a column is expected at a hex next turn."""
        return 1 in self._arrivals.get(hex, {}).values()

    def cuts_off(self, hex: str) -> bool:
        """Tells whether a column can be on the road behind a hex before a unit there is past."""
        home, island = self._ai.map.home, self._ai.map.island
        through = self._arrivals.get(hex, {})
        for behind in home.road(hex)[1:]:
            if behind in island:
                break
            walk = home.depth[hex] - home.depth[behind]
            for column, turns in self._arrivals.get(behind, {}).items():
                if column not in through and walk > _OWN_PACE * (turns - 1):
                    return True
        return False
