"""Indexes a map for play and for drawing."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from straits.hexmap.affine import Affine
from straits.hexmap.errata import Erratum, corrected
from straits.hexmap.grid import Axial, Cell, Point, axial_distance
from straits.hexmap.picture import Picture
from straits.hexmap.spec import MapSpec, Place

if TYPE_CHECKING:
    from straits.hexmap.projection import Projection


def hexside(a: str, b: str) -> str:
    """Returns the name of the side between two hexes."""
    return f"{a}-{b}" if a < b else f"{b}-{a}"


def hexside_ends(name: str) -> tuple[str, str]:
    """Returns the two hexes in a hexside's name. Their numbers may have hyphens of their own."""
    parts = name.split("-")
    half = len(parts) // 2
    return "-".join(parts[:half]), "-".join(parts[half:])


class Board:
    """Answers questions about a map with its errata applied. A hex is its number, as "0719"."""

    def __init__(
        self,
        printed: MapSpec,
        errata: Sequence[Erratum] = (),
        pictures: Mapping[str, Picture] | None = None,
    ) -> None:
        self.pictures = pictures or {}
        """By name, those of its pictures that have been read."""
        self.printed = printed
        self.errata = tuple(errata)
        self.spec = spec = corrected(printed, "map", errata)
        self.id = spec.id
        self.grids = {name: grid.to_grid() for name, grid in spec.grids.items()}
        self.numbers = {name: grid.numbers() for name, grid in spec.grids.items()}
        """By grid, the number of each cell, in play or not."""
        self._home: dict[str, tuple[str, Cell]] = {}
        self._number: dict[tuple[str, Cell], str] = {}
        self._axial: dict[str, Axial] = {}
        self._centres: dict[str, Point] = {}
        self._index_cells()
        self.hexes = tuple(sorted(self._home))
        self.land = frozenset(h for h in self.hexes if spec.terrain[self.terrain(h)].land)
        self.sea = frozenset(h for h in self.hexes if spec.terrain[self.terrain(h)].sea)
        self.neighbours = {h: self._adjacent(h) for h in self.hexes}
        for a, b in spec.links:
            self.neighbours[a] += (b,)
            self.neighbours[b] += (a,)
        self._route_steps: dict[tuple[str, str], dict[str, set[str]]] = {}
        for name, route in spec.routes.items():
            for a, b in pairwise(route.hexes):
                self._route_steps.setdefault((route.kind, a), {}).setdefault(b, set()).add(name)
                self._route_steps.setdefault((route.kind, b), {}).setdefault(a, set()).add(name)
        self._places: dict[str, list[Place]] = {}
        for place in spec.places.values():
            self._places.setdefault(place.hex, []).append(place)

    def _index_cells(self) -> None:
        # The main grid comes first, so that an inset's renumbered cell becomes that hex's home.
        for name in sorted(self.grids, key=lambda name: bool(self.spec.grids[name].counts_as)):
            grid, spec = self.grids[name], self.spec.grids[name]
            for cell, number in self.numbers[name].items():
                if number in self.spec.hexes:
                    self._number[name, cell] = number
                    self._home[number] = name, cell
                    self._axial[number] = self._axial.get(spec.counts_as) or grid.axial(cell)

    def _adjacent(self, hex: str) -> tuple[str, ...]:
        grid, cell = self._home[hex]
        found = (self._number.get((grid, near)) for near in self.grids[grid].adjacent(cell))
        return tuple(near for near in found if near and self._home[near][0] == grid)

    def __contains__(self, hex: object) -> bool:
        return hex in self._home

    def terrain(self, hex: str) -> str:
        return self.spec.hexes[hex].terrain

    def features(self, a: str, b: str) -> Sequence[str]:
        """Returns what lies on the hexside between two hexes."""
        return self.spec.hexsides.get(hexside(a, b), ())

    def places(self, hex: str) -> Sequence[Place]:
        return self._places.get(hex, ())

    def hexes_with(self, facility: str) -> tuple[str, ...]:
        """Returns the hexes that have a "port", an "airfield" or a "beach"."""
        return tuple(sorted({p.hex for p in self.spec.places.values() if facility in p.has}))

    def name(self, hex: str) -> str:
        """Returns a hex as prose names it: "Jitra (0205)", or "hex 0925", which is not a time."""
        places = self.places(hex)
        return f"{places[0].name} ({hex})" if places else f"hex {hex}"

    def title(self, hex: str) -> str:
        """Returns a hex's name for a heading, or for the start of a sentence."""
        return self.name(hex) if self.places(hex) else f"Hex {hex}"

    def route_exits(self, kind: str, hex: str, came_from: str | None = None) -> list[str]:
        """Lists where a road or railway leads from `hex`, for one who came from `came_from`."""
        exits = self._route_steps.get((kind, hex), {})
        if hex not in self.spec.unjoined or came_from not in exits:
            return list(exits)
        arrived, apart = exits[came_from], set(self.spec.unjoined[hex])
        return [
            to
            for to, routes in exits.items()
            if routes & arrived or (routes - apart and arrived - apart)
        ]

    def sea_exits(self, hex: str) -> list[str]:
        """Lists where a ship can go from `hex`. It can leave or enter a port or a beach."""
        return [
            to
            for to in self.neighbours[hex]
            if {hex, to} <= self._navigable
            and {hex, to} & self.sea
            and "land" not in self.features(hex, to)
        ]

    @cached_property
    def _navigable(self) -> frozenset[str]:
        return self.sea.union(self.hexes_with("port"), self.hexes_with("beach"))

    def distance(self, a: str, b: str) -> int:
        """Returns the straight distance in hexes of the main grid."""
        return axial_distance(self._axial[a], self._axial[b])

    def within(self, hex: str, distance: int) -> frozenset[str]:
        """Returns the hexes at that straight distance or less."""
        if (2 * distance) ** 2 > len(self.hexes):
            return frozenset(other for other in self.hexes if self.distance(hex, other) <= distance)
        (q, r), steps = self._axial[hex], range(-distance, distance + 1)
        near = ((q + a, r + b) for a in steps for b in steps if abs(a + b) <= distance)
        return frozenset(other for axial in near for other in self._at_axial.get(axial, ()))

    @cached_property
    def _at_axial(self) -> dict[Axial, list[str]]:
        found: dict[Axial, list[str]] = {}
        for hex, axial in self._axial.items():
            found.setdefault(axial, []).append(hex)
        return found

    def grid_of(self, hex: str) -> str:
        return self._home[hex][0]

    def on_inset(self, hex: str) -> bool:
        return bool(self.spec.grids[self._home[hex][0]].counts_as)

    def cell(self, hex: str) -> Cell:
        return self._home[hex][1]

    def centre(self, hex: str) -> Point:
        if hex not in self._centres:
            grid, cell = self._home[hex]
            self._centres[hex] = self.grids[grid].centre(cell)
        return self._centres[hex]

    def corners(self, hex: str) -> list[Point]:
        grid, cell = self._home[hex]
        return self.grids[grid].corners(cell)

    def radius(self, hex: str) -> float:
        return self.grids[self.grid_of(hex)].size

    def hex_at(self, point: Point) -> str | None:
        """Returns the hex under a point in map units."""
        for name in self._insets_first:
            if number := self._number.get((name, self.grids[name].cell_at(point))):
                return number
        return None

    def picture(self, grid: str) -> Picture | None:
        """Returns the picture that a grid is fitted to, if it has one and that has been read."""
        fit = self.spec.grids[grid].picture
        return self.pictures.get(fit.file) if fit else None

    @property
    def scans(self) -> dict[str, Picture]:
        """Returns the pictures of all its grids, by name."""
        names = (grid.picture.file for grid in self.spec.grids.values() if grid.picture)
        return {name: self.pictures[name] for name in names if name in self.pictures}

    def picture_transform(self, grid: str) -> Affine | None:
        """Returns what takes map units to the pixels of a grid's picture, if it has one."""
        if (fit := self.spec.grids[grid].picture) is None:
            return None
        cells = {number: cell for cell, number in self.numbers[grid].items()}
        centres = [self.grids[grid].centre(cells[number]) for number, _, _ in fit.points]
        return Affine.through(centres, [(x, y) for _, x, y in fit.points])

    def hex_at_pixel(self, pixel: Point) -> str | None:
        """Returns the hex under a pixel of the map's picture: the main grid's, if they differ."""
        fits = {name: fit for name in self._insets_first if (fit := self.spec.grids[name].picture)}
        files = [fit.file for fit in fits.values()]
        for name, fit in fits.items():
            if fit.file == files[-1] and (transform := self.picture_transform(name)):
                cell = self.grids[name].cell_at(transform.inverted().map(pixel))
                if number := self._number.get((name, cell)):
                    return number
        return None

    def locate(self, lat: float, lon: float) -> str | None:
        """Returns the hex at a place on the earth, on the finest grid that shows it."""
        for name in self._insets_first:
            if name in self.projections:
                x, y = self.projections[name].to_sheet([lat, lon])[0]
                if number := self._number.get((name, self.grids[name].cell_at((x, y)))):
                    return number
        return None

    def lat_lon(self, hex: str) -> tuple[float, float] | None:
        """Returns where a hex's centre lies, if its grid is pinned to the earth."""
        if (projection := self.projections.get(self.grid_of(hex))) is None:
            return None
        lat, lon = projection.to_earth(self.centre(hex))[0]
        return float(lat), float(lon)

    @cached_property
    def _insets_first(self) -> list[str]:
        return sorted(self.grids, key=lambda name: not self.spec.grids[name].counts_as)

    @cached_property
    def projections(self) -> dict[str, "Projection"]:
        # Imported late: play needs no numpy, and it is slow to load.
        from straits.hexmap.projection import Projection

        grids = self.spec.grids.items()
        return {name: Projection(grid.control) for name, grid in grids if len(grid.control) >= 3}
