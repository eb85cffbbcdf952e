"""Defines the members of a version 2 save, and writes them. docs/formats.md describes each."""

from collections.abc import Callable
from functools import partial
from hashlib import sha256
from typing import NamedTuple

import msgspec
from msgspec import UNSET, Raw, UnsetType, field

from straits.ai.lookahead import LEVELS, NORMAL
from straits.files import archives, parsing, saved_pictures
from straits.files.mail.correspondence import Correspondence, MailSummary
from straits.files.notes import Note
from straits.files.stored_positions import state_versions
from straits.rules.engine.components import GameData
from straits.rules.engine.engine import EarlierSeed, Engine
from straits.rules.engine.events import Event
from straits.rules.engine.history import RUN, PastPosition
from straits.version import VERSION

SUFFIX = ".straits"
COMPONENTS, GAME, NOTES = "components.json", "game.json", "notes.json"
PICTURES, STANDING_ORDERS, MAIL = "pictures.json", "standing-orders.json", "mail.json"
NULL = Raw(b"null")

_encode = msgspec.json.Encoder().encode


class SaveSummary(msgspec.Struct, frozen=True):
    """Holds what the list of games shows of a save. It has no secret, and is read alone."""

    format: str = field(name="format")
    version: int = field(name="version")
    release: str = field(name="release")
    """The version of Straits that wrote the save."""
    game: str = field(name="game")
    title: str = field(name="title")
    name: str = field(name="name")
    turn: int = field(name="turn")
    last_turn: int = field(name="last_turn")
    active: str | None = field(name="active")
    verdict: str = field(name="verdict")
    computer: tuple[str, ...] = field(name="computer")
    origin: str = field(name="origin")
    """The same in every save of one game."""
    active_name: str | UnsetType = field(name="active_name", default=UNSET)
    """The name of the side to move, only in a game whose own tables give it."""
    level: str | UnsetType = field(name="level", default=UNSET)
    """The computer's level, if it is not normal."""
    mail: MailSummary | UnsetType = field(name="mail", default=UNSET)
    """Where a game by mail stands. The rest of its save is encrypted."""

    def __post_init__(self) -> None:
        if self.level not in (*LEVELS, UNSET):
            raise ValueError(f"the computer's level is one of {', '.join(LEVELS)}")


class SavedPresent(msgspec.Struct, frozen=True):
    """Holds a saved game's present position, with its options and seed."""

    options: dict[str, bool] = field(name="options")
    seed: int = field(name="seed")
    earlier_seeds: tuple[EarlierSeed, ...] = field(name="earlier_seeds")
    state_versions: dict[str, int] = field(name="state_versions")
    actions: int = field(name="actions")
    """How many entries the history has."""
    rebuilt: int = field(name="rebuilt")
    undoable: int = field(name="undoable")
    events: list[Event] = field(name="events")
    """Those logged since the last position of the history."""
    position: Raw = field(name="position")


class SavedHistoryEntry(msgspec.Struct, frozen=True):
    """Holds a past position and its action. It is unknown if `position` and `changes` are null."""

    events: list[Event] = field(name="events")
    """Those logged since the position before."""
    position: Raw = field(name="position")
    changes: Raw = field(name="changes")
    undoable: int = field(name="undoable")
    side: str = field(name="side")
    action: str = field(name="action")


def history_member(number: int) -> str:
    return f"history/{number:04}.json"


def origin(title: str, seed: int) -> str:
    return sha256(f"{title}/{seed}".encode()).hexdigest()[:16]


class SaveExtras(NamedTuple):
    """Holds what a save has besides the engine's game."""

    name: str
    computer: tuple[str, ...]
    level: str
    rebuilt: int
    notes: tuple[Note, ...]
    standing_orders: dict[str, dict[str, str]]
    mail: Correspondence | None


