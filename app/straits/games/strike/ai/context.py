"""Estimates in points what planes, hits, cards and positions are worth."""

from collections.abc import Hashable, Iterable
from copy import copy
from math import fsum
from typing import Self, get_args

from straits.games.strike.ai.bomb_points import BombPoints, Load
from straits.games.strike.rules import bombing, flying
from straits.games.strike.rules.context import StrikeContext
from straits.games.strike.rules.state import ALTITUDES, TAILING, StrikeState
from straits.games.strike.rules.tables import Threat
from straits.rules.engine.components import GameData

CARD = 0.35
"""The worth of a card in hand."""
FIGHTER = 0.25
"""What a fighter plane will score in a round, for each card that its type draws."""
FINISHED = 0.3, 0.6, 0.75
"""By the rounds left, the share of a plane's damage that counts towards shooting it down."""
POSITION = 0.0, 0.8, 1.8
"""The worth of being neutral, advantaged and tailing, with a round or more to come."""
LAST_POSITION = 0.0, 0.0, 0.8
"""The same as the bombs fall, when only the chase is left."""
TAILED_BOMBS = 0.15, 0.35
"""The share of its bombs' points that a tailed element will lose: before Target, and at it."""
MARGINAL = 0.85
"""The share of the average plane's bomb points that is lost with one plane."""


class StrikeAiContext(StrikeContext):
    """Adds the computer's estimates to the rules' own questions about a world.

    A script reads no more of the enemy's hands than their size, though a world has them open.
    """

    def __init__(self, data: GameData) -> None:
        super().__init__(data)
        self.cards, self.bomb_points = self.tables.cards, BombPoints()
        self.rounds_to_target = 0
        """The rounds after this one, up to that in which the bombers drop."""
        self.card_worth = 0.0
        """The worth of a card that is drawn, or kept for a later round."""
        pack = [card for card in self.cards.values() for _ in range(card.copies)]
        self.answer_shares: dict[Threat, float] = {
            threat: sum(threat in card.answers for card in pack) / (len(pack) or 1)
            for threat in get_args(Threat)
        }
        """By threat, the share of the pack that answers it."""
        self._needs: dict[Hashable, tuple[int, ...]] = {}
        self._hit_worths: dict[str, list[float]] = {}
        self._bomb_worths: dict[str, float] = {}

    def reading(self, state: StrikeState) -> Self:
        """Returns a context for a world, good until an option card is played or a hit is scored."""
        ai = copy(self)
        ai.state, ai._hit_worths, ai._bomb_worths = state, {}, {}
        ai.rounds_to_target = flying.start(ai) + 1 - state.turn
        ai.card_worth = CARD * (ai.rounds_to_target > 0)
        return ai

    def load(self, id: str, altitude: int, levels: int = 0) -> Load:
        """Returns an untailed element's load, from the best altitude within `levels` of one."""
        if (key := (id, self.state.elements[id].load, altitude, levels)) not in self._needs:
            self._needs[key] = min(
                tuple(bombing.untailed_need(self, id, target, at) for target in self.terms.targets)
                for at in range(len(ALTITUDES))
                if abs(at - altitude) <= levels
            )
        return self.planes(id), self._needs[key]

    def bombs_worth(self, ids: Iterable[str]) -> float:
        """Returns the points that elements' loads can expect, unless they have fallen behind."""
        elements, rounds = self.state.elements, max(0, self.rounds_to_target)
        on_time = (id for id in ids if elements[id].zone <= rounds)
        loads = tuple([self.load(id, elements[id].altitude, rounds + 1) for id in on_time])
        return self.bomb_points.best_aims(self, loads).points

    def bomb_worth(self, id: str) -> float:
        """Returns the points that are lost with the load of one of an element's planes."""
        if not self.state.elements[id].load:
            return 0
        if not self._bomb_worths:
            alone = {each: self.bombs_worth([each]) for each in self.carrying()}
            share = MARGINAL * self.bombs_worth(alone) / (fsum(alone.values()) or 1)
            self._bomb_worths = {each: share * alone[each] / self.planes(each) for each in alone}
        return self._bomb_worths[id]

    def fighter_worth(self, id: str) -> float:
        """Returns what one of an element's planes will score in the rounds to come."""
        rounds = max(0, self.rounds_to_target + (self.side(id) == self.striker) / 2)
        return FIGHTER * rounds * self.value(id, "draw") * self.is_fighter(id)

    def plane_worth(self, id: str) -> float:
        """Returns what shooting down one of an element's planes adds to the points for hits."""
        return self.tables.points.plane + self.bomb_worth(id) + self.fighter_worth(id)

    def hit_worths(self, id: str) -> list[float]:
        """Lists the worth of 0, 1, 2 and more hits on an element, up to all that it can take."""
        if id not in self._hit_worths:
            toughness, hits = self.value(id, "toughness"), self.state.elements[id].hits
            plane, share = self.plane_worth(id), finished_share(self.rounds_to_target)
            worths = [
                n * self.tables.points.hit
                + plane * (n // toughness + share * (n % toughness) / toughness)
                for n in range(sum(hits), toughness * len(hits) + 1)
            ]
            self._hit_worths[id] = [worth - worths[0] for worth in worths]
        return self._hit_worths[id]

    def position_worths(self, quarry: str) -> list[float]:
        """Lists the worth of being neutral, advantaged and tailing against an element."""
        last = self.rounds_to_target <= 0
        worths = list(LAST_POSITION if last else POSITION)
        worths[TAILING] += TAILED_BOMBS[last] * self.bomb_worth(quarry) * self.planes(quarry)
        return worths

    def strength(self, side: str) -> int:
        """Measures a side's fighters by the cards that they hold."""
        fighters = filter(self.is_fighter, self.in_play(side))
        return sum(self.planes(id) * self.value(id, "hand") for id in fighters)


def finished_share(rounds: int) -> float:
    return FINISHED[max(0, min(rounds, len(FINISHED) - 1))]
