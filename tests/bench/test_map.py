"""The map view at 1920x1080 with no GPU: python3 packaging/start.py --test -n 0 tests/bench"""

from itertools import cycle

import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPolygonF
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView

from straits.control.screen import Arrow, Glow
from straits.files.maps import load_board
from straits.ui.map import MapView
from tests.ui.map.pieces import screen, unit

SIZE = 1920, 1080
SCALES = {"whole": 0.53, "close": 1.5}
FRAME = 0.016


@pytest.fixture(scope="module")
def board():
    return load_board("malaya")


@pytest.fixture
def units(board):
    hexes = sorted(board.land)[::6][:40]
    kinds = ["infantry"] * 40 + ["armour"] * 10 + ["air"] * 20
    return [unit(f"{n}/5", hex, kind) for n, (hex, kind) in enumerate(zip(cycle(hexes), kinds))]


def opened(qtbot, widget):
    qtbot.addWidget(widget)
    widget.resize(*SIZE)
    with qtbot.waitExposed(widget):
        widget.show()
    return widget


@pytest.fixture
def view(qtbot, board, units):
    view = MapView()
    view.animated = False
    view.set_board(board)
    view.present(screen(*units, ready=[unit.id for unit in units[::2]]))
    return opened(qtbot, view)


def look(view, board, scale):
    view.zoom.look_at(QPointF(*board.centre("1213")), scale)
    view.sharpen()


def median(benchmark):
    return benchmark.stats["median"] if benchmark.enabled else 0


@pytest.mark.parametrize("zoom", SCALES)
def test_pan(benchmark, view, board, zoom):
    benchmark.group = f"Full repaint while panning, {zoom}"
    look(view, board, SCALES[zoom])
    steps = cycle([8] * 30 + [-8] * 30)

    def frame():
        step = next(steps)
        view.zoom.pan(QPointF(step, step / 2))
        view.viewport().repaint()

    for _ in range(60):
        frame()
        view.sharpen()
    benchmark(frame)
    assert median(benchmark) < FRAME


@pytest.mark.parametrize("zoom", SCALES)
def test_pan_a_plain_scene(benchmark, qtbot, board, zoom):
    """The baseline: one polygon and one label a hex."""
    benchmark.group = f"Full repaint while panning, {zoom}"
    scene = QGraphicsScene(QRectF(0, 0, *board.spec.size).adjusted(-2000, -2000, 2000, 2000))
    for hex in board.hexes:
        corners = QPolygonF([QPointF(*corner) for corner in board.corners(hex)])
        scene.addPolygon(corners, QColor("grey"), QColor("tan"))
        scene.addSimpleText(hex).setPos(*board.centre(hex))
    plain = opened(qtbot, QGraphicsView(scene))
    plain.setRenderHint(QPainter.RenderHint.Antialiasing)
    plain.scale(SCALES[zoom], SCALES[zoom])
    plain.centerOn(*board.centre("1213"))
    steps, bar = cycle([8] * 30 + [-8] * 30), plain.horizontalScrollBar()

    def frame():
        bar.setValue(bar.value() + next(steps))
        plain.viewport().repaint()

    benchmark(frame)


def test_pan_into_new_ground(benchmark, qapp, view, board):
    """Each frame includes the drawing of tiles that the event loop fits in."""
    view.zoom.look_at(QPointF(*board.centre("0908")), 1.5)
    view.sharpen()

    def frame():
        view.zoom.pan(QPointF(0, -12))
        view.viewport().repaint()
        qapp.processEvents()

    benchmark.pedantic(frame, rounds=120)
    assert median(benchmark) < FRAME


def test_zoom_frame(benchmark, view, board):
    look(view, board, 0.8)
    factors = cycle([1.03] * 20 + [1 / 1.03] * 20)

    def frame():
        view.zoom.by(next(factors))
        view.viewport().repaint()

    benchmark(frame)
    assert median(benchmark) < 0.05


@pytest.mark.parametrize("zoom", SCALES)
def test_sharpen_after_zooming(benchmark, view, board, zoom):
    look(view, board, SCALES[zoom])
    benchmark.pedantic(view.sharpen, setup=lambda: view.zoom.by(1.01), rounds=5)


def test_select_a_stack_and_draw_its_reach(benchmark, view, board, units):
    look(view, board, 1.0)
    screens = cycle(
        screen(
            *units,
            selected=[chosen.id],
            glows=[Glow(hex, "reach") for hex in board.land if board.distance(hex, chosen.hex) < 6],
        )
        for chosen in units[10:30:7]
    )

    def frame():
        view.present(next(screens))
        view.viewport().repaint()

    benchmark(frame)
    assert median(benchmark) < FRAME


def test_present_a_hover(benchmark, view, units):
    paths = [("0810", "0811", "0912"), ("0810", "0811", "0812")]
    screens = cycle(screen(*units, arrows=[Arrow(path, "move", "3 of 8")]) for path in paths)
    benchmark(lambda: view.present(next(screens)))
    assert median(benchmark) < FRAME
