"""What Singapore's computer player plans with: a copy of the position, and values in points."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from straits.ai.land.context import LandAiContext
from straits.ai.land.move_planner import MovePlanner
from straits.ai.player import Advice
from straits.games.singapore.ai.distances import FAR, distances
from straits.games.singapore.ai.plans import Plan
from straits.games.singapore.ai.prospects import Prospect, Prospects
from straits.games.singapore.rules.context import SingaporeContext
from straits.games.singapore.rules.movement import SingaporeMovement
from straits.games.singapore.rules.state import COMMONWEALTH, JAPAN, SingaporeState
from straits.rules.engine.components import GameData
from straits.rules.land.actions import Units
from straits.rules.land.odds import attack_strength

_ENEMY_STEP = 0.7
"""The worth of an enemy step, beyond the points that it scores."""
_PERIODS = 2
"""How many turns or rounds of a place's points hang on one fight for it."""
_RESERVOIRS = 3
"""The worth of the reservoirs, for each point of their die modifier."""
_CITY = 30
"""The worth of Singapore itself."""
_AT_THE_CITY, _FALLING_OFF = 4.5, 0.62
"""An island hex is worth the first in ground, times the second for each point from Singapore."""
_ODDS_TO_CROSS, _TURNS_TO_SPARE = 2, 5
"""Japan waits in Johore for such odds, while at least so many turns are still to come."""
_GATHERED = 2
"""A unit counts towards those odds within so many movement points of Johore Bahru."""
_REMEMBERED = 64
"""How many plans have their first move kept."""
_RETREAT = 0.25
"""The worth of each hex that the enemy retreats, as a share of the worth of clearing his hex."""


class PlannedAttack(NamedTuple):
    """Holds the ground units that are to attack a hex, and those that they expect to meet."""

    troops: Units
    defenders: Units


Attacks = dict[str, PlannedAttack]
"""By target, an attack. The first is made first."""


class PlannedMove(NamedTuple):
    """Holds the orders for a movement phase, and the attacks that are to follow it."""

    position: SingaporeState
    orders: Sequence[Advice]
    attacks: Attacks


class SingaporeAiContext(LandAiContext[SingaporeContext]):
    """Holds the computer player's own copy of the position, on which it tries out orders."""

    def __init__(self, data: GameData, side: str, seed: str) -> None:
        super().__init__(SingaporeContext(data), side, seed)
        self.plan = Plan()
        self.map, self.prospects = distances(data), Prospects(self.ctx)
        self.depth = self.map.depth
        self.singapore = self.ctx.tables.sites.singapore
        terms = self.ctx.terms
        self.places = {
            hex: terms.objectives.get(hex, 0) + terms.round_objectives.get(hex, 0)
            for hex in terms.objectives | terms.round_objectives
        }
        """By scoring place, its points."""
        self.supply_cuts: Mapping[str, int] = {}
        """By enemy stack that cuts Japan's line of supply, the steps that it cuts off."""
        self.moves: dict[Plan, PlannedMove] = {}
        """By plan, its first move, with which each of its playouts begins."""

    def remember(self, plan: Plan, move: PlannedMove) -> None:
        if len(self.moves) > _REMEMBERED:
            self.moves.clear()
        self.moves.setdefault(plan, move)

    def front(self) -> int:
        """Returns how far the leading Japanese unit is from Singapore."""
        return min(map(self.depth.__getitem__, self.ctx.occupied(JAPAN)), default=FAR)

    def faces_island(self, hex: str) -> bool:
        """Tells whether a Japanese unit in a hex has only the island left to take."""
        return hex in self.map.inset or hex == self.ctx.tables.sites.strait_staging

    def out_of_bounds(self) -> frozenset[str]:
        """Returns the inset while Japan is too weak to assault the island, and has time to gather.

        A unit there would begin the assault rounds.
        """
        ctx, ours, inset = self.ctx, self.ctx.occupied(JAPAN), self.map.inset
        has_time = ctx.data.setup.last_turn - ctx.state.turn >= _TURNS_TO_SPARE
        if self.side != JAPAN or not has_time or not inset.isdisjoint(ours):
            return frozenset()
        staging, theirs = ctx.tables.sites.strait_staging, ctx.occupied(COMMONWEALTH)
        near = (hex for hex in ours if self.depth[hex] <= self.depth[staging] + _GATHERED)
        attack = sum(attack_strength(ctx, unit) for hex in near for unit in ours[hex])
        garrison = (unit for hex in theirs if hex in self.map.island for unit in theirs[hex])
        is_weak = attack < _ODDS_TO_CROSS * self.strength(garrison, "attack")
        return inset if is_weak else frozenset()

    def island_worth(self, hex: str) -> float:
        """Returns the worth of a hex of the island as a step towards Singapore."""
        return self.plan.ground * _AT_THE_CITY * _FALLING_OFF ** self.depth[hex]

    def place_worth(self, hex: str) -> float:
        """Returns the worth of a place that the Commonwealth holds, or 0 for any other hex."""
        ctx = self.ctx
        if ctx.state.control.get(hex) != COMMONWEALTH:
            return 0
        if hex == self.singapore:
            return _CITY
        water = _RESERVOIRS * ctx.tables.combat.modifiers.reservoirs * (hex == ctx.terms.reservoirs)
        return self.plan.places * (_PERIODS * self.places.get(hex, 0) + water)

    def step_worth(self, side: str) -> float:
        beyond = self.plan.step if side == self.side else _ENEMY_STEP
        return self.ctx.tables.points.step[side] + beyond

    def attack_gain(self, prospect: Prospect, hex_worth: float) -> float:
        """Returns what an attack of ours can be expected to gain."""
        ground = hex_worth * (prospect.clears + _RETREAT * min(prospect.hexes, 3))
        steps = prospect.defender_steps * self.step_worth(self.enemy)
        return ground + steps - prospect.attacker_steps * self.step_worth(self.side)

    def move_planner(self) -> MovePlanner:
        tables = self.ctx.tables
        rides = {"boat": tables.boats.units, "rail": tables.movement.rail_units[self.side]}
        return MovePlanner(self.ctx, SingaporeMovement(self.side), rides)
