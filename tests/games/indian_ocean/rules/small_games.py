"""Small games on the real chart, with counters, tables and dice that the tests fix for themselves.

A unit's id says what it is: j or a for the side, a key of KINDS, then any number. Any other id is
a shipped counter. Published values are left as the shipped files give them. Column 25 is open sea.
"""

from itertools import cycle
from pathlib import Path

import msgspec
import pytest

from straits import IllegalAction
from straits.files import scenarios
from straits.files.game import Game
from straits.registry import GAMES
from straits.rules.engine.components import Setup

JAPAN, ALLIES = "japan", "allies"
COLOMBO, TRINCOMALEE, KOGGALA, ADDU, PORT_BLAIR = "1518", "1616", "1519", "0626", "3113"


def _ship(kind, steps, speed, points, *traits, **more):
    values = {"steps": steps, "speed": speed, "points": points, **more}
    reduced = {"speed": speed - 1} if steps == 2 else {}
    return {"kind": kind, "values": values, "reduced": reduced, "traits": traits}


def _air(*traits, kind="air", steps=2, **more):
    return {"kind": kind, "values": {"steps": steps, "range": 4, **more}, "traits": traits}


KINDS = {
    "cv": _ship("CV", 2, 4, 20, hangar=12),
    "cvl": _ship("CVL", 1, 4, 10, hangar=2),
    "bb": _ship("BB", 2, 3, 14),
    "bc": _ship("BC", 2, 4, 12),
    "ca": _ship("CA", 2, 5, 8),
    "cl": _ship("CL", 1, 5, 4, torpedo=5),
    "fl": _ship("flotilla", 4, 5, 2, torpedo=5),
    "dd": _ship("DD", 1, 5, 2),
    "amc": _ship("AMC", 1, 2, 2),
    "mon": _ship("MON", 1, 2, 5),
    "convoy": _ship("convoy", 4, 2, 1),
    "ss": _ship("SS", 1, 2, 2, shots=2),
    "ace": _ship("SS", 1, 2, 2, "ace", shots=2),
    "dutch": _ship("SS", 1, 2, 2, "dutch", shots=2),
    "fighter": _air("fighter", "carrier", dogfight=5),
    "bomber": _air("torpedo", "carrier"),
    "night": _air("torpedo", "carrier", "night-attack"),
    "level": _air("level"),
    "scout": _air(steps=1),
    "free": _air(kind="search", steps=1),
}


def _needs(battleship, cruiser, destroyer, shore=9):
    return {"battleship": battleship, "cruiser": cruiser, "destroyer": destroyer, "shore": shore}


TABLES = {
    "bases": {
        "colombo": {"complement": 6, "worth": 3},
        "koggala": {"complement": 2},
        "trincomalee": {"complement": 6},
        "port-blair": {"complement": 4, "worth": 3, "defence": 0},
    },
    "lanes": {"australia": {"side": ALLIES, "ships": 9}, "andaman": {"side": JAPAN, "ships": 9}},
    "sailing": {"cruise": 3, "crawl": 1, "haste": 1},
    "search": {"arc": 60, "need": [2, 2, 4], "night": 1, "memory": 3}
    | {"fastest": 5, "fastest_submarine": 2, "report": "honest"},
    "air": {
        "find": [1, 1, 1, 3],
        "find_night": 0,
        **{"wrong_arms": 0, "turnaround": 0, "sorties": {JAPAN: 0, ALLIES: 0}},
        **{"deck_fire": 9, "alert": 0},
        "attack": {"torpedo": _needs(5, 4, 6, 5), "level": _needs(6, 6, 6, 5)},
    },
    "flak": {"need": 6},
    "surface": {
        **{"rounds": 2, "evade": [3, 5, 7, 9, 11], "evade_night": 1},
        "gunnery": {"BB": _needs(5, 4, 6), "CA": _needs(7, 5, 6), "CL": _needs(7, 6, 5)}
        | {"flotilla": _needs(7, 6, 6), "DD": _needs(7, 6, 6)},
    },
    "submarines": {"torpedo": _needs(5, 4, 6), "depth_charge": 6},
    "raiding": {"sunk": [0, 1, 2, 3, 4, 5], "regions": ["Ceylon", "India"]},
    "points": {"port_hit": 1, "merchant": {ALLIES: 1}, "delivered": 1},
}


