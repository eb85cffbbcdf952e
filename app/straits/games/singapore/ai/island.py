"""Deploys the Commonwealth on the island, where the enemy can come from any side."""

from collections.abc import Mapping, Sequence, Set
from math import fsum
from typing import NamedTuple

from straits.ai.land.move_planner import MovePlanner
from straits.games.singapore.ai.context import SingaporeAiContext
from straits.games.singapore.ai.threats import Exposure, Threats
from straits.games.singapore.rules.state import JAPAN
from straits.rules.land import stacking

_DEEPEST = 2
"""How many more times the best hex that the enemy can enter is counted."""
_ATTACKS = 1, 0.8, 0.5, 0.25
"""The chance of the enemy's best attack, of his second best, and so on. The last goes on."""
_BREACH = 2
"""How many times its worth a hex counts for, when the enemy takes it by attack."""
_ASTRAY = 0.05
"""The cost of each step, for each point from it to Singapore."""
_VARIETY = 0.5
"""The most that chance adds to the worth of a move."""


class _Line(NamedTuple):
    """Holds what follows from holding a set of hexes, whatever units are in them."""

    cost: float
    """The worth of the hexes that the enemy could walk into."""
    reach: Set[str]
    exposed: Mapping[str, Exposure]


class IslandDefence:
    """Improves the deployment one unit at a time, by what the enemy could do against it."""

    def __init__(self, ai: SingaporeAiContext, planner: MovePlanner, threats: Threats) -> None:
        self._ai, self._planner, self._threats = ai, planner, threats
        ctx, island = ai.ctx, ai.map.island
        self._worth = {hex: ai.island_worth(hex) + ai.place_worth(hex) for hex in island}
        self._starts = [hex for hex in threats.attack if ai.faces_island(hex)]
        self._lines: dict[frozenset[str], _Line] = {}
        self._losses: dict[tuple[str, Exposure, int, int], float] = {}
        self._at = {unit: ctx.hex(unit) for unit in planner.free if ctx.hex(unit) in island}
        self._stacks = {hex: list(units) for hex, units in planner.stacks.items() if hex in island}
        for unit, hex in self._at.items():
            self._stacks.setdefault(hex, []).append(unit)
        units = [unit for stack in self._stacks.values() for unit in stack]
        self._defence = {unit: ctx.value(unit, "defence") for unit in units}
        self._steps = {unit: ctx.steps(unit) for unit in units}

    def deploy(self) -> None:
        """Gives orders to every unit on the island that has none."""
        ai, planner = self._ai, self._planner
        order = {u: ai.depth[hex] + 3 * ai.random.random() for u, hex in self._at.items()}
        for unit in sorted(order, key=order.__getitem__, reverse=True):
            self._improve(unit)
        exposed = self._line(self._stacks).exposed
        for unit, hex in sorted(self._at.items(), key=lambda at: at[1] != ai.ctx.hex(at[0])):
            name = ai.ctx.board.name(hex)
            reason = f"It holds the line at {name}." if hex in exposed else "It joins the reserve."
            planner.send(unit, hex if planner.can_go(unit, hex) else ai.ctx.hex(unit), reason)

    def _improve(self, unit: str) -> None:
        """Moves one unit to where it lowers the cost most."""
        ai, stacks, here = self._ai, self._stacks, self._at[unit]
        stacks[here].remove(unit)
        if not stacks[here]:
            del stacks[here]
        enemy, reach = self._line(stacks).reach, self._planner.reach(unit)
        open = [hex for hex in reach if hex in self._worth and reach[hex].by == "land"]
        gaps = sorted((hex for hex in open if hex in enemy), key=lambda hex: -self._worth[hex])
        joins = (hex for hex in open if hex in stacks)
        choices = here, *joins, *gaps[: ai.plan.gaps], min(open, key=ai.depth.__getitem__)
        costs = {}
        for hex in dict.fromkeys(choices):
            stack = [unit, *stacks.get(hex, ())]
            if hex == here or len(stack) == 1 or not stacking.excess(ai.ctx, stack):
                astray = _ASTRAY * self._steps[unit] * ai.depth[hex]
                chance = _VARIETY * (ai.random.random() if hex != here else 0.5)
                costs[hex] = self._cost(stacks | {hex: stack}) + astray - chance
        self._at[unit] = best = min(costs, key=costs.__getitem__)
        stacks.setdefault(best, []).append(unit)

    def _cost(self, stacks: Mapping[str, Sequence[str]]) -> float:
        """Returns what the enemy can be expected to gain against a deployment."""
        line, losses = self._line(stacks), []
        for hex, exposure in line.exposed.items():
            defence = sum(map(self._defence.__getitem__, stacks[hex]))
            key = hex, exposure, defence, sum(map(self._steps.__getitem__, stacks[hex]))
            if key not in self._losses:
                self._losses[key] = self._loss(*key)
            losses.append(self._losses[key])
        losses.sort(reverse=True)
        last = len(_ATTACKS) - 1
        return line.cost + fsum(loss * _ATTACKS[min(n, last)] for n, loss in enumerate(losses))

    def _loss(self, hex: str, attack: Exposure, defence: int, steps: int) -> float:
        """Returns the cost of an attack on a stack that retreats or stands, whichever is better."""
        ai, costs = self._ai, []
        for room in {attack.room, 0}:
            result = ai.prospects.of(attack.strength, defence, attack.die, steps, room)
            cost = _BREACH * self._worth[hex] * result.clears
            cost += result.defender_steps * ai.step_worth(ai.side)
            costs.append(cost - result.attacker_steps * ai.step_worth(JAPAN))
        return max(0, min(costs))

    def _line(self, stacks: Mapping[str, object]) -> _Line:
        if (held := frozenset(stacks)) not in self._lines:
            zone = set[str]().union(*map(self._ai.map.zones.__getitem__, held))
            reach = self._threats.reach(self._starts, held, zone)
            worths = sorted(self._worth[hex] for hex in reach if hex in self._worth)
            crossings = self._ai.ctx.crossings
            posts = {hex: [to for to in crossings[hex] if to in reach] for hex in stacks}
            exposed = {
                hex: self._threats.exposure(hex, at, held) for hex, at in posts.items() if at
            }
            cost = fsum(worths) + _DEEPEST * max(worths, default=0)
            self._lines[held] = _Line(cost, reach, exposed)
        return self._lines[held]
