from pathlib import Path

import pytest

import straits
from straits.ai.simulation import play_out
from tests.games.singapore.rules.small_games import (
    COMMONWEALTH,
    JAPAN,
    asked,
    both,
    by_sea,
    cost,
    modifiers,
    pass_once,
    phase_of,
    play,
    refusal,
    skip_to,
    small_game,
    unit,
    view,
    where,
)

SAMPLES = Path(__file__).parents[3] / "samples"
BLOWN = {"blown": ["3602-3703"]}


def phases(game):
    """Who is asked in which phase while both sides pass, to the end of this turn."""
    turn, seen = view(game).turn, []
    while game.active and view(game).turn == turn:
        seen.append((game.active, phase_of(game)))
        pass_once(game)
    return seen


@pytest.mark.rule("singapore.sequence")
def test_the_order_of_a_turn():
    game = small_game(
        j1={"at": "0204 0203"},
        c1={"at": "0205 0206"},
        j2=by_sea("0302 0603"),
        c2=by_sea("1826 1616"),
        terms={"force_z": ["0603"]},
    )
    assert phases(game) == [
        (COMMONWEALTH, "Set-up"),
        (JAPAN, "Set-up"),
        (COMMONWEALTH, "Reinforcements"),
        *(
            (side, phase)
            for side in (JAPAN, COMMONWEALTH)
            for phase in ("Reinforcements", "Movement", "Combat")
        ),
    ]


@pytest.mark.rule("singapore.scenarios")
def test_the_three_scenarios():
    island, historical, free = (
        straits.new_game(f"singapore/{name}", seed=0) for name in ("island", "historical", "free")
    )
    assert len(view(island).track) == 1
    troops = (unit for unit in view(island).units if unit.hex and unit.kind != "air")
    assert all(island.data.board.on_inset(unit.hex) for unit in troops)
    assert asked(free) == (COMMONWEALTH, "arrive")
    assert len(free.actions()) > 50
    for game in (historical, free):
        dates = [turn.date for turn in view(game).track]
        assert (len(dates), dates[0], dates[9]) == (12, "8 Dec 1941", "9 Feb 1942")


@pytest.mark.rule("singapore.options")
def test_every_option_is_on_by_default():
    options = straits.new_game("singapore/historical", seed=0).data.options
    assert options == {"errata": True, "revised-stacking": True, "revised-air": True}


@pytest.mark.rule("singapore.inset")
def test_the_inset_is_entered_from_johore_bahru():
    path = small_game("j1@1725").preview("move j1 3602").hexes
    assert path == ("1725", "1825", "3601", "3602")
    assert small_game("j1@1726").preview("move j1 3301").hexes[-2] == "1825"


@pytest.mark.rule("singapore.strait")
def test_crossing_the_strait_is_a_whole_move_and_tanks_need_a_bridgehead():
    game = small_game("j1,jt1@3602 j2@3601", terms=BLOWN)
    assert refusal(game, "move j2 3703") == refusal(game, "move jt1 3703") == "singapore.strait"
    play(game, "move j1 3703", "move jt1 3703")
    assert refusal(game, "move j1 3704") == refusal(game, "move jt1 3704") == "singapore.movement"


@pytest.mark.rule("singapore.strait")
def test_the_causeway_is_a_road():
    assert cost(small_game("jt1@3601"), "move jt1 3704") == 3


@pytest.mark.rule("singapore.strait")
def test_tanks_do_not_attack_across_open_water():
    game = play(small_game("j1,jt1@3602 c1@3703", terms=BLOWN), "end")
    assert refusal(game, "attack 3703 j1,jt1") == "singapore.strait"


@pytest.mark.rule("singapore.strait")
@pytest.mark.rule("singapore.assault-rounds")
def test_the_boats_come_up_the_turn_after_johore_bahru_falls():
    game = play(small_game("j1@1725 j2@3503 c1@3703", terms=BLOWN | {"rounds": 2}), "move j1 3602")
    assert refusal(game, "move j2 3504") == "singapore.strait"
    assert phases(game) == [
        (JAPAN, "Movement"),
        (COMMONWEALTH, "Movement"),
        (COMMONWEALTH, "Combat"),
    ]
    play(game, "move j2 3504", "end", "attack 3703 j1")


