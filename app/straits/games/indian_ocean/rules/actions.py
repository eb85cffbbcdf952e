"""Defines everything that a player can do in the Indian Ocean."""

from straits.rules.engine.actions import Action


class ChooseObjective(Action, frozen=True):
    """Picks the side's secret objective."""

    verb = "objective"
    id: str


class Deploy(Action, frozen=True):
    """Picks the hex in which a force begins."""

    verb = "deploy"
    hex: str


class Detach(Action, frozen=True):
    """Takes one destroyer out of a flotilla."""

    verb = "detach"
    flotilla: str


class Rejoin(Action, frozen=True):
    """Returns a destroyer to its flotilla."""

    verb = "rejoin"
    destroyer: str


class OrderSearch(Action, frozen=True):
    """Orders a search. `bearing` is by the clock, 12 being north, and 0 calls the search off."""

    verb = "search"
    unit: str
    bearing: int


class SetPatrol(Action, frozen=True):
    """Says whether fighters fly patrol. `value` is yes or no."""

    verb = "patrol"
    unit: str
    value: str


class Arm(Action, frozen=True):
    """Arms bombers for `ships` or for `land`, from next turn on."""

    verb = "rearm"
    unit: str
    arms: str


class SetShadowing(Action, frozen=True):
    """Says whether a squadron stays with the ships that it finds. `value` is yes or no."""

    verb = "shadow"
    unit: str
    value: str


class Relocate(Action, frozen=True):
    """Moves a squadron to the hex of a base, or to a ship."""

    verb = "relocate"
    unit: str
    home: str


class LaunchStrike(Action, frozen=True):
    """Orders an air strike. Japan also names the hexes by which it arrives and leaves."""

    verb = "strike"
    hex: str
    units: tuple[str, ...]
    aim: str = "ships"
    way_in: str = ""
    way_out: str = ""
    first: str = "finest"
    """The class of ship to attack, if there is any."""


class Recall(Action, frozen=True):
    """Calls off the strike that a squadron is to fly."""

    verb = "recall"
    unit: str


class LetClockRun(Action, frozen=True):
    """Ends the orders, with an offer to let the clock run until `turn`."""

    verb = "wait"
    turn: int
