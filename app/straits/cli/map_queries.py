"""Answers `straits inspect` and `straits route`, the commands that ask about a map."""

import re
from pathlib import Path
from typing import Any

from straits.cli.errors import CommandError
from straits.control.editing.own_game import setup_beside
from straits.files import maps, scenarios
from straits.hexmap import Board
from straits.hexmap.paths import StepCost, cheapest_paths, steps_along
from straits.hexmap.search import find_hex, near_places
from straits.registry import GAMES
from straits.rules.engine.words import listed

_TWO_NUMBERS = re.compile(r"\s*([-+]?\d+(?:\.\d+)?)\s*,\s*([-+]?\d+(?:\.\d+)?)\s*")


def find_or_refuse(board: Board, text: str) -> str:
    if hex := find_hex(board, text):
        return hex
    near = near_places(board, text)
    hint = f" Did you mean {listed(near, 'or')}?" if near else ""
    raise CommandError(f"There is no hex or place {text!r} on the {board.id} map.{hint}")


def locate_or_refuse(board: Board, text: str) -> str:
    degrees = _TWO_NUMBERS.fullmatch(text)
    if not degrees or abs(float(degrees[1])) > 90 or abs(float(degrees[2])) > 180:
        raise CommandError(
            f"--at takes latitude and longitude in degrees, as 3.14,101.69, not {text!r}."
        )
    if hex := board.locate(float(degrees[1]), float(degrees[2])):
        return hex
    raise CommandError(f"{text} is off the {board.id} map.")


def pixel_or_refuse(board: Board, text: str) -> str:
    if not (pixel := _TWO_NUMBERS.fullmatch(text)):
        raise CommandError(f"--pixel takes x and y, as 640,480, not {text!r}.")
    if not any(grid.picture for grid in board.spec.grids.values()):
        raise CommandError(f"The {board.id} map has no picture.")
    if hex := board.hex_at_pixel((float(pixel[1]), float(pixel[2]))):
        return hex
    raise CommandError(f"The pixel {text} is in no hex of the {board.id} map.")


def hex_facts(board: Board, hex: str) -> dict[str, Any]:
    lat, lon = (round(degrees, 3) for degrees in board.lat_lon(hex) or (0, 0))
    return {
        "hex": hex,
        "terrain": board.terrain(hex),
        "land": hex in board.land,
        "region": board.spec.hexes[hex].region,
        "places": [place.name for place in board.places(hex)],
        "facilities": sorted({has for place in board.places(hex) for has in place.has}),
        "lat": lat,
        "lon": lon,
        "neighbours": sorted(board.neighbours[hex]),
        "hexsides": {
            to: list(on) for to in board.neighbours[hex] if (on := board.features(hex, to))
        },
        "road": sorted(board.route_exits("road", hex)),
        "rail": sorted(board.route_exits("rail", hex)),
        "errata": [
            {key: getattr(e, key) for key in ("id", "title", "rule", "reason", "ruling", "source")}
            for e in board.errata
            if hex in e.hexes
        ],
    }


def route_facts(
    name: str, board: Board, start: str, end: str, by: str | None, errata: bool
) -> dict[str, Any]:
    steps = steps_along(board, by, start) if by else _travel(name, board, errata)
    if (way := cheapest_paths(board, start, steps).get(end)) is None:
        how = f" by {by}" if by else ""
        raise CommandError(f"No route{how} leads from {board.name(start)} to {board.name(end)}.")
    cost = round(way.cost, 2)  # Thirds of a point do not add up exactly.
    return {"hexes": list(way.hexes), "cost": cost, "distance": board.distance(start, end)}


def _travel(name: str, board: Board, errata: bool) -> StepCost:
    """Returns the movement costs of a game that is played on this map, or else 1 a hex of land."""
    if name in maps.map_ids():
        # The last scenario is the freest, with nothing blown or barred beforehand.
        played = [s.id for s in scenarios.scenarios() if _map_of(s.id) == name][-1:]
    else:
        played = [str(beside)] if (beside := setup_beside(Path(name))) else []
    if not played:
        return lambda _, hex: [(to, 1) for to in board.neighbours[hex] if to in board.land]
    path, setup = scenarios.find_setup(played[0])
    data = scenarios.assemble(path, scenarios.components_for(path, setup), {"errata": errata})
    rules = GAMES[data.setup.game].rules
    return rules.step_cost(rules.context(data, 0))


def _map_of(scenario: str) -> str:
    setup = scenarios.find_setup(scenario)[1]
    return setup.map or GAMES[setup.game].map
