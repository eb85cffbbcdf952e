"""Replays the wheel events that Qt's plugin for each system sends."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QInputDevice, QPointingDevice, QWheelEvent

from straits.ui.widgets import scrolling
from straits.ui.widgets.scrolling import ScrollReader

Phase, Key = Qt.ScrollPhase, Qt.KeyboardModifier
ZOOM = None


@pytest.fixture
def read(qapp):
    reader, kinds = ScrollReader(), QInputDevice.DeviceType
    pointer, able = QPointingDevice.PointerType.Generic, QInputDevice.Capability.Scroll
    mouse, pad = (
        QPointingDevice("", 1, kind, pointer, able, 1, 3) for kind in (kinds.Mouse, kinds.TouchPad)
    )

    def read(pixels, angle, phase=Phase.NoScrollPhase, touchpad=False, keys=Key.NoModifier):
        deltas = QPoint(*pixels), QPoint(*angle)
        rest = (
            phase,
            False,
            Qt.MouseEventSource.MouseEventNotSynthesized,
            pad if touchpad else mouse,
        )
        event = QWheelEvent(QPointF(), QPointF(), *deltas, Qt.MouseButton.NoButton, keys, *rest)
        travel = reader.pan(event)
        return ZOOM if travel is None else travel.toTuple()

    return read


EVENTS = {
    "Windows, wheel": (((0, 0), (0, -120)), ZOOM),
    "Windows, fine wheel": (((0, 0), (0, 30)), ZOOM),
    "Windows, wheel tilted": (((0, 0), (120, 0)), (60, 0)),
    "Windows, two fingers": (((0, 0), (0, -14)), (0, -7)),
    "Windows, pinch": (((0, 0), (0, 14), Phase.NoScrollPhase, False, Key.ControlModifier), ZOOM),
    "macOS, wheel": (((0, 2), (0, 120)), ZOOM),
    "macOS, wheel after the trackpad": (((0, 2), (0, 120), Phase.NoScrollPhase, True), ZOOM),
    "macOS, fingers put down": (((0, 0), (0, 0), Phase.ScrollBegin, True), (0, 0)),
    "macOS, two fingers": (((0, 60), (0, 120), Phase.ScrollUpdate, True), (0, 60)),
    "macOS, momentum": (((3, 9), (6, 18), Phase.ScrollMomentum, True), (3, 9)),
    "X11, wheel": (((0, 120), (0, 120)), ZOOM),
    "X11, two fingers": (((0, 30), (0, 30), Phase.NoScrollPhase, True), (0, 30)),
    "Wayland, two fingers": (((0, 5), (0, 60), Phase.ScrollUpdate), (0, 5)),
}


@pytest.mark.parametrize(("event", "effect"), EVENTS.values(), ids=EVENTS)
def test_a_wheel_zooms_and_two_fingers_pan(read, event, effect):
    assert read(*event) == effect


def test_fingers_that_move_a_whole_notch_still_pan_until_they_pause(read, monkeypatch):
    clock = iter((1.0, 1.02, 2.0))
    monkeypatch.setattr(scrolling, "monotonic", lambda: next(clock))
    assert [read((0, 0), (0, angle)) for angle in (44, 120, 120)] == [(0, 22), (0, 60), ZOOM]
