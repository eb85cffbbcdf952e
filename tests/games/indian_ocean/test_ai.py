from random import Random

import pytest

import straits
from straits.ai import lookahead
from straits.ai.kinds import create_player
from straits.ai.player import KnownGame, ask
from straits.ai.simulation import play_out
from straits.games.indian_ocean.ai.planner import OceanPlanner
from straits.games.indian_ocean.rules.actions import (
    Arm,
    LaunchStrike,
    LetClockRun,
    Relocate,
    SetShadowing,
)
from straits.rules.engine.actions import EndPhase
from straits.rules.naval.orders import SetStandingOrder
from straits.rules.naval.sides import ENEMY
from tests.playing import HEADER, check_invariants, option_sets
from tests.twins import Twins, known, twin_pair

RAID, EASTER = "indian-ocean/raid", "indian-ocean/easter-sunday"
BOTH = {"japan": "computer", "allies": "computer"}
OPTIONS = option_sets(next(each for each in straits.scenarios() if each.id == EASTER))
# The card table is slow, and does not depend on the other options.
OPTIONS = [each for n, each in enumerate(OPTIONS) if not each["strike-table"] or n % 30 == 0]


def advice(player, game):
    return ask(player, game)


def visit(game, player=None):
    """Plays to the end of one side's orders. With no player, a fresh one gives each order."""
    given = []
    while not given or not isinstance(given[-1].action, EndPhase | LetClockRun):
        given.append(advice(player or create_player("computer", game, game.active), game))
        game.apply(given[-1].action)
        assert len(given) < 80
    return given


def staged(tmp_path, units, terms="", head="last_turn = 9", seed=1):
    path = tmp_path / "setup.toml"
    lines = "\n".join(f"{id} = {{ {place} }}" for id, place in units.items())
    path.write_text(
        f'{HEADER}game = "indian-ocean"\ntitle = "Test"\n{head}\n'
        f"[terms]\nfirst_day = 1942-04-04\n{terms}\n[units]\n{lines}\n",
        encoding="utf-8",
    )
    return straits.new_game(path, seed)


def carrier(name, hex):
    squadrons = {f"{name}-{type}": f'at = "{name}"' for type in ("zero", "val", "kate")}
    return {name: f'at = "{hex}", force = "Nagumo"', **squadrons}


@pytest.mark.parametrize("seed", range(len(OPTIONS)))
def test_it_plays_legally_under_every_choice_of_options(seed):
    game = straits.new_game(RAID if seed == 0 else EASTER, seed, OPTIONS[seed])
    play_out(game, BOTH)
    assert game.result
    assert not game.faults()


@pytest.mark.parametrize("side", ENEMY)
def test_it_beats_the_random_player(side):
    games = (straits.new_game(EASTER, seed) for seed in range(5))
    assert [play_out(game, {side: "computer"}).winner for game in games].count(side) >= 3


@pytest.mark.parametrize("side", ENEMY)
def test_the_enemys_secrets_make_no_difference_to_its_choices(side):
    twins = Twins(RAID, side, 0)
    players = [create_player("computer", game, side) for game in twins.games]
    compared = 0
    while True:
        list(twins.enemy_plays())
        a, b = twins.games
        if a.active != side or a.context.state.turn > 3 or known(a, side) != known(b, side):
            break
        first, second = map(visit, twins.games, players)
        assert first == second
        compared += len(first)
    assert compared > 5
    assert a.record != b.record


def test_a_fresh_player_for_every_order_gives_reasons_and_comes_to_an_end():
    game = straits.new_game(EASTER, 3)
    while game.active:
        for each in visit(game):
            assert each.reason.endswith(".")
            assert each.reason.count(". ") == 0


@pytest.mark.parametrize("seed", range(3))
def test_it_takes_over_in_the_middle_of_anyones_orders(seed):
    game = straits.new_game(EASTER, seed)
    fools = {side: create_player("random", game, side) for side in game.sides}
    while game.active:
        for _ in range(8):
            action = advice(fools[game.active], game).action
            if not isinstance(action, EndPhase | LetClockRun):
                game.apply(action)
        visit(game, create_player("computer", game, game.active))
    assert not game.faults()


def test_its_play_varies_with_the_seed_and_repeats_with_it():
    def opening(seed):
        game = straits.new_game(RAID, seed)
        return tuple(visit(game, create_player("computer", game, "japan")))

    assert opening(0) == opening(0)
    assert len({opening(seed) for seed in range(4)}) > 1


def test_it_escorts_a_strike_and_keeps_a_patrol(tmp_path):
    fleet = carrier("akagi", "1521") | carrier("soryu", "1521")
    game = staged(tmp_path, fleet | {"sqn-30": 'at = "1518"', "erebus": 'at = "0705"'})
    strikes = [each.action for each in visit(game) if isinstance(each.action, LaunchStrike)]
    assert [strike.hex for strike in strikes] == ["1518"]
    assert len({"akagi-zero", "soryu-zero"} & set(strikes[0].units)) == 1


