"""Cheap plans for Carrier strike. All but doing nothing play option cards as the script does."""

from functools import partial

from straits.ai.player import Advice
from straits.games.strike.ai import answers, bombers, option_cards
from straits.games.strike.ai.player import StrikeComputerPlayer, visit
from straits.games.strike.rules import dogfight, flying
from straits.games.strike.rules.actions import ArmEscort, Climb, Dive, SteerFighter
from straits.games.strike.rules.state import HIGH, LOW
from straits.rules.engine.errors import is_allowed


def flies(orders):
    """Makes a script that flies by `orders`, and answers and aims as the computer does."""

    def script(ai, side, kind, style):
        yield from option_cards.play(ai, side, style)
        ai = ai.reading(ai.state)
        if kind == "respond":
            yield from answers.answer(ai, style)
        elif kind == "fly":
            yield from map(Advice, orders(ai, side, style))
            yield from bombers.aim(ai) if side == ai.striker else ()

    return script


def fighters(ai, side):
    return [id for id in ai.in_play(side) if ai.is_fighter(id)]


def fly_bombers(ai, side, style):
    loaded = ai.carrying() if side == ai.striker else []
    return (advice.action for advice in bombers.fly(ai, loaded, style))


def move_towards(ai, id, altitude):
    gap = altitude - ai.state.elements[id].altitude
    if gap and not flying.altitude_refusal(ai, id, 1 if gap > 0 else -1):
        yield Climb(id) if gap > 0 else Dive(id)


def lay_all(ai, id, wanted):
    """Lays every wanted card that an element can, turns first."""
    while laid := [a for a in dogfight.attacks(ai, ai.side(id)) if a.element == id and wanted(a)]:
        yield max(laid, key=lambda attack: (ai.cards[attack.card].gain, ai.cards[attack.card].hits))


def do_nothing(ai, side, kind, style):
    yield from ()


@flies
def hide(ai, side, style):
    """The escort goes home at once, and the patrol keeps away from the bombers' zone."""
    yield from fly_bombers(ai, side, style)
    coming = flying.station(ai, ai.state.turn + 1)
    for id in fighters(ai, side):
        away = "hold" if ai.state.elements[id].zone != coming else "out"
        yield SteerFighter(id, "out" if side == ai.striker else away)


@flies
def rush_the_bombers(ai, side, style):
    """The whole patrol goes for the bombers with every card, whatever the escort does."""
    targets = [id for id in ai.in_play(ai.striker) if not ai.is_fighter(id)]
    for id in fighters(ai, side) if targets else ():
        yield from move_towards(ai, id, ai.state.elements[targets[0]].altitude)
        yield from lay_all(ai, id, lambda attack: attack.target in targets)


def rush_the_target(ai, side, kind, style):
    """Every escort takes bombs, and nobody attacks."""
    for id in fighters(ai, side):
        if is_allowed(flying.check_arming, ai, side, id):
            yield Advice(ArmEscort(id))
    yield from flies(fly_bombers)(ai, side, kind, style)


@flies
def snipe(ai, side, style):
    """Fighters only shoot, never at a gunner, and keep their turns to answer with."""
    yield from fly_bombers(ai, side, style)
    for id in fighters(ai, side):
        yield from lay_all(ai, id, lambda a: ai.cards[a.card].hits and ai.is_fighter(a.target))


def hit_and_run(ai, side, kind, style):
    """Fights the first round as the computer would, and then hides."""
    yield from (visit if ai.state.turn == 1 else hide)(ai, side, kind, style)


@flies
def mob_the_escort(ai, side, style):
    """The whole patrol attacks one escort at a time, and lets the bombers be until none is left."""
    for enemy in (fighters(ai, ai.striker) or ai.in_play(ai.striker))[:1]:
        for id in fighters(ai, side):
            yield from move_towards(ai, id, ai.state.elements[enemy].altitude)
            foes = {enemy, *ai.pursuers(id)}
            yield from lay_all(ai, id, lambda attack, foes=foes: attack.target in foes)


@flies
def stay_high(ai, side, style):
    """The whole strike climbs as high as it can, and the escort fights whatever comes up."""
    for id in ai.in_play(side):
        yield from move_towards(ai, id, HIGH)
    for id in fighters(ai, side):
        yield from lay_all(ai, id, lambda attack: True)


@flies
def weave(ai, side, style):
    """The whole strike climbs and dives by turns, and the escort attacks whatever it meets."""
    for id in ai.in_play(side):
        yield from move_towards(ai, id, HIGH if ai.state.turn % 2 else LOW)
    for id in fighters(ai, side):
        yield from lay_all(ai, id, lambda attack: True)


def wait_for_the_target(ai, side, kind, style):
    """The patrol keeps its cards for answers until the bombers are over the target."""
    waiting = flies(lambda *_: ())
    yield from (waiting if ai.rounds_to_target > 0 else visit)(ai, side, kind, style)


_EITHER = {"do-nothing": do_nothing, "hide": hide, "snipe": snipe, "hit-and-run": hit_and_run}
_SCRIPTS = {
    "japan": _EITHER | {"rush": rush_the_target, "stay-high": stay_high, "weave": weave},
    "allies": _EITHER
    | {"rush": rush_the_bombers, "mob": mob_the_escort, "wait": wait_for_the_target},
}
CHEAP_PLANS = {
    side: {name: partial(StrikeComputerPlayer, script=script) for name, script in scripts.items()}
    for side, scripts in _SCRIPTS.items()
}
