"""One scenario in full: its story, its options and the button that begins it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from straits.files.scenarios import Scenario
from straits.ui.widgets.boxes import column, empty, holding, row, scrolling
from straits.ui.widgets.plain import button, caption, label, rule_line, tip
from straits.ui.widgets.switch import INDENT, Switch

PLAYERS = "Two players at one machine"


class Briefing(QWidget):
    begun = Signal(str, object)
    """The scenario's id, and its options by id."""
    edit_asked = Signal(str)
    study_asked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumWidth(340)
        self.setMaximumWidth(600)
        self.switches: dict[str, Switch] = {}
        self._scenario = ""
        self._game = caption("")
        self.title = label(kind="title")
        self._story = label(kind="prose")
        self._duration = label(kind="quiet")
        self._options = column()
        self.begin = button("Begin", self._begin, "primary")
        self.begin.setObjectName("begin")
        parts = self._game, self.title, 6, self._story, 18, caption("Options"), self._options, None
        text = scrolling(holding(column(*parts, gap=2, margins=(30, 28, 30, 12))))
        self.edit = button("Edit", lambda: self.edit_asked.emit(self._scenario))
        self.edit.setToolTip(tip("Change this setup, its counters or its map"))
        self.study = button("Study the map", lambda: self.study_asked.emit(self._scenario))
        buttons = row(self.edit, self.study, None, self.begin, gap=8)
        foot = column(self._duration, buttons, gap=6, margins=(30, 10, 30, 16))
        self.setLayout(column(text, rule_line(), foot, grow=text))

    def present(self, scenario: Scenario) -> None:
        self._scenario = scenario.id
        self._game.setText(scenario.game_title.upper())
        self.title.setText(scenario.title)
        self._story.setText(scenario.briefing.strip())
        self._duration.setText(" · ".join(filter(None, (PLAYERS, scenario.duration))))
        self.begin.setAccessibleName(f"Begin {scenario.title}")
        empty(self._options)
        self.switches = {}
        for option in scenario.options:
            switch = self.switches[option.id] = Switch(option.title, option.default)
            switch.setAccessibleDescription(option.text)
            text = label(option.text, "quiet")
            text.setIndent(INDENT)
            self._options.addLayout(column(7, switch, text))

    def _begin(self) -> None:
        self.begun.emit(self._scenario, {id: s.isChecked() for id, s in self.switches.items()})
