"""Shows the card table in the window, and takes the mouse and the keyboard."""

from collections.abc import Hashable
from functools import lru_cache
from itertools import pairwise

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPixmap,
    QPixmapCache,
    QResizeEvent,
    QTransform,
)
from PySide6.QtWidgets import (
    QFrame,
    QGraphicsItem,
    QGraphicsRectItem,
    QGraphicsScene,
    QGraphicsView,
    QStyleOptionGraphicsItem,
    QWidget,
)

from straits.control.commands import ScreenCommand
from straits.games.strike.control.card_table import CardTable, Hotspot
from straits.games.strike.ui.card_table.movements import Movement, movements
from straits.games.strike.ui.card_table.paint import Draw, TableItem, keyboard_cursor, night, recipe
from straits.games.strike.ui.card_table.table_layout import backdrop, lay_out, scale_for
from straits.ui.panels.game_panels import PanelSignals
from straits.ui.widgets.animation import Animation
from straits.ui.widgets.plain_text import tip

Key = Qt.Key
_WAYS: dict[int, QPointF] = {
    Key.Key_Left: QPointF(-1, 0),
    Key.Key_Right: QPointF(1, 0),
    Key.Key_Up: QPointF(0, -1),
    Key.Key_Down: QPointF(0, 1),
}
_OVERHANG = 28
"""How far a ring or a label may stand out from its item."""
_LEAST_STEP = 8
_CACHE_KB = 64 * 1024
"""Room in Qt's cache for all the items of a table on a 4K screen."""


class _CachedItem(QGraphicsRectItem):
    """Paints a layer of an item once, and stays in the scene for as long as that looks the same."""

    def __init__(self, item: TableItem, draw: Draw, look: object) -> None:
        self._layer = TableItem(QRectF(QPointF(), item.rect.size()), draw, scale=item.scale)
        super().__init__(self._layer.rect.adjusted(-_OVERHANG, -_OVERHANG, _OVERHANG, _OVERHANG))
        self.look = look
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        self._layer.paint(painter)


def _backdrop(columns: int, rows: int, width: float, height: float, night: bool) -> QPixmap:
    picture = QPixmap(columns, rows)
    with QPainter(picture) as painter:
        painter.scale(columns / width, rows / height)
        for item in backdrop(QSizeF(width, height)):
            item.paint(painter)
    return picture


