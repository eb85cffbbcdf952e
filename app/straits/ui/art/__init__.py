"""The map's picture, painted in layers from a board and its outlines."""

from straits.ui.art.map_art import LAYERS, MapArt

__all__ = ["LAYERS", "MapArt"]
