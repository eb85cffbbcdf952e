"""Asks for a side's secret first choices, and for each turn's orders, in the Indian Ocean."""

from collections.abc import Iterator

from straits.control.commands import Command, ScreenCommand
from straits.control.modes.mode import Mode
from straits.control.naval.orders import (
    PlanStrike,
    SeaOrdersMode,
    SelectionMode,
    needs_course,
    on_the_map,
    unstruck,
)
from straits.control.naval.recap import news_hexes, recap
from straits.control.screen import Area, Arrow, Button, Buttons, Screen, SliderSetting, Text
from straits.games.indian_ocean.control.forces import OceanBaseMode, OceanForceMode, SquadronMode
from straits.games.indian_ocean.control.map_marks import order_marks
from straits.games.indian_ocean.control.strikes import StrikePlannerMode
from straits.games.indian_ocean.rules.actions import (
    ChooseObjective,
    Deploy,
    LaunchStrike,
    LetClockRun,
    Recall,
)
from straits.games.indian_ocean.rules.tables import GuardZone
from straits.games.indian_ocean.rules.views import OceanDetail
from straits.rules.engine.actions import Action, EndPhase
from straits.rules.engine.words import counted
from straits.rules.naval.sides import ALLIES


class OceanOrdersMode(SeaOrdersMode[OceanDetail]):
    """Draws courses, searches and contacts, and chooses the submode for what is selected."""

    def submode_for(self, chosen: str | PlanStrike) -> SelectionMode[OceanDetail]:
        game = self.game
        if isinstance(chosen, PlanStrike):
            offered = any(strike.hex == chosen.hex for strike in game.offered(LaunchStrike))
            return StrikePlannerMode(game, chosen.hex) if offered else OceanOverviewMode(game)
        unit = game.units.get(chosen)
        if unit and unit.kind == "contact":
            return self.submode_for(PlanStrike(unit.hex or ""))
        if unit is None or not unit.hex or unit.side != game.view.side:
            return OceanOverviewMode(game)
        if unit.kind in ("force", "base"):
            return (OceanForceMode if unit.kind == "force" else OceanBaseMode)(game, unit.id)
        if any(squadron.id == unit.id for squadron in self.detail.squadrons):
            return SquadronMode(game, unit.id)
        return OceanForceMode(game, unit.within)

    def waiting_for_orders(self) -> Iterator[str]:
        game = self.game
        yield from (force.id for force in self.detail.forces if needs_course(force))
        striking = {raid.origin for raid in self.detail.raids}
        homes = (on_the_map(game, strike.units[0]) for strike in game.offered(LaunchStrike))
        yield from (home.id for home in homes if home.hex not in striking)

    def left_undone(self, action: Action) -> list[str]:
        targets = (strike.hex for strike in self.game.offered(LaunchStrike))
        return unstruck(self.game, targets) if isinstance(action, EndPhase | LetClockRun) else []

    def fill_screen(self, screen: Screen) -> None:
        detail = self.detail
        # An old contact could be almost anywhere, so it is shaded only when it is pointed at.
        old = (contact for contact in detail.contacts if contact.age)
        shaded = (k for k in old if k.age == 1 or k.report.hex == self.hovered)
        orders = order_marks(self.game.view)
        screen.areas = [
            Area(frozenset(detail.searched), "searched"),
            *orders.areas,
            *(Area(frozenset(k.could_be), "possible", k.report.name) for k in shaded),
        ]
        radar = (Arrow(track, "attack", "radar") for track in detail.radar)
        screen.arrows = [*orders.arrows, *radar]
        super().fill_screen(screen)


class ChooseClockTurn(ScreenCommand, frozen=True):
    """Sets the slider for letting the clock run. Turn 0 closes it."""

    turn: int


