"""An hour at the real window, without the pauses. It prints its resident memory ten times."""

import os
import sys
from pathlib import Path
from random import Random

from PySide6.QtCore import QEvent, QPointF, QSettings
from PySide6.QtWidgets import QApplication

from straits.ui.window.app import collect_garbage_from_now
from straits.ui.window.main_window import MainWindow

SCENARIOS = "singapore/historical", "indian-ocean/raid", "leyte/historical", "strike/colombo"
ROUNDS = 10
"""Each begins every game afresh, plays it and replays it."""
ACTIONS = 38
"""A game a round, so 1,520 in all, each with a selection and a hover."""
LOOKS = 20
"""Zooms and pans, a map a round, so 600 in all."""


def resident_megabytes():
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def breathe():
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QApplication.sendPostedEvents()


def act(controller, dice):
    """Selects a unit, points at a hex, and takes any legal action."""
    if controller.screen.curtain:
        controller.lift()
    controller.next_unit()
    breathe()
    if controller.board.hexes:
        controller.hover(dice.choice(controller.board.hexes))
    with controller._input():
        controller._apply(dice.choice(controller._game.actions()))
    breathe()


def look_about(view, dice):
    if dice.random() < 0.5:
        view.zoom.by(dice.uniform(0.4, 3) / view.zoom.scale)
    else:
        spot = QPointF(*view.board.centre(dice.choice(view.board.hexes)))
        view.zoom.look_at(view.zoom.clamp_centre(spot, view.zoom.scale))
    view.render_now()
    breathe()


def play(window, scenario, dice):
    if window.controller:
        window.controller.unsaved = False  # Or it would ask.
    window.new_game(scenario, {}, dice.randrange(1000))
    controller = window.controller
    for count in range(ACTIONS):
        if controller.screen.view.result is None:
            act(controller, dice)
        if controller.board.hexes and count >= ACTIONS - LOOKS:
            if controller.screen.curtain:
                controller.lift()
            look_about(window.play.map, dice)
    if controller.screen.view.result is None:
        controller.agree_draw()
    window.commands.replay.trigger()
    assert window.page is window.replay
    for _ in range(5):
        window.replay.controller.step_by(3)
        breathe()


def main(folder):
    app = QApplication(["straits"])
    settings = QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat)
    window = MainWindow(settings, folder / "autosave", folder / "setups")
    window.showNormal()
    window.resize(1920, 1080)
    dice = Random(1)
    collect_garbage_from_now(window)
    for _ in range(ROUNDS):
        samples = []
        for scenario in SCENARIOS:
            play(window, scenario, dice)
            samples.append(resident_megabytes())
        print(max(samples), len(app.allWidgets()), flush=True)
    window.write_monitor.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
