"""Begins games by mail in the window, opens their files, and watches their shared folders."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from straits.control.storage.shelf import Shelf
from straits.files import disk
from straits.files.errors import FileError
from straits.files.game import Game
from straits.rules.engine.words import listed
from straits.ui.window.alerts import AlertList
from straits.ui.window.page_stack import PageStack

if TYPE_CHECKING:
    from straits.control.mail.controller import MailController
    from straits.control.mail.mailbox import Mailbox
    from straits.control.play.controller import PlayController

POLL_MS = 1000
"""Folders are polled, since sync services and network disks do not all report changes."""


class GamePlayer(Protocol):
    """Shows the open game."""

    controller: PlayController | None

    def may_leave(self) -> bool: ...

    def play_game(self, game: Game, shelved: Path | None = None) -> PlayController: ...

    def show_play(self) -> None: ...


class MailActions(QObject):
    """Connects the window to the user's games by mail."""

    reply_came = Signal()
    """It is for a game that is not on the screen."""

    def __init__(
        self, pages: PageStack, alerts: AlertList, shelf: Shelf, outbox: Path, window: GamePlayer
    ) -> None:
        super().__init__(pages)
        self._pages, self._alerts, self._window = pages, alerts, window
        self._shelf, self._outbox = shelf, outbox
        self._tried: set[tuple[object, ...]] = set()
        """The stamps of the files in shared folders that have been taken in or refused."""
        self.clock = QTimer(self, interval=POLL_MS)
        self.clock.timeout.connect(self.poll)
        self.clock.start()

    @cached_property
    def mailbox(self) -> Mailbox:
        from straits.control.mail.mailbox import Mailbox

        return Mailbox(self._shelf, self._outbox)

    @property
    def _controller(self) -> MailController | None:
        """Gives the open game's controller, if it is played by mail."""
        if self._window.controller is None or not self._window.controller.screen.mail:
            return None
        from straits.control.mail.controller import MailController

        assert isinstance(self._window.controller, MailController)
        return self._window.controller

    def ask_and_invite(self, game: Game) -> None:
        from straits.control.mail import exchange
        from straits.ui.window.mail_dialog import InvitationDialog

        def invite() -> Game:
            consents = ["suggestions"] * dialog.suggestions.isChecked()
            side, message = dialog.side.currentData(), dialog.message.text()
            exchange.invite(game, side, message, consents, dialog.folder)
            self.mailbox.store(game)
            return game

        dialog = InvitationDialog(self._pages, game.data.setup.title, game.named_sides)
        dialog.accepted.connect(lambda: self._show(invite, "The game cannot begin."))
        dialog.open()

    def open_save(self, game: Game, path: Path) -> None:
        """Plays a game by mail from a save, or from the shelf if that has come as far."""
        if self._show(lambda: self.mailbox.open_for_save(game, path)):
            assert self._controller and game.mail
            if self._controller.mail.revision != game.mail.revision:
                self._alerts.tell(
                    "mail", f"The game has gone on since {path.name}, and is as you left it."
                )
            self.poll()

    def open_turn(self, path: Path) -> None:
        from straits.files.turn_files import read_header

        if self.mailbox.pass_on(path):
            self._alerts.tell(
                "mail", "The file has gone to the copy of Straits that has its game open."
            )
            return
        with contextlib.suppress(FileError):  # Finding its game says what is wrong with it.
            if self._controller and self._controller.mail.id == read_header(path).id:
                self._window.show_play()
                self._receive(path)
                return
        if self._show(lambda: self.mailbox.open_for_file(path)):
            self._receive(path)

    def write_again(self) -> None:
        if self._controller and self._pages.showing == "play":
            self._controller.deliver(again=True)

    def _show(self, load: Callable[[], Game], refusal: str = "That cannot be opened.") -> bool:
        if not self._window.may_leave():
            return False
        try:
            game = load()
        except FileError as error:
            self._pages.front.warn(f"{refusal} {error}")
            return False
        self._window.play_game(game, self.mailbox.path_of(game))
        self._alerts.withdraw("mail")
        assert self._controller
        self._controller.deliver()
        return True

    def _receive(self, path: Path, is_syncing: bool = False) -> bool:
        """Says whether the file has been dealt with, as one that is half synced has not."""
        from straits.files.turn_files import DamagedFile

        assert self._controller
        is_first = self._controller.mail.received is None
        try:
            self._controller.receive(path)
        except FileError as error:
            if is_syncing and isinstance(error, DamagedFile):
                return False
            self._pages.front.warn(f"{path.name} is refused: {error.cause}")
        else:
            self._alerts.withdraw("mail")
            QApplication.alert(self._pages.window())
            if is_first:  # Until now the map may have been bare.
                self._pages.play.frame()
        return True

    def poll(self) -> None:
        """Takes in a reply to the game on the screen, and tells of one to any other."""
        if QApplication.activeModalWidget() or not self._shelf.mail_games():
            return
        shown = self._controller if self._pages.showing == "play" else None
        for path in self.mailbox.passed_on(self._controller.mail.id) if self._controller else ():
            self._pages.window().activateWindow()
            self.open_turn(path)
            with contextlib.suppress(OSError):
                path.unlink()
        if shown:
            self._take_replies(shown)
        on_screen = self._shelf.mail_path(shown.mail.id) if shown else None
        answered = {game.path: game for game in self.mailbox.answered() if game.path != on_screen}
        news, self._shelf.answered = answered.keys() - self._shelf.answered, set(answered)
        if news:
            names = listed(f"“{answered[path].name}”" for path in sorted(news))
            self._alerts.tell("mail", f"A reply has come in {names}. Open the game to see it.")
            QApplication.alert(self._pages.window())
            self.reply_came.emit()

    def _take_replies(self, controller: MailController) -> None:
        controller.deliver()
        mail = controller.mail
        for path in self.mailbox.replies(mail.id, mail.number, mail.folder):
            with contextlib.suppress(FileError):
                is_new = controller.mail.waiting and (stamp := disk.stamp(path)) not in self._tried
                if is_new and self._receive(path, is_syncing=True):
                    self._tried.add(stamp)
