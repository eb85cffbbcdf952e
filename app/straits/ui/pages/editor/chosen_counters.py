"""Provides the editor's Counters tab."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QLabel, QWidget

from straits.control.editing import unit_edits
from straits.control.editing.unit_edits import change_counters
from straits.control.screen import Counters
from straits.rules.engine.components import Counter, Placement
from straits.rules.engine.views import UnitView
from straits.ui.drawing.counters.counter import SYMBOLS, counter_pixmap
from straits.ui.pages.editor.fields import (
    NAME_WIDTH,
    ChoiceField,
    LineField,
    NumberField,
    form,
    kind_name,
)
from straits.ui.pages.editor.force_form import ForceForm
from straits.ui.pages.editor.formation_form import FormationForm
from straits.ui.pages.editor.model import EditorModel
from straits.ui.panels.blocks import CardWidgetList
from straits.ui.widgets.inputs import ToggleSwitch
from straits.ui.widgets.layouts import (
    WrappingRow,
    clear_layout,
    column,
    container,
    discard,
    grid_layout,
    row,
)
from straits.ui.widgets.plain_text import (
    button,
    caption,
    escape_ampersands,
    label,
    tip,
    with_key_names,
)

MOST_SHOWN = 28
WAYS = {"": "As the rules say", "land": "Land", "rail": "Rail", "sea": "Sea"}
ADVICE = with_key_names(
    "Choose a counter in the tray, on the map or on the turn track. "
    "Hold Ctrl or Shift to choose several.\n\n"
    "Drag counters to a hex to set them up, to a turn to make them arrive then, "
    "or to the tray to take them out of play."
)
WHERE = "Hexes, regions or zones, parted by spaces; the owner picks one. Aircraft may name a ship."


class ChosenCountersPanel(QWidget):
    """Shows which counters are chosen, and edits how they enter play and what one bears."""

    def __init__(self, model: EditorModel, pictures: QWidget) -> None:
        super().__init__()
        self._model = model
        self.heading = label(kind="heading")
        self.advice = label(ADVICE, "quiet")
        self.counters = CardWidgetList()
        self.counters.picked.connect(lambda id: model.choose([id]))
        self.counter = CounterForm(model)
        self.copy = button("Copy", model.copy)
        self.remove = button("To the tray", model.remove)
        buttons = row(self.remove, self.copy, button("Delete", model.delete), None, gap=6)
        self.task_force = ForceForm(model)
        self.formation = FormationForm(model)
        parts = self.task_force, self.counters, buttons, 6, self._make_entry(), 6, self.counter
        self._body = container(column(*parts, self.formation, gap=6))
        self.pictures = pictures
        self.setLayout(
            column(self.heading, self.advice, self._body, 6, pictures, None, gap=6, margins=14)
        )
        model.changed.connect(self._present)

    def _make_entry(self) -> QWidget:
        self.at = LineField(self._place)
        self.at.setToolTip(tip(WHERE))
        self.force = LineField(partial(self._model.do_to_chosen, "Group", unit_edits.form_force))
        self.force.setToolTip(tip("Ships given the same name sail together."))
        self.turn = NumberField(partial(self._change, "turn"), nothing="At the start")
        self.by = ChoiceField(partial(self._change, "by"))
        self.leaves = NumberField(partial(self._change, "leaves"), nothing="Never")
        self.lost = NumberField(partial(self._change, "lost"), nothing="None")
        self.optional = ToggleSwitch("Optional: costs points to use", False)
        self.optional.clicked.connect(lambda on: self._change("optional", on))
        fields = {
            "Where": self.at,
            "Joins force": self.force,
            "Arrives, turn": self.turn,
            "Enters by": self.by,
            "Leaves, turn": self.leaves,
            "Steps lost": self.lost,
        }
        self._entry = form(fields)
        return container(column(caption("In this setup"), self._entry, self.optional, gap=6))

    def _present(self) -> None:
        units, document = self._model.units, self._model.document
        self.advice.setVisible(not units)
        self._body.setVisible(bool(units))
        many = f"{len(units)} counters" if units else "No counter is chosen"
        if self._model.has_whole_force:
            many = f"{self._model.force}: {len(units)} ships"
        self.heading.setText(units[0].name if len(units) == 1 else many)
        if not units:
            return
        self.task_force.present()
        self.formation.present()
        self.formation.setVisible(len(units) == 1 or bool(document.setup.counters))
        self.counters.setVisible(len(units) > 1 and not self._model.force)
        self.counters.present([Counters(tuple(units[:MOST_SHOWN]))])
        self.copy.setEnabled(len(units) == 1)
        self.counter.setVisible(len(units) == 1)
        if len(units) == 1:
            self.counter.present(units[0])
        self._entry.setRowVisible(self.force, document.rules.has_forces)
        placements = document.data.placements
        self._present_entry([placements[unit.id] for unit in units if unit.id in placements])

    def _present_entry(self, placements: Sequence[Placement]) -> None:
        def shared(key: str) -> Any:
            values = {getattr(placement, key) for placement in placements or [Placement()]}
            return values.pop() if len(values) == 1 else None

        unplaced = "Off the map" if placements else "Not in play: type a hex"
        for line, key, blank in (self.at, "at", unplaced), (self.force, "force", "Type a name"):
            line.present(shared(key) or "")
            line.setPlaceholderText("Various" if shared(key) is None else blank)
        for number, key, nothing in (
            (self.turn, "turn", "At the start"),
            (self.leaves, "leaves", "Never"),
            (self.lost, "lost", "None"),
        ):
            # One below nought stands for a mixture, so that nought can still be chosen for all.
            mixed = shared(key) is None
            with QSignalBlocker(number):
                number.setMinimum(-1 if mixed else 0)
            number.setSpecialValueText("Various" if mixed else nothing)
            number.present(-1 if mixed else shared(key))
        self.by.present(WAYS, shared("by"))
        self.optional.setChecked(bool(shared("optional")))
        for field in self.remove, self.force, self.by, self.leaves, self.lost, self.optional:
            field.setEnabled(bool(placements))

    def _place(self, at: str) -> None:
        if self._model.chosen.issubset(self._model.document.data.placements):
            self._change("at", at)
        else:
            self._model.place(at)

    def _change(self, key: str, value: object) -> None:
        self._model.do_to_chosen("Change", unit_edits.change_placements, {key: value})


_SYMBOLS = {"": "As for its kind"} | {symbol: kind_name(symbol) for symbol in SYMBOLS}
_SIZES = {"": "None", "I": "Company", "II": "Battalion", "III": "Regiment", "X": "Brigade"}
_SIZES |= {"XX": "Division", "XXX": "Corps", "XXXX": "Army"}
FACE = 56
UNSET = -1
SIDES = {"values": ("Front", "None"), "reduced": ("Reverse", "Same")}
"""The key of each side's values, with its title and its word for a value left out."""


