"""The window. This is the only package that imports Qt."""

import builtins
from importlib import import_module


def import_qt() -> None:
    """Imports PySide without its hook, which reads the source of every module imported later."""
    usual_import = builtins.__import__
    import_module("PySide6.QtCore")
    builtins.__import__ = usual_import
