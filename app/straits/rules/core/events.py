"""The log: what happened, and who may know."""

import msgspec


class Roll(msgspec.Struct, frozen=True, omit_defaults=True):
    side: str
    purpose: str
    faces: tuple[int, ...]
    need: int = 0
    """If not 0, each face of this or more is a hit."""


class Event(msgspec.Struct, frozen=True, omit_defaults=True):
    """One line of the log. Its text is plain, never markup."""

    turn: int
    kind: str
    """Such as turn, phase, move, combat or loss. Turn and phase are headings."""
    text: str
    side: str = ""
    """Who acted."""
    hexes: tuple[str, ...] = ()
    """Where it happened; for a move, the whole path in order."""
    units: tuple[str, ...] = ()
    rule: str = ""
    rolls: tuple[Roll, ...] = ()
    audience: str = ""
    """The only side that may read it, or nothing if it is public."""
