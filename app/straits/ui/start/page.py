"""The start screen: games to continue and scenarios on the left, the chosen one on the right."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from itertools import groupby
from pathlib import Path

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QButtonGroup, QWidget

import straits
from straits.control.autosave import Recovery
from straits.control.screen import Notice
from straits.files.scenarios import Scenario
from straits.rules.games import GAMES
from straits.ui.book import RulebookPanel
from straits.ui.commands import Commands
from straits.ui.panels.notice import NoticeSlip
from straits.ui.start.briefing import Briefing
from straits.ui.start.entry import PADDING, Entry
from straits.ui.start.picture import ScenarioPicture
from straits.ui.widgets.boxes import column, empty, holding, row, scrolling
from straits.ui.widgets.focus import focus_along, focus_next
from straits.ui.widgets.plain import button, caption, label, tip

RECENT_SHOWN = 4


class StartPage(QWidget):
    resumed = Signal()
    recovered = Signal(object)
    draft_recovered = Signal(object)
    opened = Signal(object)
    setup_asked = Signal(str)
    """The game of which to make a setup."""

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self.scenarios: dict[str, Entry] = {}
        self.recent: list[Entry] = []
        self.carry_on: Entry | None = None
        self.own: dict[str, Entry] = {}
        self.edit_on: Entry | None = None
        self._commands = commands
        self._group = QButtonGroup(self)
        self._continue, self._editing = column(), column(margins=(0, 2, 0, 0))
        self.picture = ScenarioPicture()
        self.briefing = Briefing()
        self.book = RulebookPanel()
        self.notice = NoticeSlip()
        self._own, self._recent = FileList("Your setups"), FileList("Recent files")
        self._files = holding(row(self._recent, self._own, gap=6, margins=(10, 0, 10, 8)), "bar")
        self._shelf = self._make_shelf(commands)
        chosen = row(column(self.picture, self._files, grow=self.picture), self.briefing, self.book)
        for n, share in enumerate((11, 10, 10)):
            chosen.setStretch(n, share)
        right = column(self.notice, chosen, grow=chosen)
        self.setLayout(row(self._shelf, right, grow=right))
        self.book.closed.connect(self.briefing.begin.setFocus)
        next(iter(self.scenarios.values())).click()

    def _make_shelf(self, commands: Commands) -> QWidget:
        masthead = label("STRAITS", wrap=False)
        masthead.setObjectName("masthead")
        motto = label("Hex wargames of the war in Asia, 1941–44", "quiet")
        entries = column(self._continue, self._editing, margins=(14, 0, 14, 0))
        for game, group in groupby(straits.scenarios(), lambda each: GAMES[each.game]):
            entries.addWidget(_heading(game.title))
            for scenario in group:
                self.scenarios[scenario.id] = self._scenario_entry(scenario, "")
                entries.addWidget(self.scenarios[scenario.id])
            if not game.map:
                self.make_up = button("Make up a strike…", partial(self.setup_asked.emit, game.id))
                entries.addLayout(row(self.make_up, None, margins=(PADDING, 4, 0, 0)))
        entries.addStretch(1)
        listed = scrolling(holding(entries, "plain"))
        self.new_setup = button("New setup", self._offer_games)
        tools = (
            button("Open…", commands.open.trigger),
            self.new_setup,
            button("Rulebook", commands.rulebook.trigger),
        )
        head = column(masthead, motto, margins=(28, 20, 20, 14))
        foot = row(*tools, gap=6, margins=(20, 12, 20, 20))
        shelf = holding(column(head, listed, foot, grow=listed), "bar")
        shelf.setFixedWidth(330)
        return shelf

    def _scenario_entry(self, scenario: Scenario, detail: str) -> Entry:
        entry = Entry(scenario.title, detail, partial(self._choose, scenario))
        entry.setAccessibleDescription(detail or scenario.summary)
        entry.setToolTip(tip(scenario.summary))
        entry.setCheckable(True)
        entry.entered.connect(self.briefing.begin.setFocus)
        self._group.addButton(entry)
        return entry

    def _offer_games(self) -> None:
        menu = self._commands.new_setup
        menu.popup(self.new_setup.mapToGlobal(QPoint(0, -menu.sizeHint().height())))

    def list_own(self, setups: Sequence[Scenario]) -> None:
        """The user's setups, whose ids are their paths."""
        chosen = next((id for id, entry in self.own.items() if entry.isChecked()), None)
        self.own = {}
        for setup in setups:
            detail = Path(setup.id).name
            entry = self.own[setup.id] = self._scenario_entry(setup, detail)
            entry.setToolTip(tip(setup.id))
            self.picture.forget(setup.id)
        self._own.present(list(self.own.values()))
        if chosen:
            self.own.get(chosen, next(iter(self.scenarios.values()))).click()

    def offer_editing(self, editing: str, draft: Recovery | None) -> None:
        """`editing` is the title of a setup that is still open; `draft` is one left by a crash."""
        empty(self._editing)
        self.edit_on = None
        if editing:
            back = self._commands.back_to_editor.trigger
            self.edit_on = Entry("Back to the editor", editing, back, brass=True)
        elif draft:
            detail = f"{draft.title}\nLeft unsaved {_when(draft.when)}"
            recover = partial(self.draft_recovered.emit, draft.path)
            self.edit_on = Entry("Recover your setup", detail, recover, brass=True)
        if self.edit_on:
            self._editing.addWidget(self.edit_on)

    def offer(self, playing: str, recovery: Recovery | None, recent: Sequence[Path]) -> None:
        """`playing` is the title of a game that is still open, which comes before the autosave."""
        empty(self._continue)
        self.carry_on = None
        if playing:
            self.carry_on = Entry("Back to the game", playing, self.resumed.emit, brass=True)
        elif recovery:
            detail = f"{recovery.title}\n{recovery.description}\nLeft {_when(recovery.when)}"
            recover = partial(self.recovered.emit, recovery.path)
            self.carry_on = Entry("Continue the last game", detail, recover, brass=True)
        if self.carry_on:
            self._continue.addWidget(self.carry_on)
        self.recent = [self._file_entry(path) for path in recent[:RECENT_SHOWN]]
        self._recent.present(self.recent)
        self._files.setVisible(bool(self.recent or self.own))
        self.notice.dismiss()
        (self.carry_on or self.briefing.begin).setFocus()

    def warn(self, text: str) -> None:
        self.notice.present(Notice(text))

    def _file_entry(self, path: Path) -> Entry:
        saved = datetime.fromtimestamp(path.stat().st_mtime)
        entry = Entry(path.stem, f"Saved {_when(saved)}", partial(self.opened.emit, path))
        entry.setToolTip(tip(str(path)))
        return entry

    def _choose(self, scenario: Scenario) -> None:
        self.briefing.present(scenario)
        self.picture.present(scenario)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F6:
            focus_next(self._panels())
        else:
            super().keyPressEvent(event)

    def _panels(self) -> tuple[QWidget, ...]:
        return self.notice, self._shelf, self._files, self.briefing, self.book

    def focusNextPrevChild(self, next: bool) -> bool:
        return focus_along(self._panels(), next) or super().focusNextPrevChild(next)


class FileList(QWidget):
    """The user's own files lie under the picture, where no number of scenarios hides them."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self._entries = column(gap=2)
        self._list = scrolling(holding(column(self._entries, None), "plain"))
        self.setLayout(column(_heading(title), self._list, None))

    def present(self, entries: Sequence[Entry]) -> None:
        empty(self._entries)
        for entry in entries:
            self._entries.addWidget(entry)
        self._list.setFixedHeight(sum(e.sizeHint().height() + 3 for e in entries[:RECENT_SHOWN]))
        self.setVisible(bool(entries))


def _heading(title: str) -> QWidget:
    heading = caption(title)
    heading.setContentsMargins(PADDING, 12, 0, 3)
    return heading


def _when(moment: datetime) -> str:
    moment = moment.astimezone()
    if moment.date() == datetime.now().date():
        return f"today at {moment:%H:%M}"
    return f"on {moment.day} {moment:%B %Y}"
