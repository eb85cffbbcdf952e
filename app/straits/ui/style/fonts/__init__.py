"""Provides the fonts that ship with the program. A QGuiApplication must exist first.

Sizes are in pixels, or in map units under a painter's transform. Qt rounds a font to a whole size;
`lettering` gives outlines at any size.
"""

from functools import cache, lru_cache
from pathlib import Path

from PySide6.QtGui import QFont, QFontDatabase, QPainterPath, QTransform

_MASTER_SIZE = 200


def serif(size: float, bold: bool = False, italic: bool = False) -> QFont:
    """Returns the font for the map and for titles."""
    return _font("Straits Serif", size, bold, italic)


def sans(size: float, bold: bool = False) -> QFont:
    """Returns the font for the interface."""
    return _font("Straits Sans", size, bold)


def narrow(size: float, bold: bool = False) -> QFont:
    """Returns the font for counters and figures."""
    return _font("Straits Narrow", size, bold)


def lettering(text: str, font: QFont, size: float) -> QPainterPath:
    """Returns the outline of `text` at exactly `size`, its baseline starting at the origin."""
    master = QFont(font)
    master.setPixelSize(_MASTER_SIZE)
    scale = size / _MASTER_SIZE
    return QTransform.fromScale(scale, scale).map(_outline(text, master))


@lru_cache(maxsize=256)
def _outline(text: str, font: QFont) -> QPainterPath:
    """Caches a word's outline, since Qt's varies very slightly with what it has drawn before."""
    path = QPainterPath()
    path.addText(0, 0, font, text)
    return path


def _font(family: str, size: float, bold: bool, italic: bool = False) -> QFont:
    return QFont(_shared_font(family, max(1, round(size)), bold, italic))


@lru_cache(maxsize=256)
def _shared_font(family: str, size: int, bold: bool, italic: bool) -> QFont:
    _install()
    font = QFont(family)
    font.setPixelSize(size)
    font.setBold(bold)
    font.setItalic(italic)
    # Hinted glyphs change width with the zoom.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return font


@cache
def _install() -> None:
    for file in sorted(Path(__file__).parent.glob("*.[ot]tf")):
        QFontDatabase.addApplicationFont(str(file))
