"""Lists the user's games on the start page, and renames, removes and restores them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from straits.control.storage.autosave import Autosave
from straits.files.errors import FileError
from straits.ui.window.page_stack import PageStack
from straits.ui.window.preferences import Preferences

if TYPE_CHECKING:
    from straits.control.play.controller import PlayController


class GameHolder(Protocol):
    """Holds the open game, which may be one of those on the shelf."""

    controller: PlayController | None

    def may_leave(self) -> bool:
        """Says whether the open game is safe on disk, or the user will do without it."""

    def close_game(self) -> None: ...


class ShelfActions:
    """Carries out what the start page's shelf asks for."""

    def __init__(
        self, pages: PageStack, preferences: Preferences, autosave: Autosave, holder: GameHolder
    ) -> None:
        self._pages, self._preferences, self._holder = pages, preferences, holder
        self._autosave, self._shelf = autosave, autosave.shelf

    def list_games(self) -> None:
        start, shelf, controller = self._pages.start, self._shelf, self._holder.controller
        self._autosave.wait()
        start.list_games(shelf.games(), shelf.removed())
        playing = controller.name if controller else ""
        saves = [path for path in self._preferences.recent() if str(path) not in start.own]
        start.offer(playing, None if playing else shelf.latest(), saves)

    def rename(self, path: Path, name: str) -> None:
        with self._changing("The game was not renamed"):
            if self._holder.controller and path == self._autosave.path:
                self._holder.controller.rename(name)
            else:
                self._shelf.rename(path, name)

    def remove(self, path: Path) -> None:
        is_open, removed = path == self._autosave.path, None
        if is_open and not self._holder.may_leave():
            return
        with self._changing("The game was not removed"):
            removed = self._shelf.describe(self._shelf.remove(path))
            if is_open:
                self._holder.close_game()
        self._pages.start.shelf.tell_removed(removed)

    def put_back(self, path: Path) -> None:
        with self._changing("The game was not put back"):
            self._shelf.put_back(path)

    @contextmanager
    def _changing(self, refusal: str) -> Iterator[None]:
        """Says why a change to the shelf failed, if it did, and lists the games again."""
        try:
            yield
        except FileError as error:
            self._pages.start.warn(f"{refusal}: {error.cause}")
        self.list_games()
