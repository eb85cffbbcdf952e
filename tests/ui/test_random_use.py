"""Random clicks and keys on every page, menu and dialog. `--clicks` makes the run longer."""

import itertools
import logging
import pkgutil
import sys
import threading
from collections import Counter
from functools import partial

import pytest
from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QFileDialog

import straits
import straits.ui.pages
from straits.ai import workers
from straits.control.editing.unit_edits import change_setup
from straits.control.mail import exchange
from straits.control.naval.orders import ToggleDisplay
from straits.control.play.last_turn import LastTurn
from tests.mail import Copy
from tests.own_games import own_game, with_counters
from tests.pictures import UNIT, pictured_setup
from tests.playing import asking, played, random_actions
from tests.ui.random_user import RandomUser

ISLAND, EASTER, LEYTE = "singapore/island", "indian-ocean/easter-sunday", "leyte/historical"
STRIKE = "strike/colombo"
NO_ERRORS = (
    "This plugin does not support",  # What only a real screen can do.
    "Keyboard event not accepted",
    # Windows has only a few precise timers, and Qt's own widgets use them up in a long form.
    "QEventDispatcherWin32Private::registerTimer: Failed to create a precise timer",
)


def after_air_strikes():
    """A game of random play in which Japan is about to be shown several air strikes."""
    for seed in range(20):
        game = straits.new_game(LEYTE, seed)
        for _ in random_actions(game, seed):
            if (
                game.decision.kind == "plot"
                and len(LastTurn(game.data).scenes(game.view("japan"))) > 1
            ):
                return game
    raise LookupError("No game had two air strikes in a turn.")


def scenes(window, folder):
    """The places that the user is put in, each as a function that shows it afresh."""

    def play(game, *then):
        path = folder / f"{len(list(folder.iterdir()))}.straits"
        game.save(path)

        def enter():
            window._begin(partial(straits.load_game, path))
            for step in then:
                step()

        return enter

    def lift():
        window.controller.lift()

    def start():
        window.commands.new.trigger()
        window.start.warn("A warning.")
        window.alerts.warn("test", "An error.", "Its details.")

    def show_ships():
        """Opens the display of a force that has a ship with a button."""
        for force in window.controller.screen.view.detail.forces:
            window.controller.cancel()
            window.controller.pick(force.id)
            window.controller.press(ToggleDisplay())
            if any(b.button for s in window.controller.screen.display.forces for b in s.ships):
                return

    def choose_a_ship():
        display = window.play.area.display
        display._choose(tuple(display.rows)[:1])

    def draw_an_arrow():
        window.commands.notes.trigger()
        for hex in "3403", "3505":
            window.play.map.clicked.emit(hex, "", False)

    def give_a_side_away():
        window.controller.give("allies", True)

    def resign():
        window.controller.resign("japan")

    def edit(scenario, *then):
        def enter():
            window.setups.close()
            window.edit(scenario)
            for step in then:
                step()

        return enter

    def change_a_counter():
        bench = window.editor.model
        placed = [unit for unit in bench.document.units if unit.hex]
        chosen = [max(placed, key=lambda unit: unit.kind == "ship").id]
        bench.choose(chosen)
        bench.copy()
        bench.choose(chosen)

    def correct_a_place():
        """Takes the tool for places to a hex that has two."""
        editor = window.editor
        hexes = Counter(place.hex for place in editor.document.data.board.spec.places.values())
        editor._show_tab(editor.map_tools)
        editor.map_tools.buttons["Place or base"].click()
        editor.map.clicked.emit(hexes.most_common(1)[0][0], "", False)

    def lengthen():
        """Makes the turn track too long to be seen whole."""
        window.editor.model.do("Lengthen", change_setup, {"last_turn": 90})

    def replay_with_secrets():
        played(STRIKE, 1, 20).save(folder / "secret.straits")
        window.replay_save(folder / "secret.straits")

    def invite():
        exchange.invite(game := straits.new_game(ISLAND), "japan")
        game.mail.draft = "A message"
        window.mail.open_save(game, folder)

    def be_invited():
        inviter = Copy(folder.with_name("inviter"))
        window.open(inviter.invite(ISLAND, "commonwealth"))

    pictured = pictured_setup(folder.with_name("pictured"))

    own = with_counters(own_game(folder.with_name("own"))).path

    def change_a_terrain():
        tools = window.editor.map_tools
        window.editor._show_tab(tools)
        tools.buttons["Woods"].click()
        tools.change_terrain.click()

    def study():
        window.study_map(ISLAND)
        window.study.map.zoom_in()  # The minimap shows only when some of the map does not.

    def choose_pictured():
        window.editor.model.choose([UNIT])

    replay, guide = window.commands.replay.trigger, window.commands.guide.trigger
    return {
        "start": start,
        "study": study,
        "singapore": play(played(ISLAND, 1, 2), guide),
        "notes": play(played(ISLAND, 1, 2), draw_an_arrow),
        "indian ocean": play(asking(EASTER, "orders"), lift, show_ships),
        "chosen ship": play(asking(EASTER, "orders"), lift, show_ships, choose_a_ship),
        "curtain": play(asking(LEYTE, "plot")),
        "battle": play(asking(LEYTE, "fire"), lift),
        "air strikes": play(after_air_strikes(), lift),
        "strike": play(asking(STRIKE, "fly"), lift),
        "verdict": play(played(EASTER, 1, 60), resign),
        "replay": play(played(EASTER, 1, 60), resign, give_a_side_away, replay),
        "invitation": invite,
        "turn by mail": be_invited,
        "replay with secrets": replay_with_secrets,
        "editor": edit(ISLAND, change_a_counter),
        "place": edit(ISLAND, correct_a_place),
        "editor of the Indian Ocean": edit(EASTER, change_a_counter),
        "editor of a long game": edit(EASTER, lengthen),
        "long game": edit(EASTER, lengthen, partial(window._begin_setup, (), "easy"), lift),
        "editor of Leyte": edit(LEYTE, change_a_counter),
        "scan": play(straits.new_game(pictured, 1)),
        "editor with pictures": edit(pictured, choose_pictured),
        "map with a scan": edit(pictured, lambda: window.editor._show_tab(window.editor.scan)),
        "own game": edit(own, lambda: window.editor.model.choose(["guards"])),
        "own map": edit(own, change_a_terrain),
        "builder": edit(STRIKE),
        "start again": start,
    }


