import re
from random import Random

import pytest

import straits
from straits.ai.kinds import create_player
from straits.ai.player import KnownGame, ask
from straits.ai.simulation import play_out
from straits.games.singapore.ai.planner import SingaporePlanner
from tests.playing import check_invariants, option_sets, played, write_setup

BOTH = {"japan": "computer", "commonwealth": "computer"}
SCENARIOS = [scenario for scenario in straits.scenarios() if scenario.game == "singapore"]


def advice(game):
    return ask(create_player("computer", game, game.active), game)


def play_phase(game):
    player, side = create_player("computer", game, game.active), game.active
    while (action := ask(player, game).action).verb != "end":
        game.apply(action)
    return {unit.id: unit.hex for unit in game.view(side).units}


# These four sets of options have every pair of choices.
@pytest.mark.parametrize("seed", [0, 3, 5, 6])
def test_it_plays_legally_to_the_end_under_every_option(seed):
    scenario = SCENARIOS[seed // 2 % len(SCENARIOS)]
    game = straits.new_game(scenario.id, seed, option_sets(scenario)[seed])
    play_out(game, BOTH, check_invariants)
    assert game.result


@pytest.mark.parametrize("side", BOTH)
def test_it_beats_the_random_player(side):
    assert play_out(straits.new_game("singapore/historical", 0), {side: "easy"}).winner == side


@pytest.mark.parametrize("actions", [41, 333])
def test_it_takes_over_at_any_moment_and_gives_reasons(actions):
    game = played("singapore/historical", actions, actions)
    before = game.saved_game()
    assert advice(game).reason
    assert game.saved_game() == before
    assert play_out(game, BOTH).actions > 0


@pytest.mark.looks_ahead
def test_it_cannot_see_the_dice():
    """The same position under another seed has other dice to come, and gets the same orders."""
    games = [straits.new_game("singapore/island", seed) for seed in (1, 2)]
    players = [create_player("computer", games[0], "japan") for _ in games]
    first, second = (ask(player, game) for player, game in zip(players, games, strict=True))
    assert first == second


def test_it_masses_for_good_odds(tmp_path):
    units = "".join(f'inf-{n} = {{ at = "0302" }}\n' for n in (11, 41)) + 'ind-15 = { at = "0205" }'
    game = straits.new_game(write_setup(tmp_path, units), 1)
    play_phase(game)
    game.apply("end")
    assert set(advice(game).action.units) == {"inf-11", "inf-41"}


def test_it_withdraws_before_the_enemy_gets_behind_it(tmp_path):
    game = straits.new_game(
        write_setup(tmp_path, 'inf-11 = { at = "0508" }\nind-15 = { at = "0207" }'), 1
    )
    for text in ("move inf-11 0509", "end"):
        game.apply(text)
    # The Grik road comes out on the trunk road at 0312.
    assert play_phase(game)["ind-15"] in ("0312", "0411", "0412")


def test_it_takes_a_city_whose_garrison_has_no_defence(tmp_path):
    units = """
        inf-55 = { at = "3707" }
        ssvf = { at = "1826" }
        [[errata]]
        id = "own"
        title = "The SSVF has no defence"
        counters.units.ssvf.values.defence = 0
    """
    game = straits.new_game(write_setup(tmp_path, units, head="last_turn = 1"), 1)
    assert play_out(game, BOTH).winner == "japan"


def advised(game):
    """Plays the computer against itself, yielding each side's advice before it is applied."""
    players = {side: create_player("computer", game, side) for side in game.sides}
    while game.active:
        yield (given := ask(players[game.active], game))
        game.apply(given.action)


@pytest.mark.parametrize(("scenario", "seed"), [("island", 0), ("historical", 0)])
def test_a_unit_that_joins_an_attack_makes_it_unless_that_is_called_off(scenario, seed):
    game = straits.new_game(f"singapore/{scenario}", seed)
    ctx, promised, kept, phase = game.context, {}, 0, None
    for action, reason in advised(game):
        now = ctx.state.turn, ctx.state.round, ctx.state.phasing, ctx.state.phase
        if game.decision.kind == "movement" and promised and now != phase:
            pytest.fail(f"{promised} never attacked.")
        for who, place in re.findall(r"([^.]+) joins? the attack on (.+?)\.(?: |$)", reason):
            units = [unit for unit in action.units if who == "It" or ctx.name(unit) in who]
            promised, phase = promised | dict.fromkeys(units, place), now
        if "that attack is off" in reason:
            promised = {unit: place for unit, place in promised.items() if place not in reason}
        for unit in promised.keys() & set(action.units) if action.verb == "attack" else ():
            assert promised.pop(unit) == ctx.board.name(action.hex)
            kept += 1
    assert kept >= 10


def test_the_commonwealth_keeps_out_of_thailand_and_few_of_its_units_starve():
    game = straits.new_game("singapore/historical", 1)
    play_out(game, BOTH)
    ctx, regions = game.context, game.data.board.spec.hexes
    ours = [event for event in ctx.log if event.side == "commonwealth"]
    moves = [event for event in ours if event.type == ctx.events.moves["land"].id]
    assert moves and all(regions[event.hexes[-1]].region != "Thailand" for event in moves)
    assert len({event.units for event in ours if event.type == ctx.events.supply_loss.id}) <= 3


@pytest.mark.parametrize("terms", ["objectives = { 0719 = 2 }", 'positions = ["0719"]'])
def test_it_mans_a_scoring_town_or_a_position_that_the_enemy_could_walk_into(tmp_path, terms):
    line = "".join(f'{id} = {{ at = "0718" }}\n' for id in ("aus-22", "aus-27", "ind-12"))
    units = f'{line}fmsvf = {{ at = "0820" }}\ninf-11 = {{ at = "0616" }}'
    game = straits.new_game(write_setup(tmp_path, units, terms), 1)
    game.apply("end")
    assert "0719" in play_phase(game).values()


@pytest.mark.parametrize(("aircraft", "verb"), [("", "attack"), ("abcd", "end")])
def test_it_allows_for_the_defenders_aircraft(tmp_path, aircraft, verb):
    """7 against 3 is 2-1. Four fighters make it worse than 1-1."""
    units = 'inf-11 = { at = "0412" }\nind-15 = { at = "0413" }\n'
    units += "".join(f'raf-226{letter} = {{ at = "0214" }}\n' for letter in aircraft)
    game = straits.new_game(write_setup(tmp_path, units, head="last_turn = 1"), 1)
    game.apply("end")
    assert advice(game).action.verb == verb


def test_japan_garrisons_johore_bahru_against_a_unit_that_is_about_to_enter(tmp_path):
    units = 'inf-11 = { at = "1725" }\ninf-41 = { at = "1725" }\naus-27 = { at = "1623", turn = 1 }'
    game = straits.new_game(write_setup(tmp_path, units + '\nssvf = { at = "1826" }'), 1)
    assert "1825" in play_phase(game).values()


def test_japan_clears_its_line_of_supply_once_it_has_reached_the_strait(tmp_path):
    """Both roads from Thailand come together before Ipoh."""
    units = "".join(f'inf-{n} = {{ at = "0414" }}\n' for n in (11, 41, 42))
    setup = write_setup(tmp_path, units + 'ssvf = { at = "0412" }\ninf-55 = { at = "1825" }')
    game = straits.new_game(setup, 1)
    assert game.context.state.units["inf-11"].unsupplied
    play_phase(game)
    game.apply("end")
    assert advice(game).action.hex == "0412"


@pytest.mark.parametrize(("last_turn", "goes_on"), [(12, False), (2, True)])
def test_japan_gathers_before_it_goes_to_the_strait_if_there_is_time(tmp_path, last_turn, goes_on):
    garrison = "".join(f'{id} = {{ at = "1826" }}\n' for id in ("aus-22", "aus-27", "ind-12"))
    units = garrison + 'inf-11 = { at = "1725" }'
    campaign = straits.new_game("singapore/historical", 1).context
    towns = " ".join(hex for hex in campaign.state.control if not campaign.on_island(hex))
    supplied = f'japan_holds = "{towns}"'
    game = straits.new_game(write_setup(tmp_path, units, supplied, f"last_turn = {last_turn}"), 1)
    hex = play_phase(game)["inf-11"]
    assert game.data.board.on_inset(hex) if goes_on else hex == "1825"


@pytest.mark.parametrize("side", BOTH)
def test_its_plans_give_different_orders(side):
    game = straits.new_game("singapore/island", 1)
    for _ in advised(game):
        if (game.active, game.decision.kind) == (side, "movement"):
            break
    planner, orders = SingaporePlanner(game.data, side, "seed", "normal"), set()
    for plan in (plans := planner.plans(KnownGame(game, side), Random(0))):
        orders.add(tuple(each.action for each in planner.script(plan).plan(KnownGame(game, side))))
    assert len(orders) == len(plans) > 1
