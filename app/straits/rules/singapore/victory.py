"""Points and the verdict."""

from straits.rules.core.views import Result, Score, totals
from straits.rules.singapore.campaign import Campaign
from straits.rules.singapore.state import COMMONWEALTH, JAPAN, NAME

SIDES = (JAPAN, COMMONWEALTH)


def fall_points(c: Campaign, turn: int) -> int:
    fall = c.terms.fall
    return fall[min(turn - c.kit.setup.first_turn, len(fall) - 1)]


def scores(c: Campaign) -> tuple[Score, ...]:
    return tuple(
        Score(side, reason, points)
        for side in SIDES
        for reason, points in c.state.points.get(side, {}).items()
    )


def score_objectives(c: Campaign) -> None:
    for hex, points in c.terms.objectives.items():
        if c.state.control.get(hex) == COMMONWEALTH:
            c.score(COMMONWEALTH, f"Weeks holding {c.board.places(hex)[0].name}", points)


def singapore_falls(c: Campaign) -> None:
    turn = c.state.turn
    c.score(JAPAN, f"Singapore taken on turn {turn}", fall_points(c, turn))
    _verdict(c, f"Singapore falls on turn {turn}.")


def singapore_holds(c: Campaign) -> None:
    c.score(COMMONWEALTH, "Singapore holds out", c.terms.holds)
    _verdict(c, "Singapore holds out.")


def _verdict(c: Campaign, outcome: str) -> None:
    points = totals(SIDES, scores(c))
    low, high = sorted(points.values())
    winner = None if low == high else max(SIDES, key=points.__getitem__)
    words = f"{NAME[winner]} wins by {high} points to {low}" if winner else f"A draw, {high} all"
    c.finish(Result(winner, points, f"{outcome} {words}.", scores(c)))
