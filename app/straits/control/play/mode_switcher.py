"""Follows a game from one decision to the next."""

from collections.abc import Callable
from typing import Any

from straits.control.modes.game_controls import controls_in_use, create_mode
from straits.control.modes.mode import GameForSide, Mode
from straits.control.modes.referee import RefereeMode
from straits.control.modes.standing_orders import StandingOrdersMode
from straits.control.modes.waiting import (
    BattleSummaryMode,
    ComputerTurnMode,
    DistantTurnMode,
    IdleMode,
)
from straits.control.play.computer import ComputerPlayers
from straits.control.screen import Screen
from straits.files.game import Game
from straits.rules.engine.actions import Action
from straits.rules.engine.events import Event
from straits.rules.engine.views import View


class ModeSwitcher:
    """Decides whose view is shown, whether the curtain is down, and which mode asks."""

    mode: Mode

    def __init__(
        self,
        game: Game,
        computer: ComputerPlayers,
        apply: Callable[[Action], None],
        store_orders: Callable[[dict[str, str]], None],
    ) -> None:
        self._game, self._computer, self._apply = game, computer, apply
        self._store_orders = store_orders
        self.viewer = self._next_viewer(game.sides[0])
        self.curtained = self.secret and len(game.people) > 1
        self.stopped = False
        """Whether the computer has been told to wait."""
        self.hurried = False
        """Whether the computer plays with no pauses, until a person is asked."""
        self.giving_orders = False
        """Whether the viewer's standing orders are open, in place of the question."""
        self._remembered: dict[type, Any] = {}
        self._kept: dict[str, dict[type, Any]] = {}
        self._asked, self._was_open = game.active, self._open
        self._choose_mode(None)

    @property
    def secret(self) -> bool:
        return self._game.secrets and self._game.result is None

    @property
    def _open(self) -> bool:
        """Says whether both players may watch the decision being made."""
        return bool(self._game.decision and self._game.decision.seen_by)

    def set_curtain(self, down: bool) -> None:
        self.curtained, self.giving_orders = down, False
        self._change_viewer(None)

    def stop(self, stopped: bool) -> None:
        self.stopped, self.hurried = stopped, False
        self._choose_mode(len(self.mode.game.view.log) - len(self.mode.game.news))

    def show_orders(self, on: bool) -> None:
        self.giving_orders = on
        self._choose_mode(None)

    def hurry(self) -> None:
        self.hurried = True
        if task := self._computer.task:  # It goes on, since a new one would think afresh.
            task.pause = 0

    def follow_change(self, reason: str = "", afresh: bool = False) -> tuple[Event, ...]:
        """Follows a change in the game, and returns its news. `reason` is the computer's."""
        game, before = self._game, self.mode.game.view
        seen, self.giving_orders = len(before.log), False
        if afresh:
            self._asked = None
        closed, self._was_open = self._was_open and not self._open, self._open
        watched = game.secrets and not afresh and len(game.computer) < len(game.sides)
        if watched and (summary := self._summary(before, closed)):
            self._computer.drop()
            self.mode = summary
        else:
            self._change_viewer(seen, reason)
        if game.secrets and not self.secret:  # The verdict opens the whole log at once.
            return ()
        return () if self.hurried else self.mode.game.view.log[seen:]

    def _summary(self, before: View, closed: bool) -> Mode | None:
        """Returns a mode that shows how a battle or a guest game has just ended, if one has."""
        controls, seen = controls_in_use(self._game.rules.id, before), len(before.log)
        if before.guest is None and not (closed or self._open):
            return None
        after = self._game.view(self.viewer)
        if controls.battle_summary.follows(before, after):
            # A verdict puts old secrets into the log, so its length is no guide.
            seen = next((n + 1 for n, e in enumerate(after.log) if e is before.log[-1]), seen)
            return controls.battle_summary(self._for_side(seen), before)
        if not self.secret:
            return None
        if closed and (dice := BattleSummaryMode(self._for_side(seen), before)).eventful:
            return dice
        ending = controls.guest_summary
        return ending(self._for_side(seen), before) if ending.follows(before, after) else None

    def go_on(self) -> None:
        """Leaves the summary of a battle or of a guest game."""
        self._change_viewer(None)

    def fill_screen(self, screen: Screen) -> None:
        self.mode.fill_screen(screen)
        controls = controls_in_use(self._game.rules.id, screen.view)
        controls.add_to_screen(self._game.data.board, screen)

    def _next_viewer(self, previous: str) -> str:
        """Returns whose view to show, which is never the computer's while a person plays."""
        game, asked = self._game, self._game.decision
        humans = game.people
        if asked and asked.side in humans:
            return asked.viewer if asked.viewer in humans else asked.side
        return humans[0] if humans and previous not in humans else previous

    def _change_viewer(self, seen: int | None, reason: str = "") -> None:
        game, previous = self._game, self.viewer
        self.viewer = self._next_viewer(previous)
        self.curtained = self.secret and (self.curtained or self.viewer != previous)
        handed_over, self._asked = game.active != self._asked, game.active
        if handed_over:
            self._remembered = {}
        # With secrets, orders begin afresh with a recap, and no two sides share a log.
        new_orders = handed_over and game.active in game.people and not self._open
        self._choose_mode(None if game.secrets and (new_orders or self.curtained) else seen, reason)

    def _for_side(self, seen: int | None) -> GameForSide:
        notes = self._remembered, self._kept.setdefault(self.viewer, {})
        return GameForSide(self._game, self.viewer, self._apply, seen, *notes)

    def _choose_mode(self, seen: int | None, reason: str = "") -> None:
        game, asked, for_side = self._game, self._game.decision, self._for_side(seen)
        self._computer.drop()
        computers = asked and asked.side in game.computer
        refereeing = for_side.view.refereed and asked and asked.without_selection()
        if self.curtained:
            self.mode = IdleMode(for_side)
        elif self.giving_orders:
            orders = game.rules.standing_orders(game.context, self.viewer)
            given = game.standing_orders.get(self.viewer, {})
            self.mode = StandingOrdersMode(for_side, orders, given, self._store_orders)
        elif asked and game.mail and (game.mail.waiting or asked.side != game.mail.side):
            self.mode = DistantTurnMode(for_side)
        elif refereeing and not (computers and self.secret):
            self.mode = RefereeMode(for_side, game.rules, game.data)
        elif asked and computers:
            name, unseen = game.side_name(asked.side), self.secret and not self._open
            self.mode = ComputerTurnMode(for_side, name, self.stopped, reason)
            if not self.stopped:
                self._computer.start_task(
                    asked.side, 0 if self.hurried else self.mode.pause, unseen
                )
        else:
            self.hurried = False
            self.mode = create_mode(game.rules.id, for_side)
