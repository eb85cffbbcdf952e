"""Gives the Allies' orders: bar the way with battleships, and hunt with the carriers."""

from collections.abc import Iterator
from functools import cache, cached_property
from math import fsum
from typing import NamedTuple

from straits.ai.player import Advice
from straits.games.leyte.ai.fleets import (
    FAR,
    Fleet,
    Strength,
    dusks_left,
    fleets_of,
    sea_distance,
    steer,
    strength_of,
    total,
)
from straits.games.leyte.ai.intelligence import Intelligence
from straits.games.leyte.ai.plans import AlliedPlan
from straits.games.leyte.rules import air, orders
from straits.games.leyte.rules.actions import Deploy
from straits.games.leyte.rules.context import LeyteContext
from straits.games.leyte.rules.state import CARRIERS, PT
from straits.rules.naval.orders import AssignShips
from straits.rules.naval.sides import ALLIES

_STRIKE_WORTH = (1.0, 1.0, 0.55)
"""By distance, what a target is worth to aircraft."""
_AMPLE = 1.4
"""The odds at which the line needs no more ships, or carriers may stay for a battle."""
_TORPEDO = 3.0
"""What it costs carriers to share a hex with a submarine."""
_OUTGUNNED = 8.0
"""What it costs carriers to be caught by a stronger force."""
_NEGLIGIBLE = 0.02
_LIKELY = 0.3
"""The least strength, or number of carriers, that is worth guarding against or hunting."""


class Threat(NamedTuple):
    """Estimates what the markers in one hex hold."""

    strength: Strength
    carriers: float
    points: float


def threats_by_hex(ctx: LeyteContext, intelligence: Intelligence) -> dict[str, Threat]:
    threats: dict[str, Threat] = {}
    for ships, chances in intelligence.holdings(ctx):
        strength = total(strength_of(ctx, ship) for ship in ships)
        carriers = fsum(ctx.state.ships[s].steps / 2 for s in ships if ctx.type(s) in CARRIERS)
        points = sum(ctx.counter(ship).values["points"] for ship in ships)
        for number, chance in (pair for pair in chances.items() if pair[1] > _NEGLIGIBLE):
            old = threats.get(hex := ctx.state.shown[number], Threat(Strength(), 0, 0))
            threats[hex] = Threat(
                total((old.strength, strength.share(chance))),
                old.carriers + carriers * chance,
                old.points + points * chance,
            )
    return threats


def site_scores(ctx: LeyteContext, fleet: Fleet) -> dict[str, int]:
    """Returns what one of a force's transports could still score at each site."""
    turns = range(ctx.state.turn, min(ctx.data.setup.last_turn, ctx.state.turn + 40) + 1)
    starts = orders.start_hexes(ctx, fleet.id) or [fleet.hex]
    moves, scores = [fleet.moves(turn) for turn in turns], {}
    for site in (site for site in ctx.sites if site in ctx.board.sea):
        far, days = min(sea_distance(ctx, start, site) for start in starts), 0
        for turn, hexes in zip(turns, moves, strict=True):
            far -= hexes
            days += far <= 0 and ctx.is_night(turn)
        scores[site] = days * ctx.sites[site]
    return scores


