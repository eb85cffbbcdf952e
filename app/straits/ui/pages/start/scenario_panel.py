"""Shows the chosen scenario: its story and options, its picture and the button that begins it."""

import contextlib

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

import straits
from straits.files.scenarios import Scenario, is_scenario, named_sides, offered_options
from straits.registry import GAMES
from straits.rules.engine.components import GameData
from straits.ui.pages.start import picture_cache
from straits.ui.style.text_size import set_scaled_least_width, set_scaled_most_width
from straits.ui.style.theme import colours
from straits.ui.widgets.inputs import INDENT, ToggleSwitch
from straits.ui.widgets.layouts import (
    WrappingRow,
    clear_layout,
    column,
    container,
    row,
    scroll_area,
)
from straits.ui.widgets.plain_text import button, caption, label, separator, tip
from straits.ui.widgets.player_choice import PlayerChoice


class ScenarioPanel(QWidget):
    """Describes one scenario, and takes its options and who plays each side."""

    begun = Signal(str, object, object, str)
    """The scenario's id, its options by id, and the computer's sides and level."""
    mail_asked = Signal(str, object)
    """The scenario's id and its options."""
    edit_asked = Signal(str)
    study_asked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        set_scaled_least_width(self, 380)
        set_scaled_most_width(self, 600)
        self.switches: dict[str, ToggleSwitch] = {}
        self.players = PlayerChoice()
        self._scenario = ""
        self._game = caption("")
        self.title = label(kind="title")
        self.summary = label(kind="quiet")
        self._story = label(kind="prose")
        self._options, self._options_caption = column(), caption("Options")
        self.begin = button("Begin", self._begin, "primary")
        self.begin.setObjectName("begin")
        head = self._game, self.title, self.summary
        parts = *head, 8, self._story, 18, self._options_caption, self._options, None
        text = scroll_area(container(column(*parts, gap=2, margins=(30, 28, 30, 12))))
        self.edit = button("Edit", lambda: self.edit_asked.emit(self._scenario))
        self.edit.setToolTip(tip("Change this setup"))
        self.study = button("Study the map", lambda: self.study_asked.emit(self._scenario))
        self.mail = button("Play by mail…", self._ask_for_mail)
        self.mail.setToolTip(tip("Play a distant friend, by files or through a shared folder"))
        self._others = WrappingRow(gap=6)
        buttons = row(self._others, self.begin, gap=8, grow=self._others)
        buttons.setAlignment(self._others, Qt.AlignmentFlag.AlignVCenter)
        foot = column(self.players, buttons, gap=6, margins=(30, 10, 30, 16))
        self.setLayout(column(text, separator(), foot, grow=text))

    def present(self, scenario: Scenario) -> None:
        self._scenario = scenario.id
        self._game.setText(scenario.game_title.upper())
        self.title.setText(scenario.title)
        self._story.setText(scenario.briefing.strip())
        self.summary.setText(scenario.summary)
        self.summary.setVisible(bool(scenario.summary))
        offered = {self.edit: GAMES[scenario.game].editable, self.study: GAMES[scenario.game].map}
        for each in offered:
            each.hide()
        self._others.arrange([*filter(offered.get, offered), self.mail])
        sides = named_sides(scenario) if GAMES[scenario.game].players else ()
        self.players.present(sides, self.players.chosen()[0], scenario.duration)
        self.begin.setAccessibleName(f"Begin {scenario.title}")
        self._options_caption.setVisible(bool(options := offered_options(scenario)))
        clear_layout(self._options)
        self.switches = {}
        for option in options:
            switch = self.switches[option.id] = ToggleSwitch(option.title, option.default)
            switch.setAccessibleDescription(option.text)
            text = label(option.text, "quiet")
            text.setIndent(INDENT)
            self._options.addLayout(column(7, switch, text))

    def data(self) -> GameData:
        """Returns the scenario's game data, with the options as they are set."""
        return straits.new_game(self._scenario, 0, self._options_set()).data

    def _options_set(self) -> dict[str, bool]:
        return {id: switch.isChecked() for id, switch in self.switches.items()}

    def _ask_for_mail(self) -> None:
        self.mail_asked.emit(self._scenario, self._options_set())

    def _begin(self) -> None:
        self.begun.emit(self._scenario, self._options_set(), *self.players.chosen())


PAUSE_MS = 30
"""Lets the rest of the screen appear first, and a resize finish."""
MARGIN = 30


class ScenarioPicture(QWidget):
    """Shows the chosen scenario's picture, and draws it once the page has appeared."""

    def __init__(self) -> None:
        super().__init__(minimumWidth=4 * MARGIN)
        self._scenario = ""
        self._drawn: dict[str, tuple[QSize, QImage | None]] = {}
        self._later = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._later.timeout.connect(self.draw)

    def present(self, scenario: Scenario) -> None:
        self._scenario = scenario.id
        what = "Map" if GAMES[scenario.game].map else "Picture"
        self.setAccessibleName(f"{what} of the opening position: {scenario.title}")
        self.update()

    @property
    def is_drawn(self) -> bool:
        return self._drawn.get(self._scenario, (None,))[0] == self.size()

    def forget(self, scenario: str) -> None:
        """Drops the picture of a setup file, which may have changed."""
        self._drawn.pop(scenario, None)

    def draw(self) -> None:
        if not self.isVisible():
            return
        image = None
        with contextlib.suppress(straits.FileError):  # Begin and Edit say what is wrong with it.
            image = self._image(self._scenario)
        self._drawn[self._scenario] = self.size(), image
        self.update()

    def _image(self, scenario: str) -> QImage:
        room, shipped = (self._room() * self.devicePixelRatioF()).toSize(), is_scenario(scenario)
        if shipped and (image := picture_cache.find(scenario, room)):
            return image
        from straits.ui.pages.start import position_pictures

        image = position_pictures.draw(scenario, room)
        if shipped:
            # Later, so that it is on the screen first.
            QTimer.singleShot(PAUSE_MS, self, lambda: picture_cache.keep(scenario, room, image))
        return image

    def _room(self) -> QSizeF:
        return QSizeF(self.width() - 2 * MARGIN, self.height() - 2 * MARGIN)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, scheme = QPainter(self), colours()
        painter.fillRect(self.rect(), QColor(scheme.sunken))
        _, image = self._drawn.get(self._scenario, (None, None))
        if image is not None and not image.isNull():
            size = QSizeF(image.size()).scaled(self._room(), Qt.AspectRatioMode.KeepAspectRatio)
            place = QRectF(QPointF(), size)
            place.moveCenter(QRectF(self.rect()).center())
            picture = place.toRect()
            for border, colour in (9, scheme.line), (8, scheme.raised), (1, scheme.quiet):
                painter.fillRect(picture.adjusted(-border, -border, border, border), QColor(colour))
            painter.drawImage(picture, image)
        if self._scenario and not self.is_drawn:
            self._later.start()
