"""Chooses the altitudes and aims of loaded elements, and whether to arm the escort."""

from collections.abc import Iterable, Iterator

from straits.ai.player import Advice
from straits.games.strike.ai.context import StrikeAiContext
from straits.games.strike.ai.style import Style
from straits.games.strike.rules import bombing, flying, guns
from straits.games.strike.rules.actions import AimAtTarget, ArmEscort, Climb, Dive
from straits.games.strike.rules.state import ALTITUDES, FLAK, LOW, TARGET
from straits.rules.engine.dice import chance
from straits.rules.engine.errors import is_allowed
from straits.rules.engine.words import counted

ARMING = 4.6
"""What an escort's bombs cost in each round of the approach, against as strong a patrol."""
UNSURE = 2.0
"""The cost is multiplied by this while the defender has yet to show his option cards."""
CHANGE = -0.3
"""The worth of a change of altitude in itself, while the patrol is up."""


def arm(ai: StrikeAiContext) -> Iterator[Advice]:
    """Arms the whole escort or none of it, since the patrol would single out one with bombs."""
    escorts = [
        id for id in ai.in_play(ai.striker) if is_allowed(flying.check_arming, ai, ai.striker, id)
    ]
    if not escorts:
        return
    odds = min(1, ai.strength(ai.defender) / (ai.strength(ai.striker) or 1))
    price = ARMING * odds * ai.rounds_to_target * len(escorts)
    if all(shown.side == ai.striker for shown in ai.state.shown):
        price *= UNSURE
    armed = ai.reading(ai.state.copy())
    for id in escorts:
        armed.state.elements[id].load = "bombs"
    gain = armed.bombs_worth(armed.carrying()) - ai.bombs_worth(ai.carrying())
    if gain > price:
        points = counted(round(gain), "point")
        reason = f"The escort's bombs should add {points}, more than they cost."
        yield from (Advice(ArmEscort(id), reason) for id in escorts)


def fly(ai: StrikeAiContext, ids: Iterable[str], style: Style) -> Iterator[Advice]:
    """Yields the climbs and dives of some intruders, which lean the same way."""
    change = CHANGE * bool(ai.in_play(ai.defender))
    for id in ids:
        element = ai.state.elements[id]
        worths = {
            way: _altitude_worth(ai, id, element.altitude + way) + change * abs(way)
            for way in (0, 1, -1)
            if not (way and flying.altitude_refusal(ai, id, way))
        }
        guesses = {way: w + style.leaning(way) + style.error() / 4 for way, w in worths.items()}
        if way := max(guesses, key=guesses.__getitem__):
            if worths[way] <= worths[0]:
                reason = "It is harder to reach there." if way > 0 else "It draws one card more."
            elif element.load:
                reason = "That gives it the best balance of bombing and flak."
            else:
                reason = "The guns shoot worse there."
            yield Advice(Climb(id) if way > 0 else Dive(id), reason)


def _altitude_worth(ai: StrikeAiContext, id: str, altitude: int) -> float:
    """Returns the points of its bombs less those lost to flak, if it ends this round so high."""
    element, rounds = ai.state.elements[id], max(0, ai.rounds_to_target)
    a_hit = ai.hit_worths(id)[1] * guns.flak_level(ai) / len(ai.in_play(ai.striker))
    flak = [a_hit * chance(need) for need in ai.tables.flak.need]
    if not element.load:
        return -flak[altitude] * (element.zone <= FLAK)
    dives = ai.method(id, element.load) == "dive"
    at_target = (
        ai.bomb_points.best_aims(ai, (ai.load(id, last),)).points - flak[LOW if dives else last]
        for last in range(len(ALTITUDES))
        if abs(last - altitude) <= rounds
    )
    return max(at_target) - flak[altitude] * (element.zone == FLAK)


def aim(ai: StrikeAiContext) -> Iterator[Advice]:
    """Shares the targets out among the elements that are about to drop."""
    elements, targets = ai.state.elements, ai.terms.targets
    ids = [id for id in ai.carrying() if elements[id].zone == TARGET]
    if ai.state.mistaken or not ids:
        return
    loads = ((ai.planes(id), tuple(bombing.need(ai, id, at) for at in targets)) for id in ids)
    for id, target in zip(ids, ai.bomb_points.best_aims(ai, tuple(loads)).targets, strict=True):
        if target != elements[id].aim:
            yield Advice(AimAtTarget(id, target), "That shares the attacks out for most points.")
