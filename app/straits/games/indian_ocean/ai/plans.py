"""Defines the plans between which the Indian Ocean's computer player chooses."""

from random import Random
from typing import NamedTuple

from straits.rules.naval.sides import ALLIES, JAPAN

USUAL, PORTS, HUNT, INSHORE, WITHDRAW, HIDE = (
    "usual",
    "ports",
    "hunt",
    "inshore",
    "withdraw",
    "hide",
)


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
    careless: bool = False
    """Whether it searches with its scouts alone, and sends half its bombers at all but a fleet."""


EASY_PLANS = {
    JAPAN: Plan(caution=0.1, reserve=0, careless=True),
    ALLIES: Plan(caution=1.1, daring=0.2, careless=True),
}
"""At the easy level Japan thinks too little of danger, and the Allies too little of attack."""
_USUAL_PLANS = {JAPAN: Plan(caution=1.5, daring=1.2), ALLIES: Plan(caution=0.9, daring=1.2)}


def usual_plan(side: str, random: Random) -> Plan:
    """Returns a sound plan, which differs a little from game to game."""
    plan = _USUAL_PLANS[side]
    caution = plan.caution * (0.8 + 0.4 * random.random())
    return plan._replace(caution=caution, reserve=0.25 + 0.2 * random.random())


def other_plans(side: str, usual: Plan) -> list[Plan]:
    """Lists the departures from the usual plan, those that most often pay first."""
    change = usual._replace
    if side == JAPAN:
        return [
            change(aim=HUNT, reserve=1, daring=2),
            change(aim=PORTS, reserve=0, daring=0.3),
            change(caution=3 * usual.caution, daring=0.5),
            change(caution=0.2, reserve=0.7),
        ]
    return [
        change(caution=3 * usual.caution),
        change(caution=0.4 * usual.caution, daring=2),
        change(battleships_cover=True),
        change(aim=INSHORE, caution=0.5 * usual.caution, daring=0),
        change(aim=WITHDRAW, caution=3, daring=0),
    ]
