"""Zooming with the wheel, through the real event loop, at 1920x1080 with no GPU."""

import time
from itertools import pairwise
from statistics import median

import pytest
from PySide6.QtCore import QAbstractEventDispatcher, QEventLoop, QPoint, Qt, QTimer
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from tests.bench.maps import SCENARIOS, laid, look, shown
from tests.bench.test_map_pan import milliseconds, plain_frame

FRAME_MS = 50
NOTCHES = [1] * 8 + [-1] * 7
"""From the whole sheet to about the closest sight, and back. No scale is seen twice."""
PAUSE_MS = 150


def turn_wheel(view, notches):
    middle, keys = view.zoom.middle, Qt.KeyboardModifier.NoModifier
    turn, phase = QPoint(0, round(120 * notches)), Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(middle, middle, QPoint(), turn, Qt.MouseButton.NoButton, keys, phase, False)
    QApplication.sendEvent(view.viewport(), event)


def zoom_once(view, notches):
    """Milliseconds to the sharp picture from the wheel and from the glide's end, and the longest
    that the event loop was held up."""
    flags, dispatcher = QEventLoop.ProcessEventsFlag, QAbstractEventDispatcher.instance()
    times = [ended := time.perf_counter()]
    turn_wheel(view, notches)
    while not view.is_rendered:
        ended = times[-1] if view.zoom.gliding else ended
        dispatcher.processEvents(flags.AllEvents)
        times.append(time.perf_counter())
    dispatcher.processEvents(flags.AllEvents)  # Puts the last of it on the screen.
    times.append(sharp := time.perf_counter())
    longest = max(b - a for a, b in pairwise(times))
    return 1000 * (sharp - times[0]), 1000 * (sharp - ended), 1000 * longest


def pause():
    loop = QEventLoop()
    QTimer.singleShot(PAUSE_MS, loop.quit)
    loop.exec()


@pytest.mark.parametrize("name", SCENARIOS)
def test_zooming_never_stalls_and_is_soon_sharp(qtbot, figure, name):
    view, frame = shown(qtbot, laid(name)), plain_frame(qtbot)
    look(view, laid(name), "close")
    view.zoom.look_at(view.zoom.to_map(view.zoom.middle), view.zoom.scale_for(view.zoom.map_rect))
    view.render_now()
    results, frames = [], []
    for count, notches in enumerate(NOTCHES):
        if count == NOTCHES.index(-1):
            view.zoom.by(0.98)
            view.render_now()
        frames += milliseconds(frame, count=3)
        pause()
        results.append(zoom_once(view, notches))
    (whole, after, longest), plain = map(max, zip(*results, strict=True)), median(frames)
    figure(f"Zoom {name}: worst frame", longest, "ms", FRAME_MS)
    figure(f"Zoom {name}: wheel to sharp, worst", whole, "ms")
    figure(f"Zoom {name}: glide's end to sharp, worst", after, "ms", "2 plain frames", plain)
    assert longest <= FRAME_MS
    assert after <= 2 * plain
