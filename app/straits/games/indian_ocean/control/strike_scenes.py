"""Builds the scene of each air strike from its events. One pictured aircraft is one step."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from straits.control.naval import strike_scenes as scenes
from straits.control.strike_scene import SceneFlight, ScenePlane, SceneTarget, Stage, StrikeScene
from straits.games.indian_ocean.rules import events as e
from straits.games.indian_ocean.rules.state import DESTROYER, FLOTILLA
from straits.rules.engine.components import GameData
from straits.rules.engine.events import Event
from straits.rules.engine.views import View
from straits.rules.engine.words import counted
from straits.rules.naval.sides import ENEMY
from straits.rules.naval.views import SYMBOLS

_STAGES: dict[str, Stage] = {
    "fighters": "patrol",
    "strike-table": "patrol",
    "flak": "flak",
    "base": "flak",
}
"""By the cause of a loss, the stage in which it is shown."""
_SHIP_LOSSES = e.SHIP_DAMAGED.id, e.SHIP_SUNK.id, e.SHIPS_SUNK.id


def strike_scenes(data: GameData, view: View, events: Iterable[Event]) -> Iterator[StrikeScene]:
    for heading, *rest in scenes.strikes_in(events, e.AIR_STRIKE, [e.TO_STRIKE_TABLE.id]):
        yield _StrikeReader(data, heading, rest).scene(view)


class _StrikeReader:
    """Follows one strike. Aircraft that neither fired nor were lost are counted, but not named."""

    def __init__(self, data: GameData, heading: Event, events: list[Event]) -> None:
        self._data, self._heading, self._side = data, heading, heading.side
        self._planes: dict[str, dict[str, list[ScenePlane]]] = {side: {} for side in ENEMY}
        """By side and kind, the aircraft that have come to light."""
        self._targets: dict[str, SceneTarget] = {}
        self._lost = {side: Counter[str]() for side in (self._side, ENEMY[self._side])}
        self._types = {event.type for event in events}
        for event in events:
            self._read(event)

    def scene(self, view: View) -> StrikeScene:
        steps, enemy = self._heading["steps"], ENEMY[self._side]
        strike, patrol = self._flights(self._side), self._flights(enemy)
        planes = [plane for flight in strike for plane in flight.planes]
        if (unnamed := steps - len(planes)) > 0:
            escort = not self._types & {e.TO_STRIKE_TABLE.id, e.CANNOT_HARM.id}
            name, symbol = ("in escort", "fighter") if escort else ("unnamed", "dive-bomber")
            strike.insert(0, SceneFlight(f"{unnamed} {name}", symbol, (ScenePlane(),) * unnamed))
        captions: dict[Stage, str] = {"flight": f"A strike of {counted(steps, 'step')} flies in."}
        if patrol or e.TO_STRIKE_TABLE.id in self._types:
            captions["patrol"] = "The patrol meets it."
        if self._types & {e.FLAK.id, e.BASE_DEFENCE.id}:
            downed = sum(plane.lost == "flak" for plane in planes)
            captions["flak"] = f"Flak brings down {counted(downed, 'step') if downed else 'none'}."
        if attacking := [plane for plane in planes if plane.target is not None]:
            hits = sum(plane.hits for plane in attacking)
            captions["attack"] = f"The bombers score {counted(hits, 'hit') if hits else 'no hit'}."
        lost = {s: [f"{n} {kind}" for kind, n in c.items()] for s, c in self._lost.items()}
        captions["result"] = scenes.result_caption(self._targets.values(), lost)
        flights, targets = (strike, patrol), [*self._targets.values()] or [self._unharmed()]
        return scenes.strike_scene(
            self._data, view, self._heading, "air strike", flights, targets, captions
        )

    def _unharmed(self) -> SceneTarget:
        """Pictures what the strike was sent against, when no bomb tells more."""
        aim, ships = self._heading["aim"], SceneTarget("The ships", "Ships", SYMBOLS[FLOTILLA])
        return replace(ships if aim == "ships" else scenes.shore_target(aim), outcome="Unharmed")

    def _read(self, event: Event) -> None:
        if event.type == e.DOGFIGHT.id:
            self._of(event.side, event["aircraft"]).extend(
                ScenePlane() for _ in event.rolls[0].faces
            )
        elif event.type in (e.SHIP_BOMBED.id, e.SHORE_BOMBED.id):
            self._bomb(event)
        elif event.type == e.AIR_STEPS_LOST.id:
            self._lose_aircraft(event)
        elif event.type in _SHIP_LOSSES:
            self._lose_ship(event)
        elif event.type == e.PORT_HIT.id and event["hits"]:
            self._harm("port", counted(event["hits"], "hit"))
        elif event.type == e.AIRFIELD_EMPTY.id:
            self._harm("airfield", "Hit, but empty")

    def _of(self, side: str, kind: str) -> list[ScenePlane]:
        return self._planes[side].setdefault(kind, [])

    def _target(self, id: str) -> int:
        """Returns a target's place in the scene, adding it if it is new."""
        counter, _, number = id.partition("+")
        if id not in self._targets and id in ("port", "airfield"):
            self._targets[id] = scenes.shore_target(id)
        elif id not in self._targets and number:
            self._targets[id] = SceneTarget("A destroyer", "Destroyer", SYMBOLS[DESTROYER])
        elif id not in self._targets:
            self._targets[id] = scenes.ship_target(self._data, counter)
        return list(self._targets).index(id)

    def _harm(self, id: str, outcome: str, sunk: bool = False) -> None:
        self._target(id)
        fate = "sunk" if sunk else "damaged"
        self._targets[id] = replace(self._targets[id], fate=fate, outcome=outcome)

    def _bomb(self, event: Event) -> None:
        roll, id = event.rolls[0], event["target"]
        target = self._target(id)
        planes = (ScenePlane(target, face >= roll.need) for face in roll.faces)
        self._of(event.side, event["aircraft"]).extend(planes)
        if roll.hits:  # Any loss that follows says more.
            self._targets[id] = replace(self._targets[id], outcome="No more harm")

    def _lose_ship(self, event: Event) -> None:
        id, sunk = event["ship"], event.type != e.SHIP_DAMAGED.id
        self._harm(id, "Sunk" if sunk else "Damaged", sunk)
        if event.type == e.SHIPS_SUNK.id:
            group, ships = self._targets[id], counted(event["steps"], "ship")
            self._targets[id] = replace(group, name=f"{ships} of {group.name}", label=ships)

    def _lose_aircraft(self, event: Event) -> None:
        cause, side = event["cause"], event.side
        sank = any(target.fate == "sunk" for target in self._targets.values())
        if cause == "ship" and (side == self._side or not sank):
            return  # They were away on another strike, and have come home to no deck.
        if cause == "ground":
            self._harm("airfield", f"{counted(sum(event['steps']), 'air step')} destroyed")
        for kind, steps in zip(event["aircraft"], event["steps"], strict=True):
            self._lost[side][kind] += steps
            if cause in _STAGES:
                # Fighters have been counted by their dice, but bombers only count once they bomb.
                planes = self._of(side, kind)
                whole = [plane for plane in planes if not plane.lost]
                downed = [ScenePlane(lost=_STAGES[cause])] * steps
                planes[:] = [*whole[steps:], *(p for p in planes if p.lost), *downed]

    def _flights(self, side: str) -> list[SceneFlight]:
        flights, ashore = [], {"port", "airfield"} & self._targets.keys()
        for kind, planes in self._planes[side].items():
            counter = scenes.aircraft_counter(self._data, side, kind)
            symbol = scenes.symbol_of(self._data, counter)
            flight = SceneFlight(f"{len(planes)} {kind}", symbol, tuple(planes))
            torpedoes = counter and "torpedo" in self._data.counters[counter].traits and not ashore
            flights.append(replace(flight, weapon="torpedo") if torpedoes else flight)
        return flights
