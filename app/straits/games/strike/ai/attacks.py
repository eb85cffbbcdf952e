"""Finds the ways in which a fighter could attack one enemy, and what each is worth."""

from collections.abc import Iterator, Mapping
from functools import cache
from math import comb

from straits.games.strike.ai.context import StrikeAiContext
from straits.games.strike.rules import dogfight, options
from straits.games.strike.rules.state import TAILING, Pursuit, position_of
from straits.rules.engine.dice import chance

RESCUE = 1.5
"""How much more a position is worth when it is taken from the enemy."""
LANDS = 0.7
"""The share of the hits already laid on an enemy that are expected to strike it."""
MOST_TURNS = 3
"""No more turns than this are laid in one attack."""


class AttackFinder:
    """Weighs one fighter's attacks on one enemy, allowing for the answers that it may hold."""

    def __init__(
        self, ai: StrikeAiContext, id: str, enemy: str, pursuits: Mapping[str, Pursuit]
    ) -> None:
        """Takes the pursuits as they will be if the attacks on the table all work."""
        self._ai, self._id, self._enemy, self._pursuits = ai, id, enemy, pursuits
        self._start = position_of(pursuits, id, enemy)
        pursued_twice = sum(pursuit.quarry == id for pursuit in pursuits.values()) > 1
        self._limit = 0 if pursued_twice else TAILING
        self._hand = ai.state.elements[id].hand
        spent = sum(ai.cards[laid.card].bursts for laid in ai.state.laid if laid.element == id)
        self._bursts = dogfight.basic_bursts(ai, id, enemy) - spent

    def attacks(self) -> Iterator[tuple[float, list[str]]]:
        """Yields the worth of each attack, and its cards in order: turns, then heaviest shots."""
        ai, cards = self._ai, self._ai.cards
        turns = sorted((c for c in self._hand if cards[c].gain), key=lambda c: cards[c].gain)
        shots = sorted((c for c in self._hand if cards[c].hits), key=lambda c: -cards[c].hits)
        if not (turns or shots):
            return
        earlier = [cards[laid.card] for laid in ai.state.laid if laid.target == self._enemy]
        held = len(ai.state.elements[self._enemy].hand)
        stops = _answer_chances(held, ai.answer_shares["turn"], sum(c.gain > 0 for c in earlier))
        dodges = held * ai.answer_shares["shot"]
        by_hits = self._hit_worths(round(LANDS * sum(card.hits for card in earlier)))
        by_position = self._position_worths()
        risk = self._gunners_risk() + by_position[self._start]
        spare = len(self._hand) + ai.value(self._id, "draw") - ai.value(self._id, "hand")
        for laid in self._runs_of_turns(turns):
            fired = self._shots_that_fit(shots, self._position(laid))
            if not (laid or fired):
                continue
            worth, lands = 0.0, max(0, 1 - dodges / max(1, len(fired)))
            for stopped, odds in enumerate(stops):
                position = self._position(laid[: max(0, len(laid) - stopped)])
                hits = sum(cards[shot].hits for shot in self._shots_that_fit(fired, position))
                gain = lands * by_hits[min(hits, len(by_hits) - 1)] + by_position[position]
                worth += odds * (gain + ai.card_worth * min(stopped, len(laid)))
            price = ai.card_worth * max(0, len(laid) + len(fired) - spare)
            yield worth - risk - price, [*laid, *fired]

    def _runs_of_turns(self, turns: list[str]) -> Iterator[tuple[str, ...]]:
        """Yields each distinct choice of turns in which none is laid from the best position."""
        runs: list[tuple[tuple[str, ...], int]] = [((), 0)]
        for run, first in runs:
            yield run
            if self._position(run) < self._limit and len(run) < MOST_TURNS:
                for card in dict.fromkeys(turns[first:]):
                    runs.append(((*run, card), turns.index(card, first) + 1))

    def _position(self, turns: tuple[str, ...]) -> int:
        position = self._start
        for card in turns:
            position += self._ai.cards[card].gain
        return min(self._limit, position)

    def _shots_that_fit(self, shots: list[str], position: int) -> list[str]:
        if position < 0 or not self._limit:
            return []
        left, fired = self._bursts + self._ai.tables.dogfight.bursts[position], []
        for shot in shots:
            if (bursts := self._ai.cards[shot].bursts) <= left:
                left -= bursts
                fired.append(shot)
        return fired

    def _hit_worths(self, struck: int) -> list[float]:
        worths = self._ai.hit_worths(self._enemy)
        worths = worths[min(struck, len(worths) - 1) :]
        return [worth - worths[0] for worth in worths]

    def _position_worths(self) -> dict[int, float]:
        ai, rescue = self._ai, 0.0
        if (pursuit := self._pursuits.get(self._enemy)) and pursuit.quarry != self._id:
            rescue = RESCUE * ai.position_worths(pursuit.quarry)[pursuit.position]
        worths = {n: worth + rescue for n, worth in enumerate(ai.position_worths(self._enemy))}
        return worths | {-n: -RESCUE * w for n, w in enumerate(ai.position_worths(self._id))}

    def _gunners_risk(self) -> float:
        ai, enemy = self._ai, self._enemy
        if not (guns := ai.value(enemy, "guns")) or enemy in options.stragglers(ai):
            return 0
        hits = guns * ai.planes(enemy) * chance(ai.tables.dogfight.gunners)
        return hits * ai.hit_worths(self._id)[1]


@cache
def _answer_chances(cards: int, share: float, used: int) -> list[float]:
    """Lists the chances that a hand has 0, 1, and 2 or more answers left after `used` attacks."""
    chances = [0.0] * 3
    for held in range(cards + 1):
        odds = comb(cards, held) * share**held * (1 - share) ** (cards - held)
        chances[max(0, min(held - used, 2))] += odds
    return chances