@pytest.mark.rule("singapore.assault-rounds")
def test_rounds_follow_only_when_japan_is_on_the_inset():
    assert len(phases(small_game("j1@1825", terms={"rounds": 3}))) == 2
    assert phases(small_game("j1@3704 c1@3705", terms={"rounds": 3}))[4:] == [
        (side, f"{phase}, round {round} of 3")
        for round in (2, 3)
        for side in (JAPAN, COMMONWEALTH)
        for phase in ("Movement", "Combat")
    ]


def second_round(units):
    return skip_to(small_game(units, terms={"rounds": 2}), JAPAN, "Movement, round 2 of 2")


@pytest.mark.rule("singapore.assault-rounds")
def test_only_units_on_the_inset_act_and_with_fewer_points():
    game = second_round("j1@3601 j2@1825")
    assert refusal(game, "move j2 3601") == "singapore.assault-rounds"
    assert refusal(game, "move j1 3602 rail") == "singapore.rail"
    assert cost(game, "move j1 3706") == 5
    assert refusal(game, "move j1 3806") == "singapore.movement"


@pytest.mark.rule("singapore.assault-rounds")
def test_a_move_off_the_inset_goes_as_far_in_steps_as_whole():
    game = play(second_round("j1,j2@3601"), "move j1 1725", "move j2 1825", "move j2 1725")
    assert unit(game, "j1").notes == unit(game, "j2").notes


@pytest.mark.rule("singapore.victory")
@pytest.mark.parametrize(("turn", "score"), [(2, 30), (3, 20), (4, 10)])
def test_entering_singapore_ends_the_game_at_once(turn, score):
    game = play(skip_to(small_game("j1@3806 j2@1825"), JAPAN, turn=turn), "move j1 1826,3906")
    assert (game.active, where(game, "j1")) == (None, "1826")
    assert (game.result.winner, game.result.points) == (JAPAN, both(score, 0))


@pytest.mark.rule("singapore.victory")
@pytest.mark.parametrize(("allowance", "winner"), [(15, COMMONWEALTH), (16, None), (17, JAPAN)])
def test_the_commonwealth_scores_for_weeks_held_and_for_holding_out(allowance, winner):
    terms = {"holds": 9, "objectives": {"0205": 1, "0412": 2}, "handicap": {JAPAN: allowance}}
    game = play(skip_to(small_game("j1@0204", terms=terms), JAPAN, turn=3), "move j1 0205")
    while game.active:
        pass_once(game)
    assert view(game).turn == 4
    assert (game.result.winner, game.result.points) == (winner, both(allowance, 9 + 1 + 3 * 2))


@pytest.mark.rule("singapore.victory")
@pytest.mark.parametrize(("cost", "score"), [(4, 26), (40, 0)])
def test_singapore_is_worth_less_in_a_later_round(cost, score):
    game = small_game("j1@3806", terms={"rounds": 2, "round_cost": cost, "holds": 1})
    skip_to(game, JAPAN, "Movement, round 2 of 2")
    assert [marker.worth for marker in view(game).markers if marker.worth] == [f"{score} VP"]
    assert play(game, "move j1 1826").result.points == both(score, 0)
    assert game.result.verdict.startswith("Singapore falls in round 2.")


@pytest.mark.rule("singapore.victory")
def test_a_place_scores_for_each_round_that_ends_with_it_held():
    terms = {"rounds": 3, "round_objectives": {"3705": 1, "4004": 10}}
    game = skip_to(small_game("j1@3704", terms=terms), JAPAN, "Movement, round 2 of 3")
    skip_to(play(game, "move j1 3705"), JAPAN, turn=3)
    held = {line.reason: line.points for line in view(game).scores if "Rounds" in line.reason}
    assert held == {"Rounds holding Bukit Panjang": 1, "Rounds holding Seletar": 3 * 10}


