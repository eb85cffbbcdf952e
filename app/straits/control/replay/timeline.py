"""Turns the positions that a game has stored into the steps that a viewer may see."""

from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from straits.control.modes.game_controls import controls_in_use
from straits.control.modes.mode import GameForSide
from straits.control.naval.tracks import track_arrows
from straits.control.screen import Arrow
from straits.files.game import Game
from straits.rules.engine.engine import Engine
from straits.rules.engine.errors import IllegalAction
from straits.rules.engine.events import MOVES, NOBODY, UNCHECKED, Event
from straits.rules.engine.views import View


class ReplayFrame(Struct, frozen=True):
    """Locates one stored position in a game's record and log."""

    recorded: int
    """How many actions came before it."""
    logged: int
    active: str | None
    actor: str | None
    """Whose action led here. Nobody's, for the first frame and for one that follows a gap."""


class Timeline:
    """Holds a frame for each known position of a game. The last is the game as it stands."""

    def __init__(self, game: Game) -> None:
        self.game = game = game.at(len(game.record))
        self.rules, self.data, self.secrets = game.rules, game.data, game.secrets
        self.log, self.record = game.context.log, game.record
        entries = game.history.entries
        actors = [None, *(entry.side if entry else None for entry in entries)]
        self.frames = [
            ReplayFrame(number, entry.logged, entry.side, actors[number])
            for number, entry in enumerate(entries)
            if entry
        ]
        self.frames.append(ReplayFrame(len(entries), len(self.log), game.active, actors[-1]))
        self._scratch_game = Engine(self.rules, self.data, game.saved_game())

    @property
    def caveat(self) -> str:
        """Says what is missing or uncertain in the replay, if anything is."""
        missing = len(self.record) + 1 - len(self.frames)
        if not missing and not self.game.rebuilt:
            return ""
        if any(event.type == UNCHECKED.id for event in self.log):
            return "The steps of a turn that could not be checked are left out."
        why = "An older Straits saved this game, so its early steps are worked out from its record."
        gaps = " Today's rules cannot follow all of that, so some steps are left out."
        return why + gaps if missing else why

    def views(self, frame: int, sides: tuple[str, ...]) -> tuple[Engine, list[View]]:
        """Returns the game at a frame, to be read before the next call, and each side's view."""
        number = self.frames[frame].recorded
        self._scratch_game.restore(self.game.saved_game_at(number, to_play=False))
        return self._scratch_game, [self._scratch_game.view(side) for side in sides]

    def play_on(self, frame: int, seed: int) -> Game:
        """Returns a new game with this one's past up to a frame, and none of its later dice."""
        game = self.game.at(self.frames[frame].recorded)
        game.reseed(seed)
        return game


BOTH = "both"
TRACK_TURNS = 4
"""For how many turns a force's track stays on the map."""


class ViewerTimeline:
    """Shows a timeline as one side saw it, or both. Secret orders are not even counted as steps."""

    def __init__(self, timeline: Timeline, viewer: str) -> None:
        self._timeline, self.viewer = timeline, viewer
        self.frames = [0]
        """The frame of each step."""
        self.phases = [0]
        """The steps at which a phase begins, and the last step."""
        for n, (before, frame) in enumerate(pairwise(timeline.frames), 1):
            kinds = {event.kind for event in self._between(before, frame)}
            handed_over = timeline.secrets and frame.active != before.active
            if kinds or handed_over or frame.actor is None or self.knows(frame.actor):
                if handed_over or kinds & {"turn", "phase"}:
                    self.phases.append(len(self.frames))
                self.frames.append(n)
        self.phases = sorted({*self.phases, len(self.frames) - 1})

    def knows(self, side: str) -> bool:
        """Says whether the viewer may know that side's secrets."""
        return self.viewer in (BOTH, side)

    def views(self, step: int) -> tuple[View, list[View]]:
        """Returns what the viewer sees at a step, and the view of each side that it is made of."""
        timeline, frame = self._timeline, self.frames[step]
        sides = timeline.game.sides
        first = self.viewer if self.viewer != BOTH else timeline.frames[frame].active or sides[0]
        both = self.viewer == BOTH and timeline.secrets
        game, views = timeline.views(frame, sides if both else (first,))
        view = next(each for each in views if each.side == first)
        if not both:
            return view, views
        units = tuple(unit for each in views for unit in each.units if unit.side == each.side)
        markers = tuple(dict.fromkeys(marker for each in views for marker in each.markers))
        log, scores = tuple(filter(self.reads, game.context.log)), game.context.scores()
        return replace(view, units=units, markers=markers, log=log, scores=scores), views

    def view(self, step: int) -> View:
        return self.views(step)[0]

    def news(self, step: int) -> tuple[Event, ...]:
        """Returns the events of the action that led to a step."""
        frames, n = self._timeline.frames, self.frames[step]
        return self._between(frames[n - 1], frames[n]) if frames[n].actor else ()

    def order(self, step: int) -> str:
        """Words the action that led to a step, if the viewer may know it."""
        timeline, frame = self._timeline, self.frames[step]
        if (actor := timeline.frames[frame].actor) is None or not self.knows(actor):
            return ""
        game = timeline.game.at(number := timeline.frames[frame - 1].recorded)
        asked = GameForSide(game, actor, game.apply, None, {}, {})
        wording = controls_in_use(game.rules.id, asked.view).describe_action
        name = game.side_name(actor)
        try:
            described = wording(asked, game.checked(timeline.record[number]))
            return described.told or f"{name}: {described.words}"
        except IllegalAction:  # The rules have changed since it was played.
            return f"{name}: an order is given."

    def tracks(self, step: int, view: View) -> list[Arrow]:
        """Returns lines where the viewer's own forces have lately sailed, up to their counters."""
        timeline = self._timeline
        log = timeline.log[: timeline.frames[self.frames[step]].logged]
        own = [e for e in log if e.turn >= view.turn - TRACK_TURNS and self.knows(e.side)]
        # A turn's tracks are logged only when it ends, so its moves so far come after them.
        since = max((n for n, event in enumerate(own) if event.kind == "track"), default=-1)
        legs = [(e.side, "".join(e.units[:1]), e.hexes) for e in own if e.kind == "track"]
        for unit in view.units:
            if unit.kind == "force" and unit.hex and self.knows(unit.side):
                moves = (e for e in own[since + 1 :] if e.kind in MOVES and e.units == (unit.id,))
                legs.append((unit.side, unit.id, (*(h for e in moves for h in e.hexes), unit.hex)))
        return track_arrows(timeline.game.named_sides, legs)

    def _between(self, before: ReplayFrame, after: ReplayFrame) -> tuple[Event, ...]:
        events = self._timeline.log[before.logged : after.logged]
        return tuple(filter(self.reads, events))

    def reads(self, event: Event) -> bool:
        return not event.audience or (event.audience != NOBODY and self.knows(event.audience))
