"""Tracks the enemy's forces, from the public setup and what the side's own log tells."""

from collections import Counter as Tally
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from itertools import combinations
from math import exp, prod
from typing import Self

import msgspec
import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from straits.ai.naval.hex_arrays import HexIndices, hex_arrays
from straits.ai.naval.position_estimate import PositionEstimate
from straits.games.indian_ocean.ai.order_of_battle import OrderOfBattle, steps_with
from straits.games.indian_ocean.rules import events
from straits.games.indian_ocean.rules.context import OceanContext
from straits.games.indian_ocean.rules.state import BOMBERS, CAPITAL_SHIPS, CARRIERS, FLOTILLA
from straits.games.indian_ocean.rules.views import OceanDetail
from straits.rules.engine.events import Event
from straits.rules.naval.sides import ALLIES, ENEMY
from straits.rules.naval.state import SUBMARINE, Contact

_LIKENESS = 0.2
"""A report less like a force than this is of something else."""
_BOMBERS_IN_A_STRIKE = 0.7
_HONEST_BEARING = 3.0
"""How much likelier a carrier is to lie where the radar's track points than anywhere else."""
_RECENT, _LINGERING = 3, 1
"""A force that has not moved between two reports so few turns apart is given this speed."""
_COVERS_IF_THERE = 0.5
"""The chance that a fleet in the guarded waters is also near enough to score."""
_HIDING = 0.1
"""Below this trust in where a fleet ought to be, it is taken to be hiding."""


class TrackedForce(Struct):
    """Holds what is believed of one enemy force. Aircraft are counted in steps."""

    position: PositionEstimate
    speed: int
    """The hexes that it can make. Its position moves by fewer while it is seen to linger."""
    hulls: int
    worth: float
    steps: dict[str, int] = {}
    fleet_carriers: bool = False
    bombers: int = 0
    night_bombers: int = 0
    fighters: int = 0
    reach: int = 0
    resting: tuple[tuple[int, int], ...] = ()
    """For each strike that it has flown, the turn when those bombers are ready, and their steps."""

    def unready(self, turn: int) -> int:
        return min(self.bombers, sum(steps for ready, steps in self.resting if turn < ready))


