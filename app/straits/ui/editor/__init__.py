"""The editor of setups."""

from straits.ui.editor.filing import SetupFiles
from straits.ui.editor.page import EditorPage

__all__ = ["EditorPage", "SetupFiles"]
