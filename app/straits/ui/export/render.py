"""Draws a map or a position as an image or a file, with no screen."""

import base64
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QImageWriter, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from straits.control.screen import MapRecap
from straits.files import disk
from straits.files.errors import FileError, printable
from straits.files.notes import Note
from straits.hexmap import Board
from straits.registry import GAMES
from straits.rules.engine.views import View
from straits.ui.drawing.map.map_art import MapArt
from straits.ui.drawing.map.night import darken
from straits.ui.drawing.primitives import saved
from straits.ui.map_view.areas import area_op
from straits.ui.map_view.arrows import ArrowItem
from straits.ui.map_view.battle_marks import burst_drawings
from straits.ui.map_view.note_marks import note_areas, note_arrows
from straits.ui.map_view.place_labels import name_size, place_labels
from straits.ui.map_view.placed_drawings import extent, marker_drawings
from straits.ui.map_view.scene import ShownUnits
from straits.ui.map_view.stacks import stack_up

_PNG_SCALE = 1.5
_PNG_LONGEST = 8000
_OWN_SCALE = 2
_PDF_POINTS = 0.75
"""Points to a map unit, which makes a counter of 48 units half an inch."""
_TERRAIN = 1.25
"""Pixels to a map unit, for the terrain in an SVG or PDF."""
_MARGINS = QMarginsF(50, 40, 50, 40)
_JPEG_QUALITY = 80
_DETAIL = 2.0
"""A scale at which everything shows."""

_NO_RECAP = MapRecap()
_Embed = Callable[[QImage], QImage]


def render(
    board: Board, out: Path, view: View | None = None, game: str = "", scan_opacity: float = 1.0
) -> None:
    """Writes a map, with any view of a `game` on it, as PNG, SVG or PDF by the suffix of `out`."""
    write = _FORMATS.get(out.suffix.lower())
    if write is None:
        raise FileError(out, "", "a picture's name must end in .png, .svg or .pdf")
    start_qt()
    shown = GAMES.get(GAMES[game].guest if view and view.guest is not None else game)
    if view and shown and (paint := shown.load(shown.position_picture)):
        disk.write(out, write(_OwnPicture(shown.title, paint, view)))
    elif board.hexes:
        disk.write(out, write(_Map(board, view, scan_opacity)))
    else:
        raise FileError(out, "", "this game has no map or picture to draw.")


def picture(
    board: Board,
    view: View | None,
    size: QSize,
    around: Sequence[str] = (),
    recap: MapRecap = _NO_RECAP,
    notes: Sequence[Note] = (),
    closest: float = 1.1,
    whole: bool = False,
    wait: bool = False,
) -> QImage:
    """Returns an image filled by the map round the hexes `around`, or else round the units.

    With `whole` they all show, even if the map then leaves a margin. Unless it may `wait`, a large
    scan shows only if it is decoded already.
    """
    start_qt()
    art = _art_of(board).with_scans(wait=wait)
    sheet = art.rect
    hexes = around or [unit.hex for unit in (view.units if view else ()) if unit.hex]
    wanted = extent(board, hexes)
    wanted = sheet if wanted.isNull() else wanted + _MARGINS
    scale = min(size.width() / wanted.width(), size.height() / wanted.height(), closest)
    if not whole:
        scale = max(scale, size.width() / sheet.width(), size.height() / sheet.height())
    span = QSizeF(size) / scale
    corner = QPointF(
        _centred_edge(wanted.center().x(), span.width(), sheet.width()),
        _centred_edge(wanted.center().y(), span.height(), sheet.height()),
    )
    return _image(board, art, view, QRectF(corner, span), scale, recap, notes)


def _centred_edge(middle: float, length: float, room: float) -> float:
    """Returns where a length begins, round `middle` but inside the room, or else centred on it."""
    return min(max(middle - length / 2, 0), room - length) if length < room else (room - length) / 2


def own_picture(game: str, view: View) -> QImage | None:
    """Returns a position as its game paints it, if the game does."""
    paint = GAMES[game].load(GAMES[game].position_picture)
    return _OwnPicture(GAMES[game].title, paint, view).image() if paint else None


_art_of = lru_cache(maxsize=1)(MapArt)


