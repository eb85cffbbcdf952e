"""What can be wrong with a setup, and with a position."""

from collections import Counter
from collections.abc import Iterator
from typing import get_args

from straits.rules.core.checks import lacking
from straits.rules.core.errors import Fault
from straits.rules.core.sides import ENEMY
from straits.rules.core.words import suggestion
from straits.rules.strike import flying, hands, options
from straits.rules.strike.duel import Duel
from straits.rules.strike.state import BOMBER, COURSES, FIGHTER, FLAK, HIGH, LOW, TAILING, TARGET
from straits.rules.strike.tables import ElementTerms, Method
from straits.rules.strike.visits import Fly, Respond

VALUES = {
    FIGHTER: ("hand", "draw", "bursts", "toughness"),
    BOMBER: ("hand", "draw", "guns", "toughness"),
}
RULE = "strike.set-up"
LARGEST_VALUE, LARGEST_PACK = 12, 200


def setup_faults(c: Duel) -> list[Fault]:
    return [Fault(text, RULE) for text in [*_box_faults(c)] or _strike_faults(c)]


def _box_faults(c: Duel) -> Iterator[str]:
    for counter in c.kit.counters.values():
        if text := lacking(counter, VALUES):
            yield f"{counter.name}: {text}"
        elif not counter.values["toughness"] or max(counter.values.values()) > LARGEST_VALUE:
            yield f"{counter.name}: its values run up to {LARGEST_VALUE}, and its toughness from 1."
    for method in get_args(Method):
        if method not in c.tables.methods:
            yield f"The tables have no {method} attack."
    if sum(card.copies for card in c.tables.cards.values()) > LARGEST_PACK:
        yield f"The pack has more than the limit of {LARGEST_PACK} cards."
    for card in c.tables.cards.values():
        if bool(card.threat) != (bool(card.gain) != bool(card.hits)):
            yield f"{card.name}: an attack has a threat, and either gains position or hits."
    for element in c.terms.elements:
        if element.aircraft not in c.kit.counters:
            hint = suggestion(element.aircraft, c.kit.counters)
            yield f"There is no aircraft {element.aircraft!r}.{hint}"


def _strike_faults(c: Duel) -> Iterator[str]:
    setup = c.kit.setup
    for id, element in c.roster.items():
        if text := _load_fault(c, id, element):
            yield f"{c.name(id)} {text}"
    if not any(c.side(id) == c.striker and terms.load for id, terms in c.roster.items()):
        yield "The strike has no aircraft with bombs or a torpedo."
    if not c.terms.targets:
        yield "The strike has no target."
    if setup.first_turn != 1:
        yield "A strike begins with turn 1."
    # The longest approach on the plain track, with the defender's king.
    if setup.last_turn < (least := FLAK + c.terms.inbound + 2):
        yield f"The last turn must be {least} or more, for the strike to reach its target."
    if not all(target.name.strip() for target in c.terms.targets.values()):
        yield "Every target needs a name."
    if c.kit.placements or setup.from_counters:
        yield "A strike lists its aircraft under terms.elements, not under units."


def _load_fault(c: Duel, id: str, element: ElementTerms) -> str:
    if c.side(id) == c.defender:
        if not c.is_fighter(id):
            return "is a bomber, and only fighters fly the patrol."
        return "flies the patrol, and carries no load." if element.load else ""
    if not element.load:
        return "" if c.is_fighter(id) else "is a bomber, and needs a load."
    carries = "torpedo" in c.counter(id).traits or element.load == "bombs"
    return "" if carries else "cannot carry a torpedo."


def state_faults(c: Duel) -> list[Fault]:
    if c.state.elements.keys() != c.roster.keys():
        return [Fault("The elements are not those of the setup.", RULE)]
    return [*_element_faults(c), *_fight_faults(c), *_card_faults(c)] or [*_order_faults(c)]


def _element_faults(c: Duel) -> Iterator[Fault]:
    for id, element in c.state.elements.items():
        toughness = c.value(id, "toughness")
        sound = (
            len(element.hits) == c.roster[id].planes
            and all(0 <= hits <= toughness for hits in element.hits)
            and LOW <= element.altitude <= HIGH
            and TARGET <= element.zone <= flying.start(c)
            and element.course in COURSES
            and element.climbed in (-1, 0, 1)
            and (element.aim in c.terms.targets or not (element.load and c.state.begun))
        )
        if not sound:
            yield Fault(f"{c.name(id)} is in no possible state.", RULE, unit=id)
    for id, damage in c.state.damage.items():
        if id not in c.terms.targets or not 0 <= damage <= c.terms.targets[id].strength:
            yield Fault(f"The damage to {id!r} is not possible.", RULE)


def _fight_faults(c: Duel) -> Iterator[Fault]:
    elements, holds, aloft = c.state.elements, c.state.holds, set(c.aloft())
    pairs = [(by, hold.quarry) for by, hold in holds.items()]
    for by, at in (*pairs, *((laid.element, laid.target) for laid in c.state.laid)):
        if not {by, at} <= aloft or c.side(by) == c.side(at) or not c.is_fighter(by):
            yield Fault(f"{by!r} cannot be fighting {at!r}.", flying.POSITION)
        elif (elements[by].zone, elements[by].altitude) != (
            elements[at].zone,
            elements[at].altitude,
        ):
            yield Fault(f"{c.name(by)} has parted from {c.name(at)}.", flying.RULE)
    if any(hold.quarry in holds or not 1 <= hold.edge <= TAILING for hold in holds.values()):
        yield Fault("A position is not possible.", flying.POSITION)


def _order_faults(c: Duel) -> Iterator[Fault]:
    """The visits still to come are the end of a round, and somebody will answer what is laid."""
    visits = [(type(step), step.side) for step in c.pending if isinstance(step, Fly | Respond)]
    last_first = [(Respond, c.defender), (Fly, c.striker), (Respond, c.striker), (Fly, c.defender)]
    answering = [side for kind, side in visits if kind is Respond][-1:]
    unanswered = any([c.side(laid.target)] != answering for laid in c.state.laid if c.pending)
    if visits != last_first[: len(visits)] or unanswered or (visits and not c.state.begun):
        yield Fault("The visits are not in the order of play.", flying.RULE)


def _card_faults(c: Duel) -> Iterator[Fault]:
    state = c.state
    for side in ENEMY:
        pack = state.packs[side]
        held = (card for id in c.roster if c.side(id) == side for card in state.elements[id].hand)
        laid = (each.card if c.side(each.element) == side else each.answer for each in state.laid)
        cards = Counter([*pack.deck, *pack.discards, *held, *filter(None, laid)])
        if cards != Counter(hands.pack(c, side).deck):
            yield Fault("A pack has gained or lost cards.", hands.RULE)
    dealt = [
        *(card for side in ENEMY for card in state.options[side]),
        *(s.card for s in state.shown),
    ]
    if len(set(dealt) & set(options.DECK)) != len(dealt) or len(dealt) != 2 * options.DEALT:
        yield Fault("The option cards are not those of one deal.", options.RULE)
    if state.owed not in ("", *ENEMY) or (state.owed and not state.shown):
        yield Fault("No reply to an option card can be owed.", options.RULE)
