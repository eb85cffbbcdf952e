"""Has each submarine report what enters its hex, and attack it once a turn."""

from straits.games.leyte.rules import attack_table, events, markers
from straits.games.leyte.rules.attack_table import ShotOutcomes
from straits.games.leyte.rules.context import LeyteContext, private
from straits.games.leyte.rules.state import PT
from straits.rules.naval.sides import ENEMY


def torpedo(ctx: LeyteContext, boat: str, target: str) -> ShotOutcomes:
    company = ctx.ships(ctx.force_of(target))
    cover = any(ctx.type(ship) in ("CV", "CVE") and not ctx.damaged(ship) for ship in company)
    bonus = "damaged at sea" if ctx.damaged(target) and not ctx.anchored(target) else ""
    return attack_table.shot(ctx, boat, target, bonus, 1 + (cover and not ctx.night))


def attack_ships(ctx: LeyteContext, side: str) -> None:
    for boat in ctx.real_ships(ctx.forces(side, submarines=True)):
        hex, state = ctx.ship_hex(boat), ctx.state.ships[boat]
        if state.last_engaged == ctx.state.turn or not ctx.surface_forces_at(ENEMY[side], hex):
            continue
        state.last_engaged = ctx.state.turn
        _report(ctx, boat, hex)
        ships = ctx.ships_at(ENEMY[side], hex)
        prey = [s for s in ships if ctx.type(s) != PT and not ctx.force_with(s).berthed]
        if prey and attack_table.weapon(ctx, boat) and ctx.attacks_left(boat) != 0:
            state.shots += 1
            shots = (torpedo(ctx, boat, ship) for ship in prey)
            shot = max(shots, key=lambda shot: attack_table.worth(ctx, shot))
            ctx.log_event(events.SUBMARINE_ATTACK, side, hexes=[hex])
            attack_table.hit(ctx, shot.target, attack_table.roll(ctx, shot, "torpedo", hex))
            if state.steps and ctx.attacks_left(boat) == 0:
                ctx.log_event(events.LAST_TORPEDOES, side, audience=private(side), boat=boat)


def _report(ctx: LeyteContext, boat: str, hex: str) -> None:
    side = ctx.side(boat)
    roll = ctx.roll(side, "report", f"{boat}/{hex}", need=ctx.tables.report_fails[side] + 1)
    ctx.log_event(
        events.SUBMARINE_REPORT, side, hexes=[hex], rolls=[roll], audience=private(side), boat=boat
    )
    if roll.hits:
        markers.spot(ctx, side, hex, "submarine")
