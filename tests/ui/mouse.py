"""A player who has only a mouse, and sees only what the window shows."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from straits.ui.widgets.answers import Answer

LEFT = Qt.MouseButton.LeftButton


class Mouse:
    """Its events enter at the window, so they reach only what is on top and in sight."""

    def __init__(self, window):
        self.window = window
        self.clicks = 0

    @property
    def screen(self):
        return self.window.controller.screen

    def units_in(self, hex):
        return {unit.id for unit in self.screen.view.units if unit.hex == hex}

    def answers(self):
        """The buttons of the prompt bar and the card, by their words."""
        found = self.window.play.findChildren(Answer)
        return {each.accessibleName(): each for each in found if each.isVisible()}

    def press(self, words):
        self.click_on(self.answers()[words])

    def click_on(self, widget, point=None):
        QApplication.processEvents()
        assert widget.isVisible()
        self._click(widget.mapTo(self.window, point or widget.rect().center()))

    def click(self, hex, button=LEFT):
        self._click(self._point(hex), button)

    def hover(self, hex):
        point = self._point(hex)
        for near in point + QPoint(1, 1), point:  # Qt drops a move to where the pointer last was.
            QTest.mouseMove(self.window.windowHandle(), near)
        QApplication.processEvents()

    def drag(self, start, end):
        handle, origin = self.window.windowHandle(), self._point(start)
        QTest.mouseMove(handle, origin)
        QTest.mousePress(handle, LEFT, pos=origin)
        target = self._over(end)
        for point in (origin + target) / 2, target:
            QTest.mouseMove(handle, point)
        QTest.mouseRelease(handle, LEFT, pos=target)
        QApplication.processEvents()

    def _click(self, point, button=LEFT):
        self.clicks += 1
        QTest.mouseMove(self.window.windowHandle(), point)
        QTest.mouseClick(self.window.windowHandle(), button, pos=point)
        QApplication.processEvents()

    def _over(self, hex):
        view = self.window.play.map
        return view.viewport().mapTo(self.window, view.point_of(hex))

    def _point(self, hex):
        """Where a hex is, after dragging the map if it is hidden."""
        QApplication.processEvents()
        viewport, handle = self.window.play.map.viewport(), self.window.windowHandle()
        middle = viewport.mapTo(self.window, viewport.rect().center())
        if self.window.childAt(self._over(hex)) is not viewport:
            end = middle + middle - self._over(hex)
            QTest.mousePress(handle, Qt.MouseButton.MiddleButton, pos=middle)
            QTest.mouseMove(handle, end)
            QTest.mouseRelease(handle, Qt.MouseButton.MiddleButton, pos=end)
        assert self.window.childAt(self._over(hex)) is viewport
        return self._over(hex)
