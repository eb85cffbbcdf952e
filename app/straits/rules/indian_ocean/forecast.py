"""What a strike can expect, as far as its own side knows."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple

from straits.rules.core.dice import chance
from straits.rules.core.sides import ENEMY
from straits.rules.indian_ocean import bombing, strikes
from straits.rules.indian_ocean.missions import wings
from straits.rules.indian_ocean.ocean import Ocean
from straits.rules.indian_ocean.state import CARRIERS, DESTROYER, Raid
from straits.rules.naval.state import Contact

_USUAL_STEPS = {"CV": 2, "CVL": 1, "BB": 2, "BC": 2, "CA": 2, "CL": 1}
_FLOTILLA = 5


class Forecast(NamedTuple):
    raid: Raid
    distance: int
    escorts: int
    bombers: int
    finds: float
    flak: int
    """The factors that the report suggests."""
    fighters: bool
    """Whether a patrol is to be feared."""
    hits: float
    """On the finest ship reported, or the shore, if every bomber gets through."""


def forecast(c: Ocean, raid: Raid) -> Forecast:
    escorts, bombers = wings(c, raid)
    here = (k for k in c.state.contacts.get(raid.side, ()) if k.hex == raid.hex and k.total)
    contact = max(here, key=lambda k: k.turn, default=None)
    base = c.owns(ENEMY[raid.side], raid.hex)
    ships = _flak_of(c, contact) if contact else Fraction()
    in_port = base and raid.hex in c.ports and (contact is None or contact.in_port)
    flak = ceil(Fraction(c.tables.flak.port, 4) + ships / 2 if in_port else ships)
    finest = contact.types[0] if contact else "CA"
    column = c.tables.surface.columns[finest] if raid.aim == "ships" else "shore"
    return Forecast(
        raid,
        c.board.distance(raid.origin, raid.hex),
        c.steps(escorts),
        c.steps(bombers),
        chance(strikes.find_need(c, raid)),
        flak,
        not c.night and (base or finest in CARRIERS),
        sum(c.steps([id]) * chance(bombing.need(c, id, column)) for id in bombers),
    )


def _flak_of(c: Ocean, contact: Contact) -> Fraction:
    """A report that gives no numbers is taken to have as many of each type."""
    table = c.tables.flak
    even = [Fraction(contact.total, len(contact.types))] * len(contact.types)
    quarters = Fraction()
    for type, count in zip(contact.types, [*map(Fraction, contact.counts)] or even, strict=True):
        if type in _USUAL_STEPS:
            quarters += count * _USUAL_STEPS[type] * table.quarters.get(type, 0)
        elif type == DESTROYER:
            quarters += ceil(count / _FLOTILLA) * table.flotilla
    return quarters / 4
