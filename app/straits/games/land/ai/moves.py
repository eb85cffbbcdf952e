"""Plans a movement phase: what to take, what to hold, whom to attack and where the rest go."""

from collections.abc import Iterator
from typing import NamedTuple

from straits.ai.land.move_planner import MovePlanner
from straits.ai.player import Advice
from straits.games.land.ai import air, battles
from straits.games.land.ai.context import CustomAiContext
from straits.games.land.ai.plans import Plan
from straits.games.land.rules.actions import ExitUnits
from straits.games.land.rules.combat import WideAttack
from straits.games.land.rules.movement import CustomMovement
from straits.rules.engine.actions import EndPhase
from straits.rules.land import stacking, supply
from straits.rules.land.actions import MoveUnits
from straits.rules.land.moving_stack import move_refusal, movement_left
from straits.rules.land.odds import CombatOdds, attack_strength, odds

_JOINS = "It joins the attack on"
_LEAST_GAIN = 0.1
"""What an attack must promise to be worth moving for, as a share of an ordinary unit."""
_PRICE_OF_A_UNIT = 0.04
"""What one more attacker must add to that."""
_DANGER = {False: 0.5, True: 0.15}
"""How much a threat to a unit weighs, when we are not pressing and when we are."""


class PlannedMove(NamedTuple):
    """Holds the orders for a movement phase, and by unit the hex that it moves up to attack."""

    orders: list[Advice]
    promised: dict[str, str]


def plan_move(ai: CustomAiContext, plan: Plan) -> PlannedMove:
    """Plans a whole movement phase, and leaves the context's position as it would be after it."""
    ai.begin_turn(plan)
    orders = [*MovementOrders(ai).orders(), *air.rebase(ai)]
    orders.append(Advice(EndPhase(), "Everything is where it should be."))
    return PlannedMove(orders, ai.promised)


