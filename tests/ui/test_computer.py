"""Playing against the computer, through the real window."""

import threading

import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtTest import QTest

import straits
from straits.ai import kinds
from straits.ai.lookahead import LEVELS
from straits.ai.player import Advice, ask
from straits.control.commands import PlayCommand
from straits.control.screen import DiceRoll, Text
from straits.rules.engine.actions import Back, EndPhase
from straits.rules.naval.orders import SelectUnit
from straits.ui.pages.play import computer_runner
from straits.ui.widgets import dialogs
from tests.playing import order
from tests.ui.mouse import Mouse
from tests.ui.test_curtain import pixels

ISLAND, EASTER = "singapore/island", "indian-ocean/easter-sunday"


@pytest.fixture
def mouse(window, monkeypatch):
    monkeypatch.setattr(computer_runner, "SECRET_TURN_MS", 5)
    monkeypatch.setattr(computer_runner, "POLL_MS", 1)
    monkeypatch.setattr(dialogs, "ask_to_save", lambda *_: "discard")
    window.commands.speeds.checkedAction().setData(0)
    return Mouse(window)


@pytest.fixture
def stand_in(monkeypatch):
    """Puts a function of the view and the actions in the computer's place."""

    def install(choose):
        class Player:
            def choose(self, game):
                return Advice(choose(game.view, game.actions), "It seems best.")

        players = dict.fromkeys(LEVELS, lambda *_: Player())
        monkeypatch.setattr(kinds, "player_kinds", lambda game: players)

    return install


def plainly(view, actions):
    return EndPhase() if EndPhase() in actions else actions[0]


@pytest.fixture
def slow(stand_in):
    """A computer that thinks until it is let go."""
    gate = threading.Event()
    stand_in(lambda *asked: gate.wait(20) and plainly(*asked))
    yield gate
    gate.set()


def finish(qtbot, gate, problem):
    gate.set()
    qtbot.waitUntil(lambda: problem.solved)
    qtbot.wait(30)


def switch(window, side):
    next(entry for entry in window.commands.computer.actions() if entry.data() == side).trigger()


def make_a_move(mouse):
    """Moves the first ground unit that can, which leaves something to undo."""
    controller = mouse.window.controller
    for unit in mouse.screen.view.units:
        if unit.id in mouse.screen.ready and unit.kind == "infantry":
            controller.pick(unit.id)
            if mouse.screen.highlights:
                end = mouse.screen.highlights[0].hex
                mouse.click(end)
                assert mouse.window.commands.undo.isEnabled()
                return unit.id, unit.hex, end
    pytest.fail("Nothing can move.")


def wait_for_human(qtbot, window):
    qtbot.waitUntil(lambda: not window.controller.watching, timeout=60_000)


def test_a_side_given_on_the_start_screen_is_played_and_kept_in_saves(mouse, qtbot, tmp_path):
    window = mouse.window
    mouse.click_on(window.start.scenarios[ISLAND])
    mouse.click_on(window.start.scenario_panel.players.computer["japan"])
    QTest.keyClick(window.start.scenario_panel.players.level, Qt.Key.Key_Down)
    mouse.click_on(window.start.scenario_panel.begin)
    wait_for_human(qtbot, window)
    assert mouse.screen.view.active == mouse.screen.view.side != "japan"
    window.controller.save(tmp_path / "solo.straits")
    for path in tmp_path / "solo.straits", window.autosave.path:
        window.open(path)
        assert [a.data() for a in window.commands.computer.actions() if a.isChecked()] == ["japan"]
        assert window.commands.levels.checkedAction().text() == "Hard"


def test_the_level_is_changed_in_the_middle_of_a_turn(mouse, qtbot, slow):
    window = mouse.window
    window.new_game(ISLAND, {}, 1, ("japan",))
    thinking = window.controller.task
    window.commands.levels.actions()[0].trigger()
    assert thinking.dropped
    window.autosave.flush()
    assert straits.load_game(window.autosave.path).level == "easy"


def test_skip_does_not_make_the_computer_think_again(mouse, slow):
    mouse.window.new_game(ISLAND, {}, 1, ("japan",))
    thinking = mouse.window.controller.task
    mouse.window.controller.press(PlayCommand.SKIP_COMPUTER)
    assert mouse.window.controller.task is thinking


def test_the_computer_plays_itself_to_a_verdict_and_shows_its_moves_and_dice(mouse, qtbot):
    window, screens = mouse.window, []
    window.new_game(ISLAND, {}, 1, straits.new_game(ISLAND).sides)
    window.controller.subscribe(screens.append)
    wait_for_human(qtbot, window)
    assert screens.pop().view.result
    moves = [(s, event) for s in screens for event in s.news if event.kind == "move"]
    rolls = [(s, event) for s in screens for event in s.news if event.rolls]
    assert moves
    assert rolls
    assert all(event.hexes[-1] in screen.focus for screen, event in moves)
    for screen, event in rolls:
        assert event.text in [block.text for block in screen.card if isinstance(block, DiceRoll)]


def test_the_human_cannot_give_orders_for_the_computer(mouse, slow):
    window = mouse.window
    window.new_game(ISLAND, {}, 1)
    unit, start, end = make_a_move(mouse)
    switch(window, "japan")
    before = mouse.screen.view
    mouse.drag(end, start)
    window.controller.pick(unit)
    for command in window.commands.undo, window.commands.go_on, window.commands.referee:
        assert not command.isEnabled()
    window.controller.press(EndPhase())
    window.controller.undo()
    assert (mouse.screen.view, mouse.screen.selected) == (before, frozenset())
    assert not window.controller.task.solved


