"""The state of the campaign."""

from typing import Literal

import msgspec

from straits.board.board import hexside
from straits.rules.core.bounds import Allowed, Bounds
from straits.rules.core.components import Kit
from straits.rules.core.table import BaseState

JAPAN, COMMONWEALTH = "japan", "commonwealth"
ENEMY = {JAPAN: COMMONWEALTH, COMMONWEALTH: JAPAN}
NAME = {JAPAN: "Japan", COMMONWEALTH: "The Commonwealth"}
ADJECTIVE = {JAPAN: "Japanese", COMMONWEALTH: "Commonwealth"}

INFANTRY, ARMOUR, AIR = "infantry", "armour", "air"
STEPS = 2
WHOLE_MOVE = 999
"""A cost that no allowance covers: it can be paid only as a unit's one move."""

Status = Literal["waiting", "offshore", "map", "away", "lost", "out"]
"""Offshore units are about to assault a beach; away ones are aircraft off the map."""
Phase = Literal["setup", "arrivals", "movement", "combat", "exploitation", "pursuit"]


class Unit(msgspec.Struct, omit_defaults=True):
    status: Status = "waiting"
    hex: str | None = None
    beach: str | None = None
    lost: int = 0
    """Steps."""
    spent: int = 0
    """Movement points, this phase."""
    came_from: str | None = None
    busy: bool = False
    """It has fought, or done what rules out fighting, since its move began."""
    exploits: bool = False
    unsupplied: bool = False
    flipped: bool = False
    paid: bool = False
    """An optional unit that has been called for."""
    delayed: int = 0
    """The last turn on which it could not enter."""


class State(BaseState, kw_only=True):
    phase: Phase = "setup"
    phasing: str = COMMONWEALTH
    round: int = 1
    units: dict[str, Unit] = {}
    control: dict[str, str] = {}
    """Who holds each hex that has a named place."""
    captured: dict[str, int] = {}
    """The turn on which Japan first took a place."""
    positions: list[str] = []
    blown: list[str] = []
    """Hexsides."""
    closed: list[str] = []
    """Beaches that Force Z has shut for the turn."""
    attacked: list[str] = []
    """Hexes, this phase."""
    staying: list[str] = []
    """Bases whose aircraft stay for the rest of this phase."""
    used: dict[str, int] = {}
    """This turn's use of what is rationed, by "side/what"."""
    replacements: dict[str, int] = {}

    def bounds(self, kit: Kit) -> Bounds:
        land, setup = kit.board.land, kit.setup
        places = land & {place.hex for place in kit.board.spec.places.values()}
        anywhere = {None, *kit.board.hexes}
        allowed: Allowed = {
            **dict.fromkeys(("phasing", "control", "replacements keys"), ENEMY),
            **dict.fromkeys(("hex", "base", "ahead", "asked", "positions", "closed"), land),
            **dict.fromkeys(("attacked", "staying"), land),
            **dict.fromkeys(("Unit.hex", "came_from"), anywhere),
            **dict.fromkeys(("control keys", "captured keys"), places),
            **dict.fromkeys(("units", "unit", "chosen", "selected", "attackers"), self.units),
            **dict.fromkeys(("owed", "steps"), range(100)),
            "Combat.hex": land | {""},
            "blown": {hexside(a, b) for a in land for b in kit.board.neighbours[a]},
            "Turn.number": range(setup.first_turn, setup.last_turn + 1),
        }
        return Bounds(allowed, ("turn", "assault-round"))
