"""How much work the island is, for a player who moves and attacks with whole stacks."""

import math
from collections import Counter
from functools import partial

import pytest

from straits.ai.kinds import COMPUTER, create_player
from straits.ai.player import ask
from straits.control.screen import Counters
from straits.rules.engine.actions import EndPhase
from tests.ui.mouse import Mouse

pytestmark = pytest.mark.usefixtures("bare_tiles")


class Attacker:
    """Plays Japan with the mouse, from what the screen shows.

    Each stack closes with a weak enemy near the city, and makes any attack of 2-1 or better.
    Below 4-1 it adds an air unit.
    """

    def __init__(self, window):
        self.mouse, self.controller = Mouse(window), window.controller
        self.board, self.tried = self.controller.board, set()
        self.city = next(m.hex for m in self.mouse.screen.view.markers if m.worth)

    def act(self):
        screen = self.mouse.screen
        lit = {each.hex: each.label for each in screen.highlights}
        match screen.view.decision:
            case "movement":
                self.move()
            case "combat":
                self.attack(lit)
            case "advance":
                self.mouse.click(*lit)
            case "losses" | "retreat":
                self.mouse.choose(min(screen.spread))
            case _ if primary := [each.label for each in screen.buttons if each.primary]:
                self.mouse.press(primary[0])
            case _:
                self.mouse.click(self.nearest(lit))

    def nearest(self, hexes):
        return min(sorted(hexes), key=self.way)

    def way(self, hex):
        return math.dist(self.board.centre(hex), self.board.centre(self.city))

    def stacks(self, units):
        view = self.mouse.screen.view
        return {u.hex for u in view.units if u.id in units and u.kind != "air" and u.hex}

    def move(self):
        for start in sorted(self.stacks(self.mouse.screen.to_act) - self.tried, key=self.way):
            self.tried.add(start)
            # A drag shows where it can go as it begins, and this looks ahead to the same hexes.
            self.controller.click(start)
            reach = [each.hex for each in self.mouse.screen.highlights if each.style == "reach"]
            self.controller.cancel()
            if (end := max([start, *reach], key=partial(self.worth, start))) != start:
                self.tried.add(end)
                self.mouse.drag(start, end)
                return
        self.end()

    def worth(self, start, hex):
        """Prefers the city, and then a hex near it that is beside a weak enemy."""
        attack, defence, around = Counter(), Counter(), self.board.neighbours
        for unit in self.mouse.screen.view.units:
            if unit.hex and unit.kind != "air" and unit.side == "japan":
                attack[unit.hex] += unit.strength[0]
            elif unit.hex and unit.kind != "air":
                defence[unit.hex] += unit.strength[1]
        odds = (
            sum(attack[each] for each in {start, *around[enemy]}) / max(1, defence[enemy])
            for enemy in around[hex]
            if enemy in defence
        )
        return hex == self.city, 25 * min(max(odds, default=0), 5) - self.way(hex)

    def attack(self, lit):
        good = [hex for hex, odds in lit.items() if odds[0] in "23456" and odds[:3] != "3-2"]
        if not good:
            self.end()
            return
        target = self.nearest(good)
        if lit[target][0] in "23" and self.add_aircraft(target):
            return
        beside = self.stacks(self.mouse.screen.ready) & set(self.board.neighbours[target])
        self.mouse.drag(self.nearest(beside), target)

    def add_aircraft(self, target):
        """Attacks with the help of one air unit from the card, if there is any left."""
        self.controller.click(target)
        rows = [block for block in self.mouse.screen.card if isinstance(block, Counters)]
        self.controller.cancel()
        if len(rows) > 1:
            self.mouse.click(target)
            self.mouse.pick(rows[1].units[0].id)
            self.mouse.press("Attack and advance")
        return len(rows) > 1

    def end(self):
        self.tried.clear()
        self.mouse.press(
            next(b.label for b in self.mouse.screen.buttons if b.command == EndPhase())
        )


def island_as_japan(window, seed):
    """Plays against the computer's choices. Returns the clicks and drags, and the game."""
    window.new_game("singapore/island", {}, seed)
    japan, game = Attacker(window), window.controller._game
    enemy = create_player(COMPUTER, game, "commonwealth")
    while game.active:
        if game.active == "japan":
            japan.act()
            assert japan.mouse.clicks < 300
        else:
            advice = ask(enemy, game)
            with window.controller._input():
                window.controller._apply(advice.action)
    return japan.mouse.clicks, game


def test_the_island_as_japan_takes_at_most_75_clicks_and_drags(window):
    clicks, game = island_as_japan(window, 102)
    attacks = [e for e in game.view("japan").log if e.kind == "combat" and e.side == "japan"]
    assert len(attacks) >= 6
    assert clicks <= 75
