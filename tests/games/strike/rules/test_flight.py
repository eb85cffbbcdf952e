from pathlib import Path

import pytest

import straits
from tests.games.strike.rules.small_games import (
    DEFENDER,
    HIGH,
    LOW,
    MIDDLE,
    STRIKER,
    asked,
    begin,
    detail,
    element,
    fate_cards_turned,
    finish,
    in_first_round,
    play,
    pursuits,
    refused,
    set_hand,
    small_game,
    until,
)

ZONES, LOADED, SEQUENCE = "strike.zones", "strike.loaded-aircraft", "strike.sequence"
ATTACK, POSITION, RESPONSE = "strike.attack", "strike.position", "strike.response"
ALTITUDE, HANDS, FLAK, BOMBING = "strike.altitude", "strike.hands", "strike.flak", "strike.bombing"
CHASE = "strike.chase"


def zone(game, id):
    return detail(game).zones[element(game, id).zone]


def attack(game, id, cards, target):
    """Lays the cards, and lets them go unanswered."""
    set_hand(game, id, cards)
    return play(game, *(f"attack {id} {card} {target}" for card in cards.split()), "end", "end")


@pytest.mark.rule("strike.set-up")
def test_aircraft_start_at_the_height_that_suits_them():
    game = small_game("escort diver level torpedo cap")
    heights = [each.altitude for each in detail(game).elements]
    assert (heights, asked(game)) == ([MIDDLE, HIGH, MIDDLE, LOW, MIDDLE], ("exchange", STRIKER))


@pytest.mark.rule("strike.set-up")
def test_a_strike_needs_something_to_drop():
    with pytest.raises(straits.FileError, match="no aircraft with bombs"):
        begin("escort cap")


@pytest.mark.rule(SEQUENCE)
def test_a_round_runs_patrol_answer_strike_answer():
    game, order = (
        set_hand(set_hand(in_first_round(), "cap-1", "shot dodge"), "escort-1", "shot"),
        [],
    )
    for actions in (["attack cap-1 shot level-1"], [], ["attack escort-1 shot cap-1"], []):
        order.append(asked(game))
        play(game, *actions, "end")
    assert order == [
        ("fly", DEFENDER),
        ("respond", STRIKER),
        ("fly", STRIKER),
        ("respond", DEFENDER),
    ]
    assert (detail(game).round, asked(game)) == (2, ("fly", DEFENDER))


@pytest.mark.rule(SEQUENCE)
def test_the_plain_track():
    stages = detail(small_game(zones=False)).stages
    assert stages == ("Inbound 2", "Inbound 1", "Flak", "Target", "Flak", "Homebound 1")


@pytest.mark.rule(SEQUENCE)
def test_an_unopposed_strike_may_still_climb_away_from_the_guns():
    game = until(in_first_round("diver"), 5)
    assert asked(game) == ("fly", STRIKER)
    play(game, "climb diver-1", "end")
    assert fate_cards_turned(game, "flak", 5) == [("diver-1", 2, 5)]


@pytest.mark.rule(SEQUENCE)
def test_nobody_is_asked_to_answer_for_an_element_with_no_cards():
    game = set_hand(set_hand(in_first_round(), "cap-1", "shot"), "level-1", "")
    play(game, "attack cap-1 shot level-1", "end")
    assert (asked(game), element(game, "level-1").hits) == (("fly", STRIKER), [0, 1])


@pytest.mark.rule(SEQUENCE)
def test_a_last_option_card_can_be_taken_back():
    game = in_first_round("level")
    play(game, *(f"option {rank}D" for rank in range(2, 7)))
    assert (asked(game), game.can_undo) == (("fly", DEFENDER), True)


@pytest.mark.rule(ZONES)
def test_there_is_no_undoing_a_move_that_has_shown_the_enemys_course():
    game = play(in_first_round(), "end", "steer escort-1 hold", "option 2C", "end", "end")
    assert (asked(game), game.can_undo) == (("fly", DEFENDER), False)


@pytest.mark.rule(ZONES)
def test_intruders_go_home_through_the_same_zones_and_leave_where_they_began():
    game = small_game()
    assert (zone(game, "level-1"), zone(game, "cap-1")) == ("Zone 2", "Zone 1")
    path = [zone(until(game, round), "level-1") for round in range(1, 7)]
    assert path == ["Zone 2", "Zone 1", "Flak", "Target", "Flak", "Zone 1"]
    assert [each.status for each in detail(finish(game)).elements] == ["home", "home", "aloft"]


