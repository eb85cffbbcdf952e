"""What is being inspected: a kit, and as much of a position as the onlooker may know."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from straits.board import Board
from straits.rules.core.components import Kit
from straits.rules.core.engine import Engine
from straits.rules.core.overlays import Overlay
from straits.rules.core.rules import Rules
from straits.rules.core.table import Table
from straits.rules.core.views import Marker, SideView, UnitView, View
from straits.rules.games import GAMES


@dataclass(eq=False)
class Subject:
    rules: Rules[Any]
    kit: Kit
    units: tuple[UnitView, ...] = ()
    markers: tuple[Marker, ...] = ()
    sides: tuple[SideView, ...] = ()
    """Those whose overlays may be shown, the onlooker's first."""
    _table: Table[Any] | None = None
    _overlays: dict[str, list[Overlay]] = field(default_factory=dict)

    @classmethod
    def in_play(cls, game: Engine, view: View) -> "Subject":
        own = [side for side in view.sides if side.id == view.side]
        others = [] if game.secrets else [side for side in view.sides if side not in own]
        return cls(game.rules, game.kit, view.units, view.markers, (*own, *others), game.table)

    @classmethod
    def at_start(cls, game: Engine) -> "Subject":
        """Nobody is seated, so a game with secrets shows its bare map."""
        if game.secrets:
            return cls(game.rules, game.kit)
        return cls.in_play(game, game.view(game.sides[0]))

    @classmethod
    def of_kit(cls, kit: Kit, units: Iterable[UnitView]) -> "Subject":
        """A setup as its author sees it, faults and all."""
        rules = GAMES[kit.setup.game]
        return cls(rules, kit, tuple(units), sides=rules.sides)

    @property
    def board(self) -> Board:
        return self.kit.board

    @cached_property
    def bare_table(self) -> Table[Any]:
        """It has no position, so nothing that is read from it can be a secret."""
        table: Table[Any] = self.rules.table(self.kit, 0)
        return table

    def overlays(self, side: str) -> list[Overlay]:
        if side not in (each.id for each in self.sides):
            return []
        if self._table is None:
            self._table = self.rules.table(self.kit, 0)
            self.rules.pose(self._table, self.units)
        if side not in self._overlays:
            self._overlays[side] = list(self.rules.overlays(self._table, side))
        return self._overlays[side]
