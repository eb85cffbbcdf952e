"""Small games on the real map, with counters and tables that the tests fix for themselves.

A unit's id says what it is: j or c for the side; then t for tanks, f for fighters, b for bombers
or nothing for infantry; then a number. Published values are left as the shipped files give them.
"""

from pathlib import Path

import msgspec
import pytest

from straits import IllegalAction
from straits.files import saves, scenarios
from straits.files.game import Game
from straits.registry import GAMES
from straits.rules.engine.components import Setup

JAPAN, COMMONWEALTH = "japan", "commonwealth"


def _ground(kind, attack, defence, movement, stacking):
    values = {"attack": attack, "defence": defence, "movement": movement, "stacking": stacking}
    reduced = {"attack": (attack + 1) // 2, "defence": (defence + 1) // 2}
    return {"kind": kind, "values": values, "reduced": reduced}


def _air(attack, *traits):
    return {"kind": "air", "values": {"attack": attack, "defence": 1, "range": 6}, "traits": traits}


KINDS = {
    "j": _ground("infantry", 6, 4, 8, 2),
    "c": _ground("infantry", 2, 3, 6, 2),
    "jt": _ground("armour", 3, 2, 8, 1),
    "ct": _ground("armour", 1, 1, 8, 1),
    "jf": _air(1, "fighter"),
    "cf": _air(1, "fighter"),
    "jb": _air(2),
    "cb": _air(2),
}


def both(japan, commonwealth):
    return {JAPAN: japan, COMMONWEALTH: commonwealth}


def _terrain(cost, die=0, armour=True, infiltration=False):
    return {"cost": cost, "die": die, "armour": armour, "infiltration": infiltration, "winding": 0}


TABLES = {
    "terrain": {
        "clear": _terrain(2),
        "plantation": _terrain(2),
        "city": _terrain(1, -1),
        "hills": _terrain(3, -1),
        "jungle": _terrain(3, -1, armour=False, infiltration=True),
        "swamp": _terrain(4, armour=False),
        "mountain": _terrain(9, -2, armour=False),
    },
    "movement": {
        **{"road": 1, "river": 1, "ferry": 2, "leave_zone": 1},
        **{"exploitation": 4, "assault_round": 5, "rail_hexes": 12, "rail_units": both(2, 2)},
    },
    "stacking": {"points": 6},
    "boats": {"found_at": "0109", "units": 1, "range": 4},
    "works": {"positions": 2, "demolitions": 2, "demolition_range": 1},
    "supply": {"overland": both(60, 60)},
    "combat": {
        "modifiers": {"water": -1, "position": -1, "armour": 1, "envelopment": 1, "unsupplied": 1}
    },
    "air": {"raiders": 3, "points": [both(6, 2), both(1, 1)]},
    "points": {"step": both(2, 1), "air_unit": both(4, 3), "optional_unit": both(5, 7)},
}


def _counter(id):
    side = JAPAN if id[0] == "j" else COMMONWEALTH
    names = {"name": id, "label": id, "side": side, "formation": "test"}
    return names | KINDS[id.rstrip("0123456789")]


def small_game(
    units="",
    *,
    result="-",
    tables=None,
    counters=None,
    terms=None,
    options=None,
    turns=(2, 4),
    seed=0,
    **placements,
):
    """A game from a line such as "j1,jt1@0204 c1@0205", in which every attack gives `result`.

    Other keywords place a unit in full: `j2={"at": "1106", "turn": 2, "by": "sea"}`.
    """
    for word in units.split():
        ids, hex = word.split("@")
        placements |= {id: {"at": hex} for id in ids.split(",")}
    formation = {"name": "Test", "fill": "#ffffff", "ink": "#000000", "accent": "#ff0000"}
    sheet = {"formations": {"test": formation}, "units": {id: _counter(id) for id in placements}}
    combat = {"columns": ["1-1"], "lowest_roll": 1, "results": [[result]]}
    patches = (
        {"tables": TABLES, "counters": sheet},
        {"tables": {"combat": combat}},
        {"tables": tables or {}, "counters": {"units": counters or {}}},
    )
    setup = {
        "game": "singapore",
        "title": "Test",
        "first_turn": turns[0],
        "last_turn": turns[1],
        "terms": {"fall": [30, 20, 10], "rounds": 1} | (terms or {}),
        "units": placements,
        "errata": [{"id": f"test-{n}", "title": "Test", **p} for n, p in enumerate(patches)],
    }
    path = Path("test.toml")
    components = scenarios.components_for(path, msgspec.convert(setup, Setup))
    return Game(GAMES["singapore"].rules, scenarios.playable(path, components, options or {}), seed)


def by_sea(at, turn=2, **more):
    return {"at": at, "turn": turn, "by": "sea", **more}


def with_dice_showing(face, game):
    """The game, with every die fixed at `face`."""
    game.context.dice.face = lambda *_: face
    return game


def play(game, *actions):
    for action in actions:
        game.apply(action)
        assert not game.faults()
    return game


def view(game):
    return game.view(JAPAN)


def asked(game):
    """Who must decide, and what."""
    return game.active, view(game).decision


def offered(game):
    return [str(action) for action in game.actions()]


def pass_once(game):
    """Gives the answer that does least."""
    actions = offered(game)
    idle = ("end", "stay", "support", "advance -")
    game.apply(next((action for action in idle if action in actions), actions[0]))


def phase_of(game):
    """The phase without its owner, and with its round only after the first."""
    name = view(game).phase.partition(" ")[2].capitalize()
    return name.partition(", round 1 ")[0]


def skip_to(game, side, phase="Movement", turn=None):
    """Passes until a side is asked something in that phase."""
    while True:
        now = view(game)
        if (now.active, phase_of(game)) == (side, phase) and turn in (None, now.turn):
            return game
        assert game.result is None, f"The game ended before {side}'s {phase}."
        pass_once(game)


def unit(game, id):
    return next(unit for unit in view(game).units if unit.id == id)


def where(game, id):
    """A unit's hex, or else its box."""
    found = unit(game, id)
    return found.hex or found.box


def reverse(game, id):
    """Whether a ground unit is reduced, or an air unit flipped."""
    return unit(game, id).face.reverse


def markers(game, kind):
    return {marker.hex for marker in view(game).markers if marker.kind == kind}


def points(game, side):
    return sum(score.points for score in view(game).scores if score.side == side)


def cost(game, move):
    return game.preview(move).cost


def modifiers(game, attack):
    return {effect.name: effect.die for effect in game.preview(attack).effects}


def snapshot(game):
    return msgspec.json.encode(game.saved_game())


def refusal(game, action):
    """The rule that refuses an action, which must leave the game as it was."""
    before = snapshot(game)
    with pytest.raises(IllegalAction) as caught:
        game.apply(action)
    assert snapshot(game) == before
    return caught.value.rule


def reopened(game, folder):
    game.save(folder / "game.straits")
    return saves.load_game(folder / "game.straits")
