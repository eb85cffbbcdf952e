"""Sets the courses of surface forces, weighing mission, targets and danger."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from straits.ai.naval.hex_arrays import UNREACHABLE, HexIndices, HexValues, best_index
from straits.ai.player import Advice
from straits.games.indian_ocean.ai.context import OceanAiContext, steps, warships, worth
from straits.games.indian_ocean.ai.enemy_tracker import TrackedForce
from straits.games.indian_ocean.ai.missions import ForceMission
from straits.games.indian_ocean.ai.plans import INSHORE
from straits.rules.naval.orders import SetCourse, SetStandingOrder
from straits.rules.naval.sides import ALLIES, JAPAN
from straits.rules.naval.state import SUBMARINE
from straits.rules.naval.views import ForceView

_STALE_TARGET = {JAPAN: 0.25, ALLIES: 0.5}
"""The share of its worth that a target keeps when it has not been seen lately."""
_HITS_A_STEP = 0.4
_FOUND = 0.6
"""The chance that ships in range are sighted, and then found by the strike."""
_FOUND_BY_NIGHT = 0.7
"""The share of that chance that is left in the dark."""
_HUNTED, _HUNTED_IF_SEEN = 0.2, 0.6
"""The chance that the enemy steers for a force of capital ships."""
_HIDDEN_BY_RAIN = 0.65
"""The share of the danger from the air that a squall takes away."""
_LOCATED = 0.65
"""The chance that the enemy's carriers are reported on a given turn."""
_LEAST_BELIEF = 0.25
"""The share of the danger that is left when searches have long failed to find the enemy."""
_COVER_AT_STAKE = 1 / 16
"""How much more a covering fleet shuns battle for each turn that is left beyond a few days."""
_FEW_DAYS = 9
_VARIETY = 0.15
"""The points by which a hex is favoured at random."""
_LOOK_AHEAD = (1.0, 0.7, 0.25)
"""How much each of the coming turns counts."""


class AiForceMove(NamedTuple):
    """Says where a surface force is to go next turn, where it goes after that, and why."""

    force: ForceView
    hex: str
    """Where it will be next turn."""
    goal: str
    reason: str


def plan_move(ai: OceanAiContext, force: ForceView, mission: ForceMission) -> AiForceMove:
    grid, here = ai.grid, ai.grid.index[force.hex]
    cells = np.flatnonzero(grid.by_sea[here] <= ai.top_speed[force.id])
    goal = mission.goal[grid.by_sea[here, mission.goal] < UNREACHABLE]
    goal = goal if len(goal) else np.array([here])
    run = grid.by_sea[here, cells]
    fuel = 0.02 * run + 0.1 * (run > ai.tables.sailing.cruise)
    progress = -mission.pull * grid.by_sea.take(cells, axis=0).take(goal, axis=1).min(axis=1) - fuel
    if mission.hunts:
        # So that the enemy cannot count on the straight line.
        progress += _VARIETY * np.sin(cells * (1 + 99 * ai.random_for(f"{force.id}/{ai.turn}")))
    gain = _strike_points(ai, force, cells) if mission.hunts else np.zeros(len(cells))
    danger = _danger(ai, force, cells) * (ai.plan.caution if mission.hunts else 1)
    stake = 1 + _COVER_AT_STAKE * max(0, ai.turns_left - _FEW_DAYS) * ai.can_cover(force)
    gain, danger = gain / stake, danger * stake
    cover = _cover_points(ai, force, cells) * mission.hunts
    progress += _hex_points(ai, force, cells, mission)
    choice, plain = best_index(progress + cover + gain - danger), best_index(progress)
    if force is ai.main_force and ai.plan.hex and ai.grid.index[ai.plan.hex] in cells:
        reason = "The force steers where it did best when the next turns were played out."
        return AiForceMove(force, ai.plan.hex, ai.plan.hex, reason)
    hex = grid.hexes[cells[choice]]
    onward = grid.hexes[goal[grid.by_sea[cells[choice], goal].argmin()]]
    safer, richer = danger[plain] - danger[choice], gain[choice] - gain[plain]
    if cover[choice] - cover[plain] > max(0.5, safer, richer):
        return AiForceMove(force, hex, hex, "The force steers where it may score for cover.")
    if safer > max(0.5, richer):
        leaves = force.berthed and hex != force.hex
        purpose = "clears the harbour before it is bombed" if leaves else "keeps out of reach"
        purpose = "hides under a squall" if ai.rain[cells[choice]] == 1 else purpose
        return AiForceMove(force, hex, hex, f"The force {purpose}: enemy carriers may be near.")
    if richer > 0.5:
        when = "in the dark, when the enemy cannot reply" if ai.is_night(1) else "next turn"
        return AiForceMove(force, hex, hex, f"The force closes so as to strike {when}.")
    stops = run[choice] < min(ai.top_speed[force.id], ai.tables.sailing.cruise)
    return AiForceMove(force, hex, hex if stops else onward, f"The force {mission.purpose}.")


