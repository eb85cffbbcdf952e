"""The question before an end that gives something up for good."""

import pytest

import straits
from straits.control.play.controller import PlayController
from straits.games.strike.rules.actions import AnswerAttack, LayAttack
from straits.rules.engine.actions import EndPhase
from tests.playing import press_action, random_actions, until, write_setup

FAR_APART = 'inf-11 = { at = "0302" }\nind-6 = { at = "1826" }'


def labels(play):
    return [button.label for button in play.screen.buttons]


def asks(play):
    return labels(play) == ["Go back", "End anyway"]


def seated(game):
    play = PlayController(game)
    play.lift()
    return play


def far_apart(tmp_path):
    """A game with one unit on each side, and no attack to be made."""
    game = straits.new_game(write_setup(tmp_path, FAR_APART), 1)
    return game, seated(game)


def test_end_movement_with_nothing_moved_asks_once_before_it_hands_over_the_turn(tmp_path):
    game, play = far_apart(tmp_path)
    (name,) = (unit.name for unit in play.screen.view.units if unit.side == "japan")
    play.press(EndPhase())
    assert play.screen.prompt == f"{name} can still move. End anyway?"
    assert (game.active, game.record) == ("japan", [])
    play.press(EndPhase())
    assert (game.active, game.record) == ("commonwealth", ["end"])


def test_nothing_is_asked_once_every_unit_has_moved(tmp_path):
    game, play = far_apart(tmp_path)
    play.next_unit()
    play.click(next(glow.hex for glow in play.screen.highlights if glow.style == "reach"))
    play.press(EndPhase())
    assert game.active == "commonwealth"


def test_end_combat_also_names_the_moves_that_undo_could_bring_back():
    play = seated(straits.new_game("singapore/island", 1))
    troops = [u for u in play.screen.view.units if u.id in play.screen.ready and u.kind != "air"]
    play.press(EndPhase())
    play.press(EndPhase())
    assert play.screen.prompt.startswith("You can still attack")
    assert any(f"{len(troops)} units did not move" in block.text for block in play.screen.card)


@pytest.mark.parametrize("withdraw", ["Go back", "Escape", "a click"])
def test_anything_else_withdraws_the_question_and_it_is_asked_again(withdraw):
    play = seated(straits.new_game("singapore/island", 1))
    play.press(EndPhase())
    assert not asks(play) and play.screen.can_undo
    play.press(EndPhase())
    play.hover("3303")
    assert asks(play)
    if withdraw == "Go back":
        play.press(play.screen.buttons[0].command)
    else:
        play.cancel() if withdraw == "Escape" else play.click("3303")
    assert labels(play) == ["End combat"]
    play.press(EndPhase())
    assert asks(play)


@pytest.mark.parametrize("scenario", ["indian-ocean/raid", "leyte/free"])
def test_a_quiet_turn_at_sea_is_one_click(scenario):
    game = until(straits.new_game(scenario, 1), lambda action: action == EndPhase())
    play = seated(game)
    for _ in range(2):
        assert not any(action.verb == "strike" for action in game.actions())
        before = len(game.record)
        play.press(EndPhase())
        assert len(game.record) == before + 1
        play = seated(until(game, lambda action: action == EndPhase()))


@pytest.mark.parametrize("scenario", ["indian-ocean/easter-sunday", "leyte/historical"])
def test_a_target_that_no_strike_is_ordered_against_is_named(scenario):
    def is_a_target(action):
        return action.verb == "strike" and (action.aim != "airfield" or "leyte" not in scenario)

    game = straits.new_game(scenario, 1)
    if "leyte" in scenario:
        game.apply("course j:ozawa 0905")
    until(game, is_a_target)
    play = seated(game)
    target = next(filter(is_a_target, game.actions())).hex
    play.press(EndPhase())
    assert asks(play) and game.data.board.name(target) in play.screen.prompt
    while strikes := [action for action in game.actions() if action.verb == "strike"]:
        play.press(strikes[0])
    assert not asks(play)
    play.press(EndPhase())
    assert not asks(play)


def test_letting_the_clock_run_asks_as_ending_does():
    game = straits.new_game("indian-ocean/easter-sunday", 1)
    until(game, lambda action: action.verb == "strike")
    play, before = seated(game), list(game.record)
    press_action(play, f"wait {game.view('japan').turn + 2}")
    assert asks(play) and game.record == before


@pytest.mark.parametrize(
    ("kind", "words"), [(LayAttack, "attack"), (AnswerAttack, "stop an attack")]
)
def test_the_card_table_names_an_element_that_has_not_played(kind, words):
    def prompts():
        for seed in range(10):
            game = straits.new_game("strike/colombo", seed)
            for _ in random_actions(game, seed, 150):
                if any(isinstance(action, kind) for action in game.actions()):
                    play = seated(game)
                    if play._mode.left_undone(EndPhase()):
                        play.press(EndPhase())
                        if asks(play):
                            yield play.screen.prompt

    assert next(prompts()).endswith(f"can still {words}. End anyway?")
