"""Builds the battle board that both players watch, and asks a surface battle's questions on it."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from straits.control.modes.mode import GameForSide, Mode
from straits.control.modes.waiting import BattleSummaryMode
from straits.control.screen import Arrow, Button, CardBlock, GamePanel, Screen, Text, event_block
from straits.games.leyte.control.wording import chance_of_a_hit, chances
from straits.games.leyte.rules import battle, counters, events, gunnery
from straits.games.leyte.rules.actions import (
    FightOn,
    FireAll,
    LetEnemyGo,
    Pursue,
    ScreenShip,
    Shoot,
    Withdraw,
)
from straits.games.leyte.rules.attack_table import ShotOutcomes
from straits.games.leyte.rules.state import SurfaceBattle
from straits.games.leyte.rules.views import LeyteDetail
from straits.hexmap import Board
from straits.rules.engine.events import Event
from straits.rules.engine.views import SideInfo, UnitView, View
from straits.rules.engine.words import counted
from straits.rules.naval.sides import ADJECTIVE

CombatantRole = Literal["", "firer", "target", "aimed", "choice", "spent", "sunk"]
Roles = dict[str, tuple[CombatantRole, str]]
"""By ship, its part in the question and the words beneath it."""


class BattleBoardShip(Struct, frozen=True):
    """Describes a ship on the battle board. Clicking it calls the controller's `pick`."""

    unit: UnitView
    status: str = ""
    """A word or two beneath it, such as "fired" or a chance."""
    role: CombatantRole = ""
    hits: str = ""
    """Results that have struck it and have still to take effect, or those of the last round."""


class BattleBoardSide(Struct, frozen=True):
    """Holds one side's half of the battle board: its line and its screened ships."""

    side: SideInfo
    note: str
    line: tuple[BattleBoardShip, ...]
    screened: tuple[BattleBoardShip, ...]


class BattleBoard(GamePanel, frozen=True):
    """Describes a surface battle as two lines that face each other."""

    title: str
    facts: str
    fleets: tuple[BattleBoardSide, BattleBoardSide]


def add_battle(board: Board, screen: Screen) -> None:
    view = screen.view
    detail: LeyteDetail | None = view.detail
    if detail is None or view.result:
        return
    if detail.battle:
        screen.panel = screen.panel or battle_board(board, view, {})
        screen.point_out([detail.battle.hex], "target")
    homes = {air.id: air.hex for air in detail.air}
    legs = ((homes.get(raid.unit, raid.hex), raid.hex) for raid in detail.raids)
    screen.arrows += [Arrow(leg, "air") for leg in dict.fromkeys(legs) if leg[0] != leg[1]]


def battle_board(board: Board, view: View, roles: Roles) -> BattleBoard:
    battle: SurfaceBattle = view.detail.battle
    facts = ["The pursuit" if battle.pursuit else f"Round {battle.round}"]
    if battle.surprise:
        facts.append(f"{ADJECTIVE[battle.surprise]} surprise: the sides fire in turn")
    else:
        facts.append("Fire is simultaneous: hits count when the round ends")
    far, near = (_fleet(view, battle, side, roles) for side in view.sides)
    time = "Night" if view.detail.night else "Day"
    return BattleBoard(f"{time} battle at {board.name(battle.hex)}", " · ".join(facts), (far, near))


def _fleet(view: View, battle: SurfaceBattle, side: SideInfo, roles: Roles) -> BattleBoardSide:
    units = {unit.id: unit for unit in view.units}

    def combatant(id: str) -> BattleBoardShip:
        unit, hits = units[id], [result for ship, result in battle.hits if ship == id]
        pending = " ".join(hits) if len(hits) < 3 else f"{len(hits)} hits"
        if not unit.hex:
            return BattleBoardShip(unit, "sunk", "sunk", pending)
        role, status = roles.get(id, ("spent", "fired") if id in battle.fired else ("", ""))
        return BattleBoardShip(unit, status, role, pending)

    ships = battle.ships[side.id]
    # When the line is gone, there is no screen.
    holds = any(units[id].hex for id in ships if id not in battle.screened)
    behind = [id for id in ships if holds and id in battle.screened]
    notes = ["with surprise"] * (battle.surprise == side.id)
    notes += ["withdrawing"] * (side.id in battle.fleeing)
    line = tuple(combatant(id) for id in ships if id not in behind)
    return BattleBoardSide(side, ", ".join(notes), line, tuple(map(combatant, behind)))


def _latest_round(game: GameForSide) -> list[CardBlock]:
    """Tells the round so far, newest first, or the last round if nobody has fired in this one."""
    blocks: list[CardBlock] = []
    fired = False
    for event in reversed(game.view.log):
        if event.kind == "battle" or (fired and event.rule == battle.RULE):
            break
        if event.rule != battle.RULE:
            blocks.append(event_block(event))
            fired |= bool(event.rolls)
    return [Text("Latest first", "caption"), *blocks] if blocks else []


