"""Provides the list of a screen's blocks, and a widget for each kind of block."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

from PySide6.QtCore import QPointF, QRect, QRectF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSlider, QWidget

from straits.control.screen import (
    Buttons,
    CardBlock,
    Chances,
    Counters,
    DiceRoll,
    DieOutcome,
    Facts,
    Setting,
    SliderSetting,
    Text,
    Timetable,
)
from straits.rules.engine.words import spans
from straits.ui.style import fonts
from straits.ui.style.text_size import scaled, set_scaled_least_width
from straits.ui.style.theme import colours
from straits.ui.widgets.buttons import CommandButton, CounterButton, update_buttons
from straits.ui.widgets.dice import draw_die
from straits.ui.widgets.layouts import (
    WrappingRow,
    column,
    discard,
    one_for_each,
    row,
    wrapping_policy,
)
from straits.ui.widgets.painting import set_colours, set_lettering, smooth_painter, wrapped_height
from straits.ui.widgets.plain_text import button, label, set_kind, tip

Align = Qt.AlignmentFlag
LEFT = Align.AlignLeft | Align.AlignVCenter | Qt.TextFlag.TextWordWrap
RIGHT = Align.AlignRight | Align.AlignVCenter | Qt.TextFlag.TextWordWrap


def _height(text: str, width: int, size: int = 13, bold: bool = False) -> int:
    return wrapped_height(text or " ", fonts.sans(scaled(size), bold=bold), width)


class PaintedCardWidget(QWidget):
    """Paints a block whose words wrap, so that its height follows from its width."""

    def __init__(self) -> None:
        super().__init__(sizePolicy=wrapping_policy())

    def sizeHint(self) -> QSize:
        return QSize(240, self.heightForWidth(240))

    def _changed(self, words: str) -> None:
        self.setAccessibleName(words)
        self.updateGeometry()
        self.update()


class FactsCardWidget(PaintedCardWidget):
    """Shows names on the left and their values on the right."""

    block = Facts(())

    def present(self, block: Facts) -> None:
        self.block = block
        self._changed("; ".join(f"{name}: {value}" for name, value in block.rows))

    def heightForWidth(self, width: int) -> int:
        return sum(name.height() for name, _ in _cells(self.block.rows, width, scaled(13)))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, scheme = QPainter(self), colours()
        cells = _cells(self.block.rows, self.width(), scaled(13))
        for (name, value), (left, right) in zip(self.block.rows, cells, strict=True):
            set_lettering(painter, fonts.sans(scaled(13), bold=True), scheme.ink)
            painter.drawText(right, RIGHT, value)
            painter.setFont(fonts.sans(scaled(13)))
            painter.drawText(left, LEFT, name)
            end = painter.fontMetrics().horizontalAdvance(name) + 6
            if value and end < left.right():
                painter.setPen(QPen(QColor(scheme.line), 1, Qt.PenStyle.DotLine))
                painter.drawLine(end, left.bottom() - 4, left.right() + 2, left.bottom() - 4)


@lru_cache(maxsize=64)
def _cells(rows: tuple[tuple[str, str], ...], width: int, pixels: int) -> list[tuple[QRect, QRect]]:
    """Returns the places of each name and value. A layout asks many times over."""
    plain, bold = (QFontMetrics(fonts.sans(pixels, bold=bold)) for bold in (False, True))
    cells, y = [], 0
    for name, value in rows:
        spare = max(width // 2, width - plain.horizontalAdvance(name) - 12)
        right = min(bold.horizontalAdvance(value) + 2, spare)
        left = width - right - 8
        height = max(_height(name, left), _height(value, right, bold=True)) + 2
        cells.append((QRect(0, y, left, height), QRect(width - right, y, right, height)))
        y += height
    return cells


class ChancesCardWidget(PaintedCardWidget):
    """Shows a line for each result: the dice that give it, and a bar as long as its chance."""

    DIE, PER_CENT, BAR = 15, 40, 3
    block = Chances(())

    def present(self, block: Chances) -> None:
        self.block = block
        self._changed("; ".join(map(self._in_words, block.outcomes)))

    @staticmethod
    def _in_words(outcome: DieOutcome) -> str:
        happened = ", which happened" if outcome.happened else ""
        return f"{outcome.code}, {outcome.text}, {outcome.chance:.0%}{happened}"

    def _columns(self) -> tuple[int, int]:
        """Returns where the codes begin, and where the words do."""
        outcomes, bold = self.block.outcomes, QFontMetrics(fonts.sans(scaled(13), bold=True))
        codes = max((self._rolls_width(each, bold) for each in outcomes), default=0) + 9
        widest = max((bold.horizontalAdvance(each.code) for each in outcomes), default=0)
        return codes, codes + widest + 7

    def _rolls_width(self, outcome: DieOutcome, lettering: QFontMetrics) -> int:
        if self.block.dice > 1:
            return lettering.horizontalAdvance(spans(outcome.faces))
        return len(outcome.faces) * (self.DIE + 1)

    def _heights(self, width: int) -> list[int]:
        room = width - self._columns()[1] - scaled(self.PER_CENT)
        return [max(scaled(23), _height(each.text, room, 12) + 7) for each in self.block.outcomes]

    def heightForWidth(self, width: int) -> int:
        return sum(self._heights(width))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        settled = any(each.happened for each in self.block.outcomes)
        y = 0
        for outcome, height in zip(self.block.outcomes, self._heights(self.width()), strict=True):
            painter.setOpacity(0.6 if settled and not outcome.happened else 1)
            self._paint_line(painter, outcome, QRect(0, y, self.width(), height - 2))
            y += height

    def _paint_line(self, painter: QPainter, outcome: DieOutcome, line: QRect) -> None:
        scheme = colours()
        codes, words = self._columns()
        trough = line.adjusted(codes - 5, 0, 0, 0)
        painter.fillRect(trough, QColor(scheme.chosen if outcome.happened else scheme.raised))
        line = line.adjusted(0, 0, 0, -self.BAR)
        length = round(trough.width() * outcome.chance)
        painter.fillRect(trough.x(), line.bottom() + 1, length, self.BAR, QColor(scheme.accent))
        top = line.center().y() - self.DIE // 2
        for n, face in enumerate(outcome.faces if self.block.dice == 1 else ()):
            draw_die(painter, QRectF(n * (self.DIE + 1), top, self.DIE, self.DIE), face)
        set_lettering(painter, fonts.sans(scaled(13), bold=True), scheme.ink)
        if self.block.dice > 1:
            painter.drawText(line, LEFT, spans(outcome.faces))
        painter.drawText(line.adjusted(codes, 0, 0, 0), LEFT, outcome.code)
        painter.drawText(line.adjusted(0, 0, -4, 0), RIGHT, f"{outcome.chance:.0%}")
        painter.setFont(fonts.sans(scaled(12)))
        painter.drawText(line.adjusted(words, 0, -scaled(self.PER_CENT), 0), LEFT, outcome.text)
        if outcome.happened:
            painter.setPen(QPen(QColor(scheme.accent), 2))
            painter.drawRect(QRectF(trough).adjusted(1, 1, -1, -1))


class DiceCardWidget(PaintedCardWidget):
    """Shows a roll: a few dice large beside their words, or many in rows beneath them."""

    LARGE, SMALL, FEW = 38, 20, 3
    block = DiceRoll((), "")

    def present(self, block: DiceRoll) -> None:
        self.block = block
        hits = f" Hits: {sum(map(self._hits, block.faces))}." if block.need else ""
        self._changed(f"Rolled {' and '.join(map(str, block.faces))}.{hits} {block.text}")

    def _hits(self, face: int) -> bool:
        return 0 < self.block.need <= face

    def places(self, width: int) -> tuple[QRect, list[QRect]]:
        """Returns where the words go, and each die."""
        count, text = len(self.block.faces), self.block.text
        if count <= self.FEW and not self.block.need:
            side = self.LARGE
            indent = count * (side + 5) + 5
            words = QRect(indent, 0, width - indent, max(side, _height(text, width - indent)))
            top = (words.height() - side) // 2
            return words, [QRect(n * (side + 5), top, side, side) for n in range(count)]
        words, pitch = QRect(0, 0, width, _height(text, width)), self.SMALL + 2
        cells = (divmod(n, max(1, width // pitch)) for n in range(count))
        top = words.height() + 2
        return words, [QRect(x * pitch, top + y * pitch, self.SMALL, self.SMALL) for y, x in cells]

    def heightForWidth(self, width: int) -> int:
        words, dice = self.places(width)
        return max(place.bottom() + 1 for place in (words, *dice))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        words, dice = self.places(self.width())
        for face, place in zip(self.block.faces, dice, strict=True):
            draw_die(painter, QRectF(place), face, self._hits(face))
        set_lettering(painter, fonts.sans(scaled(13)), colours().ink)
        painter.drawText(words, LEFT, self.block.text)


HEAD, ROW = 30, 16
MIDDLE = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap


class TimetableCardWidget(PaintedCardWidget):
    """Shows what moves when: a spot where a row moves, and a frame round the present columns."""

    block = Timetable((), ())

    def present(self, block: Timetable) -> None:
        self.block = block
        lines = [f"Now: {', '.join(block.columns[n] for n in block.now)}"]
        for name, marks in block.rows:
            times = (column for column, mark in zip(block.columns, marks, strict=True) if mark)
            lines.append(f"{name}: {', '.join(times) or 'never'}")
        self._changed("; ".join(lines))

    def heightForWidth(self, width: int) -> int:
        return scaled(HEAD) + scaled(ROW) * len(self.block.rows) + 3

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, scheme, block = smooth_painter(self), colours(), self.block
        metrics = QFontMetrics(fonts.sans(scaled(12)))
        left = max((metrics.horizontalAdvance(name) for name, _ in block.rows), default=0) + 6
        pitch = (self.width() - left - 1) / max(1, len(block.columns))
        if block.now:
            set_colours(painter, scheme.accent, scheme.chosen, 1.2)
            x, span = left + min(block.now) * pitch, len(block.now) * pitch
            painter.drawRoundedRect(QRectF(x, 1, span, self.height() - 2), 4, 4)
        for n, heading in enumerate(block.columns):
            ink = scheme.ink if n in block.now else scheme.quiet
            font = fonts.sans(scaled(11), bold=n in block.now)
            widths = map(QFontMetrics(font).horizontalAdvance, heading.split())
            if max(widths, default=0) > pitch - 2:
                font = fonts.narrow(scaled(11), bold=n in block.now)
            set_lettering(painter, font, ink)
            painter.drawText(QRectF(left + n * pitch, 1, pitch, scaled(HEAD) - 1), MIDDLE, heading)
        painter.setFont(fonts.sans(scaled(12)))
        for down, (name, marks) in enumerate(block.rows):
            top = scaled(HEAD) + down * scaled(ROW)
            painter.setPen(QColor(scheme.ink))
            painter.drawText(QRectF(0, top, left, scaled(ROW)), LEFT, name)
            painter.setPen(Qt.PenStyle.NoPen)
            for n, mark in enumerate(marks):
                painter.setBrush(QColor(scheme.ink if mark else scheme.line))
                radius = 4 if mark else 1.5
                spot = QPointF(left + (n + 0.5) * pitch, top + scaled(ROW) / 2)
                painter.drawEllipse(spot, radius, radius)


COUNTER = 46
SPARE = 40
"""So many unused widgets are kept for reuse. An emptied list keeps none."""


class CardWidgetList(QWidget):
    """Shows a column of a screen's blocks, touching only those that have changed."""

    pressed = Signal(object)
    picked = Signal(str)
    rule_asked = Signal(str)

    def __init__(self, gap: int = 6) -> None:
        super().__init__()
        self.blocks: list[CardBlock] = []
        self._slots: list[_Slot] = []
        self._spare: list[_Slot] = []
        self._column = column(gap=gap)
        self.setLayout(self._column)

    def present(self, blocks: Sequence[CardBlock]) -> None:
        if list(blocks) == self.blocks:
            return
        # Or each widget that is shown would have the whole column laid out again.
        self._column.setEnabled(False)
        old, self.blocks = self._slots, list(blocks)
        pairs = enumerate(zip(old, blocks, strict=False))
        stay = {n for n, (slot, block) in pairs if slot.fits(block)}
        self._spare += (slot for n, slot in enumerate(old) if n not in stay)
        self._slots = [old[n] if n in stay else self._slot_for(b) for n, b in enumerate(blocks)]
        for n, (slot, block) in enumerate(zip(self._slots, blocks, strict=True)):
            if self._column.indexOf(slot.widget) != n:
                self._column.removeWidget(slot.widget)
                self._column.insertWidget(n, slot.widget)
            slot.present(block)
        for slot in self._spare:
            slot.widget.hide()
        while len(self._spare) > SPARE * bool(blocks):
            self._column.removeWidget(widget := self._spare.pop(0).widget)
            discard(widget)
        self._column.setEnabled(True)
        self._column.invalidate()
        self.updateGeometry()

    def _slot_for(self, block: CardBlock) -> "_Slot":
        """Returns a widget for a block, reusing a spare one since making and styling is slow."""
        fitting = [slot for slot in self._spare if slot.fits(block)]
        if slot := max(fitting, key=lambda slot: slot.block == block, default=None):
            self._spare.remove(slot)
            return slot
        return _Slot(WIDGETS[type(block)](self), _shape(block))


