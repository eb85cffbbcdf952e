"""What the rules have to say to someone who studies the map."""

from collections.abc import Iterable, Iterator
from math import ceil

from straits.board.paths import StepCost, Way
from straits.rules.core.overlays import Overlay
from straits.rules.core.views import UnitView
from straits.rules.core.words import counted, signed
from straits.rules.singapore import bases, sequence, supply
from straits.rules.singapore.campaign import Campaign
from straits.rules.singapore.ground import FERRY, RIVER, STRAIT
from straits.rules.singapore.party import Party
from straits.rules.singapore.state import ADJECTIVE, COMMONWEALTH, WHOLE_MOVE


def pose(c: Campaign, units: Iterable[UnitView]) -> None:
    sequence.lay_out(c)
    for unit in units:
        if unit.id in c.state.units and unit.hex in c.board.land:
            c.put([unit.id], unit.hex)
            if unit.hex in c.state.control and not c.is_air(unit.id):
                c.state.control[unit.hex] = unit.side


def overlays(c: Campaign, side: str) -> Iterator[Overlay]:
    # A setup that is being edited may have its sources under water.
    if c.board.land.issuperset(supply.sources(c, side)):
        text = f"Where a {ADJECTIVE[side]} unit would be in supply."
        hexes = frozenset(supply.supplied_hexes(c, side))
        yield Overlay("supply", "Supply", text, supply.RULE, hexes)
    text, zone = "The hexes that its ground units control.", frozenset(c.zone(side))
    yield Overlay("zones", "Zones of control", text, "singapore.zones-of-control", zone)
    if c.revised_air:
        reach = {base: _reach(c, base, units) for base, units in c.stacks(side, air=True).items()}
        yield Overlay.air_range(reach, "singapore.air-range")
        held = (base for base in c.bases if c.state.control.get(base) == side)
        room = {base: bases.room(c, side, base) for base in held}
        yield Overlay.base_room(room, "air units", bases.RULE)


def _reach(c: Campaign, base: str, units: list[str]) -> frozenset[str]:
    longest = max(c.counters[unit].values.get("range", 0) for unit in units)
    return c.board.within(base, longest)


def effects(c: Campaign, hex: str) -> Iterator[tuple[str, str]]:
    row = c.tables.terrain.get(c.board.terrain(hex))
    if row is None or hex not in c.board.land:
        yield "Ground units", "Cannot enter"
        return
    move, die = c.tables.movement, c.tables.combat.modifiers
    yield "Cost to enter", counted(row.cost, "point")
    if c.board.along("road", hex):
        yield "Along the road", counted(move.road, "point")
    crossings = c.crossings[hex].values()
    unbridged = {crossing.water for crossing in crossings if not crossing.bridged}
    for water, name, cost in (
        (RIVER, "Over unbridged river", signed(move.river)),
        (FERRY, "By the ferry", signed(move.ferry)),
        (STRAIT, "Over the strait", "A whole move"),
    ):
        if water in unbridged:
            yield name, cost
    yield "Armour", "May enter" if row.armour else "By road only"
    if row.infiltration:
        yield "Japanese infantry", "Ignore zones of control"
    yield "Attacker's die", signed(row.die)
    if any(crossing.water for crossing in crossings):
        yield "If all attack across water", signed(die.water)
    if hex in c.bases and c.revised_air:
        yield "The airfield holds", counted(c.tables.air.base_capacity, "air unit")


def travel(c: Campaign) -> StepCost:
    """For Commonwealth infantry, with nobody else on the map."""
    sequence.lay_out(c)
    infantry = Party(
        c,
        (),
        COMMONWEALTH,
        hex="",
        left=0,
        fresh=False,
        came_from=(),
        armour=False,
        zone=set(),
        enemies=(),
    )

    def steps(came_from: str | None, hex: str) -> list[tuple[str, float]]:
        roads = c.board.along("road", hex, came_from)
        ways = c.crossings.get(hex, {}).items()
        costs = ((to, infantry.cost(hex, crossing, to in roads)) for to, crossing in ways)
        return [(to, cost) for to, cost in costs if isinstance(cost, int)]

    return steps


def fare(c: Campaign, by: str, way: Way) -> str:
    if by == "rail" and (most := c.tables.movement.rail_hexes):
        return counted(ceil((len(way.hexes) - 1) / most), "rail move")
    if by not in ("road", "land"):
        return ""
    moves, points = divmod(int(way.cost), WHOLE_MOVE)
    whole = f" and {counted(moves, 'whole move')}" if moves else ""
    return counted(points, "movement point") + whole
