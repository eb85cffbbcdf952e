"""Decides who may fire at whom in a surface battle, and with what chance."""

from straits.games.leyte.rules import attack_table
from straits.games.leyte.rules.attack_table import ShotOutcomes
from straits.games.leyte.rules.context import LeyteContext
from straits.games.leyte.rules.state import CARRIERS, TRANSPORT, SurfaceBattle
from straits.rules.naval.sides import ALLIES, ENEMY, JAPAN

RULE, SCREENING = "leyte.gunfire", "leyte.screening"
SOFT = (*CARRIERS, TRANSPORT)


def surprise(ctx: LeyteContext, face: int, waiting: str) -> str:
    """Says who has surprise on a face of the die, when `waiting` was in the hex first."""
    table = ctx.tables.battle
    face += table.shift * {JAPAN: -1, ALLIES: 1}.get(waiting, 0)
    if face <= table.japan_surprises:
        return JAPAN
    return ALLIES if face >= table.allies_surprise else ""


def afloat(ctx: LeyteContext, battle: SurfaceBattle, side: str) -> list[str]:
    return [ship for ship in battle.ships[side] if ctx.state.ships[ship].steps]


def line(ctx: LeyteContext, battle: SurfaceBattle, side: str) -> list[str]:
    """Returns the ships in the battle line. When it is gone, the screened ships take its place."""
    ships = afloat(ctx, battle, side)
    return [ship for ship in ships if ship not in battle.screened] or ships


def targets(ctx: LeyteContext, battle: SurfaceBattle, firer: str) -> list[str]:
    enemy = ENEMY[ctx.side(firer)]
    front, breaks_through = line(ctx, battle, enemy), battle.round > 1 and not ctx.damaged(firer)
    ships = afloat(ctx, battle, enemy)
    soft = [ship for ship in ships if ctx.type(ship) in SOFT or ctx.has_trait(ship, "troops")]
    return [ship for ship in ships if ship in front or (breaks_through and ship in soft)]


def salvo(ctx: LeyteContext, battle: SurfaceBattle, firer: str, target: str) -> ShotOutcomes:
    side = ctx.side(firer)
    reasons = {
        "damaged target": ctx.damaged(target),
        "very slow target": ctx.pace(target) == "very slow",
        "fleeing": side in battle.fleeing,
        "in harbour": ctx.force_with(firer).berthed and battle.surprise != ENEMY[side],
        "surprise": battle.surprise == side and battle.round == 1,
    }
    bonus = next((reason for reason, applies in reasons.items() if applies), "")
    return attack_table.shot(ctx, firer, target, bonus)


def steps_after_hits(ctx: LeyteContext, battle: SurfaceBattle, ship: str, *more: str) -> int:
    """Returns the steps that a ship will have when the round's hits, and any more, take effect."""
    return steps_after(ctx.state.ships[ship].steps, [*hits_on(battle, ship), *more])


def hits_on(battle: SurfaceBattle, ship: str) -> list[str]:
    return [result for target, result in battle.hits if target == ship]


def steps_after(steps: int, results: list[str]) -> int:
    """Returns what is left of some steps after simultaneous results, of which D counts first."""
    for result in sorted(results, key=lambda result: result != "D"):
        steps -= attack_table.steps_taken(steps, result)
    return steps


def best_target(ctx: LeyteContext, battle: SurfaceBattle, firer: str) -> str:
    """Picks the target that adds most to the hits that are still to take effect."""
    struck = {target for target, _ in battle.hits}

    def merit(ship: str) -> tuple[bool, float]:
        shot = salvo(ctx, battle, firer, ship)
        if ship not in struck:
            return True, attack_table.worth(ctx, shot)
        left = steps_after_hits(ctx, battle, ship)
        lost = [left - steps_after_hits(ctx, battle, ship, result) for result in shot.results]
        return left > 0, attack_table.step_points(ctx, ship) * sum(lost) / len(lost)

    return max(targets(ctx, battle, firer), key=merit)


def _has_a_shot(ctx: LeyteContext, battle: SurfaceBattle, firer: str) -> bool:
    """Says whether a ship is armed, has yet to fire, and has a target that is not doomed."""
    if firer in battle.fired or not attack_table.weapon(ctx, firer):
        return False
    return any(steps_after_hits(ctx, battle, ship) for ship in targets(ctx, battle, firer))


def next_firer(ctx: LeyteContext, battle: SurfaceBattle) -> str | None:
    """Returns the next ship to fire. With surprise the sides alternate, the surpriser first."""
    if not all(afloat(ctx, battle, side) for side in ENEMY):
        return None
    first = battle.surprise or JAPAN
    if battle.surprise and battle.fired:
        first = ENEMY[ctx.side(battle.fired[-1])]
    ships = (ship for side in (first, ENEMY[first]) for ship in line(ctx, battle, side))
    return next((ship for ship in ships if _has_a_shot(ctx, battle, ship)), None)


def fire(ctx: LeyteContext, battle: SurfaceBattle, firer: str, target: str) -> None:
    battle.fired.append(firer)
    shot = salvo(ctx, battle, firer, target)
    result = attack_table.roll(ctx, shot, "guns", battle.hex, ship=firer)
    if battle.surprise:
        attack_table.hit(ctx, target, result)
    elif result != "-":
        battle.hits.append((target, result))
