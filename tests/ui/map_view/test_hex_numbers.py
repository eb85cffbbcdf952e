import pytest
from PySide6.QtGui import QFontMetricsF

from straits.ui.drawing.map import hex_grid

pytestmark = pytest.mark.paints_terrain


@pytest.mark.parametrize("scenario", ["indian-ocean/raid", "leyte/historical"])
def test_hex_numbers_can_be_read_on_a_chart_as_it_opens(window, monkeypatch, scenario):
    heights = {}

    def write(font, colour, at, text, painter):
        scale = painter.transform().m11()
        heights[text] = max(heights.get(text, 0), QFontMetricsF(font).capHeight() * scale)

    monkeypatch.setattr(hex_grid, "_write", write)
    window.new_game(scenario, {}, seed=1)
    window.controller.lift()
    heights.clear()
    view, board = window.play.map, window.controller.board
    view.set_hidden_layers(())
    view.render_now()
    legible = {hex for hex, height in heights.items() if height >= 6}
    middle = view.hex_in_view()
    assert len(legible) > 50
    assert min(board.distance(middle, hex) for hex in legible) <= 3
