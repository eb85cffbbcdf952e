"""Straits."""
