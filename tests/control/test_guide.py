"""Which lesson is shown, and when."""

import re

import pytest

import straits
from straits.control.guide import Guide, GuideSwitcher, lessons
from straits.control.play.controller import PlayController
from straits.files import rulebook
from straits.registry import GAMES, GameModule
from straits.rules.engine.actions import EndPhase
from tests.games.strike.test_control import campaign, eager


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
    sides = {side.id for side in GAMES[game].sides}
    for side in sides:
        ids = [lesson.id for lesson in lessons(game) if lesson.side in ("", side)]
        assert 5 <= len(set(ids)) == len(ids) <= 8
    for lesson in lessons(game):
        assert lesson.side in ("", *sides)
        assert rulebook.find(lesson.rule)[0].id == game
        assert len(re.findall(r"\.( |$)", lesson.text)) <= 2
        assert lesson.button in lesson.text


def test_a_game_need_have_no_lessons(monkeypatch, tmp_path):
    monkeypatch.setattr(GameModule, "folder", tmp_path)
    assert lessons("singapore") == ()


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
        play.lift() if play.screen.curtain else play.press(EndPhase())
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
    play.press(EndPhase())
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


def test_lessons_are_numbered_in_the_order_in_which_they_are_met():
    play, guide = guided("strike/colombo")
    met = {"japan": {}, "allies": {}}
    while play.screen.view.turn < 3:
        if guide.showing:
            met[play.screen.view.active].setdefault(shown(guide), guide.showing.number)
            guide.next()
        elif play.screen.curtain:
            play.lift()
        else:
            play.press(eager(play.screen.panel) or EndPhase())
    assert list(met["japan"]).index("answer") < list(met["japan"]).index("done")
    for numbers in met.values():
        assert list(numbers.values()) == sorted(set(numbers.values()))


def test_a_strike_sent_to_the_table_is_taught_by_the_tables_own_lessons():
    play = PlayController(campaign())
    guides = GuideSwitcher("indian-ocean", play.screen, Memory())
    play.subscribe(guides.follow)
    taught = set()
    while not play.screen.panel:
        play.lift() if play.screen.curtain else play.press(EndPhase())
    while play.screen.panel or play.screen.curtain:
        while showing := guides.current.showing:
            assert showing.lesson in lessons("strike")
            taught.add(showing.lesson.id)
            guides.current.next()
        play.lift() if play.screen.curtain else play.press(play.screen.buttons[-1].command)
    assert {"aim", "options", "done"} <= taught
    while play.screen.view.decision != "orders" or not guides.current.showing:
        play.lift() if play.screen.curtain else play.press(play.screen.buttons[-1].command)
    assert guides.current.showing.lesson in lessons("indian-ocean")


def test_the_guide_asks_for_speed_since_the_island_is_worth_less_each_round():
    assert straits.new_game("singapore/island", 1).data.setup.terms["round_cost"] > 0
    aims = " ".join(
        f"{each.title} {each.text}" for each in lessons("singapore") if each.id == "aim"
    )
    assert "Singapore" in aims
    assert "sooner" in aims