@pytest.mark.rule(ZONES)
@pytest.mark.parametrize("inbound", range(1, 5))
def test_zones_cost_the_patrol_no_round(inbound):
    def rounds_in_reach(zones):
        game, met = in_first_round("level cap", zones=zones, inbound=inbound), []
        while game.decision:
            round = detail(game).round
            if zone(game, "cap-1") == zone(game, "level-1"):
                met.append(detail(game).stages[round - 1])
            until(game, round + 1)
        return met

    turns_in = [f"Inbound {n}" for n in range(inbound, 0, -1)]
    turns_home = [f"Homebound {n}" for n in range(1, inbound)]
    expected = [*turns_in, "Flak", "Target", "Flak", *turns_home]
    assert rounds_in_reach(True) == rounds_in_reach(False) == expected


@pytest.mark.rule(ZONES)
@pytest.mark.parametrize(("course", "status"), [("hold", "aloft"), ("out", "home")])
def test_an_escort_leaves_its_starting_zone_for_home_only_by_flying_out(course, status):
    game = play(in_first_round(), "end", f"steer escort-1 {course}", "end")
    assert detail(game).elements[0].status == status


@pytest.mark.rule(ZONES)
def test_the_patrol_is_told_that_it_cannot_go_back_into_the_starting_zone():
    game = play(until(in_first_round(), 2), "steer cap-1 out", "end", "end")
    assert zone(game, "cap-1") == "Zone 1"
    told = [any("cannot fly out" in e.text for e in game.view(side).log) for side in game.sides]
    assert told == [False, True]


@pytest.mark.rule(ZONES)
def test_a_tailing_escort_is_dragged_from_its_bombers():
    game = play(until(in_first_round(), 2), "steer cap-1 hold", "end")
    attack(game, "escort-1", "loop", "cap-1")
    assert [zone(game, id) for id in ("escort-1", "cap-1", "level-1")] == ["Zone 1"] * 2 + ["Flak"]
    play(game, "steer cap-1 hold", "end", "break-off escort-1", "end")
    assert [zone(game, id) for id in ("escort-1", "level-1")] == ["Flak", "Target"]
    assert fate_cards_turned(until(game, 5), "flak", 4)[0] == ("escort-1", 2, 5)


@pytest.mark.rule(ZONES)
def test_only_fighters_steer_and_only_with_zones():
    assert refused(play(in_first_round(), "end"), "steer level-1 hold") == ZONES
    assert refused(in_first_round(zones=False), "steer cap-1 hold") == ZONES


@pytest.mark.rule(LOADED)
def test_bombs_cost_an_escort_cards_all_flight_and_bursts_while_it_has_them():
    game = play(small_game(), "arm escort-1", "end", "end", "end")
    assert len(element(game, "escort-1").hand) == 3
    set_hand(game, "escort-1", "shot loop")
    assert refused(game, "attack escort-1 shot cap-1") == ATTACK
    play(game, "attack escort-1 loop cap-1").undo()
    play(game, "jettison escort-1", "attack escort-1 shot cap-1")
    escort = detail(game).elements[0]
    assert (escort.load, escort.hand_size, escort.draw) == ("", 3, 1)


@pytest.mark.rule(LOADED)
def test_an_escort_is_an_easier_mark_until_it_jettisons():
    game = set_hand(play(small_game(), "arm escort-1", "end", "end"), "cap-1", "burst")
    assert game.preview("attack cap-1 burst escort-1").hits == 2
    assert refused(game, "attack cap-1 burst level-1") == ATTACK
    set_hand(play(game, "end", "jettison escort-1", "end"), "cap-1", "burst")
    assert refused(game, "attack cap-1 burst escort-1") == ATTACK


@pytest.mark.rule(LOADED)
def test_an_escort_that_keeps_its_bombs_drops_them():
    game = finish(play(small_game(), "arm escort-1"))
    assert ("escort-1", 2, 4) in fate_cards_turned(game, "bombs")


@pytest.mark.rule(LOADED)
def test_arming_needs_racks_and_bombers_keep_their_loads():
    assert refused(small_game(racks=False), "arm escort-1") == LOADED
    assert refused(play(in_first_round(), "end"), "jettison level-1") == LOADED


@pytest.mark.rule("strike.elements")
def test_hits_fall_on_the_wingman_and_do_not_spill():
    game = set_hand(in_first_round(), "cap-1", "loop burst burst")
    play(game, "attack cap-1 loop level-1", "attack cap-1 burst level-1")
    assert game.preview("attack cap-1 burst level-1").hits == 1
    play(game, "attack cap-1 burst level-1", "end", "end")
    assert element(game, "level-1").hits == [0, 3]


@pytest.mark.rule(HANDS)
def test_hands_begin_full_and_are_smaller_with_no_wingman():
    seen = detail(in_first_round("level cap cap*"))
    assert [(each.cards, each.draw) for each in seen.elements] == [(4, 2), (4, 2), (3, 1)]


@pytest.mark.rule(HANDS)
def test_a_full_hand_loses_its_oldest_cards():
    game = play(set_hand(in_first_round(), "cap-1", "shot turn loop dodge"), "end")
    hand = element(game, "cap-1").hand
    assert (hand[:2], len(hand)) == (["loop", "dodge"], 4)


