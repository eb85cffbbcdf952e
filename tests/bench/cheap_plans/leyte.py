"""Cheap plans for Leyte Gulf. In battle each fights on and fires at will, unless it says not."""

from functools import partial

from straits.ai.player import Advice, PlanningPlayer
from straits.games.leyte.ai.plans import JapanesePlan
from straits.games.leyte.ai.player import LeyteScript
from straits.games.leyte.rules.actions import FightOn, FireAll, LaunchStrike, LetEnemyGo, Withdraw
from straits.games.leyte.rules.state import AIRFIELD, TRANSPORT
from straits.rules.engine.actions import EndPhase
from straits.rules.naval.orders import SetCourse
from straits.rules.naval.sea_routes import sea_routes_of

LEYTE, OFF_SAMAR, SURIGAO, ORMOC, BRUNEI = "0808", "0807", "0709", "0708", "0210"


class DoNothing(PlanningPlayer):
    """Only ends its orders. Its subclasses say where each force sails, and what is struck."""

    in_battle = FightOn()

    def __init__(self, data, side, seed):
        super().__init__()
        self.data, self.distances = data, sea_routes_of(data.board).distances

    def goal(self, force, view):
        return None

    def strikes(self, strike):
        return False

    def plan(self, game):
        answers = {"fire": FireAll(), "stand": self.in_battle, "pursue": LetEnemyGo()}
        if game.decision_kind in answers:
            yield Advice(answers[game.decision_kind])
        elif game.decision_kind == "launch":
            offers = (each for each in game.actions if isinstance(each, LaunchStrike))
            yield Advice(next(filter(self.strikes, offers), EndPhase()))
        else:
            for force in game.view.detail.forces:
                if goal := self.goal(force, game.view):
                    yield Advice(SetCourse(force.id, () if goal == force.hex else (goal,)))
            yield Advice(EndPhase())

    def landing(self, view):
        transports = (f.hex for f in view.detail.enemy_forces if f.has(TRANSPORT))
        return view.detail.landing or next(transports, LEYTE)


class JapanHides(DoNothing):
    """Keeps every ship in the far west, and leaves the fighting to aircraft and submarines."""

    def goal(self, force, view):
        return self.landing(view) if force.submarine else "0104"


class JapanRushes(DoNothing):
    """Sails everything straight for the transports."""

    def goal(self, force, view):
        return self.landing(view)


class JapanTouchesAndGoes(DoNothing):
    """Brings the battleships beside the transports and home again, and parks the carriers."""

    in_battle = Withdraw()

    def goal(self, force, view):
        landing, detail = self.landing(view), view.detail
        if force.submarine:
            return landing
        if force.has("CV", "CVL"):
            return max(detail.decoy.hexes, key=self.distances(landing).get, default=None)
        if any(ship.id == "aoba" for ship in force.ships):
            return ORMOC
        if any(ship.type == "BB" and ship.id not in detail.broke_through for ship in force.ships):
            return min(detail.breakthrough.hexes, key=self.distances(force.hex).get, default=None)
        return BRUNEI


class JapanWaitsForTheLastDay(JapanTouchesAndGoes):
    """Stays where it is for the first two days, and then touches and goes."""

    def goal(self, force, view):
        return super().goal(force, view) if view.turn > 4 or force.submarine else None


class AlliesHide(DoNothing):
    """Keeps every ship with the transports in the Gulf, and strikes whatever comes in range."""

    def goal(self, force, view):
        return None if force.submarine else LEYTE

    def strikes(self, strike):
        return strike.aim != AIRFIELD


class AlliesRush(AlliesHide):
    """Sends every warship at the nearest marker."""

    def goal(self, force, view):
        far = self.distances(force.hex)
        markers = view.detail.markers.values()
        return LEYTE if force.has(TRANSPORT) else min(markers, key=far.get, default=None)


class AlliesBombAirfields(AlliesHide):
    """Parks the carriers beside the airfields off Samar, and bombs them whenever it can."""

    def goal(self, force, view):
        return OFF_SAMAR if force.has("CV") else super().goal(force, view)

    def strikes(self, strike):
        return True


class AlliesHoldTheStraits(AlliesHide):
    """Parks battleships in each strait, and the carriers where Japan's would come to score."""

    def goal(self, force, view):
        posts = {"a:oldendorf": SURIGAO, "a:lee": OFF_SAMAR, "a:halsey": "0805"}
        return posts.get(force.id) or super().goal(force, view)


class AlliesChaseNorth(AlliesHide):
    """Sends the fast carriers and battleships after the northernmost marker."""

    def goal(self, force, view):
        if force.id not in ("a:halsey", "a:lee"):
            return super().goal(force, view)
        return min(view.detail.markers.values(), key=lambda hex: hex[2:], default=None)


CHEAP_PLANS = {
    "japan": {
        "do-nothing": DoNothing,
        "hide": JapanHides,
        "rush": JapanRushes,
        # The computer's own script, but for a battle fleet that never sails.
        "decoy-only": partial(LeyteScript, plan=JapanesePlan(turn=99)),
        "touch-and-go": JapanTouchesAndGoes,
        "last-day": JapanWaitsForTheLastDay,
    },
    "allies": {
        "do-nothing": DoNothing,
        "hide": AlliesHide,
        "rush": AlliesRush,
        "bomb-airfields": AlliesBombAirfields,
        "hold-the-straits": AlliesHoldTheStraits,
        "chase-north": AlliesChaseNorth,
    },
}
