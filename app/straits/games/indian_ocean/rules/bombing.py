"""Resolves the end of an air strike: the anti-aircraft fire, and then the bombs."""

from collections.abc import Sequence
from itertools import cycle
from math import ceil

from straits.games.indian_ocean.rules import arming, damage, events
from straits.games.indian_ocean.rules.context import OceanContext
from straits.games.indian_ocean.rules.missions import patrol, raid_squadrons
from straits.games.indian_ocean.rules.state import AIR, DESTROYER, FLOTILLA, SHIP_CLASSES, Raid
from straits.rules.engine.dice import chance
from straits.rules.naval.sides import ALLIES, ENEMY


def need(ctx: OceanContext, squadron: str, column: str) -> int:
    table = ctx.tables.air
    plain: int = getattr(table.attack[ctx.role(squadron)], column)
    skill = ctx.counter(squadron).values.get("skill", 0)
    penalty = arming.penalty(ctx, squadron, column)
    return max(1, plain + penalty - skill - table.night_attack * ctx.night)


def column(ctx: OceanContext, ship: str) -> str:
    return ctx.tables.surface.columns[ctx.type(ship)]


def first_harmed(ctx: OceanContext, squadron: str, ships: Sequence[str]) -> str | None:
    """Returns the first of some ships that a squadron can harm."""
    return next((ship for ship in ships if need(ctx, squadron, column(ctx, ship)) <= 6), None)


def _singled_out(ctx: OceanContext, raid: Raid, ships: Sequence[str]) -> list[str]:
    return ctx.by_worth(ship for ship in ships if ctx.type(ship) in SHIP_CLASSES[raid.first])


def in_order_of_attack(ctx: OceanContext, raid: Raid, ships: Sequence[str]) -> list[str]:
    """Sorts ships with the class that a raid attacks first, and otherwise by their worth."""
    return list(dict.fromkeys([*_singled_out(ctx, raid, ships), *ctx.by_worth(ships)]))


def ships_shared_out(ctx: OceanContext, raid: Raid, ships: Sequence[str], most: int) -> list[str]:
    """Returns the ships that a raid's squadrons divide among themselves."""
    return (_singled_out(ctx, raid, ships) or ctx.by_worth(ships))[:most]


def ships_attacked(ctx: OceanContext, raid: Raid) -> list[str]:
    """Returns the ships of the force that a raid picks. All ships in port count as one force."""
    forces = ctx.surface_forces_at(ENEMY[raid.side], raid.hex)
    berthed = [id for id in forces if ctx.state.forces[id].berthed]
    if raid.aim == "ships" and forces:
        present = [ship for id in forces for ship in ctx.ships(id)]
        best = ctx.force_of(in_order_of_attack(ctx, raid, present)[0])
        berthed = berthed if best in berthed else [best]
    return [ship for id in berthed for ship in ctx.ships(id)]


def at_a_base(ctx: OceanContext, raid: Raid) -> bool:
    """Says whether a raid attacks a base or the ships berthed there, and not ships at sea."""
    forces = (ctx.force_with(ship) for ship in ships_attacked(ctx, raid))
    return ctx.owns(ENEMY[raid.side], raid.hex) and all(force.berthed for force in forces)


def flak_factors(ctx: OceanContext, raid: Raid) -> int:
    port = raid.hex in ctx.ports and at_a_base(ctx, raid)
    return flak_of_ships(ctx, ships_attacked(ctx, raid), port=port)


def shore_target(ctx: OceanContext, raid: Raid) -> str:
    """Returns "port" or "airfield". A strike on ships that finds none bombs the port."""
    return "airfield" if raid.aim == "airfield" or raid.hex not in ctx.ports else "port"


def bombers_arrive(ctx: OceanContext, raid: Raid, steps: int) -> None:
    """Does what follows from so many steps of bombers being overhead, whatever they hit."""
    ctx.mark_engaged(ships_attacked(ctx, raid))
    if raid.side == ALLIES and at_a_base(ctx, raid) and ctx.data.options[damage.HOUSE_POINTS]:
        ctx.score(ALLIES, events.BOMBING_POINTS, steps * ctx.tables.points.bombing, steps)


def attack(ctx: OceanContext, raid: Raid) -> None:
    enemy, ships = ENEMY[raid.side], ships_attacked(ctx, raid)
    if (factors := flak_factors(ctx, raid)) and raid_squadrons(ctx, raid).bombers:
        roll = ctx.roll(enemy, "flak", raid.hex, factors, need=ctx.tables.flak.need)
        ctx.log_event(events.FLAK, enemy, rolls=[roll])
        damage.shoot_down(ctx, raid_squadrons(ctx, raid).bombers, roll.hits, "flak")
    bombers = raid_squadrons(ctx, raid).bombers
    bombers_arrive(ctx, raid, ctx.steps(bombers))
    if raid.aim == "ships" and ships:
        _bomb_ships(ctx, raid, bombers, ships)
    elif bombers and ctx.owns(enemy, raid.hex):
        target = shore_target(ctx, raid)
        hit_shore(ctx, raid, sum(_bomb(ctx, id, raid.hex, "shore", target) for id in bombers))


