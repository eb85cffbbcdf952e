"""A map: terrain, hexsides, routes, places, errata and path finding."""

from straits.board.board import Board

__all__ = ["Board"]
