"""Plays a game by mail: the exchange of turns, their checking, and where the files go."""
