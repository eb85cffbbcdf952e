"""Keeps games by mail on the shelf, and finds the places of their files."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path

from straits.control.mail import exchange
from straits.control.storage.shelf import Shelf, ShelvedGame
from straits.files import disk, saved_pictures, turn_files
from straits.files.errors import FileError
from straits.files.game import Game
from straits.files.mail.correspondence import TurnHeader
from straits.files.save_format import SUFFIX
from straits.files.saves import read_game

OPEN_ELSEWHERE = "its game is open in another copy of Straits."


class Mailbox:
    """Holds each game by mail in one file on the shelf, so that no turn can be played twice."""

    def __init__(self, shelf: Shelf, outbox: Path) -> None:
        """Takes as `outbox` the folder for the files of games that have no shared one."""
        self._shelf, self._outbox = shelf, outbox
        self._inbox = shelf.folder / "inbox"
        """It has the files that one running copy has passed to another."""
        self._headers: dict[Path, tuple[tuple[object, ...], TurnHeader | None]] = {}

    def open_for_file(self, path: Path) -> Game:
        """Opens the game that a turn file belongs to. An invitation puts a new one on the shelf."""
        header = turn_files.read_header(path)
        if game := self._shelved(header.id, path):
            return game
        if header.number:
            cause = (
                "it belongs to a game that this copy does not have. Open that game's invitation, "
                "or its save from the machine where you played it."
            )
            raise FileError(path, "", cause)
        game = exchange.accept(path)
        self.store(game)  # Before the deal is seen, so that opening it again deals the same.
        return game

    def open_for_save(self, saved: Game, path: Path) -> Game:
        """Puts a saved game on the shelf and returns it, unless the shelf's has come as far."""
        game = self._shelved(exchange.correspondence(saved).id, path)
        if game and game.people != saved.people:
            if exchange.correspondence(game).sent is None:  # One's own invitation, opened in error.
                self.store(saved)
                return saved
            raise FileError(path, "", "it is the other player's save of a game that you are in.")
        if game and _progress(game) >= _progress(saved):
            return game
        self.store(saved)
        return saved

    def path_of(self, game: Game) -> Path:
        return self._shelf.mail_path(exchange.correspondence(game).id)

    def store(self, game: Game) -> Path:
        """Writes a game to its place on the shelf at once, or raises FileError."""
        saved_pictures.store_beside(path := self.path_of(game), game.data.pictures.values())
        disk.write(path, game.prepare_save()(), make_folder=True)
        return path

    def _shelved(self, id: str, opened: Path) -> Game | None:
        if self._shelf.is_open_elsewhere(path := self._shelf.mail_path(id)):
            raise FileError(opened, "", OPEN_ELSEWHERE)
        self._shelf.recover(path)
        return read_game(path) if path.exists() else None

    def pass_on(self, path: Path) -> bool:
        """Leaves a turn file for another running copy, if that has the game open."""
        with contextlib.suppress(FileError):
            header = turn_files.read_header(path)
            if header.number and self._shelf.is_open_elsewhere(self._shelf.mail_path(header.id)):
                disk.write(self._inbox / path.name, disk.read(path), make_folder=True)
                return True
        return False

    def passed_on(self, id: str) -> list[Path]:
        """Lists the files of a game that another copy has left. Their reader deletes them."""
        return [path for path, header in self._turn_files(self._inbox) if header.id == id]

    def destination(self, game: Game) -> Path:
        """Returns the path of our latest file, which is named for the game, turn and side."""
        mail = exchange.correspondence(game)
        assert mail.sent
        title, side = (
            "-".join(re.findall(r"[^\W_]+", words.lower()))[:40]
            for words in (game.data.setup.title, game.side_name(mail.side))
        )
        what = "invitation" if mail.sent.invitation else f"turn-{mail.turn}"
        name = f"{title}-{mail.id[:4]}-{mail.sent.header.number:02}-{what}-{side}{SUFFIX}"
        return Path(mail.folder or self._outbox) / name

    def write(self, game: Game, path: Path | None = None) -> None:
        """Writes our latest file to `path` or else its destination, or raises FileError."""
        mail = exchange.correspondence(game)
        # A shared folder is never made: if it is missing, nothing would sync it.
        with contextlib.suppress(OSError):
            if not (path or mail.folder):
                self._outbox.mkdir(parents=True, exist_ok=True)
        turn_files.write(path or self.destination(game), mail, game.data)
        mail.written = True

    def replies(self, id: str, number: int, folder: str) -> list[Path]:
        """Lists the files in a shared folder that answer file `number` of a game."""
        found = self._turn_files(Path(folder)) if folder else ()
        return [path for path, header in found if (header.id, header.number) == (id, number + 1)]

    def has_moved_on(self, game: Game) -> bool:
        """Says whether the shared folder has a later file of ours, which another machine wrote."""
        mail = exchange.correspondence(game)
        found = self._turn_files(Path(mail.folder)) if mail.folder else ()
        return any(
            (h.id, h.side) == (mail.id, mail.side) and h.number > mail.number for _, h in found
        )

    def answered(self) -> Iterator[ShelvedGame]:
        """Yields the games on the shelf that have a reply waiting in their shared folder."""
        for game in self._shelf.mail_games():
            mail = game.summary.mail if game.summary else None
            if (
                game.summary
                and mail
                and self.replies(game.summary.origin, mail.number, mail.folder)
            ):
                yield game

    def _turn_files(self, folder: Path) -> Iterator[tuple[Path, TurnHeader]]:
        """Goes by what files say and not by their names, which a sync service may change."""
        with contextlib.suppress(OSError):
            for path in sorted(folder.glob(f"*{SUFFIX}")):
                if header := self._header(path):
                    yield path, header

    def _header(self, path: Path) -> TurnHeader | None:
        """Reads a file again only when it changes, as one that is half synced will."""
        with contextlib.suppress(FileError):
            if self._headers.get(path, (None,))[0] != (stamp := disk.stamp(path)):
                self._headers[path] = stamp, None
                self._headers[path] = stamp, turn_files.read_header(path)
            return self._headers[path][1]
        return None


def _progress(game: Game) -> tuple[int, int, int]:
    mail = exchange.correspondence(game)
    return mail.number, len(game.record) - game.undoable, mail.revision