@pytest.mark.rule("singapore.victory")
@pytest.mark.parametrize(
    ("allowance", "verdict"),
    [
        (15, "A decisive victory for Japan, 30 points to 15."),
        (16, "A clear victory for Japan, 30 points to 16."),
        (25, "A narrow victory for Japan, 30 points to 25."),
        (30, "A draw, 30 all."),
        (36, "A clear victory for the Commonwealth, 36 points to 30."),
    ],
)
def test_the_lead_gives_the_degree_of_victory(allowance, verdict):
    terms = {"margins": {"clear": 6, "decisive": 15}, "handicap": {COMMONWEALTH: allowance}}
    game = play(small_game("j1@3806", terms=terms), "move j1 1826")
    assert game.result.verdict == f"Singapore falls on turn 2. {verdict}"


@pytest.mark.rule("singapore.reservoirs")
def test_the_reservoirs_help_japans_attacks_on_the_island_while_it_holds_them():
    def game(*moves):
        units, tables = "j1@3804 j2@3806 j3@1725 c1@1826 c2@1825", {"reservoirs": 3}
        begun = small_game(
            units, terms={"reservoirs": "3805"}, tables={"combat": {"modifiers": tables}}
        )
        return play(begun, *moves, "end")

    name, taken = "Japan holds the reservoirs", game("move j1 3805")
    assert name not in modifiers(game(), "attack 1826 j2")
    assert modifiers(taken, "attack 1826 j2")[name] == 3
    assert name not in modifiers(taken, "attack 1825 j3")
    assert name not in modifiers(skip_to(taken, COMMONWEALTH, "Combat"), "attack 3806 c1")


@pytest.mark.rule("singapore.terrain")
def test_a_road_winds_through_hills():
    game = small_game("j1@0412", tables={"terrain": {"hills": {"winding": 2}}})
    assert [cost(game, f"move j1 {hex}") for hex in ("0413", "0414", "0515")] == [1, 4, 5]


def test_a_game_saved_before_the_reservoirs_and_degrees_plays_on_without_them():
    game = straits.load_game(SAMPLES / "save-2-singapore.straits")
    assert not game.context.tables.terrain["hills"].winding
    assert game.context.tables.movement.exploitation == 6
    assert not any("ater" in marker.worth for marker in view(game).markers)
    play_out(game, {JAPAN: "script", COMMONWEALTH: "script"})
    assert " Victory for " in game.result.verdict


@pytest.mark.rule("singapore.shells")
@pytest.mark.parametrize(
    ("start", "shells", "last"),
    [("3602", 5, (3, 2)), ("3602", 3, (2, 3)), ("0204", 2, (3, 1)), ("3602", 0, (4, 3))],
)
def test_singapore_holds_out_once_japans_shells_are_spent(start, shells, last):
    """The game runs from turn 2 to 4, with three rounds a turn while Japan is on the inset."""
    game = small_game(
        f"j1@{start}",
        terms={"rounds": 3, "shells": shells, "holds": 9, "japan_holds": "Thailand 1825"},
    )
    while game.active:
        state = game.context.state
        if (state.turn, state.round) == last and shells:
            assert any(m.worth.endswith(", 1 round left") for m in view(game).markers)
        pass_once(game)
    assert (game.context.state.turn, game.context.state.round) == last
    assert game.result.points == both(0, 9)


@pytest.mark.rule("singapore.victory")
@pytest.mark.parametrize(("needs_supply", "score"), [(True, 3 * 1), (False, 3 * (1 + 2))])
def test_a_town_that_is_cut_off_scores_only_if_the_scenario_allows(needs_supply, score):
    """Japan stands in Johore Bahru, which is on every line from Singapore to Ipoh."""
    terms = {"objectives": {"3706": 1, "0412": 2}, "objectives_need_supply": needs_supply}
    game = small_game("j1@1825", terms=terms)
    while game.active:
        pass_once(game)
    assert game.result.points == both(0, score)
