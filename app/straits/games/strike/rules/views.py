"""Builds what one side may know: the whole table, and its own hands and orders."""

import msgspec

from straits.games.strike.rules import bombing, events, flying, guns, hands, options, sequence
from straits.games.strike.rules.context import StrikeContext, zone_name
from straits.games.strike.rules.dogfight import AttackResolver
from straits.games.strike.rules.state import ALTITUDES, FIGHTER, FateCard, Pursuit
from straits.games.strike.rules.tables import StrikeTables, StrikeTerms, TargetTerms
from straits.rules.engine.components import GameData
from straits.rules.engine.views import CounterFace, TurnView, UnitView, ViewContent
from straits.rules.naval.sides import ENEMY


class BombingChance(msgspec.Struct, frozen=True):
    """Gives an element's need and expected damage against one target, from each altitude."""

    target: str
    needs: tuple[int, ...]
    damage: tuple[float, ...]


class ElementView(msgspec.Struct, frozen=True, kw_only=True):
    """Shows one element, without its hand and orders if they are secret."""

    id: str
    name: str
    aircraft: str
    side: str
    face: CounterFace
    fighter: bool
    status: str
    """Aloft, home or lost."""
    hits: tuple[int, ...]
    """On the leader, and on the wingman if it had one."""
    toughness: int
    planes: int
    zone: int
    altitude: int
    climbed: int
    """1 or -1 if it has climbed or dived since it last drew cards."""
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
    chances: tuple[BombingChance, ...] = ()


class LaidAttackView(msgspec.Struct, frozen=True):
    """Shows an attack on the table, and what it would come to."""

    number: int
    element: str
    card: str
    target: str
    answer: str
    outcome: str
    """What it comes to as things stand, such as "tailing", "2 hits" or "falls short"."""
    hits: int
    works: bool


class OptionCardView(msgspec.Struct, frozen=True):
    """Shows an option card, in a hand or played."""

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
    """Shows a target and its damage."""

    id: str
    terms: TargetTerms
    damage: int


class StrikeDetail(msgspec.Struct, frozen=True, kw_only=True):
    """Holds the part of a view that is particular to Carrier strike."""

    asks: str
    """The kind of decision that waits: exchange, fly or respond; nothing after the verdict."""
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
    pursuits: dict[str, Pursuit] = msgspec.field(name="holds")
    expected_pursuits: dict[str, Pursuit] = msgspec.field(name="hoped")
    """The pursuits once the attacks on the table have taken effect."""
    laid: tuple[LaidAttackView, ...]
    tables: StrikeTables
    terms: StrikeTerms
    """Without the elements' own needs for the defender, since a campaign keeps those secret."""
    decks: dict[str, int]
    """The cards that each side has still to draw."""
    option_hands: dict[str, tuple[OptionCardView | None, ...]]
    """None stands for a card that is hidden."""
    shown: tuple[OptionCardView, ...]
    passed: tuple[str, ...]
    """The effects whose time has gone by."""
    net_effect: tuple[str, ...]
    flak: int
    mistaken: bool
    targets: tuple[TargetView, ...]
    fate_cards: tuple[FateCard, ...] = msgspec.field(name="turned")


_PHASES = {"exchange": "Option cards", "fly": "Flying", "respond": "Answering", "": "The verdict"}


def face(data: GameData, aircraft: str) -> CounterFace:
    """Makes a counter's face, whose bottom line is hand, draw, bursts or guns, and toughness."""
    counter = data.counters[aircraft]
    names = "hand", "draw", "bursts" if counter.kind == FIGHTER else "guns", "toughness"
    return data.face(aircraft, "-".join(str(counter.values.get(name, 0)) for name in names))


def build_view(ctx: StrikeContext, side: str) -> ViewContent:
    seen = detail(ctx, side)
    return ViewContent(
        phase=_PHASES[seen.asks],
        track=tuple(TurnView(n, name) for n, name in enumerate(seen.stages, 1)),
        units=tuple(_unit(ctx, element) for element in seen.elements),
        scores=ctx.scores(),
        detail=seen,
    )


