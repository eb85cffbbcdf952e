"""Draws line icons on a grid of 20, in the colours of the present appearance."""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QAction, QImage, QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QToolButton, QWidget

from straits.ui.style.theme import colours
from straits.ui.widgets.painting import clear_image
from straits.ui.widgets.plain_text import tip

PATHS = {
    "book": "M10 5.5C8 4 5 3.8 2.5 4.3V15.5C5 15 8 15.2 10 16.7C12 15.2 15 15 "
    "17.5 15.5V4.3C15 3.8 12 4 10 5.5V16.7",
    "bulb": "M7.5 14V12.3A5.2 5.2 0 1 1 12.5 12.3V14ZM8.2 17H11.8",
    "close": "M5.5 5.5L14.5 14.5M14.5 5.5L5.5 14.5",
    "copy": "M7 7H16.5V16.5H7ZM13 7V3.5H3.5V13H7",
    "earlier": "M12.5 4.5L7 10L12.5 15.5",
    "fit": "M3.5 8V3.5H8M12 3.5H16.5V8M16.5 12V16.5H12M8 16.5H3.5V12",
    "flag": "M5 17.5V3M5 4H16L13.2 7.5L16 11H5",
    "fold": "M6 3L10 7L14 3M6 17L10 13L14 17M3.5 10H16.5",
    "hide": "M2 10Q10 1 18 10Q10 19 2 10M4 16.5L16 3.5",
    "inspect": "M3 8.5A5.5 5.5 0 1 0 14 8.5A5.5 5.5 0 1 0 3 8.5M12.6 12.6L17 17",
    "last-turn": "M3.4 10A6.6 6.6 0 1 0 5.6 5.1L3.2 7.3M3 3.6V7.5H6.9M10 6.4V10.3L12.6 11.8",
    "later": "M7.5 4.5L13 10L7.5 15.5",
    "minus": "M4.5 10H15.5",
    "next": "M2.5 5.5H11.5V14.5H2.5ZM14.5 6.5L18 10L14.5 13.5",
    "pencil": "M3.5 16.5L4.4 12.6L13.5 3.5L16.5 6.5L7.4 15.6ZM11.6 5.4L14.6 8.4",
    "plus": "M4.5 10H15.5M10 4.5V15.5",
    "redo": "M12.5 3.5L16.5 7.5L12.5 11.5M16.5 7.5H8A4.5 4.5 0 0 0 8 16.5H12",
    "undo": "M7.5 3.5L3.5 7.5L7.5 11.5M3.5 7.5H12A4.5 4.5 0 0 1 12 16.5H8",
    "warning": "M10 2.5L18.5 17H1.5ZM10 8V12M10 14.4V14.6",
}


@lru_cache(maxsize=128)
def _icon(name: str, colour: str, side: int, ratio: float) -> QImage:
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20">'
        f'<path d="{PATHS[name]}" fill="none" stroke="{colour}" stroke-width="1.6" '
        'stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    image = clear_image(side, ratio)
    with QPainter(image) as painter:
        QSvgRenderer(svg.encode()).render(painter, QRectF(0, 0, side, side))
    return image


class IconButton(QToolButton):
    """Shows one of the line icons as a small button."""

    def __init__(self, icon: str, name: str, pressed: Callable[[], object]) -> None:
        super().__init__()
        self._icon = icon
        self.on_bar = False
        self.setAccessibleName(name)
        self.setToolTip(tip(name))
        self.setFixedSize(QSize(28, 28))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: pressed())

    @classmethod
    def of(cls, icon: str, action: QAction) -> "IconButton":
        """Returns a button that does what a menu entry does, and shares its state."""
        made = cls(icon, action.iconText(), action.trigger)
        keys = action.shortcut().toString(action.shortcut().SequenceFormat.NativeText)
        made.setToolTip(tip(f"{action.iconText()} ({keys})"))
        made.setCheckable(action.isCheckable())
        made.setAutoRepeat(action.autoRepeat())
        made.setEnabled(action.isEnabled())
        action.toggled.connect(made.setChecked)
        action.enabledChanged.connect(made.setEnabled)
        return made

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        painter = QPainter(self)
        painter.setOpacity(1 if self.isEnabled() else 0.35)
        colour = colours().bar_ink if self.on_bar else colours().ink
        painter.drawImage(4, 4, _icon(self._icon, colour, 20, self.devicePixelRatioF()))


class WarningSign(QWidget):
    """Shows a warning triangle."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(22, 22)

    def paintEvent(self, event: QPaintEvent) -> None:
        icon = _icon("warning", colours().warning, self.width(), self.devicePixelRatioF())
        QPainter(self).drawImage(0, 0, icon)
