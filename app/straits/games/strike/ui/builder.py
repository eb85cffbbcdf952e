"""Provides the strike builder, which is Carrier strike's editor of setups, and its forms."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import get_args

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtWidgets import QBoxLayout, QLabel, QToolButton, QWidget

from straits.games.strike.control import setup_edits
from straits.games.strike.control.setup_edits import AircraftChoice, ElementRow, SideElements
from straits.games.strike.rules.state import ALTITUDES
from straits.games.strike.rules.tables import (
    LONGEST_APPROACH,
    MOST_FLAK,
    StrikeTerms,
    TargetKind,
    TargetTerms,
)
from straits.rules.engine.words import counted
from straits.rules.naval.sides import ADJECTIVE
from straits.ui.drawing.counters.counter import counter_pixmap
from straits.ui.pages.editor.fields import ChoiceField, LineField, NumberField, form
from straits.ui.pages.editor.model import EditorModel
from straits.ui.pages.editor.setup_page import ScenarioForm, SetupPage
from straits.ui.panels.banners import NoticeBanner
from straits.ui.style.text_size import scaled, set_scaled_most_width, set_scaled_width
from straits.ui.widgets.icons import IconButton
from straits.ui.widgets.inputs import ToggleSwitch
from straits.ui.widgets.layouts import (
    StyledFrame,
    WrappingRow,
    column,
    container,
    discard,
    named,
    one_for_each,
    row,
    scroll_area,
)
from straits.ui.widgets.menu_commands import MenuCommands
from straits.ui.widgets.plain_text import button, caption, label, tip

FORM_WIDTH, SIDE_BY_SIDE, WIDEST = 330, 900, 1360


class StrikeBuilderPage(SetupPage):
    """The page on which a Carrier strike setup is edited."""

    def __init__(self, commands: MenuCommands) -> None:
        super().__init__(
            commands, "Click a fault to read its rule.", "Test it to see how even it is."
        )
        model, self.notice = self.model, NoticeBanner()
        self.raid = StrikeTermsForm(model)
        self.scenario = ScenarioForm(model, fixed_first_turn=True)
        self.strike, self.patrol = ElementsPanel(model, "strike"), ElementsPanel(model, "patrol")
        self.targets = TargetsPanel(model)
        self._lay_out()
        model.changed.connect(self._present)
        self.faults.asked.connect(lambda fault: self.book.show_rule(fault.rule))

    def _lay_out(self) -> None:
        forms = scroll_area(container(column(self.raid, self.scenario, grow=self.scenario)))
        left = container(column(forms, self.faults, grow=forms))
        set_scaled_width(left, FORM_WIDTH)
        defence = column(self.patrol, 18, self.targets, None)
        self._sides = sides = row(
            column(self.strike, None), defence, gap=24, margins=(20, 14, 20, 14)
        )
        sheet = container(sides)
        set_scaled_most_width(sheet, WIDEST)
        self._table = table = scroll_area(container(row(sheet), "sunken"))
        table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        table.installEventFilter(self)
        middle = column(self.notice, table, grow=table)
        body = row(left, middle, self.book, grow=middle)
        self.setLayout(column(self.bar, body, grow=body))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Puts the defence below the strike when there is no room for it alongside."""
        if event.type() == QEvent.Type.Resize:
            ways, wide = QBoxLayout.Direction, self._table.width() >= scaled(SIDE_BY_SIDE)
            self._sides.setDirection(ways.LeftToRight if wide else ways.TopToBottom)
            for n in range(2):
                self._sides.setStretch(n, int(wide))
        return False

    def resume(self) -> None:
        self._commands.allow_editing_without_map()
        self._commands.follow(self.document)
        self.raid.striker.setFocus()

    def _present(self) -> None:
        document = self.document
        terms = setup_edits.terms_of(document.setup)
        strike, patrol = setup_edits.formations(document.data)
        self.notice.dismiss()
        self.raid.present(terms)
        self.strike.present(strike)
        self.patrol.present(patrol)
        self.targets.present(terms.targets)
        self.bar.present(document)
        self.faults.present(document.faults)
        if self.isVisible():
            self._commands.follow(document)
        self.changed.emit()

    def _panels(self) -> tuple[QWidget, ...]:
        forms = self.raid, self.scenario, self.faults, self.notice
        return *forms, self.strike, self.patrol, self.targets, self.book, self.bar


