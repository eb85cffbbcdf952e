"""Chooses this turn's air strikes, by the points that each can expect."""

from collections.abc import Iterator
from math import ceil, fsum
from typing import NamedTuple

from msgspec.structs import replace

from straits.ai.player import Advice
from straits.games.indian_ocean.ai.context import OceanAiContext, steps
from straits.games.indian_ocean.ai.order_of_battle import steps_with
from straits.games.indian_ocean.ai.squadrons import reserve
from straits.games.indian_ocean.rules.actions import LaunchStrike, SetPatrol
from straits.games.indian_ocean.rules.missions import direct_strike
from straits.games.indian_ocean.rules.state import (
    BOMBERS,
    CAPITAL_SHIPS,
    CARRIERS,
    FINEST,
    FOR_SHIPS,
    SHIP_CLASSES,
)
from straits.games.indian_ocean.rules.views import SquadronView, home_patrol
from straits.rules.engine.dice import chance
from straits.rules.engine.words import counted
from straits.rules.naval import contact_reports
from straits.rules.naval.sides import ALLIES
from straits.rules.naval.state import SUBMARINE

_WORTH_FLYING = 0.3
_SORTIE = 0.2
"""The points that a step must expect, while it has fewer sorties than days to fly them."""
_PORT_STRIKE_FORGONE = 0.35
"""The points that a step could expect from a port, if it were not sent elsewhere."""
_PORT_NEAR = 9
_STEPS_A_SHIP = 1.4
_WORTH_THE_RESERVE = 30
"""What a fleet must be worth for the reserve to be sent against it."""
_ESCORTS_A_DEFENDER = 1.2
_OVERKILL = 1.3
"""Enough bombers are sent to expect this many times the hits that could count."""


class TargetEstimate(NamedTuple):
    """Describes something that could be struck: its worth and its likely defences."""

    hex: str
    aim: str
    name: str
    column: str
    points: float
    """The points for each hit."""
    hits: float
    """The most hits that could count."""
    flak: float
    patrol: float
    first: str = FINEST
    bonus: float = 0
    """What the secret objective adds for the first hit."""
    is_fleet: bool = False


class PlannedStrike(NamedTuple):
    """Holds the squadrons that would strike a target, and the points that they can expect."""

    gain: float
    target: TargetEstimate
    bombers: list[SquadronView]
    escorts: list[SquadronView]


def orders(ai: OceanAiContext) -> Iterator[Advice]:
    for unit in ai.detail.squadrons:
        if unit.role == "fighter" and not unit.patrols:
            yield Advice(SetPatrol(unit.id, "yes"), "Fighters on the ground defend nothing.")
    able = [u for u in ai.detail.squadrons if u.ready and u.role and ai.can_attack(u)]
    for origin in dict.fromkeys(unit.hex for unit in able if unit.role in BOMBERS):
        patrol = home_patrol(ai.detail, origin)
        free = [unit for unit in able if unit.hex == origin and unit not in patrol]
        taken = {(raid.hex, raid.aim) for raid in ai.detail.raids if raid.origin == origin}
        reach = max(unit.range for unit in free)
        targets = [t for t in _targets(ai, origin, reach) if (t.hex, t.aim) not in taken]
        here = (force for force in ai.surface if force.hex == origin and targets)
        kept = [unit for force in here for unit in reserve(ai, force)]
        while targets:
            spare = [unit for unit in free if unit not in kept]
            plans = (
                _plan_strike(ai, origin, _allowed(ai, free if t.is_fleet else spare, t), t)
                for t in targets
            )
            planned = max(plans, key=lambda plan: plan.gain)
            if planned.gain < _WORTH_FLYING:
                break
            yield _order(ai, origin, planned)
            targets = [target for target in targets if target[:2] != planned.target[:2]]
            free = [unit for unit in free if unit not in planned.bombers + planned.escorts]


def _allowed(
    ai: OceanAiContext, units: list[SquadronView], target: TargetEstimate
) -> list[SquadronView]:
    """Leaves out the bombers that the plan never sends against such a target."""
    share = 1 if target.aim == "ships" else ai.plan.against_bases
    share = ai.plan.against_fleets if target.is_fleet else share
    if share == 1:
        return units
    bombers = [unit for unit in ai.detail.squadrons if unit.role in BOMBERS]
    bombers.sort(key=lambda unit: unit.arms == FOR_SHIPS)
    withheld = bombers[ceil(share * len(bombers)) :]
    return [unit for unit in units if unit not in withheld]


