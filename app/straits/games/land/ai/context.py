"""What the computer player plans with: the worth of units and hexes, and where it is going."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, lru_cache
from math import fsum
from statistics import fmean

from straits.ai.land.context import LandAiContext
from straits.ai.land.distances import costs_from
from straits.games.land.ai.plans import Plan
from straits.games.land.rules.context import CustomContext
from straits.games.land.rules.state import SIDES
from straits.games.land.rules.tables import Hexside, Terrain
from straits.rules.engine.components import GameData
from straits.rules.land.actions import AttackHex

FAR = 999.0
_LONGEST_THREAT = 8
"""The most hexes from which an enemy is reckoned to come and attack in one turn."""
_SHIFT_WORTH, _DIE_WORTH = 1.35, 1.15
"""What a column, or a point on the roll, is reckoned to multiply a defence by."""


def _cover(row: Terrain | Hexside) -> float:
    return float(row.defence * _SHIFT_WORTH**-row.shift * _DIE_WORTH ** abs(row.die))


class CustomAiContext(LandAiContext[CustomContext]):
    """Weighs a position in victory points, counting what units may yet earn as well."""

    def __init__(self, data: GameData, side: str, seed: str) -> None:
        super().__init__(ctx := CustomContext(data), side, seed)
        troops = [id for id in data.placements if not ctx.is_air(id)]
        self._usual_strength = max(1.0, fmean([self._printed(id) for id in troops] or [1]))
        stake = sum(max(each.first, each.second) for each in ctx.terms.objectives.values())
        prices = fmean(ctx.terms[each].step_points + ctx.terms[each].unit_points for each in SIDES)
        self.usual_worth = max(1.0, 1.5 * prices, 2 * stake / max(1, len(troops)))
        """The points that an ordinary unit may yet earn or save."""
        self.game_worth = 10 * self.usual_worth + stake
        """What winning at once is reckoned to be worth."""
        guns = (ctx.counters[id] for id in troops if ctx.kind(id).role == "artillery")
        ranges = (counter.values["range"] for counter in guns if counter.side == side)
        self.longest_range = min(_LONGEST_THREAT, max(ranges, default=0))
        self.attack_plans: dict[object, tuple[float, AttackHex]] = {}
        """The attacks weighed in this phase, by all that each depends on."""
        self.plan = Plan()
        self.promised: dict[str, str] = {}
        """By unit, the hex that it has moved up to attack in this turn."""
        self._step_worths: dict[str, float] = {}
        self._to_goals: dict[str, dict[str, float]] = {}

    def _printed(self, unit: str) -> int:
        values = self.ctx.counters[unit].values
        return values["attack"] + values["defence"]

    def begin_turn(self, plan: Plan) -> None:
        self.plan, self.promised = plan, {}
        self.random.seed(plan.seed or self.random.random())
        self.reconsider()

    def reconsider(self) -> None:
        """Drops what has been weighed, which is otherwise kept from one question to the next."""
        self._to_goals, self._step_worths, self.attack_plans = {}, {}, {}
        for name in "threat", "pressing", "to_enemy", "goals":
            self.__dict__.pop(name, None)

    @contextmanager
    def supposing(self, hexes: Mapping[str, str]) -> Iterator[None]:
        """Has some of our units stand in other hexes for a while. The stacks do not follow."""
        units = self.ctx.state.units
        before = {unit: units[unit].hex for unit in hexes}
        for unit, hex in hexes.items():
            units[unit].hex = hex
        yield
        for unit, was in before.items():
            units[unit].hex = was

    @property
    def turns_left(self) -> int:
        return self.ctx.data.setup.last_turn - self.ctx.state.turn + 1

    def step_worth(self, unit: str) -> float:
        """Returns what the loss of one of a unit's steps costs its side."""
        if unit not in self._step_worths:
            self._step_worths[unit] = self._weigh_step(unit)
        return self._step_worths[unit]

    def _weigh_step(self, unit: str) -> float:
        ctx, side = self.ctx, self.ctx.side(unit)
        terms, limit = ctx.terms[ctx.opponent(side)], ctx.terms[side].loss_limit
        per_strength = terms.strength_points + (self.game_worth / limit if limit else 0)
        whole = terms.unit_points + per_strength * ctx.counters[unit].values["attack"]
        use = self.usual_worth * self.size(unit)
        whole += use * min(1, self.turns_left / 3)
        return terms.step_points + whole / ctx.full_steps(unit)

    def worth(self, units: Iterable[str]) -> float:
        return fsum(self.step_worth(unit) * self.ctx.steps(unit) for unit in units)

    def size(self, unit: str) -> float:
        """Returns how many ordinary units one is as strong as."""
        return self._printed(unit) / self._usual_strength

    def hex_worth(self, hex: str) -> float:
        """Returns the difference that it makes whether we or the enemy hold a hex."""
        if (objective := self.ctx.terms.objectives.get(hex)) is None:
            return 0
        turns = min(3, self.turns_left) if objective.each_turn else 1
        decisive = self.game_worth * (objective.wins_for != "nobody")
        return (objective.first + objective.second) * turns + decisive

    def cover(self, hex: str) -> float:
        """Returns about how many times stronger a defender is for a hex's terrain."""
        return _cover(self.ctx.ground.terrain[hex])

    @property
    def wants_exits(self) -> bool:
        terms = self.ctx.terms[self.side]
        return bool(self.ctx.exits[self.side] and (terms.exit_points or terms.exits_to_win))

    @cached_property
    def pressing(self) -> bool:
        """Tells whether we must act, since we would not win if nothing more changed hands."""
        if self.plan.presses is not None:
            return self.plan.presses
        lead, terms = self.lead(), self.ctx.terms
        return lead < terms.margin and not (lead > -terms.margin and terms.wins_ties == self.side)

    def lead(self) -> int:
        """Returns by how many points we would lead at the end, if nothing more changed hands."""
        ctx, state = self.ctx, self.ctx.state
        points = {side: sum(state.points.get(side, {}).values()) for side in SIDES}
        for hex, objective in () if state.result else ctx.terms.objectives.items():
            if side := state.control[hex]:
                points[side] += objective[side] * (self.turns_left if objective.each_turn else 1)
        return points[self.side] - points[self.enemy]

    def advantage_in_troops(self) -> float:
        """Returns the points that our troops may yet earn, less those that the enemy's may."""
        ctx, total = self.ctx, 0.0
        for side, sign in (self.side, 1), (self.enemy, -1):
            for unit in (unit for stack in ctx.occupied(side).values() for unit in stack):
                share = ctx.steps(unit) / ctx.full_steps(unit)
                total += sign * share * self.size(unit) / (1 + ctx.state.units[unit].unsupplied)
            if limit := ctx.terms[side].loss_limit:
                spent = ctx.state.strength_lost.get(side, 0) / limit
                total -= sign * spent * self.game_worth / self.usual_worth
        return total * self.usual_worth * min(1, self.turns_left / 3)

    @cached_property
    def threat(self) -> Counter[str]:
        """Gives the enemy strength that might attack each hex in his next turn."""
        ctx, found = self.ctx, Counter[str]()
        for hex, units in ctx.stacks(self.enemy).items():
            reach = min(_LONGEST_THREAT, 1 + max(ctx.value(unit, "movement") for unit in units))
            found.update(
                dict.fromkeys(ctx.board.within(hex, reach), self.strength(units, "attack"))
            )
        return found

    @cached_property
    def to_enemy(self) -> dict[str, float]:
        return self.distances(dict.fromkeys(self.ctx.stacks(self.enemy), 0.0))

    def cover_from_the_front(self, hex: str) -> float:
        """Returns `cover`, or that of the hexsides towards the enemy if all of them give more."""
        ground, gap = self.ctx.ground, self.to_enemy.get(hex, FAR)
        front = (x for x in ground.crossings[hex].values() if self.to_enemy.get(x.to, FAR) < gap)
        sides = (ground.features.get(crossing.hexside, {}).values() for crossing in front)
        least = min((max(map(_cover, rows), default=1.0) for rows in sides), default=1.0)
        return max(self.cover(hex), least) if least > 1 else self.cover(hex)

    @cached_property
    def goals(self) -> dict[str, float]:
        """Gives the hexes that our units make for, each with a handicap in movement points."""
        ctx, enemies = self.ctx, dict.fromkeys(self.ctx.stacks(self.enemy), 0.0)
        if self.plan.goal:
            return {self.plan.goal: 0}
        to_enemy, goals = self.to_enemy, dict[str, float]()
        for hex in filter(self.hex_worth, ctx.terms.objectives):
            if ctx.state.control[hex] != self.side:
                goals[hex] = 6.0 * (not self.pressing and hex in self.threat)
            elif not self.wants_exits:
                goals[hex] = to_enemy.get(hex, FAR * bool(enemies)) + 12 * self.pressing
        if self.wants_exits:
            goals |= dict.fromkeys(ctx.exits[self.side], 0.0)
        if self.pressing and not any(handicap == 0 for handicap in goals.values()):
            return goals | enemies
        if not goals and ctx.exits[self.enemy]:
            return {hex: to_enemy.get(hex, FAR) for hex in ctx.exits[self.enemy]}
        return goals

    def distance_to_goal(self, unit: str, hex: str) -> float:
        """Returns the movement points from a hex to the best goal, or 0 if there is none."""
        kind = self.ctx.counters[unit].kind if self.ctx.kind(unit).road_only else ""
        if kind not in self._to_goals:
            self._to_goals[kind] = self.distances(self.goals, kind)
        return self._to_goals[kind].get(hex, FAR) if self.goals else 0

    def distances(self, goals: Mapping[str, float], kind: str = "") -> dict[str, float]:
        """Returns the cost from each hex to the nearest goal, with nobody in the way."""
        return _distances(self.ctx.data, kind, *goals.items())


@lru_cache(maxsize=32)
def _distances(data: GameData, kind: str, *goals: tuple[str, float]) -> dict[str, float]:
    return costs_from(_ways_in(data, kind), dict(goals))


@lru_cache(maxsize=8)
def _ways_in(data: GameData, kind: str) -> dict[str, list[tuple[str, float]]]:
    """Returns by hex the neighbours from which a kind of unit can enter it, with the cost."""
    ctx, kinds = CustomContext(data), {kind} - {""}
    ways: dict[str, list[tuple[str, float]]] = {hex: [] for hex in ctx.crossings}
    for hex, crossings in ctx.crossings.items():
        for to, crossing in crossings.items():
            cost = ctx.terrain_cost("", kinds, crossing, to in ctx.roads.get(hex, ()))
            if isinstance(cost, int):
                ways[to].append((hex, cost / ctx.point))
    return ways
