"""The curtain before a replay that still has secrets: it asks who is looking."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QPushButton, QWidget

from straits.control.replay import ReplayController
from straits.ui.panels.curtain import WORDS, Rose
from straits.ui.panels.notice import NoticeSlip
from straits.ui.theme import colours
from straits.ui.widgets.boxes import column, empty, holding, row
from straits.ui.widgets.plain import button, caption, label

ADVICE = "This game is not over, so the replay shows only what your own side knew."


class Door(QWidget):
    chosen = Signal(str)
    left = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.notice = NoticeSlip()
        self.answers: dict[str, QPushButton] = {}
        self.leave = button("Close the replay", self.left.emit)
        self._title, self._row = caption(""), row(gap=10)
        rose, words = Rose(), label(ADVICE, "prose", wrap=False)
        rose.colour = QColor(colours().bar_line)
        words.setMinimumWidth(WORDS)
        lines = rose, self._title, label("Who is looking?", "title", wrap=False), words
        middle = (row(None, each, None) for each in (*lines, self._row, self.leave))
        curtain = holding(column(None, *middle, None, gap=16, margins=24), "bar")
        self.setLayout(column(self.notice, curtain, grow=curtain))
        self.setAccessibleName("Curtain")

    def present(self, controller: ReplayController) -> None:
        self.notice.dismiss()
        self._title.setText(f"Replay of {controller.title}".upper())
        empty(self._row)
        self.answers = {side: self._answer(side, name) for side, name in controller.viewers.items()}

    def _answer(self, side: str, name: str) -> QPushButton:
        answer = button(name, lambda: self.chosen.emit(side), "primary")
        answer.setMinimumWidth(150)
        self._row.addWidget(answer)
        return answer
