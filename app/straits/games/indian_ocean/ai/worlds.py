"""Makes up a whole position that fits one side's view, in which to play out its plans."""

from collections import Counter
from copy import copy
from random import Random

from msgspec.structs import replace

from straits.ai.player import KnownGame
from straits.ai.randomness import choice, new_seed
from straits.games.indian_ocean.ai.context import gauge_used
from straits.games.indian_ocean.ai.enemy_tracker import EnemyTracker, TrackedForce
from straits.games.indian_ocean.rules import events
from straits.games.indian_ocean.rules.context import OceanContext
from straits.games.indian_ocean.rules.orders import OrdersDecision
from straits.games.indian_ocean.rules.sequence import StrikePhase
from straits.games.indian_ocean.rules.state import (
    BOMBERS,
    FOR_LAND,
    FOR_SHIPS,
    GROUPS,
    OceanState,
    SquadronStatus,
)
from straits.games.indian_ocean.rules.strike_table import OPTION
from straits.games.indian_ocean.rules.views import OceanDetail
from straits.rules.engine.events import ALLOWANCE
from straits.rules.engine.history import Position
from straits.rules.engine.views import View, totals
from straits.rules.engine.world import World
from straits.rules.naval.context import force_id, is_squadron
from straits.rules.naval.sides import ALLIES, ENEMY, JAPAN
from straits.rules.naval.state import SUBMARINE, Contact, Force, Ship, Squadron

_UNUSED_NUMBER = 1000
"""New forces and contacts are numbered from here, so as not to take a name that is in use."""


