"""The maps that the benchmarks show, with their units, and how they are looked at."""

import math
from functools import cache
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QPointF

import straits
from straits.hexmap import Board
from straits.hexmap.board import hexside
from straits.hexmap.spec import GridSpec
from straits.rules.engine.views import SideInfo, UnitView
from straits.ui.map_view.view import MapView

SIZE = 1920, 1080
CLOSE = 1.5
"""Pixels to a map unit: a counter is 72 pixels wide."""
SCENARIOS = {
    "Malaya": "singapore/historical",
    "Indian Ocean": "indian-ocean/raid",
    "Leyte": "leyte/historical",
}


class Laid(NamedTuple):
    board: Board
    units: tuple[UnitView, ...]
    sides: tuple[SideInfo, ...]


@cache
def laid(name):
    """The scenario's map, with what both sides have on it at the start."""
    game = straits.new_game(SCENARIOS[name], seed=1)
    views = [game.view(side) for side in game.sides]
    units = [unit for view in views for unit in view.units if unit.side == view.side and unit.hex]
    return Laid(game.data.board, tuple(units), views[0].sides)


@cache
def tenfold():
    """Malaya's main grid over and over, to ten times the hexes and units of its whole sheet."""
    board, units, sides = laid("Malaya")
    spec, grid = board.spec, board.grids["main"]
    own = [hex for hex in board.hexes if board.grid_of(hex) == "main"]
    spare = sorted(board.land.intersection(own) - {unit.hex for unit in units})[::-9]
    across, down = 4, math.ceil(10 * len(board.hexes) / len(own) / 4)
    columns = grid.columns + grid.columns % 2  # An odd number would shift every other copy.
    large = GridSpec(columns * across, grid.rows * down, (80, 80), grid.size, grid.first)
    cells = large.to_grid()
    numbers = large.numbers()
    hexes = dict.fromkeys(numbers.values(), spec.hexes[min(board.sea - board.land)])
    hexsides, routes, places, crowd = {}, {}, {}, []
    for copy in product(range(across), range(down)):
        to = {}
        for hex in own:
            column, row = board.cell(hex)
            to[hex] = numbers[column + copy[0] * columns, row + copy[1] * grid.rows]
            hexes[to[hex]] = spec.hexes[hex]
        for side, features in spec.hexsides.items():
            if to.keys() >= set(pair := side.split("-")):
                hexsides[hexside(*map(to.get, pair))] = features
        for id, route in spec.routes.items():
            routes[f"{id} {copy}"] = replace(route, hexes=[to[h] for h in route.hexes if h in to])
        for id, place in spec.places.items():
            if place.hex in to:
                places[f"{id} {copy}"] = replace(place, hex=to[place.hex])
        # Those of the inset stand on the mainland instead.
        to |= zip(sorted({u.hex for u in units} - to.keys()), map(to.get, spare), strict=False)
        crowd += [replace(unit, id=f"{unit.id} {copy}", hex=to[unit.hex]) for unit in units]
    x, y = cells.centre(max(cells))
    parts = {"hexes": hexes, "hexsides": hexsides, "routes": routes, "places": places}
    sheet = {"id": "tenfold", "size": (x + 80, y + 80), "grids": {"main": large}}
    large_board = Board(replace(spec, links=[], unjoined={}, **parts, **sheet))
    assert len(large_board.hexes) >= 10 * len(board.hexes)
    assert len(crowd) >= 10 * len(units)
    return Laid(large_board, tuple(crowd[: 10 * len(units)]), sides)


def opened(qtbot, widget):
    qtbot.addWidget(widget)
    widget.resize(*SIZE)
    with qtbot.waitExposed(widget):
        widget.show()
    return widget


def shown(qtbot, what):
    view = MapView()
    view.set_board(what.board)
    view.show_units(what.units, (), what.sides, ready=[unit.id for unit in what.units[::2]])
    return opened(qtbot, view)


def look(view, what, distance):
    """At the whole sheet, or close up at the unit that has most others near it."""
    if distance == "whole":
        view.fit()
    else:
        centres = [what.board.centre(hex) for hex in sorted({unit.hex for unit in what.units})]
        busiest = max(centres, key=lambda a: sum(math.dist(a, b) < 400 for b in centres))
        view.zoom.look_at(view.zoom.clamp_centre(QPointF(*busiest), CLOSE), CLOSE)
    view.render_now()
