"""The rules of every game. Nothing here reads a file, a clock or a screen."""
