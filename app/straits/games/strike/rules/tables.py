"""Declares what Carrier strike's tables.toml and the terms of a setup may hold."""

from typing import Annotated, Literal

import msgspec

from straits.hexmap.spec import StrictStruct
from straits.rules.engine.components import Count, Id, Need, Positive
from straits.rules.naval.sides import BySide, Side

MOST_ELEMENTS, MOST_TARGETS, MOST_FLAK, LONGEST_APPROACH = 48, 12, 40, 4

Small = Annotated[int, msgspec.Meta(ge=0, le=20)]
Shift = Annotated[int, msgspec.Meta(ge=-9, le=9)]
THREE = msgspec.Meta(min_length=3, max_length=3)

Altitude = Literal["low", "middle", "high"]
Load = Literal["", "bombs", "torpedo"]
Method = Literal["dive", "level", "torpedo"]
TargetKind = Literal["battleship", "cruiser", "destroyer", "shore"]
Threat = Literal["", "turn", "shot", "ambush"]


class ActionCardType(StrictStruct, frozen=True):
    """Describes one type of action card. A card is spent either to attack or to answer."""

    name: str
    copies: Small
    threat: Threat = ""
    """What it is as an attack, if it is one."""
    gain: Small = 0
    """Steps of position."""
    bursts: Small = 0
    hits: Small = 0
    answers: list[Threat] = []


class BombingNeeds(StrictStruct, frozen=True):
    """Gives the fate card that hits each kind of target."""

    battleship: Need
    cruiser: Need
    destroyer: Need
    shore: Need


class BombingMethodTable(StrictStruct, frozen=True):
    """Gives the needs of one method of attack: dive, level or torpedo."""

    need: BombingNeeds
    altitude: Annotated[list[Shift], THREE]
    """Added to the need when attacking from low, middle and high."""
    start: Altitude


class DogfightTable(StrictStruct, frozen=True):
    """Gives the numbers for fights between aircraft."""

    bursts: Annotated[list[Small], THREE]
    """Added when neutral, advantaged and tailing."""
    straggler: Small
    """Bursts added against a straggler."""
    lone: Small
    """Taken from the hand and the draw of a plane with no wingman."""
    gunners: Need
    elements_a_pack: Positive
    chase: Annotated[int, msgspec.Meta(ge=0, le=2)] = 0
    """The position that a patrol element needs to stay once the bombs are gone. At 0, all stay."""


class LoadedFighterTable(StrictStruct, frozen=True):
    """Gives what a fighter loses by taking off with bombs."""

    hand: Small
    draw: Small
    """Both are lost for the whole flight."""
    bursts: Small
    """Lost only while the bombs are carried."""
    attackers: Small = 0
    """Bursts that its attackers gain while the bombs are carried."""


class FlakCardTable(StrictStruct, frozen=True):
    """Gives the needs of flak, and how much of it the patrol draws."""

    need: Annotated[list[Need], THREE]
    """To hit a plane that is low, middle and high."""
    friendly: Small
    """Cards at each patrol element that fights among the guns."""


class BombingTable(StrictStruct, frozen=True):
    """Gives the damage of bombs, and the penalty for being tailed."""

    damage: Annotated[list[Small], THREE]
    """Of a near miss, a hit and a direct hit."""
    tailed: Small
    """Added to the need of a bomber that is tailed."""


class AircraftPointsTable(StrictStruct, frozen=True):
    """Gives the points for a hit on an aircraft and for a plane shot down."""

    hit: Count
    plane: Count


class CampaignTable(StrictStruct, frozen=True):
    """Gives the numbers for strikes that another game sends here."""

    inbound: Annotated[int, msgspec.Meta(ge=1, le=LONGEST_APPROACH)]
    flak_percent: Count
    """Flak cards for a hundred anti-aircraft factors."""
    damage: Annotated[int, msgspec.Meta(ge=1, le=6)]
    """The damage that makes one of the campaign's hits."""
    points: Count
    """For damage, by each of the campaign's points for a hit. They only guide the players."""
    ditching_percent: Count
    """The chance that a damaged plane is lost, as a part of its hits over its toughness."""
    level_on_ships: Annotated[list[Shift], THREE] | None = None
    """Against ships, it takes the place of the level attack's shifts for altitude."""
    stand_ins: dict[str, str] = {}
    """By the label of a squadron, the aircraft that it flies if none bears that label."""


class StrikeTables(StrictStruct, frozen=True):
    """Holds all the numbers of Carrier strike's rules."""

    cards: dict[Id, ActionCardType]
    dogfight: DogfightTable
    loaded: LoadedFighterTable
    flak: FlakCardTable
    methods: dict[Method, BombingMethodTable]
    bombing: BombingTable
    points: AircraftPointsTable
    campaign: CampaignTable


class AircraftElementSetup(StrictStruct, frozen=True):
    """Describes one element of a scenario."""

    aircraft: str
    planes: Literal[1, 2] = 2
    load: Load = ""
    altitude: Altitude | None = None
    """If not given, what suits its load."""
    needs: dict[TargetKind, Need] = {}
    """In place of the table's needs and the aircraft's skill."""


class TargetTerms(StrictStruct, frozen=True):
    """Describes one ship or shore target of a scenario."""

    name: str
    kind: TargetKind
    strength: Positive
    """The damage that sinks or wrecks it."""
    points: Count = 1
    """For each point of damage."""
    prize: Count = 0
    """Added when it is sunk or wrecked."""


class StrikeTerms(StrictStruct, frozen=True):
    """Holds what one Carrier strike scenario sets: its aircraft, targets and flak."""

    striker: Side
    elements: Annotated[list[AircraftElementSetup], msgspec.Meta(max_length=MOST_ELEMENTS)]
    """Of both sides. An element belongs to the side of its aircraft."""
    targets: Annotated[dict[Id, TargetTerms], msgspec.Meta(max_length=MOST_TARGETS)]
    inbound: Annotated[int, msgspec.Meta(ge=1, le=LONGEST_APPROACH)] = 2
    flak: Annotated[int, msgspec.Meta(ge=0, le=MOST_FLAK)] = 2
    racks: bool = True
    """Whether the striker may hang bombs on the escort."""
    attack_points: Count = 0
    """For each plane that attacks a target, whether it hits or not."""
    handicap: BySide = BySide()
