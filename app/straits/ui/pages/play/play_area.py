"""Lays out the middle of the play and replay pages, and points its stack viewer at a hex."""

from PySide6.QtCore import QObject, QPointF, QRect, Qt, QTimer
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QGraphicsOpacityEffect, QSplitter, QWidget

from straits.control.play.controller import PlayController
from straits.control.replay.controller import ReplayController
from straits.control.screen import Screen
from straits.rules.engine.components import GameData
from straits.ui.pages.play.units_to_act import UnitsToAct
from straits.ui.panels.banners import ConfirmBanner
from straits.ui.panels.game_panels import GamePanelWidgets
from straits.ui.panels.map_area import EDGE, MapArea
from straits.ui.panels.score import ResultOverlay
from straits.ui.panels.stack_viewer import StackViewer
from straits.ui.panels.strike_scene.panel import StrikeScenePanel
from straits.ui.panels.task_force import TaskForcePanel
from straits.ui.widgets.icons import IconButton
from straits.ui.widgets.layouts import split
from straits.ui.widgets.menu_commands import MenuCommands
from straits.ui.widgets.plain_text import label

LEAST_MAP = 180
"""The height of map that the task force display leaves in sight."""
MOST_DISPLAY, MOST_SCENE = 520, 340
SCENE_SHARE = 0.39
CLEARANCE = 60
"""How far the stack viewer keeps from the hex that it describes."""
NO_MAP = "This game has no map. What happens is told in the log."


