"""A full repaint while panning, at 1920x1080 with no GPU."""

import math
import time
from functools import cache
from itertools import cycle
from statistics import median

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPolygonF
from PySide6.QtWidgets import QApplication, QGraphicsScene, QGraphicsView

import straits
from straits.control.play.controller import PlayController
from tests.bench.maps import SCENARIOS, laid, look, opened, shown, tenfold
from tests.playing import random_actions

DISTANCES = "whole", "close"
MOST_SHARE = 0.41
SWAY = [8] * 15 + [-8] * 15
"""Pixels that each frame moves the map."""


def panning(view):
    """A frame of the map view, with whatever the event loop does before the next."""
    steps = cycle(SWAY)

    def frame():
        step = next(steps)
        view.zoom.pan(QPointF(step, step / 2))
        view.viewport().update()
        QApplication.processEvents()

    for _ in SWAY:
        frame()
        view.render_now()
    return frame


def panning_plainly(qtbot, view):
    """A frame of the baseline: the same sight, as one polygon and one label a hex."""
    board, zoom = view.board, view.zoom
    scene = QGraphicsScene(view.sceneRect())
    for hex in board.hexes:
        corners = QPolygonF([QPointF(*corner) for corner in board.corners(hex)])
        scene.addPolygon(corners, QColor("grey"), QColor("tan"))
        scene.addSimpleText(hex).setPos(*board.centre(hex))
    plain = opened(qtbot, QGraphicsView(scene))
    scene.setParent(plain)
    plain.setRenderHint(QPainter.RenderHint.Antialiasing)
    plain.scale(zoom.scale, zoom.scale)
    plain.centerOn(zoom.to_map(zoom.middle))
    steps, bar = cycle(SWAY), plain.horizontalScrollBar()

    def frame():
        bar.setValue(bar.value() - next(steps))
        plain.viewport().update()
        QApplication.sendPostedEvents()  # No timers, which would do the map's idle work.

    return frame


def plain_frame(qtbot):
    """The baseline: a frame of a plain scene of Malaya, close up."""
    view = shown(qtbot, laid("Malaya"))
    look(view, laid("Malaya"), "close")
    view.hide()
    return panning_plainly(qtbot, view)


def milliseconds(*frames, count=120):
    """The median of each. They take turns, so that a busy moment slows them alike."""
    times = {frame: [] for frame in frames}
    for frame in frames * math.ceil(count / len(SWAY)):
        for _ in SWAY[:count]:
            start = time.perf_counter()
            frame()
            times[frame].append(time.perf_counter() - start)
    return [1000 * median(each) for each in times.values()]


@cache
def busiest_screen(name):
    """The screen with most trails in a game's first 400 actions, with every overlay on."""
    game, screens = straits.new_game(SCENARIOS[name], 1), []
    for _ in random_actions(game, 1, 400):
        if game.record and game.history.entries[-1].side != game.active:
            controller = PlayController(game)
            controller.lift()
            kinds = controller.overlays.kinds(controller.screen.view)
            controller.show_overlays({kind: kind == "zones" for kind in kinds})
            screens.append(controller.screen)
    return max(screens, key=lambda screen: len(screen.recap.trails))


@pytest.mark.parametrize("distance", DISTANCES)
@pytest.mark.parametrize("name", SCENARIOS)
def test_panning_with_trails_and_overlays(qtbot, figure, name, distance):
    view, screen = shown(qtbot, laid(name)), busiest_screen(name)
    view.present(screen)
    assert screen.recap.trails and screen.areas
    look(view, laid(name)._replace(units=[u for u in screen.view.units if u.hex]), distance)
    ours, plain = milliseconds(panning(view), panning_plainly(qtbot, view))
    what = f"Pan {name}, {distance}, with {len(screen.recap.trails)} trails"
    figure(what, ours, "ms", f"{MOST_SHARE} of a plain scene", plain)
    assert ours <= MOST_SHARE * plain


@pytest.mark.parametrize("distance", DISTANCES)
def test_ten_times_the_hexes_and_units_pan_almost_as_fast(qtbot, figure, distance):
    frames = []
    for what in tenfold(), laid("Malaya"):
        view = shown(qtbot, what)
        look(view, what, distance)
        frames.append(panning(view))
    large, usual = milliseconds(*frames)
    figure(f"Pan ten times Malaya, {distance}", large, "ms", "1.5 of Malaya", usual)
    assert large <= 1.5 * usual