def _targets(ai: OceanAiContext, origin: str, reach: int) -> Iterator[TargetEstimate]:
    known = ai.tracker.known
    reports = {
        contact.report.hex: contact.report
        for contact in ai.detail.contacts
        if not (contact.age or contact.report.passing or SUBMARINE in contact.report.types)
    }
    for hex, report in reports.items():
        if ai.board.distance(origin, hex) > reach:
            continue
        types, size = report.types or ("CA",), known.size(report)
        fleets = (f for f in ai.tracker.fleets if f.position.last_turn == ai.turn)
        there = [fleet for fleet in fleets if hex in fleet.position.last_hexes]
        patrol = (sum(f.fighters for f in there) or types[0] in CARRIERS) + _fighters_ashore(
            ai, hex
        )
        name = f"contact {report.name} ({contact_reports.describe(report)})"
        total = fsum(fleet.worth for fleet in there) or known.worth(report)
        is_fleet = bool(there) and total >= _WORTH_THE_RESERVE
        if not is_fleet and types[0] in CARRIERS:
            # What reads as a carrier away from the fleet is a small one, or none at all.
            total = min(total, known.step_worth(types[0]) + size)
        for first, type in _classes(ai, types):
            column, points = ai.tables.surface.columns[type], known.step_worth(type)
            hits = _STEPS_A_SHIP * size if first == FINEST else max(1.5, 2 * size / len(types))
            hits = min(hits, total / max(1, points))
            target = TargetEstimate(hex, "ships", name, column, points, hits, size / 2, patrol)
            yield target._replace(first=first, bonus=_objective_bonus(ai, type), is_fleet=is_fleet)
    for hex, base in ai.enemy_bases.items():
        if ai.board.distance(origin, hex) > reach:
            continue
        name, patrol = ai.board.name(hex), _fighters_ashore(ai, hex)
        if base.port and base.worth:
            port, points = f"the port of {name}", ai.tables.points.port_hit
            yield TargetEstimate(hex, "port", port, "shore", points, base.worth, 1, patrol)
        parked = sum(c.values["steps"] for c in known.aircraft_at(hex) if "fighter" not in c.traits)
        if base.airfield and (hits := parked * _unscathed(ai, hex)):
            airfield = f"the airfield at {name}"
            yield TargetEstimate(hex, "airfield", airfield, "shore", 1, hits, 1, patrol)


