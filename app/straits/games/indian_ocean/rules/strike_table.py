"""Settles a strike that meets fighters as a game of Carrier strike, if the option is on."""

from math import ceil

from msgspec import field

from straits.games.indian_ocean.rules import bombing, damage, events
from straits.games.indian_ocean.rules.context import OceanContext
from straits.games.indian_ocean.rules.missions import patrol, raid_squadrons
from straits.games.indian_ocean.rules.state import GROUPS, Raid
from straits.rules.engine.actions import Action
from straits.rules.engine.bounds import out_of_bounds
from straits.rules.engine.context import Decision
from straits.rules.engine.errors import Fault
from straits.rules.naval.sides import ENEMY
from straits.rules.naval.sub_game import (
    AirStrike,
    StrikeResult,
    StrikeSquadron,
    StrikeTarget,
    SubGame,
    SubGameHost,
)

OPTION, RULE = "strike-table", "ocean.strike-table"
FEWEST_SHIPS, MOST_SHIPS = 3, 6
"""How many of a force's most valuable ships are targets in the inner game."""


def host(ctx: OceanContext) -> SubGameHost:
    assert ctx.host is not None
    return ctx.host


class StrikeTableDecision(Decision[OceanContext], frozen=True, tag="at-the-table"):
    """Asks whatever the game of Carrier strike is asking."""

    raid: Raid = field(name="raid")
    sub_game: SubGame = field(name="sitting")
    rule = RULE

    def prompt(self, ctx: OceanContext) -> str:
        game = host(ctx).game(self.sub_game)
        assert game.decision is not None
        return game.decision.prompt(game.context)

    def actions(self, ctx: OceanContext) -> list[Action]:
        return host(ctx).game(self.sub_game).actions()

    def sole_answer(self, ctx: OceanContext) -> None:
        return None

    def preview(self, ctx: OceanContext, action: Action) -> object:
        return host(ctx).game(self.sub_game).preview(action)

    def apply(self, ctx: OceanContext, action: Action) -> None:
        _continue(ctx, self.raid, host(ctx).apply(self.sub_game, action))


def begin(ctx: OceanContext, raid: Raid) -> bool:
    """Begins the inner game if the strike calls for one, and says whether it did."""
    if not ctx.data.options[OPTION] or not patrol(ctx, ENEMY[raid.side], raid.hex):
        return False
    if not host(ctx).can_play(strike := air_strike(ctx, raid)):
        return False
    ctx.log_event(events.TO_STRIKE_TABLE)
    _continue(ctx, raid, host(ctx).begin(strike, f"table/{ctx.state.turn}/{raid.units[0]}"))
    return True


def air_strike(ctx: OceanContext, raid: Raid) -> AirStrike:
    escorts, bombers = raid_squadrons(ctx, raid)
    ships = bombing.ships_attacked(ctx, raid)
    if raid.aim == "ships" and ships:
        shown = max(FEWEST_SHIPS, min(ceil(len(bombers) / 2), MOST_SHIPS))
        ships = bombing.in_order_of_attack(ctx, raid, ships)
        shares = bombing.ships_shared_out(ctx, raid, ships, shown)
        # The most valuable ships, and one more for a squadron that can harm none of them.
        extra = filter(None, (bombing.first_harmed(ctx, id, ships) for id in bombers))
        targets = [_ship(ctx, ship) for ship in dict.fromkeys([*shares, *extra])]
    else:
        targets = _shore(ctx, raid)
    kinds = dict.fromkeys(target.kind for target in targets)

    def squadron(id: str) -> StrikeSquadron:
        needs = {kind: min(bombing.need(ctx, id, kind), 9) for kind in kinds if id in bombers}
        label, steps = ctx.counter(id).label, ctx.steps([id])
        return StrikeSquadron(id, ctx.side(id), label, steps, ctx.role(id), needs)

    squadrons = map(squadron, (*escorts, *bombers, *patrol(ctx, ENEMY[raid.side], raid.hex)))
    title, flak = f"Strike at {ctx.board.name(raid.hex)}", bombing.flak_factors(ctx, raid)
    return AirStrike(raid.side, title, tuple(squadrons), tuple(targets), flak)


def _ship(ctx: OceanContext, id: str) -> StrikeTarget:
    values, steps = ctx.counter(id).values, ctx.state.ships[id].steps
    points = ceil(values["points"] / (1 if ctx.counter(id).kind in GROUPS else values["steps"]))
    return StrikeTarget(id, ctx.name(id), bombing.column(ctx, id), steps, points)


def _shore(ctx: OceanContext, raid: Raid) -> list[StrikeTarget]:
    """Returns the target ashore. An airfield's size stands for its secret number of aircraft."""
    if not ctx.owns(ENEMY[raid.side], raid.hex):
        return []
    base, points, target = ctx.bases[raid.hex], ctx.tables.points, bombing.shore_target(ctx, raid)
    if target == "port":
        steps, each = base.worth - ctx.state.port_hits.get(raid.hex, 0), points.port_hit
    else:
        steps, each = base.complement, points.air_step
    name = f"{ctx.board.places(raid.hex)[0].name} {target}"
    return [StrikeTarget(target, name, "shore", max(1, steps), each)]


def _continue(ctx: OceanContext, raid: Raid, outcome: SubGame | StrikeResult) -> None:
    if isinstance(outcome, SubGame):
        ctx.schedule(StrikeTableDecision(host(ctx).game(outcome).active or "", raid, outcome))
        return
    for side in (ENEMY[raid.side], raid.side):
        lost = [id for id, steps in outcome.losses.items() for _ in range(steps)]
        damage.lose_steps(ctx, [id for id in lost if ctx.side(id) == side], "strike-table")
    bombing.bombers_arrive(ctx, raid, outcome.bombed)
    for target, hits in outcome.hits.items():
        if target in ctx.state.ships:
            bombing.hit_from_the_air(ctx, target, hits, raid.hex)
        elif hits:
            bombing.hit_shore(ctx, raid, hits)


def _facts(strike: AirStrike) -> object:
    """Returns a strike without its words, which a later release may change."""
    targets = [(target.id, target.kind, target.steps) for target in strike.targets]
    return strike.side, strike.squadrons, targets, strike.flak


def faults(ctx: OceanContext) -> list[Fault]:
    """Returns what is wrong with a strike that is being played as an inner game."""
    if not isinstance(asked := ctx.decision, StrikeTableDecision):
        return []
    if ctx.host is None or _facts(asked.sub_game.strike) != _facts(air_strike(ctx, asked.raid)):
        return [Fault("The strike on the table is not the one that was flown.", RULE)]
    game = ctx.host.game(asked.sub_game)
    faults = out_of_bounds(game.context, game.sides) or game.faults()
    return faults or [Fault("The wrong side is asked.", RULE)] * (game.active != asked.side)
