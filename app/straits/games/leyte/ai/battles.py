"""Decides whether to fight on, withdraw or pursue in a surface battle."""

from straits.ai.player import Advice
from straits.games.leyte.ai.fleets import strength_of, total
from straits.games.leyte.ai.plans import Plan
from straits.games.leyte.rules import battle, gunnery
from straits.games.leyte.rules.actions import FightOn, LetEnemyGo, Pursue, Withdraw
from straits.games.leyte.rules.context import LeyteContext
from straits.games.leyte.rules.state import TRANSPORT
from straits.rules.naval.sides import ENEMY


def _rating(ctx: LeyteContext, ships: list[str]) -> float:
    return total(strength_of(ctx, ship) for ship in ships).rating


def fight_or_withdraw(ctx: LeyteContext, side: str, plan: Plan) -> Advice:
    fight = battle.current(ctx)
    ours, theirs = (gunnery.afloat(ctx, fight, each) for each in (side, ENEMY[side]))
    if any(ctx.type(ship) == TRANSPORT for ship in ours):
        return Advice(FightOn(), "The transports would lose their anchorage if we left.")
    if ENEMY[side] in fight.fleeing:
        return Advice(FightOn(), "The enemy is leaving the hex to us.")
    if _rating(ctx, ours) < plan.fighting_odds * _rating(ctx, theirs):
        return Advice(Withdraw(), "The odds are too poor to stay.")
    return Advice(FightOn(), "We have guns enough to stay.")


def pursue_or_not(ctx: LeyteContext) -> Advice:
    hunters, caught = battle.chase(ctx, battle.current(ctx))
    # Ships that flee fire with a bonus.
    if _rating(ctx, hunters) > 1.3 * _rating(ctx, caught):
        return Advice(Pursue(), "Our ships that can pursue outgun those that they can catch.")
    return Advice(LetEnemyGo(), "Our ships that can catch them are too few.")
