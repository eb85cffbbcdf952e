"""Scores the losses, the towns and Singapore itself, and ends the game."""

from collections.abc import Mapping

from straits.games.singapore.rules import events
from straits.games.singapore.rules.context import SingaporeContext
from straits.games.singapore.rules.state import COMMONWEALTH, ENEMY, JAPAN
from straits.rules.engine.events import EventType, ScoreReason
from straits.rules.engine.views import totals
from straits.rules.land import supply
from straits.rules.land.context import StepLoss


def fall_points(ctx: SingaporeContext, turn: int, round: int = 1) -> int:
    fall = ctx.terms.fall
    first_round = fall[min(turn - ctx.data.setup.first_turn, len(fall) - 1)]
    return max(0, first_round - ctx.terms.round_cost * (round - 1))


def score_turn(ctx: SingaporeContext) -> None:
    towns = ctx.terms.objectives
    if ctx.terms.objectives_need_supply:
        supplied = supply.supplied_hexes(ctx, COMMONWEALTH)
        towns = {hex: points for hex, points in towns.items() if hex in supplied}
    _score_places(ctx, towns, events.WEEKS_HELD)


def score_round(ctx: SingaporeContext) -> None:
    _score_places(ctx, ctx.terms.round_objectives, events.ROUNDS_HELD)


def _score_places(ctx: SingaporeContext, places: Mapping[str, int], reason: ScoreReason) -> None:
    for hex, points in places.items():
        if ctx.state.control.get(hex) == COMMONWEALTH:
            ctx.score(COMMONWEALTH, reason, points, 1, subject=ctx.board.places(hex)[0].name)


def after_loss(ctx: SingaporeContext, loss: StepLoss) -> None:
    side, prices = ctx.side(loss.unit), ctx.tables.points
    if ctx.is_air(loss.unit):
        ctx.score(ENEMY[side], events.AIR_UNITS_LOST, prices.air_unit[side], 1)
    else:
        ctx.score(ENEMY[side], ctx.events.steps_lost, loss.steps * prices.step[side], loss.steps)


def after_entry(ctx: SingaporeContext, side: str, hex: str, captured: bool) -> None:
    """Has Japan's entry into a hex wreck any position there, and perhaps take Singapore."""
    if side == JAPAN and hex in ctx.state.positions:
        ctx.state.positions.remove(hex)
    if side == JAPAN and captured:
        ctx.state.captured.setdefault(hex, ctx.state.turn)
        if ctx.wins_by_entering(side, hex):
            _singapore_falls(ctx)


def _singapore_falls(ctx: SingaporeContext) -> None:
    turn, round = ctx.state.turn, ctx.state.round
    points = fall_points(ctx, turn, round)
    if ctx.terms.round_cost:
        ctx.score(JAPAN, events.CITY_TAKEN_IN_ROUND, points, subject=str(round))
        _finish(ctx, events.CITY_FALLS_IN_ROUND, round=round)
    else:
        ctx.score(JAPAN, events.CITY_TAKEN, points, subject=str(turn))
        _finish(ctx, events.CITY_FALLS)


def singapore_holds(ctx: SingaporeContext) -> None:
    ctx.score(COMMONWEALTH, events.CITY_HELD, ctx.terms.holds)
    _finish(ctx, events.CITY_HOLDS)


def _finish(ctx: SingaporeContext, outcome: EventType, **facts: int) -> None:
    points, margins = totals(ENEMY, ctx.scores()), ctx.terms.margins
    low, high = sorted(points.values())
    if margins is None or low == high:
        ctx.finish_on_points(outcome, **facts)
        return
    lead, winner = high - low, max(points, key=points.__getitem__)
    degree = margins.degree(lead)
    ctx.finish(events.with_degree(outcome), winner, degree=degree, high=high, low=low, **facts)
