"""Holds the window's pages, and says what the one in front is showing.

Each is imported and built when it is first wanted, so that launch pays for only one. A page
serves one game, replay or setup: the next gets a new page, so nothing can carry over.
"""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Literal, TypeVar, cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from straits.ui.widgets.layouts import discard

if TYPE_CHECKING:
    from straits.registry import GameModule
    from straits.rules.engine.components import GameData
    from straits.rules.engine.views import View
    from straits.ui.pages import Page
    from straits.ui.pages.editor.setup_page import SetupPage
    from straits.ui.pages.play.page import PlayPage
    from straits.ui.pages.replay.page import ReplayPage
    from straits.ui.pages.start.page import StartPage
    from straits.ui.pages.study import StudyPage
    from straits.ui.widgets.menu_commands import MenuCommands


P = TypeVar("P", bound=QWidget)


class PageStack(QStackedWidget):
    """Holds the pages of the window, of which one is in front."""

    made = Signal(str, QWidget)
    """A page's name, and the page."""
    deleted = Signal()
    editor: SetupPage

    def __init__(self, commands: MenuCommands) -> None:
        super().__init__()
        self._commands = commands
        self._names: dict[QWidget | None, str] = {}
        self._used: set[str] = set()

    @cached_property
    def start(self) -> StartPage:
        from straits.ui.pages.start.page import StartPage

        return self._add("start", StartPage(self._commands))

    @cached_property
    def play(self) -> PlayPage:
        from straits.ui.pages.play.page import PlayPage

        return self._add("play", PlayPage(self._commands))

    def new_editor(self, game: GameModule) -> SetupPage:
        """Replaces the editor with an empty one of the kind that a game needs."""
        from straits.ui.pages.editor.page import EditorPage

        self.renew("editor")
        self.editor = self._add("editor", (game.load(game.editor) or EditorPage)(self._commands))
        return self.editor

    @cached_property
    def study(self) -> StudyPage:
        from straits.ui.pages.study import StudyPage

        return self._add("study", StudyPage(self._commands))

    @cached_property
    def replay(self) -> ReplayPage:
        from straits.ui.pages.replay.page import ReplayPage

        return self._add("replay", ReplayPage(self._commands))

    def bring_forward(self, name: str) -> None:
        left = self.showing
        self.setCurrentWidget(getattr(self, name))
        if left != name and left in ("replay", "study"):  # Nothing leads back to these.
            self._delete(left)

    def renew(self, name: Literal["play", "replay", "study", "editor"]) -> None:
        """Readies a page for another game or setup, by deleting it if it has served one."""
        if name in self._used:
            self._delete(name)
        self._used.add(name)
        self._commands.hide_counters.setChecked(False)

    def _delete(self, name: str) -> None:
        if old := vars(self).pop(name, None):
            del self._names[old]
            old.destroyed.connect(self.deleted, Qt.ConnectionType.QueuedConnection)
            discard(old)

    @property
    def front(self) -> Page:
        return cast("Page", self.currentWidget() or self.start)

    @property
    def showing(self) -> str:
        """The name of the page in front."""
        return self._names.get(self.currentWidget(), "")

    @property
    def editing(self) -> bool:
        return self.showing == "editor"

    def data(self) -> GameData:
        """Returns the game data of whatever is on the screen."""
        match self.showing:
            case "start":
                return self.start.scenario_panel.data()
            case "editor":
                return self.editor.document.data
            case "replay":
                return self.replay.controller.data
            case "study":
                return self.study.game.data
        return self.play.controller.data

    def position(self) -> View | None:
        """Returns the view that an exported picture would show."""
        match self.showing:
            case "play":
                return self.play.controller.screen.view
            case "replay":
                return self.replay.controller.screen.view
            case "editor":
                return self.editor.position()
        return None

    def _add(self, name: str, page: P) -> P:
        self._names[page] = name
        self.addWidget(page)
        self.made.emit(name, page)
        return page
