"""The three decisions: the opening play of option cards, a side's flying, and its answers."""

from collections.abc import Iterable

from msgspec import field
from msgspec.structs import replace

from straits.games.strike.rules import bombing, dogfight, events, flying, guns, hands, options
from straits.games.strike.rules.actions import (
    AimAtTarget,
    AnswerAttack,
    ArmEscort,
    BreakOff,
    Climb,
    Dive,
    Jettison,
    LayAttack,
    PlayOption,
    SteerFighter,
)
from straits.games.strike.rules.context import StrikeContext
from straits.games.strike.rules.state import COURSES
from straits.rules.engine.actions import Action, EndPhase
from straits.rules.engine.context import Decision
from straits.rules.engine.errors import is_allowed
from straits.rules.engine.words import counted
from straits.rules.naval.sides import ENEMY


class StrikeDecision(Decision[StrikeContext], frozen=True):
    """A base for decisions that last until their side ends them, and allow option cards.

    Whether a side is asked depends only on what both can see, never on the cards that it holds.
    """

    acted: bool = field(name="acted", default=False)
    """A player who has acted ends the decision himself, so that he can still undo."""
    closed_up: bool = field(name="closed_up", default=False)
    """The striker has cancelled straggling, which bears on this very decision."""
    paused_at: int = field(name="paused_at", default=0)
    """How many option cards had been played when this stopped for the enemy's reply."""

    def actions(self, ctx: StrikeContext) -> list[Action]:
        return [*self.moves(ctx), *options.plays(ctx, self.side), EndPhase()]

    def apply(self, ctx: StrikeContext, action: Action) -> None:
        if isinstance(action, EndPhase):
            self._leave(ctx)
            return
        straggled = options.stragglers(ctx)
        if isinstance(action, PlayOption):
            options.play(ctx, self.side, action)
            if not ctx.state.begun:
                flying.line_up(ctx)
        else:
            self.make(ctx, action)
        closed_up = self.side == ctx.striker and straggled != options.stragglers(ctx)
        ctx.schedule(replace(self, acted=True, closed_up=self.closed_up or closed_up))

    def sole_answer(self, ctx: StrikeContext) -> Action | None:
        return None if self._asked(ctx) else EndPhase()

    def _asked(self, ctx: StrikeContext) -> bool:
        if self.acted:
            return True
        return len(ctx.state.shown) > self.paused_at if self.paused_at else self.has_choice(ctx)

    def _leave(self, ctx: StrikeContext) -> None:
        state, enemy, asked = ctx.state, ENEMY[self.side], self._asked(ctx)
        if asked and state.owed == self.side:
            state.owed = ""
        pause = self.closed_up and state.owed == enemy and not isinstance(self, OptionCardDecision)
        if pause:
            resumed = type(self)(self.side, paused_at=len(state.shown))
            ctx.schedule(OptionCardDecision(enemy), resumed)
        else:
            self.end(ctx)
        # A side that has answered attacks goes straight on to fly.
        if pause or (asked and not isinstance(self, AnswerDecision)):
            ctx.log_event(events.DONE, self.side, audience=ctx.private(self.side))

    def has_choice(self, ctx: StrikeContext) -> bool:
        """Tells whether the side might do anything that matters, for all that its enemy knows."""
        raise NotImplementedError

    def moves(self, ctx: StrikeContext) -> Iterable[Action]:
        raise NotImplementedError

    def make(self, ctx: StrikeContext, action: Action) -> None:
        raise NotImplementedError

    def end(self, ctx: StrikeContext) -> None:
        """Carries out what follows from the side's actions, once it has finished."""


class OptionCardDecision(StrikeDecision, frozen=True, tag="exchange"):
    """Asks for option cards, and before play for bombs on the escorts."""

    rule = options.RULE

    def prompt(self, ctx: StrikeContext) -> str:
        if ctx.state.owed == self.side:
            return "The enemy has played an option card. Do you reply?"
        return "Play any option cards now, or keep them for later."

    def has_choice(self, ctx: StrikeContext) -> bool:
        return bool(ctx.state.options[self.side])

    def moves(self, ctx: StrikeContext) -> Iterable[Action]:
        for id in ctx.in_play(self.side):
            if is_allowed(flying.check_arming, ctx, self.side, id):
                yield ArmEscort(id)

    def make(self, ctx: StrikeContext, action: Action) -> None:
        flying.arm(ctx, self.side, self.expect(ctx, action, ArmEscort).element)