COUNTER = 54
PLANES = {"2": "Two planes", "1": "One plane"}
LOADS = {"": "No load", "bombs": "Bombs", "torpedo": "Torpedo"}
KINDS = {kind: kind.capitalize() for kind in get_args(TargetKind)}
NUMBERS = {
    "strength": "The damage that sinks or wrecks it",
    "points": "Scored for each point of damage",
    "prize": "Added when it is sunk or wrecked",
}
KIND_WIDTH, NUMBER_WIDTH, CROSS_WIDTH = 112, 64, 28


class StrikeTermsForm(QWidget):
    """The form for the striking side, the approach, the flak and the points."""

    def __init__(self, model: EditorModel) -> None:
        super().__init__()
        self._model = model
        self.striker = ChoiceField(partial(self._change, "striker"))
        self.approach = ChoiceField(self._lengthen)
        self.flak = NumberField(partial(self._change, "flak"), nothing="None")
        self.flak.setMaximum(MOST_FLAK)
        self.flak.setToolTip(tip("The flak cards that are turned against the strike"))
        self.attack_points = NumberField(partial(self._change, "attack_points"), nothing="None")
        self.attack_points.setToolTip(
            tip("Scored by each plane that attacks a target, hit or miss")
        )
        self.racks = ToggleSwitch("The escort may take bombs", True)
        self.racks.clicked.connect(lambda on: self._change("racks", on))
        self.allowances = {side: NumberField(partial(self._allow, side)) for side in ADJECTIVE}
        allowances = row(gap=6)
        for side, number in self.allowances.items():
            number.setAccessibleName(f"{ADJECTIVE[side]} allowance")
            number.setToolTip(tip("Points given at the start, to even the odds"))
            allowances.addWidget(label(ADJECTIVE[side], "quiet", wrap=False))
            allowances.addWidget(number, 1)
        fields = {"Who strikes": self.striker, "Approach": self.approach, "Flak": self.flak}
        rows = form(fields | {"Attack points": self.attack_points})
        parts = caption("The raid"), rows, self.racks, 2, caption("Allowance in points"), allowances
        self.setLayout(column(*parts, gap=6, margins=(14, 14, 14, 0)))

    def present(self, terms: StrikeTerms) -> None:
        sides = self._model.document.rules.sides
        self.striker.present({side.id: side.name for side in sides}, terms.striker)
        zones = {str(n): f"{n} zone{'s' * (n > 1)}" for n in range(1, LONGEST_APPROACH + 1)}
        self.approach.present(zones, str(terms.inbound))
        self.flak.present(terms.flak)
        self.attack_points.present(terms.attack_points)
        self.racks.setChecked(terms.racks)
        for side, number in self.allowances.items():
            number.present(terms.handicap[side])

    def _change(self, key: str, value: object) -> None:
        name = key.replace("_", " ")
        self._model.do(f"Change the {name}", setup_edits.change_terms, {key: value})

    def _lengthen(self, zones: str) -> None:
        self._model.do("Change the approach", setup_edits.change_approach, int(zones))

    def _allow(self, side: str, points: int) -> None:
        self._model.do("Change the allowance", setup_edits.change_allowance, side, points)


