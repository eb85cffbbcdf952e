"""The movement phase: select, see the reach, click or drag."""

from typing import Literal

from straits.board.board import hexside
from straits.control.mode import Mode, Seat, following
from straits.control.screen import Arrow, Block, Button, Buttons, Facts, Glow, Screen, Text
from straits.control.singapore.cards import raid_card
from straits.rules.core.actions import EndPhase, toggled
from straits.rules.core.errors import IllegalAction
from straits.rules.core.words import counted
from straits.rules.singapore.actions import OFF_MAP, Demolish, DigIn, Fly, Move, Raid, Refit, Select
from straits.rules.singapore.air import RaidOdds
from straits.rules.singapore.marching import Journey
from straits.rules.singapore.movement import Reach
from straits.rules.singapore.state import AIR, WHOLE_MOVE

_BRIDGES = "bridges"
_KEYS = {
    "rail": ("Purple hexes are by rail: a whole move, and no attack after.", "singapore.rail"),
    "boat": ("Far hexes on the coast are by boat: a whole move.", "singapore.boat-hooks"),
}
_RIDES: dict[str, Literal["rail", "boat"]] = {"rail": "rail", "boat": "boat"}


class MoveMode(Mode):
    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self.ready = [s.units[0] for s in seat.offered(Select) if len(s.units) == 1]
        self.bridges = [tuple(blow.hexside.split("-")) for blow in seat.offered(Demolish)]
        self.cancel()

    def cancel(self) -> None:
        self.selected: tuple[str, ...] = ()
        self.waypoints: tuple[str, ...] = ()
        self.reach = Reach({}, [])
        self.demolishing = False
        self.bank = ""

    def _select(self, units: tuple[str, ...]) -> None:
        reach = self.seat.preview(Select(units), Reach) if units else Reach({}, [])
        self.cancel()
        self.selected, self.reach = units, reach

    def _is_air(self, unit: str) -> bool:
        return self.seat.units[unit].kind == AIR

    def _mates(self, unit: str) -> tuple[str, ...]:
        """The ready units that go with one by default: its stack, or its group off the map."""

        def group(id: str) -> tuple[bool, str]:
            return self._is_air(id), self.seat.units[id].hex or self.seat.units[id].formation

        return tuple(other for other in self.ready if group(other) == group(unit))

    def _stack(self, hex: str, unit: str = "") -> tuple[str, ...]:
        here = [id for id in self.ready if self.seat.units[id].hex == hex]
        if unit in self.seat.units and (mates := self._mates(unit)):
            return mates
        return self._mates(min(here, key=self._is_air)) if here else ()

    @property
    def _origin(self) -> str:
        return (self.seat.units[self.selected[0]].hex or "") if self.selected else ""

    def _order(self, hex: str) -> Move | Fly | Raid:
        """What a click on a hex would order the selected units to do."""
        if self._is_air(self.selected[0]):
            raid = Raid(self.selected, hex)
            enemy = (u for u in self.seat.units.values() if u.side != self.seat.view.side)
            hostile = any(unit.hex == hex and unit.kind == AIR for unit in enemy)
            return raid if hostile else Fly(self.selected, hex)
        journey = self.reach.journeys.get(hex)
        by = journey.by if journey and not self.waypoints else "land"
        return Move(self.selected, (*self.waypoints, hex), by)

    def click(self, hex: str, unit: str, add: bool) -> None:
        stack = self._stack(hex, unit)
        if self.demolishing:
            self._demolish(hex)
        elif not self.selected:
            self._select(stack or self._own(hex))
        elif hex == self._origin and not self.waypoints:
            self._select(self._narrowed(stack))
        elif add and not self._is_air(self.selected[0]):
            self._add_waypoint(hex)
        else:
            try:
                self.seat.apply(self._order(hex))
            except IllegalAction as refusal:
                # A click on friends who are out of reach means them; one on a full hex does not.
                full = refusal.rule == "singapore.stacking" or (
                    self._is_air(self.selected[0]) and hex in self.seat.board.having("airfield")
                )
                if full or not stack:
                    raise
                self._select(stack)

    def _own(self, hex: str) -> tuple[str, ...]:
        """A unit of ours that cannot move, so that choosing it gives the reason."""
        side = self.seat.view.side
        return tuple(u.id for u in self.seat.units.values() if u.hex == hex and u.side == side)[:1]

    def _narrowed(self, stack: tuple[str, ...]) -> tuple[str, ...]:
        """Clicking a stack again goes through its units one by one, and then lets go."""
        if self.selected[0] not in stack:
            return stack
        if len(self.selected) > 1:
            return stack[:1]
        after = stack.index(self.selected[0]) + 1
        return stack[after : after + 1]

    def _add_waypoint(self, hex: str) -> None:
        try:
            self.seat.preview(Move(self.selected, (*self.waypoints, hex)), Journey)
        except IllegalAction as refusal:
            if refusal.rule != "singapore.stacking":
                raise
        self.waypoints += (hex,)
        onward = {to: self.seat.attempt(self._order(to), Journey) for to in self.reach.journeys}
        self.reach = Reach({to: way for to, way in onward.items() if way}, [])

    def _demolish(self, hex: str) -> None:
        here = [bridge for bridge in self.bridges if hex in bridge]
        chosen = [bridge for bridge in here if self.bank in bridge and self.bank != hex] or here
        self.bank = hex if here else ""
        if len(chosen) == 1:
            self.seat.apply(Demolish(hexside(*chosen[0])))

    def pick(self, unit: str) -> None:
        if self.selected and unit in self._mates(self.selected[0]):
            self._select(toggled(self.selected, unit))
        elif unit in self.ready and not self.seat.units[unit].hex:
            self._select(self._mates(unit))
        elif self.seat.units[unit].side == self.seat.view.side:
            self._select((unit,))

    def begin_drag(self, hex: str, unit: str) -> None:
        if unit not in self.selected:
            self._select(self._stack(hex, unit))

    def drop(self, hex: str) -> None:
        if self.selected and hex != self._origin:
            self.seat.apply(self._order(hex))

    def press(self, key: str) -> None:
        if key == _BRIDGES:
            demolishing = not self.demolishing
            self.cancel()
            self.demolishing = demolishing
        else:
            super().press(key)

    def next_unit(self, after: str) -> str:
        hex = following({self.seat.units[unit].hex or "" for unit in self.ready} - {""}, after)
        self._select(self._stack(hex))
        return hex

    def dress(self, screen: Screen) -> None:
        screen.ready, screen.selected = frozenset(self.ready), frozenset(self.selected)
        if self.bridges:
            screen.buttons.append(Button(_BRIDGES, "Blow a bridge", checked=self.demolishing))
        screen.buttons.append(Button(str(EndPhase()), "End movement", primary=True))
        if self.demolishing:
            self._dress_bridges(screen)
        elif not self.selected:
            self._dress_idle(screen)
        elif self._is_air(self.selected[0]):
            self._dress_flight(screen)
        else:
            self._dress_march(screen)

    def _dress_idle(self, screen: Screen) -> None:
        seat = self.seat
        screen.hint = "Click a bright stack and then a lit hex, or drag it there."
        if not self.ready:
            screen.hint = "Every unit has moved. End the phase, or undo."
        screen.card = seat.fresh_roll()
        if away := [unit for unit in self.ready if not seat.units[unit].hex]:
            screen.card += [
                Text("Aircraft off the map", "heading"),
                Text("Click them, then a base.", "quiet", "singapore.air-transfer"),
                seat.counters(away),
            ]
        in_hand = tuple((what, str(left)) for what, left in seat.view.detail.in_hand.items())
        screen.card += [Text("Left this turn", "heading"), Facts(in_hand)] if in_hand else []
        if any(event.kind == "phase" for event in seat.news) or not seat.news:
            hexes = {seat.units[unit].hex for unit in self.ready if not self._is_air(unit)}
            screen.focus = self._front([hex for hex in hexes if hex])

    def _front(self, hexes: list[str]) -> tuple[str, ...]:
        """Of our hexes, those nearest to the enemy."""
        seat = self.seat
        enemy = {u.hex for u in seat.units.values() if u.hex and u.side != seat.view.side}
        gaps = {hex: min((seat.board.distance(hex, e) for e in enemy), default=0) for hex in hexes}
        return tuple(sorted(hex for hex, gap in gaps.items() if gap <= min(gaps.values()) + 1))

    def _dress_bridges(self, screen: Screen) -> None:
        name = self.seat.board.name
        bridges = [bridge for bridge in self.bridges if not self.bank or self.bank in bridge]
        screen.prompt = "Which bridge will you blow?"
        screen.hint = "Click the far bank." if self.bank else "Click a hex at one end of it."
        screen.ready = frozenset()
        screen.glows = [Glow(hex, "choice") for hex in sorted({h for b in bridges for h in b})]
        screen.arrows = [Arrow(bridge, "attack") for bridge in bridges if self.hovered in bridge]
        buttons = (
            Button(str(Demolish(hexside(a, b))), f"{name(a)} – {name(b)}") for a, b in bridges
        )
        screen.card = [
            Text("A blown bridge stops tanks and trains.", "quiet", "singapore.bridges"),
            Buttons(tuple(buttons)),
        ]

    def _chosen(self) -> list[Block]:
        mates = self._mates(self.selected[0])
        tip = [Text("Click a counter to leave it behind.", "quiet")] if len(mates) > 1 else []
        return [self.seat.counters(mates, self.selected), *tip]

    def _dress_march(self, screen: Screen) -> None:
        seat, journeys = self.seat, self.reach.journeys
        screen.prompt = "Where do they go?" if len(self.selected) > 1 else "Where does it go?"
        screen.hint = "Click a lit hex. Shift-click sets a waypoint; right-click lets go."
        screen.glows = [Glow(hex, _RIDES.get(way.by, "reach")) for hex, way in journeys.items()]
        screen.card = [Text(seat.board.name(self._origin), "heading"), *self._chosen()]
        rides = {way.by for way in journeys.values()}
        screen.card += [
            Text(key, "quiet", rule) for by, (key, rule) in _KEYS.items() if by in rides
        ]
        works = tuple(
            Button(str(action), f"{seat.units[action.unit].face.label}: {label}", tip)
            for kind, label, tip in (
                (DigIn, "prepare a position", "Its whole move. Attacks here will be harder."),
                (Refit, "take replacements", "Its whole move. It regains its lost step."),
            )
            for action in self.reach.others
            if isinstance(action, kind)
        )
        screen.card += [Buttons(works)] if works else []
        if way := journeys.get(self.hovered):
            cost = "whole move" if way.cost >= WHOLE_MOVE else f"{way.cost} MP"
            label = f"by {way.by}" if way.by in _RIDES else cost
            screen.arrows = [Arrow(way.hexes, _RIDES.get(way.by, "move"), label, self.waypoints)]
        elif self.waypoints:
            screen.glows += [Glow(hex, "focus") for hex in self.waypoints]

    def _dress_flight(self, screen: Screen) -> None:
        seat, orders = self.seat, self.reach.others
        flights = [order.base for order in orders if isinstance(order, Fly)]
        raids = [order.base for order in orders if isinstance(order, Raid)]
        screen.prompt = f"What mission for {counted(len(self.selected), 'air unit')}?"
        screen.hint = "Click a base to move there, or an enemy base to raid it."
        screen.focus = () if self._origin else self._front([b for b in flights if b != OFF_MAP])
        screen.glows = [
            *(Glow(base, "choice") for base in flights if base != OFF_MAP),
            *(Glow(base, "target", "raid") for base in raids),
        ]
        screen.card = [
            *self._chosen(),
            Text(
                "Aircraft that fly now give no support this turn.",
                "quiet",
                "singapore.air-transfer",
            ),
        ]
        if OFF_MAP in flights:
            screen.card.append(
                Buttons((Button(str(Fly(self.selected, OFF_MAP)), "Leave the map"),))
            )
        if self._origin and self.hovered in (*flights, *raids):
            screen.arrows = [Arrow((self._origin, self.hovered), "air")]
        if self.hovered in raids:
            odds = seat.preview(Raid(self.selected, self.hovered), RaidOdds)
            screen.card = [
                Text(f"Raid on {seat.board.name(self.hovered)}", "heading"),
                *raid_card(odds),
            ]
