"""Leyte Gulf, October 1944: the quick fleet game."""
