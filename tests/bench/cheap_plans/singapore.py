"""Cheap plans for Singapore. Each answers as the script does wherever its trick says nothing."""

from functools import partial

from straits.ai.land.distances import costs_from
from straits.ai.player import SCRIPT, Advice, PlanningPlayer
from straits.games.singapore.ai.air import rebase
from straits.games.singapore.ai.context import SingaporeAiContext
from straits.games.singapore.ai.distances import FAR
from straits.games.singapore.ai.player import PLAYERS
from straits.games.singapore.rules import engineering
from straits.games.singapore.rules.actions import DigIn
from straits.games.singapore.rules.combat import SingaporeCombat
from straits.rules.engine.actions import EndPhase
from straits.rules.land import air, combat
from straits.rules.land.actions import AttackHex
from straits.rules.land.context import DeclaredAttack
from straits.rules.land.odds import odds

END = Advice(EndPhase())


class Trick(PlanningPlayer):
    """Moves by `move`, and attacks with all that it has wherever the odds are `least_odds`."""

    def __init__(self, move, least_odds, data, side, seed):
        super().__init__()
        self.move, self.least_odds = move, least_odds
        self.ai, self.script = (
            SingaporeAiContext(data, side, seed),
            PLAYERS[SCRIPT](data, side, seed),
        )

    def plan(self, game):
        self.ai.update(game.state)
        if game.decision_kind == "movement":
            yield from self.move(self.ai)
            yield from rebase(self.ai)
            yield END
        elif game.decision_kind == "combat":
            yield self.attack()
        elif game.decision_kind == "advance" and game.side == "japan":
            yield Advice(game.actions[0])
        else:
            yield self.script.choose(game)

    def attack(self):
        ai, ctx = self.ai, self.ai.ctx
        for hex in sorted(SingaporeCombat(ai.side).targets(ctx), key=ai.depth.get):
            troops = combat.attackers(ctx, ai.side, hex)
            aircraft = air.in_range(ctx, ai.side, hex)[: ctx.air_support]
            chances = odds(
                ctx, DeclaredAttack(ai.side, hex, troops, ai.strength(aircraft, "attack"))
            )
            good = self.least_odds and chances.attack >= self.least_odds * chances.defence
            if good or ctx.landing_at(ai.side, hex):
                return Advice(AttackHex(hex, (*troops, *aircraft)))
        return END


def move_each(ai, penalty):
    """Sends each unit to the hex in its reach that has the least penalty."""
    planner = ai.move_planner()
    for unit in sorted(planner.free, key=lambda unit: penalty(ai.ctx.hex(unit))):
        open = [hex for hex in planner.reach(unit) if planner.can_go(unit, hex)]
        planner.send(unit, min(open, key=penalty, default=ai.ctx.hex(unit)), "")
    return planner.moves()


def stay(ai):
    return ()


def to_singapore(ai):
    return move_each(ai, ai.depth.get)


def away_from_singapore(ai):
    return move_each(ai, lambda hex: -ai.depth[hex])


def at_the_enemy(ai):
    enemies = costs_from(ai.map.steps, dict.fromkeys(ai.ctx.occupied(ai.enemy), 0))
    return move_each(ai, lambda hex: enemies.get(hex, FAR))


def dig(ai):
    for unit in ai.ctx.units(ai.side, "map"):
        if not engineering.dig_refusal(ai.ctx, unit):
            engineering.dig(ai.ctx, unit)
            yield Advice(DigIn(unit))


def along_the_roads(ai):
    """Makes for Singapore, but on the mainland never ends a move off the road."""
    roads = ai.ctx.board.route_exits
    return move_each(
        ai, lambda h: ai.depth[h] + FAR * (h not in ai.map.inset and not roads("road", h))
    )


def by_the_reservoirs(ai):
    goal = ai.ctx.terms.reservoirs
    taken = ai.ctx.state.control[goal] == ai.side
    return move_each(ai, (ai.depth if taken else ai.map.to(goal)).get)


def on_the_places(ai):
    """Fills the city and the scoring places that it still holds, each unit the nearest."""
    held = [hex for hex in (ai.singapore, *ai.places) if ai.ctx.state.control[hex] == ai.side]
    away = costs_from(ai.map.steps, dict.fromkeys(held, 0))
    return move_each(ai, lambda hex: away.get(hex, FAR))


# The last two of Japan's and the last of the Commonwealth's were written after the tuning.
CHEAP_PLANS = {
    "japan": {
        "do-nothing": partial(Trick, stay, None),
        "hide": partial(Trick, away_from_singapore, None),
        "rush": partial(Trick, to_singapore, 2),
        "safe-attacks": partial(Trick, at_the_enemy, 5),
        "roads": partial(Trick, along_the_roads, 2),
        "reservoirs": partial(Trick, by_the_reservoirs, 1.5),
    },
    "commonwealth": {
        "do-nothing": partial(Trick, stay, None),
        "hide": partial(Trick, to_singapore, None),
        "rush": partial(Trick, at_the_enemy, 1),
        "dig": partial(Trick, dig, 3),
        "places": partial(Trick, on_the_places, 2),
    },
}
