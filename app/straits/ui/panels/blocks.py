"""Shows a list of a screen's blocks, touching only those that have changed."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from straits.control.screen import (
    Block,
    Buttons,
    Chances,
    Counters,
    Dice,
    Facts,
    Setting,
    Slider,
    Text,
    Timetable,
)
from straits.ui.panels.controls import SettingBlock, SliderBlock
from straits.ui.panels.figures import ChancesBlock, DiceBlock, FactsBlock
from straits.ui.panels.timetable import TimetableBlock
from straits.ui.widgets.answers import Answer, refill
from straits.ui.widgets.boxes import Flow, column, discard, row
from straits.ui.widgets.pieces import Piece
from straits.ui.widgets.plain import button, label, set_kind, tip

COUNTER = 46


class BlockList(QWidget):
    pressed = Signal(str)
    picked = Signal(str)
    rule_asked = Signal(str)

    def __init__(self, gap: int = 6) -> None:
        super().__init__()
        self.blocks: list[Block] = []
        self._widgets: list[Any] = []
        self._column = column(gap=gap)
        self.setLayout(self._column)

    def present(self, blocks: Sequence[Block]) -> None:
        for n, block in enumerate(blocks):
            old = self.blocks[n] if n < len(self.blocks) else None
            if type(old) is not type(block):
                self._replace(n, WIDGETS[type(block)](self))
            if old != block:
                self._widgets[n].present(block)
        while len(self._widgets) > len(blocks):
            self._remove(len(self._widgets) - 1)
        self.blocks = list(blocks)

    def _replace(self, n: int, widget: QWidget) -> None:
        if n < len(self._widgets):
            self._remove(n)
        self._widgets.insert(n, widget)
        self._column.insertWidget(n, widget)
        widget.show()

    def _remove(self, n: int) -> None:
        widget = self._widgets.pop(n)
        self._column.removeWidget(widget)
        discard(widget)


class TextBlock(QWidget):
    def __init__(self, owner: BlockList) -> None:
        super().__init__()
        self._rule = ""
        self._words = label()
        self._link = button("§ Rule", lambda: owner.rule_asked.emit(self._rule), "link")
        self._link.setToolTip(tip("Read this in the rulebook"))
        line = row(self._words, self._link, gap=4, grow=self._words)
        line.setAlignment(self._link, Qt.AlignmentFlag.AlignTop)
        self.setLayout(line)

    def present(self, block: Text) -> None:
        self._rule = block.rule
        set_kind(self._words, block.style)
        self._words.setText(block.text.upper() if block.style == "caption" else block.text)
        self.setContentsMargins(0, 6 if block.style == "caption" else 0, 0, 0)
        self._link.setVisible(bool(block.rule))
        self._link.setAccessibleName(f"The rule for: {block.text}")


class CountersBlock(Flow):
    def __init__(self, owner: BlockList) -> None:
        super().__init__(gap=0)
        self._owner = owner
        self._pieces: list[Piece] = []

    def present(self, block: Counters) -> None:
        while len(self._pieces) > len(block.units):
            discard(self._pieces.pop())
        for unit in block.units[len(self._pieces) :]:
            self._pieces.append(Piece(unit, COUNTER))
            self._pieces[-1].picked.connect(self._owner.picked)
        for piece, unit in zip(self._pieces, block.units, strict=True):
            piece.present(unit, chosen=unit.id in block.chosen, pickable=block.pickable)
        self.arrange(self._pieces)


class ButtonsBlock(Flow):
    def __init__(self, owner: BlockList) -> None:
        super().__init__(gap=5)
        self._owner = owner
        self._answers: list[Answer] = []

    def present(self, block: Buttons) -> None:
        for answer in refill(self._answers, block.buttons):
            answer.chosen.connect(self._owner.pressed)
        self.arrange(self._answers)


WIDGETS: dict[type, Callable[[BlockList], QWidget]] = {
    Text: TextBlock,
    Counters: CountersBlock,
    Buttons: ButtonsBlock,
    Setting: lambda owner: SettingBlock(owner.pressed.emit),
    Slider: lambda owner: SliderBlock(owner.pressed.emit),
    Facts: lambda _: FactsBlock(),
    Chances: lambda _: ChancesBlock(),
    Dice: lambda _: DiceBlock(),
    Timetable: lambda _: TimetableBlock(),
}