class ElementsPanel(QWidget):
    """Shows one side's elements, and a counter to click for each type that it may add."""

    def __init__(self, model: EditorModel, role: str) -> None:
        super().__init__()
        self._model, self._role = model, role
        self.cards: list[ElementForm] = []
        self.adders: dict[str, QToolButton] = {}
        self._offered: tuple[AircraftChoice, ...] = ()
        self._heading, self._count = label(kind="heading"), label(kind="quiet", wrap=False)
        self._hangar, self._list = WrappingRow(gap=4), column(gap=5)
        head = row(self._heading, self._count, grow=self._heading)
        hint = label("Click a counter to add an element.", "quiet")
        self.setLayout(column(head, hint, self._hangar, 4, self._list, gap=4))

    def present(self, formation: SideElements) -> None:
        entries = formation.entries
        self._heading.setText(f"The {ADJECTIVE[formation.side]} {self._role}")
        self._count.setText(counted(sum(entry.terms.planes for entry in entries), "plane"))
        if formation.hangar != self._offered:
            self._offer(formation.hangar)
        # The cards are kept, so that the keyboard stays where it is.
        for card in one_for_each(self.cards, entries, lambda _: ElementForm(self._model)):
            self._list.addWidget(card)
        for card, entry in zip(self.cards, entries, strict=True):
            card.present(entry)

    def _offer(self, hangar: tuple[AircraftChoice, ...]) -> None:
        for adder in self.adders.values():
            discard(adder)
        self._offered = hangar
        self.adders = {each.id: _adder(each, partial(self._add, each)) for each in hangar}
        self._hangar.arrange(list(self.adders.values()))

    def _add(self, aircraft: AircraftChoice) -> None:
        self._model.finish_typing()
        self._model.do(f"Add {aircraft.face.label}", setup_edits.add_element, aircraft.id)


def _adder(aircraft: AircraftChoice, pressed: Callable[[], None]) -> QToolButton:
    adder = named(QToolButton(), f"Add {aircraft.name}")
    adder.setIcon(counter_pixmap(aircraft.face, COUNTER, adder.devicePixelRatioF()))
    adder.setIconSize(QSize(COUNTER, COUNTER))
    adder.setToolTip(tip(f"Add {aircraft.name}", aircraft.values))
    adder.clicked.connect(lambda: pressed())
    return adder


class ElementForm(StyledFrame):
    """Edits one element: its planes, load and altitude."""

    entry: ElementRow

    def __init__(self, model: EditorModel) -> None:
        super().__init__("card")
        self._model = model
        self._counter = QLabel()
        self.name, self._values = label(kind="strong", wrap=False), label(kind="quiet")
        self.planes = ChoiceField(lambda planes: self._change("planes", int(planes)))
        self.load = ChoiceField(partial(self._change, "load"))
        self.altitude = ChoiceField(lambda altitude: self._change("altitude", altitude or None))
        self.remove = IconButton("close", "Remove", self._remove)
        for field in self.planes, self.load, self.altitude:
            field.setSizeAdjustPolicy(ChoiceField.SizeAdjustPolicy.AdjustToContents)
        words = row(self.name, self._values, self.remove, gap=10, grow=self._values)
        fields = column(words, row(self.planes, self.load, self.altitude, gap=6), gap=1)
        self.setLayout(row(self._counter, fields, gap=10, margins=(6, 3, 6, 6), grow=fields))

    def present(self, entry: ElementRow) -> None:
        self.entry, aircraft, terms = entry, entry.aircraft, entry.terms
        self._counter.setPixmap(counter_pixmap(aircraft.face, COUNTER, self.devicePixelRatioF()))
        self._counter.setToolTip(tip(aircraft.name))
        self.name.setText(entry.name)
        self._values.setText(aircraft.values)
        self.planes.present(PLANES, str(terms.planes))
        self.load.present({load: LOADS[load] for load in entry.loads}, terms.load)
        self.load.setEnabled(len(entry.loads) > 1)
        heights = {altitude: f"Starts {altitude}" for altitude in reversed(ALTITUDES)}
        self.altitude.present({"": f"Usual: {entry.usual}"} | heights, terms.altitude or "")
        names = {self.planes: "Planes", self.load: "Load", self.altitude: "Starting altitude"}
        for field, what in names.items():
            field.setAccessibleName(f"{what} of {entry.name}")
        self.remove.setAccessibleName(f"Remove {entry.name}")

    def _change(self, key: str, value: object) -> None:
        deed = f"Change the {key} of {self.entry.name}"
        self._model.do(deed, setup_edits.change_element, self.entry.index, {key: value})

    def _remove(self) -> None:
        self._model.do(f"Remove {self.entry.name}", setup_edits.remove_element, self.entry.index)


