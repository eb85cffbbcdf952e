"""Standing orders in the window, for two at one machine and against the computer."""

import straits
from straits.ai.kinds import create_player
from straits.ai.player import ask
from straits.control.commands import PlayCommand
from tests.ui.mouse import Mouse

ISLAND = "singapore/island"


def marks(window):
    return {(*area.hexes, area.label) for area in window.controller.screen.areas}


def at_the_commonwealths_move(window, computer=()):
    window.new_game(ISLAND, {}, 1)
    game = window.controller._game
    while game.active == "japan":
        window.controller._apply(game.checked("end"))
    for side in computer:
        window.controller.give(side, True)
    window.controller.cancel()
    return game, Mouse(window)


def test_a_stacks_order_shows_only_while_its_player_has_the_orders_open(window, tmp_path):
    game, mouse = at_the_commonwealths_move(window)
    window.commands.standing_orders.trigger()
    mouse.click("3603")
    mouse.press("Hold")
    assert ("3603", "Hold") in marks(window)
    mouse.press("Done")
    assert ("3603", "Hold") not in marks(window)
    game.save(path := tmp_path / "game.straits")
    assert straits.load_game(path).standing_orders == {"commonwealth": {"retreat/aus-27": "hold"}}


def test_against_the_computer_the_usual_orders_leave_its_turn_unbroken(window, qtbot):
    game, mouse = at_the_commonwealths_move(window, ["japan"])
    window.commands.standing_orders.trigger()
    mouse.press("Usual orders")
    mouse.click("3603")
    mouse.press("Give ground")
    mouse.press("Done")
    assert ("3603", "Give ground") in marks(window)
    while game.active == "commonwealth":
        window.controller._apply(game.checked("end"))
    window.controller.press(PlayCommand.SKIP_COMPUTER)
    qtbot.waitUntil(lambda: not window.controller.watching, timeout=60_000)
    assert (game.context.state.round, game.decision.kind) == (2, "movement")
    assert any(event.kind == "standing-order" for event in game.context.log)


def test_orders_given_at_a_question_answer_it(window):
    window.new_game(ISLAND, {}, 1)
    game, mouse = window.controller._game, Mouse(window)
    japan = create_player("script", game, "japan")
    while game.active == "japan":
        window.controller._apply(ask(japan, game).action)
    assert game.context.state.phasing == "japan"
    window.controller.cancel()
    window.commands.standing_orders.trigger()
    mouse.press("Usual orders")
    mouse.press("Done")
    assert game.active == "japan"


def test_a_game_with_no_interruptions_to_answer_offers_none(window):
    window.new_game("strike/colombo", {}, 1, ("allies",))
    assert not window.commands.standing_orders.isEnabled()