@pytest.fixture
def errors(monkeypatch, caplog):
    """Gives all that the window's own handler would have caught, and all Qt's warnings."""
    caught = []

    def hear(kind, context, message):
        if not message.startswith(NO_ERRORS):
            caught.append(AssertionError(f"Qt says: {message}"))

    monkeypatch.setattr(sys, "excepthook", lambda kind, error, trace: caught.append(error))
    monkeypatch.setattr(threading, "excepthook", lambda hook: caught.append(hook.exc_value))
    before = qInstallMessageHandler(hear)
    yield lambda: caught + [r.exc_info[1] for r in caplog.records if r.levelno >= logging.ERROR]
    qInstallMessageHandler(before)


@pytest.mark.no_qt_log
@pytest.mark.qt_no_exception_capture
def test_random_clicks_and_keys_use_every_control_and_raise_nothing(
    window, errors, tmp_path, monkeypatch, pytestconfig
):
    clicks, seed = pytestconfig.getoption("clicks"), pytestconfig.getoption("click_seed")
    folder, seeds, new_game = tmp_path / "games", itertools.count(seed), straits.new_game
    folder.mkdir()
    places, pages = scenes(window, folder), set()
    monkeypatch.setattr(workers, "simulate", partial(workers.simulate, jobs=1))

    monkeypatch.setattr(QDesktopServices, "openUrl", lambda address: True)

    def seeded(id, seed=None, options=None):
        return new_game(id, next(seeds), options)

    monkeypatch.setattr(straits, "new_game", seeded)

    def choose_file(dialog, chance):
        if dialog.fileMode() == QFileDialog.FileMode.Directory:
            return chance.choice([None, tmp_path])
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptOpen:
            return chance.choice([None, *sorted(tmp_path.glob("out*")), *sorted(folder.iterdir())])
        slow = any(kind in dialog.selectedNameFilter() for kind in ("PDF", "PNG", "html", "vmod"))
        return None if chance.random() < (0.9 if slow else 0.3) else tmp_path / "out 9.2.42"

    def check():
        for error in errors():
            raise error
        pages.add(window.pages.showing)
        if window.pages.showing == "play" and window.play.map.isVisible():
            beside = window.play.sidebar.isVisible() or window.commands.notes.isChecked()
            assert beside or window.play.inspector.inspector

    user = RandomUser(window, seed, choose_file, check)
    for enter in places.values():
        user.explore(enter)
    assert pages == {each.name for each in pkgutil.iter_modules(straits.ui.pages.__path__)}
    unused = {*user.built, *user.opened_by} - user.used
    assert not unused, "\n".join(sorted(unused))
    for enter in places.values():
        user.explore(enter, clicks)
    QApplication.processEvents()
    check()
