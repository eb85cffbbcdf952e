"""Keeps track of what bombers are armed for, and of when they can strike again."""

from straits.games.indian_ocean.rules.actions import Arm
from straits.games.indian_ocean.rules.context import OceanContext
from straits.games.indian_ocean.rules.state import ARMS, BOMBERS, FOR_SHIPS
from straits.rules.engine.errors import IllegalAction

RULE, SORTIES = "ocean.arming", "ocean.sorties"


def may_arm(ctx: OceanContext, squadron: str) -> bool:
    return bool(ctx.tables.air.wrong_arms) and ctx.role(squadron) in BOMBERS


def order_arms(ctx: OceanContext, side: str, order: Arm) -> None:
    ctx.require_squadron(side, order.unit)
    if not ctx.tables.air.wrong_arms:
        raise IllegalAction("In this game bombers need no arming.", RULE)
    if not may_arm(ctx, order.unit) or order.arms not in ARMS:
        raise IllegalAction("Only bombers are armed: say ships or land.", RULE)
    ctx.set_status(order.unit, next_arms=order.arms)


def penalty(ctx: OceanContext, squadron: str, column: str) -> int:
    """Returns how much more a squadron needs to hit, if it is armed for the other target."""
    wrong = (ctx.status(squadron).arms == FOR_SHIPS) == (column == "shore")
    return ctx.tables.air.wrong_arms * wrong


def turns_to_wait(ctx: OceanContext, squadron: str) -> int:
    """Returns the turns until a squadron has been made ready after its last strike."""
    return max(0, ctx.status(squadron).ready_on - ctx.state.turn)


def sorties_left(ctx: OceanContext, squadron: str) -> int | None:
    """Returns the strikes that a squadron's ship can still arm it for, or None for no limit."""
    limit = ctx.tables.air.sorties[ctx.side(squadron)]
    afloat = ctx.state.squadrons[squadron].home in ctx.state.ships
    if limit and afloat and ctx.role(squadron) in BOMBERS:
        return max(0, limit - ctx.status(squadron).sorties)
    return None


def require_readied(ctx: OceanContext, squadron: str) -> None:
    name = ctx.name(squadron)
    if sorties_left(ctx, squadron) == 0:
        raise IllegalAction(f"There are no bombs or torpedoes left for {name}.", SORTIES)
    if turns_to_wait(ctx, squadron):
        turn = ctx.status(squadron).ready_on
        raise IllegalAction(f"{name} cannot strike again until turn {turn}.", SORTIES)


def take_off(ctx: OceanContext, squadron: str) -> None:
    """Counts a strike against a squadron of bombers, whether or not it finds its target."""
    if ctx.role(squadron) in BOMBERS:
        used = ctx.status(squadron).sorties + (sorties_left(ctx, squadron) is not None)
        ready_on = ctx.state.turn + 1 + ctx.tables.air.turnaround
        ctx.set_status(squadron, sorties=used, ready_on=ready_on)


def restock(ctx: OceanContext, ship: str) -> None:
    for squadron in ctx.based_at(ship):
        if ctx.status(squadron).sorties:
            ctx.set_status(squadron, sorties=0)


def on_deck(ctx: OceanContext, ship: str) -> list[str]:
    """Returns the bombers aboard that wait to strike ships, or whose arms are being changed."""

    def exposed(id: str) -> bool:
        status = ctx.status(id)
        waiting = status.arms == FOR_SHIPS and not turns_to_wait(ctx, id)
        return (waiting and sorties_left(ctx, id) != 0) or status.arms != status.next_arms

    aboard = (id for id in ctx.based_at(ship) if ctx.state.squadrons[id].flown != ctx.state.turn)
    return [id for id in aboard if ctx.role(id) in BOMBERS and exposed(id)]


def finish_arming(ctx: OceanContext) -> None:
    for id, status in ctx.state.statuses.items():
        if status.arms != status.next_arms:
            ctx.set_status(id, arms=status.next_arms)
