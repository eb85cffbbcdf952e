"""Makes up a whole strike that agrees with one side's view of it."""

from random import Random
from typing import Any

import msgspec

from straits.ai.randomness import new_seed, shuffled
from straits.games.strike import GAME
from straits.games.strike.ai.context import StrikeAiContext
from straits.games.strike.rules import bombing, hands, options, sequence
from straits.games.strike.rules.decisions import OptionCardDecision, StrikeDecision
from straits.games.strike.rules.state import (
    OPEN_HANDS,
    ZONES,
    ActionCardDeck,
    ElementState,
    LaidAttack,
    PlayedOption,
    StrikeState,
)
from straits.games.strike.rules.sub_game import LAST_TURN
from straits.games.strike.rules.views import ElementView, StrikeDetail
from straits.hexmap.spec import NO_MAP
from straits.rules.engine.components import Components, GameData, Setup
from straits.rules.engine.context import Step
from straits.rules.engine.dice import Dice, draw
from straits.rules.engine.history import Position
from straits.rules.engine.views import View
from straits.rules.engine.world import World
from straits.rules.naval.sides import ENEMY

RULES = GAME.rules
DRAWS_OFF = 0.3
"""The chance that a patrol element has been told to hold, in order to draw an escort off."""


class ProportionalDice(Dice):
    """Rolls the same fraction of a die's sides, however many it has.

    Decks are sorted, so two plans draw much the same cards even if one has drawn more before.
    """

    def face(self, side: str, purpose: str, occasion: str, count: int, sides: int) -> int:
        fraction = draw(self.seed, f"{side}/{purpose}/{occasion}", count, 2**32) - 1
        return fraction * sides // 2**32 + 1


class WorldSampler:
    """Deals the secrets of a strike afresh, and reads everything else from a view.

    Its worlds have open hands, since they hold nothing that the side may not know.
    """

    def __init__(self, data: GameData, view: View) -> None:
        """Takes the data and view of Carrier strike, or of a campaign in which it is played."""
        detail: StrikeDetail = view.guest or view.detail
        self._detail, self._side = detail, view.side
        sheet, last_turn = data.sheet, data.setup.last_turn
        if guest := data.components.guest:
            sheet, last_turn = guest.counters, LAST_TURN
        setup = Setup(RULES.id, "", last_turn, terms=msgspec.to_builtins(detail.terms))
        parts = Components(NO_MAP, sheet, msgspec.to_builtins(detail.tables), setup)
        chosen = {ZONES: detail.zoned, OPEN_HANDS: True}
        self.context = StrikeAiContext(GameData(parts, RULES.option_values(setup, chosen)))
        """It has no state of its own. `StrikeAiContext.reading` gives it a world's."""
        self._unseen_cards = {side: self._unseen_action_cards(side) for side in ENEMY}
        held = (card for hand in detail.option_hands.values() for card in hand if card)
        seen = {option.card for option in (*held, *detail.shown)}
        self._unseen_options = [card for card in options.DECK if card not in seen]

    def sample(self, random: Random) -> World:
        detail = self._detail
        state = StrikeState(
            turn=detail.round,
            elements={element.id: _element_state(element) for element in detail.elements},
            pursuits=dict(detail.pursuits),
            laid=[LaidAttack(a.element, a.card, a.target, a.answer) for a in detail.laid],
            shown=[PlayedOption(s.side, s.card, s.effect, s.cancelled) for s in detail.shown],
            begun=detail.begun,
            passed=list(detail.passed),
            mistaken=detail.mistaken,
            damage={target.id: target.damage for target in detail.targets if target.damage},
        )
        self._deal(state, random)
        self._guess_orders(state, random)
        seed = new_seed(random)
        world = World(RULES, self.context.data, Position(state, self._pending()), (), seed)
        world.context.dice = ProportionalDice(seed)
        return world

    def _unseen_action_cards(self, side: str) -> list[str]:
        ctx, detail = self.context, self._detail
        cards = hands.pack(ctx, side).deck
        held = (card for e in detail.elements if e.side == side for card in e.hand or ())
        laid = (a.card if ctx.side(a.element) == side else a.answer for a in detail.laid)
        for card in filter(None, (*held, *laid)):
            cards.remove(card)
        return cards

    def _deal(self, state: StrikeState, random: Random) -> None:
        detail, unseen_options = self._detail, shuffled(random, self._unseen_options)
        for side, hand in detail.option_hands.items():
            state.options[side] = [each.card if each else unseen_options.pop() for each in hand]
            cards = shuffled(random, self._unseen_cards[side])
            for element in detail.elements:
                if element.side == side and element.hand is None:
                    state.elements[element.id].hand = [cards.pop() for _ in range(element.cards)]
            size = detail.decks[side]
            state.packs[side] = ActionCardDeck(sorted(cards[:size]), cards[size:])

    def _guess_orders(self, state: StrikeState, random: Random) -> None:
        """Gives the enemy's loads their usual aims, and may tell a pursued patrol to hold."""
        ctx = self.context.reading(state)
        if not state.begun:
            return
        secret = [e.id for e in self._detail.elements if e.hand is None and e.status == "aloft"]
        if any(state.elements[id].load and not state.elements[id].aim for id in secret):
            bombing.assign_aims(ctx)
        for id in secret:
            draws_off = ctx.zoned and ctx.side(id) == ctx.defender and ctx.pursuers(id)
            if draws_off and random.random() < DRAWS_OFF:
                state.elements[id].course = "hold"

    def _pending(self) -> list[Step[Any]]:
        """Returns what is left of the opening or of the round, the next step last."""
        ctx, detail, side = self.context, self._detail, self._side
        steps = sequence.round_steps(ctx) if detail.begun else sequence.opening_steps(ctx)
        enemy_played = any(shown.side != side for shown in detail.shown)
        if detail.asks == "exchange" and (detail.begun or enemy_played):
            return [steps[-1], sequence.OptionReplyStep(), OptionCardDecision(side)]
        asked = (
            number
            for number, step in enumerate(steps)
            if isinstance(step, StrikeDecision) and (step.kind, step.side) == (detail.asks, side)
        )
        return steps[next(asked) :][::-1]


def _element_state(seen: ElementView) -> ElementState:
    return ElementState(
        list(seen.hits),
        seen.altitude,
        seen.zone,
        seen.load,
        seen.laden,
        list(seen.hand or ()),
        seen.course or "station",
        seen.aim,
        seen.climbed,
        seen.status == "home",
    )
