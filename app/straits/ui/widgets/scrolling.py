"""Tells two fingers on a touchpad from a mouse's wheel, which Qt reports as the same event."""

from time import monotonic

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QInputDevice, QWheelEvent

NOTCH = 120
"""The angle, as Qt counts it, of one click of an ordinary wheel."""
_FINEST_WHEEL_STEP = NOTCH // 8
_PAUSE_SECONDS = 0.2
"""A longer wait between two events ends a gesture."""


class ScrollReader:
    """Reads the wheel events of one widget in which a wheel zooms and a touchpad pans."""

    def __init__(self) -> None:
        self._gesture_ends = 0.0

    def pan(self, event: QWheelEvent) -> QPointF | None:
        """Returns the pixels to pan by, or None if the event zooms."""
        # Windows sends a pinch as scrolling with Ctrl held.
        zooms = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if event.angleDelta().y() and (zooms or not self._is_from_touchpad(event)):
            return None
        return QPointF(event.pixelDelta() or event.angleDelta() / 2)

    def _is_from_touchpad(self, event: QWheelEvent) -> bool:
        """A delta in pixels is no sign: macOS gives one for a wheel, and Windows none for a pad."""
        if event.phase() != Qt.ScrollPhase.NoScrollPhase:  # On macOS and Wayland.
            return True
        angle, now = event.angleDelta(), monotonic()
        # Windows names no device, and macOS may still name the touchpad once a mouse is used.
        named = event.deviceType() == QInputDevice.DeviceType.TouchPad
        step = NOTCH if named else _FINEST_WHEEL_STEP
        if angle.x() or angle.y() % step or now < self._gesture_ends:
            self._gesture_ends = now + _PAUSE_SECONDS
        return now < self._gesture_ends
