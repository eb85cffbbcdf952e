"""Night on the map, in the sea games."""

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor

import straits
from straits.ui.drawing.map.night import MOONLIGHT
from straits.ui.export.render import picture

pytestmark = pytest.mark.paints_terrain

NIGHTS = {"indian-ocean/easter-sunday": [3, 6, 9], "leyte/historical": [2, 4, 6, 8]}


def at_turn(scenario, turn):
    game = straits.new_game(scenario, 1)
    while game.view("allies").turn < turn:
        actions = game.actions()
        game.apply(next((each for each in actions if each.verb == "end"), actions[0]))
    return game


def lightness(image):
    return image.scaled(9, 9).pixelColor(4, 1).lightness()


@pytest.mark.parametrize("scenario", [*NIGHTS, "singapore/island"])
def test_the_last_watch_of_each_day_at_sea_is_night(scenario):
    game = straits.new_game(scenario, 1)
    view = game.view(game.active)
    assert [t.number for t in view.track if view.is_night(t.number)] == NIGHTS.get(scenario, [])


@pytest.mark.parametrize("scenario", NIGHTS)
def test_the_map_darkens_at_night_and_is_as_before_in_the_morning(window, scenario):
    window._begin(lambda: at_turn(scenario, NIGHTS[scenario][0]))
    window.controller.lift()
    view, screen = window.play.map, window.controller.screen
    view.render_now()
    night = view.grab().toImage()
    view.set_night(False)
    day = view.grab().toImage()
    assert lightness(night) < 0.7 * lightness(day)
    view.present(screen)
    assert lightness(view.grab().toImage()) == lightness(night)


def test_a_picture_of_a_night_is_dark(qapp):
    games = [at_turn("leyte/historical", turn) for turn in (1, 2)]
    day, night = (picture(g.data.board, g.view("allies"), QSize(90, 90), ["1207"]) for g in games)
    assert lightness(night) < 0.7 * lightness(day)


def test_black_ink_on_moonlit_paper_meets_the_usual_contrast_for_text():
    def linear(part):
        return ((part + 0.055) / 1.055) ** 2.4

    red, green, blue, _ = map(linear, QColor(MOONLIGHT).getRgbF())
    assert (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05) / 0.05 >= 4.5
