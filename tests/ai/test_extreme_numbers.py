"""Every number that a user can edit, at its least and at its most, is refused or plays.

A few of each game are tried. `--numbers 999` tries them all.
"""

import random
import re
from functools import cache, reduce
from operator import getitem
from pathlib import Path

import msgspec

import straits
from straits.ai.kinds import create_player
from straits.ai.player import ask
from straits.files import saves, scenarios
from straits.files.errors import FileError
from straits.registry import GAMES
from straits.rules.engine.components import Setup
from tests.playing import check_invariants

ISLAND = "singapore/island"
"""It is here for the assault rounds, which a trial of the campaign stops short of."""
SCENARIOS = (
    ISLAND,
    "singapore/historical",
    "indian-ocean/easter-sunday",
    "leyte/free",
    "strike/colombo",
    "land/bridgehead",
)
NEGATIVE, LEAST = (-1_000_000, -9), (0, 1)
MOST = 1_000_000, 999, 360, 40, 31, 30, 20, 12, 9, 6, 5, 4, 2
ACTIONS = 250
"""Of one trial. That is several turns of any game, and a last turn of 999 does not hold it up."""
PATH = Path("extreme.toml")


def paths_to_numbers(data, path=()):
    if isinstance(data, dict | list | tuple):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from paths_to_numbers(value, (*path, key))
    elif type(data) is int:
        yield path


@cache
def shipped(scenario):
    return straits.new_game(scenario, 0).data


def numbers(scenario):
    """Each is a part of the game and a path in it. Like counters are changed together."""
    game_data = shipped(scenario)
    found = [("tables", *path) for path in paths_to_numbers(game_data.tables)]
    found += [("terms", *path) for path in paths_to_numbers(game_data.setup.terms)]
    found += [("setup", "first_turn"), ("setup", "last_turn")]
    for id, counter in game_data.counters.items():
        like = counter.side, counter.kind
        two_sided = counter.reduced or counter.values.get("steps") == 2
        faces = ("values", "reduced") if two_sided else ("values",)
        found += [(face, *like, name) for face in faces for name in counter.values]
        if id in game_data.placements:
            found += [("units", *like, name) for name in ("turn", "lost", "leaves")]
    if scenario == ISLAND:
        found = [path for path in found if path[0] in ("terms", "values") or "movement" in path]
    return list(dict.fromkeys(found))


def plain(data):
    return msgspec.json.decode(msgspec.json.encode(data))


def with_number(scenario, number, value):
    """The scenario as a user's own setup, with one number changed."""
    game_data, (part, *path) = shipped(scenario), number
    setup, erratum = plain(game_data.setup), {}
    like = [id for id, each in game_data.counters.items() if [each.side, each.kind] == path[:2]]
    if part in ("values", "reduced"):
        like = [id for id in like if path[2] in game_data.counters[id].values]
        erratum = {"counters": {"units": {id: {part: {path[2]: value}} for id in like}}}
    elif part == "units":
        for id in filter(game_data.placements.get, like):
            setup["units"][id] = msgspec.to_builtins(game_data.placements[id]) | {path[2]: value}
    else:
        data = {"setup": setup, "terms": setup["terms"], "tables": plain(game_data.tables)}[part]
        reduce(getitem, path[:-1], data)[path[-1]] = value
        if part == "tables":
            erratum = {"tables": {path[0]: data[path[0]]}}
    setup["errata"] = [{"id": "own", "title": "Own", **erratum}] if erratum else []
    return setup


def accepted(scenario, number, values, options):
    """The game's data for the first of the values that is not refused, if any."""
    for value in values:
        try:
            setup = msgspec.convert(with_number(scenario, number, value), Setup)
            return scenarios.playable(PATH, scenarios.components_for(PATH, setup), options)
        except (FileError, msgspec.ValidationError):
            continue
    return None


def play(game_data, kind, folder):
    game = saves.Game(GAMES[game_data.setup.game].rules, game_data, 1)
    players = {side: create_player(kind, game, side) for side in game.sides}
    while (side := game.active) and len(game.record) < ACTIONS:
        game.apply(ask(players[side], game).action)
        check_invariants(game)
    for event in game.context.log:
        assert not re.search(r"on (-\d+|0)\+", event.text), event.text
    assert game.reference_tables()
    for side in game.sides:
        assert all(overlay.title for overlay in game.rules.overlays(game.context, side))
    game.save(folder / "game.straits")
    reopened = saves.load_game(folder / "game.straits")
    assert [reopened.view(side) for side in game.sides] == [game.view(side) for side in game.sides]


def pytest_generate_tests(metafunc):
    cases = []
    for scenario in SCENARIOS:
        every = numbers(scenario)
        count = min(len(every), metafunc.config.getoption("--numbers"))
        cases += [(scenario, number) for number in random.Random(0).sample(every, count)]
    ids = [f"{scenario} {'.'.join(map(str, number))}" for scenario, number in cases]
    metafunc.parametrize(("scenario", "number"), cases, ids=ids)


def option_choices(scenario, number):
    """Gives the options under which the number counts."""
    if number[:3] == ("tables", "air", "points"):
        return [{"revised-air": False}]
    if number[-1] == "stacking" or number[1:] == ("stacking", "points"):
        return [{"revised-stacking": False}]
    if scenario.startswith("indian-ocean") and number[0] == "values" and number[2] == "air":
        return [{}, {"strike-table": True}]
    return [{}]


def test_the_least_and_the_most_are_refused_or_play(scenario, number, tmp_path):
    for options in option_choices(scenario, number):
        for values in NEGATIVE, LEAST, MOST:
            if game_data := accepted(scenario, number, values, options):
                play(game_data, "random", tmp_path)
                play(game_data, "computer", tmp_path)
