"""The state of a strike."""

import msgspec

from straits.rules.core.bounds import Allowed, Bounds
from straits.rules.core.components import Kit
from straits.rules.core.sides import ENEMY
from straits.rules.core.table import BaseState

ALTITUDES = ("low", "middle", "high")
LOW, HIGH = 0, len(ALTITUDES) - 1
TARGET, FLAK = 0, 1
"""The two nearest zones. The zone called 1 lies next, at index 2."""
TAILING = 2
POSITIONS = {-2: "tailed", -1: "disadvantaged", 0: "neutral", 1: "advantaged", 2: "tailing"}
COURSES = ("station", "in", "hold", "out")
FIGHTER, BOMBER = "fighter", "bomber"
OPEN_HANDS, ZONES = "open-hands", "zones"
HANDED_OVER = "handed-over"
"""The kind of event that ends a side's visit to the table."""


class Element(msgspec.Struct, omit_defaults=True):
    """A leader and its wingman."""

    hits: list[int]
    """On each plane, the leader first. A plane whose hits reach its toughness is shot down."""
    altitude: int
    zone: int = 0
    load: str = ""
    laden: bool = False
    """A fighter that took off with bombs, whether or not it still has them."""
    hand: list[str] = []
    """The oldest card first."""
    course: str = "station"
    aim: str = ""
    climbed: int = 0
    """1 or -1, if it has changed altitude in this visit."""
    home: bool = False


class Hold(msgspec.Struct, frozen=True):
    """A pursuer's grip on its quarry: 1 is advantaged, 2 is tailing."""

    quarry: str
    edge: int


class Laid(msgspec.Struct, omit_defaults=True):
    """An attack that lies face up, waiting for the enemy's answer."""

    element: str
    card: str
    target: str
    answer: str = ""


class Pack(msgspec.Struct):
    """A side's action cards. Each is drawn by lot, so the deck has no order to give away."""

    deck: list[str]
    discards: list[str] = []


class Shown(msgspec.Struct, omit_defaults=True):
    """An option card that has been played."""

    side: str
    card: str
    effect: str
    """A joker has the effect of the card that it was played on."""
    cancelled: bool = False


class Turned(msgspec.Struct, frozen=True):
    """A fate card, turned for flak, gunners or a bomb."""

    purpose: str
    element: str
    face: int
    result: str


class State(BaseState, kw_only=True):
    elements: dict[str, Element] = {}
    holds: dict[str, Hold] = {}
    """By pursuer. A quarry never pursues, so each fight is one quarry and those on its tail."""
    laid: list[Laid] = []
    packs: dict[str, Pack] = {}
    options: dict[str, list[str]] = {}
    """The option cards in each side's hand."""
    shown: list[Shown] = []
    owed: str = ""
    """The side that has had no chance to reply to the latest option card."""
    begun: bool = False
    passed: list[str] = []
    """The effects whose time has gone by."""
    mistaken: bool = False
    damage: dict[str, int] = {}
    """By target."""
    turned: list[Turned] = []
    """The latest fate cards."""

    def bounds(self, kit: Kit) -> Bounds:
        allowed: Allowed = {
            **dict.fromkeys(("packs keys", "options keys"), ENEMY),
            **dict.fromkeys(("element", "target", "quarry"), self.elements),
            "turn": range(kit.setup.last_turn + 1),
            "load": ("", "bombs", "torpedo"),
            "aim": ("", *kit.setup.terms["targets"]),
            "climbed": (-1, 0, 1),
        }
        return Bounds(allowed, ("take-off", "round", "guns"))
