"""Defines the state of the battle for Leyte Gulf."""

import msgspec
from msgspec import field

from straits.rules.engine.bounds import AllowedValues, StateBounds
from straits.rules.engine.components import GameData
from straits.rules.naval.sides import ENEMY, JAPAN
from straits.rules.naval.state import NavalState

AIR, DUMMY, TRANSPORT, PT = "air", "dummy", "TR", "PT"
CARRIERS = ("CV", "CVL", "CVE")
SHIP_TYPES = (*CARRIERS, "BB", "CA", TRANSPORT, PT, "SS", DUMMY)
IMPULSES = ("Morning", "Afternoon", "Before midnight", "After midnight")
PACES = ("fast", "standard", "slow", "very slow", "damaged", "submarine")
"""The lines of the movement schedule."""
SPEEDS = {4: "fast", 3: "standard", 2: "slow", 1: "very slow"}
"""By the speed on a counter."""
TARGETS = ("best", "carriers", "transports", "nothing")
"""A Japanese air unit's standing orders, the usual one first."""
AIRFIELD = "airfield"


class Raid(msgspec.Struct, frozen=True):
    """Describes one air unit's attack that has been launched."""

    unit: str = field(name="unit")
    hex: str = field(name="hex")
    aim: str = field(name="aim")
    """A type of ship, the airfield, or one of the standing orders."""
    distance: int = field(name="distance")


class SurfaceBattle(msgspec.Struct):
    """Holds the state of the surface battle that is being fought."""

    hex: str = field(name="hex")
    ships: dict[str, list[str]] = field(name="ships")
    intruder: str = field(name="intruder")
    """The side that must leave if neither gives way."""
    surprise: str = field(name="surprise", default="")
    round: int = field(name="round", default=0)
    screened: list[str] = field(name="screened", default=[])
    fleeing: list[str] = field(name="fleeing", default=[])
    pursuit: bool = field(name="pursuit", default=False)
    fired: list[str] = field(name="fired", default=[])
    volley: list[str] = field(name="volley", default=[])
    """The sides whose ships pick their own targets for the rest of the round."""
    hits: list[tuple[str, str]] = field(name="hits", default=[])
    """The target and result of simultaneous fire, which count when the round ends."""


class LeyteState(NavalState, kw_only=True):
    """Holds everything that changes in a game of Leyte Gulf."""

    impulse: int = field(name="impulse", default=0)
    """0 to 3, through the full day."""
    markers: dict[str, int] = field(name="markers", default={})
    """By Japanese force, its number."""
    shown: dict[int, str] = field(name="shown", default={})
    """Where each marker lay when the Allies last saw the map."""
    moved: list[str] = field(name="moved", default=[])
    came_from: dict[str, str] = field(name="came_from", default={})
    found: dict[str, list[str]] = field(name="found", default={})
    """By side, the hexes in which it has found the enemy in this impulse."""
    launched: list[str] = field(name="launched", default=[])
    """The air units that have flown in this impulse."""
    raids: list[Raid] = field(name="raids", default=[])
    battle: SurfaceBattle | None = field(name="battle", default=None)
    landing: str = field(name="landing", default="")
    """The first site at which transports anchored."""
    cut_off: list[str] = field(name="cut_off", default=[])
    """The beachheads at which a surface battle has been fought today."""
    sorties: dict[str, int] = field(name="sorties", default={})
    """By carrier air unit, the strikes that it has flown."""
    alerted: list[str] = field(name="alerted", default=[])
    """The airfields that were attacked in an earlier impulse."""
    broke_through: list[str] = field(name="broke_through", default=[])
    """The Japanese battleships that have scored for a breakthrough."""

    def bounds(self, data: GameData) -> StateBounds:
        weapons = set(data.tables["weapons"])
        armed = {id for id, each in data.counters.items() if weapons.intersection(each.traits)}
        # The Allies know a contact by its marker's number.
        names = {contact.name for contact in self.contacts.get(JAPAN, ())}
        allowed: AllowedValues = {
            **self.allowed(data, SHIP_TYPES),
            **dict.fromkeys(("intruder", "volley", "found keys", "battle.ships keys"), ENEMY),
            **dict.fromkeys(("shown", "came_from", "found", "cut_off", "alerted"), data.board),
            **dict.fromkeys(("ship", "screened", "fired", "hits 0", "broke_through"), self.ships),
            "battle.ships": {id for id, ship in self.ships.items() if ship.force or not ship.steps},
            "ships keys": {id for id, ship in self.ships.items() if id == ship.counter},
            "target": ("", *TARGETS),
            **dict.fromkeys(("launched", "sorties keys"), self.squadrons),
            "unit": armed & self.squadrons.keys(),
            "contacts.name": names.union(map(str, range(100))),
            **dict.fromkeys(("impulse", "impulse.number"), range(len(IMPULSES))),
            "surprise": ("", *ENEMY),
            "landing": {"", *data.board.hexes},
            "aim": (*SHIP_TYPES, AIRFIELD, *TARGETS),
            "turn.number": range(data.setup.first_turn, data.setup.last_turn + 1),
        }
        ending = "pursue", "round", "round-end"
        of_battle = "fire", "firing", "stand", *ending
        return StateBounds(allowed, ("turn", "turn-end"), () if self.battle else of_battle, ending)
