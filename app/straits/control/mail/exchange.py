"""Takes a game by mail from turn to turn: it invites, accepts, acts, sends and receives."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from hashlib import sha256
from pathlib import Path

from msgspec.structs import replace

from straits.control.mail import checking
from straits.files import limits, parsing, turn_files
from straits.files.errors import FileError
from straits.files.game import Game
from straits.files.mail import encryption
from straits.files.mail.correspondence import (
    KEY_LENGTH,
    Correspondence,
    Invitation,
    Message,
    SignedTurn,
    TurnHeader,
    TurnOutcome,
)
from straits.files.stored_positions import state_versions
from straits.rules.engine.actions import Action
from straits.rules.engine.engine import Engine
from straits.rules.engine.errors import IllegalAction
from straits.rules.engine.events import UNCHECKED
from straits.rules.engine.standing_orders import usual_orders
from straits.version import VERSION

_REMARKS = {
    "suggestions": ("agreed to suggestions.", "withdrew consent to suggestions."),
    "referee": ("agreed to referee mode.", "withdrew consent to referee mode."),
    "draw": ("offered a draw.", ""),
}
"""How the conversation tells that a consent is given, and that it is taken back."""


def correspondence(game: Game) -> Correspondence:
    assert game.mail
    return game.mail


def invite(
    game: Game, side: str, message: str = "", consents: Sequence[str] = (), folder: str = ""
) -> None:
    """Makes a new game one by mail, whose invitation is ready to be written."""
    mail = _join(game, secrets.token_hex(16), side)
    mail.draft, mail.consents, mail.folder = message, tuple(consents), folder
    name = Path(folder).name[: limits.NAME.maximum]
    terms = Invitation(game.data.options, turn_files.contents_digest(game.data), name)
    end_turn(game, terms)


def accept(path: Path) -> Game:
    """Returns the invited player's game, or raises FileError."""
    turn, rules, data = turn_files.read_invitation(path)
    sides = [side.id for side in rules.sides]
    if turn.header.side not in sides:
        raise FileError(path, "", f"there is no side {turn.header.side!r}.")
    share = _new_share()
    game = Game(rules, data, _seed(share, turn.your_share))
    mail = _join(game, turn.header.id, game.context.opponent(turn.header.side))
    mail.dice_share = share
    if turn.invitation and turn.invitation.folder_name == path.absolute().parent.name:
        mail.folder = str(path.absolute().parent)
    _note_messages(mail, turn, None)
    mail.received = turn
    return game


def _join(game: Game, id: str, side: str) -> Correspondence:
    game.mail = Correspondence(
        id=id, side=side, keys=encryption.new_keys(), dice_share=_new_share()
    )
    _begin_turn(game)
    game.standing_orders = {side: usual_orders(game.rules.standing_orders(game.context, side))}
    return game.mail


def _begin_turn(game: Game) -> None:
    mail, ctx = correspondence(game), game.context
    mail.recorded, mail.logged, mail.turn = len(game.record), len(ctx.log), ctx.state.turn
    mail.rules_at_start, mail.by_computer = _rules_in_use(game), False


def _rules_in_use(game: Game) -> str:
    return f"{VERSION} {checking.rules_digest(game.rules)}"


def _new_share() -> bytes:
    return secrets.token_bytes(KEY_LENGTH)


def _seed(players_share: bytes, other_share: bytes) -> int:
    """Returns the seed of a turn's dice, which neither player can know or choose alone."""
    return int.from_bytes(sha256(players_share + other_share).digest()[:6], "big")


def is_our_move(game: Game) -> bool:
    mail = correspondence(game)
    return not mail.waiting and game.active == mail.side


def owes_a_file(game: Game) -> bool:
    """Says whether we owe a file that needs no action: an acceptance, or word of no check."""
    mail = correspondence(game)
    owed = game.result is None or mail.unchecked or mail.sent is None
    return owed and not mail.waiting and game.active != mail.side


def act(game: Game, action: Action) -> None:
    """Does our action and what the other's standing orders answer, and ends a turn that is over."""
    mail = correspondence(game)
    if not is_our_move(game) or mail.received is None:
        raise IllegalAction("It is the other player's turn.", checking.RULE)
    checking.require_consent(action, mail.side, mail.received.consents)
    game.apply(action)
    game.follow_standing_orders({mail.received.header.side: mail.received.standing_orders})
    if game.active != mail.side:
        end_turn(game)


def end_turn(game: Game, invitation: Invitation | None = None) -> None:
    """Makes our next file ready to be written."""
    mail, next_share = correspondence(game), _new_share()
    format, version = parsing.PREFIX + turn_files.KIND, parsing.VERSIONS[turn_files.KIND]
    title, events = game.data.setup.title, game.context.log[mail.logged :]
    outcome = TurnOutcome(events, state_versions(game.rules), game.snapshot().position)
    turn = SignedTurn(
        header=TurnHeader(format, version, VERSION, mail.id, mail.number + 1, title, mail.side),
        rules=checking.rules_digest(game.rules),
        upgraded=mail.rules_at_start != _rules_in_use(game),
        keys=encryption.public_keys(mail.keys),
        follows=mail.received.digest if mail.received else "",
        dice_share=mail.dice_share,
        next_share=sha256(next_share).digest(),
        your_share=_new_share(),
        actions=game.record[mail.recorded :],
        standing_orders=dict(game.standing_orders[mail.side]),
        consents=mail.consents,
        unchecked=mail.unchecked,
        by_computer=mail.by_computer,
        message=mail.draft,
        outcome=None if invitation else outcome,
        invitation=invitation,
    )
    _note_messages(mail, turn, mail.sent)
    mail.sent, mail.written, mail.dice_share, mail.draft = turn, False, next_share, ""
    mail.consents = tuple(each for each in mail.consents if each != "draw")
    game.undoable = 0


