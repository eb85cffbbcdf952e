"""Weather, shadowing aircraft, arms, sorties, the choice of ships, and bases' own defence."""

from pathlib import Path

import pytest

import straits
from tests.games.indian_ocean.rules.small_games import (
    ALLIES,
    COLOMBO,
    JAPAN,
    PORT_BLAIR,
    contacts,
    detail,
    dice,
    hand_over_to,
    log_text,
    play,
    points,
    refusal,
    rolls,
    small_game,
    steps,
    turn,
    with_dice,
)

WEATHER = {"weather": {"radius": 1, "scatter": 0, "search": 2, "find": 3}}
SHADOWING = {"search": {"shadow": 3, "intercept": 5}}


def air(**numbers):
    return {"air": numbers}


def needs(game, side, purpose):
    return [roll.need for roll in rolls(game, side, purpose)]


def bombed(game, side):
    return [e["target"] for e in game.view(side).log if e.type == "ocean.ship-bombed"]


def squadron(game, id):
    side = JAPAN if id[0] == "j" else ALLIES
    return next(each for each in detail(game, side).squadrons if each.id == id)


def under_a_squall(units, hex, **more):
    """A game whose one squall is within a hex of `hex` on turn 2, whichever way it drifts."""
    return small_game(units, terms={"squalls": [hex]} | more, tables=WEATHER | SHADOWING)


@pytest.mark.rule("ocean.weather")
def test_a_squall_drifts_a_hex_a_turn_in_sight_of_both_sides():
    ends = set()
    for face in range(1, 7):
        game = turn(with_dice(under_a_squall("jca@2510 aca@2530", "2520"), weather=face))
        assert detail(game, JAPAN).squalls == detail(game, ALLIES).squalls
        assert len(detail(game, JAPAN).rain) == 7
        ends.update(detail(game, JAPAN).squalls)
    assert ends == set(game.data.board.neighbours["2520"])


@pytest.mark.rule("ocean.weather")
@pytest.mark.parametrize(("face", "seen"), [(3, False), (4, True)])
def test_a_search_needs_more_under_a_squall(face, seen):
    game = with_dice(under_a_squall("jcv@2520 jscout@jcv aca@2522", "2522"), search=face)
    assert bool(contacts(turn(game, japan="search jscout 6"), JAPAN)) == seen


@pytest.mark.rule("ocean.weather")
def test_a_squall_hides_ships_from_the_next_hex_and_from_a_strike():
    game = under_a_squall("jcv@2521 jbomber,jscout@jcv aca@2522", "2522")
    assert not contacts(turn(game), JAPAN)
    game = with_dice(under_a_squall("jcv@2520 jbomber,jscout@jcv aca@2522", "2522"), search=6)
    turn(turn(game, japan="search jscout 6"), japan="strike 2522 jbomber ships 2521 2521")
    assert needs(game, JAPAN, "find") == [1 + 3]


def shadowing(enemy="aca@2522", **faces):
    game = small_game(f"jcv@2520 jbomber,jscout,jfree@jcv {enemy}", turn=3, tables=SHADOWING)
    return turn(with_dice(game, search=6, **faces), japan=["search jscout 6", "shadow jscout yes"])


@pytest.mark.rule("ocean.air-shadowing")
@pytest.mark.parametrize(
    ("face", "course", "held"), [(3, "2721", True), (2, "2721", False), (6, "2525", False)]
)
def test_a_shadower_reports_ships_outside_its_arc_while_they_are_in_range(face, course, held):
    game = shadowing(air_shadow=face)
    assert "Enemy aircraft are shadowing" in log_text(game, ALLIES)
    turn(game, allies=f"course a:aca {course}")
    assert [k.hex for k in contacts(game, JAPAN) if k.turn == 5] == [course] * held
    assert squadron(game, "jscout").shadowing == (course if held else "")
    assert len(rolls(game, JAPAN, "search")) == 1


@pytest.mark.rule("ocean.air-shadowing")
@pytest.mark.parametrize(("patrol", "face", "left"), [("yes", 5, 0), ("yes", 4, 1), ("no", 6, 1)])
def test_a_patrol_attacks_a_shadower_from_its_second_turn(patrol, face, left):
    game = shadowing("acv@2522 afighter@acv", air_shadow=6, intercept=face)
    assert steps(game, "jscout") == 1
    turn(turn(game, allies=f"patrol afighter {patrol}"))
    assert steps(game, "jscout") == left


@pytest.mark.rule("ocean.air-shadowing")
@pytest.mark.parametrize("order", ["shadow jscout no", "search jscout 12"])
def test_a_shadower_can_be_called_off(order):
    game = hand_over_to(shadowing(), JAPAN)
    assert refusal(game, "shadow jfree yes") == "ocean.air-shadowing"
    assert not squadron(play(game, order), "jscout").shadowing


