"""Plans an air strike in the Indian Ocean."""

from collections.abc import Iterator

from msgspec.structs import replace

from straits.control.commands import Command, ScreenCommand
from straits.control.modes.mode import BACK, GameForSide
from straits.control.naval.orders import PlanStrike, SelectionMode, SetAim, on_the_map
from straits.control.screen import (
    Area,
    Arrow,
    Button,
    CardBlock,
    Facts,
    Highlight,
    Screen,
    Setting,
    Text,
)
from straits.games.indian_ocean.rules.actions import LaunchStrike
from straits.games.indian_ocean.rules.state import FINEST, FOR_LAND, FOR_SHIPS, SHIP_CLASSES
from straits.games.indian_ocean.rules.strikes import StrikeForecast
from straits.games.indian_ocean.rules.views import OceanDetail, home_patrol
from straits.rules.engine.actions import toggled
from straits.rules.engine.words import counted

_WAYS = {"way_in": "Way in", "way_out": "Way out"}


class ChooseStrikeOrigin(ScreenCommand, frozen=True):
    """Plans the strike with the aircraft in a hex."""

    origin: str


class ChooseStrikePath(ScreenCommand, frozen=True):
    """Makes the next click set the way in, or the way out."""

    way: str


class ChooseShipClass(ScreenCommand, frozen=True):
    """Names the class of ship that the strike attacks first."""

    first: str


