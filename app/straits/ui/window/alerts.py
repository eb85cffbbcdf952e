"""Shows messages about the program itself below the page, until they are dismissed."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QPushButton, QWidget

from straits.ui.widgets.icons import WarningSign
from straits.ui.widgets.layouts import StyledFrame, column, discard, row
from straits.ui.widgets.plain_text import button, label


class Alert(StyledFrame):
    """One message. Its buttons have Alt keys, since a page keeps Tab to its own panels."""

    def __init__(self, text: str, details: str, warning: bool, opens: Path | None = None) -> None:
        super().__init__("notice" if warning else "card", "Warning" if warning else "Message")
        self.setAccessibleDescription(text)
        self.words = label(text)
        self.details = QPlainTextEdit(details, readOnly=True, tabChangesFocus=True)
        self.details.setAccessibleName("Details of the error")
        self.details.setFixedHeight(150)
        self.reveal = button("", self._reveal)
        _set_text(self.reveal, "Show &details")
        self.copy = button("", self._copy)
        _set_text(self.copy, "C&opy details")
        self.dismiss = button("", self.hide)
        _set_text(self.dismiss, "Dis&miss")
        sign = WarningSign()
        parts: list[QWidget] = [sign, self.words, self.reveal, self.copy, self.dismiss]
        if opens:
            self.open = button("", lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(opens)))
            _set_text(self.open, "&Open it")
            parts.insert(-1, self.open)
        line = row(*parts, gap=8, grow=self.words)
        self.setLayout(column(line, self.details, gap=6, margins=(14, 6, 8, 6)))
        self.details.hide()
        sign.setVisible(warning)
        for each in self.reveal, self.copy:
            each.setVisible(bool(details))

    def _reveal(self) -> None:
        self.details.setVisible(self.details.isHidden())
        _set_text(self.reveal, "Show &details" if self.details.isHidden() else "Hide &details")

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.details.toPlainText())
        _set_text(self.copy, "C&opied")


def _set_text(target: QPushButton, text: str) -> None:
    """Labels a button, and gives it its Alt key on macOS too, where Qt ignores the ampersand."""
    target.setText(text)
    target.setShortcut("Alt+" + text.partition("&")[2][0].upper())


class AlertList(QWidget):
    """Shows at most one message on each topic: a later one takes its place."""

    def __init__(self) -> None:
        super().__init__()
        self.shown: dict[str, Alert] = {}
        self._warned: set[str] = set()
        self._column = column(gap=4, margins=4)
        self.setLayout(self._column)
        self.hide()

    def warn(self, topic: str, text: str, details: str = "") -> None:
        self._warned.add(topic)
        self._show(topic, Alert(text, details, warning=True))

    def reassure(self, topic: str, text: str) -> None:
        """Says that something has worked, but only if it failed the last time."""
        if topic in self._warned:
            self._warned.remove(topic)
            self.tell(topic, text)

    def tell(self, topic: str, text: str, opens: Path | None = None) -> None:
        """Shows a message, with a button for any file that it `opens` in another program."""
        self._show(topic, Alert(text, "", False, opens))

    def forget(self, *topics: str) -> None:
        """Withdraws what was said on some topics, and forgets that they had failed."""
        for topic in topics:
            self._warned.discard(topic)
            self.withdraw(topic)

    def withdraw(self, topic: str) -> None:
        if alert := self.shown.pop(topic, None):
            discard(alert)
            self.setVisible(bool(self.shown))

    def _show(self, topic: str, alert: Alert) -> None:
        self.withdraw(topic)
        self.shown[topic] = alert
        alert.dismiss.clicked.connect(lambda: self.withdraw(topic))
        self._column.addWidget(alert)
        self.show()
