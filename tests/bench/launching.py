"""Run by test_launch.py: starts the program, or an empty window, and says when it is drawn."""

import os
import sys
import time


def report():
    print(time.process_time(), flush=True)
    os._exit(0)


def empty_window():
    import numpy  # noqa: F401
    import shapely  # noqa: F401
    from PySide6.QtWidgets import QApplication, QMainWindow

    app, window = QApplication([]), QMainWindow()
    window.showMaximized()
    app.processEvents()
    report()


def is_drawn(window):
    if window.pages.showing == "start":
        start = window.start
        return (
            not start.shelf.cards.draw_next() if start.shelf.isVisible() else start.picture.is_drawn
        )
    view = window.play.map
    return bool(view.tiles) and not view.tiles.missing(view.zoom.visible)


def until_drawn(*_):
    from PySide6.QtWidgets import QApplication, QMainWindow

    window = next(each for each in QApplication.topLevelWidgets() if isinstance(each, QMainWindow))
    while not is_drawn(window):
        QApplication.processEvents()
    QApplication.processEvents()
    report()


class ExecReplacer:
    """Replaces the event loop, but leaves it to the program to import Qt in its own way."""

    def find_spec(self, name, *_):
        if name == "straits.ui.window.main_window":
            sys.modules["PySide6.QtWidgets"].QApplication.exec = until_drawn


if sys.argv[1:] == ["--empty"]:
    empty_window()
else:
    from straits.cli import main

    sys.meta_path.insert(0, ExecReplacer())
    main(sys.argv[1:])
