"""What one side may know: the whole table, and its own hands and orders."""

import msgspec

from straits.rules.core.components import Kit
from straits.rules.core.rules import Sight
from straits.rules.core.sides import ENEMY
from straits.rules.core.views import Face, TurnView, UnitView
from straits.rules.strike import bombing, flying, guns, hands, options, sequence
from straits.rules.strike.dogfight import Melee
from straits.rules.strike.duel import Duel, zone_name
from straits.rules.strike.state import ALTITUDES, FIGHTER
from straits.rules.strike.views import Chance, Detail, ElementView, LaidView, OptionView, TargetView

_PHASES = {"exchange": "Option cards", "fly": "Flying", "respond": "Answering", "": "The verdict"}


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
    state, melee = c.state, Melee(c)
    known = (side, ENEMY[side]) if c.open or state.result else (side,)
    laid = zip(state.laid, melee.effects, strict=True)
    return Detail(
        asks=c.decision.kind if c.decision else "",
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
        # Targets that are drawn by lot are drawn in the open.
        aim=element.aim if c.state.mistaken else "",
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
