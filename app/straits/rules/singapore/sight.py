"""The campaign as a player sees it. Nothing in it is secret."""

from collections.abc import Iterator

import msgspec

from straits.rules.core.rules import Sight
from straits.rules.core.table import Decision
from straits.rules.core.views import Marker, TurnView, UnitView
from straits.rules.core.words import counted, listed
from straits.rules.singapore import air, party, sequence, victory, works
from straits.rules.singapore.arrivals import ANYWHERE
from straits.rules.singapore.campaign import Campaign
from straits.rules.singapore.combat import landing_at
from straits.rules.singapore.losses import Losses
from straits.rules.singapore.retreat import Retreat
from straits.rules.singapore.state import ADJECTIVE, COMMONWEALTH, JAPAN, State

_BOXES = {"waiting": "To arrive", "away": "Off the map", "lost": "Eliminated", "out": "Not in play"}


class Detail(msgspec.Struct, frozen=True):
    question: Decision[Campaign] | None
    in_hand: dict[str, int]
    """What the side has left to use this turn."""
    air_points: int
    """How many abstract air points it can put into one battle."""
    reduced: dict[str, str]
    """By unit that may be asked for a step, the values that it would have left, if any."""
    position: State
    """A copy, for a computer player to think with."""


def sight(c: Campaign, side: str) -> Sight:
    return Sight(
        phase=sequence.phase_name(c),
        track=tuple(_track(c)),
        units=tuple(_unit(c, id) for id in c.state.units),
        markers=tuple(_markers(c)),
        scores=c.scores(),
        detail=Detail(
            c.decision,
            _in_hand(c, side),
            air.usable_points(c, side),
            _reduced(c),
            c.state.copy(),
        ),
    )


def _reduced(c: Campaign) -> dict[str, str]:
    question = c.decision
    units = question.units if isinstance(question, Losses | Retreat) else ()
    return {id: c.faces[id][-1].values for id in units if c.steps(id) > 1}


def _in_hand(c: Campaign, side: str) -> dict[str, int]:
    tables = c.tables
    left = {"Rail moves": tables.movement.rail_units[side] - c.used(side, "rail")}
    if side == COMMONWEALTH:
        left["New positions"] = tables.works.positions - c.used(side, "positions")
        left["Demolitions"] = tables.works.demolitions - c.used(side, "demolitions")
    elif c.state.turn == 1:
        left["Rail moves"] = 0
    elif c.state.control.get(tables.boats.found_at) == side:
        left["Boat hooks"] = tables.boats.units - c.used(side, "boat")
    if c.state.round > 1 or c.state.phase != "movement":
        left = {what: left[what] for what in left if what == "Demolitions"}
    elif steps := c.state.replacements.get(side):
        left["Replacement steps"] = steps
    if not c.revised_air:
        left["Air points"] = air.points_left(c, side)
    return left


def _track(c: Campaign) -> Iterator[TurnView]:
    arrivals: dict[int, list[str]] = {}
    for id in c.state.units:
        arrivals.setdefault(c.kit.placement(id).turn, []).append(id)
    for turn in range(c.kit.setup.first_turn, c.kit.setup.last_turn + 1):
        note = f"Singapore is worth {victory.fall_points(c, turn)} points to Japan."
        if arriving := arrivals.get(turn):
            note += f" Arriving: {c.names(arriving)}."
        yield TurnView(turn, sequence.date(c, turn), note)


def _markers(c: Campaign) -> Iterator[Marker]:
    hexes = c.board.spec.hexes
    for hex, side in c.state.control.items():
        if (side == JAPAN) != (hexes[hex].region == "Thailand"):
            yield Marker("control", hex, f"In {ADJECTIVE[side]} hands", side)
    for beach in sorted({c.hex(unit) for unit in c.units(JAPAN, "offshore")}):
        offing = next((hex for hex in c.board.neighbours[beach] if hex in c.board.sea), beach)
        yield Marker("landing", offing, c.names(landing_at(c, JAPAN, beach)), JAPAN)
    for hex in c.state.positions:
        yield Marker("position", hex, "Prepared position", COMMONWEALTH)
    for hexside in c.state.blown:
        hex, towards = hexside.split("-")
        yield Marker("blown", hex, f"Blown: {works.bridge_name(c, hexside)}", towards=towards)


def _unit(c: Campaign, id: str) -> UnitView:
    counter, unit, placement = c.counters[id], c.state.units[id], c.kit.placement(id)
    waiting = unit.status == "waiting"
    badges = ["unsupplied"] if unit.unsupplied and unit.status == "map" else []
    box = _BOXES.get(unit.status, "")
    if unit.beach or (waiting and unit.delayed and placement.by == "sea"):
        box = "Offshore"
    if unit.status == "map" and counter.side == c.state.phasing and _is_done(c, id):
        badges.append("done")
    return UnitView(
        id,
        counter.name,
        counter.side,
        counter.kind,
        unit.hex,
        c.faces[id][-1 if unit.flipped or unit.lost else 0],
        formation=c.kit.sheet.formations[counter.formation].name,
        box=box,
        arrives=max(placement.turn, unit.delayed + 1) if waiting else None,
        optional=waiting and placement.optional and not unit.paid,
        notes=tuple(_notes(c, id)),
        badges=tuple(badges),
    )


def _is_done(c: Campaign, id: str) -> bool:
    unit = c.state.units[id]
    return bool(unit.spent and party.halted(c, id)) or unit.busy


def _notes(c: Campaign, id: str) -> Iterator[str]:
    unit, placement = c.state.units[id], c.kit.placement(id)
    if unit.status == "waiting":
        names = (_entry_name(c, word) for word in placement.at.split())
        by = f" by {placement.by}" if placement.by else ""
        yield f"Enters{by} at {listed(names, 'or')}" if placement.at else "Comes from off the map"
    if unit.beach:
        yield f"About to storm {c.board.name(unit.beach)}"
    if placement.leaves and unit.status not in ("lost", "out"):
        yield f"Withdrawn on turn {placement.leaves}"
    if unit.status not in ("map", "away"):
        return
    if c.is_air(id):
        yield "Has flown this turn" if unit.flipped else f"Range {c.value(id, 'range')} hexes"
        return
    yield f"{'Reduced' if unit.lost else 'Full strength'}, {counted(c.steps(id), 'step')}"
    if unit.unsupplied:
        yield "Out of supply: attack and movement halved"
    if unit.spent:
        yield f"{party.points_left(c, id)} of {party.allowance(c, id)} movement points left"


def _entry_name(c: Campaign, word: str) -> str:
    if word == ANYWHERE:
        return "any open beach"
    return c.board.name(word) if word in c.board else word.capitalize()
