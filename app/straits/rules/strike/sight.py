"""What one side may know: the whole table, and its own hands and orders."""

import msgspec

from straits.rules.core.components import Kit
from straits.rules.core.rules import Sight
from straits.rules.core.table import Decision
from straits.rules.core.views import Face, TurnView, UnitView
from straits.rules.naval.state import ENEMY
from straits.rules.strike import bombing, flying, guns, hands, options, sequence
from straits.rules.strike.dogfight import Melee
from straits.rules.strike.duel import Duel, zone_name
from straits.rules.strike.state import ALTITUDES, FIGHTER, Hold, Turned
from straits.rules.strike.tables import Tables, Target

_PHASES = {"exchange": "Option cards", "fly": "Flying", "respond": "Answering", "": "The verdict"}


class Chance(msgspec.Struct, frozen=True):
    """An element's prospects against one target, when low, middle and high."""

    target: str
    needs: tuple[int, ...]
    damage: tuple[float, ...]


class ElementView(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    name: str
    aircraft: str
    side: str
    face: Face
    fighter: bool
    status: str
    """Aloft, home or lost."""
    hits: tuple[int, ...]
    """On the leader, and on the wingman if it had one."""
    toughness: int
    planes: int
    zone: int
    altitude: int
    load: str
    method: str
    """How it would attack, if it has a load."""
    laden: bool
    straggling: bool
    hand_size: int
    draw: int
    bursts: int
    """Before position and load."""
    guns: int
    cards: int
    hand: tuple[str, ...] | None
    """The oldest card first; None for a hand that is secret, as is all that follows."""
    course: str = ""
    heading: int | None = None
    """The zone that its course leads to. An enemy quarry may lead it elsewhere."""
    aim: str = ""
    chances: tuple[Chance, ...] = ()


class LaidView(msgspec.Struct, frozen=True):
    number: int
    element: str
    card: str
    target: str
    answer: str
    outcome: str
    """What it comes to as things stand, such as "tailing", "2 hits" or "falls short"."""
    hits: int
    works: bool


class OptionView(msgspec.Struct, frozen=True):
    card: str
    """Such as QS, 10H or red-joker."""
    side: str
    name: str
    effect: str
    """Nothing for a joker in the hand."""
    words: str
    """What it does for its side, such as "short approach"."""
    cancelled: bool = False
    late: bool = False
    """The time for its effect has gone by."""


class TargetView(msgspec.Struct, frozen=True):
    id: str
    terms: Target
    damage: int


class Detail(msgspec.Struct, frozen=True, kw_only=True):
    asks: str
    """Exchange, fly or respond; nothing after the verdict."""
    striker: str
    begun: bool
    round: int
    stages: tuple[str, ...]
    """The name of each round."""
    schedule: tuple[int, ...]
    """The bombers' zone in each round."""
    zoned: bool
    zones: tuple[str, ...]
    """By index, from Target out to where the intruders start."""
    elements: tuple[ElementView, ...]
    holds: dict[str, Hold]
    hoped: dict[str, Hold]
    """The holds once the attacks on the table have taken effect."""
    laid: tuple[LaidView, ...]
    tables: Tables
    decks: dict[str, int]
    """The cards that each side has still to draw."""
    option_hands: dict[str, tuple[OptionView | None, ...]]
    """None stands for a card that is hidden."""
    shown: tuple[OptionView, ...]
    net_effect: tuple[str, ...]
    flak: int
    mistaken: bool
    targets: tuple[TargetView, ...]
    turned: tuple[Turned, ...]


def face(kit: Kit, aircraft: str) -> Face:
    """Its bottom line is hand, draw, bursts or guns, and toughness."""
    counter = kit.counters[aircraft]
    colours, values = kit.sheet.formations[counter.formation], counter.values
    names = "hand", "draw", "bursts" if counter.kind == FIGHTER else "guns", "toughness"
    line = "-".join(str(values.get(name, 0)) for name in names)
    return Face(counter.label, counter.symbol, line, colours.fill, colours.ink, colours.accent)


def sight(c: Duel, side: str) -> Sight:
    seen = detail(c, side)
    return Sight(
        phase=_PHASES[seen.asks],
        track=tuple(TurnView(n, name) for n, name in enumerate(seen.stages, 1)),
        units=tuple(_unit(c, element) for element in seen.elements),
        markers=(),
        scores=c.scores(),
        detail=seen,
    )


def detail(c: Duel, side: str) -> Detail:
    state, melee, asked = c.state, Melee(c), c.pending[-1] if c.pending else None
    known = ENEMY if c.open or state.result else (side,)
    laid = zip(state.laid, melee.effects, strict=True)
    return Detail(
        asks=asked.kind if isinstance(asked, Decision) else "",
        striker=c.striker,
        begun=state.begun,
        round=state.turn,
        stages=tuple(sequence.stage(c, n + 1) for n in range(sequence.last_round(c))),
        schedule=tuple(flying.schedule(c)),
        zoned=c.zoned,
        zones=tuple(map(zone_name, range(flying.start(c) + 1))),
        elements=tuple(_element(c, id, c.side(id) in known) for id in state.elements),
        holds=dict(state.holds),
        hoped=melee.holds,
        laid=tuple(
            LaidView(n, each.element, each.card, each.target, each.answer, *effect)
            for n, (each, effect) in enumerate(laid, 1)
        ),
        tables=c.tables,
        decks={owner: len(pack.deck) for owner, pack in state.packs.items()},
        option_hands={
            owner: tuple(
                _option(c, owner, card, options.effect_of(card)) if owner in known else None
                for card in hand
            )
            for owner, hand in state.options.items()
        },
        shown=tuple(_option(c, s.side, s.card, s.effect, s.cancelled) for s in state.shown),
        net_effect=tuple(options.net_effect(c)),
        flak=guns.flak_level(c),
        mistaken=state.mistaken,
        targets=tuple(
            TargetView(id, terms, state.damage.get(id, 0)) for id, terms in c.terms.targets.items()
        ),
        turned=tuple(state.turned),
    )


def _option(c: Duel, side: str, card: str, effect: str, cancelled: bool = False) -> OptionView:
    words = options.words(c, side, effect) if effect else "cancels or adds to a card"
    late = effect in c.state.passed
    return OptionView(card, side, options.spoken(card), effect, words, cancelled, late)


def _element(c: Duel, id: str, known: bool) -> ElementView:
    element, planes = c.state.elements[id], c.planes(id)
    seen = ElementView(
        id=id,
        name=c.name(id),
        aircraft=c.roster[id].aircraft,
        side=c.side(id),
        face=face(c.kit, c.roster[id].aircraft),
        fighter=c.is_fighter(id),
        status="lost" if not planes else "home" if element.home else "aloft",
        hits=tuple(element.hits),
        toughness=c.value(id, "toughness"),
        planes=planes,
        zone=element.zone,
        altitude=element.altitude,
        load=element.load,
        method=c.method(id, element.load) if element.load else "",
        laden=element.laden,
        straggling=id in options.stragglers(c),
        hand_size=hands.size(c, id),
        draw=hands.draw(c, id),
        bursts=c.value(id, "bursts"),
        guns=c.value(id, "guns"),
        cards=len(element.hand),
        hand=None,
        aim=element.aim * c.state.mistaken,
    )
    if not known:
        return seen
    free = seen.status == "aloft" and not (
        id in c.state.holds and c.is_fighter(c.state.holds[id].quarry)
    )
    heights = range(len(ALTITUDES))
    chances = (
        Chance(
            target,
            tuple(bombing.need(c, id, target, height) for height in heights),
            tuple(bombing.expected(c, id, target, height) for height in heights),
        )
        for target in c.terms.targets
        if element.load
    )
    return msgspec.structs.replace(
        seen,
        hand=tuple(element.hand),
        course=element.course,
        heading=flying.heading(c, id, c.state.turn + c.state.begun) if free else None,
        aim=element.aim,
        chances=tuple(chances),
    )


def _unit(c: Duel, element: ElementView) -> UnitView:
    boxes = {"aloft": zone_name(element.zone), "home": "Gone home", "lost": "Shot down"}
    notes = [f"{ALTITUDES[element.altitude]} altitude", element.load]
    return UnitView(
        element.id,
        element.name,
        element.side,
        c.counter(element.id).kind,
        None,
        element.face,
        c.kit.sheet.formations[c.counter(element.id).formation].name,
        box=boxes[element.status],
        notes=tuple(filter(None, notes)) if element.status == "aloft" else (),
    )
