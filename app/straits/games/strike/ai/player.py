"""Carrier strike's script, which works out all of a side's actions at one visit to the table."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from random import Random

from straits.ai.player import SCRIPT, Advice, KnownGame, PlanningPlayer, PlayerFactory
from straits.games.strike.ai import answers, bombers, fighters, option_cards
from straits.games.strike.ai.context import StrikeAiContext
from straits.games.strike.ai.style import Style
from straits.games.strike.ai.worlds import WorldSampler
from straits.games.strike.rules import flying
from straits.games.strike.rules.actions import ArmEscort, Jettison
from straits.games.strike.rules.state import TARGET
from straits.rules.engine.actions import EndPhase
from straits.rules.engine.components import GameData
from straits.rules.engine.errors import is_allowed

DONE = Advice(EndPhase(), "Nothing more seems worth doing.")

Visit = Callable[[StrikeAiContext, str, str, Style], Iterator[Advice]]
"""Yields a side's actions at a kind of decision. Each must be applied before the next is read."""


def visit(ai: StrikeAiContext, side: str, kind: str, style: Style) -> Iterator[Advice]:
    """Yields the script's actions at one visit: option cards first, and then the rest."""
    yield from option_cards.play(ai, side, style)
    ai = ai.reading(ai.state)
    if kind == "respond":
        yield from answers.answer(ai, style)
    elif kind == "fly":
        yield from _fly(ai, side, style)
    elif side == ai.striker and not ai.state.begun:
        yield from bombers.arm(ai)


def _fly(ai: StrikeAiContext, side: str, style: Style) -> Iterator[Advice]:
    own, elements = ai.in_play(side), ai.state.elements
    fighting = [id for id in own if ai.is_fighter(id)] if ai.in_play(ai.opponent(side)) else []
    if side == ai.striker:
        # These go first, since they cannot change altitude once a card is played in their fight.
        dropping = [id for id in own if elements[id].load and elements[id].zone == TARGET]
        yield from bombers.fly(
            ai, [id for id in own if id in dropping or id not in fighting], style
        )
    for id in fighting:
        yield from fighters.fly(ai, id, style)
    if side == ai.striker:
        yield from bombers.aim(ai)


def rehearse(sampler: WorldSampler, style: Style, script: Visit = visit) -> tuple[Advice, ...]:
    """Returns a whole visit, found by making it in a world. No secret or die bears on a visit."""
    world, made = sampler.sample(Random(0)), []
    ai, asked = sampler.context.reading(world.context.state), world.decision
    assert asked is not None
    for advice in script(ai, asked.side, asked.kind, style):
        world.apply(advice.action)
        made.append(advice)
    return *made, DONE


class StrikeComputerPlayer(PlanningPlayer):
    """Plays either side of Carrier strike by a script, after any actions that are `planned`."""

    def __init__(
        self,
        data: GameData,
        side: str,
        seed: str,
        script: Visit = visit,
        planned: Iterable[Advice] = (),
    ) -> None:
        super().__init__()
        self._data, self._script = data, script
        self._planned.extend(planned)

    def plan(self, game: KnownGame) -> Iterator[Advice]:
        yield from rehearse(WorldSampler(self._data, game.view), Style(), self._script)


def _with_bombs(
    jettisons: bool, ai: StrikeAiContext, side: str, kind: str, style: Style
) -> Iterator[Advice]:
    """Arms every escort, and may jettison at once. The rest of the visit is the script's."""
    for id in ai.in_play(side):
        if is_allowed(flying.check_arming, ai, side, id):
            yield Advice(ArmEscort(id))
        if jettisons and kind == "fly" and is_allowed(flying.check_jettison, ai, side, id):
            yield Advice(Jettison(id))
    yield from visit(ai, side, kind, style)


PLAYERS: dict[str, PlayerFactory] = {
    SCRIPT: StrikeComputerPlayer,
    "bomb": partial(StrikeComputerPlayer, script=partial(_with_bombs, False)),
    "jettison": partial(StrikeComputerPlayer, script=partial(_with_bombs, True)),
}
