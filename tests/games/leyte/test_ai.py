from random import Random

import pytest

import straits
from straits.ai.kinds import create_player
from straits.ai.player import KnownGame, ask
from straits.ai.simulation import play_out
from straits.games.leyte.ai.planner import LeytePlanner
from straits.games.leyte.ai.worlds import EvenDice
from tests.games.leyte.rules.small_games import LEYTE, at, orders, small_game, turn, until
from tests.playing import check_invariants, played

BOTH = {"japan": "computer", "allies": "computer"}


def given(game, kind="script"):
    """Lets the computer give all the orders that it is now asked for, and returns them."""
    player, advice = create_player(kind, game, game.active), []
    while not advice or advice[-1].action.verb != "end":
        advice.append(ask(player, game))
        game.apply(advice[-1].action)
    return advice


@pytest.mark.parametrize(("scenario", "option"), [("historical", True), ("free", False)])
def test_it_plays_legally_and_brings_the_fleets_to_battle(scenario, option):
    game = straits.new_game(f"leyte/{scenario}", 0, {"second-carrier": option})
    assert play_out(game, BOTH, check_invariants).decisions["fire"]


@pytest.mark.parametrize("side", BOTH)
def test_easy_beats_the_random_player(side):
    assert play_out(straits.new_game("leyte/historical", 0), {side: "easy"}).winner == side


@pytest.mark.parametrize("actions", [40, 190])
def test_it_takes_over_at_any_moment(actions):
    game = played("leyte/free", actions, actions)
    assert play_out(game, BOTH, check_invariants).actions > 0


@pytest.mark.looks_ahead
def test_the_allies_choose_alike_whatever_japan_hides_and_whatever_the_dice(monkeypatch):
    monkeypatch.setattr(LeytePlanner, "playouts", {"normal": 6})
    values, value = [], LeytePlanner.value

    def recorded(planner, world):
        values.append(value(planner, world))
        return values[-1]

    monkeypatch.setattr(LeytePlanner, "value", recorded)

    def choices(plot, seed):
        game = straits.new_game("leyte/historical", 1)
        for text in (*plot, "end"):
            game.apply(text)
        player = create_player("normal", game, "allies")
        game.reseed(seed)
        return ask(player, game)

    plot = "assign yamato j:nishimura", "course j:kurita 0808", "rebase land-4 0810"
    assert choices(["target land-1 nothing"], 1) == choices(plot, 2)
    assert values[:6] == values[6:]
    assert len(set(values)) > 1


@pytest.mark.parametrize("side", BOTH)
def test_a_sampled_world_is_sound_and_agrees_with_the_view(side):
    game = straits.new_game("leyte/historical", 3)
    players = {each: create_player("script", game, each) for each in game.sides}
    while (game.context.state.turn, game.active, game.decision.seen_by) != (7, side, ""):
        game.apply(ask(players[game.active], game).action)
    planner, known = LeytePlanner(game.data, side, "", "normal"), KnownGame(game, side)
    planner.plans(known, Random(0))
    for seed in range(3):
        world = planner.world(known, Random(seed))
        assert not world.faults()
        seen, real = world.view(side).detail, known.view.detail
        assert (seen.forces, seen.air, seen.markers) == (real.forces, real.air, real.markers)
        ships = (each.context.state.ships.items() for each in (world, game))
        guessed, true = ({id: s.steps for id, s in each if "dummy" not in id} for each in ships)
        assert guessed == true


def test_the_dice_of_a_playout_show_each_face_once_in_six():
    dice = EvenDice(1)
    assert sorted(dice.face("japan", "guns", "", n, 6) for n in range(6)) == [1, 2, 3, 4, 5, 6]


def test_it_tells_a_real_force_from_a_dummy_only_by_what_it_has_seen():
    game = small_game("jbb@1101 jdummy@1101 jold@0105 acv@1106 aair@acv", {"scout": 6})
    planner = LeytePlanner(game.data, "allies", "", "normal")
    turn(game, ["course j:jbb 1102", "course j:jdummy 1001"])
    chances = planner.enemy_chances(game.view("allies"))
    assert chances["1102"] == pytest.approx(0.5, abs=0.01) == chances["1001"]
    assert chances["0105"] > 0.95
    turn(turn(game), "course j:jbb 1104")
    chances = planner.enemy_chances(game.view("allies"))
    assert (chances["1104"], round(chances["1001"], 1)) == (1, 0)


def test_carriers_leave_a_submarine_that_has_attacked_them():
    game = turn(small_game(f"jca@0105 jss@0807 acv@0807 atr@{LEYTE}"))
    game.apply("end")
    given(game)
    assert at(game, "a:acv") not in ("0807", LEYTE)


@pytest.mark.parametrize(("home", "strikes"), [("0901", 1), ("0103", 0)])
def test_it_bombs_an_airfield_only_if_aircraft_should_be_there(home, strikes):
    game = small_game(f"jca@0105 jair@{home} acv@0902 aair@acv", {"bombs": 5}, last=1)
    player = create_player("script", game, "allies")
    until(orders(game, "target jair nothing"), "launch")
    launched = 0
    while until(game, "launch").decision:
        action = ask(player, game).action
        launched += action.verb == "strike"
        game.apply(action)
    assert launched == strikes


@pytest.mark.parametrize(("level", "markers"), [("normal", 1), ("hard", 2)])
def test_only_hard_sends_its_carriers_apart(level, markers):
    game = straits.new_game("leyte/historical", 0)
    given(game, level)
    assert len({game.context.force_of(ship) for ship in ("zuikaku", "zuiho")}) == markers


@pytest.mark.parametrize("side", BOTH)
def test_normal_never_weighs_an_expert_plan(side):
    game = straits.new_game("leyte/historical", 0)
    while game.active != side:
        given(game)
    planner = LeytePlanner(game.data, side, "", "normal")
    plans = [plan for n in range(9) for plan in planner.plans(KnownGame(game, side), Random(n))]
    assert len(set(plans)) > 6
    assert not any(plan.is_expert for plan in plans)
