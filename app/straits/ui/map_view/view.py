"""Provides the map widget that the pages use."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QPoint, QPointF, QRectF, QSizeF, Signal
from PySide6.QtWidgets import QWidget

from straits.control.screen import Area, Arrow, Highlight, Screen
from straits.hexmap import Board
from straits.rules.engine.events import BATTLES, Event
from straits.rules.engine.views import Marker, SideInfo, UnitView
from straits.ui.drawing.map.map_art import MapArt
from straits.ui.drawing.scan_watcher import ScanWatcher
from straits.ui.map_view import stacks
from straits.ui.map_view.mouse_and_keys import InteractiveView
from straits.ui.map_view.placed_drawings import extent
from straits.ui.map_view.scene import MapScene, ShownUnits
from straits.ui.map_view.tile_cache import TileCache
from straits.ui.map_view.touch import TouchFilter

_FRAMED = 0.7, 1.5
"""The scales between which `frame` chooses; counters can be read at both."""
_WHOLE = 0, 0.5
_LEAST_AT_SEA = 0.4
_ACTION_MARGIN = 70.0


class SavedCamera(NamedTuple):
    """Holds the view of the map as one player left it."""

    centre: QPointF
    scale: float
    fitted: bool
    tiles: TileCache
    """Each player has their own, since the parts that are sharp at once tell where they looked."""


class MapView(InteractiveView):
    """Shows the board and the position that it is given, and reports the hexes that are used."""

    shown_changed = Signal()
    """The board or the units are different."""
    presented = Signal()
    """Anything on the map may be different."""
    scan_changed = Signal()
    """The board, or how its scans show, is different."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._hidden: frozenset[str] = frozenset()
        self._focus: tuple[str, ...] = ()
        self._news: tuple[Event, ...] = ()
        self.scan_opacity = 1.0
        self.scans = ScanWatcher(self)
        self.scans.finished.connect(self._show_scans)
        self.setAccessibleName("Map")
        TouchFilter(self, self._cancel_press)

    def set_board(self, board: Board) -> None:
        """Shows a board with nothing on it. One of the same size keeps the zoom and the pan."""
        old, self._focus, self._news = self.map_scene, (), ()
        if self.tiles is None or board is not self.board:
            self.scans.watch(board.scans.items())
            art = MapArt(board).with_scans(self.scan_opacity, wait=False)
            self._set_tiles(TileCache(art, self._hidden))
        assert self.tiles is not None
        self.map_scene = MapScene(board, self.zoom, self)
        self.map_scene.set_counters_visible(old.counters_visible)
        self._reset_input()
        self.setScene(self.map_scene)
        old.discard()
        if self.tiles.art.rect != self.zoom.map_rect:
            self.zoom.map_rect = self.tiles.art.rect
            self.fit()
        self.shown_changed.emit()
        self.presented.emit()
        self.scan_changed.emit()

    def set_scan_opacity(self, opacity: float) -> None:
        """Sets how strongly any scan shows over our drawing, from 0 to 1."""
        self.scan_opacity = opacity
        self._show_scans()

    def _show_scans(self) -> None:
        if self.tiles is not None:
            art = self.tiles.art.with_scans(self.scan_opacity, wait=False)
            self._set_tiles(TileCache(art, self._hidden))
        self.scan_changed.emit()

    def save_camera_and_clear(self) -> SavedCamera:
        """Clears the view for another player, and returns what `restore_camera` needs."""
        assert self.tiles is not None
        zoom = self.zoom
        self.tiles.shrink_to(zoom.visible)
        camera = SavedCamera(zoom.to_map(zoom.middle), zoom.scale, zoom.fitted, self.tiles)
        self._set_tiles(TileCache(self.tiles.art, self._hidden, like=self.tiles))
        self.set_board(self.board)
        self.setAccessibleDescription("")
        self.viewport().unsetCursor()
        self.fit()
        return camera

    def restore_camera(self, camera: SavedCamera) -> None:
        # The other player may have faded the scan, or it may have been decoded meanwhile.
        if self.tiles is None or camera.tiles.art is self.tiles.art:
            self._set_tiles(camera.tiles)
        if camera.fitted:
            self.fit()
        else:
            self.zoom.look_at(camera.centre, camera.scale)

    def present(self, screen: Screen) -> None:
        fresh = self.animated and screen.news is not self._news
        news, self._news = screen.news if fresh else (), screen.news
        if screen.focus != self._focus:
            self._focus = screen.focus
            self.reveal(screen.focus)
        view, marked = screen.view, (screen.ready, screen.selected, screen.spread, screen.recap)
        shown = ShownUnits(view.units, view.markers, view.sides, *marked, screen.notes)
        self.map_scene.pace = self.pace() or 1
        self.set_night(view.is_night(view.turn))
        self._show(shown, news, screen.highlights, screen.arrows, screen.areas)
        if battles := [event.hexes[0] for event in news if event.kind in BATTLES and event.hexes]:
            self.map_scene.flash(battles)

    def show_units(
        self,
        units: Iterable[UnitView],
        markers: Iterable[Marker] = (),
        sides: Iterable[SideInfo] = (),
        *,
        ready: Iterable[str] = (),
        selected: Iterable[str] = (),
    ) -> None:
        """Shows a position with no game behind it. Units `ready` or `selected` can be dragged."""
        marked = frozenset(ready), frozenset(selected)
        self._show(ShownUnits(tuple(units), tuple(markers), tuple(sides), *marked))

    def annotate(
        self,
        highlights: Sequence[Highlight] = (),
        arrows: Sequence[Arrow] = (),
        areas: Sequence[Area] = (),
    ) -> None:
        """Shows the inspector's annotations, until they are replaced or the board is."""
        self.map_scene.annotate(highlights, arrows, areas)
        self.presented.emit()

    def set_hidden_layers(self, hidden: Iterable[str]) -> None:
        """Leaves out some of the map's `LAYERS`."""
        self._hidden = frozenset(hidden)
        if self.tiles is not None:
            self._set_tiles(TileCache(self.tiles.art, self._hidden))

    def centre_on(self, hex: str) -> None:
        if hex in self.board:
            self.zoom.look_at(QPointF(*self.board.centre(hex)), glide=self._glides)
            self.move_cursor(hex)

    def frame(self, hexes: Iterable[str], whole: bool = False) -> None:
        """Shows some hexes at a scale fit for play, or with `whole` at one that shows them all."""
        self._zoom_within(hexes, *(_WHOLE if whole else _FRAMED))

    def zoom_to(self, hexes: Sequence[str]) -> None:
        """Goes as close to some hexes as `frame` does, but never so close that one is cut off."""
        self._zoom_within(hexes, 0, _FRAMED[1])

    def _zoom_within(self, hexes: Iterable[str], least: float, most: float) -> None:
        if not (area := extent(self.board, hexes)).isNull():
            scale = min(max(0.85 * self.zoom.scale_for(area), least), most)
            self.zoom.look_at(self.zoom.clamp_centre(area.center(), scale), scale)

    def frame_action(self, hexes: Sequence[str], needed: int = 0) -> None:
        """Brings into sight as many of some hexes as it can, the earlier before the later.

        It zooms out if that helps, but never so far that the counters cannot be read, unless at
        sea that is the only way to show the first `needed`.
        """
        board = self.board
        if not (known := [hex for hex in hexes if hex in board]):
            return
        grid = board.grid_of(known[0])  # The way to an inset is not worth zooming out for.
        points = [QPointF(*board.centre(hex)) for hex in known if board.grid_of(hex) == grid]
        zoom, margin = self.zoom, QMarginsF(*[_ACTION_MARGIN] * 4)
        if all(zoom.destination.area.marginsRemoved(margin / 2).contains(p) for p in points):
            return
        at_sea = any(map(stacks.at_sea, self.map_scene.position.units))
        least = min(zoom.goal, _LEAST_AT_SEA if at_sea else _FRAMED[0])
        area = QRectF(points[0], QSizeF(1, 1))
        for point in points[:needed] if at_sea else ():
            area |= QRectF(point, QSizeF(1, 1))
            least = min(least, zoom.scale_for(area + margin))
        for point in points:
            if zoom.scale_for((wider := area | QRectF(point, QSizeF(1, 1))) + margin) >= least:
                area = wider
        scale = max(least, min(zoom.goal, zoom.scale_for(area + margin)))
        zoom.look_at(zoom.clamp_centre(area.center(), scale), scale, glide=self._glides)
        self.map_scene.lay_out_callouts()

    def point_of(self, hex: str) -> QPoint:
        """Returns where a hex's centre is in the viewport."""
        return self.mapFromScene(QPointF(*self.board.centre(hex)))

    def _show(
        self,
        position: ShownUnits,
        news: Sequence[Event] = (),
        highlights: Sequence[Highlight] = (),
        arrows: Sequence[Arrow] = (),
        areas: Sequence[Area] = (),
    ) -> None:
        changed = self.map_scene.show_position(position, news)
        self.map_scene.show_marks(highlights, arrows, areas)
        if changed:
            self.shown_changed.emit()
        self.presented.emit()
