"""Defines what every shared land rule is given, and what each game must answer for them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence, Set
from functools import cached_property, lru_cache
from itertools import combinations
from typing import Any, ClassVar, NamedTuple, TypeVar

import msgspec
from msgspec import field

from straits.hexmap import Board
from straits.rules.engine.components import GameData
from straits.rules.engine.context import GameContext
from straits.rules.engine.errors import IllegalAction
from straits.rules.engine.views import CounterFace, TurnView, UnitView
from straits.rules.engine.words import listed
from straits.rules.land.actions import Units
from straits.rules.land.combat_results import CombatResult
from straits.rules.land.events import LandEvents
from straits.rules.land.rule_ids import Refusal, RuleIds
from straits.rules.land.settings import Combat, Movement, Retreats, Stacking, Supply, Zones
from straits.rules.land.state import LandState

S = TypeVar("S", bound=LandState[Any])


def whole_move(point: int) -> int:
    """Returns a cost that no allowance covers, so that nothing can follow it in a move."""
    return 1000 * point - 1


@lru_cache(maxsize=2)
def _roads(board: Board) -> dict[str, frozenset[str]]:
    joined, none = board.land - board.spec.unjoined.keys(), frozenset[str]()
    return {hex: frozenset(board.route_exits("road", hex)) or none for hex in joined}


# A large map has tens of thousands, which the garbage collector need not look at.
class HexsideCrossing(msgspec.Struct, frozen=True, gc=False):
    """Describes a hexside that ground units can cross, from one of its hexes."""

    to: str
    hexside: str
    feature: str
    """What lies on it that the rules care for, such as a river, or nothing."""
    bridged: bool
    """Whether the map has a bridge over that."""
    controlled: bool
    """Whether a zone of control reaches across it."""


PlainSteps = list[tuple[str, int, HexsideCrossing]]
"""Lists a hex's neighbours, each with the cost of going there, or 0 if play can change that."""


@lru_cache(maxsize=2)
def _plain_steps(data: GameData) -> defaultdict[object, dict[str, PlainSteps]]:
    return defaultdict(dict)


@lru_cache(maxsize=2)
def _route_neighbours(board: Board) -> dict[str, tuple[str, ...]]:
    ways = {h: (*board.route_exits("road", h), *board.route_exits("rail", h)) for h in board.land}
    return {hex: exits for hex, exits in ways.items() if exits}


class DeclaredAttack(msgspec.Struct, frozen=True):
    """Describes a declared attack: who attacks which hex, and with what air support."""

    side: str = field(name="side")
    """The attacker."""
    hex: str = field(name="hex")
    attackers: Units = field(name="attackers")
    attack_air: int = field(name="attack_air", default=0)
    defence_air: int = field(name="defence_air", default=0)
    """The strength of each side's air support."""

    @property
    def hexes(self) -> tuple[str, ...]:
        return (self.hex,)


class CombatEffect(NamedTuple):
    """Names one circumstance of an attack, with what it does and the rule that gives it."""

    name: str
    rule: str
    die: int = 0
    shift: int = 0
    added_defence: int = 0


class StepLoss(NamedTuple):
    """Describes what one unit has just lost."""

    unit: str
    steps: int
    strength: int
    """The printed attack strength that went with them."""