class SaveWriter:
    """Makes the saves of one game, encoding and compressing each full run of its history once."""

    def __init__(self, game_data: GameData) -> None:
        self._game_data = game_data
        self._runs: list[bytes] = []
        self._packed: tuple[tuple[bytes, ...], bytes] = (), b""
        """Some runs, and an archive of them with the components. Threads swap it whole."""

    def prepare(self, game: Engine, extras: SaveExtras) -> Callable[[], bytes]:
        """Encodes what has changed, and returns a function that compresses it into a save."""
        history, setup = game.history, game.data.setup
        del self._runs[history.compacted // RUN :]
        history.compact()
        record, count = game.record, len(history.entries)
        while len(self._runs) < count // RUN:
            self._runs.append(_run_encoder(game, record, len(self._runs))())
        own_names = game.named_sides != game.rules.sides
        summary = SaveSummary(
            format=parsing.PREFIX + "save",
            version=parsing.VERSIONS["save"],
            release=VERSION,
            game=game.rules.id,
            title=setup.title,
            name=extras.name,
            turn=game.context.state.turn,
            last_turn=setup.last_turn,
            active=game.active,
            verdict=game.result.verdict if game.result else "",
            computer=extras.computer,
            level=UNSET if extras.level == NORMAL else extras.level,
            origin=extras.mail.id if extras.mail else origin(setup.title, game.seed),
            mail=extras.mail.summary() if extras.mail else UNSET,
            active_name=game.side_name(game.active) if game.active and own_names else UNSET,
        )
        present = SavedPresent(
            options=game.data.options,
            seed=game.seed,
            earlier_seeds=game.earlier_seeds,
            state_versions=state_versions(game.rules),
            actions=count,
            rebuilt=min(extras.rebuilt, count),
            undoable=game.undoable,
            events=game.context.log[_logged_before(game, count) :],
            position=game.snapshot().position,
        )
        latest = {GAME: _encode(present), archives.SUMMARY: _encode(summary)}
        optional = {NOTES: extras.notes, STANDING_ORDERS: extras.standing_orders, MAIL: extras.mail}
        latest |= {member: _encode(value) for member, value in optional.items() if value}
        return partial(
            self._pack, tuple(self._runs), _run_encoder(game, record, count // RUN), latest
        )

    def _pack(
        self, runs: tuple[bytes, ...], last_run: Callable[[], bytes], latest: dict[str, bytes]
    ) -> bytes:
        latest = {history_member(len(runs)): last_run()} | latest
        done, archive = self._packed
        if not archive or done != runs[: len(done)]:
            fixed = {COMPONENTS: _encode(self._game_data.components)}
            if held := self._game_data.pictures:
                fixed[PICTURES] = _encode(saved_pictures.describe(held))
            done, archive = (), archives.pack(fixed)
        if fresh := {history_member(n): runs[n] for n in range(len(done), len(runs))}:
            archive = archives.pack(fresh, archive)
        self._packed = runs, archive
        if MAIL not in latest:
            return archives.pack(latest, archive)
        from straits.files.mail.encryption import encrypted_save

        return encrypted_save(archives.pack(latest, archive), latest[archives.SUMMARY])


def _logged_before(game: Engine, number: int) -> int:
    """Returns the length of the log at the last known position before position `number`."""
    entries = game.history.entries
    return next((entry.logged for n in reversed(range(number)) if (entry := entries[n])), 0)


def _run_encoder(game: Engine, record: list[str], run: int) -> Callable[[], bytes]:
    """Notes a run of the history as it stands, for any thread to encode."""
    span, logged = slice(run * RUN, (run + 1) * RUN), _logged_before(game, run * RUN)
    events = game.context.log[logged : _logged_before(game, min(span.stop, len(record)))]
    return partial(_encode_run, game.history.entries[span], record[span], events, logged)


def _encode_run(
    entries: list[PastPosition | None], actions: list[str], events: list[Event], logged: int
) -> bytes:
    """Takes the run's `events`, which begin where the log had the length `logged`."""
    stored, used = [], 0
    for entry, action in zip(entries, actions, strict=True):
        if entry is None:
            stored.append(SavedHistoryEntry([], NULL, NULL, 0, "", action))
            continue
        since, used = events[used : entry.logged - logged], entry.logged - logged
        data = (entry.data, NULL) if entry.whole else (NULL, entry.data)
        stored.append(SavedHistoryEntry(since, *data, entry.undoable, entry.side, action))
    return _encode(stored)
