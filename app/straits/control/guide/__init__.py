"""The guided first turn. Each game's lessons are in the TOML file that bears its id."""

from straits.control.guide.hosting import Guides
from straits.control.guide.progress import Guide, Memory, Showing

__all__ = ["Guide", "Guides", "Memory", "Showing"]
