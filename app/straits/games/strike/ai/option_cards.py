"""Chooses the option cards to play."""

from collections.abc import Iterator

from straits.ai.player import Advice
from straits.games.strike.ai.context import StrikeAiContext
from straits.games.strike.ai.style import Style
from straits.games.strike.rules import options
from straits.games.strike.rules.actions import PlayOption
from straits.rules.naval.sides import ENEMY

_BY_WEIGHT = options.BOMBING, options.APPROACH, options.MISTAKE, options.STRAGGLING, options.FLAK
_OVERLOOKED = {"striker": (options.APPROACH, options.STRAGGLING), "defender": (options.MISTAKE,)}
"""By role, the effects whose cards a careless script never plays."""
HOPELESS = 3
"""Outnumbered so many times, the defender would rather have no combat."""


def play(ai: StrikeAiContext, side: str, style: Style) -> Iterator[Advice]:
    """Yields the option cards that help, keeping a joker for when no plain card will do."""
    for effect in _BY_WEIGHT:
        if _overlooks(ai, side, effect, style):
            continue
        while card := _card_for(ai, side, effect):
            cancels = options.standing(ai, ENEMY[side], effect)
            yield Advice(
                card, "It cancels the enemy's card." if cancels else "It tells in our favour."
            )


def _overlooks(ai: StrikeAiContext, side: str, effect: str, style: Style) -> bool:
    """Tells whether a script leaves its cards of an effect in its hand, though they would help."""
    if effect == options.BOMBING:
        unopposed = not options.standing(ai, ENEMY[side], effect)
        return style.keeps_bombing_cards or (style.careless and unopposed)
    return style.careless and effect in _OVERLOOKED[ai.role(side)]


def _card_for(ai: StrikeAiContext, side: str, effect: str) -> PlayOption | None:
    if effect in ai.state.passed:
        return None
    hand = ai.state.options[side]
    plain = [card for card in hand if options.effect_of(card) == effect]
    jokers = [card for card in hand if card in options.JOKERS]
    if not (plain or jokers):
        return None
    ours, theirs = (options.standing(ai, each, effect) for each in (side, ENEMY[side]))
    if len(ours) >= _wanted(ai, side, effect) and not (theirs and _harms(ai, side, effect)):
        return None
    if plain:
        return PlayOption(plain[0])
    return PlayOption(jokers[0], (ours or theirs)[-1].card) if ours or theirs else None


def _harms(ai: StrikeAiContext, side: str, effect: str) -> bool:
    """Tells whether an enemy card hurts. A strike that outfights the patrol ignores approach."""
    if effect != options.APPROACH or side == ai.defender:
        return True
    return ai.strength(ai.defender) >= ai.strength(ai.striker)


def _wanted(ai: StrikeAiContext, side: str, effect: str) -> int:
    """Returns how many of its own cards the side would like to see face up."""
    striking = side == ai.striker
    if effect == options.MISTAKE and not striking:
        ours, theirs = (sum(map(ai.planes, ai.in_play(each))) for each in (side, ENEMY[side]))
        return 1 + (not ai.state.begun and theirs >= HOPELESS * ours)
    if effect == options.APPROACH:
        return int(striking or ai.strength(side) >= ai.strength(ENEMY[side]))
    return int(effect in (options.BOMBING, options.FLAK) or not striking)
