"""The replay of a game: its record run again, checked against its log, and shown step by step."""

from straits.control.replay.controller import BOTH, ReplayController

__all__ = ["BOTH", "ReplayController"]
