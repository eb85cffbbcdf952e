"""Testing a setup by playing it many times, and the plots of how the games went."""

from straits.ui.editor.trials.dialog import TrialDialog

__all__ = ["TrialDialog"]
