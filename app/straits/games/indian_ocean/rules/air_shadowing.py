"""Lets a squadron stay with the ships that it has found, in place of flying its arc."""

from collections.abc import Collection

from straits.games.indian_ocean.rules import events, weather
from straits.games.indian_ocean.rules.actions import SetShadowing
from straits.games.indian_ocean.rules.context import OceanContext
from straits.games.indian_ocean.rules.state import AIR
from straits.rules.engine.dice import chance
from straits.rules.engine.errors import IllegalAction
from straits.rules.naval.sides import ENEMY

RULE = "ocean.air-shadowing"


def may_shadow(ctx: OceanContext, squadron: str) -> bool:
    searches = ctx.counter(squadron).kind == AIR and ctx.role(squadron) != "fighter"
    return searches and chance(ctx.tables.search.shadow) > 0


def order_shadowing(ctx: OceanContext, side: str, order: SetShadowing) -> None:
    ctx.require_squadron(side, order.unit)
    if not chance(ctx.tables.search.shadow):
        raise IllegalAction("In this game aircraft do not shadow.", RULE)
    if not may_shadow(ctx, order.unit) or order.value not in ("yes", "no"):
        raise IllegalAction("Fighters and free searches do not shadow. Say yes or no.", RULE)
    ctx.set_status(order.unit, shadows=order.value == "yes")
    if order.value == "no":
        let_go(ctx, order.unit)


def let_go(ctx: OceanContext, squadron: str) -> None:
    if ctx.status(squadron).quarry:
        ctx.set_status(squadron, quarry="", over="")


def take_up(ctx: OceanContext, squadron: str, seen: Collection[str]) -> None:
    """Has a squadron with orders to shadow stay with the finest ship at sea that it has seen."""
    if not ctx.status(squadron).shadows:
        return
    forces, side = ctx.state.forces, ctx.side(squadron)
    afloat = ctx.forces(ENEMY[side], submarines=False)
    if found := [id for id in afloat if forces[id].hex in seen and not forces[id].berthed]:
        quarry = ctx.most_valuable_force(found)
        ctx.set_status(squadron, quarry=ctx.flagship(quarry), over=forces[quarry].hex)
        ctx.log_force_event(events.SHADOWED_BY_AIR, quarry)


def follow(ctx: OceanContext, squadron: str) -> list[str]:
    """Flies a shadower's turn. Returns the hex of its quarry, or nothing if it has lost it."""
    side, origin = ctx.side(squadron), ctx.squadron_hex(squadron)
    hex = ctx.ship_hex(ctx.status(squadron).quarry)
    roll = ctx.roll(side, "air-shadow", squadron, need=ctx.tables.search.shadow)
    in_sight = hex and ctx.board.distance(origin, hex) <= ctx.range(squadron)
    held = bool(roll.hits and in_sight) and hex not in weather.rain(ctx)
    ctx.log_event(
        events.AIR_SHADOW, side, rolls=[roll], audience=side, squadron=squadron, held=held
    )
    let_go(ctx, squadron)
    return [hex] if held else []
