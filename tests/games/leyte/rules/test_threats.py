"""What Japan scores for threatening the landing, and the limits on repeating an attack."""

from pathlib import Path

import pytest

import straits
from tests.games.indian_ocean.rules.small_games import ALLIES, JAPAN, log_text, play, points, steps
from tests.games.leyte.rules.small_games import (
    LEYTE,
    OKINAWA,
    orders,
    shots,
    small_game,
    turn,
    until,
)

DECOY = {"decoy_points": 6, "decoy_range": 4}
BREAKTHROUGH = {"breakthrough_points": [4, 3], "idle_points": 2}
LANDING = f"atr@{LEYTE}"


@pytest.mark.rule("leyte.decoy")
@pytest.mark.parametrize(
    ("japan", "expected"),
    [
        ("jcv@0804", 6),
        ("jcv,jcvl*@0804", 6 + 3),
        ("jcv@0803", 0),
        ("jbb@0804", 0),
        ("jcv@0507", 0),  # In harbour at Manila.
    ],
)
def test_carriers_near_the_transports_score_at_each_dusk(japan, expected):
    game = turn(small_game(f"{japan} {LANDING}", terms=DECOY))
    assert points(game, JAPAN) == expected
    assert ("by radio" in log_text(game, ALLIES)) == bool(expected)
    assert points(turn(game), JAPAN) == expected
    assert points(turn(game), JAPAN) == 2 * expected


@pytest.mark.rule("leyte.breakthrough")
@pytest.mark.parametrize(
    ("japan", "first_turn", "expected"),
    [
        ("jbb,jold*,jca@0807", 1, 4 + 2),
        ("jbb,jold*@0807", 3, 3 + 1),
        ("jbb@0807", 7, 3),
        ("jbb@0708", 1, 0),  # Leyte lies between Ormoc and the Gulf.
    ],
)
def test_a_battleship_scores_once_beside_the_transports(japan, first_turn, expected):
    game = turn(small_game(f"{japan} {LANDING}", terms=BREAKTHROUGH, turn=first_turn))
    assert points(game, JAPAN) == expected
    assert points(turn(game), JAPAN) == expected


@pytest.mark.rule("leyte.breakthrough")
def test_a_breakthrough_scores_before_the_battle():
    game = small_game(f"jbb@0707 abb@0807 {LANDING}", terms=BREAKTHROUGH)
    until(orders(game, "course j:jbb 0807"), "stand")
    assert points(game, JAPAN) == 4


@pytest.mark.rule("leyte.breakthrough")
def test_the_allies_score_for_battleships_afloat_that_never_came():
    units = f"jbb@0807 jold1,jold2,jca@0105 {LANDING}"
    assert points(turn(small_game(units, terms=BREAKTHROUGH, last=1)), ALLIES) == 2 * 2


@pytest.mark.rule("leyte.sorties")
def test_carrier_air_with_no_sorties_left_scouts_but_cannot_strike():
    game = small_game("jbb@1104 acv1@1105 aair1@acv1 acv2@1105 aair2@acv2", {"scout": 6})
    for _ in range(game.context.tables.air.sorties):
        play(until(game, "launch"), "strike 1104 aair1 BB", "end")
    until(game, "launch")
    assert {action.units for action in game.actions()[:-1]} == {("aair2",)}
    with pytest.raises(straits.IllegalAction) as refusal:
        game.apply("strike 1104 aair1 BB")
    assert refusal.value.rule == "leyte.sorties"


@pytest.mark.rule("leyte.sorties")
def test_japans_carrier_air_and_submarines_run_out_too():
    game = until(small_game("jcv@1103 jfar@jcv jss@1105 abb@1105", {"scout": 6, "report": 6}))
    tables = game.context.tables
    assert sum(text.startswith("jfar") for text in shots(game)) == tables.air.sorties
    assert sum(text.startswith("Torpedoes") for text in shots(game)) == tables.submarine_attacks
    assert log_text(game, JAPAN).count("reported from") == 8


@pytest.mark.rule("leyte.airfields")
def test_an_airfield_is_better_defended_after_the_first_attack():
    # A 3 shows XX, which takes two defence factors.
    game = small_game("jca@0105 acv@0902 aair1@acv aair2@acv", {"bombs": 3})
    play(until(game, "launch"), f"strike {OKINAWA} aair1,aair2 airfield")
    assert (steps(game, "aair1"), steps(game, "aair2")) == (1, 1)
    play(until(game, "launch"), f"strike {OKINAWA} aair1 airfield", "end")
    assert steps(game, "aair1") == 0


@pytest.mark.rule("leyte.surface-battle")
@pytest.mark.parametrize(("die", "hits_to_sink"), [(5, 2), (6, 1)])
def test_a_volley_spends_no_shot_on_a_doomed_ship(die, hits_to_sink):
    game = small_game("jbb1,jbb2,jbb3,jbb4,jbb5@1104 abb,aca@1104", {"guns": die})
    play(until(game, "fire"), "volley")
    targets = [text.split()[2].rstrip(":") for text in shots(game)]
    assert targets == ["abb"] * hits_to_sink + ["aca"] * hits_to_sink


def test_a_game_saved_before_these_rules_plays_on_without_them():
    game = straits.load_game(Path(__file__).parents[3] / "samples" / "save-2-leyte.straits")
    until(game, "plot")
    for force in game.view(JAPAN).detail.forces:
        game.apply(f"course {force.id} {LEYTE}")
    types = {event.type for event in until(game).view(JAPAN).log}
    assert "leyte.battle" in types
    new = "decoy", "breakthrough", "last-sortie", "last-torpedoes", "airfield-alerted"
    assert types.isdisjoint(f"leyte.{name}" for name in new)
    assert not any("kept from" in line.reason for line in game.result.scores)
