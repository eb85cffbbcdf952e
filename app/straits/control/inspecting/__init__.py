"""Studying a map, with or without a game in progress."""

from straits.control.inspecting.inspector import Inspector
from straits.control.inspecting.subject import Subject

__all__ = ["Inspector", "Subject"]