def _hex_points(
    ai: OceanAiContext, force: ForceView, cells: HexIndices, mission: ForceMission
) -> HexValues:
    """Returns the points for merely being in each hex."""
    points = np.zeros(len(ai.grid.hexes))
    if mission.hunts and ai.can_raid(force.ships) and ai.side == JAPAN:
        for ships, hexes in ai.lanes():
            points[ai.grid.cells(hexes)] = min(1, ships / 2)
    return points[cells]


def _cover_points(ai: OceanAiContext, force: ForceView, cells: HexIndices) -> HexValues:
    """Returns the points for cover that the Allies can expect on the next turn that scores."""
    guard = ai.detail.guard
    ahead = 2 if guard and guard.by_day and ai.is_night(1) else 1
    if not guard or not ai.can_cover(force) or ahead > ai.turns_left:
        return np.zeros(len(cells))
    slack = ai.top_speed[force.id] * (ahead - 1)
    far = ai.grid.by_air[ai.grid.index[guard.hex], cells] - slack
    odds = (far <= guard.always_within) * 1.0
    for enemy in ai.tracker.fleets if guard.near_carriers and ai.plan.aim != INSHORE else ():
        if enemy.bombers:
            near = [_LOCATED] * (guard.near_carriers + slack + 1)
            odds = np.maximum(
                odds, enemy.position.expect(cells, ahead, near) * (far <= guard.within)
            )
    aim = ai.detail.objectives.get(ai.detail.objective)
    wanting = aim and ai.detail.deeds.get(f"{ALLIES}/guard", 0) < aim.cover
    points = guard.points + (0.7 * aim.points / aim.cover if aim and wanting else 0)
    return np.asarray(points * odds * (1 - ai.rain[cells] if ahead == 1 else _LOOK_AHEAD[1]))


def _strike_points(ai: OceanAiContext, force: ForceView, cells: HexIndices) -> HexValues:
    """Returns the points that its bombers can expect next turn, or failing that the turn after."""
    gain, speed = np.zeros(len(cells)), ai.top_speed[force.id]
    for enemy in ai.enemies if (bombers := ai.bombers(force)) else ():
        for ahead, weight in ((1, 1), (2, 0.4))[: ai.turns_left]:
            if not (able := [unit for unit in bombers if ai.can_attack(unit, ahead)]):
                continue
            patrol = 0 if ai.is_night(ahead) else enemy.fighters * 0.4
            hits = (steps(able) - enemy.hulls / 12 - patrol) * _HITS_A_STEP
            points = min(enemy.worth, hits * min(12, 2 * enemy.worth / enemy.hulls))
            points += _objective_points(ai, enemy) * (points > 0)
            stale = ai.turn > enemy.position.last_turn + 1
            points *= enemy.position.trust * (_STALE_TARGET[ai.side] if stale else 1)
            if points > 0.1:
                reach = max(unit.range for unit in able) + speed * (ahead - 1)
                curve = [1.0] * reach + [0.7]
                points *= _FOUND_BY_NIGHT if ai.is_night(ahead) else 1
                gain += weight * _FOUND * points * enemy.position.expect(cells, ahead, curve)
    punch = steps(unit for unit in bombers if ai.can_attack(unit, 1)) / 3 * (ai.side == JAPAN)
    ashore = np.zeros(len(cells))
    for hex, hits in ai.enemy_ports.items() if punch else ():
        near = ai.grid.by_air[ai.grid.index[hex], cells] <= min(unit.range for unit in bombers)
        ashore = np.maximum(ashore, near * min(punch, hits) * ai.tables.points.port_hit)
    return gain * ai.plan.daring + ashore


def _objective_points(ai: OceanAiContext, enemy: TrackedForce) -> float:
    """Returns what the secret objective adds to a strike on a force."""
    aim = ai.detail.objectives.get(ai.detail.objective)
    if aim and enemy.fleet_carriers and aim.deed in ("carrier-steps", "capital-steps"):
        return 0.7 * aim.points * (ai.detail.progress < aim.at_least)
    return 0


