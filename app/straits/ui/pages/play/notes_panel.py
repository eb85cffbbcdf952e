"""Provides the panel in which a player draws on the map and writes notes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem, QPlainTextEdit, QWidget

from straits.control.play.controller import PlayController
from straits.control.play.note_editor import HINTS, NoteEditor
from straits.files import limits
from straits.files.notes import Note
from straits.ui.map_view.view import MapView
from straits.ui.style.text_size import set_scaled_least_width
from straits.ui.widgets.icons import IconButton
from straits.ui.widgets.layouts import column, container, named, row
from straits.ui.widgets.plain_text import button, label

_PRIVATE = "A note is private until you share it."
_IN_THE_OPEN = "Both players are watching, so what you add now is shared."
_LISTED_LETTERS = 90


class NotesPanel(QWidget):
    """Edits the notes. While it is visible, the map's clicks and drags draw and give no orders."""

    closed = Signal()
    hexes_asked = Signal(tuple)

    def __init__(self, map_view: MapView, controller: PlayController) -> None:
        super().__init__(accessibleName="Notes")
        set_scaled_least_width(self, 300)
        self._map, self._controller = map_view, controller
        self.editor = editor = NoteEditor(lambda: controller.notebook)
        self._has_map = bool(controller.board.hexes)
        self.shapes = {
            shape: button(shape.capitalize(), partial(self._do, editor.use_shape, shape))
            for shape in HINTS
        }
        for each in self.shapes.values():
            each.setCheckable(True)
        self.hint = label(kind="quiet")
        self.text = named(QPlainTextEdit(tabChangesFocus=True), "The note")
        self.text.setPlaceholderText("Write a note")
        self.text.setMaximumHeight(4 * self.fontMetrics().lineSpacing() + 12)
        self.shared, self.on_map = QCheckBox("Shared"), QCheckBox("On the map")
        self.new = button("New", partial(self._do, editor.choose, None))
        self.delete = button("Delete", partial(self._do, editor.delete))
        self.list = named(QListWidget(), "All the notes")
        self.list.setWordWrap(True)
        self.list.setSpacing(3)
        self.list.setMinimumHeight(self.fontMetrics().lineSpacing())  # It scrolls.
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._listed: dict[int, Note] = {}
        self.close_button = IconButton("close", "Close the notes", self.closed.emit)
        title = row(label("Notes", "heading"), None, self.close_button, margins=(12, 6, 6, 6))
        self._tools = container(row(*self.shapes.values(), gap=4))
        switches = row(self.shared, self.on_map, None, gap=12)
        parts = self._tools, self.hint, self.text, switches, row(self.new, self.delete, None, gap=4)
        form = column(*parts, gap=6, margins=12)
        self.setLayout(column(container(title, "sunken"), form, self.list, grow=self.list))
        self._connect()

    def _connect(self) -> None:
        self._map.clicked.connect(self._click)
        self._map.stroke_started.connect(self._begin_stroke)
        self._map.stroke_moved.connect(self._continue_stroke)
        self._map.cancelled.connect(self.cancel)
        self.text.textChanged.connect(self._typed)
        self.shared.clicked.connect(lambda on: self._do(self.editor.share, on))
        self.on_map.clicked.connect(lambda on: self._do(self.editor.keep_on_map, on))
        self.list.currentRowChanged.connect(self._choose_row)

    def cancel(self) -> bool:
        """Lets go of the chosen note, and says whether there was one."""
        if held := self.isVisible() and self.editor.note is not None:
            self._do(self.editor.choose, None)
        return held

    def undo(self) -> None:
        self._do(self.editor.bring_back)

    def present(self) -> None:
        notebook, note, own = self._controller.notebook, self.editor.note, self.editor.own_note
        on_map = self._has_map and not self._controller.screen.map_replaced
        self._tools.setVisible(on_map)
        for shape, each in self.shapes.items():
            each.setChecked(shape == self.editor.shape)
        hints = [HINTS[self.editor.shape]] * on_map
        hints += [_PRIVATE if notebook.can_be_private else _IN_THE_OPEN]
        full = f"You have reached the limit of {limits.NOTES.maximum:,} notes. Delete one first."
        self.hint.setText(full if notebook.is_full else " ".join(hints))
        if self.text.toPlainText() != (text := note.text if note else ""):
            with QSignalBlocker(self.text):
                self.text.setPlainText(text)
        self.text.setReadOnly(note is not own)
        self.shared.setChecked(note.shared if note else not notebook.can_be_private)
        self.shared.setEnabled(bool(own) and notebook.can_be_private)
        self.on_map.setChecked(note.on_map if note else True)
        self.on_map.setVisible(on_map)
        self.on_map.setEnabled(bool(own and own.hexes))
        self.new.setEnabled(note is not None)
        self.delete.setEnabled(own is not None)
        self._list(notebook.notes)

    def _list(self, notes: dict[int, Note]) -> None:
        with QSignalBlocker(self.list):
            for at, (number, note) in enumerate(notes.items()):
                if at == self.list.count():
                    self.list.addItem(QListWidgetItem())
                if note is not self._listed.get(number) or len(notes) != len(self._listed):
                    self.list.item(at).setText(self._summary(note))
            while self.list.count() > len(notes):
                self.list.takeItem(len(notes))
            self._listed, chosen = notes, self.editor.chosen
            self.list.setCurrentRow(list(notes).index(chosen) if chosen in notes else -1)

    def _summary(self, note: Note) -> str:
        side = next(s.name for s in self._controller.screen.view.sides if s.id == note.side)
        words = " ".join(note.text.split()) or note.shape.capitalize()
        words = words if len(words) <= _LISTED_LETTERS else words[:_LISTED_LETTERS] + "…"
        return f"Turn {note.turn} · {side} · {'shared' if note.shared else 'private'}\n{words}"

    def _do(self, method: Callable[..., None], *arguments: object) -> None:
        method(*arguments)
        self.present()

    def _click(self, hex: str) -> None:
        if hex and self.isVisible():
            self._do(self.editor.click, hex)
            if self.editor.shape == "text":
                self.text.setFocus()

    def _begin_stroke(self, hex: str) -> None:
        self._do(self.editor.begin, hex)

    def _continue_stroke(self, hex: str, ended: bool) -> None:
        if hex:
            self._do(self.editor.drag_to, hex)
        if ended:
            self.text.setFocus()

    def _typed(self) -> None:
        text = self.text.toPlainText()
        if len(text) <= limits.NOTE_TEXT.maximum:
            self._do(self.editor.write, text)
        else:
            most = limits.NOTE_TEXT.maximum
            self.hint.setText(f"Not kept yet: a note holds {most:,} characters. Shorten it.")

    def _choose_row(self, at: int) -> None:
        self._do(self.editor.choose, list(self._listed)[at] if at >= 0 else None)
        if (note := self.editor.note) and note.hexes:
            self.hexes_asked.emit(note.hexes)

    def showEvent(self, event: QShowEvent) -> None:
        self._map.draws = True
        self.present()

    def hideEvent(self, event: QHideEvent) -> None:
        self._map.draws = False
