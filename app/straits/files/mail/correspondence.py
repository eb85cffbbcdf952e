"""Defines what a turn file says, and what each copy keeps of a game by mail."""

from hashlib import sha256
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Raw, Struct, field

from straits.files import limits
from straits.rules.engine.events import Event

Consent = Literal["suggestions", "referee", "draw"]
"""What a player has only if the other agrees to it."""

KEY_LENGTH = 32
Key = Annotated[bytes, Meta(min_length=KEY_LENGTH, max_length=KEY_LENGTH)]
GameId = Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]
_Name = Annotated[str, Meta(max_length=limits.NAME.maximum)]
_Count = Annotated[int, Meta(ge=0, le=limits.RECORD.maximum)]


class KeyPair(Struct, frozen=True):
    """Holds a copy's two keys for one game: both private, or else both public."""

    signing: Key = field(name="signing")
    encryption: Key = field(name="encryption")


class TurnHeader(Struct, frozen=True):
    """Holds what anyone can read of a turn file."""

    format: str = field(name="format")
    version: int = field(name="version")
    release: _Name = field(name="release")
    id: GameId = field(name="id")
    number: _Count = field(name="number")
    """The invitation is 0, and the two players then take the numbers in turn."""
    title: _Name = field(name="title")
    side: _Name = field(name="side")
    """The sender's."""


class TurnOutcome(Struct, frozen=True):
    """Holds what a turn came to in the sender's copy."""

    events: list[Event] = field(name="events")
    state_versions: dict[str, int] = field(name="state_versions")
    position: Raw = field(name="position")


class Invitation(Struct, frozen=True):
    """Holds the terms of a game by mail."""

    options: dict[str, bool] = field(name="options")
    contents: str = field(name="contents")
    """A digest of the components and pictures that come with it."""
    folder_name: _Name = field(name="folder_name")
    """The name of the shared folder in which it was written, if any."""


class SignedTurn(Struct, frozen=True, kw_only=True):
    """Holds all that the sender of a turn file has signed."""

    header: TurnHeader = field(name="header")
    rules: _Name = field(name="rules")
    """A digest of the sender's rules, if its source code was at hand."""
    upgraded: bool = field(name="upgraded")
    """The sender's rules changed in the course of this turn."""
    keys: KeyPair = field(name="keys")
    follows: _Name = field(name="follows")
    """The `digest` of the turn that this one answers."""
    dice_share: Key = field(name="dice_share")
    """The sender's half of the seed of this turn's dice."""
    next_share: Key = field(name="next_share")
    """The SHA-256 of the sender's half for its next turn, so that it cannot choose that later."""
    your_share: Key = field(name="your_share")
    """The sender's half of the seed for the receiver's turn."""
    actions: list[str] = field(name="actions")
    standing_orders: Annotated[dict[str, str], Meta(max_length=limits.STANDING_ORDERS.maximum)] = (
        field(name="standing_orders")
    )
    consents: tuple[_Name, ...] = field(name="consents")
    unchecked: bool = field(name="unchecked")
    """The sender could not check the turn that this one answers."""
    by_computer: bool = field(name="by_computer")
    message: Annotated[str, Meta(max_length=limits.MESSAGE.maximum)] = field(name="message")
    outcome: TurnOutcome | None = field(name="outcome")
    invitation: Invitation | None = field(name="invitation")

    @property
    def digest(self) -> str:
        """Identifies the turn. It leaves out the message, which may be added afterwards."""
        parts = self.header.id, self.header.number, self.your_share, self.actions
        return sha256(msgspec.json.encode(parts)).hexdigest()


class Message(Struct, frozen=True):
    """Holds one line of the players' conversation."""

    number: int = field(name="number")
    """That of the file which it came with."""
    side: str = field(name="side")
    text: str = field(name="text")
    typed: bool = field(name="typed", default=True)
    """False for what the program says of a file, such as that it offers a draw."""


class MailSummary(Struct, frozen=True):
    """Holds what the shelf knows of a game by mail."""

    side: str = field(name="side")
    number: int = field(name="number")
    """That of the latest file, whether sent or received."""
    waiting: bool = field(name="waiting")
    folder: str = field(name="folder")


class Correspondence(Struct, kw_only=True):
    """Holds one copy's side of a game by mail. A field is replaced, never changed in place."""

    id: GameId = field(name="id")
    side: str = field(name="side")
    keys: KeyPair = field(name="keys")
    dice_share: Key = field(name="dice_share")
    """Our half of the seed for our present turn, or while we wait for our next."""
    sent: SignedTurn | None = field(name="sent", default=None)
    received: SignedTurn | None = field(name="received", default=None)
    written: bool = field(name="written", default=False)
    """Whether the turn that was last `sent` has reached a file."""
    recorded: int = field(name="recorded", default=0)
    logged: int = field(name="logged", default=0)
    """The lengths of the record and the log when our turn began."""
    turn: int = field(name="turn", default=0)
    """The game's turn when ours began, for which our file is named."""
    rules_at_start: str = field(name="rules", default="")
    """Our release and the digest of its rules, when our turn began."""
    by_computer: bool = field(name="by_computer", default=False)
    """Whether the computer has played any of our turn."""
    revision: int = field(name="revision", default=0)
    """Counts the player's changes, to tell the later of two saves of one position."""
    unchecked: bool = field(name="unchecked", default=False)
    """Whether the turn that was last `received` could not be checked."""
    consents: tuple[str, ...] = field(name="consents", default=())
    draft: str = field(name="draft", default="")
    """The message for our next file."""
    messages: tuple[Message, ...] = field(name="messages", default=())
    folder: str = field(name="folder", default="")
    """The folder that both players share, if they do."""

    @property
    def number(self) -> int:
        """Gives the number of the latest file."""
        return max((turn.header.number for turn in (self.sent, self.received) if turn), default=-1)

    @property
    def waiting(self) -> bool:
        """Says whether the latest file is ours."""
        return self.sent is not None and self.sent.header.number == self.number

    def they_consent(self, consent: Consent) -> bool:
        return self.received is not None and consent in self.received.consents

    def summary(self) -> MailSummary:
        return MailSummary(self.side, self.number, self.waiting, self.folder)
