"""The shipped scenarios' pictures, kept between runs so that launch need not draw a map."""

import contextlib
import sys
from functools import cache
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path
from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QImage, QImageWriter

from straits.files import disk, shipped
from straits.files.errors import FileError

_LABEL = "drawn-for"
_QUICK = 80
"""As a PNG's quality, this packs it lightly."""


def find(scenario: str, room: QSize) -> QImage | None:
    image = QImage(str(_path(scenario)))
    return image if image.text(_LABEL) == _label(room) else None


def keep(scenario: str, room: QSize, image: QImage) -> None:
    """If it cannot be kept, it is drawn again next time."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QImageWriter(buffer, b"png")
    writer.setText(_LABEL, _label(room))
    writer.setQuality(_QUICK)
    if writer.write(image):
        with contextlib.suppress(FileError):
            disk.write(_path(scenario), bytes(buffer.data().data()), make_folder=True)


def _path(scenario: str) -> Path:
    return user_cache_path("straits", appauthor=False) / f"{scenario.replace('/', '-')}.png"


def _label(room: QSize) -> str:
    return f"{room.width()}x{room.height()} {_edition()}"


@cache
def _edition() -> str:
    """Changes with the program, the data and the code that draws."""
    ui = Path(__file__).parents[1]
    files = [Path(sys.executable)]
    files += (path for name in ("maps", "counters") for path in shipped.folder(name).rglob("*.*"))
    files += (path for name in ("art", "counters", "start") for path in (ui / name).rglob("*.py"))
    times = sorted(path.stat().st_mtime_ns for path in files if path.exists())
    return sha256(str(times).encode()).hexdigest()
