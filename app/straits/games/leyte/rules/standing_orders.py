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
from straits.rules.naval.sides import ENEMY

_OUTGUNNED = 1.5
"""How many times our guns the enemy's must be, for the usual order to withdraw."""
_UNLESS_OUTGUNNED = OrderChoice(
    "unless-outgunned",
    "Unless outgunned",
    "It withdraws from half as many guns again as its own, but never leaves transports.",
)
_FIGHT = OrderChoice("fight", "Always", "It fights every round.", "Fight on")
_WITHDRAW = OrderChoice("withdraw", "Never", "It withdraws at once.", "Withdraw")
STAND = StandingOrder("stand", "Fight on", (_UNLESS_OUTGUNNED, _FIGHT, _WITHDRAW, ASK))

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
    return [order._replace(units=forces) for order in (STAND, FIRE, PURSUIT)]


def standing_answer(
    ctx: LeyteContext, question: Decision[Any], given: GivenOrders
) -> StandingAnswer | None:
    if (fight := ctx.state.battle) is None:
        return None
    side = question.side
    forces = ctx.surface_forces_at(side, fight.hex)
    match question:
        case battle.FightOrWithdrawDecision() if (choice := STAND.choice(given, forces)) != ASK:
            ours, theirs = (gunnery.afloat(ctx, fight, each) for each in (side, ENEMY[side]))
            stays = ENEMY[side] in fight.fleeing or TRANSPORT in map(ctx.type, ours)
            outgunned = not stays and _guns(ctx, theirs) > _OUTGUNNED * _guns(ctx, ours)
            if choice == _WITHDRAW or (choice == _UNLESS_OUTGUNNED and outgunned):
                return StandingAnswer(Withdraw(), "withdraw")
            return StandingAnswer(FightOn(), "fight on")
        case battle.TargetDecision() if FIRE.choice(given, forces) != ASK:
            return StandingAnswer(FireAll(), "fire at will")
        case battle.PursuitDecision() if (choice := PURSUIT.choice(given, forces)) != ASK:
            hunters, caught = (_guns(ctx, ships) for ships in battle.chase(ctx, fight))
            if choice == _PURSUE or (choice == _IF_STRONGER and hunters > caught):
                return StandingAnswer(Pursue(), "pursue")
            return StandingAnswer(LetEnemyGo(), "let them go")
    return None


def _guns(ctx: LeyteContext, ships: Iterable[str]) -> float:
    """Returns the steps that some ships would take from sound battleships in a round."""
    weapons = filter(None, (attack_table.weapon(ctx, ship) for ship in ships))
    lines = (ctx.tables.weapons[weapon].battleship for weapon in weapons)
    results = (attack_table.results_by_face(line, bonus=False) for line in lines)
    return fsum(attack_table.mean_steps_taken(2, each) for each in results)
