"""Asks how a game by mail is to begin."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QLineEdit, QWidget

from straits.files import limits
from straits.rules.engine.views import SideInfo
from straits.ui.style.text_size import scaled
from straits.ui.widgets import dialogs
from straits.ui.widgets.inputs import ToggleSwitch
from straits.ui.widgets.layouts import column, named, row
from straits.ui.widgets.plain_text import button, caption, label

_BY_HAND = "You send each file yourself, by mail or chat."
_TRUST = (
    "Each copy checks the other’s moves and dice. But with no neutral referee, someone who "
    "alters the program or restores a backup can peek, or try a turn again."
)


class InvitationDialog(QDialog):
    """Takes the inviter's side, any shared folder and a message."""

    def __init__(self, parent: QWidget, title: str, sides: Sequence[SideInfo]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Play by mail")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(scaled(520))
        self.folder = ""
        self.side = named(QComboBox(), "Your side")
        for side in sides:
            self.side.addItem(side.name, side.id)
        self._where = label(_BY_HAND, "quiet")
        self.choose = button("Use a shared folder…", self._choose_folder)
        self.message = named(QLineEdit(maxLength=limits.MESSAGE.maximum), "Message")
        self.message.setPlaceholderText("A message to go with the invitation")
        self.suggestions = ToggleSwitch("Allow suggestions, if your friend agrees too", False)
        self.invite = button("Write the invitation", self.accept, "primary")
        self.invite.setDefault(True)
        parts = (
            label(title, "heading"),
            *(8, caption("You play"), self.side),
            *(8, caption("The files"), row(self._where, self.choose, gap=12, grow=self._where)),
            *(8, self.message, 4, self.suggestions, 8, label(_TRUST, "quiet")),
            *(12, row(None, button("Cancel", self.reject), self.invite, gap=8)),
        )
        self.setLayout(column(*parts, gap=4, margins=24))

    def _choose_folder(self) -> None:
        folder = dialogs.shared_folder(self, Path(self.folder or Path.home()))
        self.folder = str(folder or "")
        shared = f"Both copies write to “{folder.name}”, and watch it." if folder else _BY_HAND
        self._where.setText(shared)