def test_the_allies_clear_a_threatened_harbour(tmp_path):
    fleet = carrier("akagi", "2022") | carrier("soryu", "2022")
    game = staged(tmp_path, fleet | {"cornwall": 'at = "1518"'})
    game.apply("end")
    visit(game)
    (cruiser,) = game.view("allies").detail.forces
    assert game.data.board.distance(cruiser.hex, "2022") > game.data.board.distance("1518", "2022")


def test_it_lets_the_clock_run_only_while_it_has_nothing_to_do(tmp_path):
    def answer(hex):
        game = staged(tmp_path, carrier("akagi", hex) | {"erebus": 'at = "0705"'})
        for action in ("end", "end", "wait 5"):
            game.apply(action)
        return visit(game)[-1].action

    assert answer("4134") == LetClockRun(5)
    assert answer("1521") == EndPhase()


@pytest.mark.parametrize(
    "units",
    [
        {"i-2": 'at = "2219"', "truant": 'at = "3820"'},
        {"rangoon-convoy": 'at = "4019"', "sqn-11": 'at = "1518"', "erebus": 'at = "1616"'},
        carrier("akagi", "1519") | {"warspite": 'at = "1519"', "sqn-788": 'at = "1519"'},
        {"tone": 'at = "2020", turn = 4', "formidable": 'at = "1820", turn = 2, lost = 1'},
    ],
    ids=["submarines", "no fleet", "one hex", "late arrivals"],
)
@pytest.mark.parametrize("allies", ["computer", "hide"])
def test_it_copes_with_odd_setups(tmp_path, units, allies):
    game = staged(tmp_path, units)
    play_out(game, {"japan": "computer", "allies": allies}, check_invariants)
    assert game.result


def test_the_hiding_fleet_ends_far_from_ceylon():
    game = straits.new_game(RAID, 0)
    play_out(game, {"japan": "random", "allies": "hide"})
    carriers = next(unit for unit in game.view("allies").units if unit.id == "formidable")
    assert game.data.board.distance(carriers.hex, "1518") > 15


def orders_of(game, kind, level="computer"):
    given = visit(game, create_player(level, game, game.active))
    return [each.action for each in given if isinstance(each.action, kind)]


NAGUMO = carrier("akagi", "1521") | carrier("soryu", "1521") | carrier("hiryu", "1521")
FORCE_A = {"formidable": 'at = "1022"', "sqn-820": 'at = "formidable"'}


def differing_only_in_secrets(tmp_path, side):
    """Two games with the fleets near but unseen. The enemy's start, orders and dice all differ."""
    zones = '[zones]\nj = ["2020", "2022"]\na = ["1121", "1123"]'
    units = carrier("akagi", "j") | FORCE_A | {"formidable": 'at = "a"'}
    games = []
    for seed, theirs in enumerate((0, -1)):
        game = staged(tmp_path, units, head=f"last_turn = 4\n{zones}", seed=seed)
        while game.active != side or game.decision.kind != "orders":
            if game.decision.kind == "station":
                game.apply(game.actions()[0 if game.active == side else theirs])
            else:
                game.apply(f"search akagi-kate {3 + seed}")
                game.apply("end")
        games.append(game)
    if side == "japan":
        games[1].context.state.squadrons["sqn-820"].bearing = 3
    return games


