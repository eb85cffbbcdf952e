from operator import sub
from typing import get_args, get_type_hints

import pytest
from PySide6.QtCore import QPoint, QPointF, QRect, QSize

from straits.control.screen import Area, Arrow
from straits.ui.map_view.areas import outline_of
from tests.ui.map_view.samples import point_of_unit, screen
from tests.ui.sample_display import piece


def look(view, *units, **marks):
    view.present(screen(*units, **marks))
    view.render_now()
    image = view.grab().toImage()
    return bytes(image.constBits())


def styles(kind):
    return [style for part in get_args(get_type_hints(kind)["style"]) for style in get_args(part)]


def test_an_area_covers_its_hexes_and_not_a_hole(board):
    ring = frozenset(board.neighbours["0810"])
    outline = outline_of(board, ring | {"off the map"}).outline
    assert {hex for hex in board.hexes if outline.contains(QPointF(*board.centre(hex)))} == ring
    assert outline_of(board, frozenset()) is None


def test_every_style_of_area_and_arrow_has_a_look_of_its_own(view):
    hexes = "0809", "0810", "0811"
    looks = [look(view)]
    looks += [look(view, areas=[Area(frozenset(hexes), style)]) for style in styles(Area)]
    looks += [look(view, arrows=[Arrow(hexes, style)]) for style in styles(Arrow)]
    assert len(set(looks)) == len(looks)


def test_a_unit_within_another_is_not_drawn(view):
    force = piece("force", kind="force")
    assert look(view, force) == look(view, piece("ship", "carrier", within="force"), force)


def test_a_force_a_contact_and_a_stale_contact_look_different(view):
    contact, stale = piece("a", kind="contact"), piece("a", kind="contact", badges=("stale",))
    assert len({look(view, unit) for unit in (piece("a", kind="force"), contact, stale)}) == 3


def test_a_force_a_base_and_a_contact_in_one_hex_can_each_be_clicked(view):
    kinds = "force", "base", "contact"
    look(view, *(piece(kind, kind=kind) for kind in kinds))
    for kind in kinds:
        stack = view.map_scene.stack_at(view.mapToScene(point_of_unit(view, kind)))
        assert [unit.id for unit in stack.units] == [kind]


def test_a_force_stays_readable_when_the_map_is_zoomed_out(view):
    look(view, piece("force", kind="force"))
    view.zoom.by(0.45 / view.zoom.scale)
    (stack,) = view.map_scene.stacks
    assert stack.drawing.body.width() * stack.placed.size * view.zoom.scale >= 34


def test_an_area_that_runs_out_of_sight_is_redrawn_when_it_changes(view):
    def column(number):
        return [Area(frozenset(f"{number:02}{row:02}" for row in range(1, 12)), "searched")]

    look(view, areas=column(8))
    changed = look(view, areas=column(7) + column(8))
    look(view)
    fresh = look(view, areas=column(7) + column(8))
    assert max(map(abs, map(sub, fresh, changed))) < 16  # Antialiasing depends on the clip.


@pytest.mark.parametrize("style", styles(Area))
def test_an_area_leaves_no_trace_and_paints_nothing_in_its_hole(view, board, style):
    def middle_of_hole():
        return view.grab(QRect(view.point_of("0810") - QPoint(15, 15), QSize(30, 30))).toImage()

    view.zoom.by(1 / view.zoom.scale)
    bare, hole = look(view), middle_of_hole()
    assert look(view, areas=[Area(frozenset(board.neighbours["0810"]), style)]) != bare
    assert middle_of_hole() == hole
    assert look(view) == bare


def test_shading_shows_on_tiles_that_are_painted_after_it(view):
    zone = [Area(frozenset(["0810", "0811"]), "zone")]
    look(view, areas=zone)
    view.zoom.by(1.3)
    zoomed = look(view, areas=zone)
    assert look(view) != zoomed
    assert max(map(abs, map(sub, look(view, areas=zone), zoomed))) < 16


def test_a_stack_that_comes_later_takes_its_place_in_the_order(view):
    first, between, last = (piece(hex, hex=hex) for hex in ("0809", "0810", "0811"))
    look(view, first, last)
    look(view, first, between, last)
    items = view.map_scene.layers["stacks"].items.values()
    highest_first = view.map_scene.items(view.zoom.map_rect)
    lowest_first = [item for item in reversed(highest_first) if item in items]
    assert [item.y() for item in lowest_first] == sorted(item.y() for item in items)
