"""The shelf on the start screen: a card for each game, and what can be done with one."""

import contextlib
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QObject,
    QPoint,
    QRect,
    QRectF,
    QSize,
    Qt,
    QTimer,
    Signal,
    SignalInstance,
)
from PySide6.QtGui import QColor, QFont, QImage, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import (
    QLineEdit,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTabBar,
    QWidget,
)

from straits.control.storage.shelf import ShelvedGame, when
from straits.files import limits
from straits.files.errors import FileError
from straits.files.saves import read_game
from straits.ui.pages.start import picture_cache
from straits.ui.style import fonts
from straits.ui.style.text_size import scaled
from straits.ui.style.theme import colours
from straits.ui.widgets.layouts import column, container, named, row
from straits.ui.widgets.painting import WRAPPED, draw_fitted, elided, set_lettering, wrapped_height
from straits.ui.widgets.plain_text import button, label, separator, tip
from straits.ui.widgets.two_line_list import Index

IN_PROGRESS, FINISHED, REMOVED = range(3)
_LONGEST_VERDICT = 70
"""About as many letters as a card has room for."""
_TABS = "In progress", "Finished", "Removed"
_EMPTY = (
    "No game is in progress. Every game that you begin is kept here.",
    "No game has been finished yet.",
    "Nothing has been removed.",
)


class ShelfPanel(QWidget):
    """Shows the shelf's games on tabs. Each signal carries the path of a game's file."""

    open_asked = Signal(object)
    replay_asked = Signal(object)
    write_asked = Signal(object)
    remove_asked = Signal(object)
    put_back_asked = Signal(object)
    rename_asked = Signal(object, str)

    def __init__(self) -> None:
        super().__init__()
        self._games: tuple[Sequence[ShelvedGame], ...] = (), (), ()
        self._last_removed: ShelvedGame | None = None
        self._renamed: ShelvedGame | None = None
        self.tabs = named(QTabBar(drawBase=False, expanding=False), "Which games to show")
        self.tabs.setObjectName("shelf-tabs")
        for title in _TABS:
            self.tabs.addTab(title)
        self.cards = GameCardList()
        self._empty = label(kind="quiet")
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.name = QLineEdit(self.cards.viewport(), maxLength=limits.NAME.maximum)
        self.name.setAccessibleName("Name of the game")
        self._status = label(kind="quiet", wrap=False)
        self.undo = button("Undo", self._undo_removal, "link")
        self.write = button("Write the file again", lambda: self._ask(self.write_asked))
        self.rename = button("Rename", self._begin_renaming)
        self.remove = button("Remove", lambda: self._ask(self.remove_asked))
        self.replay = button("Replay", lambda: self._ask(self.replay_asked))
        self.open = button("", self._open, "primary")
        self.open.setObjectName("begin")
        head = row(label("Your games", "title", wrap=False), None, margins=(30, 22, 30, 8))
        tabs = container(row(self.tabs, None, margins=(30, 0, 30, 0)))
        body = container(column(self.cards, self._empty, margins=(18, 0, 0, 0)), "sunken")
        tools = self.write, self.rename, self.remove, self.replay, self.open
        foot = row(self._status, self.undo, None, *tools, gap=8, margins=(30, 10, 30, 16))
        self.setLayout(column(head, tabs, body, separator(), foot, grow=body))
        self.name.hide()
        self.tabs.currentChanged.connect(lambda _: self._change_tab())
        self.cards.chosen_changed.connect(self._enable_buttons)
        self.cards.doubleClicked.connect(lambda _: self._open())
        self.cards.installEventFilter(self)
        self.name.installEventFilter(self)

    def present(self, games: Sequence[ShelvedGame], removed: Sequence[ShelvedGame]) -> None:
        playing = [game for game in games if not game.finished]
        self._games = playing, [game for game in games if game.finished], removed
        for number, (title, listed) in enumerate(zip(_TABS, self._games, strict=True)):
            self.tabs.setTabText(number, f"{title} ({len(listed)})")
        self.tell_removed(None)
        self._show_tab()

    def tell_removed(self, game: ShelvedGame | None) -> None:
        """Offers to undo the removal of a game, which now lies among the removed ones."""
        self._last_removed = game
        if game:
            name = self.fontMetrics().elidedText(game.name, Qt.TextElideMode.ElideRight, 220)
            self._status.setText(f"Removed “{name}”.")
        for widget in self._status, self.undo:
            widget.setVisible(game is not None)

    def _change_tab(self) -> None:
        self._show_tab()
        self.cards.choose(0)

    def _show_tab(self) -> None:
        tab = self.tabs.currentIndex()
        self.cards.present(self._games[tab])
        self.cards.setVisible(bool(self._games[tab]))
        self._empty.setVisible(not self._games[tab])
        self._empty.setText(_EMPTY[tab])
        self.open.setText(("Continue", "Open", "Put back")[tab])
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        game, shelved = self.cards.chosen, self.tabs.currentIndex() != REMOVED
        self.open.setEnabled(game is not None)
        self.remove.setEnabled(game is not None and shelved)
        mail = game.summary.mail if game and game.summary else None
        self.write.setVisible(bool(mail and mail.waiting and shelved))
        for each in self.rename, self.replay:
            each.setEnabled(bool(game and game.summary and shelved))

    def _ask(self, signal: SignalInstance) -> None:
        if game := self.cards.chosen:
            signal.emit(game.path)

    def _open(self) -> None:
        removed = self.tabs.currentIndex() == REMOVED
        self._ask(self.put_back_asked if removed else self.open_asked)

    def _undo_removal(self) -> None:
        if self._last_removed:
            self.put_back_asked.emit(self._last_removed.path)
            self.cards.setFocus()

    def _begin_renaming(self) -> None:
        if (game := self.cards.chosen) and game.summary:
            self._renamed = game
            self.tell_removed(None)
            self.name.setPlaceholderText(game.summary.title)
            self.name.setText(game.name)
            self.name.setGeometry(self.cards.show_name())
            self.name.show()
            self.name.selectAll()
            self.name.setFocus()

    def _finish_renaming(self, keep: bool = True) -> None:
        game, self._renamed = self._renamed, None
        if game is None:
            return
        self.cards.setFocus()
        self.name.hide()
        if keep and (name := " ".join(self.name.text().split())) != game.name:
            self.rename_asked.emit(game.path, name)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.name and event.type() == QEvent.Type.FocusOut:
            self._finish_renaming()
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        key = Qt.Key(event.key())
        if watched is self.name:
            if key in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
                self._finish_renaming(keep=key != Qt.Key.Key_Escape)
            return self._renamed is None
        buttons = {
            Qt.Key.Key_Return: self.open,
            Qt.Key.Key_Enter: self.open,
            Qt.Key.Key_F2: self.rename,
            Qt.Key.Key_Delete: self.remove,
        }
        if key in buttons and not event.isAutoRepeat():
            buttons[key].click()
        return key in buttons


