"""The rules for attacks, answers and position."""

from typing import NamedTuple

from straits.games.strike.rules import events, guns, hands, options
from straits.games.strike.rules.actions import AnswerAttack, LayAttack
from straits.games.strike.rules.context import StrikeContext
from straits.games.strike.rules.state import TAILING, LaidAttack, Pursuit, position_of
from straits.rules.engine.errors import IllegalAction, is_allowed
from straits.rules.engine.words import counted
from straits.rules.naval.sides import ENEMY

ATTACK, POSITION, RESPONSE = "strike.attack", "strike.position", "strike.response"


class AttackEffect(NamedTuple):
    """Holds what one attack comes to."""

    words: str
    hits: int = 0
    works: bool = True
    position: int = 0
    """The position that a turn reaches."""


def basic_bursts(ctx: StrikeContext, id: str, target: str) -> int:
    """Counts an element's bursts against a target, before those for position."""
    elements, loaded = ctx.state.elements, ctx.tables.loaded
    bursts = ctx.value(id, "bursts") - loaded.bursts * bool(elements[id].load)
    if ctx.is_fighter(target):
        return bursts + loaded.attackers * bool(elements[target].load)
    return bursts + ctx.tables.dogfight.straggler * (target in options.stragglers(ctx))


class AttackResolver:
    """Works out what the attacks on the table come to, without changing the state.

    Laying a card, previewing it and resolving it all go through here, so they agree.
    """

    def __init__(self, ctx: StrikeContext) -> None:
        self._ctx = ctx
        self.pursuits = dict(ctx.state.pursuits)
        self._spent: dict[str, int] = {}
        self._struck: dict[str, int] = {}
        self.effects = [self._settle(laid) for laid in ctx.state.laid]
        """The effect of each attack on the table, with the answers given so far."""

    def bursts(self, id: str, target: str) -> int:
        """Counts the bursts that an element has left to fire at a target."""
        ctx, position = self._ctx, position_of(self.pursuits, id, target)
        bursts = basic_bursts(ctx, id, target) + ctx.tables.dogfight.bursts[max(0, position)]
        return max(0, bursts - self._spent.get(id, 0))

    def check(self, id: str, card: str, target: str) -> AttackEffect:
        """Returns what an attack would do if it went unanswered, or raises IllegalAction."""
        ctx, face, name = self._ctx, self._ctx.tables.cards[card], self._ctx.name(id)
        pursuers = [by for by, pursuit in self.pursuits.items() if pursuit.quarry == id]
        if pursuers and (face.hits or target not in pursuers):
            raise IllegalAction(f"{name} must first shake off {ctx.name(pursuers[0])}.", POSITION)
        if not face.gain:
            if face.bursts > (left := self.bursts(id, target)):
                needed = counted(face.bursts, "burst")
                raise IllegalAction(f"{face.name} takes {needed}, and {name} has {left}.", ATTACK)
            hits = min(face.hits, self._hits_left(target))
            return AttackEffect(events.attack_outcome(hits, None), hits)
        if (position := position_of(self.pursuits, id, target)) == TAILING:
            raise IllegalAction(f"{name} is tailing {ctx.name(target)} already.", POSITION)
        position = min(position + face.gain, 0 if pursuers[1:] else TAILING)
        return AttackEffect(events.attack_outcome(0, position), position=position)

    def _hits_left(self, id: str) -> int:
        """Counts the hits that the plane next in the line of fire can still take."""
        toughness = self._ctx.value(id, "toughness")
        taken = sum(self._ctx.state.elements[id].hits) + self._struck.get(id, 0)
        whole = toughness * len(self._ctx.state.elements[id].hits)
        return toughness - taken % toughness if taken < whole else 0

    def _settle(self, laid: LaidAttack) -> AttackEffect:
        id, target, face = laid.element, laid.target, self._ctx.tables.cards[laid.card]
        try:
            effect = self.check(id, laid.card, target)
        except IllegalAction:
            return AttackEffect("falls short", works=False)
        self._spent[id] = self._spent.get(id, 0) + face.bursts
        if laid.answer:
            return AttackEffect("answered", works=False)
        self._struck[target] = self._struck.get(target, 0) + effect.hits
        if face.gain:
            self._turn(id, effect.position, target)
        return effect

    def _turn(self, id: str, position: int, target: str) -> None:
        # Whoever comes to be pursued lets its own quarry go.
        self.pursuits.pop(target, None)
        if position > 0:
            self.pursuits[id] = Pursuit(target, position)
        elif position < 0:
            self.pursuits[target] = Pursuit(id, -position)


