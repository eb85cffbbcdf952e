"""Estimates the lead with which a strike will end."""

from collections.abc import Iterable
from math import fsum

from straits.games.strike.ai.context import CARD, StrikeAiContext, finished_share
from straits.games.strike.rules import events
from straits.rules.engine.events import Event

ARRIVES = 0.9
"""The share of the bombs' points that is left after each round of the approach."""


def strikers_lead(ai: StrikeAiContext, log: Iterable[Event]) -> float:
    """Returns the striker's likely lead. Bombs that have fallen count by their odds, not dice."""
    state, points = ai.state, ai.tables.points
    dropped: dict[str, list[int]] = {}
    for event in log:
        if event.type == events.BOMBED.id:
            roll = event.rolls[0]
            dropped.setdefault(event["target"], []).extend([roll.need] * len(roll.faces))
    lead = fsum(ai.bomb_points.at_target(ai, at, n) for at, n in dropped.items())
    for id, element in state.elements.items():
        lost = sum(element.hits) * points.hit + (len(element.hits) - ai.planes(id)) * points.plane
        lead += -lost if ai.side(id) == ai.striker else lost
    if state.result:
        return lead
    rounds = max(0, ai.rounds_to_target)
    lead += ai.bombs_worth(ai.carrying()) * ARRIVES**rounds
    for id in ai.in_play():
        lead += _prospects(ai, id) * (1 if ai.side(id) == ai.striker else -1)
    return lead


def _prospects(ai: StrikeAiContext, id: str) -> float:
    """Returns what an element in play may yet gain or lose its side, but for its bombs."""
    element, planes = ai.state.elements[id], ai.planes(id)
    damage = finished_share(ai.rounds_to_target + 1) * element.hits[planes - 1]
    worth = planes * ai.fighter_worth(id) - ai.plane_worth(id) * damage / ai.value(id, "toughness")
    if ai.rounds_to_target >= 0:
        useful = [card for card in element.hand if ai.is_fighter(id) or ai.cards[card].answers]
        worth += CARD * len(useful)
    if pursuit := ai.state.pursuits.get(id):
        worth += ai.position_worths(pursuit.quarry)[pursuit.position]
    return worth