def start_qt() -> None:
    # A QApplication, so that a program which renders first may still open a window of widgets.
    if QApplication.instance() is None:
        # On Windows the offscreen platform sees none of the system's fonts.
        QApplication(["straits", "-platform", "windows" if os.name == "nt" else "offscreen"])


def rasterise(art: MapArt, area: QRectF, density: float) -> QImage:
    """Paints `area` into an image, at about `density` pixels to the map unit."""
    image = QImage((area.size() * density).toSize(), QImage.Format.Format_RGB32)
    image.fill(art.surround)
    with QPainter(image) as painter:
        painter.scale(density, density)
        painter.translate(-area.topLeft())
        art.paint_clipped(painter, area, density)
    return image


def paint_flattened(
    painter: QPainter, art: MapArt, area: QRectF, density: float, embed: _Embed = lambda it: it
) -> None:
    """Paints `area` for a vector file: terrain as an image, under sharp lines and names.

    As curves, the trees and hills alone come to many megabytes. Each image passes through `embed`,
    which may put another in its place.
    """
    painter.fillRect(area, art.surround)
    for frame, terrain, lines in art.split_by_grid():
        shown = frame & area
        if min(shown.width(), shown.height()) * density >= 1:
            image = rasterise(terrain, shown, density)
            size = image.size().toSizeF() / density
            painter.drawImage(QRectF(shown.topLeft(), size), embed(image))
        lines.paint_clipped(painter, area, _DETAIL)


def _paint_units(
    painter: QPainter,
    board: Board,
    view: View,
    area: QRectF,
    scale: float,
    recap: MapRecap = _NO_RECAP,
    notes: Sequence[Note] = (),
) -> None:
    with saved(painter):
        for shading in filter(None, (area_op(board, each) for each in note_areas(notes))):
            shading.draw(painter)
    stacks = stack_up(board, view.units, moved=recap.moved)
    for placed in *marker_drawings(board, view.markers, view.sides), *burst_drawings(board, recap):
        placed.paint(painter)
    for trail in recap.trails:
        ArrowItem(board, trail).paint(painter, None)
    names = place_labels(board, stacks, view.markers, name_size(scale))
    standing = [stack.area for stack in stacks] + [name.area for name in names]
    for placed in *(stack.placed for stack in stacks), *names:
        placed.paint(painter)
    for arrow in note_arrows(notes):
        ArrowItem(board, arrow).paint(painter, None)
    shown = ShownUnits(sides=view.sides, recap=recap, notes=tuple(notes))
    for placed in shown.callouts(board, standing, 1 / scale, area):
        placed.paint(painter)


def _image(
    board: Board,
    art: MapArt,
    view: View | None,
    area: QRectF,
    scale: float,
    recap: MapRecap = _NO_RECAP,
    notes: Sequence[Note] = (),
) -> QImage:
    image = rasterise(art, area, scale)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        painter.translate(-area.topLeft())
        if view:
            if view.is_night(view.turn):
                darken(painter, area & art.rect)
            _paint_units(painter, board, view, area, scale, recap, notes)
    return image


class _Map:
    """A map with any units on it, to be written to a file."""

    def __init__(self, board: Board, view: View | None, scan_opacity: float) -> None:
        self._board, self._view, self._art = board, view, MapArt(board).with_scans(scan_opacity)
        self.title, self.rect = board.spec.title, self._art.rect

    def image(self) -> QImage:
        return _image(self._board, self._art, self._view, self.rect, self._density(_PNG_SCALE))

    def paint(self, painter: QPainter, embed: _Embed) -> None:
        paint_flattened(painter, self._art, self.rect, self._density(_TERRAIN), embed)
        if self._view:
            _paint_units(painter, self._board, self._view, self.rect, _DETAIL)

    def _density(self, wanted: float) -> float:
        return min(wanted, _PNG_LONGEST / max(self.rect.width(), self.rect.height()))


