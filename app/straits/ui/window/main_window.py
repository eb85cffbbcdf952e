"""The main window, which switches between pages and opens games and setups."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QSettings
from PySide6.QtGui import QCloseEvent, QIcon
from PySide6.QtWidgets import QMainWindow

import straits
from straits.ai.lookahead import NORMAL
from straits.control.editing.setup_storage import DraftStore, own_setups
from straits.control.storage.shelf import ShelvedGame, when
from straits.files import disk, parsing, pictures
from straits.files.errors import FaultyFile
from straits.files.game import Game
from straits.files.game_folder import short_name
from straits.files.maps import is_map_file
from straits.files.save_format import SUFFIX
from straits.files.saves import open_game, read_game
from straits.files.shared_games import is_shared_game, receive
from straits.registry import GAMES
from straits.ui.style import theme
from straits.ui.widgets import dialogs
from straits.ui.widgets.animation import AnimationSkipper
from straits.ui.widgets.keyboard_layouts import KeyboardLayoutFilter
from straits.ui.widgets.layouts import column, container
from straits.ui.widgets.menu_commands import MenuCommands
from straits.ui.widgets.plain_text import button, escape_ampersands
from straits.ui.widgets.repeat_filter import RepeatedInputFilter
from straits.ui.window.alerts import AlertList
from straits.ui.window.file_actions import GameFileActions, SetupFileActions
from straits.ui.window.file_drops import FileDropFilter
from straits.ui.window.mail_actions import MailActions
from straits.ui.window.page_stack import PageStack
from straits.ui.window.preferences import Preferences, WindowSettings
from straits.ui.window.shelf_actions import ShelfActions
from straits.ui.window.write_monitor import WriteMonitor

if TYPE_CHECKING:
    from straits.control.editing.document import SetupDocument
    from straits.control.play.controller import PlayController
    from straits.control.replay.controller import ReplayController
    from straits.ui.pages import Page
    from straits.ui.pages.editor.setup_page import SetupPage
    from straits.ui.pages.play.page import PlayPage
    from straits.ui.pages.replay.page import ReplayPage
    from straits.ui.pages.start.page import StartPage
    from straits.ui.pages.study import StudyPage


class MainWindow(QMainWindow):
    """Holds the open game and the open setup, and connects the pages to them."""

    def __init__(
        self,
        settings: QSettings,
        autosave_folder: Path,
        setups_folder: Path,
        opened: tuple[Path, Game] | None = None,
    ) -> None:
        """`opened` is a file and its game, which are shown at once with no start page."""
        super().__init__()
        self.preferences = Preferences(settings)
        theme.apply(self.preferences.appearance, self.preferences.text_size)
        self.setWindowIcon(QIcon(str(Path(__file__).with_name("icon.svg"))))
        self.commands = MenuCommands(self)
        self.pages, self.alerts = PageStack(self.commands), AlertList()
        self.setCentralWidget(container(column(self.pages, self.alerts, grow=self.pages)))
        self.settings = WindowSettings(self, self.preferences, self.commands)
        AnimationSkipper(self)
        RepeatedInputFilter(self)
        KeyboardLayoutFilter(self)  # Made later, so that it sees each key sooner.
        self.drops = FileDropFilter(self)
        self.write_monitor = WriteMonitor(self.alerts, autosave_folder, self.preferences)
        self.autosave = self.write_monitor.autosave
        self.controller: PlayController | None = None
        self.pages.made.connect(self._connect_page)
        self._leave_replay: Callable[[], None] = self.show_start
        parts = self.pages, self.preferences, self.alerts
        self.setups = SetupFileActions(*parts, setups_folder, self.write_monitor.drafts)
        self.files = GameFileActions(*parts)
        self.shelf = self.autosave.shelf
        self._shelf_actions = ShelfActions(self.pages, self.preferences, self.autosave, self)
        self.mail = MailActions(self.pages, self.alerts, self.shelf, setups_folder / "Mail", self)
        self._setup_players: tuple[tuple[str, ...], str] = (), NORMAL
        """The computer's sides and level when a setup was last played from the editor."""
        self._shared = False
        """Whether another running copy had the open game first."""
        self.back = button("Back to the editor", self.commands.back_to_editor.trigger, "link")
        self.menuBar().setCornerWidget(self.back)
        self._connect()
        if opened:
            self.show()
            self.open(*opened)
        if not self.pages.showing:
            self.show_start()
            if self.start.continue_button:
                self.start.games.click()

    @property
    def page(self) -> Page:
        return self.pages.front

    @property
    def start(self) -> StartPage:
        return self.pages.start

    @property
    def play(self) -> PlayPage:
        return self.pages.play

    @property
    def replay(self) -> ReplayPage:
        return self.pages.replay

    @property
    def editor(self) -> SetupPage:
        return self.pages.editor

    @property
    def study(self) -> StudyPage:
        return self.pages.study

    def _connect(self) -> None:
        commands = self.commands
        for action, method in (
            (commands.new, self._choose_scenario),
            (commands.games, self.show_shelf),
            (commands.new_map, lambda: self.setups.ask_for_new_map(self.edit)),
            (commands.open, self._choose_and_open),
            (commands.replay_save, self._choose_and_replay),
            (commands.replay, self._replay_game),
            (commands.save, self.save),
            (commands.save_as, self.save_as),
            (commands.export, self._export),
            (commands.export_log, self.files.export_log),
            (commands.report, self.files.write_report),
            (commands.import_units, self.setups.import_units),
            (commands.export_units, self.setups.export_units),
            (commands.share, self.setups.share),
            (commands.play_setup, self._play_setup),
            (commands.back_to_editor, self._show_editor),
            (commands.close_setup, self._close_setup),
            (commands.print, self._print),
            (commands.import_module, self._choose_and_import),
            (commands.export_module, self._export_module),
            (commands.rulebook, lambda: self.page.book.show_contents()),
            (commands.keys, self._show_keys),
            (commands.about, self._show_about),
        ):
            action.triggered.connect(lambda _=False, method=method: method())
        commands.quit.triggered.connect(lambda: self.close())
        commands.recent.aboutToShow.connect(self._list_recent)
        self.drops.dropped.connect(self._open_dropped)
        self.drops.refused.connect(lambda why: self.page.warn(why))
        self.mail.reply_came.connect(self._list_games_if_shown)
        self.files.saved.connect(self._update_title)
        commands.new_setup.triggered.connect(lambda action: self.new_setup(action.data()))

    def _connect_page(self, name: str, page: Any) -> None:
        match name:
            case "start":
                page.scenario_panel.begun.connect(
                    lambda id, options, *players: self.new_game(id, options, None, *players)
                )
                page.scenario_panel.mail_asked.connect(self._begin_by_mail)
                page.shelf.write_asked.connect(self._write_again)
                page.scenario_panel.edit_asked.connect(self.edit)
                page.scenario_panel.study_asked.connect(self.study_map)
                page.draft_recovered.connect(self._recover_draft)
                page.setup_asked.connect(self.new_setup)
                page.opened.connect(self.open)
                page.shelf.open_asked.connect(self.continue_game)
                page.shelf.replay_asked.connect(self.replay_save)
                page.shelf.rename_asked.connect(self._shelf_actions.rename)
                page.shelf.remove_asked.connect(self._shelf_actions.remove)
                page.shelf.put_back_asked.connect(self._shelf_actions.put_back)
                page.resumed.connect(self.show_play)
            case "play":
                page.changed.connect(self._update_title)
                page.area.result.replay_asked.connect(self._replay_game)
                page.area.result.report_asked.connect(self.files.write_report)
                self.settings.keep_columns(page.splitter)
            case "replay":
                page.closed.connect(lambda: self._leave_replay())
                page.play_asked.connect(lambda: self._begin(page.controller.play_on))
            case "editor":
                page.changed.connect(self._update_title)

    def show_start(self) -> None:
        self.setups.finish_typing()
        self.pages.bring_forward("start")
        setups = self.setups
        self.start.list_own(own_setups(setups.folder, self.preferences.recent()))
        editing = self.editor.document.setup.title if setups.is_open else ""
        self.start.offer_editing(editing, None if editing else setups.drafts.latest())
        self._shelf_actions.list_games()
        self.commands.allow(playing=False)
        self.start.resume()
        self._update_title()

    def _list_games_if_shown(self) -> None:
        if self.pages.showing == "start":
            self._shelf_actions.list_games()

    def show_shelf(self) -> None:
        self.show_start()
        self.start.games.click()
        self.start.shelf.cards.choose(0)
        self.start.shelf.cards.setFocus()

    def _choose_scenario(self) -> None:
        self.start.show_scenarios()
        self.show_start()

    def close_game(self) -> None:
        self.controller = None
        self.pages.renew("play")
        self.autosave.release()
        self.write_monitor.use("save", None)

    def show_play(self) -> None:
        self.pages.bring_forward("play")
        self.play.resume()
        self._update_title()

    def _update_title(self) -> None:
        if self.controller:
            self.write_monitor.use("save", self.controller.path, self._shared)
        self.write_monitor.use("setup", self.editor.document.path if self.setups.is_open else None)
        away = self.setups.is_open and not self.pages.editing
        self.commands.back_to_editor.setEnabled(away)
        self.back.setVisible(away)
        shown: SetupDocument | PlayController
        if self.pages.editing:
            shown = self.editor.document
            title = shown.data.setup.title
        elif self.pages.showing == "play" and self.controller:
            shown, title = self.controller, self.controller.name
        else:
            self.setWindowModified(False)
            self.setWindowTitle("Straits")
            return
        name = short_name(shown.path) if shown.path else title
        # Doubled, Qt's placeholder for the unsaved mark stands for itself.
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – Straits")
        if shown.unsaved != self.isWindowModified():  # Qt would set the title again.
            self.setWindowModified(shown.unsaved)

    def study_map(self, scenario: str) -> None:
        try:
            game = straits.new_game(scenario, seed=0)
        except straits.FileError:
            self.edit(scenario)  # Which has the same inspector, or else says what is wrong.
            return
        self.pages.renew("study")
        self.pages.bring_forward("study")
        self.study.study(game)
        self._update_title()

    def replay_save(self, path: Path) -> None:
        from straits.control.replay.controller import ReplayController

        try:
            game = read_game(path)
        except straits.FileError as error:
            self.page.warn(f"That cannot be replayed. {error}")
            return
        if self.controller:
            self.controller.cover()
        self._show_replay(ReplayController(game))

    def _choose_and_replay(self) -> None:
        if path := dialogs.save_to_replay(self, self.preferences.folder()):
            self.replay_save(path)

    def _replay_game(self) -> None:
        self._show_replay(self.play.controller.replay())

    def _show_replay(self, replay: ReplayController) -> None:
        self.setups.finish_typing()
        if self.pages.editing:
            self._leave_replay = self._show_editor
        elif self.pages.showing != "replay":
            playing = self.pages.showing == "play"
            self._leave_replay = self.show_play if playing else self.show_start
        self.pages.renew("replay")
        self.pages.bring_forward("replay")
        self.replay.start(replay)
        self._update_title()

    def edit(self, scenario: str | Path) -> bool:
        """Opens a scenario, given by its id, or a setup file in the editor."""
        return self._edit(lambda kind, drafts: kind.open(scenario, drafts))

    def new_setup(self, game: str) -> None:
        self._edit(lambda kind, drafts: kind.blank(game, drafts))

    def _recover_draft(self, path: Path) -> None:
        self._edit(lambda kind, drafts: kind.recover(path, drafts))

    def _edit(self, load: Callable[[type[SetupDocument], DraftStore], SetupDocument]) -> bool:
        if not self.setups.open(load):
            return False
        self._show_editor()
        self.editor.frame()
        return True

    def _show_editor(self) -> None:
        self.pages.bring_forward("editor")
        self.editor.resume()
        self._update_title()

    def _close_setup(self) -> None:
        if self.setups.may_close():
            self.setups.close()
            self.show_start()

    def _play_setup(self) -> None:
        from straits.ui.widgets.player_choice import PlayersDialog

        self.setups.finish_typing()
        document = self.editor.document
        if GAMES[document.setup.game].players:
            dialog = PlayersDialog(self, document.sides, *self._setup_players)
            dialog.chosen.connect(self._begin_setup)
            dialog.open()
        else:
            self._begin_setup((), NORMAL)

    def _begin_setup(self, computer: tuple[str, ...], level: str) -> None:
        self._setup_players = computer, level
        self._begin(self.editor.document.play, players=self._setup_players)

    def new_game(
        self,
        scenario: str,
        options: dict[str, bool],
        seed: int | None = None,
        computer: tuple[str, ...] = (),
        level: str = NORMAL,
    ) -> None:
        self._begin(lambda: straits.new_game(scenario, seed, options), scenario, (computer, level))

    def _begin_by_mail(self, scenario: str, options: dict[str, bool]) -> None:
        if game := self._load(lambda: straits.new_game(scenario, None, options), scenario):
            self.mail.ask_and_invite(game)

    def _write_again(self, path: Path) -> None:
        self.continue_game(path)
        self.mail.write_again()

    def _choose_and_open(self) -> None:
        if path := dialogs.file_to_open(self, self.preferences.folder()):
            self.open(path)

    def _open_dropped(self, path: Path) -> None:
        self.setups.finish_typing()
        if self.pages.editing and path.suffix.lower() == ".toml":
            self.edit(path)
        elif self.commands.fit_scan.isEnabled() and pictures.is_picture(path):
            self.editor.fit_scan(path)
        else:
            self.open(path)

    def _list_recent(self) -> None:
        menu = self.commands.recent
        menu.clear()
        for path in self.preferences.recent():
            action = menu.addAction(escape_ampersands(short_name(path)))
            action.triggered.connect(lambda _=False, path=path: self.open(path))
        if menu.isEmpty():
            menu.addAction("No files yet").setEnabled(False)

    def open(self, path: Path, game: Game | None = None) -> None:
        """Opens a save, or begins a game of a setup. `game` is what it holds, if that is known."""
        if game is None and pictures.is_picture(path):
            self.setups.ask_for_new_map(self.edit, path)
            return
        if path.suffix.lower() == ".vmod":
            self.import_module(path)
            return
        if game is None and parsing.archive_kind(path) == "turn":
            self.mail.open_turn(path)
            return
        if self.shelf.holds(path):
            self.continue_game(self.shelf.folder / path.name)
            return
        if game is None and is_shared_game(path):
            self._receive(path)
            return
        if game is None and is_map_file(path):
            self._edit_map(path)
            return
        fingerprint = disk.fingerprint(path)
        if (game := game or self._load(lambda: open_game(path), path)) and self.may_leave():
            if game.mail:
                self.mail.open_save(game, path)
            elif game.source == path:
                self._open_save(game, path, fingerprint)
            else:
                self.play_game(game)
                self.autosave.write(game)
        if game or (self.pages.editing and self.editor.document.path == path):
            self.preferences.note_recent(path)

    def _edit_map(self, path: Path) -> None:
        from straits.control.editing.own_game import setup_for_map

        self._edit(lambda kind, drafts: kind.open(setup_for_map(path, self.setups.folder), drafts))

    def _receive(self, path: Path) -> None:
        """Puts a shared game among the user's own setups, and shows it there."""
        try:
            setup = receive(path, self.setups.folder)
        except straits.FileError as error:
            self.page.warn(f"That cannot be opened. {error}")
            return
        self._choose_scenario()
        self.start.choose_own(setup)
        self.alerts.tell("sharing", f"The game is now among your setups, in {setup.parent}.")

    def _open_save(self, game: Game, path: Path, fingerprint: str) -> None:
        same, further = self.shelf.match(game)
        if further:
            if not self.pages.showing:  # At launch, the question needs a page behind it.
                self.show_shelf()
            older, later = (_in_a_line(each) for each in (self.shelf.describe(path), further))
            answer = dialogs.ask_older_or_later(self, path, older, later)
            if answer == "later":
                self.preferences.note_recent(path)
                self.continue_game(further.path)
            if answer != "older":
                return
        if same and same.summary:
            game.name = same.summary.name
        self.play_game(game, same.path if same else None).use_file(path, fingerprint)
        self._update_title()
        if not further:  # An older save becomes a game of its own only once it is played on.
            self.autosave.write(game)

    def continue_game(self, path: Path) -> None:
        """Opens a game from the shelf. Save then writes to its own save, if it has one."""
        if self.controller and path == self.autosave.path:
            self.show_play()
        elif (game := self._load(lambda: read_game(path))) and game.mail:
            self.mail.open_save(game, path)
        elif game and self.may_leave():
            own, up_to_date = self.shelf.own_save(game, self.preferences.recent()) or (None, False)
            controller = self.play_game(game, path)
            controller.unsaved = not up_to_date
            if own:
                controller.use_file(own, disk.fingerprint(own))
            self._update_title()

    def _begin(
        self,
        make: Callable[[], Game],
        setup: str | Path | None = None,
        players: tuple[tuple[str, ...], str] | None = None,
    ) -> None:
        if (game := self._load(make, setup)) and self.may_leave():
            if players:
                game.computer, game.level = players
            self.play_game(game)
            self.autosave.write(game)

    def _load(self, load: Callable[[], Game], setup: str | Path | None = None) -> Game | None:
        """Returns a game, or says why there is none. A `setup` with faults is edited instead."""
        try:
            return load()
        except straits.FileError as error:
            if isinstance(error, FaultyFile) and setup and not str(setup).lower().endswith(SUFFIX):
                self.edit(setup)
            else:
                self.page.warn(f"That cannot be opened. {error}")
            return None

    def play_game(self, game: Game, shelved: Path | None = None) -> PlayController:
        """Shows a game, which is autosaved in its `shelved` file or else in a new one."""
        from straits.control.play.controller import PlayController
        from straits.ui.drawing.scans import begin_decoding

        for scan in game.data.board.scans.values():
            begin_decoding(scan)  # While the page is being built.
        self._shared = not self.autosave.follow(game, shelved)
        self.alerts.forget("saving a game", "picture", "log", "report")
        self.pages.renew("play")
        self.pages.bring_forward("play")
        if game.mail:
            from straits.control.mail.controller import MailController

            self.controller = MailController(game, self.autosave, self.mail.mailbox)
            self.play.add_mail_bar(self.controller)
        else:
            self.controller = PlayController(game, self.autosave)
        self.play.start(self.controller, self.preferences)
        self.show_play()
        self.play.frame()
        if faults := game.data.picture_faults:
            lost = f"Some of this game’s pictures are lost, so our drawing stands in. {faults[0]}"
            self.alerts.warn("picture", lost)
        return self.controller

    def may_leave(self) -> bool:
        return self.autosave.flush() or self.files.may_leave(self.controller)

    def save(self) -> bool:
        return (self.setups if self.pages.editing else self.files).save()

    def save_as(self) -> bool:
        return (self.setups if self.pages.editing else self.files).save_as()

    def _export(self) -> None:
        data, view = self.pages.data(), self.pages.position()
        if self.pages.showing == "play":
            suggestion = self.files.suggestion("")
        elif self.pages.editing:
            suggestion = self.setups.suggestion("")
        else:
            title = data.setup.title if view else data.board.spec.title
            suggestion = self.preferences.folder() / dialogs.file_name(title, "")
        self.files.export_picture(data, view, suggestion)

    def _print(self) -> None:
        from straits.ui.export.print_and_play.dialog import ask_and_print

        try:
            data = self.pages.data()
        except straits.FileError as error:
            self.page.warn(f"That cannot be printed. {error}")
        else:
            ask_and_print(self, data)

    def _choose_and_import(self) -> None:
        if path := dialogs.module_to_import(self, self.preferences.folder()):
            self.import_module(path)

    def import_module(self, path: Path) -> None:
        from straits.ui.window.vassal_commands import ask_and_import

        setup, opened = ask_and_import(self.pages, path, self.setups.folder)
        if setup:
            self.preferences.note_recent(setup)
            if not (opened and self.edit(setup)) and self.pages.showing == "start":
                self.show_start()

    def _export_module(self) -> None:
        from straits.ui.window.vassal_commands import ask_and_export

        self.setups.finish_typing()
        ask_and_export(self.pages, self.preferences.folder(), self.alerts)

    def _show_keys(self) -> None:
        from straits.ui.window import help

        help.show_keys(self)

    def _show_about(self) -> None:
        from straits.ui.window import help

        help.show_about(self)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not (self.may_leave() and self.setups.may_close()):
            event.ignore()
            return
        self.setups.close()
        self.settings.remember()
        self.mail.clock.stop()
        self.write_monitor.close()
        event.accept()


def _in_a_line(game: ShelvedGame) -> str:
    return f"{game.progress.removesuffix('.')}; {when(game.played)}."
