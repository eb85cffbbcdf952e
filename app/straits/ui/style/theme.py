"""Defines the window's light and dark colours, and applies them with the style sheet."""

import re
from dataclasses import asdict, dataclass
from importlib.resources import files
from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from straits.ui.style import fonts
from straits.ui.style.text_size import NORMAL, scaled, set_text_size

APPEARANCES = {"system": "Follow the &system", "light": "&Light", "dark": "&Dark"}
_TEXT_LENGTHS = re.compile(r"((?:font-size|min-height|max-height): )(\d+)px")
"""Finds the lengths in the style sheet that follow the size of text."""


@dataclass(frozen=True)
class ColourScheme:
    """Holds one appearance's colours, which style.qss refers to by name."""

    paper: str
    raised: str
    sunken: str
    line: str
    ink: str
    quiet: str
    faint: str
    """The colour of disabled text."""
    accent: str
    """The colour of links and headings."""
    chosen: str
    """The background of whatever is selected."""
    warning: str
    warning_paper: str
    bar: str
    """The bars that frame the map are dark in both appearances."""
    bar_deep: str
    bar_raised: str
    bar_line: str
    bar_ink: str = "#f4ecd8"
    bar_quiet: str = "#b4bdbb"
    brass: str = "#d9ae55"
    brass_bright: str = "#ebc671"
    brass_ink: str = "#231c0d"


LIGHT = ColourScheme(
    paper="#f2ebda",
    raised="#fbf7ec",
    sunken="#e6dcc4",
    line="#cdbf9f",
    ink="#26292b",
    quiet="#675f50",
    faint="#8f8672",
    accent="#8c2f21",
    chosen="#ecd9a2",
    warning="#8c2f21",
    warning_paper="#fcf0dc",
    bar="#22343d",
    bar_deep="#18262d",
    bar_raised="#31474f",
    bar_line="#4c626a",
)
DARK = ColourScheme(
    paper="#1e262a",
    raised="#29343a",
    sunken="#171e21",
    line="#3f4d53",
    ink="#e9e2d0",
    quiet="#b0b6af",
    faint="#7f8b8d",
    accent="#e0b765",
    chosen="#4c4125",
    warning="#f0a070",
    warning_paper="#3a2a22",
    bar="#151e23",
    bar_deep="#0e1519",
    bar_raised="#253239",
    bar_line="#3f4f56",
)


def colours() -> ColourScheme:
    """Returns the colours in use, for widgets that paint themselves."""
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


def ink_on(fill: QColor) -> QColor:
    """Returns a dark or a light text colour, whichever reads better on `fill`."""
    brightness = 0.299 * fill.redF() + 0.587 * fill.greenF() + 0.114 * fill.blueF()
    return QColor(LIGHT.brass_ink if brightness > 0.55 else "#fffaf0")


def apply(appearance: str, text_size: int = NORMAL) -> None:
    """Styles the whole application in one of `APPEARANCES`, with text of a size in per cent."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    if appearance == "system":
        dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    else:
        dark = appearance == "dark"
    scheme = DARK if dark else LIGHT
    template = Template(files(__package__).joinpath("style.qss").read_text(encoding="utf-8"))
    here = Path(__file__).parent.as_posix()
    sheet = template.substitute(
        asdict(scheme), serif=fonts.serif(14).family(), sans=fonts.sans(14).family(), here=here
    )
    set_text_size(text_size)
    sheet = _TEXT_LENGTHS.sub(lambda found: f"{found[1]}{scaled(int(found[2]))}px", sheet)
    if sheet == app.styleSheet():
        return
    if not app.styleSheet():
        app.setStyle("Fusion")
    app.setFont(fonts.sans(scaled(14)))
    app.setPalette(_palette(scheme))
    app.setStyleSheet(sheet)


def _palette(scheme: ColourScheme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(scheme.raised), QColor(scheme.paper))
    for colour, roles in (
        (scheme.ink, (role.WindowText, role.Text, role.ButtonText, role.HighlightedText)),
        (scheme.raised, (role.Base,)),
        (scheme.paper, (role.AlternateBase,)),
        (scheme.quiet, (role.PlaceholderText,)),
        (scheme.chosen, (role.Highlight,)),
        (scheme.accent, (role.Link, role.LinkVisited, role.Accent)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    return palette
