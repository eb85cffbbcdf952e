"""The rules for choosing targets and bombing them."""

from straits.games.strike.rules import events, options
from straits.games.strike.rules.actions import AimAtTarget
from straits.games.strike.rules.context import StrikeContext
from straits.games.strike.rules.state import BOMB_LEVELS, LOW, TAILING, TARGET, FateCard, Pursuit
from straits.rules.engine.dice import FACES
from straits.rules.engine.errors import IllegalAction

RULE = "strike.bombing"


def need(ctx: StrikeContext, id: str, target: str, altitude: int | None = None) -> int:
    """Returns the fate card that gives a hit, from the element's altitude or from another."""
    height = ctx.state.elements[id].altitude if altitude is None else altitude
    tailed = Pursuit(id, TAILING) in ctx.state.pursuits.values()
    return max(1, untailed_need(ctx, id, target, height) + ctx.tables.bombing.tailed * tailed)


def untailed_need(ctx: StrikeContext, id: str, target: str, altitude: int) -> int:
    kind = ctx.terms.targets[target].kind
    method = ctx.tables.methods[ctx.method(id, ctx.state.elements[id].load)]
    plain: int = getattr(method.need, kind) - ctx.value(id, "skill")
    return ctx.roster[id].needs.get(kind, plain) + method.altitude[altitude]


def result(ctx: StrikeContext, face: int, need: int, balance: int) -> tuple[int, int]:
    """Returns a bomb's level and its damage. If the need is over 6, every bomb misses."""
    level = 0 if need > max(FACES) else max(0, min(face - need + 2, len(BOMB_LEVELS) - 1))
    level = max(0, level - (balance > 0))
    return level, (0, *ctx.tables.bombing.damage)[level] * (2 if balance < 0 else 1)


def expected(ctx: StrikeContext, id: str, target: str, altitude: int | None = None) -> float:
    """Returns the damage that the element can expect to do."""
    needed, balance = need(ctx, id, target, altitude), options.balance(ctx, options.BOMBING)
    damage = sum(result(ctx, face, needed, balance)[1] for face in FACES)
    return ctx.planes(id) * damage / len(FACES)


def assign_aims(ctx: StrikeContext) -> None:
    """Gives each loaded element its first aim: the target where it would add most points."""
    targets = ctx.terms.targets
    left = {id: float(target.strength) for id, target in targets.items()}
    for id in ctx.carrying():
        damage = {target: expected(ctx, id, target) for target in targets}
        worth = {
            at: min(damage[at], max(left[at], damage[at] / 4)) * (t.points + t.prize / t.strength)
            for at, t in targets.items()
        }
        aim = ctx.state.elements[id].aim = max(worth, key=worth.__getitem__)
        left[aim] -= damage[aim]


def aim(ctx: StrikeContext, side: str, order: AimAtTarget) -> None:
    element = ctx.own(side, order.element)
    if not element.load:
        raise IllegalAction(f"{ctx.name(order.element)} has nothing to drop.", RULE)
    if ctx.state.mistaken:
        raise IllegalAction("In a mistaken attack, the targets are drawn by lot.", options.RULE)
    if order.target not in ctx.terms.targets:
        raise IllegalAction(f"There is no target {order.target!r}.", RULE)
    element.aim = order.target


def mistake(ctx: StrikeContext) -> None:
    """Sends each element to a target by lot at the first flak turn, if an ace is face up."""
    options.close(ctx, options.MISTAKE)
    if not options.balance(ctx, options.MISTAKE):
        return
    ctx.state.mistaken, targets = True, list(ctx.terms.targets)
    for id in ctx.carrying():
        target = targets[ctx.roll(ctx.striker, "lot", id, sides=len(targets)).faces[0] - 1]
        ctx.state.elements[id].aim = target
        ctx.log_event(events.MISTAKEN, ctx.striker, units=[id], target=target)


def release(ctx: StrikeContext) -> None:
    """Makes every element over the target drop what it carries."""
    for id in ctx.carrying():
        if (element := ctx.state.elements[id]).zone == TARGET:
            options.close(ctx, options.BOMBING)
            _drop(ctx, id)
            if ctx.method(id, element.load) == "dive":
                for diver in (id, *ctx.pursuers(id)):
                    ctx.state.elements[diver].altitude = LOW
            element.load, element.bombed = "", ctx.planes(id)


def _drop(ctx: StrikeContext, id: str) -> None:
    element = ctx.state.elements[id]
    target, needed = ctx.terms.targets[element.aim], need(ctx, id, element.aim)
    roll = ctx.roll(ctx.striker, "bombs", f"{id}/{element.aim}", ctx.planes(id), need=needed)
    balance = options.balance(ctx, options.BOMBING)
    results = [result(ctx, face, needed, balance) for face in roll.faces]
    for face, (level, _) in zip(roll.faces, results, strict=True):
        ctx.state.fate_cards.append(FateCard("bomb", id, face, BOMB_LEVELS[level]))
    ctx.log_event(
        events.BOMBED,
        ctx.striker,
        units=[id],
        rolls=[roll],
        target=element.aim,
        method=ctx.method(id, element.load),
        levels=tuple(level for level, _ in results),
    )
    if points := ctx.terms.attack_points:
        ctx.score(ctx.striker, events.ATTACKS, points * len(results), len(results))
    before = ctx.state.damage.get(element.aim, 0)
    if not (damage := min(sum(damage for _, damage in results), target.strength - before)):
        return
    ctx.state.damage[element.aim] = before + damage
    destroyed = before + damage == target.strength
    ctx.log_event(
        events.TARGET_DAMAGED, ctx.defender, target=element.aim, damage=damage, destroyed=destroyed
    )
    ctx.score(ctx.striker, events.DAMAGE, damage * target.points, damage, subject=target.name)
    if destroyed:
        reason = events.WRECKED if target.kind == "shore" else events.SUNK
        ctx.score(ctx.striker, reason, target.prize, subject=target.name)