def detail(ctx: StrikeContext, side: str) -> StrikeDetail:
    state, resolver = ctx.state, AttackResolver(ctx)
    known = (side, ENEMY[side]) if ctx.open_hands or state.result else (side,)
    laid, targets = zip(state.laid, resolver.effects, strict=True), ctx.terms.targets.items()
    return StrikeDetail(
        asks=ctx.decision.kind if ctx.decision else "",
        striker=ctx.striker,
        begun=state.begun,
        round=state.turn,
        stages=tuple(
            events.round_name(flying.station(ctx, round), flying.homeward(ctx, round))
            for round in range(1, sequence.last_round(ctx) + 1)
        ),
        schedule=tuple(flying.schedule(ctx)),
        zoned=ctx.zoned,
        zones=tuple(map(zone_name, range(flying.start(ctx) + 1))),
        elements=tuple(_element(ctx, id, ctx.side(id) in known) for id in state.elements),
        pursuits=dict(state.pursuits),
        expected_pursuits=resolver.pursuits,
        laid=tuple(
            LaidAttackView(n, each.element, each.card, each.target, each.answer, *effect[:3])
            for n, (each, effect) in enumerate(laid, 1)
        ),
        tables=ctx.tables,
        terms=ctx.terms if ctx.striker in known else _without_needs(ctx.terms),
        decks={owner: len(pack.deck) for owner, pack in state.packs.items()},
        option_hands={
            owner: tuple(
                _option(ctx, owner, card, options.effect_of(card)) if owner in known else None
                for card in hand
            )
            for owner, hand in state.options.items()
        },
        shown=tuple(_option(ctx, s.side, s.card, s.effect, s.cancelled) for s in state.shown),
        passed=tuple(state.passed),
        net_effect=tuple(events.effect_name(ctx, *each) for each in options.in_force(ctx)),
        flak=guns.flak_level(ctx),
        mistaken=state.mistaken,
        targets=tuple(TargetView(id, terms, state.damage.get(id, 0)) for id, terms in targets),
        fate_cards=tuple(state.fate_cards),
    )


def _without_needs(terms: StrikeTerms) -> StrikeTerms:
    elements = [msgspec.structs.replace(element, needs={}) for element in terms.elements]
    return msgspec.structs.replace(terms, elements=elements)


def _option(
    ctx: StrikeContext, side: str, card: str, effect: str, cancelled: bool = False
) -> OptionCardView:
    words = events.effect_name(ctx, side, effect) if effect else "cancels or adds to a card"
    late = effect in ctx.state.passed
    return OptionCardView(card, side, events.card_name(card), effect, words, cancelled, late)


def _element(ctx: StrikeContext, id: str, known: bool) -> ElementView:
    element, planes = ctx.state.elements[id], ctx.planes(id)
    seen = ElementView(
        id=id,
        name=ctx.name(id),
        aircraft=ctx.roster[id].aircraft,
        side=ctx.side(id),
        face=face(ctx.data, ctx.roster[id].aircraft),
        fighter=ctx.is_fighter(id),
        status="lost" if not planes else "home" if element.home else "aloft",
        hits=tuple(element.hits),
        toughness=ctx.value(id, "toughness"),
        planes=planes,
        zone=element.zone,
        altitude=element.altitude,
        climbed=element.climbed,
        load=element.load,
        method=ctx.method(id, element.load) if element.load else "",
        laden=element.laden,
        straggling=id in options.stragglers(ctx),
        hand_size=hands.size(ctx, id),
        draw=hands.draw(ctx, id),
        bursts=ctx.value(id, "bursts"),
        guns=ctx.value(id, "guns"),
        cards=len(element.hand),
        hand=None,
        # Targets that are drawn by lot are drawn in the open.
        aim=element.aim if ctx.state.mistaken else "",
    )
    if not known:
        return seen
    pursuit = ctx.state.pursuits.get(id)
    free = seen.status == "aloft" and not (pursuit and ctx.is_fighter(pursuit.quarry))
    heights = range(len(ALTITUDES))
    chances = (
        BombingChance(
            target,
            tuple(bombing.need(ctx, id, target, height) for height in heights),
            tuple(bombing.expected(ctx, id, target, height) for height in heights),
        )
        for target in ctx.terms.targets
        if element.load
    )
    return msgspec.structs.replace(
        seen,
        hand=tuple(element.hand),
        course=element.course,
        heading=flying.heading(ctx, id, ctx.state.turn + ctx.state.begun) if free else None,
        aim=element.aim,
        chances=tuple(chances),
    )


def _unit(ctx: StrikeContext, element: ElementView) -> UnitView:
    boxes = {"aloft": zone_name(element.zone), "home": "Gone home", "lost": "Shot down"}
    notes = [f"{ALTITUDES[element.altitude]} altitude", element.load]
    return UnitView(
        element.id,
        element.name,
        element.side,
        ctx.counter(element.id).kind,
        None,
        element.face,
        ctx.data.sheet.formations[ctx.counter(element.id).formation].name,
        box=boxes[element.status],
        notes=tuple(filter(None, notes)) if element.status == "aloft" else (),
    )
