"""The main window: it turns the pages, and takes up games and setups."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtGui import QCloseEvent, QIcon
from PySide6.QtWidgets import QMainWindow

import straits
from straits.control.autosave import Autosave, same_as
from straits.control.editing.document import Document
from straits.control.editing.library import Drafts, Library
from straits.control.play import PlayController
from straits.control.replay import ReplayController
from straits.files.errors import FaultyFile
from straits.files.opening import open_game
from straits.files.saves import SUFFIX, Game
from straits.ui import dialogs, help, theme
from straits.ui.commands import Commands
from straits.ui.game_files import GameFiles
from straits.ui.habits import Habits
from straits.ui.pages import Page, Pages
from straits.ui.paper import ask_and_print
from straits.ui.preferences import Preferences
from straits.ui.setup_files import SetupFiles
from straits.ui.widgets.plain import button


class MainWindow(QMainWindow):
    def __init__(self, settings: QSettings, autosave_folder: Path, setups_folder: Path) -> None:
        super().__init__()
        self.preferences = Preferences(settings)
        self.autosave = Autosave(autosave_folder)
        self.controller: PlayController | None = None
        theme.apply(self.preferences.appearance)
        self.setWindowIcon(QIcon(str(Path(__file__).with_name("icon.svg"))))
        self.commands = Commands(self)
        self.pages = pages = Pages(self.commands)
        self.start, self.play, self.replay = pages.start, pages.play, pages.replay
        self.editor, self.builder, self.study = pages.editor, pages.builder, pages.study
        self._leave_replay: Callable[[], None] = self.show_start
        library, drafts = Library(setups_folder), Drafts(autosave_folder)
        self.setups = SetupFiles(self.editor, library, drafts, self.preferences)
        self.files = GameFiles(self, self.preferences, lambda text: self.page.warn(text))
        self.back = button("Back to the editor", self.commands.back_to_editor.trigger, "link")
        self.menuBar().setCornerWidget(self.back)
        self.setCentralWidget(self.pages)
        self._connect()
        self._habits = Habits(self, self.preferences, self.commands, self.play.splitter)
        self.show_start()

    def _connect(self) -> None:
        commands = self.commands
        for action, method in (
            (commands.new, self.show_start),
            (commands.open, self.files.choose),
            (commands.replay_save, self._choose_and_replay),
            (commands.replay, self._replay_game),
            (commands.save, self.save),
            (commands.save_as, self.save_as),
            (commands.export, self._export),
            (commands.print, lambda: ask_and_print(self, self.pages.kit())),
            (commands.import_units, self.setups.import_units),
            (commands.export_units, self.setups.export_units),
            (commands.play_setup, self._play_setup),
            (commands.back_to_editor, self._show_editor),
            (commands.close_setup, self._close_setup),
            (commands.quit, self.close),
            (commands.rulebook, lambda: self.page.book.show_contents()),
            (commands.keys, lambda: help.show_keys(self)),
            (commands.about, lambda: help.show_about(self)),
        ):
            action.triggered.connect(lambda _=False, method=method: method())
        commands.recent.aboutToShow.connect(lambda: self.files.list_recent(commands.recent))
        self.files.chosen.connect(self.open)
        self.files.saved.connect(self._name_window)
        commands.new_setup.triggered.connect(lambda action: self.new_setup(action.data()))
        self.start.briefing.begun.connect(
            lambda scenario, options, computer: self.new_game(scenario, options, None, computer)
        )
        self.start.briefing.edit_asked.connect(self.edit)
        self.start.briefing.study_asked.connect(self.study_map)
        self.start.draft_recovered.connect(self._recover_draft)
        self.start.setup_asked.connect(self.new_setup)
        self.editor.changed.connect(self._name_window)
        self.builder.changed.connect(self._name_window)
        self.start.opened.connect(self.open)
        self.start.recovered.connect(self.recover)
        self.start.resumed.connect(self._show_play)
        self.play.changed.connect(self._name_window)
        self.play.desk.result.replay_asked.connect(self._replay_game)
        self.replay.closed.connect(lambda: self._leave_replay())
        self.replay.play_asked.connect(lambda: self._take_up(self.replay.controller.play_on, None))

    @property
    def page(self) -> Page:
        return self.pages.front

    def show_start(self) -> None:
        self.setups.page.bench.finish_typing()
        self.pages.setCurrentWidget(self.start)
        playing = self.controller.title if self.controller else ""
        recovery = None if playing else self.autosave.latest()
        setups, recent = self.setups, self.preferences.recent()
        own = setups.library.scenarios(recent)
        self.start.list_own(own)
        editing = self.setups.page.document.setup.title if setups.held else ""
        self.start.offer_editing(editing, None if editing else setups.drafts.latest())
        listed = {Path(scenario.id) for scenario in own}
        self.start.offer(playing, recovery, [path for path in recent if path not in listed])
        self.commands.allow(playing=False)
        self._name_window()

    def _show_play(self) -> None:
        self.pages.setCurrentWidget(self.play)
        self.play.resume()
        self._name_window()

    def _name_window(self) -> None:
        away = self.setups.held and self.page is not self.setups.page
        self.commands.back_to_editor.setEnabled(away)
        self.back.setVisible(away)
        shown: Document | PlayController
        if self.page is self.setups.page:
            shown = self.setups.page.document
        elif self.page is self.play and self.controller:
            shown = self.controller
        else:
            self.setWindowTitle("Straits")
            return
        name = shown.path.name if shown.path else shown.kit.setup.title
        self.setWindowTitle(f"{name}[*] – Straits")
        self.setWindowModified(shown.unsaved)

    def study_map(self, scenario: str) -> None:
        try:
            game = straits.new_game(scenario, seed=0)
        except straits.FileError:
            self.edit(scenario)  # Which has the same inspector, or else says what is wrong.
            return
        self.pages.setCurrentWidget(self.study)
        self.study.study(game)
        self.study.resume()
        self._name_window()

    def replay_save(self, path: Path) -> None:
        try:
            game = straits.load_game(path)
        except straits.FileError as error:
            self.page.warn(f"That cannot be replayed. {error}")
            return
        self._show_replay(ReplayController(game))

    def _choose_and_replay(self) -> None:
        if path := dialogs.save_to_replay(self, self.preferences.folder()):
            self.replay_save(path)

    def _replay_game(self) -> None:
        self._show_replay(self.play.controller.replay())

    def _show_replay(self, replay: ReplayController) -> None:
        self.setups.page.bench.finish_typing()
        if self.page is not self.replay:
            ways_back: dict[Page, Callable[[], None]]
            ways_back = {self.play: self._show_play, self.setups.page: self._show_editor}
            self._leave_replay = ways_back.get(self.page, self.show_start)
        if self.controller:
            self.controller.cover()
        self.pages.setCurrentWidget(self.replay)
        self.replay.start(replay)
        self._name_window()

    def edit(self, scenario: str | Path) -> bool:
        """A scenario by its id, or a setup file."""
        return self._edit(lambda drafts: Document.open(scenario, drafts))

    def new_setup(self, game: str) -> None:
        self._edit(lambda drafts: Document.blank(game, drafts))

    def _recover_draft(self, path: Path) -> None:
        self._edit(lambda drafts: Document.recover(path, drafts))

    def _edit(self, load: Callable[[Drafts], Document]) -> bool:
        # Asked first, since the answer may save the very file that is to be opened.
        if not self.setups.may_close():
            return False
        try:
            document = load(self.setups.drafts)
        except straits.FileError as error:
            self.page.warn(f"That cannot be opened. {error}")
            return False
        self.setups.close()
        self.setups.held = True
        self.setups.page = self.editor if document.rules.map else self.builder
        self.setups.page.start(document)
        self._show_editor()
        if self.page is self.editor:
            self.editor.frame()
        return True

    def _show_editor(self) -> None:
        self.pages.setCurrentWidget(self.setups.page)
        self.setups.page.resume()
        self._name_window()

    def _close_setup(self) -> None:
        if self.setups.may_close():
            self.setups.close()
            self.show_start()

    def _play_setup(self) -> None:
        self.setups.page.bench.finish_typing()
        self._take_up(self.setups.page.document.play, None)

    def new_game(
        self,
        scenario: str,
        options: dict[str, bool],
        seed: int | None = None,
        computer: tuple[str, ...] = (),
    ) -> None:
        def begin() -> Game:
            game = straits.new_game(scenario, seed, options)
            game.computer = computer
            return game

        self._take_up(begin, None, scenario)

    def open(self, path: Path) -> None:
        """A save or a setup. Saving never writes over a setup."""
        home = path if path.suffix.lower() == SUFFIX else None
        if self._take_up(lambda: open_game(path), home, None if home else path):
            self.preferences.note_recent(path)

    def recover(self, path: Path) -> None:
        """An autosave that is the same as a save of the user's opens as that save."""
        path = same_as(path, self.preferences.recent()) or path
        self._take_up(lambda: straits.load_game(path), path)

    def _take_up(
        self, load: Callable[[], Game], path: Path | None, setup: str | Path | None = None
    ) -> bool:
        """If the game comes from a `setup` that has faults, that opens in the editor."""
        try:
            game = load()
        except straits.FileError as error:
            if setup and isinstance(error, FaultyFile):
                return self.edit(setup)
            self.page.warn(f"That cannot be opened. {error}")
            return False
        if not self._may_leave("The start screen offers to continue only the latest game."):
            return False
        self.controller = PlayController(game, self.autosave, path)
        self.pages.setCurrentWidget(self.play)
        self.play.start(self.controller)
        self._show_play()
        self.play.frame()
        return True

    def _may_leave(self, why: str) -> bool:
        return self.files.may_leave(self.controller, why)

    def save(self) -> bool:
        if self.page is self.setups.page:
            return self.setups.save()
        return self.files.save(self.play.controller)

    def save_as(self) -> bool:
        if self.page is self.setups.page:
            return self.setups.save_as()
        return self.files.save_as(self.play.controller)

    def _export(self) -> None:
        kit, view = self.pages.kit(), self.pages.position()
        if self.page is self.play:
            suggestion = self.files.suggestion(self.play.controller, "")
        elif self.page is self.setups.page:
            suggestion = self.setups.suggestion("")
        else:
            title = kit.setup.title if view else kit.board.spec.title
            suggestion = self.preferences.folder() / dialogs.file_name(title, "")
        self.files.export_picture(kit.board, view, suggestion)

    def closeEvent(self, event: QCloseEvent) -> None:
        game_is_safe = not self.autosave.failed or self._may_leave("It could not be autosaved.")
        if not (game_is_safe and self.setups.may_close()):
            event.ignore()
            return
        self.setups.close()
        self._habits.remember()
        self.autosave.close()
        event.accept()
