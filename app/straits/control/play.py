"""The controller of a game: it turns clicks into actions, and the game into screens."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from straits.control import hex_facts
from straits.control.autosave import Autosave
from straits.control.curtain import Behind, curtain_screen
from straits.control.inspecting import Subject
from straits.control.mode import Mode, Seat
from straits.control.modes import MODES
from straits.control.referee import RefereeMode
from straits.control.screen import Block, Notice, Screen
from straits.files.errors import FileError
from straits.files.saves import Game
from straits.rules.core.actions import Action, AgreeDraw, Referee, Resign
from straits.rules.core.errors import IllegalAction
from straits.rules.core.events import Event
from straits.rules.core.rules import Chart


class PlayController:
    def __init__(
        self, game: Game, autosave: Autosave | None = None, path: Path | None = None
    ) -> None:
        self._game = game
        self._autosave = autosave
        self._listeners: list[Callable[[Screen], None]] = []
        self._notice: Notice | None = None
        self._news: tuple[Event, ...] = ()
        self._visited = ""
        self._focus: tuple[str, ...] = ()
        self.kit = game.kit
        self.board = game.kit.board
        self.title = game.kit.setup.title
        recovered = bool(path and autosave and path.parent == autosave.folder)
        self.path = None if recovered else path
        self.unsaved = recovered
        self._side = game.active or game.sides[0]
        self._memo: dict[str, str] = {}
        self._curtained = game.rules.secrets and game.result is None
        self._sit(None)
        self.screen = self._dressed()

    def subscribe(self, listener: Callable[[Screen], None]) -> None:
        self._listeners.append(listener)

    def click(self, hex: str, unit: str = "", add: bool = False) -> None:
        with self._input():
            if hex in self.board:
                self._mode.click(hex, unit, add)

    def hover(self, hex: str) -> None:
        if hex != self._mode.hovered and not self._curtained:
            self._mode.hovered = hex
            self._publish()

    def begin_drag(self, hex: str, unit: str) -> None:
        with self._input():
            self._mode.begin_drag(hex, unit)

    def drop(self, hex: str) -> None:
        with self._input():
            if hex in self.board:
                self._mode.drop(hex)

    def pick(self, unit: str) -> None:
        with self._input():
            if unit in self._mode.seat.units or isinstance(self._mode, RefereeMode):
                self._mode.pick(unit)

    def assign(self, units: tuple[str, ...], squad: str) -> None:
        with self._input():
            self._mode.assign(units, squad)

    def lift(self) -> None:
        """The next player has confirmed that he alone is looking."""
        with self._input():
            self._curtained = False
            self._sit(None)

    def press(self, key: str) -> None:
        with self._input():
            self._mode.press(key)

    def cancel(self) -> None:
        with self._input():
            self._mode.cancel()

    def next_unit(self) -> None:
        with self._input():
            self._visited = self._mode.next_unit(self._visited)
            self._focus = (self._visited,) if self._visited else ()

    def undo(self) -> None:
        with self._input():
            if not self._curtained:
                self._game.undo()
                self._changed()

    def resign(self, side: str) -> None:
        with self._input():
            self._apply(Resign(side))

    def agree_draw(self) -> None:
        with self._input():
            self._apply(AgreeDraw())

    @property
    def refereeing(self) -> bool:
        return self.screen.view.refereed

    def set_refereeing(self, on: bool) -> None:
        with self._input():
            if on != self.refereeing and not self._curtained:
                self._apply(Referee("on" if on else "off"))

    def save(self, path: Path) -> None:
        self._game.save(path)
        self.path, self.unsaved = path, False

    def describe(self, hex: str) -> list[Block]:
        return hex_facts.describe(self.board, hex, self.screen.view.markers)

    def subject(self) -> Subject:
        """What the seated side may inspect. Behind the curtain, that is the bare map."""
        if self.screen.curtain:
            return Subject(self._game.rules, self._game.kit)
        return Subject.in_play(self._game, self.screen.view)

    def charts(self) -> list[Chart]:
        return self._game.charts()

    @contextmanager
    def _input(self) -> Iterator[None]:
        """Shows a refusal instead of raising it, and then the new screen."""
        self._notice, self._focus = None, ()
        try:
            yield
        except IllegalAction as refusal:
            self._notice = Notice(refusal.reason, refusal.rule)
        self._publish()

    def _apply(self, action: Action | str) -> None:
        self._game.apply(action)
        self._changed()

    def _changed(self) -> None:
        self.unsaved = True
        game, seen = self._game, len(self._mode.seat.view.log)
        if game.active != self._side:
            self._memo = {}
            self._curtained = game.rules.secrets and game.result is None
        self._sit(None if game.rules.secrets and game.active != self._side else seen)
        self._news += self._mode.seat.news
        if self._autosave:
            try:
                self._autosave.write(self._game)
            except FileError as error:
                self._notice = Notice(f"The autosave failed, so save the game yourself. {error}")

    def _sit(self, seen: int | None) -> None:
        self._side = self._game.active or self._side
        seat = Seat(self._game, self._side, self._apply, seen, self._memo)
        mode = MODES[self._game.rules.id].get(seat.view.decision, Mode)
        if self._curtained:
            self._mode: Mode = Behind(seat)
        elif seat.view.refereed and (asked := self._game.decision) and asked.afresh():
            self._mode = RefereeMode(seat, self._game.rules, self._game.kit)
        else:
            self._mode = mode(seat)

    def _dressed(self) -> Screen:
        view = self._mode.seat.view
        if self._curtained:
            self._news = ()
            return curtain_screen(view, self._notice)
        screen = Screen(view, view.prompt, notice=self._notice, can_undo=self._game.can_undo)
        self._mode.dress(screen)
        screen.focus = self._focus or screen.focus
        screen.news, self._news = self._news, ()
        return screen

    def _publish(self) -> None:
        self.screen = self._dressed()
        for listener in self._listeners:
            listener(self.screen)
