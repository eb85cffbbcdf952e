"""What Leyte Gulf's map and cards show of the last turn, the stakes and a strike."""

import pytest

import straits
from straits.control.naval.orders import PlanStrike
from straits.control.play.controller import PlayController
from straits.control.screen import Counters
from tests.games.indian_ocean.rules.small_games import ALLIES, JAPAN, log_text, play, unit
from tests.games.indian_ocean.test_map_marks import areas, facts, losses, trails
from tests.games.leyte.rules.small_games import (
    LEYTE,
    LINGAYEN,
    ORMOC,
    orders,
    small_game,
    turn,
    until,
)


def seated(game):
    controller = PlayController(game)
    controller.lift()
    return controller


def test_both_sides_see_a_marker_move_and_only_japan_its_submarine():
    game = small_game("jca@1101 jss@1108 aca@1112", turn=2)
    turn(game, ["course j:jca 1103", "course j:jss 1109"])
    marker = ("trail", ("1101", "1102", "1103"))
    assert trails(seated(game).screen) == {marker, ("trail", ("1108", "1109"))}
    screen = seated(until(game, "sail")).screen
    assert trails(screen) == {marker}
    assert screen.recap.moved == {each.id for each in screen.view.units if each.kind == "contact"}


def test_an_air_attack_is_marked_and_only_japan_sees_where_its_own_came_from():
    game = turn(small_game("jcv@1104 jair@jcv aca@1105", {"scout": 6, "bombs": 6}))
    japans, allies = seated(game).screen, seated(until(game, "sail")).screen
    assert (trails(japans), trails(allies)) == ({("flight", ("1104", "1105"))}, set())
    for screen in japans, allies:
        assert [(m.hex, m.title) for m in screen.recap.battles] == [("1105", "Japanese air attack")]
        assert losses(screen) == [(ALLIES, "aca sunk")]
        assert [wreck.hex for wreck in screen.recap.wrecks] == ["1105"]


def test_a_counter_of_two_ships_has_a_verb_that_suits_it():
    game = small_game("nachi@1104 acv@1105 aair@acv", {"scout": 6, "bombs": 6})
    play(orders(game), "strike 1104 aair CA")
    assert "Nachi and Ashigara sank." in log_text(until(game, "plot"), ALLIES)


def test_a_force_says_how_many_of_its_counters_are_damaged():
    force = unit(small_game("jbb,jbb2,jca,jca2*@1104 aca@1112"), "j:jbb")
    assert (force.face.values, force.strength) == ("1/4 dmg", (4,))
    assert force.notes[0] == "4 counters, slowed by 1 damaged counter"


@pytest.mark.rule("leyte.victory-points")
def test_landing_sites_and_troop_beaches_show_their_worth():
    markers = straits.new_game("leyte/historical", 1).view(ALLIES).markers
    assert {(m.hex, m.side, m.worth) for m in markers} >= {
        (LEYTE, ALLIES, "1 a day"),
        (LINGAYEN, ALLIES, "2 a day"),
        (ORMOC, JAPAN, "troops 6 VP"),
    }


@pytest.mark.parametrize("ships", ["jdawdler", "jold", "jcv"])
def test_an_unidentified_marker_may_be_fast_and_hold_carriers(ships):
    game = until(small_game(f"{ships}@1104 jcv2@1001 jair@jcv2 aca@1112"), "sail")
    controller, seas = seated(game), game.context.sea_routes
    controller.hover("1104")
    (sails,), (flies,) = areas(controller.screen, "threat"), areas(controller.screen, "range")
    assert sails.hexes == seas.spread(["1104"], 2)
    assert {"1108", "1109"} & flies.hexes == {"1108"}  # Two moves, a range of 1, and 1 extended.


def test_japan_sees_the_true_reach_of_an_allied_force():
    controller = seated(game := small_game("jca@0210 aold@1104"))
    controller.hover("1104")
    assert [a.hexes for a in controller.screen.areas] == [
        game.context.sea_routes.spread(["1104"], 1)
    ]


def test_only_a_force_that_can_move_and_has_no_course_is_still_to_act():
    game = until(small_game(f"jca@0210 aca@1104 abb@1106 ass@1108 atr@{LEYTE}"), "sail")
    assert seated(play(game, "course a:abb 1107")).screen.to_act == {"a:aca"}


def test_aircraft_that_are_likelier_to_be_lost_than_to_hit_are_held_back():
    game = small_game("jca@1104 acv,acve@1106 air-38-2@acv air-taffy-1@acve", {"scout": 6})
    controller = seated(orders(game))
    controller.press(PlanStrike("1104"))

    def chosen():
        return next(b.chosen for b in controller.screen.card if isinstance(b, Counters))

    assert chosen() == {"air-38-2"}
    controller.pick("air-38-2")
    assert [b.label for b in controller.screen.buttons if b.enabled] == ["Back"]
    controller.pick("air-taffy-1")
    shown = facts(controller.screen)
    assert (shown["Expected hits"], shown["Expected losses"]) == ("0.2", "0.3 air units")


def test_the_waters_in_which_japan_scores_are_shaded_while_it_has_ships_that_can():
    terms = {"decoy_points": 6, "decoy_range": 1, "breakthrough_points": [4]}

    def shaded(japan):
        screen = seated(small_game(f"{japan}@0105 atr@{LEYTE}", terms=terms)).screen
        return {area.label: area.hexes for area in screen.areas if area.style == "scoring"}

    by_sea = {LEYTE, "0709", "0807", "0809", "0908", "0909"}
    assert shaded("jbb") == {"Breakthrough: 4 VP": by_sea}
    assert shaded("jcv") == {"Carriers at dusk: 6 VP": by_sea | {ORMOC}}


def test_the_battle_board_marks_a_doomed_ship():
    game = until(small_game("jbb1,jbb2,jbb3@1104 abb,aca@1104", {"guns": 5}), "fire")
    board = seated(play(game, "shoot abb", "shoot abb")).screen.panel
    status = {ship.unit.id: ship.status for side in board.fleets for ship in side.line}
    assert (status["abb"], status["aca"]) == ("doomed", "50%")
