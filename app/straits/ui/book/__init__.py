"""The built-in rulebook and tables."""

from straits.ui.book.panel import RulebookPanel

__all__ = ["RulebookPanel"]
