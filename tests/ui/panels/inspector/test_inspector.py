"""The inspector in the real window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from straits.control.inspecting.inspector import RouteBy
from straits.ui.panels.inspector import MapExcerpt
from tests.games.indian_ocean.test_window import EASTER, prepare_japan
from tests.ui.mouse import Mouse

MALAYA = "singapore/historical"


def find(window, text):
    window.commands.find.trigger()
    QTest.keyClicks(QApplication.focusWidget(), text)
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)


@pytest.fixture
def study(window):
    window.study_map(MALAYA)
    return window.study


def test_clicks_inspect_while_it_is_open_and_escape_closes_it(window):
    window.new_game("singapore/island", {}, seed=1)
    mouse, play = Mouse(window), window.play
    before, hex = mouse.screen.view, next(u.hex for u in mouse.screen.view.units if u.hex)
    window.commands.inspect.trigger()
    for each in hex, *(glow.hex for glow in mouse.screen.highlights[:1]):
        mouse.click(each)
        assert each in play.inspector.facts.blocks[0].text
    assert mouse.screen.view is before
    for _ in range(2):
        QTest.keyClick(window.windowHandle(), Qt.Key.Key_Escape)
    assert play.sidebar.isVisible()
    assert not window.commands.inspect.isChecked()


def test_a_modern_name_jumps_to_its_place(window, study):
    find(window, "songkhla")
    assert study.inspector.facts.blocks[0].text.startswith("Singora")
    assert study.map.rect().contains(study.map.point_of(study.inspector.inspector.pinned))
    assert not study.map.zoom.fitted


def test_a_route_is_found_between_typed_ends(window, study):
    study.inspector.tabs.setCurrentIndex(1)
    study.inspector.route.pressed.emit(RouteBy("rail"))
    for name in "jitra", "kuala lumpur":
        find(window, name)
    (arrow,) = study.inspector.inspector.arrows()
    assert (arrow.style, arrow.hexes[0], arrow.hexes[-1]) == ("rail", "0205", "0719")
    assert all(study.map.rect().contains(study.map.point_of(hex)) for hex in arrow.hexes)


@pytest.mark.paints_terrain
def test_overlays_and_layers_change_the_map_and_change_it_back(study):
    def picture():
        QApplication.processEvents()
        study.map.render_now()
        return study.map.grab().toImage()

    layers = study.inspector.layers
    study.inspector.tabs.setCurrentIndex(2)
    plain = picture()
    for switch in *layers.overlays.values(), layers.layers["routes"]:
        switch.click()
        assert picture() != plain
        switch.click()
    assert picture() == plain


def test_an_erratum_is_pictured_before_and_after(study):
    tab = study.inspector.errata
    study.inspector.tabs.setCurrentIndex(3)
    tab.rows.setCurrentRow(0)
    QApplication.processEvents()
    before, after = (plate.grab().toImage() for plate in tab.findChildren(MapExcerpt))
    assert before != after
    assert tab.about.blocks[-1].text.startswith("Our ruling: ")
    assert "Strategy & Tactics 98" in tab.source.blocks[0].text
    assert study.map.rect().contains(study.map.point_of("0909"))


def test_it_forgets_everything_at_a_hand_over(window):
    window.new_game(EASTER, {}, seed=1)
    mouse = Mouse(window)
    prepare_japan(mouse)
    find(window, "akagi")
    assert window.play.inspector.inspector.pinned
    mouse.press("End orders")
    mouse.lift()
    assert window.play.inspector.inspector is None
    find(window, "akagi")
    assert window.play.inspector.search.matches == []
