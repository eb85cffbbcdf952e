"""Runs `straits mail`, which plays by mail with no window."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from straits.ai.kinds import create_player, player_kinds
from straits.ai.player import ask
from straits.cli.errors import CommandError, check_side, require_qt
from straits.control.storage.file_locks import FileLocks
from straits.control.storage.shelf import Shelf, default_folder
from straits.files import limits
from straits.files.errors import FileError, printable
from straits.files.game import Game
from straits.files.saves import new_game

if TYPE_CHECKING:
    from straits.control.mail.mailbox import Mailbox

app = typer.Typer(help="Play by mail, with the computer playing your turns.")

Out = Annotated[Path, typer.Option("-o", "--out", help="The file to send.")]
MessageText = Annotated[str, typer.Option(metavar="TEXT", help="A message to go with it.")]


@app.command()
def begin(
    source: Annotated[str, typer.Argument(metavar="SCENARIO|FILE", help="A setup.")],
    side: Annotated[str, typer.Option(help="The side that you play.")],
    out: Out,
    message: MessageText = "",
) -> None:
    """Begin a game by mail, and write the invitation."""
    from straits.control.mail import exchange

    game = new_game(source)
    check_side(game, side, needed=True)
    exchange.invite(game, side, _checked(message))
    with _mailbox() as (mailbox, _):
        path = mailbox.store(game)
        try:
            mailbox.write(game, out)
        except FileError:
            path.unlink()
            raise
        mailbox.store(game)
    print(printable(f"The invitation is {out}"))


@app.command()
def reply(
    file: Annotated[Path, typer.Argument(metavar="IN", help="An invitation or a turn file.")],
    out: Out,
    level: Annotated[Literal["easy", "normal", "hard"], typer.Option()] = "normal",
    message: MessageText = "",
    as_json: Annotated[bool, typer.Option("--json", help="Answer in JSON.")] = False,
) -> None:
    """Take in a turn file, let the computer play this side's turn, and write the next file."""
    from straits.control.mail import exchange
    from straits.control.mail.mailbox import OPEN_ELSEWHERE

    _checked(message)
    with _mailbox() as (mailbox, locks):
        game = mailbox.open_for_file(file)
        mail = exchange.correspondence(game)
        if not locks.hold("autosave", mailbox.path_of(game)):
            raise FileError(file, "", OPEN_ELSEWHERE)
        exchange.receive(game, file)
        mail.draft, told = message or mail.draft, mail.received.message if mail.received else ""
        _play_turn(game, level, mailbox)
        if written := mail.waiting and not mail.written:
            mailbox.write(game, out)
            mailbox.store(game)
    if as_json:
        winner = game.result.winner if game.result else None
        print(json.dumps({"over": game.result is not None, "winner": winner, "written": written}))
        return
    lines = [f"Your opponent writes: {told}"] * bool(told)
    lines += [game.result.verdict] if game.result else []
    print(printable("\n".join([*lines, f"Send {out}" if written else "There is nothing to send."])))


def _play_turn(game: Game, level: str, mailbox: "Mailbox") -> None:
    """Stores the game after each action, so that a turn that is cut short goes on from there."""
    from straits.control.mail import exchange

    if exchange.is_our_move(game):
        if level not in player_kinds(game.rules.id):
            raise CommandError(f"{game.rules.title} has no computer player.")
        exchange.correspondence(game).by_computer = True
        player = create_player(level, game, game.active or "")
        while exchange.is_our_move(game):
            exchange.act(game, ask(player, game).action)
            mailbox.store(game)
    elif exchange.owes_a_file(game):
        exchange.end_turn(game)
    mailbox.store(game)


def _checked(message: str) -> str:
    if len(message) > limits.MESSAGE.maximum:
        raise CommandError(f"The limit is {limits.MESSAGE}.")
    return message.encode(errors="replace").decode()


@contextmanager
def _mailbox() -> Iterator[tuple["Mailbox", FileLocks]]:
    """Yields the user's games by mail, and the locks on those that a window has open."""
    require_qt(windowed=False)
    from straits.control.mail.mailbox import Mailbox
    from straits.ui.window.lock_files import QtFileLocks

    locks = QtFileLocks(default_folder() / "locks")
    try:
        yield Mailbox(Shelf(default_folder(), locks), Path()), locks
    finally:
        locks.release()
