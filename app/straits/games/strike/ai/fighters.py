"""Chooses a fighter's altitude, attack and course."""

from collections.abc import Iterator

from straits.ai.player import Advice
from straits.games.strike.ai.attacks import AttackFinder
from straits.games.strike.ai.context import StrikeAiContext
from straits.games.strike.ai.style import Choice, Style
from straits.games.strike.rules import dogfight, flying
from straits.games.strike.rules.actions import (
    BreakOff,
    Climb,
    Dive,
    Jettison,
    LayAttack,
    SteerFighter,
)
from straits.rules.engine.errors import is_allowed
from straits.rules.naval.sides import ENEMY

CLOSING = 1.0
"""The worth of moving a level towards the enemy, with nobody in reach."""
BURST = 0.6
"""The worth of a burst for a round."""
DRAWING_OFF = 0.3
"""The worth of taking an escort away from its bombers, or of not being taken."""
LEAVING = -1.0
"""The worth of leaving the fight for any other cause."""


def fly(ai: StrikeAiContext, id: str, style: Style) -> Iterator[Advice]:
    """Yields the orders for one fighter element."""
    if ai.state.elements[id].load:
        loaded = ai.tables.loaded
        gain = BURST * (loaded.bursts + loaded.attackers) * max(1, ai.rounds_to_target + 1)
        jettison = Advice(Jettison(id), "It fights better without them.")
        yield from style.pick([Choice(ai.bomb_worth(id) * ai.planes(id)), Choice(gain, [jettison])])
    yield from style.pick(_fights(ai, id, style))
    if ai.zoned and ai.rounds_to_target > 0:
        yield from style.pick(_courses(ai, id))


def _fights(ai: StrikeAiContext, id: str, style: Style) -> Iterator[Choice]:
    """Yields doing nothing, each attack, and a move towards the enemy if none is in reach."""
    yield Choice(0)
    state, elements = ai.state, ai.state.elements
    pursuits = dogfight.AttackResolver(ai).pursuits if state.laid else state.pursuits
    ways = {0: 0} | {
        way: cards
        for way, cards in ((1, -ai.value(id, "draw")), (-1, 1))
        if not flying.altitude_refusal(ai, id, way)
    }
    enemies = ai.in_play(ENEMY[ai.side(id)])
    near = [enemy for enemy in enemies if elements[enemy].zone == elements[id].zone]
    gaps = {enemy: elements[enemy].altitude - elements[id].altitude for enemy in near or enemies}
    pursuers = [by for by, pursuit in pursuits.items() if pursuit.quarry == id]
    begun = {laid.target for laid in state.laid if laid.element == id}
    targets = [e for e in pursuers or near if gaps[e] in ways and begun <= {e}]
    held = state.pursuits.get(id)
    for enemy in targets:
        extra = style.leaning(enemy) + ai.card_worth * ways[gaps[enemy]]
        if held and held.quarry != enemy:
            extra -= ai.position_worths(held.quarry)[held.position]
        reason = f"It can attack {ai.name(enemy)} there."
        change = [_change(id, gaps[enemy], reason)] if gaps[enemy] else []
        for worth, cards in AttackFinder(ai, id, enemy, pursuits).attacks():
            yield Choice(worth + extra, [*change, *(_lay(ai, id, card, enemy) for card in cards)])
    gap = min(gaps.values(), key=abs)
    if not (targets or elements[id].load) and gap and (way := gap // abs(gap)) in ways:
        yield Choice(CLOSING, [_change(id, way, "The enemy is at another altitude.")])


def _change(id: str, way: int, reason: str) -> Advice:
    return Advice(Climb(id) if way > 0 else Dive(id), reason)


def _lay(ai: StrikeAiContext, id: str, card: str, target: str) -> Advice:
    reason = "It turns for a better position." if ai.cards[card].gain else "It has the bursts."
    return Advice(LayAttack(id, card, target), reason)


def _courses(ai: StrikeAiContext, id: str) -> Iterator[Choice]:
    """Yields keeping on, and what else would part an escort from the bombers or prevent that."""
    yield Choice(0)
    if id in ai.state.pursuits:
        if ai.side(id) == ai.striker and is_allowed(flying.check_break, ai, ai.striker, id):
            advice = Advice(BreakOff(id), "It could be drawn away from the bombers.")
            yield Choice(DRAWING_OFF, [advice])
    elif ai.pursuers(id) and ai.state.elements[id].course == "station":
        others = any(not ai.pursuers(other) for other in ai.in_play(ai.defender))
        worth = DRAWING_OFF if others and ai.side(id) == ai.defender else LEAVING
        advice = Advice(SteerFighter(id, "hold"), "It draws its pursuer away from the bombers.")
        yield Choice(worth, [advice])
