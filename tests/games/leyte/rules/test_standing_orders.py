import pytest

from straits.rules.engine.standing_orders import usual_orders
from tests.games.indian_ocean.rules.small_games import ALLIES, JAPAN, play
from tests.games.leyte.rules.small_games import orders, small_game

pytestmark = pytest.mark.rule("core.standing-orders")


def answers(japan, allies, allied_answer="fight", **given):
    """Returns what Japan's standing orders answer in a battle. Every ship's guns are alike."""
    game = orders(small_game(f"{japan}@1105 {allies}@1105"))
    usual = usual_orders(game.rules.standing_orders(game.context, JAPAN))
    while game.context.state.battle:
        game.follow_standing_orders({JAPAN: usual | given})
        if game.active != ALLIES:
            break
        play(game, {"stand": allied_answer, "fire": "volley"}.get(game.decision.kind, "let-go"))
        game.follow_standing_orders({JAPAN: usual | given})
    return [event["answer"] for event in game.context.log if event.kind == "standing-order"]


@pytest.mark.parametrize(
    ("japan", "allies", "order", "first"),
    [
        ("jca,jca2", "aca,aca2,aca3", "unless-outgunned", "fight on"),
        ("jca", "aca,aca2", "unless-outgunned", "withdraw"),
        ("jca,jtr", "aca,aca2", "unless-outgunned", "fight on"),
        ("jca,jca2,jca3", "aca,aca2", "much-stronger", "withdraw"),
        ("jca,jca2", "aca", "much-stronger", "fight on"),
        ("jca", "aca,aca2", "fight", "fight on"),
        ("jca,jca2", "aca", "withdraw", "withdraw"),
    ],
)
def test_a_force_fights_at_the_odds_that_its_order_names(japan, allies, order, first):
    assert answers(japan, allies, stand=order)[0] == first


def test_the_usual_orders_fight_a_whole_battle():
    assert answers("jca,jca2", "aca") == ["fight on", "fire at will"] * 3


def test_a_forces_own_order_comes_first():
    assert answers("jca", "aca", **{"stand/j:jca": "ask"}) == []


@pytest.mark.parametrize(
    ("japan", "order", "pursues"),
    [("jca,jca2", "if-stronger", True), ("jca", "if-stronger", False), ("jca", "always", True)],
)
def test_it_pursues_with_more_guns(japan, order, pursues):
    said = answers(japan, "aold", "withdraw", stand="fight", pursue=order)
    assert ("pursue" in said, "let them go" in said) == (pursues, not pursues)
