"""Shows the score, what it is made of, and the final result."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QVBoxLayout

from straits.control.screen import CardBlock, Facts, Text
from straits.registry import GameModule
from straits.rules.engine import views
from straits.rules.engine.views import Result, ScoreLine, SideInfo, View
from straits.rules.engine.words import counted
from straits.ui.panels.blocks import CardWidgetList
from straits.ui.style.text_size import scaled
from straits.ui.widgets.layouts import (
    StyledFrame,
    WrappingRow,
    clear_layout,
    column,
    container,
    row,
    scroll_area,
)
from straits.ui.widgets.plain_text import button, caption, label

WIDEST, SIDE_BY_SIDE = 740, 580
EDGE, PADDING, GAP = 12, 24, 16


def totals(view: View) -> dict[str, int]:
    if view.result:
        return {side.id: view.result.points.get(side.id, 0) for side in view.sides}
    return views.totals((side.id for side in view.sides), view.scores)


def scores(view: View) -> Sequence[ScoreLine]:
    return view.result.scores if view.result and view.result.scores else view.scores


def breakdown(view: View, side: SideInfo) -> CardBlock:
    rows = tuple((s.label, in_points(s.points)) for s in scores(view) if s.side == side.id)
    return Facts(rows) if rows else Text("No points.", "quiet")


def score_blocks(view: View) -> list[CardBlock]:
    points = totals(view)
    blocks: list[CardBlock] = []
    for side in view.sides:
        heading = Text(f"{side.name}: {in_points(points[side.id])}", "heading")
        blocks += heading, breakdown(view, side)
    return blocks


def in_points(points: int) -> str:
    """Gives a number with its unit, so that nobody takes it for a count."""
    return counted(points, "point").replace("-", "−")


def signed(points: int) -> str:
    return str(points).replace("-", "−")


class ResultOverlay(StyledFrame):
    """Shows the verdict and each side's points over the map when the game ends."""

    new_game_asked = Signal()
    replay_asked = Signal()
    report_asked = Signal()

    def __init__(self) -> None:
        super().__init__("overlay", "Result")
        self.winner = label(kind="title")
        self.verdict = label(kind="prose")
        self.look = button("Look at the map", self.hide)
        self.replay = button("Replay the game", self.replay_asked.emit)
        self.report = button("Write a report", self.report_asked.emit)
        self.again = button("New game", self.new_game_asked.emit, "primary")
        self._sides = row(gap=28)
        parts = caption("The verdict"), self.winner, self.verdict, 12, self._sides, None
        self._sheet = container(column(*parts, gap=4))
        self._answers = WrappingRow(gap=8)
        for answer in self.look, self.replay, self.report, self.again:
            answer.setParent(self._answers)  # Or it would outlive a game that has no verdict.
        self._card, area = StyledFrame("card", parent=self), scroll_area(self._sheet)
        area.setObjectName("verdict")
        self._card.setLayout(column(area, self._answers, gap=GAP, margins=PADDING, grow=area))
        self.hide()

    def present(self, view: View, result: Result, game: GameModule) -> None:
        sides = {side.id: side for side in view.sides}
        title = game.side_does(sides[result.winner], "win") if result.winner else "A draw"
        self.winner.setText(title)
        self.verdict.setText(result.verdict)
        clear_layout(self._sides)
        for side in view.sides:
            self._sides.addWidget(part := container(self._side_column(view, side)), 1)
            part.show()  # At once, so that it is measured.
        self.show()
        self.raise_()
        self._arrange()
        self.look.setFocus(Qt.FocusReason.OtherFocusReason)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """Centres the card. If room is short, the sides go one above the other, and scroll."""
        room = self.rect().adjusted(EDGE, EDGE, -EDGE, -EDGE)
        width, frame = min(room.width(), scaled(WIDEST)), 2 * (PADDING + 1)
        ways, wide = QBoxLayout.Direction, width >= scaled(SIDE_BY_SIDE)
        self._sides.setDirection(ways.LeftToRight if wide else ways.TopToBottom)
        self._answers.arrange([self.look, self.replay, self.report, self.again])
        height = sum(part.heightForWidth(width - frame) for part in (self._sheet, self._answers))
        place = QRect(0, 0, width, min(height + GAP + frame, room.height()))
        place.moveCenter(room.center())
        self._card.setGeometry(place)

    def _side_column(self, view: View, side: SideInfo) -> QVBoxLayout:
        band = QFrame()
        band.setFixedHeight(4)
        band.setStyleSheet(f"background: {QColor(side.colour).name()}")
        lines = CardWidgetList()
        lines.present([breakdown(view, side)])
        total = label(in_points(totals(view)[side.id]), "figure", wrap=False)
        return column(band, row(label(side.name, "heading"), None, total), lines, None, gap=4)
