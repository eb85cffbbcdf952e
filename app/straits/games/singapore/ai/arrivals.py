"""Chooses where units set up and land, which optional ones to call for, and if Force Z sails."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from straits.ai.player import Advice
from straits.games.singapore.ai.context import SingaporeAiContext
from straits.games.singapore.rules.actions import SailForceZ
from straits.games.singapore.rules.state import INFANTRY, JAPAN
from straits.rules.engine.actions import Action
from straits.rules.land.actions import DeclineUnit, EnterUnit, StayAtBase
from straits.rules.land.arrivals import EntryDecision

_STRENGTH_A_POINT = 3
"""How much attack and defence strength is expected to earn one point."""
_LEAST_ODDS = 1.5
"""The odds that a unit needs to storm a beach alone."""
_PLACE, _DEFENDER = 20, 2
"""In movement points, the worth of a beach that scores, and the cost of each point of defence."""
_CLOSED_BEACH, _FORCE_Z_VARIETY = 5, 3
"""The worth of a landing that is put off for a week, and the range of chance in weighing it."""


def enter(
    ai: SingaporeAiContext, question: EntryDecision[Any], actions: Sequence[Action]
) -> Advice:
    ctx, unit = ai.ctx, question.unit
    counter = ctx.counters[unit]
    if DeclineUnit(unit) in actions:
        worth = (counter.values["attack"] + counter.values["defence"]) / _STRENGTH_A_POINT
        if worth * (0.5 + ai.random.random()) < ctx.tables.points.optional_unit[ai.side]:
            return Advice(DeclineUnit(unit), "It would cost more points than it is likely to earn.")
    entries = [action for action in actions if isinstance(action, EnterUnit)]
    if ai.side != JAPAN:
        # Its counter's own post was chosen by people who knew the ground.
        posts = ctx.data.hexes(counter.start.at) if counter.start else []
        post = posts[0] if posts and posts[0] in ctx.board.land else ai.singapore
        best = min(entries, key=lambda entry: ai.map.to(post)[entry.hex])
        return Advice(best, f"It is as near as it can be to its post, {ctx.board.name(post)}.")

    def penalty(entry: EnterUnit) -> tuple[bool, float]:
        held = ai.strength(ctx.occupied(ai.enemy).get(entry.hex, ()), "defence")
        attack = counter.values["attack"] * (counter.kind == INFANTRY)
        scores = bool(ai.place_worth(entry.hex))
        return held * _LEAST_ODDS > attack, ai.depth[entry.hex] + _DEFENDER * held - _PLACE * scores

    best = min(entries, key=penalty)
    if ai.place_worth(best.hex):
        return Advice(best, f"{ctx.board.title(best.hex)} scores for the enemy until it falls.")
    return Advice(best, "It is the quickest way to the fighting.")


def force_z(ai: SingaporeAiContext, actions: Sequence[Action]) -> Advice:
    gain = fmean(
        row.points[ai.side] - row.points[ai.enemy] + _CLOSED_BEACH * row.closes
        for row in ai.ctx.tables.force_z
    )
    sorties = [action for action in actions if isinstance(action, SailForceZ)]
    if sorties and gain + _FORCE_Z_VARIETY * (ai.random.random() - 0.5) > 0:
        return Advice(sorties[0], "A landing that is delayed for a week is worth the risk.")
    return Advice(StayAtBase(), "The ships are more likely to be lost than to stop a landing.")
