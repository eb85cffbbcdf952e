"""The rules for altitude, loads, and movement through the zones."""

from straits.games.strike.rules import events, options
from straits.games.strike.rules.context import StrikeContext
from straits.games.strike.rules.state import ALTITUDES, COURSES, FLAK, HIGH, LOW, TARGET
from straits.rules.engine.errors import IllegalAction
from straits.rules.engine.words import listed

RULE, ALTITUDE, LOADED = "strike.zones", "strike.altitude", "strike.loaded-aircraft"
POSITION, CHASE = "strike.position", "strike.chase"
_STEPS = {"in": -1, "hold": 0, "out": 1}
"""By course, the change of zone."""


def start(ctx: StrikeContext) -> int:
    """Returns the zone where the intruders begin, and where they leave."""
    return FLAK + max(1, ctx.terms.inbound + options.balance(ctx, options.APPROACH))


def schedule(ctx: StrikeContext) -> list[int]:
    """Lists the bombers' zone in each round. On the plain track, everyone is there."""
    far = start(ctx)
    return [*range(far, TARGET, -1), *range(far)]


def station(ctx: StrikeContext, round: int) -> int:
    far = start(ctx)
    return min(abs(far + 1 - round), far)


def homeward(ctx: StrikeContext, round: int) -> bool:
    return round > start(ctx) + 1


def line_up(ctx: StrikeContext) -> None:
    for id, element in ctx.state.elements.items():
        element.zone = start(ctx) - (ctx.zoned and ctx.side(id) == ctx.defender)


def _farthest(ctx: StrikeContext, id: str, round: int) -> int:
    """Gives the outermost zone that an element may be in after a round's move.

    The patrol flies out to the starting zone in the first move, and may stay but not go back.
    """
    far = start(ctx)
    barred = ctx.side(id) == ctx.defender and round > 1 and ctx.state.elements[id].zone < far
    return far - barred


def heading(ctx: StrikeContext, id: str, round: int) -> int:
    """Returns the zone that an element will reach in a move. A pursuer goes with its quarry."""
    if not ctx.zoned:
        return station(ctx, round)
    leader = pursuit.quarry if (pursuit := ctx.state.pursuits.get(id)) else id
    element = ctx.state.elements[leader]
    step = _STEPS.get(element.course, max(-1, min(1, station(ctx, round) - element.zone)))
    limit = min(_farthest(ctx, each, round) for each in (id, leader))
    return max(TARGET, min(element.zone + step, limit))


def _leaves(ctx: StrikeContext, id: str, zone: int) -> bool:
    """Tells whether an element that is bound for `zone` goes home in this move."""
    element, far = ctx.state.elements[id], start(ctx)
    if ctx.side(id) != ctx.striker or zone != far:
        return False
    flies_out = element.course == "out" and id not in ctx.state.pursuits
    return element.zone < far or flies_out or homeward(ctx, ctx.state.turn)


def _log_course_not_kept(ctx: StrikeContext, id: str, zone: int) -> None:
    element, side = ctx.state.elements[id], ctx.side(id)
    if element.course in _STEPS and zone != element.zone + _STEPS[element.course]:
        ctx.log_event(
            events.COURSE_NOT_KEPT,
            side,
            units=[id],
            audience=ctx.private(side),
            course=element.course,
            pursuing=id in ctx.state.pursuits,
        )


def move(ctx: StrikeContext) -> None:
    """Moves all at once, by one zone at most, so that breaking off can never gain ground."""
    state, round = ctx.state, ctx.state.turn
    ctx.undo_barrier = True  # The move shows the enemy's courses.
    bound = {id: heading(ctx, id, round) for id in ctx.in_play()}
    leaving = [id for id, zone in bound.items() if _leaves(ctx, id, zone)]
    for id, zone in bound.items():
        if id not in leaving:
            _log_course_not_kept(ctx, id, zone)
        state.elements[id].zone, state.elements[id].course = zone, "station"
        pursuit = state.pursuits.get(id)
        if pursuit and ctx.side(id) == ctx.striker and zone != station(ctx, round):
            quarry = pursuit.quarry
            ctx.log_event(events.DRAWN_OFF, ctx.striker, units=[id], zone=zone, quarry=quarry)
    if leaving:
        _send_home(ctx, leaving)
        ctx.log_event(events.WENT_HOME, ctx.striker, units=leaving)


