"""Moves each force one hex in every impulse that the schedule allows its slowest ship."""

from straits.games.leyte.rules import events, markers
from straits.games.leyte.rules.context import LeyteContext, private
from straits.games.leyte.rules.state import PT, SPEEDS
from straits.rules.naval.context import SAILED
from straits.rules.naval.sides import ALLIES, JAPAN

RULE = "leyte.movement"


def is_scheduled(ctx: LeyteContext, pace: str, turn: int, impulse: int) -> bool:
    """Says whether ships of a speed move in an impulse, which is 0 to 3 through the day."""
    return impulse in ctx.moves_in[pace] and (pace != "very slow" or turn in ctx.terms.marked)


def paces(ctx: LeyteContext, force: str) -> frozenset[str]:
    """Returns the lines of the schedule that must all allow a force to move."""
    found = set()
    for ship in ctx.real_ships([force]) or ctx.ships(force):
        found.add(pace := ctx.pace(ship))
        if pace == "damaged":  # Damage makes no ship faster.
            found.add(SPEEDS[ctx.counter(ship).values["speed"]])
    return frozenset(found)


def can_move(ctx: LeyteContext, force: str, turn: int, impulse: int) -> bool:
    return all(is_scheduled(ctx, pace, turn, impulse) for pace in paces(ctx, force))


def impulses(ctx: LeyteContext, turn: int) -> tuple[int, int]:
    return (2, 3) if ctx.is_night(turn) else (0, 1)


def full_day(ctx: LeyteContext) -> list[tuple[int, int]]:
    """Returns the turn and impulse of each quarter of the present full day."""
    day = ctx.state.turn - ctx.night
    return [(each, impulse) for each in (day, day + 1) for impulse in impulses(ctx, each)]


def move(ctx: LeyteContext, side: str) -> None:
    state = ctx.state
    for id in ctx.forces(side):
        force = state.forces[id]
        while force.course[:1] == [force.hex]:
            del force.course[0]
        due = force.course and can_move(ctx, id, state.turn, state.impulse)
        if due and _pinned(ctx, id):
            ctx.log_force_event(events.PINNED, id)
        elif due:
            hexes = force.hex, ctx.sea_routes.ahead(force.hex, force.course[0])
            shift(ctx, id, hexes[1])
            ctx.log_force_event(SAILED, id, hexes=hexes, units=[id], audience=private(side))
            if force.course[0] == force.hex:
                del force.course[0]
        resting = not force.course and id not in state.moved
        force.berthed = resting and ctx.is_home_port(side, force.hex)
    markers.show(ctx)


def shift(ctx: LeyteContext, id: str, hex: str) -> None:
    force = ctx.state.forces[id]
    ctx.state.came_from[id], force.hex, force.berthed = force.hex, hex, False
    force.wake.append(hex)
    ctx.state.moved.append(id)


def _pinned(ctx: LeyteContext, id: str) -> bool:
    """Says whether a marker is held by warships that have just come upon it."""
    force = ctx.state.forces[id]
    if force.side != JAPAN or ctx.is_submarine(id):
        return False
    arrived = set(ctx.surface_forces_at(ALLIES, force.hex)).intersection(ctx.state.moved)
    return any(ctx.type(ship) != PT for ship in ctx.real_ships(arrived))
