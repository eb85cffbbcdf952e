"""Provides the bar below the map in a game by mail."""

from pathlib import Path

from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl, Signal
from PySide6.QtGui import QAction, QDesktopServices, QDrag, QMouseEvent, QTextCursor
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu, QPlainTextEdit

from straits.control.screen import MailStatus
from straits.files import limits
from straits.ui.style.text_size import set_scaled_height, set_scaled_least_width
from straits.ui.widgets.layouts import StyledFrame, column, container, named, row
from straits.ui.widgets.plain_text import KeyButton, action_button, button, set_kind, tip

_HEIGHT = 78
_CONSENT_TITLES = {
    "suggestions": "Agree to &suggestions",
    "referee": "Agree to &referee mode",
    "draw": "Offer a &draw",
}


class MailBar(StyledFrame):
    """Shows the players' messages and the file to send, and takes the next message."""

    draft_changed = Signal(str)
    add_asked = Signal()
    consent_toggled = Signal(str)
    write_asked = Signal()
    folder_asked = Signal()
    folder_cleared = Signal()

    def __init__(self, standing_orders: QAction) -> None:
        super().__init__("bottom-panel", "Mail")
        set_scaled_height(self, _HEIGHT)
        self._status: MailStatus | None = None
        self.conversation = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        named(self.conversation, "Messages").setPlaceholderText("There are no messages yet.")
        self.draft = named(QLineEdit(maxLength=limits.MESSAGE.maximum), "Your message")
        self.draft.textEdited.connect(self.draft_changed)
        self.draft.textChanged.connect(self._enable_adding)
        self.add = button("Add to the file", self.add_asked.emit)
        self.draft.returnPressed.connect(self.add.click)
        self.file = FileButton()
        self.orders = action_button("Standing orders", standing_orders)
        self.more = KeyButton("More")
        self.more.setAccessibleName("More about this game by mail")
        self.more.setMenu(self._menu())
        writing = row(self.draft, self.add, gap=6, grow=self.draft)
        tools = row(self.file, self.orders, self.more, gap=6, grow=self.file)
        right = container(column(writing, tools, gap=4))
        set_scaled_least_width(right, 470)
        self.setLayout(
            row(self.conversation, right, gap=10, margins=(8, 5, 8, 5), grow=self.conversation)
        )

    def _menu(self) -> QMenu:
        menu = QMenu(self)
        self.copy = menu.addAction("&Copy the file", self.file.copy)
        self.write_again = menu.addAction("&Write the file again", self.write_asked.emit)
        menu.addSeparator()
        self.choose_folder = menu.addAction("Choose a shared &folder…", self.folder_asked.emit)
        self.clear_folder = menu.addAction(
            "S&top using the shared folder", self.folder_cleared.emit
        )
        menu.addSeparator()
        self.consents = {name: menu.addAction(title) for name, title in _CONSENT_TITLES.items()}
        for name, action in self.consents.items():
            action.setCheckable(True)
            action.triggered.connect(lambda _=False, name=name: self.consent_toggled.emit(name))
        return menu

    def present(self, status: MailStatus) -> None:
        before, self._status = self._status, status
        if status == before:
            return
        if before is None or status.lines != before.lines:
            self.conversation.setPlainText("\n".join(status.lines))
            self.conversation.moveCursor(QTextCursor.MoveOperation.End)
        if status.draft != self.draft.text():
            self.draft.setText(status.draft)
        goes_with = "your next file" if status.waiting and status.folder else "your file"
        self.draft.setPlaceholderText(f"A message to go with {goes_with}")
        self._enable_adding()
        self.file.present(status)
        self.copy.setEnabled(status.file is not None)
        self.write_again.setEnabled(status.waiting)
        self.clear_folder.setEnabled(bool(status.folder))
        for name, action in self.consents.items():
            action.setChecked(name in status.consents)

    def _enable_adding(self) -> None:
        # A file in a shared folder may have been opened already.
        unsent = self._status and self._status.file and not self._status.folder
        self.add.setEnabled(bool(unsent and self.draft.text()))


class FileButton(KeyButton):
    """Stands for the file to send. It can be dragged out, and a click opens its folder."""

    def __init__(self) -> None:
        super().__init__()
        self.path: Path | None = None
        self._pressed_at = QPoint()
        self.clicked.connect(self._open_folder)

    def present(self, status: MailStatus) -> None:
        self.path = status.file
        self.setEnabled(self.path is not None)
        set_kind(self, "primary" if self.path and not status.folder else "plain")
        if status.folder:
            self.setText("In the shared folder" if self.path else "By shared folder")
        else:
            self.setText("Drag this file to send it" if self.path else "No file to send")
        where = str(self.path or status.folder)
        self.setToolTip(tip(where, "Click to open its folder.") if self.path else tip(where))

    def mime_data(self) -> QMimeData:
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(self.path.absolute())] if self.path else [])
        return data

    def copy(self) -> None:
        QApplication.clipboard().setMimeData(self.mime_data())

    def _open_folder(self) -> None:
        if self.path:
            QDesktopServices.openUrl(QUrl.fromLocalFile(self.path.absolute().parent))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position().toPoint()
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        moved = (event.position().toPoint() - self._pressed_at).manhattanLength()
        if not self.isDown() or moved < QApplication.startDragDistance():
            super().mouseMoveEvent(event)
            return
        self.setDown(False)
        drag = QDrag(self)
        drag.setMimeData(self.mime_data())
        drag.setPixmap(self.grab())
        drag.exec(Qt.DropAction.CopyAction)
