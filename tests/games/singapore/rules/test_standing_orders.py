import pytest

from straits.rules.engine.standing_orders import usual_orders
from tests.games.singapore.rules.small_games import (
    COMMONWEALTH,
    JAPAN,
    asked,
    play,
    reverse,
    skip_to,
    small_game,
    where,
)

pytestmark = pytest.mark.rule("core.standing-orders")


def under_orders(game, *actions, **given):
    """Japan acts, and the Commonwealth answers by the usual orders, but for those `given`."""
    orders = usual_orders(game.rules.standing_orders(game.context, COMMONWEALTH))
    orders |= {key.replace("__", "/").replace("_", "-"): value for key, value in given.items()}
    play(game, *actions).follow_standing_orders({COMMONWEALTH: orders})
    return game


def attacked(units, result="D1", terms=None, **given):
    game = skip_to(small_game(f"j1@0411 {units}", result=result, terms=terms), JAPAN, "Combat")
    return under_orders(game, "attack 0412 j1", **given)


IPOH_SCORES = {"objectives": {"0412": 1}}


@pytest.mark.parametrize(
    ("order", "terms", "holds"),
    [
        ("hold-places", None, False),
        ("hold-places", IPOH_SCORES, True),
        ("give-ground", IPOH_SCORES, False),
        ("hold", None, True),
    ],
)
def test_a_beaten_stack_holds_or_gives_ground(order, terms, holds):
    game = attacked("c1@0412", terms=terms, retreat=order)
    assert (where(game, "c1") == "0412", reverse(game, "c1")) == (holds, holds)
    assert game.decision.kind != "retreat" and not game.can_undo
    words = "hold" if holds else "give ground"
    assert f"By the standing orders of the Commonwealth: {words}." in (
        event.text for event in game.view(JAPAN).log
    )


def test_it_gives_ground_towards_singapore():
    hex = where(attacked("c1@0412", "D2"), "c1")
    assert hex[2:] > "12"


def test_a_stack_does_not_hold_if_that_would_destroy_it():
    game = attacked("c1@0412", "D2", retreat="hold")
    assert where(game, "c1") not in ("0412", "Eliminated") and not reverse(game, "c1")


def test_a_units_own_order_comes_before_the_sides_and_asking_before_any():
    assert where(attacked("c1,c2@0412", retreat__c2="hold"), "c1") == "0412"
    game = attacked("c1,c2@0412", retreat__c1="ask", retreat__c2="hold")
    assert asked(game) == (COMMONWEALTH, "retreat")


@pytest.mark.parametrize(
    ("given", "loser"),
    [({}, "ct1"), ({"loss_rank__c1": "first"}, "c1"), ({"loss_rank__ct1": "last"}, "c1")],
)
def test_the_weakest_loses_a_step_unless_the_order_is_changed(given, loser):
    game = attacked("c1,ct1@0412", retreat="hold", **given)
    assert [id for id in ("c1", "ct1") if game.context.state.units[id].lost] == [loser]


@pytest.mark.parametrize(("order", "lost"), [("spare", (1, 1)), ("weakest", (0, 2))])
def test_units_are_spared_or_the_weakest_is_used_up(order, lost):
    game = attacked("c1,ct1@0412", "D2", retreat="hold", losses=order)
    assert tuple(game.context.state.units[id].lost for id in ("c1", "ct1")) == lost


@pytest.mark.parametrize(
    ("order", "terms", "flown"),
    [("helps", None, 1), ("places", None, 0), ("places", IPOH_SCORES, 1), ("never", None, 0)],
)
def test_the_fewest_aircraft_that_lower_the_odds_fly_if_the_order_allows(order, terms, flown):
    """6 against 3 is 2-1, and one fighter makes it 1-1."""
    tables = {"combat": {"columns": ["1-1", "2-1"], "results": [["-", "-"]]}}
    game = small_game("j1@0411 c1@0412 cf1,cf2@0214", terms=terms, tables=tables)
    under_orders(skip_to(game, JAPAN, "Combat"), "attack 0412 j1", support=order)
    assert sum(reverse(game, id) for id in ("cf1", "cf2")) == flown


@pytest.mark.parametrize(
    ("troops", "given", "stays"),
    [
        ("c1@0412", {}, False),
        ("c1@0412", {"displace": "unguarded"}, True),
        ("", {"displace": "unguarded"}, False),
        ("", {"displace__cf1": "never"}, True),
    ],
)
def test_aircraft_leave_when_their_order_says(troops, given, stays):
    game = skip_to(small_game(f"j1@0312 cf1@0412 {troops}"), JAPAN)
    assert (where(under_orders(game, "move j1 0411", **given), "cf1") == "0412") == stays


def test_aircraft_fly_where_their_order_says():
    def gap(order):
        game = skip_to(small_game("j1@0312 cf1@0412"), JAPAN)
        hex = under_orders(game, "move j1 0411", displace_to=order).context.hex("cf1")
        return hex and game.data.board.distance(hex, "0411")

    assert 3 <= gap("nearest") < gap("furthest") and not gap("off-map")


def test_a_side_is_asked_in_its_own_phase():
    game = skip_to(small_game("j1@0411 c1,c2@0412", result="A1"), COMMONWEALTH, "Combat")
    assert asked(under_orders(game, "attack 0411 c1,c2")) == (COMMONWEALTH, "losses")


def test_each_air_unit_at_a_base_follows_its_own_order():
    game = skip_to(small_game("j1@0312 cf1,cf2,cf3@0412"), JAPAN)
    under_orders(game, "move j1 0411", displace__cf1="never", displace_to__cf3="off-map")
    stayed, flown, gone = map(game.context.hex, ("cf1", "cf2", "cf3"))
    assert stayed == "0412" and flown not in ("0412", "") and not gone