class AnswerDecision(StrikeDecision, frozen=True, tag="respond"):
    """Asks a side to answer the attacks on the table, and then resolves them."""

    rule = dogfight.RESPONSE

    def prompt(self, ctx: StrikeContext) -> str:
        return f"The enemy has laid {counted(len(ctx.state.laid), 'attack')}. Which do you answer?"

    def has_choice(self, ctx: StrikeContext) -> bool:
        attacked = {laid.target for laid in ctx.state.laid}
        if any(ctx.state.elements[id].hand for id in attacked):
            return True
        return bool(ctx.state.options[self.side] and attacked.intersection(options.stragglers(ctx)))

    def moves(self, ctx: StrikeContext) -> Iterable[Action]:
        return dogfight.answers(ctx)

    def make(self, ctx: StrikeContext, action: Action) -> None:
        dogfight.answer(ctx, self.expect(ctx, action, AnswerAttack))

    def end(self, ctx: StrikeContext) -> None:
        if ctx.state.laid:
            # The attacker cannot unsee the answers, nor the defender what they came to.
            ctx.undo_barrier = True
            dogfight.resolve(ctx)


class FlyingDecision(StrikeDecision, frozen=True, tag="fly"):
    """Asks for a side's altitudes, attacks, courses and aims, and then draws its cards."""

    rule = "strike.sequence"

    def prompt(self, ctx: StrikeContext) -> str:
        who = "strike" if self.side == ctx.striker else "patrol"
        return f"How does the {who} fly this round?"

    def has_choice(self, ctx: StrikeContext) -> bool:
        if ctx.in_play(ctx.striker) and ctx.in_play(ctx.defender):
            return True
        among_guns = guns.among_guns(ctx)
        if self.side == ctx.striker:
            return bool(ctx.carrying() or (among_guns and guns.flak_level(ctx)))
        silent_guns = among_guns and options.FLAK not in ctx.state.passed
        return bool(ctx.state.options[self.side] and (ctx.carrying() or silent_guns))

    def moves(self, ctx: StrikeContext) -> Iterable[Action]:
        side = self.side
        yield from dogfight.attacks(ctx, side)
        for id in ctx.in_play(side):
            element = ctx.state.elements[id]
            for move, way in ((Climb, 1), (Dive, -1)):
                if not flying.altitude_refusal(ctx, id, way):
                    yield move(id)
            if is_allowed(flying.check_break, ctx, side, id):
                yield BreakOff(id)
            if is_allowed(flying.check_jettison, ctx, side, id):
                yield Jettison(id)
            if ctx.zoned and ctx.is_fighter(id):
                yield from (SteerFighter(id, way) for way in COURSES if way != element.course)
            if element.load and not ctx.state.mistaken:
                yield from (AimAtTarget(id, at) for at in ctx.terms.targets if at != element.aim)

    def make(self, ctx: StrikeContext, action: Action) -> None:
        match action:
            case LayAttack():
                dogfight.lay(ctx, self.side, action)
            case Climb(id) | Dive(id):
                flying.change_altitude(ctx, self.side, id, 1 if isinstance(action, Climb) else -1)
            case BreakOff(id):
                flying.break_off(ctx, self.side, id)
            case Jettison(id):
                flying.jettison(ctx, self.side, id)
            case SteerFighter(id, course):
                flying.steer(ctx, self.side, id, course)
            case AimAtTarget():
                bombing.aim(ctx, self.side, action)
            case _:
                raise self.unexpected(ctx, action)

    def preview(self, ctx: StrikeContext, action: Action) -> object:
        attack = self.expect(ctx, action, LayAttack)
        return dogfight.check_attack(ctx, self.side, attack, dogfight.AttackResolver(ctx))

    def end(self, ctx: StrikeContext) -> None:
        for id in ctx.in_play(self.side):
            hands.take(ctx, id, hands.draw(ctx, id))
            ctx.state.elements[id].climbed = 0
