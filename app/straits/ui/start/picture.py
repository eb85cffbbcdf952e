"""A scenario's opening position, as a picture."""

from PySide6.QtCore import QRectF, QSize, QTimer
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

import straits
from straits.control.play import PlayController
from straits.ui.render import picture
from straits.ui.theme import colours

PAUSE_MS = 30
"""Lets the rest of the screen appear first, and a resize finish."""


class ScenarioPicture(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setMinimumWidth(120)
        self._scenario = ""
        self._drawn: dict[str, tuple[QSize, QImage]] = {}
        self._later = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._later.timeout.connect(self.draw)

    def present(self, scenario: str, title: str) -> None:
        self._scenario = scenario
        self.setAccessibleName(f"Map of the opening position: {title}")
        self.update()

    def draw(self) -> None:
        if not self.isVisible():
            return
        controller = PlayController(straits.new_game(self._scenario, seed=0))
        view = controller.screen.view
        around = tuple(unit.hex for unit in view.units if unit.hex)
        pixels = self.size() * self.devicePixelRatioF()
        self._drawn[self._scenario] = self.size(), picture(controller.board, view, pixels, around)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.fillRect(self.rect(), QColor(colours().sunken))
        size, image = self._drawn.get(self._scenario, (None, None))
        if image is not None:
            painter.drawImage(QRectF(self.rect()), image)
        if self._scenario and size != self.size():
            self._later.start()
