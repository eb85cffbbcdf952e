"""Chooses which attacks to make, and how to meet their results."""

from collections.abc import Sequence
from math import fsum, inf
from typing import Any

from msgspec.structs import replace

from straits.ai.player import Advice
from straits.games.land.ai.context import CustomAiContext
from straits.games.land.rules import obligations
from straits.games.land.rules.combat import CustomCombat
from straits.rules.engine.actions import Action, EndPhase
from straits.rules.engine.errors import IllegalAction
from straits.rules.land import air, losses, retreat
from straits.rules.land.actions import AdvanceUnits, AttackHex, RetreatTo
from straits.rules.land.attack_resolution import AdvanceDecision
from straits.rules.land.combat_results import CombatResult, rolls
from straits.rules.land.odds import CombatOdds, odds

_RETREAT_WORTH = 0.12
"""What it is worth to push a stack back, as a share of an ordinary unit."""


def _loss(ai: CustomAiContext, units: Sequence[str], steps: float) -> float:
    """Returns what it costs some units to lose so many steps."""
    held = sum(map(ai.ctx.steps, units))
    return ai.worth(units) * min(1, steps / held) if held else 0


def worth(ai: CustomAiContext, chances: CombatOdds, trapped: bool) -> float:
    """Returns the points that an attack can be expected to gain."""
    ctx, hexes = ai.ctx, chances.battle.hexes
    ours = ctx.exposed_attackers(chances.battle)
    theirs = [unit for hex in hexes for unit in ctx.stacks(ai.enemy)[hex]]
    attack, defence = ai.strength(ours, "attack"), ai.strength(theirs, "defence")
    our_steps, their_steps = (sum(map(ctx.steps, units)) for units in (ours, theirs))
    fatal = ctx.retreats.trapped == "eliminated" and not ctx.retreats.steps_instead
    push = _RETREAT_WORTH * ai.usual_worth
    ground = fsum(map(ai.hex_worth, hexes)) * (ctx.retreats.advance != "none" and bool(ours))
    ground = ground * (1 if ai.turns_left < 3 else 0.25) + push * (1 + ai.pressing)
    held = push + fsum(map(ai.hex_worth, ctx.by_hex(ours))) / 2

    def gain(result: CombatResult) -> float:
        taken: float = their_steps if result.eliminated else result.defender_steps
        given: float = our_steps if result.attacker_eliminated else result.attacker_steps
        if result.exchange == "smaller side" and attack < defence:
            given, taken = our_steps, their_steps * attack / defence
        elif result.exchange:
            given, taken = max(1, 1.2 * our_steps * defence / max(1, attack)), their_steps
        if result.retreat and trapped:
            taken += their_steps if fatal else result.retreat
        cleared = taken >= their_steps or (result.retreat and not trapped)
        driven_off = result.attacker_retreat or given >= our_steps > 0
        lost = _loss(ai, ours, given) + held * bool(driven_off)
        return _loss(ai, theirs, taken) + ground * bool(cleared) - lost

    gains = {result: gain(result) for result in set(chances.outcomes)}
    weighed = zip(rolls(chances.dice).values(), chances.outcomes, strict=True)
    daring = ai.plan.daring * ai.usual_worth
    return daring + fsum(chance * gains[result] for chance, result in weighed)


def _plan(ai: CustomAiContext, question: CustomCombat, hex: str) -> tuple[float, AttackHex]:
    """Picks every unit that makes a difference, and the least air that improves the odds most."""
    ctx = ai.ctx
    trapped = not retreat.destinations(ctx, tuple(ctx.stacks(ai.enemy)[hex]), 1)

    def gain(attack: AttackHex) -> float:
        try:
            return worth(ai, odds(ctx, question.allowed(ctx, attack)), trapped)
        except IllegalAction:
            return -inf

    best = question.aim(ctx, hex).plan
    free = tuple(unit for unit in best.units if ai.promised.get(unit, hex) == hex)
    most = gain(best)
    if free != best.units and (gained := gain(replace(best, units=free))) > -inf:
        best, most = replace(best, units=free), gained
    elif free != best.units:
        most = min(most, 0)  # Only mandatory combat takes a unit from the attack that it came for.
    for unit in sorted(best.units, key=lambda unit: ctx.value(unit, "attack")):
        if len(best.units) > 1 and unit not in ai.promised:
            fewer = replace(best, units=tuple(other for other in best.units if other != unit))
            needed_elsewhere = len(obligations.targets_of(ctx, unit)) > 1
            if (gained := gain(fewer)) > most - 0.02 * ai.usual_worth * needed_elsewhere:
                best, most = fewer, gained
    troops, points = best, air.usable_points(ctx, ai.side)
    aircraft = sorted(air.in_range(ctx, ai.side, hex), key=lambda unit: -ctx.value(unit, "attack"))
    aircraft = aircraft[: ctx.air_support]
    for count in range(1, len(aircraft) + points + 1):
        sent = (*troops.units, *aircraft[:count])
        aided = replace(troops, units=sent, points=max(0, count - len(aircraft)))
        if (gained := gain(aided)) > most:
            best, most = aided, gained
    return most, best


