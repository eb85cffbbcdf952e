"""What every sea game answers in the same way."""

from collections.abc import Sequence
from typing import Any, TypeVar

from straits.rules.core.errors import Fault
from straits.rules.core.rules import Rules
from straits.rules.core.sides import SIDES
from straits.rules.core.views import UnitView
from straits.rules.naval import muster, placing, referee
from straits.rules.naval.fleets import Fleets

F = TypeVar("F", bound=Fleets[Any])


class NavalRules(Rules[F]):
    sides = SIDES
    secrets = True
    has_forces = True

    referee = staticmethod(referee.rule_on)
    placed = staticmethod(placing.placed)
    scheduled = staticmethod(placing.scheduled)

    def state_faults(self, table: F) -> list[Fault]:
        return muster.state_faults(table)

    def pose(self, table: F, units: Sequence[UnitView]) -> None:
        table.state = self.state(turn=table.kit.setup.first_turn)
        muster.pose(table, units)
