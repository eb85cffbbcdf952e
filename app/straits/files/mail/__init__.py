"""Reads and writes the files of a game by mail."""
