"""Chooses which attacks to make, and how to meet their results."""

from collections.abc import Sequence
from math import fsum
from typing import Any

from straits.ai.player import Advice
from straits.games.singapore.ai.context import Attacks, PlannedAttack, SingaporeAiContext
from straits.games.singapore.ai.prospects import OPEN_RETREAT, most_air_support
from straits.games.singapore.ai.targets import Target, gain, targets
from straits.games.singapore.rules.combat import SingaporeCombat
from straits.games.singapore.rules.state import JAPAN
from straits.rules.engine.actions import Action, EndPhase
from straits.rules.engine.words import counted, listed
from straits.rules.land import air, combat, retreat
from straits.rules.land.actions import AdvanceUnits, AttackHex, RetreatTo, Units
from straits.rules.land.attack_resolution import AdvanceDecision
from straits.rules.land.context import DeclaredAttack
from straits.rules.land.odds import attack_strength, odds

_AIR_PRICE, _LAST_AIR_PRICE = 0.1, 0.3
"""What it costs to use an air unit up: on the mainland, and with assault rounds to come."""
_HEMMED = 3
"""With more of the hexes round it in enemy reach than this, a stack is about to be cut off."""


class _Battle:
    """Weighs attacks on one target by units that are in place."""

    def __init__(self, ai: SingaporeAiContext, target: Target) -> None:
        ctx, self._ai, self.target = ai.ctx, ai, target
        defenders = tuple(ctx.occupied(ai.enemy)[target.hex])
        self._room = OPEN_RETREAT if retreat.paths(ctx, defenders, 1) else 0
        in_range = air.in_range(ctx, ai.side, target.hex)
        self.aircraft = sorted(in_range, key=lambda unit: -ctx.value(unit, "attack"))
        self._support = [0]
        for unit in self.aircraft[: ctx.air_support]:
            self._support.append(self._support[-1] + ctx.value(unit, "attack"))
        self._support += range(1, air.usable_points(ctx, ai.side) + 1)

    def weigh(self, troops: Units) -> tuple[float, int]:
        """Returns what some troops would gain, and with how many air units or points."""
        ai, ctx, hex = self._ai, self._ai.ctx, self.target.hex
        if not troops:
            return 0, 0
        die = sum(each.die for each in ctx.combat_effects(DeclaredAttack(ai.side, hex, troops)))
        attack = sum(attack_strength(ctx, unit) for unit in troops)
        rounds_to_come = hex in ai.map.inset and ctx.state.round < ctx.terms.rounds
        price = _LAST_AIR_PRICE if rounds_to_come else _AIR_PRICE
        return max(
            (gain(ai, self.target, attack + strength, die, self._room) - price * count, count)
            for count, strength in enumerate(self._support)
        )


def allot(ai: SingaporeAiContext) -> Attacks:
    """Shares the units out among the attacks that are worth making, as the position stands."""
    ctx = ai.ctx
    barred = ai.out_of_bounds()
    hexes = [hex for hex in SingaporeCombat(ai.side).targets(ctx) if hex not in barred]
    battles = {target.hex: _Battle(ai, target) for target in targets(ai, hexes)}
    able = {hex: combat.attackers(ctx, ai.side, hex) for hex in hexes}
    gains = {hex: battles[hex].weigh(able[hex])[0] for hex in hexes}
    attacks: Attacks = {}
    while gains:
        hex = max(gains, key=lambda hex: (bool(ctx.landing_at(ai.side, hex)), gains[hex]))
        best, troops, landing = gains.pop(hex), able.pop(hex), ctx.landing_at(ai.side, hex)
        if best <= 0 and not landing:
            break
        rivals = [other for other in able if not set(troops).isdisjoint(able[other])]
        for unit in sorted(troops, key=lambda unit: attack_strength(ctx, unit)):
            if unit not in landing and any(unit in able[other] for other in rivals):
                fewer = tuple(other for other in troops if other != unit)
                if fewer and battles[hex].weigh(fewer)[0] > max(0, best - ai.plan.unit):
                    troops = fewer
        attacks[hex] = PlannedAttack(troops, tuple(ctx.occupied(ai.enemy)[hex]))
        for other in rivals:
            able[other] = tuple(unit for unit in able[other] if unit not in troops)
            gains[other] = battles[other].weigh(able[other])[0]
    return attacks


def attack(ai: SingaporeAiContext, allotted: Attacks) -> Advice:
    """Takes the next attack from those `allotted`, and allots again when they have been made."""
    called_off: list[str] = []
    if not (advice := _next_attack(ai, allotted, called_off)):
        allotted |= allot(ai)
        advice = _next_attack(ai, allotted, called_off)
    action, reason = advice or Advice(EndPhase(), "No attack is worth its risk.")
    if called_off:
        names = listed(map(ai.ctx.board.name, called_off))
        reason = f"More defenders have come to {names}, so that attack is off. {reason}"
    return Advice(action, reason)


