"""Whole evenings: one game, replay, study or setup after another in the same window."""

from itertools import product

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import straits
from straits.games.strike.control.card_table import ClickOption
from straits.ui.map_view.view import MapView
from tests.games.strike.test_control import keys
from tests.playing import order
from tests.ui.mouse import Mouse

SCENARIOS = "singapore/island", "indian-ocean/easter-sunday", "leyte/historical", "strike/hermes"
ISLAND, EASTER, _, HERMES = SCENARIOS


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    new_game = straits.new_game
    monkeypatch.setattr(
        straits, "new_game", lambda id, seed=None, options=None: new_game(id, 1, options)
    )


@pytest.fixture(scope="module")
def first_sights():
    """How each scenario looks in a window that has shown nothing else."""
    return {}


def begin(mouse, scenario):
    mouse.click_on(mouse.window.start.scenarios[scenario])
    mouse.click_on(mouse.window.start.scenario_panel.begin)
    if mouse.screen.curtain:
        mouse.lift()


def sight(window):
    """The window's pixels, with the pointer out of the way, and the state of its commands."""
    QTest.mouseMove(window.windowHandle(), window.menuBar().rect().center())
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    actions = [a for menu in window.menuBar().actions() for a in menu.menu().actions()]
    for _ in range(5):  # A layout may ask for another.
        QApplication.processEvents()
    for view in window.page.findChildren(MapView):
        view.render_now()
    return window.grab().toImage(), [(a.text(), a.isEnabled(), a.isChecked()) for a in actions]


def give_an_order(mouse):
    """Gives one through the map, the table or the card, and says whether the game took it."""
    game, screen = mouse.window.controller._game, mouse.screen
    before = len(game.record)
    ready = [unit for unit in screen.view.units if unit.id in screen.ready and unit.hex]
    if screen.panel:
        table = mouse.window.play.area.surface
        card = next(
            key for key in keys(screen.panel, "ready", ClickOption) if "joker" not in key.card
        )
        mouse.click_on(table.viewport(), table.point_of(card))
    elif ready:
        mouse.choose(ready[0].id)
        lit = [glow.hex for glow in mouse.screen.highlights if glow.style == "reach"]
        board, held = game.data.board, {unit.hex for unit in screen.view.units}
        near = [hex for hex in board.neighbours[ready[0].hex] if hex in board.sea]
        mouse.click(next(hex for hex in lit + near if hex not in held))
    elif screen.highlights:
        mouse.click(screen.highlights[0].hex)
    else:
        mouse.press(next(iter(mouse.answers())))
    return len(game.record) > before


def leave_everything_open(mouse):
    window, commands = mouse.window, mouse.window.commands
    for command in commands.tables, commands.zoom_in, commands.hide_counters, commands.score:
        command.trigger()
    window.play.warn("A refusal from the first game.")
    commands.guide.trigger()
    commands.next_unit.trigger()
    if "Ships" in mouse.answers():
        mouse.press("Ships")
    commands.find.trigger()
    if commands.find.isEnabled():
        window.play.inspector.search.setText("a")
        window.play.inspector.layers.layers.popitem()[1].click()


def finish(mouse):
    """Plays a strike out, and resigns any other game."""
    window = mouse.window
    while mouse.screen.panel and not mouse.screen.view.result:
        order(window.controller, "end")
        window.controller.lift()
    if not mouse.screen.view.result:
        window.commands.resign.actions()[0].trigger()
        mouse.click_on(window.play.area.confirm.yes)
    assert window.play.area.result.isVisible()


@pytest.mark.parametrize(("first", "second"), list(product(SCENARIOS, repeat=2)))
def test_a_second_game_shows_nothing_of_the_first_and_takes_orders(
    launch, first_sights, tmp_path, first, second
):
    if second not in first_sights:
        fresh = launch(tmp_path / "fresh")
        begin(Mouse(fresh), second)
        first_sights[second] = sight(fresh)
        fresh.hide()
    window = launch()
    mouse = Mouse(window)
    begin(mouse, first)
    leave_everything_open(mouse)
    finish(mouse)
    # The guide's progress is the player's, and is meant to outlast a game.
    window.preferences.set_switch(f"guide/{first.split('/')[0]}/dismissed", True)
    mouse.click_on(window.play.area.result.again)
    begin(mouse, second)
    assert sight(window) == first_sights[second]
    assert give_an_order(mouse)


def test_a_hand_over_with_the_keyboard_on_the_card_opens_no_inspector(window):
    mouse = Mouse(window)
    begin(mouse, "leyte/historical")
    window.commands.forces.trigger()
    window.commands.go_on.trigger()
    mouse.lift()
    assert window.play.sidebar.isVisible()
    assert give_an_order(mouse)


def test_the_computer_of_a_game_that_was_left_stops_thinking(window):
    window.new_game(ISLAND, {}, 1, ("japan",))
    problem = window.controller.task
    window.new_game(HERMES, {})
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert problem.dropped
    assert window.controller.computer_sides == ()


def test_a_failure_to_save_one_game_is_not_shown_over_the_next(window, answer, tmp_path):
    window.new_game(HERMES, {})
    answer("file_to_save", tmp_path / "gone" / "first.straits")
    assert not window.save()
    window.new_game(HERMES, {})
    assert not window.alerts.isVisible()


def study(window, scenario):
    window.study_map(scenario)


def replay(window, scenario):
    window.new_game(scenario, {})
    window.controller.resign("japan")
    window.commands.replay.trigger()


def edit(window, scenario):
    window.edit(scenario)


@pytest.mark.parametrize(
    ("show", "first", "second"),
    [
        (study, EASTER, ISLAND),
        (replay, EASTER, ISLAND),
        (edit, EASTER, ISLAND),
        (edit, "strike/colombo", HERMES),
    ],
)
def test_another_page_shows_nothing_of_what_it_last_showed(window, show, first, second):
    show(window, second)
    fresh, commands = sight(window), window.commands
    show(window, first)
    window.page.warn("A refusal from the first.")
    for command in commands.rulebook, commands.zoom_in, commands.hide_counters, commands.find:
        command.trigger()
    commands.score.trigger()
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_Down)
    show(window, second)
    assert sight(window) == fresh
