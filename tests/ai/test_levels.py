"""The levels of the computer in every game, and `game.suggest`."""

import sys

import pytest

import straits
from straits.ai.kinds import create_player, player_kinds
from straits.ai.lookahead import LEVELS
from straits.ai.player import Cancelled, KnownGame, ask
from straits.ai.simulation import play_out
from straits.registry import GAMES
from straits.rules.engine.dice import Dice

SHORT = "singapore/island", "land/bridgehead", "strike/blenheims"


@pytest.mark.parametrize("scenario", SHORT)
@pytest.mark.parametrize("level", ["easy", "normal"])
def test_taking_every_suggestion_gives_the_computers_own_game(scenario, level):
    game, played = straits.new_game(scenario, 3), straits.new_game(scenario, 3)
    play_out(played, dict.fromkeys(played.sides, level))
    while game.active:
        game.apply(game.suggest(level))
    assert game.record == played.record


def test_a_suggestion_changes_nothing_and_is_the_same_when_asked_again():
    game = straits.new_game("land/bridgehead", 1)
    before = game.saved_game()
    assert game.suggest() == game.suggest("normal")
    assert game.saved_game() == before


def test_suggestions_stay_legal_when_they_are_ignored_or_taken_back():
    game = straits.new_game("land/bridgehead", 1)
    first = game.suggest()
    game.apply(first)
    game.suggest()
    game.undo()
    assert game.suggest() == first
    game.apply(first)
    second = game.suggest()
    game.apply(f"select {second.units[0]}")
    game.apply(next(action for action in game.actions() if action.verb == "move"))
    while game.active == "first":
        game.apply(game.suggest())
    assert game.active == "second"


def test_a_suggestion_needs_a_level_and_a_game_that_is_not_over():
    game = straits.new_game("land/bridgehead", 1)
    with pytest.raises(ValueError, match="easy, normal, hard"):
        game.suggest("random")
    game.apply("agree-draw")
    with pytest.raises(straits.IllegalAction, match="over"):
        game.suggest()


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_the_three_levels(game):
    assert {*LEVELS, "computer", "script", "random"} <= player_kinds(game).keys()


def test_a_save_keeps_the_level(tmp_path):
    game = straits.new_game("land/bridgehead", 1)
    game.level = "hard"
    game.save(tmp_path / "a.straits")
    assert straits.load_game(tmp_path / "a.straits").at(0).level == "hard"


@pytest.mark.looks_ahead
@pytest.mark.parametrize("scenario", ["singapore/island", "land/bridgehead"])
def test_the_dice_to_come_do_not_change_the_computers_moves(scenario):
    def moves(dice):
        game = straits.new_game(scenario, 1)
        game.context.dice = Dice(dice)
        players = {side: create_player("normal", game, side) for side in game.sides}
        while not any(event.rolls for event in game.context.log):
            game.apply(ask(players[game.active], game).action)
        return game.record

    assert moves(1) == moves(2)


@pytest.mark.looks_ahead
def test_a_search_that_is_cancelled_stops_at_its_next_action():
    game, checks = straits.new_game("land/bridgehead", 1), []

    def cancelled():
        checks.append(None)
        return len(checks) >= 3

    with pytest.raises(Cancelled):
        create_player("hard", game, "first").choose(KnownGame(game, "first", cancelled))
    assert len(checks) == 3


@pytest.mark.parametrize("scenario", [*SHORT, "leyte/historical", "indian-ocean/easter-sunday"])
def test_the_computer_adds_fractions_alike_in_every_python(scenario, monkeypatch):
    # From Python 3.12 `sum` rounds floats differently, and a tie would then go another way.
    places, plain_sum = set(), sum

    def watched_sum(numbers, start=0):
        caller, total = sys._getframe(1), plain_sum(numbers, start)
        if isinstance(total, float) and ".ai." in caller.f_globals["__name__"]:
            places.add(f"{caller.f_code.co_filename}:{caller.f_lineno}")
        return total

    def one_playout(choices, budget, value, head_start):
        if choices > 1:
            value(0, 0)
        return 0

    game = straits.new_game(scenario, 1)
    monkeypatch.setattr("straits.ai.lookahead.successive_halving", one_playout)
    monkeypatch.setattr("builtins.sum", watched_sum)
    play_out(game, dict.fromkeys(game.sides, "normal"))
    assert not places, "Use math.fsum."
