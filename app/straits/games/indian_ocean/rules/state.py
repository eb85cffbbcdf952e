"""Defines the state of the raid."""

import msgspec
from msgspec import field

from straits.rules.engine.bounds import AllowedValues, StateBounds
from straits.rules.engine.components import GameData
from straits.rules.naval.sides import ENEMY, JAPAN
from straits.rules.naval.state import NavalState

AIR, FREE_SEARCH = "air", "search"
FLOTILLA, DESTROYER, CONVOY = "flotilla", "DD", "convoy"
CARRIERS = ("CV", "CVL")
CAPITAL_SHIPS = (*CARRIERS, "BB", "BC")
COVERING_SHIPS = ("CV", "BB")
DESTROYERS = (FLOTILLA, DESTROYER)
GROUPS = (FLOTILLA, CONVOY)
"""The counters of which each step is a whole ship."""
WARSHIPS = (*CAPITAL_SHIPS, "CA", "CL", "AMC", "MON", *DESTROYERS)
SHIP_TYPES = (*WARSHIPS, CONVOY, "SS")
ROLES = ("fighter", "dive", "torpedo", "level")
BOMBERS = ROLES[1:]
AIMS = ("ships", "port", "airfield")
FOR_SHIPS, FOR_LAND = ARMS = "ships", "land"
FINEST = "finest"
SHIP_CLASSES = {
    FINEST: (),
    "carriers": CARRIERS,
    "battleships": ("BB", "BC"),
    "cruisers": ("CA", "CL"),
}
"""What a strike may be told to attack first."""

SURFACE_ORDERS = {
    "speed": ("cruise", "full"),
    "patrol": ("no", "yes"),
    "meeting": ("evade", "engage"),
    "shadow": ("no", "yes"),
    "report": ("honest", "stronger", "weaker", "chance"),
}
SUBMARINE_ORDERS = {"patrol": ("no", "yes"), "hunt": ("warships", "merchants", "nothing")}
"""Standing orders and their values, the usual one first."""


class Raid(msgspec.Struct, frozen=True):
    """Describes an air strike that has been ordered."""

    side: str = field(name="side")
    origin: str = field(name="origin")
    hex: str = field(name="hex")
    units: tuple[str, ...] = field(name="units")
    aim: str = field(name="aim")
    way_in: str = field(name="way_in", default="")
    way_out: str = field(name="way_out", default="")
    first: str = field(name="ships_first", default=FINEST)
    """The class of ship that it attacks, if there is any."""


class SquadronStatus(msgspec.Struct, frozen=True):
    """Holds how a squadron is armed, when it can strike and what it shadows."""

    arms: str = field(name="arms", default=FOR_SHIPS)
    next_arms: str = field(name="next_arms", default=FOR_SHIPS)
    """What it will be armed for from next turn."""
    ready_on: int = field(name="ready_on", default=0)
    """The first turn on which it can strike again."""
    sorties: int = field(name="sorties", default=0)
    """The strikes that it has flown from a ship since it was last in port."""
    shadows: bool = field(name="shadows", default=False)
    """It has orders to stay with the ships that it finds."""
    quarry: str = field(name="quarry", default="")
    """The enemy ship that it is shadowing. Its owner does not know which that is."""
    over: str = field(name="over", default="")
    """The hex in which it last saw its quarry."""


class OceanState(NavalState, kw_only=True):
    """Holds everything that changes in a game of the Indian Ocean raid."""

    raids: list[Raid] = field(name="raids", default=[])
    orders_first: str = field(name="first", default=JAPAN)
    """Who gives orders first: whoever gave them last, which saves a hand-over."""
    offers: dict[str, int] = field(name="offers", default={})
    """The turn to which each side will let the clock run."""
    alarm: bool = field(name="alarm", default=False)
    """Something has happened that both sides know of, so the clock stops for orders."""
    objectives: dict[str, str] = field(name="objectives", default={})
    deeds: dict[str, int] = field(name="tally", default={})
    """How often each side has done each thing that an objective counts, by "side/deed"."""
    port_hits: dict[str, int] = field(name="wrecked", default={})
    merchants_sunk: dict[str, int] = field(name="swept", default={})
    """They are counted by lane."""
    radar: list[tuple[int, str, str, str]] = field(name="radar", default=[])
    """The turn, way in, target and way out of the latest Japanese strikes."""
    statuses: dict[str, SquadronStatus] = field(name="statuses", default={})
    """By squadron. One that is left out has the usual status."""
    squalls: list[str] = field(name="squalls", default=[])
    """The hex at the centre of each."""
    raided: dict[str, list[int]] = field(name="raided", default={})
    """The turns on which each base has been attacked."""

    def bounds(self, data: GameData) -> StateBounds:
        hexes = {"", *data.board.hexes}
        allowed: AllowedValues = {
            **self.allowed(data, SHIP_TYPES),
            **dict.fromkeys(("first", "offers keys", "objectives keys"), ENEMY),
            **dict.fromkeys(("origin", "wrecked keys", "radar 2"), data.board),
            **dict.fromkeys(("squalls", "raided keys"), data.board),
            **dict.fromkeys(("arms", "next_arms"), ARMS),
            **dict.fromkeys(("way_in", "way_out", "radar 1", "radar 3", "over"), hexes),
            "objectives": data.setup.terms.get("objectives", ()),
            "orders keys": SURFACE_ORDERS | SUBMARINE_ORDERS,
            "orders": set().union(*SURFACE_ORDERS.values(), *SUBMARINE_ORDERS.values()),
            "units": self.squadrons,
            "statuses keys": self.squadrons,
            "quarry": {"", *self.ships},
            "aim": AIMS,
            "ships_first": SHIP_CLASSES,
            "station.ships": self.ships,
        }
        return StateBounds(allowed, ("strikes", "turn-end", "steam"))
