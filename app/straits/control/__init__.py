"""The controllers: everything that the window does, without Qt."""