@pytest.mark.rule(ALTITUDE)
@pytest.mark.parametrize(("verb", "height", "drawn"), [("climb", HIGH, 0), ("dive", LOW, 3)])
def test_a_climb_costs_the_draw_and_a_dive_adds_a_card(verb, height, drawn):
    game = play(set_hand(in_first_round(), "cap-1", "shot"), f"{verb} cap-1")
    assert refused(game, "climb cap-1") == refused(game, "dive cap-1") == ALTITUDE
    assert refused(game, "attack cap-1 shot level-1") == ATTACK
    cap = element(play(game, "end"), "cap-1")
    assert (cap.altitude, len(cap.hand)) == (height, 1 + drawn)


@pytest.mark.rule(ALTITUDE)
def test_a_pursuer_follows_its_quarry_but_lets_go_if_it_leaves():
    game = play(attack(in_first_round(), "cap-1", "turn", "level-1"), "dive level-1", "end")
    assert (element(game, "cap-1").altitude, pursuits(game)) == (LOW, {"cap-1": ("level-1", 1)})
    assert pursuits(play(game, "climb cap-1")) == {}


@pytest.mark.rule(POSITION)
def test_the_pursued_must_turn_before_it_can_shoot():
    game = set_hand(
        attack(in_first_round(), "cap-1", "loop", "escort-1"), "escort-1", "shot turn loop"
    )
    assert pursuits(game) == {"cap-1": ("escort-1", 2)}
    assert refused(game, "attack escort-1 shot cap-1") == POSITION
    assert pursuits(attack(game, "escort-1", "turn loop shot", "cap-1")) == {
        "escort-1": ("cap-1", 1)
    }


@pytest.mark.rule(POSITION)
def test_gaining_on_a_pursuer_frees_its_quarry():
    game = attack(attack(in_first_round(), "cap-1", "loop", "level-1"), "escort-1", "turn", "cap-1")
    assert pursuits(game) == {"escort-1": ("cap-1", 1)}


@pytest.mark.rule(ATTACK)
@pytest.mark.parametrize(("turn", "shots"), [("", 1), ("turn", 2), ("loop", 4)])
def test_position_gives_bursts(turn, shots):
    game = set_hand(in_first_round(), "cap-1", f"{turn} " + "shot " * 5)
    play(game, *(f"attack cap-1 {card} level-1" for card in [*turn.split(), *["shot"] * shots]))
    assert refused(game, "attack cap-1 shot level-1") == ATTACK


@pytest.mark.rule(ATTACK)
def test_only_fighters_attack_and_one_enemy_in_a_round():
    game = play(set_hand(in_first_round(), "cap-1", "turn shot"), "attack cap-1 turn level-1")
    assert refused(game, "attack cap-1 shot escort-1") == ATTACK
    set_hand(play(game, "end", "end"), "level-1", "turn")
    assert refused(game, "attack level-1 turn cap-1") == ATTACK


@pytest.mark.rule(RESPONSE)
def test_answering_a_turn_leaves_the_shot_that_needed_it_short():
    game = set_hand(set_hand(in_first_round(), "cap-1", "turn burst"), "level-1", "turn dodge")
    play(game, "attack cap-1 turn level-1", "attack cap-1 burst level-1", "end")
    assert refused(game, "answer 1 dodge") == RESPONSE
    play(game, "answer 1 turn")
    assert [laid.outcome for laid in detail(game).laid] == ["answered", "falls short"]
    assert (element(play(game, "end"), "level-1").hits, pursuits(game)) == ([0, 0], {})


@pytest.mark.rule("strike.gunners")
def test_gunners_fire_once_at_each_attacker():
    game = attack(in_first_round(fate={"gunners": [6, 5]}), "cap-1", "turn shot", "level-1")
    assert (fate_cards_turned(game, "gunners"), element(game, "cap-1").hits) == (
        [("cap-1", 2, 6)],
        [0, 1],
    )


@pytest.mark.rule("strike.gunners")
def test_a_straggler_is_easier_to_hit_and_does_not_fire_back():
    game = attack(play(in_first_round(defender="JH"), "option JH"), "cap-1", "burst", "level-1")
    assert (fate_cards_turned(game, "gunners"), element(game, "level-1").hits) == ([], [0, 2])


@pytest.mark.rule(FLAK)
def test_flak_is_dealt_round_the_intruders_and_a_diver_pulls_out_low():
    game = finish(in_first_round("diver level", flak=3, fate={"lot": [2]}))
    assert fate_cards_turned(game, "flak", 2) == []
    assert fate_cards_turned(game, "flak", 3) == [("level-1", 2, 5), ("diver-1", 1, 6)]
    assert fate_cards_turned(game, "flak", 4) == [("level-1", 2, 5), ("diver-1", 1, 4)]


