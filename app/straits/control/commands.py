"""Defines what a button can ask for: an action for the rules, or a change to the screen alone."""

from enum import Enum, auto

import msgspec

from straits.rules.engine.actions import Action


class ScreenCommand(msgspec.Struct, frozen=True):
    """Is the base of commands that a mode or controller obeys without asking the rules."""


Command = Action | ScreenCommand | Enum
"""What a button asks for."""


class PlayCommand(Enum):
    """Lists the commands that `PlayController` obeys itself, whatever the mode."""

    CANCEL = auto()
    STOP_COMPUTER = auto()
    RESUME_COMPUTER = auto()
    SKIP_COMPUTER = auto()
    """Lets the computer finish its turn with no pauses."""
    TAKE_OVER = auto()
    GO_ON = auto()
    FOLLOW_SUGGESTION = auto()
    CLOSE_ORDERS = auto()
    ACCEPT_INVITATION = auto()
    DISMISS = auto()
    """Puts away a suggestion, a playback, or the question before a phase ends."""
