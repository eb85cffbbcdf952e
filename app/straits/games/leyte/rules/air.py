"""Runs scouting and air attacks. Allied carriers launch by choice, and the rest by orders."""

from collections.abc import Iterator
from itertools import takewhile

from straits.games.leyte.rules import attack_table, events, markers
from straits.games.leyte.rules.actions import LaunchStrike
from straits.games.leyte.rules.attack_table import ShotOutcomes
from straits.games.leyte.rules.context import LeyteContext, private
from straits.games.leyte.rules.state import AIRFIELD, CARRIERS, PT, TRANSPORT, Raid
from straits.rules.engine.errors import IllegalAction
from straits.rules.engine.words import counted
from straits.rules.naval.context import FLIGHT
from straits.rules.naval.sides import ALLIES, ENEMY, JAPAN

RULE, RANGE, SCOUTING = "leyte.air-attack", "leyte.air-range", "leyte.scouting"
SORTIES, AIRFIELDS = "leyte.sorties", "leyte.airfields"
_DETAILS = "fire", "loss", "score", FLIGHT.kind
_PREFERRED = {"carriers": CARRIERS, "transports": (TRANSPORT,)}


def reach(ctx: LeyteContext, unit: str) -> int:
    return ctx.range(unit) + ctx.tables.air.extended


def is_ashore(ctx: LeyteContext, unit: str) -> bool:
    return ctx.state.squadrons[unit].home not in ctx.state.ships


def ready(ctx: LeyteContext, side: str, ashore: bool) -> list[str]:
    """Returns the units that can fly: from sound decks each day impulse, or ashore once a day."""
    units = ctx.state.squadrons
    return [
        id
        for id in ctx.squadrons(side)
        if is_ashore(ctx, id) == ashore and id not in ctx.state.launched
        if attack_table.weapon(ctx, id)
        if (units[id].flown != ctx.state.turn if ashore else not ctx.damaged(units[id].home))
    ]


def armed(ctx: LeyteContext, side: str) -> list[str]:
    """Returns the carrier air that is ready and has a sortie left. The rest can only scout."""
    return [unit for unit in ready(ctx, side, ashore=False) if ctx.sorties_left(unit) != 0]


def _bombs(ctx: LeyteContext, raid: Raid, ships: list[str]) -> Iterator[ShotOutcomes]:
    """Yields a raid's shot at each of some ships in its hex."""
    factors: dict[str, int] = {}
    anchored: dict[str, bool] = {}
    for ship in ships:
        if (force := ctx.force_of(ship)) not in factors:
            is_allied = ctx.side(ship) == ALLIES
            company = ctx.ships_at(ALLIES, raid.hex) if is_allied else ctx.ships(force)
            carriers = sum(ctx.type(each) in ("CV", "CVE") for each in company)
            factors[force], anchored[force] = 1 + carriers + _far(ctx, raid), ctx.anchored(ship)
        pace = ctx.pace(ship)
        bonus = pace if pace in ("damaged", "very slow") else "anchored" * anchored[force]
        yield attack_table.shot(ctx, raid.unit, ship, bonus, factors[force])


def _far(ctx: LeyteContext, raid: Raid) -> int:
    """Returns the defence factors that a raid's range gives its target."""
    return ctx.tables.air.extended_factors * (raid.distance > ctx.range(raid.unit))


def best_bombs(ctx: LeyteContext, raid: Raid) -> ShotOutcomes | None:
    """Returns the shot at the best ship of the kind that a raid is after, or else of any kind."""
    if raid.aim == AIRFIELD:
        alert = ctx.tables.air.alert_factors * (raid.hex in ctx.state.alerted)
        return attack_table.shot(ctx, raid.unit, AIRFIELD, factors=1 + alert + _far(ctx, raid))
    enemy = ENEMY[ctx.side(raid.unit)]
    ships = [ship for ship in ctx.ships_at(enemy, raid.hex) if ctx.type(ship) != PT]
    wanted = [ship for ship in ships if ctx.type(ship) in _PREFERRED.get(raid.aim, (raid.aim,))]
    shots = _bombs(ctx, raid, wanted or ships)
    return max(shots, key=lambda shot: attack_table.worth(ctx, shot), default=None)