@pytest.mark.rule(FLAK)
def test_flak_fires_at_the_patrol_only_where_it_is_engaged():
    game = until(attack(in_first_round("level cap cap"), "cap-2", "turn", "level-1"), 4)
    assert fate_cards_turned(game, "flak") == [("level-1", 2, 5), ("cap-2", 1, 5)]


@pytest.mark.rule(FLAK)
def test_flak_comes_before_the_bombs():
    game = finish(in_first_round("level", fate={"flak": [5]}))
    assert fate_cards_turned(game, "bombs") == [("level-1", 1, 4)]


@pytest.mark.rule(BOMBING)
@pytest.mark.parametrize(("card", "damage"), [(2, 0), (3, 1), (4, 2), (5, 3), (6, 3)])
def test_the_four_levels(card, damage):
    game = finish(in_first_round("level*", fate={"bombs": [card]}))
    assert game.context.state.damage.get("ship", 0) == damage


@pytest.mark.rule(BOMBING)
def test_the_need_takes_in_method_height_skill_and_a_tail():
    game = attack(in_first_round("diver torpedo level cap"), "cap-1", "loop", "level-1")
    finish(play(game, "climb torpedo-1"))
    assert fate_cards_turned(game, "bombs") == [
        ("diver-1", 2, 4),
        ("torpedo-1", 2, 7),
        ("level-1", 2, 5),
    ]
    assert element(game, "diver-1").altitude == LOW


@pytest.mark.rule(BOMBING)
def test_a_need_over_six_does_nothing():
    game = play(until(in_first_round("level", fate={"bombs": [6]}), 1, STRIKER), "aim level-1 fort")
    assert finish(game).context.state.damage == {}


@pytest.mark.rule("strike.victory")
def test_points_come_from_damage_prizes_hits_and_planes():
    game = in_first_round("level level cap", fate={"bombs": [6]}, handicap={DEFENDER: 1})
    attack(game, "cap-1", "loop burst shot", "level-1")
    finish(play(game, "aim level-1 boat", "aim level-2 ship"))
    assert game.result.points == {STRIKER: 1 + 6 * 2, DEFENDER: 1 + 3 + 2}
    assert game.result.winner == STRIKER


@pytest.mark.rule(HANDS)
def test_an_aircraft_with_a_hand_of_0_holds_no_card():
    assert element(until(in_first_round("glider level cap"), 2), "glider-1").hand == []


@pytest.mark.rule("strike.victory")
def test_each_plane_that_attacks_scores_though_it_misses():
    game = finish(in_first_round("level level*", attack_points=2))
    assert game.result.points == {STRIKER: 3 * 2, DEFENDER: 0}


def aloft(game):
    return game.context.in_play(DEFENDER)


@pytest.mark.rule(CHASE)
@pytest.mark.parametrize(
    ("chase", "staying"),
    [(2, ["cap-1"]), (1, ["cap-1", "cap-2"]), (0, ["cap-1", "cap-2", "cap-3"])],
)
def test_once_the_bombs_are_gone_only_a_patrol_with_the_position_stays(chase, staying):
    game = in_first_round("level level cap cap cap", chase=chase)
    set_hand(game, "cap-1", "loop")
    attack(play(game, "attack cap-1 loop level-1"), "cap-2", "turn", "level-2")
    assert len(aloft(until(game, 4, STRIKER))) == 3
    assert aloft(until(game, 5)) == staying


@pytest.mark.rule(CHASE)
def test_a_pursued_patrol_goes_too_and_the_flak_still_fires():
    game = attack(until(in_first_round(chase=2), 4, STRIKER), "escort-1", "loop", "cap-1")
    assert "The bombs are gone, so cap 1 goes home." in [event.text for event in game.context.log]
    assert (aloft(game), pursuits(game)) == ([], {})
    assert play(game, "end").result and fate_cards_turned(game, "flak", 5)


@pytest.mark.rule(CHASE)
def test_the_patrol_stays_for_an_escort_that_still_has_bombs():
    game = until(play(small_game(chase=2), "arm escort-1"), 1, STRIKER)
    assert aloft(until(play(game, "steer escort-1 hold"), 5)) == ["cap-1"]
    assert aloft(play(until(game, 5, STRIKER), "jettison escort-1", "end")) == []


@pytest.mark.rule(CHASE)
def test_a_game_saved_before_the_rule_keeps_its_patrol_and_its_points():
    game = finish(straits.load_game(Path(__file__).parents[3] / "samples/save-2-strike.straits"))
    logged = {event.type for event in game.context.log}
    assert "strike.bombed" in logged and game.context.in_play(game.context.defender)
    assert not any("attacked a target" in line.reason for line in game.result.scores)