def _known_plan(ai: CustomAiContext, question: CustomCombat, hex: str) -> tuple[float, AttackHex]:
    """Plans an attack again only if something near it has changed since the last one."""
    key = ai.forces_for_attack(hex, ai.ctx.board.within(hex, 2 * max(1, ai.longest_range) + 1))
    if key not in ai.attack_plans:
        ai.attack_plans[key] = _plan(ai, question, hex)
    return ai.attack_plans[key]


def attack(ai: CustomAiContext, question: CustomCombat) -> Advice:
    ctx, question = ai.ctx, question.without_selection()
    plans = sorted(
        (_known_plan(ai, question, hex) for hex in question.targets(ctx)), key=lambda p: -p[0]
    )
    for gain, plan in plans:
        if gain > -inf and plan.hex in map(ai.promised.get, plan.units):
            return Advice(plan, "It is the attack that these units moved up for.")
    if plans and plans[0][0] > 0:
        return Advice(plans[0][1], "It is the attack that should gain most.")
    units = set(obligations.units_owing(ctx))
    hexes = {*obligations.hexes_owed(ctx, ai.side)}
    hexes.update(hex for unit in units for hex in obligations.targets_of(ctx, unit))
    for _, plan in plans:
        if plan.hex in hexes:
            return Advice(plan, "Combat is mandatory, and this is the least bad attack.")
    return Advice(EndPhase(), "No attack is worth its risk.")


def withdraw(ai: CustomAiContext, question: retreat.RetreatDecision) -> Advice:
    ctx, units = ai.ctx, question.units
    paths, here = retreat.destinations(ctx, units, question.owed), ctx.hex(units[0])
    owner, pursuers = ctx.side(units[0]), ctx.zone(ctx.opponent(ctx.side(units[0])))

    def harm(hex: str) -> float:
        """Weighs a hex as the units' owner would."""
        lost = _loss(ai, units, max(0, question.owed - len(paths[hex])))
        hemmed = sum(to in pursuers for to in ctx.crossings[hex]) + 3 * (hex in pursuers)
        astray = ai.distance_to_goal(units[0], hex) / 20 if owner == ai.side else 0
        return lost + 0.1 * ai.usual_worth * (hemmed - ai.cover(hex) + astray) - ai.hex_worth(hex)

    if owner != ai.side:
        return Advice(RetreatTo(max(paths, key=harm)), "It is the worst place for them.")
    best = min(paths, key=harm, default="")
    if ctx.retreats.steps_instead:
        survives = sum(map(ctx.steps, units)) > question.owed
        if not best or (survives and _loss(ai, units, question.owed) < ai.hex_worth(here) / 2):
            return ai.lose(units)._replace(reason="The hex is worth more than a step.")
    return Advice(RetreatTo(best), "It is the safest place for them.")


def pay(ai: CustomAiContext, question: losses.ExchangeDecision) -> Advice:
    """Meets an exchange with the weakest unit that settles it, if there is one."""
    ctx = ai.ctx
    enough = [u for u in question.units if ctx.value(u, question.value) >= question.owed]
    return ai.lose(enough or question.units)


def advance(
    ai: CustomAiContext, question: AdvanceDecision[Any], actions: Sequence[Action]
) -> Advice:
    ctx, hex = ai.ctx, question.hex

    def merit(choice: AdvanceUnits) -> float:
        gained = ai.hex_worth(hex) * bool(choice.units)
        for origin, units in ctx.by_hex(choice.units).items():
            nearer = ai.distance_to_goal(units[0], hex) < ai.distance_to_goal(units[0], origin)
            gain = (0.3 if nearer and ai.pressing else -0.1) + 0.2 * (
                ai.cover(hex) - ai.cover(origin)
            )
            gained += gain * ai.usual_worth * len(units)
            if len(units) == len(ctx.stacks(ai.side)[origin]):
                gained -= 0.9 * ai.hex_worth(origin)
        return gained

    best = max((choice for choice in actions if isinstance(choice, AdvanceUnits)), key=merit)
    reason = f"It takes {ctx.board.name(hex)}." if best.units else "It is safer to keep the line."
    return Advice(best, reason)
