"""Small strikes, with aircraft, tables, hands and fate cards that the tests fix for themselves.

Japan strikes. The aircraft are the keys of AIRCRAFT, and elements are numbered: escort-1, cap-2.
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
from straits.rules.engine.events import Roll

STRIKER, DEFENDER = "japan", "allies"
LOW, MIDDLE, HIGH = range(3)
SPARE = {STRIKER: ["2C", "3C", "4C", "5C", "6C"], DEFENDER: ["2D", "3D", "4D", "5D", "6D"]}


def _aircraft(side, kind, *traits, **values):
    values = {"hand": 4, "draw": 2, "toughness": 3} | values
    return {"side": side, "kind": kind, "symbol": kind, "traits": traits, "values": values}


AIRCRAFT = {
    "escort": _aircraft(STRIKER, "fighter", bursts=1),
    "cap": _aircraft(DEFENDER, "fighter", bursts=1),
    "glider": _aircraft(STRIKER, "fighter", bursts=1, hand=0, draw=0),
    "level": _aircraft(STRIKER, "bomber", guns=1),
    "diver": _aircraft(STRIKER, "bomber", "dive", guns=1, skill=1),
    "torpedo": _aircraft(STRIKER, "bomber", "torpedo", guns=1),
}
LOADS = {"level": "bombs", "diver": "bombs", "torpedo": "torpedo"}


def _card(threat="", answers=(), **values):
    blank = {"name": "Card", "copies": 12, "gain": 0, "bursts": 0, "hits": 0}
    return blank | {"threat": threat, "answers": answers, **values}


def _method(need, altitude, start):
    needs = {"battleship": 9, "cruiser": need, "destroyer": need, "shore": need}
    return {"need": needs, "altitude": altitude, "start": start}


TABLES = {
    "cards": {
        "turn": _card("turn", ["turn"], gain=1),
        "loop": _card("turn", gain=2),
        "shot": _card("shot", bursts=1, hits=1),
        "burst": _card("shot", bursts=2, hits=2),
        "dodge": _card(answers=["shot"]),
    },
    "dogfight": {"bursts": [0, 1, 3], "straggler": 1, "lone": 1, "gunners": 6},
    "loaded": {"hand": 1, "draw": 1, "bursts": 1, "attackers": 1},
    "flak": {"need": [4, 5, 6], "friendly": 1},
    "methods": {
        "dive": _method(5, [2, 1, 0], "high"),
        "level": _method(4, [-1, 0, 1], "middle"),
        "torpedo": _method(5, [0, 2, 4], "low"),
    },
    "bombing": {"damage": [1, 2, 3], "tailed": 1},
    "points": {"hit": 1, "plane": 2},
}
TARGETS = {
    "ship": {"name": "Ship", "kind": "cruiser", "strength": 20, "points": 2, "prize": 5},
    "boat": {"name": "Boat", "kind": "destroyer", "strength": 3, "points": 0, "prize": 1},
    "fort": {"name": "Fort", "kind": "battleship", "strength": 9},
}


def _element(word):
    name = word.rstrip("*")
    return {"aircraft": name, "load": LOADS.get(name, ""), "planes": 2 - word.count("*")}


def begin(elements, seed=0, zones=True, open_hands=False, chase=0, **terms):
    """From a line such as "escort level cap*". A star marks a plane with no wingman."""
    formation = {"name": "Test", "fill": "#ffffff", "ink": "#000000", "accent": "#ff0000"}
    units = {id: {"name": id, "label": id, "formation": "test"} | a for id, a in AIRCRAFT.items()}
    tables = TABLES | {"dogfight": TABLES["dogfight"] | {"chase": chase}}
    patch = {"tables": tables, "counters": {"formations": {"test": formation}, "units": units}}
    usual = {"striker": STRIKER, "inbound": 2, "flak": 2, "targets": TARGETS}
    setup = {
        "game": "strike",
        "title": "Test",
        "last_turn": 20,
        "terms": usual | {"elements": [*map(_element, elements.split())]} | terms,
        "errata": [{"id": "test", "title": "Test", **patch}],
    }
    path = Path("test.toml")
    components = scenarios.components_for(path, msgspec.convert(setup, Setup))
    data = scenarios.playable(path, components, {"zones": zones, "open-hands": open_hands})
    return Game(GAMES["strike"].rules, data, seed)


def small_game(elements="escort level cap", striker="", defender="", fate=None, **terms):
    """A game at its first decision, with these option cards among those dealt.

    Every fate card is a 1, which misses, but for those given in `fate` by purpose.
    """
    game = begin(elements, **terms)
    for side, cards in ((STRIKER, striker), (DEFENDER, defender)):
        game.context.state.options[side] = [*cards.split(), *SPARE[side]][:5]
    fair = game.context.roll
    given = {"flak": [1], "gunners": [1], "bombs": [1]} | (fate or {})
    faces = {purpose: cycle(each) for purpose, each in given.items()}

    def roll(side, purpose, subject, count=1, sides=6, need=0):
        honest = fair(side, purpose, subject, count, sides, need)
        if purpose not in faces:
            return honest
        return Roll(side, purpose, tuple(next(faces[purpose]) for _ in range(count)), need)

    game.context.roll = roll
    return game


def in_first_round(elements="escort level cap", **setup):
    """The same, at the first decision of round 1."""
    return play(small_game(elements, **setup), "end", "end")


def set_hand(game, id, cards):
    """Changes an element's hand for these cards from its pack."""
    table = game.context
    deck, held = table.state.packs[table.side(id)].deck, element(game, id)
    deck += held.hand
    held.hand = cards.split()
    for card in held.hand:
        deck.remove(card)
    game.restore(game.saved_game())
    return game


def play(game, *actions):
    for action in actions:
        game.apply(action)
        assert not game.faults()
    return game


def until(game, round, side=None, kind="fly"):
    """Passes until a side is to fly in a round, or the game is over."""
    while game.decision and not (
        game.context.state.turn >= round and asked(game) == (kind, side or game.active)
    ):
        play(game, "end")
    return game


def finish(game):
    return until(game, 99)


def refused(game, action):
    """The rule that forbids it."""
    assert action not in map(str, game.actions())
    with pytest.raises(IllegalAction) as refusal:
        game.apply(action)
    return refusal.value.rule


def asked(game):
    return game.decision.kind, game.active


def element(game, id):
    return game.context.state.elements[id]


def detail(game, side=STRIKER):
    return game.view(side).detail


def pursuits(game):
    return {
        by: (set_hand.quarry, set_hand.position) for by, set_hand in detail(game).pursuits.items()
    }


def face_up(game):
    return " ".join(card.card for card in detail(game).shown if not card.cancelled)


def fate_cards_turned(game, purpose, round=None):
    """Each turning of fate cards, as the element, the number of cards and the need."""
    return [
        (event.units[0], len(roll.faces), roll.need)
        for event in game.context.log
        for roll in event.rolls
        if roll.purpose == purpose and round in (None, event.turn)
    ]
