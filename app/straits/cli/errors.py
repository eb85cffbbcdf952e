"""Reports why a command cannot be carried out."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from straits.files.game import Game

from straits.ui.window import linux_libraries


class CommandError(Exception):
    """Reports bad input on the command line, with one message and exit status 2."""


def require_qt(windowed: bool) -> None:
    """Raises CommandError if Qt lacks a system library, since Qt itself would only abort."""
    if problem := linux_libraries.problem(windowed):
        raise CommandError(problem)


def check_side(game: "Game", side: str | None, needed: bool) -> str | None:
    """Returns the side whose view may be shown, which in a game by mail is only our own."""
    if game.mail and game.result is None:
        if side in game.sides and side != game.mail.side:
            raise CommandError(f"Until its verdict, this game by mail shows only {game.mail.side}.")
        side = side or (game.mail.side if needed else None)
    if side is None and needed:
        choices = " or --side ".join(game.sides)
        raise CommandError(f"This game has secrets. Give --side {choices}.")
    if side not in (None, *game.sides):
        raise CommandError(f"There is no side {side!r}. Sides: {', '.join(game.sides)}.")
    return side