@pytest.mark.looks_ahead
@pytest.mark.parametrize("side", ENEMY)
def test_its_playouts_and_choices_are_alike_in_games_that_differ_in_secrets(
    tmp_path, monkeypatch, side
):
    games, playout, values = differing_only_in_secrets(tmp_path, side), lookahead._playout, []
    assert games[0].context.state != games[1].context.state
    assert known(games[0], side) == known(games[1], side)
    monkeypatch.setattr(OceanPlanner, "playouts", {"normal": 8})
    monkeypatch.setattr(lookahead, "_playout", lambda *a: values.append(playout(*a)) or values[-1])
    players = (lookahead.LookaheadPlayer(OceanPlanner(g.data, side, "1", "normal")) for g in games)
    first, second = map(visit, games, players)
    assert first == second
    assert len(set(values)) > 1
    assert values[: len(values) // 2] == values[len(values) // 2 :]


@pytest.mark.parametrize("side", ENEMY)
def test_a_world_is_sound_fits_the_view_and_owes_nothing_to_secrets(side):
    def world(game, seed):
        planner = OceanPlanner(game.data, side, "", "normal")
        planner.plans(KnownGame(game, side), Random(0))
        return planner.world(KnownGame(game, side), Random(seed))

    a, b = twin_pair(EASTER, side)
    assert world(a, 0).snapshot() == world(b, 0).snapshot() != world(a, 1).snapshot()
    sampled = world(a, 0)
    assert not sampled.faults()
    assert sampled.seed != a.seed
    seen, real = sampled.view(side).detail, a.view(side).detail
    for part in ("forces", "bases", "shipping", "rain", "raids"):
        assert getattr(seen, part) == getattr(real, part)


def test_it_believes_the_same_from_one_view_as_from_every_view():
    game = straits.new_game(EASTER, 2)
    planner = OceanPlanner(game.data, "allies", "", "normal")
    players = {"japan": create_player("script", game, "japan")}
    players["allies"] = lookahead.LookaheadPlayer(planner)
    while game.context.state.turn < 6 or game.active != "allies":
        game.apply(ask(players[game.active], game).action)
    ask(players["allies"], game)
    chances = planner.enemy_chances(game.view("allies"))
    (nagumo,) = planner._tracker.fleets
    odds = nagumo.position.odds()[nagumo.position.grid.cells(chances)]
    assert list(chances.values()) == pytest.approx(list(odds))


def test_a_raid_tells_it_where_the_carriers_can_be(tmp_path):
    zone = 'last_turn = 9\n[zones]\nj = ["1522", "3030"]'
    game = staged(tmp_path, carrier("akagi", "j") | {"erebus": 'at = "0705"'}, head=zone)
    for action in ("deploy 1522", "strike 1518 akagi-kate port 1519 1519", "end", "end"):
        game.apply(action)
    chances = OceanPlanner(game.data, "allies", "", "easy").enemy_chances(game.view("allies"))
    assert sum(chances.values()) > 0.9
    assert all(game.data.board.distance(hex, "1522") <= 4 for hex in chances)


def test_it_keeps_a_reserve_only_while_the_enemys_carriers_may_be_near(tmp_path):
    def bombers_sent(hex):
        game = staged(tmp_path, NAGUMO | FORCE_A | {"formidable": f'at = "{hex}"'})
        sent = (id for strike in orders_of(game, LaunchStrike, "hard") for id in strike.units)
        return sum(not id.endswith("zero") for id in sent)

    assert 0 < bombers_sent("1022") < bombers_sent("4030") == 6


@pytest.mark.parametrize(("level", "squadrons"), [("easy", 2), ("normal", 3), ("hard", 6)])
def test_a_higher_level_sends_more_of_its_six_squadrons_at_a_port(tmp_path, level, squadrons):
    game = staged(tmp_path, NAGUMO | {"erebus": 'at = "0705"'})
    sent = (id for strike in orders_of(game, LaunchStrike, level) for id in strike.units)
    assert sum(not id.endswith("zero") for id in sent) == squadrons


def test_it_arms_for_land_as_it_nears_a_port(tmp_path):
    game = staged(tmp_path, carrier("akagi", "1824") | {"erebus": 'at = "0705"'})
    assert {order.arms for order in orders_of(game, Arm)} == {"land"}


def test_it_brings_a_strike_in_by_a_false_bearing(tmp_path):
    game = staged(tmp_path, NAGUMO | {"erebus": 'at = "0705"'})
    strike = next(each for each in orders_of(game, LaunchStrike) if each.hex == "1518")
    assert game.data.board.distance("1521", strike.way_in) >= 3


def test_it_shadows_and_shapes_reports(tmp_path):
    game = staged(tmp_path, carrier("akagi", "2426") | FORCE_A | {"sqn-413": 'at = "1519"'})
    game.apply("end")
    given = orders_of(game, SetShadowing | SetStandingOrder)
    assert SetShadowing("sqn-413", "yes") in given
    assert SetStandingOrder("a:formidable", "report", "weaker") in given


def test_it_moves_fighters_by_night_to_the_port_in_danger(tmp_path):
    units = carrier("akagi", "1924") | {"sqn-261": 'at = "1512"', "erebus": 'at = "0705"'}
    game = staged(tmp_path, units, head="first_turn = 3\nlast_turn = 9")
    game.apply("end")
    assert [order.home for order in orders_of(game, Relocate)] in (["1518"], ["1616"])


def test_it_hunts_down_a_fleet_that_hides(tmp_path):
    fleet = carrier("akagi", "3630") | carrier("soryu", "3630") | {"japan-search": 'at = "akagi"'}
    game = staged(tmp_path, fleet | FORCE_A | {"formidable": 'at = "2733"'})
    player = create_player("script", game, "japan")
    while game.active and game.context.state.ships["formidable"].steps == 2:
        game.apply(ask(player, game).action if game.active == "japan" else EndPhase())
    assert game.context.state.ships["formidable"].steps < 2
