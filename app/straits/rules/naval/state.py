"""The state of any war at sea."""

import msgspec

from straits.rules.core.bounds import Allowed
from straits.rules.core.components import Kit
from straits.rules.core.sides import ENEMY
from straits.rules.core.table import BaseState

SUBMARINE = "SS"
SIGNED = "signed"
"""The kind of event that ends a side's visit to the chart. Its next recap starts there."""


class Ship(msgspec.Struct, omit_defaults=True):
    counter: str
    """Its own id, unless it was detached from a flotilla."""
    steps: int
    force: str = ""
    """Nothing once it has sunk or left, or until it arrives."""
    burnt: int = 0
    """Fuel used since it was last full."""
    at_sea: int = 0
    """Turns since it was last in port."""
    shots: int = 0
    """Attacks that a submarine has made."""
    disturbed: int = 0
    """The last turn on which it fought, was attacked or had a part in shadowing."""


class Squadron(msgspec.Struct, omit_defaults=True):
    steps: int
    home: str = ""
    """A ship, or the hex of a base; nothing until it arrives, and once it is lost."""
    bearing: int = 0
    """The middle of its search arc, by the clock; 0 for no search."""
    grounded: bool = False
    """Fighters that are ordered not to fly patrol."""
    flown: int = 0
    """The last turn on which it searched, struck or relocated."""
    target: str = ""
    """What it attacks by standing order."""


class Force(msgspec.Struct, omit_defaults=True):
    side: str
    name: str
    hex: str
    course: list[str] = []
    """The waypoints still to reach."""
    orders: dict[str, str] = {}
    """The standing orders that differ from the usual."""
    wake: list[str] = []
    """The hexes entered in its last move."""
    berthed: bool = False
    shadowing: str = ""


class Contact(msgspec.Struct, frozen=True, omit_defaults=True):
    """A report of the enemy. It holds nothing but what was reported."""

    name: str
    hex: str
    turn: int
    source: str
    types: tuple[str, ...]
    total: int = 0
    counts: tuple[int, ...] = ()
    """The number of each type, in the best reports."""
    quality: int = 0
    in_port: bool = False
    passing: bool = False
    """The ships were seen on their way through the hex, and had left it by the end of the move."""


class NavalState(BaseState, kw_only=True):
    ships: dict[str, Ship] = {}
    forces: dict[str, Force] = {}
    squadrons: dict[str, Squadron] = {}
    contacts: dict[str, list[Contact]] = {}
    """By the side that holds them."""
    serials: dict[str, int] = {}
    """How many forces and contacts each side has named."""

    def allowed(self, kit: Kit, types: tuple[str, ...]) -> Allowed:
        """The bounds that the sea games share."""
        ships = {id for id, counter in kit.counters.items() if "range" not in counter.values}
        return {
            "contacts keys": ENEMY,
            **dict.fromkeys(("hex", "course", "wake"), kit.board),
            "counter": ships,
            "ships keys": {id for id, s in self.ships.items() if id.partition("+")[0] == s.counter},
            "squadrons keys": kit.counters.keys() - ships,
            "steps": range(1000),
            "bearing": range(13),
            "types": types,
        }
