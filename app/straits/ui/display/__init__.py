"""The task force display."""

from straits.ui.display.panel import DisplayPanel

__all__ = ["DisplayPanel"]
