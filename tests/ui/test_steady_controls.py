"""Nothing moves under the pointer, or changes its meaning there between two clicks of a task."""

from itertools import takewhile

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from straits.control.commands import PlayCommand
from straits.games.strike.control.card_table import ClickElement
from straits.rules.engine.actions import EndPhase
from straits.ui.map_view.tiled_view import TiledView
from straits.ui.widgets.buttons import CommandButton, CounterButton
from tests.playing import order

GAMES = "singapore/island", "indian-ocean/easter-sunday", "leyte/historical", "strike/colombo"


@pytest.fixture(autouse=True)
def unpainted_map(monkeypatch):
    monkeypatch.setattr(TiledView, "paintEvent", lambda view, event: None)
    monkeypatch.setattr(TiledView, "_render_a_little", lambda view: None)


def places(*panels):
    """Returns where each button of some panels is, by what pressing it means."""
    for _ in range(5):  # Nested layouts settle one level at a time.
        QApplication.processEvents()
    return {
        meaning(button): QRect(button.mapTo(button.window(), QPoint()), button.size())
        for panel in panels
        for button in panel.findChildren(QAbstractButton)
        if button.isVisible() and button.text() != "§ Rule"
    }


def meaning(button):
    if isinstance(button, CounterButton):
        return button.unit.id
    if isinstance(button, CommandButton):
        on_card = button.isCheckable() and button.accessibleDescription()
        return (
            "End" if button.command == EndPhase() else button.command if on_card else button.text()
        )
    return button.text() or button.accessibleName()


def live_under(window, place):
    button = window.childAt(place.center())
    return meaning(button) if isinstance(button, QAbstractButton) and button.isEnabled() else None


def click(window, meant):
    buttons = window.play.findChildren(QAbstractButton)
    next(each for each in buttons if each.isVisible() and meaning(each) == meant).click()


def begin(window, scenario, decision=None):
    """Begins a game, and takes the first choice or ends each phase until a kind of decision."""
    window.new_game(scenario, {}, seed=1)
    controller, game = window.controller, window.controller._game
    controller.lift()
    while decision and controller.screen.view.decision != decision:
        order(controller, EndPhase() if EndPhase() in game.actions() else game.actions()[0])
        controller.lift()
    return controller


@pytest.mark.parametrize("scenario", GAMES)
def test_end_keeps_its_own_place_and_pointing_moves_nothing(window, scenario):
    controller, play, seen = begin(window, scenario), window.play, {}
    game = controller._game
    for _ in takewhile(lambda _: game.active, range(14)):
        for _ in "nothing selected", "something selected":
            before = places(play.prompt, play.area.tools)
            for name, place in before.items():
                seen.setdefault(name, []).append(place)
            card = places(play.sidebar.card)
            for lit in controller.screen.highlights[:2]:
                controller.hover(lit.hex)
                assert places(play.prompt, play.area.tools) == before
            controller.hover("")
            assert places(play.sidebar.card) == card
            if window.commands.next_unit.isEnabled():
                controller.next_unit()
        controller.cancel()
        order(controller, EndPhase() if EndPhase() in game.actions() else game.actions()[0])
        controller.lift()
    end = seen.pop("End")
    assert all(place == end[0] for place in end)
    assert all(place == seen["Undo"][0] for place in seen["Undo"])
    assert [name for name in seen if any(end[0].intersects(each) for each in seen[name])] == []


def test_a_second_click_on_attack_back_or_go_back_does_nothing(window):
    controller, bar = begin(window, "singapore/island", "combat"), window.play.prompt
    for step, pressed in (controller.next_unit, "Back"), (lambda: click(window, "End"), "Go back"):
        step()
        before = places(bar)
        click(window, pressed)
        assert places(bar)["End"] == before["End"]
        assert live_under(window, before[pressed]) is None
    controller.next_unit()
    attack = places(bar)["Attack"]
    click(window, "Attack")
    game = controller._game
    while controller.screen.view.decision != "combat":
        order(controller, game.actions()[0])
    assert "End" in places(bar) and live_under(window, attack) is None


def test_stop_is_not_replaced_by_take_over(window):
    window.new_game("singapore/island", {}, seed=1, computer=("japan",))
    stop = places(window.play.prompt)["Stop"]
    window.controller.press(PlayCommand.STOP_COMPUTER)
    assert "Take over" in places(window.play.prompt) and live_under(window, stop) is None


def test_the_tabs_wait_for_the_pointer_before_they_take_back_their_room(window):
    controller, side = begin(window, "singapore/island", "combat"), window.play.sidebar
    for lit in controller.screen.highlights:
        controller.hover(lit.hex)
    tabs = side.records.tabBar()
    QTest.mouseMove(window.windowHandle(), tabs.mapTo(window, tabs.rect().center()))
    controller.hover("")
    pointed_at = side.records.y()
    side._shrinking.timeout.emit()
    assert side.records.y() == pointed_at
    QTest.mouseMove(window.windowHandle(), QPoint(400, 40))
    side._shrinking.timeout.emit()
    assert side.records.y() < pointed_at


def aim(controller):
    controller.next_unit()


def choose_a_squadron(controller):
    controller.pick(controller.screen.view.detail.squadrons[0].id)


def choose_a_fighter(controller):
    view = controller.screen.view
    own = (each for each in view.detail.elements if each.side == view.side and each.fighter)
    controller.press(ClickElement(next(own).id))


@pytest.mark.parametrize(
    ("scenario", "decision", "select"),
    [
        ("singapore/island", "combat", aim),
        ("indian-ocean/easter-sunday", "orders", choose_a_squadron),
        ("leyte/historical", "plot", aim),
        ("strike/colombo", "exchange", lambda controller: None),
        ("strike/colombo", "fly", choose_a_fighter),
    ],
)
def test_a_switch_or_counter_on_the_card_stays_where_it_was_clicked(
    window, scenario, decision, select
):
    controller, card = begin(window, scenario, decision), window.play.sidebar.card
    select(controller)
    places(card)
    buttons = (each for each in card.findChildren(QAbstractButton) if each.isVisible())
    toggles = [meaning(b) for b in buttons if b.isCheckable() or isinstance(b, CounterButton)]
    assert len(toggles) > 1
    for toggle in toggles[:8]:
        if (before := places(card).get(toggle)) is None:
            continue  # It went with the force that was chosen before.
        click(window, toggle)
        assert places(card)[toggle] == before
