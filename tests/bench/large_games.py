"""Malaya in the campaign's fourth week, many times over, as files of either land game."""

from functools import cache

from msgspec.structs import replace

import straits
from straits.ai.kinds import create_player
from straits.ai.player import ask
from straits.files.game_folder import write_game
from straits.hexmap.board import hexside, hexside_ends
from straits.hexmap.spec import RouteSpec
from straits.rules.engine.components import CounterSheet, Placement, Setup

TURN, CITY = 4, "1826"
SIDES = {"japan": "first", "commonwealth": "second"}


@cache
def _campaign():
    game = straits.new_game("singapore/historical", 1)
    players = {side: create_player("script", game, side) for side in game.sides}
    while game.context.state.turn < TURN:
        game.apply(ask(players[game.active], game).action)
    return game


def _copy_of_map(spec, copy):
    """Returns the main grid's parts, 100 columns on for each copy, and its hexes' new numbers."""
    old = replace(spec.grids["main"], control=[])
    origin = old.origin[0] + copy * spec.size[0], old.origin[1]
    grid = replace(old, origin=origin, first=(old.first[0] + 100 * copy, old.first[1]))
    pairs = zip(old.numbers().values(), grid.numbers().values(), strict=True)
    number = {hex: new for hex, new in pairs if hex in spec.hexes}

    def all_of(hexes):
        return [number[hex] for hex in hexes if hex in number]

    sides = ((all_of(hexside_ends(side)), on) for side, on in spec.hexsides.items())
    routes = {id: replace(route, hexes=all_of(route.hexes)) for id, route in spec.routes.items()}
    places = {id: place for id, place in spec.places.items() if place.hex in number}
    parts = {
        "grids": {f"main{copy or ''}": grid},
        "hexes": {new: spec.hexes[hex] for hex, new in number.items()},
        "hexsides": {hexside(*ends): on for ends, on in sides if len(ends) == 2},
        "routes": {f"{id}{copy}": route for id, route in routes.items() if route.hexes[1:]},
        "unjoined": {},
        "places": {f"{id}{copy}": replace(p, hex=number[p.hex]) for id, p in places.items()},
    }
    return parts, number


def write(folder, game, copies):
    """Writes the files, and returns the path of the setup."""
    data, state = _campaign().data, _campaign().context.state
    spec, whole, links = data.board.spec, {}, []
    counters, units, japanese, beaches, objectives, city = {}, {}, [], [], {}, ""
    for copy in range(copies):
        parts, number = _copy_of_map(spec, copy)
        if city:  # A road joins the cities, so that every Commonwealth army is in supply.
            links.append((city, number[CITY]))
            parts["routes"][f"join{copy}"] = RouteSpec("road", [city, number[CITY]])
        city = number[CITY]
        whole = {key: whole.get(key, {}) | part for key, part in parts.items()}
        japanese += [number[hex] for hex, side in state.control.items() if side == "japan"]
        beaches += [number[hex] for hex in data.board.hexes_with("beach") if hex in number]
        objectives |= {number[hex]: {"first": 5, "held_by": "second"} for hex in ("0719", CITY)}
        for id, counter in data.counters.items():
            if game == "land":
                counter = replace(counter, side=SIDES[counter.side], traits=[])
            counters[f"{id}-{copy}"] = replace(counter, start=None)
            if (unit := state.units.get(id)) and unit.hex in number:
                units[f"{id}-{copy}"] = Placement(number[unit.hex], lost=unit.lost)
    map = replace(spec, size=(copies * spec.size[0], spec.size[1]), links=links, **whole)
    setup = Setup(game, "Large", TURN + 1, TURN, zones={"north": japanese}, units=units)
    if game == "land":
        supply = {"first": {"supply": " ".join(beaches)}, "second": {"supply": CITY}}
        tables = straits.new_game("land/bridgehead", 0).data.tables | {"stacking": {"limit": 5}}
        tables |= {"supply": {"on": True}, "rail": {"on": True}, "air": {"on": True}}
        setup = replace(setup, terms={"objectives": objectives, **supply})
    else:
        tables, setup = None, replace(setup, terms={"fall": [1], "japan_holds": "north"})
    return write_game(folder, setup, map, CounterSheet(data.sheet.formations, counters), tables)
