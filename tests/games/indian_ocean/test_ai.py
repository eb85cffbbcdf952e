import pytest

import straits
from straits.ai.kinds import create_player
from straits.ai.player import ask
from straits.ai.simulation import play_out
from straits.games.indian_ocean.rules.actions import LaunchStrike, LetClockRun
from straits.rules.engine.actions import EndPhase
from straits.rules.naval.sides import ENEMY
from tests.playing import HEADER, check_invariants, option_sets
from tests.twins import Twins, known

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
    game = straits.new_game(RAID if seed % 11 == 0 else EASTER, seed, OPTIONS[seed])
    play_out(game, BOTH)
    assert game.result
    assert not game.faults()


@pytest.mark.parametrize("side", ENEMY)
@pytest.mark.parametrize("seed", range(2))
def test_it_beats_the_random_player(side, seed):
    assert play_out(straits.new_game(RAID, seed), {side: "computer"}).winner == side


@pytest.mark.parametrize("side", ENEMY)
@pytest.mark.parametrize("seed", range(3))
def test_the_enemys_secrets_make_no_difference_to_its_choices(side, seed):
    twins = Twins(RAID, side, seed)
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