class MovementOrders:
    """Gives each unit of the side a destination, the most urgent first."""

    def __init__(self, ai: CustomAiContext) -> None:
        self.ai, self.ctx = ai, (ctx := ai.ctx)
        rides = {"rail": ctx.tables.rail.units[ai.side]}
        self.planner = MovePlanner(ctx, CustomMovement(ai.side), rides)
        self.enemies = ctx.stacks(ai.enemy)
        self.attacked: dict[str, tuple[str, ...]] = {}
        """By target, the units that are to attack it."""
        self.leaving: list[str] = []
        needs_supply = bool(ctx.supply_sources(ai.side))
        self.supplied = (
            supply.supplied_hexes(ctx, ai.side) if needs_supply else ctx.crossings.keys()
        )
        self._comers: dict[str, list[str]] = {}
        """By hex, the units that can get there."""
        for unit in self.planner.free:
            for hex in self.planner.reach(unit):
                self._comers.setdefault(hex, []).append(unit)

    def orders(self) -> Iterator[Advice]:
        ai, ctx = self.ai, self.ctx
        objectives = sorted(filter(ai.hex_worth, ctx.terms.objectives), key=ai.hex_worth)[::-1]
        for count in range(max(1, ai.plan.garrison)):
            for hex in objectives:
                self._occupy(hex, count)
        if ai.wants_exits:
            self._make_for_exits()
        gains = self.gains()
        for hex in sorted(gains, key=lambda hex: (hex != ai.plan.target, -gains[hex])):
            self._mass_against(hex)
        by_distance = {unit: ai.distance_to_goal(unit, ctx.hex(unit)) for unit in self.planner.free}
        for unit in sorted(by_distance, key=by_distance.__getitem__):
            self._post(unit)
        moves = list(self.planner.moves())
        self._keep_promises_that_hold()
        yield from map(self._with_true_reason, moves)
        for unit in self.leaving:
            if ctx.hex(unit) in ctx.exits[ai.side] and not move_refusal(ctx, unit):
                yield Advice(ExitUnits((unit,)), "Leaving the map counts towards victory.")

    def gains(self) -> dict[str, float]:
        """Returns what each attack would gain, if it had the first call on the free units."""
        enemies = () if self.ctx.too_dark_to_fight else self.enemies
        return {hex: gain for hex in enemies if (gain := self._plan_attack(hex)[0])}

    def _keep_promises_that_hold(self) -> None:
        """Notes the attacks that are still good, though some of their units may be blocked."""
        ai, ctx = self.ai, self.ctx
        for target, units in self.attacked.items():
            for unit in units:
                ctx.state.units[unit].busy = False
            able = tuple(unit for unit in units if not ctx.attack_refusal(unit, target))
            chances = odds(ctx, WideAttack(ai.side, target, able)) if able else None
            if not chances or self._is_forbidden(chances):
                continue
            if able == units or battles.worth(ai, chances, trapped=False) > 0:
                ai.promised |= dict.fromkeys(able, target)

    def _with_true_reason(self, advice: Advice) -> Advice:
        units = advice.action.units if isinstance(advice.action, MoveUnits) else ()
        if advice.reason.startswith(_JOINS) and not self.ai.promised.keys() >= set(units):
            return Advice(advice.action, "It closes with the enemy.")
        return advice

    def _able_to_reach(self, hex: str) -> list[str]:
        free = (unit for unit in self._comers.get(hex, ()) if unit in self.planner.free)
        return [unit for unit in free if self.planner.can_go(unit, hex)]

    def _occupy(self, hex: str, count: int) -> None:
        """Takes an objective that is empty, or adds to the `count` in one the enemy could reach."""
        ai, ctx = self.ai, self.ctx
        ours = ctx.state.control[hex] == ai.side
        wanted = max(ai.plan.garrison * (hex in ai.threat), not ours)
        if count >= wanted or len(self.planner.stacks.get(hex, ())) > count:
            return

        def fitness(unit: str) -> float:
            gives_up = ai.hex_worth(ctx.hex(unit)) if ctx.hex(unit) != hex else -ai.usual_worth
            guns = ctx.kind(unit).role == "artillery"
            steadiness = ctx.value(unit, "defence") - 0.3 * ctx.value(unit, "attack") - guns
            return steadiness * (1 if hex in ai.threat else -1) - gives_up

        if able := self._able_to_reach(hex):
            reason = f"It {'holds' if ours else 'takes'} {ctx.board.name(hex)}."
            self.planner.send(max(able, key=fitness), hex, reason)

    def _make_for_exits(self) -> None:
        planner, exits = self.planner, self.ctx.exits[self.ai.side]
        for unit in list(planner.free):
            reach, left = planner.reach(unit), movement_left(self.ctx, unit)
            open = (hex for hex in sorted(exits & reach.keys()) if reach[hex].cost < left)
            if hex := next((hex for hex in open if planner.can_go(unit, hex)), ""):
                planner.send(unit, hex, "It makes for the exit.")
                self.leaving.append(unit)

    def _is_bound_to_attack(self, hex: str, besides: str = "") -> bool:
        """Tells whether a unit in a hex would have to attack an enemy that nobody else will."""
        ctx = self.ctx
        if not (ctx.combat.mandatory and ctx.ground.terrain[hex].must_attack):
            return False
        near = (to for to in ctx.crossings[hex] if to in self.enemies and to != besides)
        return any(to not in self.attacked and ctx.crossings[to][hex].controlled for to in near)

    def _posts(self, target: str) -> dict[str, list[str]]:
        """Returns the hexes from which each unit could attack a target, after any move."""
        ctx, planner, posts = self.ctx, self.planner, dict[str, list[str]]()
        close = ctx.crossings[target]
        near = ctx.board.within(target, self.ai.longest_range) & ctx.crossings.keys()
        for hex in sorted(near | close.keys()):
            standing = [unit for unit in planner.stacks.get(hex, ()) if self._stays(unit, hex)]
            free = [] if self._is_bound_to_attack(hex, target) else self._able_to_reach(hex)
            for unit in *standing, *(u for u in free if planner.reach(u)[hex].by == "land"):
                if hex in close or ctx.kind(unit).role == "artillery":
                    with self.ai.supposing({unit: hex}):
                        if not ctx.attack_refusal(unit, target):
                            posts.setdefault(unit, []).append(hex)
        return posts

    def _stays(self, unit: str, hex: str) -> bool:
        return self.ctx.hex(unit) == hex and not self.ctx.state.units[unit].busy

    def _plan_attack(self, target: str) -> tuple[float, dict[str, str]]:
        """Returns the best group with which to attack a hex, by unit and post, and its gain."""
        ai, ctx, posts = self.ai, self.ctx, self._posts(target)
        placed: dict[str, str] = {}
        escapes = {to for to in ctx.crossings[target] if to not in self.planner.stacks}
        best, zones = (0.0, dict(placed)), ctx.zones.blocks_retreat and ctx.zones.effect != "none"

        def closed_by(hex: str) -> set[str]:
            ways = ctx.crossings[hex].values() if zones else ()
            return escapes & {hex, *(crossing.to for crossing in ways if crossing.controlled)}

        def merit(unit: str, hex: str) -> float:
            if (crossing := ctx.crossings[target].get(hex)) is None:
                return 9 + ctx.board.distance(hex, target)
            drawbacks = 2 * bool(crossing.feature) + 2 * (hex not in self.supplied)
            return len(closed_by(hex)) + ai.cover(hex) + ai.hex_worth(hex) - drawbacks

        def has_room(unit: str, hex: str) -> bool:
            there = {*self.planner.stacks.get(hex, ()), *(u for u in placed if placed[u] == hex)}
            return not stacking.excess(ctx, [*there | {unit}])

        for unit in sorted(posts, key=lambda u: (u in self.planner.free, -attack_strength(ctx, u))):
            if len(placed) == ai.plan.most_attackers:
                break
            if open := [hex for hex in posts[unit] if has_room(unit, hex)]:
                placed[unit] = max(open, key=lambda hex: merit(unit, hex))
                escapes -= closed_by(placed[unit])
                with ai.supposing(placed):
                    chances = odds(ctx, WideAttack(ai.side, target, tuple(placed)))
                    gain = battles.worth(ai, chances, trapped=not escapes)
                gain -= _PRICE_OF_A_UNIT * ai.usual_worth * len(placed)
                if gain > best[0] and not self._is_forbidden(chances):
                    best = gain, dict(placed)
        return best

    def _is_forbidden(self, chances: CombatOdds) -> bool:
        return chances.below_table and self.ctx.combat.below_table == "forbidden"

    def _mass_against(self, target: str) -> None:
        ai, planner = self.ai, self.planner
        gain, placed = self._plan_attack(target)
        if gain > _LEAST_GAIN * ai.usual_worth * (0 if ai.pressing else 3):
            self.attacked[target] = tuple(placed)
            for unit, hex in placed.items():
                self.ctx.state.units[unit].busy = True  # So that no other plan counts on it.
                if unit in planner.free:
                    planner.send(unit, hex, f"{_JOINS} {self.ctx.board.name(target)}.")

    def _post(self, unit: str) -> None:
        """Moves a unit with no other task towards the goals, by the safest ground."""
        ai, ctx, planner = self.ai, self.ctx, self.planner
        pace, worth = max(1, ctx.value(unit, "movement")), 1.5 * ai.size(unit)
        zone, here, plan = ctx.zone(ai.enemy), ctx.hex(unit), ai.plan
        guns = ctx.kind(unit).role == "artillery"

        def penalty(hex: str) -> float:
            friends = planner.stacks.get(hex, ())
            defence = ai.strength([unit, *friends], "defence") * ai.cover_from_the_front(hex)
            danger = min(1.0, ai.threat[hex] / (6 * max(0.5, defence)))
            shielded = sum(to in planner.stacks for to in ctx.crossings[hex]) if danger else 0
            risk = _DANGER[ai.pressing] * plan.caution * worth * danger * (1 - 0.12 * shielded)
            risk += (hex in zone) * (0.15 + 0.5 * guns + 0.3 * (ctx.zones.effect == "lock"))
            risk += 2 * self._is_bound_to_attack(hex) + 0.7 * (hex not in self.supplied)
            away = ai.distance_to_goal(unit, hex) / pace
            staying = (hex == here) * (1 if plan.stands else 0.02)
            return away + risk - staying + plan.variety * ai.random.random()

        ranked = sorted(planner.reach(unit), key=penalty)
        best = next((hex for hex in ranked if planner.can_go(unit, hex)), here)
        planner.send(unit, best, self._aim())

    def _aim(self) -> str:
        ai = self.ai
        if goal := ai.plan.goal:
            return f"It {'makes for' if ai.pressing else 'covers'} {self.ctx.board.name(goal)}."
        return "It presses on." if ai.pressing or ai.wants_exits else "It covers what we hold."
