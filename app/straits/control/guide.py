"""Teaches a game's first turn, with the lessons in the guide.toml of the game's folder.

The guide is given screens and nothing else, so it has no secret to tell.
"""

import tomllib
from typing import Literal, Protocol

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from straits.control.commands import PlayCommand
from straits.control.modes.game_controls import game_controls
from straits.control.screen import Screen
from straits.registry import GAMES

LessonCue = Literal["selected", "target", "display", "ready", "order"]
"""Something is chosen; a hex is marked as a target; the task force display is open; a piece on
the game's own panel can act; an order has just been given."""
_NO_ORDER = (
    PlayCommand.RESUME_COMPUTER,
    PlayCommand.GO_ON,
    PlayCommand.FOLLOW_SUGGESTION,
    PlayCommand.CLOSE_ORDERS,
)


class Lesson(Struct, frozen=True, forbid_unknown_fields=True):
    """Holds one lesson of a guide.toml, and says when it is shown."""

    id: str
    title: str
    text: str
    rule: str
    side: str = ""
    """Whom it is for, if not both."""
    decisions: tuple[str, ...] = ()
    """The kinds during which it is shown, if not all."""
    when: LessonCue | None = None
    """It waits for this, for as many turns as it takes."""
    until: frozenset[LessonCue] = frozenset()
    """It is passed when one of these appears, and in any case when the decision ends."""
    button: str = ""
    """The label of a button in the prompt bar, to point at."""

    def suits(self, decision: str, seen: set[LessonCue]) -> bool:
        asked = not self.decisions or decision in self.decisions
        return asked and (self.when is None or self.when in seen)


class _File(Struct, forbid_unknown_fields=True):
    lesson: tuple[Lesson, ...]


def lessons(game: str) -> tuple[Lesson, ...]:
    """Reads a game's lessons in the order of teaching. A game need not have any."""
    file = GAMES[game].folder / "guide.toml"
    if not file.is_file():
        return ()
    return msgspec.convert(tomllib.loads(file.read_text("utf-8")), _File).lesson


def side_being_asked(screen: Screen) -> str:
    """Returns the side whose player the rules are asking for an order, if there is one."""
    view = screen.view
    aside = any(button.command in _NO_ORDER for button in screen.buttons)
    aside |= screen.mail is not None and not screen.mail.our_move
    return "" if screen.curtain or view.refereed or aside else view.active or ""


def cues_on(screen: Screen) -> set[LessonCue]:
    found: dict[LessonCue, bool] = {
        "selected": bool(screen.selected),
        "target": any(highlight.style == "target" for highlight in screen.highlights),
        "display": screen.display is not None,
        "ready": screen.panel is not None and screen.panel.has_ready_piece,
    }
    return {sign for sign, there in found.items() if there}


class GuideStore(Protocol):
    """Keeps the guide's progress from one run of the program to the next."""

    def switch(self, name: str, default: bool) -> bool: ...

    def set_switch(self, name: str, on: bool) -> None: ...


class DueLesson(Struct, frozen=True):
    """Holds the lesson to show now, and its place among that side's lessons."""

    lesson: Lesson
    number: int
    """Its place in the order met. This tells no secret, as a phase's lessons end with it."""
    total: int
    more: bool
    """Whether another is due as soon as this one is passed."""


class Guide:
    """Chooses one game's lesson for each screen, keeping each side's progress apart."""

    def __init__(self, game: str, screen: Screen, store: GuideStore) -> None:
        self._game, self._screen, self._store = game, screen, store
        self.showing: DueLesson | None = None
        self._lessons: dict[str, list[Lesson]] = {}
        self._left: dict[str, list[Lesson]] = {}
        self._met: dict[tuple[str, str], tuple[int, str]] = {}
        """By side and kind of decision, the turn and phase in which it was first asked."""
        if not store.switch(self._key("dismissed"), False):
            self._load()
            self._choose()

    def follow(self, screen: Screen) -> None:
        before, self._screen = self._screen, screen
        if not any(self._left.values()):
            return
        if self.showing and _done(self.showing.lesson, before, screen):
            self._pass(side_being_asked(before), self.showing.lesson)
        self._skip_missed(screen)
        self._choose()

    def next(self) -> None:
        if self.showing:
            self._pass(side_being_asked(self._screen), self.showing.lesson)
            self._choose()

    def dismiss(self) -> None:
        self._store.set_switch(self._key("dismissed"), True)
        self._left, self._met, self.showing = {}, {}, None

    def restart(self) -> None:
        self._store.set_switch(self._key("dismissed"), False)
        self._load()
        for side, course in self._lessons.items():
            self._left[side] = list(course)
            for lesson in course:
                self._store.set_switch(self._key(side, lesson.id), False)
        self._met = {}
        self._choose()

    def _key(self, *names: str) -> str:
        return "/".join(("guide", self._game, *names))

    def _load(self) -> None:
        every, passed = lessons(self._game), self._store.switch
        for side in (each.id for each in self._screen.view.sides):
            self._lessons[side] = course = [each for each in every if each.side in ("", side)]
            self._left[side] = [e for e in course if not passed(self._key(side, e.id), False)]

    def _pass(self, side: str, lesson: Lesson) -> None:
        self._left[side].remove(lesson)
        self._store.set_switch(self._key(side, lesson.id), True)

    def _skip_missed(self, screen: Screen) -> None:
        """Passes the lessons of a phase that the player has got through without them."""
        for (side, decision), then in list(self._met.items()):
            if _is_past(*then, screen):
                del self._met[side, decision]
                for lesson in [each for each in self._left[side] if each.suits(decision, set())]:
                    self._pass(side, lesson)

    def _choose(self) -> None:
        self.showing, side, view = None, side_being_asked(self._screen), self._screen.view
        if left := self._left.get(side):
            self._met.setdefault((side, view.decision), (view.turn, view.phase))
            seen, total = cues_on(self._screen), len(self._lessons[side])
            if due := [lesson for lesson in left if lesson.suits(view.decision, seen)]:
                self.showing = DueLesson(due[0], total - len(left) + 1, total, len(due) > 1)


def _is_past(turn: int, phase: str, screen: Screen) -> bool:
    """Says whether the screen has left a turn and phase. The curtain does not name the phase."""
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
    return bool(side_being_asked(after) and lesson.until & (cues_on(after) - cues_on(before)))


class GuideSwitcher:
    """Holds back the host's lessons while its guest is played, and gives the guest's instead."""

    def __init__(self, game: str, screen: Screen, store: GuideStore) -> None:
        self._store, self._guest_id = store, GAMES[game].guest
        self.current = self._host = Guide(game, screen, store)
        self._guest: Guide | None = None

    def follow(self, screen: Screen) -> None:
        if screen.view.guest is None:
            self.current = self._host
        else:
            screen = replace(screen, view=game_controls(self._guest_id).guest_view(screen.view))
            self.current = self._guest = self._guest or Guide(self._guest_id, screen, self._store)
        self.current.follow(screen)