class OceanOverviewMode(SelectionMode[OceanDetail]):
    """Shows the news, the targets and the End orders button while nothing is selected."""

    until = 0
    """The turn on the clock's slider, while that is open."""

    def cancel(self) -> None:
        self.until = 0

    def press(self, command: Command) -> None:
        if isinstance(command, ChooseClockTurn):
            self.until = command.turn
        else:
            super().press(command)

    def fill_screen(self, screen: Screen) -> None:
        game, detail = self.game, self.detail
        strikes = game.offered(LaunchStrike)
        targets = list(dict.fromkeys(strike.hex for strike in strikes))
        screen.hint = "Click a force or a base to change its orders. Those already given stand."
        if targets:
            screen.hint = "Click a marked hex to plan a strike, or a force to change its orders."
        screen.point_out(targets, "target")
        origins = game.unit_hexes(strike.units[0] for strike in strikes)
        in_sight = dict.fromkeys([*targets, *origins, *news_hexes(game.view)])
        screen.focus = () if game.news else tuple(in_sight)
        if detail.offer:
            label = f"Agree to wait until {game.view.date(detail.offer)}"
            screen.buttons.append(Button(LetClockRun(detail.offer), label))
        elif waits := game.offered(LetClockRun):
            toggle = ChooseClockTurn(0 if self.until else waits[-1].turn)
            screen.buttons.append(Button(toggle, "Let the clock run", checked=bool(self.until)))
        screen.buttons.append(Button(EndPhase(), "End orders", primary=not self.until))
        if self.until:
            self._show_clock(screen)
        screen.card += [*self._strikes(targets), *recap(game.view), *self._objective()]

    def _show_clock(self, screen: Screen) -> None:
        view, until = self.game.view, self.until
        text = "If both sides agree, turns pass until then, or until they meet."
        first, last = view.turn + 2, view.track[-1].number
        screen.card = [
            Text(text, "quiet", "ocean.clock"),
            SliderSetting(ChooseClockTurn, view.date(until), until, first, last),
            Buttons((Button(LetClockRun(self.until), "Offer this and end orders", primary=True),)),
        ]

    def _strikes(self, targets: list[str]) -> list[Buttons]:
        name = self.game.board.name
        buttons = [Button(PlanStrike(hex), f"Plan a strike on {name(hex)}") for hex in targets]
        for raid in self.detail.raids:
            label = f"Call off the strike on {name(raid.hex)}"
            buttons.append(Button(Recall(raid.units[0]), label))
        return [Buttons(tuple(buttons))] if buttons else []

    def _objective(self) -> Iterator[Text]:
        detail, game = self.detail, self.game
        if objective := detail.objectives.get(detail.objective):
            text = f"Your objective: {objective.text} So far: {detail.progress}."
            if objective.cover:
                text += f" Turns of cover: {detail.deeds.get(f'{ALLIES}/guard', 0)}."
            yield Text(text, "quiet", "ocean.objectives")
        if (guard := detail.guard) and game.view.side == ALLIES:
            yield Text(_cover_terms(guard, game.board.name(guard.hex)), "quiet", "ocean.cover")
        for id, hex in detail.destinations.items():
            if game.units[id].hex:
                yield Text(f"{game.units[id].name} will score at {game.board.name(hex)}.", "quiet")


def _cover_terms(guard: GuardZone, place: str) -> str:
    turn = "day turn" if guard.by_day else "turn"
    ships = f"{guard.ships} carriers or battleships are"
    ships = ships if guard.ships > 1 else "a carrier or battleship is"
    near = counted(guard.always_within, "hex", "hexes")
    text = f"You score {guard.points} each {turn} that {ships} at sea within {near} of {place}"
    if guard.near_carriers:
        text += f", or within {guard.within} of it and {guard.near_carriers} of located carriers"
    return f"{text}.{' They must stay out of combat.' * guard.undisturbed}"


class ObjectiveMode(Mode):
    """Asks a side to choose its secret objective."""

    def fill_screen(self, screen: Screen) -> None:
        screen.hint = "Choose beside the map. The enemy learns it only at the end."
        screen.card = [Text("Secret objective", "heading", screen.view.rule)]
        for id, objective in self.game.view.detail.objectives.items():
            screen.card += [
                Buttons((Button(ChooseObjective(id), objective.title),)),
                Text(f"{objective.text} Worth {counted(objective.points, 'point')}.", "quiet"),
            ]


class StationMode(Mode):
    """Asks in which hex a group of ships begins."""

    def click(self, hex: str, unit: str, add: bool) -> None:
        self.game.apply(Deploy(hex))

    def fill_screen(self, screen: Screen) -> None:
        screen.hint = "Click a lit hex."
        screen.point_out((action.hex for action in self.game.offered(Deploy)), "choice")
        screen.card = [
            Text("Ships to be placed", "heading", screen.view.rule),
            self.game.counters(self.game.view.detail.question.ships, pickable=False),
        ]
