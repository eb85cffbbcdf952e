"""Shows the Help menu's dialogs: the mouse and keys, About, and the licences."""

from collections.abc import Sequence
from importlib.resources import files

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QTabWidget, QWidget

from straits.control.screen import CardBlock, Facts, Text
from straits.files import shipped
from straits.registry import GAMES
from straits.ui.panels.blocks import CardWidgetList
from straits.ui.style import fonts
from straits.ui.style.text_size import scaled
from straits.ui.widgets.layouts import column, container, row, scroll_area
from straits.ui.widgets.plain_text import button, label, with_key_names
from straits.version import VERSION

MOUSE = (
    ("Choose a stack, then where it goes", "Click each"),
    ("Move a stack at one stroke", "Drag it"),
    ("Attack at one stroke", "Drag onto the enemy"),
    ("Add to the choice, or set a waypoint", "Shift+click"),
    ("Move a ship to another force", "Ships, then drag it"),
    ("Let go of the choice", "Right click"),
    ("Pan", "Drag the map, or two fingers"),
    ("Zoom", "Wheel or pinch"),
)
KEYS = (
    ("Move the hex cursor", "Arrows"),
    ("Click the hex under it", "Enter or Space"),
    ("Nearest unit that can act", "N"),
    ("Play a card from the hand", "1 to 9"),
    ("Suggest a move", "S"),
    ("Press the main, gold button", "Ctrl+Enter"),
    ("Let go of the choice; back to the map", "Escape"),
    ("Next button", "Tab"),
    ("Next panel", "F6"),
    ("Undo; redo", "Ctrl+Z; Ctrl+Y"),
    ("Show the last turn; play it again", "L; R"),
    ("Supply; zones of control; air range", "U; Z; A"),
    ("Notes and drawings; standing orders", "D; O"),
    ("Zoom in, out, whole map", "+  −  0"),
    ("Hide counters; minimap; fade a scan", "H; M; B"),
    ("Rule for this step; tables", "F1; F2"),
    ("Inspect; find", "I; Ctrl+G"),
    ("In the editor: place; back to the tray", "P; Delete"),
    ("In a replay: step; phase; play", "Comma, full stop; [ ]; K"),
)
CREDITS = (
    ("GSHHG shorelines", "Paul Wessel and Walter H. F. Smith, LGPL 3"),
    ("Places", "GeoNames, CC BY 4.0"),
    ("Borders", "Natural Earth, public domain"),
    ("Heights", "NASA SRTM30, public domain"),
    ("Linux Libertine", "Philipp H. Poll, SIL Open Font License"),
    ("Lato", "Łukasz Dziedzic, SIL Open Font License"),
    ("Roboto Condensed", "Google, Apache License 2.0"),
    ("Qt and PySide6", "© The Qt Company Ltd. and others, LGPL 3"),
    ("GEOS", "© Vivid Solutions, Refractions Research and others, LGPL 2.1"),
)


def show_keys(parent: QWidget) -> QDialog:
    keys = tuple((action, with_key_names(key)) for action, key in KEYS)
    blocks = Text("Mouse", "heading"), Facts(MOUSE), Text("Keys", "heading"), Facts(keys)
    return _dialog(parent, "Mouse and keys", "Mouse and keys", blocks)


def show_about(parent: QWidget) -> QDialog:
    blocks: list[CardBlock] = [
        Text("Table, rulebook and referee for hex wargames of the war in Asia, 1941–44."),
        Text(f"Version {VERSION}. Free software under the MIT licence.", "quiet"),
        Text("Credits", "heading"),
        Text(" ".join(game.credit for game in GAMES.values())),
        Text("The maps, counters, cards and base rules are our own, not the printed games’."),
        Facts(CREDITS),
    ]
    licences = button("Licences", lambda: show_licences(licences.window()))
    return _dialog(parent, "About Straits", "Straits", blocks, licences)


def show_licences(parent: QWidget) -> QDialog:
    dialog, tabs = QDialog(parent), QTabWidget()
    dialog.setWindowTitle("Licences")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for part, text in _licence_texts().items():
        tabs.addTab(QPlainTextEdit(text, readOnly=True, tabChangesFocus=True), part)
    close = row(None, button("Close", dialog.accept, "primary"))
    dialog.setLayout(column(tabs, close, gap=14, margins=24, grow=tabs))
    dialog.resize(scaled(640), 560)
    dialog.show()
    return dialog


def _licence_texts() -> dict[str, str]:
    from importlib import metadata  # Slow to import, and seldom needed.

    lgpl = shipped.lgpl_texts()
    geos = (file for file in metadata.files("shapely") or () if file.name == "LICENSE_GEOS")
    return {
        "Qt, PySide6 and GSHHG": "\n\n".join(file.read_text("utf-8") for file in lgpl),
        "GEOS": "".join(file.read_text("utf-8") for file in geos),
        "Fonts": "\n\n".join(
            files(fonts).joinpath(name).read_text("utf-8") for name in ("OFL.txt", "Apache-2.0.txt")
        ),
    }


def _dialog(
    parent: QWidget, title: str, heading: str, blocks: Sequence[CardBlock], *buttons: QWidget
) -> QDialog:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    text = CardWidgetList(gap=8)
    text.present(blocks)
    default = button("Close", dialog.accept, "primary")
    close = row(*buttons, None, default)
    words = container(column(label(heading, "title"), text, None, gap=6, margins=(24, 24, 24, 0)))
    close.setContentsMargins(24, 14, 24, 24)
    area = scroll_area(words)
    area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    dialog.setLayout(column(area, close, grow=area))
    default.setDefault(True)
    width = scaled(500)
    height = words.heightForWidth(width - 2) + close.sizeHint().height() + 4
    dialog.resize(width, min(height, round(0.9 * dialog.screen().availableSize().height())))
    dialog.show()
    return dialog