def _bomb(ctx: OceanContext, squadron: str, hex: str, column: str, target: str) -> int:
    side = ctx.side(squadron)
    dice, needed = ctx.steps([squadron]), need(ctx, squadron, column)
    roll = ctx.roll(side, "bombs", f"{squadron}/{hex}/{column}", dice, need=needed)
    type = events.SHORE_BOMBED if column == "shore" else events.SHIP_BOMBED
    ctx.log_event(type, side, rolls=[roll], aircraft=ctx.counter(squadron).label, target=target)
    return roll.hits


def _bomb_ships(ctx: OceanContext, raid: Raid, bombers: list[str], ships: list[str]) -> None:
    """Shares the most valuable ships out, two squadrons or so to each, and then bombs them."""
    ships = in_order_of_attack(ctx, raid, ships)
    shares = ships_shared_out(ctx, raid, ships, (len(bombers) + 1) // 2)
    hits = dict.fromkeys(ships, 0)
    for squadron, share in zip(bombers, cycle(shares)):
        if ship := first_harmed(ctx, squadron, (share, *ships)):
            hits[ship] += _bomb(ctx, squadron, raid.hex, column(ctx, ship), ship)
        else:
            ctx.log_event(events.CANNOT_HARM, raid.side, aircraft=ctx.counter(squadron).label)
    for ship, count in hits.items():
        hit_from_the_air(ctx, ship, count, raid.hex)


def hit_from_the_air(ctx: OceanContext, ship: str, hits: int, hex: str) -> None:
    """Applies a strike's hits to a ship, and one more if its bombers catch fire on deck."""
    need, survives = ctx.tables.air.deck_fire, 0 < hits < ctx.state.ships[ship].steps
    if (
        survives
        and chance(need)
        and not ctx.damaged(ship)
        and (caught := arming.on_deck(ctx, ship))
    ):
        roll = ctx.roll(ctx.side(ship), "deck-fire", ship, len(caught), need=need)
        burns = roll.hits > 0
        ctx.log_event(events.CAUGHT_ON_DECK, ctx.side(ship), rolls=[roll], ship=ship, burns=burns)
        hits += burns
    damage.hit_ship(ctx, ship, hits, hex)


def hit_shore(ctx: OceanContext, raid: Raid, hits: int) -> None:
    enemy, hex = ENEMY[raid.side], raid.hex
    if shore_target(ctx, raid) == "airfield":
        aloft = {*patrol(ctx, enemy, hex), *(id for other in ctx.state.raids for id in other.units)}
        parked = [id for id in ctx.based_at(hex) if id not in aloft and ctx.counter(id).kind == AIR]
        damage.shoot_down(ctx, parked, hits, "ground")
        if hits and not parked:
            ctx.log_event(events.AIRFIELD_EMPTY, enemy, hexes=[hex])
        return
    before, worth = ctx.state.port_hits.get(hex, 0), ctx.bases[hex].worth
    hits = min(hits, worth - before)
    ctx.state.port_hits[hex] = before + hits
    ctx.add_deeds(raid.side, "port-hits", hits)
    ctx.log_event(events.PORT_HIT, enemy, hexes=[hex], hits=hits, total=before + hits, worth=worth)
    ctx.score(raid.side, events.PORT_POINTS, hits * ctx.tables.points.port_hit, hits)


def flak_quarters(ctx: OceanContext, ship: str) -> int:
    """Returns one counter's anti-aircraft strength, in quarters of a factor."""
    table, type = ctx.tables.flak, ctx.type(ship)
    fixed = {FLOTILLA: table.flotilla, DESTROYER: table.detached}
    return fixed.get(type, table.quarters.get(type, 0) * ctx.state.ships[ship].steps)


def flak_of_ships(ctx: OceanContext, ships: Sequence[str], port: bool = False) -> int:
    """Gives the factors of ships at sea, or of a port with these ships in it.

    Detached destroyers add nothing to other ships, but no ship's company makes them worth less.
    """
    detached = sum(flak_quarters(ctx, ship) for ship in ships if ctx.type(ship) == DESTROYER)
    others = sum(flak_quarters(ctx, ship) for ship in ships if ctx.type(ship) != DESTROYER)
    total = max(detached, others)
    return ceil((ctx.tables.flak.port + total / 2 if port else total) / 4)
