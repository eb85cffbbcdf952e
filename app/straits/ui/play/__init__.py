"""The page on which a game is played."""

from straits.ui.play.page import PlayPage

__all__ = ["PlayPage"]
