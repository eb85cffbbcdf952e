"""How a campaign has one of its air strikes settled by another game, without importing it."""

from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

import msgspec

from straits.rules.core.components import Box, Kit

if TYPE_CHECKING:
    from straits.rules.core.rules import Rules
    from straits.rules.core.table import Table


class Flight(msgspec.Struct, frozen=True, omit_defaults=True):
    """A squadron, as far as it takes part."""

    id: str
    side: str
    label: str
    """Its type of aircraft."""
    steps: int
    role: str
    """Fighter, dive, torpedo or level."""
    needs: dict[str, int] = {}
    """To hit, by kind of target."""


class Mark(msgspec.Struct, frozen=True):
    """A target."""

    id: str
    name: str
    kind: str
    """Battleship, cruiser, destroyer or shore."""
    steps: int
    """The hits that it can still take."""
    points: int
    """What a hit is worth."""


class Sortie(msgspec.Struct, frozen=True):
    side: str
    title: str
    flights: tuple[Flight, ...]
    """Of both sides."""
    marks: tuple[Mark, ...]
    flak: int
    """Anti-aircraft factors."""


class Report(NamedTuple):
    losses: dict[str, int]
    """Steps, by flight."""
    hits: dict[str, int]
    """By mark."""


class Guest(Protocol):
    @property
    def rules(self) -> "Rules[Any]": ...

    def kit(self, box: Box, sortie: Sortie) -> Kit:
        """The sortie as a setup of the guest's. It may have faults."""

    def report(self, table: "Table[Any]", sortie: Sortie) -> Report:
        """What a finished game comes to. It may roll dice and write in the log."""