class PlayArea(MapArea):
    """Holds the map, the boxes that float over it, and any panel below it or in its place."""

    def __init__(self, commands: MenuCommands, playing: bool = True) -> None:
        super().__init__(commands)
        tools = {"next": commands.next_unit, "inspect": commands.inspect, "bulb": commands.suggest}
        tools |= {"last-turn": commands.last_turn, "pencil": commands.notes}
        tools |= {"flag": commands.standing_orders}
        self._extras = [IconButton.of(*tool) for tool in tools.items()] if playing else []
        for extra in self._extras:
            self._buttons.addWidget(extra)
        self._tools_reach = EDGE + self.tools.sizeHint().height()
        self._below = 0
        """The height of the widget below the map."""
        self._commands = commands
        self.panels = GamePanelWidgets(self, playing, commands.pace)
        self.surface: QWidget = self.map
        """What is played on: the map, a panel in its place, or the note that there is no map."""
        self.below: QWidget | None = None
        """What lies below the map: the task force display, a game's panel or a strike's scene."""
        self._has_map = True
        self._no_map = label(NO_MAP, "quiet")
        self._no_map.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.stack = StackViewer()
        self._stack_fading = QGraphicsOpacityEffect(self.stack, opacity=0.3)
        self._stack_fading.setEnabled(False)
        self.stack.setGraphicsEffect(self._stack_fading)
        self.to_act = UnitsToAct(self, self.map, commands.next_unit)
        self.to_act.obstacles += self.tools, self.minimap_frame, self.scan_slider
        self._corner = 0
        self.confirm = ConfirmBanner()
        self.result = ResultOverlay()
        self.display = TaskForcePanel()
        self.scene = StrikeScenePanel(commands.pace)
        self.scene.ended.connect(self._follow_scene)
        self._screen: Screen | None = None
        self._before_display = QPointF()
        """The middle of the map, to go back to when the display is closed."""
        self._add_banner(self.confirm)
        for part in self._no_map, self.display, self.scene, self.stack, self.result:
            part.setParent(self)
            part.hide()
        self._no_map.lower()
        for floating in self.to_act.count, *self.to_act.pointers, self.stack:
            floating.stackUnder(self.notice)
        self.display.stackUnder(self.minimap_frame)
        self.scan_slider.stackUnder(self.display)
        self.tools.stackUnder(self.display)
        self.scene.stackUnder(self.display)

    def between(self, rulebook: QWidget, sidebar: QWidget) -> QSplitter:
        return split({rulebook: 400, self: 620, sidebar: 344}, self)

    def start(self, data: GameData) -> None:
        self.panels.game, self._has_map = data.setup.game, all(data.board.spec.size)
        if self._has_map:
            self.size_minimap(*data.board.spec.size)
            self.map.set_board(data.board)

    def clear(self) -> None:
        self.notice.dismiss()
        self.confirm.hide()
        self.result.hide()
        self.to_act.present(None)
        self.show_panels(None)
        self.scene.forget()

    def show_panels(self, screen: Screen | None) -> bool:
        """Shows a screen's display and panel, and says whether the map has changed its size."""
        focused, before, self._screen = self.map.hasFocus(), self.below, screen
        self.panels.present(screen.panel if screen else None)
        self.display.present(*(screen.display, screen.selected) if screen else (None, frozenset()))
        surface: QWidget = self.map if self._has_map else self._no_map
        self.below = self.panels.shown
        if screen and screen.map_replaced and self.below:
            surface, self.below = self.below, None
        if screen and screen.display:
            self.below = self.display
        self._show_scene(screen if surface is self.map and not self.below else None)
        if before is self.scene and self.below not in (None, self.scene):
            self._below = 0  # What takes its place has a height of its own.
        if surface is not self.surface:
            self._show_surface(surface, focused)
        if screen and screen.view.result:
            look = "Close" if surface is self._no_map else f"Look at the {screen.surface}"
            self.result.look.setText(look)
        if self._height_below() == self._below:
            self._place_panels()
            return False
        zoom = self.map.zoom
        middle, fitted = zoom.to_map(zoom.middle), zoom.fitted
        if {before, self.below} <= {None, self.scene}:
            # The map stays where it is, since the scene may go while the player is aiming a click.
            zoom.fitted = False
            self.arrange()
            return True
        if not self._below:
            self._before_display = middle
        self.arrange()
        if not fitted:
            zoom.look_at(middle if self.below else self._before_display)
        return True

    def _show_scene(self, screen: Screen | None) -> None:
        """Plays a screen's air strikes. Their last picture stays as long as the map marks them."""
        if screen is None:
            self.scene.present(())
        else:
            self.scene.present(screen.scenes, again=screen.replayed)
            marked = screen.replayed or screen.recap.battles
            if self.scene.has_picture and (self.scene.playing or marked):
                self.below = self.scene
        if self.below is not self.scene and self.scene.isAncestorOf(self.focusWidget() or self):
            self.map.setFocus()
        self.scene.setVisible(self.below is self.scene)

    def _follow_scene(self) -> None:
        if self.below is self.scene:
            self.show_panels(self._screen)

    def _show_surface(self, surface: QWidget, focused: bool) -> None:
        """Shows the map and its tools, or what replaces them and gets the map's keys."""
        self.surface, on_map = surface, surface is self.map
        self.map.setFocusProxy(None if on_map else surface)  # type: ignore[arg-type]
        self._no_map.setVisible(surface is self._no_map)
        self.map.setVisible(on_map)
        self.tools.setVisible(on_map)
        self.scan_slider.allow(on_map)
        self.minimap_frame.setVisible(on_map and self._commands.minimap.isChecked())
        if focused:
            self.map.setFocus()

    def restrict(self) -> None:
        """Turns off the commands that need a map, while none is shown."""
        if self.surface is not self.map:
            self.minimap_frame.hide()  # It may have been switched on from another page.
            menu, zooms = self._commands, self.zoom_commands
            for action in *zooms, menu.hide_counters, menu.minimap, menu.inspect, menu.find:
                action.setEnabled(False)

    def _height_below(self) -> int:
        if self.below is None:
            return 0
        if self.below is self.scene:
            return min(MOST_SCENE, round(self.height() * SCENE_SHARE))
        # It never shrinks while it is open, or the ships would move from under the pointer.
        wanted = max(self.below.sizeHint().height(), self._below)
        return min(wanted, MOST_DISPLAY, self.height() - LEAST_MAP)

    def _place_map(self) -> None:
        self._below = self._height_below()
        self.map.setGeometry(self.rect().adjusted(0, 0, 0, -self._below))
        for extra in self._extras:  # They are in the menus too.
            extra.setVisible(self.map.height() >= self._tools_reach)
        self._place_panels()
        self.result.setGeometry(self.rect())
        self.place_stack()
        self.to_act.place()

    def _place_panels(self) -> None:
        self.surface.setGeometry(self.map.geometry())
        if self.below:
            self.below.setGeometry(0, self.map.height(), self.width(), self._below)

    def place_stack(self, keep_corner: bool = False) -> None:
        """Puts the stack viewer in the corner least in the way, never on the hex it describes."""
        if not self.stack.hex:
            return
        room = self.map.rect().adjusted(EDGE, EDGE, -EDGE, -EDGE)
        size = self.stack.sizeHint().boundedTo(room.size())
        left, right, top = (QRect(room.topLeft(), size) for _ in range(3))
        left.moveBottomLeft(room.bottomLeft())
        right.moveBottomRight(room.bottomRight())
        looked_at = self.map.point_of(self.stack.hex)

        def nuisance(place: QRect) -> tuple[bool, int]:
            near = place.adjusted(-CLEARANCE, -CLEARANCE, CLEARANCE, CLEARANCE)
            under = self.map.mapToScene(place.adjusted(-12, -12, 12, 12)).boundingRect()
            return near.contains(looked_at), self.map.map_scene.count_lit_in(under)

        if keep_corner:
            self.stack.setGeometry((left, right, top)[self._corner])
            return
        self._corner, place = min(enumerate((left, right, top)), key=lambda each: nuisance(each[1]))
        self.stack.setGeometry(place)
        # Where every corner has something lit, it fades and lets clicks through.
        in_the_way = nuisance(place)[1] > 0 and bool(self.map.map_scene.highlights)
        self._stack_fading.setEnabled(in_the_way)
        passes_clicks = in_the_way or not self.stack.counters
        self.stack.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, passes_clicks)


