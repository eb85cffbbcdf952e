"""Writes and reads invitations and turn files. docs/formats.md describes them."""

from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec

from straits.files import archives, disk, limits, parsing, saved_pictures
from straits.files.errors import FileError
from straits.files.mail import encryption
from straits.files.mail.correspondence import Correspondence, KeyPair, SignedTurn, TurnHeader
from straits.files.save_format import COMPONENTS, PICTURES
from straits.files.saves import read_game_data
from straits.rules.engine.components import GameData
from straits.rules.engine.rules import Rules

KIND = "turn"
TURN, SIGNATURE, ENCRYPTED = "turn.json", "signature", "encrypted"
_BLOCK = 8192
"""A turn is padded to a multiple of this, so that a file's size tells little of secret orders."""

_encode = msgspec.json.Encoder().encode


class DamagedFile(FileError):
    """Reports a file that cannot be read whole, as one cannot while it is being synced."""


def read_header(path: Path) -> TurnHeader:
    """Returns what a turn file says of itself, which has yet to be checked."""
    kind, summary = parsing.load(path)
    if kind != KIND:
        raise FileError(path, "format", f"this is a {kind} file, not one of a game by mail.")
    summary |= {"format": parsing.PREFIX + KIND, "version": parsing.VERSIONS[KIND]}
    return parsing.convert(path, summary, TurnHeader, archives.SUMMARY)


def contents_digest(data: GameData) -> str:
    return _digest(_contents(data))


def _contents(data: GameData) -> dict[str, bytes]:
    pictures = saved_pictures.describe(data.pictures)
    return {COMPONENTS: _encode(data.components), PICTURES: _encode(pictures)}


def _digest(members: dict[str, bytes]) -> str:
    return sha256(b"\n".join(members.get(name, b"") for name in (COMPONENTS, PICTURES))).hexdigest()


def write(path: Path, mail: Correspondence, data: GameData) -> None:
    """Writes the turn that was last sent, or raises FileError."""
    assert mail.sent
    content, header = _encode(mail.sent), {archives.SUMMARY: _encode(mail.sent.header)}
    signed = {TURN: content, SIGNATURE: encryption.sign(content, mail.keys)}
    if mail.received is None:
        pictures = saved_pictures.as_members(data.pictures.values())
        archives.write(path, archives.pack(header | signed | _contents(data)), pictures)
        return
    packed = archives.pack(signed)
    # A zip file may have anything in front of it.
    padded = bytes(-len(packed) % _BLOCK) + packed
    disk.write(
        path, archives.pack(header | {ENCRYPTED: encryption.encrypt(padded, mail.received.keys)})
    )


def read_invitation(path: Path) -> tuple[SignedTurn, Rules[Any], GameData]:
    """Returns an invitation and the game that it carries, or raises FileError."""
    members = _members(path)
    turn = _signed_turn(path, members, None)
    if turn.invitation is None or turn.invitation.contents != _digest(members):
        raise _altered(path)
    rules, data = read_game_data(path, members, turn.invitation.options)
    if data.picture_faults:
        raise FileError(path, "", f"it lacks a picture. {data.picture_faults[0]}")
    return turn, rules, data


def read_turn(path: Path, mail: Correspondence) -> SignedTurn:
    """Returns a turn that the other player has signed for this copy, or raises FileError."""
    packed = encryption.decrypt(_members(path).get(ENCRYPTED, b""), mail.keys)
    if packed is None:
        raise _altered(path)
    members = archives.unpack(path, packed, limits.TURN_UNPACKED)
    return _signed_turn(path, members, mail.received.keys if mail.received else None)


def _members(path: Path) -> dict[str, bytes]:
    try:
        return archives.read_members(path)
    except FileError as error:
        raise DamagedFile(error.path, error.place, error.cause) from None


def _signed_turn(path: Path, members: dict[str, bytes], sender: KeyPair | None) -> SignedTurn:
    """Takes the sender's keys from the turn itself, if this is the first from that player."""
    content = members.get(TURN, b"")
    limits.check_json(path, content.decode(errors="replace"))
    try:
        turn = msgspec.json.decode(content, type=SignedTurn)
    except (ValueError, RecursionError):
        raise _altered(path) from None
    if sender and turn.keys != sender:
        raise FileError(path, "", "it is not signed by the player who has the other side.")
    signed = encryption.is_signed(content, members.get(SIGNATURE, b""), turn.keys)
    if not (signed and turn.header == read_header(path) and encryption.can_encrypt_for(turn.keys)):
        raise _altered(path)
    return turn


def _altered(path: Path) -> FileError:
    return FileError(path, "", "it has been altered since it was written. Ask for it again.")
