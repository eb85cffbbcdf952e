"""Defines what a game must give the engine."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from inspect import getmembers, isclass
from types import ModuleType
from typing import Any, ClassVar, Generic, Self, cast

import msgspec
from msgspec.structs import replace

from straits.hexmap.paths import HexPath, StepCost, steps_along
from straits.hexmap.spec import StrictStruct
from straits.rules.engine.actions import Action, Referee
from straits.rules.engine.components import ERRATA, GameData, OptionalRule, Placement, Setup
from straits.rules.engine.context import BaseState, Decision, GameContext, Step, T
from straits.rules.engine.errors import Fault, IllegalAction
from straits.rules.engine.ignored import IgnoredValue
from straits.rules.engine.migrations import Migration
from straits.rules.engine.standing_orders import GivenOrders, StandingAnswer, StandingOrder
from straits.rules.engine.views import CounterFace, Overlay, SideInfo, UnitView, ViewContent

TRAY = "Tray"


class ReferenceTable(msgspec.Struct, frozen=True):
    """Holds one of a game's tables, laid out for reading."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""

    @classmethod
    def of(
        cls, title: str, columns: Iterable[str], rows: Iterable[Iterable[object]], note: str = ""
    ) -> Self:
        """Makes a table from cells of any type."""
        return cls(title, tuple(columns), tuple(tuple(map(str, row)) for row in rows), note)


class PrintedMarkers(msgspec.Struct, frozen=True):
    """Describes markers for play on paper. A slash in the words starts a new line."""

    words: str
    count: int
    side: str = ""
    back: str = ""
    back_side: str = ""


@dataclass(frozen=True, kw_only=True)
class GameInfo:
    """Holds what can be known of a game without loading its rules."""

    id: str
    title: str
    sides: tuple[SideInfo, ...]
    map: str = ""
    """The id of its map, if it has one."""
    secrets: bool = False
    """Whether the sides know different things, unless an option lays them open."""


def defined_in(base: type[Any], *modules: ModuleType) -> tuple[type[Any], ...]:
    """Returns the subclasses of `base` that some modules define, such as a game's steps."""
    found = (kind for module in modules for _, kind in getmembers(module, isclass))
    names = {module.__name__ for module in modules}
    return tuple(dict.fromkeys(k for k in found if issubclass(k, base) and k.__module__ in names))


