"""The state of the campaign."""

from typing import Literal

from msgspec import field

from straits.hexmap.board import hexside
from straits.rules.engine.bounds import AllowedValues, StateBounds
from straits.rules.engine.components import GameData
from straits.rules.land.state import LandState, LandUnit

JAPAN, COMMONWEALTH = "japan", "commonwealth"
ENEMY = {JAPAN: COMMONWEALTH, COMMONWEALTH: JAPAN}
NAME = {JAPAN: "Japan", COMMONWEALTH: "The Commonwealth"}
ADJECTIVE = {JAPAN: "Japanese", COMMONWEALTH: "Commonwealth"}

INFANTRY, ARMOUR, AIR = "infantry", "armour", "air"

Status = Literal["waiting", "offshore", "map", "away", "lost", "out"]
"""Offshore units are about to assault a beach; away ones are aircraft off the map."""
Phase = Literal["setup", "arrivals", "movement", "combat", "exploitation", "pursuit"]


class UnitState(LandUnit):
    """Adds landings and exploitation to the state of one ground or air unit."""

    status: Status = field(name="status", default="waiting")
    beach: str | None = field(name="beach", default=None)
    exploits: bool = field(name="exploits", default=False)


class SingaporeState(LandState[UnitState], kw_only=True):
    """Holds everything that changes in a game of Singapore. Every named place has a holder."""

    phase: Phase = field(name="phase", default="setup")
    phasing: str = field(name="phasing", default=COMMONWEALTH)
    round: int = field(name="round", default=1)
    assault_rounds: int = field(name="assault_rounds", default=0)
    """How many rounds have been begun in the game, besides the first of each turn."""
    captured: dict[str, int] = field(name="captured", default={})
    """The turn on which Japan first took a place."""
    positions: list[str] = field(name="positions", default=[])
    blown: list[str] = field(name="blown", default=[])
    """The hexsides whose bridges are down."""
    closed: list[str] = field(name="closed", default=[])
    """Beaches that Force Z has shut for the turn."""
    replacements: dict[str, int] = field(name="replacements", default={})

    def bounds(self, data: GameData) -> StateBounds:
        land = data.board.land
        places = land & {place.hex for place in data.board.spec.places.values()}
        allowed: AllowedValues = {
            **self.shared_bounds(data, ENEMY, land),
            **dict.fromkeys(("control", "replacements keys"), ENEMY),
            **dict.fromkeys(("positions", "closed"), land),
            **dict.fromkeys(("control keys", "captured keys"), places),
            "blown": {hexside(a, b) for a in land for b in data.board.neighbours[a]},
        }
        return StateBounds(allowed, ("turn", "assault-round"))
