"""Gives Japan's orders: show the carriers, and bring the battle fleet up on one chosen turn."""

from collections.abc import Callable, Iterator
from functools import cache
from math import fsum

from straits.ai.player import Advice
from straits.games.leyte.ai.fleets import (
    FAR,
    Fleet,
    fleets_of,
    sea_distance,
    steer,
    steps_a_strike,
    total,
)
from straits.games.leyte.ai.plans import JapanesePlan
from straits.games.leyte.rules import air, orders, victory
from straits.games.leyte.rules.actions import Deploy, PlaceDummy, Rebase
from straits.games.leyte.rules.context import LeyteContext
from straits.games.leyte.rules.state import CARRIERS, DUMMY
from straits.rules.naval.orders import NEW, AssignShips
from straits.rules.naval.sides import ALLIES, JAPAN

HexCost = Callable[[str], float]

_STRIKE_CHANCE = (1, 1, 0.9, 0.6, 0.3, 0.1)
"""By distance from a carrier at the plot, the chance of being under its aircraft."""
_BATTLE_CHANCE = (1, 0.4, 0.15)
"""By distance from enemy warships at the plot, the chance of meeting them."""
_STEP_POINTS = 3.0
"""What a step of damage costs Japan, roughly."""
_LOST_BATTLE = 8.0
_TORPEDO = 0.8
_LATE = 6.0
"""What it costs a force to be a hex behind its timetable."""
_HORIZON = 12
"""The most turns ahead that an attack is planned."""
_APART, _CROWDING = 8, 1.0
"""How far apart carriers try to be, and what each hex short of that costs."""
_EARLY = 1.5
"""What it costs to be a hex nearer than need be to the hex that it is to attack."""


def objective(ctx: LeyteContext) -> str:
    """Returns the beachhead with most transports, or else the site that they are nearest to."""
    hexes = ctx.transport_hexes()
    sites = ctx.beachheads() or sorted(ctx.sites or ctx.board.sea)
    return min(
        sites,
        key=lambda site: (
            -len(ctx.anchored_transports(site)),
            sum(sea_distance(ctx, hex, site) for hex in hexes),
        ),
    )


def gates(ctx: LeyteContext, goal: str, start: str) -> list[str]:
    """Returns the hexes beside `goal`, the nearest to `start` first."""
    beside = ctx.sea_routes.ways.get(goal) or [goal]
    return sorted(beside, key=lambda hex: sea_distance(ctx, start, hex))


