"""Task forces in the editor, and playing a setup against the computer."""

import pytest
from PySide6.QtCore import Qt

from straits.ui.pages.editor.tray import FORCE
from straits.ui.widgets.buttons import CounterButton
from tests.ui.pages.editor.editor_user import CTRL, EditorUser, begin_as_asked


@pytest.fixture
def user(window):
    return EditorUser(window).edit("indian-ocean/easter-sunday")


def ships_of(user, force):
    return {id for id, placement in user.placements.items() if placement.force == force}


def test_clicks_take_each_force_in_a_hex_and_a_drag_moves_that_one(user):
    model, picked = user.editor.model, {}
    for _ in range(2):
        user.click("0626")
        picked[model.force] = model.chosen
    assert picked == {name: ships_of(user, name) for name in ("Force A", "Force B")}
    moved, stayed = model.force, next(name for name in picked if name != model.force)
    user.drag("0626", "0725")
    assert {user.placements[id].at for id in ships_of(user, moved)} == {"0725"}
    assert {user.placements[id].at for id in ships_of(user, stayed)} == {"0626"}
    assert user.editor.document.undo_label == f"Place {moved}"


def test_a_force_is_renamed_and_split_with_its_course_and_orders(user):
    document, form = user.editor.document, user.editor.selection.task_force
    before, ships = document.setup, ships_of(user, "Nagumo")
    course, orders = before.terms["courses"]["Nagumo"], before.terms["orders"]["Nagumo"]
    user.click_at(user.row(FORCE + "Nagumo"))
    assert user.editor.model.chosen == ships and not form.split.isEnabled()
    user.type(form.name, "force a")
    assert document.setup == before and form.name.text() == "Nagumo"
    user.type(form.name, "Kido Butai")
    assert ships_of(user, "Kido Butai") == ships
    for ship in "soryu", "hiryu":
        user.click_on(next(b for b in form.findChildren(CounterButton) if b.unit.id == ship))
    user.click_on(form.split)
    new = form.name.text()
    assert ships_of(user, new) == {"soryu", "hiryu"}
    assert ships_of(user, "Kido Butai") == ships - {"soryu", "hiryu"}
    assert document.setup.terms["orders"] == {"Kido Butai": orders, new: orders}
    assert form.course.text() == course
    user.type(form.course, "2020")
    courses = document.setup.terms["courses"]
    assert (courses[new], courses["Kido Butai"], document.faults) == ("2020", course, [])
    user.map.setFocus()
    for _ in range(3):
        user.key(Qt.Key.Key_Z, CTRL)
    assert document.setup == before


def test_play_this_setup_asks_who_plays_each_side(user):
    user.click_on(user.editor.bar.play)
    assert user.window.controller is None
    begin_as_asked(user.window, computer={"allies"})
    assert user.window.controller.computer_sides == ("allies",)