PICTURE = QSize(224, 140)
WORDS_HEIGHT = 100
GAP, PADDING = 10, 10
PAUSE_MS = 60
"""Lets the cards appear, and a scroll finish, before a picture is drawn."""


def _picture_size() -> QSize:
    return QSize(scaled(PICTURE.width()), scaled(PICTURE.height()))


def _lines(game: ShelvedGame) -> tuple[str, str, str, str]:
    """Returns a card's name, scenario, progress and date."""
    named = game.summary and game.summary.name
    scenario = game.summary.title if game.summary and named else ""
    progress = game.progress
    if game.finished and len(progress) > _LONGEST_VERDICT:
        progress = progress.rpartition(". ")[2]  # The last sentence says who won.
    return game.name, scenario, progress, f"Last played {when(game.played)}"


class _Model(QAbstractListModel):
    games: Sequence[ShelvedGame] = ()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.games)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        game = self.games[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return game.name
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return ". ".join(filter(None, _lines(game)))
        return tip(*_lines(game)) if role == Qt.ItemDataRole.ToolTipRole else None


class GameCardList(QListView):
    """Shows games as a grid of cards, and draws the picture of each as it comes into sight."""

    chosen_changed = Signal()

    def __init__(self) -> None:
        super().__init__(viewMode=QListView.ViewMode.IconMode, uniformItemSizes=True, spacing=GAP)
        self.setObjectName("cards")
        self.setAccessibleName("Your games")
        self.setMovement(QListView.Movement.Static)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_CardDelegate(self))
        self._pictures: dict[Path, tuple[str, QImage | None]] = {}
        self._later = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._later.timeout.connect(self.draw_next)
        self.selectionModel().currentChanged.connect(lambda *_: self.chosen_changed.emit())

    @property
    def games(self) -> Sequence[ShelvedGame]:
        return self._model.games

    @property
    def chosen(self) -> ShelvedGame | None:
        index = self.currentIndex()
        return self.games[index.row()] if index.isValid() else None

    def present(self, games: Sequence[ShelvedGame]) -> None:
        """Keeps the choice on the same game if it is still there, or else at the same place."""
        chosen, place = self.chosen, max(self.currentIndex().row(), 0)
        self._model.beginResetModel()
        self._model.games = games
        self._model.endResetModel()
        same = (n for n, game in enumerate(games) if chosen and game.path == chosen.path)
        self.choose(next(same, min(place, len(games) - 1)))

    def choose(self, row: int) -> None:
        self.setCurrentIndex(self._model.index(row))

    def show_name(self) -> QRect:
        """Scrolls to the chosen card, and returns where its name is in the viewport."""
        self.scrollTo(self.currentIndex())
        card = self.visualRect(self.currentIndex())
        return QRect(
            card.left() + 4, card.top() + _picture_size().height() + 4, card.width() - 8, scaled(28)
        )

    def picture(self, game: ShelvedGame) -> QImage | None:
        """Returns a game's picture if there is one yet. A missing one is drawn shortly."""
        stamp, image = self._pictures.get(game.path, ("", None))
        if stamp == _stamp(game):
            return image
        if kept := picture_cache.find(_cache_name(game), self._size(), _stamp(game)):
            self._pictures[game.path] = _stamp(game), kept
            return kept
        self._later.start()
        return image

    def draw_next(self) -> bool:
        """Draws the picture of one card that is in sight and lacks it. False if none does."""
        for place, game in enumerate(self.games if self.isVisible() else ()):
            in_sight = self.visualRect(self._model.index(place)).intersects(self.viewport().rect())
            if in_sight and self._pictures.get(game.path, ("",))[0] != _stamp(game):
                self._pictures[game.path] = _stamp(game), self._draw(game)
                self.viewport().update()
                return True
        return False

    def _draw(self, game: ShelvedGame) -> QImage | None:
        from straits.ui.pages.start import position_pictures

        with contextlib.suppress(FileError):  # Opening the game says what is wrong with it.
            image = position_pictures.draw_game(read_game(game.path), self._size())
            picture_cache.keep(_cache_name(game), self._size(), image, _stamp(game))
            return image
        return None

    def _size(self) -> QSize:
        return _picture_size() * self.devicePixelRatioF()


