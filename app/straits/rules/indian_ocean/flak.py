"""Anti-aircraft factors."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from straits.rules.indian_ocean.ocean import Ocean
from straits.rules.indian_ocean.state import DESTROYER, FLOTILLA

RULE = "ocean.anti-aircraft"


def share(c: Ocean, ship: str) -> Fraction:
    """What one counter gives, unrounded."""
    table, type = c.tables.flak, c.type(ship)
    fixed = {FLOTILLA: table.flotilla, DESTROYER: table.detached}
    return Fraction(fixed.get(type, table.quarters.get(type, 0) * c.state.ships[ship].steps), 4)


def factors(c: Ocean, ships: Sequence[str], port: bool = False) -> int:
    """The factors of ships at sea, or of a port with these ships in it."""
    others = [ship for ship in ships if c.type(ship) != DESTROYER]
    total = sum((share(c, ship) for ship in others or ships), Fraction())
    return ceil(Fraction(c.tables.flak.port, 4) + total / 2 if port else total)
