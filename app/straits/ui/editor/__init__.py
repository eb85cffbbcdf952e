"""The editor of setups."""

from straits.ui.editor.page import EditorPage

__all__ = ["EditorPage"]
