"""Where a save stands, read without opening the game: the start screen cannot wait for that."""

from pathlib import Path
from typing import NamedTuple

import msgspec

from straits.files import disk, documents
from straits.files.errors import FileError
from straits.rules.games import GAMES


class _Step(msgspec.Struct):
    side: str = ""


class _State(msgspec.Struct):
    turn: int


class _Position(msgspec.Struct):
    state: _State
    pending: list[_Step]


class _Setup(msgspec.Struct):
    game: str
    title: str


class _Components(msgspec.Struct):
    setup: _Setup


class _Save(msgspec.Struct):
    version: int
    position: _Position
    components: _Components


class Glance(NamedTuple):
    title: str
    turn: int
    active: str
    """The name of the side to play."""


def glance(path: Path) -> Glance | None:
    """None for a game that is over, and for a file that is plainly no save of ours."""
    try:
        save = msgspec.json.decode(disk.read(path), type=_Save)
    except (FileError, msgspec.DecodeError, UnicodeError, RecursionError):
        return None
    setup, pending = save.components.setup, save.position.pending
    if save.version > documents.VERSIONS["save"] or setup.game not in GAMES or not pending:
        return None
    names = (side.name for side in GAMES[setup.game].sides if side.id == pending[-1].side)
    return next((Glance(setup.title, save.position.state.turn, name) for name in names), None)