def _classes(ai: OceanAiContext, types: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Yields each class that a strike could attack first, with the type that stands for it."""
    for first, members in SHIP_CLASSES.items() if ai.detail.choose_ships else ():
        if type := next((type for type in types if type in members), ""):
            yield first, type
    yield FINEST, types[0]


def _objective_bonus(ai: OceanAiContext, type: str) -> float:
    aim = ai.detail.objectives.get(ai.detail.objective)
    counted_types = {"carrier-steps": CARRIERS, "capital-steps": CAPITAL_SHIPS}
    if aim and ai.detail.progress < aim.at_least and type in counted_types.get(aim.deed, ()):
        return aim.points / (aim.at_least - ai.detail.progress)
    return 0


def _unscathed(ai: OceanAiContext, hex: str) -> float:
    """Estimates the share of a base's aircraft that has survived our strikes of earlier turns."""
    return 0.5 ** len(ai.detail.bases[hex].raided)


def _fighters_ashore(ai: OceanAiContext, hex: str) -> float:
    fighters = steps_with(ai.tracker.known.aircraft_at(hex), "fighter")
    return fighters * _unscathed(ai, hex) if fighters and hex in ai.detail.bases else 0


def _plan_strike(
    ai: OceanAiContext, origin: str, free: list[SquadronView], target: TargetEstimate
) -> PlannedStrike:
    air, far = ai.tables.air, ai.board.distance(origin, target.hex)
    # A Japanese strike on its own hex must still go out through the next and come back.
    near = [unit for unit in free if unit.range >= (far or 2)]

    def odds(unit: SquadronView) -> float:
        skill = ai.data.counters[unit.id].values.get("skill", 0) + air.night_attack * ai.is_night()
        wrong = bool(unit.arms) and (unit.arms == FOR_SHIPS) == (target.column == "shore")
        return chance(
            getattr(air.attack[unit.role], target.column) + air.wrong_arms * wrong - skill
        )

    bombers, hits = [], 0.0
    able = (unit for unit in near if unit.role in BOMBERS and odds(unit))
    for unit in sorted(able, key=odds, reverse=True):
        if hits < _OVERKILL * target.hits:
            bombers.append(unit)
            hits += unit.steps * odds(unit)
    if not bombers:
        return PlannedStrike(0, target, [], [])
    patrol = 0 if ai.is_night() else target.patrol
    escorts: list[SquadronView] = []
    for unit in near:
        if unit.role == "fighter" and steps(escorts) < _ESCORTS_A_DEFENDER * patrol:
            escorts.append(unit)
    lost = max(0, patrol - steps(escorts)) * 0.45 + target.flak * chance(ai.tables.flak.need)
    flying, base = steps(bombers), ai.detail.bases.get(target.hex)
    if base and base.side != ai.side:
        dice = ai.ctx.bases[target.hex].defence + air.alert * len(base.raided)
        lost += dice * chance(air.base_defence)
    lost = min(lost, flying)
    hits *= 1 - lost / flying
    gain = min(target.hits, hits) * target.points + min(1, hits) * target.bonus - lost
    if base and ai.side == ALLIES and ai.data.options["victory-points"]:
        gain += (flying - lost) * ai.tables.points.bombing * (base.side != ai.side)
    if not base:
        squalls = (ai.board.distance(target.hex, hex) for hex in ai.detail.squalls)
        rain = ai.tables.weather.find * any(off <= ai.tables.weather.radius for off in squalls)
        gain *= chance(
            air.find[min(far, len(air.find) - 1)] + air.find_night * ai.is_night() + rain
        )
    if target.aim != "port" and _ports_wait(ai, origin):
        gain -= _PORT_STRIKE_FORGONE * flying
    scarce = (u for u in bombers if u.sorties is not None and u.sorties <= ai.turns_left // 3)
    return PlannedStrike(gain - _SORTIE * steps(scarce), target, bombers, escorts)


def _ports_wait(ai: OceanAiContext, origin: str) -> bool:
    """Tells whether bombers that strike now will miss a chance to bomb a port."""
    near = (ai.board.distance(origin, hex) <= _PORT_NEAR for hex in ai.enemy_ports)
    return bool(ai.tables.air.turnaround and ai.turns_left > 1) and any(near)


def _order(ai: OceanAiContext, origin: str, planned: PlannedStrike) -> Advice:
    _, target, bombers, escorts = planned
    units = [unit.id for unit in (*bombers, *escorts)]
    direct = direct_strike(ai.board, ai.side, origin, target.hex, units, target.aim)
    strike = _disguised(ai, origin, direct, min(unit.range for unit in (*bombers, *escorts)))
    cover = f" and {steps(escorts)} of escort" if escorts else ""
    why = "no fighters fly in the dark" if ai.is_night() else "it is the best target left in range"
    why += ", and a detour will mislead the radar" * (strike != direct)
    force = f"{counted(steps(bombers), 'step')} of bombers{cover}"
    name = target.name if target.first == FINEST else f"the {target.first} of {target.name}"
    return Advice(replace(strike, first=target.first), f"Strike {name} with {force}: {why}.")


def _disguised(ai: OceanAiContext, origin: str, strike: LaunchStrike, range: int) -> LaunchStrike:
    """Brings a Japanese strike in and out by a false bearing, if it has the range to spare."""
    far = ai.board.distance(origin, strike.hex)
    legs = {way: ai.board.distance(origin, way) + 1 for way in ai.board.neighbours[strike.hex]}
    ways = [way for way, leg in legs.items() if strike.way_in and far < leg <= range]
    if not ways:
        return strike
    way = ways[int(ai.random_for(f"radar/{strike.hex}/{ai.turn}") * len(ways))]
    return replace(strike, way_in=way, way_out=way)
