"""Asks for the Allied carriers' strikes."""

from functools import cached_property

from msgspec.structs import replace

from straits.control.commands import Command
from straits.control.modes.mode import BACK, GameForSide, Mode
from straits.control.naval.orders import PlanStrike, SetAim, on_the_map, unstruck
from straits.control.naval.recap import recap
from straits.control.screen import Button, Buttons, Highlight, Screen, Text
from straits.games.leyte.control.wording import (
    SHIP_AIMS,
    chance_of_a_hit,
    chance_of_loss,
    flight_arrows,
    forecast,
)
from straits.games.leyte.rules import air
from straits.games.leyte.rules.actions import LaunchStrike
from straits.games.leyte.rules.attack_table import ShotOutcomes
from straits.games.leyte.rules.state import AIRFIELD
from straits.rules.engine.actions import Action, EndPhase, toggled
from straits.rules.engine.words import listed


class LaunchStrikesMode(Mode):
    """Chooses each strike's target, aim and aircraft, and shows its chances."""

    def __init__(self, game: GameForSide) -> None:
        super().__init__(game)
        self.offers: dict[str, list[LaunchStrike]] = {}
        """The strikes on offer, by hex. The first has every unit that can reach the hex."""
        for offer in game.offered(LaunchStrike):
            self.offers.setdefault(offer.hex, []).append(offer)
        self.strike: LaunchStrike | None = None

    def click(self, hex: str, unit: str, add: bool) -> None:
        self.strike = self._usual.get(hex)

    @cached_property
    def _usual(self) -> dict[str, LaunchStrike]:
        """Gives by hex the strike to begin from: at the first aim that any aircraft should risk."""
        usual = {}
        for hex, offers in self.offers.items():
            aims = dict.fromkeys(offer.aim for offer in offers)
            strikes = [self._prudent(replace(offers[0], aim=aim)) for aim in aims]
            usual[hex] = next((strike for strike in strikes if strike.units), strikes[0])
        return usual

    def pick(self, unit: str) -> None:
        if self.strike:
            strike = replace(self.strike, units=toggled(self.strike.units, unit))
            self._shots(strike)
            self.strike = strike

    def _shots(self, strike: LaunchStrike) -> list[ShotOutcomes]:
        return self.game.preview(strike, list) if strike.units else []

    def _prudent(self, strike: LaunchStrike) -> LaunchStrike:
        """Holds back the aircraft that are likelier to be lost than to hit."""
        shots = (s for s in self._shots(strike) if chance_of_a_hit(s) >= chance_of_loss(s))
        return replace(strike, units=tuple(shot.attacker for shot in shots))

    def press(self, command: Command) -> None:
        match command:
            case PlanStrike(hex):
                self.click(hex, "", False)
            case SetAim(aim) if self.strike:
                self.strike = self._prudent(replace(self.offers[self.strike.hex][0], aim=aim))
            case _:
                super().press(command)

    def cancel(self) -> None:
        self.strike = None

    def _sorties_run_out(self) -> bool:
        return any(unit.sorties_left for unit in self.game.view.detail.air)

    def left_undone(self, action: Action) -> list[str]:
        # A sortie that is kept from an airfield is not wasted, if sorties can run out.
        spared = AIRFIELD if self._sorties_run_out() else ""
        worth_it = (hex for hex, each in self._usual.items() if each.units and each.aim != spared)
        return unstruck(self.game, worth_it) if action == EndPhase() else []

    def next_unit(self, near: str) -> str:
        hex = self.game.next_nearest({hex: hex for hex in self.offers}, near)
        self.click(hex, "", False)
        return hex

    def fill_screen(self, screen: Screen) -> None:
        if self.strike:
            self._plan(screen, self.strike)
            return
        game = self.game
        screen.hint = "Click a marked hex to plan a strike. All strikes fly together."
        label = "Fly the strikes" if game.view.detail.raids else "Launch nothing"
        screen.buttons = [Button(EndPhase(), label, primary=True)]
        screen.point_out(self.offers, "target")
        able = (id for strike in self._usual.values() for id in strike.units)
        screen.to_act = frozenset(on_the_map(game, id).id for id in able)
        buttons = tuple(Button(PlanStrike(hex), self._target(hex)) for hex in self.offers)
        screen.card = [Text("Targets", "heading", air.RULE), Buttons(buttons), *recap(game.view)]

    def _target(self, hex: str) -> str:
        if self.offers[hex][0].aim != AIRFIELD:
            return f"Ships at {self.game.board.name(hex)}"
        field = next(place for place in self.game.board.places(hex) if "airfield" in place.has)
        return f"Airfield at {field.name} ({hex})"

    def _plan(self, screen: Screen, strike: LaunchStrike) -> None:
        game, offers = self.game, self.offers[strike.hex]
        where = game.board.name(strike.hex)
        screen.prompt = f"Strike the {SHIP_AIMS.get(strike.aim, strike.aim)} at {where}?"
        screen.hint = "Click aircraft to send or keep them."
        launch = Button(strike, "Launch the strike", primary=True)
        # With no aircraft chosen, Enter goes back.
        idle = [replace(BACK, primary=True), replace(launch, primary=False, enabled=False)]
        screen.buttons = [BACK, launch] if strike.units else idle
        screen.highlights = [Highlight(strike.hex, "target")]
        screen.arrows = flight_arrows(game, strike)
        screen.focus = (strike.hex, *game.unit_hexes(strike.units))
        aims = tuple(
            Button(SetAim(aim), SHIP_AIMS.get(aim, aim).capitalize(), checked=aim == strike.aim)
            for aim in dict.fromkeys(offer.aim for offer in offers)
        )
        screen.card = [
            Text(f"Strike on {where}", "heading", air.RULE),
            *([Buttons(aims)] if len(aims) > 1 else []),
            game.counters(offers[0].units, strike.units),
        ]
        if strike.aim == AIRFIELD and strike.hex in game.view.detail.alerted:
            screen.card.append(Text("It is on alert, and better defended.", "quiet", air.AIRFIELDS))
        if self._sorties_run_out():
            screen.card.append(Text("Each unit sent spends a sortie.", "quiet", air.SORTIES))
        everything = replace(offers[0], aim=strike.aim)
        going = (*self._prudent(everything).units, *strike.units)
        if held := [game.units[id].face.label for id in everything.units if id not in going]:
            text = f"Held back, as likelier to be lost than to hit: {listed(held)}."
            screen.card.append(Text(text, "quiet"))
        if not strike.units:
            screen.card.append(Text("If all were sent", "caption"))
        screen.card += forecast(game, self._shots(strike) or self._shots(everything))
