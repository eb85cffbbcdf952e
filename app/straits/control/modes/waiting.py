"""Holds the modes that take no orders: at the curtain, in another's turn, after a battle."""

from msgspec.structs import replace

from straits.control.commands import Command, PlayCommand
from straits.control.modes.mode import GameForSide, Mode
from straits.control.screen import Button, CardBlock, Screen, Text, event_block
from straits.rules.engine.views import View
from straits.rules.naval.sub_game import SUB_GAME_PREFIX

_HEADINGS = "turn", "phase"
_AFTER_A_ROLL = "loss", "retreat"
_DICE_PAUSE, _HEADING_PAUSE = 3, 0.5


class IdleMode(Mode):
    """Takes no orders. It is the mode behind the curtain, and the base of the other idle modes."""

    def press(self, command: Command) -> None:
        pass


class DistantTurnMode(IdleMode):
    """Waits for the other player of a game by mail, with any die that has just been rolled."""

    def fill_screen(self, screen: Screen) -> None:
        screen.card = self.game.fresh_roll()


class ComputerTurnMode(IdleMode):
    """Shows what the computer has just done and its `reason`, with a button to stop it."""

    def __init__(self, game: GameForSide, name: str, stopped: bool, reason: str) -> None:
        super().__init__(game)
        self._name, self._stopped, self._reason = name, stopped, reason
        self._events = [event for event in game.news if event.kind not in _HEADINGS]

    @property
    def pause(self) -> float:
        """Says how long to show the step: 1 for a move, more for dice, 0 if it shows nothing."""
        if any(event.rolls for event in self._events):
            return _DICE_PAUSE
        return 1 if self._events else _HEADING_PAUSE if self.game.news else 0

    def fill_screen(self, screen: Screen) -> None:
        screen.can_undo = screen.can_redo = False
        # Both buttons stay, so that a second click on either does nothing.
        live = self._stopped
        stop = Button(PlayCommand.STOP_COMPUTER, "Stop", enabled=not live)
        play_on = Button(PlayCommand.RESUME_COMPUTER, "Let it play on", primary=live, enabled=live)
        if self._stopped:
            screen.prompt = "The computer is stopped."
            screen.hint = f"Let it play on, or play {self._name} yourself."
            screen.buttons = [Button(PlayCommand.TAKE_OVER, "Take over"), stop, play_on]
        else:
            screen.prompt = f"{self._name}: the computer is playing."
            skip = Button(PlayCommand.SKIP_COMPUTER, "Skip", "Go straight to the end of its turn.")
            screen.buttons = [skip, stop, play_on]
        screen.card = [Text("The computer's turn", "heading"), *self._card()]
        if earlier := [each for each in self.game.enemy_battles() if each not in screen.card]:
            screen.card += [Text("Earlier in this turn", "caption"), *earlier]
        hexes = (hex for event in self._events for hex in event.hexes[::-1])
        screen.focus = tuple(hex for hex in hexes if hex in self.game.board)

    def _card(self) -> list[CardBlock]:
        rolled = any(event.rolls for event in self._events)
        follows_roll = not rolled and any(event.kind in _AFTER_A_ROLL for event in self._events)
        blocks = self.game.last_roll()[:1] if follows_roll else []
        blocks += map(event_block, self._events)
        aside = self._reason if blocks else "Nothing to report."
        return [*blocks, Text(aside, "quiet")] if aside else blocks


class BattleSummaryMode(IdleMode):
    """Keeps the last dice of a battle that both players watched in sight until they go on."""

    def __init__(self, game: GameForSide, before: View) -> None:
        super().__init__(game)
        then = {"turn": before.turn, "phase": before.phase, "active": before.active}
        self._view = replace(game.view, result=None, **then)

    @staticmethod
    def follows(before: View, after: View) -> bool:
        """Says whether a game's own kind of summary is due between two views."""
        return False

    @property
    def eventful(self) -> bool:
        return any(event.rolls or event.kind == "loss" for event in self.game.news)

    def fill_screen(self, screen: Screen) -> None:
        screen.view = self._view
        screen.prompt, screen.hint = "The smoke clears.", "Read what happened beside the map."
        screen.can_undo = False
        screen.buttons = [Button(PlayCommand.GO_ON, "Go on", primary=True)]
        events = (event for event in self.game.news if event.kind not in _HEADINGS and event.text)
        screen.card = [Text("What happened", "caption"), *map(event_block, events)]


class GuestSummaryMode(BattleSummaryMode):
    """Shows how a game that was played inside this one has ended, until the player goes on."""

    def __init__(self, game: GameForSide, before: View) -> None:
        super().__init__(game, before)
        self._view = replace(self._view, guest=None)

    @staticmethod
    def follows(before: View, after: View) -> bool:
        """Says whether a guest game has ended between two views. The next may have begun."""
        begun = f"{SUB_GAME_PREFIX}phase" in (event.kind for event in after.log[len(before.log) :])
        return before.guest is not None and (after.guest is None or begun)
