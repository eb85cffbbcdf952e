"""Keeps the enemy's last turn on the map until the player acts, and plays it again."""

from msgspec.structs import replace

from straits.control.commands import PlayCommand
from straits.control.modes.game_controls import game_controls
from straits.control.modes.map_recap import map_recap
from straits.control.replay.controller import ReplayController
from straits.control.screen import Button, MapRecap, Screen
from straits.control.strike_scene import StrikeScene
from straits.files.game import Game
from straits.rules.engine.components import GameData
from straits.rules.engine.events import BATTLES, Event
from straits.rules.engine.views import View


class LastTurn:
    """Decides which trails and battles each side sees on the map."""

    def __init__(self, data: GameData) -> None:
        self._data, self._reader = data, game_controls(data.setup.game).recap
        self._put_away: dict[str, MapRecap] = {}
        """By side, the recap that it has finished with."""
        self._view: View | None = None
        self._span = range(0)
        self._scenes: tuple[StrikeScene, ...] | None = None
        self._recap = self._own_battle = MapRecap()
        self._marked: tuple[Event, ...] = ()
        """The events that `_recap` was made from."""

    def events(self, view: View) -> tuple[Event, ...]:
        self._follow(view)
        return view.log[self._span.start : self._span.stop]

    def scenes(self, view: View) -> tuple[StrikeScene, ...]:
        read = game_controls(self._data.setup.game).strike_scenes
        self._follow(view)
        if self._scenes is None:
            self._scenes = tuple(read(self._data, view, self.events(view)))
        return self._scenes

    def has_marks(self, view: View) -> bool:
        self._follow(view)
        return self._recap != MapRecap()

    def is_shown(self, view: View) -> bool:
        return self.has_marks(view) and self._put_away.get(view.side) != self._recap

    def show(self, view: View, on: bool) -> None:
        self._follow(view)
        self._put_away[view.side] = MapRecap() if on else self._recap

    def acted(self, view: View, still_active: bool) -> None:
        """Puts the recap away, unless the action only answered a question in the enemy's turn."""
        self._follow(view)
        if still_active or self._span.stop < len(view.log):
            self.show(view, False)

    def recap(self, view: View) -> MapRecap:
        """Returns the enemy's turn if it is shown, and otherwise the side's own latest battle."""
        return self._recap if self.is_shown(view) else self._own_battle

    def latest_battle(self, view: View) -> MapRecap:
        return map_recap(self._data, self._reader, _latest_battle(view.log, view.side))

    def _follow(self, view: View) -> None:
        if view is self._view:
            return
        self._view, self._span, self._scenes = view, self._reader.last_turn(view), None
        log, start, stop = view.log, self._span.start, self._span.stop
        theirs = log[start:stop]
        if start < stop == len(log) and not any(event.kind in BATTLES for event in theirs):
            # An attack that ended the side's turn stays in sight until the enemy makes one.
            own_turn = self._reader.last_turn(replace(view, log=log[:start])).stop
            start -= len(_latest_battle(log[own_turn:start], view.side))
        if (marked := log[start:stop]) != self._marked:
            self._marked, self._recap = marked, map_recap(self._data, self._reader, marked)
        self._own_battle = map_recap(
            self._data, self._reader, _latest_battle(log[stop:], view.side)
        )


def _latest_battle(events: tuple[Event, ...], side: str) -> tuple[Event, ...]:
    """Returns the events from the last battle on, unless `side` has since moved."""
    for n in reversed(range(len(events))):
        if events[n].kind in BATTLES:
            return events[n:]
        if events[n].side == side and events[n].kind == "move":
            break
    return ()


class LastTurnPlayback:
    """Steps through the enemy's last turn, as the viewer saw it."""

    def __init__(self, game: Game, viewer: str, events: tuple[Event, ...], title: str) -> None:
        self._replay, self._title = ReplayController(game, viewer), title
        self._steps = iter(self._replay.steps_of(events[0], events[-1]))
        self._replay.go_to(next(self._steps))

    def advance(self) -> bool:
        """Goes on a step, and says whether there was one."""
        if (step := next(self._steps, None)) is not None:
            self._replay.go_to(step - 1)  # Only a single step on is animated.
            self._replay.go_to(step)
        return step is not None

    @property
    def screen(self) -> Screen:
        screen = self._replay.screen
        screen.prompt, screen.hint = self._title, "Click or press Escape to stop."
        screen.buttons = [Button(PlayCommand.DISMISS, "Skip", primary=True)]
        return screen
