"""A game's record run through today's rules once, with every position kept."""

from dataclasses import dataclass
from itertools import takewhile

from straits.files.saves import Game
from straits.rules.core.engine import Engine, Moment, Progress
from straits.rules.core.errors import IllegalAction


@dataclass(frozen=True, slots=True)
class Frame:
    moment: Moment
    active: str | None
    actor: str | None = None
    """Whose action led here. Nobody's, for the first frame and for one that follows a gap."""


class Reel:
    """Only frames that agree with the game's own log are kept. The last is the game as it is."""

    def __init__(self, game: Game) -> None:
        self.rules, self.kit, self.secrets = game.rules, game.kit, game.secrets
        self.saved = game.progress()
        self.over = game.result is not None
        self.frames: list[Frame] = []
        self.departure = ""
        """If the replay does not come out as the game did, words that say so and tell no secret."""
        self._projector = Engine(self.rules, self.kit, self.saved)
        if not self._run():
            self.departure = self._explain()
            self.frames.append(Frame(game.moment(), game.active))

    def at(self, frame: int) -> Engine:
        """The game at a frame, to be read before the next call."""
        self._projector.take_up(self._progress(frame))
        return self._projector

    def play_on(self, frame: int, seed: int) -> Game:
        """A new game that shares this one's past as far as a frame, and none of its later dice."""
        game = Game(self.rules, self.kit, self._progress(frame))
        game.reseed(seed)
        return game

    def _progress(self, frame: int) -> Progress:
        saved, moment = self.saved, self.frames[frame].moment
        past = tuple(takewhile(lambda old: old.until < moment.recorded, saved.earlier_seeds))
        log, record = saved.log[: moment.logged], saved.record[: moment.recorded]
        return Progress(self._seeds()[len(past)], moment.position, log, record, [], past)

    def _seeds(self) -> list[int]:
        return [*(old.seed for old in self.saved.earlier_seeds), self.saved.seed]

    def _run(self) -> bool:
        """Says whether the record led to the very log and position that were saved."""
        saved, seeds = self.saved, self._seeds()
        engine = Engine(self.rules, self.kit, seeds[0])
        if not self._keep(engine, None):
            return False
        for done, action in enumerate(saved.record):
            for old, seed in zip(saved.earlier_seeds, seeds[1:], strict=True):
                if old.until == done:
                    engine.reseed(seed)
            actor = engine.active
            try:
                engine.apply(action)
            except IllegalAction:
                return False
            if not self._keep(engine, actor):
                return False
        engine.take_up(engine.progress())  # So that both have been through a save.
        ours, theirs = engine.table, self._projector.table
        return (ours.log, ours.state, ours.pending) == (theirs.log, theirs.state, theirs.pending)

    def _keep(self, engine: Engine, actor: str | None) -> bool:
        log = engine.table.log
        if log[self._agreed :] != self.saved.log[self._agreed : len(log)]:
            return False
        self.frames.append(Frame(engine.moment(), engine.active, actor))
        return True

    @property
    def _agreed(self) -> int:
        """How many lines of the log the replay has matched."""
        return self.frames[-1].moment.logged if self.frames else 0

    def _explain(self) -> str:
        log = self.saved.log
        if not self.frames:
            where = "from the start, so no earlier moment can be shown"
        elif len(self.frames) > len(self.saved.record) and self._agreed == len(log):
            where = "in its final position, though not in its log, so details may differ on the way"
        else:
            turn = log[self._agreed - 1].turn if self._agreed else self.kit.setup.first_turn
            where = f"during turn {turn}, so the steps stop there"
        return (
            f"Under today's rules the replay departs from the saved game {where}. "
            "The last step shows the position and the whole log as they were saved."
        )