class FormLineMode(Mode):
    """Asks which ships to screen before a round, and whether to fight or withdraw."""

    def pick(self, unit: str) -> None:
        self.game.apply(ScreenShip(unit))

    def fill_screen(self, screen: Screen) -> None:
        game, screened = self.game, self.game.view.detail.battle.screened
        roles: Roles = {
            action.ship: ("choice", "to the line" if action.ship in screened else "screen")
            for action in game.offered(ScreenShip)
        }
        screen.panel = battle_board(game.board, game.view, roles)
        screen.hint = "Click a ship to screen her, or to bring her into the line." if roles else ""
        screen.buttons = [
            Button(Withdraw(), "Withdraw", "Turn away after this round's fire."),
            Button(FightOn(), "Fight", primary=True),
        ]
        note = (
            "Screened ships neither fire nor are fired at, but from the second round "
            "the enemy can reach carriers and transports."
        )
        heading = Text("Form the line", "heading", gunnery.SCREENING)
        screen.card = [heading, Text(note, "quiet"), *_latest_round(game)]


class FireMode(Mode):
    """Asks which enemy a ship fires at, and shows the chances."""

    def __init__(self, game: GameForSide) -> None:
        super().__init__(game)
        self.shots = {each.target: game.preview(each, ShotOutcomes) for each in game.offered(Shoot)}
        self.shot = game.preview(FireAll(), ShotOutcomes)

    def pick(self, unit: str) -> None:
        self.shot = self.game.preview(Shoot(unit), ShotOutcomes)

    def _is_doomed(self, ship: str) -> bool:
        """Says whether the hits of this round will sink a ship already."""
        steps = self.game.view.detail.battle_steps[ship]
        return not gunnery.steps_after(steps, gunnery.hits_on(self.game.view.detail.battle, ship))

    def fill_screen(self, screen: Screen) -> None:
        game, shot = self.game, self.shot
        roles: Roles = {
            id: ("aimed" if id == shot.target else "target", f"{chance_of_a_hit(each):.0%}")
            for id, each in self.shots.items()
        }
        for id in (id for id in self.shots if self._is_doomed(id)):
            roles[id] = roles[id][0], "doomed"
        roles[shot.attacker] = "firer", "firing"
        screen.panel = battle_board(game.board, game.view, roles)
        screen.hint = "Click a target to see the chance of each result. Her best is chosen."
        tip = "Each of your ships that has still to fire in this round takes her best shot."
        screen.buttons = [
            Button(FireAll(), "All fire at will", tip),
            Button(Shoot(shot.target), "Fire", primary=True),
        ]
        firer, target = game.units[shot.attacker], game.units[shot.target]
        screen.card = [
            Text(f"{firer.name} at {target.name}", "heading", gunnery.RULE),
            *chances(shot),
            *_latest_round(game),
        ]


class PursueMode(Mode):
    """Asks whether to pursue an enemy who is withdrawing."""

    def fill_screen(self, screen: Screen) -> None:
        screen.hint = "A pursuit is one more round, between those ships alone."
        screen.buttons = [
            Button(LetEnemyGo(), "Let them go"),
            Button(Pursue(), "Pursue", primary=True),
        ]
        screen.card = [
            Text("They turn away", "heading", battle.WITHDRAWAL),
            *_latest_round(self.game),
        ]


class LastRoundMode(BattleSummaryMode):
    """Keeps the battle board up after a battle, with the last round's hits and losses on it."""

    def __init__(self, game: GameForSide, before: View) -> None:
        super().__init__(game, before)
        self._before = before

    @staticmethod
    def follows(before: View, after: View) -> bool:
        """Says whether a battle has ended with a round that was not seen. Another may follow."""
        if before.detail.battle is None or before.decision == "pursue":
            return False
        return _battles_ended(after) > _battles_ended(before)

    def fill_screen(self, screen: Screen) -> None:
        super().fill_screen(screen)
        screen.hint = "The board shows how the battle ended."
        screen.panel = self._board()
        screen.point_out([self._before.detail.battle.hex], "target")

    def _board(self) -> BattleBoard:
        """Brings the last board up to date from the log, since the ships are out of sight again."""
        fought: SurfaceBattle = self._before.detail.battle
        units = {unit.id: unit for unit in self._before.units}
        roles: Roles = {}
        hits = []
        for event in _last_round(self.game.view.log, _battles_ended(self._before)):
            if event.type == events.SHOT.id and event["result"] != "-":
                hits.append((event["target"], event["result"]))
            elif event.type == events.SHIP_SUNK.id:
                units[event.units[0]] = replace(units[event.units[0]], hex=None)
            elif event.type == events.SHIP_DAMAGED.id:
                ship = units[event.units[0]]
                units[ship.id] = replace(ship, face=counters.damaged_face(ship.face))
                roles[ship.id] = "", "damaged"
        detail = replace(self._before.detail, battle=replace(fought, hits=hits, fired=[]))
        ended = replace(self._before, units=tuple(units.values()), detail=detail)
        board = battle_board(self.game.board, ended, roles)
        return replace(board, facts=f"The battle is over, after {counted(fought.round, 'round')}")


def _battles_ended(view: View) -> int:
    return sum(event.type == events.BATTLE_OVER.id for event in view.log)


def _last_round(log: Sequence[Event], number: int) -> Sequence[Event]:
    """Returns the events of a battle's last round. Battles are counted from 0."""
    end = [n for n, event in enumerate(log) if event.type == events.BATTLE_OVER.id][number]
    headings = events.ROUND.id, events.PURSUIT.id
    return log[max((n for n in range(end) if log[n].type in headings), default=end) : end]
