"""The three decisions: the exchange of option cards, a side's flying, and its answers."""

from collections.abc import Callable

from straits.rules.core.actions import Action, EndPhase
from straits.rules.core.errors import IllegalAction
from straits.rules.core.table import Decision
from straits.rules.core.words import counted
from straits.rules.naval.state import ENEMY
from straits.rules.strike import bombing, dogfight, flying, hands, options
from straits.rules.strike.actions import (
    Aim,
    Answer,
    Arm,
    Attack,
    BreakOff,
    Climb,
    Dive,
    Jettison,
    PlayOption,
    Steer,
)
from straits.rules.strike.duel import Duel
from straits.rules.strike.state import COURSES, HANDED_OVER


def _allowed(check: Callable[..., object], *arguments: object) -> bool:
    try:
        check(*arguments)
    except IllegalAction:
        return False
    return True


class Visit(Decision[Duel], frozen=True):
    """Option cards may be played at any decision, which lasts until its side ends it.

    Whether a side is asked depends only on what both can see, never on the cards that it holds.
    """

    def actions(self, c: Duel) -> list[Action]:
        return [*self.moves(c), *options.plays(c, self.side), EndPhase()]

    def apply(self, c: Duel, action: Action) -> None:
        if isinstance(action, EndPhase):
            if not self.idle(c) and c.state.owed == self.side:
                c.state.owed = ""
            self.end(c)
            return
        if isinstance(action, PlayOption):
            options.play(c, self.side, action)
            if not c.state.begun:
                flying.line_up(c)
        else:
            self.make(c, action)
        c.then(self)

    def sole_answer(self, c: Duel) -> Action | None:
        return EndPhase() if self.idle(c) else None

    def hand_over(self, c: Duel) -> None:
        c.note(HANDED_OVER, "Play ended.", side=self.side, audience=c.private(self.side))

    def idle(self, c: Duel) -> bool:
        raise NotImplementedError

    def moves(self, c: Duel) -> list[Action]:
        raise NotImplementedError

    def make(self, c: Duel, action: Action) -> None:
        raise NotImplementedError

    def end(self, c: Duel) -> None:
        raise NotImplementedError


class Exchange(Visit, frozen=True):
    rule = options.RULE

    def prompt(self, c: Duel) -> str:
        if c.state.owed == self.side:
            return "The enemy has played an option card. Do you reply?"
        return "Play any option cards now, or keep them for later."

    def idle(self, c: Duel) -> bool:
        # One who has just played his last card is still asked, so that he can take it back.
        return not c.state.options[self.side] and c.state.owed != ENEMY[self.side]

    def moves(self, c: Duel) -> list[Action]:
        escorts = c.aloft(self.side)
        return [Arm(id) for id in escorts if _allowed(flying.check_arming, c, self.side, id)]

    def make(self, c: Duel, action: Action) -> None:
        if not isinstance(action, Arm):
            raise self.unexpected(c, action)
        flying.arm(c, self.side, action.element)

    def end(self, c: Duel) -> None:
        if c.state.owed == self.side:
            c.state.owed = ""
        if c.state.options[self.side] or not self.idle(c):
            self.hand_over(c)


class Respond(Visit, frozen=True):
    rule = dogfight.RESPONSE

    def prompt(self, c: Duel) -> str:
        return f"The enemy has laid {counted(len(c.state.laid), 'attack')}. Which do you answer?"

    def idle(self, c: Duel) -> bool:
        return not c.state.laid

    def moves(self, c: Duel) -> list[Action]:
        return [*dogfight.answers(c)]

    def make(self, c: Duel, action: Action) -> None:
        if not isinstance(action, Answer):
            raise self.unexpected(c, action)
        dogfight.answer(c, action)

    def end(self, c: Duel) -> None:
        if c.state.laid:
            # The attacker cannot unsee the answers, nor the defender what they came to.
            c.barrier = True
            dogfight.resolve(c)


class Fly(Visit, frozen=True):
    rule = "strike.sequence"

    def prompt(self, c: Duel) -> str:
        who = "strike" if self.side == c.striker else "patrol"
        return f"How does the {who} fly this round?"

    def idle(self, c: Duel) -> bool:
        if c.aloft(self.side) and c.aloft(ENEMY[self.side]) and c.aloft(c.defender):
            return False
        if self.side == c.striker and c.carrying():
            return False
        if c.state.owed == ENEMY[self.side] and c.state.shown[-1].side == self.side:
            return not c.carrying()
        return not (c.carrying() and c.state.options[self.side])

    def moves(self, c: Duel) -> list[Action]:
        side, found = self.side, list[Action](dogfight.attacks(c, self.side))
        for id in c.aloft(side):
            element = c.state.elements[id]
            found += [Climb(id)] * _allowed(flying.check_altitude, c, side, id, 1)
            found += [Dive(id)] * _allowed(flying.check_altitude, c, side, id, -1)
            found += [BreakOff(id)] * _allowed(flying.check_break, c, side, id)
            found += [Jettison(id)] * _allowed(flying.check_jettison, c, side, id)
            if c.zoned and c.is_fighter(id):
                found += [Steer(id, course) for course in COURSES if course != element.course]
            if element.load and not c.state.mistaken:
                found += [Aim(id, target) for target in c.terms.targets if target != element.aim]
        return found

    def make(self, c: Duel, action: Action) -> None:
        match action:
            case Attack():
                dogfight.lay(c, self.side, action)
            case Climb(id) | Dive(id):
                flying.change_altitude(c, self.side, id, 1 if isinstance(action, Climb) else -1)
            case BreakOff(id):
                flying.break_off(c, self.side, id)
            case Jettison(id):
                flying.jettison(c, self.side, id)
            case Steer(id, course):
                flying.check_steering(c, self.side, action)
                c.state.elements[id].course = course
            case Aim():
                bombing.aim(c, self.side, action)
            case _:
                raise self.unexpected(c, action)

    def preview(self, c: Duel, action: Action) -> object:
        if not isinstance(action, Attack):
            raise self.unexpected(c, action)
        return dogfight.check_attack(c, self.side, action, dogfight.Melee(c))

    def end(self, c: Duel) -> None:
        for id in c.aloft(self.side):
            hands.take(c, id, hands.draw(c, id))
            c.state.elements[id].climbed = 0
        if not self.idle(c):
            self.hand_over(c)
