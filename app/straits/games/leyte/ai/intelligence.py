"""Works out what the Allies can tell of Japan's secrets from the events that they may read."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from math import fsum
from typing import NamedTuple, Self

from straits.games.leyte.ai.fleets import sea_distance
from straits.games.leyte.rules import events
from straits.games.leyte.rules.context import LeyteContext
from straits.games.leyte.rules.state import AIR, DUMMY, SPEEDS
from straits.rules.engine.events import Event
from straits.rules.naval.sides import ALLIES, JAPAN
from straits.rules.naval.state import SUBMARINE

_UNLIKELY = 0.01
"""The weight of a marker that began elsewhere than a ship did, or has sailed too fast for it."""
_SAME_PACE = 3.0
"""The weight of a marker that has moved in just the impulses that a ship's speed allows."""
_SUBMARINE_STAYS = 0.4
"""The chance that a submarine has stayed where it was, and not made for the transports."""
_AIRCRAFT_STAY = 0.7
"""The chance that land air is still at its airfield a day later."""


class Trail(NamedTuple):
    """Holds what has been seen of one marker."""

    hex: str
    origins: frozenset[str]
    """The hexes in which the ships under it may have begun."""
    impulses: frozenset[int] = frozenset()
    """The impulses of the day in which it has sailed."""
    changed: int = 0
    """The last turn on which ships seem to have joined or left it."""


class Sighting(NamedTuple):
    """Holds where a submarine last was, or may have begun."""

    hexes: tuple[str, ...]
    turn: int
    attacks: int = 0