class CounterForm(QWidget):
    """Edits what is printed on one counter, front and back."""

    def __init__(self, model: EditorModel) -> None:
        super().__init__()
        self._model = model
        self._id = ""
        self.name = LineField(partial(self._change, "name"))
        self.label = LineField(partial(self._change, "label"))
        self.side, self.kind, self.symbol, self.size_mark = (
            ChoiceField(partial(self._change, key)) for key in ("side", "kind", "symbol", "size")
        )
        self.numbers: dict[tuple[str, str], NumberField] = {}
        self.traits: dict[str, QCheckBox] = {}
        self._faces: list[QLabel] = []
        self._grid = grid_layout(8, 4)
        self._grid.setColumnMinimumWidth(0, NAME_WIDTH)
        self._traits = WrappingRow(gap=8)
        self._own = {"Side": self.side, "Kind": self.kind}
        self._own |= {"Symbol": self.symbol, "Size": self.size_mark}
        """The fields that are shown only for a setup's own counters."""
        words = self._words = form({"Name": self.name, "Label": self.label, **self._own})
        self.setLayout(column(caption("The counter"), words, self._grid, self._traits, gap=6))

    @property
    def _counter(self) -> Counter:
        return self._model.document.data.counters[self._id]

    def present(self, unit: UnitView) -> None:
        self._id = unit.id
        data, rules, counter = self._model.document.data, self._model.document.rules, self._counter
        self.name.present(counter.name)
        self.label.present(counter.label)
        self.side.present({side.id: side.name for side in rules.sides_in(data)}, counter.side)
        self.kind.present({kind: kind_name(kind) for kind in rules.kinds_in(data)}, counter.kind)
        self.symbol.present(_SYMBOLS, counter.symbol)
        self.size_mark.present(
            _SIZES | {counter.size: _SIZES.get(counter.size, counter.size)}, counter.size
        )
        for field in self._own.values():
            self._words.setRowVisible(field, bool(data.setup.counters))
        # A counter may have whatever another of its kind has.
        alike = [each for each in data.counters.values() if each.kind == counter.kind]
        needed = rules.kinds_in(data).get(counter.kind, ())
        values = [*needed, *(v for each in alike for v in each.values)]
        self._lay_values(list(dict.fromkeys(values)))
        self._lay_traits(sorted({trait for each in alike for trait in each.traits}))
        for (side, name), number in self.numbers.items():
            number.present(getattr(counter, side).get(name, UNSET))
        for trait, box in self.traits.items():
            box.setChecked(trait in counter.traits)
        for picture, face in zip_longest(self._faces, rules.printed_faces(data, unit.id)):
            picture.clear()
            if face is None:
                picture.setText("No reverse")
            else:
                picture.setPixmap(counter_pixmap(face, FACE, self.devicePixelRatioF()))

    def _lay_values(self, names: list[str]) -> None:
        if self._faces and [name for side, name in self.numbers if side == "values"] == names:
            return
        clear_layout(self._grid)
        self.numbers, self._faces = {}, [label(kind="quiet", wrap=False) for _ in SIDES]
        for line, name in enumerate(names, 1):
            self._grid.addWidget(label(kind_name(name), "quiet"), line, 0)
        for place, (side, (title, nothing)) in enumerate(SIDES.items(), 1):
            self._grid.setColumnStretch(place, 1)
            self._grid.addWidget(self._faces[place - 1], 0, place, Qt.AlignmentFlag.AlignCenter)
            for line, name in enumerate(names, 1):
                number = NumberField(partial(self._set, side, name), UNSET, nothing)
                number.setAccessibleName(f"{title}: {name}")
                self.numbers[side, name] = number
                self._grid.addWidget(number, line, place)

    def _lay_traits(self, traits: list[str]) -> None:
        if list(self.traits) == traits:
            return
        for box in self.traits.values():
            discard(box)
        self.traits = {trait: QCheckBox(escape_ampersands(kind_name(trait))) for trait in traits}
        for box in self.traits.values():
            box.clicked.connect(self._set_traits)
        self._traits.arrange(list(self.traits.values()))

    def _set(self, side: str, name: str, value: int) -> None:
        values = getattr(self._counter, side) | {name: value}
        self._change(side, {key: each for key, each in values.items() if each != UNSET})

    def _set_traits(self) -> None:
        self._change("traits", [trait for trait, box in self.traits.items() if box.isChecked()])

    def _change(self, key: str, value: object) -> None:
        self._model.do(f"Change {self._counter.name}", change_counters, [self._id], {key: value})
