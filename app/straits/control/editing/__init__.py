"""Editing a setup: a document, and the edits that can be made to it."""
