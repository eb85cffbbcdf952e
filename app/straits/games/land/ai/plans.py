"""The choices that make one plan for a turn differ from another."""

from typing import NamedTuple


class Plan(NamedTuple):
    """Tells the script how to play one turn. The defaults are its usual play."""

    presses: bool | None = None
    """Whether to attack rather than hold. With None, it presses unless it is winning."""
    caution: float = 1
    """What the danger to a unit is multiplied by."""
    daring: float = 0
    """What is added to the gain of every attack, as a share of an ordinary unit."""
    goal: str = ""
    """The one objective to make for, or to fall back on."""
    target: str = ""
    """The enemy hex that has the first call on our units."""
    garrison: int = 1
    """How many units hold each objective that the enemy could reach."""
    most_attackers: int = 99
    """The most units that are moved up for one attack."""
    stands: bool = False
    """Units that have no task keep their ground."""
    variety: float = 0.03
    """How much chance counts in the choice of a hex, in turns of marching."""
    seed: str = ""
    """It seeds that chance, so that a plan gives the same orders each time that it is tried."""
