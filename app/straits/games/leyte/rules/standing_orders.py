"""Answers by standing order the questions of a surface battle."""

from collections.abc import Iterable
from math import fsum
from typing import Any

from straits.games.leyte.rules import attack_table, battle, gunnery
from straits.games.leyte.rules.actions import FightOn, FireAll, LetEnemyGo, Pursue, Withdraw
from straits.games.leyte.rules.context import LeyteContext
from straits.games.leyte.rules.state import TRANSPORT
from straits.rules.engine.context import Decision
from straits.rules.engine.standing_orders import (
    ASK,
    GivenOrders,
    OrderChoice,
    StandingAnswer,
    StandingOrder,
)
from straits.rules.naval.sides import ENEMY, JAPAN

_ODDS = 1.5
"""One side is much stronger, or the other outgunned, with more than so many times the guns."""
_IF_MUCH_STRONGER = OrderChoice(
    "much-stronger",
    "If much stronger",
    "It needs more than half as many guns again as the enemy, but never leaves transports.",
)
_UNLESS_OUTGUNNED = OrderChoice(
    "unless-outgunned",
    "Unless outgunned",
    "It withdraws from more than half as many guns again, but never leaves transports.",
)
_FIGHT = OrderChoice("fight", "Always", "It fights every round.", "Fight on")
_WITHDRAW = OrderChoice("withdraw", "Never", "It withdraws at once.", "Withdraw")
STAND = StandingOrder(
    "stand", "Fight on", (_IF_MUCH_STRONGER, _UNLESS_OUTGUNNED, _FIGHT, _WITHDRAW, ASK)
)

_AT_WILL = OrderChoice("at-will", "Fire at will", "Each ship takes her best shot.")
FIRE = StandingOrder("fire", "Targets", (_AT_WILL, ASK))

_IF_STRONGER = OrderChoice(
    "if-stronger", "If stronger", "It pursues with more guns than those that it can catch."
)
_PURSUE = OrderChoice("always", "Always", "It pursues whatever it can catch.")
_LET_GO = OrderChoice("never", "Never", "It lets the enemy go.")
PURSUIT = StandingOrder("pursue", "Pursue", (_IF_STRONGER, _PURSUE, _LET_GO, ASK))


def standing_orders(ctx: LeyteContext, side: str) -> list[StandingOrder]:
    forces = tuple(id for id in ctx.forces(side, submarines=False) if ctx.real_ships([id]))
    # Japan's ships score by coming up, and the Allies' by standing in their way.
    usual = _IF_MUCH_STRONGER if side == JAPAN else _UNLESS_OUTGUNNED
    stand = STAND._replace(choices=tuple(dict.fromkeys((usual, *STAND.choices))))
    return [order._replace(units=forces) for order in (stand, FIRE, PURSUIT)]


def standing_answer(
    ctx: LeyteContext, question: Decision[Any], given: GivenOrders
) -> StandingAnswer | None:
    if (fight := ctx.state.battle) is None:
        return None
    side = question.side
    forces = ctx.surface_forces_at(side, fight.hex)
    match question:
        case battle.FightOrWithdrawDecision() if (choice := STAND.choice(given, forces)) != ASK:
            if _fights_on(ctx, side, choice):
                return StandingAnswer(FightOn(), "fight on")
            return StandingAnswer(Withdraw(), "withdraw")
        case battle.TargetDecision() if FIRE.choice(given, forces) != ASK:
            return StandingAnswer(FireAll(), "fire at will")
        case battle.PursuitDecision() if (choice := PURSUIT.choice(given, forces)) != ASK:
            hunters, caught = (_guns(ctx, ships) for ships in battle.chase(ctx, fight))
            if choice == _PURSUE or (choice == _IF_STRONGER and hunters > caught):
                return StandingAnswer(Pursue(), "pursue")
            return StandingAnswer(LetEnemyGo(), "let them go")
    return None


def _fights_on(ctx: LeyteContext, side: str, choice: OrderChoice) -> bool:
    if choice in (_FIGHT, _WITHDRAW):
        return choice == _FIGHT
    fight = battle.current(ctx)
    ships = [gunnery.afloat(ctx, fight, each) for each in (side, ENEMY[side])]
    if ENEMY[side] in fight.fleeing or TRANSPORT in map(ctx.type, ships[0]):
        return True
    ours, theirs = (_guns(ctx, each) for each in ships)
    return ours > _ODDS * theirs if choice == _IF_MUCH_STRONGER else theirs <= _ODDS * ours


def _guns(ctx: LeyteContext, ships: Iterable[str]) -> float:
    """Returns the steps that some ships would take from sound battleships in a round."""
    weapons = filter(None, (attack_table.weapon(ctx, ship) for ship in ships))
    lines = (ctx.tables.weapons[weapon].battleship for weapon in weapons)
    results = (attack_table.results_by_face(line, bonus=False) for line in lines)
    return fsum(attack_table.mean_steps_taken(2, each) for each in results)