class _Slot:
    def __init__(self, widget: Any, shape: object) -> None:
        self.widget, self._shape = widget, shape
        self.block: CardBlock | None = None

    def fits(self, block: CardBlock) -> bool:
        return _shape(block) == self._shape

    def present(self, block: CardBlock) -> None:
        if block != self.block:
            self.block = block
            self.widget.present(block)
            self.widget.updateGeometry()  # At once, since the card's height is asked for next.
        self.widget.show()


def _shape(block: CardBlock) -> object:
    """Returns a key that is equal for blocks that can share a widget with little change."""
    match block:
        case Text():
            return Text, block.style
        case Setting():
            return Setting, block.label
        case Counters():  # So that the card which comes back after each order is as it was.
            return Counters, len(block.units)
    return type(block)


class TextCardWidget(QWidget):
    """Shows a paragraph, with a link to its rule if it has one."""

    def __init__(self, owner: CardWidgetList) -> None:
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


class CountersCardWidget(WrappingRow):
    """Shows counters that can be picked."""

    def __init__(self, owner: CardWidgetList) -> None:
        super().__init__(gap=0)
        self._owner = owner
        self._counters: list[CounterButton] = []

    def present(self, block: Counters) -> None:
        for made in one_for_each(self._counters, block.units, partial(CounterButton, side=COUNTER)):
            made.picked.connect(self._owner.picked)
        for counter, unit in zip(self._counters, block.units, strict=True):
            counter.present(unit, chosen=unit.id in block.chosen, pickable=block.pickable)
        self.arrange(self._counters)