def detect(ctx: LeyteContext, side: str, hex: str, distance: int) -> bool:
    """Says whether the side has found, or now finds, the enemy in a hex."""
    if hex in ctx.state.found.get(side, ()):
        return True
    table = ctx.tables.air.detection
    need = table[min(distance, len(table)) - 1] if distance else 1
    roll = ctx.roll(side, "scout", hex, need=need)
    ctx.log_event(events.SCOUTED, side, hexes=[hex], rolls=[roll], audience=private(side))
    if roll.hits:
        markers.spot(ctx, side, hex, "aircraft")
    return hex in ctx.state.found.get(side, ())


def _distance(ctx: LeyteContext, unit: str, hex: str) -> int:
    return ctx.board.distance(ctx.squadron_hex(unit), hex)


def _in_reach(ctx: LeyteContext, unit: str) -> dict[str, int]:
    """Returns the hexes with enemy ships or markers that a unit can reach, and how far each is."""
    here, most = ctx.squadron_hex(unit), reach(ctx, unit)
    hexes = {ctx.state.forces[id].hex for id in ctx.forces(ENEMY[ctx.side(unit)], submarines=False)}
    return {hex: far for hex in sorted(hexes) if (far := ctx.board.distance(here, hex)) <= most}


def scout(ctx: LeyteContext, side: str) -> None:
    """Rolls once for each hex, from the nearest carrier with aircraft."""
    nearest: dict[str, int] = {}
    units = ready(ctx, side, ashore=False)
    for unit in {(ctx.squadron_hex(unit), ctx.range(unit)): unit for unit in units}.values():
        for hex, far in _in_reach(ctx, unit).items():
            nearest[hex] = min(far, nearest.get(hex, far))
    for hex in sorted(nearest):
        detect(ctx, side, hex, nearest[hex])


def aims(ctx: LeyteContext, hex: str) -> list[str]:
    """Returns what the Allies know there is to attack in a hex."""
    known = (k for k in ctx.contacts(ALLIES) if ctx.state.shown.get(int(k.name)) == hex)
    types = [type for k in known for type in k.types if hex in ctx.state.found.get(ALLIES, ())]
    if hex in ctx.airfields and ctx.owns(JAPAN, hex):
        types.append(AIRFIELD)
    return list(dict.fromkeys(types))


def offers(ctx: LeyteContext) -> Iterator[LaunchStrike]:
    """Yields strikes at each target: by all the units that can reach it, and by each alone."""
    units = {id: (ctx.squadron_hex(id), reach(ctx, id)) for id in armed(ctx, ALLIES)}
    for hex in dict.fromkeys([*ctx.state.found.get(ALLIES, ()), *ctx.airfields]):
        able = tuple(id for id, (at, most) in units.items() if ctx.board.distance(at, hex) <= most)
        for aim in aims(ctx, hex) if able else ():
            groups = dict.fromkeys([able, *((unit,) for unit in able)])
            yield from (LaunchStrike(hex, group, aim) for group in groups)


def plan(ctx: LeyteContext, strike: LaunchStrike) -> list[Raid]:
    ctx.require_hex(strike.hex)
    if not strike.units or len(set(strike.units)) < len(strike.units):
        raise IllegalAction("Name one air unit or more, each once.", RULE)
    if strike.aim not in aims(ctx, strike.hex):
        reason = f"You have found no {strike.aim} at {ctx.board.name(strike.hex)}."
        raise IllegalAction(reason, SCOUTING)
    raids, able = [], ready(ctx, ALLIES, ashore=False)
    for unit in strike.units:
        ctx.require_squadron(ALLIES, unit)
        if unit not in able:
            raise IllegalAction(f"{ctx.name(unit)} must be ready on an undamaged carrier.", RULE)
        if ctx.sorties_left(unit) == 0:
            raise IllegalAction(f"There are no sorties left for {ctx.name(unit)}.", SORTIES)
        if (far := _distance(ctx, unit, strike.hex)) > (most := reach(ctx, unit)):
            hexes = counted(most, "hex", "hexes")
            raise IllegalAction(f"{ctx.name(unit)} can reach {hexes}, not {far}.", RANGE)
        raids.append(Raid(unit, strike.hex, strike.aim, far))
    return raids


def launch(ctx: LeyteContext, raid: Raid) -> None:
    ctx.state.raids.append(raid)
    ctx.state.launched.append(raid.unit)
    ctx.state.squadrons[raid.unit].flown = ctx.state.turn
    ctx.state.sorties[raid.unit] = ctx.state.sorties.get(raid.unit, 0) + 1
    if ctx.sorties_left(raid.unit) == 0:
        side = ctx.side(raid.unit)
        ctx.log_event(events.LAST_SORTIE, side, audience=private(side), air=raid.unit)


