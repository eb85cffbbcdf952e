"""A name is shown as it was typed, on every page and in everything that is written."""

import csv
import re
import sys
from xml.etree import ElementTree

import pytest
from PySide6 import QtWidgets as widgets
from PySide6.QtCore import QModelIndex, Qt, QTimer
from PySide6.QtGui import QAction, QTextDocumentFragment
from PySide6.QtGui import Qt as GuiQt

import straits
from straits.cli import main
from straits.ui.export.print_and_play import typesetting
from straits.ui.widgets import dialogs
from tests.marked import MARK, SCENARIOS, marked_setup
from tests.playing import random_actions


def guessed(text):
    """What Qt shows where it guesses whether text is markup."""
    rich = GuiQt.mightBeRichText(text)
    return QTextDocumentFragment.fromHtml(text).toPlainText() if rich else text


def without_shortcut(text):
    return re.sub("&(.)", r"\1", text)


def shown_by(widget):
    yield guessed(widget.toolTip())
    match widget:
        case widgets.QLabel():
            plain = widget.textFormat() == Qt.TextFormat.PlainText
            text = widget.text() if plain else guessed(widget.text())
            yield without_shortcut(text) if widget.buddy() else text
        case widgets.QAbstractButton():
            yield without_shortcut(widget.text())
        case widgets.QGroupBox():
            yield without_shortcut(widget.title())
        case widgets.QTabBar():
            yield from (without_shortcut(widget.tabText(n)) for n in range(widget.count()))
        case widgets.QTextEdit() | widgets.QPlainTextEdit():
            yield widget.toPlainText()
        case widgets.QLineEdit():
            yield widget.text()
        case widgets.QAbstractItemView() | widgets.QComboBox() if widget.model():
            yield from cells(widget.model(), QModelIndex())


def cells(model, parent):
    for row in range(model.rowCount(parent)):
        column = 0
        while (index := model.index(row, column, parent)).isValid():
            yield str(index.data())
            yield guessed(index.data(Qt.ItemDataRole.ToolTipRole) or "")
            column += 1
        if column:
            yield from cells(model, model.index(row, 0, parent))


def count_as_typed(texts):
    """How often the mark is shown. Each time it must be whole, or cut short by an ellipsis."""
    count = 0
    for where, text in texts:
        for rest in text.lower().split(MARK[:3].lower())[1:]:
            seen = rest[: len(MARK) - 3].partition("…")[0]
            assert MARK[3:].lower().startswith(seen), (where, text[:200])
            count += 1
    return count


def read(top):
    for menu in top.findChildren(widgets.QMenu):
        menu.aboutToShow.emit()
    texts = [(each, text) for each in top.findChildren(widgets.QWidget) for text in shown_by(each)]
    texts += [(action, without_shortcut(action.text())) for action in top.findChildren(QAction)]
    return count_as_typed(texts)


def look(window):
    """Reads the whole window with each tab in front, and needs the mark on the front page."""
    for tabs in window.page.findChildren(widgets.QTabWidget):
        for number in range(tabs.count()):
            tabs.setCurrentIndex(number)
    widgets.QApplication.processEvents()
    count_as_typed([("title", window.windowHandle().title())])
    assert read(window.page)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_page_shows_a_name_as_typed(window, tmp_path, monkeypatch, scenario):
    path = marked_setup(tmp_path, scenario)
    window.open(path)
    assert window.windowHandle().title().startswith(MARK)
    look(window)
    window.commands.rulebook.trigger()
    window.page.book.show_tables()
    look(window)
    window.commands.inspect.trigger()

    name = "A&amp;B" if sys.platform == "win32" else MARK  # Windows bars < and * from names.
    game, kinds, saved = straits.new_game(path, 4), set(), tmp_path / f"{name}.straits"
    for _ in random_actions(game, 4, 150):
        if game.decision.kind not in kinds and len(kinds) < 3:
            kinds.add(game.decision.kind)
            game.save(saved)
            monkeypatch.setattr(dialogs, "ask_to_save", lambda *_: "discard")
            monkeypatch.setattr(dialogs, "ask_older_or_later", lambda *_: "older")
            window.open(saved)
            look(window)
            window.controller.lift()
            for unit in [u for u in game.view(game.active).units if u.hex][-2:]:
                window.controller.click(unit.hex)
            look(window)
    monkeypatch.undo()
    if game.active:
        game.apply(f"resign {game.active}")
    game.save(saved := tmp_path / "over.straits")
    window.replay_save(saved)
    window.replay.controller.go_to(window.replay.controller.last)
    look(window)

    window.show_start()
    for entry in window.start.findChildren(widgets.QAbstractButton):
        if entry.isCheckable() and MARK[:3] in entry.accessibleName():
            entry.click()
    look(window)
    if game.data.board.hexes:
        window.study_map(str(path))
        look(window)
    assert window.edit(path)
    if game.data.board.hexes:
        window.page.model.choose(list(game.data.placements)[:1])
    look(window)
    read(window)


def test_a_question_shows_a_title_as_typed(window):
    shown = []

    def answer():
        box = widgets.QApplication.activeModalWidget()
        shown.extend(text for each in box.findChildren(widgets.QLabel) for text in shown_by(each))
        box.reject()

    QTimer.singleShot(0, answer)
    dialogs.ask_to_save(window, MARK, "")
    assert any(MARK in text for text in shown)


def run(*words):
    with pytest.raises(SystemExit) as ending:
        main([str(word) for word in words])
    return ending.value.code


def test_what_is_written_keeps_a_name_as_text(qapp, tmp_path, capsys, monkeypatch):
    path = marked_setup(tmp_path, SCENARIOS[0])
    sheet = tmp_path / "a.csv"
    assert not run("setup", "export", path, "-o", sheet)
    rows = list(csv.DictReader(sheet.read_text("utf-8-sig").splitlines()))
    assert all(row["name"].startswith("'" + MARK) for row in rows)
    assert not any(cell.startswith("=") for row in rows for cell in row.values())

    assert not run("simulate", path, "--games", 1, "--jobs", 1)
    assert count_as_typed([("simulate", capsys.readouterr().out)])

    pages = []
    monkeypatch.setattr(
        typesetting, "_draw", lambda document, *_: pages.append(document.toPlainText())
    )
    assert not run("print", marked_setup(tmp_path, SCENARIOS[3]), "-o", tmp_path / "a.pdf")
    assert count_as_typed(enumerate(pages))


def test_a_drawing_is_well_formed_whatever_its_names(qapp, tmp_path):
    path = marked_setup(tmp_path, SCENARIOS[2], MARK + "\x1b")
    out = tmp_path / "a.svg"
    assert not run("render", path, "--side", "japan", "-o", out)
    svg = ElementTree.parse(out).getroot()
    assert svg.findtext("{*}title").startswith(MARK) and svg.find(".//{*}b") is None


def test_a_name_cannot_command_the_terminal(tmp_path, capsys):
    path = marked_setup(tmp_path, SCENARIOS[0], "\x1b[2J")
    assert not run("simulate", path, "--games", 1, "--jobs", 1)
    path.write_text(path.read_text().replace(' at = "', ' at = "nowhere '))
    assert run("check", path) == 2
    out, err = capsys.readouterr()
    assert "\x1b" not in out + err and r"\x1b[2J" in out and r"\x1b[2J" in err