def _cache_name(game: ShelvedGame) -> str:
    return f"shelf-{game.path.stem}"


def _stamp(game: ShelvedGame) -> str:
    return game.played.isoformat()


class _CardDelegate(QStyledItemDelegate):
    def __init__(self, cards: GameCardList) -> None:
        super().__init__(cards)
        self._cards = cards

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return _picture_size() + QSize(2, scaled(WORDS_HEIGHT))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        game, scheme, card = self._cards.games[index.row()], colours(), option.rect
        chosen = index.row() == self._cards.currentIndex().row()
        pointed_at = bool(option.state & QStyle.StateFlag.State_MouseOver)
        painter.save()
        painter.fillRect(card, QColor(scheme.chosen if chosen else scheme.raised))
        frame = QRect(card.topLeft() + QPoint(1, 1), _picture_size())
        painter.fillRect(frame, QColor(scheme.line))
        if image := self._cards.picture(game):
            painter.drawImage(frame, image)
        room = card.adjusted(PADDING, frame.height() + 8, -PADDING, -7)
        name, scenario, progress, played = _lines(game)
        _write(painter, room, name, fonts.serif(scaled(16), bold=True), scheme.ink)
        if scenario:
            _write(painter, room, scenario, fonts.sans(scaled(12)), scheme.quiet)
        _write(
            painter, room, progress, fonts.sans(scaled(13)), scheme.ink, lines=1 if scenario else 2
        )
        room.setTop(room.bottom() - scaled(15))
        _write(painter, room, played, fonts.sans(scaled(12)), scheme.quiet)
        focused = chosen and self._cards.hasFocus()
        edge = scheme.accent if chosen else scheme.quiet if pointed_at else scheme.line
        width = 2 if focused else 1
        painter.setPen(QPen(QColor(edge), width, j=Qt.PenJoinStyle.MiterJoin))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.drawRect(QRectF(card).adjusted(width / 2, width / 2, -width / 2, -width / 2))
        painter.restore()


def _write(
    painter: QPainter, room: QRect, text: str, font: QFont, colour: str, lines: int = 1
) -> None:
    """Draws text at the top of `room` in so many lines, and moves that top down past it."""
    set_lettering(painter, font, colour)
    box, text = QRect(room), " ".join(text.split())
    box.setHeight(lines * painter.fontMetrics().lineSpacing() + 1)
    if lines == 1:
        draw_fitted(painter, box, text)
    else:
        if wrapped_height(text, font, box.width()) > box.height():
            painter.setFont(font := fonts.narrow(font.pixelSize()))
        if wrapped_height(text, font, box.width()) > box.height():
            # Wrapping wastes some of each line but the last.
            text = elided(painter, text, box.width() + (lines - 1) * (box.width() - 50))
        painter.drawText(box, WRAPPED, text)
    room.setTop(box.bottom() + 2)