def add_message(game: Game) -> None:
    """Adds the draft to the file that was last sent, which must then be written again."""
    mail = correspondence(game)
    assert mail.sent
    text = f"{mail.sent.message} {mail.draft}".strip()
    if len(text) > limits.MESSAGE.maximum:
        raise IllegalAction(f"A file holds at most {limits.MESSAGE}.")
    mail.messages += (Message(mail.number, mail.side, mail.draft),)
    mail.sent, mail.written, mail.draft = replace(mail.sent, message=text), False, ""


def _note_messages(mail: Correspondence, turn: SignedTurn, before: SignedTurn | None) -> None:
    """Adds to the conversation a turn's message, and how its consents differ from those before."""
    was = {each for each in (before.consents if before else ()) if each != "draw"}
    changed = (each for each in _REMARKS if (each in turn.consents) != (each in was))
    remarks = [_REMARKS[each][each in was] for each in changed]
    remarks += ["let the computer play this turn."] * turn.by_computer
    where = turn.header.number, turn.header.side
    mail.messages += tuple(Message(*where, remark, typed=False) for remark in remarks)
    mail.messages += (Message(*where, turn.message),) * bool(turn.message)


@contextmanager
def whole_or_nothing(game: Game) -> Iterator[None]:
    """Puts a game by mail back as it was, if anything is raised."""
    saved, mail = game.saved_game(), copy(game.mail)
    try:
        yield
    except BaseException:
        game.restore(saved)
        game.mail = mail
        raise


def receive(game: Game, path: Path) -> bool:
    """Takes in the other player's file, or raises FileError and changes nothing.

    It returns False for the file whose answer is still being played, which goes on as it stands.
    """
    mail, header = correspondence(game), turn_files.read_header(path)
    if _is_being_answered(game, path, header):
        _read_again(mail, path)
        return False
    turn, ours = turn_files.read_turn(path, mail), mail.sent
    if ours is None or turn.follows != ours.digest:
        raise FileError(path, "", f"it answers another file {mail.number} than this copy wrote.")
    if mail.received and sha256(turn.dice_share).digest() != mail.received.next_share:
        raise FileError(path, "", "its dice do not come from the seed that its sender promised.")
    with whole_or_nothing(game):
        checked = _take_turn(game, path, turn, ours)
        if game.active == header.side:
            raise FileError(path, "", "it stops before the end of its turn.")
    game.reseed(_seed(mail.dice_share, turn.your_share))
    _note_messages(mail, turn, mail.received)
    mail.sent, mail.received = replace(ours, outcome=None), replace(turn, outcome=None)
    mail.unchecked = not checked
    _begin_turn(game)
    return True


def _read_again(mail: Correspondence, path: Path) -> None:
    """Takes from a second copy of the last file whatever has been added to its message."""
    first = mail.received
    assert first
    turn = (
        turn_files.read_invitation(path)[0]
        if first.invitation
        else turn_files.read_turn(path, mail)
    )
    if turn.digest != first.digest:
        raise FileError(path, "", f"another file {turn.header.number} has been opened already.")
    if len(turn.message) > len(first.message):
        added = turn.message.removeprefix(first.message).strip()
        mail.messages += (Message(turn.header.number, turn.header.side, added),)
        mail.received = replace(first, message=turn.message)


def _is_being_answered(game: Game, path: Path, header: TurnHeader) -> bool:
    """Refuses a file that is neither the next one nor the one that our turn began with."""
    mail = correspondence(game)
    awaited = mail.number + 1 if mail.waiting else mail.number
    unanswered = mail.waiting and not mail.written and header.number == mail.number - 1
    if header.id != mail.id:
        cause = "it belongs to another game."
    elif header.side == mail.side:
        cause = "it is your own file. Only the other player can open it."
    elif header.side not in game.sides:
        cause = f"there is no side {header.side!r}."
    elif header.number == awaited or unanswered:
        return unanswered or not mail.waiting
    elif header.number < awaited:
        cause = f"it is file {header.number}, which has been opened and answered already."
        cause += " The shelf can write your last file again." * mail.waiting
    else:
        cause = (
            f"it is out of order. It is file {header.number}, and this copy is at {mail.number}."
        )
    raise FileError(path, "", cause)


def _take_turn(game: Game, path: Path, turn: SignedTurn, ours: SignedTurn) -> bool:
    """Plays the other's turn with its own dice, and says whether it could be checked."""
    seed = _seed(turn.dice_share, ours.your_share)
    if ours.invitation:  # The opening deal waits for both players' halves of the seed.
        game.restore(Engine(game.rules, game.data, seed).saved_game())
    else:
        game.reseed(seed)
    if turn.unchecked:
        game.context.log_event(UNCHECKED, ours.header.side)
    if game.result:
        return True
    if not (checked := checking.play_through(game, path, turn, ours)):
        game.context.log_event(UNCHECKED, turn.header.side)
    return checked
