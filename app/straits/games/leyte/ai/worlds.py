"""Builds a whole position from one side's view, guessing at whatever the view leaves out."""

from copy import deepcopy
from random import Random

from straits.ai.randomness import choice, shuffled, weighted_choice
from straits.games.leyte.ai.intelligence import Intelligence
from straits.games.leyte.rules import sequence
from straits.games.leyte.rules.context import LeyteContext
from straits.games.leyte.rules.state import AIR, DUMMY
from straits.games.leyte.rules.views import ATTACKS, LeyteDetail
from straits.rules.engine.dice import Dice
from straits.rules.engine.views import View, totals
from straits.rules.naval.sides import ALLIES, ENEMY, JAPAN
from straits.rules.naval.state import Force, Ship, Squadron
from straits.rules.naval.views import ForceView

_EARLIER_POINTS = "earlier points"


class EvenDice(Dice):
    """Deals each side's dice for each purpose from a shuffled set of all the faces.

    So luck evens out within a playout, and a few playouts can tell two plans apart.
    """

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._sets: dict[tuple[str, str, int], tuple[Random, list[int]]] = {}

    def face(self, side: str, purpose: str, occasion: str, count: int, sides: int) -> int:
        if (key := (side, purpose, sides)) not in self._sets:
            self._sets[key] = Random(f"{self.seed}/{key}"), []
        random, left = self._sets[key]
        if not left:
            left.extend(range(1, sides + 1))
        left.remove(face := choice(random, left))
        return face


def set_known_state(ctx: LeyteContext, view: View) -> Intelligence:
    """Gives `ctx` all that a view shows, and returns what the Allies can tell from its log.

    For the Allies, Japan's ships then have their steps but are in no force.
    """
    detail: LeyteDetail = view.detail
    intelligence = Intelligence(ctx)
    intelligence.read(ctx, view.log)
    sequence.create_state(ctx)
    state = ctx.state
    state.turn, state.impulse, state.landing = view.turn, detail.impulse, detail.landing
    state.shown, state.contacts = dict(detail.markers), {ALLIES: list(detail.contacts)}
    state.raids, state.battle = list(detail.raids), deepcopy(detail.battle)
    state.cut_off, state.alerted = list(detail.cut_off), list(detail.alerted)
    state.sorties, state.broke_through = dict(detail.sorties), list(detail.broke_through)
    state.points = {side: {_EARLIER_POINTS: n} for side, n in totals(ENEMY, view.scores).items()}
    for id, ship in state.ships.items():
        ship.steps = max(1, ship.steps - intelligence.steps_lost[id])
    for unit in (unit for unit in view.units if unit.id in ctx.data.counters):
        steps = ctx.data.counters[unit.id].values["steps"] * bool(unit.hex or unit.arrives)
        if unit.kind == AIR:
            home = unit.within if unit.within in ctx.data.counters else unit.hex or ""
            state.squadrons[unit.id] = Squadron(steps, home)
        elif not unit.arrives:
            state.ships[unit.id] = Ship(unit.id, steps - (steps > 1 and unit.face.reverse))
    for air in detail.air:
        state.squadrons[air.id].target = air.target
        state.squadrons[air.id].flown = view.turn * (view.side == JAPAN and not air.bases)
    for force in (*detail.forces, *detail.enemy_forces):
        _add_force(ctx, force)
    state.markers = dict(detail.marker_numbers)
    for id in intelligence.troops_landed & state.ships.keys():
        state.ships[id].shots = 1
    # A new force must not take the id of one that is there.
    serial = max((int(id[1:]) for id in state.forces if id[1:].isdecimal()), default=0)
    state.serials = {f"{side}/force": serial for side in ENEMY}
    ctx.clear_caches()
    return intelligence


def _add_force(ctx: LeyteContext, force: ForceView) -> None:
    side = ctx.side(force.ships[0].id)
    course = list(force.course)
    ctx.state.forces[force.id] = Force(side, force.name, force.hex, course, berthed=force.berthed)
    for ship in force.ships:
        state = ctx.state.ships[ship.id]
        state.force = force.id
        state.shots = sum(full - left for name, left, full in ship.gauges if name == ATTACKS)


def guess_japan(ctx: LeyteContext, intelligence: Intelligence, random: Random) -> None:
    """Adds to the Allies' known state one likely version of all that Japan hides."""
    state = ctx.state
    held: dict[int, list[str]] = {number: [] for number in state.shown}
    for ships, chances in intelligence.holdings(ctx):
        # Two forces seldom share a marker while another is empty.
        weights = {n: chance / (1 + 9 * len(held[n])) for n, chance in chances.items()}
        held[weighted_choice(random, weights)] += ships
    dummies = [id for id, counter in ctx.data.counters.items() if counter.kind == DUMMY]
    for number, ships in held.items():
        if not ships and dummies:
            ships.append(dummy := dummies.pop(0))
            state.ships[dummy] = Ship(dummy, 1)
        if ships:
            id = f"j:marker-{number}"
            state.forces[id] = Force(JAPAN, id, state.shown[number])
            state.markers[id] = number
            ctx.move_ships(ships, id)
    for id in [id for id in intelligence.submarines if id in state.ships and state.ships[id].steps]:
        if hexes := intelligence.submarine_chances(ctx, id):
            ctx.sail_alone(id, weighted_choice(random, hexes))
            state.ships[id].shots = intelligence.submarines[id].attacks
    _guess_aircraft(ctx, intelligence, random)


def _guess_aircraft(ctx: LeyteContext, intelligence: Intelligence, random: Random) -> None:
    lost = intelligence.air_lost.copy()
    units = [id for id in ctx.state.squadrons if ctx.side(id) == JAPAN]
    for id in shuffled(random, units):
        squadron, placement = ctx.state.squadrons[id], ctx.data.placement(id)
        if placement.turn > ctx.state.turn:
            continue
        label = ctx.counter(id).label
        if lost[label] > 0 or (placement.at in ctx.state.ships and not ctx.force_of(placement.at)):
            lost[label], squadron.steps = lost[label] - 1, 0
        else:
            squadron.home = placement.at
