"""Works out the points that bombs can expect, and the aims that score most."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from math import fsum
from typing import NamedTuple

from straits.games.strike.rules import bombing, options
from straits.games.strike.rules.context import StrikeContext
from straits.rules.engine.dice import FACES

Load = tuple[int, tuple[int, ...]]
"""An element's planes, and its need against each target in turn."""


class Aims(NamedTuple):
    """Holds a target for each of some loads, and the points that they can then expect."""

    targets: tuple[str, ...]
    points: float


class BombPoints:
    """Gives exact expectations for one strike's targets, and remembers them."""

    def __init__(self) -> None:
        self._points: dict[Hashable, float] = {}
        self._aims: dict[Hashable, Aims] = {}

    def at_target(
        self, ctx: StrikeContext, id: str, needs: Iterable[int], damage: int = 0
    ) -> float:
        """Returns the points of planes with these needs, against a target with some damage."""
        needs, balance = tuple(sorted(needs)), options.balance(ctx, options.BOMBING)
        if (key := (id, damage, balance, needs)) not in self._points:
            target = ctx.terms.targets[id]
            room = target.strength - damage
            self._points[key] = len(needs) * ctx.terms.attack_points + fsum(
                chance * (more * target.points + target.prize * (0 < more == room))
                for more, chance in _damage_chances(ctx, needs, balance, room).items()
            )
        return self._points[key]

    def best_aims(self, ctx: StrikeContext, loads: tuple[Load, ...]) -> Aims:
        key = loads, options.balance(ctx, options.BOMBING), *ctx.state.damage.items()
        if key not in self._aims:
            self._aims[key] = self._share_out(ctx, loads)
        return self._aims[key]

    def _share_out(self, ctx: StrikeContext, loads: tuple[Load, ...]) -> Aims:
        """Aims each load where it adds most, and then each again in the light of the others."""
        targets, aims = list(ctx.terms.targets), dict[int, int]()
        places = range(len(targets))

        def points(place: int, *more: int) -> float:
            there = (loads[n] for n in (*aims, *more) if aims.get(n, place) == place)
            needs = (needs[place] for planes, needs in there for _ in range(planes))
            id = targets[place]
            return self.at_target(ctx, id, needs, ctx.state.damage.get(id, 0))

        for load in [*range(len(loads))] * 2:
            aims.pop(load, None)
            gains = [points(place, load) - points(place) for place in places]
            aims[load] = gains.index(max(gains))
        return Aims(tuple(targets[place] for place in aims.values()), fsum(map(points, places)))


def _damage_chances(
    ctx: StrikeContext, needs: Iterable[int], balance: int, room: int
) -> dict[int, float]:
    chances = {0: 1.0}
    for need in needs:
        after = defaultdict[int, float](float)
        for face in FACES:
            _, more = bombing.result(ctx, face, need, balance)
            for damage, chance in chances.items():
                after[min(room, damage + more)] += chance / len(FACES)
        chances = after
    return chances
