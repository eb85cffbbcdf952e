"""Holds the controller that the replay page talks to."""

from bisect import bisect_left, bisect_right

from msgspec.structs import replace

from straits.control.inspecting import facts
from straits.control.modes.game_controls import controls_in_use, game_controls
from straits.control.modes.map_recap import map_recap
from straits.control.replay.enemy_guesses import show_guesses
from straits.control.replay.timeline import BOTH, Timeline, ViewerTimeline
from straits.control.screen import CardBlock, Curtain, Screen, Text, event_block
from straits.files.errors import FileError
from straits.files.game import Game
from straits.files.notes import Note
from straits.files.saves import fresh_seed
from straits.registry import GAMES
from straits.rules.engine.events import BATTLES, Event
from straits.rules.engine.rules import ReferenceTable
from straits.rules.engine.views import View

MOST_NEWS = 4
"""The most lines of news on the card. The log has the rest."""
_CHIEF = (*BATTLES, "loss")
"""The kinds of news that are the last to be left off the card."""


class ReplayController:
    """Steps through a copy of a game as one viewer. While `asking`, it has no screen."""

    screen: Screen
    _viewed: ViewerTimeline

    def __init__(self, game: Game, present: str = "") -> None:
        """Takes as `present` the side whose player is looking at the game now, if any is."""
        self._timeline = Timeline(game)
        self.data = game.data
        self.title = game.name or game.data.setup.title
        self.caveat = self._timeline.caveat
        self.guarded = game.secrets and game.result is None
        """Whether there are secrets still to keep. Only one side's view is then offered."""
        self.viewers = {side.id: side.name for side in game.named_sides if game.secrets}
        """The name of each viewer whose view may be shown, by id."""
        self.viewer, self.step = "", 0
        humans, self._by_mail = game.people, game.mail is not None and game.result is None
        self._two_players = len(humans) > 1
        self._notes, self._people = game.notes, humans
        module = GAMES[game.rules.id]
        may_guess = game.secrets and not self.guarded and module.map and module.planner
        self._guessers = game.computer if may_guess else ()
        self.guesses_shown = False
        if not self.guarded:
            self.viewers[BOTH] = "Both sides"
            self.look_as(BOTH)
            return
        # A save shows what opening it would: the view of the player who is to move.
        asked = game.decision.viewer if game.decision else ""
        side = present or (humans[0] if len(humans) == 1 else asked)
        self.viewers = {side: self.viewers[side]}
        self.curtain = Curtain(game.named_sides[game.sides.index(side)], "Replay")
        if present or not self._two_players:
            self.look_as(side)

    @property
    def asking(self) -> bool:
        """Says whether the curtain is down, until the player to move has lifted it."""
        return not self.viewer

    @property
    def last(self) -> int:
        return len(self._viewed.frames) - 1

    @property
    def can_play_on(self) -> bool:
        """Says whether a game may begin here. It may not if it would show a person's secrets.

        In a game by mail, those include the standing orders.
        """
        if self.asking or self._by_mail or (self.guarded and self._two_players):
            return False
        return self.screen.view.result is None

    def look_as(self, viewer: str) -> None:
        """Shows the same moment as another viewer saw it."""
        if viewer not in self.viewers:
            raise ValueError(f"This replay is seen as {' or '.join(self.viewers)}, not {viewer!r}.")
        frame = 0 if self.asking else self._viewed.frames[self.step]
        self.viewer, self._viewed = viewer, ViewerTimeline(self._timeline, viewer)
        self._show(bisect_right(self._viewed.frames, frame) - 1, onward=False)

    @property
    def has_guesses(self) -> bool:
        """Says whether the computer had a hidden enemy to look for. It waits for the verdict."""
        return bool(self._guessers)

    def show_guesses(self, on: bool) -> None:
        self.guesses_shown = on and self.has_guesses
        self._show(self.step, onward=False)

    def go_to(self, step: int) -> None:
        if not self.asking and (step := min(max(step, 0), self.last)) != self.step:
            self._show(step, onward=step == self.step + 1)

    def step_by(self, steps: int) -> None:
        self.go_to(self.step + steps)

    def next_phase(self) -> None:
        if not self.asking and self.step < self.last:
            phases = self._viewed.phases
            self.go_to(phases[bisect_right(phases, self.step)])

    def previous_phase(self) -> None:
        """Goes to the start of this phase, or from there to the start of the one before."""
        if self.step:
            phases = self._viewed.phases
            self.go_to(phases[bisect_left(phases, self.step) - 1])

    def steps_of(self, first: Event, last: Event) -> list[int]:
        """Lists the steps that show some events of the log, after the one that comes before."""
        log, frames = self._timeline.log, self._timeline.frames
        start, end = (next(n for n, e in enumerate(log) if e is each) for each in (first, last))
        logged = [frames[frame].logged for frame in self._viewed.frames]
        before, stop = max(0, bisect_right(logged, start) - 1), bisect_right(logged, end)
        steps = range(before + 1, min(stop, self.last) + 1)
        return [before, *(step for step in steps if self._viewed.news(step))]

    def play_on(self) -> Game:
        """Returns a separate game from this step, with fresh dice."""
        return self._timeline.play_on(self._viewed.frames[self.step], fresh_seed())

    def describe(self, hex: str) -> list[CardBlock]:
        return facts.hex_summary(self.data.board, hex, self.screen.view.markers)

    def reference_tables(self) -> list[ReferenceTable]:
        return self._timeline.game.reference_tables()

    def _show(self, step: int, onward: bool) -> None:
        self.step = step
        try:
            (view, sides_views), news = self._viewed.views(step), self._viewed.news(step)
            blocks = self._card(view, news)
        except FileError as error:
            # The cause might name a hidden unit.
            card: list[CardBlock] = [Text("This step is damaged", "heading")]
            card.append(Text(f"{error.path.name} cannot show it. This is the latest position."))
            self.screen = Screen(self._viewed.view(self.last), "", card=card)
            return
        screen = self.screen = Screen(view, "", card=blocks, replayed=True)
        controls = game_controls(self._timeline.rules.id)
        screen.recap = map_recap(self.data, controls.recap, _turn_so_far(view, news))
        screen.scenes = tuple(controls.strike_scenes(self.data, view, news))
        done, all_done = (
            self._timeline.frames[n].recorded for n in (self._viewed.frames[step], -1)
        )
        made = (n for n in self._notes if n.turn == view.turn and min(n.actions, all_done) <= done)
        screen.notes = tuple(filter(self._reads, made))
        screen.arrows = self._viewed.tracks(step, view)
        for each in () if view.result else sides_views:
            orders = controls.order_marks(each)
            colour = next(side.colour for side in view.sides if side.id == each.side)
            screen.arrows += [replace(arrow, colour=colour) for arrow in orders.arrows]
            screen.areas += orders.areas
        if self.guesses_shown and not view.result:
            side = self.viewer if self.viewer in self._guessers else self._guessers[0]
            _, (known,) = self._timeline.views(self._viewed.frames[step], (side,))
            show_guesses(screen, self.data, known)
        screen.focus = tuple(e.hexes[-1] for e in news if e.hexes and e.kind != "search")
        controls_in_use(self._timeline.rules.id, view).add_to_screen(self.data.board, screen)
        screen.news = news if onward else ()

    def _reads(self, note: Note) -> bool:
        """Says whether a note is shared, or belongs to the only person who can be watching."""
        return note.shared or [note.side] == ([self.viewer] if self.guarded else self._people)

    def _card(self, view: View, news: tuple[Event, ...]) -> list[CardBlock]:
        if view.result:
            return [Text("The verdict", "heading"), Text(view.result.verdict)]
        if not self.step:
            return [Text("The start", "heading"), Text("Press Play, step on, or drag the slider.")]
        if self._timeline.frames[self._viewed.frames[self.step]].actor is None:
            return [Text("Later on", "heading"), Text("The steps before this one are not known.")]
        lines = [event for event in news if event.kind != "search"]
        chief = sorted(range(len(lines)), key=lambda n: lines[n].kind not in _CHIEF)[:MOST_NEWS]
        card: list[CardBlock] = [Text("This step", "heading")]
        card += [event_block(lines[n]) for n in sorted(chief)]
        if len(lines) > MOST_NEWS:
            card.append(Text(f"And {len(lines) - MOST_NEWS} more in the log.", "quiet"))
        if not lines:
            card.append(Text(self._viewed.order(self.step) or "The enemy has given his orders."))
        return card


def _turn_so_far(view: View, news: tuple[Event, ...]) -> tuple[Event, ...]:
    """Returns the news, after all else since the turn began or passed to the other side."""
    earlier = () if view.result else view.log[: len(view.log) - len(news)]
    side = ""
    for n in reversed(range(len(earlier))):
        event = earlier[n]
        side = side or (event.side if event.kind == "phase" else "")
        if event.kind == "turn" or (event.kind == "phase" and event.side not in ("", side)):
            start = next((m for m in range(n + 1, len(earlier)) if earlier[m].kind == "phase"), n)
            return earlier[n if event.kind == "turn" else start :] + news
    return earlier + news
