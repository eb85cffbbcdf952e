"""Provides the pages that hide a game or a replay from a player who may not see it."""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QHideEvent,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QRadialGradient,
    QShowEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from straits.control.screen import Curtain
from straits.ui.drawing.primitives import disc, faded, line, outlined, pen, saved, transformed
from straits.ui.panels.banners import NoticeBanner
from straits.ui.style.text_size import set_scaled_width
from straits.ui.style.theme import ColourScheme, colours
from straits.ui.widgets.layouts import column, row
from straits.ui.widgets.painting import clear_image
from straits.ui.widgets.plain_text import KeyButton, button, caption, label

ADVICE = "Change places, and go on when the other player cannot see."
REPLAY_ADVICE = "This game is not over, so the replay shows only what the side to move knew."
WORDS = 560
COMPASS_SIZE = 190


class CurtainPage(QWidget):
    """Hides the game. Its button works only after a pause, so earlier clicks cannot press it."""

    lifted = Signal()

    def __init__(self) -> None:
        super().__init__(accessibleName="Curtain", focusPolicy=Qt.FocusPolicy.ClickFocus)
        self.setObjectName("curtain")
        self.notice = NoticeBanner()
        self.compass = CompassRose()
        self._when = caption("")
        self.side = label(kind="title")
        self.words = label(ADVICE, "prose")
        set_scaled_width(self.words, WORDS)
        self.confirm = _ConfirmButton("Lift the curtain")
        self.confirm.setProperty("kind", "primary")
        self.confirm.clicked.connect(self.lifted)
        pause_ms = QApplication.doubleClickInterval() + 100
        self.pause = QTimer(self, singleShot=True, interval=pause_ms)
        self.pause.timeout.connect(self._enable_button)
        self._title = label(kind="quiet")
        compass, words = row(None, self.compass, None), row(None, self.words, None)
        self._buttons = row(None, self.confirm, None, gap=12)
        middle = compass, 16, self._when, self.side, 6, words, 24, self._buttons
        self.setLayout(
            column(self.notice, None, *middle, None, self._title, margins=(24, 14, 24, 14))
        )

    def present(self, curtain: Curtain, title: str) -> None:
        side = curtain.side
        self._when.setText(curtain.text.upper())
        self.side.setText(side.name)
        self._title.setText(title)
        self.confirm.setAccessibleName(f"Lift the curtain for {side.name}")
        self.compass.colour = QColor(side.colour)
        self.update()

    def take_keyboard(self) -> None:
        (self.confirm if self.confirm.isEnabled() else self).setFocus()

    def _enable_button(self) -> None:
        self.confirm.setEnabled(True)
        self.take_keyboard()

    def showEvent(self, event: QShowEvent) -> None:
        self.confirm.setEnabled(False)
        self.take_keyboard()
        self.pause.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self.pause.stop()
        self.notice.dismiss()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paints a dark background, with lines running out from the compass rose."""
        painter, scheme = QPainter(self), colours()
        centre = QRectF(self.compass.geometry()).center()
        reach = self.width() + self.height()
        glow = QRadialGradient(centre, 0.42 * reach)
        glow.setStops([(0, QColor(scheme.bar_raised)), (1, QColor(scheme.bar_deep))])
        painter.fillRect(self.rect(), glow)
        with saved(painter):
            painter.translate(centre)
            painter.setPen(pen(faded(QColor(scheme.brass), 0.07), 1))
            for _ in range(32):
                painter.drawLine(QPointF(0, COMPASS_SIZE / 2), QPointF(0, reach))
                painter.rotate(360 / 32)
        for top in 0, self.height() - 6:
            painter.fillRect(0, top, self.width(), 6, self.compass.colour)


class _ConfirmButton(KeyButton):
    """Ignores a held key and a double click, so that only a fresh press counts."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.accept()


class CompassRose(QWidget):
    """Paints a compass rose on the colour of the side that is wanted."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(COMPASS_SIZE, COMPASS_SIZE)
        self.colour = QColor()

    def paintEvent(self, event: QPaintEvent) -> None:
        rose = _rose(self.colour.name(), colours(), self.devicePixelRatioF())
        QPainter(self).drawImage(0, 0, rose)


@lru_cache(maxsize=4)
def _rose(colour: str, scheme: ColourScheme, ratio: float) -> QImage:
    image = clear_image(COMPASS_SIZE, ratio)
    brass, ivory, dark = map(QColor, (scheme.brass, scheme.bar_ink, scheme.bar_deep))
    with QPainter(image) as painter, transformed(painter, QPointF(1, 1) * COMPASS_SIZE / 2):
        outlined(painter, disc(0, 0, 78), dark, brass, 1.6)
        outlined(painter, disc(0, 0, 64), colour, brass, 1)
        for tick in range(64):
            painter.strokePath(line([(0, 78), (0, 73 if tick % 4 else 68)]), pen(brass, 1))
            painter.rotate(360 / 64)
        for first, points, length, half in (22.5, 8, 44, 6), (45, 4, 62, 10), (0, 4, 93, 13):
            for point in range(points):
                with saved(painter):
                    painter.rotate(first + point * 360 / points)
                    for x, fill in (-half, ivory), (half, dark):
                        blade = line([(0, 0), (x, -half), (0, -length)], closed=True)
                        outlined(painter, blade, fill, brass, 0.9)
        outlined(painter, disc(0, 0, 4.5), brass, dark, 1)
    return image


class ReplayCurtain(CurtainPage):
    """Hides a replay until the player to move, who alone may look, has confirmed."""

    def __init__(self, close: Callable[[], None]) -> None:
        super().__init__()
        self.leave = button("Close the replay", close)
        self._buttons.insertWidget(2, self.leave)
        self.words.setText(REPLAY_ADVICE)
        self.confirm.setText("Show the replay")