DWELL_MS = 220
"""The pointer rests so long before the stack viewer leaves a stack, so it can be reached."""


class StackViewerTracker(QObject):
    """Keeps the stack viewer on the hex that the player is looking at."""

    controller: PlayController | ReplayController

    def __init__(self, area: PlayArea) -> None:
        super().__init__(area)
        self._area, self._viewer = area, area.stack
        self._pointed = ""
        self._delay = QTimer(self, singleShot=True, interval=DWELL_MS)
        self._delay.timeout.connect(self._settle)

    def point_at(self, hex: str) -> None:
        self._pointed = hex
        if self._viewer.counters:
            self._delay.start()
        else:
            self._look_at(hex)

    def refresh(self) -> None:
        self._look_at(self._viewer.hex)

    def hide_viewer(self) -> None:
        self._delay.stop()
        self._viewer.present("", (), (), frozenset())

    def _is_pointed_at(self) -> bool:
        # underMouse stays true for a widget that is shown under the pointer and then moved.
        viewer = self._viewer
        if viewer.testAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents):
            return False
        return viewer.isVisible() and viewer.rect().contains(viewer.mapFromGlobal(QCursor.pos()))

    def _settle(self) -> None:
        if not self._is_pointed_at():
            self._look_at(self._pointed)

    def _look_at(self, hex: str) -> None:
        screen = self.controller.screen
        units = [unit for unit in screen.view.units if hex and unit.hex == hex and not unit.within]
        about = self.controller.describe(hex) if hex else []
        stays = self._is_pointed_at()  # It must not jump away from a pointer that is on it.
        self._viewer.present(hex, about, units, screen.selected)
        self._area.place_stack(keep_corner=stays)
