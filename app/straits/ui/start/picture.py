"""A scenario's opening position, mounted like a plate in a book."""

import contextlib

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

import straits
from straits.board import Board
from straits.files.scenarios import Scenario, well_formed
from straits.rules.core.views import View
from straits.rules.games import GAMES
from straits.ui.map.pieces import extent
from straits.ui.render import picture
from straits.ui.theme import colours

PAUSE_MS = 30
"""Lets the rest of the screen appear first, and a resize finish."""
MOUNT = 30
SHAPES = 0.7, 1.22
"""The narrowest and the widest plate, as width over height."""


class ScenarioPicture(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setMinimumWidth(4 * MOUNT)
        self._scenario, self._has_map = "", True
        self._drawn: dict[str, tuple[QSize, QImage | None]] = {}
        self._later = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._later.timeout.connect(self.draw)

    def present(self, scenario: Scenario) -> None:
        self._scenario, self._has_map = scenario.id, bool(GAMES[scenario.game].map)
        what = "Map" if self._has_map else "Picture"
        self.setAccessibleName(f"{what} of the opening position: {scenario.title}")
        self.update()

    @property
    def is_drawn(self) -> bool:
        return self._drawn.get(self._scenario, (None,))[0] == self.size()

    def forget(self, scenario: str) -> None:
        """For a file, which may have changed."""
        self._drawn.pop(scenario, None)

    def draw(self) -> None:
        if not self.isVisible():
            return
        image = None
        with contextlib.suppress(straits.FileError):  # Begin and Edit say what is wrong with it.
            image = self._map() if self._has_map else self._sky()
        self._drawn[self._scenario] = self.size(), image
        self.update()

    def _sky(self) -> QImage:
        from straits.ui.start import sky

        pixels = self._fitted(QSizeF(sky.SHAPE, 1)) * self.devicePixelRatioF()
        return sky.picture(well_formed(self._scenario), pixels.toSize())

    def _map(self) -> QImage:
        board, view = _opening(self._scenario)
        held = [unit.hex for unit in (view.units if view else ()) if unit.hex]
        around = [hex for hex in held if board.on_inset(hex)]
        if 2 * len(around) <= len(held):
            shores = {near for hex in board.land for near in board.neighbours[hex]}
            around = [hex for hex in shores or board.hexes if not board.on_inset(hex)]
        area = extent(board, around)
        shape = min(max(area.width() / area.height(), SHAPES[0]), SHAPES[1])
        pixels = self._fitted(QSizeF(shape, 1)) * self.devicePixelRatioF()
        return picture(board, view, pixels.toSize(), around)

    def _fitted(self, shape: QSizeF) -> QSizeF:
        room = QSizeF(self.width() - 2 * MOUNT, self.height() - 2 * MOUNT)
        return shape.scaled(room, Qt.AspectRatioMode.KeepAspectRatio)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, scheme = QPainter(self), colours()
        painter.fillRect(self.rect(), QColor(scheme.sunken))
        _, image = self._drawn.get(self._scenario, (None, None))
        if image is not None:
            place = QRectF()
            place.setSize(self._fitted(QSizeF(image.size())))
            place.moveCenter(QRectF(self.rect()).center())
            plate = place.toRect()
            for border, colour in (9, scheme.line), (8, scheme.raised), (1, scheme.quiet):
                painter.fillRect(plate.adjusted(-border, -border, border, border), QColor(colour))
            painter.drawImage(plate, image)
        if self._scenario and not self.is_drawn:
            self._later.start()


def _opening(scenario: str) -> tuple[Board, View | None]:
    """The bare map if the position is secret, or has faults."""
    try:
        game = straits.new_game(scenario, seed=0)
    except straits.FileError:
        return well_formed(scenario).board, None
    return game.kit.board, None if game.secrets else game.view(game.sides[0])
