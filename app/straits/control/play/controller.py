"""Holds the controller that the play page talks to."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from straits.control.commands import Command, PlayCommand
from straits.control.inspecting import facts
from straits.control.inspecting.inspected_map import InspectedMap
from straits.control.modes.end_question import EndQuestion, question_before
from straits.control.modes.game_controls import controls_in_use
from straits.control.modes.mode import Mode
from straits.control.modes.referee import RefereeMode
from straits.control.modes.suggestions import show_suggestion
from straits.control.modes.waiting import BattleSummaryMode, ComputerTurnMode, IdleMode
from straits.control.play.computer import AiTask, ComputerPlayers
from straits.control.play.last_turn import LastTurn, LastTurnPlayback
from straits.control.play.mode_switcher import ModeSwitcher
from straits.control.play.notebook import Notebook
from straits.control.play.order_book import OrderBook
from straits.control.play.overlays import PlayOverlays
from straits.control.replay.controller import ReplayController
from straits.control.replay.report import Report, gather_report, needs_side
from straits.control.screen import CardBlock, MapRecap, Notice, Screen
from straits.control.storage.autosave import Autosave, OpenGame
from straits.files.game import Game
from straits.files.mail.correspondence import Consent
from straits.registry import GAMES
from straits.rules.engine.actions import Action, AgreeDraw, Referee, Resign
from straits.rules.engine.errors import IllegalAction
from straits.rules.engine.events import Event
from straits.rules.engine.rules import ReferenceTable


class PlayController(OpenGame):
    """Turns a player's clicks into actions, and the game into a `Screen` after each."""

    def __init__(self, game: Game, autosave: Autosave | None = None) -> None:
        super().__init__(game, autosave)
        self._listeners: list[Callable[[Screen], None]] = []
        self._notice: Notice | None = None
        self._news: tuple[Event, ...] = ()
        self._focus: tuple[str, ...] = ()
        self.data = game.data
        self.board = game.data.board
        self.title = game.data.setup.title
        self.has_computer = bool(GAMES[game.rules.id].players)
        self._computer = ComputerPlayers(game)
        self._suggestion: AiTask | None = None
        self._ending: EndQuestion | None = None
        self._last_turn, self.overlays = LastTurn(game.data), PlayOverlays(game)
        self._playback: LastTurnPlayback | None = None
        self._modes = ModeSwitcher(game, self._computer, self._apply, self._store_orders)
        self._orders = OrderBook(game)
        self.screen = self._build_screen()

    def subscribe(self, listener: Callable[[Screen], None]) -> None:
        self._listeners.append(listener)

    def click(self, hex: str, unit: str = "", add: bool = False) -> None:
        with self._input():
            if hex in self.board:
                self._mode.click(hex, unit, add)

    def hover(self, hex: str) -> None:
        if hex != self._mode.hovered and not (self._modes.curtained or self._playback):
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
            if unit in self._mode.game.units or isinstance(self._mode, RefereeMode):
                self._mode.pick(unit)

    def assign(self, units: tuple[str, ...], force: str) -> None:
        with self._input():
            self._mode.assign(units, force)

    def lift(self) -> None:
        """Lifts the curtain, once the next player has confirmed that nobody else is looking."""
        with self._input():
            self._modes.set_curtain(False)

    def press(self, command: Command) -> None:
        suggestion, confirmed = self._suggestion, self._ending and self._ending.action == command
        with self._input():
            match command:
                case PlayCommand.CANCEL:
                    self._mode.cancel()
                case PlayCommand.STOP_COMPUTER | PlayCommand.RESUME_COMPUTER if self.watching:
                    self._modes.stop(command is PlayCommand.STOP_COMPUTER)
                case PlayCommand.SKIP_COMPUTER if self.watching:
                    self._modes.hurry()
                case PlayCommand.TAKE_OVER if self.watching:
                    self._give(self._game.active or "", False)
                case PlayCommand.GO_ON if isinstance(self._mode, BattleSummaryMode):
                    self._modes.go_on()
                case PlayCommand.CLOSE_ORDERS if self.giving_orders:
                    self._close_orders()
                case PlayCommand.FOLLOW_SUGGESTION if suggestion:
                    self._apply(suggestion.advice[0].action)
                    self._computer.followed(suggestion)
                case PlayCommand():
                    pass  # Any input puts away a suggestion or a question.
                case _:
                    if isinstance(command, Action) and not confirmed:
                        self._ending = question_before(self._game, self._mode, command)
                    if not self._ending:
                        self._mode.press(command)

    def cancel(self) -> None:
        self.press(PlayCommand.CANCEL)

    def next_unit(self, near: str = "") -> None:
        """Turns to whatever needs an order nearest to a hex."""
        with self._input():
            self._focus = tuple(filter(None, [self._mode.next_unit(near)]))

    def undo(self) -> None:
        self._retrace(self._game.undo)

    def redo(self) -> None:
        self._retrace(self._game.redo)

    @property
    def has_last_turn(self) -> bool:
        """Says whether the enemy's last turn has anything to show."""
        view = self._mode.game.view
        return not (self._modes.curtained or view.result) and bool(self._last_turn.events(view))

    @property
    def last_turn_shown(self) -> bool:
        return self.has_last_turn and self._last_turn.is_shown(self._mode.game.view)

    def show_last_turn(self, on: bool) -> None:
        with self._input():
            if self.has_last_turn:
                self._last_turn.show(view := self._mode.game.view, on)
                self._focus = self._last_turn.recap(view).hexes if on else ()

    @property
    def playing_back(self) -> bool:
        return self._playback is not None

    def play_last_turn(self) -> None:
        """Begins to show the enemy's last turn again. `advance_playback` goes on with it."""
        self.show_last_turn(True)
        if self.has_last_turn and not self.watching:
            view = self._mode.game.view
            events, title = self._last_turn.events(view), "The last turn, again"
            self._playback = LastTurnPlayback(self._game, view.side, events, title)
            self._publish()

    def advance_playback(self) -> None:
        if self._playback and not self._playback.advance():
            self._playback = None
        self._publish()

    def show_overlays(self, shown: dict[str, bool]) -> None:
        """Switches overlays on, by kind, and says of each whether it is the enemy's."""
        self.overlays.shown = shown
        self._publish()

    @property
    def has_standing_orders(self) -> bool:
        return self._orders.has_orders

    @property
    def giving_orders(self) -> bool:
        return self._modes.giving_orders

    @property
    def can_give_orders(self) -> bool:
        is_idle = isinstance(self._mode, IdleMode | RefereeMode) and not self.giving_orders
        return not is_idle and self._orders.is_open_to(self._modes.viewer)

    def show_orders(self, on: bool) -> None:
        """Opens or closes the viewer's standing orders."""
        with self._input():
            if on and self.can_give_orders:
                self._modes.show_orders(True)
            elif self.giving_orders:
                self._close_orders()

    def _store_orders(self, given: dict[str, str]) -> None:
        self._game.standing_orders[self._modes.viewer] = given
        self._note_change()

    def _close_orders(self) -> None:
        """Goes back to the question, which the orders that have just been given may answer."""
        self._modes.show_orders(False)
        if self._orders.follow():
            self._changed()

    def can_resign(self, side: str) -> bool:
        return side in self._game.people

    def is_agreed(self, consent: Consent) -> bool:
        """Says whether the other player's consent may be taken as given, once it is confirmed."""
        return True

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
            if on != self.refereeing and not self._modes.curtained and not self.watching:
                self._computer.forget_plans()
                self._apply(Referee("on" if on else "off"))

    @property
    def computer_sides(self) -> tuple[str, ...]:
        return self._game.computer

    @property
    def level(self) -> str:
        return self._game.level

    def set_level(self, level: str) -> None:
        with self._input():
            self._game.level = level
            self._computer.forget_plans()
            if self.watching:
                self._changed()
            else:
                self._note_change()

    @property
    def watching(self) -> bool:
        """Says whether the decision is the computer's."""
        return isinstance(self._mode, ComputerTurnMode)

    def give(self, side: str, to_computer: bool) -> None:
        with self._input():
            if self.has_computer:
                self._give(side, to_computer)

    @property
    def can_suggest(self) -> bool:
        asked = not isinstance(self._mode, IdleMode | RefereeMode)
        return bool(asked and self._game.active and GAMES[self._game.rules.id].players)

    def suggest(self) -> None:
        with self._input():
            if self.can_suggest:
                self._mode.cancel()
                self._computer.start_task(self._game.active or "")

    @property
    def task(self) -> AiTask | None:
        """Returns the computer's work. The caller solves it, on any thread, and calls `answer`."""
        return self._computer.task

    def answer(self, task: AiTask) -> None:
        if task is not self.task:
            return
        with self._input():
            if task.error:
                self._give_up(task)
            elif self.watching:
                for advice in task.advice:
                    self._game.apply(advice.action)
                self._orders.follow()
                self._computer.followed(task)
                self._changed("" if task.unseen else task.advice[0].reason)
            else:
                self._suggestion = task

    def describe(self, hex: str) -> list[CardBlock]:
        return facts.hex_summary(self.board, hex, self.screen.view.markers)

    def inspected_map(self) -> InspectedMap:
        """Returns what the viewer may inspect. Behind the curtain, that is the bare map."""
        if self.screen.curtain:
            return InspectedMap(self._game.rules, self._game.data)
        return InspectedMap.in_play(self._game, self.screen.view)

    @property
    def notebook(self) -> Notebook:
        return Notebook(self._game, self._modes.viewer, self._save_and_show_notes)

    def _save_and_show_notes(self) -> None:
        self._note_change()
        self._publish()

    def private_writers(self) -> dict[str, str]:
        """Returns the names, by id, of the sides whose private notes a report may be asked for."""
        game = self._game
        notes = game.notes if game.result else self.notebook.notes.values()
        return {note.side: game.side_name(note.side) for note in notes if not note.shared}

    def report(self, private: Collection[str] = ()) -> Report:
        """Tells the game whole, or as the viewer knows it while there are secrets."""
        side = self._modes.viewer if needs_side(self._game) else ""
        return gather_report(self._game, side, private)

    def replay(self) -> ReplayController:
        return ReplayController(self._game, "" if self._modes.curtained else self._modes.viewer)

    def cover(self) -> None:
        """Draws the curtain over any secrets, since someone else may come to look."""
        if self._modes.secret and len(self._game.people) > 1:
            with self._input():
                self._modes.set_curtain(True)

    def reference_tables(self) -> list[ReferenceTable]:
        return self._game.reference_tables()

    @property
    def _mode(self) -> Mode:
        # A click that stops a playback gives no order.
        return IdleMode(self._modes.mode.game) if self._playback else self._modes.mode

    @contextmanager
    def _input(self) -> Iterator[None]:
        """Shows a refusal instead of raising it, and then the new screen."""
        self._notice, self._focus, self._suggestion, self._ending = None, (), None, None
        if not self.watching:
            self._computer.drop()
        try:
            yield
            if answer := self._mode.prepared_answer():
                self._apply(answer)
        except IllegalAction as refusal:
            self._notice = Notice(refusal.reason, refusal.rule)
        except Exception:
            # The engine undoes a broken action, but the mode may be left half way through one.
            self._modes.stopped = self.watching
            self._changed(afresh=True)
            self._publish()
            raise
        finally:
            self._playback = None
        self._publish()

    def _retrace(self, step: Callable[[], None]) -> None:
        with self._input():
            if not (self._modes.curtained or self.watching or self.giving_orders):
                step()
                self._computer.forget_plans()
                self._changed()

    def _give(self, side: str, to_computer: bool) -> None:
        game = self._game
        given = {*game.computer, side} if to_computer else {*game.computer} - {side}
        game.computer = tuple(each for each in game.sides if each in given)
        self._modes.stopped = False
        self._computer.overruled(side)
        self._changed(afresh=True)

    def _give_up(self, task: AiTask) -> None:
        # The words of an error might name a hidden unit.
        cause = "" if self._modes.secret else f" ({task.error!r})"
        if self.watching:
            self._give(task.side, False)
            name = self._game.side_name(task.side)
            text = f"The computer has failed{cause}. The game is unharmed, and you play {name}."
        else:
            text = f"The computer has no suggestion{cause}."
        self._notice = Notice(text)

    def _apply(self, action: Action) -> None:
        side, view = self._game.active, self._mode.game.view
        self._play(action)
        self._last_turn.acted(view, still_active=self._game.active == side)
        self._computer.overruled(side or "")
        self._changed()

    def _play(self, action: Action) -> None:
        self._game.apply(action)
        self._orders.follow()

    def _changed(self, reason: str = "", afresh: bool = False) -> None:
        self._note_change()
        self._news += self._modes.follow_change(reason, afresh)

    def _build_screen(self) -> Screen:
        view = self._mode.game.view
        if self._modes.curtained:
            self._news = ()
            return Screen.behind_curtain(view, self._notice)
        if self._playback:
            return self._playback.screen
        screen = Screen(view, view.prompt, notice=self._notice, can_undo=self._game.can_undo)
        screen.can_redo = self._game.can_redo
        screen.recap = MapRecap() if view.result else self._last_turn.recap(view)
        screen.notes = tuple(note for note in self.notebook.notes.values() if note.on_map)
        screen.scenes = self._last_turn.scenes(view)
        self._modes.fill_screen(screen)
        if screen.spread:  # The rest of the turn would hide what is to be clicked.
            screen.recap = self._last_turn.latest_battle(view)
        self.overlays.fill_screen(screen, view, self._mode.hovered)
        screen.areas += self._orders.marks(view, self.giving_orders)
        if self._suggestion:
            wording = controls_in_use(self._game.rules.id, view).describe_action
            show_suggestion(screen, self._mode.game, self._suggestion.advice[0], wording)
        elif self._ending:
            self._ending.fill_screen(screen)
        elif self.task and not self.watching:
            screen.hint = "The computer is thinking of a suggestion…"
        screen.focus = self._focus or screen.focus
        screen.news, self._news = self._news, ()
        return screen

    def _publish(self) -> None:
        self.screen = self._build_screen()
        for listener in self._listeners:
            listener(self.screen)
