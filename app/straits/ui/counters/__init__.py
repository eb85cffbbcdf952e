"""Counters and markers, drawn as vectors."""

from straits.ui.counters.counter import counter_pixmap, paint_counter

__all__ = ["counter_pixmap", "paint_counter"]
