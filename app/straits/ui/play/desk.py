"""The map, with the slips and tools that lie on top of it and the display below."""

from PySide6.QtCore import QEvent, QObject, QPointF, QRect
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from straits.control.screen import Display
from straits.ui.commands import Commands
from straits.ui.display import DisplayPanel
from straits.ui.map import MapView, MiniMap
from straits.ui.panels.notice import ConfirmSlip, NoticeSlip
from straits.ui.panels.result import ResultSheet
from straits.ui.panels.stack import StackViewer
from straits.ui.widgets.boxes import column
from straits.ui.widgets.icons import IconButton

EDGE = 10
MINIMAP = 150
"""The length of its longer side."""
WIDEST_SLIP = 680
LEAST_MAP = 180
"""The height of map that the task force display leaves in sight."""
MOST_DISPLAY = 520
CLEARANCE = 60
"""How far the stack viewer keeps from the hex that it describes."""


class Desk(QWidget):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self.setMinimumSize(360, 320)
        self.map = MapView()
        self.map.setAccessibleName("Map")
        self.minimap = MiniMap(self.map)
        self.minimap.setAccessibleName("Minimap")
        self.inset = QFrame()
        self.inset.setObjectName("slip")
        self.inset.setLayout(column(self.minimap, margins=3))
        self.tools = _tools(commands)
        self.stack = StackViewer()
        self.lit: list[str] = []
        """The hexes that the player may want to click next."""
        self.notice = NoticeSlip()
        self.confirm = ConfirmSlip()
        self.result = ResultSheet()
        self.display = DisplayPanel()
        self._before_display = QPointF()
        """The middle of the map, to go back to when the display is closed."""
        self.map.setParent(self)
        self.display.setParent(self)
        for slip in self.inset, self.tools, self.stack, self.notice, self.confirm, self.result:
            hidden = slip not in (self.inset, self.tools)
            slip.setParent(self)
            slip.setHidden(hidden)
        for slip in self.inset, self.notice, self.confirm:
            slip.installEventFilter(self)

    def shape_minimap(self, width: float, height: float) -> None:
        scale = MINIMAP / max(width, height)
        self.minimap.setFixedSize(round(width * scale), round(height * scale))
        self.arrange()

    def clear(self) -> None:
        self.notice.dismiss()
        self.confirm.hide()
        self.result.hide()
        self.show_display(None, frozenset())

    def show_display(self, display: Display | None, selected: frozenset[str]) -> bool:
        """Says whether the map has changed its size for it."""
        self.display.present(display, selected)
        resized = self._display_height() != self.height() - self.map.height()
        if resized:
            zoom = self.map.zoom
            middle, fitted = zoom.to_sheet(zoom.middle), zoom.fitted
            if self.map.height() == self.height():
                self._before_display = middle
            self.arrange()
            if not fitted:
                zoom.look_at(middle if display else self._before_display)
        return resized

    def _display_height(self) -> int:
        if self.display.isHidden():
            return 0
        # It never shrinks while it is open, or the ships would move from under the pointer.
        wanted = max(self.display.wanted_height(), self.height() - self.map.height())
        return min(wanted, MOST_DISPLAY, self.height() - LEAST_MAP)

    def arrange(self) -> None:
        below = self._display_height()
        self.map.setGeometry(self.rect().adjusted(0, 0, 0, -below))
        self.display.setGeometry(0, self.map.height(), self.width(), below)
        self.result.setGeometry(self.rect())
        right = self.width() - EDGE
        self.tools.adjustSize()
        self.tools.move(right - self.tools.width(), EDGE)
        self.inset.adjustSize()
        self.inset.move(self.tools.x() - 6 - self.inset.width(), EDGE)
        self.place_stack()
        self._place_slips()

    def place_stack(self) -> None:
        """In the corner where it is least in the way, and never on the hex being looked at."""
        if not self.stack.hex:
            return
        room = self.map.rect().adjusted(EDGE, EDGE, -EDGE, -EDGE)
        size = self.stack.sizeHint().boundedTo(room.size())
        left, right, top = (QRect(room.topLeft(), size) for _ in range(3))
        left.moveBottomLeft(room.bottomLeft())
        right.moveBottomRight(room.bottomRight())
        looked_at = self.map.point_of(self.stack.hex)
        lit = [self.map.point_of(hex) for hex in self.lit]

        def nuisance(place: QRect) -> tuple[bool, int]:
            near = place.adjusted(-CLEARANCE, -CLEARANCE, CLEARANCE, CLEARANCE)
            return near.contains(looked_at), sum(place.contains(point) for point in lit)

        self.stack.setGeometry(min(left, right, top, key=nuisance))

    def _place_slips(self) -> None:
        room = (self.tools if self.inset.isHidden() else self.inset).x() - 2 * EDGE
        y = EDGE
        for slip in self.confirm, self.notice:
            if not slip.isHidden():
                width = min(WIDEST_SLIP, max(room, 340))
                height = max(slip.heightForWidth(width), slip.minimumSizeHint().height())
                slip.setGeometry(EDGE + max(0, room - width) // 2, y, width, height)
                y += height + 6

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kinds = QEvent.Type
        if event.type() in (kinds.ShowToParent, kinds.HideToParent, kinds.LayoutRequest):
            self._place_slips()
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()


def _tools(commands: Commands) -> QFrame:
    actions = {
        "plus": commands.zoom_in,
        "minus": commands.zoom_out,
        "fit": commands.fit,
        "hide": commands.hide_counters,
        "next": commands.next_unit,
    }
    tools = QFrame()
    tools.setObjectName("slip")
    tools.setLayout(column(*(IconButton.of(*each) for each in actions.items()), gap=2, margins=3))
    return tools
