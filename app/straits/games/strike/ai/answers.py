"""Chooses the answers to the attacks on the table."""

from collections.abc import Container, Iterator, Mapping, Sequence
from math import fsum, sqrt

from straits.ai.player import Advice
from straits.games.strike.ai.context import CARD, StrikeAiContext
from straits.games.strike.ai.style import Choice, Style
from straits.games.strike.rules.actions import AnswerAttack
from straits.games.strike.rules.dogfight import basic_bursts
from straits.games.strike.rules.state import TAILING, position_of
from straits.games.strike.rules.tables import ActionCardType

LAST_ANSWER = 0.1
"""The share of an answer's worth that is left from the round at Target on."""

_Runs = Mapping[str, Mapping[int, ActionCardType]]
"""The unanswered cards on one element, by attacker and then by their number on the table."""


def answer(ai: StrikeAiContext, style: Style) -> Iterator[Advice]:
    """Yields each element's answers, for as long as they save more than the cards are worth."""
    for id in dict.fromkeys(laid.target for laid in ai.state.laid):
        if style.forgets_to_answer(ai.is_fighter(id)):
            continue
        while advice := style.pick(_choices(ai, id)):
            yield from advice


def _choices(ai: StrikeAiContext, id: str) -> Iterator[Choice]:
    """Yields no answer, an answer to each attack, and answers to all of one attacker's turns."""
    yield Choice(0)
    hand = [card for card in ai.state.elements[id].hand if ai.cards[card].answers]
    if not hand:
        return
    hand.sort(key=lambda card: _card_worth(ai, id, card))
    runs: dict[str, dict[int, ActionCardType]] = {}
    for number, laid in enumerate(ai.state.laid, 1):
        if laid.target == id and not laid.answer:
            runs.setdefault(laid.element, {})[number] = ai.cards[laid.card]
    before = _harm(ai, id, runs, ())
    for run in runs.values():
        turns = {number: card for number, card in run.items() if card.gain}
        for stopped in [{n: run[n]} for n in run] + [turns] * (len(turns) > 1):
            answers = _answers(ai, hand, stopped)
            if answers and (saved := before - _harm(ai, id, runs, stopped)) > 0:
                price = fsum(_card_worth(ai, id, each.card) for each in answers)
                yield Choice(saved - price, [Advice(a, "That attack would hurt.") for a in answers])


def _answers(
    ai: StrikeAiContext, hand: Sequence[str], attacks: Mapping[int, ActionCardType]
) -> list[AnswerAttack]:
    """Answers every attack with the first card that will do, or else answers none."""
    left, answers = list(hand), []
    for number, attack in attacks.items():
        if not (able := [card for card in left if attack.threat in ai.cards[card].answers]):
            return []
        left.remove(able[0])
        answers.append(AnswerAttack(number, able[0]))
    return answers


def _harm(ai: StrikeAiContext, id: str, runs: _Runs, stopped: Container[int]) -> float:
    """Returns the worth to the enemy of the hits and positions that are not stopped."""
    pursuits, by_position = ai.state.pursuits, ai.tables.dogfight.bursts
    hits, worth = 0, 0.0
    for attacker, run in runs.items():
        position, bursts = position_of(pursuits, attacker, id), basic_bursts(ai, attacker, id)
        for number, card in run.items():
            if card.gain and number not in stopped:
                position = min(TAILING, position + card.gain)
            elif card.hits and position >= 0 and card.bursts <= bursts + by_position[position]:
                bursts -= card.bursts
                hits += card.hits * (number not in stopped)
        if position < 0:
            worth -= ai.position_worths(attacker)[-position]
        elif position:
            worth += ai.position_worths(id)[position]
            if (held := pursuits.get(id)) and held.quarry != attacker:
                worth += ai.position_worths(held.quarry)[held.position]
    return worth + ai.hit_worths(id)[: hits + 1][-1]


def _card_worth(ai: StrikeAiContext, id: str, card: str) -> float:
    """Returns what a card is worth if it is kept. A fighter can also attack with it."""
    face, later = ai.cards[card], ai.rounds_to_target > 0
    attacks = ai.is_fighter(id) and (later or ai.side(id) == ai.striker)
    return CARD * (sqrt(len(face.answers)) * (later or LAST_ANSWER) + face.gain * attacks)
