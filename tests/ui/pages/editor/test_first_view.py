"""What the editor shows, and what it leaves alone."""

from straits.control.editing import map_edits
from straits.control.editing.document import SetupDocument
from straits.rules.engine.views import TurnView
from straits.ui.pages.editor.arrivals_track import heading
from tests.ui.pages.editor.editor_user import EditorUser


def test_the_turn_track_tells_night_from_day(window):
    window.edit("leyte/free")
    (day, cell), (night, _) = window.editor.track.cells()[:2]
    assert heading(day, cell.width(), True) == ("19 Oct, day", "")
    assert heading(night, cell.width(), False) == ("19 Oct, night", "")
    assert heading(night, 40, False) == ("", "night")


def test_a_drag_on_the_map_leaves_the_tray_where_it_is(window):
    user = EditorUser(window).edit("singapore/island")
    user.drag("3706", "3606")
    assert user.editor.document.unsaved
    assert user.editor.tray.list.verticalScrollBar().value() == 0


def test_a_table_value_that_is_put_back_leaves_no_correction():
    document, keys = SetupDocument.open("singapore/island"), ["air", "support"]
    published = document.data.tables["air"]["support"]
    document.do("Change", map_edits.set_table, keys, published + 1)
    assert document.setup.errata
    document.do("Put back", map_edits.set_table, keys, published)
    assert not document.unsaved


def test_the_turn_track_shortens_only_months(qapp):
    assert heading(TurnView(1, "8 December 1941"), 200, True) == ("8 Dec", "")
    assert heading(TurnView(1, "Turn 1"), 200, True) == ("Turn 1", "")
