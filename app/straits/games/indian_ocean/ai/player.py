"""The Indian Ocean's computer player, and its choices before the first orders."""

from collections.abc import Iterator
from functools import partial

from straits.ai.player import SCRIPT, Advice, KnownGame, PlanningPlayer, PlayerFactory
from straits.games.indian_ocean.ai import courses, missions, searches, strikes
from straits.games.indian_ocean.ai.context import OceanAiContext
from straits.games.indian_ocean.ai.enemy_tracker import EnemyTracker
from straits.games.indian_ocean.rules.actions import ChooseObjective, Deploy, LetClockRun
from straits.games.indian_ocean.rules.context import OceanContext
from straits.games.indian_ocean.rules.tables import Objective
from straits.rules.engine.actions import EndPhase
from straits.rules.engine.components import GameData
from straits.rules.naval.state import SUBMARINE


class OceanComputerPlayer(PlanningPlayer):
    """Plans all of a turn's orders from one view. With `hides`, it hides the Allied fleet.

    A plan holds only orders that change something, so planning afresh always comes to an end.
    """

    def __init__(self, data: GameData, side: str, seed: str, hides: bool = False) -> None:
        self._seed, self._hides = seed, hides
        self._tracker = EnemyTracker(OceanContext(data), side)
        super().__init__()

    def plan(self, game: KnownGame) -> Iterator[Advice]:
        view, actions = game.view, game.actions
        ai = OceanAiContext(view, self._tracker, self._seed)
        if isinstance(actions[0], ChooseObjective):
            yield _choose_objective(ai, self._hides)
        elif isinstance(actions[0], Deploy):
            yield _choose_start(ai, [a.hex for a in actions if isinstance(a, Deploy)])
        elif changes := list(missions.splits(ai)) or list(searches.embark(ai)):
            # New forces have no names yet, so the rest waits for the next view.
            yield from changes
        else:
            yield from self._orders(ai)

    def _orders(self, ai: OceanAiContext) -> Iterator[Advice]:
        yield from strikes.orders(ai)
        if ai.turns_left:
            choose_mission = missions.hiding_mission if self._hides else missions.usual_mission
            moves = [courses.plan_move(ai, f, choose_mission(ai, f)) for f in ai.surface]
            for move in moves:
                yield from courses.orders(ai, move)
            yield from courses.submarine_orders(ai)
            destinations = {ship.id: move.hex for move in moves for ship in move.force.ships}
            yield from searches.orders(ai, destinations)
        yield _end_orders(ai)


def _end_orders(ai: OceanAiContext) -> Advice:
    until = min(ai.detail.offer, ai.turn + _quiet_turns(ai)) if ai.detail.offer else 0
    if until > ai.turn + 1:
        return Advice(LetClockRun(until), "Nothing needs orders until then, so let the clock run.")
    return Advice(EndPhase(), "Every force has its orders.")


def _quiet_turns(ai: OceanAiContext) -> int:
    """Counts the turns for which standing orders will do. A sighting stops the clock anyway."""
    if ai.detail.raids or any(SUBMARINE not in k.report.types for k in ai.detail.contacts):
        return 0
    turns = ai.turns_left
    ports = [hex for hex, base in ai.enemy_bases.items() if base.worth]
    for force in ai.surface:
        reach = max((unit.range for unit in ai.bombers(force)), default=0)
        for hex in ports if reach else ():
            turns = min(turns, (ai.board.distance(force.hex, hex) - reach) // max(1, force.speed))
    return turns


_USUAL = {
    "port-hits": 26,
    "merchants": 33,
    "capital-steps": 1.2,
    "carrier-steps": 0.55,
    "air-steps": 7,
    "guard": 20,
}
"""Roughly how much of each deed a side does in a game."""


def _choose_objective(ai: OceanAiContext, hides: bool) -> Advice:
    def expected_points(id: str) -> float:
        aim = ai.detail.objectives[id]
        return aim.points * _odds(aim, hides) * (1 + ai.random_for(id))

    id = max(ai.detail.objectives, key=expected_points)
    reason = f"“{ai.detail.objectives[id].title}” offers good points for the chance of meeting it."
    return Advice(ChooseObjective(id), reason)


def _odds(aim: Objective, hides: bool) -> float:
    if aim.enemy_at_most is not None:
        return 1 if hides else 0.7
    return min(0.9, 0.7 * _USUAL[aim.deed] / max(1, aim.at_least)) * (0.3 if hides else 1)


def _choose_start(ai: OceanAiContext, hexes: list[str]) -> Advice:
    guard = ai.detail.guard

    def merit(hex: str) -> float:
        far = ai.board.distance(hex, guard.hex) if guard else 0
        whim = 5 * ai.random_for(f"{hex}/{len(ai.detail.forces)}")
        return whim - far - 9 * (hex in ai.detail.bases)

    hex = max(hexes, key=merit)
    return Advice(Deploy(hex), f"{ai.board.title(hex)} is a good start for the waters that matter.")


PLAYERS: dict[str, PlayerFactory] = {
    SCRIPT: OceanComputerPlayer,
    "hide": partial(OceanComputerPlayer, hides=True),
}
