"""Provides the map together with what floats over it."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGraphicsOpacityEffect, QWidget

from straits.control.screen import Notice
from straits.ui.map_view.minimap import MiniMap
from straits.ui.map_view.view import MapView
from straits.ui.panels.banners import NoticeBanner
from straits.ui.panels.scan_slider import ScanSlider
from straits.ui.widgets.icons import IconButton
from straits.ui.widgets.layouts import StyledFrame, column, named
from straits.ui.widgets.menu_commands import MenuCommands, connect_commands

EDGE = 10
MINIMAP_LONG_SIDE = 150
WIDEST_BANNER = 680
_FADED_OPACITY = 0.18


class MapArea(QWidget):
    """Shows a map view with its minimap, its tool buttons and its banners."""

    def __init__(self, commands: MenuCommands) -> None:
        super().__init__(minimumWidth=360, minimumHeight=320)
        self.map = MapView(self)
        self.map.pace = commands.pace
        self.minimap = named(MiniMap(self.map), "Minimap")
        self.minimap_frame, self.tools = (StyledFrame("card", parent=self) for _ in range(2))
        self.minimap_frame.setLayout(column(self.minimap, margins=3))
        actions = {
            "plus": commands.zoom_in,
            "minus": commands.zoom_out,
            "fit": commands.fit,
            "hide": commands.hide_counters,
        }
        self.zoom_commands = {
            commands.zoom_in: self.map.zoom_in,
            commands.zoom_out: self.map.zoom_out,
            commands.fit: self.map.fit,
        }
        self._buttons = column(*(IconButton.of(*a) for a in actions.items()), gap=2, margins=3)
        self.tools.setLayout(self._buttons)
        self.scan_slider = ScanSlider(self.map, self)
        self._fade_scan = commands.fade_scan
        connect_commands(self.scan_slider, {commands.fade_scan: self.scan_slider.step})
        self._banners: list[QWidget] = []
        self.notice = NoticeBanner()
        self._add_banner(self.notice)
        self.map.scans.failed.connect(self._warn)
        self.minimap_frame.installEventFilter(self)
        self.scan_slider.installEventFilter(self)
        self._fading = QGraphicsOpacityEffect(self.minimap_frame, opacity=_FADED_OPACITY)
        self._fading.setEnabled(False)
        self.minimap_frame.setGraphicsEffect(self._fading)
        view = self.map
        for change in view.presented, view.zoom.moved, self.minimap.let_go:
            change.connect(self._fade_minimap)
        commands.hide_counters.toggled.connect(self._hide_counters)
        commands.minimap.toggled.connect(self.minimap_frame.setVisible)
        commands.animate.toggled.connect(self._animate)
        self._hide_counters(commands.hide_counters.isChecked())
        self.minimap_frame.setVisible(commands.minimap.isChecked())
        self._animate(commands.animate.isChecked())

    def size_minimap(self, width: float, height: float) -> None:
        scale = MINIMAP_LONG_SIDE / max(width, height)
        self.minimap.setFixedSize(round(width * scale), round(height * scale))
        self.arrange()

    def arrange(self) -> None:
        self._place_map()
        self.tools.adjustSize()
        self.tools.move(self.width() - EDGE - self.tools.width(), EDGE)
        self.minimap_frame.adjustSize()
        self.minimap_frame.move(self.tools.x() - 6 - self.minimap_frame.width(), EDGE)
        self._place_scan_slider()
        self._place_banners()
        self._fade_minimap()

    def _place_scan_slider(self) -> None:
        above, slider = self.minimap_frame, self.scan_slider
        slider.adjustSize()
        top = EDGE if above.isHidden() or self._shows_whole_map else above.geometry().bottom() + 7
        slider.move(self.tools.x() - 6 - slider.width(), top)

    @property
    def _shows_whole_map(self) -> bool:
        zoom = self.map.zoom
        return not self.minimap.is_held and zoom.visible.area.contains(zoom.map_rect)

    def _warn(self, text: str) -> None:
        self.notice.present(Notice(text))

    def _fade_minimap(self) -> None:
        """Fades the minimap, and lets clicks through it, while it lies over anything lit.

        It is not seen at all while the whole map is.
        """
        under = self.map.mapToScene(self.minimap_frame.geometry()).boundingRect()
        covers = not self.minimap.is_held and self.map.map_scene.count_lit_in(under) > 0
        needless = self._shows_whole_map
        self._fading.setOpacity(0 if needless else _FADED_OPACITY)
        covers |= needless
        if not (self.scan_slider.isHidden() or self.scan_slider.underMouse()):
            self._place_scan_slider()
        if covers != self._fading.isEnabled():
            self._fading.setEnabled(covers)
            self.minimap_frame.update()
        self.minimap_frame.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, covers)

    def _hide_counters(self, hidden: bool) -> None:
        self.map.map_scene.set_counters_visible(not hidden)

    def _animate(self, on: bool) -> None:
        self.map.animated = on

    def _add_banner(self, banner: QWidget) -> None:
        """Adds a banner above the others."""
        self._banners.insert(0, banner)
        banner.setParent(self)
        banner.hide()
        banner.installEventFilter(self)

    def _place_map(self) -> None:
        self.map.setGeometry(self.rect())

    def _place_banners(self) -> None:
        beside = self.minimap_frame, self.scan_slider
        room = next((each for each in beside if not each.isHidden()), self.tools).x() - 2 * EDGE
        y = EDGE
        for banner in self._banners:
            if not banner.isHidden():
                width = min(WIDEST_BANNER, max(room, 340))
                height = max(banner.heightForWidth(width), banner.minimumSizeHint().height())
                banner.setGeometry(EDGE + max(0, room - width) // 2, y, width, height)
                y += height + 6

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kinds = QEvent.Type
        if event.type() in (kinds.ShowToParent, kinds.HideToParent, kinds.LayoutRequest):
            self._place_scan_slider()
            self._place_banners()
        elif watched is self.scan_slider and event.type() in (kinds.Show, kinds.Hide):
            self._fade_scan.setEnabled(event.type() == kinds.Show)
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()