def test_stop_drops_the_answer_and_the_computer_can_play_on(mouse, slow, qtbot):
    mouse.window.new_game(ISLAND, {}, 1, ("japan",))
    before, problem = mouse.screen.view, mouse.window.controller.task
    qtbot.waitUntil(lambda: "Stop" in mouse.answers())
    mouse.press("Stop")
    finish(qtbot, slow, problem)
    assert mouse.screen.view == before
    mouse.press("Let it play on")
    wait_for_human(qtbot, mouse.window)
    assert mouse.screen.view.active != "japan"


def test_an_answer_does_not_reach_the_next_game(mouse, slow, qtbot):
    mouse.window.new_game(ISLAND, {}, 1, ("japan",))
    problem = mouse.window.controller.task
    mouse.window.new_game(ISLAND, {}, 1)
    finish(qtbot, slow, problem)
    assert mouse.screen.view == straits.new_game(ISLAND, 1).view("japan")


def test_a_suggestion_is_dropped_by_undo(mouse, slow, qtbot):
    window = mouse.window
    window.new_game(ISLAND, {}, 1)
    make_a_move(mouse)
    window.commands.suggest.trigger()
    problem = window.controller.task
    window.commands.undo.trigger()
    finish(qtbot, slow, problem)
    assert "Do it" not in mouse.answers()


@pytest.mark.parametrize("fault", [lambda *_: 1 / 0, lambda *_: SelectUnit("nobody")])
def test_a_failure_hands_the_side_over_with_the_game_intact(mouse, stand_in, qtbot, fault):
    stand_in(fault)
    mouse.window.new_game(ISLAND, {}, 1, ("japan",))
    wait_for_human(qtbot, mouse.window)
    assert mouse.screen.view == straits.new_game(ISLAND, 1).view("japan")
    assert "computer has failed" in mouse.window.play.area.notice.words.text()
    assert mouse.window.controller.computer_sides == ()
    assert "End movement" in mouse.answers()


def test_a_suggestion_is_explained_and_can_be_taken(mouse, qtbot):
    mouse.window.new_game(ISLAND, {}, 1)
    game = straits.new_game(ISLAND, 1)
    advice = ask(kinds.create_player("computer", game, "japan"), game)
    QTest.keyClick(mouse.window.windowHandle(), Qt.Key.Key_S)
    qtbot.waitUntil(lambda: "Do it" in mouse.answers())
    assert Text(advice.reason, "quiet") in mouse.screen.card
    assert mouse.screen.view == game.view("japan")
    mouse.press("Do it")
    game.apply(advice.action)
    assert mouse.screen.view == game.view(game.active)


class Watcher(QObject):
    """Notes whose pieces are on the map at every paint. A contact is the watcher's own report."""

    def __init__(self):
        super().__init__()
        self.painted = set()

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint and (scene := watched.parent().map_scene):
            self.painted |= {unit.side for unit in scene.position.units if unit.kind != "contact"}
        return False


def against(window, qtbot, watcher):
    """All that the Allies are shown in two turns against the computer."""
    window.new_game(EASTER, {}, 1, ("japan",))
    window.play.map.viewport().installEventFilter(watcher)
    controller, shown = window.controller, []
    controller.subscribe(shown.append)
    while controller.screen.view.turn <= 2:
        wait_for_human(qtbot, window)
        shown.append(pixels(window))
        order(controller, plainly(None, controller._game.actions()))
    return shown


def test_nothing_of_the_computers_side_or_of_how_much_it_does_is_shown(mouse, stand_in, qtbot):
    fidgets = []

    def fussily(view, actions):
        if Back() in actions:
            return Back()
        if EndPhase() in actions and len(fidgets) < 8:
            choices = (action for action in actions if isinstance(action, SelectUnit))
            fidgets.append(next(choices))
            return fidgets[-1]
        return plainly(view, actions)

    games, watcher = [], Watcher()
    for style in plainly, fussily:
        stand_in(style)
        games.append(against(mouse.window, qtbot, watcher))
        mouse.window.play.map.viewport().removeEventFilter(watcher)
    assert len(fidgets) == 8
    assert games[0] == games[1]
    screens = [each for each in games[0] if hasattr(each, "view")]
    assert {(screen.view.side, screen.curtain) for screen in screens} == {("allies", None)}
    assert watcher.painted == {"allies"}


def test_taking_over_a_secret_side_goes_behind_the_curtain(mouse, slow, qtbot):
    mouse.window.new_game(EASTER, {}, 1, ("japan",))
    qtbot.waitUntil(lambda: "Stop" in mouse.answers())
    mouse.press("Stop")
    assert mouse.screen.view.side == "allies"
    mouse.press("Take over")
    assert mouse.screen.curtain.side.id == "japan"
    mouse.lift()
    switch(mouse.window, "japan")
    assert mouse.screen.curtain.side.id == "allies"


def test_a_failure_in_a_secret_game_tells_no_secret(mouse, stand_in, qtbot):
    stand_in(lambda *_: {}["Akagi"])
    mouse.window.new_game(EASTER, {}, 1, ("japan",))
    wait_for_human(qtbot, mouse.window)
    assert mouse.screen.curtain
    assert mouse.window.play.curtain.notice.isVisible()
    assert "Akagi" not in mouse.screen.notice.text