def alert_airfields(ctx: LeyteContext, raids: list[Raid]) -> None:
    """Puts on alert the airfields that an impulse's raids have attacked."""
    for raid in raids if ctx.tables.air.alert_factors else ():
        if raid.aim == AIRFIELD and raid.hex not in ctx.state.alerted:
            ctx.state.alerted.append(raid.hex)
            ctx.log_event(events.AIRFIELD_ALERTED, JAPAN, hexes=[raid.hex])


def _by_orders(ctx: LeyteContext, unit: str, hexes: dict[str, int]) -> Raid | None:
    """Returns the attack that a unit's standing order picks: its own kind of target, or none."""
    aim = ctx.state.squadrons[unit].target or "best"
    choices = {}
    for hex, far in hexes.items() if aim != "nothing" else ():
        shot = best_bombs(ctx, raid := Raid(unit, hex, aim, far))
        if shot and (aim == "best" or ctx.type(shot.target) in _PREFERRED[aim]):
            # Certain loss halves a target's worth, and distance only breaks ties.
            choices[raid] = attack_table.worth(ctx, shot) * (1 - sum(shot.fatal) / 12) - far / 100
    return max(choices, key=choices.__getitem__, default=None)


def launch_by_orders(ctx: LeyteContext) -> None:
    found = ctx.state.found.get(JAPAN, ())
    for unit in armed(ctx, JAPAN):
        hexes = {hex: far for hex, far in _in_reach(ctx, unit).items() if hex in found}
        if raid := _by_orders(ctx, unit, hexes):
            launch(ctx, raid)


def fly_from_land(ctx: LeyteContext, side: str) -> None:
    """Flies land air. The Allies' cannot know what a marker holds, so it picks the nearest."""
    for unit in ready(ctx, side, ashore=True):
        hexes = _in_reach(ctx, unit)
        nearest = (Raid(unit, h, "best", hexes[h]) for h in sorted(hexes, key=hexes.__getitem__))
        if raid := _by_orders(ctx, unit, hexes) if side == JAPAN else next(nearest, None):
            ctx.state.squadrons[unit].flown = ctx.state.turn
            if detect(ctx, side, raid.hex, raid.distance):
                attack(ctx, raid)


def _log_flight(ctx: LeyteContext, raid: Raid) -> None:
    """Logs where an attack comes from, once an impulse for all that fly the same way."""
    side, hexes = ctx.side(raid.unit), (ctx.squadron_hex(raid.unit), raid.hex)
    impulse = takewhile(lambda event: event.kind != events.IMPULSE.kind, reversed(ctx.log))
    logged = any((e.kind, e.side, e.hexes) == (FLIGHT.kind, side, hexes) for e in impulse)
    if hexes[0] not in ("", raid.hex) and not logged:
        ctx.log_event(FLIGHT, side, hexes=hexes, audience=private(side))


def attack(ctx: LeyteContext, raid: Raid) -> None:
    side, unit = ctx.side(raid.unit), raid.unit
    if not ctx.state.squadrons[unit].steps:
        return
    _log_flight(ctx, raid)
    if (shot := best_bombs(ctx, raid)) is None:
        ctx.log_event(events.NO_TARGET, side, hexes=[raid.hex], audience=private(side), air=unit)
        return
    # Attacks that follow one another in a hex share a heading. Version 1 events have no type.
    public = (e for e in reversed(ctx.log) if e.kind not in _DETAILS and not e.audience)
    last = next(((e.kind, e.rule, e.side, e.hexes) for e in public), None)
    if last != (events.AIR_ATTACK.kind, RULE, side, (raid.hex,)):
        ctx.log_event(events.AIR_ATTACK, side, hexes=[raid.hex])
    result = attack_table.roll(ctx, shot, "bombs", raid.hex, aircraft=ctx.counter(raid.unit).label)
    if shot.target != AIRFIELD:
        attack_table.hit(ctx, shot.target, result)
    elif result == "G":
        if parked := ctx.based_at(raid.hex):
            attack_table.destroy_air(ctx, parked[0], "ground")
        else:
            ctx.log_event(events.AIRFIELD_EMPTY, JAPAN, hexes=[raid.hex])
