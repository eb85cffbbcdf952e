"""Reads from the setup, which is public, what one side began with."""

from functools import cached_property
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from straits.ai.naval.hex_arrays import hex_arrays
from straits.games.indian_ocean.rules.context import OceanContext
from straits.games.indian_ocean.rules.search import READS_AS
from straits.games.indian_ocean.rules.state import AIR, BOMBERS, GROUPS, SHIP_TYPES
from straits.rules.engine.components import Counter
from straits.rules.naval.state import Contact


class OrderOfBattle:
    """Holds a side's forces and squadrons as the setup gives them."""

    def __init__(self, ctx: OceanContext, side: str) -> None:
        self._ctx, data = ctx, ctx.data
        ours = {id: data.counters[id] for id in data.placements if data.counters[id].side == side}
        self.forces: dict[str, list[str]] = {}
        """The ships of each force, by its name."""
        self._aircraft: dict[str, list[Counter]] = {}
        worths: dict[str, list[float]] = {}
        for id, counter in ours.items():
            if counter.kind == AIR:
                self._aircraft.setdefault(data.placements[id].at, []).append(counter)
            elif counter.kind in SHIP_TYPES:
                self.forces.setdefault(data.placements[id].force or counter.name, []).append(id)
                steps = 1 if counter.kind in GROUPS else counter.values["steps"]
                for type in dict.fromkeys((counter.kind, READS_AS.get(counter.kind, counter.kind))):
                    worths.setdefault(type, []).append(counter.values["points"] / steps)
        self._step_worths = {type: fmean(each) for type, each in worths.items()}
        ashore = self.aircraft_at(*ctx.bases)
        self.bombers_ashore = sum(steps_with(ashore, role) for role in BOMBERS)

    def aircraft_at(self, *homes: str) -> list[Counter]:
        """Returns the squadrons that began on some ships or bases."""
        return [counter for home in homes for counter in self._aircraft.get(home, ())]

    def step_worth(self, type: str) -> float:
        """Returns the points for a hit on a ship of a reported type."""
        return self._step_worths.get(type, 2)

    def size(self, report: Contact) -> int:
        """Counts the ships reported. A distress call gives none, so counts as the least raid."""
        return report.total or self._ctx.tables.raiding.warships

    def worth(self, report: Contact) -> float:
        """Estimates the points for sinking all that is reported."""
        return self.size(report) * fmean(map(self.step_worth, report.types or ("CA",)))

    @cached_property
    def inshore(self) -> NDArray[np.bool_]:
        """Marks the hexes in which a Japanese submarine may raid."""
        ctx, grid = self._ctx, hex_arrays(self._ctx.board)
        table, hexes = ctx.tables.raiding, ctx.board.spec.hexes
        shores = grid.cells(hex for hex in hexes if hexes[hex].region in table.regions)
        return np.asarray((grid.by_air[shores] <= table.coast).any(axis=0))


def steps_with(aircraft: list[Counter], trait: str) -> int:
    return sum(each.values["steps"] for each in aircraft if trait in each.traits)
