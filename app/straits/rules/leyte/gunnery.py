"""Who may fire at whom in a surface battle, and with what chance."""

from straits.rules.core.sides import ALLIES, ENEMY, JAPAN
from straits.rules.leyte import results
from straits.rules.leyte.gulf import Gulf
from straits.rules.leyte.results import Shot
from straits.rules.leyte.state import CARRIERS, TRANSPORT, Battle

RULE, SCREENING = "leyte.gunfire", "leyte.screening"
SOFT = (*CARRIERS, TRANSPORT)


def surprise(c: Gulf, face: int, waiting: str) -> str:
    """Who has surprise on a face of the die, when `waiting` was in the hex first."""
    table = c.tables.battle
    face += table.shift * {JAPAN: -1, ALLIES: 1}.get(waiting, 0)
    return (
        JAPAN if face <= table.japan_surprises else ALLIES if face >= table.allies_surprise else ""
    )


def afloat(c: Gulf, battle: Battle, side: str) -> list[str]:
    return [ship for ship in battle.ships[side] if c.state.ships[ship].steps]


def line(c: Gulf, battle: Battle, side: str) -> list[str]:
    """When the line is gone, there is no screen."""
    ships = afloat(c, battle, side)
    return [ship for ship in ships if ship not in battle.screened] or ships


def targets(c: Gulf, battle: Battle, firer: str) -> list[str]:
    enemy = ENEMY[c.side(firer)]
    front, breaks_through = line(c, battle, enemy), battle.round > 1 and not c.damaged(firer)
    ships = afloat(c, battle, enemy)
    soft = [ship for ship in ships if c.type(ship) in SOFT or c.has(ship, "troops")]
    return [ship for ship in ships if ship in front or (breaks_through and ship in soft)]


def salvo(c: Gulf, battle: Battle, firer: str, target: str) -> Shot:
    side = c.side(firer)
    reasons = {
        "damaged target": c.damaged(target),
        "very slow target": c.pace(target) == "very slow",
        "fleeing": side in battle.fleeing,
        "in harbour": c.in_harbour(firer) and battle.surprise != ENEMY[side],
        "surprise": battle.surprise == side and battle.round == 1,
    }
    return results.shot(
        c, firer, target, next((why for why, applies in reasons.items() if applies), "")
    )


def best_target(c: Gulf, battle: Battle, firer: str) -> str:
    """It passes over a ship that simultaneous fire has already doomed."""
    doomed = {
        ship
        for ship, result in battle.hits
        if results.steps_lost(c, ship, result) >= c.state.ships[ship].steps
    }
    return max(
        targets(c, battle, firer),
        key=lambda ship: (ship not in doomed, results.worth(c, salvo(c, battle, firer, ship))),
    )


def next_firer(c: Gulf, battle: Battle) -> str | None:
    """With surprise, the sides take turns and the surpriser begins. Otherwise the order is idle."""
    if not all(afloat(c, battle, side) for side in ENEMY):
        return None
    first = battle.surprise or JAPAN
    if battle.surprise and battle.fired:
        first = ENEMY[c.side(battle.fired[-1])]
    ships = (ship for side in (first, ENEMY[first]) for ship in line(c, battle, side))
    return next((s for s in ships if s not in battle.fired and results.weapon(c, s)), None)


def fire(c: Gulf, battle: Battle, firer: str, target: str) -> None:
    battle.fired.append(firer)
    result = results.roll(c, salvo(c, battle, firer, target), c.name(firer), "guns", battle.hex)
    if battle.surprise:
        results.hit(c, target, result)
    elif result != "-":
        battle.hits.append((target, result))
