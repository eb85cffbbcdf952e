"""The start screen."""

from straits.ui.start.page import StartPage

__all__ = ["StartPage"]
