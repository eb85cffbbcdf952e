"""Asks for attacks and for air support in the combat phase."""

from collections.abc import Sequence
from itertools import chain

from msgspec.structs import astuple

from straits.control.commands import Command, ScreenCommand
from straits.control.land.combat_results import AdvanceOrder
from straits.control.land.moving import UnmovedUnits
from straits.control.land.wording import odds_card, odds_label
from straits.control.modes.end_question import named_or_counted
from straits.control.modes.mode import BACK, GameForSide, Mode, toggled_stack
from straits.control.screen import Arrow, Button, Buttons, CardBlock, Highlight, Screen, Text
from straits.rules.engine.actions import Action, EndPhase, toggled
from straits.rules.engine.errors import IllegalAction
from straits.rules.engine.words import counted, listed
from straits.rules.land.actions import AttackHex, SelectTarget, SendAirSupport
from straits.rules.land.combat import AttackChoice
from straits.rules.land.odds import CombatOdds
from straits.rules.land.state import AIR

_ONCE = "Each flies once in a whole turn."


class SetAirPoints(ScreenCommand, frozen=True):
    """Changes how many air points will support the battle."""

    points: int


class ToggleOtherHex(ScreenCommand, frozen=True):
    """Adds a hex to the attack that is planned, or takes it out."""

    hex: str


class AttackAndAdvance(ScreenCommand, frozen=True):
    """Makes the attack that is planned, and advances if it clears the hex."""


class _BattleMode(Mode):
    """Chooses units and air support with the odds in sight, for attacker and defender alike."""

    def __init__(self, game: GameForSide) -> None:
        super().__init__(game)
        self.chosen: tuple[str, ...] = ()
        self.points = 0

    def answer(self, units: tuple[str, ...]) -> AttackHex | SendAirSupport:
        raise NotImplementedError

    def choose(self, units: tuple[str, ...]) -> None:
        self.game.preview(self.answer(units), CombatOdds)
        self.chosen = units

    def pick(self, unit: str) -> None:
        self.choose(toggled(self.chosen, unit))

    def toggle_stack(self, stack: Sequence[str]) -> None:
        def allowed(units: tuple[str, ...]) -> bool:
            return self.game.attempt(self.answer(units), CombatOdds) is not None

        self.choose(toggled_stack(self.chosen, stack, allowed))

    def aircraft_with(self, unit: str) -> list[str]:
        """Returns the aircraft in a unit's stack, if it is an air unit of the side."""
        units, clicked = self.game.units.values(), self.game.units.get(unit)
        if clicked is None or (clicked.kind, clicked.side) != (AIR, self.game.view.side):
            return []
        return [each.id for each in units if each.kind == AIR and each.hex == clicked.hex]

    def press(self, command: Command) -> None:
        if isinstance(command, SetAirPoints):
            self.points = command.points
        else:
            super().press(command)

    def air_card(self, troops: tuple[str, ...], rule: str) -> list[CardBlock]:
        game = self.game
        heading = Text(f"Air support: click to add or spare. {_ONCE}", "quiet", rule)
        blocks: list[CardBlock] = []
        if most := game.view.detail.air_points:
            choices = (
                Button(SetAirPoints(n), str(n), counted(n, "air point"), checked=n == self.points)
                for n in range(most + 1)
            )
            blocks.append(Buttons(tuple(choices)))
        air = (unit.id for unit in game.units.values() if unit.kind == AIR)
        aircraft = [id for id in air if game.attempt(self.answer((*troops, id)), CombatOdds)]
        blocks += [game.counters(aircraft, self.chosen)] if aircraft else []
        return [heading, *blocks] if blocks else []

    def arrows(self, odds: CombatOdds, units: Sequence[str]) -> list[Arrow]:
        game, hex = self.game, odds.battle.hex
        bases = game.unit_hexes(unit for unit in units if game.units[unit].kind == AIR)
        ground = game.unit_hexes(odds.battle.attackers)
        attacks = [Arrow((at, to), "attack") for at in sorted(ground) for to in odds.battle.hexes]
        return attacks + [Arrow((base, hex), "air") for base in sorted(bases) if base != hex]


