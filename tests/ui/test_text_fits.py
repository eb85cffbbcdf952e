"""No page has text that is cut short or run together, on a small screen or with large text."""

from functools import partial

import pytest
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import (
    QApplication,
    QGraphicsRectItem,
    QGraphicsScene,
    QGraphicsView,
    QLabel,
    QTabWidget,
    QWidget,
)

import straits
from straits.ai.kinds import COMPUTER, create_player
from straits.ai.player import ask
from straits.control.editing import unit_edits
from straits.ui.drawing import primitives
from straits.ui.drawing.counters.counter import _paint_printing
from straits.ui.export.print_and_play.dialog import PrintDialog
from straits.ui.map_view.tiled_view import TiledView
from straits.ui.style import theme
from straits.ui.widgets.layouts import column, container, scroll_area
from straits.ui.widgets.painting import elided
from straits.ui.window.mail_dialog import InvitationDialog
from tests.mail import Copy
from tests.own_games import own_game, with_counters
from tests.playing import asking, order, played
from tests.ui.painted_text import text_faults

SCREENS = {
    "1366x768": (QSize(1366, 768), 100),
    # 1920x1080 at 200%, less a title bar and a task bar.
    "200%": (QSize(960, 480), 100),
    "largest-text": (QSize(1366, 700), 140),
}
USUAL_ACTIONS = 40
SCENARIOS = (
    "singapore/island",
    "indian-ocean/easter-sunday",
    "leyte/historical",
    "strike/colombo",
    "land/bridgehead",
)


class Reader:
    """Looks at the window on each of some screens, and gathers what is wrong."""

    def __init__(self, window, sizes):
        self.window, self.sizes, self.faults = window, sizes, {}

    def look(self, place, dialog=None):
        shown = dialog or self.window
        for size in self.sizes:
            shown.resize(shown.size().boundedTo(size) if dialog else size)
            found = text_faults(shown)
            least = shown.minimumSizeHint()
            if least.boundedTo(size) != least:
                found.append(f"too large: {type(shown).__name__} needs {least.toTuple()}")
            for fault in found:
                self.faults.setdefault(fault, f"{place} at {size.toTuple()}")
        self.sizes.reverse()  # So the next look begins at the size that the window has.

    def look_at_tabs(self, place, tabs):
        for index in reversed(range(tabs.count())):
            tabs.setCurrentIndex(index)
            self.look(f"{place}, {tabs.tabText(index)}")

    def report(self):
        return "".join(f"\n{place}: {fault}" for fault, place in self.faults.items())


def pytest_generate_tests(metafunc):
    """Large text is checked in every game only in a long run, to keep the usual one short."""
    if "reader" in metafunc.fixturenames:
        long_run = metafunc.config.getoption("--text-actions") > USUAL_ACTIONS
        large = long_run or "scenario" not in metafunc.fixturenames
        sizes = sorted({text for _, text in SCREENS.values() if large or text == 100})
        metafunc.parametrize("reader", sizes, indirect=True, ids="text-{}".format)


@pytest.fixture
def reader(request, launch, monkeypatch, tmp_path):
    # The map's own lettering is not read, and painting it would take most of the time.
    monkeypatch.setattr(TiledView, "paintEvent", lambda view, event: None)
    monkeypatch.setattr(TiledView, "_render_a_little", lambda view: None)
    (tmp_path / "settings.ini").write_text(f"[General]\ntext_size={request.param}\n")
    reader = Reader(launch(), [size for size, text in SCREENS.values() if text == request.param])
    outline = primitives.lettering

    def note_dots(text, *font):  # Counters and tags are lettered with outlines.
        if text.endswith("…"):
            reader.faults[f"elided: {text!r}"] = "a counter or a tag"
        return outline(text, *font)

    monkeypatch.setattr(primitives, "lettering", note_dots)
    primitives.words.cache_clear()
    return reader


def test_play_by_mail_and_standing_orders(reader, tmp_path):
    window = reader.window
    window.start.scenario_panel.mail.click()
    reader.look("invitation", dialog := window.findChild(InvitationDialog))
    dialog.invite.click()
    reader.look("waiting")
    for scenario, side in ("singapore/island", "japan"), ("leyte/historical", "allies"):
        window.open(Copy(tmp_path / side).invite(scenario, side, message="A game?"))
        reader.look("invited")
        window.commands.standing_orders.trigger()
        reader.look("standing orders")
        window.commands.next_unit.trigger()
        reader.look("a stack's orders")
    assert not reader.faults, reader.report()


