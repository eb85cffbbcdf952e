"""Grid arithmetic and numbering. Knows nothing of games."""

from straits.hexes.grid import Cell, Grid, Point, around, steps

__all__ = ["Cell", "Grid", "Point", "around", "steps"]