class WorldSampler:
    """Samples the worlds for one decision."""

    def __init__(self, game: KnownGame, tracker: EnemyTracker) -> None:
        self._rules, self._view, self._tracker = game.rules, game.view, tracker
        self._ctx: OceanContext = tracker.ctx
        self._detail: OceanDetail = game.view.detail
        self._side, self._enemy = game.side, ENEMY[game.side]
        # These two options would take much of a playout's time, and change little in it.
        self._data = copy(self._ctx.data)
        self._data.options = self._data.options | {OPTION: False, "submarine-detection": False}
        self._state = self._known_state(game.view)
        self.enemy_tracker = self._enemy_beliefs()
        """What the enemy is likely to believe of us, from the times that he has sighted us."""

    def sample(self, random: Random) -> World:
        state = self._state.copy()
        self._place_enemy_ships(state, random)
        self._place_enemy_aircraft(state)
        for fleet in self._tracker.fleets:
            self._ready_enemy_bombers(state, fleet)
        aims = [id for id, aim in self._ctx.terms.objectives.items() if aim.side == self._enemy]
        if aims:
            state.objectives[self._enemy] = choice(random, aims)
        if self._side == JAPAN:
            self._guess_cover(state, random)
        # Whether or not the enemy has given his orders, they are not known, so he gives them now.
        pending = [StrikePhase(), OrdersDecision(self._enemy), OrdersDecision(self._side)]
        position = Position(state, pending)
        return World(self._rules, self._data, position, (), new_seed(random))

    def _known_state(self, view: View) -> OceanState:
        detail, ctx = self._detail, self._ctx
        state = OceanState(turn=view.turn, raids=list(detail.raids), squalls=list(detail.squalls))
        state.serials = {f"{s}/{of}": _UNUSED_NUMBER for s in ENEMY for of in ("force", "contact")}
        state.contacts = {self._side: [contact.report for contact in detail.contacts]}
        state.port_hits = {h: ctx.bases[h].worth - base.worth for h, base in detail.bases.items()}
        state.raided = {hex: list(base.raided) for hex, base in detail.bases.items()}
        state.merchants_sunk = dict(detail.lanes_swept)
        state.deeds = dict(detail.deeds)
        state.points = {side: {ALLOWANCE.id: n} for side, n in totals(ENEMY, view.scores).items()}
        state.objectives = {self._side: detail.objective} if detail.objective else {}
        for id, placement in ctx.data.placements.items():
            counter = ctx.data.counters[id]
            steps = (counter.values["steps"] - placement.lost) * (placement.turn > view.turn)
            if is_squadron(counter):
                state.squadrons[id] = Squadron(steps)
            else:
                state.ships[id] = Ship(id, steps)
        self._add_own_units(state)
        state.contacts[self._enemy] = self._enemy_reports()
        return state

    def _add_own_units(self, state: OceanState) -> None:
        for force in self._detail.forces:
            state.forces[force.id] = Force(
                self._side, force.name, force.hex, list(force.course), dict(force.orders)
            )
            state.forces[force.id].berthed = force.berthed
            for ship in force.ships:
                used = (gauge_used(ship, gauge) for gauge in ("Fuel", "Water", "Torpedoes"))
                state.ships[ship.id] = Ship(ship.id.partition("+")[0], ship.steps, force.id, *used)
        for unit in self._detail.squadrons:
            flown = 0 if unit.ready else state.turn
            grounded = unit.role == "fighter" and not unit.patrols
            state.squadrons[unit.id] = Squadron(
                unit.steps, unit.home, unit.bearing, grounded, flown
            )
            limit = self._ctx.tables.air.sorties[self._side]
            state.statuses[unit.id] = SquadronStatus(
                arms=unit.arms or FOR_SHIPS,
                next_arms=unit.next_arms or FOR_SHIPS,
                ready_on=state.turn + unit.wait,
                sorties=0 if unit.sorties is None else limit - unit.sorties,
                shadows=bool(unit.shadows),
                over=unit.shadowing,
            )

    def _guess_cover(self, state: OceanState, random: Random) -> None:
        """Gives the Allies the secret points that they may have scored for cover so far."""
        if guard := self._ctx.terms.guard:
            turns = sum(random.random() < chance for chance in self._tracker.cover_chances)
            state.deeds[f"{ALLIES}/guard"] = turns
            state.points[ALLIES][events.GUARD_POINTS.id] = turns * guard.points

    def _enemy_reports(self) -> list[Contact]:
        """Returns true reports of those of our forces that the enemy has sighted this turn."""
        reports = []
        for force in self._detail.forces:
            if self._tracker.sighted.get(force.id) == (self._view.turn, force.hex):
                types = tuple(dict.fromkeys(ship.type for ship in force.ships))
                total = sum(ship.steps if ship.type in GROUPS else 1 for ship in force.ships)
                report = Contact(force.id, force.hex, self._view.turn, "aircraft", types, total)
                reports.append(report)
        return reports

    def _enemy_beliefs(self) -> EnemyTracker:
        theirs = EnemyTracker(self._ctx, self._enemy)
        theirs.port_hits = dict(self._tracker.port_hits)
        theirs.count_hits([id for e in self._view.log if e.kind == "loss" for id in e.units])
        for fleet in theirs.fleets:
            flagship = max(fleet.steps, key=lambda id: self._ctx.data.counters[id].values["points"])
            if seen := self._tracker.sighted.get(self._state.ships[flagship].force):
                fleet.position.fix([seen[1]], seen[0])
        theirs.advance(self._view.turn, {})
        return theirs

    def _place_enemy_ships(self, state: OceanState, random: Random) -> None:
        ctx, tracker = self._ctx, self._tracker
        strays = [k.report for k in self._detail.contacts if not tracker.is_of_a_fleet(k.report)]
        for name, ids in tracker.known.forces.items():
            left = {
                id: ctx.data.counters[id].values["steps"]
                - ctx.data.placement(id).lost
                - tracker.steps_lost[id]
                for id in ids
            }
            afloat = [id for id in ids if left[id] > 0]
            if not afloat or ctx.data.placement(ids[0]).turn > state.turn:
                continue
            fleet = next((each for each in tracker.fleets if ids[0] in each.steps), None)
            if fleet:
                hex = fleet.position.sample(random)
            elif not (hex := self._hex_of_small_force(afloat, strays, random)):
                continue
            id = force_id(self._enemy, name)
            berthed = ctx.is_home_port(self._enemy, hex)
            state.forces[id] = Force(self._enemy, name, hex, berthed=berthed)
            for ship in afloat:
                state.ships[ship] = Ship(ship, left[ship], id)
            for squadron, status in state.statuses.items():
                if status.over == hex and not status.quarry:
                    state.statuses[squadron] = replace(status, quarry=afloat[0])

    def _hex_of_small_force(self, ships: list[str], strays: list[Contact], random: Random) -> str:
        """Returns the hex of a report that could be of it. With none, it is near its start.

        A force that has gone unreported for long is left out of the world.
        """
        ctx, counter = self._ctx, self._ctx.data.counters[ships[0]]
        under = counter.kind == SUBMARINE
        starts = ctx.setup_hexes(ships[0])
        if report := next((k for k in strays if (SUBMARINE in k.types) == under), None):
            strays.remove(report)
            starts, turns = [report.hex], self._view.turn - report.turn
        else:
            turns = self._view.turn - ctx.data.setup.first_turn
        if turns > ctx.tables.search.memory:
            return ""
        reach = ctx.sea_routes.spread(starts, turns * counter.values["speed"])
        hexes = sorted(reach.difference(self._detail.searched if turns and not under else ()))
        return choice(random, hexes) if hexes else ""

    def _place_enemy_aircraft(self, state: OceanState) -> None:
        """Leaves each squadron where it began, less its share of the losses that were seen."""
        ctx, lost = self._ctx, Counter(self._tracker.steps_lost)
        placed = []
        for id, placement in ctx.data.placements.items():
            counter, bearing = ctx.data.counters[id], ctx.terms.searches.get(id, 0)
            if counter.side != self._enemy or not is_squadron(counter):
                continue
            steps = counter.values["steps"] - placement.lost
            if placement.at in state.ships and not state.ships[placement.at].force:
                lost[counter.label] -= steps
            elif placement.turn <= state.turn:
                state.squadrons[id] = Squadron(steps, placement.at, bearing)
                placed.append(id)
        for id in placed * max(lost.values(), default=0):
            squadron, label = state.squadrons[id], ctx.data.counters[id].label
            if lost[label] > 0 and squadron.steps:
                lost[label] -= 1
                squadron.steps -= 1
                squadron.home = squadron.home if squadron.steps else ""

    def _ready_enemy_bombers(self, state: OceanState, fleet: TrackedForce) -> None:
        """Arms a fleet's bombers as the setup does, and rests as many as were seen to strike."""
        resting = fleet.unready(state.turn)
        for id, squadron in state.squadrons.items():
            if squadron.home in fleet.steps and self._ctx.role(id) in BOMBERS:
                arms = FOR_LAND if id in self._ctx.terms.armed_for_land else FOR_SHIPS
                ready_on = fleet.resting[-1][0] if resting > 0 else 0
                state.statuses[id] = SquadronStatus(arms, arms, ready_on)
                resting -= squadron.steps
