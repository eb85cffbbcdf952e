"""Studying a map: the inspector beside it, and the page that holds nothing else."""

from straits.ui.inspector.panel import InspectorPanel
from straits.ui.inspector.study import StudyPage

__all__ = ["InspectorPanel", "StudyPage"]
