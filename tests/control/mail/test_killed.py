"""Kills a copy at random moments of its turns, and looks at what it finds when it starts again."""

import multiprocessing
import os
import random
import sys
import time

import pytest

from straits.ai.kinds import create_player
from straits.ai.player import ask
from straits.control.mail import exchange
from straits.control.mail.controller import MailController
from straits.control.storage.autosave import Autosave
from straits.files.turn_files import read_header
from tests.kills import PATIENCE, PRELOADED
from tests.mail import Copy, copies


def dice(log):
    return [event.rolls for event in log if event.rolls]


def victim(home, path, pipe):
    """Opens a file and plays on a slow disk, reporting each screen, and then waits to be killed."""
    fsync = os.fsync
    os.fsync = lambda file: (time.sleep(0.004), fsync(file))
    mailbox, autosave = Copy(home).mailbox, Autosave(home / "shelf")
    autosave.follow(game := mailbox.open_for_file(path), mailbox.path_of(game))
    controller = MailController(game, autosave, mailbox)
    controller.subscribe(lambda screen: pipe.send((game.record, dice(game.context.log))))
    pipe.send((game.record, dice(game.context.log)))
    if not game.mail.waiting or game.mail.number < read_header(path).number:
        controller.receive(path)
    player = create_player("script", game, game.mail.side)
    while exchange.is_our_move(game):
        with controller._input():
            controller._apply(ask(player, game).action)
    time.sleep(PATIENCE)


def last_shown_before_a_kill(home, path, delay):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(PRELOADED)
    heard, pipe = context.Pipe(duplex=False)
    (child := context.Process(target=victim, args=(home, path, pipe))).start()
    pipe.close()
    assert heard.poll(PATIENCE)
    shown, moment = heard.recv(), time.monotonic() + delay
    try:
        while heard.poll(max(0, moment - time.monotonic())) and time.monotonic() < moment:
            shown = heard.recv()
        child.kill()
        while heard.poll(PATIENCE):
            shown = heard.recv()
    except (EOFError, OSError):  # The pipe is dry, or its last message was cut short.
        pass
    child.join()
    assert child.exitcode == -9
    return shown


@pytest.mark.skipif(sys.platform == "win32", reason="The children are forked.")
def test_a_kill_loses_at_most_one_action_and_no_die(tmp_path, pytestconfig):
    chance, path = random.Random(1), None
    for kill in range(100 if pytestconfig.getoption("--long") else 5):
        if path is None:
            other, mover = copies(tmp_path / str(kill))
            path = other.invite("singapore/island", "commonwealth")
        record, rolled = last_shown_before_a_kill(mover.home, path, chance.uniform(0, 0.4))
        game = mover.game = mover.mailbox.open_for_file(path)
        if not game.mail.waiting or game.mail.number < read_header(path).number:
            exchange.receive(game, path)
        assert game.record[: len(record) - 1] == record[:-1] or not record
        assert dice(game.context.log)[: len(rolled)] == rolled
        if not exchange.is_our_move(game):
            path, mover, other = mover.write(), other, mover
