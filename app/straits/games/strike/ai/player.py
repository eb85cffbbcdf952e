"""Carrier strike's computer player, with its choice of option cards and of bombing height."""

from collections.abc import Iterator, Sequence
from functools import partial

from straits.ai.player import SCRIPT, Advice, KnownGame, PlayerFactory
from straits.games.strike.ai import fighters
from straits.games.strike.ai.context import StrikeAiContext
from straits.games.strike.rules import options
from straits.games.strike.rules.actions import (
    AnswerAttack,
    ArmEscort,
    Climb,
    Dive,
    Jettison,
    PlayOption,
)
from straits.games.strike.rules.state import ALTITUDES, FLAK
from straits.games.strike.rules.views import ElementView
from straits.rules.engine.actions import Action, EndPhase
from straits.rules.engine.components import GameData


class StrikeComputerPlayer:
    """Plays either side of Carrier strike. It keeps no plan, and acts on what it sees.

    With `arms` it hangs bombs on every escort, and with `jettisons` it drops them at once.
    """

    def __init__(
        self, data: GameData, side: str, seed: str, arms: bool = False, jettisons: bool = False
    ) -> None:
        self._side, self._arms, self._jettisons = side, arms, jettisons

    def choose(self, game: KnownGame) -> Advice:
        view, actions = game.view, game.actions
        ai = StrikeAiContext(view.guest or view.detail, self._side)
        candidates = self._candidates(ai, actions)
        return next(filter(None, candidates), Advice(EndPhase(), "Nothing more would help."))

    def _candidates(
        self, ai: StrikeAiContext, actions: Sequence[Action]
    ) -> Iterator[Advice | None]:
        yield _choose_option(ai, [a for a in actions if isinstance(a, PlayOption)])
        yield from (Advice(a) for a in actions if isinstance(a, ArmEscort) and self._arms)
        if ai.detail.asks == "respond":
            yield fighters.answer(ai, [a for a in actions if isinstance(a, AnswerAttack)])
        if ai.detail.asks != "fly":
            return
        for us in ai.ours:
            if Jettison(us.id) in actions and (self._jettisons or ai.pursuers(us.id)):
                yield Advice(Jettison(us.id), "It fights better without them.")
        # Bombers go first, since they cannot change altitude once a card is played in their fight.
        yield from (_fly_bomber(ai, us, actions) for us in ai.ours if not us.fighter)
        yield from (fighters.fly(ai, us, actions) for us in ai.ours if us.fighter)


_BY_WEIGHT = options.BOMBING, options.MISTAKE, options.STRAGGLING, options.FLAK, options.APPROACH
HOPELESS = 3
"""Outnumbered so many times, the defender would rather have no combat."""


def _choose_option(ai: StrikeAiContext, plays: Sequence[PlayOption]) -> Advice | None:
    """Picks an option card to play, keeping a joker for when no plain card will do."""
    up = {s.card: s for s in ai.detail.shown if not s.cancelled}
    for effect in _BY_WEIGHT:
        ours = sum(s.side == ai.side for s in up.values() if s.effect == effect)
        theirs = sum(s.side != ai.side for s in up.values() if s.effect == effect)
        if ours >= _wanted(ai, effect) and not (theirs and _harms(ai, effect)):
            continue
        able = [
            play
            for play in sorted(plays, key=lambda play: play.card in options.JOKERS)
            if (up[play.on].effect if play.on else options.effect_of(play.card)) == effect
        ]
        if able:
            reason = "It cancels the enemy's card." if theirs else "It tells in our favour."
            return Advice(able[0], reason)
    return None


def _harms(ai: StrikeAiContext, effect: str) -> bool:
    """Tells whether an enemy card hurts. A strike that outfights the patrol ignores approach."""
    if effect != options.APPROACH:
        return True
    patrol, escort = (ai.theirs, ai.ours) if ai.striking else (ai.ours, ai.theirs)
    return ai.strength(patrol) >= ai.strength(escort) or not ai.striking


def _wanted(ai: StrikeAiContext, effect: str) -> int:
    """Returns how many of its own cards the side would like to see face up."""
    if effect == options.MISTAKE and not ai.striking:
        planes = [sum(e.planes for e in side) for side in (ai.ours, ai.theirs)]
        return 1 + (not ai.detail.begun and planes[1] >= HOPELESS * planes[0])
    if effect == options.APPROACH:
        return int(ai.striking or ai.strength(ai.ours) >= ai.strength(ai.theirs))
    return int(effect in (options.BOMBING, options.FLAK) or not ai.striking)


def _fly_bomber(ai: StrikeAiContext, us: ElementView, actions: Sequence[Action]) -> Advice | None:
    """Climbs or dives to the best height for bringing a load to the target, or coming away."""
    if us.load:
        best = max(range(len(ALTITUDES)), key=lambda height: _bombing_points(ai, us, height))
        # A climb costs cards and a low approach draws flak, so either is left until it must be.
        way = best - us.altitude if abs(best - us.altitude) > ai.rounds_to_target else 0
        reason = f"It bombs best from {ALTITUDES[best]} altitude."
    else:
        way = int(us.zone <= FLAK and not ai.theirs)
        reason = "The guns shoot worse at height."
    action = Climb(us.id) if way > 0 else Dive(us.id)
    return Advice(action, reason) if way and action in actions else None


def _bombing_points(ai: StrikeAiContext, us: ElementView, height: int) -> float:
    """Returns the points that its bombs can expect, less those lost to two salvos of flak."""
    detail = ai.detail
    chance = next(chance for chance in us.chances if chance.target == us.aim)
    target = next(target.terms for target in detail.targets if target.id == us.aim)
    cards = 2 * detail.flak / len(ai.ours)
    risk = cards * max(0, 7 - detail.tables.flak.need[height]) / 6 * ai.worth(us, 1)
    return chance.damage[height] * (target.points + target.prize / target.strength) - risk


PLAYERS: dict[str, PlayerFactory] = {
    SCRIPT: StrikeComputerPlayer,
    "bomb": partial(StrikeComputerPlayer, arms=True),
    "jettison": partial(StrikeComputerPlayer, arms=True, jettisons=True),
}
