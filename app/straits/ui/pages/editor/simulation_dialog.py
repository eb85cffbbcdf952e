"""Provides the window of "Test this setup"."""

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QGraphicsOpacityEffect,
    QProgressBar,
    QSpinBox,
    QWidget,
)

from straits.ai.lookahead import LEVELS
from straits.ai.player import SCRIPT
from straits.control.editing.playtest import Playtest
from straits.rules.engine.words import counted
from straits.ui.pages.editor.model import EditorModel
from straits.ui.pages.editor.simulation_plots import LeadPlot, MilestonesPlot, WinsPlot
from straits.ui.style.text_size import scaled
from straits.ui.widgets.layouts import column, container, named, row
from straits.ui.widgets.plain_text import button, caption, label, set_kind

GAMES, MOST_GAMES = 40, 5000
REFRESH_MS = 200
STALE = "Out of date: the setup has changed since these games began."


class SimulationDialog(QDialog):
    """Has the computer play a setup many times, and plots the games. The editor stays usable."""

    def __init__(self, model: EditorModel, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Test this setup")
        self._model = model
        self.trial: Playtest | None = None
        self.title = label(kind="heading")
        self.games = QSpinBox(minimum=1, maximum=MOST_GAMES, value=GAMES, singleStep=10)
        self.games.setAccessibleName("Games")
        self.kind = named(QComboBox(), "Players")
        self.kind.addItem("Quick: no looking ahead", SCRIPT)
        for level in LEVELS:
            self.kind.addItem(level.title(), level)
        self.go = button("Start", self._start_or_stop, "primary")
        self.go.setMinimumWidth(90)
        self.progress = named(QProgressBar(textVisible=False), "Games played")
        self.status = label(kind="quiet")
        self.wins, self.lead, self.milestones = WinsPlot(), LeadPlot(), MilestonesPlot()
        below = row(self.lead, self.milestones, gap=10)
        plots = container(column(self.wins, below, gap=10, grow=below))
        self._fading = QGraphicsOpacityEffect(plots, opacity=0.45)
        plots.setGraphicsEffect(self._fading)
        heading = column(caption("Computer against computer"), self.title, gap=2)
        settings = self.kind, 8, label("Games", wrap=False), self.games
        top = row(heading, *settings, self.go, gap=8, grow=heading)
        parts = top, self.progress, self.status, plots
        self.setLayout(column(*parts, gap=8, margins=16, grow=plots))
        self.resize(
            QSize(scaled(1000), scaled(620)).boundedTo(self.screen().availableSize() * 0.92)
        )
        self._timer = QTimer(self, interval=REFRESH_MS)
        self._timer.timeout.connect(self._collect)
        model.changed.connect(self._follow_setup)

    def bring_to_front(self) -> None:
        self._present()
        self.show()
        self.raise_()
        self.activateWindow()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.trial and not event.spontaneous():  # Minimised, it plays on.
            self.trial.stop()

    def _start_or_stop(self) -> None:
        if self.trial and self.trial.running:
            self.trial.stop()
            return
        self._model.finish_typing()
        if not self._model.document.faults:
            self.games.interpretText()
            kind = self.kind.currentData()
            self.trial = Playtest(self._model.document.data, self.games.value(), kind)
            self._timer.start()
        self._present()

    def _collect(self) -> None:
        if self.trial and self.trial.collect():
            self._present()
        if not (self.trial and self.trial.running):
            self._timer.stop()

    def _follow_setup(self) -> None:
        if self.isVisible():
            self._present()

    def _present(self) -> None:
        document, trial = self._model.document, self.trial
        running = bool(trial and trial.running)
        stale = bool(trial and trial.components != document.data.components)
        self.title.setText(document.setup.title)
        self.games.setEnabled(not running)
        self.go.setText("Stop" if running else "Start")
        self.go.setEnabled(running or not document.faults)
        self.progress.setMaximum(trial.games if trial else 1)
        self.progress.setValue(trial.statistics.games if trial else 0)
        warnings = [STALE] if stale else []
        if document.faults:
            warnings.append("Mend the setup's faults before you test it.")
        self.status.setText(" ".join([*warnings, _status_text(trial)]))
        set_kind(self.status, "strong" if warnings or (trial and trial.failure) else "quiet")
        self._fading.setEnabled(stale)
        finished = trial and trial.statistics.games
        self.milestones.setVisible(bool((trial and trial.statistics.milestones) or not finished))
        for plot in self.wins, self.lead, self.milestones:
            plot.present(trial.statistics if trial else None)


def _status_text(trial: Playtest | None) -> str:
    if trial is None:
        return "The computer plays both sides. More games give a surer answer."
    played = f"{trial.statistics.games} of {counted(trial.games, 'game')}"
    if trial.running:
        return f"Playing: {played} finished."
    if trial.statistics.games < trial.games:
        return f"Stopped after {played}. {trial.failure}".strip()
    return f"{counted(trial.games, 'game')} played."