class AlliedOrders:
    """Works out the sailing orders of one impulse."""

    def __init__(self, ctx: LeyteContext, plan: AlliedPlan, intelligence: Intelligence) -> None:
        self.ctx, self.plan, self.now = ctx, plan, (ctx.state.turn, ctx.state.impulse)
        self.fleets, self._intelligence = fleets_of(ctx, ALLIES), intelligence
        convoys = [fleet for fleet in self.fleets if fleet.has_transports]
        convoy = max(convoys, key=lambda fleet: len(fleet.ships), default=None)
        self.site = self._site(convoy) if convoy else min(ctx.sites or ctx.board.sea)
        self.goal = self.site if self.site in ctx.board.sea else min(ctx.board.sea)
        """Where the transports are, or will be after their next move."""
        if convoy and 1 < sea_distance(ctx, convoy.hex, self.goal) < FAR:
            self.goal = ctx.sea_routes.route(convoy.hex, [self.goal])[0]

    @cached_property
    def threats(self) -> dict[str, Threat]:
        return threats_by_hex(self.ctx, self._intelligence)

    @cached_property
    def torpedoes(self) -> dict[str, float]:
        return self._intelligence.torpedo_danger(self.ctx)

    def _site(self, convoy: Fleet) -> str:
        ctx = self.ctx
        if convoy.hex in ctx.beachheads():
            return convoy.hex
        if self.plan.site in ctx.sites:
            return self.plan.site
        if convoy.course and convoy.course[-1] in ctx.sites:
            return convoy.course[-1]
        scores = site_scores(ctx, convoy)
        return max(scores, key=scores.__getitem__, default=convoy.hex)

    def deployments(self) -> Iterator[Advice]:
        ctx = self.ctx
        prey = max(self.threats, key=lambda hex: self.threats[hex].points, default=self.site)
        for fleet in self.fleets:
            near = prey if fleet.submarine else self.site
            hexes = orders.start_hexes(ctx, fleet.id)
            best = min(hexes, key=lambda hex: sea_distance(ctx, hex, near), default=fleet.hex)
            if best != fleet.hex:
                work = "the enemy's fleet" if fleet.submarine else ctx.board.name(near)
                yield Advice(Deploy(fleet.id, best), f"It starts as near as it may to {work}.")

    def regroupings(self) -> Iterator[Advice]:
        """Yields changes of forces, of which only the first is sure to be legal."""
        ctx = self.ctx
        landed = ctx.beachheads()
        for fleet in (f for f in self.fleets if not (f.has_transports and f.hex in landed)):
            in_line = not (fleet.has_carriers or fleet.has_transports)
            on_guard = in_line and sea_distance(ctx, fleet.hex, self.goal) <= 1
            if fleet.damaged and not fleet.crippled and not (on_guard and self._is_pressed()):
                yield Advice(AssignShips(fleet.damaged), "Damaged ships would slow the rest.")
            elif self.plan.detaches and fleet.has_carriers and "BB" in fleet.types:
                battleships = tuple(ship for ship in fleet.ships if ctx.type(ship) == "BB")
                yield Advice(AssignShips(battleships), "They are needed to guard the transports.")

    def _is_pressed(self) -> bool:
        markers = self.ctx.state.shown.values()
        return any(sea_distance(self.ctx, hex, self.goal) <= 1 for hex in markers)

    def courses(self) -> Iterator[Advice]:
        ctx, line = self.ctx, []
        armed = [ctx.force_of(ctx.state.squadrons[unit].home) for unit in air.armed(ctx, ALLIES)]
        for fleet in self.fleets:
            if fleet.has_transports:
                yield from steer(ctx, fleet, [self._site(fleet)], "They score only at anchor.")
            elif not fleet.has_carriers and not fleet.submarine:
                line.append(fleet)
            elif fleet.moves(ctx.state.turn):
                course = self._ambush(fleet) if fleet.submarine else self._hunt(fleet, armed)
                yield from steer(ctx, fleet, *course)
        for fleet, post, reason in self._posts(line):
            yield from steer(ctx, fleet, [post], reason)

    def _ambush(self, fleet: Fleet) -> tuple[list[str], str]:
        near = [hex for hex in self.threats if sea_distance(self.ctx, fleet.hex, hex) <= 1]
        if prey := max(near, key=lambda hex: self.threats[hex].points, default=""):
            return [self._next_hex(prey)], "It lies in the likely path of a marker."
        return [self.goal], "The enemy must come towards the transports."

    def _next_hex(self, hex: str) -> str:
        """Returns where a marker would move if it made for the transports."""
        far = sea_distance(self.ctx, hex, self.goal)
        return self.ctx.sea_routes.ahead(hex, self.goal) if 0 < far < FAR else hex

    def _posts(self, line: list[Fleet]) -> Iterator[tuple[Fleet, str, str]]:
        """Shares the battleships among the hexes that the enemy is making for."""
        ctx, plan, goal, free = self.ctx, self.plan, self.goal, list(line)
        guard = "It stays with the transports."
        rest = goal, guard
        for post, enemy in self._pressure():
            attack = post in self.threats
            able = [fleet for fleet in free if self._can_join(fleet, post, attack)]
            able.sort(key=lambda fleet: (sea_distance(ctx, fleet.hex, post), -fleet.strength.guns))
            ours = total(fleet.strength for fleet in able).rating
            if ours < enemy.rating * (plan.attacking_odds if attack else plan.fighting_odds):
                if sea_distance(ctx, post, goal) <= 1:
                    break
                continue
            reason = "It attacks, to stop the enemy." if attack else "It bars the enemy's way."
            sent: list[Fleet] = []
            while able and total(fleet.strength for fleet in sent).rating < _AMPLE * enemy.rating:
                sent.append(able.pop(0))
                free.remove(sent[-1])
                yield sent[-1], post, reason
            if rest[0] == goal and not attack:
                rest = post, reason
        for fleet in free:
            yield fleet, *(rest if PT not in fleet.types else (goal, guard))

    def _can_join(self, fleet: Fleet, post: str, attack: bool) -> bool:
        far = sea_distance(self.ctx, fleet.hex, post)
        return far == 1 and fleet.can_move(*self.now) if attack else far <= 2

    def _pressure(self) -> list[tuple[str, Strength]]:
        """Returns where to meet the enemy, and his strength there, the most urgent first."""
        ctx, goal, posts = self.ctx, self.goal, dict[str, tuple[Strength, float]]()
        for hex, threat in self.threats.items() if self.plan.line != "beachhead" else ():
            far = sea_distance(ctx, hex, goal)
            if threat.strength.rating >= _LIKELY and 0 < far <= 3:
                closes = far == 2 and self.plan.line == "forward"
                gate = hex if far == 1 else ctx.sea_routes.route(hex, [goal])[-2]
                for post, weight in ((gate, 1.0), (hex, 1.1))[: 1 + closes]:
                    strength, urgency = posts.get(post, (Strength(), 0))
                    urgency += weight * threat.strength.rating / far
                    posts[post] = total((strength, threat.strength)), urgency
        return [(hex, posts[hex][0]) for hex in sorted(posts, key=lambda hex: -posts[hex][1])]

    def _quarry(self, fleet: Fleet) -> tuple[str, str]:
        """Returns the hex of the marker that fast carriers go after, and why."""
        ctx, goal, threats = self.ctx, self.goal, self.threats
        reach = max(ctx.terms.decoy_range + 3, 4)
        decoys = {
            hex: threat.carriers / (1 + sea_distance(ctx, fleet.hex, hex))
            for hex, threat in threats.items()
            if threat.carriers >= _LIKELY and ctx.board.distance(hex, goal) <= reach
        }
        fleets = {
            hex: threat.points / (2 + sea_distance(ctx, fleet.hex, hex))
            for hex, threat in threats.items()
            if threat.points > 1 and sea_distance(ctx, hex, goal) <= 4
        }
        choices = [(decoys, "It hunts Japan's carriers."), (fleets, "It hunts the nearest fleet.")]
        for hexes, reason in choices[:: 1 if self.plan.carriers == "decoy" else -1]:
            if hexes and self.plan.carriers != "home":
                return max(hexes, key=hexes.__getitem__), reason
        return "", ""

    def _hunt(self, fleet: Fleet, armed: list[str]) -> tuple[list[str], str]:
        ctx, board = self.ctx, self.ctx.board
        strikes = armed.count(fleet.id) * bool(dusks_left(ctx))
        fast = not fleet.damaged and ctx.counter(fleet.ships[0]).values["speed"] > 2
        hunts = fast and (strikes or "BB" in fleet.types)
        quarry, reason = self._quarry(fleet) if hunts else ("", "")
        bombs = 0 if ctx.night else strikes * (1 if fast else 0.3)
        own = fleet.strength.rating
        near = {h: t for h, t in self.threats.items() if board.distance(h, fleet.hex) <= 4}
        onward = {hex: self._next_hex(hex) for hex in near}

        @cache
        def merit(hex: str) -> float:
            merit, prey = -_TORPEDO * self.torpedoes.get(hex, 0), 0.0
            for there, threat in near.items():
                far, enemy = sea_distance(ctx, there, hex), threat.strength.rating
                if far == 0 and own >= _AMPLE * enemy:
                    merit += min(threat.points, 8) / 2
                elif far <= 2 and enemy > own * 0.8:
                    merit -= _OUTGUNNED * min(1, enemy / (own + 1)) * (1, 0.35, 0.05)[far]
                places = (there, onward[there]) if far else (there, there)
                gaps = (board.distance(place, hex) for place in places)
                worth = fsum(_STRIKE_WORTH[gap] for gap in gaps if gap < len(_STRIKE_WORTH)) / 2
                prey = max(prey, worth * (min(1, threat.points / 6) + min(1, threat.carriers)))
            if quarry:
                return merit + bombs * prey - max(1, board.distance(hex, quarry))
            return merit + bombs * prey - 0.3 * max(1, sea_distance(ctx, hex, self.goal))

        course = [fleet.hex]
        for _ in range(fleet.moves(ctx.state.turn)):
            hexes = (course[-1], *ctx.sea_routes.ways[course[-1]])
            course.append(max(hexes, key=lambda hex: round(merit(hex), 6)))
        return course, reason or "It keeps near the transports, and clear of guns and submarines."
