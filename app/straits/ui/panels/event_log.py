"""Provides the log of a game's events. A line jumps to where it happened, and shows its dice."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QEvent, Qt, QUrl, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextImageFormat,
)
from PySide6.QtWidgets import QApplication, QLineEdit, QTextEdit, QToolTip, QWidget

from straits.control.log_lines import as_text, fold_label, folded, found, is_routine
from straits.rules.engine.events import Event, Roll
from straits.rules.engine.views import View
from straits.rules.naval.sub_game import SUB_GAME_PREFIX
from straits.ui.style import fonts
from straits.ui.style.text_size import scaled
from straits.ui.style.theme import colours
from straits.ui.widgets.dice import die_image
from straits.ui.widgets.icons import IconButton
from straits.ui.widgets.layouts import column, container, named, row
from straits.ui.widgets.plain_text import tip

EMPTY = "Every move and every die will be written here."
FOLD = "fold"
DIE = 15
MOST_DICE = 12
"""More dice than this are given as a count, and in full in a tooltip."""


class EventLog(QTextEdit):
    """Shows a paragraph for each event or fold. A long game costs no more to add to."""

    hexes_asked = Signal(tuple)
    rule_asked = Signal(str)

    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False, tabChangesFocus=True)
        self.setAccessibleName("Log")
        self.setPlaceholderText(EMPTY)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        self.document().setDocumentMargin(10)
        # So that scrolling slides the old lines, and only the new ones are painted.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.events: tuple[Event, ...] = ()
        self.lines: list[range] = []
        """The events of each paragraph. One with several is a fold."""
        self.query, self.folds = "", True
        self._opened: set[int] = set()
        self._colours: dict[str, str] = {}
        self._images: dict[str, QTextImageFormat] = {}
        self._current = -1
        self._following = True
        self._scheme, self._look = colours(), (colours(), scaled(100))
        bar = self.verticalScrollBar()
        bar.rangeChanged.connect(self._keep_up)
        bar.actionTriggered.connect(self._scrolled)

    def present(self, view: View) -> None:
        if view.log is self.events or view.log == self.events:
            return
        self._colours = {side.id: side.colour for side in view.sides}
        kept = min(len(view.log), len(self.events))
        while kept and view.log[:kept] != self.events[:kept]:
            kept //= 2
        self._opened = {n for n in self._opened if n < kept}
        self._write(view.log, kept)
        self._following = True
        self._keep_up()

    def search(self, query: str) -> None:
        self.query, self._following = query.strip(), True
        self.setPlaceholderText("No line has those words." if self.query else EMPTY)
        self._write(self.events, 0)

    def set_folding(self, on: bool) -> None:
        self.folds, self._following = on, True
        self._opened.clear()
        self._write(self.events, 0)

    def shown_text(self) -> str:
        """Returns as text all that the search lets through, with nothing folded."""
        return as_text(self.events[n] for line in self.lines for n in line)

    def _lines_from(self, events: tuple[Event, ...], start: int) -> Iterable[range]:
        if self.query:
            return found(events, self.query)
        if self.folds:
            return folded(events, start, self._opened)
        return (range(n, n + 1) for n in range(start, len(events)))

    def _write(self, events: tuple[Event, ...], same: int) -> None:
        """Shows events, of which the first `same` are shown already."""
        # New routine lines may join those before them in a fold.
        start = 0 if self.query else same
        while self.folds and start and is_routine(events[start - 1]):
            start -= 1
        kept = bisect_left(self.lines, start, key=lambda line: line.start)
        self.lines[kept:] = self._lines_from(events, start)
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        if kept:
            last = self.document().findBlockByNumber(kept - 1)
            cursor.setPosition(last.position() + last.length() - 1)
        cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()
        for n, line in enumerate(self.lines[kept:], kept):
            if n:
                cursor.insertBlock()
            first = events[line.start]
            if len(line) > 1:
                label = f"{fold_label(events[line.start : line.stop])} ›"
                first = Event(first.turn, FOLD, label, first.side)
            self._write_event(cursor, first)
        cursor.endEditBlock()
        self.events = events
        self._mark(-1)
        self._keep_up()

    def _write_event(self, cursor: QTextCursor, event: Event) -> None:
        paragraph, letters = QTextBlockFormat(), QTextCharFormat()
        text = " ".join(event.text.split())
        sub_game_headings = f"{SUB_GAME_PREFIX}turn", f"{SUB_GAME_PREFIX}phase"
        kind = "phase" if event.kind in sub_game_headings else event.kind
        font, colour, space = {
            "turn": (fonts.serif(scaled(15), bold=True), self._scheme.accent, 12),
            "phase": (fonts.sans(scaled(12), bold=True), self._scheme.quiet, 7),
            "battle": (fonts.serif(scaled(14), bold=True), self._scheme.ink, 8),
        }.get(kind, (fonts.sans(scaled(13)), self._scheme.ink, 3))
        paragraph.setTopMargin(space)
        letters.setFont(font)
        if kind not in ("turn", "phase", "battle"):
            paragraph.setLeftMargin(12)
            paragraph.setTextIndent(-12)
            side = QColor(self._colours.get(event.side, self._scheme.line))
            self._write_image(cursor, f"bullet:{side.rgb()}", partial(_bullet, side))
        cursor.setBlockFormat(paragraph)
        letters.setForeground(QColor(self._scheme.quiet if kind == FOLD else colour))
        cursor.insertText(text, letters)
        self._write_dice(cursor, event, letters)
        if event.rule:
            letters.setForeground(QColor(self._scheme.accent))
            letters.setAnchor(True)
            letters.setAnchorHref(event.rule)
            letters.setToolTip("Read the rule")
            cursor.insertText("\N{NO-BREAK SPACE}§\N{NO-BREAK SPACE}", letters)

    def _write_dice(self, cursor: QTextCursor, event: Event, letters: QTextCharFormat) -> None:
        dice = [(face, 0 < roll.need <= face) for roll in event.rolls for face in roll.faces]
        if len(dice) > MOST_DICE or (dice and event.kind == "search"):
            count = QTextCharFormat(letters)
            count.setForeground(QColor(self._scheme.quiet))
            count.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
            count.setToolTip(tip(*map(_in_words, event.rolls)))
            cursor.insertText(" ", letters)
            noun = "die" if len(dice) == 1 else "dice"
            cursor.insertText(f"{len(dice)}\N{NO-BREAK SPACE}{noun}", count)
            return
        for face, hit in dice:
            cursor.insertText(" ", letters)
            ratio = self.devicePixelRatioF()
            image = partial(die_image, face, DIE, ratio, hit)
            self._write_image(cursor, f"{'hit' if hit else 'die'}:{face}x{ratio}", image)

    def _write_image(self, cursor: QTextCursor, name: str, draw: Callable[[], QImage]) -> None:
        if name not in self._images:
            image, picture = draw(), self._images.setdefault(name, QTextImageFormat())
            self.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
            picture.setName(name)
            picture.setWidth(image.deviceIndependentSize().width())
            picture.setHeight(image.deviceIndependentSize().height())
            picture.setFont(fonts.sans(scaled(13)))
            picture.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignMiddle)
        cursor.insertImage(self._images[name])

    def _keep_up(self) -> None:
        if self._following:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _scrolled(self) -> None:
        bar = self.verticalScrollBar()
        self._following = bar.sliderPosition() >= bar.maximum()

    def _mark(self, line: int) -> None:
        self._current = line
        if line < 0:
            self.setExtraSelections([])
            return
        cursor = QTextCursor(self.document().findBlockByNumber(line))
        self._following = False
        self.setTextCursor(cursor)
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        mark = QTextEdit.ExtraSelection()
        mark.cursor = cursor
        mark.format.setBackground(QColor(self._scheme.chosen))
        self.setExtraSelections([mark])

    def _jump(self, line: int) -> None:
        if 0 <= line < len(self.lines):
            self._mark(line)
            if (event := self._event(line)) and event.hexes:
                self.hexes_asked.emit(event.hexes)

    def _event(self, line: int) -> Event | None:
        """Returns a paragraph's event, unless it is a fold."""
        single = 0 <= line < len(self.lines) and len(self.lines[line]) == 1
        return self.events[self.lines[line].start] if single else None

    def _unfold(self, line: int) -> bool:
        if is_fold := 0 <= line < len(self.lines) and len(self.lines[line]) > 1:
            bar, self._following = self.verticalScrollBar(), False
            scrolled = bar.value()
            self._opened.add(self.lines[line].start)
            self._write(self.events, self.lines[line].start)
            self._mark(line)
            bar.setValue(scrolled)
        return is_fold

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if rule := self.anchorAt(point):
            self.rule_asked.emit(rule)
        elif not self._unfold(line := self.cursorForPosition(point).blockNumber()):
            self._jump(line)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        line = self.cursorForPosition(point).blockNumber()
        leads = self.anchorAt(point) or (
            self.lines and ((at := self._event(line)) is None or at.hexes)
        )
        shapes = Qt.CursorShape
        self.viewport().setCursor(shapes.PointingHandCursor if leads else shapes.ArrowCursor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        line = self._current if self._current >= 0 else len(self.lines)
        if event.key() == Qt.Key.Key_Up:
            self._jump(line - 1)
        elif event.key() == Qt.Key.Key_Down:
            self._jump(line + 1)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if not self._unfold(line) and (at := self._event(line)) and at.rule:
                self.rule_asked.emit(at.rule)
        elif event.matches(QKeySequence.StandardKey.Copy):
            marked = [self.events[n] for each in self.lines[line : line + 1] for n in each]
            QApplication.clipboard().setText(as_text(marked) or self.shown_text())
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        QPainter(self.viewport()).fillRect(event.rect(), QColor(self._scheme.paper))
        super().paintEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self._look != (colours(), scaled(100)):
            self._scheme, self._look = colours(), (colours(), scaled(100))
            self._images.clear()
            self._write(self.events, 0)


class LogPanel(QWidget):
    """Shows the log under its search field and its buttons."""

    def __init__(self) -> None:
        super().__init__()
        self.log = log = EventLog()
        self.field = named(QLineEdit(placeholderText="Search the log"), "Search the log")
        self.field.setClearButtonEnabled(True)
        self.field.textChanged.connect(log.search)
        self.fold = IconButton("fold", "Fold routine lines", lambda: log.set_folding(not log.folds))
        self.fold.setCheckable(True)
        self.fold.setChecked(True)
        self.copy = IconButton("copy", "Copy these lines", self._copy)
        tools = row(self.field, self.fold, self.copy, gap=2, margins=(10, 4, 4, 0), grow=self.field)
        self._tools = container(tools)
        self.setLayout(column(self._tools, log, grow=log))
        self.setObjectName("tab-page")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setFocusProxy(log)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Gives a sliver of room to the latest lines, and not to half a search field."""
        self._tools.setVisible(self.height() >= 2 * self._tools.sizeHint().height())

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.log.shown_text())
        QToolTip.showText(self.copy.mapToGlobal(self.copy.rect().bottomLeft()), "Copied")


def _bullet(colour: QColor) -> QImage:
    image = QImage(12, 8, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.fillRect(0, 0, 7, 7, colour)
    return image


def _in_words(roll: Roll) -> str:
    need = f", needing {roll.need}" if roll.need else ""
    return f"{roll.purpose.capitalize()}{need}: {' '.join(map(str, roll.faces))}"
