"""The window's pages, and what the one in front is showing."""

from PySide6.QtWidgets import QStackedWidget

from straits.rules.core.components import Kit
from straits.rules.core.views import View
from straits.ui.builder import BuilderPage
from straits.ui.commands import Commands
from straits.ui.editor import EditorPage
from straits.ui.inspector import StudyPage
from straits.ui.play import PlayPage
from straits.ui.replay import ReplayPage
from straits.ui.start import StartPage

Page = StartPage | PlayPage | EditorPage | BuilderPage | StudyPage | ReplayPage


class Pages(QStackedWidget):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self.start = StartPage(commands)
        self.play = PlayPage(commands)
        self.editor = EditorPage(commands)
        self.builder = BuilderPage(commands)
        self.study = StudyPage(commands)
        self.replay = ReplayPage(commands)
        for page in self.start, self.play, self.editor, self.builder, self.study, self.replay:
            self.addWidget(page)

    @property
    def front(self) -> Page:
        page = self.currentWidget()
        assert isinstance(page, Page)
        return page

    def kit(self) -> Kit:
        """The components of whatever is on the screen."""
        page = self.front
        if isinstance(page, EditorPage | BuilderPage):
            return page.document.kit
        if page is self.replay:
            return self.replay.controller.kit
        return self.study.game.kit if page is self.study else self.play.controller.kit

    def position(self) -> View | None:
        """What a picture of the screen would have on its map."""
        page = self.front
        if isinstance(page, PlayPage | ReplayPage):
            return page.controller.screen.view
        return page.position() if isinstance(page, EditorPage) else None
