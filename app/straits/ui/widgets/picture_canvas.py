"""Provides a widget in which a scan is zoomed and panned, for dialogs that mark things on it."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from straits.hexmap.picture import Picture
from straits.ui.drawing.scan_watcher import ScanWatcher
from straits.ui.drawing.scans import Scan, scan_if_ready
from straits.ui.style import fonts
from straits.ui.style.text_size import scaled
from straits.ui.style.theme import colours
from straits.ui.widgets.icons import IconButton
from straits.ui.widgets.layouts import StyledFrame, column
from straits.ui.widgets.painting import set_lettering
from straits.ui.widgets.scrolling import NOTCH, ScrollReader

_STEP, _CLOSEST = 1.4, 8.0
_KEY_PAN = 60
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (1, 0),
    Qt.Key.Key_Right: (-1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}
_ZOOMS: dict[int, float] = {
    Qt.Key.Key_Plus: _STEP,
    Qt.Key.Key_Equal: _STEP,
    Qt.Key.Key_Minus: 1 / _STEP,
}


class PictureCanvas(QWidget):
    """Shows a picture once it is decoded. Its points are the picture's pixels, after `turn`.

    The wheel zooms, and a drag pans unless `grab_at` takes it.
    """

    loaded = Signal()
    clicked = Signal(QPointF)

    def __init__(self, name: str) -> None:
        super().__init__(accessibleName=name, minimumWidth=360, minimumHeight=300)
        self.turn = QTransform()
        self.zoom, self._corner, self._is_whole = 1.0, QPointF(), True
        self._picture: Picture | None = None
        self._message = ""
        self._pressed_at = self._last = QPointF()
        self._dragging = self._holding = False
        self._scroll_reader = ScrollReader()
        self._watcher = ScanWatcher(self)
        self._watcher.finished.connect(self._take_scan)
        self._watcher.failed.connect(self.say)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._tools = StyledFrame("card", parent=self)
        self._tools.setCursor(Qt.CursorShape.ArrowCursor)
        tools = (
            IconButton("plus", "Zoom in", lambda: self._zoom_by(_STEP)),
            IconButton("minus", "Zoom out", lambda: self._zoom_by(1 / _STEP)),
            IconButton("fit", "Whole picture", self.show_whole),
        )
        self._tools.setLayout(column(*tools, gap=2, margins=3))

    def show_picture(self, name: str, picture: Picture) -> None:
        self._picture, self.turn = picture, QTransform()
        self.say(f"Reading {name}…")
        self._watcher.watch([(name, picture)])
        self._take_scan()

    def say(self, message: str) -> None:
        """Sets the words that show while there is no picture."""
        self._message = message
        self.update()

    def _take_scan(self) -> None:
        if self.scan:
            self.show_whole()
            self.loaded.emit()

    @property
    def scan(self) -> Scan | None:
        return scan_if_ready(self._picture) if self._picture else None

    @property
    def picture_rect(self) -> QRectF:
        return self.turn.mapRect(self.scan.rect) if self.scan else QRectF(0, 0, 1, 1)

    @property
    def to_widget(self) -> QTransform:
        return QTransform(self.zoom, 0, 0, self.zoom, self._corner.x(), self._corner.y())

    def turn_right(self) -> QTransform:
        """Turns the picture by a quarter, and returns what takes its old points to the new."""
        quarter = QTransform(0, 1, -1, 0, self.picture_rect.height(), 0)
        self.turn = self.turn * quarter
        self.show_whole()
        return quarter

    def show_whole(self) -> None:
        self.zoom, self._is_whole = self._whole_zoom(), True
        self._corner = QRectF(self.rect()).center() - self.picture_rect.center() * self.zoom
        self.update()

    def _whole_zoom(self) -> float:
        rect = self.picture_rect
        return 0.97 * min(self.width() / rect.width(), self.height() / rect.height())

    def _zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        about, least = QRectF(self.rect()).center() if about is None else about, self._whole_zoom()
        zoom = max(min(self.zoom * factor, _CLOSEST), least)
        if zoom == least:
            self.show_whole()
        else:
            self._corner, self.zoom = about - (about - self._corner) * (zoom / self.zoom), zoom
            self._pan(QPointF())

    def _pan(self, by: QPointF) -> None:
        """Moves the picture, but never off the middle of the widget."""
        corner, size = self._corner + by, self.picture_rect.size() * self.zoom
        x, y = self.width() / 2, self.height() / 2
        self._corner = QPointF(
            min(max(corner.x(), x - size.width()), x), min(max(corner.y(), y - size.height()), y)
        )
        self._is_whole = False
        self.update()

    def _in_picture(self, event: QMouseEvent) -> QPointF:
        return (event.position() - self._corner) / self.zoom

    def grab_at(self, point: QPointF) -> bool:
        """Says whether a drag with the left button from this point goes to `drag_to`."""
        return False

    def drag_to(self, point: QPointF) -> None:
        """Follows a drag that `grab_at` took."""

    def paint_marks(self, painter: QPainter) -> None:
        """Paints over the picture, in the widget's own pixels."""

    def sizeHint(self) -> QSize:
        return QSize(900, 640)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours().sunken))
            if self.scan is None:
                set_lettering(painter, fonts.sans(scaled(15)), colours().ink)
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(60, 0, -60, 0), flags, self._message)
                return
            painter.setTransform(transform := self.turn * self.to_widget)
            self.scan.paint(painter, transform.inverted()[0].mapRect(QRectF(self.rect())))
            painter.resetTransform()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint_marks(painter)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._tools.adjustSize()
        self._tools.move(self.width() - 10 - self._tools.width(), 10)
        if self._is_whole:
            self.show_whole()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if (travel := self._scroll_reader.pan(event)) is not None:
            self._pan(travel)
        else:
            self._zoom_by(_STEP ** (event.angleDelta().y() / NOTCH), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = self._last = event.position()
        is_left = event.button() == Qt.MouseButton.LeftButton and self.scan is not None
        self._dragging, self._holding = False, is_left and self.grab_at(self._in_picture(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._dragging |= (event.position() - self._pressed_at).manhattanLength() > 5
        if self._dragging and self._holding:
            self.drag_to(self._in_picture(event))
        elif self._dragging:
            self._pan(event.position() - self._last)
            self._last = event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        is_click = event.button() == Qt.MouseButton.LeftButton and not self._dragging
        if is_click and self.scan and self.picture_rect.contains(point := self._in_picture(event)):
            self.clicked.emit(point)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS:
            self._pan(QPointF(*_ARROWS[event.key()]) * _KEY_PAN)
        elif event.key() in _ZOOMS:
            self._zoom_by(_ZOOMS[event.key()])
        elif event.key() == Qt.Key.Key_0:
            self.show_whole()
        elif event.key() == Qt.Key.Key_Space and self.scan:
            self.clicked.emit((QRectF(self.rect()).center() - self._corner) / self.zoom)
        else:
            super().keyPressEvent(event)
