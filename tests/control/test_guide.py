"""Which lesson is shown, and when."""

import re

import pytest

import straits
from straits.control.guide import Guide
from straits.control.guide.lessons import lessons
from straits.control.play import PlayController
from straits.files import rulebook
from straits.rules.games import GAMES


class Memory(dict):
    switch, set_switch = dict.get, dict.__setitem__


def guided(scenario, memory=None, computer=()):
    game = straits.new_game(scenario, 1)
    game.computer = computer
    play = PlayController(game)
    guide = Guide(game.rules.id, play.screen, Memory() if memory is None else memory)
    play.subscribe(guide.follow)
    return play, guide


def shown(guide):
    return guide.showing and guide.showing.lesson.id


@pytest.mark.parametrize("game", GAMES)
def test_each_side_has_a_few_short_lessons_that_cite_the_rulebook(game):
    sides = {"japan", "commonwealth" if game == "singapore" else "allies"}
    for side in sides:
        ids = [lesson.id for lesson in lessons(game) if lesson.side in ("", side)]
        assert 5 <= len(set(ids)) == len(ids) <= 8
    for lesson in lessons(game):
        assert lesson.side in ("", *sides)
        assert rulebook.find(lesson.rule)[0].id == game
        assert len(re.findall(r"\.( |$)", lesson.text)) <= 2
        assert lesson.button in lesson.text


def test_a_game_need_have_no_lessons():
    assert lessons("chess") == ()


def test_pointing_and_a_refused_order_pass_no_lesson():
    play, guide = guided("singapore/island")
    guide.next()
    play.next_unit()
    play.hover("1826")
    play.click("1826")
    assert play.screen.notice
    assert shown(guide) == "move"


def test_lessons_that_were_played_past_do_not_come_back():
    memory = Memory()
    play, guide = guided("leyte/historical", memory)
    while play.screen.view.turn == 1:
        play.lift() if play.screen.curtain else play.press("end")
    play.lift()
    assert play.screen.view.decision == "plot"
    assert shown(guide) is None
    play, guide = guided("leyte/free", memory)
    play.lift()
    assert shown(guide) is None


def test_a_lesson_waits_behind_the_curtain_and_the_next_player_has_his_own():
    play, guide = guided("leyte/historical")
    assert shown(guide) is None
    play.lift()
    guide.next()
    play.cover()
    assert shown(guide) is None
    play.lift()
    assert shown(guide) == "course"
    play.press("end")
    play.lift()
    assert (guide.showing.number, guide.showing.lesson.side) == (1, "allies")


def test_the_computer_is_not_taught():
    play, guide = guided("singapore/island", computer=("japan",))
    assert shown(guide) is None
    play.give("japan", False)
    assert shown(guide) == "aim"


def test_the_referee_is_not_taught():
    play, guide = guided("singapore/island")
    play.set_refereeing(True)
    assert shown(guide) is None
    play.set_refereeing(False)
    assert shown(guide) == "aim"
