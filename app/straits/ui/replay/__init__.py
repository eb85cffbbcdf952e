"""The replay viewer."""

from straits.ui.replay.page import ReplayPage

__all__ = ["ReplayPage"]
