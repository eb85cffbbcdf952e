"""Forecasts an air strike, and flies it from finding the target to the fight with the patrol."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from statistics import fmean
from typing import NamedTuple

from msgspec import field

from straits.games.indian_ocean.rules import (
    bombing,
    damage,
    defences,
    events,
    search,
    strike_table,
    weather,
)
from straits.games.indian_ocean.rules.context import OceanContext
from straits.games.indian_ocean.rules.missions import patrol, raid_squadrons
from straits.games.indian_ocean.rules.state import CARRIERS, DESTROYER, SHIP_CLASSES, Raid
from straits.rules.engine.context import Step
from straits.rules.engine.dice import chance
from straits.rules.naval.context import FLIGHT
from straits.rules.naval.sides import ALLIES, ENEMY
from straits.rules.naval.state import Contact


def find_need(ctx: OceanContext, raid: Raid) -> int:
    """Returns the roll that finds ships at sea, or 0 for a base, which is always found."""
    table = ctx.tables.air
    if ctx.owns(ENEMY[raid.side], raid.hex):
        return 0
    rain = ctx.tables.weather.find * (raid.hex in weather.rain(ctx))
    far = min(ctx.board.distance(raid.origin, raid.hex), len(table.find) - 1)
    return max(1, table.find[far] + table.find_night * ctx.night + rain)


class StrikeApproach(Step[OceanContext], frozen=True, tag="approach"):
    """Has a strike look for its target, and resolves it if it finds one."""

    raid: Raid = field(name="raid")

    def run(self, ctx: OceanContext) -> None:
        raid, enemy = self.raid, ENEMY[self.raid.side]
        side, hexes, there = raid.side, [raid.hex], ctx.surface_forces_at(enemy, raid.hex)
        if raid.origin != raid.hex:
            ctx.log_event(FLIGHT, side, hexes=[raid.origin, raid.hex], audience=side)
        if need := find_need(ctx, raid):
            roll = ctx.roll(side, "find", raid.hex, need=need)
            found = bool(roll.hits and there)
            ctx.log_event(
                events.STRIKE_SEARCH, side, hexes=hexes, rolls=[roll], audience=side, found=found
            )
            if not found:
                return
        ctx.state.alarm = True
        steps = ctx.steps(raid.units)
        ctx.log_event(events.AIR_STRIKE, side, hexes=hexes, steps=steps, aim=raid.aim)
        if raid.way_in:
            track = raid.way_in, raid.hex, raid.way_out
            ctx.state.radar.append((ctx.state.turn, *track))
            ctx.log_event(events.RADAR_TRACK, side, hexes=track, way_in=track[0], way_out=track[2])
        fresh = (k for k in ctx.contacts(side) if k.turn == ctx.state.turn and k.total)
        known = any(contact.hex == raid.hex for contact in fresh)
        if there and not known:
            search.report_ships(ctx, side, there, raid.hex, "aircraft")
        _check_milestones(ctx, raid)
        defences.defend_base(ctx, raid)
        resolve(ctx, raid)


def resolve(ctx: OceanContext, raid: Raid) -> None:
    """Resolves a strike that has found its target."""
    ctx.mark_carriers_engaged(patrol(ctx, ENEMY[raid.side], raid.hex))
    if not strike_table.begin(ctx, raid):
        _dogfight(ctx, raid)
        bombing.attack(ctx, raid)


def _check_milestones(ctx: OceanContext, raid: Raid) -> None:
    in_ceylon = ctx.board.spec.hexes[raid.hex].region == "Ceylon"
    if raid.side != ALLIES and ctx.owns(ALLIES, raid.hex) and in_ceylon:
        ctx.milestone("Ceylon raided")
    from_carriers = any(ctx.state.squadrons[id].home in ctx.state.ships for id in raid.units)
    if from_carriers and any(ctx.type(s) in CARRIERS for s in bombing.ships_attacked(ctx, raid)):
        ctx.milestone("Carriers meet")


def _volley(ctx: OceanContext, hex: str, fighters: Sequence[str], at: str) -> int:
    """Rolls a die for each entry of `fighters`, which names a squadron once for each step."""
    hits = 0
    counters = map(ctx.counter, fighters)
    alike = Counter((each.side, each.label, each.values["dogfight"]) for each in counters)
    for (side, label, need), dice in alike.items():
        if not need:  # As with torpedoes, a value of 0 is no weapon.
            continue
        roll = ctx.roll(side, "dogfight", f"{hex}/{label}/the {at}", dice, need=need)
        ctx.log_event(events.DOGFIGHT, side, rolls=[roll], aircraft=label, target=at)
        hits += roll.hits
    return hits


def _dogfight(ctx: OceanContext, raid: Raid) -> None:
    """Fights the patrol. Each step of the escort ties up one, and the rest reach the bombers."""
    escorts, bombers = raid_squadrons(ctx, raid)
    if not (defenders := patrol(ctx, ENEMY[raid.side], raid.hex)):
        return
    escort, defence = (
        [id for id in ids for _ in range(ctx.steps([id]))] for ids in (escorts, defenders)
    )
    on_defenders = _volley(ctx, raid.hex, escort, "patrol")
    on_escorts = _volley(ctx, raid.hex, defence[: len(escort)], "escort")
    on_bombers = _volley(ctx, raid.hex, defence[len(escort) :], "bombers")
    damage.shoot_down(ctx, defenders, on_defenders, "fighters")
    damage.shoot_down(ctx, escorts, on_escorts, "fighters")
    damage.shoot_down(ctx, bombers, on_bombers, "fighters")


class AircraftRecovery(Step[OceanContext], frozen=True, tag="recovery"):
    """Lands the strikes. They flew together, so only now do any find their ship sunk."""

    def run(self, ctx: OceanContext) -> None:
        for raid in ctx.state.raids:
            alive = (id for id in raid.units if ctx.state.squadrons[id].steps)
            damage.lose_deck(ctx, [id for id in alive if not ctx.squadron_hex(id)], [raid.origin])
        ctx.state.raids = []


_USUAL_STEPS = {"CV": 2, "CVL": 1, "BB": 2, "BC": 2, "CA": 2, "CL": 1}
_FLOTILLA = 5


class StrikeForecast(NamedTuple):
    """Holds what a strike can expect, as far as its own side knows."""

    raid: Raid
    distance: int
    escorts: int
    bombers: int
    finds: float
    flak: int
    """The anti-aircraft factors that the report suggests."""
    patrol: int
    """The steps of fighters that the setup and the report suggest."""
    hits: float
    """The hits to expect on its first choice of ship, or the shore, if it finds its target."""
    losses: float
    """The steps that it can then expect to lose."""
    defence: int
    """The dice of a base's own defence."""


