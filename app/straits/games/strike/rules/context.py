"""What every rule of Carrier strike is given: the state and data, and questions about them."""

import collections
from collections.abc import Container

import msgspec

from straits.games.strike.rules.state import (
    FIGHTER,
    FLAK,
    OPEN_HANDS,
    TARGET,
    ZONES,
    ElementState,
    StrikeState,
)
from straits.games.strike.rules.tables import (
    AircraftElementSetup,
    Method,
    StrikeTables,
    StrikeTerms,
)
from straits.rules.engine.components import Counter, GameData
from straits.rules.engine.context import GameContext
from straits.rules.engine.errors import IllegalAction
from straits.rules.naval.sides import ADJECTIVE, ENEMY, NAME

ELEMENTS = "strike.elements"


def zone_name(zone: int) -> str:
    return {TARGET: "Target", FLAK: "Flak"}.get(zone, f"Zone {zone - FLAK}")


def element_ids(terms: StrikeTerms) -> dict[str, AircraftElementSetup]:
    """Numbers the elements of a setup within each type: zero-1, zero-2, val-1."""
    numbers: collections.Counter[str] = collections.Counter()
    found = {}
    for element in terms.elements:
        numbers[element.aircraft] += 1
        found[f"{element.aircraft}-{numbers[element.aircraft]}"] = element
    return found


def method_for(traits: Container[str], load: str) -> Method:
    if load == "torpedo":
        return "torpedo"
    return "dive" if "dive" in traits else "level"


class StrikeContext(GameContext[StrikeState]):
    """Holds one game of Carrier strike, and looks up its elements."""

    side_names, side_adjectives = NAME, ADJECTIVE

    def __init__(self, data: GameData, seed: int = 0) -> None:
        super().__init__(data, seed)
        self.tables = msgspec.convert(data.tables, StrikeTables)
        self.terms = msgspec.convert(data.setup.terms, StrikeTerms)
        self.roster = element_ids(self.terms)
        self.striker = self.terms.striker
        self.defender = ENEMY[self.striker]
        self.zoned = data.options[ZONES]
        self.open_hands = data.options[OPEN_HANDS]
        # An unknown aircraft is left out here, and reported by the setup's checks.
        self._counters = {
            id: data.counters[element.aircraft]
            for id, element in self.roster.items()
            if element.aircraft in data.counters
        }
        self._toughness = {"": {id: self.value(id, "toughness") for id in self._counters}}
        """By side, with "" for both, the toughness of each element."""
        for side in ENEMY:
            own = self._toughness[""].items()
            self._toughness[side] = {id: value for id, value in own if self.side(id) == side}

    def counter(self, id: str) -> Counter:
        return self._counters[id]

    def side(self, id: str) -> str:
        return self._counters[id].side

    def name(self, id: str) -> str:
        return f"{self.counter(id).label} {id.rpartition('-')[2]}"

    def value(self, id: str, name: str) -> int:
        return self._counters[id].values.get(name, 0)

    def is_fighter(self, id: str) -> bool:
        return self._counters[id].kind == FIGHTER

    def planes(self, id: str) -> int:
        """Counts an element's planes that have not been shot down."""
        hits = self.state.elements[id].hits
        return len(hits) - hits.count(self._toughness[""][id])

    def in_play(self, side: str = "") -> list[str]:
        """Returns the elements, of one side or both, that are neither shot down nor gone home."""
        elements = self.state.elements
        return [
            id
            for id, toughness in self._toughness[side].items()
            if not elements[id].home and min(elements[id].hits) < toughness
        ]

    def carrying(self) -> list[str]:
        return [id for id in self.in_play(self.striker) if self.state.elements[id].load]

    def pursuers(self, id: str) -> list[str]:
        return [by for by, pursuit in self.state.pursuits.items() if pursuit.quarry == id]

    def method(self, id: str, load: str) -> Method:
        return method_for(self.counter(id).traits, load)

    def own(self, side: str, id: str) -> ElementState:
        if id not in self._toughness[side] or self.state.elements[id].home or not self.planes(id):
            raise IllegalAction(f"You have no element {id!r} on the table.", ELEMENTS)
        return self.state.elements[id]

    def role(self, side: str) -> str:
        return "striker" if side == self.striker else "defender"

    def private(self, side: str) -> str:
        """Returns the audience for an event about a side's cards."""
        return "" if self.open_hands else side

    def take_off_the_table(self, id: str) -> None:
        element, state = self.state.elements[id], self.state
        state.packs[self.side(id)].discards += element.hand
        element.hand = []
        state.pursuits = {
            by: pursuit for by, pursuit in state.pursuits.items() if id not in (by, pursuit.quarry)
        }
