"""Which lesson is due. The guide is given screens and nothing else, so it has no secret to tell."""

from dataclasses import dataclass
from typing import Protocol

from straits.control.guide.lessons import Lesson, learner, lessons, signs
from straits.control.screen import Screen


class Memory(Protocol):
    """Where progress is kept from one run to the next."""

    def switch(self, name: str, default: bool) -> bool: ...

    def set_switch(self, name: str, on: bool) -> None: ...


@dataclass(frozen=True, slots=True)
class Showing:
    lesson: Lesson
    number: int
    """In the order met. It tells onlookers nothing, as a secret phase's lessons lapse with it."""
    total: int
    more: bool
    """Whether another is due as soon as this one is passed."""


class Guide:
    """Each side has its own progress, so both players at one machine are taught."""

    def __init__(self, game: str, screen: Screen, memory: Memory) -> None:
        self._game, self._screen, self._memory = game, screen, memory
        self.showing: Showing | None = None
        self._courses: dict[str, list[Lesson]] = {}
        self._left: dict[str, list[Lesson]] = {}
        self._met: dict[tuple[str, str], tuple[int, str]] = {}
        """By side and kind of decision, the turn and phase in which it was first asked."""
        if not memory.switch(self._key("dismissed"), False):
            self._load()
            self._choose()

    def follow(self, screen: Screen) -> None:
        before, self._screen = self._screen, screen
        if not any(self._left.values()):
            return
        if self.showing and _done(self.showing.lesson, before, screen):
            self._pass(learner(before), self.showing.lesson)
        self._lapse(screen)
        self._choose()

    def next(self) -> None:
        if self.showing:
            self._pass(learner(self._screen), self.showing.lesson)
            self._choose()

    def dismiss(self) -> None:
        self._memory.set_switch(self._key("dismissed"), True)
        self._left, self._met, self.showing = {}, {}, None

    def restart(self) -> None:
        self._memory.set_switch(self._key("dismissed"), False)
        self._load()
        for side, course in self._courses.items():
            self._left[side] = list(course)
            for lesson in course:
                self._memory.set_switch(self._key(side, lesson.id), False)
        self._met = {}
        self._choose()

    def _key(self, *names: str) -> str:
        return "/".join(("guide", self._game, *names))

    def _load(self) -> None:
        every, passed = lessons(self._game), self._memory.switch
        for side in (each.id for each in self._screen.view.sides):
            self._courses[side] = course = [each for each in every if each.side in ("", side)]
            self._left[side] = [e for e in course if not passed(self._key(side, e.id), False)]

    def _pass(self, side: str, lesson: Lesson) -> None:
        self._left[side].remove(lesson)
        self._memory.set_switch(self._key(side, lesson.id), True)

    def _lapse(self, screen: Screen) -> None:
        """A player who has got through a phase without its lessons is not given them next turn."""
        for (side, decision), then in list(self._met.items()):
            if _is_past(*then, screen):
                del self._met[side, decision]
                for lesson in [each for each in self._left[side] if each.suits(decision, set())]:
                    self._pass(side, lesson)

    def _choose(self) -> None:
        self.showing, side, view = None, learner(self._screen), self._screen.view
        if left := self._left.get(side):
            self._met.setdefault((side, view.decision), (view.turn, view.phase))
            seen, total = signs(self._screen), len(self._courses[side])
            if due := [lesson for lesson in left if lesson.suits(view.decision, seen)]:
                self.showing = Showing(due[0], total - len(left) + 1, total, len(due) > 1)


def _is_past(turn: int, phase: str, screen: Screen) -> bool:
    """The curtain does not name the phase."""
    return turn != screen.view.turn or (not screen.curtain and phase != screen.view.phase)


def _done(lesson: Lesson, before: Screen, after: Screen) -> bool:
    old, new = before.view, after.view
    if old.active != new.active or _is_past(old.turn, old.phase, after):
        return True
    if after.curtain or new.refereed:  # The same question will be there afterwards.
        return False
    if new.decision != old.decision:
        return True
    if "order" in lesson.until and new is not old and new != old:
        return True
    return bool(learner(after) and lesson.until & (signs(after) - signs(before)))