class StrikePlannerMode(SelectionMode[OceanDetail]):
    """Chooses a strike's aircraft, aim and way in, and shows what to expect."""

    takes_map_clicks = True

    def __init__(self, game: GameForSide, hex: str) -> None:
        super().__init__(game)
        self.hex, self.chosen = hex, PlanStrike(hex)
        self.offers = [strike for strike in game.offered(LaunchStrike) if strike.hex == self.hex]
        self.origins: dict[str, LaunchStrike] = {}
        """The first strike on offer from each hex."""
        for offer in self.offers:
            self.origins.setdefault(self._origin(offer), offer)
        sighted = any(k.report.hex == self.hex and not k.age for k in self.detail.contacts)
        largest = max(self.offers, key=lambda s: ((s.aim == "ships") == sighted, len(s.units)))
        self.strike = self._leaving_a_patrol(largest)
        self.setting = "way_in"

    def _origin(self, strike: LaunchStrike) -> str:
        return self.game.units[strike.units[0]].hex or ""

    def _leaving_a_patrol(self, strike: LaunchStrike) -> LaunchStrike:
        kept = {unit.id for unit in home_patrol(self.detail, self._origin(strike))}
        return replace(strike, units=tuple(id for id in strike.units if id not in kept))

    def _change(self, strike: LaunchStrike) -> None:
        self.game.preview(strike, StrikeForecast)
        self.strike = strike

    def pick(self, unit: str) -> None:
        self._change(replace(self.strike, units=toggled(self.strike.units, unit)))

    def click(self, hex: str, unit: str, add: bool) -> None:
        if self.strike.way_in and hex in self.game.board.neighbours[self.hex]:
            self._change(replace(self.strike, **{self.setting: hex}))
            self.setting = "way_out" if self.setting == "way_in" else "way_in"

    def press(self, command: Command) -> None:
        match command:
            case ChooseStrikeOrigin(origin):
                strike = self._leaving_a_patrol(self.origins[origin])
                self._change(replace(strike, aim=self.strike.aim, first=self.strike.first))
            case SetAim(aim):
                self._change(replace(self.strike, aim=aim, first=FINEST))
            case ChooseShipClass(first):
                self._change(replace(self.strike, first=first))
            case ChooseStrikePath(way):
                self.setting = way
            case _:
                self.leave()
                super().press(command)

    def _name(self, origin: str) -> str:
        """Names the force or the base that a strike would come from."""
        return on_the_map(self.game, self.origins[origin].units[0]).face.label

    def _classes(self) -> list[str]:
        """Lists the classes of ship that were reported, if the strike has a choice among them."""
        if self.strike.aim != "ships" or not self.detail.choose_ships:
            return []
        reports = (k.report for k in self.detail.contacts if k.report.hex == self.hex)
        types = {type for report in reports for type in report.types}
        return [FINEST, *(name for name, members in SHIP_CLASSES.items() if types & set(members))]

    def _settings(self) -> list[Setting]:
        strike, origin = self.strike, self._origin(self.strike)
        rows = {
            "From": [
                Button(ChooseStrikeOrigin(hex), self._name(hex), checked=hex == origin)
                for hex in self.origins
            ],
            "Attack": [
                Button(SetAim(aim), aim.capitalize(), checked=aim == strike.aim)
                for aim in dict.fromkeys(offer.aim for offer in self.offers)
            ],
            "First": [
                Button(ChooseShipClass(first), first.capitalize(), checked=first == strike.first)
                for first in self._classes()
            ],
            "Click sets": [
                Button(ChooseStrikePath(way), f"{label}: hex {hex}", checked=way == self.setting)
                for way, label in _WAYS.items()
                if (hex := getattr(strike, way))
            ],
        }
        return [Setting(label, tuple(row)) for label, row in rows.items() if len(row) > 1]

    def fill_screen(self, screen: Screen) -> None:
        game, strike, board = self.game, self.strike, self.game.board
        forecast, origin = game.preview(strike, StrikeForecast), self._origin(strike)
        screen.prompt = f"Strike the {strike.aim} at {board.name(self.hex)}?"
        screen.hint = "Click aircraft to send or keep them. Fighters that stay fly patrol."
        screen.buttons = [BACK, Button(strike, "Order the strike", primary=True)]
        screen.focus = (self.hex, origin)
        screen.highlights = [Highlight(self.hex, "target")]
        if strike.way_in:
            screen.hint += " Click a lit hex to mislead the radar."
            ways = board.neighbours[self.hex]
            screen.highlights += [Highlight(hex, "choice", self._way(hex)) for hex in ways]
        legs = (origin, strike.way_in or self.hex), (strike.way_out or origin, origin)
        screen.arrows += [Arrow(leg, "air") for leg in legs if leg[0] != leg[1]]
        for reach in sorted({s.range for s in self.detail.squadrons if s.id in strike.units}):
            screen.areas.append(Area(board.within(origin, reach), "range", f"range {reach}"))
        screen.card = [
            Text(f"Strike on {board.name(self.hex)}", "heading", "ocean.air-strikes"),
            *self._settings(),
            Facts(_expectations(forecast, self._patrol_left(origin))),
            *self._squadrons(origin),
        ]

    def _squadrons(self, origin: str) -> Iterator[CardBlock]:
        """Lists the squadrons that could go, with any that have the wrong arms set apart."""
        other = FOR_LAND if self.strike.aim == "ships" else FOR_SHIPS
        wrong = {unit.id for unit in self.detail.squadrons if unit.arms == other}
        units = self.origins[origin].units
        if right := [id for id in units if id not in wrong]:
            yield self.game.counters(right, self.strike.units)
        if rest := [id for id in units if id in wrong]:
            yield Text(f"Armed for {other}, so they hit less often", "quiet", "ocean.arming")
            yield self.game.counters(rest, self.strike.units)

    def _way(self, hex: str) -> str:
        ways = ("in", self.strike.way_in), ("out", self.strike.way_out)
        return ", ".join(word for word, way in ways if way == hex)

    def _patrol_left(self, origin: str) -> int:
        at_home = (s for s in self.detail.squadrons if s.id not in self.strike.units)
        return sum(s.steps for s in at_home if s.hex == origin and s.patrols and s.ready)


def _expectations(forecast: StrikeForecast, patrol: int) -> tuple[tuple[str, str], ...]:
    fighters = f"about {counted(forecast.patrol, 'step')}" if forecast.patrol else "none known"
    return (
        ("Expected hits", f"{forecast.hits:.1f}"),
        ("Expected losses", f"{forecast.losses:.1f} steps"),
        (f"Finds it, {counted(forecast.distance, 'hex', 'hexes')} off", f"{forecast.finds:.0%}"),
        ("Steps of bombers and escorts", f"{forecast.bombers} and {forecast.escorts}"),
        ("Fighters left on patrol", counted(patrol, "step") if patrol else "none"),
        ("Enemy fighters", fighters),
        ("Anti-aircraft dice", f"about {forecast.flak}" if forecast.flak else "none known"),
        *([("Dice of the base's defence", str(forecast.defence))] if forecast.defence else []),
    )
