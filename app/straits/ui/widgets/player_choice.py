"""Asks which sides the computer plays, and how well."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QDialog, QWidget

from straits.ai.lookahead import LEVELS, NORMAL
from straits.rules.engine.views import SideInfo
from straits.ui.widgets.inputs import ToggleSwitch
from straits.ui.widgets.layouts import clear_layout, column, row
from straits.ui.widgets.plain_text import button, label, tip

_PLAYERS = "Two players at one machine", "You against the computer", "The computer against itself"
"""By the number of sides that the computer has."""
_LEVEL_TIP = "Easy does not look ahead. Normal thinks for a moment each turn, and hard for seconds."


class PlayerChoice(QWidget):
    """Has a switch to give each side to the computer, and the choice of its level."""

    def __init__(self) -> None:
        super().__init__()
        self.computer: dict[str, ToggleSwitch] = {}
        self.level = QComboBox()
        self.level.setAccessibleName("The computer's level")
        self.level.setToolTip(tip(_LEVEL_TIP))
        for level in LEVELS:
            self.level.addItem(level.title(), level)
        self.set_level(NORMAL)
        self._switches, self._summary, self._note = column(gap=2), label(kind="quiet"), ""
        last_row = row(self._summary, self.level, gap=8, grow=self._summary)
        self.setLayout(column(self._switches, last_row, gap=2))

    def present(self, sides: Sequence[SideInfo], given: Collection[str], note: str = "") -> None:
        """Offers some sides, of which the computer has those `given`. `note` ends the summary."""
        clear_layout(self._switches)
        self.computer = {
            side.id: ToggleSwitch(f"The computer plays {side.name}", side.id in given)
            for side in sides
        }
        for switch in self.computer.values():
            switch.toggled.connect(self._sum_up)
            self._switches.addWidget(switch)
        self._note = note
        self.level.setVisible(bool(sides))
        self._sum_up()

    def set_level(self, level: str) -> None:
        self.level.setCurrentIndex(LEVELS.index(level))

    def chosen(self) -> tuple[tuple[str, ...], str]:
        """Returns the computer's sides and its level."""
        sides = tuple(side for side, switch in self.computer.items() if switch.isChecked())
        return sides, self.level.currentData()

    def _sum_up(self) -> None:
        sides, _ = self.chosen()
        self._summary.setText(" · ".join(filter(None, (_PLAYERS[len(sides)], self._note))))
        self.level.setEnabled(bool(sides))


class PlayersDialog(QDialog):
    """Asks who plays each side of a setup."""

    chosen = Signal(tuple, str)
    """The computer's sides, and its level."""

    def __init__(
        self, parent: QWidget, sides: Sequence[SideInfo], given: Collection[str], level: str
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Play this setup")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.players = PlayerChoice()
        self.players.present(sides, given)
        self.players.set_level(level)
        self.begin = button("Begin", self.accept, "primary")
        self.begin.setDefault(True)
        heading = label("Who plays each side?", "heading", wrap=False)
        buttons = row(None, 120, button("Cancel", self.reject), self.begin, gap=8)
        self.setLayout(column(heading, 4, self.players, 12, buttons, gap=6, margins=24))
        self.accepted.connect(lambda: self.chosen.emit(*self.players.chosen()))
