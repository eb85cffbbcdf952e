"""Lays out the column beside the map."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from straits.control.play.controller import PlayController
from straits.control.screen import Screen
from straits.rules.engine.views import View
from straits.ui.map_view.view import MapView
from straits.ui.pages.play.notes_panel import NotesPanel
from straits.ui.panels.blocks import CardWidgetList
from straits.ui.panels.event_log import LogPanel
from straits.ui.panels.inspector import InspectorPanel
from straits.ui.panels.order_of_battle import OrderOfBattle
from straits.ui.panels.score import score_blocks
from straits.ui.style.text_size import scaled, set_scaled_least_width
from straits.ui.widgets.layouts import column, container, discard, named, scroll_area, tab_widget

MARGIN = 12
LEAST_CARD = 0.36
"""The card's least height, as a share of the column."""
LEAST_RECORDS = 30
"""The tabs' least height shows only their names, as the question matters more than the log."""
OPENED_RECORDS = 0.5
"""The tabs' share of the column once the player has asked for one, until the game moves on."""
SHRINK_MS = 500
BUILD_MS = 50
"""After a hand-over, the next sidebar is built once the curtain has been painted."""


class Sidebar(QWidget):
    """Shows the card above the log, the order of battle and the score.

    The card's room follows its size. It waits before shrinking, so that hovering is steady, and
    for the pointer to leave the column, so that the tabs do not move from under it.
    """

    def __init__(self) -> None:
        super().__init__()
        set_scaled_least_width(self, 300)
        self.card = named(CardWidgetList(), "Card")
        self.card_area = scroll_area(_padded(self.card))
        self.log_panel = LogPanel()
        self.log = self.log_panel.log
        self.forces = OrderOfBattle()
        self.score = CardWidgetList()
        score_area = named(scroll_area(_padded(self.score)), "Score")
        score_area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        pages = {"Log": self.log_panel, "Order of battle": self.forces, "Score": score_area}
        self.records = named(tab_widget("side-tabs", pages), "Records")
        self.card_area.setParent(self)
        self.records.setParent(self)
        self._view: View | None = None
        self._wanted = 0
        self._opened = False
        self._question: object = None
        self._shrinking = QTimer(self, singleShot=True, interval=SHRINK_MS)
        self._shrinking.timeout.connect(self._shrink)
        # A card that turns out longer than it was measured is given the room.
        self.card_area.verticalScrollBar().rangeChanged.connect(self._grow)
        self.records.tabBarClicked.connect(self._open_records)
        self.records.currentChanged.connect(self._open_records)

    def _grow(self, _least: int, hidden: int) -> None:
        if hidden:
            self._share()

    def _open_records(self) -> None:
        self._opened = True
        self._share()

    def present(self, screen: Screen) -> None:
        moved_on = screen.view is not self._view and screen.view != self._view
        if moved_on:
            self._view, self._opened = screen.view, False
            self.log.present(screen.view)
            self.forces.present(screen.view)
            self.score.present(score_blocks(screen.view))
        question = screen.prompt, screen.buttons, screen.selected
        asked_anew, self._question = moved_on or question != self._question, question
        if asked_anew or screen.card != self.card.blocks:
            if screen.card[:1] != self.card.blocks[:1]:  # Another subject is read from its top.
                self.card_area.verticalScrollBar().setValue(0)
            self.card.present(screen.card)
            if asked_anew:
                self._fit()
            else:
                self._share()
                self._shrinking.start()

    def _shrink(self) -> None:
        if self.underMouse():
            self._shrinking.start()
        else:
            self._fit()

    def _fit(self) -> None:
        self._wanted = 0
        self._share()

    def _share(self) -> None:
        if self.card.blocks:
            # As if it had a scroll bar, or one that came for a moment would never go.
            bar, frame = self.card_area.verticalScrollBar().sizeHint().width(), 2 * MARGIN + 2
            needed = self.card.heightForWidth(self.width() - frame - bar) + frame
            self._wanted = max(self._wanted, needed, round(self.height() * LEAST_CARD))
        kept = round(self.height() * OPENED_RECORDS) if self._opened else scaled(LEAST_RECORDS)
        height = min(self._wanted, self.height() - kept)
        self.card_area.setGeometry(0, 0, self.width(), height)
        self.records.setGeometry(0, height, self.width(), self.height() - height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()


def _padded(blocks: CardWidgetList) -> QWidget:
    return container(column(blocks, None, margins=MARGIN))


class SidebarStack(QStackedWidget):
    """Shows the sidebar, or the inspector or the notes in its place."""

    pressed = Signal(object)
    picked = Signal(str)
    unit_asked = Signal(str)
    hexes_asked = Signal(tuple)
    rule_asked = Signal(str)
    closed = Signal()
    """The inspector or the notes asked to be closed."""
    controller: PlayController
    _sidebar: Sidebar | None = None
    _inspector: InspectorPanel | None = None
    _notes: NotesPanel | None = None

    def __init__(self, map_view: MapView) -> None:
        super().__init__()
        self._map = map_view
        self._building = QTimer(self, singleShot=True, interval=BUILD_MS)
        self._building.timeout.connect(lambda: self.sidebar.ensurePolished())

    @property
    def sidebar(self) -> Sidebar:
        if self._sidebar is None:
            self._sidebar = side = Sidebar()
            self.insertWidget(0, side)
            side.card.pressed.connect(self.pressed)
            side.card.picked.connect(self.picked)
            side.forces.picked.connect(self.unit_asked)
            side.log.hexes_asked.connect(self.hexes_asked)
            for panel in side.card, side.log:
                panel.rule_asked.connect(self.rule_asked)
        return self._sidebar

    @property
    def inspecting(self) -> bool:
        return self._inspector is not None and self.currentWidget() is self._inspector

    @property
    def inspector(self) -> InspectorPanel:
        """Builds the inspector when it is first wanted, since every hand-over discards it."""
        if self._inspector is None:
            self._inspector = InspectorPanel(self._map, closable=True)
            self._inspector.rule_asked.connect(self.rule_asked)
            self._inspector.closed.connect(self.closed)
            self.addWidget(self._inspector)
        return self._inspector

    @property
    def noting(self) -> bool:
        return self._notes is not None and self.currentWidget() is self._notes

    @property
    def notes(self) -> NotesPanel:
        if self._notes is None:
            self._notes = NotesPanel(self._map, self.controller)
            self._notes.closed.connect(self.closed)
            self._notes.hexes_asked.connect(self.hexes_asked)
            self.addWidget(self._notes)
        return self._notes

    @property
    def takes_clicks(self) -> bool:
        """Says whether the map's clicks go to the panel, and give no orders."""
        return self.inspecting or self.noting

    def renew(self) -> None:
        """Replaces the panels, which is surer than resetting every tab, fold and scroll bar."""
        if self._inspector:
            self._inspector.forget()
        old = self._inspector, self._notes, self._sidebar
        self._inspector = self._notes = self._sidebar = None
        for panel in filter(None, old):
            self.removeWidget(panel)
            discard(panel)
        self._building.start()
