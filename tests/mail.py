"""Two players' copies with separate homes, which share nothing but their files."""

import itertools
import json
import random
from copy import copy

import straits
from straits.ai.kinds import create_player
from straits.ai.player import ask
from straits.control.mail import exchange
from straits.control.mail.mailbox import Mailbox
from straits.control.storage.shelf import Shelf
from straits.files import archives, turn_files
from straits.files.mail import encryption


class Copy:
    """One player's program. It reads its game from the shelf for each file, as after a quit."""

    def __init__(self, home, kind="script"):
        self.home, self.kind, self.game = home, kind, None
        self.mailbox = Mailbox(Shelf(home / "shelf"), home / "out")

    def invite(self, scenario, side, options=None, **terms):
        self.game = straits.new_game(scenario, options=options)
        exchange.invite(self.game, side, **terms)
        return self.write()

    def open(self, path):
        self.game = self.mailbox.open_for_file(path)
        exchange.receive(self.game, path)
        self.mailbox.store(self.game)
        return self.game

    def play(self, most=None):
        """Plays the turn, or so many actions of it."""
        game = self.game
        player = create_player(self.kind, game, game.mail.side)
        for _ in itertools.islice(itertools.count(), most):
            if not exchange.is_our_move(game):
                break
            exchange.act(game, ask(player, game).action)
        if exchange.owes_a_file(game):
            exchange.end_turn(game)

    def write(self):
        """Returns the file to send, if there is one."""
        path = None
        if self.game.mail.waiting:
            self.mailbox.write(self.game)
            path = self.mailbox.destination(self.game)
        self.mailbox.store(self.game)
        return path

    def reply(self, path):
        self.open(path)
        self.play()
        return self.write()

    def forge(self, change):
        """Returns our latest file as an altered program would sign it. `change` edits its JSON."""
        mail = self.game.mail
        turn = json.loads(turn_files._encode(mail.sent))
        change(turn)
        content = json.dumps(turn, default=str).encode()
        signed = {"turn.json": content, "signature": encryption.sign(content, mail.keys)}
        encrypted = encryption.encrypt(archives.pack(signed), mail.received.keys)
        header = json.dumps(turn.get("header"), default=str).encode()
        path = self.home / "forged.straits"
        path.write_bytes(archives.pack({"summary.json": header, "encrypted": encrypted}))
        return path


def copies(folder, kind="script"):
    return Copy(folder / "inviter", kind), Copy(folder / "friend", kind)


def correspond(inviter, friend, path, most=None):
    """Answers a file, and each answer, in turn. Returns all the files, with the first."""
    files = [path]
    for each in itertools.islice(itertools.cycle((friend, inviter)), most):
        if (path := each.reply(path)) is None:
            break
        files.append(path)
    return files


def standing(game):
    """All that a refused file must leave as it was."""
    return game.saved_game(), copy(game.mail)


def seed_the_shares(monkeypatch, seed):
    """Makes the dice of games by mail repeat from run to run."""
    chance = random.Random(seed)
    monkeypatch.setattr(exchange, "_new_share", lambda: chance.randbytes(32))