@pytest.mark.rule("ocean.air-shadowing")
def test_a_shadower_follows_a_destroyer_back_into_its_flotilla():
    game = small_game("jcv@2520 jscout@jcv afl@2524", turn=3, tables=SHADOWING)
    away = ["detach afl", "assign afl+1", "course a1 2522"]
    turn(with_dice(game, search=2), ["search jscout 6", "shadow jscout yes"], away)
    turn(with_dice(game, air_shadow=6), allies="course a1 2524")
    play(hand_over_to(game, ALLIES), "assign afl+1 a:afl", "rejoin afl+1")
    assert squadron(game, "jscout").shadowing == "2524"


FLEET = "jcv@2520 jbomber1,jbomber2,jbomber3@jcv acv,abb,aca1,aca2@2521"
STRIKE = "strike 2521 jbomber1,jbomber2,jbomber3 ships 2520 2520"


@pytest.mark.rule("ocean.target-priority")
@pytest.mark.parametrize(
    ("first", "targets"),
    [
        ("finest", ["acv", "abb", "acv"]),
        ("carriers", ["acv"] * 3),
        ("battleships", ["abb"] * 3),
        ("cruisers", ["aca1", "aca2", "aca1"]),
    ],
)
def test_a_strike_shares_out_the_class_that_it_names(first, targets):
    game = turn(turn(small_game(FLEET)), japan=f"{STRIKE} {first}")
    assert bombed(game, JAPAN) == targets


@pytest.mark.rule("ocean.target-priority")
@pytest.mark.parametrize(("first", "target"), [("cruisers", "aca"), ("battleships", "acv")])
def test_the_class_picks_the_force_and_is_dropped_if_there_is_none(first, target):
    game = turn(small_game("jcv@2520 jbomber@jcv acv@2521 aca@2521"))
    turn(game, japan=f"strike 2521 jbomber ships 2520 2520 {first}")
    assert bombed(game, JAPAN) == [target]


@pytest.mark.rule("ocean.target-priority")
@pytest.mark.parametrize("order", ["port 1519 1519 carriers", "ships 1519 1519 junks"])
def test_only_a_class_of_ship_can_be_named(order):
    game = small_game("jcv@1520 jbomber@jcv aca@2530")
    assert refusal(game, f"strike {COLOMBO} jbomber {order}") == "ocean.target-priority"


BOMB_COLOMBO = f"strike {COLOMBO} jbomber port 1519 1519"


@pytest.mark.rule("ocean.arming")
def test_new_arms_take_effect_next_turn():
    game = small_game("jcv@1520 jbomber,jfighter@jcv aca@2530", tables=air(wrong_arms=1))
    assert (
        refusal(game, "rearm jfighter land") == refusal(game, "rearm jbomber x") == "ocean.arming"
    )
    turn(turn(game, japan=["rearm jbomber land", BOMB_COLOMBO]), japan=BOMB_COLOMBO)
    assert needs(game, JAPAN, "bombs") == [5 + 1, 5]


@pytest.mark.rule("ocean.arming")
def test_bombers_armed_for_land_need_more_against_ships():
    armed = {"armed_for_land": ["jbomber1"]}
    game = turn(small_game(FLEET, terms=armed, tables=air(wrong_arms=1)))
    assert needs(turn(game, japan=f"{STRIKE} carriers"), JAPAN, "bombs") == [4 + 1, 4, 4]


@pytest.mark.rule("ocean.sorties")
def test_bombers_that_strike_in_the_morning_are_ready_next_morning():
    game = small_game("jcv@1520 jbomber@jcv aca@2530", tables=air(turnaround=2))
    turn(game, japan=[BOMB_COLOMBO, "search jbomber 6"])
    assert refusal(hand_over_to(game, JAPAN), BOMB_COLOMBO) == "ocean.sorties"
    assert not rolls(game, JAPAN, "search")
    turn(play(game, "search jbomber 0", "end"))
    assert game.view(JAPAN).turn == 4
    assert detail(play(hand_over_to(game, JAPAN), BOMB_COLOMBO), JAPAN).raids


@pytest.mark.rule("ocean.sorties")
def test_sorties_run_out_until_a_whole_turn_in_port():
    game = small_game("acv@1519 anight@acv jca@1520", tables=air(sorties={ALLIES: 1}))
    turn(turn(game), allies=["strike 1520 anight", "course a:acv 1518"])
    assert squadron(game, "anight").sorties == 0
    play(hand_over_to(game, ALLIES))
    assert not [action for action in game.actions() if action.verb == "strike"]
    while game.view(ALLIES).turn == 3:
        play(game, "end")
    assert squadron(game, "anight").sorties == 1


