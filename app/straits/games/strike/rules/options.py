"""The rules for option cards: a poker deck whose cards change the terms of the strike."""

from collections.abc import Iterator

from straits.games.strike.rules import events
from straits.games.strike.rules.actions import PlayOption
from straits.games.strike.rules.context import StrikeContext
from straits.games.strike.rules.state import PlayedOption
from straits.rules.engine.errors import IllegalAction
from straits.rules.naval.sides import ENEMY

RULE, CANCELLING, TIMING = "strike.option-cards", "strike.cancelling", "strike.card-timing"
DEALT = 5
MISTAKE, APPROACH, STRAGGLING = "mistake", "approach", "straggling"
BOMBING, FLAK = "bombing", "flak"
_EFFECT = {
    "A": MISTAKE,
    **dict.fromkeys(("K", "Q"), APPROACH),
    **dict.fromkeys(("J", "10"), STRAGGLING),
    **dict.fromkeys("9876", BOMBING),
    **dict.fromkeys("5432", FLAK),
}
JOKERS = ("red-joker", "black-joker")
DECK = (*(rank + suit for rank in _EFFECT for suit in events.SUITS), *JOKERS)
_TOO_LATE = {
    MISTAKE: "An ace is played before the first flak turn.",
    APPROACH: "A king or queen is played before the first move.",
    BOMBING: "A bombing card is played before the first bomb.",
    FLAK: "A flak card is played before the first flak card is turned.",
}


def effect_of(card: str) -> str:
    """Returns a card's effect, or "" for a joker."""
    return "" if card in JOKERS else _EFFECT[card[:-1]]


def deal(ctx: StrikeContext) -> None:
    deck = list(DECK)
    for side in (ctx.striker, ctx.defender):
        lots = (ctx.roll(side, "options", "", sides=len(deck)).faces[0] for _ in range(DEALT))
        hand = ctx.state.options[side] = sorted((deck.pop(lot - 1) for lot in lots), key=DECK.index)
        ctx.log_event(events.OPTIONS_DEALT, side, audience=ctx.private(side), cards=tuple(hand))


def standing(ctx: StrikeContext, side: str, effect: str) -> list[PlayedOption]:
    """Returns a side's cards of one effect that lie face up."""
    shown = ctx.state.shown
    return [s for s in shown if (s.side, s.effect) == (side, effect) and not s.cancelled]


def balance(ctx: StrikeContext, effect: str) -> int:
    """Returns 1 if the defender's cards of an effect stand, -1 if the striker's, or else 0."""
    # Opposed cards cancel, so those that stand are all one side's.
    for shown in ctx.state.shown:
        if shown.effect == effect and not shown.cancelled:
            return 1 if shown.side == ctx.defender else -1
    return 0


def no_target(ctx: StrikeContext) -> bool:
    return not ctx.state.begun and len(standing(ctx, ctx.defender, MISTAKE)) > 1


def in_force(ctx: StrikeContext) -> list[tuple[str, str]]:
    """Lists the effects that are in force, each after the side whose cards stand."""
    if no_target(ctx):
        return [(ctx.defender, "no-target")]
    balances = ((balance(ctx, e), e) for e in (MISTAKE, APPROACH, STRAGGLING, FLAK, BOMBING))
    return [(ctx.defender if way > 0 else ctx.striker, effect) for way, effect in balances if way]


def plays(ctx: StrikeContext, side: str) -> Iterator[PlayOption]:
    up = [s for s in ctx.state.shown if not s.cancelled and s.effect not in ctx.state.passed]
    for card in ctx.state.options[side]:
        if card in JOKERS:
            yield from (PlayOption(card, shown.card) for shown in up)
        elif effect_of(card) not in ctx.state.passed:
            yield PlayOption(card)


def play(ctx: StrikeContext, side: str, action: PlayOption) -> None:
    if action.card not in ctx.state.options[side]:
        raise IllegalAction(f"You hold no option card {action.card!r}.", RULE)
    if action.card in JOKERS:
        up = (s for s in ctx.state.shown if s.card == action.on and not s.cancelled)
        if (beneath := next(up, None)) is None:
            raise IllegalAction("A joker is played on a card that lies face up.", CANCELLING)
        effect, opposed = beneath.effect, [] if beneath.side == side else [beneath]
    elif action.on:
        raise IllegalAction("Only a joker is played on a card of your choice.", CANCELLING)
    else:
        effect = effect_of(action.card)
        opposed = standing(ctx, ENEMY[side], effect)
    if effect in ctx.state.passed:
        raise IllegalAction(_TOO_LATE[effect], TIMING)
    if opposed:
        opposed[-1].cancelled = True
    ctx.state.options[side].remove(action.card)
    ctx.state.shown.append(PlayedOption(side, action.card, effect, cancelled=bool(opposed)))
    ctx.state.owed = ENEMY[side] if ctx.state.options[ENEMY[side]] else ""
    rule, cancels = (CANCELLING, opposed[-1].card) if opposed else (RULE, "")
    ctx.log_event(
        events.OPTION_PLAYED, side, rule=rule, card=action.card, effect=effect, cancels=cancels
    )


def close(ctx: StrikeContext, effect: str) -> None:
    """Records that it is now too late to play cards of an effect."""
    if effect not in ctx.state.passed:
        ctx.state.passed.append(effect)


def stragglers(ctx: StrikeContext) -> list[str]:
    """Returns every second bomber element, counting back from the last, if any straggle."""
    if balance(ctx, STRAGGLING) < 1:
        return []
    return [id for id in reversed(ctx.roster) if not ctx.is_fighter(id)][::2]
