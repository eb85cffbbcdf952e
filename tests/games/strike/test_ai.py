import random

import pytest

import straits
from straits.ai.kinds import create_player
from straits.ai.player import KnownGame, ask
from straits.ai.simulation import play_out
from straits.games.strike.ai import planner
from straits.games.strike.ai.bomb_points import BombPoints
from straits.games.strike.ai.worlds import WorldSampler
from tests.games.indian_ocean.rules.test_strike_table import flown
from tests.games.strike.rules.small_games import (
    DEFENDER,
    STRIKER,
    in_first_round,
    play,
    set_hand,
    small_game,
    until,
)
from tests.playing import check_invariants, option_sets, random_actions
from tests.twins import with_other_cards

SCENARIOS = [scenario for scenario in straits.scenarios() if scenario.game == "strike"]


def visit(game, kind="script"):
    """Lets a player make one visit to the table, and returns its advice."""
    player, made = create_player(kind, game, game.active), []
    while not made or made[-1].action.verb != "end":
        made.append(ask(player, game))
        game.apply(made[-1].action)
    return made


def actions(game, kind="script"):
    return [str(advice.action) for advice in visit(game, kind)]


@pytest.fixture
def few_playouts(monkeypatch):
    for level, effort in planner.EFFORTS.items():
        small = effort._replace(plans=dict.fromkeys(effort.plans, 3), playouts=2)
        monkeypatch.setitem(planner.EFFORTS, level, small)


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario.id)
def test_it_plays_legally_under_every_option_and_takes_over_at_any_moment(scenario):
    for seed, options in enumerate(option_sets(scenario)):
        game = straits.new_game(scenario.id, seed, options)
        for _ in zip(range(9 * seed), random_actions(game, seed), strict=False):
            pass
        play_out(game, {"japan": "easy", "allies": "script"}, check_invariants)
        assert game.result


@pytest.mark.parametrize(("plan", "jettisons"), [("bomb", False), ("jettison", True)])
def test_the_cheap_plans_hang_bombs_on_the_escort(plan, jettisons):
    game = small_game()
    assert "arm escort-1" in actions(game, plan)
    assert ("jettison escort-1" in actions(until(game, 1, STRIKER), plan)) == jettisons


@pytest.mark.parametrize(
    ("ours", "theirs", "arms"),
    [("KH 9H", "2D", 2), ("KH", "2D", 2), ("KH", "9D", 0), ("9H", "2D", 0), ("2H", "KD", 0)],
)
def test_it_arms_the_whole_escort_for_a_short_approach_unless_bombing_is_worse(ours, theirs, arms):
    game = straits.new_game("strike/colombo")
    spare = {STRIKER: ["JH", "JS", "10H", "10S"], DEFENDER: ["JD", "JC", "10D", "10C"]}
    for side, cards in ((STRIKER, ours), (DEFENDER, theirs)):
        game.context.state.options[side] = [*cards.split(), *spare[side]][:5]
    for cards in (ours, theirs):
        play(game, *(f"option {card}" for card in cards.split()), "end")
    assert sum(action.startswith("arm") for action in actions(game)) == arms


@pytest.mark.parametrize(
    ("scenario", "level", "plays"),
    [
        ("blenheims", "easy", 0),
        ("blenheims", "normal", 0),
        ("blenheims", "hard", 1),
        ("colombo", "easy", 0),
        ("colombo", "normal", 1),
    ],
)
def test_which_levels_lead_with_a_bombing_card(scenario, level, plays):
    game = straits.new_game(f"strike/{scenario}")
    game.context.state.options[game.active] = ["9H", "2H", "3H", "4H", "5H"]
    assert actions(game, level).count("option 9H") == plays


def test_it_stops_the_turn_that_the_shots_depend_on():
    game = set_hand(set_hand(in_first_round(), "cap-1", "loop burst burst"), "level-1", "turn")
    play(game, *(f"attack cap-1 {card} level-1" for card in ("loop", "burst", "burst")), "end")
    assert actions(game)[-2:] == ["answer 1 turn", "end"]


def test_it_expects_the_points_that_the_bombing_table_gives():
    # On a 4, the six cards do 0, 0, 1, 2, 3 and 3. The boat scores only when it has taken 3.
    ctx, points = in_first_round(attack_points=1).context, BombPoints()
    assert points.at_target(ctx, "ship", [4]) == pytest.approx(1 + 2 * 9 / 6)
    assert points.at_target(ctx, "boat", [4], damage=1) == pytest.approx(1 + 3 / 6)


def test_a_sampled_world_is_a_sound_game_that_looks_the_same():
    game, kinds = straits.new_game("strike/colombo", 3), set()
    for number, _ in enumerate(random_actions(game, 3)):
        if game.active and number % 4 == 0:
            view = game.view(game.active)
            world = WorldSampler(game.data, view).sample(random.Random(number))
            assert not world.faults()
            assert (world.active, world.actions()) == (game.active, game.actions())
            assert world.view(game.active).detail.laid == view.detail.laid
            kinds.add(view.decision)
    assert kinds == {"exchange", "fly", "respond"}


@pytest.mark.looks_ahead
@pytest.mark.parametrize("level", ["normal", "hard"])
def test_its_playouts_know_neither_the_enemys_secrets_nor_the_dice(
    level, monkeypatch, few_playouts
):
    values, value = [], planner.StrikePlanner.value
    monkeypatch.setattr(
        planner.StrikePlanner, "value", lambda *args: values.append(value(*args)) or values[-1]
    )
    game, searched = straits.new_game("strike/colombo", 2), set()
    while game.context.state.turn < 3:
        side, outcomes = game.active, []
        twin = with_other_cards(game, game.context.opponent(side), random.Random(1))
        players = [create_player(level, game, side) for _ in range(2)]
        twin.reseed(99)
        for player, each in zip(players, (game, twin), strict=True):
            outcomes.append((ask(player, each), values[:]))
            values.clear()
        assert outcomes[0] == outcomes[1]
        searched |= {side} if outcomes[0][1] else set()
        visit(game)
    assert searched == {*game.sides}


def test_its_plans_are_distinct_and_vary_with_the_seed():
    game = until(straits.new_game("strike/colombo", 1), 1)
    known = KnownGame(game, game.active)
    hard = planner.StrikePlanner(game.data, game.active, "", "hard")
    first, second = (
        [tuple(advice.action for advice in plan) for plan in hard.plans(known, random.Random(n))]
        for n in range(2)
    )
    assert len({*first}) == len(first) > 1
    assert first[0] == second[0] and first != second


@pytest.mark.looks_ahead
def test_it_looks_ahead_at_the_table_of_a_campaign(monkeypatch, few_playouts):
    levels = []
    monkeypatch.setattr(
        planner.StrikePlanner, "value", lambda self, _: levels.append(self.level) or 0
    )
    game = flown()
    while game.view(game.active).guest and not levels:
        visit(game, "hard")
    assert {*levels} == {"hard"}
