from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication

from straits.rules.engine.events import Event, Roll
from straits.ui.panels.event_log import EventLog, LogPanel
from tests.playing import played
from tests.ui.panels.samples import MARKUP, as_read, view

EVENTS = (
    Event(1, "turn", "Turn 1"),
    Event(1, "move", "11/5 moves.", "japan", ("0302", "0203")),
    Event(1, "combat", "D2.", "japan", ("0205",), rule="a.b", rolls=(Roll("japan", "c", (5,)),)),
)


def lines(log):
    return [line.replace("\ufffc", "").strip(" §") for line in log.toPlainText().splitlines()]


def test_the_log_follows_play_undo_and_another_game(shown):
    log = shown(EventLog())
    other = Event(1, "move", "41/5 moves.")
    for events in EVENTS[:1], EVENTS, EVENTS[:2], (EVENTS[0], other), (other,), ():
        log.present(view(log=events))
        assert lines(log) == [event.text for event in events]


def test_a_line_shows_its_dice(shown):
    log = shown(EventLog())
    log.present(view(log=EVENTS))
    assert log.toHtml().count('src="die:5') == 1


def test_clicking_a_line_asks_for_its_hexes(shown, qtbot):
    log = shown(EventLog())
    log.present(view(log=EVENTS))
    line = log.cursorRect(QTextCursor(log.document().findBlockByNumber(1)))
    with qtbot.waitSignal(log.hexes_asked) as asked:
        point = line.center() + QPoint(30, 0)
        qtbot.mouseClick(log.viewport(), Qt.MouseButton.LeftButton, pos=point)
    assert tuple(asked.args[0]) == ("0302", "0203")


def test_the_keyboard_visits_lines_and_opens_their_rules(shown, qtbot):
    log, asked = shown(EventLog()), []
    log.present(view(log=EVENTS))
    log.hexes_asked.connect(lambda hexes: asked.append(hexes[0]))
    log.rule_asked.connect(asked.append)
    for key in Qt.Key.Key_Up, Qt.Key.Key_Return, Qt.Key.Key_Up:
        qtbot.keyClick(log, key)
    assert asked == ["0205", "a.b", "0302"]


def test_the_latest_line_is_in_sight(shown, qtbot):
    log = shown(EventLog(), height=120)
    log.present(view(log=EVENTS * 20))
    bar = log.verticalScrollBar()
    qtbot.waitUntil(lambda: bar.value() == bar.maximum() > 0)


def test_markup_and_line_breaks_stay_within_one_plain_line(shown):
    log = shown(EventLog())
    log.present(view(log=(Event(1, "move", f"{MARKUP}\nmoves"),)))
    assert lines(log) == [f"{MARKUP} moves"]


def test_a_search_gives_a_count_of_its_dice_and_the_faces_on_hover(shown):
    log = shown(EventLog())
    rolls = (Roll("japan", "air search", (1, 6) * 20),)
    log.present(view(log=(Event(1, "search", "Tone searches.", rolls=rolls),)))
    assert log.toPlainText().endswith("Tone searches. 40 dice")
    tip = log.document().find("40").charFormat().toolTip()
    assert as_read(tip) == "Air search: " + " ".join(["1 6"] * 20)


def moves(count):
    return tuple(Event(1, "move", f"Unit {n} moves.", "japan", ("0302",)) for n in range(count))


def test_routine_lines_fold_away_and_open_again(shown, qtbot):
    log, events = shown(EventLog()), (EVENTS[0], *moves(12), EVENTS[2])
    log.present(view(log=events))
    assert lines(log) == ["Turn 1", "12 moves ›", "D2."]
    for key in Qt.Key.Key_Up, Qt.Key.Key_Up, Qt.Key.Key_Return:
        qtbot.keyClick(log, key)
    assert lines(log) == [event.text for event in events]


@given(st.lists(st.lists(st.sampled_from((*EVENTS, *moves(3))), max_size=9), max_size=6))
def test_a_log_that_grows_and_shrinks_reads_as_one_written_afresh(qapp, additions):
    log, events = EventLog(), ()
    for more in additions:
        events = (*events, *more) if more else events[:-2]
        afresh = EventLog()
        for each in log, afresh:
            each.present(view(log=events))
        assert lines(log) == lines(afresh)


def test_a_search_shows_the_lines_with_its_words_under_their_turn_and_they_are_copied(shown, qtbot):
    panel = shown(LogPanel())
    later = Event(2, "turn", "Turn 2"), Event(2, "loss", "Nachi sinks.")
    panel.log.present(view(log=(EVENTS[0], *moves(12), EVENTS[2], *later)))
    panel.copy.click()
    copied = QApplication.clipboard().text().splitlines()
    assert copied[:2] == ["Turn 1", "  Unit 0 moves."] and copied[13] == "  D2. [5]"
    qtbot.keyClicks(panel.field, "SINKS nachi")
    assert lines(panel.log) == ["Turn 2", "Nachi sinks."]
    panel.copy.click()
    assert QApplication.clipboard().text() == "Turn 2\n  Nachi sinks.\n"
    panel.field.setText("unit 7")
    assert lines(panel.log) == ["Turn 1", "Unit 7 moves."]


def test_the_exported_log_is_the_viewers_own(window, answer, tmp_path):
    (game := played("indian-ocean/easter-sunday", 1, 60)).save(tmp_path / "game.straits")
    window.open(tmp_path / "game.straits")
    assert not window.commands.export_log.isEnabled()
    window.controller.lift()
    answer("log_to_export", tmp_path / "log.txt")
    window.commands.export_log.trigger()
    written = [line.strip() for line in (tmp_path / "log.txt").read_text("utf-8").splitlines()]
    known = game.view(game.active).log
    assert len(known) < len(game.context.log)
    assert [line.partition(" [")[0] for line in written[1:] if line] == [e.text for e in known]
