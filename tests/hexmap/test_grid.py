import math
from collections import deque
from functools import reduce
from random import Random

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from straits.hexmap import Board, HexGrid
from straits.hexmap.board import hexside, hexside_ends
from straits.hexmap.checks import map_faults
from straits.hexmap.spec import Axis, GridSpec, HexSpec, MapSpec, Numbering, PictureFit, TerrainSpec

AXES = st.builds(
    Axis,
    letters=st.sampled_from(["", "AA", "AB"]),
    start=st.integers(20, 130),
    descending=st.booleans(),
)
NUMBERINGS = st.builds(
    Numbering, AXES, AXES, st.booleans(), st.sampled_from("-./,"), st.sampled_from([-1, 0, 1])
)
SPECS = st.builds(
    GridSpec,
    columns=st.integers(2, 7),
    rows=st.integers(2, 7),
    origin=st.tuples(st.floats(0, 200), st.floats(0, 200)),
    size=st.floats(10, 80),
    first=st.tuples(st.integers(0, 31), st.integers(0, 31)),
    pointed=st.booleans(),
    shifted=st.sampled_from(["even", "odd"]),
    stretch=st.floats(0.8, 1.25),
    numbering=NUMBERINGS,
)
GRIDS = SPECS.map(GridSpec.to_grid)
CELLS = st.tuples(st.integers(-3, 45), st.integers(-3, 30))


def map_of(grid):
    hexes = dict.fromkeys(grid.numbers().values(), HexSpec("clear"))
    return MapSpec("m", "M", (900, 900), {"main": grid}, {"clear": TerrainSpec("Clear")}, hexes)


def numbers(columns, rows, pointed=False, **numbering):
    return GridSpec(
        columns, rows, (0, 0), pointed=pointed, numbering=Numbering(**numbering)
    ).numbers()


@given(SPECS)
def test_number_to_centre_to_number(grid):
    assert map_faults(map_of(grid)) == []
    board = Board(map_of(grid))
    assert len(board.hexes) == grid.columns * grid.rows
    for hex in board.hexes:
        assert board.hex_at(board.centre(hex)) == hex
        for near in board.neighbours[hex]:
            assert set(hexside_ends(hexside(hex, near))) == {hex, near}


@given(SPECS, st.integers(0, 48), st.integers(0, 3))
def test_distance_equals_breadth_first_steps(grid, pick, reach):
    board = Board(map_of(grid))
    start = board.hexes[pick % len(board.hexes)]
    found, queue = {start: 0}, deque([start])
    while queue:
        hex = queue.popleft()
        for near in board.neighbours[hex]:
            if near not in found:
                found[near] = found[hex] + 1
                queue.append(near)
    assert found == {hex: board.distance(start, hex) for hex in board.hexes}
    assert board.within(start, reach) == {hex for hex in found if found[hex] <= reach}


@given(GRIDS, CELLS, st.integers(0, 5))
def test_each_side_faces_its_neighbour(grid, cell, side):
    near, corners = grid.adjacent(cell)[side], grid.corners(cell)
    ends = corners[side], corners[(side + 1) % 6]
    for axis in (0, 1):
        between = grid.centre(cell)[axis] + grid.centre(near)[axis]
        assert ends[0][axis] + ends[1][axis] == pytest.approx(between, abs=1e-6)
    assert grid.adjacent(near)[(side + 3) % 6] == cell


@given(GRIDS, CELLS)
def test_a_point_just_inside_a_corner_is_in_the_hex(grid, cell):
    x, y = grid.centre(cell)
    for far_x, far_y in grid.corners(cell):
        assert grid.cell_at((x + 0.98 * (far_x - x), y + 0.98 * (far_y - y))) == cell


@pytest.mark.parametrize(("shifted", "way"), [("even", 1), ("odd", -1)])
def test_the_shifted_lines_lie_half_a_hex_down_or_right(shifted, way):
    half = way * 20 * math.sqrt(3)
    assert HexGrid(3, 3, shifted=shifted).centre((2, 1)) == pytest.approx((60, half))
    assert HexGrid(3, 3, shifted=shifted, pointed=True).centre((1, 2)) == pytest.approx((half, 60))


@pytest.mark.parametrize(
    ("style", "cell", "number"),
    [
        ({}, (7, 19), "0719"),
        ({"row_first": True, "separator": "."}, (7, 19), "19.07"),
        ({"column": Axis("AA"), "row": Axis(digits=1)}, (28, 3), "BB3"),
        ({"column": Axis("AB"), "row": Axis(digits=1)}, (28, 3), "AB3"),
        ({"row": Axis("AA", start=26, descending=True), "row_first": True}, (4, 2), "Y04"),
        ({"column": Axis(start=0), "row": Axis(start=10)}, (1, 1), "0010"),
    ],
)
def test_numbering(style, cell, number):
    assert numbers(30, 20, **style)[cell] == number


def test_a_grid_of_more_than_99_columns_takes_more_digits():
    assert numbers(120, 3)[7, 2] == "007002"
    assert numbers(120, 3, row=Axis(digits=2))[107, 2] == "10702"


def test_a_slanted_count_is_the_same_along_a_diagonal():
    found = numbers(4, 4, pointed=True, row=Axis("AA"), row_first=True, slant=1)
    grid, cell, line = HexGrid(4, 4, pointed=True), (3, 1), []
    for _ in range(4):
        line.append(found[cell])
        cell = grid.adjacent(cell)[3]
    assert line == ["A03", "B03", "C03", "D03"]


def test_two_hexes_with_one_number_are_a_fault():
    style = Numbering(Axis(digits=1), Axis(digits=1))
    (fault,) = map_faults(map_of(GridSpec(11, 11, (50, 50), numbering=style)))
    assert "two hexes are both 111" in fault


def test_three_points_pin_a_grid_to_a_turned_picture():
    def pixel(point):
        turned = complex(*point) * 2.5 * complex(math.cos(0.03), math.sin(0.03)) + (31 + 17j)
        return turned.real, turned.imag

    plain = Board(map_of(GridSpec(9, 9, (50, 50), pointed=True)))
    points = [(hex, *pixel(plain.centre(hex))) for hex in ("0101", "0902", "0409")]
    fit = PictureFit("scan.png", points)
    board = Board(map_of(GridSpec(9, 9, (50, 50), pointed=True, picture=fit)))
    assert [board.hex_at_pixel(pixel(plain.centre(hex))) for hex in board.hexes] == [*board.hexes]
    assert board.hex_at_pixel((-500, 0)) is None


def test_points_in_a_line_are_a_fault():
    fit = PictureFit("scan.png", [("0101", 0, 0), ("0102", 0, 50), ("0103", 1, 99)])
    assert "in a line" in map_faults(map_of(GridSpec(3, 3, (50, 50), picture=fit)))[0]


@pytest.mark.parametrize("pointed", [False, True])
@pytest.mark.parametrize("shifted", ["even", "odd"])
def test_borders_are_the_outline_of_the_cells_drawn_in(pointed, shifted):
    grid = HexGrid(7, 7, pointed=pointed, shifted=shifted)
    cells = set(Random(1).sample(list(grid), 30))
    cut = {"join_style": "mitre"}
    whole = shapely.union_all([shapely.Polygon(grid.corners(c)).buffer(0.01, **cut) for c in cells])
    rings = map(shapely.Polygon, grid.borders(cells, 2))
    found = reduce(shapely.symmetric_difference, rings)
    assert found.symmetric_difference(whole.buffer(-2.01, **cut)).area < 1
