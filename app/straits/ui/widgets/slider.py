"""A slider that goes where it is clicked."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QSlider, QStyle, QStyleOptionSlider


class Slider(QSlider):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Brings the handle under the pointer, so that the same press can drag it."""
        option, point = QStyleOptionSlider(), event.position().toPoint()
        self.initStyleOption(option)
        parts = QStyle.ComplexControl.CC_Slider, option, QStyle.SubControl.SC_SliderHandle
        handle = self.style().subControlRect(*parts, self)
        if event.button() != Qt.MouseButton.LeftButton or handle.contains(point):
            super().mousePressEvent(event)
            return
        along, span = point.x() - handle.width() // 2, self.width() - handle.width()
        self.setValue(QStyle.sliderValueFromPosition(self.minimum(), self.maximum(), along, span))
        # With few steps the handle may stop short of the pointer, and Qt would page it on.
        self.initStyleOption(option)
        if self.style().subControlRect(*parts, self).contains(point):
            super().mousePressEvent(event)