def test_the_start_screen_the_study_and_the_dialogs(reader):
    window = reader.window
    for id, entry in window.start.scenarios.items():
        entry.click()
        reader.look(id)
    window.commands.rulebook.trigger()
    reader.look("contents")
    window.start.book.dismiss()
    for command in window.commands.keys, window.commands.about:
        command.trigger()
        dialog = next(w for w in window.children() if w.inherits("QDialog") and w.isVisible())
        reader.look(command.text(), dialog)
        dialog.close()
    (dialog := PrintDialog(window, straits.new_game(SCENARIOS[0], 1).data)).show()
    reader.look("print and play", dialog)
    dialog.close()
    window.study_map("singapore/historical")
    reader.look_at_tabs("study", window.study.inspector.findChild(QTabWidget))
    window.study.book.show_tables()
    reader.look("tables")
    assert not reader.faults, reader.report()


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_game_its_verdict_and_its_replay(reader, scenario, request):
    window = reader.window
    window.preferences.set_switch(f"guide/{scenario.partition('/')[0]}/dismissed", False)
    window.new_game(scenario, {}, seed=1)
    controller, seen = window.controller, set()
    game = straits.new_game(scenario, 1)
    players = {side: create_player(COMPUTER, game, side) for side in game.sides}

    def look_once(*kind):
        if kind not in seen:
            seen.add(kind)
            reader.look(" ".join(map(str, kind)))

    for _ in range(request.config.getoption("--text-actions")):
        if (side := game.active) is None:
            break
        if controller.screen.curtain:
            look_once("curtain")
            controller.lift()
        if (decision := controller.screen.view.decision, side) not in seen:
            look_once(decision, side)
            if window.commands.next_unit.isEnabled():
                controller.next_unit()
                look_once(decision, side, "selected")
                for button in controller.screen.buttons:
                    if button.label == "Ships":
                        controller.press(button.command)
                        look_once("ships", side)
                controller.cancel()
        action = ask(players[side], game).action
        game.apply(action)
        order(controller, action)
    controller.lift()
    reader.look_at_tabs("records", window.play.sidebar.records)
    window.commands.this_rule.trigger()
    reader.look("rule")
    window.play.book.dismiss()
    if window.commands.inspect.isEnabled():
        window.commands.inspect.trigger()
        reader.look("inspector")
        window.commands.inspect.trigger()
    window.commands.notes.trigger()
    reader.look("notes")
    window.commands.notes.trigger()
    if game.active:
        controller.resign(game.active)
    reader.look("verdict")
    window.commands.replay.trigger()
    window.replay.playback.slider.setValue(window.replay.controller.last)
    window.replay.sidebar.records.setCurrentIndex(window.replay.sidebar.records.count() - 1)
    reader.look("replay")
    window.show_shelf()
    window.start.shelf.tabs.setCurrentIndex(1)
    reader.look("shelf")
    assert not reader.faults, reader.report()


def test_a_verdict_with_a_long_score_sheet_beside_the_rulebook(reader):
    window = reader.window
    window._begin(partial(played, "singapore/island", 1, 9999))
    reader.look("verdict")
    window.commands.rulebook.trigger()
    reader.look("verdict and rulebook")
    window.show_shelf()
    window.start.shelf.tabs.setCurrentIndex(1)
    reader.look("shelf")
    assert not reader.faults, reader.report()


def test_the_battle_board(reader):
    window = reader.window
    window._begin(partial(asking, "leyte/historical", "fire"))
    window.controller.lift()
    reader.look("battle")
    assert not reader.faults, reader.report()


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_editor(reader, scenario):
    window = reader.window
    window.edit(scenario)
    editor = window.editor
    if hasattr(editor, "tabs"):
        editor.model.choose(list(editor.document.data.placements)[:1])
        reader.look_at_tabs("editor", editor.tabs)
        editor.model.choose(list(editor.document.data.placements)[:3])
        editor.model.do_to_chosen("Spoil", unit_edits.change_placements, {"at": "nowhere"})
        assert editor.document.faults
    reader.look("faults")
    window.commands.rulebook.trigger()
    reader.look("editor and rulebook")
    editor.document.undo()
    window.commands.play_setup.trigger()
    reader.look("players", dialog := QApplication.activeModalWidget())
    dialog.close()
    editor.simulation.bring_to_front()
    reader.look("test", editor.simulation)
    assert not reader.faults, reader.report()


