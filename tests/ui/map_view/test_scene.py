from itertools import combinations

import pytest
from PySide6.QtGui import QImage

from straits.control.screen import Area, Arrow, Highlight
from straits.rules.engine.events import Event
from straits.rules.engine.views import Marker
from tests.ui.map_view.samples import screen, unit

A, B = unit("a", "0810"), unit("b", "0810")
MOVE = Event(1, "move", "", hexes=("0808", "0809", "0810"), units=("a",))


def grey(view, shown):
    view.present(shown)
    return view.grab().toImage().convertToFormat(QImage.Format.Format_Grayscale8)


GLOWS = "reach", "rail", "boat", "choice", "target", "focus"
ARROWS = "move", "rail", "boat", "attack", "air"
MARKERS = "control", "position", "blown", "new"


@pytest.mark.parametrize(
    "screens",
    [
        [screen(highlights=[Highlight("0810", style)]) for style in GLOWS],
        [screen(arrows=[Arrow(("0810", "0811", "0912"), style)]) for style in ARROWS],
        [screen(A), screen(A, ready="a"), *(screen(A, B, selected=s) for s in ("", "a", "ab"))],
        [screen(markers=[Marker(kind, "0810", "")]) for kind in MARKERS],
    ],
)
def test_styles_differ_without_colour(view, screens):
    pictures = [grey(view, shown) for shown in [screen(), *screens]]
    assert all(a != b for a, b in combinations(pictures, 2))


def test_nothing_of_the_last_screen_is_left_behind(view):
    empty, items = grey(view, screen()), len(view.scene().items())
    marks = {
        "areas": [Area(frozenset({"0810", "0811"}), "range", "2")],
        "highlights": [Highlight("0811", "reach", "3")],
        "arrows": [Arrow(("0810", "0811"), "move", "1")],
    }
    grey(view, screen(A, markers=[Marker("position", "0810", "")], **marks))
    assert grey(view, screen()) == empty
    assert len(view.scene().items()) == items


def test_a_hover_remakes_nothing_but_its_arrow(view):
    view.present(screen(A, highlights=[Highlight("0811", "reach")]))
    before = set(view.scene().items())
    view.present(
        screen(A, highlights=[Highlight("0811", "reach")], arrows=[Arrow(("0810", "0811"), "move")])
    )
    assert before < set(view.scene().items())


def test_odd_screens_are_drawn_without_complaint(view):
    paths = [(), ("0810",), ("0810", "0810"), ("1824", "1825", "3601", "3602"), ("9999", "0810")]
    arrows = [Arrow(path, style, "<b>") for path in paths for style in ("move", "air")]
    grey(view, screen(A, unit("off", None), unit("lost", "9999"), arrows=arrows))
    assert [stack.hex for stack in view.map_scene.stacks] == ["0810"]


def test_a_move_is_shown_on_its_way_but_has_already_happened(view, board, qtbot):
    view.animated = True
    view.present(screen(unit("a", "0808"), B))
    view.present(screen(A, B, news=(MOVE,)))
    (marcher,) = view.map_scene.layers["moving"].items.values()
    assert marcher.pos().toTuple() == board.centre("0808")
    assert view.map_scene.stack_at(view.mapToScene(view.point_of("0810"))).units == (A, B)
    qtbot.waitUntil(lambda: not view.map_scene.layers["moving"].items)
    assert [len(piece.drawing.faces) for piece in view.map_scene.layers["stacks"].items] == [2]


def test_a_move_that_begins_out_of_sight_is_drawn(view):
    view.frame(["0825"])
    view.animated = True
    view.present(screen(unit("a", "0808")))
    view.present(screen(A, news=(MOVE,)))
    (marcher,) = view.map_scene.layers["moving"].items.values()
    assert not view.zoom.visible.area.intersects(marcher.area) and not marcher.pixmap().isNull()


def test_undo_cuts_a_march_short(view):
    view.animated = True
    start = grey(view, screen(unit("a", "0808")))
    view.present(screen(A, news=(MOVE,)))
    assert grey(view, screen(unit("a", "0808"))) == start


def test_combat_flashes_the_defender(view, board, qtbot):
    view.animated = True
    view.present(screen(news=(Event(1, "combat", "", hexes=("0810", "0809")),)))
    assert [piece.at for piece in view.map_scene.layers["flash"].items] == [board.centre("0810")]
    qtbot.waitUntil(lambda: not view.map_scene.layers["flash"].items)
