"""The log: what happened, and who may know."""

import msgspec

REFEREE = "referee"
"""The audience of an event that both sides read only after the verdict."""
NOBODY = "nobody"
"""The audience of a record that is never a line of the log, such as a force's track."""


class Roll(msgspec.Struct, frozen=True, omit_defaults=True):
    side: str
    purpose: str
    faces: tuple[int, ...]
    need: int = 0
    """If not 0, each face of this or more is a hit."""

    @property
    def hits(self) -> int:
        return sum(face >= self.need for face in self.faces)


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