def _next_attack(ai: SingaporeAiContext, allotted: Attacks, called_off: list[str]) -> Advice | None:
    """Passes over an attack only if units have retreated into its hex, and made it a bad one."""
    ctx = ai.ctx
    while allotted:
        hex = next(iter(allotted))
        planned = allotted.pop(hex)
        troops = tuple(unit for unit in planned.troops if not ctx.attack_refusal(unit, hex))
        if troops and combat.is_open_to_attack(ctx, ai.side, hex):
            battle = _Battle(ai, *targets(ai, [hex]))
            worth, flights = battle.weigh(troops)
            reinforced = tuple(ctx.occupied(ai.enemy)[hex]) != planned.defenders
            if worth > 0 or not reinforced or ctx.landing_at(ai.side, hex):
                return _declare(ai, battle, troops, flights)
            called_off.append(hex)
    return None


def _declare(ai: SingaporeAiContext, battle: _Battle, troops: Units, flights: int) -> Advice:
    ctx, hex = ai.ctx, battle.target.hex
    sent = tuple(battle.aircraft[:flights])
    points, defence = flights - len(sent), most_air_support(ctx, ai.enemy, hex, "defence")
    support = points + ai.strength(sent, "attack")
    chances = odds(ctx, DeclaredAttack(ai.side, hex, troops, support, defence))
    wins = sum(bool(result.retreat or result.eliminated) for result in chances.outcomes)
    at_worst = " even if all his aircraft come" if defence else ""
    reason = f"The enemy is defeated on {counted(wins, 'face')} of the die, at {chances.column}"
    return Advice(AttackHex(hex, (*troops, *sent), points), f"{reason}{at_worst}.")


def withdraw(
    ai: SingaporeAiContext, question: retreat.RetreatDecision, actions: Sequence[Action]
) -> Advice:
    """Retreats, unless the hex is worth the steps that keeping it would cost."""
    ctx, here, owed = ai.ctx, ai.ctx.hex(question.units[0]), question.owed
    hexes = [action.hex for action in actions if isinstance(action, RetreatTo)]
    if not hexes or ai.plan.retires == "never":
        return ai.lose(question.units)
    paths, step = retreat.paths(ctx, question.units, owed), ai.step_worth(ai.side)

    def cost(hex: str) -> float:
        lost = step * (owed - len(paths[hex]))
        if ai.side == JAPAN:
            return lost + ai.plan.ground * (ai.depth[hex] - ai.depth[here]) / 4
        return lost + ai.map.home.depth[hex] / 4 + 2 * step * (hex in ai.map.abroad)

    best = min(hexes, key=cost)
    survives = sum(map(ctx.steps, question.units)) > owed
    if survives and step * len(paths[best]) < _worth_of_standing(ai, here):
        return ai.lose(question.units)._replace(reason="The hex is worth more than the steps.")
    whole = len(paths[best]) == owed
    return Advice(RetreatTo(best), "It keeps the units whole." if whole else "It loses least.")


def _worth_of_standing(ai: SingaporeAiContext, hex: str) -> float:
    ctx = ai.ctx
    if hex == ai.singapore:
        return float("inf")
    hemmed = sum(
        to in ctx.zone(ai.enemy) or to in ctx.occupied(ai.enemy) for to in ctx.crossings[hex]
    )
    if ai.side == JAPAN or (hemmed > _HEMMED and hex not in ai.map.island):
        return 0
    # Attackers that clear a hex in the turn's first combat phase go on to exploit.
    ground = 2 if ctx.state.phase == "combat" and ctx.state.round == 1 else 1
    ahead = ai.depth[hex] < ai.front()
    return ai.plan.stands * (ai.plan.ground * ground * ahead + ai.place_worth(hex))


def advance(
    ai: SingaporeAiContext, question: AdvanceDecision[Any], actions: Sequence[Action]
) -> Advice:
    """Takes the hex with the units that it brings nearer to Singapore, or with one for a place."""
    ctx, hex = ai.ctx, question.hex
    offers = [action for action in actions if isinstance(action, AdvanceUnits)]
    if ai.side != JAPAN:
        retakes = hex in ai.places or hex == ctx.terms.reservoirs
        best = offers[0] if retakes else min(offers, key=lambda offer: len(offer.units))
    else:

        def progress(offer: AdvanceUnits) -> float:
            gained = fsum(min(1, ai.depth[ctx.hex(u)] - ai.depth[hex] + 0.5) for u in offer.units)
            return gained + 9 * (bool(offer.units) and hex in ctx.state.control)

        best = max(offers, key=progress)
    taken = f"It takes {ctx.board.name(hex)}."
    return Advice(best, taken if best.units else "The units are better placed where they are.")
