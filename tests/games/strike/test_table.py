"""What the card table shows of the play: places, answers, news and words."""

import re
from functools import cache, partial
from itertools import pairwise

import pytest
from PySide6.QtCore import QSizeF, Qt
from PySide6.QtTest import QTest

import straits
from straits.ai.kinds import COMPUTER, create_player
from straits.ai.player import ask
from straits.control.replay.controller import ReplayController
from straits.control.replay.report import gather_report
from straits.games.strike.control.card_table_builder import card_table
from straits.games.strike.rules import events
from straits.games.strike.rules.state import LaidAttack, Pursuit
from straits.games.strike.ui.card_table.table_layout import LEAST, lay_out, scale_for
from straits.rules.engine.actions import EndPhase
from tests.games.strike.test_control import arranged
from tests.games.strike.test_window import crowd, take_up, twin
from tests.playing import played, press_action, random_actions
from tests.ui.painted_text import text_faults
from tests.ui.test_text_fits import Painted

AREAS = (1022, 647), (616, 360)
"""The table's room at 1366x768, and at 1920x1080 with a scale of 200%."""


@cache
def by_computers(scenario, seed):
    """A finished game, and the view of each side as it was asked."""
    game, views = straits.new_game(scenario, seed), []
    players = {side: create_player(COMPUTER, game, side) for side in game.sides}
    while side := game.active:
        views.append(game.view(side))
        game.apply(ask(players[side], game).action)
    return game, views


def places(view):
    table = card_table(view)
    items = {item.key: item.rect for item in lay_out(table, LEAST)}
    return {element.id: (items[element.id], element.altitude) for element in table.elements}


@pytest.mark.parametrize("make", [crowd, partial(straits.new_game, "strike/colombo", 2)])
def test_within_a_round_an_element_moves_only_when_it_changes_its_own_altitude(qapp, make):
    game = make()
    views = [game.view("japan") for _ in random_actions(game, 2, 70)]
    rounds = [(view.detail.round, places(view)) for view in views if view.detail.begun]
    compared = 0
    for (first, before), (second, after) in pairwise(rounds):
        for id, (rect, altitude) in after.items() if first == second else ():
            assert rect.x() == before[id][0].x()
            assert (rect == before[id][0]) == (altitude == before[id][1])
            compared += 1
    assert compared > 100


def test_the_attacker_sees_the_answer_and_the_hit_after_the_enemys_turn():
    hands = {"hurricane-1": ["snap-shot"], "fulmar-1": ["snap-shot"], "zero-1": ["jink"]}
    laid = [
        LaidAttack(by, "snap-shot", on)
        for by, on in (("hurricane-1", "zero-1"), ("fulmar-1", "zero-2"))
    ]
    play = arranged(hands, laid)
    for action in "answer 1 jink", "end", "climb zero-2", "end":
        press_action(play, action)
        if play.screen.prompt.endswith("End anyway?"):
            press_action(play, action)
    table = play.screen.panel
    assert play.screen.view.side == "allies"
    shown = [(card.by, card.heading, card.answer and card.answer.name) for card in table.settled]
    assert shown == [("hurricane-1", "Was on Zero 1", "Jink"), ("fulmar-1", "Was on Zero 2", None)]
    news = {each.id: (each.deed, each.harm) for each in table.elements if each.deed or each.harm}
    assert news == {"zero-2": ("Climbed", "Took 1 hit")}


def test_every_hit_since_a_side_handed_over_is_marked_on_its_next_table():
    _, views = by_computers("strike/colombo", 3)
    last, marked = {}, 0
    for view, after in pairwise(views):
        if view.side != after.side:
            last[view.side] = view if view.decision == "fly" else None
        if view.side != after.side and (before := last.get(after.side)):
            old = {e.id: e.hits for e in before.detail.elements}
            table = card_table(after)
            assert {e.id for e in table.elements if e.harm} == {
                e.id for e in table.elements if e.hits != old[e.id]
            }
            damage = zip(table.targets, before.detail.targets, strict=True)
            assert all(bool(now.news) == (now.damage > then.damage) for now, then in damage)
            marked += sum(bool(e.harm) for e in table.elements)
    assert marked > 3


