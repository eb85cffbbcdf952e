"""Holds the controller of the play page for a game by mail."""

from copy import copy
from pathlib import Path

from straits.control.commands import Command, PlayCommand
from straits.control.mail import exchange
from straits.control.mail.checking import RULE
from straits.control.mail.mailbox import Mailbox
from straits.control.modes.waiting import DistantTurnMode
from straits.control.play.controller import PlayController
from straits.control.play.last_turn import LastTurnPlayback
from straits.control.screen import Button, MailStatus, Screen, Text
from straits.control.storage.autosave import Autosave
from straits.files import disk
from straits.files.errors import FileError
from straits.files.game import Game
from straits.files.mail.correspondence import Consent, Correspondence, Message
from straits.rules.engine.actions import Action, toggled
from straits.rules.engine.errors import IllegalAction

_NOT_KEPT = "That was not done. A game by mail goes on only while its autosave can be written."
_MOVED_ON = "you have played on at another machine. Save the game there, and open that save here."


class MailController(PlayController):
    """Plays our side of a game by mail, writes each turn's file and takes in the replies."""

    def __init__(self, game: Game, autosave: Autosave, mailbox: Mailbox) -> None:
        self._mailbox = mailbox
        self._write_fault = ""
        """Why our latest file could not be written, if it could not."""
        super().__init__(game, autosave)
        self.has_computer = False

    @property
    def mail(self) -> Correspondence:
        return exchange.correspondence(self._game)

    def receive(self, path: Path) -> None:
        """Takes in a turn file and plays it back, or raises FileError and changes nothing."""
        game, side = self._game, self.mail.side
        logged, recorded = len(game.context.log) * bool(self.mail.received), len(game.record)
        if self._mailbox.has_moved_on(game):
            raise FileError(path, "", _MOVED_ON)
        if not exchange.receive(game, path):
            self._note_change()
            self._publish()
            return
        self._notice = self._playback = None
        self._computer.forget_plans()
        self._changed(afresh=True)
        self._news = ()  # The playback shows it.
        if exchange.owes_a_file(game):
            exchange.end_turn(game)
            self._write_file()
        events = tuple(e for e in game.context.log[logged:] if e.audience in ("", side))
        if events and len(game.record) > recorded:
            title = f"A turn has come from {game.context.side_names[game.context.opponent(side)]}."
            self._playback = LastTurnPlayback(game, side, events, title)
        self._publish()

    def deliver(self, again: bool = False) -> None:
        """Writes our latest file, if it is not where it should be or is wanted `again`."""
        if not self.mail.waiting:
            return
        if again or not (self.mail.written and disk.size(self._mailbox.destination(self._game))):
            before = self._write_fault, self.mail.written
            self._write_file()
            if again or not self._write_fault or before != (self._write_fault, self.mail.written):
                self._publish()

    def _write_file(self) -> None:
        try:
            # The game is stored first, or a crash could leave a file that it knows nothing of.
            if not self._store_at_once():
                raise FileError("", "", "the game itself could not be autosaved.")
            self._mailbox.write(self._game)
        except FileError as error:
            self._write_fault, self.mail.written = error.cause, False
        else:
            self._write_fault = ""
            self._note_change()

    def _note_change(self) -> None:
        self.mail.revision += 1
        super()._note_change()

    def _store_at_once(self) -> bool:
        self._note_change()
        return self._autosave is not None and self._autosave.flush()

    def set_draft(self, text: str) -> None:
        if text != self.mail.draft:
            self.mail.draft = text
            self._note_change()

    def add_message(self) -> None:
        """Puts the draft into the file that has just been written."""
        with self._input():
            if self.mail.waiting and self.mail.draft:
                exchange.add_message(self._game)
                self._write_file()

    def toggle_consent(self, consent: Consent) -> None:
        with self._input():
            self.mail.consents = toggled(self.mail.consents, consent)
            self._note_change()

    def set_folder(self, folder: Path | None) -> None:
        with self._input():
            self.mail.folder = str(folder or "")
            (self._write_file if self.mail.waiting else self._note_change)()

    def press(self, command: Command) -> None:
        if command is not PlayCommand.ACCEPT_INVITATION:
            super().press(command)
        elif exchange.owes_a_file(self._game):
            with self._input():
                exchange.end_turn(self._game)
                self._write_file()

    @property
    def can_suggest(self) -> bool:
        agreed = "suggestions" in self.mail.consents and self.mail.they_consent("suggestions")
        return agreed and super().can_suggest

    @property
    def can_give_orders(self) -> bool:
        return self.has_standing_orders and not self.mail.waiting and self._game.result is None

    def can_resign(self, side: str) -> bool:
        return side == self.mail.side and exchange.is_our_move(self._game)

    def is_agreed(self, consent: Consent) -> bool:
        return exchange.is_our_move(self._game) and self.mail.they_consent(consent)

    def _play(self, action: Action) -> None:
        """Stores what cannot be undone before it is shown, so that no die is rolled twice."""
        game, before = self._game, copy(self.mail)
        if self._mailbox.has_moved_on(game):
            raise IllegalAction(f"That was not done, since {_MOVED_ON}", RULE)
        recorded = len(game.history.entries)
        exchange.act(game, action)
        if game.can_undo:
            return
        if not self._store_at_once():
            game.restore(game.saved_game_at(recorded))
            game.mail = before
            self._note_change()
            raise IllegalAction(_NOT_KEPT, RULE)
        if self.mail.waiting:
            self._write_file()

    def _build_screen(self) -> Screen:
        screen, mail, game = super()._build_screen(), self.mail, self._game
        if not mail.received and game.secrets and game.context.state.dice_rolled:
            # The cards are dealt again when the other player's half of the seed comes.
            bare = Screen.behind_curtain(screen.view, None).view
            screen = Screen(bare, "", notice=screen.notice)
        file = self._mailbox.destination(game) if mail.waiting and mail.written else None
        lines = tuple(map(self._line, mail.messages))
        our_move = exchange.is_our_move(game)
        screen.mail = MailStatus(
            our_move, mail.waiting, lines, mail.draft, file, mail.folder, mail.consents
        )
        if isinstance(self._mode, DistantTurnMode):
            self._say_what_is_awaited(screen)
        elif game.result and mail.waiting and not self._playback:
            to_send = (
                "" if mail.folder else "Send the last file, so that your opponent sees the end."
            )
            screen.hint = to_send if mail.written else self._retrying
        return screen

    @property
    def _retrying(self) -> str:
        cause = self._write_fault[:1].upper() + self._write_fault[1:]
        return f"{cause} Straits keeps trying. Under More, you can choose another folder."

    def _line(self, message: Message) -> str:
        player = "You" if message.side == self.mail.side else "Your opponent"
        return f"{player}{':' * message.typed} {' '.join(message.text.split())}"

    def _say_what_is_awaited(self, screen: Screen) -> None:
        mail, ctx = self.mail, self._game.context
        enemy = ctx.side_names[ctx.opponent(mail.side)]
        what = "Your file" if mail.received else "The invitation"
        if not mail.waiting:
            screen.prompt = f"You are invited to play {ctx.side_names[mail.side]}."
            screen.hint = "Your opponent moves first, once you have accepted."
            screen.buttons = [Button(PlayCommand.ACCEPT_INVITATION, "Accept", primary=True)]
        elif not mail.written:
            screen.prompt = f"{what} is not written yet."
            screen.hint = self._retrying
        elif mail.folder:
            screen.prompt = f"Waiting for {enemy}."
            screen.hint = f"{what} is in the shared folder. The reply opens by itself."
        else:
            screen.prompt = f"{what} is ready to send."
            screen.hint = "Drag it from below into a mail or a chat. Drop the reply on this window."
        heading = Text("Play by mail", "heading", RULE)
        side = Text(f"You play {ctx.side_names[mail.side]}. You can quit while you wait.", "quiet")
        screen.card = [*screen.card, heading, side]
