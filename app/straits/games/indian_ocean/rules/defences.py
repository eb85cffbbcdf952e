"""Has fighters turn on shadowing aircraft, and bases on the bombers that attack them."""

from collections.abc import Iterable

from straits.games.indian_ocean.rules import bombing, damage, events
from straits.games.indian_ocean.rules.context import OceanContext
from straits.games.indian_ocean.rules.missions import patrol, raid_squadrons
from straits.games.indian_ocean.rules.state import Raid
from straits.rules.naval.sides import ENEMY


def attack_shadowers(ctx: OceanContext, shadowers: Iterable[str]) -> None:
    """Rolls a die at each of these squadrons that is still with ships that have a patrol."""
    for id in shadowers:
        enemy, hex = ENEMY[ctx.side(id)], ctx.status(id).over
        if hex and patrol(ctx, enemy, hex):
            roll = ctx.roll(enemy, "intercept", id, need=ctx.tables.search.intercept)
            ctx.state.alarm = True
            label = ctx.counter(id).label
            ctx.log_event(events.INTERCEPTION, enemy, hexes=[hex], rolls=[roll], aircraft=label)
            damage.lose_steps(ctx, [id] * roll.hits, "fighters", [hex])


def base_dice(ctx: OceanContext, hex: str) -> int:
    """Returns the dice of a base's own defence, which grows with each turn that it is raided."""
    earlier = sum(turn < ctx.state.turn for turn in ctx.state.raided.get(hex, ()))
    return ctx.bases[hex].defence + ctx.tables.air.alert * earlier


def defend_base(ctx: OceanContext, raid: Raid) -> None:
    if not bombing.at_a_base(ctx, raid):
        return
    enemy, turns = ENEMY[raid.side], ctx.state.raided.setdefault(raid.hex, [])
    if ctx.state.turn not in turns:
        turns.append(ctx.state.turn)
    if dice := base_dice(ctx, raid.hex):
        roll = ctx.roll(enemy, "base-defence", raid.hex, dice, need=ctx.tables.air.base_defence)
        ctx.log_event(events.BASE_DEFENCE, enemy, rolls=[roll])
        damage.shoot_down(ctx, raid_squadrons(ctx, raid).bombers, roll.hits, "base")
