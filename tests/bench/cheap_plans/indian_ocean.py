"""Cheap plans for the Indian Ocean: a course for each force, and a fixed habit of striking."""

from functools import partial
from random import Random

from straits.ai.player import Advice
from straits.games.indian_ocean.rules.actions import ChooseObjective, LaunchStrike
from straits.rules.engine.actions import EndPhase
from straits.rules.naval.orders import SetCourse, SetStandingOrder

COLOMBO, TRINCOMALEE = "1518", "1616"


class FixedPlan:
    """Sends each surface force where `goal(force, view)` says, and flies the strikes on `aims`."""

    def __init__(self, data, side, seed, objective, goal=lambda *_: None, aims=(), speed="full"):
        self.objective, self.goal, self.aims, self.speed = objective, goal, aims, speed
        self.random = Random(seed)

    def choose(self, game):
        if game.decision_kind == "objective":
            return Advice(ChooseObjective(self.objective))
        if game.decision_kind == "station":
            return Advice(self.random.choice(game.actions))
        return Advice(next(self.orders(game), EndPhase()))

    def orders(self, game):
        detail = game.view.detail
        sighted = {k.report.hex for k in detail.contacts if not k.age}
        for aim in self.aims:
            for strike in game.actions:
                if isinstance(strike, LaunchStrike) and strike.aim == aim:
                    base = detail.bases.get(strike.hex)
                    if strike.hex in sighted if aim == "ships" else base.worth or aim != "port":
                        yield strike
        for force in detail.forces:
            convoy = force.has("convoy")
            if force.submarine or convoy or not (hex := self.goal(force, game.view)):
                continue
            if force.course != (course := () if hex == force.hex else (hex,)):
                yield SetCourse(force.id, course)
            if force.orders["speed"] != self.speed:
                yield SetStandingOrder(force.id, "speed", self.speed)


def plan(objective, goal=lambda *_: None, *aims, **more):
    return partial(FixedPlan, objective=objective, goal=goal, aims=aims, **more)


def everything_to(hex):
    return lambda *_: hex


def carriers_to(hex, others=None):
    return lambda force, _: hex if force.has("CV") else others


def at_the_enemy(force, view):
    reports = [k.report for k in view.detail.contacts if "CV" in k.report.types]
    return max(reports, key=lambda k: (k.turn, k.total)).hex if reports else "1620"


def along_the_lanes(force, view):
    """Takes each force to the lane with most ships left, by the nearest of a few of its hexes."""
    stations = {"coromandel": "1709", "ceylon": "1718", "malabar": "1217", "australia": "1923"}
    return stations[max(stations, key=view.detail.shipping.get)]


def until_ceylon_is_bombed(force, view):
    raids = sum(len(view.detail.bases[hex].raided) for hex in (COLOMBO, TRINCOMALEE))
    return "1820" if raids < 2 else "3020"


def at_the_enemy_on_the_last_day(force, view):
    if not force.has("CV"):
        return "0517"
    return at_the_enemy(force, view) if view.turn >= view.track[-1].number - 2 else "0721"


def battleships_inshore(force, view):
    return "1419" if force.has("BB") and not force.has("CV") else "0517"


CHEAP_PLANS = {
    "japan": {
        "do-nothing": plan("ports"),
        "stay-away": plan("ports", everything_to("3030"), speed="cruise"),
        "rush": plan("ports", everything_to("1719"), "ships", "port"),
        "raid-shipping": plan("ports", along_the_lanes, speed="cruise"),
        "hit-and-run": plan("ports", until_ceylon_is_bombed, "port"),
    },
    "allies": {
        "do-nothing": plan("being"),
        "behind-the-maldives": plan("being", everything_to("0517"), speed="cruise"),
        "rush": plan("carrier", at_the_enemy, "ships"),
        "bomb-a-base": plan(
            "being", carriers_to("2914", "0517"), "port", "airfield", speed="cruise"
        ),
        "sit-inshore": plan("being", carriers_to("1217", "0517"), "ships"),
        "stand-off": plan("being", carriers_to("1020", "0517"), "ships"),
        "last-night": plan("carrier", at_the_enemy_on_the_last_day, "ships"),
        "battleships-inshore": plan("being", battleships_inshore, "ships"),
    },
}