class JapaneseOrders:
    """Works out one plot."""

    def __init__(self, ctx: LeyteContext, plan: JapanesePlan) -> None:
        self.ctx, self.plan, self.turn = ctx, plan, ctx.state.turn
        self.fleets, self.enemy = fleets_of(ctx, JAPAN), fleets_of(ctx, ALLIES)
        self.goal = objective(ctx)
        self.battle_fleet = [fleet for fleet in self.fleets if self._is_for_battle(fleet)]
        self.main = max(self.battle_fleet, key=lambda fleet: fleet.strength.rating, default=None)
        self._bombs: dict[str, float] = {}
        for unit in air.armed(ctx, ALLIES):
            hex, steps = ctx.squadron_hex(unit), steps_a_strike(ctx, unit)
            self._bombs[hex] = self._bombs.get(hex, 0) + steps * _STEP_POINTS
        self._hazards = cache(self._hazards_at)
        self._carrier_hexes: list[str] = []
        """Where the carriers that have their orders will be."""

    def _has_troops(self, fleet: Fleet) -> bool:
        ships = self.ctx.state.ships
        return any(self.ctx.has_trait(id, "troops") and not ships[id].shots for id in fleet.ships)

    def _is_for_battle(self, fleet: Fleet) -> bool:
        fit = fleet.strength.guns and not fleet.crippled and not fleet.has_carriers
        return bool(fit) and not all(self.ctx.has_trait(ship, "troops") for ship in fleet.ships)

    def deployments(self) -> Iterator[Advice]:
        ctx = self.ctx
        sites = [site for site in ctx.sites if site in ctx.board.sea]
        carriers = [each for each in self.enemy if each.has_carriers]

        @cache
        def cost(hex: str, afloat: bool) -> float:
            starts = (at for each in carriers for at in orders.start_hexes(ctx, each.id))
            gap = min((ctx.board.distance(hex, at) for at in starts), default=FAR)
            far = sum(sea_distance(ctx, hex, site) for site in sites) / (len(sites) or 1)
            return far + 3 * max(0, 5 - gap) if afloat else sea_distance(ctx, hex, self.goal)

        for fleet in self.fleets:
            hexes = orders.start_hexes(ctx, fleet.id)
            costs = {hex: cost(hex, not fleet.submarine) for hex in hexes}
            if (best := min(costs, key=costs.__getitem__, default=fleet.hex)) != fleet.hex:
                reason = "It is as near the likely landings as it can safely begin."
                yield Advice(Deploy(fleet.id, best), reason)

    def regroupings(self) -> Iterator[Advice]:
        """Yields changes of forces, of which only the first is sure to be legal."""
        spare = orders.spare_markers(self.ctx)
        for fleet in self.battle_fleet:
            if fleet.damaged and (into := self._free_marker(fleet, True)):
                yield Advice(AssignShips(fleet.damaged, into), "Damaged ships would slow the rest.")
        for fleet in self.fleets if self.plan.separates_carriers else ():
            carriers = [ship for ship in fleet.ships if self.ctx.type(ship) in CARRIERS]
            if carriers[1:] and (into := self._free_marker(fleet, False)):
                yield Advice(AssignShips((carriers[-1],), into), "One hunter cannot find both.")
        for fleet in self.fleets if self.plan.detaches else ():
            battleships = tuple(ship for ship in fleet.ships if self.ctx.type(ship) == "BB")
            if fleet.has_carriers and battleships and (into := self._free_marker(fleet, False)):
                yield Advice(AssignShips(battleships, into), "They are to join the attack.")
        has_dummy = any(DUMMY in fleet.types for fleet in self.fleets)
        if self.main and spare > 2 and not has_dummy and orders.spare_dummies(self.ctx):
            yield Advice(PlaceDummy(self.main.id), "A spare marker makes the enemy guess.")

    def _free_marker(self, beside: Fleet, for_damaged: bool) -> str:
        """Returns a force that ships can leave another for: a dummy, or a new one, or none."""
        for fleet in self.fleets:
            suits = DUMMY in fleet.types or (for_damaged and fleet.crippled and not fleet.submarine)
            if suits and fleet.hex == beside.hex:
                return fleet.id
        return NEW if orders.spare_markers(self.ctx) else ""

    def courses(self) -> Iterator[Advice]:
        for fleet in self.fleets:
            if fleet.moves(self.turn):
                yield from steer(self.ctx, fleet, *self._course(fleet))
        yield from self._rebasings()

    def _course(self, fleet: Fleet) -> tuple[list[str], str]:
        if fleet.submarine:
            return [self.goal], "It makes for the transports."
        course = None
        if self._has_troops(fleet):
            course = self._land_troops(fleet)
        elif fleet.has_carriers:
            course = self._show_carriers(fleet)
        elif fleet in self.battle_fleet or DUMMY in fleet.types:
            course = self._attack(fleet)
        reason = "It has nothing to gain by closing, so it keeps out of harm's way."
        return course or (self._best_way(fleet, self._nearness_to_enemy), reason)

    def _nearness_to_enemy(self, hex: str) -> float:
        return -0.05 * min(8, sea_distance(self.ctx, hex, self.goal))

    def _land_troops(self, fleet: Fleet) -> tuple[list[str], str] | None:
        ctx = self.ctx
        free = (hex for hex in ctx.troop_beaches if not ctx.ships_at(ALLIES, hex))
        beach = min(free, key=lambda hex: sea_distance(ctx, fleet.hex, hex), default="")
        if beach not in ctx.board.sea:
            return None
        way = self._best_way(fleet, lambda hex: _LATE * sea_distance(ctx, hex, beach))
        return way, f"Its troops score if they land at {ctx.board.name(beach)}."

    def _show_carriers(self, fleet: Fleet) -> tuple[list[str], str] | None:
        ctx, transports = self.ctx, self.ctx.transport_hexes()
        dusk = max(self.turn, self.plan.decoy_turn)
        dusk += ctx.is_night(dusk)
        if not (ctx.terms.decoy_points and transports) or dusk > ctx.data.setup.last_turn:
            return None
        carriers = [ship for ship in fleet.ships if ctx.type(ship) in CARRIERS]
        points = victory.halved_if_damaged(ctx, ctx.terms.decoy_points, carriers)
        spare = sum(map(fleet.moves, range(self.turn + 1, dusk + 1)))

        def cost(hex: str) -> float:
            far = min(ctx.board.distance(hex, there) for there in transports)
            short = far - ctx.terms.decoy_range - spare
            return points * (1 + 0.3 * short) if short > 0 else -0.1 * short

        def crowding(hex: str) -> float:
            gaps = (ctx.board.distance(hex, other) for other in self._carrier_hexes)
            return _CROWDING * sum(max(0, _APART - gap) for gap in gaps)

        way = self._best_way(fleet, lambda hex: cost(hex) + crowding(hex))
        self._carrier_hexes.append(way[-1])
        if cost(way[-1]) >= points or dusk > self.turn:
            return way, "Its carriers wait for their chance to score, at a later dusk."
        return way, "Its carriers score if they are near the transports at dusk."

    def _attack(self, fleet: Fleet) -> tuple[list[str], str] | None:
        ctx, plan, goal = self.ctx, self.plan, self.goal
        if not self.main or not ctx.transport_hexes():
            return None
        near = [each for each in self.battle_fleet if sea_distance(ctx, each.hex, goal) <= 1]
        if plan.presses_on and fleet in near and self._odds(near, goal) >= plan.fighting_odds:
            return [goal], f"It is strong enough to attack at {ctx.board.name(goal)}."
        could_win = plan.presses_on and self._odds(self.battle_fleet, goal) >= plan.fighting_odds
        if not could_win and not any(map(self._has_yet_to_come, self.battle_fleet)):
            return None
        gate = self._gate(fleet)
        if (schedule := self._schedule(fleet, gate)) is None:
            return None
        turn, spare = schedule

        def cost(hex: str) -> float:
            far = sea_distance(ctx, hex, gate)
            return _LATE * max(0, far - spare) + _EARLY * max(0, min(spare, 3) - far)

        way = self._best_way(fleet, cost, gate if turn == self.turn else "")
        if DUMMY in fleet.types:
            return way, "It sails as a real force would, to draw the enemy's guard."
        if way[-1] == gate and turn == self.turn:
            return way, f"It attacks at {ctx.board.name(gate)} this turn."
        return way, f"It keeps what distance it can, to attack at {ctx.board.name(gate)} later."

    def _has_yet_to_come(self, fleet: Fleet) -> bool:
        ctx = self.ctx
        new = (ship for ship in fleet.ships if ship not in ctx.state.broke_through)
        return any(ctx.type(ship) == "BB" for ship in new)

    def _gate(self, fleet: Fleet) -> str:
        """Returns the hex beside the transports that a force makes for."""
        ctx, own = self.ctx, gates(self.ctx, self.goal, fleet.hex)
        chief = gates(ctx, self.goal, (self.main or fleet).hex)[0]
        chief = self.plan.gate if self.plan.gate in own else chief
        if fleet is self.main or (self.plan.together and DUMMY not in fleet.types):
            return chief
        return next((hex for hex in own if hex != chief), chief)

    def _schedule(self, fleet: Fleet, gate: str) -> tuple[int, int] | None:
        """Returns the turn on which a force attacks, and the hexes it can sail after this turn."""
        ctx, now, spare = self.ctx, self.turn, 0
        far = sea_distance(ctx, fleet.hex, gate) - fleet.moves(now)
        for turn in range(now, min(ctx.data.setup.last_turn, now + _HORIZON) + 1):
            spare += fleet.moves(turn) if turn > now else 0
            due = turn >= self.plan.turn and (turn - self.plan.turn) % 2 == 0
            if due and far <= spare and (turn > now or self._dares(gate)):
                return turn, spare
        return None

    def _dares(self, gate: str) -> bool:
        """Says whether the forces that can reach a hex this turn are enough to attack it."""
        at_hand = [
            fleet
            for fleet in self.battle_fleet
            if self._gate(fleet) == gate
            and sea_distance(self.ctx, fleet.hex, gate) <= fleet.moves(self.turn)
        ]
        return self._odds(at_hand, gate) >= self.plan.closing_odds

    def _odds(self, fleets: list[Fleet], hex: str) -> float:
        """Compares forces with all the enemy's warships in a hex or beside it."""
        near = (each for each in self.enemy if sea_distance(self.ctx, each.hex, hex) <= 1)
        defence = total(each.strength for each in near).rating
        return total(fleet.strength for fleet in fleets).rating / (defence + 0.01)

    def _hazards_at(self, hex: str) -> tuple[float, float, float]:
        """Estimates in a hex the points lost to bombs and torpedoes, and the enemy's warships."""
        ctx = self.ctx
        bombs = fsum(
            points * _STRIKE_CHANCE[far]
            for there, points in self._bombs.items()
            if (far := ctx.board.distance(there, hex)) < len(_STRIKE_CHANCE)
        )
        torpedoes, guns, distances = 0.0, 0.0, ctx.sea_routes.distances(hex)
        for each in self.enemy:
            far = distances.get(each.hex, FAR)
            if each.submarine:
                torpedoes += _TORPEDO * (far == 0)
            elif far < len(_BATTLE_CHANCE):
                guns += each.strength.rating * _BATTLE_CHANCE[far]
        return bombs, torpedoes, guns

    def _best_way(self, fleet: Fleet, cost: HexCost, attacked: str = "") -> list[str]:
        """Returns the hexes to sail this turn for the least danger and `cost` of the last one.

        The enemy's warships do not keep it from the hex `attacked`.
        """
        ctx, own = self.ctx, fleet.strength.rating + 0.3
        daylight = 0.25 if ctx.night else 1

        @cache
        def danger(hex: str) -> float:
            bombs, torpedoes, guns = self._hazards(hex)
            battle = 0 if hex == attacked else min(1, guns / own / 2) * _LOST_BATTLE
            return daylight * bombs + torpedoes + battle / 2

        ways, twice = ctx.sea_routes.ways, fleet.moves(self.turn) > 1
        options = [(fleet.hex, fleet.hex), *((hex, hex) for hex in ways[fleet.hex])]
        if twice:
            options += [(hex, to) for hex in ways[fleet.hex] for to in ways[hex] if to != fleet.hex]
        costs = {end: cost(end) + danger(end) for end in {end for _, end in options}}
        return list(min(options, key=lambda way: round(danger(way[0]) + costs[way[1]], 6)))

    def _rebasings(self) -> Iterator[Advice]:
        ctx, board = self.ctx, self.ctx.board
        enemy = {each.hex for each in self.enemy if not each.submarine}
        for unit in () if ctx.night else ctx.squadrons(JAPAN):
            here, reach = ctx.squadron_hex(unit), air.reach(ctx, unit)
            if all(board.distance(here, hex) > reach for hex in enemy):
                bases = orders.other_bases(ctx, unit)
                gaps = {hex: board.distance(hex, self.goal) for hex in bases}
                best = min(gaps, key=lambda hex: abs(gaps[hex] - ctx.range(unit)), default="")
                if best and gaps[best] <= reach:
                    yield Advice(Rebase(unit, best), "From there it can reach the landing.")