def in_reach(ctx: StrikeContext, id: str) -> list[str]:
    """Returns the enemy elements that it could attack: those in its zone and at its altitude."""
    elements = ctx.state.elements
    chosen = [laid.target for laid in ctx.state.laid if laid.element == id]
    enemies = chosen[:1] or ctx.in_play(ENEMY[ctx.side(id)])
    return [enemy for enemy in enemies if elements[enemy].place == elements[id].place]


def check_attack(
    ctx: StrikeContext, side: str, attack: LayAttack, resolver: AttackResolver
) -> AttackEffect:
    id, target = attack.element, attack.target
    ctx.own(side, id)
    if not ctx.is_fighter(id):
        raise IllegalAction("Only fighters attack. Bombers keep their cards to answer.", ATTACK)
    hands.require(ctx, id, attack.card)
    if not (card := ctx.tables.cards[attack.card]).threat:
        raise IllegalAction(f"{card.name} only answers.", ATTACK)
    if target not in ctx.in_play(ENEMY[side]):
        raise IllegalAction(f"There is no enemy element {target!r} on the table.", ATTACK)
    if any(laid.element == id and laid.target != target for laid in ctx.state.laid):
        raise IllegalAction("An element attacks one enemy in a round.", ATTACK)
    if target not in in_reach(ctx, id):
        raise IllegalAction("An element attacks only in its own zone and at its altitude.", ATTACK)
    return resolver.check(id, attack.card, target)


def attacks(ctx: StrikeContext, side: str) -> list[LayAttack]:
    resolver = AttackResolver(ctx)
    return [
        LayAttack(id, card, target)
        for id in filter(ctx.is_fighter, ctx.in_play(side))
        for target in in_reach(ctx, id)
        for card in dict.fromkeys(ctx.state.elements[id].hand)
        if ctx.tables.cards[card].threat and is_allowed(resolver.check, id, card, target)
    ]


def lay(ctx: StrikeContext, side: str, attack: LayAttack) -> None:
    check_attack(ctx, side, attack, AttackResolver(ctx))
    id, pursuits = attack.element, ctx.state.pursuits
    if id in pursuits and pursuits[id].quarry != attack.target:
        del pursuits[id]
    ctx.state.elements[id].hand.remove(attack.card)
    ctx.state.laid.append(LaidAttack(id, attack.card, attack.target))


def answer(ctx: StrikeContext, answer: AnswerAttack) -> None:
    if not 1 <= answer.number <= len(ctx.state.laid):
        raise IllegalAction(f"There is no attack number {answer.number}.", RESPONSE)
    laid, cards = ctx.state.laid[answer.number - 1], ctx.tables.cards
    if laid.answer:
        raise IllegalAction("That attack has its answer already.", RESPONSE)
    hands.require(ctx, laid.target, answer.card)
    if cards[laid.card].threat not in cards[answer.card].answers:
        reason = f"{cards[answer.card].name} is no answer to {cards[laid.card].name}."
        raise IllegalAction(reason, RESPONSE)
    ctx.state.elements[laid.target].hand.remove(answer.card)
    laid.answer = answer.card


def answers(ctx: StrikeContext) -> list[AnswerAttack]:
    cards = ctx.tables.cards
    return [
        AnswerAttack(number, card)
        for number, laid in enumerate(ctx.state.laid, 1)
        if not laid.answer
        for card in dict.fromkeys(ctx.state.elements[laid.target].hand)
        if cards[laid.card].threat in cards[card].answers
    ]


def resolve(ctx: StrikeContext) -> None:
    """Applies the attacks in the order in which they were laid. Then the gunners fire."""
    resolver, cards, state = AttackResolver(ctx), ctx.tables.cards, ctx.state
    laid_down, state.laid, state.pursuits = state.laid, [], resolver.pursuits
    for laid, effect in zip(laid_down, resolver.effects, strict=True):
        id, target, side = laid.element, laid.target, ctx.side(laid.element)
        state.packs[side].discards.append(laid.card)
        if laid.answer:
            state.packs[ENEMY[side]].discards.append(laid.answer)
        ctx.log_event(
            events.ATTACKED,
            side,
            units=[id, target],
            rule=RESPONSE if laid.answer else POSITION if cards[laid.card].gain else ATTACK,
            card=laid.card,
            answer=laid.answer,
            works=effect.works,
            hits=effect.hits,
            position=effect.position,
        )
        guns.take_hits(ctx, target, effect.hits, "attack", id)
    for id, target in dict.fromkeys((laid.element, laid.target) for laid in laid_down):
        guns.return_fire(ctx, target, id)
