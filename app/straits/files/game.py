"""Defines the game that users' programs and the window hold."""

from collections.abc import Callable
from itertools import takewhile
from pathlib import Path
from typing import Any

from straits.ai.adviser import Adviser
from straits.ai.lookahead import NORMAL
from straits.files import archives, saved_pictures
from straits.files.errors import FileError
from straits.files.mail.correspondence import Correspondence
from straits.files.notes import Note
from straits.files.save_format import SaveExtras, SaveWriter
from straits.files.stored_positions import check_position, report_damage
from straits.rules.engine.actions import Action
from straits.rules.engine.components import GameData
from straits.rules.engine.dice import Dice
from straits.rules.engine.engine import Engine, SavedGame
from straits.rules.engine.errors import IllegalAction
from straits.rules.engine.history import History
from straits.rules.engine.rules import Rules


class Game(Engine):
    """Extends the engine with saving, suggestions, and going back to any earlier position."""

    def __init__(self, rules: Rules[Any], data: GameData, start: int | Dice | SavedGame) -> None:
        super().__init__(rules, data, start)
        self.name = ""
        """What the user calls it on the shelf."""
        self.computer: tuple[str, ...] = ()
        """The sides that the computer plays in the window."""
        self.level = NORMAL
        """How well it plays them."""
        self.notes: tuple[Note, ...] = ()
        self.standing_orders: dict[str, dict[str, str]] = {}
        """By side, those that were given at this machine."""
        self.mail: Correspondence | None = None
        """What a game by mail keeps of its exchange of files."""
        self.rebuilt = 0
        """How many of its first positions were worked out from the record of a version 1 save."""
        self.source: Path | None = None
        """The file that it was read from. Its earlier positions are checked as they are used."""
        self._writer = SaveWriter(data)
        self._adviser = Adviser()

    @property
    def people(self) -> list[str]:
        """Lists the sides that are played by someone at this machine."""
        here = [self.mail.side] if self.mail else self.sides
        return [side for side in here if side not in self.computer]

    def suggest(self, level: str = NORMAL) -> Action:
        """Returns the action that the computer would take, from what the active side may know."""
        return self._adviser.suggest(self, level)

    def save(self, path: str | Path) -> None:
        """Writes the game whole, or raises FileError and leaves any old file as it was."""
        held = saved_pictures.as_members(self.data.pictures.values())
        archives.write(Path(path), self.prepare_save()(), held)

    def prepare_save(self) -> Callable[[], bytes]:
        """Notes the game as it stands. Any thread may call the result.

        That gives the save without the content of its pictures, as an autosave is kept.
        """
        players, private = (self.computer, self.level), (self.notes, self.standing_orders)
        extras = SaveExtras(self.name, *players, self.rebuilt, *private, self.mail)
        return self._writer.prepare(self, extras)

    def undo(self) -> None:
        if self.can_undo:
            try:
                self.saved_game_at(len(self._record) - 1)
            except FileError as error:
                reason = f"The position before this one is damaged in {error.path.name}."
                raise IllegalAction(reason, "core.undo") from error
        super().undo()

    def at(self, n: int) -> "Game":
        """Returns a separate game, as this one stood after its first `n` actions."""
        game = Game(self.rules, self.data, self.saved_game_at(n))
        game.history = History(self.history.entries[:n])
        game.computer, game.rebuilt, game.source = self.computer, min(self.rebuilt, n), self.source
        game.level, game.standing_orders = self.level, dict(self.standing_orders)
        game.notes = tuple(x for x in self.notes if min(x.actions, len(self._record)) <= n)
        return game

    def saved_game_at(self, n: int, to_play: bool = True) -> SavedGame:
        """Returns the game after `n` actions. One that is only to be looked at is checked less."""
        entries = self.history.entries
        if type(n) is not int or not 0 <= n <= len(entries):
            raise ValueError(f"This game has had {len(entries)} actions, so there is no {n!r}.")
        if n == len(entries):
            return self.saved_game()
        if (entry := entries[n]) is None:
            raise ValueError(
                f"The position after {n} actions is not known: the game comes from a version 1 "
                "save, whose record cannot be followed so far."
            )
        if self.source is None:
            position = self.history.position(n)
        else:
            with report_damage(self.source, place := f"position {n} of the history"):
                position = self.history.position(n)
            check_position(self.source, place, self.rules, self.data, position, to_play)
        seeds = [*(old.seed for old in self.earlier_seeds), self.seed]
        past = tuple(takewhile(lambda old: old.until <= n, self.earlier_seeds))
        log, record = self.context.log[: entry.logged], self._record[:n]
        return SavedGame(seeds[len(past)], position, log, record, entry.undoable, past)
