"""Turns a campaign's air strike into a game of Carrier strike, and hands back its result."""

from collections.abc import Iterator
from copy import deepcopy
from math import ceil
from typing import Any

import msgspec

from straits.games.strike.rules import events
from straits.games.strike.rules.context import StrikeContext
from straits.games.strike.rules.state import FIGHTER
from straits.games.strike.rules.tables import MOST_ELEMENTS, MOST_FLAK, StrikeTables
from straits.hexmap.spec import NO_MAP
from straits.rules.engine.components import Components, GameData, Setup, SubGameComponents
from straits.rules.engine.context import GameContext
from straits.rules.engine.dice import FACES
from straits.rules.engine.rules import Rules
from straits.rules.naval.sub_game import AirStrike, StrikeResult, StrikeSquadron

LAST_TURN = 12


def strike_data(rules: Rules[Any], components: SubGameComponents, strike: AirStrike) -> GameData:
    """Makes a setup in which an air step is one plane, and a squadron one element or more."""
    tables = msgspec.convert(components.tables, StrikeTables)
    table, ashore = tables.campaign, all(aimed.kind == "shore" for aimed in strike.targets)
    elements = [
        {
            "aircraft": _aircraft(components, tables, squadron),
            "planes": planes,
            "load": _load(squadron, ashore),
            "needs": squadron.needs,
        }
        for squadron, planes in _elements(strike)
    ]
    terms = {
        "striker": strike.side,
        "inbound": table.inbound,
        "flak": min(MOST_FLAK, ceil(strike.flak * table.flak_percent / 100)),
        "racks": False,
        # More than the table holds make no strike at all, which the campaign then settles.
        "elements": elements if len(elements) <= MOST_ELEMENTS else [],
        "targets": {
            f"target-{number}": {
                "name": aimed.name,
                "kind": aimed.kind,
                "strength": min(999, aimed.steps * table.damage),
                "points": min(999, aimed.points * table.points),
            }
            for number, aimed in enumerate(strike.targets, 1)
        },
    }
    setup = Setup(rules.id, strike.title, LAST_TURN, terms=terms)
    played = components.tables
    if table.level_on_ships and not ashore and "level" in tables.methods:
        played = deepcopy(played)
        played["methods"]["level"]["altitude"] = table.level_on_ships
    parts = Components(NO_MAP, components.counters, played, setup)
    return GameData(parts, rules.option_values(setup, {}))


def strike_result(ctx: GameContext[Any], strike: AirStrike) -> StrikeResult:
    assert isinstance(ctx, StrikeContext)
    losses = dict.fromkeys((squadron.id for squadron in strike.squadrons), 0)
    for id, (squadron, planes) in zip(ctx.roster, _elements(strike), strict=True):
        losses[squadron.id] += planes - ctx.planes(id) + _ditched(ctx, id)
    targets = zip(ctx.terms.targets, strike.targets, strict=True)
    hits = {aimed.id: _hits(ctx, target) for target, aimed in targets}
    return StrikeResult(losses, hits, sum(each.bombed for each in ctx.state.elements.values()))


def _elements(strike: AirStrike) -> Iterator[tuple[StrikeSquadron, int]]:
    for squadron in strike.squadrons:
        pairs, odd = divmod(squadron.steps, 2)
        yield from [(squadron, 2)] * pairs + [(squadron, 1)] * odd


def _load(squadron: StrikeSquadron, ashore: bool) -> str:
    if squadron.role == FIGHTER:
        return ""
    return "torpedo" if squadron.role == "torpedo" and not ashore else "bombs"


def _aircraft(components: SubGameComponents, tables: StrikeTables, squadron: StrikeSquadron) -> str:
    """Picks a squadron's own type, its stand-in, or else its side's first that can do the job."""
    able = [
        id
        for id, counter in components.counters.units.items()
        if counter.side == squadron.side
        and (counter.kind == FIGHTER) == (squadron.role == FIGHTER)
        and (squadron.role != "torpedo" or squadron.role in counter.traits)
    ]
    named = (id for id in able if components.counters.units[id].label == squadron.label)
    stand_in = tables.campaign.stand_ins.get(squadron.label)
    return next(named, stand_in if stand_in in able else next(iter(able), squadron.label))


def _ditched(ctx: StrikeContext, id: str) -> int:
    """Rolls for whether an element's damaged plane gets home. It can have only one."""
    toughness, side = ctx.value(id, "toughness"), ctx.side(id)
    hits = sum(hits for hits in ctx.state.elements[id].hits if hits < toughness)
    faces = round(len(FACES) * hits / toughness * ctx.tables.campaign.ditching_percent / 100)
    if not faces:
        return 0
    roll = ctx.roll(side, "ditching", id, need=max(1, len(FACES) + 1 - faces))
    ctx.log_event(events.DITCHING, side, units=[id], rolls=[roll], lost=bool(roll.hits))
    return roll.hits


def _hits(ctx: StrikeContext, target: str) -> int:
    """Turns damage into the campaign's hits. What is left over may give one more, on a die."""
    whole = ctx.tables.campaign.damage
    hits, odd = divmod(ctx.state.damage.get(target, 0), whole)
    if odd:
        need = len(FACES) + 1 - len(FACES) * odd // whole
        roll = ctx.roll(ctx.striker, "odd-damage", target, need=need)
        hits += roll.hits
        ctx.log_event(events.ODD_DAMAGE, ctx.striker, rolls=[roll], target=target, hits=hits)
    return hits