class Intelligence:
    """Follows the Allies' log. Of a context it reads only what both sides know."""

    def __init__(self, ctx: LeyteContext) -> None:
        self.trails: dict[int, Trail] = {}
        self.submarines: dict[str, Sighting] = {}
        self.steps_lost: Counter[str] = Counter()
        self.air_lost: Counter[str] = Counter()
        """By the label of its counter, how many Japanese air units are lost and not replaced."""
        self.found_empty: dict[str, int] = {}
        """By airfield, the last turn on which bombs found no aircraft there."""
        self.destroyed_at: Counter[str] = Counter()
        self.troops_landed: frozenset[str] = frozenset()
        self._impulse, self._in_battle, self._raided = 0, False, ""
        for id, placement in ctx.data.placements.items():
            counter = ctx.data.counters[id]
            if (counter.side, counter.kind) == (JAPAN, SUBMARINE):
                turn = max(placement.turn, ctx.data.setup.first_turn)
                self.submarines[id] = Sighting(tuple(ctx.setup_hexes(id)), turn)

    def copy(self) -> Self:
        other = copy(self)
        vars(other).update({name: copy(value) for name, value in vars(self).items()})
        return other

    def read(self, ctx: LeyteContext, log: Iterable[Event]) -> None:
        for event in log:
            if event.audience in ("", ALLIES) and event.type in _READERS:
                _READERS[event.type](self, ctx, event)

    def _impulse_began(self, _: LeyteContext, event: Event) -> None:
        self._impulse, self._in_battle = event["impulse"], False

    def _battle_began(self, *_: object) -> None:
        self._in_battle = True

    def _marker_moved(self, _: LeyteContext, event: Event) -> None:
        start, end = event.hexes
        trail = self.trails.get(event["marker"]) or Trail(start, frozenset([start]))
        impulses = trail.impulses if self._in_battle else trail.impulses | {self._impulse}
        self.trails[event["marker"]] = Trail(end, trail.origins, impulses, trail.changed)

    def _marker_came_or_went(self, _: LeyteContext, event: Event) -> None:
        hex, old = event.hexes[0], self.trails.pop(event["marker"], None)
        beside = {number: trail for number, trail in self.trails.items() if trail.hex == hex}
        trails = [*beside.values(), *([old] if old and old.hex == hex else [])]
        origins = frozenset(origin for trail in trails for origin in trail.origins) or {hex}
        for number, trail in beside.items():
            self.trails[number] = trail._replace(origins=frozenset(origins), changed=event.turn)
        if event.type == events.MARKER_LAID.id:
            self.trails[event["marker"]] = Trail(hex, frozenset(origins))

    def _submarine_attacked(self, ctx: LeyteContext, event: Event) -> None:
        hex, most = event.hexes[0], ctx.tables.submarine_attacks

        def unlikeliness(id: str) -> tuple[bool, bool, int]:
            hexes, turn, attacks = self.submarines[id]
            far = min((sea_distance(ctx, start, hex) for start in hexes), default=0)
            return 0 < most <= attacks, far > event.turn - turn + 1, far

        if event.side == JAPAN and self.submarines:
            id = min(self.submarines, key=unlikeliness)
            self.submarines[id] = Sighting((hex,), event.turn, self.submarines[id].attacks + 1)

    def _ship_hit(self, _: LeyteContext, event: Event) -> None:
        id = event.units[0]
        self.steps_lost[id] += event["steps"]
        if event.type == events.SHIP_SUNK.id and id in self.submarines:
            # The attack may have been put down to another submarine.
            sunk = next((s for s, seen in self.submarines.items() if seen.hexes == event.hexes), id)
            self.submarines[sunk] = self.submarines[id]
            del self.submarines[id]

    def _air_attacked(self, _: LeyteContext, event: Event) -> None:
        self._raided = event.hexes[0]

    def _air_unit_lost(self, _: LeyteContext, event: Event) -> None:
        if event.side == JAPAN:
            self.air_lost[event["aircraft"]] += 1
            self.destroyed_at[self._raided] += event["cause"] == "ground"

    def _airfield_was_empty(self, _: LeyteContext, event: Event) -> None:
        self.found_empty[event.hexes[0]] = event.turn

    def _troops_landed(self, _: LeyteContext, event: Event) -> None:
        self.troops_landed |= {event["ship"]}

    def holdings(self, ctx: LeyteContext) -> list[tuple[Sequence[str], dict[int, float]]]:
        """Returns Japan's surface ships in groups, each with its chance of being under a marker."""
        shown, groups = ctx.state.shown, []
        trails = {n: self.trails.get(n) or Trail(hex, frozenset([hex])) for n, hex in shown.items()}
        ships = [
            id
            for id, ship in ctx.state.ships.items()
            if ship.steps and (counter := ctx.counter(id)).side == JAPAN
            if counter.kind not in (SUBMARINE, DUMMY)
            if ctx.data.placement(id).turn <= ctx.state.turn
        ]
        unreported = dict(trails)
        for report in sorted(ctx.contacts(ALLIES), key=lambda each: (-each.turn, -each.total)):
            trail = trails.get(number := int(report.name))
            if trail and report.turn >= trail.changed:
                del unreported[number]
                held = []
                for type, count in zip(report.types, report.counts, strict=False):
                    alike = [ship for ship in ships if ctx.type(ship) == type]
                    if len(alike) > count:
                        alike.sort(key=lambda ship: (-_fit(ctx, ship, trail), ctx.damaged(ship)))
                    held += alike[:count]
                ships = [ship for ship in ships if ship not in held]
                groups.append((held, {number: 1.0}))
        forces: dict[str, list[str]] = {}
        for ship in ships if trails else ():
            forces.setdefault(ctx.data.placement(ship).force or ship, []).append(ship)
        for force in forces.values():
            slowest = min(force, key=lambda ship: ctx.counter(ship).values["speed"])
            fits = {n: _fit(ctx, slowest, trail) for n, trail in (unreported or trails).items()}
            groups.append((force, {n: fit / fsum(fits.values()) for n, fit in fits.items()}))
        return list(groups)

    def submarine_chances(self, ctx: LeyteContext, id: str) -> dict[str, float]:
        """Returns by hex the chance that a Japanese submarine is there."""
        hexes, turn, _ = self.submarines[id]
        nights = (ctx.state.turn + 1) // 2 - (turn + 1) // 2 + (ctx.state.impulse == 3)
        chances: dict[str, float] = defaultdict(float)
        goals = ctx.transport_hexes()[:1]
        for hex in hexes if turn <= ctx.state.turn else ():
            reachable = [goal for goal in goals if hex in ctx.sea_routes.distances(goal)]
            way = [hex, *ctx.sea_routes.route(hex, reachable)]
            chances[hex] += _SUBMARINE_STAYS / len(hexes)
            chances[way[: nights + 1][-1]] += (1 - _SUBMARINE_STAYS) / len(hexes)
        return chances

    def torpedo_danger(self, ctx: LeyteContext) -> dict[str, float]:
        """Returns by hex how many submarines that can still attack are likely to be there."""
        danger: dict[str, float] = {}
        for id, seen in self.submarines.items():
            if not 0 < ctx.tables.submarine_attacks <= seen.attacks:
                for hex, chance in self.submarine_chances(ctx, id).items():
                    danger[hex] = danger.get(hex, 0) + chance
        return danger

    def parked(self, ctx: LeyteContext) -> dict[str, float]:
        """Returns by airfield how many Japanese air units are likely to be there."""
        now, first = ctx.state.turn, ctx.data.setup.first_turn
        arrived = [
            (ctx.counter(id).label, placement.at, max(placement.turn, first))
            for id in ctx.state.squadrons
            if ctx.side(id) == JAPAN and ctx.type(id) == AIR
            if (placement := ctx.data.placement(id)).at in ctx.airfields and placement.turn <= now
        ]
        labels = Counter(label for label, _, _ in arrived)
        parked = {hex: -float(lost) for hex, lost in self.destroyed_at.items()}
        for label, hex, turn in arrived:
            if turn > self.found_empty.get(hex, 0):
                left = max(0, 1 - self.air_lost[label] / labels[label])
                parked[hex] = parked.get(hex, 0) + left * _AIRCRAFT_STAY ** ((now - turn) // 2)
        return parked


def _fit(ctx: LeyteContext, ship: str, trail: Trail) -> float:
    """Weighs how well a marker's trail suits a ship."""
    starts = ctx.data.hexes(ctx.data.placement(ship).at)
    fit = _UNLIKELY if trail.origins.isdisjoint(starts) else 1.0
    allowed = ctx.moves_in[SPEEDS[ctx.counter(ship).values["speed"]]]
    if not trail.impulses <= allowed:
        return fit * _UNLIKELY
    return fit * _SAME_PACE if trail.impulses and min(trail.impulses) == min(allowed) else fit


_READERS: dict[str, Callable[[Intelligence, LeyteContext, Event], None]] = {
    events.IMPULSE.id: Intelligence._impulse_began,
    events.BATTLE.id: Intelligence._battle_began,
    events.MARKER_MOVED.id: Intelligence._marker_moved,
    events.MARKER_LAID.id: Intelligence._marker_came_or_went,
    events.MARKER_GONE.id: Intelligence._marker_came_or_went,
    events.SUBMARINE_ATTACK.id: Intelligence._submarine_attacked,
    events.SHIP_DAMAGED.id: Intelligence._ship_hit,
    events.SHIP_SUNK.id: Intelligence._ship_hit,
    events.AIR_ATTACK.id: Intelligence._air_attacked,
    events.AIR_UNIT_LOST.id: Intelligence._air_unit_lost,
    events.AIRFIELD_EMPTY.id: Intelligence._airfield_was_empty,
    events.TROOPS_LANDED.id: Intelligence._troops_landed,
}
