"""Proposes plans for the search, and samples the worlds in which they are played out."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from math import prod, tanh
from random import Random
from typing import ClassVar

from straits.ai.lookahead import EASY, HARD, NORMAL, Planner
from straits.ai.player import KnownGame, Player
from straits.ai.randomness import choice, new_seed, weighted_choice
from straits.games.leyte.ai import japan, worlds
from straits.games.leyte.ai.intelligence import Intelligence
from straits.games.leyte.ai.plans import AlliedPlan, JapanesePlan, Plan
from straits.games.leyte.ai.player import LeyteScript
from straits.games.leyte.rules import movement
from straits.games.leyte.rules.context import LeyteContext
from straits.games.leyte.rules.orders import PlotDecision, SailDecision
from straits.games.leyte.rules.sequence import ImpulseStart, MovementPhase, TurnEnd
from straits.rules.engine.components import GameData
from straits.rules.engine.context import Step
from straits.rules.engine.history import Position
from straits.rules.engine.views import View
from straits.rules.engine.world import World
from straits.rules.naval.sides import ALLIES, ENEMY, JAPAN

_PLANS = {NORMAL: 6, HARD: 12}
"""By level, how many plans are compared."""
_PLAYOUT_TURNS = {NORMAL: 128, HARD: 800}
"""By level, the most turns that all the playouts of one choice may add up to."""
_HORIZON = 12
"""The most turns in a playout."""
_EXPERT_ENEMY = 0.3
"""The share of the playouts in which the enemy has an expert plan."""
_CLEAR_LEAD = 25
"""A lead of this many points is worth three quarters of a sure win."""


class LeytePlanner(Planner[Plan]):
    """Chooses a plan each day, by playing the battle to its end."""

    playouts: ClassVar[Mapping[str, int]] = {NORMAL: 24, HARD: 120}
    head_start = 0.2

    def __init__(self, data: GameData, side: str, seed: str, level: str) -> None:
        super().__init__(data, side, seed, level)
        self._plan: Plan | None = None
        """The plan that it is following."""
        self._known = LeyteContext(data)
        """What the side knew at the latest choice."""
        self._intelligence = Intelligence(self._known)

    def budget(self, game: KnownGame, plans: int) -> int:
        turns = min(_HORIZON, self.data.setup.last_turn + 1 - game.turn)
        return min(super().budget(game, plans), _PLAYOUT_TURNS.get(self.level, 0) // turns)

    def occasion(self, game: KnownGame) -> Hashable:
        return (game.turn + 1) // 2 if game.decision_kind in ("plot", "sail") else None

    def plans(self, game: KnownGame, random: Random) -> Sequence[Plan]:
        """Proposes the plan that it has, and others that differ from it in one way."""
        self._intelligence = worlds.set_known_state(self._known, game.view)
        if self.level == EASY:
            return [self._plan or _easy_plan(self._known, self.side, random)]
        expert = self.level == HARD
        present = self._plan or _likely_plan(self._known, self.side, random, expert)
        changes = [(p, w) for p, w in _changes(self._known, present) if expert or not p.is_expert]
        changes.sort(key=lambda change: -change[1] * (0.5 + random.random()))
        return list(dict.fromkeys([present, *(plan for plan, _ in changes)]))[: _PLANS[self.level]]

    def script(self, plan: Plan | None) -> Player:
        self._plan = plan
        return LeyteScript(self.data, self.side, self.seed, plan)

    def playout_scripts(self, plan: Plan, random: Random) -> Mapping[str, Player]:
        enemy, known = ENEMY[self.side], self._intelligence
        theirs = _likely_plan(self._known, enemy, random, random.random() < _EXPERT_ENEMY)
        return {
            self.side: LeyteScript(self.data, self.side, "", plan, known.copy()),
            # Japan has deployed already when the Allies choose.
            enemy: LeyteScript(self.data, enemy, "", theirs, known.copy(), enemy == ALLIES),
        }

    def world(self, game: KnownGame, random: Random) -> World:
        state, (first, second) = self._known.state.copy(), movement.impulses(self._known, game.turn)
        steps: list[Step[LeyteContext]] = [ImpulseStart(first), ImpulseStart(second), TurnEnd()]
        if self.side == ALLIES:
            steps[: state.impulse - first + 1] = SailDecision(ALLIES), MovementPhase()
        # The Allies do not know Japan's plot, so in their worlds it is made again.
        position = Position(state, [*reversed(steps), PlotDecision(JAPAN)])
        world = World(game.rules, self.data, position, (), seed := new_seed(random))
        world.context.dice = worlds.EvenDice(seed)
        if self.side == ALLIES:
            worlds.guess_japan(world.context, self._intelligence, random)
        return world

    def ends_playout(self, game: KnownGame, world: World) -> bool:
        return bool(world.context.state.turn >= game.turn + _HORIZON)

    def value(self, world: World) -> float:
        points = world.context.state.points
        ours, theirs = (sum(points[side].values()) for side in (self.side, ENEMY[self.side]))
        return tanh((ours - theirs) / _CLEAR_LEAD)

    def enemy_chances(self, view: View) -> Mapping[str, float]:
        """Gives for the Allies the chance of real ships in each hex. Japan has nothing to guess."""
        if self.side == JAPAN:
            return {}
        ctx = LeyteContext(self.data)
        intelligence = worlds.set_known_state(ctx, view)
        groups = [intelligence.submarine_chances(ctx, id) for id in intelligence.submarines]
        for ships, by_marker in intelligence.holdings(ctx):
            by_hex: dict[str, float] = {}
            groups.append(by_hex)
            for number, chance in by_marker.items() if ships else ():
                by_hex[ctx.state.shown[number]] = by_hex.get(ctx.state.shown[number], 0) + chance
        hexes = sorted({hex for group in groups for hex in group})
        return {hex: 1 - prod(max(0, 1 - group.get(hex, 0)) for group in groups) for hex in hexes}


def _attack_turns(ctx: LeyteContext) -> range:
    """Returns the turns on which Japan might choose to attack."""
    last = min(ctx.data.setup.last_turn, ctx.state.turn + _HORIZON - 1)
    return range(min(last, max(ctx.state.turn, ctx.data.setup.first_turn + 3)), last + 1)


def _likely_plan(ctx: LeyteContext, side: str, random: Random, expert: bool) -> Plan:
    """Draws one of the plans that usually do well."""
    if side == JAPAN:
        turns = enumerate(_attack_turns(ctx))
        # By day the fleet cannot be surprised, so a day turn is the likelier.
        turn = weighted_choice(random, {t: 0.6**n * (3 - 2 * ctx.is_night(t)) for n, t in turns})
        return JapanesePlan(
            turn,
            decoy_turn=choice(random, (0, turn)),
            detaches=expert or random.random() < 0.5,
            separates_carriers=expert,
            presses_on=random.random() < 0.5,
        )
    sites = _open_sites(ctx) if ctx.state.turn == ctx.data.setup.first_turn else []
    plan = AlliedPlan(choice(random, sites or [""]))
    if expert:
        return plan._replace(line="forward", fighting_odds=0.4, attacking_odds=0.5)
    return plan._replace(fighting_odds=choice(random, (0.4, 0.7)))


def _easy_plan(ctx: LeyteContext, side: str, random: Random) -> Plan:
    """Draws a plain plan: Japan fights at long odds, and the Allied carriers stay home."""
    if side == JAPAN:
        turn = choice(random, _attack_turns(ctx)[:4])
        return JapanesePlan(turn, together=False, fighting_odds=0.4, presses_on=True)
    plan = AlliedPlan(next(iter(_open_sites(ctx)), ""), carriers="home")
    return plan if random.random() < 0.5 else plan._replace(line="beachhead")


def _open_sites(ctx: LeyteContext) -> list[str]:
    """Returns the sites among which the Allies may choose, if they have not landed."""
    return [] if ctx.beachheads() else [site for site in ctx.sites if site in ctx.board.sea]


def _changes(ctx: LeyteContext, plan: Plan) -> Iterator[tuple[Plan, float]]:
    """Yields plans that differ from `plan` in one way, each with how much it is worth trying."""
    if isinstance(plan, AlliedPlan):
        yield from ((plan._replace(site=site), 4) for site in _open_sites(ctx))
        yield plan._replace(carriers="fleet" if plan.carriers == "decoy" else "decoy"), 3
        yield plan._replace(carriers="home"), 0.5
        yield plan._replace(line="forward" if plan.line == "gates" else "gates"), 2
        yield plan._replace(line="beachhead"), 1
        yield plan._replace(detaches=not plan.detaches), 2
        yield from ((plan._replace(fighting_odds=odds), 1) for odds in (0.4, 0.7, 1.1))
        yield from ((plan._replace(attacking_odds=odds), 1) for odds in (0.5, 1.4))
        yield from ((plan._replace(sortie_worth=worth), 1) for worth in (0.3, 1.3, 2.5))
        return
    now = ctx.state.turn
    yield from ((plan._replace(turn=t), 3 * 0.8**n) for n, t in enumerate(_attack_turns(ctx)))
    yield plan._replace(turn=ctx.data.setup.last_turn + 1), 0.7
    yield from ((plan._replace(decoy_turn=turn), 1.5) for turn in (0, now + 2, now + 4))
    yield plan._replace(presses_on=not plan.presses_on), 1.5
    yield plan._replace(detaches=not plan.detaches), 1.5
    yield plan._replace(separates_carriers=not plan.separates_carriers), 0.5
    yield plan._replace(together=not plan.together), 1
    yield from ((plan._replace(fighting_odds=odds), 1.2) for odds in (0.9, 1.3, 2.0))
    gates = ctx.sea_routes.ways.get(japan.objective(ctx), ())
    yield from ((plan._replace(gate=gate), 0.8) for gate in gates)