class _OwnPicture:
    """A position that its game paints for itself."""

    rect = QRectF(0, 0, 1400, 860)

    def __init__(
        self, title: str, paint: Callable[[QPainter, QRectF, View], None], view: View
    ) -> None:
        self.title, self._paint, self._view = title, paint, view

    def image(self) -> QImage:
        image = QImage((self.rect.size() * _OWN_SCALE).toSize(), QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(_OWN_SCALE, _OWN_SCALE)
            self._paint(painter, self.rect, self._view)
        return image

    def paint(self, painter: QPainter, embed: _Embed) -> None:
        # As curves, a PDF loses its soft clouds and an SVG its fonts.
        painter.drawImage(self.rect, embed(self.image()))


def encoded(image: QImage, format: bytes, quality: int = -1) -> bytes:
    writer = QImageWriter(buffer := QBuffer(), format)
    writer.setQuality(quality)
    writer.write(image)
    return bytes(buffer.data().data())


def _png(subject: _Map | _OwnPicture) -> bytes:
    return encoded(subject.image(), b"png")


def _svg(subject: _Map | _OwnPicture) -> bytes:
    def embed(image: QImage) -> QImage:
        """Gives Qt, which would embed a PNG, a dot that is later replaced by a JPEG."""
        jpegs.append(encoded(image, b"jpeg", _JPEG_QUALITY))
        return image.copy(0, 0, 1, 1)

    jpegs: list[bytes] = []
    svg, size = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11), subject.rect.size()
    svg.setOutputDevice(draft := QBuffer())
    svg.setTitle(printable(subject.title))
    svg.setDescription("Drawn by Straits")
    svg.setResolution(96)
    svg.setSize(size.toSize())
    svg.setViewBox(QRectF(QPointF(), size))
    with QPainter(svg) as painter:
        subject.paint(painter, embed)
    return shrink_svg(bytes(draft.data().data()).decode(), jpegs).encode()


def pdf_writer(buffer: QBuffer, title: str, dots_an_inch: int) -> QPdfWriter:
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(buffer)
    pdf.setTitle(title)
    pdf.setCreator("Straits")
    pdf.setResolution(dots_an_inch)
    return pdf


def _pdf(subject: _Map | _OwnPicture) -> bytes:
    pdf = pdf_writer(buffer := QBuffer(), subject.title, round(72 / _PDF_POINTS * 2))
    exactly = QPageSize.SizeMatchPolicy.ExactMatch
    pdf.setPageSize(QPageSize(subject.rect.size() * _PDF_POINTS, QPageSize.Unit.Point, "", exactly))
    pdf.setPageMargins(QMarginsF())
    with QPainter(pdf) as painter:
        painter.scale(2, 2)
        subject.paint(painter, lambda image: image)
    return bytes(buffer.data().data())


_FORMATS = {".png": _png, ".svg": _svg, ".pdf": _pdf}

_IMAGE = re.compile(r'(<image [^<>]*href=")(data:image/png[^"]*)')
_PATH = re.compile(r'<path vector-effect="none" fill-rule="(\w+)" d="([^"]*)"/>')


def shrink_svg(svg: str, jpegs: Iterable[bytes]) -> str:
    """Shrinks an SVG, and puts `jpegs` in the places of its images."""
    # Qt opens a group at each change of pen, whether or not it draws with it.
    svg = re.sub(r"<g [^<>]*>\s*</g>\s*", "", svg)
    svg = re.sub(r"<g [^<>]*>(?!\s*<text)", _without_font, svg)
    svg = svg.replace('font-family="Straits Sans"', 'font-family="Straits Sans, sans-serif"')
    links = (f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}" for jpeg in jpegs)
    # Any further images are counters' pictures, which are drawn last and stay as they are.
    return re.sub(_IMAGE, lambda found: found[1] + next(links, found[2]), _shared(svg))


def _without_font(group: re.Match[str]) -> str:
    return re.sub(r'\s*font-[a-z]+="[^"]*"', "", group[0])


def _shared(svg: str) -> str:
    """Writes each path once, to a hundredth of a unit: a name and its halo are one outline."""
    uses = Counter(found[0] for found in _PATH.finditer(svg))
    ids: dict[str, str] = {}

    def shorten(found: re.Match[str]) -> str:
        if found[0] in ids:
            return f'<use xlink:href="#{ids[found[0]]}"/>'
        points = re.sub(r"-?\d+\.\d{3,}(e-\d+)?", lambda n: f"{round(float(n[0]), 2):g}", found[2])
        name = ""
        if uses[found[0]] > 1:
            ids[found[0]] = f"p{len(ids)}"
            name = f' id="{ids[found[0]]}"'
        return f'<path{name} fill-rule="{found[1]}" d="{points}"/>'

    return _PATH.sub(shorten, svg)