class AttackMode(_BattleMode):
    """Picks a hex to attack and the units to attack with, and shows the odds."""

    def __init__(self, game: GameForSide) -> None:
        super().__init__(game)
        choices = {aim.hex: game.preview(aim, AttackChoice) for aim in game.offered(SelectTarget)}
        self.able = {hex: choice.able for hex, choice in choices.items()}
        self._odds = {hex: game.preview(each.plan, CombatOdds) for hex, each in choices.items()}
        self._support_rule = ""
        self.also: tuple[str, ...] = ()
        """The other hexes of an attack on several."""
        self._dragged = ""
        self.cancel()

    def answer(self, units: tuple[str, ...]) -> AttackHex:
        return AttackHex(self.target, units, self.points, self.also)

    def _aim(self, hex: str) -> None:
        choice = self.game.preview(SelectTarget(hex), AttackChoice)
        if hex not in self.able and (odds := self.game.preview(choice.plan, CombatOdds)).forbidden:
            raise IllegalAction(*odds.forbidden)
        self.chosen, self.also = choice.plan.units, choice.plan.also
        self.target, self.points, self._support_rule = hex, 0, choice.support_rule

    def _widened(self, hex: str) -> AttackHex:
        """Returns the attack with a hex added or taken out, by every unit that can then join."""
        also = toggled(self.also, hex)
        troops = (u for u in self.able[self.target] if all(u in self.able[h] for h in also))
        aircraft = (unit for unit in self.chosen if self.game.units[unit].kind == AIR)
        return AttackHex(self.target, (*troops, *aircraft), self.points, also)

    def _other_hexes(self) -> list[str]:
        """Returns the hexes that can be added to the attack, or are in it besides the target."""
        ours = set(self.able[self.target])
        near = (
            hex for hex in self.able if hex != self.target and ours.intersection(self.able[hex])
        )
        return [hex for hex in near if self.game.attempt(self._widened(hex), CombatOdds)]

    def _widen(self, hex: str) -> None:
        _, self.chosen, _, self.also = astuple(self._widened(hex))

    def click(self, hex: str, unit: str, add: bool) -> None:
        units, side = self.game.units, self.game.view.side
        stack = [id for id in self.able.get(self.target, ()) if units[id].hex == hex]
        if self.target and (clicked := self.aircraft_with(unit) or stack):
            self.toggle_stack(clicked)
        elif add and self.target and hex in self._other_hexes():
            self._widen(hex)
        elif hex in (self.target, *self.also):
            self.press(self.answer(self.chosen))
        elif any(u.hex == hex and u.side != side for u in units.values()):
            self._aim(hex)

    def begin_drag(self, hex: str, unit: str) -> None:
        self._dragged = hex

    def drop(self, hex: str) -> None:
        """Attacks at once, and advances the stack that was dragged if the hex is cleared."""
        if hex not in self.able:
            return
        if hex != self.target:
            self._aim(hex)
        units = self.game.units
        stack = tuple(
            id for id in self.chosen if id in self.able[hex] and units[id].hex == self._dragged
        )
        if stack:
            self._attack_and_advance(stack)

    def _attack_and_advance(self, units: tuple[str, ...] = ()) -> None:
        order = self.game.kept(AdvanceOrder)
        order.logged, order.units = len(self.game.view.log), units
        self.game.apply(self.answer(self.chosen))

    def pick(self, unit: str) -> None:
        if self.target:
            super().pick(unit)

    def press(self, command: Command) -> None:
        if isinstance(command, SelectTarget) and command.hex in self.able:
            self._aim(command.hex)
        elif isinstance(command, ToggleOtherHex):
            if self.target and command.hex in self._other_hexes():
                self._widen(command.hex)
        elif command == AttackAndAdvance() and self.target:
            self._attack_and_advance()
        else:
            self.game.kept(AdvanceOrder).logged = None
            super().press(command)

    def cancel(self) -> None:
        self.target, self.chosen, self.points = "", (), 0
        self.also = ()

    def left_undone(self, action: Action) -> list[str]:
        if action != EndPhase() or not self.able:
            return []
        names = [self.game.board.name(hex) for hex in self.able]
        undone = [f"You can still attack {named_or_counted(names, 'stack')}."]
        if self.game.can_undo and (unmoved := self.game.remembered(UnmovedUnits).names):
            undone.append(f"{unmoved} did not move, and still can if you go back and undo.")
        return undone

    def next_unit(self, near: str) -> str:
        self._aim(self.game.next_nearest({hex: hex for hex in self.able}, near))
        return self.target

    def fill_screen(self, screen: Screen) -> None:
        if self.target:
            self._show_plan(screen)
            return
        screen.hint = (
            "Click a marked enemy to plan an attack, or drag a stack onto it to attack now."
        )
        screen.ready = screen.to_act = frozenset(chain(*self.able.values()))
        labels = {hex: odds_label(odds) for hex, odds in self._odds.items()}
        screen.highlights = [Highlight(hex, "target", label) for hex, label in labels.items()]
        screen.focus = tuple(self.able)
        if self.game.offered(EndPhase):
            screen.buttons = [Button(EndPhase(), "End combat", primary=True)]
        fought = self.game.news and not any(event.kind == "phase" for event in self.game.news)
        name = self.game.board.name
        targets = (Button(SelectTarget(hex), f"{name(hex)}: {labels[hex]}") for hex in labels)
        screen.card = [
            *(self.game.last_roll() if fought else []),
            Text("Within reach", "heading", screen.view.rule),
            Buttons(tuple(targets)),
        ]
        if odds := self._odds.get(self.hovered):
            screen.card = [Text(self.game.board.title(self.hovered), "heading"), *odds_card(odds)]
            screen.arrows = self.arrows(odds, ())

    def _show_plan(self, screen: Screen) -> None:
        game, attack = self.game, self.answer(self.chosen)
        odds = game.preview(attack, CombatOdds)
        hexes, name = odds.battle.hexes, game.board.name
        screen.prompt = f"Attack {listed(map(name, hexes))} at {odds.column}?"
        screen.hint = "Click a stack to add or spare it, or the target again to attack."
        screen.selected = frozenset(self.chosen)
        screen.ready = frozenset(self.able[self.target])
        screen.highlights = [Highlight(hex, "target", odds_label(odds)) for hex in hexes]
        screen.arrows = self.arrows(odds, self.chosen)
        allowed, tip = not odds.forbidden, "As many as fit, if it is cleared."
        onward = Button(AttackAndAdvance(), "Attack and advance", tip, enabled=allowed)
        screen.buttons = [BACK, onward, Button(attack, "Attack", primary=True, enabled=allowed)]
        others = tuple(
            Button(ToggleOtherHex(hex), f"Also attack {name(hex)}", checked=hex in self.also)
            for hex in self._other_hexes()
        )
        # What is clicked comes first, since each click changes the length of the odds.
        screen.card = [
            Text("Attackers: click to add or spare", "quiet"),
            game.counters(self.able[self.target], self.chosen),
            *([Buttons(others)] if others else []),
            *self.air_card(odds.battle.attackers, self._support_rule),
            *([Text(odds.forbidden.reason, "body", odds.forbidden.rule)] if odds.forbidden else []),
            *odds_card(odds),
        ]
        if odds.forbidden:
            screen.hint = odds.forbidden.reason


class DefendMode(_BattleMode):
    """Asks the defender what air support to send before the die is rolled."""

    def answer(self, units: tuple[str, ...]) -> SendAirSupport:
        return SendAirSupport(units, self.points)

    def click(self, hex: str, unit: str, add: bool) -> None:
        if aircraft := self.aircraft_with(unit):
            self.toggle_stack(aircraft)

    def cancel(self) -> None:
        self.chosen, self.points = (), 0

    def fill_screen(self, screen: Screen) -> None:
        support = self.answer(self.chosen)
        odds = self.game.preview(support, CombatOdds)
        sent = len(self.chosen) + self.points
        screen.hint = f"Send aircraft, or spare them. {_ONCE}"
        screen.selected = frozenset(self.chosen)
        screen.highlights = [
            Highlight(hex, "target", odds_label(odds)) for hex in odds.battle.hexes
        ]
        screen.arrows = self.arrows(odds, self.chosen)
        screen.focus = (odds.battle.hex,)
        label = f"Send {sent} and roll" if sent else "Roll without air"
        screen.buttons = [Button(support, label, primary=True)]
        screen.card = [*self.air_card((), screen.view.rule), *odds_card(odds)]