def gives_up(ctx: StrikeContext, id: str) -> bool:
    """Tells whether a patrol element lacks the position to stay once the bombs are gone."""
    pursuit = ctx.state.pursuits.get(id)
    return (pursuit.position if pursuit else 0) < ctx.tables.dogfight.chase


def end_chase(ctx: StrikeContext) -> None:
    """Sends home the patrol elements that give up, if the bombs are gone."""
    if ctx.carrying():
        return
    if leaving := [id for id in ctx.in_play(ctx.defender) if gives_up(ctx, id)]:
        _send_home(ctx, leaving)
        ctx.log_event(events.GAVE_UP, ctx.defender, units=leaving)


def _send_home(ctx: StrikeContext, ids: list[str]) -> None:
    for id in ids:
        ctx.state.elements[id].home = True
        ctx.take_off_the_table(id)


def steer(ctx: StrikeContext, side: str, id: str, course: str) -> None:
    element = ctx.own(side, id)
    if not ctx.zoned:
        raise IllegalAction("On the plain track, everyone keeps together.", RULE)
    if not ctx.is_fighter(id):
        raise IllegalAction("Bombers fly straight to the target and back.", RULE)
    if course not in COURSES:
        raise IllegalAction(f"A course is {listed(COURSES, 'or')}.", RULE)
    element.course = course


def altitude_refusal(ctx: StrikeContext, id: str, way: int) -> str:
    """Returns why an element may not climb (1) or dive (-1), or "" if it may."""
    element = ctx.state.elements[id]
    if not LOW <= element.altitude + way <= HIGH:
        return f"{ctx.name(id)} is {ALTITUDES[element.altitude]} already."
    if element.climbed:
        return "An element changes altitude once in a round."
    fight = {id, *ctx.pursuers(id)}
    if any(laid.element in fight or laid.target in fight for laid in ctx.state.laid):
        return "Change altitude before any card is played in that fight."
    return ""


def change_altitude(ctx: StrikeContext, side: str, id: str, way: int) -> None:
    """Moves an element up or down. Its pursuers follow, and it lets its own quarry go."""
    element, state = ctx.own(side, id), ctx.state
    if refusal := altitude_refusal(ctx, id, way):
        raise IllegalAction(refusal, ALTITUDE)
    state.pursuits.pop(id, None)
    element.climbed, altitude = way, element.altitude + way
    pursuers = tuple(ctx.pursuers(id))
    for each in (id, *pursuers):
        state.elements[each].altitude = altitude
    ctx.log_event(
        events.NEW_ALTITUDE, side, units=[id], climbs=way > 0, altitude=altitude, pursuers=pursuers
    )


def check_break(ctx: StrikeContext, side: str, id: str) -> None:
    ctx.own(side, id)
    if id not in ctx.state.pursuits:
        raise IllegalAction(f"{ctx.name(id)} is pursuing nobody.", POSITION)
    if any(laid.element == id for laid in ctx.state.laid):
        raise IllegalAction("An element that has attacked in this round stays on.", POSITION)


def break_off(ctx: StrikeContext, side: str, id: str) -> None:
    check_break(ctx, side, id)
    ctx.log_event(events.BROKE_OFF, side, units=[id], quarry=ctx.state.pursuits.pop(id).quarry)


def check_arming(ctx: StrikeContext, side: str, id: str) -> None:
    element = ctx.own(side, id)
    if side != ctx.striker or not ctx.terms.racks or not ctx.is_fighter(id):
        raise IllegalAction(f"{ctx.name(id)} has no racks for bombs.", LOADED)
    if ctx.state.begun or element.load:
        raise IllegalAction("An escort is armed once, before play begins.", LOADED)


def arm(ctx: StrikeContext, side: str, id: str) -> None:
    check_arming(ctx, side, id)
    element = ctx.state.elements[id]
    element.load, element.laden = "bombs", True
    ctx.log_event(events.ARMED, side, units=[id])


def check_jettison(ctx: StrikeContext, side: str, id: str) -> None:
    if not (ctx.own(side, id).load and ctx.is_fighter(id)):
        raise IllegalAction("Only a fighter with bombs jettisons them.", LOADED)


def jettison(ctx: StrikeContext, side: str, id: str) -> None:
    check_jettison(ctx, side, id)
    ctx.state.elements[id].load = ""
    ctx.log_event(events.JETTISONED, side, units=[id])
