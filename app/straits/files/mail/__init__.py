"""Holds what the saves and the turn files of a game by mail share: their records and keys."""
