"""The plans that the script can follow. Each is a way of weighing ground against men."""

from typing import Literal, NamedTuple

from straits.games.singapore.rules.state import COMMONWEALTH, JAPAN

Retirement = Literal["in time", "at once", "never"]


class Plan(NamedTuple):
    """Holds what a side cares for in one turn or round. Every worth is in victory points."""

    ground: float = 1
    """The worth of one hex of the road to Singapore."""
    step: float = 1
    """The worth of one of its own steps, beyond the points that the enemy scores for it."""
    unit: float = 0.4
    """The worth of keeping a unit free. The higher it is, the smaller each attack or line."""
    places: float = 1
    """How many times their points the scoring places are worth."""
    stands: float = 1
    """How many times its worth a hex counts for, when the choice is to retreat or lose steps."""
    attacks: bool = True
    """Whether it moves units up to attack."""
    surrounds: bool = True
    """Whether its attacks come from the flanks and the rear."""
    retires: Retirement = "in time"
    """When the Commonwealth falls back towards the island."""
    gaps: int = 4
    """For how many empty hexes each unit on the island is considered."""
    aim: str = ""
    """The hex of the island by way of which Japan makes for Singapore, if it has chosen one."""
    variety: float = 0.1
    """How far chance may raise or lower the worth of a target, as a share of it."""
    variant: int = 0
    """Seeds the choice between hexes that are nearly as good as each other."""


PLANS = {
    JAPAN: (
        Plan(step=2),
        Plan(step=2, ground=2, places=2, variety=0.4),
        Plan(step=2, places=2, variety=0.4),
        Plan(step=2, unit=0.1, variety=0.4),
        Plan(step=1, ground=0.5, variety=0.4),
        Plan(step=0, unit=0.8, variety=0.4),
        Plan(step=4, variety=0.2),
    ),
    COMMONWEALTH: (
        Plan(),
        Plan(ground=2, stands=1.5),
        Plan(ground=0.6, step=2),
        Plan(attacks=False),
        Plan(places=2),
        Plan(step=0, unit=0.1),
        Plan(places=0.5, unit=0.8, attacks=False),
    ),
}
"""By side, the usual plan and then the others."""

EASY_PLAN = Plan(surrounds=False, places=0.5, gaps=0)


def for_the_assault(plan: Plan) -> Plan:
    """Returns a plan as the hard level plays it on the island, where every place counts."""
    return plan._replace(ground=1, places=2, stands=2.5)
