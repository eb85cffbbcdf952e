"""Defines the plans between which the Indian Ocean's computer player chooses."""

from random import Random
from typing import NamedTuple

from straits.ai.lookahead import EASY, HARD
from straits.rules.naval.sides import ALLIES, JAPAN

USUAL, HUNT, INSHORE, WITHDRAW, HIDE = "usual", "hunt", "inshore", "withdraw", "hide"


class Plan(NamedTuple):
    """Says what the main force is to do, and how much it will risk."""

    aim: str = USUAL
    caution: float = 1
    """What a point that may be lost weighs against a point that may be won."""
    daring: float = 1
    """How much it makes of a chance to strike at ships."""
    reserve: float = 0.4
    """The share of its bombers that it keeps for ships while the enemy's fleet may be near."""
    battleships_cover: bool = False
    """Whether Allied battleships without carriers sail to cover Ceylon too."""
    hex: str = ""
    """Where the main force goes next, if that is not left to the script."""
    bombers_search: bool = True
    """Whether some bombers search, as well as the scouts."""
    weighs_objectives: bool = True
    """Whether it allows for the odds of meeting an objective, or takes the one with most points."""
    against_bases: float = 1
    against_fleets: float = 1
    """The shares of its bombers that it ever sends against each kind of target."""


_EASY = Plan(caution=0.1, bombers_search=False, weighs_objectives=False)
_EASY_PLANS = {
    JAPAN: _EASY._replace(aim=HUNT, daring=4, reserve=0, against_bases=0.2),
    ALLIES: _EASY._replace(aim=INSHORE, daring=0.2, against_fleets=0, battleships_cover=True),
}
_NORMAL_AGAINST_BASES, _NORMAL_CAUTION = 0.5, 1.2
"""At normal: the share of Japan's bombers sent at a base, and the factor of Allied caution."""
_USUAL_PLANS = {JAPAN: Plan(caution=1.5, daring=1.2), ALLIES: Plan(caution=0.9, daring=1.2)}


def usual_plan(side: str, random: Random) -> Plan:
    """Returns a sound plan, which differs a little from game to game."""
    plan = _USUAL_PLANS[side]
    caution = plan.caution * (0.8 + 0.4 * random.random())
    return plan._replace(caution=caution, reserve=0.25 + 0.2 * random.random())


def plan_for_level(level: str, side: str, random: Random) -> Plan:
    """Returns the plan that a level starts from.

    Easy thinks too little of danger. Normal holds back too much.
    """
    plan = usual_plan(side, random)
    if level == HARD:
        return plan._replace(battleships_cover=True)
    if level == EASY:
        return _EASY_PLANS[side]
    if side == JAPAN:
        return plan._replace(against_bases=_NORMAL_AGAINST_BASES)
    return plan._replace(caution=_NORMAL_CAUTION * plan.caution)


def other_plans(side: str, usual: Plan) -> list[Plan]:
    """Lists the departures from the usual plan, those that most often pay first."""
    change = usual._replace
    if side == JAPAN:
        return [
            change(aim=HUNT, reserve=1, daring=2),
            change(caution=0.2, reserve=0.7),
            change(caution=3 * usual.caution, daring=0.5),
        ]
    return [
        change(caution=3 * usual.caution),
        change(caution=0.4 * usual.caution, daring=2),
        change(aim=INSHORE, caution=0.5 * usual.caution, daring=0),
        change(battleships_cover=not usual.battleships_cover),
        change(aim=WITHDRAW, caution=3, daring=0),
    ]
