import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QMainWindow

from straits.control.screen import Highlight
from straits.ui.panels.map_area import MapArea
from straits.ui.widgets.menu_commands import MenuCommands
from tests.ui.map_view.samples import screen

pytestmark = pytest.mark.paints_terrain


def test_the_minimap_lets_clicks_through_to_a_lit_hex(qtbot, board):
    window = QMainWindow()
    qtbot.addWidget(window)
    commands = MenuCommands(window)
    commands.minimap.setChecked(True)
    area = MapArea(commands)
    window.setCentralWidget(area)
    window.resize(640, 480)
    area.size_minimap(*board.spec.size)
    view = area.map
    view.set_board(board)
    window.show()
    view.frame(["0810"])
    spot = area.minimap_frame.geometry().center()
    view.zoom.pan(QPointF(spot - view.point_of("0810")))
    assert area.childAt(spot) is area.minimap
    view.present(screen(highlights=[Highlight("0810", "reach")]))
    assert area.childAt(spot) is view.viewport()
    view.zoom.pan(QPointF(-200, 0))
    assert area.childAt(spot) is area.minimap