class EnemyTracker:
    """Matches reports to enemy forces. `ctx` has no state, only the game's data.

    What it believes follows from a view alone, whether it has seen the earlier views or not.
    """

    def __init__(self, ctx: OceanContext, side: str) -> None:
        self.ctx, self.side, self.grid = ctx, side, hex_arrays(ctx.board)
        self.known = OrderOfBattle(ctx, ENEMY[side])
        self.turn = ctx.data.setup.first_turn
        self.port_hits: dict[str, int] = {}
        self.fleets = list(self._first_fleets())
        self.unidentified: list[TrackedForce] = []
        self.steps_lost = Tally[str]()
        """The enemy's losses: of ships by id, and of aircraft by type."""
        self.sighted: dict[str, tuple[int, str]] = {}
        """When and where the enemy last saw each of our forces."""
        self.cover_chances: tuple[float, ...] = ()
        """For each past turn, the chance that the enemy scored for cover."""
        self.events_read = 0
        self._matched: dict[tuple[int, str], bool] = {}
        """By turn and hex, whether each report was put down to one of the fleets."""
        self._striker: TrackedForce | None = None

    def for_playout(self) -> Self:
        """Returns a copy that will read another log from its start."""
        other = copy(self)
        other.fleets = [replace(each, position=each.position.copy()) for each in self.fleets]
        other.port_hits, other.sighted = dict(self.port_hits), dict(self.sighted)
        other.steps_lost, other._matched = self.steps_lost.copy(), dict(self._matched)
        other.events_read, other._striker = 0, None
        return other

    @property
    def enemies(self) -> list[TrackedForce]:
        return [*self.fleets, *self.unidentified]

    def is_of_a_fleet(self, report: Contact) -> bool:
        return SUBMARINE not in report.types and self._matched[report.turn, report.hex]

    def _first_fleets(self) -> Iterator[TrackedForce]:
        """Yields the enemy's forces that have carriers or battleships."""
        data = self.ctx.data
        for ids in self.known.forces.values():
            ships, hexes = [data.counters[id] for id in ids], self.ctx.setup_hexes(ids[0])
            if not hexes or not any(ship.kind in CAPITAL_SHIPS for ship in ships):
                continue
            # Fleet carriers may leave their slower company behind.
            pacing = [ship for ship in ships if ship.kind == "CV"] or ships
            speed = max(
                min(ship.values["speed"] for ship in pacing), self.ctx.tables.sailing.cruise
            )
            turn = max(data.placement(ids[0]).turn, self.turn)
            steps = {id: data.counters[id].values["steps"] - data.placement(id).lost for id in ids}
            fleet = self._assess(PositionEstimate(self.grid, hexes, turn, speed), steps)
            fleet.position.head_for(self._goal(fleet))
            yield fleet

    def _assess(self, position: PositionEstimate, steps: dict[str, int]) -> TrackedForce:
        """Sums up a force from `steps`, which is what each ship is known to have left."""
        ships = {id: self.ctx.data.counters[id] for id in steps if steps[id] > 0}
        decks = (id for id in ships if steps[id] == ships[id].values["steps"])
        aircraft = self.known.aircraft_at(*decks)
        bombers = [each for each in aircraft if set(BOMBERS).intersection(each.traits)]
        return TrackedForce(
            position,
            position.speed,
            hulls=sum(steps[id] if ship.kind == FLOTILLA else 1 for id, ship in ships.items()),
            worth=sum(ship.values["points"] for ship in ships.values()),
            steps=steps,
            fleet_carriers=any(ship.kind == "CV" for ship in ships.values()),
            bombers=sum(each.values["steps"] for each in bombers),
            night_bombers=steps_with(bombers, "night-attack") * (self.side != ALLIES),
            fighters=steps_with(aircraft, "fighter"),
            reach=max((each.values["range"] for each in bombers), default=0),
        )

    def update(self, turn: int, detail: OceanDetail, log: Sequence[Event]) -> None:
        """Reads what is new in a log, passing over whatever is not for our side."""
        searched = detail.earlier_searches | {turn: detail.searched}
        for event in log[self.events_read :]:
            if event.audience in ("", self.side):
                self.advance(event.turn, searched)
                self._read(event)
        self.events_read = len(log)
        self.advance(turn, searched)
        reports = [k.report for k in detail.contacts if SUBMARINE not in k.report.types]
        for report in reports:
            # A distress call is on the plot, but is not logged as a contact.
            if (report.turn, report.hex) not in self._matched:
                self._identify(report)
        others = (k for k in reports if not self.is_of_a_fleet(k))
        self.unidentified = [self._unidentified(report, detail) for report in others]

    def advance(self, turn: int, searched: Mapping[int, Sequence[str]]) -> None:
        while self.turn < turn:
            self.cover_chances += (self._cover_chance(),)
            self.turn += 1
            cells = self.grid.cells(searched.get(self.turn, ()))
            for position in (enemy.position for enemy in self.fleets):
                if position.turn < self.turn:
                    position.advance(self.turn)
                    position.rule_out(cells)
            for enemy in self.fleets:
                enemy.position.head_for(self._goal(enemy))

    def _cover_chance(self) -> float:
        guard = self.ctx.terms.guard
        if not guard or self.side == ALLIES or (guard.by_day and self.ctx.is_night(self.turn)):
            return 0
        waters = self.grid.around(guard.hex, guard.within)
        fleets = (enemy for enemy in self.fleets if enemy.fleet_carriers)
        there = max((float(enemy.position.odds()[waters].sum()) for enemy in fleets), default=0)
        return round(there * (_COVERS_IF_THERE if guard.near_carriers else 1), 6)

    def _read(self, event: Event) -> None:
        ours = event.side == self.side
        if event.type == events.CONTACT.id and ours:
            self._identify(msgspec.convert(event.facts, Contact))
        elif event.type == events.SIGHTED.id and ours:
            self.sighted[event["force"]] = event.turn, event.hexes[0]
        elif event.type == events.PORT_HIT.id:
            self.port_hits[event.hexes[0]] = event["total"]
        elif event.type == events.AIR_STRIKE.id and not ours:
            self._trace_strike(event.hexes[0], event["steps"])
        elif event.type == events.RADAR_TRACK.id and not ours:
            self._trace_radar(*event.hexes)
        elif event.type == events.AIR_STEPS_LOST.id and not ours:
            self.steps_lost.update(dict(zip(event["aircraft"], event["steps"], strict=True)))
        elif event.kind == "loss" and event.units and not ours:
            self.count_hits(event.units)

    def count_hits(self, hits: Sequence[str]) -> None:
        self.steps_lost.update(hits)
        fleets = []
        for old in self.fleets:
            steps = {id: left - hits.count(id) for id, left in old.steps.items()}
            fleets.append(
                replace(self._assess(old.position, steps), speed=old.speed, resting=old.resting)
            )
        self.fleets = [enemy for enemy in fleets if enemy.hulls]

    def _trace_strike(self, hex: str, steps: int) -> None:
        """Puts a strike down to the carriers that were likeliest to be in range of it."""
        far = self.grid.by_air[self.grid.index[hex]]
        from_shore = steps <= self.known.bombers_ashore and not self.ctx.owns(self.side, hex)
        able = [e for e in self.fleets if e.bombers + e.fighters >= steps and not from_shore]
        self._striker = enemy = max(
            able, key=lambda e: round(e.position.odds()[far <= e.reach].sum(), 6), default=None
        )
        if enemy:
            enemy.position.narrow((far <= enemy.reach) * 1.0)
            ready = self.turn + 1 + self.ctx.tables.air.turnaround
            enemy.resting = (*enemy.resting[-3:], (ready, round(steps * _BOMBERS_IN_A_STRIKE)))

    def _trace_radar(self, way_in: str, hex: str, way_out: str) -> None:
        if enemy := self._striker:
            inward, direct, outward = self.grid.by_air[self.grid.cells((way_in, hex, way_out))]
            possible = inward + outward + 2 <= 2 * enemy.reach
            enemy.position.narrow(possible * np.where(inward < direct, _HONEST_BEARING, 1))

    def _identify(self, report: Contact) -> None:
        """Puts a report down to the fleet, or the two in company, that it is most like."""
        fastest, decks = self.ctx.tables.search.fastest, set(CARRIERS) & set(report.types)
        turn, cell = report.turn + report.passing, self.grid.index[report.hex]
        able = [e for e in self.fleets if e.position.could_reach(report.hex, turn, fastest)]

        def likeness(fleets: tuple[TrackedForce, ...]) -> float:
            hulls = sum(enemy.hulls for enemy in fleets)
            size = exp(-abs(report.total - hulls) / (0.35 * hulls + 1))
            return size * (0.4 if any(enemy.bombers for enemy in fleets) and not decks else 1)

        def fit(fleets: tuple[TrackedForce, ...]) -> float:
            odds = (float(enemy.position.odds()[cell] + 0.002) ** 0.2 for enemy in fleets)
            return round(likeness(fleets) * prod(odds), 9)

        groups = [*combinations(able, 1), *combinations(able, 2)] if report.total else []
        alike = [fleets for fleets in groups if likeness(fleets) > _LIKENESS]
        for enemy in max(alike, key=fit, default=()):
            self._locate(enemy, report)
        self._matched[report.turn, report.hex] = bool(alike)

    def _locate(self, enemy: TrackedForce, report: Contact) -> None:
        position = enemy.position
        if (turns := report.turn - position.last_turn) > 0:
            lingers = turns <= _RECENT and report.hex in position.last_hexes and not report.in_port
            position.speed = min(enemy.speed, _LINGERING) if lingers else enemy.speed
        position.fix([report.hex], report.turn)
        position.advance(self.turn)

    def _unidentified(self, report: Contact, detail: OceanDetail) -> TrackedForce:
        speed = 0 if report.in_port else self.ctx.tables.sailing.cruise
        position = PositionEstimate(self.grid, [report.hex], report.turn, speed)
        if report.turn < self.turn:
            position.advance(self.turn)
            position.rule_out(self.grid.cells(detail.searched))
        return TrackedForce(position, speed, self.known.size(report), self.known.worth(report))

    def _goal(self, enemy: TrackedForce) -> HexIndices:
        """Returns the hexes in which the enemy can score, or the whole sea if he is hiding."""
        ctx, grid, guard = self.ctx, self.grid, self.ctx.terms.guard
        if enemy.position.trust < _HIDING:
            return np.flatnonzero(grid.sea)
        if ENEMY[self.side] == ALLIES:
            if not guard or not enemy.fleet_carriers:
                return np.flatnonzero(grid.sea)
            return grid.around(guard.hex, max(guard.always_within, guard.within - 2))
        ours = (hex for hex in ctx.own_bases(self.side) if hex in ctx.ports)
        ports = {hex: ctx.bases[hex].worth - self.port_hits.get(hex, 0) for hex in ours}
        if enemy.fleet_carriers and ports:
            rich = [hex for hex in ports if 2 * ports[hex] > max(ports.values())] or list(ports)
            return np.concatenate([grid.around(hex, max(1, enemy.reach - 1)) for hex in rich])
        lanes = {id: lane.ships for id, lane in ctx.tables.lanes.items() if lane.side == self.side}
        busiest = max(lanes, key=lanes.__getitem__, default=None)
        return grid.cells(ctx.board.spec.routes[busiest].hexes if busiest else ())