class TargetsPanel(QWidget):
    """Lists the targets, and offers to add one."""

    def __init__(self, model: EditorModel) -> None:
        super().__init__()
        self._model = model
        self.rows: list[TargetRow] = []
        self.adders = {
            kind: named(button(f"+ {name}", partial(self._add, kind)), f"Add a {kind} target")
            for kind, name in KINDS.items()
        }
        titles = [label("Name", "quiet")]
        for title, width in ("kind", KIND_WIDTH), *((key, NUMBER_WIDTH) for key in NUMBERS):
            titles.append(label(title.capitalize(), "quiet"))
            set_scaled_width(titles[-1], width)
        self._titles = container(row(*titles, CROSS_WIDTH + 4, gap=4, grow=titles[0]))
        self._list = column(gap=4)
        adders = row(*self.adders.values(), None, gap=6)
        self.setLayout(column(label("Targets", "heading"), adders, self._titles, self._list, gap=6))

    def present(self, targets: Mapping[str, TargetTerms]) -> None:
        self._titles.setVisible(bool(targets))
        for line in one_for_each(self.rows, list(targets), lambda _: TargetRow(self._model)):
            self._list.addWidget(line)
        for line, (id, target) in zip(self.rows, targets.items(), strict=True):
            line.present(id, target)

    def _add(self, kind: str) -> None:
        self._model.finish_typing()
        if self._model.do("Add a target", setup_edits.add_target, kind):
            self.rows[-1].show()
            self.rows[-1].name.setFocus()
            self.rows[-1].name.selectAll()


class TargetRow(QWidget):
    """Edits one target."""

    def __init__(self, model: EditorModel) -> None:
        super().__init__()
        self._model, self._id = model, ""
        self.name = LineField(partial(self._change, "name"))
        self.kind = ChoiceField(partial(self._change, "kind"))
        set_scaled_width(self.kind, KIND_WIDTH)
        self.numbers = {key: NumberField(partial(self._change, key)) for key in NUMBERS}
        self.numbers["strength"].present(1)
        self.numbers["strength"].setMinimum(1)
        for key, number in self.numbers.items():
            set_scaled_width(number, NUMBER_WIDTH)
            number.setToolTip(tip(NUMBERS[key]))
        self.remove = IconButton("close", "Remove", self._remove)
        self.remove.setFixedWidth(CROSS_WIDTH)
        parts = self.name, self.kind, *self.numbers.values(), self.remove
        self.setLayout(row(*parts, gap=4, grow=self.name))

    def present(self, id: str, target: TargetTerms) -> None:
        self._id = id
        self.name.present(target.name)
        self.kind.present(KINDS, target.kind)
        for key, number in self.numbers.items():
            number.present(getattr(target, key))
        for key, field in {"name": self.name, "kind": self.kind, **self.numbers}.items():
            field.setAccessibleName(f"{key.capitalize()} of {target.name}")
        self.remove.setAccessibleName(f"Remove {target.name}")

    def _change(self, key: str, value: object) -> None:
        deed = f"Change a target’s {key}"
        self._model.do(deed, setup_edits.change_target, self._id, {key: value})

    def _remove(self) -> None:
        self._model.finish_typing()
        self._model.do(f"Remove {self.name.text()}", setup_edits.remove_target, self._id)