def _danger(ai: OceanAiContext, force: ForceView, cells: HexIndices) -> HexValues:
    """Returns the points that it can expect to lose, even if it runs from next turn on."""
    danger, speed = np.zeros(len(cells)), ai.top_speed[force.id]
    hunted = (_HUNTED_IF_SEEN if ai.sighted(force) else _HUNTED) * force.has("CV", "BB")
    for enemy in ai.enemies:
        gap = enemy.position.least_distance(force.hex) - speed
        # An enemy who is never where he ought to be has probably not come at all.
        belief = min(1, _LEAST_BELIEF + 2 * enemy.position.trust)
        for ahead, weight in enumerate(_LOOK_AHEAD[: ai.turns_left], 1):
            if gap - enemy.reach > enemy.position.speed * ahead:
                continue
            if not (loss := _loss(ai, force, enemy, ahead)):
                continue
            curve, start = [1.0] * enemy.reach + [0.6, 0.12, 0.03], speed * (ahead - 1)
            risk = enemy.position.expect(cells, ahead, curve[start:]) * (1 - hunted)
            if hunted:
                # The worst case: the enemy steers straight for it.
                chase = [1.0] * (enemy.position.speed * ahead) + curve
                risk += hunted * enemy.position.expect(cells, 0, _sloped(chase[start:]))
            hidden = _HIDDEN_BY_RAIN * ai.rain[cells] / ahead
            danger += weight * _FOUND * loss * risk * (1 - hidden) * belief
        if gap <= enemy.position.speed:
            gunfight = min(worth(force), 2 * enemy.worth) / 3 * (enemy.worth > worth(force) / 8)
            danger += gunfight * enemy.position.expect(cells, 1, [1, 0.5, 0.2])
    for contact in ai.detail.contacts:
        if SUBMARINE in contact.report.types and contact.age < 2:
            near = ai.grid.by_air[ai.grid.index[contact.report.hex], cells] <= 1
            danger += near * force.ships[0].points / 20
    return danger


def _sloped(curve: list[float]) -> list[float]:
    """Lowers the odds with distance, since each hex further off is more sea to be searched."""
    return [odds * (1 - 0.06 * far) for far, odds in enumerate(curve[:16])]


def _loss(ai: OceanAiContext, force: ForceView, enemy: TrackedForce, ahead: int) -> float:
    dark = ai.is_night(ahead)
    bombers = (enemy.night_bombers if dark else enemy.bombers) - enemy.unready(ai.turn + ahead)
    if bombers <= 0:
        return 0
    patrol = 0 if dark else steps(unit for unit in ai.aboard(force) if unit.role == "fighter")
    through = bombers - max(0, patrol - enemy.fighters / 2) / 2 - warships(force.ships) / 12
    return min(worth(force), max(0, through) * _HITS_A_STEP * force.ships[0].points / 2)


def _outgunned(ai: OceanAiContext, force: ForceView) -> bool:
    here, near = ai.grid.cells([force.hex]), [1.0] * (force.speed + 2)
    stronger = (enemy for enemy in ai.enemies if enemy.worth > worth(force))
    return any(enemy.position.expect(here, 1, near)[0] > 0.3 for enemy in stronger)


def orders(ai: OceanAiContext, move: AiForceMove) -> Iterator[Advice]:
    force, run = move.force, ai.grid.sea_distance(move.force.hex, move.hex)
    hurry = run > ai.tables.sailing.cruise
    if run and force.orders["speed"] != (speed := "full" if hurry else "cruise"):
        why = (
            f"needs full speed to reach {ai.board.name(move.hex)}"
            if hurry
            else "can cruise, and save fuel"
        )
        yield Advice(SetStandingOrder(force.id, "speed", speed), f"The force {why}.")
    pace = (
        ai.top_speed[force.id] if hurry else min(ai.top_speed[force.id], ai.tables.sailing.cruise)
    )
    course = tuple(dict.fromkeys((move.hex, move.goal) if run == pace else (move.hex,)))
    on_course = run == pace and force.route[run - 1 : run] == (move.hex,)
    if force.course != (course := course if run else ()) and not (run and on_course):
        yield Advice(SetCourse(force.id, course), move.reason)
    raider = ai.side == JAPAN and ai.can_raid(force.ships)
    bold = raider and not force.has("CV") and not _outgunned(ai, force)
    if force.orders["meeting"] != (meeting := "engage" if bold else "evade"):
        why = "is strong enough to fight what it meets" if bold else "should avoid a gun battle"
        yield Advice(SetStandingOrder(force.id, "meeting", meeting), f"The force {why}.")

    if force.orders["report"] != (guise := _guise(ai, force)):
        yield Advice(SetStandingOrder(force.id, "report", guise), _GUISE_REASONS[guise])


_GUISE_REASONS = {
    "weaker": "The force should look weaker, so that the enemy may not know it for the main one.",
    "stronger": "The force should look stronger, so that the enemy may take it for the main one.",
}


def _guise(ai: OceanAiContext, force: ForceView) -> str:
    if not ai.data.options["contact-quality"] or force.berthed:
        return force.orders["report"]
    return "weaker" if force is ai.main_force else "stronger"
