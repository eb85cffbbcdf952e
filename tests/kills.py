"""Kills a child that is playing in the real window, and checks what the next start finds."""

import itertools
import multiprocessing
import os
import random
import time
from collections import Counter

from PySide6.QtCore import QEvent, QSettings
from PySide6.QtWidgets import QApplication

import straits
from straits.control.commands import PlayCommand
from straits.control.editing.unit_edits import change_setup
from straits.control.modes.waiting import BattleSummaryMode
from straits.files import disk, scenarios, toml_writing
from straits.ui.window.main_window import MainWindow
from tests.playing import played

PRELOADED = ["pytest", "tests.warm", "tests.kills"]
PATIENCE = 120


def start(home):
    settings = QSettings(str(home / "settings.ini"), QSettings.Format.IniFormat)
    window = MainWindow(settings, home / "autosave", home / "setups")
    window.commands.animate.setChecked(False)
    window.showNormal()
    window.resize(1000, 640)
    return window


def act(play, chance):
    """One step of play, by whoever has it."""
    game = play._game
    if play.screen.curtain:
        play.lift()
    elif isinstance(play._mode, BattleSummaryMode):
        play.press(PlayCommand.GO_ON)
    elif play.watching:
        while not play.task.solved:
            time.sleep(0.002)
        play.answer(play.task)
    elif game.active:
        with play._input():
            play._apply(chance.choice(game.actions()))


def victim(home, seed, pipe):
    """Plays, saves and edits until it is killed, reporting each thing once it has been shown."""
    app, chance = QApplication([]), random.Random(seed)
    if chance.random() < 0.5:  # A slow disk, so that many kills fall in the middle of a write.
        fsync = os.fsync
        os.fsync = lambda file: (time.sleep(0.04), fsync(file))
    window = start(home)
    editing = chance.random() < 0.4 and window.edit(home / "ours.toml")
    window.open(home / "ours.straits")
    play = window.controller
    # The computer also acts on a timer, so each screen is reported, and not each of our steps.
    play.subscribe(lambda _: pipe.send(("shown", play._game.record)))
    for step in itertools.count(1):
        what = chance.choice(["act"] * 6 + ["save"] + ["edit"] * 2 * editing)
        if what == "edit":
            window.commands.back_to_editor.trigger()
            window.editor.model.do("Rename", change_setup, {"title": str(step)})
            app.processEvents()
            pipe.send(("edited", step))
            if chance.random() < 0.5:
                assert window.save()
                pipe.send(("setup saved", step))
            window.show_play()
        elif what == "save":
            assert window.save()
            pipe.send(("saved", [*play._game.record]))
        else:
            act(play, chance)
            app.processEvents()
            if not play._game.active:
                pipe.send(("shown", play._game.record))


def kill_and_check(home, seeds):
    """Every round uses the same folders, as a user would. Returns a tally of what was found."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(PRELOADED)
    tally, leftovers = Counter(), set()
    for seed in seeds:
        game = _prepare(home, seed)
        told = _kill(context, home, seed)
        window = start(home)
        assert not window.alerts.shown, "The locks of a killed copy are no obstacle."
        _check_setup(window, home, told)
        tally[_check_game(window, game, told["shown"])] += 1
        saved = [game.record, *told["saved"]][-1]
        assert straits.load_game(home / "ours.straits").record[: len(saved)] == saved
        assert window.close()
        window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        found = set(home.rglob(".straits-*.tmp"))
        tally["in a write"] += bool(found - leftovers)
        leftovers |= found
    _check_leftovers_go(home)
    return tally


def _prepare(home, seed):
    """Each game in turn, part played, and on every second lap against the computer."""
    chance = random.Random(seed)
    games = sorted({each.game for each in straits.scenarios()})
    lap, turn = divmod(seed, len(games))
    scenario = chance.choice([each.id for each in straits.scenarios() if each.game == games[turn]])
    game = played(scenario, seed, chance.randrange(80))
    if not game.active:
        game = straits.new_game(scenario, seed)
    game.computer = (chance.choice(game.sides),) if lap % 2 else ()
    game.save(home / "ours.straits")
    _, setup = scenarios.find_setup("singapore/island")
    toml_writing.save_toml(home / "ours.toml", setup)
    return game


def _kill(context, home, seed):
    heard, pipe = context.Pipe(duplex=False)
    child = context.Process(target=victim, args=(home, seed, pipe))
    child.start()
    pipe.close()
    told = {kind: [] for kind in ("shown", "saved", "edited", "setup saved")}

    def listen(seconds):
        if ready := heard.poll(max(seconds, 0)):
            kind, what = heard.recv()
            told[kind].append(what)
        return ready

    try:
        while len(told["shown"]) < 3:
            assert listen(PATIENCE), f"Seed {seed} never began to play."
        moment = time.monotonic() + random.Random(seed).uniform(0, 0.5)
        while time.monotonic() < moment:
            listen(moment - time.monotonic())
    finally:
        child.kill()
        child.join()
    assert child.exitcode == -9
    try:
        while listen(PATIENCE):
            pass
    except (EOFError, OSError):  # The pipe is dry, or its last message was cut short.
        pass
    return told


def _check_game(window, game, shown):
    newest = max(window.autosave.folder.glob("*.straits"), key=lambda path: path.stat().st_mtime)
    found = straits.load_game(newest)
    if found.active:  # A finished game is kept, but not offered.
        window.start.continue_button.click()
        found = window.controller._game
    assert found.seed == game.seed
    shown = [record for record, _ in itertools.groupby([game.record, *shown])]
    if found.record[: len(shown[-1])] == shown[-1]:
        return "up to date"
    assert found.record == shown[-2], f"Seed {game.seed} is more than one action behind."
    return "one behind"


def _check_setup(window, home, told):
    def edit_number(setup):
        return int(setup.title) if setup.title.isdigit() else 0

    kept = edit_number(scenarios.read_setup(home / "ours.toml"))
    assert kept >= max(told["setup saved"], default=0)
    if window.start.editor_button:
        window.start.editor_button.click()
        document = window.editor.document
        assert document.path == home / "ours.toml"
        kept = edit_number(document.setup)
        window.setups.close()
        window.show_start()
    assert kept >= max(told["edited"], default=0)


def _check_leftovers_go(home):
    long_ago = time.time() - disk.LEFTOVER_SECONDS - 1
    for path in home.rglob(".straits-*.tmp"):
        os.utime(path, (long_ago, long_ago))
    window = start(home)
    straits.new_game("singapore/island").save(home / "ours.straits")
    window.open(home / "ours.straits")
    window.controller.give(window.controller._game.sides[0], False)
    assert window.save()
    assert window.close()
    window.deleteLater()
    assert [*home.rglob(".straits-*.tmp"), *home.glob("autosave/locks/*")] == []