class CardTableView(QGraphicsView):
    """Shows the card table. In a replay it leaves the keys to its page."""

    def __init__(self, signals: PanelSignals) -> None:
        super().__init__()
        self._signals = signals
        QPixmapCache.setCacheLimit(_CACHE_KB)
        self._scene = QGraphicsScene(self, itemIndexMethod=QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setScene(self._scene)
        self.setAccessibleName("Card table")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMouseTracking(True)
        self.table: CardTable | None = None
        self._laid: list[TableItem] = []
        self._cached: list[list[_CachedItem]] = []
        """The layers of each item that is laid."""
        self.cursor_command: ScreenCommand | None = None
        """What Enter would send, once an arrow key has been used."""
        self._by_keys = False
        self._backdrop = lru_cache(maxsize=1)(_backdrop)
        """Qt's own cache of the background would be dropped at every hand-over."""
        self._movements: dict[Hashable, Movement] = {}
        self._length = self._now = 0.0
        """How many milliseconds the movements take, and how many have gone."""
        self._animation = Animation(self, self._move_items)

    def present(self, table: CardTable | None) -> None:
        if table != self.table:
            self._animation.skip()
            self.table, before = table, self._laid
            self._lay_out()
            self._movements = movements(before, self._laid)
            if self._movements:
                self._length = max(each.end for each in self._movements.values())
                self._move_items(0)
                self._animation.play(self._length, self._signals.pace())
            self._follow_question()

    def point_of(self, command: ScreenCommand) -> QPoint:
        return self.mapFromScene(self._clickable()[command].rect.center())

    def _clickable(self) -> dict[ScreenCommand | None, TableItem]:
        return {i.hotspot.command: i for i in self._laid if i.hotspot and i.hotspot.command}

    def _lay_out(self) -> None:
        scale = scale_for(QSizeF(self.size()))
        whole = QRectF(QPointF(), QSizeF(self.size()) / scale)
        self._laid = lay_out(self.table, whole.size()) if self.table else []
        old, self._cached = [layer for layers in self._cached for layer in layers], []
        for item in self._laid:
            self._cached.append([])
            for draw in item.layers():
                look = item.rect.width(), item.rect.height(), item.scale, recipe(draw)
                if cached := next((each for each in old if each.look == look), None):
                    old.remove(cached)
                else:
                    self._scene.addItem(cached := _CachedItem(item, draw, look))
                self._cached[-1].append(cached)
        for cached in old:
            self._scene.removeItem(cached)
        # Not by z values, since Qt would repaint every item whose value changed.
        downwards = [layer for layers in reversed(self._cached) for layer in reversed(layers)]
        for above, below in pairwise(downwards):
            below.stackBefore(above)
        self._place_items()
        if whole != self.sceneRect():
            self.setSceneRect(whole)
            self.setTransform(QTransform.fromScale(scale, scale))
        self.viewport().setToolTip("")

    def _move_items(self, done: float) -> None:
        self._now = done * self._length
        self._place_items(only_moving=True)

    def _place_items(self, only_moving: bool = False) -> None:
        density = scale_for(QSizeF(self.size())) * self.devicePixelRatioF()
        for item, layers in zip(self._laid, self._cached, strict=True):
            movement = self._movements.get(item.key)
            if only_moving and not movement:
                continue
            aside, opacity = movement.at(self._now) if movement else (QPointF(), 1)
            # On whole pixels, so that a moved picture is the same as one painted afresh.
            at = QPointF(((item.rect.topLeft() + aside) * density).toPoint()) / density
            for layer in layers:
                layer.setPos(at)
                layer.setOpacity(opacity)

    def _follow_question(self) -> None:
        """Moves the cursor to a lit target, or else to a card that can be played."""
        command = self.cursor_command if self.table else None
        lit, ready = self._with_role("lit"), self._with_role("ready")
        bright = [card for card in self._hand() if card in ready]
        if lit and command not in lit:
            command = lit[0] if command or self._by_keys else None
        elif command and not lit and command not in (bright or self._clickable()):
            command = self._first_command()
        self._move_cursor(command)

    def _with_role(self, role: str) -> list[ScreenCommand | None]:
        items = self._clickable().items()
        return [command for command, item in items if item.hotspot and item.hotspot.role == role]

    def _hand(self) -> list[ScreenCommand | None]:
        """Returns the commands of the cards in hand: before take-off, the option cards."""
        if (table := self.table) is None:
            return []
        if table.hand:
            return [held.hotspot.command for held in table.hand.cards if held.hotspot.command]
        return [card.hotspot.command for card in table.near.hand]

    def _first_command(self) -> ScreenCommand | None:
        ready, hand = self._with_role("ready"), self._hand()
        bright = [command for command in hand if command in ready]
        return next(iter([*bright, *hand, *self._with_role("chosen"), *self._clickable()]), None)

    def _move_cursor(self, command: ScreenCommand | None) -> None:
        if command or self.cursor_command:
            self.viewport().update()
        self.cursor_command, item = command, self._clickable().get(command)
        about = self.table.net_effect if self.table else ""
        self.setAccessibleDescription(item.hotspot.tip if item and item.hotspot else about)

    def _towards(self, way: QPointF) -> ScreenCommand | None:
        """Returns the nearest hotspot in a direction, preferring one straight ahead."""
        items = self._clickable()
        if self.cursor_command not in items:
            return self._first_command()
        costs = {}
        for command, item in items.items():
            step = item.rect.center() - items[self.cursor_command].rect.center()
            if (ahead := QPointF.dotProduct(step, way)) > _LEAST_STEP:
                costs[command] = ahead + 2 * abs(step.x() * way.y() - step.y() * way.x())
        return min(costs, key=costs.__getitem__, default=self.cursor_command)

    def _hotspot_at(self, event: QMouseEvent) -> Hotspot | None:
        point = self.mapToScene(event.position().toPoint())
        under = (item.hotspot for item in reversed(self._laid) if item.rect.contains(point))
        return next(filter(None, under), None)

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:  # type: ignore[override]
        size, whole = self.viewport().size() * self.devicePixelRatioF(), self.sceneRect()
        pixels, units = (size.width(), size.height()), (whole.width(), whole.height())
        picture = self._backdrop(*pixels, *units, night())
        painter.drawPixmap(whole, picture, QRectF(picture.rect()))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange):
            self.viewport().update()
            for item in self._scene.items():
                item.update()
        super().changeEvent(event)

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:  # type: ignore[override]
        if self.hasFocus() and (item := self._clickable().get(self.cursor_command)):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            item.paint(painter)
            keyboard_cursor(painter, item.rect)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._by_keys = False
        self._move_cursor(None)
        hotspot = self._hotspot_at(event)
        if event.button() == Qt.MouseButton.LeftButton and hotspot and hotspot.command:
            self._signals.pressed.emit(hotspot.command)
        else:
            self._signals.cancelled.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        hotspot = self._hotspot_at(event)
        live = self._signals.playing and hotspot and hotspot.command and hotspot.role != "dim"
        shapes = Qt.CursorShape
        self.viewport().setCursor(shapes.PointingHandCursor if live else shapes.ArrowCursor)
        self.viewport().setToolTip(tip(*hotspot.tip.splitlines()) if hotspot else "")

    def viewportEvent(self, event: QEvent) -> bool:
        """Leaves tooltips to the viewport, and never scrolls."""
        own = event.type() in (QEvent.Type.ToolTip, QEvent.Type.Wheel)
        return not own and super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, hand = event.key(), self._hand()
        self._by_keys = True
        if not self._signals.playing:
            event.ignore()
        elif key in _WAYS:
            self._move_cursor(self._towards(_WAYS[key]))
        elif key in (Key.Key_Return, Key.Key_Enter, Key.Key_Space) and self.cursor_command:
            self._signals.pressed.emit(self.cursor_command)
        elif 0 <= key - Key.Key_1 < min(9, len(hand)):
            self._signals.pressed.emit(hand[key - Key.Key_1])
        else:
            event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()


PANELS = {CardTable: CardTableView}