class ButtonsCardWidget(WrappingRow):
    """Shows a row of buttons."""

    def __init__(self, owner: CardWidgetList) -> None:
        super().__init__(gap=5)
        self._owner = owner
        self._buttons: list[CommandButton] = []

    def present(self, block: Buttons) -> None:
        for widget in update_buttons(self._buttons, block.buttons):
            widget.chosen.connect(self._owner.pressed)
        self.arrange(self._buttons)


LABEL = 88
"""The least width of a setting's name, so that the choices of several line up."""


class SettingCardWidget(WrappingRow):
    """Shows a setting's name and its few choices."""

    def __init__(self, owner: CardWidgetList) -> None:
        super().__init__(gap=3)
        self.setObjectName("setting")
        self._owner = owner
        self._name = label(kind="quiet", wrap=False)
        set_scaled_least_width(self._name, LABEL)
        self._buttons: list[CommandButton] = []

    def present(self, block: Setting) -> None:
        self._name.setText(block.label)
        for widget in update_buttons(self._buttons, block.buttons):
            widget.chosen.connect(self._owner.pressed)
        for widget in self._buttons:
            widget.setAccessibleDescription(block.label)
        self.arrange([self._name, *self._buttons])

    def _places(self, width: int) -> list[QRect]:
        """Puts the choices beneath their name if they do not fit beside it."""
        places = super()._places(width)
        if not places:
            return places
        if places[-1].y() == 0:
            places[0].setHeight(places[-1].height())
            return places
        name = QRect(0, 0, width, self._name.sizeHint().height() + 2)
        return [name, *(p.translated(0, name.height()) for p in self._flow(self._buttons, width))]


class SliderCardWidget(QWidget):
    """Shows a number that is set with a slider."""

    def __init__(self, owner: CardWidgetList) -> None:
        super().__init__()
        self._block: SliderSetting
        self._name = label(kind="strong")
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setPageStep(1)
        self.slider.valueChanged.connect(lambda n: owner.pressed.emit(self._block.command(n)))
        self.setLayout(column(self._name, self.slider, gap=2))

    def present(self, block: SliderSetting) -> None:
        self._block = block
        self._name.setText(block.label)
        self.slider.setAccessibleName(block.label)
        with QSignalBlocker(self.slider):
            self.slider.setRange(block.low, block.high)
            self.slider.setValue(block.value)


WIDGETS: dict[type, Callable[[CardWidgetList], QWidget]] = {
    Text: TextCardWidget,
    Counters: CountersCardWidget,
    Buttons: ButtonsCardWidget,
    Setting: SettingCardWidget,
    SliderSetting: SliderCardWidget,
    Facts: lambda _: FactsCardWidget(),
    Chances: lambda _: ChancesCardWidget(),
    DiceRoll: lambda _: DiceCardWidget(),
    Timetable: lambda _: TimetableCardWidget(),
}