def test_an_answer_flies_to_its_attack_until_a_key_skips_it(window):
    game = arranged({"zero-1": ["jink"]}, [LaidAttack("hurricane-1", "snap-shot", "zero-1")])._game
    take_up(window, game)
    window.commands.animate.setChecked(True)
    press_action(window.controller, "answer 1 jink")
    view = window.play.area.surface
    (answer,) = (
        c[0] for i, c in zip(view._laid, view._cached, strict=True) if i.key in view._movements
    )
    start = answer.pos()
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_F24)
    assert answer.opacity() == 1
    assert answer.pos().y() < start.y() - 100


def test_the_enemys_cards_change_none_of_the_marks():
    tables = []
    for game in twin(False), twin(True):
        while game.view("allies").detail.round < 3:
            attacks = [a for a in game.actions() if a.verb == "attack" and game.active == "allies"]
            game.apply(attacks[0] if attacks else EndPhase())
            tables.append(card_table(game.view("allies")))
    first, second = tables[: len(tables) // 2], tables[len(tables) // 2 :]
    assert any(table.settled for table in first)
    assert first == second


def paint_whole(size, view, painter):
    painter.scale(scale := scale_for(size), scale)
    for item in lay_out(card_table(view), size / scale):
        item.paint(painter)


def test_no_words_are_cut_short_or_run_together(qtbot):
    shots = ["long-burst", "long-burst", "snap-shot", "turn-in", "turn-in"]
    laid = [LaidAttack("hurricane-1", card, "zero-1") for card in shots]
    overkill = arranged({"zero-1": ["jink"]}, laid, {"hurricane-1": Pursuit("zero-1", 2)})._game
    overkill.context.state.elements["zero-1"].hits = [2, 3]
    assert "no effect" in [card.outcome for card in card_table(overkill.view("japan")).played]
    views = [
        overkill.view("japan"),
        crowd().view("allies"),
        played("strike/colombo", 4, 999).view("japan"),
    ]
    for scenario, seed in ("strike/colombo", 3), ("strike/hermes", 1):
        views += by_computers(scenario, seed)[1][::14]
    qtbot.addWidget(shown := Painted(None))
    shown.show()
    for n, view in enumerate(views):
        shown.resize(*(size := AREAS[n % 2]))
        shown.draw = partial(paint_whole, QSizeF(*size), view)
        assert text_faults(shown) == []


def test_the_replay_tells_each_order_as_something_that_happened():
    replay = ReplayController(played("strike/colombo", 1, 999))
    captions = {replay._viewed.order(step) for step in range(1, replay.last, 2)}
    told = r"(The (striker|defender)|[A-Z]\w+ \d) (will \w+|breaks off|[a-z]+s)\b.*\."
    assert len(captions) > 15
    assert [each for each in captions if not re.fullmatch(told, each)] == []


@pytest.mark.parametrize(("count", "verb"), [(1, "goes"), (2, "go")])
def test_going_home_agrees_with_its_count(count, verb):
    ctx = straits.new_game("strike/colombo", 1).context
    ctx.log_event(events.WENT_HOME, "japan", units=["zero-1", "zero-2"][:count])
    assert ctx.log[-1].text.endswith(f" {verb} home.")


def test_the_report_lists_every_plane_lost_and_every_target_harmed():
    game, _ = by_computers("strike/hermes", 1)
    detail, losses = game.view("japan").detail, gather_report(game).losses
    for side in game.sides:
        down = sum(len(e.hits) - e.planes for e in detail.elements if e.side == side)
        assert sum(loss.steps for loss in losses[side] if loss.noun == "plane") == down
    harmed = {each.terms.name: each.damage for each in detail.targets if each.damage}
    assert (
        {loss.name: loss.steps for loss in losses["allies"] if loss.noun != "plane"} == harmed != {}
    )
