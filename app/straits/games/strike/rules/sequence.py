"""The order of play."""

from straits.games.strike.rules import bombing, events, flying, guns, hands, options
from straits.games.strike.rules.context import StrikeContext
from straits.games.strike.rules.decisions import AnswerDecision, FlyingDecision, OptionCardDecision
from straits.games.strike.rules.state import ALTITUDES, FLAK, ElementState, StrikeState
from straits.rules.engine.context import Step
from straits.rules.engine.events import ALLOWANCE
from straits.rules.naval.sides import ENEMY


def begin(ctx: StrikeContext) -> None:
    lay_out(ctx)
    ctx.log_event(events.OPTION_PHASE)
    options.deal(ctx)
    ctx.schedule(*opening_steps(ctx))


def opening_steps(ctx: StrikeContext) -> list[Step[StrikeContext]]:
    return [*map(OptionCardDecision, (ctx.striker, ctx.defender)), OptionReplyStep(), TakeOff()]


def round_steps(ctx: StrikeContext) -> list[Step[StrikeContext]]:
    patrol, strike = ctx.defender, ctx.striker
    return [
        FlyingDecision(patrol),
        AnswerDecision(strike),
        FlyingDecision(strike),
        AnswerDecision(patrol),
        OptionReplyStep(),
        FlakAndBombs(),
    ]


def lay_out(ctx: StrikeContext) -> None:
    ctx.state = StrikeState(turn=1)
    for id, terms in ctx.roster.items():
        fighter = ctx.is_fighter(id)
        usual = "middle" if fighter else ctx.tables.methods[ctx.method(id, terms.load)].start
        ctx.state.elements[id] = ElementState(
            [0] * terms.planes,
            ALTITUDES.index(terms.altitude or usual),
            load=terms.load,
            laden=fighter and bool(terms.load),
        )
    ctx.state.packs = {side: hands.pack(ctx, side) for side in ENEMY}
    flying.line_up(ctx)


def last_round(ctx: StrikeContext) -> int:
    return min(len(flying.schedule(ctx)), ctx.data.setup.last_turn)


class OptionReplyStep(Step[StrikeContext], frozen=True, tag="reply"):
    """Gives the enemy the chance to cancel an option card before it takes effect."""

    def run(self, ctx: StrikeContext) -> None:
        if ctx.state.owed:
            ctx.schedule(OptionCardDecision(ctx.state.owed), self)


class TakeOff(Step[StrikeContext], frozen=True, tag="take-off"):
    """Ends the opening play of option cards, deals the hands and sets the first aims."""

    def run(self, ctx: StrikeContext) -> None:
        net = options.in_force(ctx)
        sides, effects = tuple(side for side, _ in net), tuple(effect for _, effect in net)
        ctx.log_event(events.PLAY_BEGINS, sides=sides, effects=effects)
        if options.no_target(ctx):
            ctx.finish(events.NO_TARGET)
            return
        ctx.state.begun = True
        options.close(ctx, options.APPROACH)
        for side in ENEMY:
            ctx.score(side, ALLOWANCE, ctx.terms.handicap[side])
        for id in ctx.in_play():
            hands.take(ctx, id, hands.size(ctx, id))
        bombing.assign_aims(ctx)
        ctx.schedule(RoundStart())


class RoundStart(Step[StrikeContext], frozen=True, tag="round"):
    """Opens a round: moves everyone, and schedules each side's flying and answers."""

    def run(self, ctx: StrikeContext) -> None:
        round = ctx.state.turn
        flying.move(ctx)
        if not ctx.in_play(ctx.striker) or round > last_round(ctx):
            ctx.state.turn -= 1
            _verdict(ctx)
            return
        zone = flying.station(ctx, round)
        ctx.log_event(events.ROUND, zone=zone, homeward=flying.homeward(ctx, round))
        if zone == FLAK and options.MISTAKE not in ctx.state.passed:
            bombing.mistake(ctx)
        ctx.schedule(*round_steps(ctx))


class FlakAndBombs(Step[StrikeContext], frozen=True, tag="guns"):
    """Fires the flak, drops the bombs, and ends the round."""

    def run(self, ctx: StrikeContext) -> None:
        if guns.among_guns(ctx):
            ctx.state.fate_cards = []
        guns.flak(ctx)
        bombing.release(ctx)
        bombers = [id for id in ctx.in_play(ctx.striker) if not ctx.is_fighter(id)]
        pointless = not (bombers or ctx.carrying() or flying.homeward(ctx, ctx.state.turn + 1))
        if pointless or not ctx.in_play(ctx.striker) or ctx.state.turn >= ctx.data.setup.last_turn:
            _verdict(ctx)
        else:
            flying.end_chase(ctx)
            ctx.state.turn += 1
            ctx.schedule(RoundStart())


def _verdict(ctx: StrikeContext) -> None:
    ctx.finish_on_points(events.GAME_OVER, damaged=tuple(ctx.state.damage))
