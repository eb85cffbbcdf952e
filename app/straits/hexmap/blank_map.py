"""Makes a new map: a grid of clear hexes, on a sheet with room for a title and a key."""

from msgspec.structs import replace

from straits.hexmap.grid import HexGrid
from straits.hexmap.spec import GridSpec, HexSpec, MapSpec, TerrainSpec

BORDER = 24.0
"""The paper round a map's frame, in map units."""
PANEL_WIDTH = 300.0
"""The width of the title and key at the right of the frame."""
_GAP = 10.0
_LEAST_HEIGHT = 480.0

STARTING_TERRAIN = {
    **{
        id: TerrainSpec(id.capitalize())
        for id in ("clear", "woods", "rough", "marsh", "hills", "mountain", "town", "city")
    },
    "sea": TerrainSpec("Sea or lake", land=False, sea=True),
    "off-map": TerrainSpec("Off the map", land=False),
}


def hex_bounds(grid: HexGrid) -> tuple[float, float, float, float]:
    """Returns the left, top, right and bottom of a grid's hexes."""
    (left, top), right, bottom = grid.first, grid.columns - 1, grid.rows - 1
    columns = {left, left + min(1, right), left + max(0, right - 1), left + right}
    rows = {top, top + min(1, bottom), top + max(0, bottom - 1), top + bottom}
    corners = [corner for c in columns for r in rows for corner in grid.corners((c, r))]
    xs, ys = zip(*corners, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def blank_map(id: str, title: str, grid: GridSpec) -> MapSpec:
    """Returns a map of that grid. The grid's origin is chosen here."""
    left, top, right, bottom = hex_bounds(replace(grid, origin=(0, 0)).to_grid())
    edge = BORDER + _GAP
    height = max(bottom - top + 2 * edge, _LEAST_HEIGHT)
    origin = round(edge - left), round((height - top - bottom) / 2)
    size = round(right - left + 2 * edge + 1.5 * BORDER + PANEL_WIDTH + _GAP), round(height)
    grid = replace(grid, origin=origin)
    hexes = dict.fromkeys(grid.numbers().values(), HexSpec("clear"))
    return MapSpec(id, title, size, {"main": grid}, STARTING_TERRAIN, hexes)
