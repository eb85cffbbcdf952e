"""Plays a received turn through this copy's rules, and compares what it comes to."""

from collections.abc import Container
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from straits.files import limits, saves
from straits.files.errors import FileError
from straits.files.game import Game
from straits.files.mail.correspondence import SignedTurn, TurnOutcome
from straits.files.stored_positions import check_versions, migrate, report_damage
from straits.registry import GAMES
from straits.rules.engine.actions import Action, AgreeDraw, Referee, Resign
from straits.rules.engine.engine import SavedGame
from straits.rules.engine.errors import IllegalAction
from straits.rules.engine.events import Event
from straits.rules.engine.rules import Rules
from straits.version import VERSION

RULE = "core.mail"


@cache
def rules_digest(rules: Rules[Any]) -> str:
    """Tells apart two copies of one release whose rules differ. With no source, it is empty."""
    games = [GAMES[each.id].folder for each in (rules, rules.guest) if each]
    shared = games[0].parents[1]
    folders = shared / "hexmap", shared / "rules", *(game / "rules" for game in games)
    sources = [file.read_text("utf-8") for folder in folders for file in folder.rglob("*.py")]
    return sha256("".join(sorted(sources)).encode()).hexdigest() if sources else ""


def require_consent(action: Action, side: str, theirs: Container[str]) -> None:
    """Refuses what `side` may not do alone. `theirs` is what the other player has agreed to."""
    match action:
        case Resign() if action.side != side:
            raise IllegalAction("You can resign only for your own side.", RULE)
        case AgreeDraw() if "draw" not in theirs:
            raise IllegalAction("The other player has not offered a draw.", RULE)
        case Referee() if action.deed != "off" and "referee" not in theirs:
            raise IllegalAction("Referee mode needs the consent of both players.", RULE)


def play_through(game: Game, path: Path, turn: SignedTurn, ours: SignedTurn) -> bool:
    """Brings a game to the end of the turn that answers `ours`, and says whether it was checked.

    It raises FileError for a turn that is at fault, and may then leave the game part way.
    """
    if (outcome := turn.outcome) is None:
        raise FileError(path, "", "it does not say what its turn came to.")
    limits.RECORD.check(len(game.record) + len(turn.actions), path)
    before, digests = game.saved_game(), {turn.rules, rules_digest(game.rules)} - {""}
    same_rules = turn.header.release == VERSION and len(digests) < 2 and not turn.upgraded
    fault = _replay(game, turn, ours) or _wrong_dice(game.context.log[len(before.log) :], outcome)
    try:
        check_versions(path, game.rules, outcome.state_versions, turn.header.release)
    except FileError:
        # A newer release's position cannot be read, but its actions and dice may still hold here.
        if fault or same_rules:
            raise
        return False
    with report_damage(path, "position"):
        position = migrate(game.rules, outcome.position, outcome.state_versions)
    if not fault and msgspec.json.decode(position) == msgspec.json.decode(game.snapshot().position):
        return True
    if same_rules:
        raise FileError(path, "", fault or "its position is not the one that its actions lead to.")
    # Other rules may give an event other facts, so it is kept as a version 1 save's is: as text.
    events = [replace(event, type="", facts={}) for event in outcome.events]
    log, record = before.log + events, before.record + turn.actions
    claimed = SavedGame(before.seed, position, log, record, 0, before.earlier_seeds)
    saves.resume(path, game.data, claimed, ())
    game.restore(before)
    game.restore(claimed)
    return False


def _replay(game: Game, turn: SignedTurn, ours: SignedTurn) -> str:
    """Applies a turn's actions, and says what is wrong with the first that cannot stand."""
    orders = {ours.header.side: ours.standing_orders}
    for text in turn.actions:
        if game.active == ours.header.side:
            answer = game.standing_answer(orders)
            if answer is None or str(answer.action) != text:
                return "it answers for your side in a way that your standing orders do not."
            game.apply_standing_answer(answer)
            continue
        try:
            action = game.checked(text)
            require_consent(action, turn.header.side, ours.consents)
            game.apply(action)
        except IllegalAction as refusal:
            # The reason might name a hidden unit.
            told = not game.secrets or refusal.rule == RULE
            return "it holds an illegal action." + f" {refusal.reason}" * told
    return ""


def _wrong_dice(events: list[Event], outcome: TurnOutcome) -> str:
    ours, theirs = ([roll for e in each for roll in e.rolls] for each in (events, outcome.events))
    return "" if ours == theirs else "its dice are not the ones that its turn rolls."
