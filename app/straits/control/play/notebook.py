"""Reads and changes a game's notes for the player who is at the machine."""

from collections.abc import Callable

from straits.files import limits
from straits.files.game import Game
from straits.files.notes import Note, NoteShape


class Notebook:
    """Gives one side its own notes and the shared ones, each by its number in the game.

    While both players may be looking, no private note can be read or made.
    """

    def __init__(self, game: Game, viewer: str, changed: Callable[[], None]) -> None:
        self._game, self._changed = game, changed
        people = game.people
        self.side = game.active if game.active and game.active in people else viewer
        watched = game.decision is None or bool(game.decision.seen_by)
        self.can_be_private = len(people) < 2 or not watched

    @property
    def notes(self) -> dict[int, Note]:
        return {n: note for n, note in enumerate(self._game.notes) if self.reads(note)}

    def reads(self, note: Note) -> bool:
        return note.shared or (note.side == self.side and self.can_be_private)

    @property
    def is_full(self) -> bool:
        own = sum(note.side == self.side for note in self._game.notes)
        return own >= limits.NOTES.maximum

    def blank(self, shape: NoteShape) -> Note:
        turn, actions = self._game.context.state.turn, len(self._game.history.entries)
        return Note(self.side, turn, shape, shared=not self.can_be_private, actions=actions)

    @property
    def next_number(self) -> int:
        return len(self._game.notes)

    def add(self, note: Note) -> None:
        self._store((*self._game.notes, note))

    def change(self, number: int, note: Note | None) -> None:
        """Replaces one of the side's own notes, or with None deletes it."""
        notes = self._game.notes
        if number in self.notes and notes[number].side == self.side:
            self._store((*notes[:number], *filter(None, [note]), *notes[number + 1 :]))

    def _store(self, notes: tuple[Note, ...]) -> None:
        self._game.notes = notes
        self._changed()
