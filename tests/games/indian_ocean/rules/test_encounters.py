"""Random fleets seldom meet on a whole ocean, so these games start them close together."""

import random
from pathlib import Path

import msgspec

from straits.files import scenarios
from straits.registry import GAMES
from straits.rules.engine.components import Placement
from straits.rules.engine.engine import Engine
from tests.playing import check_invariants

EVERY_DIE = {
    *("search", "periscope", "contact", "guise", "shadow", "evade", "guns", "torpedoes"),
    *("approach", "torpedo", "depth-charge", "find", "dogfight", "flak", "bombs", "raiding"),
    *("weather", "deck-fire"),
}


def close_encounter(seed):
    chance = random.Random(seed)
    path, setup = scenarios.find_setup("indian-ocean/easter-sunday")
    near = ["1520", "1620", "1521", "1621"]
    hexes = {}
    units = {
        id: Placement(hexes.setdefault(p.force or id, chance.choice(near)), force=p.force)
        if p.force or id.startswith("i-")
        else p
        for id, p in setup.units.items()
    }
    stances = {"meeting": ["evade", "engage"], "shadow": ["yes"], "report": ["chance"]}
    orders = {
        p.force: {order: chance.choice(values) for order, values in stances.items()}
        for p in setup.units.values()
        if p.force
    }
    terms = setup.terms | {"orders": orders, "courses": {}}
    setup = msgspec.structs.replace(setup, units=units, terms=terms, last_turn=5)
    data = scenarios.playable(
        path, scenarios.components_for(Path(), setup), {"submarine-raiding": False}
    )
    return Engine(GAMES["indian-ocean"].rules, data, seed)


def test_close_encounters_meet_every_order_and_every_kind_of_combat():
    rolled, given = set(), set()
    for seed in range(10):
        game, chance = close_encounter(seed), random.Random(seed)
        while game.active:
            verb = chance.choice(sorted({action.verb for action in game.actions()}))
            actions = [action for action in game.actions() if action.verb == verb]
            forces = [action for action in actions if ":" in str(action)]
            game.apply(chance.choice(chance.choice([actions, forces or actions])))
            given.add(verb)
            check_invariants(game)
        rolled |= {roll.purpose for event in game.view("japan").log for roll in event.rolls}
    assert rolled - {"air-shadow", "intercept", "base-defence"} == EVERY_DIE
    assert given >= {action.verb for action in game.rules.actions} - {"deploy", "rejoin"}
