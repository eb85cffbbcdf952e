"""Makes labels, buttons and tooltips that show any text as it is, never as markup."""

import sys
from collections.abc import Callable
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QFrame, QLabel, QPushButton, QWidget

from straits.ui.widgets.layouts import StyledFrame


def label(text: str = "", kind: str = "body", *, wrap: bool = True) -> QLabel:
    """Returns a label whose `kind` picks its lettering in style.qss."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("kind", kind)
    return made


def caption(text: str) -> QLabel:
    return label(text.upper(), "caption", wrap=False)


def button(text: str, pressed: Callable[[], object], kind: str = "plain") -> QPushButton:
    made = KeyButton(escape_ampersands(text))
    made.setProperty("kind", kind)
    made.clicked.connect(lambda: pressed())
    return made


def action_button(text: str, action: QAction, kind: str = "plain") -> QPushButton:
    made = button(text, action.trigger, kind)
    made.setEnabled(action.isEnabled())
    action.enabledChanged.connect(made.setEnabled)
    return made


class KeyButton(QPushButton):
    """Answers Enter as well as Space, and leaves the keyboard with the map when clicked."""

    def __init__(self, text: str = "") -> None:
        super().__init__(text, autoDefault=True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)


def separator() -> QFrame:
    line = StyledFrame("separator")
    line.setFixedHeight(1)
    return line


def set_kind(widget: QWidget, kind: str) -> None:
    """Changes a widget's kind, and restyles it, since the style sheet does not notice."""
    if widget.property("kind") != kind:
        widget.setProperty("kind", kind)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)


def escape_ampersands(text: str) -> str:
    """Escapes text for a button or a menu, where an ampersand would mark a shortcut."""
    return text.replace("&", "&&")


def hide_tip() -> None:
    """Hides the tooltip at once, where `QToolTip.hideText` would let it linger."""
    for widget in QApplication.topLevelWidgets():
        if widget.windowType() == Qt.WindowType.ToolTip:
            widget.hide()


def tip(*lines: str) -> str:
    """Returns a tooltip, always as escaped markup, since Qt would guess whether it is markup."""
    text = "<br>".join(escape(line) for line in lines if line)
    return f"<qt>{text}</qt>" if text else ""


def with_key_names(text: str) -> str:
    """Names the keys in a text as this system's keyboard does. Qt's Ctrl is Cmd on macOS."""
    return text.replace("Ctrl", "Cmd") if sys.platform == "darwin" else text