def forecast(ctx: OceanContext, raid: Raid) -> StrikeForecast:
    escorts, bombers = raid_squadrons(ctx, raid)
    here = (k for k in ctx.contacts(raid.side) if k.hex == raid.hex and k.total)
    contact = max(here, key=lambda k: k.turn, default=None)
    base = ctx.owns(ENEMY[raid.side], raid.hex)
    ships = _flak_of(ctx, contact) if contact else Fraction()
    in_port = base and raid.hex in ctx.ports and (contact is None or contact.in_port)
    flak = ceil(Fraction(ctx.tables.flak.port, 4) + ships / 2 if in_port else ships)
    types = contact.types if contact else ("CA",)
    best = next((type for type in types if type in SHIP_CLASSES[raid.first]), types[0])
    defence = defences.base_dice(ctx, raid.hex) if base and (in_port or not contact) else 0
    column = ctx.tables.surface.columns[best] if raid.aim == "ships" else "shore"
    escort, flying = ctx.steps(escorts), ctx.steps(bombers)
    patrol = _likely_patrol(ctx, raid, contact)
    # As in the dogfight, the patrol's first steps meet the escort and the rest reach the bombers.
    escorts_lost = sum(patrol[:escort])
    guns = flak * chance(ctx.tables.flak.need) + defence * chance(ctx.tables.air.base_defence)
    bombers_lost = min(flying, sum(patrol[escort:]) + guns)
    hits = sum(ctx.steps([id]) * chance(bombing.need(ctx, id, column)) for id in bombers)
    return StrikeForecast(
        raid,
        ctx.board.distance(raid.origin, raid.hex),
        escort,
        flying,
        chance(find_need(ctx, raid)),
        flak,
        len(patrol),
        hits * (1 - bombers_lost / flying),
        escorts_lost + bombers_lost,
        defence,
    )


def _likely_patrol(ctx: OceanContext, raid: Raid, contact: Contact | None) -> list[float]:
    """Gives the chance of a kill for each step of fighters that a strike is likely to meet.

    They are those that the setup puts at a base, and an average share for each carrier reported.
    """
    counters, placements = ctx.data.counters, ctx.data.placements
    by_home: dict[str, list[float]] = {}
    for id, placement in () if ctx.night else placements.items():
        values = counters[id].values
        if counters[id].side != raid.side and ctx.role(id) == "fighter":
            kill = chance(values["dogfight"]) if values["dogfight"] else 0
            by_home.setdefault(placement.at, []).extend([kill] * (values["steps"] - placement.lost))
    decks = [steps for home, steps in by_home.items() if home in counters]
    reported = zip(contact.types, _counts(contact), strict=True) if contact else ()
    carriers = min(len(decks), ceil(sum(count for type, count in reported if type in CARRIERS)))
    afloat = [kill for steps in decks for kill in steps]
    share = [fmean(afloat)] * round(len(afloat) * carriers / len(decks)) if afloat else []
    return by_home.get(raid.hex, []) + share


def _counts(contact: Contact) -> list[Fraction]:
    """Returns the number of each type in a contact. With no counts, all are taken to be equal."""
    even = [Fraction(contact.total, len(contact.types))] * len(contact.types)
    return [*map(Fraction, contact.counts)] or even


def _flak_of(ctx: OceanContext, contact: Contact) -> Fraction:
    """Estimates a contact's flak."""
    table = ctx.tables.flak
    quarters = Fraction()
    for type, count in zip(contact.types, _counts(contact), strict=True):
        if type in _USUAL_STEPS:
            quarters += count * _USUAL_STEPS[type] * table.quarters.get(type, 0)
        elif type == DESTROYER:
            quarters += ceil(count / _FLOTILLA) * table.flotilla
    return quarters / 4
