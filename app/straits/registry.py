"""Finds the games in `straits.games`, and loads each part of one when it is first wanted."""

import pkgutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from typing import Any

from straits.rules.engine.rules import GameInfo, Rules
from straits.rules.engine.views import SideInfo


@dataclass(frozen=True, kw_only=True)
class GameModule(GameInfo):
    """All that a game declares about itself, as `GAME` in its package's `__init__.py`.

    A part is named as "module:attribute" within that package. Only the rules are required.
    """

    package: str
    order: int = 100
    """Its place on the start screen."""
    credit: str = ""
    """A sentence for the About box that names its designer."""
    plural_sides: tuple[str, ...] = ()
    """The ids of the sides whose names take a plural verb."""
    sides_in_tables: bool = False
    """Whether each setup's tables name and colour the sides. `Rules.sides_in` then gives them."""
    for_own_maps: bool = False
    """Whether a new or imported map begins as a game of this one, whose rules are all data."""
    guest: str = ""
    """The id of a game that can be played inside this one, if that game is installed."""
    rules_class: str
    """A subclass of `Rules`."""
    controls: str = ""
    """A `GameControls`. Without one, each legal action is a button."""
    panels: str = ""
    """The widget class for each kind of `GamePanel` that its screens carry."""
    players: str = ""
    """A `PlayerFactory` for each of its scripts, by kind. Without any, play is by people."""
    planner: str = ""
    """A subclass of `Planner`. Without one, every level of the computer is the plain script."""
    editor: str = ""
    """A subclass of `SetupPage`. Without one, a game with a map has the map editor."""
    blank_setup: str = ""
    """A function that empties a `Setup`. Without one, a new setup is one with no units."""
    new_setup_button: str = ""
    """Words for a button below its scenarios, if setups are meant to be made up on the spot."""
    scenario_picture: str = ""
    """A function from `GameData` and a width to a `QImage`, shown in place of the map."""
    position_picture: str = ""
    """A function that paints a view in a rectangle, for exported pictures, in place of the map."""
    print_pages: str = ""
    """A function from `GameData` and a paper's name to its pages, printed in place of the map's."""

    @cached_property
    def rules(self) -> Rules[Any]:
        guest = GAMES.get(self.guest)
        rules: Rules[Any] = self.load(self.rules_class)(self, guest and guest.rules)
        return rules

    @property
    def folder(self) -> Path:
        return Path(str(files(self.package)))

    @property
    def editable(self) -> bool:
        return bool(self.editor or self.map)

    def side_does(self, side: SideInfo, verb: str) -> str:
        """Returns a side's name and a regular verb that agrees with it, such as "Red wins"."""
        return f"{side.name} {verb}{'' if side.plural or side.id in self.plural_sides else 's'}"

    def load(self, part: str) -> Any:
        """Imports a part, or returns None if the game has left it out."""
        return pkgutil.resolve_name(f"{self.package}.{part}") if part else None


class _Registry(Mapping[str, GameModule]):
    """Looks for the games on first use, since each of them imports this module."""

    @cached_property
    def _games(self) -> dict[str, GameModule]:
        found = pkgutil.iter_modules(import_module("straits.games").__path__, "straits.games.")
        games = (import_module(package.name).GAME for package in found if package.ispkg)
        return {game.id: game for game in sorted(games, key=lambda game: (game.order, game.id))}

    def __getitem__(self, id: str) -> GameModule:
        return self._games[id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._games)

    def __len__(self) -> int:
        return len(self._games)


GAMES: Mapping[str, GameModule] = _Registry()


def game_for_own_maps() -> GameModule | None:
    return next((game for game in GAMES.values() if game.for_own_maps), None)