@pytest.mark.parametrize("scenario", [*SCENARIOS, "indian-ocean/raid"])
def test_no_counter_has_its_name_cut_short(qapp, scenario, monkeypatch):
    lettered, outline = [], primitives.lettering
    monkeypatch.setattr(primitives, "lettering", lambda *a: lettered.append(a[0]) or outline(*a))
    primitives.words.cache_clear()
    game, paper = straits.new_game(scenario, 1), QImage(1, 1, QImage.Format.Format_RGB32)
    with QPainter(paper) as painter:
        for face in {unit.face for side in game.sides for unit in game.view(side).units}:
            _paint_printing(painter, face)
    assert lettered and [text for text in lettered if "…" in text] == []


class Painted(QWidget):
    def __init__(self, draw):
        super().__init__(minimumWidth=200, minimumHeight=60)
        self.draw = draw

    def paintEvent(self, event):
        with QPainter(self) as painter:
            self.draw(painter)


def narrow_label():
    return QLabel("Submarine group 1", maximumWidth=40)


def wider_than_its_scroll_area():
    area = scroll_area(QLabel("Submarine group 1 " * 9))
    area.setFixedWidth(200)
    return area


def labels_on_each_other():
    both = QWidget(minimumWidth=200, minimumHeight=60)
    for words in "MIDDLE", "HIGH":
        QLabel(words, both)
    return both


def turned_words_in_a_cached_scene():
    class Altitudes(QGraphicsRectItem):
        def paint(self, painter, *rest):
            painter.translate(20, 115)
            painter.rotate(-90)
            run_together(painter)

    view = QGraphicsView()
    view.setScene(QGraphicsScene(view))
    view.scene().addItem(item := Altitudes(0, -30, 60, 150))
    item.setCacheMode(QGraphicsRectItem.CacheMode.DeviceCoordinateCache)
    view.item = item  # Python must keep it alive.
    return view


def run_together(painter):
    painter.drawText(5, 20, "MIDDLE")
    painter.drawText(4 + painter.fontMetrics().horizontalAdvance("MIDDLE"), 20, "HIGH")


@pytest.mark.parametrize(
    ("make", "fault"),
    [
        (narrow_label, "clipped: 'Submarine group 1'"),
        (wider_than_its_scroll_area, "clipped: 'Submarine"),
        (labels_on_each_other, "overlap: 'MIDDLE'"),
        (turned_words_in_a_cached_scene, "overlap: 'MIDDLE'"),
        (lambda: Painted(run_together), "overlap: 'MIDDLE'"),
        (lambda: Painted(lambda p: p.drawText(170, 20, "Submarine")), "clipped: 'Submarine'"),
        (lambda: Painted(lambda p: p.drawText(QRect(0, 0, 99, 6), 0, "Sub")), "clipped: 'Sub'"),
        (lambda: Painted(lambda p: p.drawText(0, 20, elided(p, "Submarine", 50))), "elided: 'Su"),
    ],
)
def test_a_planted_fault_is_found(qtbot, make, fault):
    theme.apply("light")
    qtbot.addWidget(window := container(column(QLabel("This fits."), make())))
    window.show()
    (found,) = text_faults(window)
    assert found.startswith(fault)


def test_the_dialogs_of_a_game_of_ones_own(reader, tmp_path):
    window = reader.window
    window.edit(with_counters(own_game(tmp_path / "ford")).path)
    editor = window.editor
    editor.model.choose(["guards"])
    reader.look("own counter")
    for name, opener in (
        ("new map", window.commands.new_map.trigger),
        ("list", editor.tray.from_list.trigger),
        ("terrain", editor.map_tools.add_terrain.click),
    ):
        opener()
        reader.look(name, dialog := QApplication.activeModalWidget())
        dialog.reject()
    assert not reader.faults, reader.report()