@pytest.mark.rule("ocean.caught-on-deck")
@pytest.mark.parametrize(
    ("armed_for_land", "orders", "face", "left"),
    [
        ([], [], 5, 0),
        ([], [], 4, 1),
        (["abomber"], [], 6, 1),
        (["abomber"], ["rearm abomber ships"], 6, 0),
        ([], ["strike 2520 abomber"], 6, 1),
    ],
    ids=["reserve", "lucky", "armed for land", "rearming", "away"],
)
def test_bombers_on_deck_may_turn_damage_into_a_sinking(armed_for_land, orders, face, left):
    game = small_game(
        "jcv@2520 jbomber@jcv acv@2521 abomber@acv",
        terms={"armed_for_land": armed_for_land},
        tables=air(wrong_arms=1, deck_fire=5),
    )
    with_dice(turn(game), bombs=(6, 1), deck_fire=face)
    turn(game, "strike 2521 jbomber ships 2520 2520", orders)
    assert steps(game, "acv") == left


@pytest.mark.rule("ocean.base-defence")
def test_a_base_defends_itself_by_day_and_night_and_better_each_time():
    tables = air(base_defence=5, alert=1) | {"bases": {"port-blair": {"defence": 2}}}
    game = small_game("acv@2913 anight1,anight2@acv jca@2530", turn=2, tables=tables)
    raid = f"strike {PORT_BLAIR} anight1,anight2 airfield"
    turn(with_dice(game, base_defence=(5, 4)), allies=raid)
    assert points(game, ALLIES) == 4 - 1
    turn(game, allies=raid)
    assert dice(game, JAPAN, "base-defence") == [2, 3]
    assert steps(game, "anight1") + steps(game, "anight2") == 4 - 1 - 2


GUARD = {"hex": COLOMBO, "within": 8, "points": 5}
GUARD |= {"inshore": 2, "near_carriers": 1, "ships": 2, "by_day": True, "undisturbed": True}


@pytest.mark.rule("ocean.cover")
@pytest.mark.parametrize(
    ("units", "start", "scores"),
    [
        ("acv,abb@1520 jcv@2530", 1, True),
        ("acv@1520 abb@1520 jcv@2530", 1, True),
        ("acv,abb@1520 jcv@2530", 2, False),
        ("acv,aca@1520 abb@1519 jcv@2530", 1, False),
        ("acv,abb@1521 jcv@2530", 1, False),
        ("acv,abb@1526 jcv@1527", 1, True),
        ("acv,abb@1526 jca@1527", 1, False),
        ("acv,abb@1527 jcv@1528", 1, False),
    ],
    ids=["inshore", "two forces", "night", "apart", "offshore", "carriers", "cruiser", "far away"],
)
def test_cover_needs_a_fleet_inshore_or_near_located_carriers(units, start, scores):
    game = turn(small_game(units, turn=start, terms={"guard": GUARD}))
    before = points(game, ALLIES)
    assert points(turn(game), ALLIES) - before == 5 * scores


@pytest.mark.rule("ocean.cover")
def test_a_fleet_that_is_bombed_covers_nothing_that_turn():
    game = turn(small_game("acv,abb@1520 jcv@1521 jbomber@jcv", terms={"guard": GUARD}))
    assert points(game, ALLIES) == 5
    assert points(turn(game, japan="strike 1520 jbomber ships 1521 1521"), ALLIES) == 5


@pytest.mark.rule("ocean.cover")
def test_a_fleet_under_a_squall_covers_nothing():
    assert not points(turn(under_a_squall("acv,abb@1520 jcv@2530", "1520", guard=GUARD)), ALLIES)


@pytest.mark.rule("ocean.objectives")
@pytest.mark.parametrize(("hex", "total"), [("1520", 2 * 5 + 10), ("0517", 0)])
def test_a_fleet_in_being_must_have_covered_ceylon(hex, total):
    being = {"side": ALLIES, "title": "In being", "text": "", "deed": "capital-steps"}
    being |= {"enemy_at_most": 1, "cover": 2, "points": 10}
    terms = {"guard": GUARD, "objectives": {"being": being}}
    game = turn(turn(small_game(f"acv,abb@{hex} jcv@2530", last=2, terms=terms)))
    assert game.result.points[ALLIES] == total


@pytest.mark.rule("ocean.orders")
def test_a_force_leaves_its_reports_to_chance_unless_told_otherwise():
    game = straits.new_game("indian-ocean/easter-sunday", 0)
    surface = [force for force in detail(game, ALLIES).forces if not force.submarine]
    assert {force.orders["report"] for force in surface} == {"chance"}


@pytest.mark.parametrize("version", [1, 2])
def test_an_old_save_plays_on_without_these_rules(version):
    samples = Path(__file__).parents[3] / "samples"
    game = straits.load_game(samples / f"save-{version}-indian-ocean.straits")
    known = detail(game, game.active)
    assert not (known.squalls or known.choose_ships or known.guard.near_carriers)
    assert {(u.arms, u.sorties, u.shadows) for u in known.squadrons} == {("", None, None)}
    bomber = next(unit.id for unit in known.squadrons if unit.role == "torpedo")
    assert refusal(game, f"rearm {bomber} land") == "ocean.arming"
    assert refusal(game, f"shadow {bomber} yes") == "ocean.air-shadowing"
    assert "Air operations" not in [table.title for table in game.reference_tables()]
    assert {f.orders["report"] for f in known.forces if not f.submarine} != {"chance"}