class LandContext(GameContext[S]):
    """Looks up a land game's units, stacks and zones. A subclass gives its settings and terrain."""

    rule_ids: ClassVar[RuleIds]
    events: ClassVar[LandEvents]
    point: ClassVar[int] = 1
    """How many parts a movement point has. Every cost is a whole number of them."""
    plural_sides: Container[str] = ()
    gone: ClassVar[tuple[str, ...]] = "lost", "out"
    """The statuses of units that have left play."""

    movement: Movement
    stacking: Stacking
    zones: Zones
    combat: Combat
    retreats: Retreats
    supply: Supply
    rail_hexes: int
    air_support: int
    base_capacity: int
    has_air_units: bool
    has_die_modifiers = True

    crossings: dict[str, dict[str, HexsideCrossing]]
    """The ways out of each hex that ground units can be in, by neighbour."""
    stopping_hexes: Container[str] = ()
    """The hexes in which a unit ends its move, unless it enters by road."""
    what_closes_railways: ClassVar[str] = "Enemy units and their zones of control close it."
    must_stop: ClassVar[Refusal]
    """Says why a hex is out of reach, if the way to it has a step that ends any move."""

    def __init__(self, data: GameData, seed: int, air_kinds: Container[str]) -> None:
        super().__init__(data, seed)
        self.counters = data.counters
        self.whole_move = whole_move(self.point)
        self.bases = data.board.hexes_with("airfield")
        self._air_kinds = air_kinds
        self._unit_ids: defaultdict[tuple[str, bool], set[str]] = defaultdict(set)
        for id, counter in data.counters.items():
            self._unit_ids[counter.side, counter.kind in air_kinds].add(id)
        self.shown_units: dict[str, tuple[object, UnitView]] = {}
        self.shown_track: tuple[object, tuple[TurnView, ...]] = None, ()
        """Each unit's latest view, with what that was built from."""
        self._results: dict[tuple[str, bool], CombatResult] = {}
        # `LandRules` fills these in. A computer player's context scores nothing.
        self.after_loss: Callable[[Any, StepLoss], None] = lambda *_: None
        self.after_entry: Callable[[Any, str, str, bool], None] = lambda *_: None
        self.clear_caches()

    def clear_caches(self) -> None:
        self._order: dict[str, int] = {}
        """Each unit's place among the state's units, which is also its place in a stack."""
        self._occupied: dict[tuple[str, bool], dict[str, list[str]]] = {}
        self._stacks: dict[tuple[str, bool], dict[str, list[str]]] = {}
        self._zones: dict[str, dict[str, int]] = {}
        """By side, how many of its units control each hex."""
        self._zone_hexes: dict[str, Set[str]] = {}
        self._air_units: dict[str, list[str]] = {}
        self._distant: dict[str, Mapping[str, Units]] = {}
        self.last_search: tuple[object, dict[str, Any]] = None, {}
        """What `routes.by_land` was last asked, and its answer, until any unit moves."""

    # Units.

    def side(self, unit: str) -> str:
        return self.counters[unit].side

    def is_air(self, unit: str) -> bool:
        return self.counters[unit].kind in self._air_kinds

    def kind_shown(self, unit: str) -> str:
        """Returns the kind that a view gives to a ground unit."""
        return self.counters[unit].kind

    def full_steps(self, unit: str) -> int:
        return 2 if self.counters[unit].reduced else 1

    def steps(self, unit: str) -> int:
        lost: int = self.state.units[unit].lost
        return self.full_steps(unit) - lost

    def is_reduced(self, unit: str, lost: int) -> bool:
        """Tells whether a counter is turned over once it has lost so many steps: half of them."""
        return 2 * lost >= self.full_steps(unit)

    def value(self, unit: str, name: str) -> int:
        """Returns a value from the side of the counter that is up."""
        counter, lost = self.counters[unit], self.state.units[unit].lost
        if lost and name in counter.reduced and self.is_reduced(unit, lost):
            return counter.reduced[name]
        return counter.values[name]

    def supplied_value(self, unit: str, name: str, halves: bool) -> int:
        """Returns a value, halved and rounded up if it `halves` and the unit is out of supply."""
        value = self.value(unit, name)
        return (value + 1) // 2 if halves and self.state.units[unit].unsupplied else value

    def hex(self, unit: str) -> str:
        return self.state.units[unit].hex or ""

    def names(self, units: Iterable[str]) -> str:
        return listed(map(self.name, units))

    def units(self, side: str, status: str) -> list[str]:
        units, counters = self.state.units.items(), self.counters
        return [id for id, unit in units if unit.status == status and counters[id].side == side]

    def air_units(self, side: str) -> list[str]:
        """Returns a side's air units that have any part in the game."""
        if side not in self._air_units:
            ids = self._unit_ids[side, True]
            self._air_units[side] = [id for id in self.state.units if id in ids]
        return self._air_units[side]

    def occupied(self, side: str, air: bool = False) -> dict[str, list[str]]:
        """Returns a side's ground units, or its aircraft, by hex, for looking a hex up.

        The hexes are in no set order, and `put` keeps the result up to date.
        """
        if (stacks := self._occupied.get((side, air))) is None:
            self._order = self._order or {id: n for n, id in enumerate(self.state.units)}
            stacks = self._occupied[side, air] = {}
            ids = self._unit_ids[side, air]
            for id, unit in self.state.units.items():
                if unit.hex and id in ids:
                    stacks.setdefault(unit.hex, []).append(id)
        return stacks

    def stacks(self, side: str, air: bool = False) -> dict[str, list[str]]:
        """Returns a copy of `occupied` in the order of the units, for going through every stack."""
        if (side, air) not in self._stacks:
            stacks, order = self.occupied(side, air).items(), self._order
            self._stacks[side, air] = dict(sorted(stacks, key=lambda each: order[each[1][0]]))
        return self._stacks[side, air]

    def by_hex(self, units: Iterable[str]) -> dict[str, Units]:
        groups: dict[str, Units] = {}
        for unit in units:
            groups[self.hex(unit)] = (*groups.get(self.hex(unit), ()), unit)
        return groups

    def put(self, units: Iterable[str], hex: str | None, status: str = "map") -> None:
        self.last_search = None, {}
        self._distant.clear()
        for id in units:
            unit, side, air = self.state.units[id], self.side(id), self.is_air(id)
            self._stacks.pop((side, air), None)
            if (stacks := self._occupied.get((side, air))) is not None:
                self._restack(stacks, id, unit.hex, hex)
            if side in self._zones and not air:
                self._count_zone(id, unit.hex, -1)
                self._count_zone(id, hex, 1)
            unit.hex, unit.status = hex, status

    def _restack(
        self, stacks: dict[str, list[str]], unit: str, old: str | None, new: str | None
    ) -> None:
        # The lists are replaced, since a rule may be going through one.
        if old and (others := [other for other in stacks.pop(old) if other != unit]):
            stacks[old] = others
        if new:
            stacks[new] = sorted([*stacks.get(new, ()), unit], key=self._order.__getitem__)

    def require_own(self, side: str, units: Sequence[str]) -> None:
        """Refuses anything but distinct units of the side."""
        if not units or len(set(units)) < len(units):
            raise IllegalAction("Name one unit or more, each once.")
        for unit in units:
            if unit not in self.state.units:
                raise IllegalAction(f"There is no unit {unit!r}.")
            if self.side(unit) != side:
                verb = "do" if side in self.plural_sides else "does"
                raise IllegalAction(f"{self.title(side)} {verb} not command {self.name(unit)}.")

    @cached_property
    def faces(self) -> dict[str, tuple[CounterFace, ...]]:
        return {id: self.counter_faces(id) for id in self.counters}

    def counter_faces(self, unit: str) -> tuple[CounterFace, ...]:
        raise NotImplementedError

    # Sides and turns.

    def title(self, side: str) -> str:
        """Returns a side's name for the start of a sentence."""
        name = self.side_names[side]
        return name[:1].upper() + name[1:]

    def side_does(self, side: str, verb: str) -> str:
        """Begins a sentence with a side's name and a regular verb, such as "Japan takes"."""
        return f"{self.title(side)} {verb}{'' if side in self.plural_sides else 's'}"

    def date(self, turn: int) -> str:
        raise NotImplementedError

    def entry_name(self, word: str) -> str:
        """Names a hex, zone or region of a placement."""
        return self.board.name(word) if word in self.board else word.capitalize()

    def used(self, side: str, what: str) -> int:
        return self.state.used.get(f"{side}/{what}", 0)

    def use(self, side: str, what: str, amount: int = 1) -> None:
        self.state.used[f"{side}/{what}"] = self.used(side, what) + amount

    def optional_unit_price(self, side: str) -> int:
        """Returns what the enemy scores when a side calls for an optional unit."""
        raise NotImplementedError

    def scores_for_holding(self, side: str, hex: str) -> bool:
        """Tells whether holding a hex earns a side points, or keeps the enemy from any."""
        raise NotImplementedError

    def wins_by_entering(self, side: str, hex: str) -> bool:
        raise NotImplementedError

    # Zones of control.

    def zone(self, side: str) -> Set[str]:
        """Returns the hexes in a side's zones of control. `put` keeps the result up to date."""
        if side not in self._zones:
            self._zones[side] = {}
            self._zone_hexes[side] = self._zones[side].keys()
            for hex, units in self.occupied(side).items():
                for unit in units:
                    self._count_zone(unit, hex, 1)
        return self._zone_hexes[side]

    def _count_zone(self, unit: str, hex: str | None, change: int) -> None:
        if hex and self.exerts_zone(unit):
            counts = self._zones[self.side(unit)]
            for to, crossing in self.crossings[hex].items():
                if crossing.controlled and (count := counts.pop(to, 0) + change):
                    counts[to] = count

    def exerts_zone(self, unit: str) -> bool:
        return True

    def zones_felt(self, units: Sequence[str]) -> Set[str]:
        """Returns the hexes of enemy zones of control that apply to these units."""
        return self.zone(self.opponent(self.side(units[0])))

    def holds(self, side: str, hex: str) -> bool:
        """Tells whether a side holds a hex, so that the enemy's trains and supply cannot pass."""
        return hex in self.occupied(side)

    # Movement.

    def parts(self, points: float) -> int:
        """Converts movement points into the parts in which they are counted."""
        return round(points * self.point)

    def points(self, parts: int, digits: int = 2) -> float:
        """Converts parts into movement points, for showing. A whole number is an int."""
        return round(parts / self.point, digits) if parts % self.point else parts // self.point

    def movement_points(self, parts: int) -> str:
        """Words some parts, as in "2.5 movement points"."""
        return f"{self.points(parts)} movement point{'s' * (parts != self.point)}"

    @cached_property
    def roads(self) -> dict[str, frozenset[str]]:
        """Gives where the roads lead from each hex in which they all join."""
        return _roads(self.board)

    @cached_property
    def route_neighbours(self) -> dict[str, tuple[str, ...]]:
        """Gives where the roads and railways lead from each hex that has any."""
        return _route_neighbours(self.board)

    @property
    def blown(self) -> Collection[str]:
        """Gives the hexsides whose bridges are down."""
        return ()

    def has_bridge(self, crossing: HexsideCrossing) -> bool:
        return crossing.bridged and crossing.hexside not in self.blown

    @property
    def in_first_movement_phase(self) -> bool:
        return self.state.phase == "movement"

    def allowance(self, unit: str) -> int:
        """Returns a unit's movement for this phase, in parts."""
        return self.point * self.supplied_value(unit, "movement", self.supply.halves_movement)

    def phase_refusal(self, unit: str) -> Refusal | None:
        """Says why a unit on the map takes no part in this phase, if it does not."""
        return None

    def zone_entry_refusal(self) -> Refusal | None:
        """Says why no unit may enter an enemy zone of control just now, if none may."""
        return None

    def terrain_cost(
        self, side: str, kinds: Set[str], crossing: HexsideCrossing, by_road: bool
    ) -> int | Refusal:
        """Returns what the ground makes a step cost units of these kinds, or why they cannot.

        Over a hexside with no feature, the answer must be the same all through a game.
        """
        raise NotImplementedError

    def plain_steps(self, side: str, kinds: Set[str]) -> dict[str, PlainSteps]:
        """Returns the store of what `find_plain_steps` has found, which every copy shares."""
        return _plain_steps(self.data)[side, frozenset(kinds)]

    def find_plain_steps(self, side: str, kinds: Set[str], hex: str) -> PlainSteps:
        """Returns the steps out of a hex, as they are with no enemy near."""
        steps, roads = PlainSteps(), self.roads.get(hex)
        for to, crossing in self.crossings[hex].items():
            if crossing.feature or roads is None:
                steps.append((to, 0, crossing))
            elif isinstance(cost := self.terrain_cost(side, kinds, crossing, to in roads), int):
                steps.append((to, cost, crossing))
        return steps

    def rail_units(self, side: str) -> int | Refusal:
        """Returns how many of a side's units go by rail in this turn, or why none does."""
        raise NotImplementedError

    # Combat.

    def distant_attackers(self, side: str) -> Mapping[str, Units]:
        """Returns, by enemy hex, the units that might attack it from elsewhere than next to it."""
        if side not in self._distant:
            self._distant[side] = self.find_distant_attackers(side)
        return self._distant[side]

    def find_distant_attackers(self, side: str) -> Mapping[str, Units]:
        raise NotImplementedError

    @property
    def not_next_to_it(self) -> Refusal:
        reason = "It is not next to that hex, over a hexside that it could cross."
        return Refusal(reason, self.rule_ids.combat)

    def attack_refusal(self, unit: str, hex: str) -> Refusal | None:
        """Says why a ground unit cannot attack a hex, if it cannot."""
        raise NotImplementedError

    def defenders(self, side: str, hex: str) -> Sequence[str]:
        """Returns the units of a side that would add their strength to a hex's defence."""
        return self.occupied(side).get(hex, ())

    def exposed_attackers(self, battle: DeclaredAttack) -> Units:
        """Returns the attackers that suffer the result."""
        return battle.attackers

    def combat_effects(self, battle: DeclaredAttack) -> Iterable[CombatEffect]:
        raise NotImplementedError

    def envelops(self, origins: Iterable[str]) -> bool:
        """Tells whether an attack comes from two hexes that do not touch."""
        return any(b not in self.board.neighbours[a] for a, b in combinations(set(origins), 2))

    def combat_result(self, code: str, from_afar: bool = False) -> CombatResult:
        """Says what a code does. In an attack `from_afar` no attacker is there to suffer it."""
        if (code, from_afar) not in self._results:
            kept = (each for each in code.upper().split() if each[0] != "A" and each != "EX")
            read = " ".join(kept).replace("B", "D") if from_afar else code
            self._results[code, from_afar] = CombatResult.of(read, self.combat, self.retreats)
        return self._results[code, from_afar]

    # Supply and aircraft.

    def supply_sources(self, side: str) -> Sequence[str]:
        raise NotImplementedError

    def supply_range(self, side: str) -> int:
        return self.supply.overland

    def air_points(self, side: str) -> int:
        """Returns a side's abstract air points for this turn."""
        raise NotImplementedError

    def is_base_closed(self, side: str, base: str) -> bool:
        """Tells whether the enemy is too near a base for aircraft to transfer to it."""
        return base in self.zone(self.opponent(side))


AnyLandContext = LandContext[Any]