def _kind(id):
    return KINDS.get(id[1:].rstrip("0123456789"))


def _counter(id):
    side = JAPAN if id[0] == "j" else ALLIES
    return {"name": id, "label": id, "side": side, "formation": "test"} | _kind(id)


def small_game(
    units="", *, turn=1, last=12, off=(), terms=None, values=None, tables=None, **placements
):
    """A game from a line such as "jcv,jca@2520 jbomber@jcv abb@2522", in which every die shows 1.

    Ships named together are the force of the first: "j:jcv". Turn 3 is a night. `values` changes
    counters, `off` names options, and other keywords place a unit in full.
    """
    for word in units.split():
        names, at = word.split("@")
        ids = names.split(",")
        placements |= {id: {"at": at, "force": ids[0]} for id in ids}
    formation = {"name": "Test", "fill": "#ffffff", "ink": "#000000", "accent": "#ff0000"}
    counters = {id: _counter(id) for id in placements if _kind(id)}
    changed = {id: {"values": each} for id, each in (values or {}).items()}
    patches = (
        {"tables": TABLES, "counters": {"formations": {"test": formation}, "units": counters}},
        {"tables": tables or {}, "counters": {"units": changed}},
    )
    setup = {
        "game": "indian-ocean",
        "title": "Test",
        "first_turn": turn,
        "last_turn": last,
        "terms": {"first_day": "1942-04-04"} | (terms or {}),
        "units": placements,
        "errata": [{"id": f"test-{n}", "title": "Test", **p} for n, p in enumerate(patches)],
    }
    path = Path("test.toml")
    components = scenarios.components_for(path, msgspec.convert(setup, Setup))
    return _begin(scenarios.playable(path, components, dict.fromkeys(off, False)))


def _begin(data):
    return with_dice(Game(GAMES["indian-ocean"].rules, data, 0))


def restarted(game, **faces):
    """The same game from its start, with other dice."""
    return with_dice(_begin(game.data), **faces)


def with_dice(game, **faces):
    """Fixes the dice by purpose, as `bombs=6` or `approach=(2, 5)`. All others show 1."""
    dice = {name: cycle(f if isinstance(f, tuple) else [f]) for name, f in faces.items()}

    def face(side, purpose, occasion, count, sides):
        return next(dice.get(purpose.replace("-", "_"), cycle([1])))

    game.context.dice.face = face
    return game


def play(game, *actions):
    for action in actions:
        game.apply(action)
        assert not game.faults()
    return game


def turn(game, japan=(), allies=()):
    """Both sides give these orders. Play goes on through the next movement, to the next orders."""
    for _ in range(2):
        given = japan if game.active == JAPAN else allies
        play(game, *([given] if isinstance(given, str) else given), "end")
    return game


def hand_over_to(game, side):
    """Passes to a side's orders. It must not have given them yet."""
    return game if game.active == side else play(game, "end")


def detail(game, side):
    return game.view(side).detail


def contacts(game, side):
    return [contact.report for contact in detail(game, side).contacts]


def unit(game, id):
    return next(u for side in game.sides for u in game.view(side).units if u.id == id)


def where(game, id):
    """A unit's hex, or else its box."""
    found = unit(game, id)
    return found.hex or found.box


def steps(game, id):
    state = game.context.state
    return (state.ships.get(id) or state.squadrons[id]).steps


def rolls(game, side, purpose):
    """The rolls that a side has been shown."""
    return [roll for e in game.view(side).log for roll in e.rolls if roll.purpose == purpose]


def dice(game, side, purpose):
    """How many dice a side threw in each such roll."""
    return [len(roll.faces) for roll in rolls(game, side, purpose) if roll.side == side]


def log_text(game, side):
    return "\n".join(event.text for event in game.view(side).log)


def points(game, side, seen_by=None):
    return sum(s.points for s in game.view(seen_by or side).scores if s.side == side)


def refusal(game, action):
    """The rule that refuses an action, which must leave the game as it was."""
    before = msgspec.json.encode(game.saved_game())
    with pytest.raises(IllegalAction) as caught:
        game.apply(action)
    assert msgspec.json.encode(game.saved_game()) == before
    return caught.value.rule