class Rules(ABC, Generic[T]):
    """Connects one game to the engine. Only `begin` and `build_view` have no default."""

    context_type: ClassVar[type[GameContext[Any]]] = GameContext
    options: ClassVar[tuple[OptionalRule, ...]] = ()
    actions: ClassVar[tuple[type[Action], ...]]
    steps: ClassVar[tuple[type[Step[Any]], ...]]
    state: ClassVar[type[BaseState]] = BaseState
    migrations: ClassVar[tuple[Migration, ...]] = ()
    """There is one for each change to the stored shape of the state and steps, the oldest first."""
    tables: ClassVar[type[StrictStruct]] = StrictStruct
    terms: ClassVar[type[StrictStruct]] = StrictStruct
    """The shapes of tables.toml and of a setup's terms."""
    kinds: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """The kinds of counter, and the values that each must have."""
    has_forces: ClassVar[bool] = False

    def __init__(self, info: GameInfo, guest: "Rules[Any] | None" = None) -> None:
        self.id, self.title, self.sides = info.id, info.title, info.sides
        self.map, self.secrets = info.map, info.secrets
        self.guest = guest
        """The rules of a game that can be played inside this one."""

    def plays_sub_game(self, data: GameData) -> bool:
        """Says whether the options let the guest be played."""
        return False

    def keeps_secrets(self, data: GameData) -> bool:
        return self.secrets

    def context(self, data: GameData, seed: int) -> T:
        """Returns a context that has no state yet."""
        ctx = self.context_type(data, seed)
        ctx.side_names = ctx.side_names or {side.id: side.name for side in self.sides_in(data)}
        ctx.side_adjectives = ctx.side_adjectives or ctx.side_names
        return cast(T, ctx)

    @abstractmethod
    def begin(self, ctx: T, /) -> None:
        """Gives the context its first state and steps."""

    @abstractmethod
    def build_view(self, ctx: T, side: str, /) -> ViewContent:
        """Returns what `side` may know."""

    def setup_faults(self, ctx: T, /) -> list[Fault]:
        """Returns every reason why the context's setup cannot be played."""
        return []

    def ignored_values(self, ctx: T, /) -> Iterable[IgnoredValue]:
        """Finds what the components say that play would ignore. The context has no state."""
        return []

    def state_faults(self, ctx: T, /) -> list[Fault]:
        """Returns every way in which the position breaks the rules. Play leads to none."""
        return []

    def reference_tables(self, ctx: T, /) -> list[ReferenceTable]:
        """Returns the tables in force."""
        return []

    def rule_texts(self, ctx: T, /) -> Mapping[str, Sequence[str | ReferenceTable]]:
        """Returns the sentences and tables of each rule by its id, if settings decide the rules.

        They take the place of the game's page of the rulebook. The context has no state.
        """
        return {}

    def date(self, ctx: T, turn: int, /) -> str:
        """Names a turn as the turn track does."""
        return f"Turn {turn}"

    def faces(self, data: GameData, unit: str, /) -> tuple[CounterFace, ...]:
        """Returns a counter's front, and its back if it has one."""
        return (data.face(unit, "-".join(map(str, data.counters[unit].values.values()))),)

    def printed_faces(self, data: GameData, unit: str, /) -> tuple[CounterFace, ...]:
        """Returns its `faces`, and a back that has a picture even if play never shows it."""
        front, *backs = self.faces(data, unit)
        turned = replace(front, reverse=True)
        return (front, turned) if turned.picture and not backs else (front, *backs)

    def in_the_tray(self, data: GameData, id: str, turned: bool = False) -> UnitView:
        """Shows a counter that is not in play, for the editor's tray and for the referee."""
        counter = data.counters[id]
        if formation := data.sheet.formations.get(counter.formation):
            face = self.faces(data, id)[-1 if turned else 0]
        else:
            face = CounterFace(counter.label, "unknown", "", "#d9d9d9", "#222222", "#ffffff")
        name = formation.name if formation else ""
        return UnitView(id, counter.name, counter.side, counter.kind, None, face, name, box=TRAY)

    def step_cost(self, ctx: T, /) -> StepCost:
        """Returns what a step costs an ordinary unit on the empty map."""
        return steps_along(ctx.board, "sea")

    def placements_at(
        self, data: GameData, units: Sequence[str], at: str, /
    ) -> dict[str, Placement]:
        """Returns the placements that change when the editor puts units at a hex."""
        return {id: replace(data.placement(id), at=at, turn=0, by="") for id in units}

    def placements_on_turn(
        self, data: GameData, units: Sequence[str], turn: int, /
    ) -> dict[str, Placement]:
        """Returns the placements that change when the editor puts units on the turn track."""
        return {}

    def apply_ruling(self, ctx: T, side: str, ruling: Referee, /) -> None:
        """Moves, flips, adds or removes a counter that `side` may touch, or refuses."""
        raise IllegalAction("This game has no counters for the referee to move.", "core.referee")

    def standing_orders(self, ctx: T, side: str, /) -> list[StandingOrder]:
        """Lists what a side can settle ahead of time, so as not to be asked in the enemy's turn."""
        return []

    def standing_answer(
        self, ctx: T, question: Decision[Any], given: GivenOrders, /
    ) -> StandingAnswer | None:
        """Returns what a side's standing orders answer, or None if its player must be asked.

        It must follow from the position and the orders alone, since two copies compare it.
        """
        return None

    def printed_markers(self, data: GameData, /) -> list[PrintedMarkers]:
        """Returns the markers that stand in, on paper, for what the program remembers."""
        return []

    def route_cost_text(self, ctx: T, by: str, way: HexPath, /) -> str:
        """Words the cost of a route by road, rail, land or sea, unless it is 1 a hex."""
        return ""

    def hex_effects(self, ctx: T, hex: str, /) -> Iterable[tuple[str, str]]:
        """Says what a hex does to movement and combat. The context has no state."""
        return []

    def overlays(self, ctx: T, side: str, /) -> Iterable[Overlay]:
        """Returns what can be shaded on the map for `side`, from no more than it may know."""
        return []

    def set_preview_state(self, ctx: T, units: Sequence[UnitView], /) -> None:
        """Gives the context enough state for `overlays`, from a setup that may be faulty."""

    def milestones(self, ctx: T) -> dict[str, int]:
        """Returns the turn of each event by which games are compared with history."""
        return {}

    def sides_in(self, data: GameData, /) -> tuple[SideInfo, ...]:
        """Returns the sides as a setup names and colours them. Their ids are always `sides`'."""
        return self.sides

    def kinds_in(self, data: GameData, /) -> Mapping[str, tuple[str, ...]]:
        """Returns the kinds of counter that a setup may have, and the values that each needs."""
        return self.kinds

    def hexside_features(self, data: GameData, /) -> Iterable[str]:
        """Returns the features that the tables give effects to, for the editor to offer."""
        return ()

    def options_for(self, setup: Setup) -> Sequence[OptionalRule]:
        """Returns the game's options, with a setup's own defaults."""
        return [
            replace(option, default=setup.options.get(option.id, option.default))
            for option in (ERRATA, *self.options)
        ]

    def options_in(self, data: GameData) -> list[OptionalRule]:
        """Returns the options that can change a game, which the errata cannot if it has none."""
        options = self.options_for(data.setup)
        return [option for option in options if data.components.errata or option.id != ERRATA.id]

    def option_values(self, setup: Setup, chosen: Mapping[str, bool]) -> dict[str, bool]:
        """Returns every option's value, or raises ValueError for one that the game lacks."""
        values = {option.id: option.default for option in self.options_for(setup)}
        for name, value in {**setup.options, **chosen}.items():
            if name not in values:
                raise ValueError(f"There is no option {name!r}. Options: {', '.join(values)}.")
            if not isinstance(value, bool):
                raise ValueError(f"The option {name!r} is true or false, not {value!r}.")
            values[name] = value
        return values
