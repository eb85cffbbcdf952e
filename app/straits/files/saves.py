"""Saves: one JSON file with the components, the position, the log and the record."""

from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Any

import msgspec

from straits.board import Board
from straits.files import disk, documents, limits, scenarios
from straits.files.errors import FaultyFile, FileError
from straits.rules.core.bounds import out_of_bounds
from straits.rules.core.components import Components, Kit
from straits.rules.core.engine import EarlierSeed, Engine, Moment, Progress
from straits.rules.core.events import Event
from straits.rules.games import GAMES

SUFFIX = ".straits"


class _Undo(msgspec.Struct):
    position: Any
    logged: int
    recorded: int


class _Save(msgspec.Struct):
    options: dict[str, bool]
    seed: int
    position: Any
    undo: list[_Undo]
    record: list[str]
    log: list[Event]
    components: Components
    computer: tuple[str, ...] = ()
    earlier_seeds: tuple[EarlierSeed, ...] = ()


def encode(engine: Engine, computer: tuple[str, ...] = ()) -> bytes:
    header = {"format": documents.PREFIX + "save", "version": documents.VERSIONS["save"]}
    progress = msgspec.structs.asdict(engine.progress())
    progress["undo"] = _kept(progress["undo"])
    if computer:
        progress["computer"] = computer
    kit = engine.kit
    return msgspec.json.encode(
        {**header, "options": kit.options, **progress, "components": _components(kit)}
    )


@lru_cache(maxsize=1)
def _components(kit: Kit) -> msgspec.Raw:
    """Most of a save, and the same after every action."""
    return msgspec.Raw(msgspec.json.encode(kit.components))


class Game(Engine):
    """A game that can be saved."""

    computer: tuple[str, ...] = ()
    """The sides that the computer plays in the window."""

    def save(self, path: str | Path) -> None:
        """Writes the game whole, or raises FileError and leaves any old file as it was."""
        disk.write(Path(path), encode(self, self.computer))


def load_game(path: str | Path) -> Game:
    """Opens a save, or raises FileError."""
    path = Path(path)
    save = documents.read(path, "save", _Save)
    limits.LOG.hold(len(save.log), path, "log")
    limits.RECORD.hold(len(save.record), path, "record")
    limits.SEEDS.hold(len(save.earlier_seeds), path, "earlier_seeds")
    try:
        kit = scenarios.playable(path, save.components, save.options)
    except ValueError as error:
        raise FileError(path, "options", str(error)) from None
    rules = GAMES[kit.setup.game]
    if strangers := sorted({*save.computer} - {side.id for side in rules.sides}):
        raise FileError(path, "computer", f"there is no side {strangers[0]!r}.")
    _check_log(path, save.log, kit.board, {"", *(side.id for side in rules.sides)})

    def resume(position: msgspec.Raw, undo: list[Moment], place: str) -> Game:
        seeds = save.earlier_seeds
        progress = Progress(save.seed, position, save.log, save.record, undo, seeds)
        # An altered position can break any assumption of the rules, in any way.
        try:
            game = Game(rules, kit, progress)
            game.computer = save.computer
            if not (faults := out_of_bounds(game.table, game.sides) or game.faults()):
                for side in game.sides:
                    game.view(side)
                return game
        except Exception as error:
            raise FileError(path, place, f"the position is damaged ({error}).") from error
        raise FaultyFile(path, faults)

    latest = save.undo[-limits.UNDO.most :]
    undo = _kept([Moment(_raw(m.position), m.logged, m.recorded) for m in latest])
    for moment in undo:
        resume(moment.position, [], "undo")
    return resume(_raw(save.position), undo, "position")


def _check_log(path: Path, log: list[Event], board: Board, sides: set[str]) -> None:
    limits.LOG_LINE.hold(max((len(event.text) for event in log), default=0), path, "log")
    if strays := [hex for event in log for hex in event.hexes if hex not in board]:
        raise FileError(path, "log", f"there is no hex {strays[0]!r}.")
    if strangers := sorted({event.side for event in log} - sides):
        raise FileError(path, "log", f"there is no side {strangers[0]!r}.")


def _kept(undo: list[Moment]) -> list[Moment]:
    """The latest steps of undo that a save has room for."""
    sizes = accumulate(len(moment.position) for moment in undo[: -limits.UNDO.most - 1 : -1])
    return undo[len(undo) - sum(size <= limits.UNDO_SIZE.most * limits.MB for size in sizes) :]


def _raw(position: Any) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(position))
